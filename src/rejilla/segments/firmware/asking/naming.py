"""The digits and segments that names stand for, read by whole words."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
FEWEST_IN_A_FAMILY = 7
_COUNTING = [
    "zero one two three four five six seven eight nine",
    "cero uno dos tres cuatro cinco seis siete ocho nueve",
    "zero um dois tres quatro cinco seis sete oito nove",
    "zero un deux trois quatre cinq six sept huit neuf",
    "zero uno due tre quattro cinque sei sette otto nove",
    "null eins zwei drei vier funf sechs sieben acht neun",
    "nol satu dua tiga empat lima enam tujuh delapan sembilan",
    "sifir bir iki uc dort bes alti yedi sekiz dokuz",
    "0 1 2 3 4 5 6 7 8 9",
]
_DIGITS = {word: digit for words in _COUNTING for digit, word in enumerate(words.split())}


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def families(named: Iterable[tuple[str, T]]) -> Iterator[tuple[str, dict[int, T]]]:
    """The things whose names differ only in a digit, as `showOne` and `showTwo` do."""
    found: dict[str, dict[int, T]] = {}
    for name, thing in named:
        words = words_of(name)
        for place, word in enumerate(words):
            if word in _DIGITS:
                stem = "_".join([*words[:place], "*", *words[place + 1 :]])
                found.setdefault(stem, {}).setdefault(_DIGITS[word], thing)
    return ((stem, some) for stem, some in found.items() if len(some) >= FEWEST_IN_A_FAMILY)


def segment_named(name: str) -> str | None:
    """The segment of a name such as `a`, `segA` or `PIN_G`."""
    match = re.fullmatch(r"(?i)(?:.*_|seg(?:ment[oe]?)?|pin|led|[cs])?([a-g])(?:_?pin)?", name)
    return match and match[1].lower()
