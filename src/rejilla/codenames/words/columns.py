"""Which column of a table holds its words, and which one says how common they are."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, listed, quote, say
from rejilla.base.text import fold
from rejilla.codenames.words.entries import EVERY_COLUMN, WordList

Row = Sequence[str]

SAMPLED_ROWS = 200
HEADER_ROWS = 5  # A header may have a few rows of titles above it.
WORD_HEADERS = {"word", "words", "palabra", "palabras", "vocablo", "vocablos"}
_OTHER_WORD_HEADERS = {"lemma", "lema", "term", "termino", "token", "forma", "name", "nombre"}
_COUNT_HEADERS = re.compile(r"count|freq|frec|veces|occurr|ocurr|aparici|total|zipf")
_RANK_HEADERS = {"rank", "rango", "orden", "posicion", "puesto", "id", "n", "no", "#", "index"}
_LENGTH_HEADERS = {"letras", "letters", "length", "longitud", "silabas", "syllables"}
_TOTALS = {"total", "totals", "totales", "sum", "suma"}
_NUMBER = re.compile(r"[-+]?\d[\d.,' ]*(?:[eE][-+]?\d+)? ?%?")


class _Columns(NamedTuple):
    """What the first rows of a table say of its columns."""

    top: int
    """How many rows are titles and the header."""
    names: list[str]
    cells: list[list[str]]
    numeric: list[int]
    textual: list[int]


def read_table(rows: Iterable[Row], column: str | None, found: WordList) -> None:
    """Add the words of one column, commonest first if another column says which those are."""
    rest: Iterator[Row] = filter(any, rows)
    sample: list[Row] = [[cell.strip() for cell in row] for row in islice(rest, SAMPLED_ROWS)]
    if not sample:
        return
    columns = _columns_of(sample, column)
    for row in sample[: columns.top]:
        found.skip("heading", " ".join(row).strip())
    body = chain(sample[columns.top :], rest)
    if column == EVERY_COLUMN or not columns.textual:
        found.words += (cell.strip() for row in body for cell in row if cell.strip())
        return
    chosen = _word_column(columns.names, columns.textual, column)
    found.column = columns.names[chosen]
    _read_column(body, chosen, _order_column(columns, found), found)


def _columns_of(sample: Sequence[Row], column: str | None) -> _Columns:
    widths = Counter(map(len, sample))
    width = max(widths, key=lambda width: (widths[width], width))
    top = _header_end(sample, width, column)
    header = sample[top - 1] if top else []
    names = [_cell(header, place) or str(place + 1) for place in range(width)]
    cells = [[cell for row in sample[top:] if (cell := _cell(row, p))] for p in range(width)]
    numeric = [p for p, some in enumerate(cells) if 2 * sum(map(is_number, some)) > len(some)]
    textual = [p for p, some in enumerate(cells) if some and p not in numeric]
    return _Columns(top, names, cells, numeric, textual)


def _read_column(rows: Iterable[Row], chosen: int, by: int | None, found: WordList) -> None:
    """Add the words of the `chosen` column, in the order of the column `by`."""
    counts = []
    for row in rows:
        if word := _cell(row, chosen):
            found.words.append(word)
            count = "" if by is None else _cell(row, by)
            counts.append(int(count) if count.isdecimal() and len(count) < 19 else count)
        else:
            found.skip("no entry", " ".join(row))
    if by is not None:
        _sort(found, _numbers(counts))


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(_NUMBER.fullmatch(cell.strip()))


def has_word_header(row: Row) -> bool:
    """Whether a row names a column of words."""
    names = {fold(cell.strip()) for cell in row}
    return not any(map(is_number, row)) and bool(names & (WORD_HEADERS | _OTHER_WORD_HEADERS))


def _cell(row: Row, place: int) -> str:
    return row[place].strip() if place < len(row) else ""


def _header_end(sample: Sequence[Row], width: int, column: str | None) -> int:
    """How many rows at the top are titles and the header."""
    head = sample[:HEADER_ROWS]
    first_number = next((n for n, row in enumerate(sample) if any(map(is_number, row))), 0)
    for place, row in enumerate(head[: first_number or None], 1):
        asked = column and not column.isdecimal() and fold(column) in map(fold, row)
        if (asked or has_word_header(row)) and len(row) >= width:
            return place
    # Words above a column of numbers are its heading; a row whose number is blank has none.
    for place in range(min(first_number, HEADER_ROWS), 0, -1):
        numbers = [p for p, cell in enumerate(sample[first_number]) if is_number(cell)]
        if all(_cell(sample[place - 1], p) for p in numbers):
            return place
    return 0


def _word_column(names: list[str], textual: list[int], column: str | None) -> int:
    if column:
        fits = [p for p, name in enumerate(names) if fold(column) in (fold(name), str(p + 1))]
    else:
        fits = [p for p in textual if fold(names[p]) in WORD_HEADERS]
        fits = fits or [p for p in textual if fold(names[p]) in _OTHER_WORD_HEADERS] or textual
    if len(fits) == 1:
        return fits[0]
    raise no_column([names[place] for place in fits or range(len(names))], column)


def no_column(names: Sequence[str], column: str | None) -> InputError:
    """The complaint about a column that is not there, or that must be chosen."""
    shown = listed(map(quote, names[:12]))
    if column:
        cause = say(
            "there is no column {found}; the columns for {column_option} are {names}",
            found=quote(column),
            names=shown,
            column_option=Option("--column"),
        )
    else:
        cause = say(
            "the columns {names} may each hold the words; choose one with {column_option}, by its "
            "heading or its number, or `all`",
            names=shown,
            column_option=Option("--column"),
        )
    return InputError(cause, line=1)


def _order_column(columns: _Columns, found: WordList) -> int | None:
    """The one column of counts, or else of ranks; with several that may be, the order stays."""
    names, cells, numeric = columns.names, columns.cells, columns.numeric

    def is_rank(place: int) -> bool:
        run = [str(number) for number in range(1, len(cells[place]) + 1)]
        counts_up = place == 0 and [cell.rstrip(".") for cell in cells[place]] == run
        return counts_up or fold(names[place]) in _RANK_HEADERS

    ranks = list(filter(is_rank, numeric))
    others = [p for p in numeric if p not in ranks and fold(names[p]) not in _LENGTH_HEADERS]
    counts = [p for p in others if _COUNT_HEADERS.search(fold(names[p]))][:1] or others
    if len(counts) != 1 and not ranks:
        return None
    found.order, place = ("count", counts[0]) if len(counts) == 1 else ("rank", ranks[0])
    found.order_column = names[place]
    return place


def _sort(found: WordList, values: list[float | None]) -> None:
    """Put the words in order of their values, less a last row that sums them. Blanks go last."""
    if len(values) > 1 and fold(found.words[-1]) in _TOTALS:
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
