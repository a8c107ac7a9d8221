"""Rules about constrained parameter spaces, subnetworks and degenerations."""

from certify.check.spaces import simpler, symmetry

RULES = (
    symmetry.symmetry_count,
    symmetry.identifiable_by_count,
    symmetry.unidentifiable_by_count,
    simpler.unfolding,
    simpler.envelope,
    simpler.output_bias,
    simpler.absorbed_biases,
    simpler.patches,
    simpler.constrained_cut,
    simpler.nonnegative,
)
