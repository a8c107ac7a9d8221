import Certify.Counting
import Certify.Notions.Counterexample
import Certify.Rational.CheckSound
/-! # A full parameter can realise a singular point, against Theorem 35

The sextic has a second parameter. The image of dΦ has dimension 6 at the first, which is the
dimension of the neurovariety, and one direction at the second leaves that image.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] [IsCharP K 0]

private def secondParameter : Weights Rat :=
  ofMatrices [[[1, 0], [1, 2]], [[1, 0], [5, -1]], [[-128, 1]]]

private def sixDirections : List (Weights Rat) :=
  [unitDirection 0 0 1, unitDirection 0 1 1, unitDirection 1 0 1, unitDirection 1 1 1,
    unitDirection 2 0 0, unitDirection 2 0 1]

theorem sextic_full : Full sexticNetwork (embedWeights K sexticParameter) :=
  checkFull_sound (by decide +kernel)

theorem sextic_dimension : HasDimension K sexticNetwork 6 :=
  ⟨⟨_, checkRank_sound (w := sexticParameter) (directions := sixDirections) (by decide +kernel)⟩,
    dimension_le_parameters sexticNetwork (by decide)⟩

theorem sextic_tangents : TangentsAtLeast sexticNetwork (embedWeights K sexticParameter) 7 :=
  checkTangents_sound
    (fibre := [(sexticParameter, sixDirections), (secondParameter, [unitDirection 2 0 0])])
    (by decide) (by decide +kernel)

/-- Theorem 35 claims that, under its hypotheses, no full parameter realises a singular point. That
is false over every field of characteristic 0. -/
theorem theorem35_smoothness_false :
    ∃ (A : Architecture) (w : Weights K), A.Positive ∧ A.MeetsTheorem35 ∧ Full A w ∧ Singular A w :=
  ⟨sexticNetwork, _, by decide, by decide, sextic_full, 6, sextic_dimension.2, sextic_tangents⟩

example (v : Weights K) : ZariskiTangent sexticNetwork
    (realise sexticNetwork (embedWeights K sexticParameter))
    (differential sexticNetwork (embedWeights K secondParameter) v) :=
  zariskiTangent_differential ((checkSameFunction_iff (by decide)).1 (by decide +kernel)) v

-- The checks reject near misses: seven directions at one parameter, and a changed weight.
example : checkTangents sexticNetwork sexticParameter
    [(sexticParameter, unitDirection 0 0 0 :: sixDirections)] 7 = false := by decide +kernel

example : checkSameFunction sexticNetwork sexticParameter
    (ofMatrices [[[1, 0], [1, 2]], [[1, 0], [5, -1]], [[-127, 1]]]) = false := by decide +kernel

example : checkFull sexticNetwork (ofMatrices [[[1, 1], [1, -1]], [[1, 0], [5, -1]], [[0, 1]]])
    = false := by
  decide +kernel

/-- info: 'Certify.sextic_full' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms sextic_full

/-- info: 'Certify.sextic_dimension' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms sextic_dimension

/-- info: 'Certify.sextic_tangents' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms sextic_tangents

/-- info: 'Certify.theorem35_smoothness_false' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms theorem35_smoothness_false

end Certify
