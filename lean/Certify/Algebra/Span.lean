import Certify.Algebra.Linear
/-! # Upper bounds on the dimension of a span -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {α β ι : Type} {k l : Nat} {F G : α → ι → K}

/-- All the functions `F a` lie in the span of some `k` functions. -/
def SpannedBy (k : Nat) (F : α → ι → K) : Prop :=
  ∃ basis : Nat → ι → K, ∀ a, ∃ c : Nat → K, ∀ p, F a p = sum k fun j => c j * basis j p

namespace SpannedBy

theorem subfamily {G : β → ι → K} (h : SpannedBy k G) (among : ∀ a, ∃ b, ∀ p, F a p = G b p) :
    SpannedBy k F :=
  h.imp fun _ h a =>
    let ⟨b, same⟩ := among a
    (h b).imp fun _ hc p => (same p).trans (hc p)

theorem line (c : α → K) (f : ι → K) : SpannedBy 1 fun a p => c a * f p :=
  ⟨fun _ => f, fun a => ⟨fun _ => c a, by grind [sum]⟩⟩

theorem add (hF : SpannedBy k F) (hG : SpannedBy l G) :
    SpannedBy (k + l) fun a p => F a p + G a p := by
  obtain ⟨f, hF⟩ := hF
  obtain ⟨g, hG⟩ := hG
  refine ⟨fun j => if j < k then f j else g (j - k), fun a => ?_⟩
  obtain ⟨c, hc⟩ := hF a
  obtain ⟨d, hd⟩ := hG a
  refine ⟨fun j => if j < k then c j else d (j - k), fun p => ?_⟩
  simp only [sum_append, hc, hd]
  congr 1 <;> exact sum_congr (by grind)

theorem sum {F : Nat → α → ι → K} (h : ∀ i, SpannedBy k (F i)) (n : Nat) :
    SpannedBy (n * k) fun a p => sum n fun i => F i a p := by
  induction n with
  | zero => rw [Nat.zero_mul]; exact ⟨fun _ _ => 0, fun _ => ⟨fun _ => 0, fun _ => rfl⟩⟩
  | succ n ih => rw [Nat.succ_mul]; exact ih.add (h n)

/-- A span of `k` functions holds at most `k` independent ones. -/
theorem bound (h : SpannedBy k F) {D : ι → Prop} {a : Nat → α}
    (independent : IndependentOn D l fun j => F (a j)) : l ≤ k := by
  obtain ⟨basis, h⟩ := h
  obtain ⟨m, hm⟩ := Classical.axiomOfChoice fun j => h (a j)
  refine IndependentRows.le (m := m) fun c relation => independent c fun p _ => ?_
  simp only [hm, mul_sum, ← Semiring.mul_assoc]
  rw [sum_comm]
  exact sum_eq_zero fun j hj => by rw [← sum_mul, relation j hj, Semiring.zero_mul]

end SpannedBy
end Certify
