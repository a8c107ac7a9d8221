"""`dim`, with its check, against the published method in Sage. Needs the extra `peers`.

That method (Kileel, Trager and Bruna; Dao and Rodriguez) backpropagates at twice as many points as
there are monomials, interpolates the coefficients' derivatives, and takes the rank, for two primes.
"""

from itertools import pairwise
from math import prod
from statistics import geometric_mean

import sage.all__sagemath_linbox  # noqa: F401
from sage.combinat.integer_vector import IntegerVectors
from sage.matrix.constructor import matrix
from sage.matrix.special import identity_matrix, random_matrix
from sage.rings.finite_rings.finite_field_constructor import GF
from timing import forget, row, seconds

import certify

CASES = [
    ([2, 3, 4, 5, 4, 6, 4, 1], 2),
    ([4, 8, 8, 4], 3),
    ([2, 3, 4, 4, 10, 17, 11, 12, 4, 2], 2),
    ([3, 7, 11, 46, 36, 17, 5, 1], 2),
]


def gradient(weights, degree, point, functional):
    sources, sums = [point], []
    for layer in weights[:-1]:
        sums.append(layer * sources[-1])
        sources.append(sums[-1].apply_map(lambda value: value**degree))
    slope, entries = functional, []
    for index in reversed(range(len(weights))):
        entries += slope.outer_product(sources[index]).list()
        if index:
            derivative = sums[index - 1].apply_map(lambda value: degree * value ** (degree - 1))
            slope = (slope * weights[index]).pairwise_product(derivative)
    return entries


def rank_modulo(prime, widths, degree):
    field = GF(prime)
    weights = [random_matrix(field, b, a) for a, b in pairwise(widths)]
    exponents = [list(e) for e in IntegerVectors(degree ** (len(widths) - 2), widths[0])]
    points = random_matrix(field, 2 * len(exponents), widths[0]).rows()
    monomials = matrix(field, [[prod(map(pow, x, e)) for e in exponents] for x in points])
    jacobian = None
    for functional in identity_matrix(field, widths[-1]).rows():
        values = matrix(field, [gradient(weights, degree, x, functional) for x in points])
        block = monomials.solve_right(values)
        jacobian = block if jacobian is None else jacobian.stack(block)
    return jacobian.rank()


def published(widths, degree):
    return max(rank_modulo(prime, widths, degree) for prime in (100003, 100153))


if __name__ == "__main__":
    published([2, 2, 1], 2)
    certify.dim([2, 2, 1], 2)
    row("network", "dimension", "Sage", "Certify", "ratio")
    ratios = []
    for widths, degree in CASES:
        ours, answer = seconds(certify.dim, widths, degree, repeats=5, before=forget)
        theirs, rank = seconds(published, widths, degree, repeats=5 if ours < 0.5 else 1)
        if (rank, "proved") != (answer.dimension, answer.evidence):
            raise SystemExit(f"Sage found {rank}, against {answer}")
        ratios.append(theirs / ours)
        row(answer.architecture, rank, f"{theirs:.2f} s", f"{ours:.4f} s", f"{ratios[-1]:.0f}")
    print(f"geometric mean {geometric_mean(ratios):.0f}")
