"""A teacher's messages: a list, or a spreadsheet's table of names and messages."""

import csv
import io
import re
from itertools import product
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import say
from rejilla.base.text import filled_lines, fold, tidy

MOST_PUPILS = 200
HEADER_ROWS = 10
_MESSAGE = re.compile(
    r"(secret )?(messages?|mensajes?|text|texto|frase|phrase|sentence)( secreto)?"
)
_NAME = re.compile(
    r".*\b(names?|surname|pupil|student|nombres?|apellidos?|alumn\w+|estudiante)\b.*"
)
Rows = list[tuple[int, list[str]]]


class Entry(NamedTuple):
    name: str
    message: str
    line: int


def read_roll(text: str, *, table: bool = False) -> tuple[list[Entry], str]:
    """The entries, and a sentence that says how they were read.

    Without a header, commas part a name from its message only if the text is known to be a `table`.
    """
    text = tidy(text)
    entries = _from_a_table(text, is_known=table)
    if entries is None:
        entries = [Entry("", line.strip(), number) for number, line in filled_lines(text)]
    if not 1 <= len(entries) <= MOST_PUPILS:
        cause = say(
            "found {count} messages; expected 1 to {most}", count=len(entries), most=MOST_PUPILS
        )
        raise InputError(cause, line=1)
    if any(entry.name for entry in entries):
        return entries, say("Messages read, each with a name: {count}.", count=len(entries))
    return entries, say("Messages read, one to a line, with no names: {count}.", count=len(entries))


def _from_a_table(text: str, *, is_known: bool) -> list[Entry] | None:
    tables = {delimiter: _rows(text, delimiter) for delimiter in "\t;,"}
    # A title may look like a header, so one that has both columns comes first.
    for both, rows in product((True, False), tables.values()):
        if (entries := _under_header(rows, both)) is not None:
            return entries
    for delimiter, rows in tables.items():
        if {len(cells) for _, cells in rows} == {2} and (is_known or delimiter != ","):
            return [Entry(name, message, line) for line, (name, message) in rows]
    if is_known and any(len(cells) > 1 for _, cells in tables[";"] + tables["\t"]):
        raise InputError(
            say("cannot tell which column has the messages; expected a header with `Message`"),
            line=1,
        )
    return None


def _rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error:
        return []
    return [row for row in rows if any(row[1])]


def _under_header(rows: Rows, both: bool) -> list[Entry] | None:
    for place, (_, cells) in enumerate(rows[:HEADER_ROWS]):
        heads = [fold(cell) for cell in cells]
        column = next((n for n, head in enumerate(heads) if _MESSAGE.fullmatch(head)), None)
        if column is None or (place and len(heads) == 1):
            continue
        names = [n for n, head in enumerate(heads) if _NAME.fullmatch(head)]
        if both and not names:
            continue
        names = names or [n for n in range(len(heads)) if n != column][:1]
        entries = []
        for line, row in rows[place + 1 :]:
            if len(heads) > 1 and any(row[len(heads) :]):
                cause = say("this row has more cells than the header; put its message in quotes")
                raise InputError(cause, line=line)
            row = [" ".join(row)] if len(heads) == 1 else row + [""] * len(heads)
            entries.append(Entry(" ".join(row[n] for n in names).strip(), row[column], line))
        return entries
    return None
