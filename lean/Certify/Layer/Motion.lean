import Certify.Layer.Contraction
/-! # How a Zariski tangent vector moves the forms of a layer point

The flattening gives the motion of each `l_i` out of their span, and Strassen's equations give the
motion within it. Every contraction then obeys the product rule.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] [IsCharP K 0] {n a : Nat} {w : Weights K} {δ : Derivation K w}
  {X : Nat → Vec K}

/-- Some slice has no zero eigenvalue. -/
theorem exists_invertible (each : ∀ i, i < a → ∃ e, Contraction δ n a 2 e ∧ e w i ≠ 0) :
    ∀ m, m ≤ a → ∃ e, Contraction δ n a 2 e ∧ ∀ i, i < m → e w i ≠ 0 := by
  intro m le
  induction m with
  | zero => exact ⟨_, .zero, by omega⟩
  | succ m ih =>
    obtain ⟨e, he, earlier⟩ := ih (by omega)
    obtain ⟨e', he', last⟩ := each m le
    obtain ⟨t, nonzero⟩ := (Eventually.all (n := m + 1) fun i hi =>
      ((Univariate.const (e w i)).add (.mul .id (.const (e' w i)))).eventually_ne_zero
        (a := if i < m then 0 else 1 - e w i / e' w i) (by grind)).witness
    exact ⟨_, he.add_mul t he', nonzero⟩

/-- The motion of the `l_i` within their span. -/
theorem exists_turn (dual : DualBasis a n (w 0) X) {A : Weights K → Vec K}
    (hA : Contraction δ n a 2 A) (invertible : ∀ i, i < a → A w i ≠ 0)
    (apart : ∀ k, k < a → ∀ j, j < k → ∃ B, Contraction δ n a 2 B
    ∧ A w j * B w k - B w j * A w k ≠ 0) :
    ∃ turn : Mat K, (∀ j, turn j j = 0) ∧ ∀ j, j < a → ∀ k, k < a → j ≠ k
    → ∀ e, Contraction δ n a 2 e →
      δ.total a (contract n (contract n e (X j)) (X k)) = turn j k * e w j + turn k j * e w k := by
  have pair (p : Nat × Nat) : ∃ c : K × K, p.1 < p.2 → p.2 < a → ∀ e, Contraction δ n a 2 e →
      δ.total a (contract n (contract n e (X p.1)) (X p.2)) = c.1 * e w p.1 + c.2 * e w p.2 := by
    obtain ⟨j, k⟩ := p
    by_cases inside : j < k ∧ k < a
    · obtain ⟨B, hB, minor⟩ := apart k inside.2 j inside.1
      have equation e he := commutation (C := e) dual hA hB he invertible j k
      simp only [triple] at equation
      generalize δ.total a (contract n (contract n A (X j)) (X k)) = p,
        δ.total a (contract n (contract n B (X j)) (X k)) = q at equation
      obtain ⟨d, inverse⟩ : ∃ d, (A w j * B w k - B w j * A w k) * d = 1 :=
        ⟨_, Field.mul_inv_cancel minor⟩
      exact ⟨((p * B w k - q * A w k) * d, (q * A w j - p * B w j) * d), fun _ _ e he => by
        have := equation e he; clear equation apart invertible; grind⟩
    · exact ⟨(0, 0), by omega⟩
  obtain ⟨c, hc⟩ := Classical.axiomOfChoice pair
  refine ⟨fun j k => if j < k then (c (j, k)).1 else if k < j then (c (k, j)).2 else 0, by simp,
    fun j hj k hk distinct e he => ?_⟩
  obtain order | order := Nat.lt_or_gt_of_ne distinct
  · simpa only [order, Nat.lt_asymm order, if_true, if_false] using hc (j, k) order hk e he
  · rw [contract_comm, hc (k, j) order hj e he, Semiring.add_comm]
    simp only [order, Nat.lt_asymm order, if_true, if_false]

omit [IsCharP K 0] in
/-- The motion of the `l_i` out of their span. -/
theorem exists_drift (dual : DualBasis a n (w 0) X) {basis : Nat → Weights K → Vec K}
    (contractions : ∀ j, Contraction δ n a 1 (basis j))
    (units : ∀ j, j < a → ∀ i, i < a → basis j w i = unit j i) :
    ∃ drift : Mat K, ∀ e, Contraction δ n a 1 e → ∀ x, δ.total a (contract n e x) = sum a fun j =>
      mulVec n (w 0) x j * δ.total a (contract n e (X j)) + e w j * mulVec n drift x j := by
  let z (x : Vec K) : Vec K := fun t => x t + -1 * sum a fun l => mulVec n (w 0) x l * X l t
  have split {e} (he : Contraction δ n a 1 e) x : δ.total a (contract n e x) = sum a (fun j =>
      mulVec n (w 0) x j * δ.total a (contract n e (X j))) + δ.total a (contract n e (z x)) := by
    rw [he.total_sum (m := a + 1) (x := x) (fun l => if l < a then mulVec n (w 0) x l else 1)
      (fun l => if l < a then X l else z x) fun t _ => ?_]
    · simp only [sum, Nat.lt_irrefl, if_false, Semiring.one_mul]
      exact congrArg (· + _) (sum_congr fun l hl => by simp only [hl, if_true])
    · rw [sum, sum_congr (g := fun l => mulVec n (w 0) x l * X l t) fun l hl => by
        simp only [hl, if_true]]
      simp only [Nat.lt_irrefl, if_false, z]
      grind
  refine ⟨fun j t => δ.total a (contract n (basis j) (unit t))
    - sum a fun l => w 0 l t * δ.total a (contract n (basis j) (X l)), fun e he x => ?_⟩
  have flat := flattening dual contractions units (z := z x)
    (he.add_mul (-1) (.combination (e w) contractions a)) (fun i hi => by
      rw [sum_single hi fun j hj _ => by rw [units j hj i hi]; grind [unit], units i hi i hi]
      grind [unit])
    fun i hi => by rw [mulVec_add_mul, dual.combination _ hi]; grind
  have parts := δ.combination (n := a) (e w) (fun j => contractions j (z x)) fun _ => rfl
  have whole := δ.add_mul (H := fun p => sum a (contract n
      (fun p i => e p i + -1 * sum a fun j => e w j * basis j p i) (z x) 1 p)) (-1)
        (he (z x)) parts.1
    fun p => by
      unfold contract
      simp only [Semiring.right_distrib, sum_add, Semiring.mul_assoc, sum_mul, mul_sum]
      rw [sum_comm]
  have through : δ.total a (contract n e (z x))
      = sum a fun j => e w j * δ.total a (contract n (basis j) (z x)) := by
    have cancel {p q : K} (h : 0 = p + -1 * q) : p = q := by grind
    exact (cancel (flat.symm.trans whole.2)).trans parts.2
  rw [split he x, through, sum_add]
  refine congrArg (_ + ·) (sum_congr fun j _ => congrArg (_ * ·) ?_)
  have cancel {p q s t : K} (h : p = q + s) (h' : t = p - q) : s = t := by grind
  refine cancel (split (contractions j) x) ?_
  rw [(contractions j).total_sum (m := n) (x := x) x unit fun t ht => by
    rw [sum_single ht (by grind [unit])]; grind [unit]]
  simp only [mulVec, sum_mul]
  rw [sum_comm, ← sum_sub]
  refine sum_congr fun t _ => ?_
  rw [sum_congr (f := fun l => w 0 l t * x t * _)
    (g := fun l => w 0 l t * δ.total a (contract n (basis j) (X l)) * x t) fun _ _ => by
      rw [Semiring.mul_assoc, CommSemiring.mul_comm (x t), Semiring.mul_assoc], ← sum_mul]
  clear flat parts whole through split
  grind

/-- The product rule, for a tangent vector that moves `l_j` by row `j` of `m`. -/
theorem exists_motion (dual : DualBasis a n (w 0) X) {turn drift : Mat K}
    (diagonal : ∀ j, turn j j = 0)
    (turns : ∀ j, j < a → ∀ k, k < a → j ≠ k → ∀ e, Contraction δ n a 2 e →
      δ.total a (contract n (contract n e (X j)) (X k)) = turn j k * e w j + turn k j * e w k)
    (drifts : ∀ e, Contraction δ n a 1 e → ∀ x, δ.total a (contract n e x) = sum a fun j =>
      mulVec n (w 0) x j * δ.total a (contract n e (X j)) + e w j * mulVec n drift x j) :
    ∃ m : Mat K, ∀ s e, Contraction δ n a (s + 2) e → ∀ x,
      δ.total a (contract n e x (s + 2)) = sum a fun j =>
        mulVec n (w 0) x j ^ (s + 2) * δ.total a (contract n e (X j) (s + 2))
          + ((s + 2 : Nat) : K) * e w j * mulVec n (w 0) x j ^ (s + 1) * mulVec n m x j := by
  obtain ⟨m, motion⟩ : ∃ m : Mat K, ∀ x j,
      mulVec n m x j = mulVec n drift x j + sum a fun k => turn j k * mulVec n (w 0) x k :=
    ⟨fun j t => drift j t + sum a fun k => turn j k * w 0 k t, fun x j => by
      simp only [mulVec, Semiring.right_distrib, sum_add, sum_mul, mul_sum, Semiring.mul_assoc]
      rw [sum_comm]⟩
  have mixed {e} (he : Contraction δ n a 2 e) {j} (hj : j < a) x :
      δ.total a (contract n (contract n e (X j)) x)
        = mulVec n (w 0) x j * δ.total a (contract n e (X j) 2) + e w j * mulVec n m x j
          + sum a fun k => turn k j * e w k * mulVec n (w 0) x k := by
    rw [drifts _ (he.once _), motion, sum_congr (g := fun k =>
      (mulVec n (w 0) x j * δ.total a (contract n e (X j) 2) + e w j * mulVec n drift x j) * unit j
        k
        + e w j * (turn j k * mulVec n (w 0) x k) + turn k j * e w k * mulVec n (w 0) x k)
      fun k hk => ?_, sum_add, sum_add, sum_mul_unit hj, ← mul_sum]
    · simp only [Semiring.left_distrib, Semiring.add_assoc]
    rw [dual.contract j 0 hk, unit]
    split <;> rename_i same
    · rw [same, contract_add, diagonal]; clear turns drifts motion; grind
    · rw [turns j hj k hk (Ne.symm same) e he]; clear turns drifts motion; grind
  refine ⟨m, fun s => ?_⟩
  induction s with
  | zero =>
    intro e he x
    rw [← contract_add x 1 1, drifts _ (he.once x), sum_congr (g := fun j =>
      (mulVec n (w 0) x j ^ (0 + 2) * δ.total a (contract n e (X j) (0 + 2))
        + ((0 + 2 : Nat) : K) * e w j * mulVec n (w 0) x j ^ (0 + 1) * mulVec n m x j)
        + (mulVec n (w 0) x j * sum a (fun k => turn k j * e w k * mulVec n (w 0) x k)
          - e w j * mulVec n (w 0) x j * sum a fun k => turn j k * mulVec n (w 0) x k))
      fun j hj => ?_, sum_add, sum_sub]
    · have cancel {p q s : K} (same : q = s) : p + (q - s) = p := by grind
      refine cancel ?_
      simp only [mul_sum]
      rw [sum_comm]
      clear turns drifts motion mixed
      exact sum_congr fun _ _ => sum_congr (by grind)
    rw [contract_comm, mixed he hj, motion, contract]
    clear turns drifts motion mixed
    grind
  | succ s ih =>
    intro e he x
    rw [show s + 1 + 2 = 1 + (s + 2) by omega, ← contract_add, ih _ (he.once x)]
    refine sum_congr fun j hj => ?_
    have slice : Contraction δ n a 2 (contract n e (X j) (s + 1)) := .many (Nat.add_comm .. ▸ he) _
    have := mixed slice hj x
    rw [sum_eq_zero fun k hk => by
      rw [dual.contract j s hk, unit]; split <;> simp [*, Semiring.mul_zero, Semiring.zero_mul],
      contract_add, contract_add, dual.contract j s hj] at this
    rw [contract_comm, this, show 1 + (s + 2) = s + 1 + 2 by omega]
    simp only [contract, unit, if_true, Semiring.pow_succ, Semiring.pow_zero, Semiring.natCast_succ]
    generalize mulVec n (w 0) x j ^ s = Y
    clear turns drifts motion mixed ih this
    grind

end Certify
