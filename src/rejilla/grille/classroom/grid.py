"""A teacher's list as rows and columns: whether it is a table at all, and where its headings are.

A message has commas and semicolons of its own. But a spreadsheet puts no space after those that
part its cells, and a writer does.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, quote, say
from rejilla.base.tables import (
    HEADER_ROWS,
    SEPARATORS,
    Cells,
    Column,
    Kind,
    Row,
    columns_of,
    rows_of,
    top_of,
)
from rejilla.base.text import filled_lines
from rejilla.grille.classroom.headings import are_headings, say_both

SAMPLED_ROWS = 250
_NO_SEPARATOR = "\x1f"
_TYPED_MARKS = ("\t", ";", ":", " - ", " – ", " — ", ",")  # As between a name and its message.
_BULLET = re.compile(r"(?:[-*•·–]|(\d{1,3})(?:\.-|[.)]))\s+")
_NUMBERS_FOR_MESSAGES = {(Kind.NUMBERS,), (Kind.TEXT, Kind.NUMBERS)}  # Alone, or after names.
_WITHIN_NAMES = {"de", "del", "la", "las", "los", "y", "da", "van", "von"}
_START_TEAMS = {"los", "las", "the", "equipo", "grupo", "mesa", "team", "group", "table"}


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
    if not lines and (separator := _separator(text, is_saved=table)):
        return _headed(list(rows_of(text, separator)), header)
    # A spreadsheet puts quotes around some cells of a lone column too.
    as_typed = (Row(number, [line]) for number, line in filled_lines(text))
    grid = _headed(list(rows_of(text, _NO_SEPARATOR) if table else as_typed), header)
    if lines:
        return grid
    grid = _without_bullets(grid)
    marks = (m for m in _TYPED_MARKS if _mostly(m in row.cells[0] for row in grid.rows))
    if (mark := next(marks, None)) and named:
        rows = [_parted(row, mark) for row in filter(None, [grid.headings, *grid.rows])]
        return _headed(rows, header)._replace(repeats=grid.repeats, notes=grid.notes)
    return grid._replace(notes=(*grid.notes, _may_have_names(mark))) if mark else grid


def _mostly(facts: Iterable[object]) -> bool:
    """Whether there are any, and half or more hold."""
    truths = list(map(bool, facts))
    return 2 * sum(truths) >= max(1, len(truths))


def _separator(text: str, *, is_saved: bool) -> str | None:
    """What parts the columns, if the text is a table."""
    lines = [re.sub('"[^"]*"', "q", line) for line in text.split("\n") if line.strip()]
    lines = lines[:SAMPLED_ROWS]
    sure = (each for each in SEPARATORS if any(map(say_both, _first_rows(text, each, HEADER_ROWS))))
    likely = (each for each in SEPARATORS if _parts_cells(lines, each, is_saved=is_saved))
    typed = (each for each in (";," if is_saved else ";") if _follows_names(text, each))
    return next(sure, None) or next(likely, None) or next(typed, None)


def _first_rows(text: str, separator: str, count: int) -> Iterator[Cells]:
    with suppress(InputError):  # Only the separator that is chosen gets to complain.
        yield from (row.cells for row in islice(rows_of(text, separator), count))


def _parts_cells(lines: Sequence[str], separator: str, *, is_saved: bool) -> bool:
    """Whether it stands in most lines as a spreadsheet would put it, and no writer."""
    before_a_cell = {
        "\t": r"\t.*\S",
        ";": r";[^\s;]",
        ",": r"(?<!\d),[^\s,]|,[^\s\d,]",  # Not in `3,5`.
        "|": r"\|.*\w",
    }[separator]
    parted = [re.search(before_a_cell, line) for line in lines]
    if separator == "\t":  # One at the end of every line may be no more than stray space.
        ends_a_row = any(parted) and all("\t" in line for line in lines)
    else:
        ends_a_row = _mostly(line.rstrip().endswith(separator) for line in lines)
    return _mostly(parted) or (is_saved and ends_a_row)


def _follows_names(text: str, separator: str) -> bool:
    """Whether each line is in two parts, as `Ana; ven pronto` is and `Ven ya; trae agua` is not."""
    rows = list(_first_rows(text, separator, SAMPLED_ROWS))
    if {len(cells) for cells in rows} != {2}:
        return False
    if separator == "," and all(a[-1:].isdigit() and b[:1].isdigit() for a, b in rows):
        return False  # As in `3,5`.
    return _mostly(_is_like_a_name(name) or not message[:1].islower() for name, message in rows)


def _is_like_a_name(cell: str) -> bool:
    first, *rest = cell.split() or [""]
    return first.lower() in _START_TEAMS or not any(w.islower() for w in set(rest) - _WITHIN_NAMES)


def is_a_bullet(cell: str) -> bool:
    """A word processor's list has a tab after each of those."""
    return bool(_BULLET.fullmatch(cell + " ") or re.fullmatch(r"[a-z][.)]", cell))


def _headed(rows: list[Row], header: bool | None) -> Grid:
    sample = [row.cells for row in rows[:SAMPLED_ROWS]]
    top = top_of(sample, header, are_headings, _NUMBERS_FOR_MESSAGES)
    titles, headings = (rows[: top - 1], rows[top - 1]) if top else ([], None)
    if not top and header is None and _mostly(not _is_alone(cells) for cells in sample):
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


def _parted(row: Row, mark: str) -> Row:
    name, found, message = row.cells[0].partition(mark)
    return row._replace(cells=[name.strip(), message.strip()] if found else ["", name])


def _without_bullets(grid: Grid) -> Grid:
    """Without the dashes that start every line, or the numbers that count them."""
    bullets = [bullet for row in grid.rows if (bullet := _BULLET.match(row.cells[0]))]
    counts_up = all(bullet[1] in (None, str(place)) for place, bullet in enumerate(bullets, 1))
    if len(bullets) < max(2, len(grid.rows)) or not counts_up:
        return grid
    pairs = zip(grid.rows, bullets, strict=True)
    note = say(
        "The mark that starts each line, such as {found}, was left out; {lines_option} keeps it.",
        found=quote(bullets[0][0].strip()),
        lines_option=Option("--lines"),
    )
    rows = [row._replace(cells=[row.cells[0][bullet.end() :]]) for row, bullet in pairs]
    return grid._replace(rows=rows, notes=(note,))


def _may_have_names(mark: str) -> str:
    return say(
        "If a name stands before the first {mark} of each line, use {names_option} with `1`.",
        mark=quote(mark.strip(" ")),
        names_option=Option("--names"),
    )
