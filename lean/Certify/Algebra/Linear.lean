import Certify.Notions
import Certify.Algebra.Univariate
/-! # Linear independence

Everything follows from one step of Gaussian elimination. The step needs no division, so it also
applies to vectors that depend polynomially on a variable.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {ι : Type} {D : ι → Prop} {k : Nat} {f : Nat → ι → K}

/-- The functions `f 0, …, f (k - 1)`, restricted to the set `D`, are linearly independent. -/
def IndependentOn (D : ι → Prop) (k : Nat) (f : Nat → ι → K) : Prop :=
  ∀ c : Nat → K, (∀ p, D p → sum k (fun j => c j * f j p) = 0) → ∀ j, j < k → c j = 0

theorem independent_iff {outputs : Nat} {f : Nat → Vec K → Vec K} : Independent outputs k f
    ↔ IndependentOn (fun p : Vec K × Nat => p.2 < outputs) k fun j p => f j p.1 p.2 := by
  simp only [Independent, IndependentOn, Prod.forall]

/-- Clear the entries at `p`, with `f k` as the pivot row. -/
def eliminate (k : Nat) (p : ι) (f : Nat → ι → K) : Nat → ι → K :=
  fun j q => f k p * f j q - f j p * f k q

theorem sum_eliminate (c : Nat → K) (p q : ι) : sum k (fun j => c j * eliminate k p f j q)
    = f k p * sum k (fun j => c j * f j q) - sum k (fun j => c j * f j p) * f k q := by
  rw [mul_sum, sum_mul, ← sum_sub]
  exact sum_congr (by grind [eliminate])

namespace IndependentOn

theorem exists_ne_zero (h : IndependentOn D k f) {j : Nat} (hj : j < k) : ∃ p, D p ∧ f j p ≠ 0 := by
  refine Classical.byContradiction fun none => ?_
  have := h (fun i => if i = j then 1 else 0) (fun p _ => sum_eq_zero (by grind)) j hj
  grind

theorem eliminated (h : IndependentOn D (k + 1) f) {p : ι} (pivot : f k p ≠ 0) :
    IndependentOn D k (eliminate k p f) := by
  intro c relation j hj
  have := h (fun j => if j < k then f k p * c j else -sum k fun j => c j * f j p) (fun q hq => by
    have := relation q hq
    rw [sum_eliminate] at this
    rw [sum, sum_congr (g := fun j => f k p * (c j * f j q)) (by grind), ← mul_sum]
    grind) j (by omega)
  grind

theorem of_eliminated {p : ι} (h : IndependentOn D k (eliminate k p f)) (hp : D p)
    (pivot : f k p ≠ 0) : IndependentOn D (k + 1) f := by
  intro c relation
  have atPivot := relation p hp
  rw [sum] at atPivot
  have earlier := h c fun q hq => by
    have := relation q hq
    rw [sum] at this
    rw [sum_eliminate]
    grind
  rw [sum_eq_zero (by grind)] at atPivot
  grind

/-- There are no more independent vectors than coordinates. -/
theorem le_length {points : List ι} (h : IndependentOn (· ∈ points) k f) : k ≤ points.length := by
  classical
  induction k generalizing f points with
  | zero => omega
  | succ k ih =>
    obtain ⟨p, hp, pivot⟩ := h.exists_ne_zero k.lt_succ_self
    have := ih (points := points.erase p) (f := eliminate k p f) fun c relation =>
      h.eliminated pivot c fun q hq => by
        by_cases same : q = p
        · rw [same, sum_eliminate]; grind
        · exact relation q ((List.mem_erase_of_ne same).2 hq)
    grind

/-- Independence is an open condition on a polynomial family. -/
theorem eventually [IsCharP K 0] {f : K → Nat → ι → K} {a : K} (h : IndependentOn D k (f a))
    (polynomial : ∀ j p, Univariate fun t => f t j p) :
    Eventually fun t => IndependentOn D k (f t) := by
  induction k generalizing f with
  | zero => exact ⟨0, fun _ _ _ _ _ _ => by omega⟩
  | succ k ih =>
    obtain ⟨p, hp, pivot⟩ := h.exists_ne_zero k.lt_succ_self
    have smaller := ih (f := fun t => eliminate k p (f t)) (h.eliminated pivot) fun j q =>
      ((polynomial k p).mul (polynomial j q)).sub ((polynomial j p).mul (polynomial k q))
    exact (smaller.and ((polynomial k p).eventually_ne_zero pivot)).mono fun _ h =>
      h.1.of_eliminated hp h.2

end IndependentOn

/-! ## Matrices -/
variable {rows columns : Nat} {m : Mat K}

theorem IndependentRows.le (h : IndependentRows rows columns m) : rows ≤ columns := by
  simpa using IndependentOn.le_length (points := List.range columns) (f := m) (k := rows)
    fun c relation => h c fun j hj => relation j (List.mem_range.2 hj)

theorem IndependentRows.exists_ne_zero (h : IndependentRows rows columns m) {i : Nat}
    (hi : i < rows) : ∃ j, j < columns ∧ m i j ≠ 0 :=
  IndependentOn.exists_ne_zero h hi

/-- A matrix with independent rows is surjective. -/
theorem IndependentRows.surjective (h : IndependentRows rows columns m) (y : Vec K) :
    ∃ x, ∀ i, i < rows → mulVec columns m x i = y i := by
  induction rows generalizing m y with
  | zero => exact ⟨y, by omega⟩
  | succ k ih =>
    obtain ⟨p, hp, pivot⟩ := h.exists_ne_zero k.lt_succ_self
    obtain ⟨x, hx⟩ := ih (IndependentOn.eliminated h pivot) fun i => m k p * y i - m i p * y k
    obtain ⟨step, hstep⟩ : ∃ step, m k p * step = y k - mulVec columns m x k :=
      ⟨(y k - mulVec columns m x k) / m k p, by grind⟩
    refine ⟨fun j => x j + if j = p then step else 0, fun i hi => ?_⟩
    have moved : mulVec columns m (fun j => x j + if j = p then step else 0) i
        = mulVec columns m x i + m i p * step := by
      simp only [mulVec, Semiring.left_distrib, sum_add]
      rw [sum_single (f := fun j => m i j * if j = p then step else 0) hp (by grind), if_pos rfl]
    have cleared : mulVec columns (eliminate k p m) x i
        = m k p * mulVec columns m x i - m i p * mulVec columns m x k := by
      simp only [mulVec, mul_sum, ← sum_sub]
      exact sum_congr (by grind [eliminate])
    have := hx i
    grind

end Certify
