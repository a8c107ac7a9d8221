import Certify.Network.Linearity
/-! # A network as a head, a hidden layer and a tail -/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {n s : Nat} {hidden : List Hidden} {w v w' v' : Weights K}
  {x dx y dy : Vec K}

theorem mulVec_zero (n : Nat) (m : Mat K) (i : Nat) : mulVec n m (fun _ => 0) i = 0 :=
  sum_eq_zero fun _ _ => Semiring.mul_zero _

theorem zero_mulVec (n : Nat) (x : Vec K) (i : Nat) : mulVec n (fun _ _ => 0) x i = 0 :=
  sum_eq_zero fun _ _ => Semiring.zero_mul _

/-- The weights after matrix `last`. -/
def after (last : Nat) (w : Weights K) : Weights K := fun t => w (t + last + 1)

theorem tangent_append (before : List Hidden) (h : Hidden) (rest : List Hidden) :
    tangent n (before ++ h :: rest) w v x dx
      = tangent h.width rest (after before.length w) (after before.length v)
        (fun i => forward n before w x i ^ h.degree) fun i =>
          (h.degree : K) * forward n before w x i ^ (h.degree - 1) * tangent n before w v x dx i := by
  induction before generalizing n w v x dx with
  | nil => rfl
  | cons first before ih => rw [List.cons_append, tangent, ih, forward_cons]; rfl

/-- A network sees its input only through the first pre-activations. -/
theorem tangent_first (value : ∀ i, mulVec n (w 0) x i = mulVec s (w' 0) y i)
    (slope : ∀ i, mulVec n (w 0) dx i + mulVec n (v 0) x i = mulVec s (w' 0) dy i + mulVec s (v' 0) y i)
    (later : ∀ t, w (t + 1) = w' (t + 1) ∧ v (t + 1) = v' (t + 1)) :
    tangent n hidden w v x dx = tangent s hidden w' v' y dy := by
  cases hidden <;> simp only [tangent, value, slope, later]

theorem tangent_inputs (same : ∀ j, j < n → x j = y j ∧ dx j = dy j) :
    tangent n hidden w v x dx = tangent n hidden w v y dy :=
  tangent_first (fun _ => sum_congr (by grind))
    (fun _ => by congr 1 <;> exact sum_congr (by grind)) fun _ => ⟨rfl, rfl⟩

/-- `w'` is `w` up to the last matrix, whose row `i` is row `source i` of `w`. -/
def Selects (last : Nat) (source : Nat → Nat) (w w' : Weights K) : Prop :=
  (∀ t, t < last → w' t = w t) ∧ ∀ i, w' last i = w last (source i)

omit [Field K] in
theorem Selects.tail {last : Nat} {source : Nat → Nat} (h : Selects (last + 1) source w w') :
    Selects last source (fun t => w (t + 1)) fun t => w' (t + 1) :=
  ⟨fun t ht => h.1 (t + 1) (Nat.succ_lt_succ ht), h.2⟩

theorem forward_selects {source : Nat → Nat} (h : Selects hidden.length source w w') (i : Nat) :
    forward n hidden w' x i = forward n hidden w x (source i) := by
  induction hidden generalizing n w w' x with
  | nil => simp only [forward, mulVec, show w' 0 i = _ from h.2 i, List.length_nil]
  | cons first rest ih => rw [forward, ih h.tail, h.1 0 (Nat.succ_pos _), forward]

theorem tangent_selects {source : Nat → Nat} (hw : Selects hidden.length source w w')
    (hv : Selects hidden.length source v v') (i : Nat) :
    tangent n hidden w' v' x dx i = tangent n hidden w v x dx (source i) := by
  induction hidden generalizing n w w' v v' x dx with
  | nil =>
    simp only [tangent, mulVec, show w' 0 i = _ from hw.2 i, show v' 0 i = _ from hv.2 i,
      List.length_nil]
  | cons first rest ih =>
    rw [tangent, ih hw.tail hv.tail, hw.1 0 (Nat.succ_pos _), hv.1 0 (Nat.succ_pos _), tangent]

/-- The network is linear in its last matrix. -/
theorem tangent_last {o o' : Nat} (earlier : ∀ t, t < hidden.length → w' t = w t ∧ v t = fun _ _ => 0)
    (row : v hidden.length o = w' hidden.length o') :
    tangent n hidden w v x (fun _ => 0) o = forward n hidden w' x o' := by
  induction hidden generalizing n w w' v x with
  | nil =>
    rw [tangent]
    simp only [mulVec_zero, AddCommMonoid.zero_add]
    simp only [forward, mulVec, show v 0 o = w' 0 o' from row]
  | cons first rest ih =>
    obtain ⟨same, still⟩ := earlier 0 (Nat.succ_pos _)
    simp only [tangent, forward_cons, same, still, mulVec_zero, zero_mulVec, Semiring.add_zero,
      Semiring.mul_zero]
    exact ih (fun t ht => earlier (t + 1) (Nat.succ_lt_succ ht)) row

theorem forward_zero_row {o : Nat} (row : w hidden.length o = fun _ => 0) :
    forward n hidden w x o = 0 := by
  induction hidden generalizing n w x with
  | nil => exact sum_eq_zero fun j _ => by rw [show w 0 o = _ from row, Semiring.zero_mul]
  | cons first rest ih => exact ih row

end Certify.Bounds
