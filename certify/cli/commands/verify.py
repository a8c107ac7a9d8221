from pathlib import Path
from textwrap import indent

import click

from certify.check.certificate import Evidence
from certify.cli import options
from certify.jobs.verify import FileVerdict, verify


@click.command("verify")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--require",
    type=click.Choice(["probable", "proved"]),
    default="probable",
    help="Fail on any weaker evidence.",
)
@click.option(
    "--claims",
    metavar="TABLE",
    type=click.Path(path_type=Path),
    help="Fail unless the certificates give every dimension that this CSV table claims.",
)
@options.claimed
@options.degrees
@click.option("-v", "--verbose", is_flag=True, help="List the rules, as for a single file.")
@options.as_json
@options.max_work
@options.workers
def command(
    paths: tuple[Path, ...],
    require: Evidence,
    claims: Path | None,
    claimed: str | None,
    degrees: str | None,
    verbose: bool,
    as_json: bool,
    max_work: int,
    workers: int | None,
) -> None:
    """Check certificates, given as files or folders."""
    detailed = verbose or (len(paths) == 1 and paths[0].is_file())

    def show(file: FileVerdict) -> None:
        if detailed and file.valid and not as_json:
            options.print_line(f"{file.name}\n{indent(file.details, '  ')}")
        else:
            options.print_result(file, as_json)

    result = verify(
        paths,
        require=require,
        claims=claims,
        claimed=claimed,
        degrees=degrees,
        max_work=max_work,
        workers=workers,
        on_file=show,
    )
    for row in result.rows:
        if not row.valid:
            options.print_result(row, as_json)
    click.echo(result.totals, err=as_json)
    click.get_current_context().exit(result.exit_code)
