import Certify.Algebra.Grid
import Certify.Counts
/-! # Finitely many values that determine a network's function -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {A : Architecture}

/-- Inputs, each with an output, whose values determine a tuple of forms of the network's degree. -/
def samples (A : Architecture) : List (Vec Nat × Nat) :=
  (List.range A.outputs).flatMap fun o => (grid (A.inputs - 1) A.totalDegree).map (·, o)

theorem mem_samples {x : Vec Nat} {o : Nat} :
    (x, o) ∈ samples A ↔ o < A.outputs ∧ x ∈ grid (A.inputs - 1) A.totalDegree := by
  simp only [samples, List.mem_flatMap, List.mem_map, List.mem_range, Prod.mk.injEq]
  grind

theorem length_samples (positive : A.Positive) : (samples A).length = A.ambient := by
  simp [samples, length_grid, List.map_const', Architecture.ambient, Nat.add_sub_assoc positive.1]

theorem IsForm.eq_zero_of_samples {K : Type} [Field K] [IsCharP K 0] {f : Vec K → K} {o : Nat}
    (form : IsForm A.inputs A.totalDegree f) (positive : A.Positive) (ho : o < A.outputs)
    (vanishes : ∀ p, (p, o) ∈ samples A → f (fun j => (p j : K)) = 0) (x : Vec K) : f x = 0 := by
  rw [← Nat.sub_add_cancel positive.1] at form
  exact form.eq_zero_of_grid (fun p mem => vanishes p (mem_samples.2 ⟨ho, mem⟩)) x

end Certify
