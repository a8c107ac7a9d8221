"""How many dimensions a layer's forms can span, whatever the weights.

V_k is the span of layer k's pre-activations, and V_k^e that of the products of e of them. The
activations lie in V_k^r, and V_k^e lies in V_j^(e·R), where R is the degree from layer j to k.
"""

from collections.abc import Sequence
from typing import NamedTuple

from certify.model.architecture import Architecture
from certify.model.forms import capped_monomial_count
from certify.model.limits import MAX_DIMENSION, OBJECT_WORK

_HUGE = MAX_DIMENSION**2


class Span(NamedTuple):
    """What is known of one V_k."""

    size: int
    """This many forms span it."""
    degree: int
    """It lies in this power of the V before it."""
    relation: int | None
    """Those forms satisfy a non-zero homogeneous equation of this degree."""

    def products(self, exponent: int, cap: int) -> int:
        """The lesser of `cap` and a bound on the dimension of V_k^exponent."""
        if self.relation is None or self.relation > exponent:
            return capped_monomial_count(self.size, exponent, cap)
        count = capped_monomial_count(self.size, exponent, _HUGE)
        if count == _HUGE:
            return cap
        return min(count - capped_monomial_count(self.size, exponent - self.relation, _HUGE), cap)


def products(spans: Sequence[Span], exponent: int, cap: int) -> int:
    """The lesser of `cap` and a bound on the dimension of a power of the last V."""
    for span in reversed(spans):
        cap = span.products(exponent, cap)
        exponent *= span.degree
        if exponent >= cap:
            # The powers of an earlier V of two dimensions or more are too large to help.
            break
    return cap


def next_span(spans: Sequence[Span], degree: int, sources: int, width: int) -> Span:
    """The V of `width` combinations of `sources` powers of elements of the last V."""
    size = products(spans, degree, min(sources, width))
    relations, total = [], degree
    for earlier in reversed(spans):
        if total.bit_length() > 62:
            break
        # More than n forms of degree R in n variables satisfy an equation of degree R^(n−1).
        if earlier.size < size and earlier.size * total.bit_length() <= 128:
            relations.append(total ** (earlier.size - 1))
        total *= earlier.degree
    return Span(size, degree, min(relations, default=None))


def spans_of(architecture: Architecture) -> list[Span]:
    """V_0, which the inputs span, and then V_1 to V_L."""
    spans, widths = [Span(architecture.inputs, 1, None)], architecture.widths
    for index, degree in enumerate((1, *architecture.degrees)):
        spans.append(next_span(spans, degree, widths[index], widths[index + 1]))
    return spans


def spans_work(architecture: Architecture) -> int:
    """Each layer looks back over at most 64 layers of degree above 1, and any of degree 1."""
    depth = len(architecture.layers)
    return 10 * OBJECT_WORK * depth * min(depth, 64 + architecture.degrees.count(1))
