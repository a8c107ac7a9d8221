"""Runs many independent jobs on the cores of this machine, with a progress bar."""

import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 5
"""After this long without a job a worker exits, so a killed run leaves none behind."""


def _numbered(function: Callable[[Item], Result], index: int, item: Item) -> tuple[int, Result]:
    return index, function(item)


@dataclass(frozen=True)
class Pool:
    """`workers` processes, by default one per core. Jobs return their results and write no file."""

    workers: int | None = None
    progress: bool = True

    def map(
        self, function: Callable[[Item], Result], items: Sequence[Item], description: str
    ) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in the order in which they finish."""
        hidden = not self.progress
        with tqdm(desc=description, total=len(items), delay=1, disable=hidden) as bar:
            for index, result in self._run(function, items):
                bar.update()
                yield items[index], result

    def _run(
        self, function: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[tuple[int, Result]]:
        if len(items) <= 1 or self.workers == 1:
            yield from enumerate(map(function, items))
            return
        from joblib import Parallel, cpu_count, delayed

        parallel = Parallel(
            min(self.workers or cpu_count(), len(items)),
            return_as="generator_unordered",
            idle_worker_timeout=_IDLE_SECONDS,
            # Ctrl-C reaches the whole process group, and the parent alone answers it.
            initializer=signal.signal,
            initargs=(signal.SIGINT, signal.SIG_IGN),
        )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*You could benefit from adjusting")
            yield from parallel(delayed(_numbered)(function, *pair) for pair in enumerate(items))
