/-! # Polynomial functions of one variable

Definitions only.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K]

/-- `p` is a polynomial function with `n` coefficients, in Horner's form. -/
def DegreeBelow : Nat → (K → K) → Prop
  | 0, p => ∀ t, p t = 0
  | n + 1, p => ∃ c q, DegreeBelow n q ∧ ∀ t, p t = c + t * q t

/-- `p` is a polynomial function of one variable. -/
def Univariate (p : K → K) : Prop := ∃ n, DegreeBelow n p

end Certify
