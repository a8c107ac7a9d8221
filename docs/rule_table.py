"""Rewrites the table of rules that ends `lean-theorems.md`: `python docs/rule_table.py`."""

from pathlib import Path

from certify.check.rule import Rule
from certify.check.table import all_rules
from certify.lean.table import PROOFS

PAGE = Path(__file__).with_name("lean-theorems.md")
HEAD = "| rule | written proof | Lean theorems | exported | cites |\n" + "| --- " * 5 + "|\n"


def row(rule: Rule) -> str:
    cells = (
        f"`{rule.name}`",
        f"[{rule.proof}](rules/{rule.proof}#{rule.name})",
        ", ".join(f"`{name}`" for name in rule.lean),
        "yes" if rule.name in PROOFS else "no",
        rule.cited or "",
    )
    return f"| {' | '.join(cells)} |\n"


def current_page() -> str:
    before, _ = PAGE.read_text(encoding="utf-8").split(HEAD)
    return before + HEAD + "".join(map(row, all_rules()))


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
