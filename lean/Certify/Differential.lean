import Certify.Sum
/-! # The differential, one layer at a time -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K]

@[simp] theorem Dual.value_add (a b : Dual K) : (a + b).value = a.value + b.value := rfl
@[simp] theorem Dual.slope_add (a b : Dual K) : (a + b).slope = a.slope + b.slope := rfl
@[simp] theorem Dual.value_mul (a b : Dual K) : (a * b).value = a.value * b.value := rfl
@[simp] theorem Dual.slope_mul (a b : Dual K) :
    (a * b).slope = a.value * b.slope + a.slope * b.value := rfl

theorem Dual.sum_eq (n : Nat) (f : Nat → Dual K) :
    sum n f = ⟨sum n fun i => (f i).value, sum n fun i => (f i).slope⟩ := by
  induction n with
  | zero => rfl
  | succ n ih => simp only [sum, ih]; rfl

theorem Dual.power_eq (a : Dual K) (r : Nat) :
    power a r = ⟨a.value ^ r, (r : K) * a.value ^ (r - 1) * a.slope⟩ := by
  induction r with
  | zero =>
    show Dual.mk 1 0 = _
    simp only [Semiring.natCast_zero, Semiring.pow_zero, Semiring.zero_mul]
  | succ r ih =>
    simp only [power, ih]
    show Dual.mk _ _ = _
    cases r <;> simp only [Semiring.natCast_succ, Semiring.natCast_zero, Semiring.pow_succ,
      Semiring.pow_zero, Nat.add_sub_cancel, Dual.mk.injEq] <;> grind

/-- The derivative of `forward` when the weights move along `v` and the input along `dx`. -/
def tangent (n : Nat) : List Hidden → (w v : Weights K) → (x dx : Vec K) → Vec K
  | [], w, v, x, dx => fun o => mulVec n (w 0) dx o + mulVec n (v 0) x o
  | h :: rest, w, v, x, dx =>
    tangent h.width rest (fun t => w (t + 1)) (fun t => v (t + 1))
      (fun i => mulVec n (w 0) x i ^ h.degree)
      (fun i => (h.degree : K) * mulVec n (w 0) x i ^ (h.degree - 1)
        * (mulVec n (w 0) dx i + mulVec n (v 0) x i))

theorem Dual.mulVec_eq (n : Nat) (m v : Mat K) (x dx : Vec K) (i : Nat) :
    mulVec n (fun i j => Dual.mk (m i j) (v i j)) (fun j => Dual.mk (x j) (dx j)) i
      = ⟨mulVec n m x i, mulVec n m dx i + mulVec n v x i⟩ := by
  simp only [mulVec, Dual.sum_eq, Dual.value_mul, Dual.slope_mul, sum_add]

theorem forward_cons (n : Nat) (h : Hidden) (rest : List Hidden) (w : Weights K) (x : Vec K) :
    forward n (h :: rest) w x
      = forward h.width rest (fun t => w (t + 1)) fun i => mulVec n (w 0) x i ^ h.degree := by
  simp only [forward, power_eq_pow]

theorem forward_dual (n : Nat) (hidden : List Hidden) (w v : Weights K) (x dx : Vec K) (o : Nat) :
    forward n hidden (fun t i j => Dual.mk (w t i j) (v t i j)) (fun j => Dual.mk (x j) (dx j)) o
      = ⟨forward n hidden w x o, tangent n hidden w v x dx o⟩ := by
  induction hidden generalizing n w v x dx with
  | nil => exact Dual.mulVec_eq ..
  | cons h rest ih =>
    rw [forward_cons]
    simp only [forward, tangent, Dual.mulVec_eq, Dual.power_eq]
    exact ih ..

theorem differential_eq_tangent (A : Architecture) (w v : Weights K) (x : Vec K) :
    differential A w v x = tangent A.inputs A.hidden w v x fun _ => 0 := by
  funext o
  simp only [differential, realise, forward_dual]

end Certify
