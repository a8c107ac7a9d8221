import Certify.Counting
import Certify.Minor.Consequences
import Certify.Morphism
import Certify.Notions.Filling
/-! # Whether an architecture fills, and whether it is minimal -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A B : Architecture} {k : Nat}

namespace Architecture.Subnetwork

theorem degrees_eq (h : A.Subnetwork B) : A.hidden.map (·.degree) = B.hidden.map (·.degree) := by
  refine List.ext_getElem (by simpa using Nat.succ.inj h.1) fun t inA inB => ?_
  simp only [List.length_map] at inA inB
  simpa [degree, inA, inB] using (h.2.2.2 (t + 1) (Nat.succ_lt_succ inA)).2

theorem ambient_eq (h : A.Subnetwork B) : A.ambient = B.ambient := by
  have total (C : Architecture) : C.totalDegree = (C.hidden.map (·.degree)).foldr (· * ·) 1 :=
    List.foldr_map.symm
  simp only [ambient, total, h.degrees_eq, h.2.1, h.2.2.1]

theorem eq_of_widths (h : A.Subnetwork B) (widths : ∀ t, t < A.depth → A.width t = B.width t) :
    A = B := by
  obtain ⟨n, hidden, o⟩ := A
  obtain ⟨n', hidden', o'⟩ := B
  obtain ⟨depth, rfl, rfl, layers⟩ := h
  refine congrArg (mk _ · _) (List.ext_getElem (Nat.succ.inj depth) fun t inA inB => ?_)
  have degrees := (layers (t + 1) (Nat.succ_lt_succ inA)).2
  have widths := widths (t + 1) (Nat.succ_lt_succ inA)
  simp [degree, width, inA, inB] at degrees widths
  exact congr (congrArg Hidden.mk widths) degrees

end Architecture.Subnetwork

theorem not_fills_of_bound (bound : DimensionAtMost K A k) (below : k < A.ambient) : ¬ Fills K A :=
  fun fills => bound (fills.1.mono below)

/-- `C` has the inputs, outputs and degrees of `A`, and is at least as wide as `A` with one neuron
fewer in layer `t`. -/
def Architecture.Covers (C A : Architecture) (t : Nat) : Prop :=
  A.depth = C.depth ∧ A.inputs = C.inputs ∧ A.outputs = C.outputs ∧ ∀ s, s < A.depth →
    A.width s ≤ C.width s + (if s = t then 1 else 0) ∧ A.degree s = C.degree s

instance {C : Architecture} : Decidable (C.Covers A k) := inferInstanceAs (Decidable (_ ∧ _))

variable [IsCharP K 0]

theorem fills_of_bound (bound : DimensionAtLeast K A k) (reaches : A.Positive ∧ A.ambient ≤ k) :
    Fills K A :=
  ⟨bound.mono reaches.2, dimension_le_ambient A reaches.1⟩

theorem Fills.wider (fills : Fills K A) (inside : A.Subnetwork B) (positive : B.Positive) : Fills K B :=
  fills_of_bound (dimensionAtLeast_of_subnetwork inside fills.1)
    ⟨positive, Nat.le_of_eq inside.ambient_eq.symm⟩

/-- A filling architecture is minimal if each of its neighbours lies in one that does not fill. -/
theorem minimalFilling_of_obstacles (fills : Fills K A)
    (obstacles : List Architecture) (none_fills : ∀ C ∈ obstacles, ¬ Fills K C)
    (covered : ∀ t, t < A.depth → 0 < t → 1 < A.width t →
      ∃ C ∈ obstacles, C.Positive ∧ C.Covers A t) : MinimalFilling K A := by
  refine ⟨fills, fun B positive narrower filling => narrower.eq_of_widths fun t ht =>
    Classical.byContradiction fun differs => ?_⟩
  obtain ⟨depth, inputs, outputs, layers⟩ := narrower
  rw [depth] at ht
  have hidden : 0 < t := Nat.pos_of_ne_zero fun zero => differs (zero ▸ inputs)
  have := positive.width_pos t
  have := (layers t (depth ▸ ht)).1
  obtain ⟨C, listed, positiveC, depthC, inputsC, outputsC, layersC⟩ := covered t ht hidden (by omega)
  have inside : B.Subnetwork C := ⟨depth.trans depthC, inputs.trans inputsC, outputs.trans outputsC,
    fun s hs => by have := layers s hs; have := layersC s (depth ▸ hs); grind⟩
  exact none_fills C listed (filling.wider inside positiveC)

/-- info: 'Certify.fills_of_bound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms fills_of_bound

/-- info: 'Certify.not_fills_of_bound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms not_fills_of_bound

/--
info: 'Certify.minimalFilling_of_obstacles' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in #print axioms minimalFilling_of_obstacles

end Certify
