"""Full parameters, by a minor of each matrix; degenerate ones, by a vector at fault."""

from dataclasses import dataclass
from itertools import pairwise

from certify.check.points.linear import Reduction, arithmetic_work, product, transposed
from certify.check.residues import rank_work
from certify.check.rule import rule
from certify.model.errors import require
from certify.model.parameter import Matrix
from certify.model.point import Parts, bits_of, table_of
from certify.model.points import Full


@dataclass(frozen=True)
class RankMinors:
    reduction: Reduction
    kept: tuple[tuple[int, ...], ...]
    """For each matrix, the increasing columns of a maximal minor; its rows, if it is tall."""


@dataclass(frozen=True)
class Dependence:
    layer: int
    """The matrix, counted from 0."""
    vector: Parts
    """One row: a relation among the matrix's rows; among its columns, if it is tall."""


@dataclass(frozen=True)
class Neuron:
    layer: int
    """The matrix that feeds it, counted from 0."""
    neuron: int
    """Its row in that matrix, and its column in the next."""


def support(parts: Parts) -> list[list[bool]]:
    """Which entries of a matrix are not 0."""
    rows = zip(*(part.rows for part in parts), strict=True)
    return [list(map(any, zip(*row, strict=True))) for row in rows]


def live_columns(parts: Parts) -> list[bool]:
    return list(map(any, zip(*(row for part in parts for row in part.rows), strict=True)))


def square_part(matrix: Matrix, kept: tuple[int, ...]) -> Matrix:
    height, width = matrix.shape
    if height > width:
        return Matrix(tuple(matrix.rows[i] for i in kept), matrix.denominator)
    rows = (tuple(map(row.__getitem__, kept)) for row in matrix.rows)
    return Matrix(tuple(rows), matrix.denominator)


def _minors_work(conclusion: Full, witness: RankMinors) -> int:
    sizes = [min(block[0].shape) for block in conclusion.point.blocks]
    return conclusion.point.field.degree * sum(rank_work(size, size) for size in sizes)


@rule("points.md", work=_minors_work)
def full_by_minors(conclusion: Full, witness: RankMinors) -> None:
    point = conclusion.point
    require(conclusion.holds, "minors cannot show that a parameter is not full")
    require(len(witness.kept) == len(point.blocks), "it needs a minor for each matrix")
    for layer, (block, kept) in enumerate(zip(point.blocks, witness.kept, strict=True)):
        size, most = sorted(block[0].shape)
        require(
            len(kept) == size and all(a < b for a, b in pairwise((-1, *kept, most))),
            f"the minor of matrix {layer} needs {size} increasing indices below {most}",
        )
        minor = witness.reduction.of(point.field, tuple(square_part(part, kept) for part in block))
        require(minor.rank() == size, f"the minor of matrix {layer} is singular")
        require(layer == 0 or all(live_columns(block)), f"matrix {layer} has a zero column")


def _dependence_work(conclusion: Full, witness: Dependence) -> int:
    point = conclusion.point
    require(len(witness.vector) == point.field.degree, "the vector is over another field")
    count = point.architecture.coordinates * point.field.degree
    return arithmetic_work(point.field, count, point.bits + bits_of(witness.vector))


@rule("points.md", work=_dependence_work)
def rank_deficient(conclusion: Full, witness: Dependence) -> None:
    point = conclusion.point
    require(not conclusion.holds, "a relation cannot show that a parameter is full")
    require(0 <= witness.layer < len(point.blocks), "there is no such matrix")
    matrix = table_of(point.field, point.blocks[witness.layer])
    if len(matrix) > len(matrix[0]):
        matrix = transposed(matrix)
    require(witness.vector[0].shape == (1, len(matrix)), f"it needs {len(matrix)} coefficients")
    vector = table_of(point.field, witness.vector)
    require(any(vector[0]), "the vector is 0")
    require(not any(product(point.field, vector, matrix)[0]), "the vector is not a relation")


@rule("points.md")
def zero_column(conclusion: Full, witness: Neuron) -> None:
    blocks = conclusion.point.blocks
    require(not conclusion.holds, "a zero column cannot show that a parameter is full")
    require(0 <= witness.layer < len(blocks) - 1, "there is no such hidden layer")
    live = live_columns(blocks[witness.layer + 1])
    require(0 <= witness.neuron < len(live), "there is no such neuron")
    require(not live[witness.neuron], "the neuron has an outgoing weight")
