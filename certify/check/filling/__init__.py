"""Rules about filling architectures and degree thresholds."""

from certify.check.rule import Rule

RULES: tuple[Rule, ...] = ()
