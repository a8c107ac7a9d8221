"""Finds or installs Lean, and runs it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from certify.lean.sources import LIBRARY
from certify.model.errors import InputError

SERIES = "4.33"

Finished = subprocess.CompletedProcess[str]


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def cache_folder() -> Path:
    return user_cache_path("certify", ensure_exists=True)


@dataclass(frozen=True)
class Toolchain:
    lake: Path
    version: str
    workers: int = 1
    """How many modules are checked at once. Each may take a few gigabytes."""

    def run(self, folder: Path, *arguments: str) -> Finished:
        """Run `lake`, with both of its streams in `stdout`."""
        with self._started(folder, arguments) as process:
            return _finished(process)

    def run_each(
        self, folder: Path, commands: Sequence[Sequence[str]], heavy: int
    ) -> list[Finished]:
        """All at once, if there are workers enough. `heavy` modules are worth a thread each."""
        if self.workers < len(commands):
            return [self.run(folder, *arguments) for arguments in commands]
        # Threads that load the same compiled modules slow each other down.
        each = replace(self, workers=max(min(self.workers, heavy), 1))
        with ExitStack() as stack:
            processes = [stack.enter_context(each._started(folder, words)) for words in commands]
            return list(map(_finished, processes))

    @contextmanager
    def _started(self, folder: Path, arguments: Sequence[str]) -> Iterator[subprocess.Popen[str]]:
        # The user's settings could put other compiled modules in the place of ours.
        variables = {k: v for k, v in os.environ.items() if not k.startswith(("LEAN", "LAKE"))}
        variables["PATH"] = os.pathsep.join([str(self.lake.parent), *os.get_exec_path()])
        variables["LEAN_NUM_THREADS"] = str(self.workers)
        with subprocess.Popen(
            [self.lake, *arguments],
            cwd=folder,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            process_group=0,
        ) as process:
            try:
                yield process
            except BaseException:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                raise


def _finished(process: subprocess.Popen[str]) -> Finished:
    output, _ = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, output)


def find_toolchain(workers: int = 1) -> Toolchain:
    """The user's `lake` if its version fits, or else conda-forge's, installed on first use."""
    own = shutil.which("lake")
    if own and (toolchain := _fitting(Path(own).absolute(), workers)):
        return toolchain
    prefix = cache_folder() / f"lean-{SERIES}"
    lake, complete = prefix / "bin" / "lake", prefix / "complete"
    with FileLock(f"{prefix}.lock"):
        if not complete.exists():
            _install(prefix)
            complete.touch()
    if toolchain := _fitting(lake, workers):
        return toolchain
    raise InputError(f"the Lean in {prefix} does not run; delete that folder to install it again")


def _fitting(lake: Path, workers: int) -> Toolchain | None:
    if not lake.is_file():
        return None
    # In the library's folder, elan picks the version that `lean-toolchain` names.
    answer = Toolchain(lake, "").run(LIBRARY, "--version").stdout
    found = re.search(rf"\(Lean version ({re.escape(SERIES)}\.\d+)\)", answer)
    return Toolchain(lake, found[1], workers) if found else None


def _install(prefix: Path) -> None:
    say(f"No Lean {SERIES} is on the PATH. Installing it from conda-forge into {prefix}")
    shutil.rmtree(prefix, ignore_errors=True)
    command = [sys.executable, "-m", "certify.lean.install", f"lean4 {SERIES}.*", str(prefix)]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        raise InputError(
            f"Lean {SERIES} could not be installed from conda-forge: {result.stdout.strip()}\n"
            "Install elan (https://lean-lang.org/install), so that `lake` is on the PATH, and "
            "run this again."
        )
