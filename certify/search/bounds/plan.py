"""The least upper bound that the rules give, as a number with the way to prove it.

It is a memoised recursion on plain tuples, and builds no architecture and no witness.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from operator import mul
from typing import Any, NamedTuple

from certify.check.bounds import cuts
from certify.check.bounds.spans import Span, next_span, products
from certify.check.dimension import counting
from certify.check.rule import Rule
from certify.model.forms import capped_monomial_count
from certify.search.bounds.independence import has_independent_outputs
from certify.search.proof import NO_WITNESS

Numbers = tuple[int, ...]

_REMEMBERED = 2**19


class Plan(NamedTuple):
    """A proof that the dimension is at most `value`, in `steps` steps before any are shared."""

    value: int
    steps: int
    widths: Numbers
    degrees: Numbers
    rule: Rule
    parts: tuple["Plan", ...] = ()
    witness: Any = NO_WITNESS

    @property
    def needs_independence(self) -> bool:
        """Of the outputs of its first part."""
        return self.rule is cuts.cut_through_matrix or self.rule is cuts.forced_relation


@lru_cache(maxsize=_REMEMBERED)
def spans(widths: Numbers, degrees: Numbers) -> tuple[Span, ...]:
    if len(widths) == 1:
        return (Span(widths[0], 1, None),)
    before = spans(widths[:-1], degrees[:-1])
    return (*before, next_span(before, degrees[-1] if degrees else 1, *widths[-2:]))


def _counted(widths: Numbers, degrees: Numbers) -> Plan:
    free = sum(map(mul, widths, widths[1:])) - sum(widths[1:-1])
    ambient = widths[-1] * capped_monomial_count(widths[0], prod(degrees), free)
    value, rule = (
        (ambient, counting.ambient) if ambient < free else (free, counting.parameter_count)
    )
    if degrees == (2,) and widths[-1] == 1 and counting.quadric_dimension(*widths[:2]) < value:
        value, rule = counting.quadric_dimension(*widths[:2]), counting.quadric
    return Plan(value, 1, widths, degrees, rule)


def _candidates(widths: Numbers, degrees: Numbers) -> Iterator[Plan]:
    def step(value: int, rule: Rule, *parts: Plan) -> Plan:
        return Plan(value, 1 + sum(part.steps for part in parts), widths, degrees, rule, parts)

    yield _counted(widths, degrees)
    known = spans(widths, degrees)
    hidden = (products(known[: k + 1], r, widths[k]) for k, r in enumerate(degrees, 1))
    if (narrow := (widths[0], *hidden, widths[-1])) != widths:
        part = best_plan(narrow, degrees)
        yield step(part.value, cuts.saturation, part)
        return
    if 1 in degrees:
        part = best_plan(*cuts.without_linear_layers(widths, degrees))
        yield step(part.value, cuts.merge_linear_layers, part)
    depth = len(widths) - 1
    for k in range(1, depth):
        head, tail = (
            best_plan(widths[: k + 1], degrees[: k - 1]),
            best_plan(widths[k:], degrees[k:]),
        )
        yield step(head.value + tail.value - widths[k], cuts.cut_at_layer, head, tail)
    for k in range(1, depth + 1):
        size = known[k].size
        if (k, size) in ((1, widths[0]), (depth, widths[-1])):
            continue
        head = best_plan((*widths[:k], size), degrees[: k - 1])
        tail = best_plan((size, *widths[k:]), degrees[k - 1 :])
        yield step(head.value + tail.value - size**2, cuts.cut_through_matrix, head, tail)
        forms = products(known[: k + 1], prod(degrees[k - 1 :]), tail.value)
        if widths[-1] * forms < tail.value:
            yield step(head.value - size**2 + widths[-1] * forms, cuts.forced_relation, head)


@lru_cache(maxsize=_REMEMBERED)
def best_plan(widths: Numbers, degrees: Numbers) -> Plan:
    """The least bound, and among those the shortest proof."""
    ranked = sorted(_candidates(widths, degrees), key=lambda plan: plan[:2])
    return next(
        plan
        for plan in ranked
        if not plan.needs_independence
        or has_independent_outputs(plan.parts[0].widths, plan.parts[0].degrees)
    )
