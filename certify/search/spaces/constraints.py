"""Networks that differ from a given one in a single rank or width."""

from certify.check.spaces.ranks import rank_bounds
from certify.model.architecture import Architecture
from certify.model.limits import within

MAX_COMPARED_DEPTH = 200
"""There is a network of L layers for each of L layers, and each has a proof of its own."""


def check_depth(architecture: Architecture) -> None:
    within(len(architecture.layers), MAX_COMPARED_DEPTH, "the number of layers to constrain")


def constraint(whole: Architecture, part: Architecture) -> str:
    """What `part` changes, with layers counted from 1.

    >>> constraint(Architecture.dense([2, 5, 1], [3]), Architecture.dense([2, 4, 1], [3]))
    'width d_1 ≤ 4'
    """
    widths = zip(whole.widths, part.widths, strict=True)
    ranks = zip(rank_bounds(whole), rank_bounds(part), strict=True)
    changes = [f"width d_{t} ≤ {new}" for t, (old, new) in enumerate(widths) if new < old]
    changes += [f"rank w_{t} ≤ {new}" for t, (old, new) in enumerate(ranks, 1) if new < old]
    return ", ".join(changes) or "every parameter"
