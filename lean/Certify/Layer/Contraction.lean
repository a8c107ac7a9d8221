import Certify.Kernel.FirstLayer
import Certify.Layer.Derivation
/-! # Contractions of a layer's tensor, and two rank conditions on them

Contracting `Σ c_i ⊗ l_i^r` with a functional and `r - s` vectors gives `Σ e_i l_i^s`, whose
coefficients are linear in the tensor. A flattening has rank at most `a`. Three quadratic slices,
arranged as a skew 3 × 3 block matrix, have rank at most `2a`.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {n a s : Nat} {w : Weights K} {δ : Derivation K w}
  {e e' : Weights K → Vec K} {X : Nat → Vec K}

/-- `Σ_{i < a} e_i l_i(x)^s` is a regular function of the parameter, for every `x`. -/
def Contraction (δ : Derivation K w) (n a s : Nat) (e : Weights K → Vec K) : Prop :=
  ∀ x, δ.Regular fun p => sum a fun i => e p i * mulVec n (p 0) x i ^ s

/-- Contract `k` more times with the vector `z`. -/
def contract (n : Nat) (e : Weights K → Vec K) (z : Vec K) (k : Nat := 1) : Weights K → Vec K :=
  fun p i => e p i * mulVec n (p 0) z i ^ k

/-- The derivative of a complete contraction. -/
def Derivation.total (δ : Derivation K w) (a : Nat) (e : Weights K → Vec K) : K :=
  δ.apply fun p => sum a (e p)

theorem contract_comm (x z : Vec K) (k l : Nat) :
    contract n (contract n e x k) z l = contract n (contract n e z l) x k := by
  funext p i; simp only [contract]; grind

theorem contract_add (x : Vec K) (k l : Nat) :
    contract n (contract n e x k) x l = contract n e x (k + l) := by
  funext p i; simp only [contract, Semiring.pow_add, Semiring.mul_assoc]

theorem DualBasis.contract (dual : DualBasis a n (w 0) X) (j k : Nat) {i : Nat} (hi : i < a) :
    contract n e (X j) (k + 1) w i = e w i * unit j i := by
  simp only [Certify.contract, dual j i hi, unit]
  split
  · rw [Semiring.one_pow]
  · rw [Semiring.pow_succ, Semiring.mul_zero]

theorem sum_mul_unit {j : Nat} (hj : j < a) (f : Vec K) : sum a (fun i => f i * unit j i) = f j :=
  mulVec_unit hj (fun _ => f) 0

private theorem binomial (y z : K) (s : Nat) : ∃ q, DegreeBelow (s + 1) q
    ∧ q 0 = ((s + 1 : Nat) : K) * z * y ^ s ∧ ∀ t, (y + t * z) ^ (s + 1)
    = y ^ (s + 1) + t * q t := by
  induction s with
  | zero => exact ⟨fun _ => z, ⟨z, _, .zero 0, by grind⟩, by grind, by grind⟩
  | succ s ih =>
    obtain ⟨q, degree, start, expansion⟩ := ih
    have shifted : DegreeBelow (s + 2) fun t => y ^ (s + 1) + t * q t :=
      ⟨_, q, degree, fun _ => rfl⟩
    refine ⟨_, ((DegreeBelow.zero _).add_mul z shifted).add_mul y
      (degree.mono (by omega)), ?_, fun t => ?_⟩
    · simp only [start, Semiring.natCast_succ, Semiring.pow_succ]; grind
    · rw [Semiring.pow_succ, expansion, Semiring.pow_succ y (s + 1)]
      generalize y ^ (s + 1) = Y
      grind

namespace Contraction

theorem zero : Contraction δ n a s fun _ _ => 0 := fun _ =>
  (δ.combination (n := 0) (fun _ => 0) (fun _ => (δ.const 0).1) fun _ => sum_eq_zero (by grind)).1

theorem add_mul (c : K) (he : Contraction δ n a s e) (he' : Contraction δ n a s e') :
    Contraction δ n a s fun p i => e p i + c * e' p i := fun x =>
  (δ.add_mul c (he x) (he' x) fun p => by
    simp only [mul_sum, ← sum_add, Semiring.right_distrib, Semiring.mul_assoc]).1

theorem combination (c : Vec K) {e : Nat → Weights K → Vec K} (he : ∀ j, Contraction δ n a s (e j))
    (m : Nat) : Contraction δ n a s fun p i => sum m fun j => c j * e j p i := by
  induction m with
  | zero => exact zero
  | succ m ih => exact ih.add_mul _ (he m)

variable [IsCharP K 0]

theorem once (he : Contraction δ n a (s + 1) e) (z : Vec K) :
    Contraction δ n a s (contract n e z) := by
  intro x
  obtain ⟨q, hq⟩ := Classical.axiomOfChoice fun (p : Weights K × Nat) =>
    binomial (mulVec n (p.1 0) x p.2) (mulVec n (p.1 0) z p.2) s
  have degree p m : DegreeBelow (s + 1) fun t => sum m fun i => e p i * q (p, i) t := by
    induction m with
    | zero => exact .zero _
    | succ m ih => exact ih.add_mul _ (hq _).1
  have start := δ.extrapolate (start := 1) (degree · a) (fun k hk => by
    have nonzero : (k : K) ≠ 0 := Field.natCast_ne_zero (by omega)
    generalize (k : K) = t at nonzero
    refine (δ.add_mul t⁻¹ (δ.const 0).1
      (δ.add_mul (-1) (he fun j => x j + t * z j) (he x) fun _ => rfl).1 fun p => ?_).1
    simp only [AddCommMonoid.zero_add, mul_sum, ← sum_add, mulVec_add_mul]
    refine sum_congr fun i _ => ?_
    rw [(hq (p, i)).2.2 t]
    generalize mulVec n (p 0) x i ^ (s + 1) = Y
    clear hq degree
    grind) 0
  have nonzero : ((s + 1 : Nat) : K) ≠ 0 := Field.natCast_ne_zero s.succ_ne_zero
  refine (δ.add_mul ((s + 1 : Nat) : K)⁻¹ (δ.const 0).1 start fun p => ?_).1
  simp only [AddCommMonoid.zero_add, mul_sum, (hq _).2.1, contract, Semiring.pow_one]
  generalize ((s + 1 : Nat) : K) = c at nonzero
  clear hq degree
  exact sum_congr fun i _ => by generalize mulVec n (p 0) x i ^ s = Y; grind

theorem many {k : Nat} (he : Contraction δ n a (s + k) e) (z : Vec K) :
    Contraction δ n a s (contract n e z k) := by
  induction k generalizing s with
  | zero => simpa only [Contraction, contract, Semiring.pow_zero, Semiring.mul_one,
      Nat.add_zero] using he
  | succ k ih => exact contract_add (e := e) z k 1 ▸ (ih (by rwa [Nat.add_right_comm])).once z

end Contraction

/-- A complete contraction is linear in its last vector. -/
theorem Contraction.total_sum (he : Contraction δ n a 1 e) (c : Vec K) (Z : Nat → Vec K) {m : Nat}
    {x : Vec K} (same : ∀ j, j < n → x j = sum m fun l => c l * Z l j) :
    δ.total a (contract n e x) = sum m fun l => c l * δ.total a (contract n e (Z l)) := by
  refine (δ.combination c (fun l => he (Z l)) fun p => ?_).2
  have image i : mulVec n (p 0) x i = sum m fun l => c l * mulVec n (p 0) (Z l) i :=
    (sum_congr fun j hj => by rw [same j hj]).trans (mulVec_sum ..)
  unfold contract
  simp only [Semiring.pow_one, image, mul_sum]
  rw [sum_comm]
  exact sum_congr fun _ _ => sum_congr (by grind)

/-- The flattening: along the kernel of the `l_i`, a contraction that is zero stays zero. -/
theorem flattening (dual : DualBasis a n (w 0) X) {basis : Nat → Weights K → Vec K}
    (contractions : ∀ j, Contraction δ n a 1 (basis j))
    (units : ∀ j, j < a → ∀ i, i < a → basis j w i = unit j i) (he : Contraction δ n a 1 e)
    (zero : ∀ i, i < a → e w i = 0) {z : Vec K} (unseen : ∀ i, i < a → mulVec n (w 0) z i = 0) :
    δ.total a (contract n e z) = 0 := by
  refine δ.linearised_rank (n := a) (p := ⟨e, he⟩)
    (fun p (e : { e // Contraction δ n a 1 e }) x => sum a (contract n e.1 x 1 p))
      (fun e x => e.2 x)
    (fun p => ⟨fun i x => mulVec n (p 0) x i ^ 1, fun e => ⟨e.1 p, fun _ => rfl⟩⟩)
    (fun j => ⟨basis j, contractions j⟩) X (fun i hi j hj => ?_)
    (fun _ => sum_eq_zero fun i hi => by simp only [contract, zero i hi, Semiring.zero_mul])
    fun _ => sum_eq_zero fun i hi => by
      simp only [contract, unseen i hi, Semiring.pow_one, Semiring.mul_zero]
  rw [sum_congr fun _ => dual.contract j 0, sum_mul_unit hj]
  simp only [units i hi j hj]
  grind [unit]

/-- The determinant of three vectors of length 3. -/
def triple (p q r : K × K × K) : K :=
  (p.2.1 * q.2.2 - p.2.2 * q.2.1) * r.1 + (p.2.2 * q.1 - p.1 * q.2.2) * r.2.1
    + (p.1 * q.2.1 - p.2.1 * q.1) * r.2.2

private theorem triple_spanned {α : Type} (r : K × K × K) (f g : α → K) :
    SpannedBy 2 fun (p q : (K × K × K) × α) => triple p.1 q.1 r * f p.2 * g q.2 := by
  obtain ⟨c, d, c', d', split⟩ : ∃ c d c' d' : K × K × K → K, ∀ p q,
    triple p q r = c p * d q + c' p * d' q := by
    obtain ⟨x, y, z⟩ := r
    by_cases pivot : x = 0
    · exact ⟨fun p => p.2.2 * y - p.2.1 * z, (·.1), (·.1), fun q => q.2.1 * z - q.2.2 * y, by
        grind [triple]⟩
    · exact ⟨fun p => p.2.1 * x - p.1 * y, fun q => q.2.2 - q.1 * z / x, fun p =>
        p.1 * z - p.2.2 * x,
        fun q => q.2.1 - q.1 * y / x, by grind [triple]⟩
  exact ((SpannedBy.line (fun p : _ × α => c p.1 * f p.2) fun q : _ × α => d q.1 * g q.2).add
    (.line (fun p => c' p.1 * f p.2) fun q => d' q.1 * g q.2)).subfamily
    fun p => ⟨p, fun q => by rw [split]; grind⟩

/-- Strassen's equations: entry `(j, k)` of the derivative of three slices depends linearly on
their `j`-th and `k`-th eigenvalues. -/
theorem commutation [IsCharP K 0] (dual : DualBasis a n (w 0) X) {A B C : Weights K → Vec K}
    (hA : Contraction δ n a 2 A) (hB : Contraction δ n a 2 B) (hC : Contraction δ n a 2 C)
    (invertible : ∀ i, i < a → A w i ≠ 0) (j k : Nat) :
    let entry e := δ.total a (contract n (contract n e (X j)) (X k))
    triple (A w j, B w j, C w j) (A w k, B w k, C w k) (entry A, entry B, entry C) = 0 := by
  let M (w : Weights K) (p q : (K × K × K) × Vec K) := sum a fun i =>
    triple p.1 q.1 (A w i, B w i, C w i) * mulVec n (w 0) p.2 i * mulVec n (w 0) q.2 i
  have linear p q : δ.Regular (M · p q) ∧ δ.apply (M · p q) = triple p.1 q.1
      (δ.total a (contract n (contract n A p.2) q.2), δ.total a (contract n (contract n B p.2) q.2),
        δ.total a (contract n (contract n C p.2) q.2)) := by
    have first := δ.add_mul (triple p.1 q.1 (1, 0, 0)) (δ.const 0).1 (hA.once p.2 q.2) fun _ => rfl
    have second := δ.add_mul (triple p.1 q.1 (0, 1, 0)) first.1 (hB.once p.2 q.2) fun _ => rfl
    have third := δ.add_mul (H := (M · p q)) (triple p.1 q.1 (0, 0, 1)) second.1 (hC.once p.2 q.2)
      fun _ => by
      simp only [AddCommMonoid.zero_add, mul_sum, ← sum_add, contract, Semiring.pow_one]
      clear first second
      exact sum_congr fun _ _ => by simp only [triple]; grind
    refine ⟨third.1, ?_⟩
    rw [third.2, second.2, first.2, (δ.const 0).2]
    show 0 + _ * δ.total a (contract n (contract n A p.2) q.2)
      + _ * δ.total a (contract n (contract n B p.2) q.2)
      + _ * δ.total a (contract n (contract n C p.2) q.2) = _
    clear first second third
    simp only [triple]
    grind
  refine (linear (_, X j) (_, X k)).2.symm.trans <|
    δ.linearised_rank (n := a * 2) M (linear · · |>.1)
    (fun w => .sum (fun i => triple_spanned _ (mulVec n (w 0) · i) (mulVec n (w 0) · i)) a)
    (fun i => (if i % 2 = 0 then (0, 1, 0) else (0, 0, 1), X (i / 2)))
    (fun i => (if i % 2 = 0 then (0, 0, 1) else (0, 1, 0), X (i / 2))) (fun i hi l hl => ?_)
    (fun _ => sum_eq_zero fun i hi => ?_) fun _ => sum_eq_zero fun i hi => ?_ <;> clear linear
  · have inside : l / 2 < a := by omega
    have nonzero := invertible _ inside
    simp only [M]
    rw [sum_congr fun m hm => by rw [dual (l / 2) m hm], sum_mul_unit inside, dual _ _ inside]
    clear invertible M
    by_cases left : i % 2 = 0 <;> by_cases right : l % 2 = 0 <;> by_cases same : l / 2 = i / 2 <;>
      simp only [left, right, unit, same, triple, if_true, if_false] at nonzero ⊢ <;> grind
  · simp only [dual j i hi, unit, triple]; clear M; split <;> grind
  · simp only [dual k i hi, unit, triple]; clear M; split <;> grind

end Certify
