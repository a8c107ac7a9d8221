"""Known defective networks, and some wide ones. No proof rests on a citation."""

from functools import partial

import certify

ALEXANDER_HIRSCHOWITZ = (("3-5-1", 4), ("4-9-1", 4), ("5-14-1", 4), ("5-7-1", 3))
QUADRICS = tuple((f"{inputs}-{rank}-1", 2) for inputs in range(3, 7) for rank in range(2, inputs))
THREE_QUADRICS = tuple((f"{2 * k}-{3 * k - 1}-3", 2) for k in range(2, 9))
ON_A_CURVE = (("4-6-5", 2), ("3-5-2", 3))
DEEP = (("3-2-45-26-23-20-1-1", 2), ("2-7-5-3-4-5-3-1", 2))
WIDE = (("784-512-256-10", 3), ("784-1024-512-10", 3), ("64-256-256-64", 3), ("784-64-784", 1))


def certificates():
    for family in (ALEXANDER_HIRSCHOWITZ, QUADRICS, THREE_QUADRICS, ON_A_CURVE, DEEP, WIDE):
        for widths, degree in family:
            search = partial(certify.dim, widths, degree, cite=False)
            yield f"exceptions/{widths}-r{degree}.json", search
