from pathlib import Path

import click

from certify.cli import network, options
from certify.model.architecture import Architecture
from certify.search.spaces.reduced import reduced


@click.command("reduced")
@network.architecture
@network.citations
@options.output
@options.as_json
@options.max_work
def command(
    architecture: Architecture, cite: bool, output: Path, as_json: bool, max_work: int
) -> None:
    """Certify whether every rank constraint shrinks the neurovariety.

    NETWORK is the widths, as 3-4-1, or an architecture file (.toml or .json).
    """
    options.emit(reduced(architecture, cite=cite, max_work=max_work), output, as_json)
