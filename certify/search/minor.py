"""Finds a large nonsingular minor of the evaluation Jacobian.

The number of samples grows only while the rank keeps up with it, so the cost follows the rank
that is found and not the bound that was hoped for.
"""

from collections.abc import Iterator
from itertools import islice
from math import gcd

import numpy as np
from flint import fmpz

from certify.check.dimension.consequences import subnetwork
from certify.check.dimension.minor import Minor, maximal_rank, minor, minor_work
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast, RankAtLeast
from certify.model.forms import capped_monomial_count
from certify.model.limits import DEFAULT_WORK, within
from certify.model.parameter import Matrix, Parameter, Rows
from certify.search.doubles import MAX_PRIME
from certify.search.echelon import pivots
from certify.search.jacobian import Jacobian
from certify.search.proof import Proof
from certify.search.randomness import Integers, Stream

_SPARE_SAMPLES = 8
_FIRST_SIZE = 600


def as_rows(array: Integers) -> Rows:
    return tuple(map(tuple, array.tolist()))


def _primes_below(bound: int, degrees: set[int]) -> Iterator[int]:
    """Primes modulo which no degree vanishes, and no power takes only a few values."""
    for number in range(bound - 1, 2, -2):
        suits = all(r % number and gcd(r, number - 1) <= 16 for r in degrees)
        # By Fermat, a large degree acts like its remainder, and a small one may be defective.
        suits = suits and all(r < number or r % (number - 1) > 1000 for r in degrees)
        if suits and fmpz(number).is_prime():
            yield number


def search_prime(architecture: Architecture, attempt: int) -> int:
    """Small at first, which Lean's kernel likes; then larger, which makes bad luck rarer."""
    primes = _primes_below(MAX_PRIME if attempt else 2**16, set(architecture.degrees))
    return next(islice(primes, attempt, None))


def _inputs(architecture: Architecture, stream: Stream, prime: int, samples: int) -> Integers:
    inputs = stream.integers(1, prime, samples, architecture.inputs)
    if architecture.variables == 2:
        # A projective line has so few points that random ones would repeat.
        start, step = stream.integers(1, prime, 2)
        inputs[:, 0] = 1
        inputs[:, -1] = (start + step * np.arange(samples)) % prime
    return inputs


def _sizes(most: int) -> Iterator[int]:
    size = _FIRST_SIZE
    while 4 * size <= most:
        yield size
        size *= 3
    yield most


def find_minor(
    architecture: Architecture, most: int, attempt: int = 0, max_work: int = DEFAULT_WORK
) -> Proof:
    """Prove `RankAtLeast`, at a pseudo-random parameter, with a rank of at most `most`.

    Each `attempt` has its own prime and parameter. The rank is 0 only by extreme bad luck, or
    if the network computes nothing.
    """
    prime = search_prime(architecture, attempt)
    stream = Stream(f"minor {architecture.digest} {attempt}")
    blocks = None
    for size in _sizes(most):
        work = minor_work(architecture, size)
        within(work, max_work, f"the work of checking a minor of size {size} (see --max-work)")
        blocks = blocks or [stream.integers(1, prime, *f.shape) for f in architecture.factors]
        samples = size + _SPARE_SAMPLES + size * architecture.neurons * 2 // prime
        inputs = _inputs(architecture, stream, prime, samples)
        functionals = stream.integers(1, prime, samples, architecture.outputs)
        if architecture.outputs == 1:
            functionals[:] = 1
        jacobian = Jacobian(prime, architecture.factors, blocks, inputs, functionals)
        found = pivots(jacobian.blocks(), prime, enough=size)
        if len(found.rows) < size:
            break
    # Pivots come in an order in which every leading minor is nonsingular.
    columns, kept = np.sort(found.rows[:most]), np.sort(found.columns[:most])
    parameter = Parameter(architecture, tuple(Matrix(as_rows(block)) for block in blocks or ()))
    witness = Minor(
        prime, as_rows(inputs[kept]), as_rows(functionals[kept]), tuple(columns.tolist())
    )
    return Proof(minor, RankAtLeast(parameter, len(columns)), witness=witness)


def saturated(architecture: Architecture) -> Architecture:
    """Drop the neurons that a layer's activations have no room to keep independent."""
    if not architecture.fully_connected:
        return architecture
    widths, span, degree = [architecture.inputs], architecture.inputs, 1
    for layer in architecture.layers[:-1]:
        degree *= layer.degree
        powers = capped_monomial_count(span, layer.degree, layer.width)
        span = capped_monomial_count(architecture.inputs, degree, powers)
        widths.append(span)
    return Architecture.dense([*widths, architecture.outputs], architecture.degrees)


def lower_bound(
    architecture: Architecture, most: int, attempt: int = 0, max_work: int = DEFAULT_WORK
) -> Proof:
    """Prove `DimensionAtLeast` by a minor, of a subnetwork if that loses nothing."""
    narrow = saturated(architecture)
    rank = find_minor(narrow, min(most, narrow.coordinates), attempt, max_work)
    if rank.conclusion.value == 0:
        from certify.check.spaces.simpler import nonnegative

        return Proof(nonnegative, DimensionAtLeast(architecture, 0))
    proof = Proof(maximal_rank, DimensionAtLeast(narrow, rank.conclusion.value), (rank,))
    if narrow == architecture:
        return proof
    return Proof(subnetwork, DimensionAtLeast(architecture, rank.conclusion.value), (proof,))
