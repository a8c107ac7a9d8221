import Certify.Network.Compare
/-! # Running a rational network in the kernel

The kernel is slow to reduce `Rat` to lowest terms after every operation. Here a run uses only sums
and products of natural numbers, and the result is reduced once. It is lazy, so a run that asks for
a value computes no slope.
-/
namespace Certify

/-- `(plus - minus) / denominator`, not in lowest terms. -/
structure Unreduced where
  (plus minus denominator : Nat)

namespace Unreduced

def ofRat (q : Rat) : Unreduced := ⟨q.num.toNat, (-q.num).toNat, q.den⟩

def toRat (a : Unreduced) : Rat := mkRat (Int.subNatNat a.plus a.minus) a.denominator

def add (a b : Unreduced) : Unreduced :=
  ⟨(a.plus.mul b.denominator).add (b.plus.mul a.denominator),
    (a.minus.mul b.denominator).add (b.minus.mul a.denominator), a.denominator.mul b.denominator⟩

def mul (a b : Unreduced) : Unreduced :=
  ⟨(a.plus.mul b.plus).add (a.minus.mul b.minus), (a.plus.mul b.minus).add (a.minus.mul b.plus),
    a.denominator.mul b.denominator⟩

scoped instance : OfNat (Dual Unreduced) 0 := ⟨⟨⟨0, 0, 1⟩, ⟨0, 0, 1⟩⟩⟩
scoped instance : OfNat (Dual Unreduced) 1 := ⟨⟨⟨1, 0, 1⟩, ⟨0, 0, 1⟩⟩⟩
scoped instance : Add (Dual Unreduced) := ⟨fun a b => ⟨a.value.add b.value, a.slope.add b.slope⟩⟩
scoped instance : Mul (Dual Unreduced) :=
  ⟨fun a b => ⟨a.value.mul b.value, (a.value.mul b.slope).add (a.slope.mul b.value)⟩⟩

/-- `Φ(w + ε v)` at the input `x`. -/
def run (A : Architecture) (w v : Weights Rat) (x : Vec Nat) (o : Nat) : Dual Unreduced :=
  realise A (fun t i j => ⟨ofRat (w t i j), ofRat (v t i j)⟩) (fun j => ⟨⟨x j, 0, 1⟩, ⟨0, 0, 1⟩⟩) o

private def Means (a : Unreduced) (q : Rat) : Prop := a.denominator ≠ 0 ∧ a.toRat = q

private theorem means_ofRat (q : Rat) : Means (ofRat q) q :=
  ⟨q.den_nz, by rw [toRat, ofRat, Int.subNatNat_eq_coe, Int.toNat_sub_toNat_neg, Rat.mkRat_self]⟩

private theorem means_natural (n : Nat) : Means ⟨n, 0, 1⟩ n := by
  simpa [ofRat] using means_ofRat n

private theorem means_add {a b : Unreduced} {p q : Rat} (ha : Means a p) (hb : Means b q) :
    Means (a.add b) (p + q) := by
  refine ⟨Nat.mul_ne_zero ha.1 hb.1, ?_⟩
  simp only [← ha.2, ← hb.2, toRat, Rat.mkRat_add_mkRat _ _ ha.1 hb.1, add, Int.subNatNat_eq_coe,
    Nat.add_eq, Nat.mul_eq]
  congr 1
  grind

private theorem means_mul {a b : Unreduced} {p q : Rat} (ha : Means a p) (hb : Means b q) :
    Means (a.mul b) (p * q) := by
  refine ⟨Nat.mul_ne_zero ha.1 hb.1, ?_⟩
  simp only [← ha.2, ← hb.2, toRat, Rat.mkRat_mul_mkRat, mul, Int.subNatNat_eq_coe, Nat.add_eq,
    Nat.mul_eq]
  congr 1
  grind

theorem run_eq (A : Architecture) (w v : Weights Rat) (x : Vec Nat) (o : Nat) :
    (run A w v x o).value.toRat = realise A w (fun j => x j) o
      ∧ (run A w v x o).slope.toRat = differential A w v (fun j => x j) o := by
  have closed : Arithmetic fun (f : Unit → Dual Unreduced) (a : Dual Rat) =>
      Means (f ()).value a.value ∧ Means (f ()).slope a.slope :=
    { zero := ⟨means_natural 0, means_natural 0⟩
      one := ⟨means_natural 1, means_natural 0⟩
      add := fun f g => ⟨means_add f.1 g.1, means_add f.2 g.2⟩
      mul := fun f g => ⟨means_mul f.1 g.1, means_add (means_mul f.1 g.2) (means_mul f.2 g.1)⟩ }
  have := closed.forward (w := fun _ t i j => ⟨ofRat (w t i j), ofRat (v t i j)⟩)
    (w' := fun t i j => ⟨w t i j, v t i j⟩) (x := fun _ j => ⟨⟨x j, 0, 1⟩, ⟨0, 0, 1⟩⟩)
      (y := fun j => ⟨x j, 0⟩)
    (fun _ _ _ => ⟨means_ofRat _, means_ofRat _⟩) (fun _ => ⟨means_natural _, means_natural 0⟩)
    A.inputs A.hidden o
  exact ⟨this.1.2.trans (congrArg Dual.value (forward_dual ..)), this.2.2⟩

end Unreduced
end Certify
