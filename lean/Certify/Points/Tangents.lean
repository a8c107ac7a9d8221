import Certify.Minor.Consequences
import Certify.Points.Arcs
import Certify.Singular.Filling
/-! # Independent Zariski tangent vectors at a rational point

They come from dΦ at parameters with the same function, and from arcs. Their values at a few inputs
show that they are independent.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {A : Architecture} {w : Weights Rat} {points : List (List Nat × Nat)}
  {rows : List (List Nat × Nat → Rat)}

/-- Each row holds the values of a tangent vector at `Φ(w)`, at `points`: inputs with an output. -/
def TangentRows (K : Type) [Field K] (A : Architecture) (w : Weights Rat)
    (points : List (List Nat × Nat))
    (rows : List (List Nat × Nat → Rat)) : Prop :=
  ∀ row ∈ rows, ∃ u, ZariskiTangent A (realise A (embedWeights K w)) u
    ∧ ∀ p ∈ points, p.2 < A.outputs → u (fun j => (p.1.getD j 0 : Nat)) p.2 = embed (row p)

theorem TangentRows.nil (K : Type) [Field K] (A : Architecture) (w : Weights Rat)
    (points : List (List Nat × Nat)) : TangentRows K A w points [] := fun _ mem => nomatch mem

theorem TangentsAtLeast.singular {w : Weights K} {k d : Nat} (tangents : TangentsAtLeast A w k)
    (bound : DimensionAtMost K A d) (more : d < k) : Singular A w :=
  ⟨k - 1, bound.mono (by omega), by rwa [Nat.sub_add_cancel (by omega)]⟩

variable [IsCharP K 0]

theorem DimensionAtLeast.not_singular {k : Nat} (bound : DimensionAtLeast K A k)
    (h : A.Positive ∧ A.ambient ≤ k) (w : Weights K) : ¬ Singular A w :=
  not_singular_of_filling h.1 (bound.mono h.2) w

theorem TangentRows.differentials (h : TangentRows K A w points rows) (w' : Weights Rat)
    (directions : List (Weights Rat))
    (same : SameFunction A (embedWeights K w) (embedWeights K w')) :
    TangentRows K A w points
      (directions.map (fun v p => (Unreduced.run A w' v (p.1.getD · 0) p.2).slope.toRat) ++ rows) :=
  List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun v _ =>
    ⟨_, zariskiTangent_differential same (embedWeights K v), fun p _ _ => by
      simp only [Unreduced.run_eq, ← differential_embed, embed_natCast]⟩, h⟩

theorem TangentRows.arc (h : TangentRows K A w points rows) (arc : List (Weights Rat)) (m : Nat)
    (contact : Contact A (embedWeights K w) (arc.map (embedWeights K)) (m + 1))
    (defined : points.all fun p => (leadingTerm A w arc m (p.1.getD · 0) p.2).isSome) :
    TangentRows K A w points
    ((fun p => (leadingTerm A w arc m (p.1.getD · 0) p.2).getD 0) :: rows) := by
  have expands x o : ∃ s,
    o < A.outputs → Expands m (fun τ => realise A (arcAt τ (arc.map (embedWeights K))) x o)
      ⟨realise A (embedWeights K w) x o, s⟩ := by
    refine if ho : o < A.outputs then ?_ else ⟨0, (absurd · ho)⟩
    obtain ⟨q, ⟨n, degree⟩, same⟩ := contact x o ho
    obtain ⟨c, q', degree, horner⟩ := degree.mono n.le_succ
    exact ⟨c, fun _ => ⟨q', ⟨n, degree⟩, fun τ => by simp only [same, horner, Semiring.pow_succ]⟩⟩
  obtain ⟨u, expands⟩ := Classical.axiomOfChoice fun x => Classical.axiomOfChoice (expands x)
  refine List.forall_mem_cons.2 ⟨⟨u, zariskiTangent_of_arc expands, fun p mem ho => ?_⟩, h⟩
  obtain ⟨c, found⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 defined p mem)
  have closed := Expands.arithmetic (K := K) m
  have := (closed.add (expands (fun j => ((p.1.getD j 0 : Nat) : K)) _ ho)
    (closed.mul (.const m (-1)) (leadingTerm_sound found))).slope_eq_zero
    fun τ => by clear expands contact; grind
  simp only [Dual.slope_add, Dual.slope_mul, found, Option.getD_some] at this ⊢
  grind

/-- Independent rows give independent tangent vectors. -/
theorem TangentRows.tangentsAtLeast (h : TangentRows K A w points rows) (k : Nat)
    (checked : rows.length = k ∧ points.all (·.2 < A.outputs)
      ∧ checkIndependent points k (rows.getD · fun _ => 0)) :
    TangentsAtLeast A (embedWeights K w) k := by
  obtain ⟨rfl, outputs, independent⟩ := checked
  simp only [List.all_eq_true, decide_eq_true_eq] at outputs
  obtain ⟨u, hu⟩ := Classical.axiomOfChoice (r := fun j u => ∀ hj : j < rows.length,
      ZariskiTangent A (realise A (embedWeights K w)) u
        ∧ ∀ p ∈ points, p.2 < A.outputs → u (fun j => (p.1.getD j 0 : Nat)) p.2 = embed (rows[j] p))
          fun j =>
    if hj : j < rows.length then (h _ (List.getElem_mem hj)).imp fun _ h _ => h
    else ⟨id, (absurd · hj)⟩
  refine ⟨u, fun j hj => (hu j hj).1, fun c relation => checkIndependent_sound independent c
    fun p mem =>
    Eq.trans (sum_congr fun j hj => ?_)
      (relation (fun j => (p.1.getD j 0 : Nat)) p.2 (outputs p mem))⟩
  rw [(hu j hj).2 p mem (outputs p mem), List.getElem_eq_getD fun _ => 0]

end Certify
