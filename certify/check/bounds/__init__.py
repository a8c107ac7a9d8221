"""Rules that bound a dimension by the structure of the network."""

from certify.check.bounds import assembly, cuts, formulas, independence, shallow, symbolic

RULES = (
    cuts.cut_at_layer,
    cuts.cut_through_matrix,
    cuts.forced_relation,
    cuts.saturation,
    cuts.merge_linear_layers,
    independence.leading_monomials,
    independence.output_minor,
    shallow.rational_curve,
    shallow.flattening,
    symbolic.kernel_vectors,
    formulas.linear_network,
    formulas.non_increasing,
    formulas.full_layers,
    formulas.general_position,
    formulas.alexander_hirschowitz,
    assembly.layerwise,
    assembly.split_outputs,
    assembly.bottleneck,
    assembly.insert_linear_layers,
)
