import Certify.Algebra.Linear
import Certify.Minor.Pack
/-! # From arithmetic modulo `p` to a field of characteristic 0 -/
namespace Certify.Minor
open Lean.Grind
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K] {p u v k : Nat} {a b : K}

/-- `a` is an integer that is congruent to `u` modulo `p`. -/
def Lifts (p u : Nat) (a : K) : Prop := ∃ q : Int, a = (u : K) + (p : K) * (q : K)

namespace Lifts

theorem natCast (u : Nat) : Lifts p u (u : K) := ⟨0, by rw [Ring.intCast_zero]; grind⟩
theorem zero : Lifts p 0 (0 : K) := Semiring.natCast_zero (α := K) ▸ natCast 0
theorem one : Lifts p 1 (1 : K) := Semiring.natCast_one (α := K) ▸ natCast 1

theorem add : Lifts p u a → Lifts p v b → Lifts p (u + v) (a + b)
  | ⟨q, ha⟩, ⟨r, hb⟩ => ⟨q + r, by rw [Ring.intCast_add, Semiring.natCast_add]; grind⟩

theorem mul : Lifts p u a → Lifts p v b → Lifts p (u * v) (a * b)
  | ⟨q, ha⟩, ⟨r, hb⟩ => ⟨q * v + r * u + p * q * r, by
    simp only [Ring.intCast_add, Ring.intCast_mul, Ring.intCast_natCast, Semiring.natCast_mul]
    grind⟩

theorem neg (positive : 0 < p) : Lifts p u a → Lifts p (u * (p - 1)) (-a)
  | ⟨q, ha⟩ => ⟨-(q + u), by
    obtain ⟨m, rfl⟩ : ∃ m, p = m + 1 := ⟨p - 1, by omega⟩
    simp only [Ring.intCast_neg, Ring.intCast_add, Ring.intCast_natCast, Semiring.natCast_mul,
      Nat.add_sub_cancel, Semiring.natCast_succ] at *
    grind⟩

theorem mod : Lifts p u a → Lifts p (u % p) a
  | ⟨q, ha⟩ => ⟨q + (u / p : Nat), by
    rw [← Nat.mod_add_div u p, Semiring.natCast_add, Semiring.natCast_mul] at ha
    rw [ha, Ring.intCast_add, Ring.intCast_natCast, Semiring.left_distrib]
    generalize u % p = r, u / p = d
    grind⟩

theorem sum {n : Nat} {u : Nat → Nat} {a : Nat → K} (h : ∀ i, i < n → Lifts p (u i) (a i)) :
    Lifts p (total n u) (sum n a) := by
  induction n with
  | zero => exact zero
  | succ n ih => exact (ih fun i hi => h i (by omega)).add (h n n.lt_succ_self)

theorem residue {F : Format} (positive : 0 < F.modulus) : ∀ z : Int, Lifts F.modulus (F.residue z) (z : K)
  | .ofNat n => (Ring.intCast_natCast (α := K) n) ▸ (natCast n).mod
  | .negSucc n => by
    rw [show Int.negSucc n = -(n + 1 : Nat) from rfl, Ring.intCast_neg, Ring.intCast_natCast]
    exact ((natCast (n + 1)).neg positive).mod

theorem ne_zero [IsCharP K 0] (large : 1 < p) : Lifts p 1 a → a ≠ 0
  | ⟨q, ha⟩, vanishes => by
    have : ((((1 : Nat) : Int) + p * q : Int) : K) = 0 := by
      rw [Ring.intCast_add, Ring.intCast_mul, Ring.intCast_natCast, Ring.intCast_natCast, ← ha, vanishes]
    have : (1 : Int) + p * q = 0 := by simpa using (IsCharP.intCast_eq_zero_iff 0 _).1 this
    have := Int.eq_one_of_dvd_one (a := p) (by omega) ⟨-q, by grind⟩
    omega

end Lifts

/-- Modulo `p`, the first `k` entries of `row` are 0 before entry `s` and 1 at it. -/
def Pivot (p k s : Nat) (row : Vec K) : Prop :=
  ∀ i, i < k → ∃ u, Lifts p u (row i) ∧ (i < s → u = 0) ∧ (i = s → u = 1)

/-- An integer matrix that is unit triangular modulo `p` is nonsingular. -/
theorem independentRows_of_pivots [IsCharP K 0] (large : 1 < p) {m : Mat K}
    (h : ∀ s, s < k → Pivot p k s (m s)) {n : Nat} (le : k ≤ n) : IndependentRows k n m := by
  induction k generalizing m with
  | zero => exact fun _ _ _ _ => by omega
  | succ k ih =>
    obtain ⟨_, corner, _, one⟩ := h k k.lt_succ_self k k.lt_succ_self
    rw [one rfl] at corner
    refine IndependentOn.of_eliminated (ih (fun s hs i hi => ?_) (by omega)) le (corner.ne_zero large)
    obtain ⟨u, entry, shape⟩ := h s (by omega) i (by omega)
    obtain ⟨_, above, _⟩ := h s (by omega) k k.lt_succ_self
    obtain ⟨_, left, zero, _⟩ := h k k.lt_succ_self i (by omega)
    refine ⟨u, ?_, shape⟩
    simpa [eliminate, zero hi, Ring.sub_eq_add_neg]
      using (corner.mul entry).add ((above.mul left).neg (by omega))

/-- A square matrix with independent rows is injective. -/
theorem eq_zero_of_independentRows {m : Mat K} (h : IndependentRows k k m) {x : Vec K}
    (kernel : ∀ s, s < k → mulVec k m x s = 0) (j : Nat) (hj : j < k) : x j = 0 := by
  refine Classical.byContradiction fun nonzero => Nat.not_succ_le_self k ?_
  -- Otherwise the unit vector `j`, which does not vanish on `x`, is one independent row too many.
  refine IndependentRows.le (m := fun s i => if s < k then m s i else if i = j then 1 else 0)
    fun c relation => ?_
  have split (i) (hi : i < k) : sum k (fun s => c s * m s i) + (if i = j then c k else 0) = 0 := by
    have := relation i hi
    rw [sum, sum_congr (g := fun s => c s * m s i) (by grind)] at this
    grind
  have rows : sum k (fun i => sum k (fun s => c s * m s i) * x i) = 0 := by
    simp only [sum_mul, Semiring.mul_assoc]
    rw [sum_comm]
    exact sum_eq_zero fun s hs => by rw [← mul_sum, ← mulVec, kernel s hs, Semiring.mul_zero]
  rw [sum_single hj (by grind)] at rows
  have last : c k = 0 := by have := split j hj; grind
  have := h c (by grind)
  grind

end Certify.Minor
