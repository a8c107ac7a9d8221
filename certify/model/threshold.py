"""Statements about the degrees in which a fully connected network is defective.

It is *defective* if its dimension is below the expected one, the lesser of N − H and the ambient
dimension.
"""

from dataclasses import dataclass

from certify.model.architecture import Architecture
from certify.model.filling import Widths, dashed
from certify.model.statement import Statement


@dataclass(frozen=True)
class InHigherDegrees(Statement):
    """The architecture is defective, or is not; and raising any of its degrees keeps it so."""

    kind = "in_higher_degrees"
    architecture: Architecture
    defective: bool

    def __str__(self) -> str:
        verb = "is" if self.defective else "is not"
        return f"{self.architecture} {verb} defective, and stays so if any degrees are raised"


@dataclass(frozen=True)
class DefectiveDegrees(Statement):
    """With one degree in all hidden layers, those from 1 to `last` in which it is defective.

    It is defective in every larger degree if `beyond` is true, and in none if that is false.
    """

    kind = "defective_degrees"
    widths: Widths
    last: int
    degrees: tuple[int, ...]
    beyond: bool | None = None

    def __str__(self) -> str:
        subject, listed = dashed(self.widths), list(self.degrees)
        if self.beyond is None:
            return f"up to {self.last}, {subject} is defective exactly in the degrees {listed}"
        rest = f" and all above {self.last}" if self.beyond else ""
        return f"{subject} is defective exactly in the degrees {listed}{rest}"
