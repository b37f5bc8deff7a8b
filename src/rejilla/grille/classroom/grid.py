"""A teacher's list as rows and columns: its titles, its headings and the rows below them."""

import re
from itertools import takewhile
from typing import NamedTuple

from rejilla.base.documents import is_json
from rejilla.base.errors import InputError
from rejilla.base.messages import Option, quote, say
from rejilla.base.tables import (
    Cells,
    Column,
    Kind,
    Row,
    columns_of,
    rows_of,
    top_of,
)
from rejilla.base.text import filled_lines
from rejilla.grille.classroom.headings import are_headings
from rejilla.grille.classroom.separators import SAMPLED_ROWS, mostly, on_cut_cells, separator_of

_NO_SEPARATOR = "\x1f"
_TYPED_MARKS = ("\t", ";", ":", " - ", " – ", " — ", ",")  # As between a name and its message.
_BULLET = re.compile(r"(?:[-*•·–]|(\d{1,3})(?:\.-|[.)]))\s+")
_NUMBERS_FOR_MESSAGES = {(Kind.NUMBERS,), (Kind.TEXT, Kind.NUMBERS)}  # Alone, or after names.


class Grid(NamedTuple):
    columns: list[Column]
    titles: list[Row]
    headings: Row | None
    rows: list[Row]
    repeats: list[Row]
    """Later rows of headings, as a second table below the first has."""
    notes: tuple[str, ...] = ()


def grid_of(text: str, *, table: bool, lines: bool, header: bool | None, named: bool) -> Grid:
    """`table` says that a spreadsheet saved the text, and `named` that it has names in it."""
    if not lines and is_json(text):
        raise _no_list_but_json()
    if not lines and (separator := separator_of(text, is_saved=table)):
        rows = list(rows_of(text, separator))
        grid = _headed(_unaligned(rows) if separator == "\t" else rows, header)
        # With a third column to fall into, a message's own comma makes no cell too many.
        cuts = on_cut_cells(text, separator, grid.rows) if grid.columns[2:] else ()
        return grid._replace(notes=tuple(cuts))
    # A spreadsheet puts quotes around some cells of a lone column too.
    as_typed = (Row(number, [line]) for number, line in filled_lines(text))
    grid = _headed(list(rows_of(text, _NO_SEPARATOR) if table else as_typed), header)
    if lines:
        return grid
    grid = _without_bullets(grid, may_have_a_title=header is None)
    marks = (m for m in _TYPED_MARKS if mostly(m in row.cells[0] for row in grid.rows))
    if (mark := next(marks, None)) and named:
        return _parted_at(mark, grid, header)
    return grid._replace(notes=(*grid.notes, _may_have_names(mark))) if mark else grid


def _no_list_but_json() -> InputError:
    cause = say(
        "this looks like JSON; expected a message on each line, or a table of names and messages. "
        "If each line is one message, use {lines_option}",
        lines_option=Option("--lines"),
    )
    return InputError(cause, line=1)


def is_a_bullet(cell: str) -> bool:
    """A word processor's list has a tab after each of those."""
    return bool(_BULLET.fullmatch(cell + " ") or re.fullmatch(r"[a-z][.)]", cell))


def _unaligned(rows: list[Row]) -> list[Row]:
    """A typist lines columns up with more tabs on some rows than on others."""
    filled = [row._replace(cells=list(filter(None, row.cells))) for row in rows]
    are_ragged = len({len(row.cells) for row in rows}) > 1  # A spreadsheet's rows never are.
    are_pairs = all(len(row.cells) == 2 for row in filled) and all(row.cells[0] for row in rows)
    return filled if are_ragged and are_pairs else rows


def _headed(rows: list[Row], header: bool | None) -> Grid:
    sample = [row.cells for row in rows[:SAMPLED_ROWS]]
    top = top_of(sample, header, are_headings, _NUMBERS_FOR_MESSAGES)
    titles, headings = (rows[: top - 1], rows[top - 1]) if top else ([], None)
    if not top and header is None and mostly(not _is_alone(cells) for cells in sample):
        titles = list(takewhile(lambda row: _is_alone(row.cells), rows))
        top = len(titles)
    body, repeats = list[Row](), list[Row]()
    for row in rows[top:]:
        is_repeat = headings is not None and row.cells == headings.cells
        (repeats if is_repeat else body).append(row)
    cells = [row.cells for row in body[:SAMPLED_ROWS]]
    return Grid(
        columns_of(headings.cells if headings else [], cells), titles, headings, body, repeats
    )


def _is_alone(cells: Cells) -> bool:
    return sum(map(bool, cells)) == 1


def _parted_at(mark: str, grid: Grid, header: bool | None) -> Grid:
    """Typed lines as two columns. A heading without the mark is a title above them."""
    titles, rows = grid.titles, grid.rows
    if grid.headings and mark in grid.headings.cells[0]:
        rows = [grid.headings, *rows]
    elif grid.headings:
        titles, header = [*titles, grid.headings], False
    parted = _headed([_parted(row, mark) for row in rows], header)
    return parted._replace(titles=titles + parted.titles, repeats=grid.repeats, notes=grid.notes)


def _parted(row: Row, mark: str) -> Row:
    name, found, message = row.cells[0].partition(mark)
    return row._replace(cells=[name.strip(), message.strip()] if found else ["", name])


def _without_bullets(grid: Grid, *, may_have_a_title: bool) -> Grid:
    """Without the dashes that start every line below a title, or the numbers that count them."""
    first = grid.rows[: int(may_have_a_title)]
    titles = [row for row in first if not _BULLET.match(row.cells[0])]
    items = grid.rows[len(titles) :]
    bullets = [bullet for row in items if (bullet := _BULLET.match(row.cells[0]))]
    counts_up = all(bullet[1] in (None, str(place)) for place, bullet in enumerate(bullets, 1))
    if len(bullets) < max(2, len(items)) or not counts_up:
        return grid
    pairs = zip(items, bullets, strict=True)
    note = say(
        "The mark that starts each line, such as {found}, was left out; {lines_option} keeps it.",
        found=quote(bullets[0][0].strip()),
        lines_option=Option("--lines"),
    )
    rows = [row._replace(cells=[row.cells[0][bullet.end() :]]) for row, bullet in pairs]
    return grid._replace(titles=grid.titles + titles, rows=rows, notes=(note,))


def _may_have_names(mark: str) -> str:
    return say(
        "If a name stands before the first {mark} of each line, use {names_option} with `1`.",
        mark=quote(mark.strip(" ")),
        names_option=Option("--names"),
    )
