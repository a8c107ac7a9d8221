import Certify.Notions.Rational
/-! # Writing down a rational parameter

A statement about one parameter uses these definitions, besides those of `Spec.lean`.
-/
namespace Certify
open Lean.Grind

/-- One integer matrix for each layer, with a row for each neuron, and the layers' denominators. -/
structure Fractions where
  numerators : List (List (List Int))
  denominators : List Int

def Fractions.toRat (w : Fractions) : Weights Rat := fun t i j =>
  ((((w.numerators.getD t []).getD i []).getD j 0 : Int) : Rat) / (w.denominators.getD t 1 : Int)

/-- The parameter that the fractions give in the field `K`. -/
def Fractions.toWeights (K : Type) [Field K] (w : Fractions) : Weights K := embedWeights K w.toRat

end Certify
