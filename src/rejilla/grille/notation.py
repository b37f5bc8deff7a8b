"""Keys as people write them: a picture in two symbols, or the numbers or coordinates of the holes.

`?` stands for a cell or a hole that is not known.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from math import isqrt
from typing import Literal, NamedTuple, SupportsInt

from rejilla.base.errors import InputError, located
from rejilla.base.messages import Option, quote, say, say_count
from rejilla.base.text import filled_lines, line_at, tidy
from rejilla.grille.key import (
    LARGEST,
    Key,
    check_size,
    clash,
    key_with,
    never_uncovered,
    orbits,
)

UNKNOWN = "?"
_SEPARATORS = r"""[\s,;/|\[\]{}()"']+"""
_USUAL_HOLES = "1x#o"
_PAIR = r"[\[({]\s*(\d{1,3})\s*[,; ]\s*(\d{1,3})\s*[\])}]"
# The size of a key with so many holes. An odd one may have one more, at its centre.
_SIZES = {size * size // 4 + 1: size for size in range(3, LARGEST, 2)}
_SIZES |= {size * size // 4: size for size in range(2, LARGEST + 1)}

Pairs = Literal["rc", "xy"]


class PartialKey(NamedTuple):
    """What is known of a key: cells that are holes, and cells that are card."""

    size: int
    holes: frozenset[int]
    card: frozenset[int]

    def choices(self) -> list[list[int]]:
        """For each orbit, the cells that may be its hole."""
        result = []
        for orbit in orbits(self.size):
            cut = sorted(self.holes.intersection(orbit))
            if len(cut) > 1:
                raise InputError(clash(cut[0], cut[1], self.size))
            result.append(cut or [cell for cell in orbit if cell not in self.card])
            if not result[-1]:
                raise InputError(never_uncovered(orbit[0], self.size))
        return result


WrittenKey = Key | str | Iterable[str | int | Iterable[str | int]]


def read_key(key: WrittenKey, *, pairs: Pairs | None = None) -> Key:
    """`key` itself, or the key that a text describes, or a list of rows, numbers or pairs.

    `pairs` says whether coordinates are row and column (`rc`) or column and row (`xy`).
    """
    if isinstance(key, Key):
        return key
    text = _as_text(key)
    known = _read(text, pairs)
    if UNKNOWN in text:
        raise InputError(
            say("the key has `?`; expected every cell, as only breaking can complete a key"),
            line=line_at(text, text.index(UNKNOWN)),
        )
    with located(line=filled_lines(text)[0][0]):
        return key_with(known.size, known.holes)


def read_partial_key(key: WrittenKey | PartialKey, *, pairs: Pairs | None = None) -> PartialKey:
    """What a key with `?` in it says, if some key agrees with it."""
    if isinstance(key, PartialKey):
        return key
    text = _as_text(key.rows if isinstance(key, Key) else key)
    known = _read(text, pairs)
    with located(line=filled_lines(text)[0][0]):
        known.choices()
    return known


def _as_text(key: object, separators: str = "\n ") -> str:
    """A list becomes a text with an item on each line; an inner list is parted by spaces."""
    if isinstance(key, str):
        return tidy(key).lower()
    if isinstance(key, Iterable) and not isinstance(key, bytes | Mapping) and separators:
        return separators[0].join(_as_text(item, separators[1:]) for item in key)
    if isinstance(key, SupportsInt) and key == int(key):
        return str(int(key))
    cause = say(
        "the key has {found}; expected two symbols, such as 0 and 1, or hole numbers",
        found=quote(repr(key)),
    )
    raise InputError(cause)


def _read(text: str, pairs: Pairs | None) -> PartialKey:
    if not re.sub(_SEPARATORS, "", text):
        raise InputError(say("the key is empty; expected rows of 0 and 1, or hole numbers"), line=1)
    with located(line=filled_lines(text)[0][0]):
        if found := _pairs_in(text, pairs):
            return _read_pairs(found, text.count(UNKNOWN), pairs)
        text = _with_visible_holes(_without_dashes(text))
        rows = ((n, re.sub(_SEPARATORS, " ", line).split()) for n, line in filled_lines(text))
        lines = [(number, row) for number, row in rows if row]
        tokens = [(number, token) for number, row in lines for token in row]
        if _are_numbers([token for _, token in tokens]):
            return _read_numbers(tokens)
        return _read_picture([(n, "".join(row)) for n, row in lines] if lines[1:] else tokens)


def _is_no_picture(text: str) -> bool:
    return bool(re.search("[2-9]", text))


def _without_dashes(text: str) -> str:
    """In a picture a dash is a cell; between numbers it only parts them."""
    return re.sub(r"(?<=[\d?]) *[-–] *(?=[\d?])", " ", text) if _is_no_picture(text) else text


def _are_numbers(tokens: list[str]) -> bool:
    are_shaped_so = all(re.fullmatch(r"[1-9][0-9]{0,4}|0[0-9]?|\?", token) for token in tokens)
    return are_shaped_so and (tokens == ["1"] or _is_no_picture("".join(tokens)))


def _pairs_in(text: str, pairs: Pairs | None) -> list[tuple[int, int]]:
    """The coordinates that a text lists; none if it is written in another way."""
    found = [(int(a), int(b)) for a, b in re.findall(_PAIR, _without_dashes(text))]
    if found and (pairs or (found[1:] and _is_no_picture(text))):
        return found
    # With no brackets, only the numbers themselves tell pairs from the holes' own numbers.
    tokens = re.sub(f"{_SEPARATORS}|[-–?]", " ", text).split()
    if len(tokens) % 2 or not all(re.fullmatch("0|[1-9][0-9]{0,2}", token) for token in tokens):
        return []
    numbers = list(map(int, tokens))
    found = list(zip(numbers[::2], numbers[1::2], strict=True))
    size = _SIZES.get(len(found) + text.count(UNKNOWN))
    are_coordinates = size and max(numbers, default=0) <= size and len(set(found)) == len(found)
    is_likelier = pairs or (_is_no_picture(text) and len(set(numbers)) < len(numbers))
    return found if are_coordinates and is_likelier else []


def _with_visible_holes(text: str) -> str:
    """A picture of one symbol and spaces, with a second symbol for the spaces."""
    rows = [line.rstrip() for line in text.split("\n") if line.strip()]
    symbols = set("".join(rows)) - {" "}
    if len(symbols) != 1 or len(rows) < 2 or symbols & {UNKNOWN, "0"}:
        return text
    indent = max(0, max(map(len, rows)) - len(rows))
    if any(row[:indent].strip() for row in rows):
        return text
    return "\n".join(row[indent:].ljust(len(rows)).replace(" ", "·") for row in rows)


def _read_pairs(found: list[tuple[int, int]], unknown: int, pairs: Pairs | None) -> PartialKey:
    """Coordinates from 0 or from 1, whichever makes a key."""
    if pairs not in ("rc", "xy"):
        raise InputError(
            say(
                "these pairs can be read in two ways, and each gives a key; say with "
                "{pairs_option} whether a pair is row and column (rc) or column and row (xy)",
                pairs_option=Option("--pairs"),
            )
        )
    size = _size_for(len(found) + unknown)
    holes = found if pairs == "rc" else [(row, column) for column, row in found]
    cells = (
        {(r - base) * size + c - base for r, c in holes}
        for base in (1, 0)
        if all(0 <= n - base < size for pair in holes for n in pair)
    )
    readings = sorted(cells, key=lambda some: not _is_key(size, some))
    if not readings:
        raise InputError(
            say(
                "a pair lies outside the card; expected {count} holes of {size}×{size}",
                count=len(found),
                size=size,
            )
        )
    return PartialKey(size, frozenset(readings[0]), frozenset())


def _is_key(size: int, holes: set[int]) -> bool:
    return all(len(holes.intersection(orbit)) == 1 for orbit in orbits(size))


def _size_for(holes: int) -> int:
    if holes not in _SIZES:
        raise InputError(
            say_count(
                "the key lists {count} hole; expected a quarter of a square's cells, "
                "such as 4 for 4×4, 9 for 6×6 or 16 for 8×8",
                "the key lists {count} holes; expected a quarter of a square's cells, "
                "such as 4 for 4×4, 9 for 6×6 or 16 for 8×8",
                count=holes,
            )
        )
    return _SIZES[holes]


def _read_numbers(tokens: list[tuple[int, str]]) -> PartialKey:
    """Holes counted in reading order, from 1 or from 0. How many there are gives the size."""
    size, holes = _size_for(len(tokens)), set()
    numbers = {int(token) for _, token in tokens if token != UNKNOWN}
    # On a small card a mistyped key may be a key from 0 by chance, so only a 0 says so.
    only_from_zero = (
        size > 5 and _is_key(size, numbers) and not _is_key(size, {n - 1 for n in numbers})
    )
    base = 0 if 0 in numbers or only_from_zero else 1
    for line, token in tokens:
        if token == UNKNOWN:
            continue
        if int(token) - base >= size * size or int(token) - base in holes:
            cause = say(
                "the key lists hole {hole}; expected {count} different numbers from {base} "
                "to {most}",
                base=base,
                hole=token,
                count=len(tokens),
                most=size * size - 1 + base,
            )
            raise InputError(cause, line=line)
        holes.add(int(token) - base)
    return PartialKey(size, frozenset(holes), frozenset())


def _read_picture(rows: list[tuple[int, str]]) -> PartialKey:
    cells = "".join(row for _, row in rows)
    symbols = [symbol for symbol, _ in Counter(cells.replace(UNKNOWN, "")).most_common()]
    if len(symbols) > 2:
        cause = say(
            "the key has {found}; expected two symbols, such as 0 and 1, or hole numbers",
            found=quote(symbols[-1]),
        )
        raise InputError(cause, line=next(line for line, row in rows if symbols[-1] in row))
    size = _size_of(rows, len(cells))
    hole = _hole_among(symbols, cells, size)
    holes = frozenset(cell for cell, symbol in enumerate(cells) if symbol == hole)
    known = frozenset(cell for cell, symbol in enumerate(cells) if symbol != UNKNOWN)
    return PartialKey(size, holes, known - holes)


def _hole_among(symbols: list[str], cells: str, size: int) -> str | None:
    """Which of a picture's symbols, the commonest first, stands for a hole."""
    if UNKNOWN not in cells:
        return symbols[1] if symbols[1:] else None  # The rarer one fills a quarter of the cells.
    usual = next((symbol for symbol in _USUAL_HOLES if symbol in symbols), None)
    if usual and cells.count(usual) > size * size // 4 + size % 2:
        return next((symbol for symbol in symbols if symbol != usual), None)
    return usual


def _size_of(rows: list[tuple[int, str]], cells: int) -> int:
    """The side of a square that is given whole, by rows, or cell by cell."""
    size = isqrt(cells) if len(rows) in (1, cells) else len(rows)
    if len(rows) not in (1, cells) and {len(row) for _, row in rows} == {cells // size} != {size}:
        raise InputError(
            say(
                "the card has {rows} rows of {columns} cells; only square cards are known",
                rows=size,
                columns=cells // size,
            )
        )
    for number, (line, row) in enumerate(rows, 1):
        if len(rows) not in (1, cells) and len(row) != size:
            cause = say_count(
                "row {number} of the key has {count} cell; expected {size}, as there are "
                "{size} rows",
                "row {number} of the key has {count} cells; expected {size}, as there are "
                "{size} rows",
                number=number,
                count=len(row),
                size=size,
            )
            raise InputError(cause, line=line)
    if size * size != cells:
        raise InputError(say("the key has {cells} cells; expected a square", cells=cells))
    check_size(size)
    return size
