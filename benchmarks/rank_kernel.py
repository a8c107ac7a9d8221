"""The search's rank against Sage's FFLAS-FFPACK, on one matrix. Needs the extra `peers`."""

import sys

import numpy as np
import sage.all__sagemath_linbox  # noqa: F401
from sage.matrix.constructor import matrix
from sage.rings.finite_rings.finite_field_constructor import GF
from threadpoolctl import threadpool_info
from timing import row, seconds

from certify.search.doubles import reduced_copy
from certify.search.echelon import pivots

PRIME = 65521


def our_rank(entries):
    return len(pivots([reduced_copy(entries, PRIME)], PRIME).rows)


def sage_rank(theirs):
    theirs._clear_cache()
    return theirs.rank()


if __name__ == "__main__":
    for library in threadpool_info():
        print({key: library.get(key) for key in ("prefix", "architecture", "num_threads")})
    row("n", "Sage", "Certify", "ratio")
    for size in map(int, sys.argv[1:] or (4000, 8000)):
        entries = np.random.default_rng(size).integers(0, PRIME, (size, size))
        copy = matrix(GF(PRIME), size, size)
        for index, values in enumerate(entries):
            copy.set_row(index, values.tolist())
        theirs, expected = seconds(sage_rank, copy, repeats=2)
        ours, rank = seconds(our_rank, entries, repeats=2)
        if rank != expected:
            raise SystemExit(f"the ranks differ: {rank} and {expected}")
        row(size, f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}")
