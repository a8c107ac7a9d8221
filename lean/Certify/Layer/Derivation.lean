import Certify.Algebra.Span
import Certify.Notions.Polynomial
/-! # A Zariski tangent vector is a derivation of the coordinate ring

It therefore satisfies the linearisation of every rank condition that holds on the image of Φ.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {W : Type} {w : W} {F G : W → K} {n : Nat}

/-- An algebra of functions on `W`, with a derivation at the point `w`. -/
structure Derivation (K : Type) [Field K] {W : Type} (w : W) where
  Regular : (W → K) → Prop
  apply : (W → K) → K
  const (c : K) : Regular (fun _ => c) ∧ apply (fun _ => c) = 0
  add {F G : W → K} : Regular F → Regular G →
    Regular (fun p => F p + G p) ∧ apply (fun p => F p + G p) = apply F + apply G
  mul {F G : W → K} : Regular F → Regular G →
    Regular (fun p => F p * G p) ∧ apply (fun p => F p * G p) = F w * apply G + apply F * G w

open Classical in
theorem ZariskiTangent.derivation {A : Architecture} {w : Weights K} {u : Vec K → Vec K}
    (tangent : ZariskiTangent A (realise A w) u) : ∃ δ : Derivation K w, ∀ x o, o < A.outputs →
      δ.Regular (realise A · x o) ∧ δ.apply (realise A · x o) = u x o := by
  let pull (P : Expression K (Vec K × Fin A.outputs)) w := P.eval (values A.outputs (realise A w))
  let slope (P : Expression K (Vec K × Fin A.outputs)) :=
    P.derivative (values A.outputs (realise A w)) (values A.outputs u)
  let apply F := if h : ∃ P, pull P = F then slope h.choose else 0
  have defined P : apply (pull P) = slope P := by
    have h : ∃ Q, pull Q = pull P := ⟨P, rfl⟩
    have : slope h.choose + (_ * slope P + 0 * _) = 0 :=
      tangent (h.choose.add (.mul (.constant (-1)) P)) fun p => by
        show pull h.choose p + -1 * pull P p = 0
        rw [h.choose_spec]; generalize pull P p = a; grind
    rw [show apply (pull P) = slope h.choose from dif_pos h]
    generalize slope h.choose = a, slope P = b at this ⊢
    simp only [Expression.eval] at this
    grind
  refine ⟨⟨fun F => ∃ P, pull P = F, apply, fun c => ⟨⟨.constant c, rfl⟩, defined (.constant c)⟩,
    ?_, ?_⟩,
    fun x o ho => ⟨⟨.var (x, ⟨o, ho⟩), rfl⟩, defined (.var (x, ⟨o, ho⟩))⟩⟩
  · rintro _ _ ⟨P, rfl⟩ ⟨Q, rfl⟩
    exact ⟨⟨P.add Q, rfl⟩, by rw [defined, defined]; exact defined (P.add Q)⟩
  · rintro _ _ ⟨P, rfl⟩ ⟨Q, rfl⟩
    exact ⟨⟨P.mul Q, rfl⟩, by rw [defined, defined]; exact defined (P.mul Q)⟩

namespace Derivation
variable (δ : Derivation K w)

theorem add_mul (c : K) (hF : δ.Regular F) (hG : δ.Regular G) {H : W → K}
    (same : ∀ p, H p = F p + c * G p) : δ.Regular H ∧ δ.apply H = δ.apply F + c * δ.apply G := by
  obtain ⟨constant, still⟩ := δ.const c
  obtain ⟨product, leibniz⟩ := δ.mul constant hG
  rw [funext same, (δ.add hF product).2, leibniz, still]
  exact ⟨(δ.add hF product).1, by grind⟩

theorem combination (c : Vec K) {F : Nat → W → K} (regular : ∀ i, δ.Regular (F i)) {H : W → K}
    (same : ∀ p, H p = sum n fun i => c i * F i p) :
    δ.Regular H ∧ δ.apply H = sum n fun i => c i * δ.apply (F i) := by
  induction n generalizing H with
  | zero => exact funext same ▸ δ.const 0
  | succ n ih =>
    obtain ⟨earlier, value⟩ := ih fun _ => rfl
    rw [sum, ← value]
    exact δ.add_mul (c n) earlier (regular n) same

/-- The values of a polynomial at large integers determine all its values, linearly. -/
theorem extrapolate [IsCharP K 0] {f : W → K → K} {start : Nat} (degree : ∀ p, DegreeBelow n (f p))
    (regular : ∀ k : Nat, start ≤ k → δ.Regular (f · k)) (t : K) : δ.Regular (f · t) := by
  induction n generalizing f start with
  | zero => exact funext (degree · t) ▸ (δ.const 0).1
  | succ n ih =>
    obtain ⟨q, division⟩ := Classical.axiomOfChoice fun p => (degree p).divide start
    have first := regular start start.le_refl
    refine (δ.add_mul (t - start) first (ih (start := start + 1) (division · |>.1) fun k hk => ?_)
      (division · |>.2 t)).1
    have distinct : (k : K) ≠ start := fun same => by have := natCast_injective same; omega
    refine (δ.add_mul ((k : K) - start)⁻¹ (δ.const 0).1
      (δ.add_mul (-1) (regular k (by omega)) first fun _ => rfl).1 fun p => ?_).1
    rw [(division p).2 k]
    generalize (k : K) = a, (start : K) = b at distinct
    grind

private theorem corner {M : W → Mat K} (regular : ∀ i j, δ.Regular (M · i j))
    (dependent : ∀ p, ¬ IndependentOn (fun _ => True) (n + 1) (M p))
    (diagonal : ∀ i, i ≤ n → ∀ j, j ≤ n → (M w i j ≠ 0 ↔ i = j ∧ i ≠ 0)) : δ.apply (M · 0 0)
    = 0 := by
  induction n generalizing M with
  | zero =>
    have zero p : M p 0 0 = 0 := Classical.byContradiction fun pivot => dependent p <|
      .of_eliminated (p := 0) (fun _ _ _ _ => by omega) trivial pivot
    rw [funext zero, (δ.const 0).2]
  | succ n ih =>
    have pivot := regular (n + 1) (n + 1)
    have cleared i j := δ.add_mul (H := fun p => eliminate (n + 1) (n + 1) (M p) i j) (-1)
      (δ.mul pivot (regular i j)).1 (δ.mul (regular i (n + 1)) (regular (n + 1) j)).1
      fun p => by simp only [eliminate]; grind
    have nonzero := (diagonal _ (Nat.le_refl _) _ (Nat.le_refl _)).2 ⟨rfl, n.succ_ne_zero⟩
    have off {i j} (hi : i ≤ n + 1) (hj : j ≤ n + 1) (other : i ≠ j ∨ i = 0) : M w i j = 0 :=
      Classical.not_not.1 (mt (diagonal i hi j hj).1 (by omega))
    -- The extra factor keeps the rows dependent where the pivot vanishes.
    have := ih (M := fun p i j => M p (n + 1) (n + 1) * eliminate (n + 1) (n + 1) (M p) i j)
      (fun i j => (δ.mul pivot (cleared i j).1).1)
      (fun p independent => by
        obtain ⟨_, _, seen⟩ := independent.exists_ne_zero n.succ_pos
        refine dependent p
          (.of_eliminated (p := n + 1) (fun c relation => independent c fun q _ => ?_)
          trivial fun zero => seen (by simp only [zero, Semiring.zero_mul]))
        rw [← Semiring.mul_zero (M p (n + 1) (n + 1)), ← relation q trivial, mul_sum]
        exact sum_congr fun _ _ => by clear ih diagonal off cleared regular; grind)
      fun i hi j hj => by
        rw [← diagonal i (by omega) j (by omega), eliminate, off (i := i) (j := n + 1) (by omega)
          (by omega) (by omega)]
        clear ih diagonal off cleared regular
        grind
    rw [(δ.mul pivot (cleared 0 0).1).2, (cleared 0 0).2, (δ.mul pivot (regular 0 0)).2,
      (δ.mul (regular 0 _) (regular _ 0)).2] at this
    simp only [eliminate, off (i := 0) (j := 0) (by omega) (by omega) (.inr rfl),
      off (i := 0) (j := n + 1) (by omega) (by omega) (.inr rfl),
      off (i := n + 1) (j := 0) (by omega) (by omega) (by omega)] at this
    clear ih diagonal off cleared regular
    grind

/-- Let a matrix of regular functions have rank at most `n` everywhere, and rank `n` at `w`. Its
derivative vanishes where a row and a column that are zero at `w` cross. -/
theorem linearised_rank {α β : Type} (M : W → α → β → K) (regular : ∀ p q, δ.Regular (M · p q))
    (rank : ∀ w', SpannedBy n (M w')) (row : Nat → α) (column : Nat → β)
    (diagonal : ∀ i, i < n → ∀ j, j < n → (M w (row i) (column j) ≠ 0 ↔ i = j)) {p : α} {q : β}
    (left : ∀ q, M w p q = 0) (right : ∀ p, M w p q = 0) : δ.apply (M · p q) = 0 := by
  let rows : Nat → α | 0 => p | i + 1 => row i
  let columns : Nat → β | 0 => q | j + 1 => column j
  refine δ.corner (n := n) (M := fun w' i j => M w' (rows i) (columns j)) (fun _ _ => regular ..)
    (fun w' independent => Nat.not_succ_le_self n <|
      (rank w').bound (D := fun _ => True) (a := rows)
      fun c relation => independent c fun j _ => relation (columns j) trivial) ?_
  rintro (_ | i) hi (_ | j) hj <;> simp [rows, columns, left, right]
  exact diagonal i hi j hj

end Derivation
end Certify
