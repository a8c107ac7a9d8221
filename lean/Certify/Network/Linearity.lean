import Certify.Differential
/-! # The derivative is linear in the direction -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] (n : Nat) (hidden : List Hidden) (w : Weights K) (x : Vec K) (o : Nat)

private theorem mulVec_combination (a : K) {m u v v' : Mat K} {x du dx dx' : Vec K} {i : Nat}
    (input : ∀ j, du j = dx j + a * dx' j) (row : ∀ j, u i j = v i j + a * v' i j) :
    mulVec n m du i + mulVec n u x i
      = mulVec n m dx i + mulVec n v x i + a * (mulVec n m dx' i + mulVec n v' x i) := by
  simp only [mulVec, ← sum_add, mul_sum]
  exact sum_congr (by grind)

/-- `tangent` sees the first matrix of `v`, and `dx`, only through the first pre-activation. -/
theorem tangent_combination (a : K) {u v v' : Weights K} {du dx dx' : Vec K}
    (first : ∀ i, mulVec n (w 0) du i + mulVec n (u 0) x i = mulVec n (w 0) dx i
      + mulVec n (v 0) x i + a * (mulVec n (w 0) dx' i + mulVec n (v' 0) x i))
    (later : ∀ t i j, u (t + 1) i j = v (t + 1) i j + a * v' (t + 1) i j) :
    tangent n hidden w u x du o
        = tangent n hidden w v x dx o + a * tangent n hidden w v' x dx' o := by
  induction hidden generalizing n w u v v' x du dx dx' with
  | nil => exact first o
  | cons h rest ih =>
    refine ih _ _ _ (fun i => ?_) fun t => later (t + 1)
    exact mulVec_combination _ a (fun j => by rw [first]; grind) (later 0 i)

theorem tangent_add_mul (a : K) (v v' : Weights K) (dx dx' : Vec K) :
    tangent n hidden w (fun t i j => v t i j + a * v' t i j) x (fun j => dx j + a * dx' j) o
      = tangent n hidden w v x dx o + a * tangent n hidden w v' x dx' o :=
  tangent_combination n hidden w x o a
    (fun _ => mulVec_combination n a (fun _ => rfl) fun _ => rfl) fun _ _ _ => rfl

theorem tangent_zero : tangent n hidden w (fun _ _ _ => 0) x (fun _ => 0) o = 0 := by
  have := tangent_add_mul n hidden w x o 1 (fun _ _ _ => 0) (fun _ _ _ => 0) (fun _ => 0) fun _ => 0
  simp only [Semiring.mul_zero, Semiring.add_zero] at this
  grind

/-- The derivative along the input is the gradient times `dx`. -/
theorem tangent_eq_add_gradient (v : Weights K) (dx : Vec K) :
    tangent n hidden w v x dx o = tangent n hidden w v x (fun _ => 0) o + sum n fun i =>
      dx i * tangent n hidden w (fun _ _ _ => 0) x (fun j => if j = i then 1 else 0) o := by
  have truncated k : tangent n hidden w v x (fun j => if j < k then dx j else 0) o
      = tangent n hidden w v x (fun _ => 0) o + sum k fun i =>
        dx i * tangent n hidden w (fun _ _ _ => 0) x (fun j => if j = i then 1 else 0) o := by
    induction k with
    | zero => simp [sum, Semiring.add_zero]
    | succ k ih =>
      rw [sum, ← Semiring.add_assoc, ← ih, ← tangent_add_mul]
      congr 1 <;> grind
  rw [← truncated, tangent_combination n hidden w x o 0 (v := v) (v' := v) (dx' := dx)
    (dx := fun j => if j < n then dx j else 0) (fun i => ?_) (by grind)]
  · grind
  · simp only [Semiring.zero_mul, Semiring.add_zero, mulVec]
    exact congrArg (· + _) (sum_congr (by grind))

end Certify
