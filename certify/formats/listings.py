"""Lists of architectures, perhaps with claimed dimensions: from a table, or from a box."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path

from certify.formats.architectures import network
from certify.formats.notation import Numbers, parse_integer, parse_numbers, shortened, split_list
from certify.formats.tables import MAX_ROWS, column_key, read_table
from certify.model.architecture import Architecture
from certify.model.errors import InputError, expect
from certify.model.limits import within

_WIDTHS = ("widths", "architecture")
_COLUMNS = {
    "the degrees": ("degrees", "degree", "exponent"),
    "the ranks": ("ranks",),
    "the bias": ("bias",),
    "the evidence": ("evidence",),
}
_CLAIMED = ("claimed", "claimed_dimension", "dimension", "dimension_computed")
_BLANK = ("", "-", "?", "na", "n/a", "nan", "none", "null")
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


@dataclass(frozen=True)
class Entry:
    """One row. It has an `architecture`, or else an `error`."""

    line: int
    cells: Sequence[str]
    architecture: Architecture | None = None
    error: str | None = None
    claimed: int | None = None
    claims_proof: bool = False


@dataclass(frozen=True)
class Listing:
    header: Sequence[str]
    entries: Sequence[Entry]
    has_claims: bool = False


def read_listing(
    path: Path,
    degrees: Numbers | None = None,
    ranks: Numbers | None = None,
    bias: bool = False,
    claimed: str | None = None,
) -> Listing:
    """`degrees`, `ranks` and `bias` apply to every row of a table that has no such column."""
    table = read_table(path, _WIDTHS, [*_CLAIMED, *(k for keys in _COLUMNS.values() for k in keys)])
    places = {meaning: table.column(keys, meaning) for meaning, keys in _COLUMNS.items()}
    places["the widths"] = table.column(_WIDTHS, "the widths")
    keys = _CLAIMED if claimed is None else [column_key(claimed)]
    places["the claim"] = table.column(keys, "the claimed dimension", "name one with --claimed")
    expect(claimed is None or places["the claim"] is not None, f"{path} has no column {claimed!r}")
    for meaning, given in (("the degrees", degrees), ("the ranks", ranks), ("the bias", bias)):
        unique = given is None or given is False or places[meaning] is None
        expect(unique, f"both an option and a column of {path} give {meaning}")

    def entry(line: int, cells: Sequence[str]) -> Entry:
        expect(
            len(cells) <= len(table.header),
            f"the row has {len(cells)} cells and the header {len(table.header)}; "
            "put quotes round a cell that holds the separator",
        )
        text = {
            meaning: "" if at is None or at >= len(cells) else cells[at].strip()
            for meaning, at in places.items()
        }
        biased = _TRUTH.get(text["the bias"].casefold())
        expect(biased is not None, f"bias: {shortened(text['the bias'])} is not true or false")
        architecture = network(
            _widths(text["the widths"], path.parent),
            text["the degrees"] or degrees,
            ranks=text["the ranks"] or ranks,
            bias=biased or bias,
        )
        blank = text["the claim"].casefold() in _BLANK
        value = None if blank else parse_integer(text["the claim"], "the claim")
        proved = text["the evidence"].casefold() == "proved"
        return Entry(line, cells, architecture, None, value, proved)

    entries = [_guarded(entry, line, cells) for line, cells in table.rows]
    return Listing(table.header, entries, places["the claim"] is not None)


def _widths(cell: str, folder: Path) -> Path | tuple[int, ...]:
    """An architecture file is found beside the table."""
    expect(cell, "the widths are missing")
    expect("\0" not in cell, "the widths hold a null character")
    is_file = cell.lower().endswith((".toml", ".json"))
    return folder / cell if is_file else parse_numbers(cell, "widths")


def _guarded(read: Callable[[int, Sequence[str]], Entry], line: int, cells: Sequence[str]) -> Entry:
    try:
        return read(line, cells)
    except (InputError, OSError) as error:
        return Entry(line, cells, error=str(error))


def _ranges(text: str, what: str) -> list[range]:
    """
    >>> _ranges("2..5, 1", "widths")
    [range(2, 6), range(1, 2)]
    """
    ranges = []
    for part in split_list(re.sub(r" ?\.\. ?", "..", " ".join(text.split()))):
        first, dots, last = part.partition("..")
        low, high = (parse_integer(end, what) for end in (first, last if dots else first))
        expect(1 <= low <= high, f"{what}: {shortened(part)} holds no positive number")
        ranges.append(range(low, high + 1))
    return ranges


def box_listing(
    widths: str,
    degrees: Numbers | None,
    ranks: Numbers | None = None,
    bias: bool = False,
    equal_degrees: bool = False,
) -> Listing:
    """Every choice from the ranges. One range of degrees serves each hidden layer separately."""
    sizes = _ranges(widths, "widths")
    if not isinstance(degrees, str):
        degrees = ",".join(map(str, () if degrees is None else parse_numbers(degrees, "degrees")))
    powers = _ranges(degrees, "degrees")
    expect(len(powers) == 1 or not equal_degrees, "equal degrees need one range of degrees")
    hidden = len(sizes) - 2
    expect(hidden >= 0, "a network needs at least two widths: its inputs and its outputs")
    expect(powers or not hidden, "the degree is missing: give one, or one per hidden layer")
    expect(len(powers) in (1, hidden), f"{hidden} hidden layers need one degree, or one each")
    if len(powers) == 1:
        powers *= min(hidden, 1) if equal_degrees else hidden
    count = prod(choices.stop - choices.start for choices in (*sizes, *powers))
    within(count, MAX_ROWS, "the number of architectures in the box")

    def entry(line: int, cells: Sequence[str]) -> Entry:
        return Entry(line, cells, network(cells[0], cells[1] or None, ranks=ranks, bias=bias))

    def rows() -> Iterator[tuple[str, str]]:
        for chosen, raised in product(product(*sizes), product(*powers)):
            # In brackets, or a spreadsheet would read 2-3-1 as a date.
            yield str(list(chosen)), str(list(raised * hidden if equal_degrees else raised))

    numbered = enumerate(rows(), start=2)
    return Listing(("widths", "degrees"), [_guarded(entry, *row) for row in numbered])
