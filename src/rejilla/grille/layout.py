"""Cipher texts as people print and copy them: in rows, in groups, side by side, with slips.

shape   a size of square, and whether an odd one has a letter at its centre
copy    one way to take the cells from a pasted text

`decrypt` and `crack` both take their cells from `Pasted.copy_for`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import say
from rejilla.base.text import tidy
from rejilla.grille.convention import Convention, row_lengths
from rejilla.grille.key import LARGEST, SMALLEST, Key
from rejilla.grille.letters import UNREADABLE, cells_of


class Shape(NamedTuple):
    size: int
    has_centre: bool = False

    @classmethod
    def of(cls, key: Key, convention: Convention) -> "Shape":
        return cls(key.size, convention.centre_of(key) != "unused")

    @property
    def block(self) -> int:
        """How many letters a square holds."""
        return self.size**2 // 4 * 4 + self.has_centre

    def row_length(self, row: int) -> int:
        """How many letters a row holds, counting on through the squares."""
        return self.size - (self.block < self.size**2 and row % self.size == self.size // 2)


SHAPES = [
    Shape(size, has_centre)
    for size in range(SMALLEST, LARGEST + 1)
    for has_centre in ((False, True) if size % 2 else (False,))
]


class Copy:
    """Some rows, and their cells one after another."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows, self.cells = rows, "".join(rows)

    def length(self, convention: Convention) -> int:
        """How many cells there are once a lost letter is back, and an added one is out."""
        return len(self.cells) + bool(convention.lost) - bool(convention.added)

    def fills(self, shape: Shape, convention: Convention) -> bool:
        """Whether the cells are whole blocks."""
        return self.length(convention) > 0 and self.length(convention) % shape.block == 0

    def ends_short(self, size: int, path: Sequence[int], convention: Convention) -> bool:
        """Whether the last rows are just as a short block leaves them along this path."""
        wanted = list(filter(None, row_lengths(self.length(convention) % len(path), size, path)))
        return bool(wanted) and list(map(len, self.rows[-len(wanted) :])) == wanted

    def mended(self, convention: Convention) -> str:
        """The cells without the letter that was added, and with `?` for the one that was lost."""
        cells, lost, added = self.cells, convention.lost, convention.added
        for place in filter(None, (added, lost)):
            if not 0 < place <= len(cells) + (place == lost):
                cause = say(
                    "there is no letter {place}; the cipher text has {count}",
                    place=place,
                    count=len(cells),
                )
                raise InputError(cause)
        if added:
            cells = cells[: added - 1] + cells[added:]
        return cells[: lost - 1] + UNREADABLE + cells[lost - 1 :] if lost else cells


class Pasted:
    """A cipher text as it was given."""

    def __init__(self, text: str) -> None:
        self.text = tidy(text)

    def copy_for(
        self, shape: Shape, convention: Convention, path: Sequence[int] = ()
    ) -> Copy | None:
        """The plainest copy that fits. With a key's `path`, so does a short block in its rows."""
        copies = list(self._copies(shape, convention))
        short = [copy for copy in copies if path and copy.ends_short(shape.size, path, convention)]
        if convention.keep and copies and (copies[0] in short or not convention.pad):
            return copies[0]  # Its rows are short because its block is, and were not trimmed.
        whole = [copy for copy in copies if copy.fills(shape, convention)]
        unpadded = [self.letters_and_unread] if copies and not convention.pad else []
        return next(iter(whole + unpadded + short), None)

    def _copies(self, shape: Shape, convention: Convention) -> Iterator[Copy]:
        if convention.side_by_side:
            yield from self._stacked_copies(shape.size)
        elif convention.keep:
            yield from self._kept_copies(shape)
        else:
            yield from self._letter_copies

    @cached_property
    def letters(self) -> Copy:
        """The letters and digits alone."""
        return Copy(list(filter(None, map(cells_of, re.split(r"[\s/]", self.text)))))

    @cached_property
    def letters_and_unread(self) -> Copy:
        """Those, and each `?`."""
        if UNREADABLE not in self.text:
            return self.letters
        pieces = (cells_of(piece, unreadable=True) for piece in re.split(r"[\s/]", self.text))
        return Copy(list(filter(None, pieces)))

    @cached_property
    def as_it_stands(self) -> Copy:
        """Every character but the line ends."""
        return Copy(list(filter(None, self.text.split("\n"))))

    @cached_property
    def lines(self) -> list[str]:
        """The letters and each `?` of the lines that have any."""
        lines = (cells_of(line, unreadable=True) for line in self.as_it_stands.rows)
        return list(filter(None, lines))

    @cached_property
    def _letter_copies(self) -> list[Copy]:
        copies = [self.letters, self.letters_and_unread]
        if not re.search(r"\S\S", self.text):  # Each sign stands apart, as a cell.
            copies.append(Copy([cells_of(sign) or sign for sign in self.text.split()]))
        return copies

    @cached_property
    def _is_spaced_out(self) -> bool:
        return all(re.fullmatch(r".( .)* ?", line) for line in self.as_it_stands.rows)

    def _unindented(self, size: int) -> Sequence[str]:
        """The lines, less the spaces that start them all and make them too long for rows."""
        lines = self.as_it_stands.rows
        indent = " " * (self._widest_as_it_stands - size)
        is_indented = indent and len(lines) >= size and all(x.startswith(indent) for x in lines)
        return [line[len(indent) :] for line in lines] if is_indented else lines

    @cached_property
    def _widest_as_it_stands(self) -> int:
        return max(map(len, self.as_it_stands.rows), default=0)

    def _kept_copies(self, shape: Shape) -> Iterator[Copy]:
        """As it stands; then without spaces between its cells, and with those at its rows' ends."""
        if not (lines := self._unindented(shape.size)):
            return
        yield self.as_it_stands if lines is self.as_it_stands.rows else Copy(lines)
        if self._is_spaced_out and max(map(len, lines)) > shape.size:
            lines = [line[::2] for line in lines]
        if len(lines) == 1:
            yield Copy([lines[0] + " " * (-len(lines[0]) % shape.block % shape.size)])
        elif len(lines) % shape.size == 0:
            whole = [line.ljust(shape.row_length(row)) for row, line in enumerate(lines)]
            yield Copy(whole)
            yield Copy([*whole[: -shape.size], *lines[-shape.size :]])

    def _stacked_copies(self, size: int) -> Iterator[Copy]:
        """Blocks that stand side by side, put one under another, if the lines are like that."""
        rows: list[str] = []
        for start in range(0, len(self.lines), size):
            band = self.lines[start : start + size]
            count = len(band[0]) // size
            # The middle row of an odd square is one short if its centre is unused.
            widths = {count * size, count * (size - size % 2)}
            if len(band) < size or not widths.issuperset(map(len, band)):
                return
            for block in range(count):
                rows += (line[len(line) // count * block :][: len(line) // count] for line in band)
        if rows:
            yield Copy(rows)

    def may_fill(self, shape: Shape) -> bool:
        """False if it is far too short for one square, even with trimmed spaces put back."""
        longest = max(len(self.text), len(self.letters_and_unread.cells))
        return shape.block <= longest + shape.size or shape.size <= len(self.as_it_stands.rows)

    def is_wider_than(self, shape: Shape) -> bool:
        """Whether two blocks may stand side by side. One alone reads the same either way."""
        return self._widest > shape.size

    @cached_property
    def _widest(self) -> int:
        return max(map(len, self.lines), default=0)

    @cached_property
    def looks_kept(self) -> bool:
        """Whether it has signs, or spaces that fall anywhere and not between even groups."""
        *groups, _ = self.text.split() or [""]
        is_uneven = len(set(map(len, groups))) > 1 and " " in self.text.strip()
        return is_uneven or bool(re.search(r"[^\w\s?/]|_", self.text))

    def is_typed_in_rows_of(self, size: int, *, keep: bool) -> bool:
        """Whether the text starts with a whole square of this size, a row on each line."""
        rows = (self._unindented(size) if keep else self.lines)[:size]
        full_rows = sum(len(row) == size for row in rows)
        return bool(rows) and len(rows[0]) == size and full_rows >= size - size % 2
