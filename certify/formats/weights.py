"""Weights as users hold them, read exactly."""

from collections.abc import Sequence
from typing import Any

from flint import fmpq

from certify.formats.notation import Numbers, parse_degrees
from certify.model.architecture import Architecture
from certify.model.field import RATIONALS, NumberField
from certify.model.point import Point


def point_from_lists(
    weights: Sequence[Sequence[Sequence[Any]]],
    degrees: Numbers | None = None,
    field: NumberField = RATIONALS,
) -> Point:
    """A fully connected network. An entry is an integer, a text like "3/4", or a field's number.

    >>> print(point_from_lists([[[1, 0], [1, "1/2"]], [[1, -1]]], 3).architecture)
    2-2-1 in degree 3
    """
    tables = [[[fmpq(e) if isinstance(e, str) else e for e in row] for row in m] for m in weights]
    widths = [len(tables[0][0]), *map(len, tables)]
    architecture = Architecture.dense(widths, parse_degrees(degrees, len(widths) - 2))
    return Point.of(architecture, tables, field)
