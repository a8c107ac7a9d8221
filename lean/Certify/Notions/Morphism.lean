import Certify.Notions
/-! # Morphisms and subnetworks

Definitions only.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K]

/-- The linear maps `f t`, from layer `t` of `A` to layer `t` of `B`, carry the parameter `w` to
`w'`. A morphism `(f, β)` of Definition 2 gives this with `w' = β(w)`, once `weights` is required
of the last matrix too. The degrees of `A` and `B` may differ. -/
structure Morphism (A B : Architecture) (f : Nat → Mat K) (w w' : Weights K) : Prop where
  same_depth : A.depth = B.depth
  same_inputs : A.inputs = B.inputs
  same_outputs : A.outputs = B.outputs
  /-- `f_0` is the identity. -/
  input : ∀ x i, i < B.inputs → mulVec A.inputs (f 0) x i = x i
  /-- `f_L` is the identity. -/
  output : ∀ x i, i < B.outputs → mulVec A.outputs (f A.depth) x i = x i
  /-- `f ∘ w = w' ∘ f` for every matrix. -/
  weights : ∀ t, t < A.depth → ∀ x i, i < B.width (t + 1) →
    mulVec (A.width (t + 1)) (f (t + 1)) (mulVec (A.width t) (w t) x) i
      = mulVec (B.width t) (w' t) (mulVec (A.width t) (f t) x) i
  /-- `f ∘ σ = σ' ∘ f` in every hidden layer. -/
  activations : ∀ t, 0 < t → t < A.depth → ∀ x i, i < B.width t →
    mulVec (A.width t) (f t) (fun j => x j ^ A.degree t) i
      = mulVec (A.width t) (f t) x i ^ B.degree t

/-- `A` is `B` with some hidden neurons removed. -/
def Architecture.Subnetwork (A B : Architecture) : Prop :=
  A.depth = B.depth ∧ A.inputs = B.inputs ∧ A.outputs = B.outputs
    ∧ ∀ t, t < A.depth → A.width t ≤ B.width t ∧ A.degree t = B.degree t

instance (A B : Architecture) : Decidable (A.Subnetwork B) := inferInstanceAs (Decidable (_ ∧ _))

end Certify
