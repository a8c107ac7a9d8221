"""Complete lists of minimal filling architectures, two examples, and some degree thresholds."""

from functools import partial

import certify

DEPTHS = {(2, 1): range(2, 9), (2, 2): range(2, 8), (3, 1): range(2, 6)}
NOT_UNIMODAL = ("2-3-4-5-4-6-4-1", "2-3-4-4-10-17-11-12-4-2")
THRESHOLDS = ("3-5-1", "4-9-1", "5-7-1", "5-14-1", "4-5-3", "2-3-4-5-4-6-4-1", "784-1024-512-10")


def certificates():
    for (inputs, outputs), depths in DEPTHS.items():
        for depth in depths:
            search = partial(certify.filling, inputs, outputs, depth, 2, workers=1)
            yield f"filling/{inputs}-{outputs}-depth{depth}-r2.json", search
    for widths in NOT_UNIMODAL:
        yield f"filling/minimal-{widths}-r2.json", partial(certify.minimal, widths, 2)
    for widths in THRESHOLDS:
        yield f"filling/threshold-{widths}.json", partial(certify.threshold, widths, cite=False)
