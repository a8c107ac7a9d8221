"""What a rule is.

A rule is a function that raises `Rejected` unless its conclusion follows. Its signature says
what it takes: `conclusion` first, then `witness` if it has one, then the premises in order. The
checker reads a step by those annotations, so a rule only ever sees well-typed arguments.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, get_args

from certify.model.architecture import BIASED
from certify.model.layers import Dense, Layer

FULLY_CONNECTED = frozenset({Dense.kind})
EVERY_KIND = frozenset({BIASED, *(layer.kind for layer in get_args(Layer))})


@dataclass(frozen=True)
class NoWitness:
    pass


@dataclass(frozen=True)
class Rule:
    check: Callable[..., None]
    proof: str
    """The page in `docs/rules/` whose section, named after the rule, proves it."""
    kinds: frozenset[str] = FULLY_CONNECTED
    """The layer kinds that the proof covers, for every architecture that the step touches."""
    least_degree: int = 1
    """The least degree of a hidden layer that the proof covers."""
    work: Callable[..., int] | None = None
    """Estimates the work from the arguments of `check`, before anything is expanded. It is
    needed where the work is more than a few passes over those arguments."""
    lean: tuple[str, ...] = ()
    """The Lean theorems that back the rule."""
    cited: str | None = None
    """The published result that the proof relies on, if any."""
    sampled: bool = False
    """Whether the rule may err, with probability at most 2^-148."""

    @property
    def name(self) -> str:
        return self.check.__name__

    @cached_property
    def _arguments(self) -> dict[str, Parameter]:
        return dict(signature(self.check).parameters)

    @property
    def conclusion_type(self) -> Any:
        return self._arguments["conclusion"].annotation

    @property
    def witness_type(self) -> Any:
        return self._arguments["witness"].annotation if "witness" in self._arguments else NoWitness

    def premise_types(self, count: int) -> list[Any]:
        """The types of the premises, with a starred last one repeated to make up `count`."""
        types: list[Any] = []
        for name, argument in self._arguments.items():
            if name not in ("conclusion", "witness"):
                starred = argument.kind is Parameter.VAR_POSITIONAL
                types += [argument.annotation] * (count - len(types) if starred else 1)
        return types


def rule(proof: str, **declared: Any) -> Callable[[Callable[..., None]], Rule]:
    """Make a function a `Rule`, with the fields of that class."""
    return lambda check: Rule(check, proof, **declared)
