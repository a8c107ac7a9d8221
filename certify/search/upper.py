"""The best upper bound on a dimension that the rules prove."""

from functools import lru_cache

from certify.check.bounds.formulas import Numbers
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtMost
from certify.search.bounds.independence import independent_outputs
from certify.search.bounds.plan import NEED_INDEPENDENCE, best_plan
from certify.search.proof import Proof


def upper_value(widths: Numbers, degrees: Numbers) -> int:
    """The value that `upper_bound` proves for a fully connected network, without the proof.

    >>> upper_value((3, 2, 45, 26, 23, 20, 1, 1), (2,) * 6)
    21
    """
    return best_plan(widths, degrees).value


def upper_bound(architecture: Architecture) -> Proof:
    """Prove `DimensionAtMost`, with no sampled step and no cited rule."""
    if not architecture.fully_connected:
        from certify.search.spaces import upper

        return upper.upper_bound(architecture)
    return _proof(architecture.widths, architecture.degrees)


@lru_cache(maxsize=2**14)
def _proof(widths: Numbers, degrees: Numbers) -> Proof:
    plan = best_plan(widths, degrees)
    premises = [_proof(part.widths, part.degrees) for part in plan.parts]
    if plan.rule in NEED_INDEPENDENCE:
        premises.append(independent_outputs(premises[0].conclusion.architecture))
    conclusion = DimensionAtMost(Architecture.dense(widths, degrees), plan.value)
    return Proof(plan.rule, conclusion, tuple(premises), plan.witness)
