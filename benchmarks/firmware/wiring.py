"""Which seven lines are the segments, and at which level they light, from the states alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from benchmarks.firmware.traces import State
from rejilla.segments import FONTS

SEGMENTS = "abcdefg"
DIGITS = {shape: digit for font in FONTS.values() for digit, shape in enumerate(font)}
# What a sound program shows besides: a blank, a minus, and A, C, c, d, E and F. A b is a 6.
SIGNS = {"", "g", "abcefg", "adef", "deg", "bcdeg", "adefg", "aefg"}


class Wiring(NamedTuple):
    lines: tuple[int, ...]
    """Those of the segments a to g."""
    active_low: bool

    def shape(self, state: State) -> str:
        lit = _lit(state, self.active_low)
        return "".join(s for s, line in zip(SEGMENTS, self.lines, strict=True) if lit >> line & 1)

    @property
    def mask(self) -> int:
        return sum(1 << line for line in self.lines)


def _lit(state: State, active_low: bool) -> int:
    """The lines that would light a segment. One that is no output lights none."""
    return state.driven & ~state.high if active_low else state.high


def _columns(states: Sequence[State], active_low: bool) -> dict[int, int]:
    """For each line that is ever lit, a mask of the states in which it is."""
    lit = [_lit(state, active_low) for state in states]
    ever = reduce(or_, lit, 0)
    return {
        line: sum((mask >> line & 1) << place for place, mask in enumerate(lit))
        for line in range(ever.bit_length())
        if ever >> line & 1
    }


def find_wiring(states: Collection[State]) -> Wiring | None:
    """A wiring in which all ten digits are shown, and nothing but digits and signs."""
    distinct = sorted(set(states))
    every_state = (1 << len(distinct)) - 1
    for active_low in (False, True):
        fits = dict.fromkeys([*DIGITS, *SIGNS], every_state)
        for lines in _extended((), fits, _columns(distinct, active_low), every_state):
            return Wiring(lines, active_low)
    return None


def _extended(
    lines: tuple[int, ...], fits: Mapping[str, int], columns: Mapping[int, int], every_state: int
) -> Iterator[tuple[int, ...]]:
    """Backtrack over the next segment's line. `fits` has the states that each shape may yet be."""
    if reduce(or_, fits.values(), 0) != every_state:
        return
    if len({DIGITS[shape] for shape in fits if shape in DIGITS}) < 10:
        return
    if len(lines) == len(SEGMENTS):
        yield lines
        return
    segment = SEGMENTS[len(lines)]
    for line in sorted(columns.keys() - lines):
        narrowed = {
            shape: left
            for shape, states in fits.items()
            if (left := states & (columns[line] if segment in shape else ~columns[line]))
        }
        yield from _extended((*lines, line), narrowed, columns, every_state)


def wiring_that_shows(wanted: set[tuple[str, State]]) -> Wiring | None:
    """A wiring in which each of these states has the shape beside it."""
    pairs = sorted(wanted)
    needed = [sum((s in shape) << n for n, (shape, _) in enumerate(pairs)) for s in SEGMENTS]
    for active_low in (False, True):
        columns = _columns([state for _, state in pairs], active_low)
        line_of = {column: line for line, column in columns.items()}
        if len(line_of.keys() & needed) == len(SEGMENTS):
            return Wiring(tuple(line_of[column] for column in needed), active_low)
    return None
