import Certify.Algebra.Permutation
import Certify.Network.Compare
/-! # Symmetries preserve the function and fullness (Lemma 10) -/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {A : Architecture}

theorem pow_ne_zero_of_ne_zero {a : K} (ha : a ≠ 0) (r : Nat) : a ^ r ≠ 0 :=
  fun zero => ha (Field.of_pow_eq_zero a r zero)

/-- Rescalings and permutations preserve the function. -/
theorem Symmetry.sameFunction (g : Symmetry K A) (w : Weights K) : SameFunction A (g.act w) w := by
  intro x o ho
  have := realise_layerwise (A := A) rfl (w := g.act w) (w' := w) (x := x) (y := x)
    (fun t x y => ∀ i, i < A.width t → x i = g.scale t i * y (g.source t i))
    (fun t x y => ∀ i, i < A.width t → x i = g.scale t i ^ A.degree t * y (g.source t i))
    (fun t ht x y moved i _ => by
      rw [mulVec, mulVec, ← (g.permutes t (by omega)).sum_eq fun j => w t _ j * y j, mul_sum]
      refine sum_congr fun j hj => ?_
      have := pow_ne_zero_of_ne_zero (g.scale_ne_zero t (by omega) j hj) (A.degree t)
      rw [moved j hj, act]
      grind)
    (fun t _ x y moved i hi => by simp only [power_eq_pow, moved i hi, CommSemiring.mul_pow])
    (fun i hi => by simp [g.fixes_inputs i hi, Semiring.one_pow, Semiring.one_mul])
    o (by simpa using ho)
  simpa [g.fixes_outputs o ho, Semiring.one_mul] using this

theorem SameOrbit.sameFunction {w w' : Weights K} (h : SameOrbit A w w') : SameFunction A w w' :=
  let ⟨g, same⟩ := h
  fun x o ho => (g.sameFunction w x o ho).symm.trans (same.sameFunction x o ho)

/-- Scaling and permuting the rows and the columns keeps the rows independent. -/
theorem IndependentRows.rearranged {rows columns : Nat} {m m' : Mat K} {p q : Nat → Nat}
    (a b : Vec K)
    (h : IndependentRows rows columns m) (hp : IsPermutation rows p) (hq : IsPermutation columns q)
    (ha : ∀ i, i < rows → a i ≠ 0) (hb : ∀ j, j < columns → b j ≠ 0)
    (entries : ∀ i j, m' i j = a i * m (p i) (q j) * b j) : IndependentRows rows columns m' := by
  intro c relation i hi
  let c' k := sum rows fun i => if p i = k then c i * a i else 0
  have moved i (hi : i < rows) : c' (p i) = c i * a i :=
    (sum_single hi fun k hk other => if_neg fun same => other (hp.2 k hk i hi same)).trans
      (if_pos rfl)
  have zero := h c' (fun k hk => by
    obtain ⟨j, hj, rfl⟩ := hq.surjective hk
    have := relation j hj
    rw [sum_congr (g := fun i => c' (p i) * m (p i) (q j) * b j)
      fun i hi => by rw [moved i hi, entries]; grind, ← sum_mul,
      hp.sum_eq fun k => c' k * m k (q j)] at this
    exact (Field.of_mul_eq_zero this).resolve_right (hb j hj)) (p i) (hp.1 i hi)
  rw [moved i hi] at zero
  exact (Field.of_mul_eq_zero zero).resolve_right (ha i hi)

/-- Lemma 10: rescalings and permutations preserve fullness. -/
theorem Symmetry.full (g : Symmetry K A) {w : Weights K} (full : Full A w) : Full A (g.act w) := by
  have inverse t (ht : t < A.depth) j (hj : j < A.width t) : (g.scale t j ^ A.degree t)⁻¹ ≠ 0 :=
    mt Field.inv_eq_zero_iff.1 (pow_ne_zero_of_ne_zero (g.scale_ne_zero t (by omega) j hj) _)
  have entries t i j : g.act w t i j = _ := Field.div_eq_mul_inv ..
  refine ⟨fun t ht => ?_, fun t ht hidden j hj => ?_⟩
  · have rank := full.rank t ht
    have rows := g.permutes (t + 1) ht
    have columns := g.permutes t (by omega)
    unfold MaximalRank at rank ⊢
    split at rank <;> rename_i shape
    · rw [if_pos shape]
      exact rank.rearranged _ _ rows columns (g.scale_ne_zero _ ht) (inverse t ht) (entries t)
    · rw [if_neg shape]
      exact rank.rearranged _ _ columns rows (inverse t ht) (g.scale_ne_zero _ ht)
        fun j i => by rw [entries]; grind
  · obtain ⟨k, hk, nonzero⟩ := full.column t ht hidden _ ((g.permutes t (by omega)).1 j hj)
    obtain ⟨i, hi, rfl⟩ := (g.permutes (t + 1) ht).surjective hk
    refine ⟨i, hi, fun zero => ?_⟩
    rw [entries] at zero
    exact (Field.of_mul_eq_zero zero).elim
      (fun zero => (Field.of_mul_eq_zero zero).elim (g.scale_ne_zero _ ht i hi) nonzero)
        (inverse t ht j hj)

/-- The tangent directions of the orbit lie in the kernel of dΦ. -/
theorem TangentToOrbit.inKernel {w v : Weights K} (h : TangentToOrbit A w v) : InKernel A w v := by
  obtain ⟨s, input, output, same⟩ := h
  intro x o ho
  have := realise_layerwise (A := A) rfl (w := fun t i j => Dual.mk (w t i j) (v t i j)) (w' := w)
    (x := fun j => ⟨x j, 0⟩) (y := x)
    (fun t x _ => ∀ i, i < A.width t → (x i).slope = s t i * (x i).value)
    (fun t x _ => ∀ i, i < A.width t → (x i).slope = (A.degree t : K) * s t i * (x i).value)
    (fun t ht x _ scaled i hi => by
      simp only [mulVec, Dual.sum_eq, mul_sum, Dual.value_mul, Dual.slope_mul]
      refine sum_congr fun j hj => ?_
      rw [scaled j hj, same t ht i hi j hj, orbitDirection]
      grind)
    (fun t _ x _ scaled i hi => by
      simp only [Dual.power_eq, scaled i hi]
      cases A.degree (t + 1) <;>
        simp only [Semiring.natCast_zero, Nat.add_sub_cancel, Semiring.pow_succ] <;> grind)
    (fun i _ => by simp only [input]; grind) o (by simpa using ho)
  rwa [output, Semiring.zero_mul] at this

/-- info: 'Certify.Symmetry.sameFunction' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Symmetry.sameFunction

/-- info: 'Certify.SameOrbit.sameFunction' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms SameOrbit.sameFunction

/-- info: 'Certify.Symmetry.full' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Symmetry.full

/-- info: 'Certify.TangentToOrbit.inKernel' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms TangentToOrbit.inKernel

end Certify
