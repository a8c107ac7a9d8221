"""Proofs about polynomial neural networks, as certificates that anyone can check.

Names load on first use, so that the checker runs without the search or its dependencies.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from certify.formats.architectures import network as network
    from certify.formats.reports.report import report as report
    from certify.jobs.sweep import sweep as sweep
    from certify.jobs.verify import verify as verify
    from certify.lean.project import check_in_lean as check_in_lean
    from certify.model.architecture import Architecture as Architecture
    from certify.model.errors import InputError as InputError
    from certify.model.errors import LimitExceeded as LimitExceeded
    from certify.model.errors import Rejected as Rejected
    from certify.search.dimension import dim as dim
    from certify.search.filling.complete import filling as filling
    from certify.search.filling.minimal import minimal as minimal
    from certify.search.points.compare import compare as compare
    from certify.search.points.point import point as point
    from certify.search.points.recover import recover as recover
    from certify.search.points.triple import triple as triple
    from certify.search.spaces.degeneracy import degeneracy as degeneracy
    from certify.search.spaces.morphism import morphism as morphism
    from certify.search.spaces.reduced import reduced as reduced
    from certify.search.spaces.subnetwork import subnetwork as subnetwork
    from certify.search.threshold import threshold as threshold

__version__ = "0.1.0"

_HOMES = {
    "Architecture": "model.architecture",
    "InputError": "model.errors",
    "LimitExceeded": "model.errors",
    "Rejected": "model.errors",
    "check_in_lean": "lean.project",
    "compare": "search.points.compare",
    "degeneracy": "search.spaces.degeneracy",
    "dim": "search.dimension",
    "filling": "search.filling.complete",
    "minimal": "search.filling.minimal",
    "morphism": "search.spaces.morphism",
    "network": "formats.architectures",
    "point": "search.points.point",
    "recover": "search.points.recover",
    "reduced": "search.spaces.reduced",
    "report": "formats.reports.report",
    "subnetwork": "search.spaces.subnetwork",
    "sweep": "jobs.sweep",
    "threshold": "search.threshold",
    "triple": "search.points.triple",
    "verify": "jobs.verify",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'certify' has no attribute {name!r}")
    return getattr(import_module(f"certify.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
