"""Which tensor is which layer's matrix or bias. Every tensor is used, or else refused by name."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.formats.notation import shortened
from certify.formats.polynomials import naturally
from certify.model.errors import InputError, expect
from certify.model.limits import MAX_DEPTH, within

MAX_WEIGHTS = 2 * 10**7

_SETTINGS = ("degrees", "field", "architecture", "ranks", "widths")
_SYNONYMS = {"degree": "degrees", "bias": "biases"}
_REMARKS = {"name", "comment", "description", "variables"}
"""Keys that say nothing about the network; so do the others that `recover --json` prints."""
_REMARKS |= {"identifiable", "unique", "reason", "missing", "evidence", "rules", "certificate"}
_BIAS = re.compile(r"bias(?:es)?|^b(?=$|[_.0-9])")
_WEIGHT = re.compile(r"weights?|^w(?=$|[_.0-9])")


@dataclass(frozen=True, eq=False)
class Tensor:
    name: str
    array: NDArray[Any]

    @staticmethod
    def of(name: str, value: Any) -> "Tensor":
        """Lists keep their entries as they are: NumPy would round a mixture of types."""
        if not isinstance(value, np.ndarray):
            value = value.tolist() if hasattr(value, "tolist") else value
        try:
            array = np.asarray(value, None if isinstance(value, np.ndarray) else object)
        except ValueError:
            raise InputError(f"the rows of {name} differ in length") from None
        expect(array.size, f"{name} is empty")
        within(array.size, MAX_WEIGHTS, f"the number of entries of {name}")
        if array.dtype == object:
            nested = {list, tuple, np.ndarray} & set(map(type, array.ravel()))
            expect(not nested, f"the rows of {name} differ in length")
        return Tensor(name, array)

    def __str__(self) -> str:
        return f"{self.name} (shape {' × '.join(map(str, self.array.shape)) or 'scalar'})"


@dataclass(frozen=True, eq=False)
class Layout:
    matrices: list[Tensor]
    biases: list[Tensor | None]
    settings: dict[str, Any]
    """Those of `_SETTINGS` that the source gives."""

    def __post_init__(self) -> None:
        expect(self.matrices, "there is no weight matrix")
        expect(
            len(self.biases) == len(self.matrices),
            f"biases needs an entry for each of the {len(self.matrices)} layers; null means none",
        )
        size = sum(tensor.array.size for tensor in self.tensors)
        within(size, MAX_WEIGHTS, "the number of weights")

    @property
    def tensors(self) -> list[Tensor]:
        return [*self.matrices, *filter(None, self.biases)]


def _listed(value: Any, key: str) -> list[Any]:
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise InputError(f"{key} must be a list, with an entry for each layer")
    entries = list(value)
    within(len(entries), MAX_DEPTH, "the number of layers")
    return entries


def layout_of(document: Any) -> Layout:
    """From a list of matrices, a table with `weights`, or a table of named tensors."""
    if not isinstance(document, Mapping):
        document = {"weights": document}
    table: dict[str, tuple[str, Any]] = {}
    for name, value in document.items():
        key = str(name).strip().lower()
        key = key if key == "bias" and "weight" in document else _SYNONYMS.get(key, key)
        expect(key not in table, f"{shortened(key)} is given twice")
        table[key] = (str(name), value)
    settings = {key: table.pop(key)[1] for key in _SETTINGS if key in table}
    settings = {key: value for key, value in settings.items() if value is not None}
    table = {key: item for key, item in table.items() if key not in _REMARKS}
    if "weights" not in table:
        return _named(table, settings)
    weights, biases = table.pop("weights")[1], table.pop("biases", (None, None))[1]
    for name, _ in table.values():
        raise InputError(f"{shortened(name)} would be ignored; remove it")
    matrices = [Tensor.of(f"weights[{n}]", m) for n, m in enumerate(_listed(weights, "weights"))]
    given = [None] * len(matrices) if biases is None else _listed(biases, "biases")
    vectors = [None if b is None else Tensor.of(f"biases[{n}]", b) for n, b in enumerate(given)]
    return Layout(matrices, vectors, settings)


def _named(table: dict[str, tuple[str, Any]], settings: dict[str, Any]) -> Layout:
    within(len(table), 2 * MAX_DEPTH, "the number of tensors")
    tensors = {key: Tensor.of(f"the tensor {shortened(n)}", v) for key, (n, v) in table.items()}
    keys = sorted((key for key in tensors if not _BIAS.search(key)), key=naturally)
    for key in keys:
        expect(
            "kernel" not in key, f"{tensors[key]} is a Keras kernel; save its transpose as a weight"
        )
        expect(
            tensors[key].array.ndim >= 2, f"{tensors[key]} is neither a weight matrix nor a bias"
        )
    patterns = {k: "weight" if k.endswith("weight") else re.sub(r"[0-9]+", "#", k) for k in keys}
    usual = Counter(p for p in patterns.values() if p == "weight" or "#" in p).most_common()
    for key in keys if usual else ():
        expected = "weight" if "weight" in patterns.values() else usual[0][0]
        expect(
            patterns[key] == expected,
            f"{tensors[key]} is not named like the other matrices, and would be ignored",
        )
    stems = {_WEIGHT.sub("", key): key for key in keys}
    biases: dict[str, Tensor] = {}
    for key in sorted(tensors.keys() - set(keys)):
        owner = stems.get(_BIAS.sub("", key))
        if owner is None or owner in biases:
            raise InputError(f"{tensors[key]} belongs to no weight matrix, and would be ignored")
        biases[owner] = tensors[key]
    return Layout([tensors[key] for key in keys], list(map(biases.get, keys)), settings)
