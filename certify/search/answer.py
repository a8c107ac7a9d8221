"""What every command returns: a certificate that the checker has accepted, and its meaning."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from certify.check.verdict import Verdict, check
from certify.formats.display import Displayed
from certify.formats.files import write_atomically
from certify.model.architecture import Architecture
from certify.model.limits import DEFAULT_WORK
from certify.search.proof import Proof, serialise

LONGEST_LABEL = 80


class SearchFault(Exception):
    """The checker rejected what the search built. Nothing is claimed."""


@dataclass(frozen=True)
class Checked:
    """The bytes of a certificate, and the checker's verdict on those bytes."""

    data: bytes = field(repr=False)
    verdict: Verdict


def checked(goals: Sequence[Proof], max_work: int = DEFAULT_WORK) -> Checked:
    data = serialise(goals)
    verdict = check(data, max_work)
    if not verdict.valid:
        raise SearchFault(f"the checker rejected the search's certificate: {verdict.reason}")
    return Checked(data, verdict)


def short_form(architecture: Architecture) -> str:
    """For a file's name.

    >>> short_form(Architecture.dense([3, 4, 2, 1], [2, 3]))
    '3-4-2-1-r2_3'
    """
    degrees = architecture.degrees
    shown = "_".join(map(str, degrees[:1] if len(set(degrees)) == 1 else degrees))
    return "-".join([*map(str, architecture.widths), *([f"r{shown}"] if shown else [])])


@dataclass(frozen=True, repr=False)
class Answer(Displayed, ABC):
    certificate: Checked

    @property
    @abstractmethod
    def label(self) -> str:
        """The command and a short form of its subject, such as `dim-3-4-1-r3`."""

    @abstractmethod
    def fields(self) -> dict[str, Any]:
        """What `--json` prints."""

    @property
    def evidence(self) -> str | None:
        return self.certificate.verdict.evidence

    @property
    def rules(self) -> list[str]:
        return [rule.name for rule in self.certificate.verdict.rules]

    @property
    def file_name(self) -> str:
        """The hash keeps different claims, and weaker evidence, from sharing a name."""
        verdict = self.certificate.verdict
        digest = sha256(f"{verdict.evidence} {verdict.claim}".encode()).hexdigest()
        return f"{self.label[:LONGEST_LABEL]}-{digest[:12]}.json"

    def save(self, path: str | PathLike[str] = ".") -> Path:
        """Write the certificate to a file, or under `file_name` into an existing folder."""
        target = Path(path) / self.file_name if Path(path).is_dir() else Path(path)
        write_atomically(target, self.certificate.data)
        return target
