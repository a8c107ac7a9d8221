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

theorem Architecture.length_coordinates (A : Architecture) : A.coordinates.length
    = A.weightCount := by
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
  · rw [differential_congr (fun _ _ _ _ _ _ => rfl) zero x ho, differential_eq_tangent,
      tangent_zero]

omit [Field K] in
theorem sameWeights_iff {v v' : Weights K} :
    SameWeights A v v' ↔ ∀ p ∈ A.coordinates, v p.1 p.2.1 p.2.2 = v' p.1 p.2.1 p.2.2 := by
  simp only [SameWeights, Architecture.coordinates, List.forall_mem_flatMap, List.forall_mem_map,
    List.mem_range]

theorem Free.le {v : Nat → Weights K} (free : Free A k v) : k ≤ A.weightCount :=
  A.length_coordinates ▸ IndependentOn.le_length (f := fun l (p : Nat × Nat × Nat) =>
    v l p.1 p.2.1 p.2.2)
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

theorem rank_add_kernel_le {l : Nat} (rank : RankAtLeast A w k)
    (kernel : DirectionsAtLeast A (InKernel A w) l) : k + l ≤ A.weightCount := by
  obtain ⟨u, independent⟩ := rank
  obtain ⟨v, kernel, free⟩ := kernel
  refine Free.le (v := fun j => if j < k then u j else v (j - k)) fun c zero => ?_
  have split t i j : combine (k + l) c (fun j => if j < k then u j else v (j - k)) t i j
      = combine k c u t i j + 1 * combine l (fun j => c (k + j)) v t i j := by
    simp only [combine, sum_append, Semiring.one_mul]
    congr 1 <;> exact sum_congr (by grind)
  simp only [SameWeights, split] at zero
  have first := independent c fun x o ho => by
    have linear := differential_functional w x ho
    have := linear.zero _ zero
    rwa [linear.add_mul, linear.combine, linear.combine, sum_eq_zero (n := l) fun j hj => by
      rw [kernel j hj x o ho, Semiring.mul_zero], Semiring.mul_zero, Semiring.add_zero] at this
  have second := free (fun j => c (k + j)) fun t ht i hi j hj => by
    have := zero t ht i hi j hj
    rwa [combine, sum_eq_zero fun j hj => by rw [first j hj, Semiring.zero_mul], Semiring.one_mul,
      AddCommMonoid.zero_add] at this
  intro j hj
  by_cases early : j < k
  · exact first j early
  · simpa [Nat.add_sub_cancel' (Nat.not_lt.1 early)] using second (j - k) (by omega)

theorem DirectionsAtLeast.kernelDimension (kernel : DirectionsAtLeast A (InKernel A w) k)
    (rank : RankAtLeast A w (A.weightCount - k)) : HasKernelDimension A w k :=
  have := rank_add_kernel_le rank kernel
  ⟨⟨kernel, fun larger => by have := rank_add_kernel_le rank larger; omega⟩, rank,
    fun larger => by have := rank_add_kernel_le larger kernel; omega⟩

theorem rankAtLeast_zero : RankAtLeast A w 0 := ⟨fun _ => w, fun _ _ _ _ => by omega⟩

end Certify
