import Certify.Counting.Rescalings
import Certify.Network.Homogeneous
import Certify.Network.Samples
import Certify.Network.Semicontinuity
/-! # The two counting bounds on the dimension -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] [IsCharP K 0]

theorem Architecture.Positive.width_pos {A : Architecture} (h : A.Positive) (t : Nat) :
    0 < A.width t := by
  obtain ⟨n, hidden, o⟩ := A
  induction t generalizing n hidden with
  | zero => exact h.1
  | succ t ih =>
    cases hidden with
    | nil => exact h.2.1
    | cons => exact ih _ _ (Architecture.positive_cons.1 h).2.2

/-- The dimension is at most N − H. -/
theorem dimension_le_parameters (A : Architecture) (h : A.Positive) :
    DimensionAtMost K A (A.weightCount - A.neuronCount) := by
  intro larger
  obtain ⟨w, ⟨v, independent⟩, nonzero⟩ := larger.exists_nonzero
  obtain ⟨k, count, spanned⟩ := tangent_spannedBy A.inputs A.outputs A.hidden w h
    (fun t ht i hi => nonzero t (Nat.lt_succ_of_lt ht) i hi 0 (h.width_pos t))
    (fun p : Vec K × Fin A.outputs => p.1) (·.2) (·.2.isLt)
  have := spanned.bound (D := fun _ => True) (a := v) fun c relation =>
    independent c fun x o ho => by
      simpa only [differential_eq_tangent] using relation (x, ⟨o, ho⟩) trivial
  simp only [Architecture.weightCount, Architecture.neuronCount] at this
  omega

/-- The dimension is at most that of the space of all tuples of forms. -/
theorem dimension_le_ambient (A : Architecture) (h : A.Positive) :
    DimensionAtMost K A A.ambient := by
  rintro ⟨w, v, independent⟩
  have := IndependentOn.le_length (points := samples A)
    (f := fun j p => differential A w (v j) (fun i => (p.1 i : K)) p.2) fun c relation =>
    independent c fun x o ho =>
      (IsForm.combination c fun j _ =>
        (realise_differential_isForm A w (v j) o).2).eq_zero_of_samples
        h ho (fun p => relation (p, o)) x
  rw [length_samples h] at this
  omega

example : DimensionAtMost Rat ⟨784, [⟨512, 3⟩, ⟨256, 3⟩], 10⟩ 534272 :=
  dimension_le_parameters ⟨784, [⟨512, 3⟩, ⟨256, 3⟩], 10⟩ (by decide)

example : DimensionAtMost Rat ⟨3, [⟨7, 4⟩], 1⟩ 15 :=
  dimension_le_ambient ⟨3, [⟨7, 4⟩], 1⟩ (by decide)

/-- info: 'Certify.dimension_le_parameters' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms dimension_le_parameters

/-- info: 'Certify.dimension_le_ambient' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms dimension_le_ambient

end Certify
