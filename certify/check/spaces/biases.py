"""What biases add to a dimension."""

from dataclasses import replace
from itertools import accumulate

from certify.check.rule import EVERY_KIND, rule
from certify.check.spaces.ranks import DETERMINANTAL, rank_bounds, with_layer
from certify.check.spaces.structure import channels
from certify.check.spaces.symmetry import fewest_orbits
from certify.model.architecture import Architecture
from certify.model.dimension import DimensionAtLeast, DimensionAtMost
from certify.model.errors import require
from certify.model.layers import Layer


def without_last_bias(architecture: Architecture) -> Architecture:
    *before, last = architecture.layers
    return with_layer(architecture, len(before), replace(last, bias=False))


@rule("spaces.md", kinds=EVERY_KIND)
def output_bias(conclusion: DimensionAtMost, bound: DimensionAtMost) -> None:
    whole = conclusion.architecture
    require(
        bound.architecture == without_last_bias(whole),
        "the premise is not the network without its last bias",
    )
    require(
        bound.value + channels(whole.layers[-1]) <= conclusion.value,
        "the premise gives a larger bound",
    )


def without_absorbed_biases(architecture: Architecture) -> Architecture:
    """Drop the biases that only layers of degree 1 separate from a free bias."""
    layers: list[Layer] = []
    absorbed = False
    for layer in reversed(architecture.layers):
        absorbed = absorbed and layer.degree == 1
        layers.append(replace(layer, bias=layer.bias and not absorbed))
        absorbed = absorbed or (layer.bias and channels(layer) == layer.width)
    return Architecture(architecture.inputs, tuple(reversed(layers)))


@rule("spaces.md", kinds=EVERY_KIND)
def absorbed_biases(conclusion: DimensionAtMost, bound: DimensionAtMost) -> None:
    require(
        bound
        == DimensionAtMost(without_absorbed_biases(conclusion.architecture), conclusion.value),
        "the premise is not the same bound for the network without its absorbed biases",
    )


def without_biases(architecture: Architecture) -> Architecture:
    layers = tuple(replace(layer, bias=False) for layer in architecture.layers)
    return Architecture(architecture.inputs, layers)


def with_biases(architecture: Architecture, unbiased: DimensionAtLeast) -> int:
    """A lower bound, from the derivatives at a general parameter whose biases are 0."""
    identifiable = unbiased.value >= fewest_orbits(unbiased.architecture)
    *hidden, last = architecture.layers
    narrowest = accumulate(rank_bounds(architecture), min)
    added = sum(
        layer.width if identifiable else least
        for layer, least in zip(hidden, narrowest, strict=False)
        if layer.bias and layer.degree > 1
    )
    return unbiased.value + added + last.width * last.bias


@rule("spaces.md", kinds=DETERMINANTAL)
def added_biases(conclusion: DimensionAtLeast, bound: DimensionAtLeast) -> None:
    whole = conclusion.architecture
    require(
        bound.architecture == without_biases(whole), "the premise is not the network without biases"
    )
    require(with_biases(whole, bound) >= conclusion.value, "the biases may add less")
