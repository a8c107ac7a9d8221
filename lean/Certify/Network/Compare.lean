import Certify.Shape
import Certify.Differential
/-! # Comparing two runs of a network

Two inductions over the layers, done once: for relations between the vectors of each layer, and for
a relation between scalars that respects the arithmetic.
-/
namespace Certify
open Lean.Grind

section
variable {R S α : Type} [Add R] [Mul R] [OfNat R 0] [OfNat R 1]
  [Add S] [Mul S] [OfNat S 0] [OfNat S 1]

/-- `before t` relates the pre-activations of layer `t`, and `after t` its activations. -/
theorem realise_layerwise {A B : Architecture} (sameDepth : A.depth = B.depth) {w : Weights R}
    {w' : Weights S} (before after : Nat → Vec R → Vec S → Prop)
    (matrix : ∀ t, t < A.depth → ∀ x y, after t x y →
      before (t + 1) (mulVec (A.width t) (w t) x) (mulVec (B.width t) (w' t) y))
    (activation : ∀ t, t + 1 < A.depth → ∀ x y, before (t + 1) x y →
      after (t + 1) (fun i => power (x i) (A.degree (t + 1)))
        fun i => power (y i) (B.degree (t + 1)))
    {x : Vec R} {y : Vec S} (start : after 0 x y) :
    before A.depth (realise A w x) (realise B w' y) := by
  obtain ⟨n, hidden, o⟩ := A
  obtain ⟨n', hidden', o'⟩ := B
  induction hidden generalizing n n' hidden' w w' before after x y with
  | nil =>
    obtain rfl : hidden' = [] := by simpa using sameDepth
    exact matrix 0 Nat.one_pos x y start
  | cons h rest ih =>
    obtain _ | ⟨h', rest'⟩ := hidden'
    · simp at sameDepth
    exact ih (fun t => before (t + 1)) (fun t => after (t + 1))
      (activation 0 (by simp) _ _ (matrix 0 (by simp) x y start)) h.width h'.width rest'
      (by simpa using sameDepth) (fun t ht => matrix (t + 1) (Nat.succ_lt_succ ht))
      fun t ht => activation (t + 1) (Nat.succ_lt_succ ht)

/-- A relation, between families in `R` and elements of `S`, that respects 0, 1, + and ·. -/
structure Arithmetic (related : (α → R) → S → Prop) : Prop where
  zero : related (fun _ => 0) 0
  one : related (fun _ => 1) 1
  add {f g a b} : related f a → related g b → related (fun p => f p + g p) (a + b)
  mul {f g a b} : related f a → related g b → related (fun p => f p * g p) (a * b)

namespace Arithmetic
variable {related : (α → R) → S → Prop} (h : Arithmetic related)
include h

theorem sum {f : α → Nat → R} {g : Nat → S} (terms : ∀ i, related (f · i) (g i)) (n : Nat) :
    related (fun p => sum n (f p)) (sum n g) := by
  induction n with
  | zero => exact h.zero
  | succ n ih => exact h.add ih (terms n)

theorem power {f : α → R} {a : S} (base : related f a) (r : Nat) :
    related (fun p => power (f p) r) (power a r) := by
  induction r with
  | zero => exact h.one
  | succ r ih => exact h.mul ih base

theorem forward {w : α → Weights R} {w' : Weights S} {x : α → Vec R} {y : Vec S}
    (weights : ∀ t i j, related (w · t i j) (w' t i j)) (inputs : ∀ j, related (x · j) (y j))
    (n : Nat) (hidden : List Hidden) (o : Nat) :
    related (fun p => forward n hidden (w p) (x p) o) (forward n hidden w' y o) := by
  induction hidden generalizing n w w' x y with
  | nil => exact h.sum (fun j => h.mul (weights 0 o j) (inputs j)) n
  | cons first rest ih =>
    exact ih (fun t => weights (t + 1))
      (fun i => h.power (h.sum (fun j => h.mul (weights 0 i j) (inputs j)) n) _) _

end Arithmetic

/-- The output depends only on the weights and inputs that the architecture reads. -/
theorem realise_congr {A : Architecture} {w w' : Weights R} {x y : Vec R}
    (weights : SameWeights A w w') (inputs : ∀ j, j < A.inputs → x j = y j) {o : Nat}
    (ho : o < A.outputs) : realise A w x o = realise A w' y o := by
  let agree (t : Nat) (x y : Vec R) := ∀ i, i < A.width t → x i = y i
  refine realise_layerwise rfl agree agree (fun t ht x y same i hi => ?_)
    (fun t _ x y same i hi => congrArg (power · _) (same i hi)) inputs o (by simpa using ho)
  have terms j (hj : j < A.width t) : w t i j * x j = w' t i j * y j := by
    rw [weights t ht i hi j hj, same j hj]
  simp only [mulVec]
  generalize A.width t = n at terms
  induction n with
  | zero => rfl
  | succ n ih => rw [sum, sum, ih fun j hj => terms j (by omega), terms n n.lt_succ_self]

end

variable {K : Type} [Field K] {A : Architecture} {w w' v v' : Weights K}

theorem SameWeights.sameFunction (same : SameWeights A w w') : SameFunction A w w' :=
  fun _ _ ho => realise_congr same (fun _ _ => rfl) ho

theorem differential_congr (point : SameWeights A w w') (direction : SameWeights A v v') (x : Vec K)
    {o : Nat} (ho : o < A.outputs) : differential A w v x o = differential A w' v' x o :=
  congrArg Dual.slope <| realise_congr
    (fun t ht i hi j hj => by simp only [point t ht i hi j hj, direction t ht i hi j hj])
    (fun _ _ => rfl) ho

end Certify
