"""A certificate's minor as data for Lean's checker, which computes the Jacobian again."""

from collections.abc import Iterator, Sequence
from typing import Any

from certify.check.certificate import Step
from certify.check.dimension.minor import Minor, directions
from certify.lean.rules.inverse import minor_rows, triangular_inverse
from certify.lean.rules.layout import Layout
from certify.lean.scope import Scope
from certify.lean.terms import listed, long_numeral, numeral, wrapped
from certify.model.parameter import Parameter, Rows


def _layout(step: Step) -> Layout:
    rank: Any = step.conclusion
    return Layout(rank.parameter.architecture, len(step.witness.columns), step.witness.modulus)


def work(step: Step) -> int:
    return _layout(step).work()


def prove(step: Step, scope: Scope) -> str:
    rank: Any = step.conclusion
    layout, witness, name = _layout(step), step.witness, f"{scope.name}_minor"
    fractions = scope.fractions(rank.parameter)
    moves = (
        f".weight {t} {i} {j}"
        for t, ((i, j, _),) in directions(layout.architecture, witness.columns)
    )
    scope.use("Certify.Minor.DataSound")
    scope.declare(
        f"def {name} : Minor where\n"
        f"  architecture := {scope.architecture(layout.architecture)}\n"
        f"  weights := Minor.weightsOf {fractions}.numerators\n"
        f"  direction := Minor.directionsOf {wrapped(listed(moves))}\n"
        + _witness_fields(layout, rank.parameter, witness)
    )
    checked = _checked(scope, name, layout, witness.inputs, witness.functionals)
    return f"Minor.rankAtLeast_fractions (M := {name}) {fractions} {checked} rfl (by decide)"


def _witness_fields(layout: Layout, parameter: Parameter, witness: Minor) -> str:
    inverse = triangular_inverse(minor_rows(parameter, witness), layout.modulus, layout.pieces)
    share = layout.stride // layout.bits
    numbers = _long_list(list(_interleaved(layout, inverse, share)))
    return (
        f"  size := {layout.size}\n"
        f"  format := ⟨{numeral(layout.modulus)}, {layout.bits}, {layout.width}⟩\n"
        f"  group := {layout.group}\n"
        f"  witness := Minor.witnessOf {layout.bits} {share} {numbers}"
    )


def _interleaved(layout: Layout, rows: list[list[int]], share: int) -> Iterator[int]:
    for start in range(0, len(rows), share):
        lanes = [0] * layout.size
        for place, row in enumerate(rows[start : start + share]):
            for column, entry in enumerate(row):
                lanes[column] |= entry << layout.bits * place
        yield sum(lane << layout.stride * column for column, lane in enumerate(lanes))


def _long_list(numbers: Sequence[int]) -> str:
    return "[\n    " + ",\n    ".join(map(long_numeral, numbers)) + "]"


def _checked(scope: Scope, name: str, layout: Layout, inputs: Rows, functionals: Rows) -> str:
    """Declare a theorem for each piece, and join them to a proof of `Checked`."""
    proof = ".none"
    for piece in layout.pieces:
        samples = (
            zip(*rows[piece.start : piece.stop], strict=True) for rows in (inputs, functionals)
        )
        lanes = (_long_list([layout.packed(v, layout.width) for v in part]) for part in samples)
        scope.declare(
            f"theorem {name}_{piece.stop} : {name}.Checked {piece.stop} :=\n"
            f"  .more (start := {piece.start}) (samples := Minor.samplesOf {' '.join(lanes)})\n"
            f"    {proof} (by decide +kernel)"
        )
        proof = f"{name}_{piece.stop}"
    return proof
