"""Every command, by command line and by API, on a small input and on one ten times its size.

Each API call is timed in a fresh process, after a call on a third, tiny input has loaded the code.
Each figure is the least of three runs.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import COMMAND, process, row, seconds

import certify


def weights(name, widths, degree, spare=False, swapped=False):
    random = np.random.default_rng(widths)
    matrices = [random.integers(-99, 100, shape) for shape in zip(widths[1:], widths, strict=False)]
    if spare:
        matrices[0][0] = 2 * matrices[0][1]
    if swapped:
        matrices[0], matrices[1] = matrices[0][::-1], matrices[1][:, ::-1]
    Path(name).write_text(
        json.dumps({"degrees": degree, "weights": [m.tolist() for m in matrices]})
    )
    return name


def cubes(count):
    forms = np.random.default_rng(count).integers(1, 10, (count, count))
    return "+".join(f"({'+'.join(f'{c}*x{j}' for j, c in enumerate(form))})^3" for form in forms)


def box(size):
    return f"3,2..{size + 1},3..7,2..3"


def folder(size):
    name = f"box{size}"
    if not Path(name).exists():
        certify.sweep(widths=box(size), degrees=2, output=name, progress=False)
    return name


def saved(widths):
    return str(certify.dim(widths, 3).save())


def plain(*arguments):
    """Arguments that the command and the function take alike."""
    return arguments, arguments, {}


def network(widths, degree):
    return [widths, "-r", degree], [widths, degree], {}


def filling(depth):
    return ["--inputs", 2, "--outputs", 3, "--depth", depth, "-r", 2], [2, 3, depth, 2], {}


def pair(widths):
    return plain(weights("a.json", widths, 3), weights("b.json", widths, 3, swapped=True))


# For each command: what is ten times larger; how to make an input; a tiny, a small and a large one.
CASES = {
    "dim": ("dimension", lambda w: network(w, 2), "2-3-1", "3-5-7-6-3", "4-9-22-26-10"),
    "minimal": ("dimension", lambda w: network(w, 2), "2-2-1", "2-3-4-5-5-2", "3-6-14-20-22-2"),
    "threshold": ("weights", plain, "2-3-1", "4-7-3", "10-21-14"),
    "reduced": ("weights", lambda w: network(w, 3), "2-3-1", "3-5-4-2", "9-16-13-6"),
    "degeneracy": ("weights", lambda w: network(w, 3), "2-3-1", "3-5-4-2", "9-16-13-6"),
    "morphism": (
        "weights",
        lambda w: ([*w, "-r", 3], [*w, 3], {}),
        ("2-1-1", "2-2-1"),
        ("9-7-5-2", "9-9-6-2"),
        ("29-22-16-6", "29-28-19-6"),
    ),
    "filling": ("list", filling, 3, 6, 7),
    "triple": ("weights", lambda t: plain(*t), (2, 1, 2), (7, 4, 2), (22, 13, 2)),
    "point": (
        "weights",
        lambda w: plain(weights("a.json", w, 3)),
        [2, 2, 1],
        [30, 20, 9, 4],
        [95, 63, 28, 13],
    ),
    "compare": ("weights", pair, [2, 2, 1], [30, 20, 9, 4], [95, 63, 28, 13]),
    "subnetwork": (
        "weights",
        lambda w: plain(weights("a.json", w, 3, spare=True)),
        [2, 2, 1],
        [30, 20, 9, 4],
        [95, 63, 28, 13],
    ),
    "recover": ("monomials", lambda n: plain(cubes(n)), 2, 6, 14),
    "sweep": (
        "rows",
        lambda n: (["--widths", box(n), "-r", 2], [], {"widths": box(n), "degrees": 2}),
        1,
        5,
        50,
    ),
    "verify": ("files", lambda n: plain(folder(n)), 1, 5, 50),
    "report": (
        "files",
        lambda n: ([folder(n), "-o", "r.html"], [folder(n), "r.html"], {}),
        1,
        5,
        50,
    ),
    "lean": ("dimension", lambda w: plain(saved(w)), "2-3-1", "3-4-4-2", "7-12-13-6"),
}
REPEATS = 3
FUNCTIONS = {"lean": "check_in_lean"}


def time_the_function(name, size):
    _, make, tiny, *sizes = CASES[name]
    function = getattr(certify, FUNCTIONS.get(name, name))
    for value in (tiny, sizes[size]):
        _, arguments, keywords = make(value)
        spent, _ = seconds(lambda: function(*arguments, **keywords))  # noqa: B023
    print(spent)


def timings(name, size):
    return map(min, zip(*(one_timing(name, size) for _ in range(REPEATS)), strict=True))


def one_timing(name, size):
    _, make, _, *sizes = CASES[name]
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        by_command, _ = seconds(process, *COMMAND, name, *make(sizes[size])[0])
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        program = [sys.executable, __file__, "--function", name, str(size)]
        return by_command, float(subprocess.check_output(program))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--function"]:
        time_the_function(sys.argv[2], int(sys.argv[3]))
        sys.exit()
    row("command", "ten times the", "small: command", "API", "large: command", "API")
    for name in sys.argv[1:] or CASES:
        row(f"`{name}`", CASES[name][0], *(f"{s:.3f}" for n in (0, 1) for s in timings(name, n)))
