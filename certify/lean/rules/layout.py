"""How a minor is laid out for the kernel: lanes, pieces, and what they cost.

`lean/Certify/Minor/Check.lean` explains the words. A bad choice here makes the check slow or
makes it fail; it cannot make it unsound.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from certify.model.architecture import Architecture
from certify.model.limits import within

MAX_RANK = 2500
MAX_WEIGHTS = 50_000

_PIECE_BYTES = 2**30
"""What the products of one theorem may take. The kernel frees nothing until a theorem ends."""


@dataclass(frozen=True)
class Layout:
    architecture: Architecture
    size: int
    modulus: int

    @property
    def bits(self) -> int:
        return (self.modulus - 1).bit_length()

    @cached_property
    def width(self) -> int:
        terms = max(self.size, max(self.architecture.widths) + 1)
        return (terms * ((1 << self.bits) - 1) ** 2).bit_length() + 1

    @cached_property
    def group(self) -> int:
        return max(2, min(self.size, 12))

    @property
    def stride(self) -> int:
        return self.width * self.group

    @cached_property
    def pieces(self) -> list[range]:
        """The rows that each theorem checks."""
        pieces, start = [], 0
        while start < self.size:
            stop = start + self.group
            while stop < self.size and self._bytes(start, stop + self.group) <= _PIECE_BYTES:
                stop += self.group
            pieces.append(range(start, min(stop, self.size)))
            start = stop
        return pieces

    def _bytes(self, start: int, stop: int) -> int:
        return (stop - start) * self.size * (stop * self.width // 4 + 3000 // self.group)

    def work(self) -> int:
        weights = sum(factor.rows * factor.columns for factor in self.architecture.factors)
        within(self.size, MAX_RANK, "the size of a minor for Lean")
        within(weights, MAX_WEIGHTS, "the number of weights of a minor for Lean")
        return self.size**3 // 50 + len(self.pieces) * (1000 * self.size + 300 * weights)

    def packed(self, values: Iterable[int], lane: int) -> int:
        """The residues of `values`, in lanes of `lane` bits."""
        return sum(value % self.modulus << lane * place for place, value in enumerate(values))
