"""Rules about constrained parameter spaces, subnetworks and degenerations."""

from certify.check.spaces import biases, merging, morphisms, ranks, simpler, symmetry

RULES = (
    symmetry.symmetry_count,
    symmetry.identifiable_by_count,
    symmetry.unidentifiable_by_count,
    simpler.unfolding,
    simpler.cropping,
    simpler.envelope,
    simpler.patches,
    simpler.constrained_cut,
    simpler.nonnegative,
    biases.output_bias,
    biases.absorbed_biases,
    biases.added_biases,
    ranks.reduced_by_ranks,
    ranks.reduced_by_identifiability,
    ranks.spare_rank,
    ranks.degeneracy_pieces,
    ranks.largest_piece,
    morphisms.commuting_squares,
    morphisms.activation_obstruction,
    morphisms.span_obstruction,
    morphisms.rank_obstruction,
    merging.merged_neurons,
)
