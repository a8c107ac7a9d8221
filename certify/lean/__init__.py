"""Export of certificates to Lean. `docs/lean.md` describes it."""
