"""The arguments that describe a network."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from certify.cli import options
from certify.formats.architectures import network

ranks = click.option("--ranks", metavar="K", help="A bound on each layer's rank, as in 2,2,1.")
bias = click.option("--bias", is_flag=True, help="Give every layer a bias.")
citations = click.option(
    "--no-citations",
    "cite",
    flag_value=False,
    default=True,
    help="Use no rule that rests on a cited result.",
)


def architecture(command: Callable[..., None]) -> Callable[..., None]:
    """Add NETWORK, `-r`, `--ranks` and `--bias` to a command, which gets `architecture`."""

    @click.argument("words", metavar="NETWORK", nargs=-1, required=True)
    @options.degrees
    @ranks
    @bias
    @wraps(command)
    def described(
        words: tuple[str, ...], degrees: str | None, ranks: str | None, bias: bool, **others: Any
    ) -> None:
        command(network(" ".join(words), degrees, ranks=ranks, bias=bias), **others)

    return described
