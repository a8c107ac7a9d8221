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

/-- In a family of forms, each value is a fixed linear combination of the values on the samples. So
it lies in any subspace `S` that holds those. -/
theorem IsForm.of_samples {K α : Type} [Field K] [IsCharP K 0] (S : (α → K) → Prop)
    (zero : S fun _ => 0) (closed : ∀ f g c, S f → S g → S fun a => f a + c * g a)
    {F : α → Vec K → K} {o : Nat} (forms : ∀ a, IsForm A.inputs A.totalDegree (F a))
    (positive : A.Positive) (ho : o < A.outputs)
    (known : ∀ p, (p, o) ∈ samples A → S (F · fun j => (p j : K))) (x : Vec K) : S (F · x) := by
  let at_ (p : Vec Nat) : Vec K := fun j => (p j : K)
  suffices ∀ (points : List (Vec Nat)) (F : α → Vec K → K),
    (∀ a, IsForm A.inputs A.totalDegree (F a)) →
      (∀ p, (p, o) ∈ samples A → S (F · (at_ p))) →
      (∀ p, (p, o) ∈ samples A → p ∉ points → ∀ a, F a (at_ p) = 0) → S (F · x) from
    this _ F forms known fun p mem outside => absurd (mem_samples.1 mem).2 outside
  intro points
  induction points with
  | nil =>
    intro F forms _ vanishes
    rwa [funext fun a =>
      (forms a).eq_zero_of_samples positive ho (vanishes · · List.not_mem_nil a) x]
  | cons q points ih =>
    intro F forms known vanishes
    by_cases pivot : (q, o) ∈ samples A ∧ ∃ b, F b (at_ q) ≠ 0
    · obtain ⟨sample, b, pivot⟩ := pivot
      have cleared := ih (fun a y => F a y + -F b y / F b (at_ q) * F a (at_ q))
        (fun a => ((forms a).add ((forms b).scale (-F a (at_ q) / F b (at_ q)))).congr (by grind))
        (fun p mem => closed _ _ _ (known p mem) (known q sample)) fun p mem outside a => by
          have := vanishes p mem
          clear ih vanishes known closed
          by_cases same : p = q
          · rw [same]; grind
          · simp only [this (by simp [same, outside])]; grind
      refine cast (congrArg S (funext fun a => ?_))
        (closed _ _ (F b x / F b (at_ q)) cleared (known q sample))
      clear ih vanishes known closed cleared
      grind
    · refine ih F forms known fun p mem outside a => ?_
      by_cases same : p = q
      · exact Classical.not_not.1 fun nonzero => pivot (same ▸ ⟨mem, a, nonzero⟩)
      · exact vanishes p mem (by simp [same, outside]) a

end Certify
