"""What the benchmarks share."""

import os
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "certify"]


def seconds(function, *arguments, repeats=1, before=lambda: None):
    """The least wall time of some calls, and the last result."""
    times = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        result = function(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), result


def process(*arguments):
    """Run a command to its end. Returns its peak memory in MB."""
    child = subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{arguments} exited with {child.returncode}")
    return usage.ru_maxrss // 1024


def forget():
    """Empty Certify's memoised functions, so that a repeat is no easier than a first call."""
    for name, module in list(sys.modules.items()):
        if name.startswith("certify.search"):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
