"""Rules about filling architectures and degree thresholds."""

from certify.check.filling import cover, degrees, minimality

RULES = (
    minimality.filling_by_bound,
    minimality.minimal_filling,
    cover.filling_cover,
    degrees.layerwise_tail,
    degrees.one_input_tail,
    degrees.bottleneck_tail,
    degrees.degree_by_degree,
)
