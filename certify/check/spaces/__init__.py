"""Rules about constrained parameter spaces, subnetworks and degenerations."""

from certify.check.rule import Rule

RULES: tuple[Rule, ...] = ()
