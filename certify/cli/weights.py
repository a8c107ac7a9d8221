"""The options that say which network a file of weights belongs to."""

from collections.abc import Callable
from pathlib import Path

import click

from certify.cli import network, options

FILE = click.Path(path_type=Path)


def architecture(command: Callable[..., None]) -> Callable[..., None]:
    """Add `-r`, `--architecture`, `--ranks` and `--bias`."""
    described = click.option(
        "-a",
        "--architecture",
        type=FILE,
        help="An architecture file, for masked, tied or convolutional layers.",
    )
    return options.degrees(described(network.ranks(network.bias(command))))
