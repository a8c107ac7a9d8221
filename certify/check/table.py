"""The rule table. A rule is in the checker exactly when a topic here lists it."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from certify.check.rule import Rule
from certify.model.errors import Rejected

TOPICS = ("dimension", "bounds", "filling", "spaces", "points", "smoothness")
"""Each has a tuple `RULES`. They load in this order, and only as far as a certificate needs."""


def all_rules() -> Iterator[Rule]:
    for topic in TOPICS:
        yield from import_module(f"certify.check.{topic}").RULES


@cache
def rule_named(name: str) -> Rule:
    for rule in all_rules():
        if rule.name == name:
            return rule
    raise Rejected(f"unknown rule {name[:80]!r}")
