import Certify.Chart.Spec
import Certify.Minor.Data
/-!
# A minor in a chart, as a minor of a fully connected network

The *envelope* has a hidden layer for each factor, and one more neuron in each layer, which copies a
new input. With 1 at that input it carries the biases. Its last matrix is the identity.
-/
namespace Certify.Chart
noncomputable section

def Network.envelope (N : Network) : Architecture :=
  ⟨N.inputs + 1, N.factors.map fun f => ⟨f.rows + 1, f.degree⟩, N.outputs⟩

/-- The envelope's weights, from the matrices `m`. Those that are fixed are `one` or 0. -/
def enveloped {R : Type} [OfNat R 0] (n : Nat) (factors : List Factor) (one : R) (m : Weights R) :
    Weights R := fun t i j =>
  if t < factors.length then
    if i < (factors.map (·.rows)).getD t 0 then m t i j
    else if j = (n :: factors.map (·.rows)).getD t 0 then one else 0
  else if i = j then one else 0

/-- The terms in row `i` of `θ c · m 0 + θ (c + 1) · m 1 + …`. The kernel finds them once for all
the entries of the row. -/
def rowTerms (θ : Vec Int) (i : Nat) (matrices : List Sparse) : (c : Nat) → Sparse :=
  List.rec (fun _ => []) (fun m _ rest c => List.rec (rest (Nat.succ c))
    (fun term _ others =>
      cond (Nat.beq term.1 i) ((i, term.2.1, θ c * term.2.2) :: others) others) m) matrices

def columnSum (j : Nat) (terms : Sparse) : Int :=
  List.rec 0 (fun term _ rest => cond (Nat.beq term.2.1 j) (term.2.2 + rest) rest) terms

/-- `Space.matrix` over the integers. -/
def Space.integerMatrix (θ : Vec Int) : Space → Mat Int
  | .all columns => fun i j => cond (Nat.blt j columns) (θ (Nat.add (Nat.mul i columns) j)) 0
  | .span matrices => fun i j => columnSum j (rowTerms θ i matrices 0)

/-- The derivative of the matrix in coordinate `c`. -/
def Space.generator (c : Nat) : Space → Sparse
  | .all columns => if columns = 0 then [] else [(c / columns, c % columns, 1)]
  | .span matrices => Minor.entry [] matrices c

/-- Move the first `rows` rows of matrix `t` along `m`. -/
def directionOf (t rows : Nat) (m : Sparse) : Direction :=
  List.rec (.scale 0 (.weight 0 0 0)) (fun term _ rest =>
    .add (.scale (if term.1 < rows then term.2.2 else 0) (.weight t term.1 term.2.1)) rest) m

def integerCoordinates (blocks : List (List (List Int))) : Coordinates Int :=
  fun t => Minor.entry 0 (blocks.getD t []).flatten

def Network.weightsAt (N : Network) (blocks : List (List (List Int))) : Weights Int :=
  enveloped N.inputs N.factors 1 fun t => (N.space t).integerMatrix (integerCoordinates blocks t)

/-- The direction of the coordinate `(factor, number)`. -/
def Network.direction (N : Network) (coordinate : Nat × Nat) : Direction :=
  directionOf coordinate.1 ((N.factors.map (·.rows)).getD coordinate.1 0)
    ((N.space coordinate.1).generator coordinate.2)

def Network.directionsOf (N : Network) (columns : List (Nat × Nat)) (j : Nat) : Direction :=
  N.direction (Minor.entry (0, 0) columns j)

end
end Certify.Chart
