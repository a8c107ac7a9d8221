"""Claims about rational parameters and layer triples, in Lean.

Each follows from a general theorem and a hypothesis that the kernel computes. A point over a number
field, a constrained or biased layer, and a check past `MAX_STEP_WORK` stay unchecked.
"""

from certify.lean.points import fullness, functions, good, kernel, layers, orbits, tangents
from certify.lean.points.statements import STATEMENTS as STATEMENTS

PROOFS = {
    name: translation
    for topic in (fullness, functions, good, kernel, layers, orbits, tangents)
    for name, translation in topic.PROOFS.items()
}
