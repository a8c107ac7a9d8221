"""A count of the work that a search may still do."""

from certify.search.points.attempts import Budget

PRIMES_BELOW = 2**53
"""So large that bad luck never shows, and still a plain number in JSON."""


def search_work(max_work: int) -> int:
    """What a search that may find nothing gets, of what a certificate may cost."""
    return max_work // 40


class Allowance(Budget):
    """A small budget for looking, and a larger one for the exact steps that a prime has already
    shown to be true and useful."""

    def __init__(self, max_work: int) -> None:
        super().__init__(search_work(max_work))
        self.exact = Budget(max_work // 2)
