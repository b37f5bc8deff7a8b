"""The names and the messages in a teacher's list, and what was assumed in reading them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, quote, say
from rejilla.base.tables import (
    Column,
    Kind,
    Row,
    columns_called,
    in_words,
    no_such_column,
    on_joined_lines,
)
from rejilla.base.text import fold, tidy
from rejilla.grille.classroom.grid import Grid, grid_of, is_a_bullet
from rejilla.grille.classroom.headings import (
    is_like_a_label,
    mentions_messages,
    mentions_names,
    says_messages,
    says_names,
)

MOST_PUPILS = 200
NO_COLUMN = "none"


class Reading(NamedTuple):
    """What the teacher says of a list. What is left open is guessed, and a note says how."""

    table: bool = False
    """Whether a spreadsheet saved it."""
    lines: bool = False
    header: bool | None = None
    names: str | None = None
    messages: str | None = None

    def grid(self, text: str) -> Grid:
        named = self.names is not None and fold(self.names) != NO_COLUMN
        if self.lines and (named or self.messages):
            raise InputError(
                say(
                    "with {lines_option} there are no columns to choose; leave out {names_option} "
                    "and {messages_option}",
                    lines_option=Option("--lines"),
                    names_option=Option("--names"),
                    messages_option=Option("--messages"),
                )
            )
        return grid_of(
            tidy(text), table=self.table, lines=self.lines, header=self.header, named=named
        )


class Entry(NamedTuple):
    name: str
    message: str
    line: int


class Roll(NamedTuple):
    entries: list[Entry]
    notes: list[str]
    """First how many were read, and then each thing that was assumed."""


def roll_of(grid: Grid, reading: Reading) -> Roll:
    if not 1 <= (count := len(grid.rows)) <= MOST_PUPILS:
        cause = say("found {count} messages; expected 1 to {most}", count=count, most=MOST_PUPILS)
        raise InputError(cause, line=grid.rows[MOST_PUPILS].line if count else 1)
    _refuse_stray_cells(grid)
    names = _chosen_names(grid, reading.names) if reading.names else None
    if reading.messages:
        messages = _named(grid, reading.messages, Option("--messages"))
    else:
        messages = _likeliest_messages(grid, [c for c in grid.columns if c not in (names or [])])
    if names is None:
        names = _likeliest_names([each for each in grid.columns if each is not messages])
    entries = [Entry(_cells(row, names), _cells(row, [messages]), row.line) for row in grid.rows]
    _refuse_missing_messages(grid, messages, reading)
    joins = (on_joined_lines(row) for row in grid.rows if row.lines > 1)
    notes = [_count(entries), *_on_the_top(grid, reading), *grid.notes, *joins]
    notes += [*_on_odd_rows(grid, entries), *_on_what_is_left_out(grid, [*names, messages])]
    if len(grid.columns) > 1 and not (reading.names and reading.messages):
        notes.insert(1, _on_the_columns(names, messages))
    return Roll(entries, notes)


def _cells(row: Row, columns: Sequence[Column]) -> str:
    """A typed line stays as it is. A table's cells may hold line breaks, and lose them."""
    text = " ".join(column.of(row.cells) for column in columns)
    return text if len(row.cells) == row.lines == 1 else " ".join(text.split())


def _refuse_stray_cells(grid: Grid) -> None:
    width = len(grid.headings.cells if grid.headings else grid.columns)
    for row in (row for row in grid.rows if any(row.cells[width:])):
        cause = say(
            "this row has more cells than the others; put its message in straight quotes, or use "
            "{lines_option} if each line is one message",
            lines_option=Option("--lines"),
        )
        raise InputError(cause, line=row.line)


def _refuse_missing_messages(grid: Grid, messages: Column, reading: Reading) -> None:
    for row in (row for row in grid.rows if not messages.of(row.cells)):
        found = {"text": _shown(row), "column": quote(messages.name)}
        in_a_sheet = say(
            "the row {text} has no message in column {column}; write one, or delete the row. "
            "A merged cell counts only in its first row, and a formula's error is empty",
            **found,
        )
        as_typed = say(
            "the row {text} has no message in column {column}; write one, delete the row, or use "
            "{lines_option} if each line is one message",
            lines_option=Option("--lines"),
            **found,
        )
        raise InputError(in_a_sheet if reading.table else as_typed, line=row.line)


def _chosen_names(grid: Grid, name: str) -> list[Column]:
    wants_none = fold(name) == NO_COLUMN and not columns_called(grid.columns, name)
    return [] if wants_none else [_named(grid, name, Option("--names"))]


def _named(grid: Grid, name: str, option: Option) -> Column:
    if found := columns_called(grid.columns, name):
        return found[0]
    raise no_such_column(name, [column.name for column in grid.columns], option)


def _likeliest_messages(grid: Grid, columns: Sequence[Column]) -> Column:
    """By its heading; else the only one that is left, or the second of two."""
    headed = [each for each in columns if says_messages(each.heading)]
    # The same heading twice is two tables side by side.
    if headed and len({fold(each.heading) for each in headed}) == len(headed):
        return headed[0]
    for fitting in _guesses(columns, names_are_chosen=len(columns) < len(grid.columns)):
        if len(fitting) == 1:
            return fitting[0]
    if len(grid.columns) == len(columns) == 1 and columns[0].kind is Kind.STAMPS:
        return columns[0]  # With nothing beside them, times or dates are the messages.
    raise InputError(_why_no_messages(grid), line=(grid.headings or grid.rows[0]).line)


def _guesses(columns: Sequence[Column], *, names_are_chosen: bool) -> list[list[Column]]:
    """Sets of columns that may have the messages, the likeliest first."""
    filled = [each for each in columns if each.kind in (Kind.TEXT, Kind.NUMBERS)]
    asked_for = [each for each in filled if mentions_messages(each.heading)]
    unnamed = [each for each in filled if not mentions_names(each.heading)]
    texts = [each for each in unnamed if each.kind is Kind.TEXT]
    if names_are_chosen or len(unnamed) < len(filled):
        return [asked_for, unnamed, texts]
    return [asked_for, unnamed, unnamed[1:], texts[1:], texts]  # The first may have the names.


def _why_no_messages(grid: Grid) -> str:
    names = in_words([column.name for column in grid.columns])
    if all(says_names(column.heading) for column in grid.columns):
        return say("the list has only names, in {names}; add a column of messages", names=names)
    if len(grid.columns) == 1:
        return say("the list has only one column; put a `;` between each name and its message")
    return say(
        "cannot tell which of the columns {names} has the messages; choose one with "
        "{messages_option}, or use {lines_option} if each line is one message",
        names=names,
        messages_option=Option("--messages"),
        lines_option=Option("--lines"),
    )


def _likeliest_names(columns: Sequence[Column]) -> list[Column]:
    """All that their headings name, such as names and surnames; else the first that may be."""
    texts, numbers = ([c for c in columns if c.kind is kind] for kind in (Kind.TEXT, Kind.NUMBERS))
    plainly = [each for each in texts if says_names(each.heading)]
    headed = plainly or [each for each in texts if mentions_names(each.heading)]
    once = list({fold(each.heading): each for each in reversed(headed)}.values())
    others = [each for each in texts + numbers if not all(map(is_a_bullet, each.cells))]
    return sorted(once) or others[:1]


def _count(entries: Sequence[Entry]) -> str:
    if all(entry.name for entry in entries):
        return say("Messages read, each with a name: {count}.", count=len(entries))
    if any(entry.name for entry in entries):
        return say("Messages read, some with a name: {count}.", count=len(entries))
    return say("Messages read, with no names: {count}.", count=len(entries))


def _on_the_columns(names: Sequence[Column], messages: Column) -> str:
    options = {
        "names_option": Option("--names"),
        "messages_option": Option("--messages"),
        "lines_option": Option("--lines"),
    }
    if not names:
        return say(
            "The messages are from column {messages}; {names_option}, {messages_option} or "
            "{lines_option} changes that.",
            messages=quote(messages.name),
            **options,
        )
    return say(
        "The names are from column {names}, and the messages from {messages}; {names_option}, "
        "{messages_option} or {lines_option} changes that.",
        names=in_words([column.name for column in names]),
        messages=quote(messages.name),
        **options,
    )


def _on_the_top(grid: Grid, reading: Reading) -> Iterator[str]:
    for row in grid.titles:
        yield say("Line {line} was left out as a title: {text}.", line=row.line, text=_shown(row))
    is_below_titles = bool(grid.headings and grid.titles)
    if reading.header is not None and not is_below_titles:
        return
    if grid.headings:
        yield say(
            "Line {line} was taken for headings; if it is a message, use {no_header_option}.",
            line=grid.headings.line,
            no_header_option=Option("--no-header"),
        )
    else:
        yield say(
            "Line {line} was taken for a message; if it has headings, use {header_option}.",
            line=grid.rows[0].line,
            header_option=Option("--header"),
        )


def _on_odd_rows(grid: Grid, entries: Sequence[Entry]) -> Iterator[str]:
    """A total, a footer or another table's top stands apart from the pupils, or has a label."""
    for row in grid.repeats:
        yield say("Line {line} was left out, as it repeats the headings.", line=row.line)
    next_lines = {grid.rows[0].line, *(row.line + row.lines for row in grid.rows + grid.repeats)}
    apart = {row.line for row in grid.rows} - next_lines
    labelled = {entry.line for entry in entries if is_like_a_label(entry.name)}
    odd = {line for lines in (apart, labelled) if 2 * len(lines) < len(entries) for line in lines}
    for row in (row for row in grid.rows if row.line in odd):
        yield say(
            "Line {line}, {text}, was taken for a message; if it is not one, delete it.",
            line=row.line,
            text=_shown(row),
        )


def _on_what_is_left_out(grid: Grid, used: Sequence[Column]) -> Iterator[str]:
    """A message with a stray separator in it runs on into the next column."""
    for column in (each for each in grid.columns if each.kind is Kind.TEXT and each not in used):
        row = next(row for row in grid.rows if column.of(row.cells))
        if not is_a_bullet(text := column.of(row.cells)):
            yield say(
                "Column {name} was left out, with text such as {text} on line {line}.",
                name=quote(column.name),
                text=quote(text),
                line=row.line,
            )


def _shown(row: Row) -> str:
    return quote(" ".join(filter(None, row.cells)))
