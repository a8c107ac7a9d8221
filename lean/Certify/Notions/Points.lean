import Certify.Notions.Layers
import Certify.Notions.Univariate
/-! # Further statements about single parameters

Definitions only.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K]

/-- Two networks, of any architectures, compute the same function. -/
def SameMap (A B : Architecture) (w w' : Weights K) : Prop :=
  ∀ x o, o < A.outputs → realise A w x o = realise B w' x o

/-- The stabiliser of `w` has dimension `k`: the group has dimension H, and the orbit `H - k`. -/
def HasStabiliserDimension (A : Architecture) (w : Weights K) (k : Nat) : Prop :=
  k ≤ A.neuronCount ∧ HasDirections A (TangentToOrbit A w) (A.neuronCount - k)

/-- `Φ(w)` lies in D_arch, the Zariski closure of the image of the parameters that are not full. -/
def InDegeneracyLocus (A : Architecture) (w : Weights K) : Prop :=
  ∀ P : Expression K (Vec K × Fin A.outputs),
    (∀ w', ¬ Full A w' → P.eval (values A.outputs (realise A w')) = 0) →
      P.eval (values A.outputs (realise A w)) = 0

/-- The parameter `arc[0] + τ · arc[1] + τ² · arc[2] + …`. -/
def arcAt (τ : K) : List (Weights K) → Weights K
  | [] => fun _ _ _ => 0
  | w :: rest => fun t i j => w t i j + τ * arcAt τ rest t i j

/-- Along the arc, Φ differs from `Φ(w)` by a multiple of `τ ^ order`. -/
def Contact (A : Architecture) (w : Weights K) (arc : List (Weights K)) (order : Nat) : Prop :=
  ∀ x o, o < A.outputs →
    ∃ q, Univariate q ∧ ∀ τ, realise A (arcAt τ arc) x o = realise A w x o + τ ^ order * q τ

end Certify
