"""Smoothness and the degeneracy locus, from facts that are already proved."""

from certify.check.dimension.consequences import is_narrowing
from certify.check.dimension.counting import capped_ambient
from certify.check.rule import EVERY_KIND, rule
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast, DimensionAtMost
from certify.model.errors import require
from certify.model.points import Full, Identifiable, SameFunction
from certify.model.smoothness import InDegeneracyLocus, Recoverable, Smooth


@rule("smooth.md")
def smooth_by_recovery(conclusion: Smooth | Identifiable, premise: Recoverable) -> None:
    require(conclusion.holds, "a recoverable parameter is smooth and identifiable")
    require(premise.point == conclusion.point, "the premise is about another parameter")


def _require_full(conclusion: Smooth | InDegeneracyLocus, full: Full) -> None:
    require(
        conclusion.holds == isinstance(conclusion, Smooth),
        "the rule shows only that a point is smooth or outside the locus",
    )
    require(full == Full(conclusion.point, True), "the parameter is not shown to be full")


@rule("smooth.md")
def outside_by_recovery(conclusion: InDegeneracyLocus, premise: Recoverable, full: Full) -> None:
    _require_full(conclusion, full)
    require(premise.point == conclusion.point, "the premise is about another parameter")


@rule("smooth.md", kinds=EVERY_KIND, lean=("Certify.not_singular_of_filling",))
def smooth_by_filling(conclusion: Smooth, bound: DimensionAtLeast) -> None:
    require(conclusion.holds, "a vector space has no singular point")
    require(bound.architecture == conclusion.point.architecture, "it bounds another architecture")
    require(
        capped_ambient(bound.architecture, bound.value + 1) <= bound.value,
        "the bound is below the ambient dimension",
    )


def is_quadric(architecture: Architecture) -> bool:
    widths = architecture.widths
    return architecture.degrees == (2,) and widths[0] >= widths[1] and widths[2] == 1


@rule("smooth.md")
def full_quadric(conclusion: Smooth | InDegeneracyLocus, full: Full) -> None:
    _require_full(conclusion, full)
    require(
        is_quadric(full.point.architecture), "it needs one quadric, of no more squares than inputs"
    )


def is_binary(architecture: Architecture) -> bool:
    inputs, *hidden, outputs = architecture.widths
    return inputs >= 2 and set(hidden) == {2} and outputs == 1 and architecture.degrees[-1] >= 3


@rule("smooth.md")
def outside_by_powers(conclusion: InDegeneracyLocus, full: Full) -> None:
    _require_full(conclusion, full)
    require(
        is_binary(full.point.architecture),
        "it needs two inputs or more, hidden widths 2, a last degree above 2 and one output",
    )


@rule("singular.md")
def inside_by_degeneracy(conclusion: InDegeneracyLocus, degenerate: Full) -> None:
    require(conclusion.holds, "a degenerate parameter lies inside the locus")
    require(degenerate == Full(conclusion.point, False), "the parameter is not shown degenerate")


@rule("singular.md")
def inside_by_narrowing(
    conclusion: InDegeneracyLocus, narrow: DimensionAtLeast, wide: DimensionAtMost
) -> None:
    require(conclusion.holds, "the locus is the whole variety")
    require(wide.architecture == conclusion.point.architecture, "it bounds another architecture")
    require(
        narrow.architecture != wide.architecture
        and is_narrowing(narrow.architecture, wide.architecture),
        "the lower bound is not for a narrower network",
    )
    require(narrow.value >= wide.value, "the narrower network may have a smaller dimension")


@rule("singular.md", kinds=EVERY_KIND)
def same_point(
    conclusion: Smooth | InDegeneracyLocus, same: SameFunction, known: Smooth | InDegeneracyLocus
) -> None:
    require(
        same == SameFunction(conclusion.point, known.point, True)
        and known.point.architecture == conclusion.point.architecture,
        "the two parameters are not shown to give one point of one variety",
    )
    require(known == type(conclusion)(known.point, conclusion.holds), "the premise says otherwise")
