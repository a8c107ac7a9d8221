import Certify.Bounds.Split
import Certify.Minor.CheckSound
import Certify.Notions.Outputs
/-! # Independent outputs from a minor

The derivatives in the weights of one output are the last activations, and any of those can be made
an output.
-/
namespace Certify.Bounds
open Lean.Grind
variable {K : Type} [Field K] [IsCharP K 0]

theorem independentOutputs_of_minor {n size group : Nat} {hidden : List Hidden} {w : Weights Int}
    {format : Minor.Format} {witness : Nat → Nat}
    (h : Minor.Checked ⟨⟨n, hidden, 1⟩, w, size, .weight hidden.length 0, format, group, witness⟩ size) :
    IndependentOutputs K ⟨n, hidden, size⟩ := by
  refine ⟨fun t => if t < hidden.length then w.cast K t else fun i j => if j = i then 1 else 0,
    fun c relation => Minor.check_sound h c fun x o ho => ?_⟩
  obtain rfl : o = 0 := Nat.lt_one_iff.1 ho
  rw [← relation x 0 ho]
  refine sum_congr fun j _ => congrArg (c j * ·) ?_
  simp only [differential_eq_tangent, realise]
  exact tangent_last (fun t ht => ⟨if_pos ht, by simp [Direction.toWeights, Nat.ne_of_lt ht]⟩)
    (by simp [Direction.toWeights])

/--
info: 'Certify.Bounds.independentOutputs_of_minor' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in #print axioms independentOutputs_of_minor

end Certify.Bounds
