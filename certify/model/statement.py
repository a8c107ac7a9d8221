"""What all statements share."""

from typing import ClassVar


class Statement:
    """A fact over ℂ, as a frozen dataclass. `kind` names it in a certificate; `str` says it."""

    kind: ClassVar[str]
