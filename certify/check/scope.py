"""What the dispatcher must know of the architectures and parameters that a step touches."""

from collections.abc import Sequence
from typing import NamedTuple

from certify.model.architecture import Architecture
from certify.model.limits import MAX_DEGREE, OBJECT_WORK
from certify.model.parameter import Parameter

_OBJECTS_PER_LAYER = 50


class Scope(NamedTuple):
    kinds: frozenset[str]
    least_degree: int
    """Of a hidden layer."""
    work: int
    """Of a few passes over all of them."""


def scope_of(entry: Architecture | Parameter) -> Scope:
    architecture = entry if isinstance(entry, Architecture) else entry.architecture
    size = _OBJECTS_PER_LAYER * len(architecture.layers)
    size += sum(factor.terms for factor in architecture.factors)
    size += 0 if entry is architecture else architecture.coordinates
    least_degree = min(architecture.degrees, default=MAX_DEGREE)
    return Scope(architecture.kinds, least_degree, size * OBJECT_WORK)


def joined(scopes: Sequence[Scope]) -> Scope:
    return Scope(
        frozenset().union(*(scope.kinds for scope in scopes)),
        min((scope.least_degree for scope in scopes), default=MAX_DEGREE),
        sum(scope.work for scope in scopes),
    )
