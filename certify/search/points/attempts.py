"""What the searches about points share: a budget, and trying a step before it is kept."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from certify.check.rule import NoWitness
from certify.model.errors import LimitExceeded, Rejected
from certify.model.limits import within
from certify.search.proof import Proof

QUESTIONS = 16
"""One question may spend this fraction of what a certificate may cost."""


class Undecided(Exception):
    """The search found no proof either way. The message says what is missing."""


@contextmanager
def noting(missing: dict[str, str], *questions: str) -> Iterator[None]:
    """Record why these questions stay open, in place of failing."""
    try:
        yield
    except (Undecided, LimitExceeded) as reason:
        missing.update(dict.fromkeys(questions, str(reason)))


def _arguments(proof: Proof) -> list[Any]:
    witness = [] if proof.rule.witness_type is NoWitness else [proof.witness]
    return [proof.conclusion, *witness, *(premise.conclusion for premise in proof.premises)]


class Budget:
    def __init__(self, limit: int) -> None:
        self._limit, self._spent = limit, 0

    def spend(self, work: int, task: str) -> None:
        """Raises `LimitExceeded`, and spends nothing, if too little is left."""
        within(self._spent + work, self._limit, f"the work of {task} (see --max-work)")
        self._spent += work

    def afford(self, proof: Proof) -> Proof:
        """Pay for the checking of one step."""
        if proof.rule.work is not None:
            self.spend(proof.rule.work(*_arguments(proof)), f"the rule {proof.rule.name}")
        return proof

    def passes(self, proof: Proof) -> bool:
        self.afford(proof)
        try:
            proof.rule.check(*_arguments(proof))
        except Rejected:
            return False
        return True

    def first_passing(self, candidates: Iterable[Proof]) -> Proof | None:
        return next(filter(self.passes, candidates), None)
