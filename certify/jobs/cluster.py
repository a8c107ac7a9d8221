"""The pool's jobs on a Dask cluster."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, TypeVar

from certify import __version__
from certify.model.errors import InputError, expect

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10
_JOBS_PER_THREAD = 8


def _run_job(version: str, function: Callable[[Item], Result], job: Item) -> Result:
    expect(version == __version__, f"a worker has Certify {__version__}, and not {version}")
    return function(job)


def run_on_cluster(
    address: str, function: Callable[[Item], Result], jobs: Iterator[Item]
) -> Iterator[Result]:
    """Results as they finish. The scheduler gives a lost worker's jobs to another."""
    distributed = _distributed()
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}") from None

    def submitted(count: int) -> list[Any]:
        return [
            client.submit(_run_job, __version__, function, job, pure=False)
            for job in islice(jobs, count)
        ]

    def window() -> int:
        return _JOBS_PER_THREAD * max(1, int(client.scheduler_info()["total_threads"]))

    with client:
        running = distributed.as_completed(submitted(window()), loop=client.loop)
        try:
            for batch in running.batches():
                # Workers may have joined since the last batch.
                running.update(submitted(max(len(batch) // 2, window() - running.count())))
                yield from client.gather(batch)
        except distributed.KilledWorker:
            raise InputError("a job killed several workers, perhaps for lack of memory") from None


def _distributed() -> Any:
    try:
        import distributed
    except ModuleNotFoundError:
        raise InputError("a scheduler needs Dask: install Certify's extra `cluster`") from None
    return distributed
