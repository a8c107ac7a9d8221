import Certify.Points.Functions
/-! # The order of contact of a rational arc

The network runs on truncated power series at each sample. Every other value of a form is a linear
combination of those.
-/
namespace Certify
open Lean.Grind
attribute [local instance] Semiring.natCast
variable {K : Type} [Field K] {A : Architecture} {f g : K → K} {a b : List Rat}

/-- The first coefficients of a power series. Constants carry `length` of them. -/
def Jet (_length : Nat) := List Rat

namespace Jet

def add (a b : List Rat) : List Rat := List.zipWith (· + ·) a b

def mul : List Rat → List Rat → List Rat
  | c :: a, d :: b => c * d :: add (b.map (c * ·)) (mul a (d :: b))
  | _, _ => []

/-- A polynomial, padded with zeros or cut short. -/
def of : (length : Nat) → List Rat → List Rat
  | 0, _ => []
  | n + 1, a => a.headD 0 :: of n a.tail

instance {n} : OfNat (Jet n) 0 := ⟨of n []⟩
instance {n} : OfNat (Jet n) 1 := ⟨of n [1]⟩
instance {n} : Add (Jet n) := ⟨add⟩
instance {n} : Mul (Jet n) := ⟨mul⟩

/-- The coefficient after `m` zeros. -/
def after : (m : Nat) → List Rat → Option Rat
  | _, [] => none
  | 0, c :: _ => some c
  | m + 1, c :: a => if c = 0 then after m a else none

/-- `f` is a polynomial that starts with these coefficients. -/
def Starts : List Rat → (K → K) → Prop
  | [], f => Univariate f
  | c :: a, f => ∃ g, Starts a g ∧ ∀ τ, f τ = embed c + τ * g τ

theorem Starts.congr (h : Starts a f) (same : ∀ τ, f τ = g τ) : Starts a g := funext same ▸ h

theorem Starts.univariate (h : Starts a f) : Univariate f := by
  induction a generalizing f with
  | nil => exact h
  | cons c a ih =>
    obtain ⟨g, hg, horner⟩ := h
    exact ((Univariate.const _).add (.mul .id (ih hg))).congr fun τ => (horner τ).symm

def eval (τ : K) (a : List Rat) : K := a.foldr (embed · + τ * ·) 0

theorem starts_of (n : Nat) (a : List Rat) : Starts (of n a) fun τ : K => eval τ a := by
  induction n generalizing a with
  | zero =>
    induction a with
    | nil => exact Univariate.const 0
    | cons c a ih => exact (Univariate.const _).add (.mul .id ih)
  | succ n ih => exact ⟨_, ih _, fun τ => by cases a <;> simp [eval, embed_zero] <;> grind⟩

theorem starts_const (n : Nat) (c : Rat) : Starts (of n [c]) fun _ : K => embed c :=
  (starts_of n [c]).congr fun τ => by simp only [eval, List.foldr]; grind

theorem Starts.leading {m : Nat} {c : Rat} (h : Starts a f) (found : after m a = some c) :
    ∃ q, Univariate q ∧ ∀ τ, f τ = τ ^ m * (embed c + τ * q τ) := by
  induction a generalizing m f with
  | nil => simp [after] at found
  | cons d a ih =>
    obtain ⟨g, hg, horner⟩ := h
    cases m with
    | zero => exact ⟨g, hg.univariate, fun τ => by rw [horner, Option.some.inj found]; grind⟩
    | succ m =>
      obtain ⟨rfl, found⟩ := Option.ite_none_right_eq_some.1 found
      obtain ⟨q, hq, same⟩ := ih hg found
      exact ⟨q, hq, fun τ => by rw [horner, same, embed_zero, Semiring.pow_succ]; grind⟩

variable [IsCharP K 0]

theorem Starts.add (hf : Starts a f) (hg : Starts b g) : Starts (add a b) fun τ => f τ + g τ := by
  induction a generalizing b f g with
  | nil => exact hf.univariate.add hg.univariate
  | cons c a ih =>
    obtain _ | ⟨d, b⟩ := b
    · exact hf.univariate.add hg.univariate
    obtain ⟨_, hf, left⟩ := hf
    obtain ⟨_, hg, right⟩ := hg
    exact ⟨_, ih hf hg, fun τ => by simp only [left, right, embed_add]; grind⟩

theorem Starts.scale (c : Rat) (hf : Starts a f) :
    Starts (a.map (c * ·)) fun τ => embed c * f τ := by
  induction a generalizing f with
  | nil => exact (Univariate.const _).mul hf
  | cons d a ih =>
    obtain ⟨_, hf, horner⟩ := hf
    exact ⟨_, ih hf, fun τ => by simp only [horner, embed_mul]; grind⟩

theorem Starts.mul (hf : Starts a f) (hg : Starts b g) : Starts (mul a b) fun τ => f τ * g τ := by
  induction a generalizing f with
  | nil => exact hf.univariate.mul hg.univariate
  | cons c a ih =>
    obtain _ | ⟨d, b⟩ := b
    · exact hf.univariate.mul hg.univariate
    obtain ⟨_, hf, left⟩ := hf
    have rest := ih hf
    obtain ⟨_, hg, right⟩ := hg
    exact ⟨_, (hg.scale c).add rest, fun τ => by simp only [left, right, embed_mul]; grind⟩

end Jet

/-- The coefficient of `τ ^ (m + 1)` in Φ along the arc, if below it there is only `Φ(w)`. -/
def leadingTerm (A : Architecture) (w : Weights Rat) (arc : List (Weights Rat)) (m : Nat)
    (x : Vec Nat)
    (o : Nat) : Option Rat :=
  match (realise (R := Jet (m + 2)) A (fun t i j => Jet.of (m + 2) (arc.map (· t i j)))
      (fun j => Jet.of (m + 2) [x j]) o : List Rat) with
  | [] => none
  | c :: rest => if c = (Unreduced.run A w w x o).value.toRat then Jet.after m rest else none

variable [IsCharP K 0] {w : Weights Rat} {arc : List (Weights Rat)} {m : Nat}

theorem leadingTerm_sound {x : Vec Nat} {o : Nat} {c : Rat} (h : leadingTerm A w arc m x o
    = some c) :
    Expands m (fun τ => realise A (arcAt τ (arc.map (embedWeights K))) (fun j => (x j : K)) o)
      ⟨realise A (embedWeights K w) (fun j => (x j : K)) o, embed c⟩ := by
  have closed : Arithmetic fun (f : K → K) (a : Jet (m + 2)) => Jet.Starts a f :=
    ⟨Jet.starts_of _ [], (Jet.starts_const _ 1).congr fun _ => embed_one, .add, .mul⟩
  have run := closed.forward (w := (arcAt · (arc.map (embedWeights K)))) (x := fun _ j => (x j : K))
    (w' := fun t i j => Jet.of (m + 2) (arc.map (· t i j))) (y := fun j => Jet.of (m + 2) [x j])
    (fun t i j => (Jet.starts_of _ _).congr fun τ => by
      clear h
      induction arc with
      | nil => rfl
      | cons first rest ih => exact congrArg (_ + τ * ·) ih)
    (fun j => (Jet.starts_const _ _).congr fun _ => embed_natCast _) A.inputs A.hidden o
  unfold leadingTerm at h
  split at h
  · cases h
  rename_i d rest same
  obtain ⟨rfl, found⟩ := Option.ite_none_right_eq_some.1 h
  obtain ⟨g, hg, horner⟩ := cast (congrArg (Jet.Starts · _) same) run
  obtain ⟨q, hq, leading⟩ := hg.leading found
  refine ⟨q, hq, fun τ => (horner τ).trans ?_⟩
  simp only [leading, Unreduced.run_eq, ← realise_embed, embed_natCast]
  grind

/-- An arc that has contact of order `m + 1` at the samples has it everywhere. -/
theorem contact_of_samples (w : Weights Rat) (arc : List (Weights Rat)) (m : Nat)
    (h : A.Positive ∧ (samples A).all fun (x, o) => (leadingTerm A w arc m x o).isSome) :
    Contact A (embedWeights K w) (arc.map (embedWeights K)) (m + 1) := by
  intro x o ho
  have form w := (realise_differential_isForm (K := K) A w w o).1
  obtain ⟨q, hq, same⟩ :=
    IsForm.of_samples (fun f => ∃ q, Univariate q ∧ ∀ τ, f τ = τ ^ (m + 1) * q τ)
    ⟨_, .const 0, by grind⟩ (fun _ _ c ⟨_, hp, f⟩ ⟨_, hq, g⟩ => ⟨_, hp.add_mul c hq, by grind⟩)
    (fun τ => (form (arcAt τ (arc.map (embedWeights K)))).add
      ((form (embedWeights K w)).scale (-1))) h.1 ho
    (fun p mem => by
      obtain ⟨c, found⟩ := Option.isSome_iff_exists.1 (List.all_eq_true.1 h.2 _ mem)
      obtain ⟨q, hq, expansion⟩ := leadingTerm_sound (K := K) found
      exact ⟨_, (Univariate.const (embed c)).add (.mul .id hq), fun τ => by
        simp only [expansion, Semiring.pow_succ]; grind⟩) x
  exact ⟨q, hq, fun τ => by rw [← same]; grind⟩

end Certify
