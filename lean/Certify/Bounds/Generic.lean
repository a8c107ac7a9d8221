import Certify.Bounds.Basis
import Certify.Network.Semicontinuity
/-! # Where a polynomial family has its greatest rank, its relations hold to first order -/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {ι : Type}

/-- `f` is a polynomial with the value and the slope of `a` at 0. -/
def Expands (f : K → K) (a : Dual K) : Prop :=
  ∃ q, Univariate q ∧ q 0 = a.slope ∧ ∀ τ, f τ = a.value + τ * q τ

theorem Expands.univariate {f : K → K} {a : Dual K} : Expands f a → Univariate f
  | ⟨_, polynomial, _, same⟩ =>
    ((Univariate.const a.value).add (Univariate.id.mul polynomial)).congr fun τ => (same τ).symm

theorem Expands.const (c : K) : Expands (fun _ => c) ⟨c, 0⟩ := ⟨_, .const 0, rfl, by grind⟩

theorem expands_arithmetic : Arithmetic (Expands (K := K)) where
  zero := .const 0
  one := .const 1
  add := fun ⟨p, hp, _, _⟩ ⟨q, hq, _, _⟩ =>
    ⟨_, hp.add hq, by simp only [Dual.slope_add]; grind, by simp only [Dual.value_add]; grind⟩
  mul := fun {_ g a _} ⟨p, hp, _, _⟩ hg => have ⟨q, hq, _, _⟩ := hg
    ⟨_, (hp.mul hg.univariate).add_mul a.value hq, by simp only [Dual.slope_mul]; grind,
      by simp only [Dual.value_mul]; grind⟩

def line (w v : Weights K) (τ : K) : Weights K := fun t i j => w t i j + τ * v t i j

theorem line_zero (w v : Weights K) : line w v 0 = w := by funext t i j; grind [line]

theorem line_expands (w v : Weights K) (t i j : Nat) : Expands (line w v · t i j) ⟨w t i j, v t i j⟩ :=
  ⟨_, .const (v t i j), rfl, fun _ => rfl⟩

theorem forward_expands (n : Nat) (hidden : List Hidden) (w v : Weights K) (x : Vec K) (o : Nat) :
    Expands (fun τ => forward n hidden (line w v τ) x o)
      ⟨forward n hidden w x o, tangent n hidden w v x (fun _ => 0) o⟩ :=
  forward_dual n hidden w v x (fun _ => 0) o ▸
    expands_arithmetic.forward (line_expands w v) (fun j => .const (x j)) n hidden o

variable [IsCharP K 0] {A : Architecture} {w : Weights K} {k c d s : Nat}

theorem rank_on_line (rank : RankAtLeast A w k) (v : Weights K) :
    Eventually fun τ => RankAtLeast A (line w v τ) k :=
  RankAtLeast.eventually (a := 0) (by rwa [line_zero]) fun t i j => (line_expands w v t i j).univariate

/-- A rank, and the independence of a polynomial family, hold together at some parameter. -/
theorem exists_both (rank : RankAtLeast A w k) {D : ι → Prop} {f : Weights K → Nat → ι → K}
    (polynomial : ∀ v j p, Univariate fun τ => f (line w v τ) j p) {target : Weights K}
    (independent : IndependentOn D c (f target)) :
    ∃ w, RankAtLeast A w k ∧ IndependentOn D c (f w) := by
  let v t i j := target t i j - w t i j
  have reaches : line w v 1 = target := by funext t i j; grind [line]
  obtain ⟨τ, both⟩ := ((rank_on_line rank v).and (IndependentOn.eventually
    (f := fun τ => f (line w v τ)) (a := 1) (by rwa [reaches]) (polynomial v))).witness
  exact ⟨_, both⟩

variable {f : Weights K → Nat → ι → K} {df : Weights K → Weights K → Nat → ι → K}
  (expands : ∀ w v i p, Expands (fun τ => f (line w v τ) i p) ⟨f w i p, df w v i p⟩)
include expands

/-- If a relation fails to first order, the rank is larger further along the line. -/
theorem rank_grows {σ : Nat → Nat} {i : Nat} {q : Nat → K} {v : Weights K}
    (independent : IndependentOn (fun _ => True) c fun j => f w (σ j))
    (relation : ∀ p, f w i p = sum c fun j => q j * f w (σ j) p)
    (fails : ¬ InSpan (fun _ => True) c (fun j => f w (σ j))
      fun p => df w v i p - sum c fun j => q j * df w v (σ j) p) :
    Eventually fun τ => IndependentOn (fun _ => True) (c + 1)
      fun j => f (line w v τ) (if j < c then σ j else i) := by
  obtain ⟨e, he⟩ := Classical.axiomOfChoice fun p : Nat × ι => expands w v p.1 p.2
  let defect τ p := e (i, p) τ - sum c fun j => q j * e (σ j, p) τ
  have difference τ p : f (line w v τ) i p
      = sum c (fun j => q j * f (line w v τ) (σ j) p) + τ * defect τ p := by
    have each l : f (line w v τ) l p = f w l p + τ * e (l, p) τ := (he (l, p)).2.2 τ
    rw [sum_congr (g := fun j => q j * f w (σ j) p + τ * (q j * e (σ j, p) τ)) (by grind), sum_add,
      ← mul_sum, ← relation, each]
    grind
  have moved := IndependentOn.eventually (D := fun _ => True) (k := c + 1) (a := 0)
    (f := fun τ j => if j < c then f (line w v τ) (σ j) else defect τ)
    (independent_succ independent (fun j hj => by rw [if_pos hj, line_zero]) (by
      simpa only [Nat.lt_irrefl, if_false, defect, fun p => (he p).2.1] using fails))
    fun j p => by
      by_cases hj : j < c <;> simp only [hj, if_true, if_false]
      · exact (expands ..).univariate
      · exact (he _).1.sub (.sum fun _ _ => (Univariate.const _).mul (he _).1)
  refine (moved.and (Univariate.id.eventually_ne_zero (a := 1) (by grind))).mono ?_
  rintro τ ⟨moved, nonzero⟩ a vanishes
  have := moved (fun j => if j < c then a j + a c * q j else a c * τ) fun p _ => by
    have := vanishes p trivial
    simp only [sum, Nat.lt_irrefl, if_false] at this ⊢
    rw [sum_congr (g := fun j => a j * f (line w v τ) (σ j) p) fun j hj => by rw [if_pos hj],
      difference] at this
    rw [sum_congr (g := fun j => a j * f (line w v τ) (σ j) p + a c * (q j * f (line w v τ) (σ j) p))
      fun j hj => by simp only [if_pos hj]; grind, sum_add, ← mul_sum]
    grind
  have last : a c = 0 := by have := this c c.lt_succ_self; grind
  exact Nat.forall_lt_succ_right.2 ⟨fun j hj => by have := this j (by omega); grind, last⟩

/-- At some parameter of the same rank, `s` members of the family give all `d`, to first order. -/
theorem exists_first_order (bound : ∀ w, RankAtMost (fun _ => True) (· < d) (f w) s)
    (rank : RankAtLeast A w k) : ∃ (w : Weights K) (c : Nat) (σ : Nat → Nat), RankAtLeast A w k ∧ c ≤ s
      ∧ ∀ i, i < d → ∃ q : Nat → K, (∀ p, f w i p = sum c fun j => q j * f w (σ j) p) ∧ ∀ v,
        InSpan (fun _ => True) c (fun j => f w (σ j))
          fun p => df w v i p - sum c fun j => q j * df w v (σ j) p := by
  suffices grow : ∀ c (σ : Nat → Nat), (∀ j, j < c → σ j < d) →
      IndependentOn (fun _ => True) c (fun j => f w (σ j)) → _ from grow 0 id nofun nofun
  intro c σ members independent
  induction room : s - c using Nat.strongRecOn generalizing w c σ with | _ _ ih
  refine Classical.byContradiction fun none => none
    ⟨w, c, σ, rank, bound w c σ members independent, fun i hi => ?_⟩
  have maximal w (rank : RankAtLeast A w k) :
      ¬ IndependentOn (fun _ => True) (c + 1) fun j => f w (if j < c then σ j else i) := fun larger =>
    have members j (_ : j < c + 1) : (if j < c then σ j else i) < d := by grind
    have := bound w _ _ members larger
    none (ih (s - (c + 1)) (by omega) rank _ _ members larger rfl)
  obtain ⟨q, relation⟩ : InSpan (fun _ => True) c (fun j => f w (σ j)) (f w i) :=
    Classical.byContradiction fun outside =>
      maximal w rank (independent_succ independent (by grind) (by simpa using outside))
  refine ⟨q, (relation · trivial), fun v => Classical.byContradiction fun fails => ?_⟩
  obtain ⟨τ, rank, larger⟩ := ((rank_on_line rank v).and
    (rank_grows expands independent (relation · trivial) fails)).witness
  exact maximal _ rank larger

end Certify.Bounds
