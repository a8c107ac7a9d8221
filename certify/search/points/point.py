"""`point`: everything that can be proved about one parameter."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from certify.formats.architectures import Network
from certify.formats.notation import Numbers
from certify.formats.weights import Weights, load_points
from certify.model.errors import LimitExceeded
from certify.model.limits import DEFAULT_WORK
from certify.model.point import Point
from certify.search.answer import checked
from certify.search.points.attempts import Undecided, noting
from certify.search.points.inquiry import Inquiry
from certify.search.points.point_answer import PointFacts
from certify.search.smoothness.decide import decide_smoothness


def _ask_smoothness(
    inquiry: Inquiry, others: Sequence[Point], arcs: Sequence[Sequence[Point]]
) -> None:
    with noting(inquiry.missing, "smooth", "in_degeneracy_locus"):
        full = inquiry.proofs.get("full")
        if full is None and inquiry.point.architecture.fully_connected:
            raise Undecided(inquiry.missing["full"])
        found = decide_smoothness(inquiry.point, others, arcs, full=full, max_work=inquiry.max_work)
        inquiry.missing = found.missing | inquiry.missing
        for proof in found.proofs.values():
            inquiry.add(proof)
    if "identifiable" in inquiry.proofs:
        inquiry.missing.pop("identifiable", None)
    else:
        inquiry.missing.setdefault("identifiable", inquiry.missing.get("smooth", "no rule applies"))


def point(
    weights: Weights,
    degrees: Numbers | None = None,
    *,
    architecture: Network | None = None,
    ranks: Numbers | None = None,
    bias: bool = False,
    parameters: Sequence[Weights] = (),
    arcs: Sequence[Sequence[Weights]] = (),
    max_work: int = DEFAULT_WORK,
) -> PointFacts:
    """Whether a parameter is full, good, identifiable and smooth, with a certificate.

    `parameters` are others with the same function. An arc lists the coefficients of t⁰, t¹, … of
    a path that starts at one. Both can help to show a second orbit or a singular point.

    >>> answer = point([[[1, 0], [0, 1]], [[1, 1]]], 2)
    >>> answer.full, answer.good, answer.kernel_dimension, answer.identifiable
    (True, False, 3, False)
    """
    sources = [weights, *parameters, *(term for arc in arcs for term in arc)]
    loaded = load_points(
        sources, degrees, architecture=architecture, ranks=ranks, bias=bias, inherit=True
    )
    points = iter(loaded.points)
    inquiry = Inquiry(next(points), max_work)
    others = list(islice(points, len(parameters)))
    inquiry.ask_fullness()
    inquiry.ask_stabiliser()
    inquiry.ask_kernel()
    inquiry.ask_fibre([p for p in others if p.architecture == inquiry.point.architecture])
    _ask_smoothness(inquiry, others, [list(islice(points, len(arc))) for arc in arcs])
    if not inquiry.proofs:
        raise LimitExceeded(inquiry.missing["full"])
    certificate = checked(list(inquiry.proofs.values()), max_work)
    subject: Any = next(iter(certificate.verdict.statements))
    return PointFacts(certificate, inquiry.proofs, inquiry.missing, loaded.notes, subject.point)
