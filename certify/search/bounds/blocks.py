"""Proves that a block, a network with one hidden layer, has dimension N − H."""

from bisect import bisect_left

from certify.check.bounds import assembly, formulas
from certify.check.bounds.formulas import Numbers
from certify.check.rule import Rule
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast
from certify.model.forms import capped_monomial_count
from certify.search.bounds.plan import best_plan, free_count
from certify.search.proof import Proof


def at_least(rule: Rule, widths: Numbers, degrees: Numbers, value: int, *premises: Proof) -> Proof:
    return Proof(rule, DimensionAtLeast(Architecture.dense(widths, degrees), value), premises)


def by_formula(widths: Numbers, degree: int, cite: bool) -> Proof | None:
    """With no minor, by sharing the neurons out among the outputs if need be."""
    inputs, neurons, outputs = widths

    def proof(rule: Rule, *premises: Proof) -> Proof:
        return at_least(rule, widths, (degree,), free_count(widths), *premises)

    if degree == 1:
        return proof(formulas.linear_network) if neurons == 1 else None
    if neurons <= inputs and not formulas.rotations(widths, (degree,)):
        return proof(formulas.non_increasing)
    # One quadric is defective, so in degree 2 a group of neurons needs two outputs.
    share = 2 if degree == 2 else 1
    if outputs > share:
        group = -(-neurons // (outputs // share))
        if not assembly.has_room(inputs, neurons, degree, group):
            return None
        part = by_formula((inputs, group, share), degree, cite)
        return part and proof(assembly.split_outputs, part)
    if degree == 2:
        return None
    if formulas.are_few_points(inputs, neurons, degree):
        return proof(formulas.general_position)
    fits = capped_monomial_count(inputs, degree, inputs * neurons) == inputs * neurons
    if cite and fits and formulas.avoids_exceptions(inputs, degree):
        return proof(formulas.alexander_hirschowitz)
    return None


def fewest_inputs(widths: Numbers, degree: int) -> Numbers | None:
    """The block with as few of the inputs as leave it free of every defect that the rules see."""

    def seems_sound(inputs: int) -> bool:
        block = (inputs, *widths[1:])
        return best_plan(block, (degree,)).value == free_count(block)

    if not seems_sound(widths[0]):
        return None
    return (bisect_left(range(widths[0]), True, lo=1, key=seems_sound), *widths[1:])
