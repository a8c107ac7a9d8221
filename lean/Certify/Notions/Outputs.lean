import Certify.Spec
/-! # Independent outputs

Definitions only.
-/
namespace Certify
open Lean.Grind

/-- At some parameter, the network's outputs are linearly independent polynomials. -/
def IndependentOutputs (K : Type) [Field K] (A : Architecture) : Prop :=
  ∃ w : Weights K, Independent 1 A.outputs fun o x _ => realise A w x o

end Certify
