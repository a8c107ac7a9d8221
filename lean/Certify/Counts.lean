import Certify.Spec
/-! # The numbers in the two counting bounds -/
namespace Certify

/-- The number of weights in the layers that follow `n` sources. -/
def weightCountFrom (outputs n : Nat) : List Hidden → Nat
  | [] => outputs * n
  | h :: rest => h.width * n + weightCountFrom outputs h.width rest

/-- `n` choose `k`, in `k` steps. -/
def choose (n : Nat) : Nat → Nat
  | 0 => 1
  | k + 1 => choose n k * (n - k) / (k + 1)

namespace Architecture

/-- N, the number of weights. -/
def weightCount (A : Architecture) : Nat := weightCountFrom A.outputs A.inputs A.hidden

/-- H, the number of hidden neurons. -/
def neuronCount (A : Architecture) : Nat := (A.hidden.map (·.width)).sum

/-- The degree of the network's polynomials. -/
def totalDegree (A : Architecture) : Nat := A.hidden.foldr (·.degree * ·) 1

/-- The dimension of the space of all `outputs`-tuples of forms of the network's degree. -/
def ambient (A : Architecture) : Nat :=
  A.outputs * choose (A.totalDegree + A.inputs - 1) (A.inputs - 1)

/-- Every width and every degree is at least 1. -/
def Positive (A : Architecture) : Prop :=
  0 < A.inputs ∧ 0 < A.outputs ∧ ∀ h ∈ A.hidden, 0 < h.width ∧ 0 < h.degree

instance (A : Architecture) : Decidable A.Positive := inferInstanceAs (Decidable (_ ∧ _))

end Architecture
end Certify
