import Certify.Counts
import Certify.Notions.Morphism
/-! # Filling architectures

Definitions only.
-/
namespace Certify
open Lean.Grind

/-- The neurovariety has the dimension of its ambient space, and so is that space. -/
def Fills (K : Type) [Field K] (A : Architecture) : Prop := HasDimension K A A.ambient

/-- The architecture fills, and no other with fewer hidden neurons in some layers does. -/
def MinimalFilling (K : Type) [Field K] (A : Architecture) : Prop :=
  Fills K A ∧ ∀ B : Architecture, B.Positive → B.Subnetwork A → Fills K B →
    ∀ t, t < A.depth → B.width t = A.width t

end Certify
