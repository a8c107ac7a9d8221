"""Rules about filling architectures and degree thresholds."""

from certify.check.filling import cover, minimality

RULES = (
    minimality.filling_by_bound,
    minimality.minimal_filling,
    cover.filling_cover,
)
