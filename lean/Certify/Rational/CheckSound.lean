import Certify.Algebra.Linear
import Certify.Network.Homogeneous
import Certify.Rational.Check
import Certify.Rational.Embed
import Certify.Singular.Tangent
/-! # What the checks on rational parameters prove, over every field of characteristic 0 -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] [IsCharP K 0] {A : Architecture} {w w' : Weights Rat} {k : Nat}

theorem checkIndependent_sound {ι : Type} {points : List ι} {f : Nat → ι → Rat}
    (h : checkIndependent points k f = true) :
    IndependentOn (· ∈ points) k fun j p => (embed (f j p) : K) := by
  induction k generalizing f with
  | zero => exact fun _ _ _ _ => by omega
  | succ k ih =>
    simp only [checkIndependent, List.range_succ, List.reverse_append, List.reverse_singleton,
      List.singleton_append, List.map_cons, hasPivots, Bool.and_eq_true, bne_iff_ne] at h
    generalize List.findIdx _ _ = position at h
    obtain ⟨pivot, rest⟩ := h
    obtain ⟨p, found⟩ : ∃ p, points[position]? = some p := by
      cases found : points[position]? <;> simp_all
    have entry j : (points.map (f j)).getD position 0 = f j p := by simp [found]
    simp only [List.map_map, Function.comp_def, entry, List.zipWith_map,
      List.zipWith_self] at rest pivot
    have pivot := embed_ne_zero (K := K) pivot
    refine .of_eliminated (p := p) (fun c relation => ih rest c fun q hq => ?_)
      (List.mem_of_getElem? found) pivot
    refine (Field.of_mul_eq_zero (Eq.trans ?_ (relation q hq))).resolve_left pivot
    rw [mul_sum]
    refine sum_congr fun j _ => ?_
    simp only [eliminate, embed_sub, embed_mul, embed_div]
    grind

/-- A rational parameter that passes `checkFull` is full. -/
theorem checkFull_sound (h : checkFull A w = true) : Full A (embedWeights K w) := by
  simp only [checkFull, List.all_eq_true, List.mem_range, Bool.and_eq_true] at h
  have independent {rows columns m} (h : checkIndependent (List.range columns) rows m = true) :
      IndependentRows rows columns fun i j => (embed (m i j) : K) := by
    simpa only [List.mem_range, IndependentOn, IndependentRows] using
      checkIndependent_sound (K := K) h
  refine ⟨fun t ht => ?_, fun t ht hidden j hj => ?_⟩
  · have rank := (h t ht).1
    unfold MaximalRank
    split <;> rename_i shape <;> simp only [shape, if_true, if_false] at rank <;>
      exact independent rank
  · have column := (h t ht).2
    simp [Nat.ne_of_gt hidden] at column
    exact (column j hj).imp fun _ h => ⟨h.1, embed_ne_zero h.2⟩

theorem realise_eq_of_samples {B : Architecture} (positive : A.Positive)
    (inputs : A.inputs = B.inputs) (degree : A.totalDegree = B.totalDegree)
    (agree : ∀ x o, (x, o) ∈ samples A →
      realise A w (fun j => x j) o = realise B w' (fun j => x j) o) (x : Vec K) (o : Nat)
    (ho : o < A.outputs) : realise A (embedWeights K w) x o = realise B (embedWeights K w') x o := by
  have form A w := (realise_differential_isForm (K := K) A w w o).1
  have other := form B (embedWeights K w')
  rw [← inputs, ← degree] at other
  have := ((form A (embedWeights K w)).add (other.scale (-1))).eq_zero_of_samples positive ho
    (fun p mem => by
      simp only [← embed_natCast (K := K), realise_embed, agree p o mem]
      grind) x
  grind

/-- `checkSameFunction` decides whether two rational parameters have the same function. -/
theorem checkSameFunction_iff (positive : A.Positive) :
    checkSameFunction A w w' = true ↔ SameFunction A (embedWeights K w) (embedWeights K w') := by
  simp only [checkSameFunction, List.all_eq_true, Prod.forall, beq_iff_eq, Unreduced.run_eq]
  refine ⟨realise_eq_of_samples positive rfl rfl, fun same x o mem => embed_injective (K := K) ?_⟩
  rw [← realise_embed, ← realise_embed, same _ o (mem_samples.1 mem).1]

theorem checkImages_sound {pair : Nat → Weights Rat × Weights Rat}
    (h : checkImages A k pair = true) : Independent A.outputs k fun j =>
        differential A (embedWeights K (pair j).1) (embedWeights K (pair j).2) :=
  fun c relation => checkIndependent_sound h c fun (x, o) mem => by
    simpa only [differential_embed, Unreduced.run_eq] using
      relation (fun i => embed (x i : Rat)) o (mem_samples.1 mem).1

/-- Directions that pass `checkRank` bound the rank of dΦ from below. -/
theorem checkRank_sound {directions : List (Weights Rat)} (h : checkRank A w directions = true) :
    RankAtLeast A (embedWeights K w) directions.length :=
  ⟨_, checkImages_sound h⟩

/-- Directions that pass `checkTangents` give independent Zariski tangent vectors at `Φ(w)`. -/
theorem checkTangents_sound {fibre : List (Weights Rat × List (Weights Rat))}
    (positive : A.Positive)
    (h : checkTangents A w fibre k = true) : TangentsAtLeast A (embedWeights K w) k := by
  simp only [checkTangents, Bool.and_eq_true, beq_iff_eq, List.all_eq_true] at h
  obtain ⟨⟨rfl, same⟩, images⟩ := h
  refine tangentsAtLeast_of_independent (fun j hj => ?_) (checkImages_sound images)
  obtain ⟨entry, mem, paired⟩ := List.mem_flatMap.1 (List.getElem_mem hj)
  obtain ⟨v, _, paired⟩ := List.mem_map.1 paired
  rw [← List.getElem_eq_getD (h := hj), ← paired]
  exact (checkSameFunction_iff positive).1 (same entry mem)

/-- info: 'Certify.checkFull_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms checkFull_sound

/-- info: 'Certify.checkSameFunction_iff' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms checkSameFunction_iff

/-- info: 'Certify.checkRank_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms checkRank_sound

/-- info: 'Certify.checkTangents_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms checkTangents_sound

end Certify
