import Certify.Counts
/-! # Pascal's rule for `choose` -/
namespace Certify

private def pascal : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => pascal n k + pascal n (k + 1)

private theorem pascal_ratio (n k : Nat) :
    pascal n (k + 1) * (k + 1) + pascal n k * k = pascal n k * n := by
  induction n generalizing k with
  | zero => cases k <;> simp [pascal]
  | succ n ih =>
    cases k with
    | zero => have := ih 0; grind [pascal]
    | succ k => have := ih k; have := ih (k + 1); simp only [pascal]; grind

private theorem choose_eq_pascal (n k : Nat) : choose n k = pascal n k := by
  induction k with
  | zero => simp [choose, pascal]
  | succ k ih => rw [choose, ih, Nat.mul_sub, ← pascal_ratio]; simp

theorem choose_succ_succ (n k : Nat) : choose (n + 1) (k + 1) = choose n k + choose n (k + 1) := by
  simp only [choose_eq_pascal, pascal]

theorem choose_self (n : Nat) : choose n n = 1 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [choose_succ_succ, choose, ih]; simp

end Certify
