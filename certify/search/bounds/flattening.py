"""Finds a flattening that shows that a network with one hidden layer does not fill."""

from itertools import product
from math import comb

from certify.check.bounds.shallow import Flattening, flattening_rank, flattening_shape
from certify.model.architecture import Architecture
from certify.search.minor import as_rows
from certify.search.randomness import Stream

_PRIME = 65521
_MOST_ENTRIES = 10**5
_MOST_DEGREE = 8
_MOST_WEDGE = 4


def find_flattening(widths: tuple[int, ...], degree: int) -> Flattening | None:
    """The first of the family whose rank on one more neuron is too large for the network."""
    inputs, neurons, outputs = widths
    if degree > _MOST_DEGREE:
        return None
    for wedge, order in product(range(min(outputs, _MOST_WEDGE + 1)), range(1, degree)):
        rows, columns = flattening_shape(inputs, outputs, degree, wedge, order)
        reachable = neurons * comb(outputs - 1, wedge)
        if min(rows, columns) <= reachable or rows * columns > _MOST_ENTRIES:
            continue
        architecture = Architecture.dense(widths, (degree,))
        stream = Stream(f"flattening {architecture.digest}")
        forms, vectors = (stream.integers(1, _PRIME, neurons + 1, n) for n in (inputs, outputs))
        witness = Flattening(wedge, order, _PRIME, as_rows(forms), as_rows(vectors))
        if flattening_rank(architecture, witness) > reachable:
            return witness
    return None
