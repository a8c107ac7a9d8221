import Certify.Notions.Univariate
import Certify.Sum
/-! # Polynomial functions of one variable

In characteristic 0, a polynomial function that is not zero has no large natural number as a root.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {p q : K → K} {n : Nat}

namespace DegreeBelow

theorem congr (hp : DegreeBelow n p) (same : ∀ t, p t = q t) : DegreeBelow n q :=
  funext same ▸ hp

theorem zero (n : Nat) : DegreeBelow n fun _ : K => 0 := by
  induction n with
  | zero => exact fun _ => rfl
  | succ n ih => exact ⟨0, _, ih, by grind⟩

theorem mono {m : Nat} (hp : DegreeBelow n p) (le : n ≤ m) : DegreeBelow m p := by
  induction n generalizing p m with
  | zero => exact (zero m).congr fun t => (hp t).symm
  | succ n ih =>
    obtain ⟨c, q, hq, eq⟩ := hp
    obtain ⟨m, rfl⟩ : ∃ k, m = k + 1 := ⟨m - 1, by omega⟩
    exact ⟨c, q, ih hq (by omega), eq⟩

theorem add_mul (a : K) (hp : DegreeBelow n p) (hq : DegreeBelow n q) :
    DegreeBelow n fun t => p t + a * q t := by
  induction n generalizing p q with
  | zero => intro t; have := hp t; have := hq t; grind
  | succ n ih =>
    obtain ⟨c, p', hp', _⟩ := hp
    obtain ⟨d, q', hq', _⟩ := hq
    exact ⟨c + a * d, _, ih hp' hq', by grind⟩

/-- Division by `t - a`. -/
theorem divide (hp : DegreeBelow (n + 1) p) (a : K) :
    ∃ q, DegreeBelow n q ∧ ∀ t, p t = p a + (t - a) * q t := by
  induction n generalizing p with
  | zero =>
    obtain ⟨c, q, hq, eq⟩ := hp
    exact ⟨q, hq, fun t => by rw [eq t, eq a, hq t, hq a]; grind⟩
  | succ n ih =>
    obtain ⟨c, q, hq, eq⟩ := hp
    obtain ⟨s, hs, division⟩ := ih hq
    exact ⟨_, hq.add_mul a (hs.mono n.le_succ), fun t => by
      rw [eq t, eq a]; have := division t; grind⟩

end DegreeBelow

namespace Univariate

theorem congr (hp : Univariate p) (same : ∀ t, p t = q t) : Univariate q := funext same ▸ hp

theorem const (c : K) : Univariate fun _ => c := ⟨1, c, _, .zero 0, by grind⟩

theorem id : Univariate fun t : K => t := ⟨2, 0, fun _ => 1, ⟨1, _, .zero 0, by grind⟩, by grind⟩

theorem add_mul (a : K) (hp : Univariate p) (hq : Univariate q) :
    Univariate fun t => p t + a * q t :=
  let ⟨n, hp⟩ := hp
  let ⟨m, hq⟩ := hq
  ⟨n + m, (hp.mono (by omega)).add_mul a (hq.mono (by omega))⟩

theorem add (hp : Univariate p) (hq : Univariate q) : Univariate fun t => p t + q t :=
  (hp.add_mul 1 hq).congr (by grind)

theorem sub (hp : Univariate p) (hq : Univariate q) : Univariate fun t => p t - q t :=
  (hp.add_mul (-1) hq).congr (by grind)

theorem mul (hp : Univariate p) (hq : Univariate q) : Univariate fun t => p t * q t := by
  obtain ⟨n, hp⟩ := hp
  induction n generalizing p with
  | zero => exact (const 0).congr fun t => by rw [hp t, Semiring.zero_mul]
  | succ n ih =>
    obtain ⟨c, p', hp', eq⟩ := hp
    obtain ⟨m, product⟩ := ih hp'
    have shifted : Univariate fun t => 0 + t * (p' t * q t) := ⟨m + 1, 0, _, product, fun _ => rfl⟩
    exact (shifted.add_mul c hq).congr fun t => by rw [eq t]; grind

theorem pow (hp : Univariate p) (r : Nat) : Univariate fun t => p t ^ r := by
  induction r with
  | zero => simpa only [Semiring.pow_zero] using const 1
  | succ r ih => simpa only [Semiring.pow_succ] using ih.mul hp

theorem sum {f : Nat → K → K} (h : ∀ i, i < n → Univariate (f i)) :
    Univariate fun t => sum n fun i => f i t := by
  induction n with
  | zero => exact const 0
  | succ n ih => exact (ih fun i hi => h i (by omega)).add (h n n.lt_succ_self)

end Univariate

/-- `P` holds at every large natural number. -/
def Eventually (P : K → Prop) : Prop := ∃ start : Nat, ∀ k : Nat, start ≤ k → P k

namespace Eventually
variable {P Q : K → Prop}

theorem mono (h : Eventually P) (implies : ∀ t, P t → Q t) : Eventually Q :=
  h.imp fun _ h k hk => implies _ (h k hk)

theorem and (hP : Eventually P) (hQ : Eventually Q) : Eventually fun t => P t ∧ Q t :=
  let ⟨a, hP⟩ := hP
  let ⟨b, hQ⟩ := hQ
  ⟨a + b, fun k _ => ⟨hP k (by omega), hQ k (by omega)⟩⟩

theorem all {P : Nat → K → Prop} (h : ∀ i, i < n → Eventually (P i)) :
    Eventually fun t => ∀ i, i < n → P i t := by
  induction n with
  | zero => exact ⟨0, by omega⟩
  | succ n ih => exact ((ih fun i hi => h i (by omega)).and (h n n.lt_succ_self)).mono (by grind)

theorem witness (h : Eventually P) : ∃ t, P t :=
  let ⟨start, h⟩ := h
  ⟨_, h start (Nat.le_refl _)⟩

end Eventually

variable [IsCharP K 0]

theorem natCast_injective {a b : Nat} (same : (a : K) = b) : a = b := by
  simpa using (IsCharP.natCast_ext_iff 0).1 same

theorem Univariate.eventually_ne_zero (hp : Univariate p) {a : K} (ha : p a ≠ 0) :
    Eventually fun t => p t ≠ 0 := by
  obtain ⟨n, hp⟩ := hp
  induction n generalizing p with
  | zero => exact absurd (hp a) ha
  | succ n ih =>
    by_cases root : ∃ k : Nat, p k = 0
    · obtain ⟨k, root⟩ := root
      obtain ⟨q, hq, division⟩ := hp.divide k
      have beyond : Eventually fun t : K => t ≠ k :=
        ⟨k + 1, fun l _ same => by have := natCast_injective same; omega⟩
      refine ((ih (by have := division a; grind) hq).and beyond).mono fun t _ => ?_
      have := division t
      grind
    · exact ⟨0, fun k _ zero => root ⟨k, zero⟩⟩

/-- A polynomial with arbitrarily large natural roots is zero. -/
theorem Univariate.eq_zero_of_roots (hp : Univariate p)
    (roots : ∀ start : Nat, ∃ k : Nat, start ≤ k ∧ p k = 0) (a : K) : p a = 0 :=
  Classical.byContradiction fun ha =>
    let ⟨start, h⟩ := hp.eventually_ne_zero ha
    let ⟨k, hk, root⟩ := roots start
    h k hk root

/-- A polynomial that vanishes away from 0 is zero. -/
theorem Univariate.eq_zero_of_punctured (hp : Univariate p) (h : ∀ t, t ≠ 0 → p t = 0) (a : K) :
    p a = 0 :=
  hp.eq_zero_of_roots (fun k => ⟨k + 1, k.le_succ, h _ (Field.natCast_ne_zero k.succ_ne_zero)⟩) a

/-- A polynomial that vanishes at all `r`-th powers is zero. -/
theorem Univariate.eq_zero_of_powers (hp : Univariate p) {r : Nat} (hr : 0 < r)
    (h : ∀ t, p (t ^ r) = 0) (a : K) : p a = 0 :=
  hp.eq_zero_of_roots
    (fun k => ⟨k ^ r, Nat.le_self_pow (by omega) k, by rw [Semiring.natCast_pow, h]⟩) a

end Certify
