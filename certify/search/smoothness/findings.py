"""What is known about one parameter, as it accumulates."""

from dataclasses import dataclass, field, replace

from certify.check.smoothness import consequences
from certify.check.smoothness.extension import Embedding, field_extension
from certify.model.point import Point, parts_of
from certify.search.proof import Proof
from certify.search.smoothness.extensions import Extension

QUESTIONS = ("smooth", "in_degeneracy_locus", "identifiable")


@dataclass
class Findings:
    """Keyed by the `kind` of a statement: each of `QUESTIONS` has a proof or a reason."""

    proofs: dict[str, Proof] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)

    def value(self, question: str) -> bool | None:
        return self.proofs[question].conclusion.holds if question in self.proofs else None

    def add(self, proof: Proof) -> None:
        self.proofs.setdefault(proof.conclusion.kind, proof)


def through_function(same: Proof, known: Proof) -> Proof:
    """From the second parameter of `same` to its first."""
    conclusion = replace(known.conclusion, point=same.conclusion.first)
    return Proof(consequences.same_point, conclusion, (same, known))


def through_field(point: Point, extension: Extension, known: Proof) -> Proof:
    """From a point's image in a wider field to the point."""
    if known.conclusion.point == point:
        return known
    witness = Embedding(parts_of(extension.field, [[extension.image]]))
    return Proof(field_extension, replace(known.conclusion, point=point), (known,), witness)
