"""The entries of a word list in JSON: an array, an object of arrays, or an object of counts."""

import json
import re
from itertools import chain
from typing import Any

from rejilla.base.documents import JSON_FENCE
from rejilla.base.errors import InputError
from rejilla.base.messages import Option, say
from rejilla.base.tables import no_such_column
from rejilla.base.text import tidy
from rejilla.codenames.words.columns import Asked, read_table
from rejilla.codenames.words.entries import WordList


def read_json(text: str, asked: Asked, found: WordList) -> None:
    value = _parsed(text)
    if isinstance(value, list):
        _read_items(value, asked, found)
    elif any(isinstance(each, list) for each in value.values()):
        items = _items_of(value, asked, found)
        _read_items(items, asked._replace(column=None) if found.column else asked, found)
    else:  # Its pairs have no headings, unless the user says so.
        pairs = list(map(list, value.items()))
        _read_items(pairs, asked._replace(header=bool(asked.header)), found)


def _parsed(text: str) -> Any:
    bare = re.sub(rf"^{JSON_FENCE}|,(?=\s*[\]}}])", "", text, flags=re.MULTILINE)
    try:
        return json.loads(bare, strict=False)
    except (ValueError, RecursionError) as error:
        cause = say("this is not valid JSON; expected an array of words")
        raise InputError(cause, line=getattr(error, "lineno", 1)) from None


def _items_of(value: dict[str, Any], asked: Asked, found: WordList) -> list[Any]:
    """The items of an object's arrays, or of the one that is asked for."""
    arrays = {key: item for key, item in value.items() if isinstance(item, list)}
    for key in sorted(value.keys() - arrays.keys()):
        found.skip("heading", key)
    if asked.column in arrays:
        found.column = asked.column
        return arrays[asked.column]
    items = list(chain.from_iterable(arrays.values()))
    if asked.names_a_column and not any(map(_is_a_row, items)):
        raise no_such_column(str(asked.column), list(arrays), Option("--column"))
    return items


def _read_items(items: list[Any], asked: Asked, found: WordList) -> None:
    """The words of the items that are rows, and then the items that are words themselves."""
    if rows := list(filter(_is_a_row, items)):
        found.column = None  # It may name the array that held these rows.
        _read_rows(rows, asked, found)
    found.words += (_text(item) for item in items if not _is_a_row(item))


def _read_rows(rows: list[Any], asked: Asked, found: WordList) -> None:
    """The keys of objects are headings, and never words."""
    keys = list(dict.fromkeys(key for row in rows if isinstance(row, dict) for key in row))
    cells = ([row.get(key) for key in keys] if isinstance(row, dict) else row for row in rows)
    texts = (list(map(_text, row)) for row in cells)
    read_table(chain([keys], texts), asked._replace(header=True) if keys else asked, found)


def _is_a_row(item: object) -> bool:
    return isinstance(item, list | dict)


def _text(value: object) -> str:
    if isinstance(value, str):
        return tidy(value).strip()
    return "" if value is None else json.dumps(value)
