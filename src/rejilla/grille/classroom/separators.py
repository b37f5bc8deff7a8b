"""What parts the columns of a teacher's list, if anything does.

A message has commas and semicolons of its own. But a spreadsheet puts no space after those that
part its cells, and a writer does.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.base.tables import HEADER_ROWS, SEPARATORS, Cells, Row, rows_of
from rejilla.grille.classroom.headings import say_both

SAMPLED_ROWS = 250
_WITHIN_NAMES = {"de", "del", "la", "las", "los", "y", "da", "van", "von"}
_START_TEAMS = {"los", "las", "the", "equipo", "grupo", "mesa", "team", "group", "table"}


def mostly(facts: Iterable[object]) -> bool:
    """Whether there are any, and half or more hold."""
    truths = list(map(bool, facts))
    return 2 * sum(truths) >= max(1, len(truths))


def _unquoted(line: str) -> str:
    """With one letter in place of whatever is in quotes."""
    return re.sub('"[^"]*"', "q", line)


def separator_of(text: str, *, is_saved: bool) -> str | None:
    """What parts the columns, if the text is a table."""
    lines = [_unquoted(line) for line in text.split("\n") if line.strip()]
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
        ends_a_row = mostly(line.rstrip().endswith(separator) for line in lines)
    return mostly(parted) or (is_saved and ends_a_row)


def _follows_names(text: str, separator: str) -> bool:
    """Whether each line is in two parts, as `Ana; ven pronto` is and `Ven ya; trae agua` is not."""
    rows = list(_first_rows(text, separator, SAMPLED_ROWS))
    if {len(cells) for cells in rows} != {2}:
        return False
    if separator == "," and all(a[-1:].isdigit() and b[:1].isdigit() for a, b in rows):
        return False  # As in `3,5`.
    return mostly(_is_like_a_name(name) or not message[:1].islower() for name, message in rows)


def _is_like_a_name(cell: str) -> bool:
    first, *rest = cell.split() or [""]
    return first.lower() in _START_TEAMS or not any(w.islower() for w in set(rest) - _WITHIN_NAMES)


def on_cut_cells(text: str, separator: str, rows: Sequence[Row]) -> Iterator[str]:
    """Where only some rows have a space after a separator, a writer may have put it there."""
    if separator not in ",;":
        return
    lines = [_unquoted(line).rstrip() for line in text.split("\n")]
    spaced = [row for row in rows if f"{separator} " in lines[row.line - 1]]
    if len(spaced) == len(rows):
        return
    for row in spaced:
        yield say(
            "Line {line} was split at a {mark} with a space after it; if that is part of a name "
            "or a message, put it all in quotes.",
            line=row.line,
            mark=quote(separator),
        )
