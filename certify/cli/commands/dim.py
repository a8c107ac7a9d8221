from pathlib import Path

import click

from certify.cli import options
from certify.search.dimension import dim


@click.command("dim")
@click.argument("widths", nargs=-1, required=True)
@options.degrees
@options.output
@options.as_json
@options.max_work
def command(
    widths: tuple[str, ...], degrees: str | None, output: Path, as_json: bool, max_work: int
) -> None:
    """Certify the dimension of a network's neurovariety.

    WIDTHS runs from the inputs to the outputs: 3-4-1, 3,4,1 or [3, 4, 1].
    """
    options.emit(dim(" ".join(widths), degrees, max_work=max_work), output, as_json)
