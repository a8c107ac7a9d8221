"""Full parameters that meet the hypotheses of Theorem 35, and yet realise singular points."""

from functools import partial

import certify
from certify.model.architecture import Architecture
from certify.model.field import RATIONALS, NumberField
from certify.model.point import Point

EISENSTEIN, ROOT_OF_MINUS_6 = NumberField((1, 1, 1)), NumberField((6, 0, 1))
omega, root = EISENSTEIN.number([0, 1]), ROOT_OF_MINUS_6.number([0, 1])
I2, I3 = [[1, 0], [0, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def network(degrees, *weights, field=RATIONALS):
    architecture = Architecture.dense([len(weights[0][0]), *map(len, weights)], degrees)
    tables = [[[field.number([1]) * entry for entry in row] for row in w] for w in weights]
    return Point.of(architecture, tables, field)


EXAMPLES = {
    "rational-sextic": network((2, 3), [[1, 1], [1, -1]], [[1, 0], [5, -1]], [[-128, 1]]),
    "two-sixth-powers": network((2, 3), I2, I2, [[1, 1]]),
    "ternary-nonic": network(
        (3, 3), I3, [[1, omega, omega**2], [1, omega**2, omega]], [[1, -1]], field=EISENSTEIN
    ),
    "octahedral-form": network(
        (4, 3), I2, [[4 + root, 4 - root], [4 - root, 4 + root]], [[1, 1]], field=ROOT_OF_MINUS_6
    ),
}


def certificates():
    for name, parameter in EXAMPLES.items():
        yield f"counterexamples/{name}.json", partial(certify.point, parameter)
