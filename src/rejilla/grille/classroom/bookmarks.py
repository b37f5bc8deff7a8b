"""A list from an address of the page's second format, which holds no choices on how to read it.

Such an address must keep giving its set, so its list is read by the rules of its day, which never
change: a row with a known heading of messages, or else two cells on every row, or else lines.
"""

import csv
import io
import re

from rejilla.base.tables import Row, columns_of
from rejilla.base.text import fold
from rejilla.grille.classroom.grid import Grid
from rejilla.grille.classroom.roll import Entry, Reading

_HEADER_ROWS = 10
_MESSAGES = re.compile(
    r"(secret )?(messages?|mensajes?|text|texto|frase|phrase|sentence)( secreto)?"
)
_NAMES = re.compile(r"\b(names?|surname|pupil|student|nombres?|apellidos?|alumn\w+|estudiante)\b")


class _GaveNoSetError(Exception):
    """Those rules refuse the list, so there is nothing to keep, and today's may try."""


def as_bookmarked(text: str, *, table: bool) -> tuple[Grid, Reading]:
    """The names and the messages of that day, and a reading that leaves nothing open."""
    try:
        entries = _entries(text, table=table)
    except _GaveNoSetError:
        return Reading(table).grid(text), Reading(table)
    if entries is None:
        lines = Reading(lines=True, header=False)
        return lines.grid(text), lines
    # A lone cell keeps its spaces, which may take cells of the square.
    rows = [Row(line, [message, name] if name else [message]) for name, message, line in entries]
    grid = Grid(columns_of(["", ""], [row.cells for row in rows]), [], None, rows, [])
    return grid, Reading(table, header=False, messages="1", names="2")


def _entries(text: str, *, table: bool) -> list[Entry] | None:
    """Those of a table; None if each line is a message."""
    tables = {separator: _rows(text, separator) for separator in "\t;,"}
    for needs_names in (True, False):
        for rows in tables.values():
            if (entries := _under_headings(rows, needs_names=needs_names)) is not None:
                return entries
    for separator, rows in tables.items():
        if {len(row.cells) for row in rows} == {2} and (table or separator != ","):
            return [Entry(row.cells[0], row.cells[1], row.line) for row in rows]
    if table and any(row.cells[1:] for row in tables[";"] + tables["\t"]):
        raise _GaveNoSetError
    return None


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error:
        return []
    return [row for row in rows if any(row.cells)]


def _under_headings(rows: list[Row], *, needs_names: bool) -> list[Entry] | None:
    for place, row in enumerate(rows[:_HEADER_ROWS]):
        headings = list(enumerate(map(fold, row.cells)))
        messages = [column for column, heading in headings if _MESSAGES.fullmatch(heading)]
        names = [column for column, heading in headings if _NAMES.search(heading)]
        is_alone, below = len(headings) == 1, rows[place + 1 :]
        if not messages or (is_alone and place) or (needs_names and not names):
            continue
        if is_alone:
            return [Entry("", " ".join(each.cells), each.line) for each in below]
        if any(any(each.cells[len(headings) :]) for each in below):
            raise _GaveNoSetError
        names = names or [1 if messages[0] == 0 else 0]
        return [_entry(each, names, messages[0]) for each in below]
    return None


def _entry(row: Row, names: list[int], message: int) -> Entry:
    cells = dict(enumerate(row.cells))
    name = " ".join(cells.get(column, "") for column in names)
    return Entry(name.strip(), cells.get(message, ""), row.line)
