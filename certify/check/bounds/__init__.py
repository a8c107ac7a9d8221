"""Rules that bound a dimension by the structure of the network."""

from certify.check.rule import Rule

RULES: tuple[Rule, ...] = ()
