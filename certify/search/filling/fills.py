"""Decides whether one architecture fills its ambient space."""

from certify.check.dimension.counting import capped_ambient
from certify.check.dimension.sampled import sampled_rank
from certify.check.filling.minimality import filling_by_bound
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast, DimensionAtMost
from certify.model.filling import Fills
from certify.search.minor import lower_bound
from certify.search.proof import Proof
from certify.search.upper import upper_bound

ATTEMPTS = 2
"""A rank that falls short at this many parameters and primes is taken to be the dimension."""


def fills_by(bound: Proof) -> Proof:
    statement = bound.conclusion
    holds = isinstance(statement, DimensionAtLeast)
    return Proof(filling_by_bound, Fills(statement.architecture, holds), (bound,))


def falls_short(architecture: Architecture, value: int) -> bool:
    return capped_ambient(architecture, value + 1) > value


def obstruction(architecture: Architecture) -> Proof | None:
    """An upper bound below the ambient dimension, if the rules give one."""
    bound = upper_bound(architecture)
    return bound if falls_short(architecture, bound.conclusion.value) else None


def sampled_obstruction(architecture: Architecture) -> Proof:
    return Proof(sampled_rank, DimensionAtMost(architecture, architecture.ambient - 1))


def full_rank(architecture: Architecture, max_work: int) -> Proof | None:
    """A lower bound of the ambient dimension, if one is found."""
    for attempt in range(ATTEMPTS):
        bound = lower_bound(architecture, architecture.ambient, attempt, max_work)
        if bound.conclusion.value == architecture.ambient:
            return bound
    return None


def decide(architecture: Architecture, max_work: int) -> Proof:
    """Prove `Fills`, one way or the other. Only a negative answer can rest on a sample."""
    bound = obstruction(architecture) or full_rank(architecture, max_work)
    return fills_by(bound or sampled_obstruction(architecture))
