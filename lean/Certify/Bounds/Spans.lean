import Certify.Algebra.Grid
import Certify.Bounds.Basis
import Certify.Counts
import Certify.Differential
/-! # How many of a layer's activations can be independent

A pair `(s, d)` says that a layer's values are forms of degree `d` in some `s` functions. Matrices
keep such pairs, powers multiply `d`, and each pair bounds the rank by a number of monomials.
-/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast

/-- The least of `n` and the pairs' numbers of monomials. -/
def least (n : Nat) (pairs : List (Nat × Nat)) : Nat :=
  pairs.foldr (fun p => min (choose (p.2 + (p.1 - 1)) (p.1 - 1))) n

/-- The pairs of a layer's activations, from those of its pre-activations. -/
def raised (h : Hidden) (pairs : List (Nat × Nat)) : List (Nat × Nat) :=
  ((least h.width pairs, 1) :: pairs).map fun p => (p.1, p.2 * h.degree)

/-- The pairs of the outputs, from those of the `n` inputs. -/
def outputPairs (n : Nat) (pairs : List (Nat × Nat)) : List Hidden → List (Nat × Nat)
  | [] => (n, 1) :: pairs
  | h :: rest => outputPairs h.width (raised h ((n, 1) :: pairs)) rest

/-- A bound on the rank of the activations of `h`, after `n` inputs and the layers `before`. -/
def sources (n : Nat) (before : List Hidden) (h : Hidden) : Nat :=
  least h.width (raised h (outputPairs n [] before))

variable {K : Type} [Field K] {ι : Type} {n s : Nat} {y : ι → Vec K} {p : Nat × Nat}
  {pairs : List (Nat × Nat)}

def FormsIn (n : Nat) (y : ι → Vec K) (p : Nat × Nat) : Prop :=
  ∃ b : ι → Vec K, ∀ i, i < n → ∃ g, IsForm p.1 p.2 g ∧ ∀ x, y x i = g (b x)

/-- At most `s` of the first `n` entries of `y` are independent. -/
abbrev EntriesAtMost (n : Nat) (y : ι → Vec K) (s : Nat) : Prop :=
  RankAtMost (fun _ => True) (· < n) (fun i x => y x i) s

theorem FormsIn.self : FormsIn n y (n, 1) := ⟨y, fun _ hi => ⟨_, .coordinate hi, fun _ => rfl⟩⟩

theorem FormsIn.pow (h : FormsIn n y p) (r : Nat) :
    FormsIn n (fun x i => y x i ^ r) (p.1, p.2 * r) :=
  h.imp fun _ h i hi => let ⟨_, form, same⟩ := h i hi; ⟨_, form.pow r, fun x => by simp only [same]⟩

theorem FormsIn.choose (h : FormsIn n y p) : ∃ (b : ι → Vec K) (g : Nat → Vec K → K),
    ∀ i, i < n → IsForm p.1 p.2 (g i) ∧ ∀ x, y x i = g i (b x) :=
  h.imp fun _ h => Classical.axiomOfChoice (r := fun i g => i < n → IsForm p.1 p.2 g ∧ ∀ x, y x i = g _)
    fun i => if hi : i < n then (h i hi).imp fun _ h _ => h else ⟨fun _ => 0, (absurd · hi)⟩

theorem FormsIn.mulVec (h : FormsIn n y p) (rows : Nat) (m : Mat K) :
    FormsIn rows (fun x => mulVec n m (y x)) p :=
  let ⟨b, _, h⟩ := h.choose
  ⟨b, fun i _ => ⟨_, .combination (m i) fun j hj => (h j hj).1,
    fun x => sum_congr fun j hj => by rw [(h j hj).2]⟩⟩

theorem FormsIn.of_rank (h : EntriesAtMost n y s) : FormsIn n y (s, 1) :=
  let ⟨b, spans⟩ := h.span
  ⟨fun x j => y x (b j), fun i hi => let ⟨c, same⟩ := spans i hi
    ⟨_, .combination c fun _ => .coordinate, fun x => same x trivial⟩⟩

theorem entriesAtMost_self : EntriesAtMost n y n := fun k a members independent =>
  SpannedBy.bound (F := fun i x => if i < n then y x i else 0) (a := a) (D := fun _ => True)
    ⟨fun i x => y x i, fun i => ⟨fun j => if j = i then 1 else 0, fun x => by
      by_cases hi : i < n
      · rw [sum_single hi (by grind)]; grind
      · rw [sum_eq_zero (by grind)]; grind⟩⟩
    (independent_congr independent fun j hj _ _ => if_pos (members j hj))

variable [IsCharP K 0]

theorem FormsIn.rank (h : FormsIn n y p) :
    EntriesAtMost n y (Certify.choose (p.2 + (p.1 - 1)) (p.1 - 1)) := by
  obtain ⟨b, g, h⟩ := h.choose
  have widened {d} {f : Vec K → K} (form : IsForm p.1 d f) : IsForm (p.1 - 1 + 1) d f := by
    induction form with
    | zero d => exact .zero d
    | const c => exact .const c
    | add _ _ f g => exact f.add g
    | raise hj _ f => exact .raise (by omega) f
  intro k a members independent
  rw [← length_grid]
  refine IndependentOn.le_length (f := fun j q => g (a j) fun i => (q i : K)) fun c relation =>
    independent c fun x _ => ?_
  rw [← (IsForm.combination c fun j hj => widened (h _ (members j hj)).1).eq_zero_of_grid relation (b x)]
  exact sum_congr fun j hj => congrArg _ ((h _ (members j hj)).2 x)

theorem entriesAtMost_least (h : ∀ p ∈ pairs, FormsIn n y p) : EntriesAtMost n y (least n pairs) := by
  induction pairs with
  | nil => exact entriesAtMost_self
  | cons p pairs ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 h
    exact fun k a members independent =>
      Nat.le_min.2 ⟨first.rank k a members independent, ih rest k a members independent⟩

theorem formsIn_raised {h : Hidden} (known : ∀ p ∈ pairs, FormsIn h.width y p) :
    ∀ p ∈ raised h pairs, FormsIn h.width (fun x i => y x i ^ h.degree) p :=
  List.forall_mem_map.2 fun p mem =>
    (List.forall_mem_cons.2 ⟨.of_rank (entriesAtMost_least known), known⟩ p mem : FormsIn _ y p).pow _

theorem formsIn_outputs (known : ∀ p ∈ pairs, FormsIn n y p) (hidden : List Hidden) (w : Weights K)
    (outputs : Nat) :
    ∀ p ∈ outputPairs n pairs hidden, FormsIn outputs (fun x => forward n hidden w (y x)) p := by
  have known : ∀ p ∈ (n, 1) :: pairs, FormsIn n y p := List.forall_mem_cons.2 ⟨.self, known⟩
  induction hidden generalizing n y pairs w with
  | nil => exact fun p mem => (known p mem).mulVec _ _
  | cons h rest ih =>
    have next := formsIn_raised (h := h) fun p mem => (known p mem).mulVec _ (w 0)
    simp only [forward_cons]
    exact ih next _ (List.forall_mem_cons.2 ⟨.self, next⟩)

theorem entriesAtMost_sources (n : Nat) (before : List Hidden) (h : Hidden) (w : Weights K) :
    EntriesAtMost h.width (fun x i => forward n before w x i ^ h.degree) (sources n before h) :=
  entriesAtMost_least (formsIn_raised (formsIn_outputs (y := id) (pairs := []) (by simp) before w _))

end Certify.Bounds
