import Certify.Algebra.Form
import Certify.Differential
import Certify.Counts
/-! # A network's outputs, and their derivatives, are forms of the network's degree -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K]

theorem forward_isForm {m d : Nat} (n : Nat) (hidden : List Hidden) (w : Weights (Dual K))
    {y : Vec K → Vec (Dual K)} (o : Nat)
    (inputs : ∀ j, j < n →
      IsForm m d (fun x => (y x j).value) ∧ IsForm m d fun x => (y x j).slope) :
    IsForm m (d * hidden.foldr (·.degree * ·) 1) (fun x => (forward n hidden w (y x) o).value)
      ∧ IsForm m (d * hidden.foldr (·.degree * ·) 1) fun x =>
          (forward n hidden w (y x) o).slope := by
  let Form d (f : Vec K → Dual K) :=
    IsForm m d (fun x => (f x).value) ∧ IsForm m d fun x => (f x).slope
  have matrix {n d} {y : Vec K → Vec (Dual K)} (a : Mat (Dual K))
      (h : ∀ j, j < n → Form d (y · j)) i : Form d fun x => mulVec n a (y x) i := by
    simp only [Form, mulVec, Dual.sum_eq, Dual.value_mul, Dual.slope_mul, sum_add]
    exact ⟨.combination _ fun j hj => (h j hj).1,
      .add (.combination _ fun j hj => (h j hj).2) (.combination _ fun j hj => (h j hj).1)⟩
  have activation {d f} (h : Form d f) r : Form (d * r) fun x => power (f x) r := by
    induction r with
    | zero => exact ⟨.const 1, .zero _⟩
    | succ r ih => exact ⟨ih.1.mul h.1, (ih.1.mul h.2).add (ih.2.mul h.1)⟩
  induction hidden generalizing n d w y with
  | nil => rw [List.foldr_nil, Nat.mul_one]; exact matrix (w 0) inputs o
  | cons h rest ih =>
    rw [List.foldr_cons, ← Nat.mul_assoc]
    exact ih _ _ fun i _ => activation (matrix (w 0) inputs i) _

theorem realise_differential_isForm (A : Architecture) (w v : Weights K) (o : Nat) :
    IsForm A.inputs A.totalDegree (realise A w · o)
      ∧ IsForm A.inputs A.totalDegree (differential A w v · o) := by
  have := forward_isForm A.inputs A.hidden (fun t i j => ⟨w t i j, v t i j⟩)
    (y := fun x j => ⟨x j, 0⟩) o fun j hj => ⟨.coordinate hj, .zero 1⟩
  rw [Nat.one_mul] at this
  exact ⟨this.1.congr fun x => by rw [forward_dual, realise], this.2⟩

end Certify
