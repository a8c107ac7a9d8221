"""Totals at the end of a run."""

from collections import Counter


def counted(totals: Counter[str]) -> str:
    """
    >>> counted(Counter(["proved", "rejected", "proved"]))
    '2 proved, 1 rejected'
    """
    return ", ".join(f"{count:,} {name}" for name, count in sorted(totals.items()))
