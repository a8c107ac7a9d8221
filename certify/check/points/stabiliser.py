"""The orbit under rescalings: its dimension, and the directions that are tangent to it.

The rescaling s moves the weight w_t[i, j] at the speed (s_t[i] − r·s_{t−1}[j])·w_t[i, j]. So both
are questions about the graph whose edges are the non-zero weights.
"""

from collections.abc import Mapping

from flint import fmpq

from certify.check.points.fullness import live_rows, support
from certify.check.points.matrices import (
    DENSE,
    affine_parts,
    parts_work,
    tables_work,
    weight_tables,
)
from certify.check.points.symmetry import has_ties
from certify.check.rule import EVERY_KIND, rule
from certify.model.errors import require
from certify.model.field import Number
from certify.model.point import Point
from certify.model.points import IndependentNeurons, StabiliserDimension, TrivialStabiliser

Weight = tuple[int, int, int]
"""A matrix, a row and a column."""

Node = tuple[int, int]
"""A hidden neuron: the matrix that feeds it, and its row."""

FIXED = (-1, -1)
"""The inputs, the outputs and the source of the biases, which are never rescaled."""


def _ends(point: Point, weight: Weight) -> tuple[Node, Node]:
    index, row, column = weight
    widths = point.architecture.widths
    target = (index, row) if index + 2 < len(widths) else FIXED
    return target, (index - 1, column) if index and column < widths[index] else FIXED


def _forest(point: Point) -> tuple[list[Node], list[Weight]]:
    """A neuron of each component that does not hold `FIXED`; and the edges of a spanning forest,
    each after an edge that reaches one of its ends, or else at one of those neurons."""
    edges: dict[Node, dict[Node, Weight]] = {FIXED: {}}
    for index, layer in enumerate(point.architecture.layers[:-1]):
        edges |= {(index, row): {} for row in range(layer.width)}
    for index, parts in enumerate(affine_parts(point)):
        for row, present in enumerate(support(parts)):
            for weight in ((index, row, j) for j, nonzero in enumerate(present) if nonzero):
                target, source = _ends(point, weight)
                edges[target][source] = edges[source][target] = weight
    roots, tree, seen = [], [], set()
    for root in edges:
        pending = [] if root in seen else [root]
        roots += pending
        seen.add(root)
        while pending:
            for node, weight in edges[pending.pop()].items():
                if node not in seen:
                    seen.add(node)
                    pending.append(node)
                    tree.append(weight)
    return roots[1:], tree


def floating_neurons(point: Point) -> list[Node]:
    """One neuron for each dimension of the stabiliser in the torus of all rescalings."""
    if all(all(live_rows(parts)) for parts in affine_parts(point)[:-1]):
        return []
    return _forest(point)[0]


def is_tangent(point: Point, velocity: Mapping[Weight, Number]) -> bool:
    """Whether some rescaling moves the weights at these speeds, and the others not at all."""
    tables, degrees = weight_tables(point), (1, *point.architecture.degrees)
    roots, tree = _forest(point)
    rates: dict[Node, Number] = dict.fromkeys([FIXED, *roots], fmpq(0))
    for index, row, column in tree:
        target, source = _ends(point, (index, row, column))
        rate = velocity.get((index, row, column), 0) * tables[index][row][column] ** -1
        if source in rates:
            rates[target] = rate + degrees[index] * rates[source]
        else:
            rates[source] = (rates[target] - rate) * fmpq(1, degrees[index])
    for index, table in enumerate(tables):
        for row, entries in enumerate(table):
            for column, entry in enumerate(entries):
                target, source = _ends(point, (index, row, column))
                speed = (rates[target] - degrees[index] * rates[source]) * entry
                if speed != velocity.get((index, row, column), 0):
                    return False
    return True


def tangent_work(point: Point, velocity_bits: int, moved: int) -> int:
    """Of `is_tangent`. A rate is a sum of at most `moved` quotients, times ratios of degrees."""
    terms = min(moved, point.architecture.neurons + 1)
    degree_bits = 2 * sum(map(int.bit_length, point.architecture.degrees))
    quotient_bits = point.field.degree * (3 * point.bits + velocity_bits + point.field.bits)
    return 2 * tables_work(point, extra_bits=terms * quotient_bits + degree_bits)


@rule("orbits.md", kinds=EVERY_KIND, work=lambda conclusion: 8 * parts_work(conclusion.point))
def components(conclusion: StabiliserDimension) -> None:
    point = conclusion.point
    require(len(floating_neurons(point)) == conclusion.value, "it is not the number of components")
    require(
        conclusion.value == 0 or not any(map(has_ties, point.architecture.layers)),
        "with tied weights, not every rescaling is a symmetry",
    )


@rule("orbits.md", kinds=DENSE)
def free_when_independent(conclusion: TrivialStabiliser, premise: IndependentNeurons) -> None:
    require(
        conclusion == TrivialStabiliser(premise.point, True),
        "it shows that the premise's point has a trivial stabiliser",
    )
