import Certify.Minor.Check
/-!
# Reading exported data

The checker takes functions, and is sound for all functions. These turn literals into functions.
-/
namespace Certify.Minor
noncomputable section

/-- Entry `i` of a list, or `default`. The kernel remembers each tail, so a look-up takes a few steps. -/
def entry {α : Type} (default : α) (list : List α) (i : Nat) : α :=
  List.rec default (fun a _ _ => a)
    (Nat.rec (motive := fun _ => List α) list (fun _ rest => List.rec [] (fun _ tail _ => tail) rest) i)

/-- One matrix for each layer, with a row for each neuron. -/
def weightsOf (layers : List (List (List Int))) : Weights Int :=
  fun t i => entry 0 (entry [] (entry [] layers t) i)

def directionsOf (directions : List Direction) : Nat → Direction := entry (.weight 0 0 0) directions

def samplesOf (input functional : List Nat) : Samples := ⟨entry 0 input, entry 0 functional⟩

/-- Rows of a witness, `share` to a number: row `j` starts `j % share` residues into each wide lane. -/
def witnessOf (bits share : Nat) (numbers : List Nat) (j : Nat) : Nat :=
  Nat.shiftRight (entry 0 numbers (Nat.div j share)) (Nat.mul bits (Nat.mod j share))

/-- A long number in two parts, because Lean reads a literal in quadratic time. -/
def join (bits low high : Nat) : Nat := Nat.add low (Nat.shiftLeft high bits)

end
end Certify.Minor
