"""Completes a matching of two normal forms to exact symmetries, which are then tried."""

from collections.abc import Iterator
from itertools import islice, permutations

from flint import fmpq

from certify.check.points import symmetry
from certify.check.points.matrices import weight_bits, weight_tables
from certify.check.points.normal_form import NormalForm
from certify.check.points.symmetry import Symmetry, has_ties
from certify.model.field import Number, common_field
from certify.model.point import Point, parts_of
from certify.search.points.attempts import Budget

_MOST_MATCHINGS = 500

Node = tuple[int, int]
Sources = list[list[int]]


def _matchings(old: NormalForm, new: NormalForm) -> Iterator[Sources]:
    """The reached neurons match in order. So do the free ones at first, and then in other ways."""
    sources = []
    for index, (reached, free) in enumerate(zip(new.reached, new.free, strict=True)):
        pairs = zip(reached + free, old.reached[index] + old.free[index], strict=True)
        sources.append([source for _, source in sorted(pairs)])
    loose = [index for index, free in enumerate(new.free) if len(free) > 1]

    def varied(remaining: list[int]) -> Iterator[Sources]:
        if not remaining:
            yield sources
            return
        index, *others = remaining
        for order in permutations(old.free[index]):
            for place, source in zip(new.free[index], order, strict=True):
                sources[index][place] = source
            yield from varied(others)

    return islice(varied(loose[:8]), _MOST_MATCHINGS)


def _roots(value: Number, degree: int) -> list[Number]:
    if degree == 1:
        return [value]
    if not isinstance(value, fmpq):
        if value.value.degree() > 0:
            return []
        value = value.value[0]
    root = fmpq(abs(value.p).root(degree), value.q.root(degree))
    return [candidate for candidate in (root, -root) if candidate**degree == value]


class _Scales:
    """Solves new[i, j] = λ_i · old[i, j] / λ_j^r along the non-zero weights, for one matching."""

    def __init__(self, first: Point, second: Point, budget: Budget) -> None:
        self._layers, self._budget = first.architecture.layers, budget
        self._field = common_field(first.field, second.field)
        self._old, self._new = weight_tables(first), weight_tables(second)
        self._point = first

    def _ratio(self, sources: Sources, index: int, row: int, column: int) -> Number:
        i = sources[index][row] if index < len(sources) else row
        j = sources[index - 1][column] if index and column < len(sources[index - 1]) else column
        old = self._old[index][i][j]
        return self._new[index][row][column] / old if old else fmpq(0)

    def _degree(self, index: int, row: int) -> int:
        layer = self._layers[index]
        return layer.degree if has_ties(layer) or any(self._new[index][row]) else 1

    def _options(self, sources: Sources, node: Node, known: dict[Node, Number]) -> list[Number]:
        """Raises `LookupError` if no weight joins the neuron to one whose scale is known."""
        index, row = node
        for column, entry in enumerate(self._new[index][row]):
            if entry and (index == 0 or column == len(sources[index - 1])):
                return [self._ratio(sources, index, row, column)]
            if entry and (index - 1, column) in known:
                scale, degree = known[index - 1, column], self._degree(index - 1, column)
                length = sum(c.height_bits() for c in self._field.coordinates(scale))
                self._budget.spend(1000 * length * degree, "raising a scale to its power")
                return [self._ratio(sources, index, row, column) * scale**degree]
        for target, entries in enumerate(self._new[index + 1]):
            if entries[row] and (index + 1 == len(sources) or (index + 1, target) in known):
                ratio = self._ratio(sources, index + 1, target, row)
                scale = known.get((index + 1, target), 1)
                return _roots(scale / ratio, self._degree(index, row)) if ratio else []
        raise LookupError

    def symmetries(self, sources: Sources, form: NormalForm) -> Iterator[Symmetry]:
        nodes = [(t, i) for t, neurons in enumerate(form.reached) for i in neurons]
        nodes += [(t, i) for t, neurons in enumerate(form.free) for i in neurons][::-1]
        branches: list[dict[Node, Number]] = [{}]
        while branches:
            work = symmetry.symmetry_work(self._point, self._field, weight_bits(self._point))
            self._budget.spend(work, "solving for the scales")
            known = branches.pop()
            if self._complete(sources, [n for n in nodes if n not in known], known, branches):
                rows = ([known[t, i] for i in range(len(s))] for t, s in enumerate(sources))
                scales = tuple(parts_of(self._field, [row]) for row in rows)
                yield Symmetry(tuple(map(tuple, sources)), scales)

    def _complete(
        self,
        sources: Sources,
        pending: list[Node],
        known: dict[Node, Number],
        branches: list[dict[Node, Number]],
    ) -> bool:
        while pending:
            postponed = []
            for node in pending:
                try:
                    options = list(filter(None, self._options(sources, node, known)))
                except LookupError:
                    postponed.append(node)
                    continue
                if not options:
                    return False
                branches += [known | {node: other} for other in options[1:]]
                known[node] = options[0]
            if len(postponed) == len(pending):
                known[postponed.pop(0)] = fmpq(1)
            pending = postponed
        return True


def symmetries(
    first: Point, second: Point, old: NormalForm, new: NormalForm, budget: Budget
) -> Iterator[Symmetry]:
    scales = _Scales(first, second, budget)
    for sources in _matchings(old, new):
        yield from scales.symmetries(sources, new)
