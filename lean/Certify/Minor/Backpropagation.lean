import Certify.Differential
import Certify.Minor.Jacobian
/-! # Backpropagation gives the differential

The definitions here are those of `Jacobian.lean`, for one sample and over a field.
-/
namespace Certify.Minor
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K] (outputs : Nat) (c : Vec K)

/-- The derivative of `c · output` in the pre-activations of the first layer. -/
noncomputable def sensitivity (n : Nat) : List Hidden → Weights K → Vec K → Vec K
  | [], _, _ => c
  | h :: rest, w, x => fun i =>
    (h.degree : K) * mulVec n (w 0) x i ^ (h.degree - 1) * sum (nextWidth outputs rest) fun o =>
      later w 0 o i * sensitivity h.width rest (later w) (fun j => mulVec n (w 0) x j ^ h.degree) o

/-- The change in `c · output` when the first matrix moves along `v`. -/
noncomputable def firstSlope (n : Nat) (hidden : List Hidden) (w : Weights K) (x : Vec K) (v : Mat K) : K :=
  sum (nextWidth outputs hidden) fun i => sensitivity outputs c n hidden w x i * mulVec n v x i

/-- The change in `c · output` when all weights move along `v`. -/
noncomputable def slope (n : Nat) : List Hidden → Weights K → Vec K → (v : Weights K) → K
  | [], w, x, v => firstSlope outputs c n [] w x (v 0)
  | h :: rest, w, x, v => firstSlope outputs c n (h :: rest) w x (v 0)
    + slope h.width rest (later w) (fun j => mulVec n (w 0) x j ^ h.degree) (later v)

variable {outputs c} {n : Nat} {hidden : List Hidden} {w v v' : Weights K} {x : Vec K}

theorem sum_tangent (dx : Vec K) : (sum outputs fun o => c o * tangent n hidden w v x dx o)
    = slope outputs c n hidden w x v + sum (nextWidth outputs hidden) fun i =>
      sensitivity outputs c n hidden w x i * mulVec n (w 0) dx i := by
  induction hidden generalizing n w v x dx with
  | nil =>
    rw [slope, firstSlope, ← sum_add]
    exact sum_congr fun o _ => by simp only [tangent, sensitivity]; grind
  | cons h rest ih =>
    have transpose (s y : Vec K) :
        (sum (nextWidth outputs rest) fun o => s o * mulVec h.width (later w 0) y o)
          = sum h.width fun i => y i * sum (nextWidth outputs rest) fun o => later w 0 o i * s o := by
      simp only [mulVec, mul_sum]
      exact (sum_comm ..).trans (sum_congr fun _ _ => sum_congr fun _ _ => by grind)
    refine (ih (w := later w) (v := later v) _).trans ?_
    rw [transpose, slope, Semiring.add_comm (firstSlope ..), Semiring.add_assoc, firstSlope, ← sum_add]
    exact congrArg _ (sum_congr fun i _ => by simp only [sensitivity]; grind)

theorem sum_differential (A : Architecture) : (sum A.outputs fun o => c o * differential A w v x o)
    = slope A.outputs c A.inputs A.hidden w x v := by
  rw [differential_eq_tangent, sum_tangent, sum_eq_zero, Semiring.add_zero]
  intro i _
  rw [mulVec, sum_eq_zero fun _ _ => Semiring.mul_zero _, Semiring.mul_zero]

theorem firstSlope_linear (a b : K) (m m' : Mat K) :
    firstSlope outputs c n hidden w x (fun i j => a * m i j + b * m' i j)
      = a * firstSlope outputs c n hidden w x m + b * firstSlope outputs c n hidden w x m' := by
  simp only [firstSlope, mulVec, mul_sum, ← sum_add]
  exact sum_congr fun _ _ => sum_congr fun _ _ => by grind

theorem slope_linear (a b : K) {u : Weights K} (h : ∀ t i j, u t i j = a * v t i j + b * v' t i j) :
    slope outputs c n hidden w x u
      = a * slope outputs c n hidden w x v + b * slope outputs c n hidden w x v' := by
  have first : u 0 = fun i j => a * v 0 i j + b * v' 0 i j := funext fun i => funext (h 0 i)
  induction hidden generalizing n w x u v v' with
  | nil => simp only [slope, first, firstSlope_linear]
  | cons _ rest ih =>
    simp only [slope, first, firstSlope_linear]
    rw [ih (u := later u) (v := later v) (v' := later v') (fun t => h (t + 1))
      (funext fun i => funext (h 1 i))]
    grind

theorem slope_zero (h : ∀ t i j, v t i j = 0) : slope outputs c n hidden w x v = 0 := by
  rw [slope_linear (v := v) (v' := v) 0 0 (by grind)]
  grind

theorem firstSlope_weight (t i j : Nat) :
    firstSlope outputs c n hidden w x ((Direction.weight t i j).toWeights K 0)
      = if t = 0 ∧ i < nextWidth outputs hidden ∧ j < n
        then sensitivity outputs c n hidden w x i * x j else 0 := by
  simp only [firstSlope, mulVec, mul_sum, Direction.toWeights]
  split
  · rw [sum_single (i := i) (by omega) fun _ _ _ => sum_eq_zero (by grind),
      sum_single (i := j) (by omega) (by grind)]
    grind
  · exact sum_eq_zero fun _ _ => sum_eq_zero (by grind)

end Certify.Minor
