import Certify.Chart.Spec
/-! # The charts on small examples -/
namespace Certify.Chart.Examples

/-- The first `rows` rows of matrix `t`, with its column of biases, at the coordinates 1, 2, 3, … -/
def shown (N : Network) (t rows sources : Nat) : List (List Rat) :=
  (List.range rows).map fun i => (List.range (sources + 1)).map fun j =>
    N.matrices (fun _ c => (c + 1 : Nat)) t i j

example : shown ⟨2, [⟨2, 1, false, .dense⟩]⟩ 0 2 2 = [[1, 2, 0], [3, 4, 0]] := by decide +kernel

example : shown ⟨2, [⟨2, 1, true, .dense⟩]⟩ 0 2 2 = [[1, 2, 3], [4, 5, 6]] := by decide +kernel

example : shown ⟨3, [⟨2, 1, true, .masked [[1, 1, 0], [0, 0, 1]]⟩]⟩ 0 2 3
    = [[1, 2, 0, 4], [0, 0, 3, 5]] := by decide +kernel

/-- The matrices of multiplication by a complex number. -/
example : shown ⟨2, [⟨2, 1, false, .tied [[(0, 0, 1), (1, 1, 1)], [(0, 1, -1), (1, 0, 1)]]⟩]⟩ 0 2 2
    = [[1, -2, 0], [2, 1, 0]] := by decide +kernel

/-- A filter of 3 taps with stride 2, and its bias. -/
example : shown ⟨5, [⟨2, 1, true, .convolution ⟨1, 1, 1⟩ ⟨5, 3, 2⟩ 1⟩]⟩ 0 2 5
    = [[1, 2, 3, 0, 0, 4], [0, 0, 1, 2, 3, 4]] := by decide +kernel

/-- A 2 × 2 filter on a 2 × 3 grid. -/
example : shown ⟨6, [⟨2, 1, false, .convolution ⟨2, 2, 1⟩ ⟨3, 2, 1⟩ 1⟩]⟩ 0 2 6
    = [[1, 2, 0, 3, 4, 0, 0], [0, 1, 2, 0, 3, 4, 0]] := by decide +kernel

/-- Rank 1, a bias and a square: output 1 is `(u₁ (v₀ x₀ + v₁ x₁) + b₁)²`, and its derivative when
every coordinate moves at speed 1. -/
example : let N : Network := ⟨2, [⟨2, 2, true, .lowRank 1⟩]⟩
    let θ := ofBlocks Rat [[[2, 3]], [[5, 7], [11, 13]]]
    let x : Vec Rat := fun j => if j = 0 then 10 else 100
    realise N θ x 1 = (11 * 320 + 13) ^ 2
      ∧ differential N θ (fun _ _ => 1) x 1 = 2 * (11 * 320 + 13) * (320 + 11 * 110 + 1) := by
  decide +kernel

end Certify.Chart.Examples
