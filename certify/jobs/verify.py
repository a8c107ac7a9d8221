"""`verify`: check certificate files on every core, and hold a table's claims against them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from certify.check.certificate import Evidence, read_file
from certify.check.verdict import ERROR_BOUND, check
from certify.formats.display import Displayed, printable
from certify.formats.listings import read_listing
from certify.formats.notation import Numbers
from certify.jobs.claims import RowVerdict, judge
from certify.jobs.files import Paths, are_small, certificate_files
from certify.jobs.ordering import in_order
from certify.jobs.pool import Pool
from certify.jobs.totals import counted
from certify.model.architecture import Architecture
from certify.model.errors import LimitExceeded, expect
from certify.model.limits import DEFAULT_WORK
from certify.search.dimension_answer import Bounds, bounds_in


@dataclass(frozen=True, repr=False)
class FileVerdict(Displayed):
    """`status` is `proved`, `probable`, `rejected`, or `unchecked` for a file that is unreadable
    or past a limit."""

    path: Path
    status: str
    reason: str | None = None
    claim: str | None = None
    details: str = ""
    rules: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()
    bounds: dict[Architecture, Bounds] = field(default_factory=dict)

    @property
    def valid(self) -> bool:
        return self.status in ("proved", "probable")

    @property
    def evidence(self) -> str | None:
        return self.status if self.valid else None

    def fields(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "valid": self.valid,
            "claim": self.claim,
            "evidence": self.evidence,
            "error_bound": ERROR_BOUND if self.evidence == "probable" else None,
            "rules": list(self.rules),
            "cited": list(self.cited),
            "reason": self.reason,
        }

    @property
    def name(self) -> str:
        return printable(str(self.path))

    def __str__(self) -> str:
        return f"{self.status}: {self.name}: {self.claim or self.reason}"


def verify_file(path: Path, max_work: int) -> FileVerdict:
    try:
        verdict = check(read_file(path), max_work)
    except OSError as error:
        return FileVerdict(path, "unchecked", error.strerror or str(error))
    except (LimitExceeded, MemoryError) as error:
        return FileVerdict(path, "unchecked", str(error) or "out of memory")
    rules = tuple(rule.name for rule in verdict.rules)
    return FileVerdict(
        path,
        verdict.evidence or "rejected",
        verdict.reason,
        verdict.claim,
        str(verdict),
        rules,
        tuple(verdict.cited),
        bounds_in(verdict),
    )


@dataclass(frozen=True, repr=False)
class Verification(Displayed):
    files: list[FileVerdict]
    rows: list[RowVerdict]
    require: Evidence

    @property
    def exit_code(self) -> int:
        statuses = {file.status for file in self.files}
        failed = {row.status for row in self.rows if not row.valid}
        too_weak = self.require == "proved" and "probable" in statuses
        if too_weak or "rejected" in statuses or failed - {"bad"}:
            return 1
        return 2 if failed or "unchecked" in statuses else 0

    @property
    def valid(self) -> bool:
        """Every certificate and every row passes."""
        return self.exit_code == 0

    def __bool__(self) -> bool:
        return self.valid

    @property
    def totals(self) -> str:
        statuses = Counter(file.status for file in self.files)
        lines = [f"certificates: {counted(statuses)}"]
        citations = Counter(result for file in self.files for result in file.cited)
        lines += [f"  {count:,} cite {result}" for result, count in sorted(citations.items())]
        if not citations:
            lines.append("  none cites a result")
        if statuses["probable"]:
            lines.append(f"  each probable one errs at most {ERROR_BOUND} of the time")
        if statuses["probable"] and self.require == "proved":
            lines.append("  failed: every certificate was required to be proved")
        if self.rows:
            lines.append(f"claims: {counted(Counter(row.status for row in self.rows))}")
        return "\n".join(lines)

    def __str__(self) -> str:
        shown = self.files if len(self.files) <= 20 else [f for f in self.files if not f.valid]
        failed = [row for row in self.rows if not row.valid]
        return "\n".join(map(str, [*shown, *failed, self.totals]))


def verify(
    paths: Paths,
    *,
    require: Evidence = "probable",
    claims: str | PathLike[str] | None = None,
    claimed: str | None = None,
    degrees: Numbers | None = None,
    max_work: int = DEFAULT_WORK,
    workers: int | None = None,
    progress: bool = True,
    on_file: Callable[[FileVerdict], object] | None = None,
) -> Verification:
    """Check certificates, given as files or folders. A failure does not stop the rest.

    `claims` is a table of architectures with dimensions, in the column `claimed` if that has an
    unusual name, and of these `degrees` if it has none. `on_file` sees each verdict, in order.
    """
    expect(require in ("proved", "probable"), "the required evidence is `proved` or `probable`")
    expect(claims or claimed is degrees is None, "a column or degrees need a table of claims")
    files = certificate_files(paths)
    listing = None if claims is None else read_listing(Path(claims), degrees, claimed=claimed)
    expect(
        listing is None or listing.has_claims,
        f"{claims} has no column `dimension` or `claimed`; name its column with --claimed",
    )
    job = partial(_verify_from, Path.cwd(), max_work)
    verdicts: list[FileVerdict] = []
    known: dict[Architecture, Bounds] = {}
    results = Pool(workers, progress).map(job, files, "verify", small=are_small(files))
    for verdict in in_order(files, results):
        verdicts.append(verdict)
        for architecture, bounds in verdict.bounds.items():
            known[architecture] = known.get(architecture, Bounds()).joined(bounds)
        if on_file is not None:
            on_file(verdict)
    entries = listing.entries if listing else ()
    rows = [judge(entry, known, require == "proved") for entry in entries]
    return Verification(verdicts, rows, require)


def _verify_from(folder: Path, max_work: int, path: Path) -> FileVerdict:
    """A worker that is used again keeps the current folder that it started in."""
    return replace(verify_file(folder / path, max_work), path=path)
