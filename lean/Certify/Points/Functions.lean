import Certify.Kernel.FirstLayer
import Certify.Notions.Points
import Certify.Rational.CheckSound
/-! # Equal and different functions, and what depends only on the function -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {A B : Architecture}

theorem SameFunction.values_eq {w w' : Weights K} (same : SameFunction A w w') :
    values A.outputs (realise A w) = values A.outputs (realise A w') :=
  funext fun p => same p.1 p.2 p.2.isLt

theorem SameFunction.singular_iff {w w' : Weights K} (same : SameFunction A w w') :
    Singular A w ↔ Singular A w' := by
  simp only [Singular, TangentsAtLeast, ZariskiTangent, same.values_eq]

theorem SameFunction.inDegeneracyLocus_iff {w w' : Weights K} (same : SameFunction A w w') :
    InDegeneracyLocus A w ↔ InDegeneracyLocus A w' := by
  simp only [InDegeneracyLocus, same.values_eq]

theorem inDegeneracyLocus_of_not_full {w : Weights K} (degenerate : ¬ Full A w) :
    InDegeneracyLocus A w :=
  fun _ vanishes => vanishes w degenerate

/-- Without a hidden layer, the function is the matrix. -/
theorem identifiable_of_linear {n o : Nat} (w : Weights K) : Identifiable ⟨n, [], o⟩ w := by
  refine fun w' same =>
    ⟨⟨fun _ _ => 1, fun _ i => i, by grind, fun _ _ => ⟨fun _ h => h, fun _ _ _ _ h => h⟩,
    fun _ _ => ⟨rfl, rfl⟩, fun _ _ => ⟨rfl, rfl⟩⟩, fun t ht i hi j hj => ?_⟩
  obtain rfl : t = 0 := by simpa using ht
  have := same (unit j) i hi
  simp only [realise, forward, mulVec_unit (n := n) hj] at this
  simp only [Symmetry.act, Semiring.one_pow, this]
  grind

variable [IsCharP K 0] {w w' : Weights Rat}

/-- One input shows that two functions differ. -/
theorem not_sameMap_of_input (x : List Nat) (o : Nat) (h : o < A.outputs
    ∧ (Unreduced.run A w w (x.getD · 0) o).value.toRat ≠
    (Unreduced.run B w' w' (x.getD · 0) o).value.toRat) :
    ¬ SameMap A B (embedWeights K w) (embedWeights K w') := fun same =>
  h.2 <| embed_injective (K := K) <| by
    simp only [Unreduced.run_eq, ← realise_embed, same _ o h.1]

/-- Functions of the same degree that agree on the samples are equal. -/
theorem sameMap_of_samples (h : A.Positive ∧ A.inputs = B.inputs ∧ A.totalDegree = B.totalDegree
    ∧ (samples A).all fun (x, o) =>
      (Unreduced.run A w w x o).value.toRat == (Unreduced.run B w' w' x o).value.toRat) :
    SameMap A B (embedWeights K w) (embedWeights K w') := by
  simp only [List.all_eq_true, Prod.forall, beq_iff_eq, Unreduced.run_eq] at h
  exact realise_eq_of_samples h.1 h.2.1 h.2.2.1 h.2.2.2

end Certify
