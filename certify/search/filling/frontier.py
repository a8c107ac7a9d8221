"""The narrowest architectures that no obstacle rules out.

An obstacle is an architecture that does not fill, so nothing below it does. Every filling
architecture is above a point of the frontier, and a point of the frontier that fills is minimal.
"""

import numpy as np
from numpy.typing import NDArray

from certify.model.filling import Widths

Points = NDArray[np.int32]
"""A row of widths for each architecture."""

_COMPARED_AT_ONCE = 2**22


def as_points(rows: list[Widths], length: int) -> Points:
    return np.array(rows, np.int32).reshape(-1, length)


def _counts_below(points: Points, others: Points) -> NDArray[np.intp]:
    """For each point, how many of the others are at most as wide."""
    pieces = np.array_split(points, 1 + len(points) * others.size // _COMPARED_AT_ONCE)
    return np.concatenate([(others <= piece[:, None]).all(2).sum(1) for piece in pieces])


def excluding(frontier: Points, obstacle: Widths, widest: Widths) -> Points:
    """The frontier after one more obstacle, by Berge's method for minimal transversals."""
    ruled_out = (frontier <= obstacle).all(1)
    if not ruled_out.any():
        return frontier
    kept, lost = frontier[~ruled_out], frontier[ruled_out]
    parts = [kept]
    for layer, width in enumerate(obstacle):
        if width < widest[layer]:
            raised = lost.copy()
            raised[:, layer] = width + 1
            raised = np.unique(raised, axis=0)
            # A kept point below a raised one exceeds the obstacle in this layer alone, by 1.
            rivals = np.vstack([raised, kept[kept[:, layer] == width + 1]])
            parts.append(raised[_counts_below(raised, rivals) == 1])
    return np.vstack(parts)
