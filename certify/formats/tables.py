"""CSV tables as people and spreadsheets save them, and CSV that a spreadsheet opens as text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

from certify.formats.files import read_text
from certify.model.errors import InputError, expect
from certify.model.limits import within

MAX_ROWS = 10**6
# A table of one column takes the first, so that its cells may hold commas.
_DELIMITERS = "\t,;|"
_HEADER_LINES = 100
_HEADER_LENGTH = 10**5
_NUMBER = re.compile(r"[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?")


def column_key(name: str) -> str:
    """
    >>> column_key(" Dimension computed")
    'dimension_computed'
    """
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    """The line on which each row starts, and its cells up to the last that is not empty."""

    def column(self, keys: Collection[str], meaning: str, remedy: str = "keep one") -> int | None:
        """The one column that has any of these keys."""
        found = [at for at, name in enumerate(self.header) if column_key(name) in keys]
        names = " and ".join(repr(self.header[at]) for at in found)
        expect(len(found) <= 1, f"the columns {names} could each be {meaning}: {remedy}")
        return found[0] if found else None


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, or a quote that is never closed would swallow the rows after it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: a quoted cell is malformed ({error})") from None


def read_table(path: Path, needed: Sequence[str], known: Collection[str]) -> Table:
    """The header has a column with a `needed` key, and the most with `known` keys: a title above
    it may use such a word too."""
    lines = read_text(path).split("\n", _HEADER_LINES)
    best, start, delimiter = (0, 0), None, ","
    for number, separator in product(range(min(len(lines), _HEADER_LINES)), _DELIMITERS):
        keys = [column_key(c) for c in lines[number][:_HEADER_LENGTH].split(separator)]
        score = (len({*keys} & {*needed, *known}), len(keys))
        if any(key in needed for key in keys) and score > best:
            best, start, delimiter = score, number, separator
    if start is None:
        names = " or ".join(map(repr, needed))
        raise InputError(f"{path} has no header line with a column named {names}")
    text = "\n" * start + "\n".join(lines[start:])
    (_, header), *rows = islice((row for row in _rows(text, delimiter) if row[1]), MAX_ROWS + 2)
    within(len(rows), MAX_ROWS, f"the number of rows of {path}")
    expect(rows, f"{path} has no row below its header")
    return Table(header, rows)


def _cell(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    text = str(value)
    is_formula = text.lstrip()[:1] in ("=", "+", "-", "@") and not _NUMBER.fullmatch(text.strip())
    return f"'{text}" if is_formula else text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front.

    >>> csv_bytes([["=1+1", -2, None, True]])
    b"'=1+1,-2,,true\\r\\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")
