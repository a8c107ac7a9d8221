import Certify.Spec
/-! # Integer parameters, and sparse integer directions in weight space -/
namespace Certify
open Lean.Grind
attribute [local instance] Ring.intCast

/-- An integer parameter, read in the field `K`. -/
def Weights.cast (K : Type) [Field K] (w : Weights Int) : Weights K := fun t i j => (w t i j : K)

/-- An integer combination of single weights. -/
inductive Direction where
  /-- The weight of source `j` in neuron `i` of layer `t`. -/
  | weight (t i j : Nat)
  | scale (a : Int) (d : Direction)
  | add (d e : Direction)

/-- The vector in weight space that a direction stands for. -/
def Direction.toWeights (K : Type) [Field K] : Direction → Weights K
  | weight t i j => fun t' i' j' => if t' = t ∧ i' = i ∧ j' = j then 1 else 0
  | scale a d => fun t i j => (a : K) * d.toWeights K t i j
  | add d e => fun t i j => d.toWeights K t i j + e.toWeights K t i j

end Certify
