"""Upper bounds from simpler networks: the two sides of a cut, or the same with fewer neurons.

The first premise of a cut is about the head, the part nearer the input. Its depth places the cut.
"""

from certify.check.bounds.spans import products, spans_of, spans_work
from certify.check.rule import rule
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtMost
from certify.model.errors import require
from certify.model.limits import MAX_DIMENSION
from certify.model.span import IndependentOutputs


def _work(conclusion: DimensionAtMost, *_: object) -> int:
    return 2 * spans_work(conclusion.architecture)


def _follows(conclusion: DimensionAtMost, bound: int) -> None:
    require(bound <= conclusion.value, "the premises give a larger bound")


def head_depth(head: Architecture, whole: Architecture) -> int:
    """The k for which `head` is the first k layers of `whole`, but for its number of outputs."""
    depth = len(head.layers)
    require(
        depth <= len(whole.layers)
        and (head.widths[:-1], head.degrees) == (whole.widths[:depth], whole.degrees[: depth - 1]),
        "the head is not the beginning of the network",
    )
    return depth


@rule("bounds.md")
def cut_at_layer(conclusion: DimensionAtMost, head: DimensionAtMost, tail: DimensionAtMost) -> None:
    whole, rest = conclusion.architecture, tail.architecture
    depth, width = head_depth(head.architecture, whole), head.architecture.outputs
    require(width == whole.widths[depth], "the head does not end in the whole layer")
    require(
        (rest.widths, rest.degrees) == (whole.widths[depth:], whole.degrees[depth:]),
        "the tail is not the rest of the network",
    )
    _follows(conclusion, head.value + tail.value - width)


def _spanning_head(whole: Architecture, head: DimensionAtMost, free: IndependentOutputs) -> int:
    """The depth of a head whose outputs can span the layer there, and can be independent."""
    depth = head_depth(head.architecture, whole)
    require(free.architecture == head.architecture, "the independent outputs are not the head's")
    require(
        spans_of(whole)[depth].size == head.architecture.outputs,
        "the head's outputs are not as many as the bound on the layer's span",
    )
    return depth


@rule("bounds.md", work=_work)
def cut_through_matrix(
    conclusion: DimensionAtMost,
    head: DimensionAtMost,
    tail: DimensionAtMost,
    free: IndependentOutputs,
) -> None:
    whole, rest, span = conclusion.architecture, tail.architecture, head.architecture.outputs
    depth = _spanning_head(whole, head, free)
    require(
        (rest.widths, rest.degrees) == ((span, *whole.widths[depth:]), whole.degrees[depth - 1 :]),
        "the tail is not the rest of the network",
    )
    _follows(conclusion, head.value + tail.value - span**2)


@rule("bounds.md", work=_work)
def forced_relation(
    conclusion: DimensionAtMost, head: DimensionAtMost, free: IndependentOutputs
) -> None:
    whole, span = conclusion.architecture, head.architecture.outputs
    depth = _spanning_head(whole, head, free)
    exponent = whole.total_degree // head.architecture.total_degree
    forms = products(spans_of(whole)[: depth + 1], exponent, MAX_DIMENSION + 1)
    require(forms <= MAX_DIMENSION, "the products span too many dimensions")
    _follows(conclusion, head.value - span**2 + whole.outputs * forms)


@rule("bounds.md", work=_work)
def saturation(conclusion: DimensionAtMost, narrower: DimensionAtMost) -> None:
    wide, narrow = conclusion.architecture, narrower.architecture
    require(
        (narrow.inputs, narrow.degrees, narrow.outputs)
        == (wide.inputs, wide.degrees, wide.outputs),
        "the premise has other inputs, outputs or degrees",
    )
    spans = spans_of(wide)
    for layer, degree in enumerate(wide.degrees, 1):
        require(
            products(spans[: layer + 1], degree, wide.widths[layer]) <= narrow.widths[layer],
            f"layer {layer} may have more independent activations than the premise keeps",
        )
    _follows(conclusion, narrower.value)


def without_linear_layers(
    widths: tuple[int, ...], degrees: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    kept = [layer for layer, degree in enumerate(degrees, 1) if degree > 1]
    return (widths[0], *(widths[k] for k in kept), widths[-1]), tuple(degrees[k - 1] for k in kept)


@rule("bounds.md")
def merge_linear_layers(conclusion: DimensionAtMost, merged: DimensionAtMost) -> None:
    whole, rest = conclusion.architecture, merged.architecture
    require(
        (rest.widths, rest.degrees) == without_linear_layers(whole.widths, whole.degrees),
        "the premise is not the network without its layers of degree 1",
    )
    _follows(conclusion, merged.value)
