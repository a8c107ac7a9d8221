"""Lean statements and proofs, one module for each topic of the checker."""
