import Certify.Bounds.Cut
import Certify.Bounds.Saturation
import Certify.Shape
/-! # The cut through a matrix

Put a layer of degree 1 after the matrix, narrow it to the span of its values, and cut there.
-/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {n s o k l : Nat} {before rest : List Hidden}

/-- Put the matrix `m` after matrix `last`. -/
def inserted (last : Nat) (m : Mat K) (w : Weights K) : Weights K := fun t =>
  if t ≤ last then w t else if t = last + 1 then m else w (t - 1)

theorem tangent_inserted (w v : Weights K) (x dx : Vec K) {i : Nat} (hi : i < o) :
    tangent n (before ++ ⟨Architecture.width ⟨0, rest, o⟩ 1, 1⟩ :: rest)
      (inserted before.length (fun i j => if j = i then 1 else 0) w)
      (inserted before.length (fun _ _ => 0) v) x dx i = tangent n (before ++ rest) w v x dx i := by
  induction before generalizing n w v x dx with
  | nil =>
    have identity {d i} (hi : i < d) (y : Vec K) :
        mulVec d (fun i j => if j = i then 1 else 0) y i = y i :=
      (sum_single hi (by grind)).trans (by grind)
    have first (m : Mat K) w : inserted 0 m w 0 = w 0 ∧ inserted 0 m w (0 + 1) = m
        ∧ ∀ t, inserted 0 m w (t + 1 + 1) = w (t + 1) := by simp [inserted]
    cases rest with
    | nil =>
      simp only [List.nil_append, List.length_nil, tangent, first, Architecture.width_nil,
        identity hi, zero_mulVec]
      grind
    | cons h rest =>
      simp only [List.nil_append, List.length_nil, tangent, first, Architecture.width_cons,
        Architecture.width_zero]
      refine congrFun (tangent_inputs fun j hj => ?_) i
      simp only [identity hj, zero_mulVec, Semiring.pow_one, Nat.sub_self, Semiring.pow_zero,
        Semiring.natCast_one, Semiring.one_mul, Semiring.add_zero, and_self]
  | cons h before ih =>
    have later (m : Mat K) w : (fun t => inserted (before.length + 1) m w (t + 1))
        = inserted before.length m fun t => w (t + 1) := by funext t; grind [inserted]
    simp only [List.cons_append, List.length_cons, tangent, later]
    exact ih ..

variable [IsCharP K 0]

/-- If the matrix after `before` gives values that span at most `s` dimensions, and they can span
that many, then `GL_s` acts freely between a head with `s` outputs and a tail with `s` inputs. -/
theorem cut_through_matrix (head : DimensionAtMost K ⟨n, before, s⟩ k)
    (tail : DimensionAtMost K ⟨s, rest, o⟩ l) (free : IndependentOutputs K ⟨n, before, s⟩)
    (enough : sources n before ⟨Architecture.width ⟨0, rest, o⟩ 1, 1⟩ ≤ s) :
    DimensionAtMost K ⟨n, before ++ rest, o⟩ (k + l - s * s) := by
  rintro ⟨w, v, independent⟩
  refine saturation before _ rest (cut_at_linear_layer head tail free) enough
    ⟨inserted before.length (fun i j => if j = i then 1 else 0) w,
      fun j => inserted before.length (fun _ _ => 0) (v j), fun c relation => independent c fun x i hi => ?_⟩
  simpa only [differential_eq_tangent, tangent_inserted _ _ _ _ hi] using relation x i hi

/--
info: 'Certify.Bounds.cut_through_matrix' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in #print axioms cut_through_matrix

end Certify.Bounds
