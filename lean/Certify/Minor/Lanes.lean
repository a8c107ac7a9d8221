/-!
# Many residues in one number

The kernel spends microseconds on a reduction step, but runs `Nat.add`, `Nat.mul`, `Nat.land` and
the shifts on GMP. So a vector is stored as one number, cut into *lanes* of equal width, and one
step works on every entry.

The kernel evaluates these definitions. They use recursors and raw literals, because notation,
instances and compiled pattern matching cost steps. The kernel remembers the value of each term
until a theorem ends, so a repeated term, such as a mask, is computed once.
-/
namespace Certify.Minor
noncomputable section

/-- `f 0 + … + f (n - 1)`. -/
def total (n : Nat) (f : Nat → Nat) : Nat :=
  Nat.rec (nat_lit 0) (fun i rest => Nat.add rest (f i)) n

/-- Whether `f i` holds for each `i < n`. -/
def every (n : Nat) (f : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false (f i) rest) n

/-- `2 ^ n - 1`. -/
def lowBits (n : Nat) : Nat := Nat.sub (Nat.shiftLeft (nat_lit 1) n) (nat_lit 1)

/-- 1 in each of `n` lanes of `w` bits. -/
def ones (w n : Nat) : Nat := Nat.div (lowBits (Nat.mul w n)) (lowBits w)

/-- The low `size` bits of each of `n` lanes of `w` bits. -/
def keep (w n size X : Nat) : Nat := Nat.land X (Nat.mul (lowBits size) (ones w n))

/-- The `size` bits from bit `start` on, of each of `n` lanes of `w` bits. -/
def field (w n start size X : Nat) : Nat := keep w n size (Nat.shiftRight X start)

/-- How residues are stored. -/
structure Format where
  /-- Any number above 1. It need not be prime. -/
  modulus : Nat
  /-- The length of a residue. -/
  bits : Nat
  /-- The length of a lane. It has room for a sum of products of residues. -/
  width : Nat

namespace Format
variable (F : Format)

/-- Lanes stay below this number. -/
def capacity : Nat := Nat.shiftLeft (nat_lit 1) (Nat.sub F.width (nat_lit 1))

def doubleWidth : Nat := Nat.mul F.width (nat_lit 2)

/-- The number of binary places in `reciprocal`. -/
def places : Nat := Nat.add (Nat.sub F.width (nat_lit 1)) F.bits

/-- `1 / modulus` in fixed point, rounded up. -/
def reciprocal : Nat := Nat.succ (Nat.div (Nat.shiftLeft (nat_lit 1) F.places) F.modulus)

/-- A lane has room for the sum of `n` products of two residues. -/
def Fits (n : Nat) : Prop := n * (lowBits F.bits * lowBits F.bits) < F.capacity

instance (n : Nat) : Decidable (F.Fits n) := Nat.decLt _ _

/-- The sizes are such that the arithmetic below is exact. -/
def Valid : Prop :=
  1 < F.modulus ∧ F.modulus ≤ 2 ^ F.bits ∧ F.bits < F.width ∧ F.Fits 2
    ∧ F.capacity * F.reciprocal ≤ 2 ^ F.doubleWidth

instance : Decidable F.Valid := inferInstanceAs (Decidable (_ ∧ _))

/-- The remainder of an integer. -/
def residue (a : Int) : Nat :=
  Int.rec (fun n => Nat.mod n F.modulus)
    (fun n => Nat.mod (Nat.mul (Nat.succ n) (Nat.sub F.modulus (nat_lit 1))) F.modulus) a

/-- Barrett's reduction of `n` lanes of `w` bits, where `w` is at least `doubleWidth`. -/
def reduceWide (w n X : Nat) : Nat :=
  Nat.sub X <| Nat.mul F.modulus <|
    field w n F.places (Nat.sub F.doubleWidth F.places) (Nat.mul F.reciprocal X)

/-! The remaining operations work on `2 * pairs` lanes of `width` bits. -/
variable (pairs : Nat)

/-- Reduce each lane. Taking the even and the odd lanes apart makes room for `reduceWide`. -/
def reduce (X : Nat) : Nat :=
  Nat.add (F.reduceWide F.doubleWidth pairs (keep F.doubleWidth pairs F.width X)) <|
    Nat.shiftLeft
      (F.reduceWide F.doubleWidth pairs (field F.doubleWidth pairs F.width F.width X)) F.width

/-- Read any number as a vector of residues. -/
def load (X : Nat) : Nat := keep F.width (Nat.mul (nat_lit 2) pairs) F.bits X

/-- A mask of `bits` ones, moved up by `b`, in the lanes where bit `b` of `X` is set. -/
def selector (X b : Nat) : Nat :=
  Nat.mul (lowBits F.bits) (Nat.land X (Nat.shiftLeft (ones F.width (Nat.mul (nat_lit 2) pairs)) b))

/-- Multiply lane by lane: long multiplication, one bit of `X` at a time. -/
def mul (X Y : Nat) : Nat :=
  F.reduce pairs (total F.bits fun b => Nat.land (F.selector pairs X b) (Nat.shiftLeft Y b))

/-- Multiply each lane by `a`. -/
def scale (a : Int) (X : Nat) : Nat := F.reduce pairs (Nat.mul (F.residue a) X)

/-- `a 0 * X 0 + … + a (n - 1) * X (n - 1)` in each lane. -/
def combine (n : Nat) (a : Nat → Int) (X : Nat → Nat) : Nat :=
  F.reduce pairs (total n fun j => Nat.mul (F.residue (a j)) (X j))

/-- Raise each lane to the power `e ≤ fuel`, by repeated squaring. -/
def pow (X fuel : Nat) : (e : Nat) → Nat :=
  Nat.rec (fun _ => ones F.width (Nat.mul (nat_lit 2) pairs))
    (fun _ pow e =>
      cond (Nat.beq e (nat_lit 0)) (ones F.width (Nat.mul (nat_lit 2) pairs)) <|
      cond (Nat.beq e (nat_lit 1)) X <|
      let root := pow (Nat.div e (nat_lit 2))
      cond (Nat.beq (Nat.mod e (nat_lit 2)) (nat_lit 0))
        (F.mul pairs root root) (F.mul pairs X (F.mul pairs root root)))
    fuel

end Format
end
end Certify.Minor
