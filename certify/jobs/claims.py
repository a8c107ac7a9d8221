"""Holds the dimension that a table's row claims against checked bounds."""

from dataclasses import dataclass
from typing import Any

from certify.formats.display import Displayed
from certify.formats.listings import Entry
from certify.model.architecture import Architecture
from certify.search.dimension_answer import Bounds


@dataclass(frozen=True, repr=False)
class RowVerdict(Displayed):
    """`status` is `confirmed` or `probable` for a row that passes. Otherwise it is `weaker`,
    `unconfirmed`, `refuted`, `missing` or `bad`."""

    line: int
    status: str
    claim: str | None
    reason: str | None = None

    @property
    def valid(self) -> bool:
        return self.status in ("confirmed", "probable")

    def fields(self) -> dict[str, Any]:
        return {**vars(self), "valid": self.valid, "evidence": None}

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.status, f"line {self.line}", self.claim, self.reason)))


def judge(entry: Entry, known: dict[Architecture, Bounds], needs_proof: bool) -> RowVerdict:
    if entry.architecture is None or entry.claimed is None:
        return RowVerdict(entry.line, "bad", None, entry.error or "it claims no dimension")
    claim = f"the dimension of {entry.architecture} is {entry.claimed}"
    if (bounds := known.get(entry.architecture)) is None:
        return RowVerdict(entry.line, "missing", claim, "no valid certificate bounds it")
    status = bounds.judge(entry.claimed)
    if status == "probable" and (needs_proof or entry.claims_proof):
        return RowVerdict(entry.line, "weaker", claim, "that is only probable")
    if status in ("confirmed", "probable"):
        return RowVerdict(entry.line, status, claim)
    if bounds.value is not None:
        return RowVerdict(entry.line, status, claim, f"{bounds.value} is {bounds.evidence}")
    proved = f"it is proved to lie between {bounds.lower} and {bounds.upper}"
    return RowVerdict(entry.line, status, claim, proved)
