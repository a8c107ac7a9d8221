"""The basic rules about dimensions: minors, counting, and sampled ranks."""

from certify.check.dimension import consequences, counting, minor, sampled

RULES = (
    minor.minor,
    minor.maximal_rank,
    counting.parameter_count,
    counting.ambient,
    counting.quadric,
    sampled.sampled_rank,
    consequences.subnetwork,
    consequences.bounds_meet,
    consequences.good_by_rank,
    consequences.identifiability,
)
