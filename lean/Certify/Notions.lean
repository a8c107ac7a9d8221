import Certify.Spec
/-!
# Full parameters, symmetries and good parameters

Definitions only. The layers are numbered `0, …, L`, from the input to the output. The matrix `w t`,
for `t < L`, goes from layer `t` to layer `t + 1`; the paper calls it `w_{t+1}`.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K]

namespace Architecture

/-- L, the number of matrices. -/
def depth (A : Architecture) : Nat := A.hidden.length + 1

/-- `d_t`, the width of layer `t`. -/
def width (A : Architecture) (t : Nat) : Nat :=
  (A.inputs :: A.hidden.map (·.width)).getD t A.outputs

/-- `r_t`, the degree of layer `t`. It is 1 at the input and at the output. -/
def degree (A : Architecture) (t : Nat) : Nat := (1 :: A.hidden.map (·.degree)).getD t 1

/-- `d_0 ≥ … ≥ d_{L-1}`. The output width is free. -/
def NonIncreasing (A : Architecture) : Prop :=
  ∀ t, t < A.hidden.length → A.width (t + 1) ≤ A.width t

instance (A : Architecture) : Decidable A.NonIncreasing := Nat.decidableBallLT ..

end Architecture

/-! ## Matrices -/

/-- The rows of the `rows × columns` matrix `m` are linearly independent. -/
def IndependentRows (rows columns : Nat) (m : Mat K) : Prop :=
  ∀ c : Vec K, (∀ j, j < columns → sum rows (fun i => c i * m i j) = 0) → ∀ i, i < rows → c i = 0

/-- The `rows × columns` matrix `m` has rank `min rows columns`. -/
def MaximalRank (rows columns : Nat) (m : Mat K) : Prop :=
  if rows ≤ columns then IndependentRows rows columns m
  else IndependentRows columns rows fun j i => m i j

/-- Columns `j` and `k` of `m` are linearly dependent. -/
def ParallelColumns (rows : Nat) (m : Mat K) (j k : Nat) : Prop :=
  ∃ a b : K, (a ≠ 0 ∨ b ≠ 0) ∧ ∀ i, i < rows → a * m i j + b * m i k = 0

/-- `p` permutes `0, …, n - 1`. -/
def IsPermutation (n : Nat) (p : Nat → Nat) : Prop :=
  (∀ i, i < n → p i < n) ∧ ∀ i, i < n → ∀ j, j < n → p i = p j → i = j

/-! ## Parameters -/

/-- `w` and `w'` agree on every entry that the architecture reads. -/
def SameWeights (A : Architecture) (w w' : Weights K) : Prop :=
  ∀ t, t < A.depth → ∀ i, i < A.width (t + 1) → ∀ j, j < A.width t → w t i j = w' t i j

/-- `Φ(w) = Φ(w')`. -/
def SameFunction (A : Architecture) (w w' : Weights K) : Prop :=
  ∀ x o, o < A.outputs → realise A w x o = realise A w' x o

/-- Every matrix has maximal rank, and no matrix after the first has a zero column. -/
structure Full (A : Architecture) (w : Weights K) : Prop where
  rank : ∀ t, t < A.depth → MaximalRank (A.width (t + 1)) (A.width t) (w t)
  column : ∀ t, t < A.depth → 0 < t → ∀ j, j < A.width t → ∃ i, i < A.width (t + 1) ∧ w t i j ≠ 0

/-! ## Rescalings and permutations -/

/-- An element of the symmetry group: the new neuron `i` of layer `t` has `scale t i` times the
pre-activation of the old neuron `source t i`. Inputs and outputs stay as they are. -/
structure Symmetry (K : Type) [Field K] (A : Architecture) where
  scale : Nat → Vec K
  source : Nat → Nat → Nat
  scale_ne_zero : ∀ t, t ≤ A.depth → ∀ i, i < A.width t → scale t i ≠ 0
  permutes : ∀ t, t ≤ A.depth → IsPermutation (A.width t) (source t)
  fixes_inputs : ∀ i, i < A.inputs → scale 0 i = 1 ∧ source 0 i = i
  fixes_outputs : ∀ i, i < A.outputs → scale A.depth i = 1 ∧ source A.depth i = i

/-- `g · w`. -/
def Symmetry.act {A : Architecture} (g : Symmetry K A) (w : Weights K) : Weights K :=
  fun t i j =>
    g.scale (t + 1) i * w t (g.source (t + 1) i) (g.source t j) / g.scale t j ^ A.degree t

/-- `w' = g · w` for some symmetry `g`. -/
def SameOrbit (A : Architecture) (w w' : Weights K) : Prop :=
  ∃ g : Symmetry K A, SameWeights A (g.act w) w'

/-- The velocity of `w` when neuron `i` of layer `t` is rescaled by `1 + s t i · ε`. -/
def orbitDirection (A : Architecture) (w : Weights K) (s : Nat → Vec K) : Weights K :=
  fun t i j => (s (t + 1) i - (A.degree t : K) * s t j) * w t i j

/-- `v` is tangent at `w` to the orbit of `w`. Only hidden neurons are rescaled. -/
def TangentToOrbit (A : Architecture) (w v : Weights K) : Prop :=
  ∃ s : Nat → Vec K, (∀ i, s 0 i = 0) ∧ (∀ i, s A.depth i = 0)
    ∧ SameWeights A v (orbitDirection A w s)

/-- `v` lies in the kernel of dΦ at `w`. -/
def InKernel (A : Architecture) (w v : Weights K) : Prop :=
  ∀ x o, o < A.outputs → differential A w v x o = 0

/-- The kernel of dΦ at `w` is the tangent space of the orbit of `w` (Definition 18). -/
def Good (A : Architecture) (w : Weights K) : Prop :=
  ∀ v, InKernel A w v ↔ TangentToOrbit A w v

end Certify
