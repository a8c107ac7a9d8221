import Certify.Algebra.Span
import Certify.Kernel.Counts
import Certify.Notions.Points
import Certify.Rational.Layers
/-! # The orbit and the kernel at any rational parameter

A parameter is good exactly when the two have the same dimension. Directions are independent if
they are so on a few listed weights, and they lie in the kernel if their images vanish on the
samples.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {A : Architecture} {k : Nat}

/-- A weight `(t, i, j)`. -/
abbrev Coordinate := Nat × Nat × Nat

/-- The direction with these entries. The others are 0. -/
def sparse (entries : List (Coordinate × Rat)) : Weights Rat :=
  fun t i j => (entries.lookup (t, i, j)).getD 0

/-- The direction that rescales neuron `p.2` of layer `p.1`. -/
def rescaling (A : Architecture) (w : Weights Rat) (p : Nat × Nat) : Weights Rat := fun t i j =>
  if (t + 1, i) = p then w t i j else if (t, j) = p then -(A.degree t : Rat) * w t i j else 0

/-- Function `l` is not zero at point `l`, and is zero at the points before. It saves elimination. -/
def checkTriangular (points : List Coordinate) (k : Nat) (f : Nat → Coordinate → Rat) : Bool :=
  points.length == k && (List.range k).all fun l =>
    f l (points.getD l default) != 0 && (points.take l).all (f l · == 0)

/-- The `k` directions are independent on `pivots`, which are weights of the network. -/
def checkFree (A : Architecture) (pivots : List Coordinate) (k : Nat) (v : List (Weights Rat)) :
    Bool :=
  v.length == k && pivots.all (fun (t, i, j) => t < A.depth && i < A.width (t + 1) && j < A.width t)
    && let f l (p : Coordinate) := v.getD l (fun _ _ _ => 0) p.1 p.2.1 p.2.2
      checkTriangular pivots k f || checkIndependent pivots k f

/-- The neurons are hidden. -/
def checkHidden (A : Architecture) (neurons : List (Nat × Nat)) : Bool :=
  neurons.all fun p => 0 < p.1 && p.1 < A.depth

/-- The rescalings of `neurons` are a basis of those of all hidden neurons. For each other neuron,
`others` gives the coefficients in that basis. -/
def checkOrbit (A : Architecture) (w : Weights Rat) (neurons : List (Nat × Nat))
    (pivots : List Coordinate) (others : List ((Nat × Nat) × List Rat)) (k : Nat) : Bool :=
  checkHidden A neurons && checkFree A pivots k (neurons.map (rescaling A w))
    && (List.range A.hidden.length).all fun t => (List.range (A.width (t + 1))).all fun i =>
      neurons.contains (t + 1, i) || A.coordinates.all fun p =>
        rescaling A w (t + 1, i) p.1 p.2.1 p.2.2 == sum k fun l =>
          ((others.lookup (t + 1, i)).getD []).getD l 0 * rescaling A w
            (neurons.getD l (0, 0)) p.1 p.2.1 p.2.2

/-- The rescalings of `neurons` and the `extra` directions are `k` independent kernel vectors. -/
def checkKernel (A : Architecture) (w : Weights Rat) (neurons : List (Nat × Nat))
    (extra : List (Weights Rat)) (pivots : List Coordinate) (k : Nat) : Bool :=
  decide A.Positive && checkHidden A neurons
    && checkFree A pivots k (neurons.map (rescaling A w) ++ extra)
    && extra.all fun v => (samples A).all fun (x, o) => (Unreduced.run A w v x o).slope.toRat == 0

variable [IsCharP K 0] {w : Weights Rat} {neurons : List (Nat × Nat)} {pivots : List Coordinate}

theorem checkTriangular_sound {f : Nat → Coordinate → Rat} (h : checkTriangular pivots k f = true) :
    IndependentOn (· ∈ pivots) k fun l p => (embed (f l p) : K) := by
  simp only [checkTriangular, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.mem_range,
    bne_iff_ne] at h
  obtain ⟨rfl, h⟩ := h
  intro c relation m
  induction m using Nat.strongRecOn with | _ m earlier
  intro hm
  have := relation _ (List.getElem_mem hm)
  rw [sum_single hm fun l hl other => ?_, List.getElem_eq_getD default] at this
  · exact (Field.of_mul_eq_zero this).resolve_right (embed_ne_zero (h m hm).1)
  obtain before | after := Nat.lt_or_gt_of_ne other
  · rw [earlier l before hl, Semiring.zero_mul]
  · have zero := (h l hl).2 _ (List.mem_take_iff_getElem.2 ⟨m, by omega, rfl⟩)
    simp only [zero, embed_zero, Semiring.mul_zero]

theorem checkFree_sound {v : List (Weights Rat)} {S : Weights K → Prop}
    (h : checkFree A pivots k v = true) (each : ∀ u ∈ v, S (embedWeights K u)) :
    DirectionsAtLeast A S k := by
  simp only [checkFree, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨rfl, inside⟩, independent⟩ := h
  have independent := ((Bool.or_eq_true ..).mp independent).elim
    (checkTriangular_sound (K := K)) checkIndependent_sound
  exact ⟨fun l => embedWeights K (v.getD l fun _ _ _ => 0),
    fun l hl => each _ (List.getElem_eq_getD (h := hl) _ ▸ List.getElem_mem hl),
    fun c zero => independent c fun p mem =>
      zero _ (inside p mem).1.1 _ (inside p mem).1.2 _ (inside p mem).2⟩

theorem embed_rescaling (p : Nat × Nat) : embedWeights K (rescaling A w p)
    = orbitDirection A (embedWeights K w) fun t i => if (t, i) = p then 1 else 0 := by
  funext t i j
  simp only [embedWeights, rescaling, orbitDirection]
  split
  · rw [if_neg (by grind)]; grind
  split
  · rw [show -(A.degree t : Rat) = 0 - A.degree t by
      grind, embed_mul, embed_sub, embed_natCast, embed_zero]
    grind
  · rw [embed_zero]; grind

theorem checkHidden_sound (h : checkHidden A neurons = true) :
    ∀ v ∈ neurons.map (rescaling A w), TangentToOrbit A (embedWeights K w) (embedWeights K v) := by
  simp only [checkHidden, List.all_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
  refine List.forall_mem_map.2 fun p mem => embed_rescaling (K := K) p ▸ ?_
  have := h p mem
  exact ⟨_, fun _ => if_neg (by grind), fun _ => if_neg (by grind), fun _ _ _ _ _ _ => rfl⟩

/-- Directions that pass `checkKernel` bound the kernel from below. -/
theorem checkKernel_sound (A : Architecture) (w : Weights Rat) (neurons : List (Nat × Nat))
    (extra : List (Weights Rat)) (pivots : List Coordinate) (k : Nat)
    (h : checkKernel A w neurons extra pivots k = true) :
    DirectionsAtLeast A (InKernel A (embedWeights K w)) k := by
  simp only [checkKernel, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Prod.forall,
    beq_iff_eq,
    Unreduced.run_eq] at h
  obtain ⟨⟨⟨positive, hidden⟩, free⟩, vanishes⟩ := h
  refine checkFree_sound free (List.forall_mem_append.2
    ⟨fun v mem => (checkHidden_sound hidden v mem).inKernel, fun v mem x o ho => ?_⟩)
  exact (realise_differential_isForm A _ _ o).2.eq_zero_of_samples positive ho (fun p sample => by
    simp only [← embed_natCast (K := K), differential_embed, vanishes v mem p o sample, embed_zero])
      x

/-- A basis that passes `checkOrbit` gives the dimension of the orbit. -/
theorem checkOrbit_sound (A : Architecture) (w : Weights Rat) (neurons : List (Nat × Nat))
    (pivots : List Coordinate) (others : List ((Nat × Nat) × List Rat)) (k : Nat)
    (h : checkOrbit A w neurons pivots others k = true) :
    HasDirections A (TangentToOrbit A (embedWeights K w)) k := by
  simp only [checkOrbit, Bool.and_eq_true, List.all_eq_true, List.mem_range, Bool.or_eq_true,
    List.contains_iff_mem, beq_iff_eq] at h
  obtain ⟨⟨hidden, free⟩, spans⟩ := h
  refine ⟨checkFree_sound free (checkHidden_sound hidden), fun ⟨v, tangent, larger⟩ => ?_⟩
  have size : neurons.length = k := by simp [checkFree] at free; exact free.1.1
  let Spanned (v : Weights K) := ∃ c, SameWeights A v
    (combine k c fun l => embedWeights K (rescaling A w (neurons.getD l (0, 0))))
  have closed {n} {v : Nat → Weights K} (c : Vec K) (each : ∀ l, l < n → Spanned (v l)) :
      Spanned (combine n c v) := by
    induction n with
    | zero =>
      exact ⟨fun _ => 0, fun _ _ _ _ _ _ =>
        (sum_eq_zero fun _ _ => Semiring.zero_mul _).symm⟩
    | succ n ih =>
      obtain ⟨a, earlier⟩ := ih fun l hl => each l (by omega)
      obtain ⟨b, last⟩ := each n n.lt_succ_self
      refine ⟨fun l => a l + c n * b l, fun t ht i hi j hj => ?_⟩
      rw [combine, sum, ← combine, earlier t ht i hi j hj, last t ht i hi j hj]
      simp only [combine, mul_sum, ← sum_add, Semiring.right_distrib, Semiring.mul_assoc]
  have generator t (ht : t < A.hidden.length) i (hi : i < A.width (t + 1)) :
      Spanned (embedWeights K (rescaling A w (t + 1, i))) := by
    obtain mem | combination := spans t ht i hi
    · obtain ⟨l, hl, found⟩ := List.getElem_of_mem mem
      refine ⟨unit l, fun _ _ _ _ _ _ => ?_⟩
      rw [combine, sum_single (size ▸ hl) fun _ _ ne => by simp [unit, ne, Semiring.zero_mul]]
      simp [unit, hl, found, Semiring.one_mul]
    · exact ⟨_, sameWeights_iff.2 fun p mem => by
        simp only [embedWeights, combination p mem, embed_sum, embed_mul]; rfl⟩
  have spanned (l : Fin (k + 1)) : Spanned (v l) := by
    obtain ⟨s, input, output, same⟩ := tangent l l.isLt
    refine (closed (fun _ => 1) fun t ht => closed (s (t + 1)) (generator t ht)).imp
      fun c h t ht i hi j hj => Eq.trans ?_ (h t ht i hi j hj)
    have pick t (ht : t ≤ A.depth) i (hi : i < A.width t) : s t i = sum A.hidden.length fun u =>
        sum (A.width (u + 1)) fun m => s (u + 1) m * if (t, i) = (u + 1, m) then 1 else 0 := by
      clear h same generator closed spans tangent
      by_cases inner : 0 < t ∧ t < A.depth
      · obtain _ | t := t
        · omega
        rw [sum_single (Nat.lt_of_succ_lt_succ inner.2) fun _ _ _ => sum_eq_zero (by grind),
          sum_single hi (by grind)]
        grind
      · rw [sum_eq_zero fun _ _ => sum_eq_zero (by grind [Architecture.depth])]
        grind
    rw [same t ht i hi j hj, orbitDirection, pick (t + 1) ht i hi, pick t (by omega) j hj]
    simp only [combine, embed_rescaling, orbitDirection, mul_sum, ← sum_sub, sum_mul]
    clear h same generator closed spans tangent pick
    exact sum_congr fun _ _ => sum_congr (by grind)
  have few : SpannedBy k fun (l : Fin (k + 1)) (p : { p // p ∈ A.coordinates }) =>
    v l p.1.1 p.1.2.1 p.1.2.2 :=
    ⟨_, fun l => (spanned l).imp fun c same p => sameWeights_iff.1 same p.1 p.2⟩
  refine Nat.not_succ_le_self k (few.bound (D := fun _ => True) (a := Fin.ofNat _) fun c relation =>
    larger c (sameWeights_iff.2 fun p mem =>
      Eq.trans (sum_congr fun l hl => ?_) (relation ⟨p, mem⟩ trivial)))
  simp only [Fin.ofNat, Nat.mod_eq_of_lt hl]

end Certify
