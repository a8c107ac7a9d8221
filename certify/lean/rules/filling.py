"""Filling and minimal filling architectures in Lean."""

from typing import Any

from certify.check.certificate import Step
from certify.lean.scope import DECIDE, Scope, Stating, Translation
from certify.lean.terms import listed
from certify.model.filling import Fills, MinimalFilling
from certify.model.statement import Statement


def _fills(fills: Fills, scope: Scope) -> str:
    scope.use("Certify.Notions.Filling")
    return f"{'' if fills.holds else '¬ '}Fills K {scope.architecture(fills.architecture)}"


def _minimal(minimal: MinimalFilling, scope: Scope) -> str:
    scope.use("Certify.Notions.Filling")
    return f"MinimalFilling K {scope.architecture(minimal.architecture)}"


def _by_bound(step: Step, scope: Scope) -> str:
    fills: Any = step.conclusion
    scope.use("Certify.Filling")
    return f"{'' if fills.holds else 'not_'}fills_of_bound {scope.premises[0]} {DECIDE}"


def _by_obstacles(step: Step, scope: Scope) -> str:
    scope.use("Certify.Filling")
    fills, *proofs = scope.premises
    obstacles: Any = step.premises[1:]
    networks = listed(scope.architecture(obstacle.architecture) for obstacle in obstacles)
    each = "".join(f"List.forall_mem_cons.2 ⟨{proof}, " for proof in proofs)
    each += "nofun" + "⟩" * len(proofs)
    return f"minimalFilling_of_obstacles {fills} {networks}\n    ({each}) {DECIDE}"


STATEMENTS: dict[type[Statement], Stating] = {Fills: _fills, MinimalFilling: _minimal}
PROOFS = {"filling_by_bound": Translation(_by_bound), "minimal_filling": Translation(_by_obstacles)}
