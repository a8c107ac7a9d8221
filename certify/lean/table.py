"""The tables from statements to Lean propositions, and from rules to Lean proofs.

A topic is a module with two dictionaries: `STATEMENTS`, from a class of statement to its
`Stating`, and `PROOFS`, from a rule's name to its `Translation`. What none lists stays unchecked.
"""

from certify.lean.rules import dimension
from certify.lean.scope import Stating, Translation
from certify.model.statement import Statement

TOPICS = (dimension,)

STATEMENTS: dict[type[Statement], Stating] = {
    kind: stating for topic in TOPICS for kind, stating in topic.STATEMENTS.items()
}
PROOFS: dict[str, Translation] = {
    rule: translation for topic in TOPICS for rule, translation in topic.PROOFS.items()
}
