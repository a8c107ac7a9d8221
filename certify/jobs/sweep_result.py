"""What `sweep` returns, and the table that it writes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from certify.formats.display import Displayed
from certify.formats.listings import Entry
from certify.formats.tables import column_key
from certify.jobs.row import Outcome
from certify.jobs.totals import counted

_DIMENSION_COLUMNS = (
    *("dimension", "evidence", "lower", "upper", "expected", "ambient", "defect"),
    *("fills", "finitely_identifiable", "rules", "cited", "missing", "certificate"),
)
_MINIMAL_COLUMNS = ("filling", "minimal", "unimodal", "minimal_evidence", "minimal_certificate")
_SHOWN_ROWS = 30


@dataclass(frozen=True, repr=False)
class SweepRow(Displayed):
    entry: Entry
    outcome: Outcome

    @property
    def comparison(self) -> str | None:
        """Of the claimed dimension: `confirmed`, `probable`, `unconfirmed` or `refuted`."""
        claimed, bounds = self.entry.claimed, self.outcome.bounds
        if claimed is None:
            return None
        return "unconfirmed" if bounds is None else bounds.judge(claimed)

    def fields(self) -> dict[str, Any]:
        return {
            "line": self.entry.line,
            **dict.fromkeys(_DIMENSION_COLUMNS),
            **self.outcome.fields,
            "claimed": self.entry.claimed,
            "comparison": self.comparison,
            "error": self.outcome.error,
        }

    def __str__(self) -> str:
        found = self.outcome.fields
        if self.outcome.error:
            return f"line {self.entry.line}: error: {self.outcome.error}"
        parts = [f"dimension {found['dimension']} ({found['evidence']})"]
        if found["dimension"] is None:
            parts = [f"dimension unknown, between {found['lower']} and {found['upper']}"]
        parts += [f"defect {found['defect']}"] * bool(found["defect"])
        parts += ["fills"] * bool(found["fills"]) + ["minimal"] * bool(found.get("minimal"))
        if self.comparison:
            parts.append(f"claimed {self.entry.claimed}: {self.comparison}")
        return f"line {self.entry.line}: {self.entry.architecture}: {', '.join(parts)}"


@dataclass(frozen=True, repr=False)
class Sweep(Displayed):
    rows: list[SweepRow]
    results: Path
    """The table of results. The certificates are beside it."""

    @property
    def exit_code(self) -> int:
        if any(row.comparison == "refuted" for row in self.rows):
            return 1
        return 2 if any(row.outcome.error for row in self.rows) else 0

    @property
    def totals(self) -> str:
        evidence = Counter(
            "bad" if row.outcome.error else row.outcome.fields["evidence"] or "unknown"
            for row in self.rows
        )
        lines = [f"rows: {counted(evidence)}"]
        if comparisons := Counter(filter(None, (row.comparison for row in self.rows))):
            lines.append(f"claims: {counted(comparisons)}")
        return "\n".join([*lines, f"results: {self.results}"])

    def __str__(self) -> str:
        rest = len(self.rows) - _SHOWN_ROWS
        more = [f"... and {rest:,} more rows"] * (rest > 0)
        return "\n".join([*map(str, self.rows[:_SHOWN_ROWS]), *more, self.totals])


def results_table(
    header: Sequence[str], rows: Sequence[SweepRow], minimal: bool, has_claims: bool
) -> Iterator[list[object]]:
    """The input's columns, then ours. One of theirs that has a name of ours gets a prefix."""
    ours = [*_DIMENSION_COLUMNS, *_MINIMAL_COLUMNS * minimal, *["comparison"] * has_claims, "error"]
    taken = {*ours, *map(column_key, header)}
    names: list[object] = []
    for name in header:
        if column_key(name) in ours:
            while column_key(name) in taken:
                name = f"input_{name.strip()}"
        names.append(name)
    yield [*names, *ours]
    for row in rows:
        cells, fields = row.entry.cells, row.fields()
        values = [fields.get(name) for name in ours]
        yield [
            *cells[: len(header)],
            *[""] * (len(header) - len(cells)),
            *("; ".join(value) if isinstance(value, list) else value for value in values),
            *cells[len(header) :],
        ]
