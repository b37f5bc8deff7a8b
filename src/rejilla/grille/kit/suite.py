"""The tests of the grille problem, and small inputs for the stress test."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from itertools import chain, cycle, islice, product
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from rejilla.base.messages import say, say_count
from rejilla.contract.kit import Recipe, Scale, replaced, shorter
from rejilla.grille.cipher import encrypt
from rejilla.grille.convention import Convention, Direction, path_of, read_along, row_lengths
from rejilla.grille.key import Key, key_with, orbits, random_key
from rejilla.grille.kit.verify import CONTEST_CASES, CONTEST_SIZE
from rejilla.grille.problem import Case, read, square_of

SAMPLE_KEY = "01010010 00001000 10100010 00010000 01000100 10001000 00100010 00010001"
SAMPLE_TEXT = "suspendalareuniondelosdelegadosdelaregionalguienhaavisadoalapoli"
SMALL_SIZES = (2, 4, 4, 6, 8)
TRIES_A_SIZE = 6  # For each kind of rows, when a failure is shrunk.


def input_text(cases: Sequence[Case]) -> str:
    """The input as the statement lays it out."""
    lines = (line for key, rows in cases for line in (str(key.size), *key.rows, *rows))
    return "\n".join([str(len(cases)), *lines, ""])


def written(message: str, key: Key, turn: Direction = "cw") -> Case:
    """A message of one block at most, with no padding."""
    return Case(key, encrypt(message, key, Convention(turn, pad=False)).split("\n"))


def turned(case: Case, turn: Direction) -> Case:
    """The same message, written with this turn. Rows that are cut at the right stay."""
    if turn == "cw":
        return case
    square, cut = square_of(case.rows, path := path_of(case.key))
    again = written(read_along(square, path).replace(" ", ""), case.key, turn)
    is_whole = len(again.rows) == case.key.size and all(again.rows)
    return again if is_whole and not cut else case


def plain_texts(case: Case, turn: Direction) -> set[str]:
    """With a short message's gaps put back, and with the rows cut at the right."""
    path = path_of(case.key, Convention(turn))
    squares = square_of(case.rows, path)[0], "".join(row.ljust(case.key.size) for row in case.rows)
    return {read_along(square, path).replace(" ", "") for square in squares}


class Rows(Enum):
    FULL = auto()
    GAPS = auto()  # Of a short message.
    RAGGED = auto()
    LAST_CUT = auto()


def _case(rng: Random, size: int, kind: Rows) -> Case:
    key = random_key(size, rng.getrandbits(32))
    letters = size * size
    if kind is Rows.GAPS:
        path = path_of(key)
        fewest = next(n for n in range(size, letters + 1) if all(row_lengths(n, size, path)))
        letters = rng.randint(fewest, max(fewest, letters - 1))
    case = written("".join(rng.choices(ascii_lowercase, k=letters)), key)
    if kind is Rows.RAGGED:
        return Case(key, [row[: rng.randint(1, size)] for row in case.rows])
    if kind is Rows.LAST_CUT:
        return Case(key, [*case.rows[:-1], case.rows[-1][: rng.randint(1, size - 1)]])
    return case


def _cases(sizes: Sequence[int], kind: Rows, rng: Random) -> list[Case]:
    return [_case(rng, size, kind) for size in sizes]


def _quadrants(rng: Random) -> list[Case]:
    keys = (key_with(6, (orbit[side] for orbit in orbits(6))) for side in range(4))
    return [written("".join(rng.choices(ascii_lowercase, k=36)), key) for key in keys]


def _sample(rng: Random) -> list[Case]:
    return [written(SAMPLE_TEXT, Key(tuple(SAMPLE_KEY.split())))]


class Plan(NamedTuple):
    """A test, before its cases are fitted to a reading."""

    name: str
    about: str
    make: Callable[[Random], list[Case]]


MIXED_SIZES = [4, 6, 8, 10] * 5
GAPS = Plan(
    say("gaps-of-a-short-message"),
    say("Its messages are too short to fill the square, so they leave gaps in the rows."),
    partial(_cases, MIXED_SIZES, Rows.GAPS),
)
LAST_CUT = Plan(
    say("last-row-is-short"),
    say("Its cipher texts have short rows. In most of them, only the last row is short."),
    partial(_cases, MIXED_SIZES, Rows.LAST_CUT),
)
PLANS = [
    Plan(say("sample"), say("It is the sample of the statement."), _sample),
    Plan(
        say("turns-the-wrong-way"),
        say(
            "It is the first test with several cases. Its cards are 2×2, which shows whether "
            "they turn the right way."
        ),
        partial(_cases, [2] * 8, Rows.FULL),
    ),
    Plan(
        say("holes-not-sorted-after-a-turn"),
        say("Each of its cards has all the holes in one corner. A turn changes their order."),
        _quadrants,
    ),
    Plan(
        say("state-kept-between-cases"),
        say("It has small cases after large ones, so nothing may be left over from the last case."),
        partial(_cases, [10, 4, 8, 2, 6, 2], Rows.FULL),
    ),
    LAST_CUT,
    Plan(
        say("rows-cut-at-the-right"),
        say("Any row of its cipher texts may be short."),
        partial(_cases, MIXED_SIZES, Rows.RAGGED),
    ),
    Plan(
        say("only-some-sizes-work"),
        say("It has one card of each size, from 2×2 to 50×50."),
        partial(_cases, range(2, CONTEST_SIZE + 1, 2), Rows.FULL),
    ),
]


def _in_words(size: int) -> str:
    return say_count("{count:,} card of 50×50", "{count:,} cards of 50×50", count=size)


@dataclass(frozen=True)
class Tests:
    """The inputs of one reading. Without `gaps`, both readings of short rows agree on them all."""

    turn: Direction
    gaps: bool

    def suite(self) -> list[Recipe]:
        plans = (GAPS if self.gaps and plan is LAST_CUT else plan for plan in PLANS)
        largest = Recipe.large(
            say("array-too-small"),
            say("It has 100 cards of 50×50, the most that is allowed."),
            Scale(self._largest, (1, 3, 10, 30, CONTEST_CASES), _in_words),
        )
        small = (
            Recipe(p.name, p.about, partial(self._text, p.make), p.make is _sample) for p in plans
        )
        return [*small, largest]

    def _largest(self, count: int, rng: Random) -> str:
        return self._text(partial(_cases, [CONTEST_SIZE] * count, Rows.FULL), rng)

    def small(self, rng: Random) -> str:
        """A few small cases."""
        kinds = rng.choices(self._kinds, k=rng.randint(1, 8))
        return self._text(lambda rng: [_case(rng, rng.choice(SMALL_SIZES), k) for k in kinds], rng)

    def simpler(self, text: str) -> Iterator[str]:
        """Fewer cases; then a smaller or a plainer one in each place."""
        cases = read(text)
        yield from map(input_text, shorter(cases))
        for place, case in enumerate(cases):
            for option in filter(self._is_fair, chain(_middles(case), self._smaller(case))):
                yield input_text(replaced(cases, place, option))

    @property
    def _kinds(self) -> list[Rows]:
        return [Rows.FULL, Rows.GAPS if self.gaps else Rows.LAST_CUT, Rows.RAGGED]

    def _is_fair(self, case: Case) -> bool:
        return self.gaps or len(plain_texts(case, self.turn)) == 1

    def _text(self, make: Callable[[Random], list[Case]], rng: Random) -> str:
        while True:
            cases = [turned(case, self.turn) for case in make(rng)]
            if fair := list(filter(self._is_fair, cases)):
                return input_text(fair)

    def _smaller(self, case: Case) -> Iterator[Case]:
        """New cases, as the failure may need a key or rows that no part of this one has."""
        if case.key.size > 2:
            for hole, lengths in product(range(4), product((2, 1), repeat=2)):
                yield _lettered(key_with(2, [hole]), lengths)
        rng = Random(0)
        for size in range(2, min(case.key.size, max(SMALL_SIZES)), 2):
            for kind in self._kinds * TRIES_A_SIZE:
                yield turned(_case(rng, size, kind), self.turn)


def _middles(case: Case) -> Iterator[Case]:
    """The middle of a square alone; full rows; the alphabet for a cipher text."""
    key, rows = case
    for rim in range(key.size // 2 - 1, -1, -1):
        inner = slice(rim, key.size - rim)
        middle = Key(tuple(row[inner] for row in key.rows[inner]))
        lengths = [max(1, len(row) - 2 * rim) for row in rows[inner]]
        for option in _lettered(middle, [middle.size] * middle.size), _lettered(middle, lengths):
            if option == case:  # None after it is simpler.
                return
            yield option


def _lettered(key: Key, lengths: Sequence[int]) -> Case:
    letters = cycle(ascii_lowercase)
    return Case(key, ["".join(islice(letters, length)) for length in lengths])
