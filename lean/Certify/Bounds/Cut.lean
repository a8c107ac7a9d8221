import Certify.Bounds.Generic
import Certify.Bounds.Split
import Certify.Counts
import Certify.Notions.Outputs
/-! # The dimension is at most that of a head plus that of a tail, less what they share

A change of the head that adds its output `b` to its output `a` is also a change of the tail, if
`a = b` or the layer between them has degree 1. Extend such changes to a list that spans all changes
of the head. Only the rest of that list adds to the tail's changes.
-/
namespace Certify.Bounds
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {n m r o k l : Nat} {before rest : List Hidden}

theorem rankAtMost_of_dimension {A : Architecture} (bound : DimensionAtMost K A k) (w : Weights K) :
    RankAtMost (fun p : Vec K × Nat => p.2 < A.outputs) (fun _ => True)
      (fun v p => tangent A.inputs A.hidden w v p.1 (fun _ => 0) p.2) k := by
  refine fun count v _ independent => Nat.le_of_not_lt fun larger => bound ⟨w, v, fun c relation j hj => ?_⟩
  obtain ⟨extra, rfl⟩ := Nat.exists_eq_add_of_le larger
  simp only [differential_eq_tangent] at relation
  have := independent (fun j => if j < k + 1 then c j else 0) (fun p hp => by
    rw [sum_append, sum_eq_zero (n := extra) (by grind), Semiring.add_zero]
    exact (sum_congr fun j hj => by rw [if_pos hj]).trans (relation p.1 p.2 hp)) j (by omega)
  rwa [if_pos hj] at this

/-- Adding input `b` to input `a` is a change of the first matrix. -/
theorem tangent_shear {a b : Nat} (ha : a < m) (hb : b < m) (w : Weights K) (c : K) (y : Vec K) :
    tangent m rest w (fun _ _ _ => 0) y (fun i => if i = a then c * y b else 0)
      = tangent m rest w (fun t i j => if t = 0 ∧ j = b then c * w 0 i a else 0) y fun _ => 0 := by
  refine tangent_first (fun _ => rfl) (fun i => ?_) (by simp)
  rw [mulVec_zero, zero_mulVec, mulVec, mulVec, sum_single ha (by grind), sum_single hb (by grind)]
  grind

variable [IsCharP K 0]

theorem cut {c : Nat} (a b : Nat → Nat) (shared : ∀ j, j < c → a j < m ∧ b j < m ∧ (a j = b j ∨ r = 1))
    {target : Weights K} (free : IndependentOn (fun p : Vec K × Nat => p.2 < m) c
      fun j p => if p.2 = a j then forward n before target p.1 (b j) else 0)
    (head : DimensionAtMost K ⟨n, before, m⟩ k) (tail : DimensionAtMost K ⟨m, rest, o⟩ l) :
    DimensionAtMost K ⟨n, before ++ ⟨m, r⟩ :: rest, o⟩ (k + l - c) := by
  rintro ⟨w, rank⟩
  obtain ⟨w, ⟨v, independent⟩, free⟩ := exists_both rank
    (f := fun w j (p : Vec K × Nat) => if p.2 = a j then forward n before w p.1 (b j) else 0)
    (fun v j p => by
      by_cases same : p.2 = a j <;> simp only [same, if_true, if_false]
      · exact (forward_expands ..).univariate
      · exact .const 0) free
  let shear j : Weights K := fun t i => if t = before.length ∧ i = a j then w t (b j) else fun _ => 0
  have sheared j x i : tangent n before w (shear j) x (fun _ => 0) i
      = if i = a j then forward n before w x (b j) else 0 := by
    split
    · exact tangent_last (fun t ht => ⟨rfl, by funext i; grind⟩) (by grind)
    · exact (tangent_last (o' := i) (w' := fun t => if t < before.length then w t else fun _ _ => 0)
        (fun t ht => ⟨if_pos ht, by funext i; grind⟩) (by grind)).trans (forward_zero_row (by simp))
  have free := independent_congr free (g := fun j p => tangent n before w (shear j) p.1 (fun _ => 0) p.2)
    fun j _ p _ => sheared j p.1 p.2
  have headRank := rankAtMost_of_dimension head w
  obtain ⟨u, starts, headSpans⟩ := headRank.extend (fun _ _ => trivial) free
  obtain ⟨extra, rfl⟩ := Nat.exists_eq_add_of_le (headRank c shear (fun _ _ => trivial) free)
  have : Inhabited K := ⟨0⟩
  obtain ⟨u', tailSpans⟩ := (rankAtMost_of_dimension tail (after before.length w)).span
  let ι := Vec K × Fin o
  let y (p : ι) i := forward n before w p.1 i ^ r
  let ofTail (v : Weights K) (p : ι) := tangent m rest (after before.length w) v (y p) (fun _ => 0) p.2
  let gradient i (p : ι) := (r : K) * forward n before w p.1 i ^ (r - 1) * tangent m rest
    (after before.length w) (fun _ _ _ => 0) (y p) (fun j => if j = i then 1 else 0) p.2
  let ofHead (v : Weights K) (p : ι) := sum m fun i => tangent n before w v p.1 (fun _ => 0) i * gradient i p
  let InTail (g : ι → K) := ∃ e : Vec K, ∀ p, g p = sum l fun j => e j * ofTail (u' j) p
  have inTail v : InTail (ofTail v) := (tailSpans v trivial).imp fun _ h p => h (y p, p.2) p.2.isLt
  have chain v v' (p : ι) : tangent m rest (after before.length w) v' (y p) (fun i =>
      (r : K) * forward n before w p.1 i ^ (r - 1) * tangent n before w v p.1 (fun _ => 0) i) p.2
        = ofTail v' p + ofHead v p := by
    rw [tangent_eq_add_gradient]
    exact congrArg (_ + ·) (sum_congr fun i _ => by simp only [gradient]; grind)
  have absorbed j (hj : j < c) : InTail (ofHead (u j)) := by
    obtain ⟨ha, hb, compatible⟩ := shared j hj
    refine (inTail fun t i i' =>
      if t = 0 ∧ i' = b j then (r : K) * after before.length w 0 i (a j) else 0).imp
        fun _ h p => Eq.trans ?_ (h p)
    have := chain (shear j) (fun _ _ _ => 0) p
    simp only [ofTail, tangent_zero, AddCommMonoid.zero_add] at this ⊢
    rw [starts j hj, ← this, ← tangent_shear ha hb]
    refine congrArg (tangent _ _ _ _ _ · _) (funext fun i => ?_)
    rw [sheared]
    split
    · subst i
      obtain same | rfl := compatible
      · cases r <;> simp only [y, same, Semiring.natCast_zero, Semiring.zero_mul, Nat.add_sub_cancel,
          Semiring.pow_succ, Semiring.mul_assoc]
      · simp only [y, Nat.sub_self, Semiring.pow_zero, Semiring.pow_one, Semiring.mul_one]
    · exact Semiring.mul_zero _
  have combined {g} (e : Vec K) (start : InTail g) count (le : count ≤ c) :
      InTail fun p => g p + sum count fun j => e j * ofHead (u j) p := by
    induction count with
    | zero => simpa only [sum, Semiring.add_zero] using start
    | succ j ih =>
      obtain ⟨old, ih⟩ := ih (by omega)
      obtain ⟨new, h⟩ := absorbed j le
      refine ⟨fun i => old i + e j * new i, fun p => ?_⟩
      simp only [Semiring.right_distrib, sum_add, Semiring.mul_assoc, ← mul_sum, ← ih, ← h, sum,
        Semiring.add_assoc]
  have expansion v : ∃ e : Vec K, ∀ p, ofHead v p = sum (c + extra) fun j => e j * ofHead (u j) p :=
    (headSpans v trivial).imp fun e h p => by
      simp only [ofHead, mul_sum, ← Semiring.mul_assoc]
      rw [sum_comm]
      exact sum_congr fun i hi => by rw [← sum_mul]; exact congrArg (· * _) (h (p.1, i) hi)
  obtain ⟨e, expansion⟩ := Classical.axiomOfChoice expansion
  have first : SpannedBy l fun v p => ofTail (after before.length v) p
      + sum c fun j => e v j * ofHead (u j) p :=
    ⟨_, fun v => combined (e v) (inTail _) c (Nat.le_refl c)⟩
  have second : SpannedBy extra fun v p => sum extra fun j => e v (c + j) * ofHead (u (c + j)) p :=
    ⟨_, fun v => ⟨_, fun _ => rfl⟩⟩
  have whole v (p : ι) : differential ⟨n, before ++ ⟨m, r⟩ :: rest, o⟩ w v p.1 p.2
      = ofTail (after before.length v) p + sum c (fun j => e v j * ofHead (u j) p)
        + sum extra fun j => e v (c + j) * ofHead (u (c + j)) p := by
    rw [differential_eq_tangent, tangent_append, Semiring.add_assoc,
      ← sum_append c extra fun j => e v j * ofHead (u j) p, ← expansion]
    exact chain ..
  have := (first.add second).bound (D := fun _ => True) (a := v) fun c relation =>
    independent c fun x i hi => by simpa only [← whole] using relation (x, ⟨i, hi⟩) trivial
  omega

/-- The cut at a hidden layer of `m` neurons, each of which can be rescaled on either side. -/
theorem cut_at_layer (r : Nat) (head : DimensionAtMost K ⟨n, before, m⟩ k)
    (tail : DimensionAtMost K ⟨m, rest, o⟩ l) (positive : 0 < n ∧ ∀ h ∈ before, 0 < h.width) :
    DimensionAtMost K ⟨n, before ++ ⟨m, r⟩ :: rest, o⟩ (k + l - m) := by
  let copy : Weights K := fun _ _ j => if j = 0 then 1 else 0
  have one : forward n before copy (fun _ => 1) = fun _ => 1 := by
    have layer {n} (hn : 0 < n) : mulVec n (copy 0) (fun _ => 1) = fun _ => 1 :=
      funext fun _ => (sum_single hn (by grind)).trans (by grind)
    clear head
    induction before generalizing n with
    | nil => exact layer positive.1
    | cons h before ih =>
      simp only [forward_cons, layer positive.1, Semiring.one_pow]
      exact ih (List.forall_mem_cons.1 positive.2)
  refine cut id id (fun j hj => ⟨hj, hj, .inl rfl⟩) (target := copy) (fun c relation j hj => ?_) head tail
  have := relation (fun _ => 1, j) hj
  rw [sum_single hj (by grind)] at this
  simpa [one, Semiring.mul_one] using this

/-- The cut at a layer of degree 1, where all `m × m` matrices act on either side. -/
theorem cut_at_linear_layer (head : DimensionAtMost K ⟨n, before, m⟩ k)
    (tail : DimensionAtMost K ⟨m, rest, o⟩ l) (free : IndependentOutputs K ⟨n, before, m⟩) :
    DimensionAtMost K ⟨n, before ++ ⟨m, 1⟩ :: rest, o⟩ (k + l - m * m) := by
  obtain ⟨w, free⟩ := free
  have digits j (hj : j < m * m) : j / m < m ∧ j % m < m :=
    ⟨Nat.div_lt_of_lt_mul hj, Nat.mod_lt _ (Nat.pos_of_mul_pos_left (Nat.zero_lt_of_lt hj))⟩
  have blocks (g : Nat → K) count : sum (m * count) g = sum count fun i => sum m fun j => g (m * i + j) := by
    induction count with
    | zero => rfl
    | succ i ih => rw [Nat.mul_succ, sum_append, ih, sum]
  refine cut (· / m) (· % m) (fun j hj => ⟨(digits j hj).1, (digits j hj).2, .inr rfl⟩) (target := w)
    (fun c relation j hj => ?_) head tail
  obtain ⟨row, column⟩ := digits j hj
  rw [← Nat.div_add_mod j m]
  refine free (fun i => c (m * (j / m) + i)) (fun x _ _ => ?_) _ column
  have place a i (hi : i < m) : (m * a + i) / m = a ∧ (m * a + i) % m = i :=
    (Nat.div_mod_unique (by omega)).2 ⟨Nat.add_comm .., hi⟩
  rw [← relation (x, j / m) row, blocks, eq_comm, sum_single row fun a _ other =>
    sum_eq_zero fun i hi => by simp only [place a i hi, if_neg other.symm, Semiring.mul_zero]]
  exact sum_congr fun i hi => by simp only [place _ i hi, if_true, realise]

/-- info: 'Certify.Bounds.cut_at_layer' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms cut_at_layer

end Certify.Bounds
