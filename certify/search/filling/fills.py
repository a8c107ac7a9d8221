"""Decides whether one architecture's dimension reaches a target, such as the ambient one."""

from certify.check.dimension.counting import capped_ambient
from certify.check.dimension.sampled import sampled_rank
from certify.check.filling.minimality import filling_by_bound
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast, DimensionAtMost
from certify.model.filling import Fills
from certify.model.limits import MAX_DIMENSION
from certify.search.bounds.symbolic import symbolic_bound
from certify.search.bounds.wide import SMALL_MINOR, Assembler
from certify.search.minor import lower_bound
from certify.search.proof import Proof
from certify.search.upper import upper_bound

_ATTEMPTS = 2
"""A rank that falls short at this many parameters and primes is taken to be the dimension."""


def capacity(architecture: Architecture) -> int:
    """The ambient dimension, unless that is beyond every dimension that can be stated."""
    return capped_ambient(architecture, MAX_DIMENSION + 1)


def ruled_below(architecture: Architecture, target: int) -> Proof | None:
    bound = upper_bound(architecture)
    return bound if bound.conclusion.value < target else None


def sampled_below(architecture: Architecture, target: int) -> Proof:
    return Proof(sampled_rank, DimensionAtMost(architecture, target - 1))


def deciding_bound(
    architecture: Architecture,
    target: int,
    max_work: int,
    cite: bool = True,
    largest_minor: int = SMALL_MINOR,
) -> Proof:
    """A lower bound of `target`, or an upper bound below it. Only the latter can be sampled.

    Past `largest_minor`, the network is taken apart before any minor is tried.
    """
    if bound := ruled_below(architecture, target):
        return bound
    for attempt in range(_ATTEMPTS):
        if target <= largest_minor:
            bound = lower_bound(architecture, target, attempt, max_work)
        else:
            assembler = Assembler(cite, attempt, max_work)
            bound = assembler.bound(architecture.widths, architecture.degrees)
        if bound.conclusion.value >= target:
            return bound
    exact = symbolic_bound(architecture, max_work)
    return (
        exact if exact and exact.conclusion.value < target else sampled_below(architecture, target)
    )


def is_lower(bound: Proof) -> bool:
    return isinstance(bound.conclusion, DimensionAtLeast)


def fills_by(bound: Proof) -> Proof:
    return Proof(filling_by_bound, Fills(bound.conclusion.architecture, is_lower(bound)), (bound,))


def decide(architecture: Architecture, max_work: int, cite: bool = True) -> Proof:
    """Prove `Fills`, one way or the other."""
    return fills_by(deciding_bound(architecture, capacity(architecture), max_work, cite))
