import Certify.Algebra.Sorting
/-! # The mixed terms `y_i^(r-1) y_j G(y^r)` are independent

Modulo `r`, their exponents tell the pairs `(i, j)` apart, except that `(i, j)` and `(j, i)` share
a class when `r = 2`.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {r n : Nat}

theorem PolynomialOnCurves.const (a : K) : PolynomialOnCurves n fun _ => a :=
  ⟨fun _ _ _ => rfl, fun _ _ => .const a⟩

theorem PolynomialOnCurves.map₂ {p q : Vec K → K} (hp : PolynomialOnCurves n p)
    (hq : PolynomialOnCurves n q) (f : K → K → K)
    (closed : ∀ {a b : K → K}, Univariate a → Univariate b → Univariate fun t => f (a t) (b t)) :
    PolynomialOnCurves n fun u => f (p u) (q u) :=
  ⟨fun x y same => by rw [hp.reads x y same, hq.reads x y same],
    fun c curve => closed (hp.along c curve) (hq.along c curve)⟩

theorem PolynomialOnCurves.scale {p : Vec K → K} (hp : PolynomialOnCurves n p) (a : K) :
    PolynomialOnCurves n fun u => a * p u :=
  (const a).map₂ hp _ .mul

variable [IsCharP K 0]

theorem mixed_terms {rows columns i j : Nat} {S : Vec K → K} {G : Nat → Nat → Vec K → K}
    (hr : 2 ≤ r) (hS : PolynomialOnCurves n S) (hG : ∀ k l, PolynomialOnCurves n (G k l))
    (zero : ∀ y : Vec K, S (fun i => y i ^ r) + sum rows (fun k => sum columns fun l =>
      y k ^ (r - 1) * y l * G k l fun i => y i ^ r) = 0)
    (hi : i < rows) (hj : j < columns) (wide : rows ≤ columns) (distinct : i ≠ j) (u : Vec K) :
    G i j u + (if r = 2 ∧ j < rows then 1 else 0) * G j i u = 0 := by
  let e (m k l : Nat) := (if k = m then r - 1 else 0) + (if l = m then 1 else 0)
  let F k l (y : Vec K) := y k ^ (r - 1) * y l * G k l fun i => y i ^ r
  have graded m k l : Graded r m (e m k l) (F k l) := by
    simpa only [Semiring.pow_one, Nat.add_zero] using
      ((Graded.coordinate_pow (m := m) k (r - 1)).mul (.coordinate_pow l 1)).mul (.powers (hG k l))
  have classes m k l : e m k l % r = if k = m ∧ l = m then 0 else e m k l := by
    split
    · rw [show e m k l = r by grind, Nat.mod_self]
    · exact Nat.mod_eq_of_lt (by grind)
  have once := sum_class_eq_zero (c := r - 1) (.powers hS) (graded i) zero (by omega)
  have twice := sum_class_eq_zero (r := r) (m := j) (c := 1) (e := e j) (.const 0)
    (F := fun k l y => if e i k l % r = r - 1 then F k l y else 0) (fun k l => by
      by_cases kept : e i k l % r = r - 1 <;> simp only [kept, if_true, if_false]
      · exact graded j k l
      · exact fun _ => ⟨_, .const 0, by grind⟩)
    (fun y => by rw [once, Semiring.add_zero]) Nat.one_pos
  have polynomial := (hG i j).map₂ ((hG j i).scale (if r = 2 ∧ j < rows then 1 else 0)) _ .add
  refine polynomial.eq_zero_of_powers (r := r) (by omega) ?_ u
  refine (Graded.powers (m := i) polynomial).cancel fun y hy => ?_
  refine (Field.of_mul_eq_zero (((Graded.coordinate_pow (m := j) i (r - 1)).mul
    (.powers (r := r) polynomial)).cancel (fun y hy => ?_) y)).resolve_left
    (mt (Field.of_pow_eq_zero _ _) hy)
  have kept k l : (if e j k l % r = 1 then if e i k l % r = r - 1 then F k l y else 0 else 0)
      = (if k = i ∧ l = j then F i j y else 0) + if r = 2 ∧ k = j ∧ l = i then F j i y else 0 := by
    simp only [classes]
    generalize F = F'
    simp only [e]
    clear classes once twice graded zero polynomial
    by_cases k = i <;> by_cases k = j <;> by_cases l = i <;> by_cases l = j <;> grind
  have := twice y
  simp only [kept, sum_add] at this
  rw [sum_single hi fun _ _ _ => sum_eq_zero (by grind), sum_single hj (by grind)] at this
  by_cases shared : r = 2 ∧ j < rows
  · rw [sum_single shared.2 fun _ _ _ => sum_eq_zero (by grind),
      sum_single (i := i) (by omega) (by grind)] at this
    obtain ⟨rfl, _⟩ := shared
    simp [*, F, Semiring.pow_one] at this ⊢
    grind
  · rw [sum_eq_zero fun _ _ => sum_eq_zero (by grind)] at this
    simp only [F, and_self, if_true, shared, if_false] at this ⊢
    grind

/-- If `Σ y_k^(r-1) G_k(y^r)` is zero, so is each `G_k`. Multiply by a new variable. -/
theorem gradient_terms {i : Nat} {G : Nat → Vec K → K} {rows : Nat} (hr : 2 ≤ r)
    (hG : ∀ k, PolynomialOnCurves n (G k))
    (zero : ∀ y : Vec K, sum rows (fun k => y k ^ (r - 1) * G k fun i => y i ^ r) = 0)
    (hi : i < rows) (u : Vec K) : G i u = 0 := by
  have := mixed_terms (rows := rows) (G := fun k l u => (if l = rows then 1 else 0) * G k u) hr
    (.const 0)
    (fun k _ => (hG k).scale _) (fun y => by
      rw [sum_congr (g := fun k => y rows * (y k ^ (r - 1) * G k fun i => y i ^ r)) fun k _ => by
        rw [sum_single rows.lt_succ_self (by grind)]; grind, ← mul_sum, zero]
      grind) hi rows.lt_succ_self rows.le_succ (by omega) u
  grind

end Certify
