import Certify.Algebra.Binomial
import Certify.Algebra.Form
import Certify.Algebra.Univariate
/-! # A form is determined by as many values as it has coefficients -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast

/-- The natural points with `x 0 = 1` and `x 1 ≤ … ≤ x n ≤ d`. -/
def grid : (n d : Nat) → List (Vec Nat)
  | 0, _ => [fun _ => 1]
  | n + 1, d => (List.range (d + 1)).flatMap fun k =>
    (grid n k).map fun x j => if j = n + 1 then k else x j

theorem length_grid (n d : Nat) : (grid n d).length = choose (d + n) n := by
  induction n generalizing d with
  | zero => rfl
  | succ n ih =>
    simp only [grid, List.length_flatMap, List.length_map, ih]
    induction d with
    | zero => simp [choose_self]
    | succ d ih =>
      rw [List.range_succ, List.map_append, List.sum_append, ih, ← Nat.add_assoc (d + 1),
        choose_succ_succ, Nat.add_right_comm d 1 n]
      simp [Nat.add_assoc, Nat.add_comm, Nat.add_left_comm]

theorem grid_first {n d : Nat} {x : Vec Nat} (mem : x ∈ grid n d) : x 0 = 1 := by
  induction n generalizing d x with
  | zero => rw [List.mem_singleton.1 mem]
  | succ n ih =>
    simp only [grid, List.mem_flatMap, List.mem_map] at mem
    obtain ⟨k, _, y, mem, rfl⟩ := mem
    simpa using ih mem

/-- A form that vanishes on the grid is zero. It vanishes on the hyperplane `x n = d · x 0` by
induction on `n`, and the quotient vanishes on the rest of the grid. -/
theorem IsForm.eq_zero_of_grid {K : Type} [Field K] [IsCharP K 0] {n d : Nat} {f : Vec K → K}
    (form : IsForm (n + 1) d f) (vanishes : ∀ p ∈ grid n d, f (fun j => (p j : K)) = 0)
    (x : Vec K) : f x = 0 := by
  induction n generalizing d f x with
  | zero =>
    have := vanishes _ (List.mem_singleton.2 rfl)
    rw [Semiring.natCast_one] at this
    rw [form.one_variable, this, Semiring.mul_zero]
  | succ n fewer =>
    induction d using Nat.strongRecOn generalizing f x with | _ d lower
    obtain ⟨g, q, hg, hq, constant, division⟩ := form.divide (d : K)
    simp only [grid, List.forall_mem_flatMap, List.forall_mem_map, List.mem_range] at vanishes lower
    have remainder := fewer hg fun p mem => by
      have := vanishes d d.lt_succ_self p mem
      rw [division, hg.reads (y := fun j => (p j : K))
        fun j hj => by rw [if_neg (by omega)]] at this
      simp [grid_first mem, Semiring.natCast_one] at this
      grind
    have quotient : q x = 0 := by
      by_cases positive : d = 0
      · exact constant positive x
      refine lower (d - 1) (by omega) hq (fun k hk p mem => ?_) x
      have := vanishes k (by omega) p mem
      have distinct : (k : K) ≠ d := fun same => by have := natCast_injective same; omega
      rw [division, remainder] at this
      simp [grid_first mem, Semiring.natCast_one] at this
      grind
    rw [division, remainder, quotient]
    grind

end Certify
