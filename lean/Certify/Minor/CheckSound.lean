import Certify.Minor.Check
import Certify.Minor.JacobianSound
/-! # A minor that passes `check` gives independent derivatives -/
namespace Certify.Minor
open Lean.Grind Format
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {M : Minor}

/-- The entry of the witness in row `j` and column `i`. -/
noncomputable def witnessEntry (M : Minor) (j i : Nat) : Nat :=
  lane M.stride (M.witness j) i % 2 ^ M.format.bits

/-- The row of the Jacobian at the input `x` and the functional `c`. -/
def row (M : Minor) (x c : Vec K) : Vec K := fun j => sum M.architecture.outputs fun o =>
  c o * differential M.architecture (M.weights.cast K) ((M.direction j).toWeights K) x o

/-- A row times the witness. -/
noncomputable def timesWitness (M : Minor) (row : Vec K) : Vec K :=
  fun i => sum M.size fun j => row j * (M.witnessEntry j i : K)

theorem column_holds (valid : M.Valid) (samples : Samples) (pairs : Nat) :
    ∃ x c : Nat → Vec K, ∀ j,
      M.format.Holds pairs (M.column samples pairs j) fun s => M.row (x s) (c s) j := by
  let read (X : Nat → Nat) (s : Nat) : Vec K :=
    fun j => ((lane M.format.width (X j) s % 2 ^ M.format.bits : Nat) : K)
  refine ⟨read samples.input, read samples.functional, fun j => ?_⟩
  simp only [row, sum_differential]
  exact along_holds valid.1 (fun _ => .load valid.1 _) valid.2.2.2 _ (fun _ => .load valid.1 _) _

theorem product_eq (valid : M.Valid) (column : Nat → Nat) (n q : Nat) :
    M.product column n (M.stride * q) = pack M.stride n fun i => pack M.format.width M.group fun r =>
      total M.size fun j => lane M.format.width (column j) (M.group * q + r) * M.witnessEntry j i := by
  have wide : M.format.width * 2 ≤ M.stride := Nat.mul_le_mul_left _ valid.2.1
  have := valid.1.bits_lt
  simp only [← total_pack]
  refine total_congr fun j _ => ?_
  have slice : column j >>> (M.stride * q) &&& lowBits M.stride
      = pack M.format.width M.group fun r => lane M.format.width (column j) (M.group * q + r) := by
    rw [lowBits_eq, Nat.and_two_pow_sub_one_eq_mod, Nat.shiftRight_eq_div_pow, stride, Nat.mul_eq,
      mod_eq_pack, Nat.mul_assoc]
    exact pack_congr fun r _ => lane_shift ..
  show (column j >>> (M.stride * q) &&& lowBits M.stride) * keep .. = _
  rw [slice, keep_eq (by omega) (by omega), mul_pack]
  simp only [pack_mul, witnessEntry]

theorem isUnitRow_sound (valid : M.Valid) {column : Nat → Nat} {n q r s i : Nat}
    (small : ∀ j s, lane M.format.width (column j) s < 2 ^ M.format.bits) (hr : r < M.group)
    (h : M.isUnitRow n (M.product column n (M.stride * q)) r s = true) (hi : i < n) :
    (total M.size fun j => lane M.format.width (column j) (M.group * q + r) * M.witnessEntry j i)
      % M.format.modulus = if i = s then 1 else 0 := by
  have wide : M.format.width * 2 ≤ M.stride := Nat.mul_le_mul_left _ valid.2.1
  have positive := valid.1.width_pos
  have bound (s i) : (total M.size fun j => lane M.format.width (column j) s * M.witnessEntry j i)
      < M.format.capacity :=
    valid.2.2.1.total_lt (fun j _ => small j s) fun _ _ => Nat.mod_lt _ (Nat.two_pow_pos _)
  have same := Nat.eq_of_beq_eq_true h
  rw [product_eq valid, show M.stride = M.format.width * M.group from rfl, Nat.mul_eq,
    field_groups positive hr fun _ _ _ _ => lt_of_lt_capacity (bound ..),
    valid.1.reduceWide_pack (w := M.format.width * M.group) wide fun _ _ => bound ..] at same
  have entries := congrArg (lane M.stride · i) same
  have room : 2 ^ M.format.width ≤ 2 ^ M.stride := Nat.pow_le_pow_right (by omega) (by omega)
  rw [show M.format.width * M.group = M.stride from rfl,
    lane_pack fun _ _ => Nat.lt_of_lt_of_le (valid.1.lt_width (valid.1.mod_lt _)) room,
    if_pos hi] at entries
  exact entries.trans (lane_one_shift (by omega) s i)

theorem check_pivot {start stop s : Nat} {samples : Samples} (h : M.check start stop samples = true)
    (hs : start + s < stop) : 1 < M.format.modulus ∧
    ∃ x c : Vec K, Pivot M.format.modulus M.size (start + s) (M.timesWitness (M.row x c)) := by
  obtain ⟨valid, rows⟩ := Bool.and_eq_true_iff.1 h
  have valid : M.Valid := of_decide_eq_true valid
  have hr : s % M.group < M.group := Nat.mod_lt _ (by have := valid.2.1; omega)
  have count : s < stop - start := by omega
  have unit := every_sound (every_sound rows (s / M.group)
    (Nat.lt_succ_of_le (Nat.div_le_div_right (Nat.le_of_lt count)))) _ hr
  simp only [Nat.add_eq, Nat.mul_eq, Nat.sub_eq, Nat.div_add_mod, Bool.or_eq_true, Nat.ble_eq,
    Nat.not_le.2 count, false_or] at unit
  obtain ⟨x, c, holds⟩ := column_holds (K := K) valid samples ((stop - start) / 2 + 1)
  refine ⟨valid.1.1, x s, c s, fun i _ => ⟨_, (Lifts.sum fun j _ =>
    ((holds j).lifts valid.1 (s := s) (by omega)).mul (.natCast (M.witnessEntry j i))).mod, ?_⟩⟩
  have entry := isUnitRow_sound (i := i) valid (fun j => (holds j).lane_lt valid.1) hr unit
  rw [Nat.div_add_mod] at entry
  exact ⟨fun _ => by rw [entry (by omega), if_neg (by omega)],
    fun same => by rw [entry (by omega), if_pos same]⟩

theorem Checked.pivot {n s : Nat} (h : M.Checked n) (hs : s < n) : 1 < M.format.modulus ∧
    ∃ x c : Vec K, Pivot M.format.modulus M.size s (M.timesWitness (M.row x c)) := by
  induction h with
  | none => omega
  | @more start _ _ _ passed ih =>
    by_cases earlier : s < start
    · exact ih earlier
    · obtain ⟨s, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt earlier)
      exact check_pivot passed hs

variable [IsCharP K 0]

/-- If all rows pass `check`, then the derivatives of the network along the minor's directions, at
the minor's weights, are linearly independent over every field of characteristic 0. -/
theorem check_sound (h : M.Checked M.size) : Independent M.architecture.outputs M.size
    fun j => differential M.architecture (M.weights.cast K) ((M.direction j).toWeights K) := by
  intro a relation j hj
  have large := (h.pivot (K := K) hj).1
  have samples (s) : ∃ x c : Vec K,
      s < M.size → Pivot M.format.modulus M.size s (M.timesWitness (M.row x c)) :=
    if hs : s < M.size then (h.pivot hs).2.imp fun _ => .imp fun _ pivot _ => pivot
    else ⟨a, a, fun hs' => absurd hs' hs⟩
  obtain ⟨x, samples⟩ := Classical.skolem.1 samples
  obtain ⟨c, pivots⟩ := Classical.skolem.1 samples
  have triangular := independentRows_of_pivots large pivots (Nat.le_refl _)
  refine eq_zero_of_independentRows (m := fun s => M.row (x s) (c s))
    (fun b vanishes => triangular b fun i _ => ?_) (fun s _ => ?_) j hj
  · simp only [timesWitness, mul_sum, ← Semiring.mul_assoc]
    rw [sum_comm]
    exact sum_eq_zero fun j hj => by rw [← sum_mul, vanishes j hj, Semiring.zero_mul]
  · simp only [mulVec, row, CommSemiring.mul_comm _ (a _), mul_sum]
    rw [sum_comm]
    refine sum_eq_zero fun o ho => ?_
    rw [← Semiring.mul_zero (c s o), ← relation (x s) o ho, mul_sum]
    exact sum_congr fun _ _ => by grind

/-- If all rows pass `check`, the differential has rank at least `size` at the minor's weights. -/
theorem rankAtLeast (h : M.Checked M.size) : RankAtLeast M.architecture (M.weights.cast K) M.size :=
  ⟨_, check_sound h⟩

/-- If all rows pass `check`, the dimension is at least `size`. -/
theorem dimensionAtLeast (h : M.Checked M.size) : DimensionAtLeast K M.architecture M.size :=
  ⟨_, rankAtLeast h⟩

/-- info: 'Certify.Minor.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms check_sound

/-- info: 'Certify.Minor.rankAtLeast' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms rankAtLeast

/-- info: 'Certify.Minor.dimensionAtLeast' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms dimensionAtLeast

end Certify.Minor
