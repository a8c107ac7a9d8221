import Certify.Spec
/-! # Finite sums and powers in a commutative ring -/
namespace Certify
open Lean.Grind
variable {R : Type} [CommRing R]

theorem power_eq_pow (a : R) (n : Nat) : power a n = a ^ n := by
  induction n <;> simp [power, Semiring.pow_zero, Semiring.pow_succ, *]

theorem sum_congr {n : Nat} {f g : Nat → R} (h : ∀ i, i < n → f i = g i) : sum n f = sum n g := by
  induction n <;> grind [sum]

theorem sum_eq_zero {n : Nat} {f : Nat → R} (h : ∀ i, i < n → f i = 0) : sum n f = 0 := by
  induction n <;> grind [sum]

theorem sum_add (n : Nat) (f g : Nat → R) : sum n (fun i => f i + g i) = sum n f + sum n g := by
  induction n <;> grind [sum]

theorem sum_sub (n : Nat) (f g : Nat → R) : sum n (fun i => f i - g i) = sum n f - sum n g := by
  induction n <;> grind [sum]

theorem mul_sum (a : R) (n : Nat) (f : Nat → R) : a * sum n f = sum n fun i => a * f i := by
  induction n <;> grind [sum]

theorem sum_mul (a : R) (n : Nat) (f : Nat → R) : sum n f * a = sum n fun i => f i * a := by
  induction n <;> grind [sum]

theorem sum_comm (m n : Nat) (f : Nat → Nat → R) :
    sum m (fun i => sum n fun j => f i j) = sum n fun j => sum m fun i => f i j := by
  induction m with
  | zero => exact (sum_eq_zero fun _ _ => rfl).symm
  | succ m ih => simp only [sum, ih, sum_add]

theorem sum_single {n i : Nat} {f : Nat → R} (hi : i < n) (h : ∀ j, j < n → j ≠ i → f j = 0) :
    sum n f = f i := by
  induction n with
  | zero => omega
  | succ n ih =>
    by_cases last : i = n
    · have := sum_eq_zero (n := n) (f := f) (by grind)
      grind [sum]
    · grind [sum]

theorem sum_append (m n : Nat) (f : Nat → R) :
    sum (m + n) f = sum m f + sum n fun i => f (m + i) := by
  induction n with
  | zero => simp only [Nat.add_zero, sum]; grind
  | succ n ih => rw [← Nat.add_assoc]; simp only [sum, ih]; grind

end Certify
