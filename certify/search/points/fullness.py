"""Decides whether a parameter of a fully connected network is full."""

from certify.check.points import fullness
from certify.check.points.fullness import Dependence, Neuron, RankMinors
from certify.check.points.linear import Reduction, elimination_work, transposed
from certify.model.field import NumberField
from certify.model.limits import DEFAULT_WORK, within
from certify.model.point import Parts, Point, parts_of, table_of
from certify.model.points import Full
from certify.search.points.linear import kernel, pivot_columns, reductions
from certify.search.proof import Proof


def decide_full(point: Point, max_work: int = DEFAULT_WORK) -> Proof:
    """Prove `Full`, as true or as false."""
    for layer, block in enumerate(point.blocks[1:]):
        live = fullness.live_columns(block)
        if not all(live):
            witness = Neuron(layer, live.index(False))
            return Proof(fullness.zero_column, Full(point, False), witness=witness)
    candidates = reductions(point)
    while True:
        reduction, minors = next(candidates), []
        for layer, block in enumerate(point.blocks):
            minors.append(_pivots(point.field, block, reduction))
            if len(minors[-1]) < min(block[0].shape):
                if vector := _relation(point, layer, max_work):
                    fault = Dependence(layer, vector)
                    return Proof(fullness.rank_deficient, Full(point, False), witness=fault)
                break
        else:
            found = RankMinors(reduction, tuple(minors))
            return Proof(fullness.full_by_minors, Full(point, True), witness=found)


def _pivots(field: NumberField, block: Parts, reduction: Reduction) -> tuple[int, ...]:
    height, width = block[0].shape
    matrix = reduction.of(field, block)
    return tuple(pivot_columns(matrix.transpose() if height > width else matrix))


def _relation(point: Point, layer: int, max_work: int) -> Parts | None:
    height, width = point.blocks[layer][0].shape
    work = elimination_work(point.field, height, width, point.bits)
    within(work, max_work, "the work of finding a relation in a matrix (see --max-work)")
    table = table_of(point.field, point.blocks[layer])
    vectors = kernel(point.field, table if height > width else transposed(table))
    return parts_of(point.field, vectors[:1]) if vectors else None
