import Certify.Algebra.Linear
import Certify.Network.Compare
/-! # The rank of dΦ does not drop at a general point of a line -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A : Architecture} {k : Nat}

theorem dual_univariate : Arithmetic fun (f : K → Dual K) (_ : K) =>
    Univariate (fun τ => (f τ).value) ∧ Univariate fun τ => (f τ).slope where
  zero := ⟨.const 0, .const 0⟩
  one := ⟨.const 1, .const 0⟩
  add f g := ⟨f.1.add g.1, f.2.add g.2⟩
  mul f g := ⟨f.1.mul g.1, (f.1.mul g.2).add (f.2.mul g.1)⟩

theorem differential_univariate (A : Architecture) {w : K → Weights K}
    (polynomial : ∀ t i j, Univariate (w · t i j)) (v : Weights K) (x : Vec K) (o : Nat) :
    Univariate fun τ => differential A (w τ) v x o := by
  exact (dual_univariate.forward (w := fun τ t i j => ⟨w τ t i j, v t i j⟩) (x := fun _ j => ⟨x j, 0⟩)
    (w' := v) (y := x) (fun t i j => ⟨polynomial t i j, .const (v t i j)⟩)
    (fun j => ⟨.const (x j), .const 0⟩) A.inputs A.hidden o).2

variable [IsCharP K 0]

theorem RankAtLeast.eventually {w : K → Weights K} {a : K} (rank : RankAtLeast A (w a) k)
    (polynomial : ∀ t i j, Univariate (w · t i j)) : Eventually fun τ => RankAtLeast A (w τ) k :=
  let ⟨v, independent⟩ := rank
  (IndependentOn.eventually (f := fun τ j (p : Vec K × Nat) => differential A (w τ) (v j) p.1 p.2)
    (independent_iff.1 independent) fun j p =>
      differential_univariate A polynomial (v j) p.1 p.2).mono
    fun _ h => ⟨v, independent_iff.2 h⟩

/-- Every rank that occurs, occurs at a parameter with no zero weight. -/
theorem DimensionAtLeast.exists_nonzero (h : DimensionAtLeast K A k) : ∃ w : Weights K,
    RankAtLeast A w k
      ∧ ∀ t, t < A.depth → ∀ i, i < A.width (t + 1) → ∀ j, j < A.width t → w t i j ≠ 0 := by
  obtain ⟨w, rank⟩ := h
  let line (τ : K) : Weights K := fun t i j => w t i j + (1 - w t i j) * τ
  have polynomial t i j : Univariate (line · t i j) := (Univariate.const _).add_mul _ .id
  have start : line 0 = w := by simp only [line, Semiring.mul_zero, Semiring.add_zero]
  refine ((RankAtLeast.eventually (start ▸ rank) polynomial).and ?_).witness.elim fun τ h =>
    ⟨line τ, h⟩
  exact .all fun t _ => .all fun i _ => .all fun j _ =>
    (polynomial t i j).eventually_ne_zero (a := 1) (by grind)

end Certify
