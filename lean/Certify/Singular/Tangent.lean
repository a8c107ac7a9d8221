import Certify.Algebra.Univariate
import Certify.Network.Compare
import Certify.Notions.Polynomial
/-! # Curves in the image of Φ give Zariski tangent vectors

An equation of the image vanishes along the curve, so its lowest-order term does.
-/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A : Architecture}

/-- `f τ = a.value + a.slope · τ ^ (m + 1)`, up to a polynomial multiple of `τ ^ (m + 2)`. -/
def Expands (m : Nat) (f : K → K) (a : Dual K) : Prop :=
  ∃ q, Univariate q ∧ ∀ τ, f τ = a.value + τ ^ m * τ * (a.slope + τ * q τ)

theorem Expands.const (m : Nat) (c : K) : Expands m (fun _ => c) ⟨c, 0⟩ := ⟨_, .const 0, by grind⟩

theorem Expands.arithmetic (m : Nat) : Arithmetic (Expands (K := K) m) where
  zero := .const m 0
  one := .const m 1
  add := fun ⟨_, hp, f⟩ ⟨_, hq, g⟩ => ⟨_, hp.add hq, fun τ => by
    simp only [f, g, Dual.value_add, Dual.slope_add]; grind⟩
  mul {_ _ a b} := fun ⟨_, hp, f⟩ ⟨_, hq, g⟩ =>
    have cross := (Univariate.id.pow m).mul
      (((Univariate.const a.slope).add (.mul .id hp)).mul
        ((Univariate.const b.slope).add (.mul .id hq)))
    ⟨_, (cross.add_mul a.value hq).add_mul b.value hp, fun τ => by
      simp only [f, g, Dual.value_mul, Dual.slope_mul]; grind⟩

variable [IsCharP K 0]

theorem Expands.slope_eq_zero {m : Nat} {f : K → K} {a : Dual K} (h : Expands m f a)
    (zero : ∀ τ, f τ = 0) : a.slope = 0 := by
  obtain ⟨q, hq, expansion⟩ := h
  have value : a.value = 0 := by have := expansion 0; have := zero 0; grind
  have := ((Univariate.const a.slope).add (.mul .id hq)).eq_zero_of_punctured (fun τ nonzero => by
    have := expansion τ
    have := mt (Field.of_pow_eq_zero τ m) nonzero
    have := zero τ
    grind) 0
  grind

/-- If `Φ(w τ) = f + τ ^ (m + 1) · u + …`, then `u` is a Zariski tangent vector at `f`. -/
theorem zariskiTangent_of_arc {m : Nat} {w : K → Weights K} {f u : Vec K → Vec K}
    (arc : ∀ x o, o < A.outputs → Expands m (fun τ => realise A (w τ) x o) ⟨f x o, u x o⟩) :
    ZariskiTangent A f u := by
  intro P vanishes
  suffices Expands m (fun τ => P.eval (values A.outputs (realise A (w τ))))
      ⟨P.eval (values A.outputs f), P.derivative (values A.outputs f) (values A.outputs u)⟩ from
    this.slope_eq_zero fun τ => vanishes (w τ)
  clear vanishes
  induction P with
  | constant c => exact .const m c
  | var p => exact arc p.1 p.2 p.2.isLt
  | add _ _ P Q => exact (Expands.arithmetic m).add P Q
  | mul _ _ P Q => exact (Expands.arithmetic m).mul P Q

/-- The image of dΦ at any parameter of a function lies in the Zariski tangent space there. -/
theorem zariskiTangent_differential {w w' : Weights K} (same : SameFunction A w w')
    (v : Weights K) : ZariskiTangent A (realise A w) (differential A w' v) := by
  refine zariskiTangent_of_arc (m := 0) (w := fun τ t i j => w' t i j + τ * v t i j)
    fun x o ho => ?_
  have := (Expands.arithmetic 0).forward (w := fun τ t i j => w' t i j + τ * v t i j)
    (w' := fun t i j => ⟨w' t i j, v t i j⟩) (fun t i j => ⟨_, .const 0, by grind⟩)
    (fun j => .const 0 (x j)) A.inputs A.hidden o
  rw [same x o ho, differential_eq_tangent]
  rwa [forward_dual] at this

/-- Independent images of directions, at parameters with one function, are independent Zariski
tangent vectors at that function. -/
theorem tangentsAtLeast_of_independent {k : Nat} {w : Weights K} {point direction : Nat → Weights K}
    (same : ∀ j, j < k → SameFunction A w (point j))
    (independent : Independent A.outputs k fun j => differential A (point j) (direction j)) :
    TangentsAtLeast A w k :=
  ⟨_, fun j hj => zariskiTangent_differential (same j hj) (direction j), independent⟩

/-- info: 'Certify.zariskiTangent_differential' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms zariskiTangent_differential

/-- info: 'Certify.tangentsAtLeast_of_independent' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms tangentsAtLeast_of_independent

end Certify
