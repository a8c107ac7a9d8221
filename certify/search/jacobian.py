"""The evaluation Jacobian in doubles: the fast twin of `certify.check.jacobian`.

The two share no arithmetic, so that the checker's answer is independent of the search's.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from certify.model.layers import Factor
from certify.search.doubles import Doubles, power, product, reduce, reduced_copy
from certify.search.randomness import Integers

_SMALLEST_BLOCK = 256


def _terms(factor: Factor, prime: int) -> Integers:
    """The coordinate, row, column and coefficient of each term of a sparse factor."""
    basis = enumerate(factor.basis or ())
    return np.array([(n, i, j, c % prime) for n, terms in basis for i, j, c in terms]).T


def weight_matrix(factor: Factor, block: Integers, prime: int) -> Doubles:
    if factor.basis is None:
        return reduced_copy(block, prime)
    coordinates, rows, columns, coefficients = _terms(factor, prime)
    matrix = np.zeros((factor.rows, factor.columns))
    np.add.at(matrix, (rows, columns), block.ravel()[coordinates] * coefficients % prime)
    return reduce(matrix, prime)


class Jacobian:
    """`inputs` and `functionals` have a row for each sample."""

    def __init__(
        self,
        prime: int,
        factors: Sequence[Factor],
        blocks: Sequence[Integers],
        inputs: Integers,
        functionals: Integers,
    ) -> None:
        self.prime, self.factors, self.samples = prime, factors, len(inputs)
        matrices = [weight_matrix(f, b, prime) for f, b in zip(factors, blocks, strict=True)]
        self.sources: list[Doubles] = []
        powers: list[Doubles] = []
        values = reduced_copy(inputs.T.copy(), prime)
        for factor, matrix in zip(factors, matrices, strict=True):
            ones = np.ones((1, self.samples))
            self.sources.append(np.vstack([values, ones]) if factor.bias else values)
            if len(self.sources) < len(factors):
                before = product(matrix, self.sources[-1], prime)
                powers.append(power(before, factor.degree - 1, prime))
                values = reduce(powers[-1] * before, prime)

        # The degrees are left out: they scale whole rows, which changes no pivot.
        self.slopes = [reduced_copy(functionals.T.copy(), prime)]
        for index in reversed(range(len(powers))):
            outgoing = matrices[index + 1].T[: factors[index].rows]
            after = product(outgoing, self.slopes[-1], prime)
            self.slopes.append(reduce(after * powers[index], prime))
        self.slopes.reverse()

    def blocks(self) -> Iterator[Doubles]:
        """A row for each coordinate, in order, and a column for each sample.

        A block has about as many rows as there are samples, so memory follows the rank.
        """
        height = max(self.samples + self.samples // 8, _SMALLEST_BLOCK)
        pieces: list[Doubles] = []
        for piece in self._pieces(height // 8):
            pieces.append(reduce(piece, self.prime))
            if sum(map(len, pieces)) >= height:
                yield _joined(pieces)
        if pieces:
            yield _joined(pieces)

    def _pieces(self, height: int) -> Iterator[Doubles]:
        for factor, slopes, sources in zip(self.factors, self.slopes, self.sources, strict=True):
            if factor.basis is None:
                for start in range(0, factor.coordinates, height):
                    numbers = np.arange(start, min(start + height, factor.coordinates))
                    yield slopes[numbers // factor.columns] * sources[numbers % factor.columns]
                continue
            terms = _terms(factor, self.prime)
            ends = np.cumsum([len(matrix) for matrix in factor.basis])
            for _, rows, columns, coefficients in np.split(terms, ends[:-1], axis=1):
                products = reduce(slopes[rows] * sources[columns], self.prime)
                yield product(reduced_copy(coefficients[None], self.prime), products, self.prime)


def _joined(pieces: list[Doubles]) -> Doubles:
    """Stack the pieces and empty the list, so that their memory is free during elimination."""
    block = np.vstack(pieces)
    pieces.clear()
    return block
