import Certify.Algebra.Span
/-! # Extending an independent list to a basis -/
namespace Certify.Bounds
open Lean.Grind
variable {K : Type} [Field K] {α ι : Type} {D : ι → Prop} {k s : Nat} {f g : Nat → ι → K}

/-- On `D`, the function `y` is a combination of `f 0, …, f (k - 1)`. -/
def InSpan (D : ι → Prop) (k : Nat) (f : Nat → ι → K) (y : ι → K) : Prop :=
  ∃ c : Nat → K, ∀ p, D p → y p = sum k fun j => c j * f j p

theorem independent_congr (h : IndependentOn D k f) (same : ∀ j, j < k → ∀ p, D p → g j p = f j p) :
    IndependentOn D k g := fun c relation => h c fun p hp =>
  (sum_congr fun j hj => by rw [same j hj p hp]).trans (relation p hp)

theorem independent_succ (h : IndependentOn D k f) (same : ∀ j, j < k → g j = f j)
    (outside : ¬ InSpan D k f (g k)) : IndependentOn D (k + 1) g := by
  intro c relation
  have split p (hp : D p) : sum k (fun j => c j * f j p) + c k * g k p = 0 := by
    rw [← relation p hp, sum]
    exact congrArg (· + _) (sum_congr fun j hj => by rw [same j hj])
  have last : c k = 0 := Classical.byContradiction fun nonzero =>
    outside ⟨fun j => -(c k)⁻¹ * c j, fun p hp => by
      simp only [Semiring.mul_assoc, ← mul_sum]
      have := split p hp
      grind⟩
  exact Nat.forall_lt_succ_right.2 ⟨h c fun p hp => by have := split p hp; grind, last⟩

theorem outside_of_independent (h : IndependentOn D (k + 1) f) : ¬ InSpan D k f (f k) := by
  rintro ⟨c, combination⟩
  have := h (fun j => if j < k then c j else -1) (fun p hp => by
    rw [sum, sum_congr (g := fun j => c j * f j p) (by grind), ← combination p hp]
    grind) k k.lt_succ_self
  grind

theorem InSpan.mono {y : ι → K} (h : InSpan D k f y) (le : k ≤ s) : InSpan D s f y := by
  obtain ⟨c, combination⟩ := h
  obtain ⟨extra, rfl⟩ := Nat.exists_eq_add_of_le le
  refine ⟨fun j => if j < k then c j else 0, fun p hp => ?_⟩
  rw [sum_append, sum_eq_zero (n := extra) (by grind), Semiring.add_zero, combination p hp]
  exact sum_congr (by grind)

/-- At most `s` of the functions `F a`, for `a` in `S`, are independent. -/
def RankAtMost (D : ι → Prop) (S : α → Prop) (F : α → ι → K) (s : Nat) : Prop :=
  ∀ k (a : Nat → α), (∀ j, j < k → S (a j)) → IndependentOn D k (fun j => F (a j)) → k ≤ s

/-- Independent members of a family of rank at most `s` extend to `s` members that span it. -/
theorem RankAtMost.extend {S : α → Prop} {F : α → ι → K} (bound : RankAtMost D S F s) {a : Nat → α}
    (members : ∀ j, j < k → S (a j)) (independent : IndependentOn D k fun j => F (a j)) :
    ∃ b : Nat → α, (∀ j, j < k → b j = a j) ∧ ∀ x, S x → InSpan D s (fun j => F (b j)) (F x) := by
  induction room : s - k using Nat.strongRecOn generalizing k a with | _ _ ih
  by_cases spans : ∀ x, S x → InSpan D k (fun j => F (a j)) (F x)
  · exact ⟨a, fun _ _ => rfl, fun x hx => (spans x hx).mono (bound k a members independent)⟩
  obtain ⟨x, hx, outside⟩ : ∃ x, S x ∧ ¬ InSpan D k (fun j => F (a j)) (F x) := by simpa using spans
  let longer j := if j < k then a j else x
  have members j (_ : j < k + 1) : S (longer j) := by grind
  have independent : IndependentOn D (k + 1) fun j => F (longer j) :=
    independent_succ independent (by grind) (by simpa [longer] using outside)
  have := bound _ _ members independent
  obtain ⟨b, same, spans⟩ := ih (s - (k + 1)) (by omega) members independent rfl
  exact ⟨b, fun j hj => (same j (by omega)).trans (if_pos hj), spans⟩

theorem RankAtMost.span [Inhabited α] {S : α → Prop} {F : α → ι → K} (bound : RankAtMost D S F s) :
    ∃ b : Nat → α, ∀ x, S x → InSpan D s (fun j => F (b j)) (F x) :=
  (bound.extend (k := 0) (a := default) nofun nofun).imp fun _ h => h.2

end Certify.Bounds
