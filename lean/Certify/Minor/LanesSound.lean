import Certify.Minor.Residue
/-! # Arithmetic in lanes is exact -/
namespace Certify.Minor
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast

/-- Multiplying by a reciprocal that is rounded up divides exactly, if it has enough places. -/
theorem reciprocal_exact {p x unit : Nat} (positive : 0 < p) (precise : x * p < unit) :
    (unit / p + 1) * x / unit = x / p := by
  have below := Nat.div_mul_le_self unit p
  have above := Nat.lt_mul_div_succ unit positive
  have := Nat.mul_le_mul_left (unit / p + 1) (Nat.div_mul_le_self x p)
  have := Nat.mul_le_mul_left (x / p) (Nat.le_of_lt above)
  have := Nat.mul_le_mul_left x below
  have := Nat.mul_le_mul_left unit (Nat.lt_mul_div_succ x positive)
  exact Nat.div_eq_of_lt_le (by grind) (Nat.lt_of_mul_lt_mul_right (a := p) (by grind))

theorem total_bits (x y n : Nat) : (total n fun b => x / 2 ^ b % 2 * y * 2 ^ b) = x % 2 ^ n * y := by
  induction n with
  | zero => simp [Nat.mod_one]
  | succ n ih => rw [total_succ, ih, Nat.mod_pow_succ]; grind

namespace Format
variable {F : Format} {pairs : Nat} {f g : Nat → Nat}

theorem capacity_eq : F.capacity = 2 ^ (F.width - 1) := Nat.one_shiftLeft _

theorem selector_eq (X b : Nat) :
    F.selector pairs X b = (lowBits F.bits * field F.width (2 * pairs) b 1 X) <<< b := by
  show _ * (X &&& ones _ (2 * pairs) <<< b) = (_ * (X >>> b &&& 1 * ones ..)) <<< b
  rw [Nat.shiftLeft_eq (_ * _), Nat.mul_assoc, ← Nat.shiftLeft_eq, Nat.one_mul]
  refine congrArg _ (Nat.eq_of_testBit_eq fun i => ?_)
  simp only [Nat.testBit_and, Nat.testBit_shiftLeft, Nat.testBit_shiftRight]
  by_cases high : b ≤ i <;> simp [high]

theorem lt_of_lt_capacity {a : Nat} (h : a < F.capacity) : a < 2 ^ F.width :=
  Nat.lt_of_lt_of_le (capacity_eq ▸ h) (Nat.pow_le_pow_right (by omega) (Nat.sub_le ..))

theorem Fits.total_lt {n : Nat} (fits : F.Fits n) (hf : ∀ j, j < n → f j < 2 ^ F.bits)
    (hg : ∀ j, j < n → g j < 2 ^ F.bits) : (total n fun j => f j * g j) < F.capacity :=
  Nat.lt_of_le_of_lt
    (total_le fun j hj => Nat.mul_le_mul (le_lowBits.2 (hf j hj)) (le_lowBits.2 (hg j hj))) fits

namespace Valid
variable (valid : F.Valid)
include valid

theorem modulus_pos : 0 < F.modulus := Nat.lt_of_succ_lt valid.1
theorem bits_lt : F.bits < F.width := valid.2.2.1
theorem width_pos : 0 < F.width := Nat.zero_lt_of_lt valid.bits_lt
theorem one_lt : 1 < 2 ^ F.bits := Nat.lt_of_lt_of_le valid.1 valid.2.1
theorem fits_two : F.Fits 2 := valid.2.2.2.1
theorem fits_one : F.Fits 1 := by have := valid.fits_two; unfold Fits at *; omega

theorem mod_lt (a : Nat) : a % F.modulus < 2 ^ F.bits :=
  Nat.lt_of_lt_of_le (Nat.mod_lt _ valid.modulus_pos) valid.2.1

theorem residue_lt (a : Int) : F.residue a < 2 ^ F.bits := by cases a <;> exact valid.mod_lt _

theorem mul_lt {a b : Nat} (ha : a < 2 ^ F.bits) (hb : b < 2 ^ F.bits) : a * b < F.capacity := by
  simpa using valid.fits_one.total_lt (fun _ _ => ha) fun _ _ => hb

theorem lt_width {a : Nat} (ha : a < 2 ^ F.bits) : a < 2 ^ F.width :=
  Nat.lt_trans ha (Nat.pow_lt_pow_right (by omega) valid.bits_lt)

theorem reduceWide_pack {w n : Nat} (wide : F.width * 2 ≤ w) (small : ∀ i, i < n → f i < F.capacity) :
    F.reduceWide w n (pack w n f) = pack w n fun i => f i % F.modulus := by
  have := valid.bits_lt
  have places : F.places = F.width - 1 + F.bits := rfl
  have product (i) (hi : i < n) : F.reciprocal * f i < 2 ^ (F.width * 2) :=
    Nat.lt_of_lt_of_le (Nat.mul_comm _ F.capacity ▸
      Nat.mul_lt_mul_of_pos_left (small i hi) (Nat.succ_pos _)) valid.2.2.2.2
  have quotient (i) (hi : i < n) :
      F.reciprocal * f i / 2 ^ F.places % 2 ^ (F.width * 2 - F.places) = f i / F.modulus := by
    rw [← Nat.mod_mul_right_div_self, ← Nat.pow_add, Nat.add_sub_of_le (by omega),
      Nat.mod_eq_of_lt (product i hi),
      show F.reciprocal = 1 <<< F.places / F.modulus + 1 from rfl, Nat.one_shiftLeft]
    refine reciprocal_exact valid.modulus_pos ?_
    rw [places, Nat.pow_add, ← capacity_eq]
    exact Nat.mul_lt_mul_of_lt_of_le (small i hi) valid.2.1 (Nat.two_pow_pos _)
  show pack w n f - F.modulus * field w n _ (F.width * 2 - F.places) (F.reciprocal * pack w n f) = _
  rw [mul_pack, field_pack (by omega) (by omega) fun i hi =>
    Nat.lt_of_lt_of_le (product i hi) (Nat.pow_le_pow_right (by omega) wide),
    pack_congr quotient, mul_pack]
  refine Nat.sub_eq_of_eq_add ?_
  simp only [pack_add, Nat.mod_add_div]

theorem reduce_pack (small : ∀ i, i < 2 * pairs → f i < F.capacity) :
    F.reduce pairs (pack F.width (2 * pairs) f)
      = pack F.width (2 * pairs) fun i => f i % F.modulus := by
  have positive := valid.width_pos
  have half (r) (hr : r < 2) :
      field (F.width * 2) pairs (F.width * r) F.width (pack F.width (2 * pairs) f)
        = pack (F.width * 2) pairs fun i => f (2 * i + r) := by
    have := field_groups (w := F.width) (g := 2) (n := pairs) (u := fun i r => f (2 * i + r))
      positive hr fun i hi r hr => lt_of_lt_capacity (small _ (by omega))
    simpa [pack, pack_pairs, Nat.mul_comm (2 ^ F.width)] using this
  show F.reduceWide (F.width * 2) pairs (field (F.width * 2) pairs (F.width * 0) F.width _)
    + F.reduceWide (F.width * 2) pairs (field (F.width * 2) pairs F.width F.width _) <<< F.width = _
  have odd := half 1 (by omega)
  rw [Nat.mul_one] at odd
  rw [half 0 (by omega), odd, valid.reduceWide_pack (Nat.le_refl _) fun i hi => small _ (by omega),
    valid.reduceWide_pack (Nat.le_refl _) fun i hi => small _ (by omega), Nat.shiftLeft_eq,
    pack_mul, pack_add, pack_pairs]
  rfl

theorem mul_pack (hf : ∀ i, i < 2 * pairs → f i < 2 ^ F.bits)
    (hg : ∀ i, i < 2 * pairs → g i < 2 ^ F.bits) :
    F.mul pairs (pack F.width (2 * pairs) f) (pack F.width (2 * pairs) g)
      = F.reduce pairs (pack F.width (2 * pairs) fun i => f i * g i) := by
  have := valid.bits_lt
  have step (b) (hb : b < F.bits) :
      Nat.land (F.selector pairs (pack F.width (2 * pairs) f) b)
          (Nat.shiftLeft (pack F.width (2 * pairs) g) b)
        = pack F.width (2 * pairs) fun i => f i / 2 ^ b % 2 * g i * 2 ^ b := by
    rw [selector_eq]
    show (lowBits F.bits * field F.width (2 * pairs) b 1 _) <<< b &&& pack .. <<< b = _
    rw [← Nat.shiftLeft_and_distrib, Nat.shiftLeft_eq, ← pack_mul,
      field_pack (by omega) (by omega) fun i hi => valid.lt_width (hf i hi), Minor.mul_pack,
      and_pack fun i hi => valid.lt_width (hg i hi)]
    refine congrArg (· * _) (pack_congr fun i hi => ?_)
    have bit (i) := Nat.mod_two_eq_zero_or_one (f i / 2 ^ b)
    have := valid.lt_width (le_lowBits.1 (Nat.le_refl _))
    rw [lane_pack fun i _ => by cases bit i <;> simp [Nat.two_pow_pos, *], if_pos hi]
    cases bit i <;> simp [lowBits_eq, Nat.and_comm _ (g i), Nat.mod_eq_of_lt (hg i hi), *]
  rw [mul, total_congr step, total_pack]
  exact congrArg _ (pack_congr fun i hi => by rw [total_bits, Nat.mod_eq_of_lt (hf i hi)])

end Valid

variable {K : Type} [Field K] {X Y : Nat} {a b : Nat → K}

/-- Lane `s` of `X` holds a residue of the integer `a s`. -/
def Holds (F : Format) (pairs X : Nat) (a : Nat → K) : Prop :=
  ∃ u, X = pack F.width (2 * pairs) u ∧ ∀ s, s < 2 * pairs → u s < 2 ^ F.bits ∧ Lifts F.modulus (u s) (a s)

namespace Holds

theorem congr (h : F.Holds pairs X a) (same : ∀ s, a s = b s) : F.Holds pairs X b := funext same ▸ h

theorem zero : F.Holds pairs 0 fun _ => (0 : K) :=
  ⟨_, pack_zero.symm, fun _ _ => ⟨Nat.two_pow_pos _, .zero⟩⟩

variable (valid : F.Valid)
include valid

theorem lane_lt (h : F.Holds pairs X a) (s : Nat) : lane F.width X s < 2 ^ F.bits := by
  obtain ⟨u, rfl, hu⟩ := h
  rw [lane_pack fun s hs => valid.lt_width (hu s hs).1]
  split
  · exact (hu s ‹_›).1
  · exact Nat.two_pow_pos _

theorem lifts (h : F.Holds pairs X a) {s : Nat} (hs : s < 2 * pairs) :
    Lifts F.modulus (lane F.width X s) (a s) := by
  obtain ⟨u, rfl, hu⟩ := h
  rw [lane_pack fun s hs => valid.lt_width (hu s hs).1, if_pos hs]
  exact (hu s hs).2

theorem eq_pack (h : F.Holds pairs X a) : X = pack F.width (2 * pairs) (lane F.width X) := by
  obtain ⟨u, rfl, hu⟩ := h
  rw [← mod_eq_pack, Nat.mod_eq_of_lt (pack_lt fun s hs => valid.lt_width (hu s hs).1)]

theorem load (X : Nat) :
    F.Holds pairs (F.load pairs X) fun s => ((lane F.width X s % 2 ^ F.bits : Nat) : K) :=
  ⟨_, keep_eq valid.width_pos (Nat.le_of_lt valid.bits_lt) X,
    fun _ _ => ⟨Nat.mod_lt _ (Nat.two_pow_pos _), .natCast _⟩⟩

theorem one : F.Holds pairs (ones F.width (2 * pairs)) fun _ => (1 : K) :=
  ⟨_, ones_eq valid.width_pos, fun _ _ => ⟨valid.one_lt, .one⟩⟩

theorem reduce (h : ∀ s, s < 2 * pairs → f s < F.capacity ∧ Lifts F.modulus (f s) (a s)) :
    F.Holds pairs (F.reduce pairs (pack F.width (2 * pairs) f)) a :=
  ⟨_, valid.reduce_pack fun s hs => (h s hs).1, fun s hs => ⟨valid.mod_lt _, (h s hs).2.mod⟩⟩

theorem add : F.Holds pairs X a → F.Holds pairs Y b →
    F.Holds pairs (F.reduce pairs (X + Y)) fun s => a s + b s := by
  rintro ⟨u, rfl, hu⟩ ⟨v, rfl, hv⟩
  rw [pack_add]
  refine reduce valid fun s hs => ⟨?_, (hu s hs).2.add (hv s hs).2⟩
  simpa using valid.fits_two.total_lt (f := fun j => if j = 0 then u s else v s) (by grind)
    fun _ _ => valid.one_lt

theorem mul : F.Holds pairs X a → F.Holds pairs Y b →
    F.Holds pairs (F.mul pairs X Y) fun s => a s * b s := by
  rintro ⟨u, rfl, hu⟩ ⟨v, rfl, hv⟩
  rw [valid.mul_pack (fun s hs => (hu s hs).1) fun s hs => (hv s hs).1]
  exact reduce valid fun s hs =>
    ⟨valid.mul_lt (hu s hs).1 (hv s hs).1, (hu s hs).2.mul (hv s hs).2⟩

theorem combine {n : Nat} {X : Nat → Nat} {a : Nat → Nat → K} (fits : F.Fits n) (z : Nat → Int)
    (h : ∀ j, F.Holds pairs (X j) fun s => a s j) :
    F.Holds pairs (F.combine pairs n z X) fun s => sum n fun j => (z j : K) * a s j := by
  have term (j) (_ : j < n) : Nat.mul (F.residue (z j)) (X j)
      = pack F.width (2 * pairs) fun s => F.residue (z j) * lane F.width (X j) s :=
    (congrArg _ ((h j).eq_pack valid)).trans (mul_pack _)
  rw [Format.combine, total_congr term, total_pack]
  exact reduce valid fun s hs =>
    ⟨fits.total_lt (fun _ _ => valid.residue_lt _) fun j _ => (h j).lane_lt valid s,
      .sum fun j _ => (Lifts.residue valid.modulus_pos _).mul ((h j).lifts valid hs)⟩

theorem scale (z : Int) : F.Holds pairs X a →
    F.Holds pairs (F.scale pairs z X) fun s => (z : K) * a s := by
  rintro ⟨u, rfl, hu⟩
  rw [Format.scale, Nat.mul_eq, mul_pack]
  exact reduce valid fun s hs => ⟨valid.mul_lt (valid.residue_lt z) (hu s hs).1,
    (Lifts.residue valid.modulus_pos z).mul (hu s hs).2⟩

theorem pow (h : F.Holds pairs X a) {fuel e : Nat} (enough : e ≤ fuel) :
    F.Holds pairs (F.pow pairs X fuel e) fun s => a s ^ e := by
  induction fuel generalizing e with
  | zero => exact (one valid).congr fun s => by rw [Nat.le_zero.1 enough, Semiring.pow_zero]
  | succ fuel ih =>
    match e with
    | 0 => exact (one valid).congr fun s => (Semiring.pow_zero _).symm
    | 1 => exact h.congr fun s => (Semiring.pow_one _).symm
    | e + 2 =>
      have root := ih (e := (e + 2) / 2) (by omega)
      have square := root.mul valid root
      show F.Holds pairs (cond (Nat.beq ((e + 2) % 2) 0) _ _) _
      rcases Nat.mod_two_eq_zero_or_one (e + 2) with parity | parity <;> rw [parity]
      · exact square.congr fun s => by rw [← Semiring.pow_add]; congr 1; omega
      · exact (h.mul valid square).congr fun s => by
          rw [← Semiring.pow_add, CommSemiring.mul_comm, ← Semiring.pow_succ]; congr 1; omega

end Holds
end Format
end Certify.Minor
