import Certify.Minor.CheckSound
import Certify.Minor.Consequences
import Certify.Minor.Data
import Certify.Minor.Fractions
import Certify.Rational.Embed
/-! # A minor at the numerators of a rational parameter gives a rank at that parameter -/
namespace Certify.Minor
open Lean.Grind
attribute [local instance] Ring.intCast

theorem entry_eq {α : Type} (default : α) (list : List α) (i : Nat) :
    entry default list i = list.getD i default := by
  have tails : Nat.rec (motive := fun _ => List α) list
      (fun _ rest => List.rec [] (fun _ tail _ => tail) rest) i = list.drop i := by
    induction i with
    | zero => rfl
    | succ i ih => rw [← List.tail_drop]; dsimp only; rw [ih]; cases list.drop i <;> rfl
  rw [entry, tails, List.getD_eq_getElem?_getD, ← List.head?_drop]
  cases list.drop i <;> rfl

theorem embed_integer {K : Type} [Field K] (a : Int) : embed (a : Rat) = (a : K) := by
  simp only [embed, Rat.num_intCast, Rat.den_intCast, Semiring.natCast_one]
  grind

/-- If all rows pass `check` at the numerators of `w`, the rank at `w` is at least `size`. -/
theorem rankAtLeast_fractions {K : Type} [Field K] [IsCharP K 0] {M : Minor} (w : Fractions)
    (h : M.Checked M.size) (same : M.weights = weightsOf w.numerators)
    (nonzero : 0 ∉ w.denominators) : RankAtLeast M.architecture (w.toWeights K) M.size := by
  have scaled := (rankAtLeast (K := K) h).scale (s := fun t => ((w.denominators.getD t 1 : Int) : K)⁻¹)
    fun t vanishes => by
      have := (IsCharP.intCast_eq_zero_iff 0 _).1 (Field.inv_eq_zero_iff.1 vanishes)
      grind
  simp only [same, Weights.cast, weightsOf, entry_eq] at scaled
  refine cast (congrArg (RankAtLeast _ · _) ?_) scaled
  funext t i j
  simp only [Fractions.toWeights, embedWeights, Fractions.toRat, embed_div, embed_integer]
  grind

/--
info: 'Certify.Minor.rankAtLeast_fractions' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in #print axioms rankAtLeast_fractions

end Certify.Minor
