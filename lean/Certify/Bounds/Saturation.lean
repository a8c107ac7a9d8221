import Certify.Bounds.Generic
import Certify.Bounds.Spans
import Certify.Bounds.Split
/-! # A layer needs no more neurons than its activations can have independent -/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {k : Nat}

theorem mulVec_product {d s : Nat} (m q : Mat K) {y z : Vec K}
    (combination : ∀ i, i < d → y i = mulVec s q z i) (o : Nat) :
    mulVec d m y o = mulVec s (fun o j => sum d fun i => m o i * q i j) z o := by
  simp only [mulVec, sum_mul] at combination ⊢
  rw [sum_comm]
  exact sum_congr fun i hi => by rw [combination i hi, mul_sum]; exact sum_congr (by grind)

/-- Keep the neurons `σ` after matrix `last`, and let `next` be the matrix that they feed. -/
def narrowed (last : Nat) (σ : Nat → Nat) (next : Mat K) (w : Weights K) : Weights K := fun t =>
  if t = last then fun i => w t (σ i) else if t = last + 1 then next else w t

omit [Field K] in
theorem narrowed_spec (last : Nat) (σ : Nat → Nat) (next : Mat K) (w : Weights K) :
    Selects last σ w (narrowed last σ next w) ∧ after last (narrowed last σ next w) 0 = next
      ∧ ∀ t, after last w (t + 1) = after last (narrowed last σ next w) (t + 1) := by
  refine ⟨⟨?_, ?_⟩, ?_, ?_⟩ <;> grind [narrowed, after]

variable [IsCharP K 0]

theorem dimensionAtLeast_saturated {n o d r s : Nat} {before rest : List Hidden}
    (enough : sources n before ⟨d, r⟩ ≤ s) (h : DimensionAtLeast K ⟨n, before ++ ⟨d, r⟩ :: rest, o⟩ k) :
    DimensionAtLeast K ⟨n, before ++ ⟨s, r⟩ :: rest, o⟩ k := by
  obtain ⟨w, rank⟩ := h
  let f (w : Weights K) i x := forward n before w x i ^ r
  let df (w v : Weights K) i x :=
    (r : K) * forward n before w x i ^ (r - 1) * tangent n before w v x (fun _ => 0) i
  obtain ⟨w, c, σ, ⟨v, independent⟩, few, spans⟩ := exists_first_order (f := f) (df := df) (d := d)
    (fun w v i x => by
      simpa only [Dual.power_eq, power_eq_pow] using
        expands_arithmetic.power (forward_expands n before w v x i) r)
    (entriesAtMost_sources n before ⟨d, r⟩) rank
  obtain ⟨extra, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_trans few enough)
  have padded (q z : Vec K) :
      sum (c + extra) (fun j => (if j < c then q j else 0) * z j) = sum c fun j => q j * z j := by
    rw [sum_append, sum_eq_zero (n := extra) (by grind), Semiring.add_zero]
    exact sum_congr (by grind)
  have rows i : ∃ (q : Vec K) (dq : Nat → Vec K), i < d → ∀ l x,
      f w i x = sum (c + extra) (fun j => q j * f w (σ j) x)
      ∧ df w (v l) i x = sum (c + extra) (fun j => q j * df w (v l) (σ j) x)
        + sum (c + extra) fun j => dq l j * f w (σ j) x := by
    by_cases hi : i < d
    · obtain ⟨q, value, slope⟩ := spans i hi
      obtain ⟨dq, slope⟩ := Classical.axiomOfChoice fun l => slope (v l)
      refine ⟨fun j => if j < c then q j else 0, fun l j => if j < c then dq l j else 0,
        fun _ l x => ?_⟩
      simp only [padded, ← value, ← slope l x trivial]
      grind
    · exact ⟨fun _ => 0, fun _ _ => 0, (absurd · hi)⟩
  obtain ⟨q, rows⟩ := Classical.axiomOfChoice rows
  obtain ⟨dq, rows⟩ := Classical.axiomOfChoice rows
  let times (w : Weights K) (q : Mat K) o j := sum d fun i => after before.length w 0 o i * q i j
  let next l o j := times w (dq · l) o j + times (v l) q o j
  refine ⟨narrowed before.length σ (times w q) w, fun l => narrowed before.length σ (next l) (v l),
    cast (congrArg (Independent o k) (funext fun l => funext fun x => ?_)) independent⟩
  obtain ⟨selects, first, later⟩ := narrowed_spec before.length σ (times w q) w
  obtain ⟨selects', first', later'⟩ := narrowed_spec before.length σ (next l) (v l)
  simp only [differential_eq_tangent, tangent_append, forward_selects selects,
    tangent_selects selects selects']
  have value (m : Weights K) := mulVec_product (after before.length m 0) q
    (y := (f w · x)) (z := fun j => f w (σ j) x) fun i hi => (rows i hi l x).1
  refine tangent_first (fun i => by rw [first]; exact value w i) (fun i => ?_)
    fun t => ⟨later t, later' t⟩
  show mulVec d _ (df w (v l) · x) i + mulVec d _ (f w · x) i
    = mulVec _ _ (fun j => df w (v l) (σ j) x) i + mulVec _ _ (fun j => f w (σ j) x) i
  have slope : mulVec d (after before.length w 0) (df w (v l) · x) i
      = mulVec (c + extra) (times w q) (fun j => df w (v l) (σ j) x) i
        + mulVec (c + extra) (times w (dq · l)) (fun j => f w (σ j) x) i := by
    rw [← mulVec_product _ q fun _ _ => rfl, ← mulVec_product _ (dq · l) fun _ _ => rfl,
      mulVec, mulVec, mulVec, ← sum_add]
    exact sum_congr fun j hj => by rw [(rows j hj l x).2, Semiring.left_distrib]; rfl
  rw [first, first', slope, value, Semiring.add_assoc]
  refine congrArg (_ + ·) ?_
  rw [mulVec, mulVec, ← sum_add]
  exact sum_congr fun _ _ => (Semiring.right_distrib ..).symm

/-- The dimension does not drop when a layer keeps only as many neurons as `sources` says. -/
theorem saturation {n o r s : Nat} (before : List Hidden) (d : Nat) (rest : List Hidden)
    (bound : DimensionAtMost K ⟨n, before ++ ⟨s, r⟩ :: rest, o⟩ k)
    (enough : sources n before ⟨d, r⟩ ≤ s) : DimensionAtMost K ⟨n, before ++ ⟨d, r⟩ :: rest, o⟩ k :=
  fun larger => bound (dimensionAtLeast_saturated enough larger)

/-- info: 'Certify.Bounds.saturation' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms saturation

end Certify.Bounds
