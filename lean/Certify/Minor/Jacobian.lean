import Certify.Minor.Direction
import Certify.Minor.Lanes
/-!
# The Jacobian, by backpropagation on many samples at once

A *sample* is an input `x` with a functional `c` on the outputs. Lane `s` of every number belongs to
sample `s`, so one forward and one backward pass serve all samples. They take two steps for each
weight and a few lane-by-lane products for each neuron. A column of the Jacobian is one more product.
-/
namespace Certify.Minor
noncomputable section

/-- The number of neurons in the first of the remaining layers. -/
def nextWidth (outputs : Nat) (hidden : List Hidden) : Nat :=
  List.rec outputs (fun h _ _ => h.width) hidden

/-- The weights after the first layer. -/
def later {R : Type} (w : Weights R) : Weights R := fun t => w (Nat.succ t)

variable (F : Format) (pairs : Nat)

/-- The power `e` of the pre-activation of neuron `i`, in a first layer with `n` sources. -/
def neuron (n : Nat) (w : Weights Int) (x : Nat → Nat) (e i : Nat) : Nat :=
  F.pow pairs (F.combine pairs n (w (nat_lit 0) i) x) e e

variable (outputs : Nat) (c : Nat → Nat)

/-- The derivative of `c · output` in the pre-activation of neuron `i` of the first layer. -/
def backward (hidden : List Hidden) : (n : Nat) → Weights Int → (x : Nat → Nat) → (i : Nat) → Nat :=
  List.rec (fun _ _ _ => c)
    (fun h rest backward n w x i =>
      F.mul pairs
        (F.scale pairs (Int.ofNat h.degree) (neuron F pairs n w x (Nat.sub h.degree (nat_lit 1)) i))
        (F.combine pairs (nextWidth outputs rest) (fun o => later w (nat_lit 0) o i)
          (backward h.width (later w) (neuron F pairs n w x h.degree))))
    hidden

/-- The derivative of `c · output` in the weight `(0, i, j)`, or 0 if there is no such weight. -/
def firstGradient (hidden : List Hidden) (n : Nat) (w : Weights Int) (x : Nat → Nat) (i j : Nat) :
    Nat :=
  cond (Nat.blt i (nextWidth outputs hidden) && Nat.blt j n)
    (F.mul pairs (backward F pairs outputs c hidden n w x i) (x j)) (nat_lit 0)

/-- The derivatives of `c · output` in all the weights. -/
def gradient (hidden : List Hidden) : (n : Nat) → Weights Int → (x : Nat → Nat) → Weights Nat :=
  List.rec
    (fun n w x t => Nat.rec (firstGradient F pairs outputs c [] n w x) (fun _ _ _ _ => nat_lit 0) t)
    (fun h rest gradient n w x t =>
      Nat.rec (firstGradient F pairs outputs c (h :: rest) n w x)
        (fun t _ => gradient h.width (later w) (neuron F pairs n w x h.degree) t) t)
    hidden

/-- The derivative along a direction, from the derivatives `g` in single weights. -/
def along (g : Weights Nat) (d : Direction) : Nat :=
  Direction.rec g (fun a _ X => F.scale pairs a X) (fun _ _ X Y => F.reduce pairs (Nat.add X Y)) d

end
end Certify.Minor
