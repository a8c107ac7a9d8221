import Certify.Kernel.RankNullity
/-! # A triangular basis of the kernel gives its dimension, and the rank -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A : Architecture} {w : Weights K} {k : Nat}

/-- An independent family grows by a member that only a new point sees. -/
theorem IndependentOn.extend {α ι : Type} {f : α → ι → K} {points : List ι} {u : Nat → α} {v : α}
    {q : ι} (h : IndependentOn (· ∈ points) k fun l => f (u l)) (pivot : f v q ≠ 0)
    (unseen : ∀ p ∈ points, f v p = 0) :
    IndependentOn (· ∈ q :: points) (k + 1) fun l => f (if l < k then u l else v) := by
  refine .of_eliminated (p := q) (fun c relation => h c fun p mem => ?_) List.mem_cons_self
    (by simpa using pivot)
  refine (Field.of_mul_eq_zero (Eq.trans ?_ (relation p (.tail _ mem)))).resolve_left pivot
  rw [mul_sum]
  refine sum_congr fun l hl => ?_
  simp only [eliminate, hl, Nat.lt_irrefl, if_true, if_false, unseen p mem]
  grind

/-- Among `k + 1` independent directions, `k` independent combinations satisfy a linear equation. -/
theorem Free.cut {v : Nat → Weights K} (free : Free A (k + 1) v) (φ : Weights K → K) :
    ∃ (p : Nat) (source : Nat → Nat) (a : Vec K), p < k + 1
      ∧ (∀ l, l < k → source l < k + 1 ∧ φ (v (source l)) + a l * φ (v p) = 0)
      ∧ Free A k fun l t i j => v (source l) t i j + a l * v p t i j := by
  obtain ⟨p, hp, pivot⟩ : ∃ p, p < k + 1 ∧ (φ (v p) = 0 → ∀ l, l < k + 1 → φ (v l) = 0) := by
    by_cases some : ∃ p, p < k + 1 ∧ φ (v p) ≠ 0
    · exact some.imp (by grind)
    · exact ⟨k, by grind⟩
  let swap l := if l = p then k else if l = k then p else l
  have twice l : swap (swap l) = l := by grind
  have permutes : IsPermutation (k + 1) swap := by constructor <;> grind
  let a l := -φ (v (swap l)) / φ (v p)
  refine ⟨p, swap, a, hp, fun l hl => ?_, fun c zero l hl => ?_⟩
  · have inside := permutes.1 l (by omega)
    exact ⟨inside, by have := (pivot · _ inside); simp only [a]; grind⟩
  let c' l := if l < k then c l else sum k fun l => c l * a l
  have := free (c' ∘ swap) (fun t ht i hi j hj => by
    refine Eq.trans ?_ (zero t ht i hi j hj)
    simp only [combine]
    rw [← permutes.sum_eq]
    simp only [Function.comp, twice, sum]
    simp only [c', Nat.lt_irrefl, if_false, sum_mul, ← sum_add, show swap k = p by grind]
    exact sum_congr fun l hl => by rw [if_pos hl]; generalize a l = b; generalize swap l = s; grind)
    (swap l) (permutes.1 l (by omega))
  simpa only [Function.comp, twice, c', hl, if_true] using this

/-- A kernel vector, with a linear form that does not vanish on it. -/
structure Pin (K : Type) where
  form : Weights K → K
  vector : Weights K

/-- The vectors are a basis of the kernel of dΦ, and the forms are triangular coordinates on it. -/
structure KernelBasis (A : Architecture) (w : Weights K) (pins : List (Pin K)) : Prop where
  each : ∀ p ∈ pins, Functional A p.form ∧ InKernel A w p.vector ∧ p.form p.vector ≠ 0
  triangular : pins.Pairwise fun p q => q.form p.vector = 0
  complete : ∀ v, InKernel A w v → (∀ p ∈ pins, p.form v = 0) → SameWeights A v fun _ _ _ => 0

variable {pins : List (Pin K)}

private theorem free_solutions (linear : ∀ p ∈ pins, Functional A p.form) :
    ∃ v, Free A (A.weightCount - pins.length) v
      ∧ ∀ l, l < A.weightCount - pins.length → ∀ p ∈ pins, p.form (v l) = 0 := by
  induction pins with
  | nil => exact (exists_free A).imp fun _ free => ⟨free, by simp⟩
  | cons q pins ih =>
    obtain ⟨v, free, solves⟩ := ih (List.forall_mem_cons.1 linear).2
    rw [List.length_cons, Nat.sub_add_eq]
    generalize A.weightCount - pins.length = k at *
    obtain _ | k := k
    · exact ⟨v, free, by omega⟩
    obtain ⟨p, source, a, hp, cut, free⟩ := free.cut q.form
    refine ⟨_, free, fun l hl q' mem => ?_⟩
    rw [(linear q' mem).add_mul]
    obtain rfl | mem := List.mem_cons.1 mem
    · exact (cut l hl).2
    · rw [solves _ (cut l hl).1 q' mem, solves p hp q' mem]; grind

theorem KernelBasis.rankAtLeast (basis : KernelBasis A w pins) :
    RankAtLeast A w (A.weightCount - pins.length) := by
  obtain ⟨v, free, solves⟩ := free_solutions fun p mem => (basis.each p mem).1
  refine ⟨v, fun c relation => free c (basis.complete _ (fun x o ho => ?_) fun p mem => ?_)⟩
  · exact ((differential_functional w x ho).combine ..).trans (relation x o ho)
  · rw [(basis.each p mem).1.combine]
    exact sum_eq_zero fun l hl => by rw [solves l hl p mem, Semiring.mul_zero]

theorem KernelBasis.directions (basis : KernelBasis A w pins) :
    DirectionsAtLeast A (InKernel A w) pins.length := by
  obtain ⟨each, triangular, -⟩ := basis
  suffices ∃ v : Nat → Weights K, (∀ l, l < pins.length → InKernel A w (v l))
      ∧ IndependentOn (· ∈ pins) pins.length fun l p => p.form (v l) from
    this.imp fun v h => ⟨h.1, fun c zero => h.2 c fun p mem =>
      ((each p mem).1.combine ..).symm.trans ((each p mem).1.zero _ zero)⟩
  induction triangular with
  | nil => exact ⟨fun _ => w, by simp, fun _ _ => by simp⟩
  | @cons q pins unseen _ ih =>
    obtain ⟨⟨_, inKernel, pivot⟩, others⟩ := List.forall_mem_cons.1 each
    obtain ⟨v, kernel, independent⟩ := ih others
    refine ⟨fun l => if l < pins.length then v l else q.vector, fun l _ => ?_, ?_⟩
    · dsimp only; split
      · exact kernel l ‹_›
      · exact inKernel
    exact independent.extend (f := fun v (p : Pin K) => p.form v) pivot unseen

theorem KernelBasis.dimension (basis : KernelBasis A w pins) :
    HasKernelDimension A w pins.length :=
  basis.directions.kernelDimension basis.rankAtLeast

end Certify
