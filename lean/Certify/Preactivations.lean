import Certify.Algebra.Linear
import Certify.Network.Compare
import Certify.Notions.Polynomial
/-! # The pre-activations of a full parameter are algebraically independent (Lemma 29)

A polynomial that vanishes on the image of a layer is zero: the matrix is surjective, and the
`r`-th powers are dense, one coordinate at a time.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {n : Nat} {p : Vec K → K}

/-- The two properties of a polynomial in `n` variables that the argument uses. -/
structure PolynomialOnCurves (n : Nat) (p : Vec K → K) : Prop where
  reads : ∀ x y, (∀ j, j < n → x j = y j) → p x = p y
  along : ∀ c : K → Vec K, (∀ j, Univariate (c · j)) → Univariate fun τ => p (c τ)

theorem Expression.polynomialOnCurves (P : Expression K (Fin n)) :
    PolynomialOnCurves n fun x => P.eval fun i => x i.val := by
  refine ⟨fun x y same => congrArg P.eval (funext fun i => same i i.isLt), fun c curve => ?_⟩
  induction P with
  | constant c => exact .const c
  | var i => exact curve i
  | add _ _ P Q => exact P.add Q
  | mul _ _ P Q => exact P.mul Q

theorem PolynomialOnCurves.comp_forward (hp : PolynomialOnCurves n p) (m : Nat)
    (hidden : List Hidden)
    (w : Weights K) : PolynomialOnCurves m fun x => p (forward m hidden w x) := by
  have closed : Arithmetic fun (f : K → K) (_ : K) => Univariate f :=
    ⟨.const 0, .const 1, .add, .mul⟩
  exact ⟨fun x y same => hp.reads _ _ fun j hj =>
      realise_congr (A := ⟨m, hidden, n⟩) (fun _ _ _ _ _ _ => rfl) same hj,
    fun c curve => hp.along _ <|
      closed.forward (w := fun _ => w) (w' := w) (y := c 0)
        (fun t i j => .const (w t i j)) curve m hidden⟩

theorem PolynomialOnCurves.eq_zero_of_powers [IsCharP K 0] (hp : PolynomialOnCurves n p) {r : Nat}
    (hr : 0 < r) (vanishes : ∀ x : Vec K, p (fun i => x i ^ r) = 0) (y : Vec K) : p y = 0 := by
  have freed k : ∀ x : Vec K, p (fun i => if i < k then x i else x i ^ r) = 0 := by
    induction k with
    | zero => simpa using vanishes
    | succ k ih =>
      intro x
      have line := hp.along (fun τ i => if i = k then τ else if i < k then x i else x i ^ r)
          fun i => by
        by_cases same : i = k <;> simp only [same, if_true, if_false]
        · exact .id
        · exact .const _
      refine Eq.trans (hp.reads _ _ (by grind)) (line.eq_zero_of_powers hr (fun τ => ?_) (x k))
      exact Eq.trans (hp.reads _ _ (by grind)) (ih fun i => if i = k then τ else x i)
  exact Eq.trans (hp.reads _ _ (by grind)) (freed n y)

/-- A polynomial that vanishes on the pre-activations of a hidden layer is zero. -/
theorem Full.eq_zero_of_preactivation [IsCharP K 0] {A : Architecture} {w : Weights K}
    (full : Full A w)
    (narrowing : A.NonIncreasing) (degrees : ∀ h ∈ A.hidden, 0 < h.degree) {t : Nat}
    (ht : t < A.hidden.length) (hp : PolynomialOnCurves (A.width (t + 1)) p)
    (vanishes : ∀ x, p (preactivation A w t x) = 0) (y : Vec K) : p y = 0 := by
  induction t generalizing A w with
  | zero =>
    obtain ⟨x, image⟩ := (full.independentRows narrowing ht).surjective y
    exact (hp.reads _ _ image).symm.trans (vanishes x)
  | succ t ih =>
    obtain ⟨n, _ | ⟨h, rest⟩, o⟩ := A
    · simp at ht
    obtain ⟨first, later⟩ := List.forall_mem_cons.1 degrees
    have composed := hp.comp_forward h.width (rest.take t) fun t => w (t + 1)
    refine ih full.tail (Architecture.nonIncreasing_cons.1 narrowing).2 later (by simpa using ht) hp
      (composed.eq_zero_of_powers first fun z => ?_)
    obtain ⟨x, image⟩ := (full.independentRows narrowing (t := 0) (by simp)).surjective z
    refine Eq.trans (composed.reads _ _ fun j hj => ?_) (vanishes x)
    rw [power_eq_pow, ← image j hj]
    rfl

/-- Lemma 29: with non-increasing widths, the pre-activations of each hidden layer of a full
parameter are algebraically independent. -/
theorem Full.algebraicallyIndependent [IsCharP K 0] {A : Architecture} {w : Weights K}
    (full : Full A w)
    (narrowing : A.NonIncreasing) (positive : A.Positive) {t : Nat} (ht : t < A.hidden.length) :
    AlgebraicallyIndependent (A.width (t + 1)) (preactivation A w t) := by
  intro P vanishes y
  simpa using full.eq_zero_of_preactivation narrowing (fun h mem => (positive.2.2 h mem).2) ht
    P.polynomialOnCurves vanishes fun i => if hi : i < A.width (t + 1) then y ⟨i, hi⟩ else 0

/-- info: 'Certify.Full.algebraicallyIndependent' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Full.algebraicallyIndependent

end Certify
