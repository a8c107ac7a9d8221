"""That a network's outputs can be linearly independent: the side condition of a cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from certify.check.dimension.sampled import WORD_BITS, Draws
from certify.check.jacobian import Jacobian, jacobian_work
from certify.check.residues import rank_work
from certify.check.rule import rule
from certify.model.architecture import Architecture
from certify.model.errors import require
from certify.model.limits import OBJECT_WORK
from certify.model.span import IndependentOutputs


def least_span(widths: Sequence[int], degrees: Sequence[int]) -> int:
    """The r-th power of a space of s forms has at least r(s − 1) + 1 dimensions."""
    span = min(widths[:2])
    for index, degree in enumerate(degrees, 1):
        span = min(degree * (span - 1) + 1, widths[index], widths[index + 1])
    return span


@rule("bounds.md")
def leading_monomials(conclusion: IndependentOutputs) -> None:
    architecture = conclusion.architecture
    require(
        least_span(architecture.widths, architecture.degrees) == architecture.outputs,
        "counting leading monomials gives too few independent outputs",
    )


@dataclass(frozen=True)
class Seed:
    number: int
    """Hashed with the architecture, it gives a prime, the weights and an input for each output.
    The hash only keeps the file short: a non-zero minor is a proof wherever it came from."""


def output_rank(architecture: Architecture, seed: Seed) -> int:
    """The rank of the square matrix of the outputs' values."""
    draws, size = (
        Draws(f"outputs {architecture.digest} {seed.number:x}", WORD_BITS),
        architecture.outputs,
    )
    field, factors = draws.field, architecture.factors
    blocks = [draws.matrix(*factor.shape) for factor in factors]
    inputs = draws.matrix(architecture.inputs, size)
    last = Jacobian(field, factors, blocks, inputs, field.zeros(size, size)).sources[-1]
    return int((blocks[-1] * field.from_rows(last)).rank())


def output_work(architecture: Architecture) -> int:
    size = architecture.outputs
    drawing = 2 * OBJECT_WORK * (architecture.coordinates + 1000)
    return drawing + jacobian_work(architecture, size) + rank_work(size, size)


@rule("bounds.md", work=lambda conclusion, _: output_work(conclusion.architecture))
def output_minor(conclusion: IndependentOutputs, witness: Seed) -> None:
    architecture = conclusion.architecture
    require(witness.number.bit_length() <= 64, "the seed must be below 2^64 in size")
    require(
        output_rank(architecture, witness) == architecture.outputs,
        "the minor of the outputs is singular",
    )
