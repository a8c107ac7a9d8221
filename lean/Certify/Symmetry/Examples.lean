import Certify.Morphism
import Certify.Notions.Counterexample
import Certify.Preactivations
import Certify.Rational.CheckSound
import Certify.Symmetry.Invariance
import Certify.Symmetry.Stabiliser
/-! # The hypotheses of the theorems on symmetries, full parameters and subnetworks can be met -/
namespace Certify

private abbrev point : Weights Rat := embedWeights Rat sexticParameter

private theorem point_full : Full sexticNetwork point := checkFull_sound (by decide +kernel)

/-- Swap the neurons of the first hidden layer and double those of the second. -/
private def swapAndDouble : Symmetry Rat sexticNetwork where
  scale t _ := if t = 2 then 2 else 1
  source t i := if t = 1 then 1 - i else i
  scale_ne_zero := by decide +kernel
  permutes := by unfold IsPermutation; decide +kernel
  fixes_inputs := by decide +kernel
  fixes_outputs := by decide +kernel

private theorem moved : SameWeights sexticNetwork (swapAndDouble.act point)
    (ofMatrices [[[1, -1], [1, 1]], [[0, 2], [-2, 10]], [[-16, 1 / 8]]]) := by
  unfold SameWeights
  decide +kernel

example : SameFunction sexticNetwork point
    (ofMatrices [[[1, -1], [1, 1]], [[0, 2], [-2, 10]], [[-16, 1 / 8]]]) :=
  SameOrbit.sameFunction ⟨swapAndDouble, moved⟩

example : SameFunction sexticNetwork (swapAndDouble.act point) point :=
  swapAndDouble.sameFunction point

example : Full sexticNetwork (swapAndDouble.act point) := swapAndDouble.full point_full

example : InKernel sexticNetwork point
    (ofMatrices [[[1, 1], [0, 0]], [[-2, 0], [-10, 0]], [[0, 0]]]) :=
  TangentToOrbit.inKernel ⟨fun t i => if t = 1 ∧ i = 0 then 1 else 0, fun _ => rfl, fun _ => rfl,
    by unfold SameWeights; decide +kernel⟩

example : ¬ SameWeights sexticNetwork (swapAndDouble.act point) point := fun fixed =>
  absurd (point_full.trivial_stabiliser (by decide) _ fixed 1 (by decide) 0 (by decide)).2
    (by decide)

example : AlgebraicallyIndependent 2 (preactivation sexticNetwork point 1) :=
  point_full.algebraicallyIndependent (by decide) (by decide) (t := 1) (by decide)

example : DimensionAtLeast Rat ⟨2, [⟨3, 2⟩, ⟨45, 3⟩], 1⟩ 2 :=
  dimensionAtLeast_of_subnetwork (A := sexticNetwork) (by decide)
    ⟨_, checkRank_sound (w := sexticParameter)
      (directions := [unitDirection 2 0 0, unitDirection 2 0 1]) (by decide +kernel)⟩

end Certify
