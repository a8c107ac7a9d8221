"""Upper bounds that need only counting."""

from math import comb

from certify.check.rule import EVERY_KIND, rule
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtMost
from certify.model.errors import require
from certify.model.forms import capped_monomial_count


def free_weights(architecture: Architecture) -> int:
    """N − H."""
    return architecture.coordinates - architecture.neurons


def capped_ambient(architecture: Architecture, cap: int) -> int:
    """The lesser of the ambient dimension and `cap`, however large the former is."""
    monomials = capped_monomial_count(architecture.variables, architecture.total_degree, cap)
    return min(architecture.outputs * monomials, cap)


def quadric_dimension(variables: int, squares: int) -> int:
    rank = min(variables, squares)
    return rank * variables - comb(rank, 2)


@rule("dimension.md", lean=("Certify.dimension_le_parameters",))
def parameter_count(conclusion: DimensionAtMost) -> None:
    require(free_weights(conclusion.architecture) <= conclusion.value, "N − H is larger")


@rule("dimension.md", kinds=EVERY_KIND, lean=("Certify.dimension_le_ambient",))
def ambient(conclusion: DimensionAtMost) -> None:
    bound = conclusion.value
    require(
        capped_ambient(conclusion.architecture, bound + 1) <= bound,
        "the ambient dimension is larger",
    )


@rule("dimension.md")
def quadric(conclusion: DimensionAtMost) -> None:
    architecture = conclusion.architecture
    require(
        architecture.degrees == (2,) and architecture.outputs == 1,
        "the network must have one hidden layer, of degree 2, and one output",
    )
    require(
        quadric_dimension(*architecture.widths[:2]) <= conclusion.value,
        "the quadrics of that rank have a larger dimension",
    )
