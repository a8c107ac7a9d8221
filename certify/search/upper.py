"""The best upper bound on a dimension that the rules prove."""

from certify.model.architecture import Architecture
from certify.search.counting import counting_bound
from certify.search.proof import Proof


def upper_bound(architecture: Architecture) -> Proof:
    """Prove `DimensionAtMost`, with no sampled step."""
    return counting_bound(architecture)
