import Certify.Counts
import Certify.Differential
/-! # The specification on small examples

These show that `realise` is the usual polynomial, that `differential` is its derivative, and that
the statements about dimensions are neither always true nor always false.
-/
namespace Certify.Examples
open Lean.Grind
variable {K : Type} [Field K] (w v : Weights K) (x : Vec K)

/-- Without a hidden layer, a network is a matrix with a row for each output. -/
example (o : Nat) : realise ⟨2, [], 3⟩ w x o = w 0 o 0 * x 0 + w 0 o 1 * x 1 := by
  simp only [realise, forward, mulVec, sum]; grind

/-- 2-2-1 in degree 3 is a sum of two cubes. -/
example : realise ⟨2, [⟨2, 3⟩], 1⟩ w x 0
    = w 1 0 0 * (w 0 0 0 * x 0 + w 0 0 1 * x 1) ^ 3
      + w 1 0 1 * (w 0 1 0 * x 0 + w 0 1 1 * x 1) ^ 3 := by
  simp only [realise, forward, mulVec, sum, power]; grind

/-- Layers, and their degrees, are listed from the input. -/
example : realise ⟨1, [⟨1, 2⟩, ⟨1, 3⟩], 1⟩ w x 0 = w 2 0 0 * (w 1 0 0 * (w 0 0 0 * x 0) ^ 2) ^ 3 := by
  simp only [realise, forward, mulVec, sum, power]; grind

/-- The product rule and the chain rule, for `b (a · x)³`. -/
example : differential ⟨2, [⟨1, 3⟩], 1⟩ w v x 0
    = v 1 0 0 * (w 0 0 0 * x 0 + w 0 0 1 * x 1) ^ 3
      + 3 * w 1 0 0 * (w 0 0 0 * x 0 + w 0 0 1 * x 1) ^ 2 * (v 0 0 0 * x 0 + v 0 0 1 * x 1) := by
  simp only [differential_eq_tangent, tangent, mulVec, sum]; grind

/-- The differential is the linear term of `Φ(w + t v)`, for `b (a x)²`. -/
example (t : K) : realise ⟨1, [⟨1, 2⟩], 1⟩ (fun l i j => w l i j + t * v l i j) x 0
    = realise ⟨1, [⟨1, 2⟩], 1⟩ w x 0 + t * differential ⟨1, [⟨1, 2⟩], 1⟩ w v x 0
      + t ^ 2 * (x 0 ^ 2 * v 0 0 0 * (w 1 0 0 * v 0 0 0 + 2 * v 1 0 0 * w 0 0 0 + t * v 1 0 0 * v 0 0 0)) := by
  simp only [differential_eq_tangent, tangent, realise, forward, mulVec, sum, power]; grind

/-- The networks `x ↦ a x` form a line: the dimension is at least 1, and not at least 2. -/
theorem line : HasDimension K ⟨1, [], 1⟩ 1 := by
  constructor
  · refine ⟨fun _ _ _ => 0, fun _ _ _ _ => 1, fun c relation j hj => ?_⟩
    have := relation (fun _ => 1) 0 Nat.one_pos
    simp only [differential_eq_tangent, tangent, mulVec, sum] at this
    grind
  · rintro ⟨w, v, independent⟩
    simp only [Independent, differential_eq_tangent, tangent, mulVec, sum, Nat.lt_one_iff] at independent
    have := independent (fun j => if j = 0 then v 1 0 0 0 else -v 0 0 0 0) (by grind) 1 (by omega)
    have := independent (fun j => if j = 0 then 1 else 0) (by grind) 0 (by omega)
    grind

/-- There is a field of characteristic 0, so a statement about all of them says something. -/
example : IsCharP Rat 0 := inferInstance

example : HasDimension Rat ⟨1, [], 1⟩ 1 := line

/-- 3-4-2 in degree 3 has 20 weights and 4 hidden neurons, and maps into pairs of ternary cubics. -/
example : let A : Architecture := ⟨3, [⟨4, 3⟩], 2⟩
    (A.weightCount, A.neuronCount, A.totalDegree, A.ambient) = (20, 4, 3, 20) := by decide

/-- info: 'Certify.Examples.line' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms line

end Certify.Examples
