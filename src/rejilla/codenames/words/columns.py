"""Which column of a table holds its words, and which one says how common they are."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, say
from rejilla.base.tables import (
    HEADER_ROWS,
    TOTALS,
    Cells,
    Column,
    Kind,
    columns_called,
    columns_of,
    in_words,
    is_number,
    no_such_column,
    top_of,
    words_of,
)
from rejilla.base.text import fold
from rejilla.codenames.words import notes
from rejilla.codenames.words.entries import EVERY_COLUMN, WordList, is_one_word

SAMPLED_ROWS = 200
_OVER_HALF = 0.501  # Of a column of counts, which may have many a `n/a`.
WORD_HEADERS = {"word", "words", "palabra", "palabras", "vocablo", "vocablos"}
_OTHER_WORD_HEADERS = {"lemma", "lema", "term", "termino", "token", "forma", "name", "nombre"}
_COUNT_HEADERS = re.compile(r"count|freq|frec|veces|occurr|ocurr|aparici|total|zipf")
_RANK_HEADERS = {"rank", "rango", "orden", "posicion", "puesto", "id", "n", "no", "#", "index"}
_LENGTH_HEADERS = {"letras", "letters", "length", "longitud", "silabas", "syllables"}


class Asked(NamedTuple):
    """What the user says of a list."""

    column: str | None
    header: bool | None

    @property
    def names_a_column(self) -> bool:
        return bool(self.column) and self.column != EVERY_COLUMN


def read_table(rows: Iterable[Cells], asked: Asked, found: WordList) -> None:
    """Add the words of one column, commonest first if another column says which those are."""
    rest: Iterator[Cells] = filter(any, rows)
    sample = list(islice(rest, SAMPLED_ROWS))
    top = _top_of(sample, asked)
    for row in sample[:top]:
        found.skip("heading", " ".join(row).strip())
    headings = list(sample[top - 1] if top else [])
    if asked.names_a_column:  # It may be one that few rows reach.
        headings += [""] * (max(map(len, sample), default=0) - len(headings))
    columns = columns_of(headings, sample[top:], _OVER_HALF)
    body: Iterator[Cells] = chain(sample[top:], rest)
    is_whole = asked.column == EVERY_COLUMN or all(each.kind is not Kind.TEXT for each in columns)
    chosen = None if is_whole else _word_column(columns, asked.column)
    if sample and asked.header is None:
        found.notes += _on_the_top(sample, top, chosen)
    if not chosen:
        found.words += (cell for row in body for cell in row if cell)
        return
    found.column = chosen.name
    if not asked.column:
        body = _noting_other_words(body, chosen, found)
    _read_column(body, chosen, _order_column(columns, found), found)


def _on_the_top(sample: Sequence[Cells], top: int, chosen: Column | None) -> Iterator[str]:
    if top:
        yield notes.taken_for_headings(" ".join(sample[top - 1]).strip())
    elif any(map(is_one_word, [chosen.of(sample[0])] if chosen else sample[0])):
        yield notes.taken_for_a_word(" ".join(sample[0]).strip())


def _top_of(sample: Sequence[Cells], asked: Asked) -> int:
    def is_known(row: Cells, is_first: bool) -> bool:
        above = sample[: sample.index(row)]
        is_asked = bool(asked.column) and fold(str(asked.column)) in map(fold, row)
        has_counts = any(is_number(cell) for each in [*above, row] for cell in each)
        return (is_asked or heads_words(row, above, asked)) and not has_counts

    if asked.header is False:
        return 0
    # One word above wider rows may head the first column alone, where a phrase is a title.
    lone_cells = takewhile(lambda row: sum(map(bool, row)) == 1, sample[:HEADER_ROWS])
    for top, row in enumerate(lone_cells, 1):
        if is_one_word("".join(row)) and ((asked.header and top == 1) or is_known(row, True)):
            return top_of(sample, None, is_known) or top
    return top_of(sample, asked.header, is_known) or _above_the_numbers(sample)


def _above_the_numbers(sample: Sequence[Cells]) -> int:
    """How many rows end with the last that has words where the counts or the ranks will be."""
    first = next((place for place, row in enumerate(sample) if any(map(is_number, row))), 0)
    for top in range(min(first, HEADER_ROWS), 0, -1):
        above = (
            cell
            for cell, below in zip(sample[top - 1], sample[first], strict=False)
            if is_number(below)
        )
        if any(above):
            return top
    return 0


def _noting_other_words(rows: Iterator[Cells], chosen: Column, found: WordList) -> Iterator[Cells]:
    """The same rows, with a note of the first word that is not in the `chosen` column."""
    for row in rows:
        yield row
        for place, cell in enumerate(row):
            if place != chosen.place and not cell.isdecimal() and is_one_word(cell):
                found.notes.append(notes.left_in_other_columns(cell))
                yield from rows
                return


def _read_column(rows: Iterable[Cells], chosen: Column, by: Column | None, found: WordList) -> None:
    """Add the words of the `chosen` column, in the order of the column `by`."""
    counts = []
    for row in rows:
        if word := chosen.of(row):
            found.words.append(word)
            count = by.of(row) if by else ""
            counts.append(int(count) if count.isdecimal() and len(count) < 19 else count)
        else:
            found.skip("no entry", " ".join(row))
    if by:
        _sort(found, _numbers(counts))


def heads_words(row: Cells, above: Sequence[Cells], asked: Asked) -> bool:
    """Whether a row names a column of words.

    `name` and `word` are in many a list. So only a heading with a capital may have a row of words
    above it, such as `Topic,Animals`, and then only one.
    """
    names = {" ".join(words_of(cell)) for cell in row}
    if any(map(is_number, row)) or not names & (WORD_HEADERS | _OTHER_WORD_HEADERS):
        return False
    least = min(2, sum(map(bool, row)))  # A lone word above a wider row is its title.
    filled = (list(filter(None, each)) for each in above)
    rows_of_words = sum(len(cells) >= least and all(map(is_one_word, cells)) for cells in filled)
    has_a_capital = not "".join(row).islower()
    return rows_of_words <= (1 if has_a_capital and not asked.header else 0)


def _word_column(columns: Sequence[Column], name: str | None) -> Column:
    textual = [each for each in columns if each.kind is Kind.TEXT]
    plainly, perhaps = (
        [each for each in textual if " ".join(words_of(each.heading)) in headings]
        for headings in (WORD_HEADERS, _OTHER_WORD_HEADERS)
    )
    fitting = columns_called(columns, name) if name else plainly or perhaps or textual
    if name and not fitting:
        raise no_such_column(name, [each.name for each in columns], Option("--column"))
    if len(fitting) == 1:
        return fitting[0]
    cause = say(
        "the columns {names} may each hold the words; choose one with {column_option}, by its "
        "heading or its number, or `all`",
        names=in_words([each.name for each in fitting]),
        column_option=Option("--column"),
    )
    raise InputError(cause, line=1)


def _order_column(columns: Sequence[Column], found: WordList) -> Column | None:
    """The one column of counts, or else of ranks; with several that may be, the order stays."""
    numeric = [each for each in columns if each.kind is Kind.NUMBERS]
    ranks = list(filter(_is_rank, numeric))
    others = [c for c in numeric if c not in ranks and fold(c.name) not in _LENGTH_HEADERS]
    counts = [each for each in others if _COUNT_HEADERS.search(fold(each.name))][:1] or others
    if len(counts) != 1 and not ranks:
        return None
    found.order, column = ("count", counts[0]) if len(counts) == 1 else ("rank", ranks[0])
    found.order_column = column.name
    return column


def _is_rank(column: Column) -> bool:
    run = [str(number) for number in range(1, len(column.cells) + 1)]
    counts_up = column.place == 0 and [cell.rstrip(".") for cell in column.cells] == run
    return counts_up or fold(column.name) in _RANK_HEADERS


def _sort(found: WordList, values: list[float | None]) -> None:
    """Put the words in order of their values, less a last row that sums them. Blanks go last."""
    if len(values) > 1 and fold(found.words[-1]) in TOTALS:
        total = sum(filter(None, values)) - (values[-1] or 0)
        if math.isclose(total, values[-1] or 0, rel_tol=0.01):
            found.skip("total", found.words.pop())
            values.pop()
    import numpy as np

    keys = np.array(values, float) * (-1 if found.order == "count" else 1)
    found.words = np.array(found.words, object)[np.argsort(keys, kind="stable")].tolist()


def _numbers(cells: Sequence[int | str]) -> list[float | None]:
    """A column's values. Its points and commas group thousands if they can all be doing so."""
    written = {cell: re.sub(r"[' %]", "", cell) for cell in cells if isinstance(cell, str)}
    written = {cell: text for cell, text in written.items() if is_number(cell)}
    grouped = all(re.fullmatch(r"\d+|[1-9]\d{0,2}([.,]\d{3})+", t) for t in written.values())
    marks = "[.,]" if grouped else r"[.,](?=.*[.,])"
    value = {cell: float(re.sub(marks, "", t).replace(",", ".")) for cell, t in written.items()}
    return [value.get(cell) if isinstance(cell, str) else cell for cell in cells]
