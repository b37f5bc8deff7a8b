"""The card with holes.

cell      a place of the square, numbered from 0 in reading order
orbit     the four cells that quarter turns carry into one another
key       a square card with exactly one hole in each orbit
position  one of the four ways that the card can lie on the square

The centre of an odd square belongs to no orbit. A hole there counts in the first position only.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress

from rejilla.base.arguments import checked
from rejilla.base.errors import InputError
from rejilla.base.messages import joined, quote, say

SMALLEST, LARGEST = 2, 100
_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")

Orbit = tuple[int, int, int, int]


@dataclass(frozen=True)
class Key:
    """A valid card, as rows of `0` and `1`, where `1` is a hole."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(checked("rows", self.rows, Iterable[str])))
        check_size(self.size)
        for number, row in enumerate(self.rows, 1):
            if len(row) != self.size or row.strip("01"):
                raise InputError(bad_row(number, self.size, row))
        # Read as numbers in base 16, the positions add up cell by cell, with no carry.
        uncovered = sum(int(self._cells(turns), 16) for turns in range(4))
        if uncovered != int(_without_centre("1" * self.size**2), 16):
            raise InputError(fault_in(self.size, self.holes()))

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def size(self) -> int:
        """The length of a side."""
        return len(self.rows)

    @property
    def centre_hole(self) -> bool:
        """Whether the size is odd and the centre is cut out."""
        return self.size % 2 == 1 and self.rows[self.size // 2][self.size // 2] == "1"

    def holes(self, turns: int = 0) -> list[int]:
        """The cells that show after some clockwise quarter turns, in order, without the centre."""
        flags = self._cells(turns).encode().translate(_AS_FLAGS)
        return list(compress(range(len(flags)), flags))

    def _cells(self, turns: int) -> str:
        cells = _without_centre("".join(self.rows))
        if turns % 2:
            # After a clockwise turn, each row is an old column read from the bottom up.
            cells = "".join(cells[column :: self.size][::-1] for column in range(self.size))
        return cells[::-1] if turns % 4 >= 2 else cells


def _without_centre(cells: str) -> str:
    middle = len(cells) // 2
    return cells[:middle] + "0" + cells[middle + 1 :] if len(cells) % 2 else cells


def check_size(size: int) -> None:
    """Refuse a size that no key has."""
    if not SMALLEST <= size <= LARGEST:
        raise InputError(say("the size is {size}; expected 2 to 100", size=size))


def bad_row(number: int, size: int, row: str) -> str:
    """The complaint about a row of a key."""
    return say(
        "expected row {number} of the key: {size} of 0 and 1; found {found}",
        number=number,
        size=size,
        found=quote(row),
    )


def turned(cell: int, size: int) -> int:
    """Where a clockwise quarter turn takes a cell."""
    row, column = divmod(cell, size)
    return column * size + size - 1 - row


def orbits(size: int) -> list[Orbit]:
    """Every orbit, clockwise from its cell in the top left part of the square."""
    found = []
    for row in range(size // 2):
        for column in range((size + 1) // 2):
            first = row * size + column
            second, last = turned(first, size), size * size - 1
            found.append((first, second, last - first, last - second))
    return found


def cell_name(cell: int, size: int) -> str:
    """A cell as a person counts it."""
    return say("row {row}, column {column}", row=cell // size + 1, column=cell % size + 1)


def fault_in(size: int, holes: Iterable[int]) -> str:
    """Why these holes, which make no key, make none."""
    holes = set(holes)
    if not holes:
        return say("the key has no hole; expected {wanted}", wanted=size * size // 4)
    by_orbit = [(orbit, sorted(holes.intersection(orbit))) for orbit in orbits(size)]
    counts = Counter(min(len(inside), 2) for _, inside in by_orbit)
    faults = []
    if counts[2]:
        first, second = next(inside for _, inside in by_orbit if len(inside) > 1)[:2]
        faults.append(clash(first, second, size))
    if counts[0]:
        bare = next(orbit for orbit, inside in by_orbit if not inside)
        faults.append(never_uncovered(bare[0], size))
    return say(
        "{fault}; expected one hole in each set of four cells that turn into one another "
        "(sets at fault: {wrong} of {sets})",
        fault=joined("; ", faults),
        wrong=counts[0] + counts[2],
        sets=len(by_orbit),
    )


def clash(first: int, second: int, size: int) -> str:
    """The complaint about two holes in one orbit."""
    return say(
        "the holes at {first} and at {second} clash, as they uncover the same cells",
        first=cell_name(first, size),
        second=cell_name(second, size),
    )


def never_uncovered(cell: int, size: int) -> str:
    """The complaint about an orbit with no hole."""
    return say("no hole ever uncovers {cell}", cell=cell_name(cell, size))


def key_with(size: int, holes: Iterable[int]) -> Key:
    """The key that has these cells cut out."""
    holes = set(holes)
    return Key(tuple(split_rows(["01"[cell in holes] for cell in range(size * size)], size)))


def cut(size: int, holes: set[int], cell: int) -> set[int]:
    """The holes of an unfinished card once `cell` is closed, or made its orbit's only hole."""
    orbit = next((orbit for orbit in orbits(size) if cell in orbit), ())
    return holes - {cell} if cell in holes else holes.difference(orbit) | {cell}


def still_to_cut(size: int, holes: set[int]) -> tuple[int, list[int]]:
    """How many holes an unfinished card lacks, and the cells that its holes rule out."""
    taken = [orbit for orbit in orbits(size) if holes.intersection(orbit)]
    return size * size // 4 - len(taken), [c for orbit in taken for c in orbit if c not in holes]


def split_rows(cells: Sequence[str], size: int) -> list[str]:
    """The content of each `size` cells, joined."""
    return ["".join(cells[start : start + size]) for start in range(0, len(cells), size)]


def random_key(size: int, seed: int | None = None) -> Key:
    """A key drawn uniformly from all of this size: from `secrets`, unless a seed is given."""
    import random
    import secrets

    check_size(size)
    rng = secrets.SystemRandom() if seed is None else random.Random(seed)
    return key_with(size, map(rng.choice, orbits(size)))
