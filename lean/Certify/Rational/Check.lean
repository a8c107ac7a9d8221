import Certify.Network.Samples
import Certify.Rational.Evaluate
/-! # Exact checks on rational parameters, for `decide +kernel`

They need no witness beyond the parameters and directions. They are meant for small networks: a
comparison of functions costs one run for each coefficient, and independence is Gaussian
elimination over ℚ. `Certify.Rational.CheckSound` says what each one proves.
-/
namespace Certify

/-- Gaussian elimination finds a pivot in each of the `k` rows. -/
def hasPivots : (k : Nat) → List (List Rat) → Bool
  | 0, _ => true
  | _ + 1, [] => false
  | k + 1, first :: rest =>
    let p := first.findIdx (· != 0)
    first.getD p 0 != 0 && hasPivots k (rest.map fun row =>
      List.zipWith (fun a b => a - row.getD p 0 / first.getD p 0 * b) row first)

/-- The functions `f 0, …, f (k - 1)` are independent on `points`. -/
def checkIndependent {ι : Type} (points : List ι) (k : Nat) (f : Nat → ι → Rat) : Bool :=
  hasPivots k ((List.range k).reverse.map fun j => points.map (f j))

/-- `w` is full. -/
def checkFull (A : Architecture) (w : Weights Rat) : Bool :=
  (List.range A.depth).all fun t =>
    let rows := A.width (t + 1)
    let columns := A.width t
    (if rows ≤ columns then checkIndependent (List.range columns) rows (w t)
      else checkIndependent (List.range rows) columns fun j i => w t i j)
    && (t == 0 || (List.range columns).all fun j => (List.range rows).any (w t · j != 0))

/-- `w` and `w'` agree on the samples. -/
def checkSameFunction (A : Architecture) (w w' : Weights Rat) : Bool :=
  (samples A).all fun (x, o) =>
    (Unreduced.run A w w x o).value.toRat == (Unreduced.run A w' w' x o).value.toRat

/-- The images under dΦ of the first `k` pairs (parameter, direction) are independent. -/
def checkImages (A : Architecture) (k : Nat) (pair : Nat → Weights Rat × Weights Rat) : Bool :=
  checkIndependent (samples A) k fun j (x, o) =>
    (Unreduced.run A (pair j).1 (pair j).2 x o).slope.toRat

/-- dΦ at `w` sends `directions` to independent maps. -/
def checkRank (A : Architecture) (w : Weights Rat) (directions : List (Weights Rat)) : Bool :=
  checkImages A directions.length fun j => (w, directions.getD j w)

/-- Each entry of `fibre` is a parameter of the function `Φ(w)`, with directions at that parameter.
There are `k` directions in all, and their images are independent. -/
def checkTangents (A : Architecture) (w : Weights Rat)
    (fibre : List (Weights Rat × List (Weights Rat)))
    (k : Nat) : Bool :=
  let pairs := fibre.flatMap fun entry => entry.2.map (entry.1, ·)
  pairs.length == k && fibre.all (checkSameFunction A w ·.1)
    && checkImages A k (pairs.getD · (w, w))

/-- The direction that moves the weight `w t i j` alone. -/
def unitDirection (t i j : Nat) : Weights Rat :=
  fun t' i' j' => if t' == t && i' == i && j' == j then 1 else 0

end Certify
