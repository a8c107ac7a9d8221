import Certify.Spec
/-!
# What "dimension" means for layers with constraints or biases

A layer is a product of *factors*, and each factor ranges over a linear space of matrices. Only a
rank constraint has two factors. A factor with `n` sources holds its biases in column `n`. The
*chart* takes coordinates in these spaces to the network's function.
-/
namespace Certify.Chart
open Lean.Grind
attribute [local instance] Ring.intCast

/-- A matrix as a sum of terms `(row, column, coefficient)`. -/
abbrev Sparse := List (Nat × Nat × Int)

inductive Space where
  /-- All matrices with this many columns. The coordinates are the entries, row by row. -/
  | all (columns : Nat)
  /-- The combinations of these matrices. The coordinates are the coefficients. -/
  | span (matrices : List Sparse)

/-- A matrix from `space`, whose `rows` results are raised to the power `degree`. -/
structure Factor where
  rows : Nat
  degree : Nat
  space : Space

/-- One axis of a convolution: a filter of `taps` cells slides over `size` cells, by `stride`. -/
structure Axis where
  (size taps stride : Nat)

/-- Where the filter starts. There is no padding. -/
def Axis.starts (a : Axis) : List Nat :=
  (List.range ((a.size - a.taps) / a.stride + 1)).map (· * a.stride)

inductive Kind where
  | dense
  /-- The matrices of rank at most `rank`, as products. -/
  | lowRank (rank : Nat)
  /-- The matrices that are 0 wherever `mask` is. -/
  | masked (mask : List (List Nat))
  /-- The combinations of the given matrices. -/
  | tied (span : List Sparse)
  /-- `channels` filters. A one-dimensional grid has `down = ⟨1, 1, 1⟩`. Sources and neurons are
  numbered by channel, and then row by row. -/
  | convolution (down across : Axis) (channels : Nat)

structure Layer where
  width : Nat
  degree : Nat
  bias : Bool
  kind : Kind

/-- The factors of a layer with `n` sources. -/
def Layer.factors (l : Layer) (n : Nat) : List Factor :=
  let spanned (matrices : List Sparse) : List Factor := [⟨l.width, l.degree, .span matrices⟩]
  let biases : List Sparse := if l.bias then (List.range l.width).map fun i => [(i, n, 1)] else []
  match l.kind with
  | .dense => [⟨l.width, l.degree, .all (n + l.bias.toNat)⟩]
  | .lowRank rank => [⟨rank, 1, .all n⟩, ⟨l.width, l.degree, .all (rank + l.bias.toNat)⟩]
  | .masked mask => spanned <| (mask.zipIdx.flatMap fun (row, i) =>
      (row.zipIdx.filter (·.1 != 0)).map fun (_, j) => [(i, j, 1)]) ++ biases
  | .tied span => spanned (span ++ biases)
  | .convolution down across channels =>
    let cells (rows columns : List Nat) := rows.flatMap fun a => columns.map (a * across.size + ·)
    let corners := cells down.starts across.starts
    let taps := (List.range (n / (down.size * across.size))).flatMap fun channel =>
      (cells (.range down.taps) (.range across.taps)).map (channel * down.size * across.size + ·)
    spanned <| (List.range channels).flatMap fun channel =>
      let neurons := corners.zipIdx (channel * corners.length)
      (taps.map fun tap => neurons.map fun (corner, i) => (i, corner + tap, 1))
        ++ if l.bias then [neurons.map fun (_, i) => (i, n, 1)] else []

def factorsFrom (n : Nat) : List Layer → List Factor
  | [] => []
  | l :: rest => l.factors n ++ factorsFrom l.width rest

/-- The layers are listed from the input. The last is the output, and has degree 1. -/
structure Network where
  inputs : Nat
  layers : List Layer

def Network.factors (N : Network) : List Factor := factorsFrom N.inputs N.layers

def Network.outputs (N : Network) : Nat := N.factors.foldl (fun _ f => f.rows) N.inputs

/-- `θ t c` is coordinate `c` of factor `t`. -/
abbrev Coordinates (R : Type) := Nat → Vec R

/-- Integer coordinates, in a block for each factor, which is read row by row. -/
def ofBlocks (K : Type) [Field K] (blocks : List (List (List Int))) : Coordinates K :=
  fun t c => (((blocks.getD t []).flatten.getD c 0 : Int) : K)

/-- Run the factors, with the matrices `m`, on a vector `x` with `n` entries. -/
def run {R : Type} [Add R] [Mul R] [OfNat R 0] [OfNat R 1] (n : Nat) :
    List Factor → Weights R → Vec R → Vec R
  | [], _, x => x
  | f :: rest, m, x =>
    run f.rows rest (fun t => m (t + 1)) fun i => power (mulVec n (m 0) x i + m 0 i n) f.degree

variable {K : Type} [Field K]

def Sparse.entry (m : Sparse) (i j : Nat) : Int :=
  (m.map fun term => if term.1 = i ∧ term.2.1 = j then term.2.2 else 0).sum

/-- The matrix with the coordinates `θ`. It is linear in them. -/
def Space.matrix (θ : Vec K) : Space → Mat K
  | .all columns => fun i j => if j < columns then θ (i * columns + j) else 0
  | .span matrices => fun i j =>
    sum matrices.length fun c => θ c * (Sparse.entry (matrices.getD c []) i j : K)

def Network.space (N : Network) (t : Nat) : Space := (N.factors.map (·.space)).getD t (.span [])

def Network.matrices (N : Network) (θ : Coordinates K) : Weights K :=
  fun t => (N.space t).matrix (θ t)

/-- The realisation map Φ, in the chart. -/
def realise (N : Network) (θ : Coordinates K) (x : Vec K) : Vec K :=
  run N.inputs N.factors (N.matrices θ) x

/-- dΦ at `θ` in the direction `v`: the coefficient of `ε` in `Φ(θ + ε v)`, at the input `x`. -/
def differential (N : Network) (θ v : Coordinates K) (x : Vec K) : Vec K := fun o =>
  (run N.inputs N.factors (fun t i j => Dual.mk (N.matrices θ t i j) (N.matrices v t i j))
    (fun j => Dual.mk (x j) 0) o).slope

def RankAtLeast (N : Network) (θ : Coordinates K) (k : Nat) : Prop :=
  ∃ v : Nat → Coordinates K, Independent N.outputs k fun j => differential N θ (v j)

def DimensionAtLeast (K : Type) [Field K] (N : Network) (k : Nat) : Prop :=
  ∃ θ : Coordinates K, RankAtLeast N θ k

def DimensionAtMost (K : Type) [Field K] (N : Network) (k : Nat) : Prop :=
  ¬ DimensionAtLeast K N (k + 1)

def HasDimension (K : Type) [Field K] (N : Network) (k : Nat) : Prop :=
  DimensionAtLeast K N k ∧ DimensionAtMost K N k

end Certify.Chart
