"""Mutation test of the trusted code: `python benchmarks/mutation/run.py [PART…] [-- TEST…]`.

A PART is a file or folder beneath `certify/`; the default is `model` and `check`. The tests are
collected once and run once under coverage. Each mutant then gets a forked process, which runs the
tests that reach its line, quickest first, until one fails. A mutant that survives must be listed,
with the reason, in a file `equivalent/*.txt`. Needs `coverage`.
"""

import os
import pickle
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

import coverage
import pytest
from _pytest.runner import runtestprotocol
from hypothesis import Phase, settings
from mutants import live_functions, mutants_of

ROOT = Path(__file__).resolve().parents[2]
SLOW_TESTS = ["tests/lean", "tests/reports", "tests/project", "tests/jobs/test_cluster.py"]
SECONDS_PER_MUTANT = float(os.environ.get("SECONDS_PER_MUTANT", 3))
"""A mutant survives if the quickest tests that reach it, this many seconds of them, all pass."""
MEMORY = 6 * 2**30


def forked(function, *arguments):
    """The function's result, from a copy of this process; `None` if that died."""
    with TemporaryFile() as channel:
        if (child := os.fork()) == 0:
            try:
                pickle.dump(function(*arguments), channel)
                channel.flush()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        channel.seek(0)
        return pickle.loads(data) if (data := channel.read()) else None


def passes(test):
    return all(report.passed for report in runtestprotocol(test, log=False))


def survey(tests):
    """The CPU time of each test that passes, and the tests that reach each line."""
    measure = coverage.Coverage(
        data_file=None, include=[f"{ROOT}/certify/{p}/*" for p in ("model", "check")]
    )
    durations, reaching = {}, defaultdict(set)
    measure.start()
    for number, test in enumerate(tests):
        measure.switch_context(str(number))
        start = sum(os.times()[:4])
        if passes(test):
            durations[number] = sum(os.times()[:4]) - start + 0.002
    measure.stop()
    data = measure.get_data()
    for file in data.measured_files():
        for line, contexts in data.contexts_by_lineno(file).items():
            reaching[file, line] = {int(name) for name in contexts if name} & durations.keys()
    return durations, reaching


def killer(mutant, tests, chosen, durations):
    """The number of a test that fails, or -1. A crash or a hang ends the process."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    mutant.install()
    for number in chosen:
        signal.setitimer(signal.ITIMER_PROF, 3 + 10 * durations[number])
        if not passes(tests[number]):
            return number
    return -1


def equivalents():
    """The lines that are neither comments nor indented reasons."""
    files = Path(__file__).parent.glob("equivalent/*.txt")
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return {line for line in lines if line and not line.startswith(("#", " "))}


class Mutation:
    def __init__(self, files):
        self.files, self.counts = files, Counter()

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self):
        # Shrinking a failing example would take most of the time.
        settings.register_profile(
            "mutation", settings.default, phases=[Phase.explicit, Phase.generate]
        )
        settings.load_profile("mutation")

    def pytest_runtestloop(self, session):
        for file in self.files:
            import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
        mutants = [mutant for file in self.files for mutant in mutants_of(file)]
        live_functions()
        tests, explained = session.items, equivalents()
        durations, reaching = forked(survey, tests)
        print(f"{len(mutants)} mutants; {len(durations)} of {len(tests)} tests pass", flush=True)
        killers = defaultdict(set)
        for mutant in mutants:
            name = mutant.name(ROOT)
            near = set().union(*(reaching[str(mutant.file), line] for line in mutant.lines))
            # Results that are cached reach a line only in the first test that asks for them.
            proven = killers[mutant.function]
            chosen, spent = [], 0
            for number in sorted(near | proven, key=lambda n: (n not in proven, durations[n])):
                if spent < SECONDS_PER_MUTANT:
                    chosen.append(number)
                    spent += durations[number]
            found = -1 if name in explained else forked(killer, mutant, tests, chosen, durations)
            if found != -1:
                proven.update({found} - {None})
            outcome = "killed" if found != -1 else "explained" if name in explained else "survived"
            self.counts[outcome] += 1
            if outcome == "survived":
                print(f"{name}\n    line {mutant.node.lineno}, {len(chosen)} tests", flush=True)
        return True


if __name__ == "__main__":
    arguments = [*sys.argv[1:], "--"]
    parts, chosen = arguments[: arguments.index("--")], arguments[arguments.index("--") + 1 : -1]
    paths = [ROOT / "certify" / part for part in parts or ("model", "check")]
    sources = sorted(
        f for path in paths for f in ([path] if path.is_file() else path.rglob("*.py"))
    )
    mutation = Mutation([file for file in sources if file.name != "__init__.py"])
    os.chdir(ROOT)
    ignored = [f"--ignore={path}" for path in SLOW_TESTS]
    started = time.monotonic()
    pytest.main(
        [
            "-qq",
            "--tb=no",
            "--disable-warnings",
            "-p",
            "no:cacheprovider",
            "-p",
            "no:faulthandler",
            *ignored,
            *chosen,
        ],
        [mutation],
    )
    print(dict(mutation.counts), f"in {time.monotonic() - started:.0f} s")
    sys.exit(1 if mutation.counts["survived"] or not mutation.counts else 0)
