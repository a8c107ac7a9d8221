"""Rules about smooth and singular points."""

from certify.check.smoothness import (
    consequences,
    extension,
    inputs,
    recovery,
    reflections,
    spare,
    tangents,
)

RULES = (
    reflections.rigid_by_elimination,
    recovery.rigid_by_slopes,
    recovery.recovery,
    consequences.smooth_by_recovery,
    consequences.outside_by_recovery,
    consequences.smooth_by_filling,
    consequences.full_quadric,
    consequences.outside_by_powers,
    inputs.substitution,
    tangents.arc_expansion,
    tangents.tangent_span,
    spare.spare_neurons,
    tangents.singular_by_tangents,
    consequences.inside_by_degeneracy,
    consequences.inside_by_narrowing,
    consequences.same_point,
    extension.field_extension,
)
