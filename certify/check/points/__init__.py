"""Rules about concrete parameters and layer triples."""

from certify.check.points import fullness, functions

RULES = (
    fullness.full_by_minors,
    fullness.rank_deficient,
    fullness.zero_column,
    functions.different_values,
    functions.same_polynomials,
)
