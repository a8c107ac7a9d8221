"""`dim` on wide networks against finding and checking one minor of rank 1000, from cold caches."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import COMMAND, forget, process, row, seconds

from certify import dim

MINOR = ("11-20-20-21", 3)
WIDE = [
    ("784-512-256-10", 3),
    ("784-1024-512-10", 3),
    ("64-256-256-64", 3),
    ("3072-4096-4096-1000", 2),
    ("784-256-2-256-784", 3),
    ("784-1024-512-1", 2),
]


def measure(widths, degree, file):
    inside, answer = seconds(dim, widths, degree, repeats=3, before=forget)
    whole, _ = seconds(process, *COMMAND, "dim", widths, "-r", degree, "-o", file, repeats=3)
    if answer.evidence != "proved":
        raise SystemExit(f"{widths} is not proved")
    return answer, inside, whole


def main(file):
    row("network", "dimension", "Python", "ratio", "command", "ratio")
    row(*["---"] * 6)
    results = [measure(*network, file) for network in (MINOR, *WIDE)]
    minor, minor_inside, minor_whole = results[0]
    if minor.dimension != 1000 or "minor" not in minor.rules:
        raise SystemExit("the first network is not proved by a minor of rank 1000")
    for answer, inside, whole in results:
        times = f"{1000 * inside:.1f} ms", f"{inside / minor_inside:.4f}"
        row(
            answer.architecture,
            answer.dimension,
            *times,
            f"{whole:.2f} s",
            f"{whole / minor_whole:.2f}",
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder) / "certificate.json")
