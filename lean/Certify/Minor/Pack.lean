import Certify.Minor.Lanes
/-! # What the operations on a number do to its lanes -/
namespace Certify.Minor
variable {w n : Nat} {f g : Nat → Nat}

@[simp] theorem total_zero : total 0 f = 0 := rfl
@[simp] theorem total_succ : total (n + 1) f = total n f + f n := rfl

theorem total_congr (h : ∀ i, i < n → f i = g i) : total n f = total n g := by
  induction n <;> grind [total_zero, total_succ]

theorem total_le {b : Nat} (h : ∀ i, i < n → f i ≤ b) : total n f ≤ n * b := by
  induction n <;> grind [total_zero, total_succ]

theorem every_sound {f : Nat → Bool} (h : every n f = true) : ∀ i, i < n → f i = true := by
  induction n with
  | zero => omega
  | succ n ih =>
    change Bool.rec false (f n) (every n f) = true at h
    cases earlier : every n f <;> rw [earlier] at h <;> grind

theorem lowBits_eq (n : Nat) : lowBits n = 2 ^ n - 1 := congrArg (· - 1) (Nat.one_shiftLeft n)

theorem le_lowBits {a : Nat} : a ≤ lowBits n ↔ a < 2 ^ n := by
  have := Nat.two_pow_pos n
  rw [lowBits_eq]
  omega

/-- The number whose lanes are `f 0, …, f (n - 1)`, if these are below `2 ^ w`. -/
def pack (w : Nat) : Nat → (Nat → Nat) → Nat
  | 0, _ => 0
  | n + 1, f => f 0 + 2 ^ w * pack w n fun i => f (i + 1)

/-- Lane `i` of `X`. -/
def lane (w X i : Nat) : Nat := X / 2 ^ (w * i) % 2 ^ w

theorem lane_zero (X : Nat) : lane w X 0 = X % 2 ^ w := by simp [lane]

theorem lane_shift (X m i : Nat) : lane w (X / 2 ^ (w * m)) i = lane w X (m + i) := by
  simp only [lane, Nat.div_div_eq_div_mul, Nat.mul_add, Nat.pow_add]

theorem lane_succ (X i : Nat) : lane w X (i + 1) = lane w (X / 2 ^ w) i := by
  simpa [Nat.add_comm] using (lane_shift (w := w) X 1 i).symm

theorem pack_congr (h : ∀ i, i < n → f i = g i) : pack w n f = pack w n g := by
  induction n generalizing f g with
  | zero => rfl
  | succ n ih => rw [pack, pack, h 0 n.succ_pos, ih fun i hi => h (i + 1) (by omega)]

theorem pack_add : pack w n f + pack w n g = pack w n fun i => f i + g i := by
  induction n generalizing f g with
  | zero => rfl
  | succ n ih => simp only [pack, ← ih]; grind

theorem mul_pack (a : Nat) : a * pack w n f = pack w n fun i => a * f i := by
  induction n generalizing f with
  | zero => rfl
  | succ n ih => simp only [pack, ← ih]; grind

theorem pack_mul (a : Nat) : pack w n f * a = pack w n fun i => f i * a := by
  simp only [Nat.mul_comm _ a, mul_pack]

theorem pack_zero : (pack w n fun _ => 0) = 0 := by
  simpa using (mul_pack (w := w) (n := n) (f := id) 0).symm

theorem total_pack (m : Nat) (u : Nat → Nat → Nat) :
    (total m fun j => pack w n (u j)) = pack w n fun i => total m fun j => u j i := by
  induction m <;> simp [pack_zero, pack_add, *]

theorem pack_pairs : pack w (2 * n) f = pack (w * 2) n fun i => f (2 * i) + f (2 * i + 1) * 2 ^ w := by
  induction n generalizing f with
  | zero => rfl
  | succ n ih => simp only [Nat.mul_add 2, Nat.mul_one, pack, ih, Nat.pow_mul]; grind

theorem pack_lt (small : ∀ i, i < n → f i < 2 ^ w) : pack w n f < 2 ^ (w * n) := by
  induction n generalizing f with
  | zero => simp [pack]
  | succ n ih =>
    have := Nat.mul_le_mul_left (2 ^ w) (ih fun i hi => small (i + 1) (by omega))
    have := small 0 n.succ_pos
    rw [pack, Nat.mul_succ, Nat.pow_add]
    grind

theorem lane_pack (small : ∀ i, i < n → f i < 2 ^ w) (i : Nat) :
    lane w (pack w n f) i = if i < n then f i else 0 := by
  induction n generalizing f i with
  | zero => simp [pack, lane]
  | succ n ih =>
    have first := small 0 n.succ_pos
    cases i with
    | zero => simp [lane_zero, pack, Nat.mod_eq_of_lt first]
    | succ i =>
      simp [lane_succ, pack, Nat.add_mul_div_left _ _ (Nat.two_pow_pos w), Nat.div_eq_of_lt first,
        ih fun i hi => small (i + 1) (by omega)]

theorem mod_eq_pack (X : Nat) : X % 2 ^ (w * n) = pack w n (lane w X) := by
  induction n generalizing X with
  | zero => simp [pack, Nat.mod_one]
  | succ n ih =>
    rw [Nat.mul_succ, Nat.add_comm, Nat.pow_add, Nat.mod_mul, ih]
    simp only [pack, lane_zero, lane_succ]

theorem and_pack (small : ∀ i, i < n → g i < 2 ^ w) (X : Nat) :
    X &&& pack w n g = pack w n fun i => lane w X i &&& g i := by
  have short : X &&& pack w n g < 2 ^ (w * n) := Nat.and_lt_two_pow _ (pack_lt small)
  rw [← Nat.mod_eq_of_lt short, mod_eq_pack]
  refine pack_congr fun i hi => ?_
  have := lane_pack small i
  rw [if_pos hi] at this
  simp only [← this, lane, Nat.and_div_two_pow, Nat.and_mod_two_pow]

theorem ones_eq (positive : 0 < w) : ones w n = pack w n fun _ => 1 := by
  obtain ⟨m, hm⟩ : ∃ m, 2 ^ w = m + 2 := ⟨2 ^ w - 2, by have := Nat.one_lt_two_pow (n := w); omega⟩
  have geometric : 2 ^ (w * n) = (pack w n fun _ => 1) * (m + 1) + 1 := by
    induction n with
    | zero => simp [pack]
    | succ n ih => rw [Nat.mul_succ w, Nat.pow_add, ih, pack, hm]; grind
  show lowBits (w * n) / lowBits w = _
  simp [lowBits_eq, geometric, hm]

theorem keep_eq {size : Nat} (positive : 0 < w) (inside : size ≤ w) (X : Nat) :
    keep w n size X = pack w n fun i => lane w X i % 2 ^ size := by
  show X &&& lowBits size * ones w n = _
  have : 2 ^ size - 1 < 2 ^ w :=
    Nat.lt_of_lt_of_le (Nat.sub_one_lt (by simp)) (Nat.pow_le_pow_right (by omega) inside)
  rw [ones_eq positive, mul_pack, and_pack (by simp [lowBits_eq, this])]
  simp only [lowBits_eq, Nat.mul_one, Nat.and_two_pow_sub_one_eq_mod]

theorem field_pack {start size : Nat} (positive : 0 < w) (inside : start + size ≤ w)
    (small : ∀ i, i < n → f i < 2 ^ w) :
    field w n start size (pack w n f) = pack w n fun i => f i / 2 ^ start % 2 ^ size := by
  rw [field, keep_eq positive (by omega)]
  refine pack_congr fun i hi => ?_
  have := lane_pack small i
  rw [if_pos hi] at this
  rw [← this]
  refine Nat.eq_of_testBit_eq fun b => ?_
  simp only [lane, show ∀ X, Nat.shiftRight X start = X >>> start from fun _ => rfl,
    Nat.testBit_mod_two_pow, Nat.testBit_div_two_pow,
    Nat.testBit_shiftRight]
  by_cases low : b < size
  · simp [show b < w by omega, show b + start < w by omega,
      show start + (b + w * i) = b + start + w * i by omega]
  · simp [low]

/-- Lane `r` of each group of `g` lanes. -/
theorem field_groups {g r : Nat} {u : Nat → Nat → Nat} (positive : 0 < w) (hr : r < g)
    (small : ∀ i, i < n → ∀ r, r < g → u i r < 2 ^ w) :
    field (w * g) n (w * r) w (pack (w * g) n fun i => pack w g (u i))
      = pack (w * g) n fun i => u i r := by
  rw [field_pack (start := w * r) (Nat.mul_pos positive (by omega)) (Nat.mul_le_mul_left w hr)
    fun i hi => pack_lt (small i hi)]
  exact pack_congr fun i hi => (lane_pack (small i hi) r).trans (if_pos hr)

theorem lane_one_shift (positive : 0 < w) (s i : Nat) :
    lane w (1 <<< (w * s)) i = if i = s then 1 else 0 := by
  refine Nat.eq_of_testBit_eq fun b => ?_
  simp only [lane, Nat.one_shiftLeft, Nat.testBit_mod_two_pow, Nat.testBit_div_two_pow,
    Nat.testBit_two_pow]
  have := Nat.mul_le_mul_left w (n := i + 1) (m := s)
  have := Nat.mul_le_mul_left w (n := s + 1) (m := i)
  split
  · rw [← Nat.pow_zero 2, Nat.testBit_two_pow]; grind
  · rw [Nat.zero_testBit]; grind

end Certify.Minor
