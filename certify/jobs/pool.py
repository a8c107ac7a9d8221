"""Runs many independent jobs, on this machine's cores or on a Dask cluster, with a progress bar."""

import os
import signal
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from operator import length_hint
from time import monotonic
from typing import TypeVar

from tqdm import tqdm

from certify.model.errors import InputError, expect

Item = TypeVar("Item")
Result = TypeVar("Result")

_IDLE_SECONDS = 5
"""After this long without a job a worker exits, so a killed run leaves none behind."""

_SECONDS_ALONE = 0.2
_SECONDS_TO_START = 1.0
_MANY_PER_CORE = 8
"""With fewer jobs, running one alone could hold up the others for much of the run."""


def _numbered(function: Callable[[Item], Result], job: tuple[int, Item]) -> tuple[int, Result]:
    return job[0], function(job[1])


@dataclass(frozen=True)
class Pool:
    """`workers` processes, by default one per core, or else the workers of a Dask `scheduler`.

    Jobs return their results and write no file, so workers need no shared disk.
    """

    workers: int | None = None
    progress: bool = True
    scheduler: str | None = None

    def __post_init__(self) -> None:
        expect(self.workers is None or self.workers >= 1, "there must be at least one worker")
        expect(None in (self.workers, self.scheduler), "give workers or a scheduler, not both")

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        description: str,
        total: int | None = None,
        small: bool = False,
    ) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in the order in which they finish.

        Items are taken as they are needed. Give their `total` if they have no length. Say that
        they are `small` if none is likely to take as long as starting the workers.
        """
        total = length_hint(items) if total is None else total
        running: dict[int, Item] = {}
        jobs = ((index, running.setdefault(index, item)) for index, item in enumerate(items))
        hidden = total <= 1 or not self.progress
        with tqdm(desc=description, total=total, delay=1, disable=hidden) as bar:
            for index, result in self._run(partial(_numbered, function), jobs, total, small):
                bar.update()
                yield running.pop(index), result

    def _run(
        self, function: Callable[[Item], Result], jobs: Iterator[Item], total: int, small: bool
    ) -> Iterator[Result]:
        if self.scheduler is not None:
            from certify.jobs.cluster import run_on_cluster

            return run_on_cluster(self.scheduler, function, jobs)
        if total <= 1 or self.workers == 1:
            return map(function, jobs)
        if self.workers is None and (small or total >= _MANY_PER_CORE * (os.cpu_count() or 1)):
            return _run_here_first(function, jobs, total)
        return _run_locally(function, jobs, self.workers, total)


def _run_here_first(
    function: Callable[[Item], Result], jobs: Iterator[Item], total: int
) -> Iterator[Result]:
    """Small jobs may all be done in less time than workers take to start."""
    start, saved_share = monotonic(), 1 - 1 / (os.cpu_count() or 1)
    for done, job in enumerate(jobs, 1):
        yield function(job)
        spent = monotonic() - start
        still_needed = spent / done * (total - done)
        if spent > _SECONDS_ALONE and still_needed * saved_share > _SECONDS_TO_START:
            yield from _run_locally(function, jobs, None, max(total - done, 1))


def _run_locally(
    function: Callable[[Item], Result], jobs: Iterator[Item], workers: int | None, total: int
) -> Iterator[Result]:
    from joblib import Parallel, cpu_count, delayed

    parallel = Parallel(
        min(workers or cpu_count(), total),
        return_as="generator_unordered",
        idle_worker_timeout=_IDLE_SECONDS,
        # Ctrl-C reaches the whole process group, and the parent alone answers it.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*You could benefit from adjusting")
        try:
            yield from parallel(map(delayed(function), jobs))
        except BrokenExecutor:
            raise InputError("a worker died, perhaps for lack of memory; try fewer") from None
