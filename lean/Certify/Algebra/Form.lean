import Certify.Sum
/-! # Homogeneous polynomial functions -/
namespace Certify
open Lean.Grind
variable {K : Type} [Field K] {n d e : Nat} {f g : Vec K → K}

/-- `IsForm n d f`: `f` is a homogeneous polynomial of degree `d` in `x 0, …, x (n - 1)`. -/
inductive IsForm (n : Nat) : Nat → (Vec K → K) → Prop
  | zero (d : Nat) : IsForm n d fun _ => 0
  | const (c : K) : IsForm n 0 fun _ => c
  | add {d : Nat} {f g : Vec K → K} : IsForm n d f → IsForm n d g → IsForm n d fun x => f x + g x
  | raise {d : Nat} {f : Vec K → K} {j : Nat} :
    j < n → IsForm n d f → IsForm n (d + 1) fun x => x j * f x

namespace IsForm

theorem congr (hf : IsForm n d f) (same : ∀ x, f x = g x) : IsForm n d g := funext same ▸ hf

theorem coordinate {j : Nat} (hj : j < n) : IsForm n 1 fun x : Vec K => x j :=
  (raise hj (const 1)).congr (by grind)

theorem scale (c : K) (hf : IsForm n d f) : IsForm n d fun x => c * f x := by
  induction hf with
  | zero d => exact (zero d).congr (by grind)
  | const a => exact const _
  | add _ _ f g => exact (f.add g).congr (by grind)
  | raise hj _ f => exact (raise hj f).congr (by grind)

theorem mul (hf : IsForm n d f) (hg : IsForm n e g) : IsForm n (d + e) fun x => f x * g x := by
  induction hg with
  | zero e => exact (zero _).congr (by grind)
  | const c => exact (hf.scale c).congr (by grind)
  | add _ _ f g => exact (f.add g).congr (by grind)
  | raise hj _ f => exact (raise hj f).congr (by grind)

theorem pow (hf : IsForm n d f) (r : Nat) : IsForm n (d * r) fun x => f x ^ r := by
  induction r with
  | zero => exact (const 1).congr (by grind)
  | succ r ih => exact (ih.mul hf).congr fun _ => (Semiring.pow_succ ..).symm

theorem combination {k : Nat} {f : Nat → Vec K → K} (c : Nat → K)
    (h : ∀ i, i < k → IsForm n d (f i)) :
    IsForm n d fun x => sum k fun i => c i * f i x := by
  induction k with
  | zero => exact zero d
  | succ k ih => exact (ih fun i hi => h i (by omega)).add ((h k k.lt_succ_self).scale _)

theorem reads (hf : IsForm n d f) {x y : Vec K} (same : ∀ j, j < n → x j = y j) : f x = f y := by
  induction hf <;> grind

theorem one_variable (hf : IsForm 1 d f) (x : Vec K) : f x = x 0 ^ d * f fun _ => 1 := by
  induction hf with
  | @raise d f j hj _ ih =>
    obtain rfl : j = 0 := by omega
    simp only [Semiring.pow_succ, ih]
    grind
  | _ => grind

/-- Division by `x (n + 1) - a · x 0`. The remainder `g` does not read the last variable. -/
theorem divide (hf : IsForm (n + 2) d f) (a : K) :
    ∃ g q, IsForm (n + 1) d g ∧ IsForm (n + 2) (d - 1) q
    ∧ (d = 0 → ∀ x, q x = 0) ∧ ∀ x, f x = g x + (x (n + 1) - a * x 0) * q x := by
  induction hf with
  | zero d => exact ⟨_, _, zero d, zero _, by grind, by grind⟩
  | const c => exact ⟨_, _, const c, zero _, by grind, by grind⟩
  | add _ _ left right =>
    obtain ⟨g, q, hg, hq, _, _⟩ := left
    obtain ⟨g', q', hg', hq', _, _⟩ := right
    exact ⟨_, _, hg.add hg', hq.add hq', by grind, by grind⟩
  | @raise d f j hj hf ih =>
    obtain ⟨g, q, hg, hq, constant, division⟩ := ih
    have raised {j} (hj : j < n + 2) : IsForm (n + 2) d fun x => x j * q x := by
      cases d with
      | zero => exact (zero 0).congr (by grind)
      | succ d => exact raise hj hq
    by_cases last : j = n + 1
    · exact ⟨_, _, (raise n.succ_pos hg).scale a, hf.add ((raised (j := 0) (by omega)).scale a),
        by omega, fun x => by have := division x; subst last; grind⟩
    · exact ⟨_, _, raise (j := j) (by omega) hg, raised hj, by omega,
        fun x => by have := division x; grind⟩

end IsForm
end Certify
