"""The entries of a word list, in each layout that people have one in."""

import re
from collections.abc import Iterator
from itertools import islice

from rejilla.base.documents import is_json
from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.base.tables import HEADER_ROWS, SEPARATORS, is_number, on_joined_lines, rows_of
from rejilla.base.text import filled_lines, fold
from rejilla.codenames.words import hunspell, notes
from rejilla.codenames.words.columns import (
    SAMPLED_ROWS,
    WORD_HEADERS,
    Asked,
    heads_words,
    read_table,
)
from rejilla.codenames.words.entries import EVERY_COLUMN, WordList, is_one_word
from rejilla.codenames.words.jsonlist import read_json

# As in `- cat`, `1. cat`, `1- cat`, `a) cat`, `1.- cat` and `1.cat`.
_BULLET = re.compile(r"^(?:(?:[-*•·–]|\d+[.)-]|[a-z]\))\s+|\d+(?:\.-\s*|[.)])(?=[^\W\d]))")
_JOINS_NOTED = 3


def entries_of(text: str, asked: Asked, affixes: str) -> WordList:
    """What stands where a list has its words; commonest first if the list has counts."""
    found = WordList()
    if is_json(text):
        read_json(text, asked, found)
        return found
    text = _without_comments(text, found)
    sample = list(islice(_lines(text), SAMPLED_ROWS))
    if sample[1:] and hunspell.COUNT_LINE.fullmatch(sample[0]):
        hunspell.read_entries(islice(_lines(text), 1, None), affixes, found)
    elif _most(rf"{_BULLET.pattern}\D+$", sample) and not asked.column:
        _from_plain(text, sample, asked, found)
    elif separator := _separator(sample, asked):
        read_table(_cells_of(text, separator, sample, found), asked, found)
    elif _most(r"^[\d.,]+(?<!\.) +\D|\D +[\d.,]+$", sample):
        read_table(map(_split_at_numbers, _lines(text)), asked, found)
    elif sample[1:] and (separator := _sparse_separator(text, sample, asked)):
        read_table(_cells_of(text, separator, sample, found), asked, found)
    else:
        _from_plain(text, sample, asked, found)
    return found


def _without_comments(text: str, found: WordList) -> str:
    """Their lines stay, empty, so that the others keep their numbers."""

    def skipped(comment: re.Match[str]) -> str:
        found.skip("comment", comment[0].strip())
        return ""

    # `#,word` is a row of headings.
    return re.sub(r"(?m)^[ \t]*#(?![,;]).*", skipped, text) if "#" in text else text


def _lines(text: str) -> Iterator[str]:
    """A tab at the start of one is an empty first cell, and stays."""
    return (match[0].rstrip() for match in re.finditer(r"\t?\S.*", text))


def _most(pattern: str, sample: list[str]) -> bool:
    return 2 * sum(bool(re.search(pattern, line)) for line in sample) > len(sample)


def _separator(sample: list[str], asked: Asked) -> str | None:
    """What parts the columns, if these lines are a table and not words with commas between."""
    # In `word 1,234` the comma separates nothing.
    for separator in "\t;|" if _most(r"^[^\s,;]+\s+[\d.,]+$", sample) else "\t;|,":
        if len(sample) > 1 and _most(re.escape(separator), sample):
            rows = [list(filter(None, map(str.strip, line.split(separator)))) for line in sample]
            tabular = (
                len(set(map(len, rows))) == 1
                and len(rows[0]) > 1
                and not _most(f"[{separator}] ", sample)
            )
            named = any(
                heads_words(row, rows[:place], asked) or any(map(is_number, row))
                for place, row in enumerate(rows[:5])
            )
            return separator if tabular or named or asked.column or asked.header else None
    return None


def _sparse_separator(text: str, sample: list[str], asked: Asked) -> str | None:
    """What parts a table whose other columns are mostly empty, as one of remarks is.

    Only a row of headings, or a choice of column, tells that from words with commas between.
    """
    first_line = text.lstrip().partition("\n")[0]  # With the tabs of its empty cells.
    present = [each for each in SEPARATORS if each in text]
    for separator in present:
        cells = first_line.split(separator)
        if cells[1:] and (asked.header or heads_words(cells, [], asked)):
            return separator
    is_chosen = asked.names_a_column and _may_have(str(asked.column), sample)
    return present[0] if present and is_chosen else None


def _may_have(column: str, sample: list[str]) -> bool:
    """A script that names its tables' heading may be given a plain list too."""
    is_a_place = column.isdecimal() or len(column) == 1
    return is_a_place or any(fold(column) in fold(line) for line in sample[:HEADER_ROWS])


def _cells_of(text: str, separator: str, sample: list[str], found: WordList) -> Iterator[list[str]]:
    is_full = len({len(line.split()) for line in sample}) == 1
    indents = {match[1] for match in islice(re.finditer(r"(?m)^(\t*)\S", text), SAMPLED_ROWS)}
    if separator == "\t" and is_full and len(indents) > 1:
        # No cell is missing, so uneven tabs at the start of the lines only align them.
        text = re.sub(r"(?m)^\t\t+", "\t", text)
    joins = 0
    for row in rows_of(text, separator):
        if row.lines > 1 and (joins := joins + 1) <= _JOINS_NOTED:
            found.notes.append(on_joined_lines(row))
        yield row.cells


def _split_at_numbers(line: str) -> list[str]:
    """The fields of a line that has spaces between them; `ice cream 12` has two."""
    fields = line.split()
    words = [place for place, field in enumerate(fields) if not field[0].isdigit()]
    if len(fields) < 3 or not words:
        return fields
    first, end = words[0], words[-1] + 1
    return [*fields[:first], " ".join(fields[first:end]), *fields[end:]]


def _from_plain(text: str, sample: list[str], asked: Asked, found: WordList) -> None:
    """Words one a line or with commas between, perhaps with bullets and quotes."""
    marks = "[,;|\t]" if sample[1:] or re.search("[,;|\t]", "".join(sample)) else " "
    crowded = ""  # The first line with several entries.
    for line in _lines(text):
        entries = [line] if line.isalpha() else _entries_in(line, marks)
        found.words += entries
        crowded = crowded or (line if len(entries) > 1 else "")
    if _most(r"\w \w", found.words[:SAMPLED_ROWS]):
        phrase = next(word for word in found.words if " " in word)
        number = next(number for number, line in filled_lines(text) if phrase in line)
        cause = say(
            "expected one word a line, or commas between the words; found {found}",
            found=quote(phrase),
        )
        raise InputError(cause, line=number)
    if sample[1:] and found.words[1:]:
        _take_the_heading(asked, found)
    if sample[1:] and crowded and asked.column != EVERY_COLUMN:
        found.notes.append(notes.taken_whole(" ".join(_entries_in(crowded, marks))))
    elif asked.names_a_column and "heading" not in found.skipped:
        found.notes.append(notes.no_columns())


def _entries_in(line: str, marks: str) -> list[str]:
    # A spreadsheet's double quotes may stand around several entries. A single one may be a word's.
    bare = _BULLET.sub("", line.strip().removeprefix('"'))
    cells = (cell.strip(' []()"“”«»') for cell in re.split(marks, bare))
    return [
        cell[1:-1] if cell[0] in "'‘" and cell[-1] in "'’" else re.sub(r"/[A-Z0-9]*$", "", cell)
        for cell in filter(None, cells)
    ]


def _take_the_heading(asked: Asked, found: WordList) -> None:
    if asked.header is not None:
        if asked.header:
            found.skip("heading", found.words.pop(0))
        return
    # Titles may stand above it, and are skipped as no words.
    place = next((place for place, entry in enumerate(found.words) if is_one_word(entry)), 0)
    if _is_a_heading(first := found.words[place], asked.column):
        found.skip("heading", found.words.pop(place))
        found.notes.append(notes.taken_for_headings(first))
    elif place == 0:
        found.notes.append(notes.taken_for_a_word(first))


def _is_a_heading(entry: str, column: str | None) -> bool:
    """`word` is a word too, unless it is asked for as a column, or has a capital."""
    is_asked_for = column is not None and fold(entry) == fold(column)
    return is_asked_for or (fold(entry) in WORD_HEADERS and not entry.islower())
