"""Pseudo-random integers that depend on a text alone, and not on NumPy's version."""

from hashlib import shake_128
from itertools import count
from math import prod

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


class Stream:
    def __init__(self, seed: str) -> None:
        self._seeds = (f"{seed} {number}".encode() for number in count())

    def integers(self, low: int, high: int, *shape: int) -> Integers:
        """From `low` up to but not including `high`, a range well below 2^32."""
        words = np.frombuffer(shake_128(next(self._seeds)).digest(4 * prod(shape)), dtype="<u4")
        return words.astype(np.int64).reshape(shape) % (high - low) + low
