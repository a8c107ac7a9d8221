import Certify.Algebra.Permutation
import Certify.Kernel.FirstLayer
/-! # The rank of dΦ and the dimension of its kernel add up to N -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A : Architecture} {w : Weights K} {k : Nat}

/-- The weights `(t, i, j)` that the architecture reads. -/
def Architecture.coordinates (A : Architecture) : List (Nat × Nat × Nat) :=
  (List.range A.depth).flatMap fun t => (List.range (A.width (t + 1))).flatMap fun i =>
    (List.range (A.width t)).map fun j => (t, i, j)

theorem Architecture.length_coordinates (A : Architecture) : A.coordinates.length = A.weightCount := by
  simp only [coordinates, List.length_flatMap, List.length_map, List.length_range, List.map_const',
    List.sum_replicate_nat]
  obtain ⟨n, hidden, o⟩ := A
  induction hidden generalizing n with
  | nil => rfl
  | cons h rest ih =>
    rw [depth_mk, List.range_succ_eq_map, List.map_cons, List.map_map, List.sum_cons]
    exact congrArg (h.width * n + ·) (ih h.width)

theorem Architecture.nodup_coordinates (A : Architecture) : A.coordinates.Nodup := by
  simp only [coordinates, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
  refine ⟨fun _ _ => ⟨fun _ _ => ?_, ?_⟩, ?_⟩ <;> refine List.nodup_range.imp ?_ <;> grind

/-- `c 0 · v 0 + … + c (k - 1) · v (k - 1)`. -/
def combine (k : Nat) (c : Nat → K) (v : Nat → Weights K) : Weights K :=
  fun t i j => sum k fun l => c l * v l t i j

/-- `φ` is a linear form on the space of weights. -/
structure Functional (A : Architecture) (φ : Weights K → K) : Prop where
  add_mul : ∀ u v a, φ (fun t i j => u t i j + a * v t i j) = φ u + a * φ v
  zero : ∀ v, SameWeights A v (fun _ _ _ => 0) → φ v = 0

theorem Functional.combine {φ : Weights K → K} (linear : Functional A φ) (k : Nat) (c : Nat → K)
    (v : Nat → Weights K) : φ (combine k c v) = sum k fun l => c l * φ (v l) := by
  induction k with
  | zero => exact linear.zero _ fun _ _ _ _ _ _ => rfl
  | succ k ih => rw [sum, ← ih, ← linear.add_mul]; rfl

theorem differential_functional (w : Weights K) (x : Vec K) {o : Nat} (ho : o < A.outputs) :
    Functional A (differential A w · x o) := by
  refine ⟨fun u v a => ?_, fun v zero => ?_⟩
  · simpa only [differential_eq_tangent, Semiring.mul_zero, Semiring.add_zero] using
      tangent_add_mul A.inputs A.hidden w x o a u v (fun _ => 0) fun _ => 0
  · rw [differential_congr (fun _ _ _ _ _ _ => rfl) zero x ho, differential_eq_tangent, tangent_zero]

/-- The directions `v 0, …, v (k - 1)` are independent. -/
def Free (A : Architecture) (k : Nat) (v : Nat → Weights K) : Prop :=
  ∀ c, SameWeights A (combine k c v) (fun _ _ _ => 0) → ∀ l, l < k → c l = 0

omit [Field K] in
theorem sameWeights_iff {v v' : Weights K} :
    SameWeights A v v' ↔ ∀ p ∈ A.coordinates, v p.1 p.2.1 p.2.2 = v' p.1 p.2.1 p.2.2 := by
  simp only [SameWeights, Architecture.coordinates, List.forall_mem_flatMap, List.forall_mem_map,
    List.mem_range]

theorem Free.le {v : Nat → Weights K} (free : Free A k v) : k ≤ A.weightCount :=
  A.length_coordinates ▸ IndependentOn.le_length (f := fun l (p : Nat × Nat × Nat) => v l p.1 p.2.1 p.2.2)
    fun c relation => free c (sameWeights_iff.2 relation)

theorem exists_free (A : Architecture) : ∃ v : Nat → Weights K, Free A A.weightCount v := by
  refine ⟨fun l t i j => if A.coordinates[l]? = some (t, i, j) then 1 else 0, fun c zero l hl => ?_⟩
  have inside := A.length_coordinates ▸ hl
  have := sameWeights_iff.1 zero _ (List.getElem_mem inside)
  rw [combine, sum_single hl fun l' _ other => ?_] at this
  · rwa [if_pos (List.getElem?_eq_getElem inside), Semiring.mul_one] at this
  · rw [if_neg fun same => other ?_, Semiring.mul_zero]
    exact ((List.getElem?_inj inside A.nodup_coordinates).1
      ((List.getElem?_eq_getElem inside).trans same.symm)).symm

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

theorem KernelBasis.rank_le (basis : KernelBasis A w pins) (rank : RankAtLeast A w k) :
    k + pins.length ≤ A.weightCount := by
  obtain ⟨each, triangular, complete⟩ := basis
  suffices ∃ v, ∀ c, InKernel A w (combine (k + pins.length) c v) →
      (∀ p ∈ pins, p.form (combine (k + pins.length) c v) = 0) → ∀ l, l < k + pins.length → c l = 0 by
    obtain ⟨v, h⟩ := this
    exact Free.le (v := v) fun c zero => h c
      (fun x _ ho => (differential_functional w x ho).zero _ zero) fun p mem => (each p mem).1.zero _ zero
  clear complete
  induction triangular with
  | nil =>
    exact rank.imp fun v independent c kernel _ => independent c fun x o ho =>
      ((differential_functional w x ho).combine ..).symm.trans (kernel x o ho)
  | @cons q pins unseen _ ih =>
    obtain ⟨⟨linear, inKernel, pivot⟩, others⟩ := List.forall_mem_cons.1 each
    obtain ⟨v, ih⟩ := ih others
    rw [List.length_cons, ← Nat.add_assoc]
    generalize k + pins.length = m at *
    refine ⟨fun l => if l < m then v l else q.vector, fun c kernel solves => ?_⟩
    have split {φ} (linear : Functional A φ) :
        φ (combine (m + 1) c fun l => if l < m then v l else q.vector)
          = φ (combine m c v) + c m * φ q.vector := by
      simp only [linear.combine, sum, Nat.lt_irrefl, if_false]
      exact congrArg (· + _) (sum_congr fun l hl => by rw [if_pos hl])
    obtain ⟨last, solves⟩ := List.forall_mem_cons.1 solves
    have earlier := ih c
      (fun x o ho => by
        simpa only [kernel x o ho, inKernel x o ho, Semiring.mul_zero, Semiring.add_zero] using
          (split (differential_functional w x ho)).symm)
      fun p mem => by
        simpa only [solves p mem, unseen p mem, Semiring.mul_zero, Semiring.add_zero] using
          (split (others p mem).1).symm
    rw [split linear, linear.combine, sum_eq_zero fun l hl => by
      rw [earlier l hl, Semiring.zero_mul]] at last
    exact Nat.forall_lt_succ_right.2 ⟨earlier, by clear ih split each others; grind⟩

theorem KernelBasis.dimension (basis : KernelBasis A w pins) : HasKernelDimension A w pins.length :=
  ⟨by have := basis.rank_le basis.rankAtLeast; omega, basis.rankAtLeast,
    fun larger => by have := basis.rank_le larger; omega⟩

end Certify
