import Certify.Kernel.RankNullity
import Certify.Rational.Embed
import Certify.Symmetry.Invariance
/-! # Whether a symmetry carries one rational parameter to another

A given symmetry is applied. To rule all of them out, a search goes through the layers from the
input: once a layer's permutation and scales are fixed, each row of the next matrix has only a few
possible sources, and each source fixes its scale.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A : Architecture} {w w' : Weights Rat}

/-- Where a neuron comes from, and its scale if that is known. -/
abbrev Move := Nat × Option Rat

/-- The scale that carries the row `old` to the row `new`, if some known column fixes it. -/
def forcedScale (columns degree : Nat) (moves : Nat → Move) (old new : Vec Rat) : Option Rat :=
  (List.range columns).findSome? fun j => (moves j).2.bind fun a =>
    if old (moves j).1 = 0 then none else some (new j * a ^ degree / old (moves j).1)

/-- The rows have the same zeros, and agree wherever the scales are known. -/
def rowFits (columns degree : Nat) (moves : Nat → Move) (old new : Vec Rat) (scale : Option Rat) :
    Bool :=
  (List.range columns).all fun j => decide (old (moves j).1 = 0 ↔ new j = 0)
    && scale.all fun b => (moves j).2.all fun a => b * old (moves j).1 / a ^ degree == new j

/-- `next` accepts every choice of moves, with distinct sources, for the rows below `count`. -/
def everyChoice (options : Nat → List Move) (next : List Move → Bool) : (count : Nat) → List Move
    → Bool
  | 0, chosen => next chosen
  | i + 1, chosen => (options i).all fun move =>
    chosen.any (·.1 == move.1) || everyChoice options next i (move :: chosen)

/-- Only the identity can continue `moves` from layer `t`, and not even that unless `allowed`. -/
def onlyIdentity (A : Architecture) (w w' : Weights Rat) :
    (hidden t : Nat) → (moves : Nat → Move) → (allowed : Bool) → Bool
  | 0, t, moves, allowed => allowed || !(List.range A.outputs).all fun i =>
    rowFits (A.width t) (A.degree t) moves (w t i) (w' t i) (some 1)
  | hidden + 1, t, moves, allowed =>
    let rows := List.range (A.width (t + 1))
    everyChoice
      (fun i => (rows.map fun k =>
        (k, forcedScale (A.width t) (A.degree t) moves (w t k) (w' t i))).filter
        fun move => rowFits (A.width t) (A.degree t) moves (w t move.1) (w' t i) move.2)
      (fun chosen => onlyIdentity A w w' hidden (t + 1) (chosen.getD · (0, none))
        (allowed && chosen == rows.map (·, some 1)))
      (A.width (t + 1)) []

/-- The listed sources and scales, with the identity wherever none is listed, carry `w` to `w'`. -/
def checkCarries (A : Architecture) (w w' : Weights Rat) (moves : List (List (Nat × Rat))) : Bool :=
  let move t i := (moves.getD t []).getD i (i, 1)
  (moves.getD 0 []).isEmpty && (moves.getD A.depth []).isEmpty
    && (List.range (A.depth + 1)).all (fun t => (List.range (A.width t)).all fun i =>
      (move t i).2 != 0 && (move t i).1 < A.width t && (List.range i).all fun j =>
        (move t j).1 != (move t i).1)
    && A.coordinates.all fun (t, i, j) =>
      (move (t + 1) i).2 * w t (move (t + 1) i).1 (move t j).1 /
        (move t j).2 ^ A.degree t == w' t i j

theorem everyChoice_sound {options : Nat → List Move} {next : List Move → Bool} {n : Nat}
    (target : Nat → Move) (possible : ∀ i, i < n → target i ∈ options i)
    (permutes : IsPermutation n (target · |>.1)) (h : everyChoice options next n [] = true) :
    next ((List.range n).map target) = true := by
  suffices ∀ count rest, count + rest = n →
      everyChoice options next count ((List.range' count rest).map target) = true
        → _ from this n 0 rfl h
  intro count
  induction count with
  | zero => intro rest total h; rwa [List.range_eq_range', ← total, Nat.zero_add]
  | succ i ih =>
    intro rest total h
    simp only [everyChoice, List.all_eq_true, Bool.or_eq_true, List.any_map, List.any_eq_true,
      List.mem_range'_1, Function.comp, beq_iff_eq] at h
    refine ih (rest + 1)
      (by omega) ((h _ (possible i (by omega))).resolve_left fun ⟨j, _, same⟩ => ?_)
    have := permutes.2 j (by omega) i (by omega) same
    omega

/-- The symmetry makes these moves in layer `t`. -/
def Symmetry.Makes (g : Symmetry K A) (t : Nat) (moves : Nat → Move) : Prop :=
  ∀ j, j < A.width t →
    (moves j).1 = g.source t j ∧ ∀ a, (moves j).2 = some a → embed a = g.scale t j

variable [IsCharP K 0]

private theorem Symmetry.Makes.row {g : Symmetry K A} {t i : Nat} {moves : Nat
    → Move} (makes : g.Makes t moves)
    (carries : SameWeights A (g.act (embedWeights K w)) (embedWeights K w')) (ht : t < A.depth)
    (hi : i < A.width (t + 1)) :
    (∀ b, forcedScale (A.width t) (A.degree t) moves (w t (g.source (t + 1) i)) (w' t i) = some b →
        embed b = g.scale (t + 1) i)
      ∧ ∀ scale : Option Rat, (∀ b, scale = some b → embed b = g.scale (t + 1) i) →
        rowFits (A.width t) (A.degree t) moves (w t (g.source (t + 1) i)) (w' t i) scale
        = true := by
  have power j hj := pow_ne_zero_of_ne_zero (g.scale_ne_zero t (by omega) j hj) (A.degree t)
  have entry j hj : g.scale (t + 1) i * embed (w t (g.source (t + 1) i) (moves j).1)
      / g.scale t j ^ A.degree t = embed (w' t i j) := (makes j hj).1 ▸ carries t ht i hi j hj
  refine ⟨fun b found => ?_, fun scale known => ?_⟩
  · obtain ⟨j, mem, found⟩ := List.exists_of_findSome?_eq_some found
    have hj := List.mem_range.1 mem
    simp only [Option.bind_eq_some_iff, Option.ite_none_left_eq_some, Option.some.injEq] at found
    obtain ⟨a, known, pivot, rfl⟩ := found
    have pivot := embed_ne_zero (K := K) pivot
    have power := power j hj
    rw [embed_div, embed_mul, embed_pow, (makes j hj).2 a known, ← entry j hj]
    generalize g.scale t j ^ A.degree t = P at power
    clear entry found
    grind
  simp only [rowFits, List.all_eq_true, List.mem_range, Bool.and_eq_true, decide_eq_true_eq,
    Option.all_eq_true, beq_iff_eq]
  refine fun j hj => ⟨?_, fun b hb a ha => embed_injective (K := K) ?_⟩
  · have power := power j hj
    have nonzero := g.scale_ne_zero (t + 1) ht i hi
    rw [← embed_eq_zero (K := K), ← embed_eq_zero (K := K), ← entry j hj]
    generalize g.scale t j ^ A.degree t = P at power
    clear entry known
    grind
  · rw [embed_div, embed_mul, embed_pow, known b hb, (makes j hj).2 a ha, entry j hj]

theorem onlyIdentity_sound {g : Symmetry K A} {hidden t : Nat} {moves : Nat → Move} {allowed : Bool}
    (carries : SameWeights A (g.act (embedWeights K w)) (embedWeights K w'))
    (total : t + hidden + 1 = A.depth) (makes : g.Makes t moves)
    (h : onlyIdentity A w w' hidden t moves allowed = true) : allowed = true
      ∧ ∀ u, t < u → u ≤ A.depth → ∀ i, i < A.width u → g.scale u i = 1 ∧ g.source u i = i := by
  induction hidden generalizing t moves allowed with
  | zero =>
    have last : A.width (t + 1) = A.outputs := total ▸ A.width_depth
    have fixed := total ▸ g.fixes_outputs
    refine ⟨((Bool.or_eq_true ..).mp h).resolve_right ?_, fun u _ _ i hi => ?_⟩
    · simp only [Bool.not_eq_true', Bool.not_eq_false, List.all_eq_true, List.mem_range]
      intro i hi
      have := (makes.row carries (by omega) (last ▸ hi)).2 (some 1) fun b same => by
        rw [← Option.some.inj same, embed_one]; exact (fixed i hi).1.symm
      rwa [(fixed i hi).2] at this
    · obtain rfl : u = t + 1 := by omega
      exact fixed i (last ▸ hi)
  | succ hidden ih =>
    have row {i} (hi : i < A.width (t + 1)) := makes.row carries (by omega) hi
    have permutes := g.permutes (t + 1) (by omega)
    have next := everyChoice_sound (fun i => (g.source (t + 1) i,
        forcedScale (A.width t) (A.degree t) moves (w t (g.source (t + 1) i)) (w' t i)))
      (fun i hi => List.mem_filter.2 ⟨List.mem_map.2 ⟨_, List.mem_range.2 (permutes.1 i hi), rfl⟩,
        (row hi).2 _ (row hi).1⟩) permutes h
    obtain ⟨identity, later⟩ := ih (by omega) (fun j hj => by simpa [hj] using (row hj).1) next
    simp only [Bool.and_eq_true, beq_iff_eq, List.map_inj_left, List.mem_range,
      Prod.mk.injEq] at identity
    refine ⟨identity.1, fun u after le i hi => ?_⟩
    by_cases here : u = t + 1
    · subst here
      exact ⟨((row hi).1 1 (identity.2 i hi).2).symm.trans embed_one, (identity.2 i hi).1⟩
    · exact later u (by omega) le i hi

omit [IsCharP K 0] in
private theorem Symmetry.makes_inputs (g : Symmetry K A) : g.Makes 0 (·, some 1) := fun j hj =>
  ⟨(g.fixes_inputs j hj).2.symm, fun _ same => by
    rw [← Option.some.inj same, embed_one, (g.fixes_inputs j hj).1]⟩

/-- If the search finds nothing, the orbits differ over every field. -/
theorem not_sameOrbit_of_search (h : onlyIdentity A w w' A.hidden.length 0 (·, some 1) false
    = true) :
    ¬ SameOrbit A (embedWeights K w) (embedWeights K w') := fun ⟨g, carries⟩ =>
  nomatch (onlyIdentity_sound carries (by simp [Architecture.depth]) g.makes_inputs h).1

/-- If the search finds only the identity, the stabiliser is trivial over every field. -/
theorem trivialStabiliser_of_search (h : onlyIdentity A w w A.hidden.length 0 (·, some 1) true
    = true) :
    TrivialStabiliser A (embedWeights K w)
  | g, _, 0, _ => g.fixes_inputs
  | g, fixed, t + 1, le =>
    (onlyIdentity_sound fixed (by simp [Architecture.depth]) g.makes_inputs h).2 _ t.succ_pos le

theorem checkCarries_sound {moves : List (List (Nat × Rat))} (h : checkCarries A w w' moves
    = true) :
    ∃ g : Symmetry K A, SameWeights A (g.act (embedWeights K w)) (embedWeights K w') ∧ ∀ t i,
      g.source t i = ((moves.getD t []).getD i (i, 1)).1
        ∧ g.scale t i = embed ((moves.getD t []).getD i (i, 1)).2 := by
  simp only [checkCarries, Bool.and_eq_true, List.isEmpty_iff, List.all_eq_true, List.mem_range,
    bne_iff_ne, decide_eq_true_eq, beq_iff_eq, Nat.lt_succ_iff] at h
  obtain ⟨⟨⟨first, last⟩, valid⟩, carries⟩ := h
  refine ⟨⟨fun t i => embed ((moves.getD t []).getD i (i, 1)).2, fun t i =>
    ((moves.getD t []).getD i (i, 1)).1,
    fun t ht i hi => embed_ne_zero (valid t ht i hi).1.1,
    fun t ht => ⟨fun i hi => (valid t ht i hi).1.2, fun i hi j hj same => Nat.le_antisymm
      (Nat.not_lt.1 ((valid t ht i hi).2 j · same.symm))
        (Nat.not_lt.1 ((valid t ht j hj).2 i · same))⟩,
    fun _ _ => by rw [first]; exact ⟨embed_one, rfl⟩, fun _ _ => by
      rw [last]; exact ⟨embed_one, rfl⟩⟩,
    sameWeights_iff.2 fun p mem => ?_, fun _ _ => ⟨rfl, rfl⟩⟩
  simp only [Symmetry.act, embedWeights, ← carries p mem, embed_div, embed_mul, embed_pow]

theorem sameOrbit_of_moves (moves : List (List (Nat × Rat))) (h : checkCarries A w w' moves
    = true) :
    SameOrbit A (embedWeights K w) (embedWeights K w') :=
  (checkCarries_sound h).imp fun _ h => h.1

theorem not_trivialStabiliser_of_moves (moves : List (List (Nat × Rat)))
    (h : checkCarries A w w moves = true
      ∧ ∃ t ∈ List.range A.depth, ∃ i ∈ List.range (A.width t), (moves.getD t []).getD i (i, 1) ≠
      (i, 1)) :
    ¬ TrivialStabiliser A (embedWeights K w) := fun trivial => by
  obtain ⟨g, fixed, same⟩ := checkCarries_sound (K := K) h.1
  obtain ⟨t, ht, i, hi, moved⟩ := h.2
  have := trivial g fixed t (Nat.le_of_lt (List.mem_range.1 ht)) i (List.mem_range.1 hi)
  rw [(same t i).1, (same t i).2] at this
  exact moved (Prod.ext this.2 (embed_injective (this.1.trans embed_one.symm)))

end Certify
