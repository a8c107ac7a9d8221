"""Rules about concrete parameters and layer triples."""

from certify.check.rule import Rule

RULES: tuple[Rule, ...] = ()
