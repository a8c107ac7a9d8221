"""Rules about smooth and singular points."""

from certify.check.rule import Rule

RULES: tuple[Rule, ...] = ()
