import Certify.Network.Compare
import Certify.Notions.Morphism
/-! # Morphisms preserve the function, and a subnetwork has no larger dimension -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {A B : Architecture}

/-- Lemma 3, with the commutation required of the last matrix too. -/
theorem Morphism.realise_eq {f : Nat → Mat K} {w w' : Weights K} (h : Morphism A B f w w')
    (x : Vec K) (o : Nat) (ho : o < A.outputs) : realise B w' x o = realise A w x o := by
  let carried (t : Nat) (x y : Vec K) := ∀ i, i < B.width t → y i = mulVec (A.width t) (f t) x i
  have := realise_layerwise h.same_depth (w := w) (w' := w') carried carried
    (fun t ht x y image i hi => by
      rw [h.weights t ht x i hi]
      exact sum_congr fun j hj => by rw [image j hj])
    (fun t ht x y image i hi => by
      simp only [power_eq_pow]
      rw [h.activations (t + 1) t.succ_pos ht x i hi, image i hi])
    (fun i hi => (h.input x i hi).symm) o (by rwa [h.same_depth, B.width_depth, ← h.same_outputs])
  rw [this, A.width_depth, h.output _ o (h.same_outputs ▸ ho)]

/-- Give weight 0 to every source that `A` does not have. -/
private def pad (A : Architecture) (w : Weights K) : Weights K :=
  fun t i j => if j < A.width t then w t i j else 0

private theorem mulVec_pad {t n : Nat} (le : A.width t ≤ n) (w : Weights K) {x y : Vec K}
    (same : ∀ j, j < A.width t → y j = x j) (i : Nat) :
    mulVec n (pad A w t) y i = mulVec (A.width t) (w t) x i := by
  obtain ⟨extra, rfl⟩ := Nat.exists_eq_add_of_le le
  rw [mulVec, sum_append, sum_eq_zero (n := extra) (by grind [pad]), Semiring.add_zero]
  exact sum_congr (by grind [pad])

private theorem realise_pad (h : A.Subnetwork B) (w v : Weights K) (x : Vec (Dual K)) :
    realise B (fun t i j => ⟨pad A w t i j, pad A v t i j⟩) x
      = realise A (fun t i j => ⟨w t i j, v t i j⟩) x := by
  obtain ⟨depth, _, _, layers⟩ := h
  refine realise_layerwise depth (fun _ x y => y = x) (fun _ x y => y = x) ?_ ?_ rfl
  · rintro t ht _ x rfl
    funext i
    refine (Dual.mulVec_eq _ _ _ (x · |>.value) (x · |>.slope) i).trans
      (Eq.trans ?_ (Dual.mulVec_eq _ _ _ (x · |>.value) (x · |>.slope) i).symm)
    simp only [mulVec_pad (layers t ht).1 _ fun _ _ => rfl]
  · rintro t ht _ x rfl
    rw [(layers _ ht).2]

/-- Every function of a subnetwork is a function of the network. -/
theorem realisable_of_subnetwork (h : A.Subnetwork B) (w : Weights K) :
    ∃ w', realise B w' = realise A w :=
  ⟨pad A w, funext fun x => funext fun o => by
    simpa only [realise, forward_dual] using
      congrArg (· o |>.value) (realise_pad h w w fun j => ⟨x j, 0⟩)⟩

/-- A lower bound on the dimension of a subnetwork holds for the network. -/
theorem dimensionAtLeast_of_subnetwork {k : Nat} (h : A.Subnetwork B)
    (bound : DimensionAtLeast K A k) : DimensionAtLeast K B k := by
  obtain ⟨w, v, independent⟩ := bound
  refine ⟨pad A w, fun j => pad A (v j), ?_⟩
  simpa only [Independent, differential, realise_pad h, h.2.2.1] using independent

/-- An upper bound on the dimension of a network holds for its subnetworks. -/
theorem dimensionAtMost_of_subnetwork {k : Nat} (h : A.Subnetwork B)
    (bound : DimensionAtMost K B k) : DimensionAtMost K A k :=
  fun larger => bound (dimensionAtLeast_of_subnetwork h larger)

example : Architecture.Subnetwork ⟨2, [⟨2, 2⟩, ⟨1, 3⟩], 1⟩ ⟨2, [⟨3, 2⟩, ⟨45, 3⟩], 1⟩ := by decide

example : ¬ Architecture.Subnetwork ⟨2, [⟨2, 2⟩], 1⟩ ⟨2, [⟨2, 3⟩], 1⟩ := by decide

/-- Copying a neuron and halving its outgoing weight is a morphism from 1-1-1 to 1-2-1. -/
theorem Morphism.copyNeuron : Morphism ⟨1, [⟨1, 3⟩], 1⟩ ⟨1, [⟨2, 3⟩], 1⟩ (fun _ _ _ => (1 : Rat))
    (fun _ _ _ => 2) fun t _ _ => if t = 0 then 2 else 1 := by
  refine ⟨rfl, rfl, rfl, by grind [mulVec, sum], by grind [mulVec, sum], fun t ht x i _ => ?_,
    fun t _ ht x i _ => ?_⟩
  · obtain rfl | rfl : t = 0 ∨ t = 1 := by simp at ht; omega
    all_goals simp [mulVec, sum] <;> grind
  · obtain rfl : t = 1 := by simp at ht; omega
    simp [mulVec, sum, Rat.zero_add]

/-- info: 'Certify.Morphism.realise_eq' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms Morphism.realise_eq

/-- info: 'Certify.realisable_of_subnetwork' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms realisable_of_subnetwork

/-- info: 'Certify.dimensionAtLeast_of_subnetwork' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms dimensionAtLeast_of_subnetwork

/-- info: 'Certify.dimensionAtMost_of_subnetwork' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms dimensionAtMost_of_subnetwork

end Certify
