import Certify.Notions
import Certify.Counts
/-! # Removing the first layer of an architecture

These lemmas turn statements indexed by layers into inductions on the list of hidden layers.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {n o t : Nat} {h : Hidden} {rest : List Hidden}

namespace Architecture

@[simp] theorem depth_mk : depth ⟨n, rest, o⟩ = rest.length + 1 := rfl
@[simp] theorem width_zero (A : Architecture) : A.width 0 = A.inputs := rfl
@[simp] theorem width_nil : width ⟨n, [], o⟩ (t + 1) = o := rfl
@[simp] theorem width_cons : width ⟨n, h :: rest, o⟩ (t + 1) = width ⟨h.width, rest, o⟩ t := rfl
@[simp] theorem degree_zero (A : Architecture) : A.degree 0 = 1 := rfl
@[simp] theorem degree_one : degree ⟨n, h :: rest, o⟩ 1 = h.degree := rfl
@[simp] theorem degree_cons :
    degree ⟨n, h :: rest, o⟩ (t + 2) = degree ⟨h.width, rest, o⟩ (t + 1) := rfl

@[simp] theorem width_depth (A : Architecture) : A.width A.depth = A.outputs := by
  simp [width, depth]

@[simp] theorem degree_depth (A : Architecture) : A.degree A.depth = 1 := by
  simp [degree, depth]

theorem positive_cons : Positive ⟨n, h :: rest, o⟩
    ↔ 0 < n ∧ 0 < h.degree ∧ Positive ⟨h.width, rest, o⟩ := by
  simp only [Positive, List.forall_mem_cons]
  grind

theorem nonIncreasing_cons : NonIncreasing ⟨n, h :: rest, o⟩
    ↔ h.width ≤ n ∧ NonIncreasing ⟨h.width, rest, o⟩ :=
  Nat.forall_lt_succ_left

end Architecture

omit [Field K] in
theorem sameWeights_cons {w w' : Weights K} : SameWeights ⟨n, h :: rest, o⟩ w w'
    ↔ (∀ i, i < h.width → ∀ j, j < n → w 0 i j = w' 0 i j)
      ∧ SameWeights ⟨h.width, rest, o⟩ (fun t => w (t + 1)) fun t => w' (t + 1) :=
  Nat.forall_lt_succ_left

theorem Full.tail {w : Weights K} (full : Full ⟨n, h :: rest, o⟩ w) :
    Full ⟨h.width, rest, o⟩ fun t => w (t + 1) :=
  ⟨fun t ht => full.rank (t + 1) (Nat.succ_lt_succ ht),
    fun t ht _ => full.column (t + 1) (Nat.succ_lt_succ ht) t.succ_pos⟩

/-- With non-increasing widths, every matrix but the last has independent rows. -/
theorem Full.independentRows {A : Architecture} {w : Weights K} (full : Full A w)
    (narrowing : A.NonIncreasing) (ht : t < A.hidden.length) :
    IndependentRows (A.width (t + 1)) (A.width t) (w t) := by
  simpa only [MaximalRank, narrowing t ht, if_true] using full.rank t (Nat.lt_succ_of_lt ht)

end Certify
