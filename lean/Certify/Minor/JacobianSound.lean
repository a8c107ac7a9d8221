import Certify.Minor.Backpropagation
import Certify.Minor.LanesSound
/-! # The lanes hold the Jacobian of the specification -/
namespace Certify.Minor
open Lean.Grind Format
attribute [local instance] Semiring.natCast Ring.intCast
variable {K : Type} [Field K] {F : Format} {pairs outputs n : Nat} {hidden : List Hidden}
  {C X : Nat → Nat} {c x : Nat → Vec K} (valid : F.Valid)

/-- Each sum in the forward and backward pass has room in a lane. -/
def FitsLayers (F : Format) (n : Nat) (hidden : List Hidden) (outputs : Nat) : Prop :=
  F.Fits n ∧ F.Fits outputs ∧ ∀ h ∈ hidden, F.Fits h.width

theorem FitsLayers.tail {h : Hidden} (fits : FitsLayers F n (h :: hidden) outputs) :
    FitsLayers F h.width hidden outputs :=
  have ⟨first, rest⟩ := List.forall_mem_cons.1 fits.2.2
  ⟨first, fits.2.1, rest⟩

theorem FitsLayers.next (fits : FitsLayers F n hidden outputs) : F.Fits (nextWidth outputs hidden) :=
  match hidden with
  | [] => fits.2.1
  | _ :: _ => fits.tail.1

include valid

theorem neuron_holds (fits : F.Fits n) (w : Weights Int) (hx : ∀ j, F.Holds pairs (X j) (x · j))
    (e i : Nat) :
    F.Holds pairs (neuron F pairs n w X e i) fun s => mulVec n (w.cast K 0) (x s) i ^ e :=
  (Holds.combine valid fits _ hx).pow valid (Nat.le_refl e)

variable (hc : ∀ o, F.Holds pairs (C o) (c · o))
include hc

theorem backward_holds (fits : FitsLayers F n hidden outputs) (w : Weights Int)
    (hx : ∀ j, F.Holds pairs (X j) (x · j)) (i : Nat) :
    F.Holds pairs (backward F pairs outputs C hidden n w X i)
      fun s => sensitivity outputs (c s) n hidden (w.cast K) (x s) i := by
  induction hidden generalizing n w X x i with
  | nil => exact hc i
  | cons h rest ih =>
    have derivative := (neuron_holds valid fits.1 w hx (h.degree - 1) i).scale valid h.degree
    rw [Ring.intCast_natCast] at derivative
    exact derivative.mul valid <| .combine valid fits.tail.next _ <|
      ih fits.tail (later w) (neuron_holds valid fits.1 w hx h.degree)

theorem firstGradient_holds (fits : FitsLayers F n hidden outputs) (w : Weights Int)
    (hx : ∀ j, F.Holds pairs (X j) (x · j)) (i j : Nat) :
    F.Holds pairs (firstGradient F pairs outputs C hidden n w X i j) fun s =>
      firstSlope outputs (c s) n hidden (w.cast K) (x s) ((Direction.weight 0 i j).toWeights K 0) := by
  simp only [firstSlope_weight, firstGradient, Bool.cond_eq_ite, Bool.and_eq_true,
    Nat.blt_eq, true_and]
  split
  · exact (backward_holds valid hc fits w hx i).mul valid (hx j)
  · exact .zero

theorem gradient_holds (fits : FitsLayers F n hidden outputs) (w : Weights Int)
    (hx : ∀ j, F.Holds pairs (X j) (x · j)) (t i j : Nat) :
    F.Holds pairs (gradient F pairs outputs C hidden n w X t i j) fun s =>
      slope outputs (c s) n hidden (w.cast K) (x s) ((Direction.weight t i j).toWeights K) := by
  induction hidden generalizing n w X x t with
  | nil =>
    cases t with
    | zero => exact firstGradient_holds valid hc fits w hx i j
    | succ t => exact Holds.zero.congr fun s => by simp [slope, firstSlope_weight]
  | cons h rest ih =>
    cases t with
    | zero =>
      refine (firstGradient_holds valid hc fits w hx i j).congr fun s => ?_
      rw [slope, slope_zero (by simp [later, Direction.toWeights]), Semiring.add_zero]
    | succ t =>
      refine (ih fits.tail (later w) (neuron_holds valid fits.1 w hx h.degree) t).congr fun s => ?_
      have shifted : later ((Direction.weight (t + 1) i j).toWeights K)
          = (Direction.weight t i j).toWeights K := by funext _; simp [later, Direction.toWeights]
      rw [slope, firstSlope_weight, if_neg (by omega), shifted, AddCommMonoid.zero_add]
      rfl

theorem along_holds (fits : FitsLayers F n hidden outputs) (w : Weights Int)
    (hx : ∀ j, F.Holds pairs (X j) (x · j)) (d : Direction) :
    F.Holds pairs (along F pairs (gradient F pairs outputs C hidden n w X) d) fun s =>
      slope outputs (c s) n hidden (w.cast K) (x s) (d.toWeights K) := by
  induction d with
  | weight t i j => exact gradient_holds valid hc fits w hx t i j
  | scale a d ih =>
    refine (ih.scale valid a).congr fun s => ?_
    rw [slope_linear (u := (d.scale a).toWeights K) (v := d.toWeights K) (v' := d.toWeights K) a 0
      (by grind [Direction.toWeights])]
    grind
  | add d e first second =>
    refine (first.add valid second).congr fun s => ?_
    rw [slope_linear (u := (d.add e).toWeights K) (v := d.toWeights K) (v' := e.toWeights K) 1 1
      (by grind [Direction.toWeights])]
    grind

end Certify.Minor
