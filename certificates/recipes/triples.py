"""Every layer triple (a, b, r) with b ≤ a ≤ 6 and 2 ≤ r ≤ 5."""

from functools import partial

import certify


def certificates():
    for a in range(1, 7):
        for b in range(1, a + 1):
            for r in range(2, 6):
                yield f"triples/{a}-{b}-{r}.json", partial(certify.triple, a, b, r)
