"""The orbit and the kernel at a point. It is good exactly when their dimensions agree."""

from collections.abc import Sequence
from dataclasses import replace
from math import comb

from flint import fmpq

from certify.check.certificate import Step
from certify.check.points.directions import Direction as Listed
from certify.check.points.kernel import KernelBasis, rotation_classes
from certify.check.points.linear import echelon, transposed
from certify.lean.points import terms
from certify.lean.points.terms import (
    Coordinate,
    Direction,
    arithmetic_work,
    bounded,
    claim_of,
    indices,
    samples_work,
    template,
)
from certify.lean.rules import minor
from certify.lean.rules.layout import Layout
from certify.lean.scope import DECIDE, Scope, Translation
from certify.lean.terms import listed, numeral, wrapped
from certify.model.dimension import Good, RankAtLeast
from certify.model.field import RATIONALS
from certify.model.point import Point, table_of
from certify.model.points import GoodPoint, KernelDimension, StabiliserDimension
from certify.search.points.linear import leading_columns


class Span:
    """A basis among the rescalings of single neurons and some further directions."""

    def __init__(self, point: Point, extra: Sequence[Direction] = ()) -> None:
        self._point, self._extra = point, extra
        self._places = terms.coordinates(point.architecture)
        hidden = point.architecture.widths[1:-1]
        self._neurons = [(t, i) for t, width in enumerate(hidden, 1) for i in range(width)]
        vectors = [*(self._rescaling(*neuron) for neuron in self._neurons), *extra]
        self._rows = [[v.get(place, fmpq(0)) for place in self._places] for v in vectors]
        self._reduced = echelon(RATIONALS, transposed(self._rows)) if vectors else []
        self._basis = leading_columns(self._reduced)
        self.size = len(self._basis)

    def _rescaling(self, layer: int, neuron: int) -> Direction:
        before, after = self._point.tables[layer - 1 : layer + 1]
        degree = self._point.architecture.degrees[layer - 1]
        incoming = {(layer - 1, neuron, j): entry for j, entry in enumerate(before[neuron])}
        return incoming | {(layer, i, neuron): -degree * row[neuron] for i, row in enumerate(after)}

    def _start(self, basis: Sequence[int], scope: Scope) -> str:
        scope.use("Certify.Points.Kernel")
        point = f"{terms.network(self._point, scope)} {terms.over_rationals(self._point, scope)}"
        neurons = (indices(self._neurons[n]) for n in basis if n < len(self._neurons))
        return f"(K := K) {point} {wrapped(listed(neurons))}"

    def _pivots(self, basis: Sequence[int]) -> str:
        reduced = echelon(RATIONALS, [self._rows[n] for n in basis]) if basis else []
        return wrapped(listed(indices(self._places[j]) for j in leading_columns(reduced)))

    def orbit(self, size: int, scope: Scope) -> str:
        """A proof that the orbit has this dimension. There must be no further directions."""
        others = listed(
            f"({indices(neuron)}, {listed(terms.rational(row[n]) for row in self._reduced)})"
            for n, neuron in enumerate(self._neurons)
            if n not in self._basis
        )
        start, pivots = self._start(self._basis, scope), self._pivots(self._basis)
        return f"(checkOrbit_sound {start} {pivots} {wrapped(others)} {numeral(size)} {DECIDE})"

    def kernel(self, size: int, scope: Scope) -> str:
        """A proof that the kernel has at least this dimension."""
        basis, count = self._basis[:size], len(self._neurons)
        extra = listed(terms.direction(self._extra[n - count]) for n in basis if n >= count)
        start, pivots = self._start(basis, scope), self._pivots(basis)
        return f"(checkKernel_sound {start} {extra} {pivots} {numeral(size)} {DECIDE})"


def _span_work(point: Point, extra: int = 0) -> int:
    architecture = terms.parameter_of(point).architecture
    size = architecture.neurons + extra
    operations = size**3 // 2 + size * architecture.coordinates // 50
    return arithmetic_work(operations, 4 * point.bits) + extra * samples_work(point)


def _orbit_work(point: Point, floating: int) -> int:
    architecture = point.architecture
    relations = 2 * floating * architecture.neurons * architecture.coordinates
    return _span_work(point) + arithmetic_work(relations, 4 * point.bits)


def _stabiliser_work(claim: StabiliserDimension) -> int:
    return _orbit_work(claim.point, claim.value)


def _components(step: Step, scope: Scope) -> str:
    claim = claim_of(step)
    orbit = Span(claim.point).orbit(claim.point.architecture.neurons - claim.value, scope)
    return f"⟨{DECIDE}, {orbit}⟩"


def _listed(point: Point, direction: Listed) -> Direction:
    places = terms.coordinates(point.architecture)
    return {places[number]: speed for number, speed in direction.vector(point).items()}


def _basis_work(claim: KernelDimension, witness: KernelBasis) -> int:
    architecture = claim.point.architecture
    rank = Layout(architecture, architecture.coordinates - claim.value, 2).work()
    return rank + _span_work(claim.point, len(witness.directions))


def _kernel_basis(step: Step, scope: Scope) -> str:
    claim, witness = claim_of(step), step.witness
    point, rank = claim.point, "rankAtLeast_zero"
    if size := point.architecture.coordinates - claim.value:
        bound = RankAtLeast(terms.parameter_of(point), size)
        rank = minor.prove(replace(step, conclusion=bound, witness=witness.minor), scope)
    span = Span(point, [_listed(point, direction) for direction in witness.directions])
    return f"{span.kernel(claim.value, scope)}.kernelDimension ({rank})"


def count_work(claim: KernelDimension | GoodPoint, *_: object) -> int:
    """Of counting the parallel pairs. Other pairs of columns mostly differ at once."""
    point, architecture = claim.point, terms.parameter_of(claim.point).architecture
    squares = (t for t, degree in enumerate(architecture.degrees) if degree == 2)
    operations = sum(10 * comb(architecture.widths[t + 1], 2) for t in squares)
    for t, neurons in rotation_classes(point):
        operations += 3 * comb(len(neurons), 2) * architecture.widths[t + 2]
    return arithmetic_work(operations, 4 * point.bits)


def _good_by_kernel(step: Step, scope: Scope) -> str:
    kernel, stabiliser = scope.premises
    scope.use("Certify.Points.Kernel")
    if claim_of(step).holds:
        return f"{stabiliser}.2.1.good {kernel}.2.1 {DECIDE}"
    return f"{stabiliser}.2.not_good {kernel}.1.1 {DECIDE}"


def _point(claim: Good | GoodPoint) -> Point:
    return Point((claim.parameter,)) if isinstance(claim, Good) else claim.point


def _good_work(claim: Good | GoodPoint, *_: object) -> int:
    return _orbit_work(_point(claim), terms.rowless_neurons(_point(claim)))


def _good(rank: str) -> Translation:
    def prove(step: Step, scope: Scope) -> str:
        span = Span(_point(claim_of(step)))
        return f"{span.orbit(span.size, scope)}.1.good {scope.premises[0]}{rank} {DECIDE}"

    return bounded(prove, _good_work)


def _not_good(point: Point, direction: Direction, scope: Scope) -> str:
    orbit = Span(point)
    kernel = Span(point, [direction]).kernel(orbit.size + 1, scope)
    return f"{orbit.orbit(orbit.size, scope)}.not_good {kernel} {DECIDE}"


def _extra_direction(step: Step, scope: Scope) -> str:
    point = claim_of(step).point
    return _not_good(point, _listed(point, step.witness), scope)


def _local_direction(step: Step, scope: Scope) -> str:
    witness, direction = step.witness, dict[Coordinate, fmpq]()
    rows, columns = (table_of(RATIONALS, speeds) for speeds in (witness.rows, witness.columns))
    for neuron, row, column in zip(witness.neurons, rows, columns, strict=True):
        direction |= {(witness.layer, neuron, j): speed for j, speed in enumerate(row)}
        direction |= {(witness.layer + 1, i, neuron): speed for i, speed in enumerate(column)}
    return _not_good(claim_of(step).point, direction, scope)


def _direction_work(claim: GoodPoint, *_: object) -> int:
    return _good_work(claim) + _span_work(claim.point, 1)


PROOFS = {
    "components": bounded(_components, _stabiliser_work),
    "kernel_formula": bounded(
        template("Rational.Layers", "kernelDimension_of_count {0} {decide}"), count_work
    ),
    "kernel_basis": bounded(_kernel_basis, _basis_work),
    "good_by_kernel": Translation(_good_by_kernel),
    "good_by_rank": _good(""),
    "good_by_symmetries": _good(".2.1"),
    "extra_direction": bounded(_extra_direction, _direction_work),
    "local_direction": bounded(_local_direction, _direction_work),
}
