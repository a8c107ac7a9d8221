"""`sweep`: certify the dimension of every architecture in a table or a box."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from os import PathLike
from pathlib import Path

from certify.check.certificate import read_file
from certify.formats.files import write_atomically
from certify.formats.listings import box_listing, read_listing
from certify.formats.notation import Numbers
from certify.formats.tables import csv_bytes
from certify.jobs.ordering import in_order
from certify.jobs.pool import Pool
from certify.jobs.row import Job, Outcome, Settings, run_job
from certify.jobs.sweep_result import Sweep, SweepRow, results_table
from certify.model.architecture import Architecture
from certify.model.errors import expect
from certify.model.limits import DEFAULT_WORK

_LONGEST_STEM = 50

_SMALL_NETWORK = 500
"""With so few weights, a row takes less time than starting the workers."""


def sweep(
    table: str | PathLike[str] | None = None,
    *,
    widths: str | None = None,
    degrees: Numbers | None = None,
    equal_degrees: bool = False,
    ranks: Numbers | None = None,
    bias: bool = False,
    claimed: str | None = None,
    minimal: bool = False,
    cite: bool = True,
    output: str | PathLike[str] | None = None,
    max_work: int = DEFAULT_WORK,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    on_row: Callable[[SweepRow], object] | None = None,
) -> Sweep:
    """Run `dim` on each row of a CSV `table`, or on a box such as `widths="2..5,2..5,1"`.

    Certificates and a table of results go into the folder `output`; run it again to resume.
    `on_row` sees each row's result, in order.
    """
    expect((table is None) != (widths is None), "give either a table or a box of widths")
    if table is None:
        expect(claimed is None, "a box has no column of claimed dimensions")
        listing = box_listing(widths or "", degrees, ranks, bias, equal_degrees)
    else:
        expect(not equal_degrees, "equal degrees apply to a box, not to a table")
        listing = read_listing(Path(table), degrees, ranks, bias, claimed)
    pool = Pool(workers, progress, scheduler)
    architectures = [entry.architecture for entry in listing.entries if entry.architecture]
    digest = sha256("".join(a.digest for a in architectures).encode()).hexdigest()[:8]
    name = f"box-{digest}" if table is None else Path(table).stem
    default = f"sweep-{name}" if table is None else f"sweep-{name[:_LONGEST_STEM]}-{digest}"
    folder = Path(default if output is None else output)
    expect(folder.is_dir() or not folder.exists(), f"{folder} is not a folder")
    folder.mkdir(parents=True, exist_ok=True)

    finished = _outcomes(architectures, Settings(minimal, cite, max_work), folder, pool)
    outcomes = in_order(architectures, finished)
    rows = []
    for entry in listing.entries:
        outcome = next(outcomes) if entry.architecture else Outcome(error=entry.error)
        rows.append(SweepRow(entry, outcome))
        if on_row is not None:
            on_row(rows[-1])
    next(outcomes, None)
    results = folder / f"{name}.results.csv"
    lines = results_table(listing.header, rows, minimal, listing.has_claims)
    write_atomically(results, csv_bytes(lines))
    return Sweep(rows, results)


def _outcomes(
    architectures: Sequence[Architecture], settings: Settings, folder: Path, pool: Pool
) -> Iterator[tuple[Architecture, Outcome]]:
    """Each distinct architecture once. Its certificates are on disk before it is reported."""

    def job_for(architecture: Architecture) -> Job:
        paths = {c: folder / name for c, name in settings.file_names(architecture).items()}
        return Job(architecture, {c: read_file(p) for c, p in paths.items() if p.is_file()})

    distinct = dict.fromkeys(architectures)
    jobs = map(job_for, distinct)
    small = all(architecture.coordinates <= _SMALL_NETWORK for architecture in distinct)
    results = pool.map(partial(run_job, settings), jobs, "sweep", len(distinct), small)
    for job, (outcome, found) in results:
        names, fields = settings.file_names(job.architecture), dict(outcome.fields)
        for command, data in found.items():
            if data != job.stored.get(command):
                write_atomically(folder / names[command], data)
            fields["certificate" if command == "dim" else f"{command}_certificate"] = names[command]
        yield job.architecture, replace(outcome, fields=fields)
