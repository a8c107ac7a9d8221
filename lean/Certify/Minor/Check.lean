import Certify.Minor.Jacobian
/-!
# The checker for a minor

Let `J` be the `k × k` matrix with a row for each sample and a column for each direction. The
witness is a matrix `W` such that `J W` is upper triangular, with ones on the diagonal, modulo the
modulus. Then `J` is nonsingular over the integers.

`check` computes some consecutive rows of `J` from the weights, multiplies them by `W`, and tests
the result. The kernel frees no memory until a theorem ends, so a large minor takes several theorems.

A row of `W` has *wide* lanes, each as long as `group` lanes. Multiplying it by `group` entries of a
column of `J` gives all their products with the row at once. The whole check takes `k² / group`
multiplications of numbers, which hold `k³ / 3` products of residues when `W` is triangular.
-/
namespace Certify
noncomputable section

/-- A minor of the Jacobian, less its samples, with the witness that it is not zero. -/
structure Minor where
  architecture : Architecture
  /-- The parameter at which the network is differentiated. -/
  weights : Weights Int
  /-- `k`, the number of rows and of columns. -/
  size : Nat
  /-- The direction that gives column `j`. -/
  direction : Nat → Direction
  format : Minor.Format
  /-- The number of rows of `J` in one multiplication. -/
  group : Nat
  /-- Row `j` of `W`. Entry `i` is the low `format.bits` bits of wide lane `i`. -/
  witness : Nat → Nat

namespace Minor

/-- Consecutive samples, one in each lane. -/
structure Samples where
  /-- Coordinate `j` of the inputs. -/
  input : Nat → Nat
  /-- The coefficient of output `o` in the functionals. -/
  functional : Nat → Nat

variable (M : Minor)

/-- The length of a wide lane. -/
def stride : Nat := Nat.mul M.format.width M.group

/-- No sum overflows its lane. -/
def Valid : Prop :=
  M.format.Valid ∧ 2 ≤ M.group ∧ M.format.Fits M.size ∧ M.format.Fits M.architecture.inputs
    ∧ M.format.Fits M.architecture.outputs ∧ ∀ h ∈ M.architecture.hidden, M.format.Fits h.width

instance : Decidable M.Valid := inferInstanceAs (Decidable (_ ∧ _))

/-- Column `j` of `J`, at the first `2 * pairs` samples. -/
def column (samples : Samples) (pairs j : Nat) : Nat :=
  along M.format pairs
    (gradient M.format pairs M.architecture.outputs
      (fun o => M.format.load pairs (samples.functional o)) M.architecture.hidden
      M.architecture.inputs M.weights (fun j => M.format.load pairs (samples.input j)))
    (M.direction j)

/-- The first `n` entries of row `j` of `W`. -/
def witnessRow (n j : Nat) : Nat := keep M.stride n M.format.bits (M.witness j)

/-- The first `n` columns of `J W`, in the `group` rows that start at bit `offset` of each column.
Lane `r` of wide lane `i` is the entry in row `r` and column `i`. -/
def product (column : Nat → Nat) (n offset : Nat) : Nat :=
  total M.size fun j =>
    Nat.mul (Nat.land (Nat.shiftRight (column j) offset) (lowBits M.stride)) (M.witnessRow n j)

/-- Whether row `r` of a `product` with `n` columns has a 1 in column `s`, and 0 in the others. -/
def isUnitRow (n product r s : Nat) : Bool :=
  Nat.beq
    (M.format.reduceWide M.stride n
      (field M.stride n (Nat.mul M.format.width r) M.format.width product))
    (Nat.shiftLeft (nat_lit 1) (Nat.mul M.stride s))

/-- Whether the rows from `start` up to `stop` of `J W`, which belong to `samples`, agree with the
identity matrix in the first `stop` columns. -/
def check (start stop : Nat) (samples : Samples) : Bool :=
  let count := Nat.sub stop start
  decide M.Valid && every (Nat.succ (Nat.div count M.group)) fun q => every M.group fun r =>
    let s := Nat.add (Nat.mul M.group q) r
    Nat.ble count s ||
      M.isUnitRow stop
        (M.product (M.column samples (Nat.succ (Nat.div count (nat_lit 2)))) stop
          (Nat.mul M.stride q))
        r (Nat.add start s)

/-- The first `n` rows have passed `check`, in any number of pieces. -/
inductive Checked : (n : Nat) → Prop
  | none : Checked 0
  | more {start stop : Nat} {samples : Samples} :
    Checked start → M.check start stop samples = true → Checked stop

end Minor
end
end Certify
