"""The best upper bound that counting gives."""

from certify.check.dimension import counting
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtMost
from certify.search.proof import Proof


def expected_bound(architecture: Architecture) -> Proof:
    """Prove `DimensionAtMost` the expected dimension, min(N − H, ambient)."""
    free = counting.free_weights(architecture)
    value = counting.capped_ambient(architecture, free)
    rule = counting.parameter_count if value == free else counting.ambient
    return Proof(rule, DimensionAtMost(architecture, value))


def counting_bound(architecture: Architecture) -> Proof:
    """The expected dimension, or less for a single quadric."""
    proof = expected_bound(architecture)
    if architecture.fully_connected and architecture.degrees == (2,) and architecture.outputs == 1:
        value = counting.quadric_dimension(*architecture.widths[:2])
        if value < proof.conclusion.value:
            return Proof(counting.quadric, DimensionAtMost(architecture, value))
    return proof
