"""Counting monomials."""

from flint import fmpz

from certify.model.limits import MAX_AMBIENT_BITS, within


def monomial_count(variables: int, degree: int) -> int:
    """The dimension of the space of forms of this degree.

    >>> monomial_count(3, 4)
    15
    """
    top, factors = variables + degree - 1, min(variables - 1, degree)
    # C(n, k) < (3n / k)^k.
    bits = factors * (3 * top // max(factors, 1)).bit_length()
    within(bits, MAX_AMBIENT_BITS, "the estimated length in bits of the ambient dimension")
    return int(fmpz(top - factors + 1).rising(factors) // fmpz(1).rising(factors))


def capped_monomial_count(variables: int, degree: int, cap: int) -> int:
    """The lesser of `monomial_count` and `cap`, in at most log2(cap) + 1 steps.

    >>> capped_monomial_count(3, 4, 100), capped_monomial_count(10**6, 10**18, 100)
    (15, 100)
    """
    factors, rest = sorted((variables - 1, degree))
    count = 1
    for factor in range(1, factors + 1):
        count = count * (rest + factor) // factor
        if count >= cap:
            break
    return min(count, cap)
