import Certify.Algebra.Univariate
import Certify.Chart.Check
import Certify.Network.Homogeneous
/-! # The envelope computes the network's function, and is determined by it -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K]

/-- A form that vanishes wherever one variable is 1 vanishes everywhere. -/
theorem IsForm.eq_zero_of_affine [IsCharP K 0] {m d n : Nat} {f : Vec K → K} (form : IsForm m d f)
    (affine : ∀ y : Vec K, y n = 1 → f y = 0) (y : Vec K) : f y = 0 := by
  have homogeneous (a : K) (y : Vec K) : f (fun j => a * y j) = a ^ d * f y := by
    clear affine
    induction form with
    | raise _ _ ih => simp only [ih, Semiring.pow_succ]; grind
    | _ => grind
  have polynomial : Univariate fun τ => f fun j => if j = n then τ else y j := by
    clear affine homogeneous
    induction form with
    | zero => exact .const 0
    | const c => exact .const c
    | add _ _ f g => exact f.add g
    | @raise _ _ j _ _ f =>
      refine Univariate.mul ?_ f
      by_cases same : j = n <;> simp only [same, if_true, if_false]
      · exact .id
      · exact .const _
  refine Eq.trans (congrArg f (by grind)) (polynomial.eq_zero_of_punctured (fun τ nonzero => ?_) (y n))
  have := homogeneous τ fun j => if j = n then 1 else y j / τ
  rw [affine (fun j => if j = n then 1 else y j / τ) (if_pos rfl), Semiring.mul_zero] at this
  exact Eq.trans (congrArg f (by grind)) this

namespace Chart

omit [Field K] in
private theorem dual_ext {a b : Dual K} (value : a.value = b.value) (slope : a.slope = b.slope) :
    a = b := by cases a; cases b; simp_all

private theorem zero_value : (0 : Dual K).value = 0 := rfl
private theorem zero_slope : (0 : Dual K).slope = 0 := rfl
private theorem one_value : (1 : Dual K).value = 1 := rfl
private theorem one_slope : (1 : Dual K).slope = 0 := rfl

private theorem mul_one (a : Dual K) : a * 1 = a :=
  dual_ext (by simp only [Dual.value_mul, one_value]; grind)
    (by simp only [Dual.slope_mul, one_value, one_slope]; grind)

private theorem sum_unit {n i : Nat} (hi : i < n) {a : Vec (Dual K)} (y : Vec (Dual K))
    (unit : ∀ j, a j = if j = i then 1 else 0) : sum n (fun j => a j * y j) = y i := by
  simp only [Dual.sum_eq, Dual.value_mul, Dual.slope_mul, unit]
  rw [sum_single hi (by grind [zero_value]), sum_single hi (by grind [zero_value, zero_slope])]
  exact dual_ext (by grind [one_value]) (by grind [one_value, one_slope])

theorem forward_enveloped (n : Nat) (factors : List Factor) (m : Weights (Dual K))
    {x y : Vec (Dual K)} (same : ∀ j, j < n → y j = x j) (constant : y n = 1) {o : Nat}
    (ho : o < factors.foldl (fun _ f => f.rows) n) :
    forward (n + 1) (factors.map fun f => ⟨f.rows + 1, f.degree⟩) (enveloped n factors 1 m) y o
      = run n factors m x o := by
  induction factors generalizing n m x y with
  | nil => exact (sum_unit (Nat.lt_succ_of_lt ho) y (by grind [enveloped])).trans (same o ho)
  | cons f rest ih =>
    have later : (fun t => enveloped n (f :: rest) 1 m (t + 1))
        = enveloped f.rows rest 1 fun t => m (t + 1) := by funext t i j; simp [enveloped]
    rw [List.map_cons, forward, later]
    refine ih f.rows _ (fun i hi => congrArg (power · f.degree) ?_) ?_ ho
    · have row (j) : enveloped n (f :: rest) 1 m 0 i j = m 0 i j := by simp [enveloped, hi]
      simp only [mulVec, row, sum, constant, mul_one]
      congr 1
      simp only [Dual.sum_eq]
      congr 1 <;> exact sum_congr fun j hj => by rw [same j hj]
    · rw [mulVec, sum_unit n.lt_succ_self y (by simp [enveloped]), constant]
      show power 1 f.degree = 1
      induction f.degree <;> simp only [power, mul_one, *]

/-- At the inputs that end in 1, the envelope has the network's differential. -/
theorem differential_envelope (N : Network) (θ v : Coordinates K) {y : Vec K}
    (constant : y N.inputs = 1) {o : Nat} (ho : o < N.outputs) :
    Certify.differential N.envelope (enveloped N.inputs N.factors 1 (N.matrices θ))
      (enveloped N.inputs N.factors 0 (N.matrices v)) y o = differential N θ v y o := by
  refine congrArg Dual.slope (Eq.trans ?_ (forward_enveloped N.inputs N.factors _
    (y := fun j => ⟨y j, 0⟩) (fun _ _ => rfl) (by rw [constant]; rfl) ho))
  refine congrArg (forward _ _ · _ o) ?_
  funext t i j
  simp only [enveloped]
  repeat' split
  all_goals rfl

/-- Directions in the chart that are independent for the envelope are so for the network. -/
theorem independent_of_envelope [IsCharP K 0] {N : Network} {θ : Coordinates K} {k : Nat}
    {v : Nat → Coordinates K} (h : Independent N.outputs k fun j =>
      Certify.differential N.envelope (enveloped N.inputs N.factors 1 (N.matrices θ))
        (enveloped N.inputs N.factors 0 (N.matrices (v j)))) :
    Independent N.outputs k fun j => differential N θ (v j) :=
  fun c relation => h c fun y o ho =>
    (IsForm.combination c fun _ _ => (realise_differential_isForm _ _ _ o).2).eq_zero_of_affine
      (n := N.inputs) (fun y constant => by
        simpa only [differential_envelope N _ _ constant ho] using relation y o ho) y

end Chart
end Certify
