"""Tables as people save or type them: their rows, their headings, and what each column holds.

Class lists and word lists are both read with this. Each knows its own headings and columns.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, listed, quote, say
from rejilla.base.text import fold

Cells = Sequence[str]

SEPARATORS = "\t;,|"  # The likeliest first: a comma may well be a message's own.
HEADER_ROWS = 10  # The headings may have a few rows of titles above them.
COLUMNS_NAMED = 12
TOTALS = {"total", "totals", "totales", "sum", "suma"}  # What a row that sums the others says.
MOSTLY = 0.8  # Of a column's cells.

_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*(?:[eE][-+]?\d+)? ?%?")
_DATE, _TIME = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}", r"\d\d?:\d\d[\d:.]*(?: ?[ap]\.? ?m\.?)?"
_ZONE = r"(?:Z| ?[A-Z]{0,4}[-+][\d:]+| (?-i:[A-Z]{3,4}))?"
_STAMP = re.compile(rf"{_DATE}|(?:{_DATE}[ T,]+)?{_TIME}{_ZONE}|\S+@\S+\.\w+", re.IGNORECASE)
# Excel's hint of its separator, and Markdown's fences and its rule under the headings.
_NO_ROW = re.compile(r"(?:sep=.|```\w*|\|?(?: ?:?-{3,}:? ?\|)+(?: ?:?-{3,}:?)?)\s*$")


class Row(NamedTuple):
    line: int
    cells: list[str]
    lines: int = 1
    """How many lines it takes. Quotes may hold line breaks."""


class Kind(Enum):
    EMPTY = auto()
    NUMBERS = auto()
    STAMPS = auto()
    """What a form adds to each answer: a date, a time or an e-mail address."""
    TEXT = auto()


class Column(NamedTuple):
    place: int
    heading: str
    cells: list[str]
    """Those of the first rows that are not empty."""
    kind: Kind

    @property
    def name(self) -> str:
        """Its heading, or else its number."""
        return self.heading or str(self.place + 1)

    def of(self, cells: Cells) -> str:
        return cells[self.place] if self.place < len(cells) else ""


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty, with no space around their cells."""
    lines = enumerate(io.StringIO(text), 1)
    for number, line in lines:
        if '"' in line:
            cells, taken = _quoted(number, line, (rest for _, rest in lines), separator)
        else:
            cells, taken = line.split(separator), 1
        cells = [cell.strip() for cell in cells]
        if any(cells) and not _NO_ROW.match(line):
            yield Row(number, cells, taken)


def _quoted(
    number: int, line: str, following: Iterator[str], separator: str
) -> tuple[list[str], int]:
    """The cells of a row with quotes in it, and how many lines it takes."""
    alone = csv.reader([line, ""], delimiter=separator, skipinitialspace=True)
    # Only a well-made cell may run on, or a stray quote would swallow the rows after it.
    lines = (each.rstrip() + "\n" for each in chain([line], following))
    running_on = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(alone)
        if alone.line_num == 1:
            return cells, 1
        if '"' in line.rstrip().split(separator)[:-1]:  # The sign itself, as lists of tokens have.
            return line.split(separator), 1
        return next(running_on), running_on.line_num
    except csv.Error:
        cause = say("a quote opens here and is never closed; close it, or take it out")
        raise InputError(cause, line=number) from None


def on_joined_lines(row: Row) -> str:
    """Two ditto marks make one cell of all that is between them."""
    return say(
        "Lines {first} to {last} were read as one row, because quotes join them.",
        first=row.line,
        last=row.line + row.lines - 1,
    )


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(_NUMBER.fullmatch(cell))


def _kind_of(cell: str) -> Kind:
    return Kind.STAMPS if _STAMP.fullmatch(cell) else Kind.NUMBERS if is_number(cell) else Kind.TEXT


def columns_of(headings: Cells, rows: Sequence[Cells], mostly: float = MOSTLY) -> list[Column]:
    """A column for each heading, and for each further cell that most rows have.

    It is of a kind other than text if at least the share `mostly` of its cells are.
    """
    columns = []
    for place in range(max(len(headings), _usual_width(rows))):
        cells = [row[place] for row in rows if place < len(row) and row[place]]
        kinds = Counter(map(_kind_of, cells)).most_common(1) or [(Kind.EMPTY, 0)]
        kind, count = kinds[0]
        heading = " ".join(headings[place].split()) if place < len(headings) else ""
        columns.append(
            Column(place, heading, cells, kind if count >= mostly * len(cells) else Kind.TEXT)
        )
    return columns


def _usual_width(rows: Sequence[Cells]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def top_of(
    rows: Sequence[Cells],
    header: bool | None,
    is_known: Callable[[Cells, bool], bool],
    numeric_layouts: Container[tuple[Kind, ...]] = (),
) -> int:
    """How many of the first rows are titles and the row of headings.

    `header` says whether there is such a row. Where that is open, it is one that `is_known`, or
    else has words above columns of numbers or dates. `is_known` is also told whether a row is the
    table's first, as taking a later one gives up those above it. In a table whose columns are
    one of the `numeric_layouts`, numbers are what is listed, and words above them are no sign.
    """
    if header is not None and not header:
        return 0
    filled = [list(filter(None, row)) for row in rows]
    # A title has one cell, and may well have a heading's words.
    least = min(2, _usual_width(filled))
    places = [place for place, cells in enumerate(filled[:HEADER_ROWS]) if len(cells) >= least]
    known = (place for place in places if is_known(rows[place], place == places[0]))
    above_data = (p for p in places[:2] if _heads_data(rows[p], rows[p + 1 :], numeric_layouts))
    return next(chain(known, above_data, places if header else ()), -1) + 1


def _heads_data(
    row: Cells, below: Sequence[Cells], numeric_layouts: Container[tuple[Kind, ...]]
) -> bool:
    columns = [each for each in columns_of(row, below) if each.kind is not Kind.EMPTY]
    if tuple(each.kind for each in columns) in numeric_layouts:
        return False
    data = [each for each in columns if each.kind is not Kind.TEXT]
    is_in_words = all(_kind_of(cell) is Kind.TEXT for cell in row)
    starts_next = bool(below) and all(_kind_of(c.of(below[0])) is c.kind for c in data)
    return is_in_words and starts_next and any(column.heading for column in data)


def words_of(heading: str) -> list[str]:
    """Without case, accents or signs."""
    return re.findall(r"[^\W_]+", fold(heading))


def columns_called(columns: Sequence[Column], name: str) -> list[Column]:
    """Those with this heading; failing that, the one with this number or a spreadsheet's letter."""
    by_heading = [each for each in columns if each.heading and fold(each.heading) == fold(name)]
    loosely = [each for each in columns if words_of(each.heading) == (words_of(name) or [name])]
    by_place = [c for c in columns if fold(name) in (str(c.place + 1), chr(ord("a") + c.place))]
    return by_heading or loosely or by_place


def in_words(names: Sequence[str]) -> str:
    """The names of some columns, for a message."""
    return listed(map(quote, names[:COLUMNS_NAMED]))


def no_such_column(found: str, names: Sequence[str], option: Option) -> InputError:
    cause = say(
        "there is no column {found}; the columns for {option} are {names}",
        found=quote(found),
        names=in_words(names),
        option=option,
    )
    return InputError(cause, line=1)
