import Certify.Algebra.Span
import Certify.Network.Linearity
import Certify.Shape
/-! # The image of dΦ is spanned by N − H maps

Suppose that the first incoming weight of a hidden neuron is not zero. A change of the neuron's row
is then a multiple of the row plus a change of its other weights. The multiple only rescales the
activation, and a change of the next matrix has the same effect. So each neuron saves one map.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {ι : Type}

theorem tangent_rescaled_input (n : Nat) (hidden : List Hidden) (w v : Weights K)
    (x dx s : Vec K) (o : Nat) {du : Vec K} (split : ∀ j, j < n → du j = s j * x j + dx j) :
    tangent n hidden w v x du o
      = tangent n hidden w (fun t i j => if t = 0 then v 0 i j + w 0 i j * s j else v t i j)
        x dx o := by
  rw [tangent_combination n hidden w x o 0 (v' := v) (dx' := dx) (dx := dx)
    (v := fun t i j => if t = 0 then v 0 i j + w 0 i j * s j else v t i j) (fun i => ?_) (by grind)]
  · grind
  · simp only [Semiring.zero_mul, Semiring.add_zero, mulVec, ← sum_add]
    exact sum_congr (by grind)

/-- The input is a function of `p`, so that the statement applies to the later layers too. -/
theorem tangent_spannedBy (n outputs : Nat) (hidden : List Hidden) (w : Weights K)
    (positive : Architecture.Positive ⟨n, hidden, outputs⟩) (nonzero : ∀ t, t < hidden.length →
      ∀ i, i < Architecture.width ⟨n, hidden, outputs⟩ (t + 1) → w t i 0 ≠ 0)
    (x : ι → Vec K) (o : ι → Nat) (ho : ∀ p, o p < outputs) :
    ∃ k, k + (hidden.map (·.width)).sum = weightCountFrom outputs n hidden
      ∧ SpannedBy k fun v p => tangent n hidden w v (x p) (fun _ => 0) (o p) := by
  have still n (m : Mat K) i : mulVec n m (fun _ => 0) i = 0 := sum_eq_zero (by grind)
  induction hidden generalizing n w x with
  | nil =>
    refine ⟨_, by simp [weightCountFrom], (SpannedBy.sum (fun i => .sum (fun j => .line
      (fun v : Weights K => v 0 i j) fun p => if i = o p then x p j else 0) n) outputs).subfamily
      fun v => ⟨v, fun p => ?_⟩⟩
    rw [sum_single (ho p) fun i _ _ => sum_eq_zero (by grind), tangent]
    simp only [still, AddCommMonoid.zero_add, if_true]
    rfl
  | cons h rest ih =>
    obtain ⟨hn, hr, positiveTail⟩ := Architecture.positive_cons.1 positive
    obtain ⟨n, rfl⟩ : ∃ m, n = 1 + m := ⟨n - 1, by omega⟩
    let pre p := mulVec (1 + n) (w 0) (x p)
    obtain ⟨k, count, later⟩ := ih h.width (fun t => w (t + 1)) positiveTail
      (fun t ht => nonzero (t + 1) (Nat.succ_lt_succ ht)) fun p i => pre p i ^ h.degree
    let gradient i p := tangent h.width rest (fun t => w (t + 1)) (fun _ _ _ => 0)
      (fun i => pre p i ^ h.degree) (fun j => if j = i then 1 else 0) (o p)
    let multiple (v : Weights K) i := v 0 i 0 / w 0 i 0
    let remainder (v : Weights K) i j := v 0 i (1 + j) - multiple v i * w 0 i (1 + j)
    have first := SpannedBy.sum (fun i => .sum (fun j => .line (remainder · i j) fun p =>
      x p (1 + j) * (h.degree * pre p i ^ (h.degree - 1) * gradient i p)) n) h.width
    have absorbed := later.subfamily fun v : Weights K => ⟨fun t i j =>
      if t = 0 then v 1 i j + w 1 i j * (h.degree * multiple v j) else v (t + 1) i j, fun _ => rfl⟩
    refine ⟨_, ?_, (absorbed.add first).subfamily fun v => ⟨v, fun p => ?_⟩⟩
    · simp only [weightCountFrom, List.map_cons, List.sum_cons]
      grind
    rw [tangent, tangent_rescaled_input (s := fun i => h.degree * multiple v i) (dx := fun i =>
      h.degree * pre p i ^ (h.degree - 1) * sum n fun j => remainder v i j * x p (1 + j)),
      tangent_eq_add_gradient]
    · refine congrArg (_ + ·) (sum_congr fun i _ => ?_)
      simp only [← Semiring.mul_assoc (remainder _ _ _), ← sum_mul]
      show _ * gradient i p = _
      grind
    · intro i hi
      have pivot : w 0 i 0 ≠ 0 := nonzero 0 (by simp) i hi
      have row : mulVec (1 + n) (v 0) (x p) i
          = multiple v i * pre p i + sum n fun j => remainder v i j * x p (1 + j) := by
        rw [sum_congr (g := fun j => v 0 i (1 + j) * x p (1 + j)
          - multiple v i * (w 0 i (1 + j) * x p (1 + j))) (by grind), sum_sub, ← mul_sum]
        simp only [pre, mulVec, sum_append, sum, multiple]
        grind
      have : pre p i ^ h.degree = pre p i ^ (h.degree - 1) * pre p i := by
        rw [← Semiring.pow_succ, Nat.sub_add_cancel hr]
      rw [still, row, this]
      grind

end Certify
