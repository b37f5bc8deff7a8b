"""Which characters of a text take a cell."""

import re
import unicodedata
from collections.abc import Callable

from rejilla.base.text import fold

UNREADABLE = "?"


class _Table(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._rule(chr(code)))


def script_of(character: str) -> str:
    """The first word of a letter's name in Unicode, such as `LATIN`."""
    return unicodedata.name(character, "").partition(" ")[0]


def _plain(character: str) -> str:
    # The marks on `й` and `ё` are no accents: those are letters of their own.
    plain = character.lower() if script_of(character) == "CYRILLIC" else fold(character)
    return "".join(filter(str.isalnum, plain))


def _one_cell(character: str) -> str:
    return plain if len(plain := _plain(character)) < 2 else character.lower()[0]


_OF_A_MESSAGE, _OF_A_CIPHER = _Table(_plain), _Table(_one_cell)
_CAPITALS = _Table(lambda c: c.upper() if len(c.upper()) == 1 else c)
_WITH_UNREADABLE = _Table(lambda c: c if c == UNREADABLE else _one_cell(c))


def letters_of(text: str) -> str:
    """The letters and digits of a message, in lower case and without accents; `ß` is `ss`."""
    return unicodedata.normalize("NFC", text).translate(_OF_A_MESSAGE)


def cells_of(text: str, *, unreadable: bool = False) -> str:
    """Those of a cipher text, in which each letter is one cell, and so may `?` be."""
    return text.translate(_WITH_UNREADABLE if unreadable else _OF_A_CIPHER)


def capitals(text: str) -> str:
    """`text` in capitals, but for letters such as `ß`, which would become two cells."""
    return text.translate(_CAPITALS)


def dropped_from(message: str) -> list[str]:
    """The signs that carry meaning and take no cell: all but the punctuation of prose."""
    signs = re.findall(
        r"(?<=\d)[.,:](?=\d)|(?<![^\W\d])-(?= ?\d)|[^\w\s.,:;¡!¿?'\"«»“”‘’…()–—-]", message
    )
    return [sign for sign in dict.fromkeys(signs) if not unicodedata.combining(sign)]


def flattened_in(message: str) -> list[str]:
    """Fractions and powers, such as `½` and `²`, whose digits take cells as plain ones do."""
    numbers = (each for each in dict.fromkeys(message) if unicodedata.category(each) == "No")
    return [each for each in numbers if letters_of(each) != each]
