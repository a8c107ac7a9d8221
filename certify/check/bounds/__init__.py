"""Rules that bound a dimension by the structure of the network."""

from certify.check.bounds import cuts, independence

RULES = (
    cuts.cut_at_layer,
    cuts.cut_through_matrix,
    cuts.forced_relation,
    cuts.saturation,
    cuts.merge_linear_layers,
    independence.leading_monomials,
    independence.output_minor,
)
