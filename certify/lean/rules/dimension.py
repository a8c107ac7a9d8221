"""Dimensions and ranks in Lean, and the rules of `certify.check.dimension`."""

from typing import Any

from certify.check.certificate import Step
from certify.lean.rules import minor
from certify.lean.scope import Scope, Stating, Translation
from certify.lean.terms import numeral
from certify.model.dimension import (
    DimensionAtLeast,
    DimensionAtMost,
    DimensionBound,
    DimensionIs,
    RankAtLeast,
)
from certify.model.statement import Statement

DECIDE = "(by decide +kernel)"


def _bound(relation: str) -> Stating:
    def state(bound: DimensionBound, scope: Scope) -> str:
        return f"{relation} K {scope.architecture(bound.architecture)} {numeral(bound.value)}"

    return state


def _rank(rank: RankAtLeast, scope: Scope) -> str:
    architecture = scope.architecture(rank.parameter.architecture)
    return f"RankAtLeast {architecture} {scope.weights(rank.parameter)} {numeral(rank.value)}"


def _maximal_rank(step: Step, scope: Scope) -> str:
    scope.use("Certify.Minor.Consequences")
    return f"{scope.premises[0]}.dimensionAtLeast {DECIDE}"


def _counting(theorem: str) -> Translation:
    def prove(step: Step, scope: Scope) -> str:
        bound: Any = step.conclusion
        scope.use("Certify.Counting", "Certify.Minor.Consequences")
        return f"({theorem} {scope.architecture(bound.architecture)} {DECIDE}).mono {DECIDE}"

    return Translation(prove)


def _subnetwork(step: Step, scope: Scope) -> str:
    scope.use("Certify.Morphism", "Certify.Minor.Consequences")
    return f"dimensionAtLeast_of_subnetwork {DECIDE} ({scope.premises[0]}.mono {DECIDE})"


def _bounds_meet(step: Step, scope: Scope) -> str:
    return f"⟨{', '.join(scope.premises)}⟩"


STATEMENTS: dict[type[Statement], Stating] = {
    DimensionAtLeast: _bound("DimensionAtLeast"),
    DimensionAtMost: _bound("DimensionAtMost"),
    DimensionIs: _bound("HasDimension"),
    RankAtLeast: _rank,
}
PROOFS = {
    "minor": Translation(minor.prove, minor.work),
    "maximal_rank": Translation(_maximal_rank),
    "parameter_count": _counting("dimension_le_parameters"),
    "ambient": _counting("dimension_le_ambient"),
    "subnetwork": Translation(_subnetwork),
    "bounds_meet": Translation(_bounds_meet),
}
