import Certify.Notions
import Certify.Notions.Rational
/-! # Theorem 35's claim of smoothness, and the network that refutes it

Definitions only.
-/
namespace Certify

/-- The hypotheses of Theorem 35: non-increasing widths, one output, and in each hidden layer either
`r_t ≥ 3`, or `r_t = 2` and `d_t = d_{t+1}`. -/
def Architecture.MeetsTheorem35 (A : Architecture) : Prop :=
  A.NonIncreasing ∧ A.outputs = 1 ∧ ∀ t, t < A.depth → 0 < t →
    3 ≤ A.degree t ∨ A.degree t = 2 ∧ A.width t = A.width (t + 1)

instance (A : Architecture) : Decidable A.MeetsTheorem35 := inferInstanceAs (Decidable (_ ∧ _))

/-- Widths 2-2-2-1 and degrees (2, 3). -/
def sexticNetwork : Architecture := ⟨2, [⟨2, 2⟩, ⟨2, 3⟩], 1⟩

/-- A parameter of the sextic `-64 (x⁶ + 3x⁵y - 5x³y³ + 3xy⁵ + y⁶)`. -/
def sexticParameter : Weights Rat := ofMatrices [[[1, 1], [1, -1]], [[1, 0], [5, -1]], [[-128, 1]]]

end Certify
