import Certify.Notions
import Certify.Sum
/-! # Permutations of `0, …, n - 1` -/
namespace Certify
open Lean.Grind
variable {n : Nat} {p : Nat → Nat}

theorem IsPermutation.surjective (h : IsPermutation n p) {j : Nat} (hj : j < n) :
    ∃ i, i < n ∧ p i = j := by
  induction n generalizing p j with
  | zero => omega
  | succ n ih =>
    obtain ⟨bounded, injective⟩ := h
    have shorter : IsPermutation n fun i => if p i = n then p n else p i := by
      constructor <;> grind
    by_cases last : p n = j
    · exact ⟨n, by omega, last⟩
    · obtain ⟨i, _, _⟩ := ih shorter (j := if j = n then p n else j) (by grind)
      exact ⟨i, by grind⟩

theorem IsPermutation.sum_eq {R : Type} [CommRing R] (h : IsPermutation n p) (f : Nat → R) :
    sum n (fun i => f (p i)) = sum n f := by
  rw [sum_congr (g := fun i => sum n fun j => if p i = j then f j else 0) fun i hi => by
    rw [sum_single (h.1 i hi) (by grind), if_pos rfl], sum_comm]
  refine sum_congr fun j hj => ?_
  obtain ⟨i, hi, rfl⟩ := h.surjective hj
  rw [sum_single hi fun k hk other => if_neg fun same => other (h.2 k hk i hi same), if_pos rfl]

end Certify
