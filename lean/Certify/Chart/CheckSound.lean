import Certify.Chart.Envelope
import Certify.Minor.DataSound
/-! # A minor of the envelope, along the chart's directions, gives a rank in the chart -/
namespace Certify.Chart
open Lean.Grind
attribute [local instance] Ring.intCast
variable {K : Type} [Field K] {N : Network} {k l : Nat}

theorem Sparse.entry_nil (i j : Nat) : Sparse.entry [] i j = 0 := rfl

theorem Sparse.entry_cons (term : Nat × Nat × Int) (m : Sparse) (i j : Nat) :
    Sparse.entry (term :: m) i j
      = (if term.1 = i ∧ term.2.1 = j then term.2.2 else 0) + Sparse.entry m i j := rfl

theorem columnSum_rowTerms (θ : Vec Int) (i j c : Nat) (m : Sparse) (rest : List Sparse) :
    columnSum j (rowTerms θ i (m :: rest) c)
      = θ c * Sparse.entry m i j + columnSum j (rowTerms θ i rest (c + 1)) := by
  induction m with
  | nil => rw [Sparse.entry_nil, Int.mul_zero, Int.zero_add]; rfl
  | cons term m ih =>
    have column (term others) : columnSum j (term :: others)
        = cond (Nat.beq term.2.1 j) (term.2.2 + columnSum j others) (columnSum j others) := rfl
    show columnSum j (cond _ (_ :: rowTerms θ i (m :: rest) c) (rowTerms θ i (m :: rest) c)) = _
    simp only [Bool.cond_eq_ite, Nat.beq_eq, Sparse.entry_cons, Int.mul_add] at column ⊢
    split <;> grind

theorem cast_integerMatrix (θ : Vec Int) (space : Space) (i j : Nat) :
    ((space.integerMatrix θ i j : Int) : K) = space.matrix (fun c => (θ c : K)) i j := by
  cases space with
  | all columns =>
    simp only [Space.integerMatrix, Space.matrix, Bool.cond_eq_ite, Nat.blt_eq]
    split
    · rfl
    · exact Ring.intCast_zero
  | span matrices =>
    suffices shifted : ∀ start, ((columnSum j (rowTerms θ i matrices start) : Int) : K)
        = (Space.span matrices).matrix (fun c => (θ (start + c) : K)) i j by
      simpa only [Nat.zero_add, Space.integerMatrix] using shifted 0
    induction matrices with
    | nil => exact fun _ => Ring.intCast_zero
    | cons m rest ih =>
      intro start
      rw [columnSum_rowTerms, Ring.intCast_add, Ring.intCast_mul, ih]
      simp only [Space.matrix]
      rw [List.length_cons, Nat.add_comm rest.length, sum_append]
      simp only [sum, Nat.add_assoc, Nat.add_comm 1, List.getD_cons_succ, List.getD_cons_zero,
        Nat.add_zero, AddCommMonoid.zero_add]

theorem cast_weightsAt (N : Network) (blocks : List (List (List Int))) :
    (N.weightsAt blocks).cast K
      = enveloped N.inputs N.factors 1 (N.matrices (ofBlocks K blocks)) := by
  funext t i j
  simp only [Weights.cast, Network.weightsAt, enveloped, apply_ite (Int.cast (R := K)),
    Ring.intCast_zero, Ring.intCast_one, cast_integerMatrix, integerCoordinates, Minor.entry_eq]
  rfl

theorem toWeights_directionOf (t rows : Nat) (m : Sparse) (t' i j : Nat) :
    (directionOf t rows m).toWeights K t' i j
      = if t' = t ∧ i < rows then (Sparse.entry m i j : K) else 0 := by
  induction m with
  | nil =>
    show ((0 : Int) : K) * _ = _
    simp only [Sparse.entry_nil, Ring.intCast_zero, Semiring.zero_mul, ite_self]
  | cons term m ih =>
    show ((ite .. : Int) : K) * ite .. + (directionOf t rows m).toWeights K t' i j = _
    simp only [ih, Sparse.entry_cons, Ring.intCast_add, apply_ite (Int.cast (R := K)),
      Ring.intCast_zero]
    generalize (term.2.2 : K) = a, (Sparse.entry m i j : K) = b
    grind

theorem matrix_unit (space : Space) (c i j : Nat) (a : K) :
    space.matrix (fun c' => if c' = c then a else 0) i j
      = a * (Sparse.entry (space.generator c) i j : K) := by
  cases space with
  | all columns =>
    simp only [Space.matrix, Space.generator]
    by_cases empty : columns = 0
    · simp [empty, Sparse.entry_nil, Ring.intCast_zero, Semiring.mul_zero]
    · have place := Nat.div_mod_unique (a := c) (d := i) (c := j) (Nat.pos_of_ne_zero empty)
      simp only [if_neg empty, Sparse.entry_cons, Sparse.entry_nil, Int.add_zero, place,
        apply_ite (Int.cast (R := K)), Ring.intCast_zero, Ring.intCast_one, Nat.mul_comm columns]
      generalize i * columns = start
      grind
  | span matrices =>
    simp only [Space.matrix, Space.generator, Minor.entry_eq]
    by_cases listed : c < matrices.length
    · rw [sum_single listed (by grind), if_pos rfl]
    · rw [sum_eq_zero (by grind), show matrices.getD c [] = [] by grind, Sparse.entry_nil,
        Ring.intCast_zero, Semiring.mul_zero]

theorem toWeights_direction (N : Network) (p : Nat × Nat) : (N.direction p).toWeights K
    = enveloped N.inputs N.factors 0
      (N.matrices fun t c => if c = p.2 then if t = p.1 then 1 else 0 else 0) := by
  funext t i j
  simp only [Network.direction, toWeights_directionOf, enveloped, Network.matrices, matrix_unit,
    ite_self]
  by_cases same : t = p.1
  · by_cases inside : p.1 < N.factors.length <;> simp [same, inside, Semiring.one_mul]
  · simp [same, Semiring.zero_mul]

/-- If all rows pass `Minor.check`, the rank in the chart is at least the minor's size. -/
theorem rankAtLeast [IsCharP K 0] (N : Network) (blocks : List (List (List Int)))
    (columns : List (Nat × Nat)) {size group : Nat} {format : Minor.Format} {witness : Nat → Nat}
    (h : Minor.Checked
      ⟨N.envelope, N.weightsAt blocks, size, N.directionsOf columns, format, group, witness⟩ size) :
    RankAtLeast N (ofBlocks K blocks) size := by
  have independent := Minor.check_sound (K := K) h
  simp only [cast_weightsAt, Network.directionsOf, toWeights_direction] at independent
  exact ⟨_, independent_of_envelope independent⟩

theorem RankAtLeast.dimensionAtLeast {θ : Coordinates K} (h : RankAtLeast N θ k) (le : l ≤ k) :
    DimensionAtLeast K N l :=
  h.elim fun v independent => ⟨θ, v, independent.mono le⟩

/-- info: 'Certify.Chart.rankAtLeast' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms rankAtLeast

/--
info: 'Certify.Chart.RankAtLeast.dimensionAtLeast' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in #print axioms RankAtLeast.dimensionAtLeast

end Certify.Chart
