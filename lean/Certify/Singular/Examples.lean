import Certify.Rational.CheckSound
import Certify.Singular.Filling
/-! # The theorems on tangent vectors, for one hidden layer -/
namespace Certify

/-- Binary cubics of rank 2 fill their space, so even the zero function is not singular. -/
example : ¬ Singular ⟨2, [⟨2, 3⟩], 1⟩ fun _ _ _ => (0 : Rat) :=
  not_singular_of_filling (by decide)
    ⟨_, checkRank_sound (w := ofMatrices [[[1, 0], [0, 1]], [[1, 1]]])
      (directions := [unitDirection 0 0 0, unitDirection 0 0 1, unitDirection 0 1 0,
        unitDirection 0 1 1])
      (by decide +kernel)⟩ _

example (w : Weights Rat) : ¬ TangentsAtLeast ⟨2, [⟨2, 4⟩], 1⟩ w 6 :=
  fun six => absurd (six.le_ambient (by decide)) (by decide)

/-- Binary quartics of rank 2 have dimension 4. At `x⁴` the dead neuron can take any direction,
which gives five independent tangent vectors. -/
example : TangentsAtLeast ⟨2, [⟨2, 4⟩], 1⟩
    (embedWeights Rat (ofMatrices [[[1, 0], [0, 0]], [[1, 0]]])) 5 :=
  checkTangents_sound
    (fibre := [0, 1, 2, 3, 4].map fun s =>
      (ofMatrices [[[1, 0], [1, s]], [[1, 0]]], [unitDirection 1 0 1]))
    (by decide) (by decide +kernel)

end Certify
