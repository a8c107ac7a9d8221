import Certify.Network.Compare
import Certify.Notions.Rational
/-! # Computing over ℚ gives the result over every field of characteristic 0 -/
namespace Certify
open Lean.Grind Field.NormNum
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K]

theorem embed_natCast (n : Nat) : embed (n : Rat) = (n : K) := (natCast_eq n).symm
theorem embed_zero : embed 0 = (0 : K) := (ofNat_eq 0).symm
theorem embed_one : embed 1 = (1 : K) := (ofNat_eq 1).symm

variable [IsCharP K 0]

theorem embed_add (a b : Rat) : embed (a + b) = (embed a + embed b : K) := ofRat_add a b
theorem embed_sub (a b : Rat) : embed (a - b) = (embed a - embed b : K) := ofRat_sub a b
theorem embed_mul (a b : Rat) : embed (a * b) = (embed a * embed b : K) := ofRat_mul a b
theorem embed_div (a b : Rat) : embed (a / b) = (embed a / embed b : K) := ofRat_div a b

theorem embed_pow (a : Rat) (r : Nat) : embed (a ^ r) = (embed a ^ r : K) := by
  induction r with
  | zero => rw [Rat.pow_zero, Semiring.pow_zero, embed_one]
  | succ r ih => rw [Rat.pow_succ, embed_mul, ih, Semiring.pow_succ]

theorem embed_sum (n : Nat) (f : Nat → Rat) : embed (sum n f)
    = sum n fun i => (embed (f i) : K) := by
  induction n with
  | zero => exact embed_zero
  | succ n ih => rw [sum, sum, embed_add, ih]

theorem embed_ne_zero {a : Rat} (ha : a ≠ 0) : embed a ≠ (0 : K) := by
  have := embed_mul (K := K) a a⁻¹
  rw [Rat.mul_inv_cancel a ha, embed_one] at this
  grind

theorem embed_eq_zero {a : Rat} : embed a = (0 : K) ↔ a = 0 :=
  ⟨fun zero => Classical.byContradiction (embed_ne_zero · zero), fun zero => zero ▸ embed_zero⟩

theorem embed_injective {a b : Rat} (same : embed a = (embed b : K)) : a = b := by
  have := embed_ne_zero (K := K) (a := a - b)
  rw [embed_sub] at this
  grind

private theorem forward_embed (A : Architecture) (w v : Weights Rat) (x : Vec Rat) (o : Nat) :
    let y := realise A (fun t i j => Dual.mk (w t i j) (v t i j)) (fun j => ⟨x j, 0⟩) o
    realise A (fun t i j => Dual.mk (embedWeights K w t i j) (embedWeights K v t i j))
      (fun j => ⟨embed (x j), 0⟩) o = ⟨embed y.value, embed y.slope⟩ := by
  have closed : Arithmetic fun (f : Unit → Dual K) (a : Dual Rat) =>
      f () = ⟨embed a.value, embed a.slope⟩ :=
    { zero := congr (congrArg Dual.mk embed_zero.symm) embed_zero.symm
      one := congr (congrArg Dual.mk embed_one.symm) embed_zero.symm
      add := fun f g => by simp only [f, g, Dual.value_add, Dual.slope_add, embed_add]; rfl
      mul := fun f g => by
        simp only [f, g, Dual.value_mul, Dual.slope_mul, embed_add, embed_mul]; rfl }
  exact closed.forward (w := fun _ t i j => ⟨embed (w t i j), embed (v t i j)⟩)
    (x := fun _ j => ⟨embed (x j), 0⟩) (fun _ _ _ => rfl) (fun _ => by rw [embed_zero]) ..

theorem realise_embed (A : Architecture) (w : Weights Rat) (x : Vec Rat) (o : Nat) :
    realise A (embedWeights K w) (fun j => embed (x j)) o = embed (realise A w x o) := by
  simpa only [realise, forward_dual] using congrArg Dual.value (forward_embed (K := K) A w w x o)

theorem differential_embed (A : Architecture) (w v : Weights Rat) (x : Vec Rat) (o : Nat) :
    differential A (embedWeights K w) (embedWeights K v) (fun j => embed (x j)) o
      = embed (differential A w v x o) :=
  congrArg Dual.slope (forward_embed A w v x o)

end Certify
