"""What a slip really does, from its trace and the original's. The checker has no part in this.

A *place* is a moment, on the board's clock, at which the original shows something. A *sign* is a
blank, a minus or a hexadecimal letter. The first of these that holds is the truth:

- UNBUILT: the tool refuses it; or, in Python and JavaScript, it uses a name that is not defined.
- The display shows the same things in the same order, however long each lasts. Then it is
  UNSEEN if the program failed or read past a table, ELSEWHERE if a line that is no segment acts
  otherwise, STILL_RIGHT if it takes another wiring, polarity or font, and else HARMLESS.
- SPOILS: any of these.
  - It failed or read past a table.
  - It shows a shape that is no digit or sign. (If every digit keeps its places and only letters
    are changed, that is ELSEWHERE.) A segment whose pin is no output is dark.
  - It is only ever dark or fully lit, or stays fully lit after one other digit.
  - A digit is replaced: it is lost at a third of its places or more, while three others keep all
    of theirs and the count goes on in step. A decoder is asked for each digit, so there one lost
    place is enough.
- COUNT: it shows only digits and signs, but fewer, in another order, or too fast to see. A program
  may count as it likes.

A trace does not say which digit was meant. So a slip that turns nearly all digits into other good
ones, as `=` for `==` may, cannot be told from a counter that is stuck, and is COUNT. A run has
limits, and a slip in code that it never reaches is HARMLESS.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from benchmarks.firmware.jobs import RIGS, Rig
from benchmarks.firmware.languages import language_of
from benchmarks.firmware.traces import State, Trace, trace_of
from benchmarks.firmware.wiring import (
    DIGITS,
    SEGMENTS,
    SIGNS,
    Wiring,
    find_wiring,
    wiring_that_shows,
)

# A count that runs backwards or in threes leaves two digits in their places: 0 and 5.
_LEAST_KEPT = 3
# A digit that is lost at few of its places is a greeting or a missed press.
_SHARE_LOST = 1 / 3
# Two runs this long were stopped by a limit, and one may have got further than the other.
_LONG_RUN = 100


class Truth(Enum):
    SPOILS = "Spoils a digit"
    HARMLESS = "Harmless"
    STILL_RIGHT = "Still right, in another font or wiring"
    COUNT = "Changes only the count or the timing"
    ELSEWHERE = "Changes only a letter, the point, a digit's selection or another line"
    UNSEEN = "Fails or reads past a table, unseen"
    UNBUILT = "Does not build"


class UnusableError(Exception):
    """A program that cannot be an original, and why."""


class _Place(NamedTuple):
    meant: str
    original: State
    state: State
    """What the program with the slip holds at that moment."""


@dataclass(frozen=True)
class Original:
    """A right program, and what it does."""

    name: str
    code: str
    rig: Rig
    trace: Trace
    wiring: Wiring

    def truth_of(self, code: str) -> Truth:
        """What this changed copy of the program does."""
        trace = trace_of(self.name, code, self.rig)
        if trace is None:
            return Truth.UNBUILT
        change = _Change(self, trace, self.wiring)
        if not change.lost:
            return change.truth
        wanted = {(place.meant, place.state) for place in change.places if place.meant in DIGITS}
        wiring = wiring_that_shows(wanted)
        return _Change(self, trace, wiring).truth if wiring else change.truth

    def is_mended_by(self, code: str) -> bool:
        """Whether this copy shows all ten digits and spoils none, in the original's wiring."""
        trace = trace_of(self.name, code, self.rig)
        if trace is None:
            return False
        change = _Change(self, trace, self.wiring)
        return len(change.digits) == 10 and change.truth is not Truth.SPOILS


def original(name: str, code: str) -> Original:
    """The program on the first rig on which it shows all ten digits soundly."""
    for rig in RIGS:
        trace = trace_of(name, code, rig)
        if trace is None:
            raise UnusableError("it does not build")
        if not trace.undefined and (wiring := find_wiring(trace.states)):
            return Original(name, code, rig, trace, wiring)
    if trace.undefined:
        raise UnusableError("it fails, or reads past a table")
    raise UnusableError("it does not show all ten digits soundly")


@cache
def _shape(wiring: Wiring, state: State) -> str:
    return wiring.shape(state)


def _reading(shape: str) -> int | str:
    """A digit, whatever its font; or else the shape."""
    return DIGITS.get(shape, shape)


def _collapsed(seen: Iterable[Hashable]) -> list[Hashable]:
    return [each for each, _ in groupby(seen)]


def _driven(states: Iterable[State]) -> int:
    return reduce(or_, (state.driven for state in states), 0)


def _histories(states: list[State], wiring: Wiring) -> Counter[tuple[State, ...]]:
    """What each output that is no segment holds in these states, without its number."""
    others = _driven(states) & ~wiring.mask
    return Counter(
        tuple(State(state.high >> line & 1, state.driven >> line & 1) for state in states)
        for line in range(others.bit_length())
        if others >> line & 1
    )


@dataclass(frozen=True)
class _Change:
    """The trace of a changed program in some wiring, beside the original's."""

    before: Original
    trace: Trace
    wiring: Wiring

    @property
    def truth(self) -> Truth:
        if self._looks_the_same():
            return self._truth_of_a_like_display()
        if self.trace.undefined or self._is_dead() or self._replaces_a_digit():
            return Truth.SPOILS
        if self.shapes <= {*DIGITS, *SIGNS}:
            return Truth.COUNT
        return Truth.ELSEWHERE if self._changes_only_letters() else Truth.SPOILS

    @cached_property
    def shapes(self) -> set[str]:
        return {_shape(self.wiring, state) for state in set(self.trace.states)}

    @cached_property
    def digits(self) -> set[int]:
        return {DIGITS[shape] for shape in self.shapes if shape in DIGITS}

    @cached_property
    def places(self) -> list[_Place]:
        """The middle of each of the original's states, for as long as both programs ran."""
        times, states = self.before.trace.times, self.before.trace.states
        ends = [*times[1:], times[-1]]
        middles = ((start + end) // 2 for start, end in zip(times, ends, strict=True))
        return [
            _Place(_shape(self.before.wiring, state), state, self.trace.at(time))
            for time, state in zip(middles, states, strict=True)
            if time < self.trace.end
        ]

    @cached_property
    def lost(self) -> Counter[int | str]:
        """At how many places each digit or sign is not shown."""
        return Counter(_reading(place.meant) for place in self.places if not self._keeps(place))

    def _keeps(self, place: _Place) -> bool:
        return _reading(place.meant) == _reading(_shape(self.wiring, place.state))

    def _same(self, look: Callable[[Wiring, State], Hashable]) -> bool:
        """Whether both programs go through the same looks, in the same order."""
        runs = ((self.before.wiring, self.before.trace), (self.wiring, self.trace))
        shorter, longer = sorted(
            (_collapsed(look(wiring, state) for state in trace.states) for wiring, trace in runs),
            key=len,
        )
        is_cut_short = len(shorter) >= max(_LONG_RUN, len(longer) // 2)
        return shorter == (longer[: len(shorter)] if is_cut_short else longer)

    def _looks_the_same(self) -> bool:
        if not self.shapes <= {*DIGITS, *SIGNS}:
            return False
        has_one_font = len(self.shapes & DIGITS.keys()) == len(self.digits)
        return self._same(_shape) or (
            has_one_font and self._same(lambda wiring, state: _reading(_shape(wiring, state)))
        )

    def _truth_of_a_like_display(self) -> Truth:
        if self.trace.undefined:
            return Truth.UNSEEN
        others = _driven(self.before.trace.states) & ~self.before.wiring.mask
        if not self._same(lambda _, state: (state.high & others, state.driven & others)):
            return Truth.STILL_RIGHT if self._only_moves_lines() else Truth.ELSEWHERE
        is_unchanged = self.wiring == self.before.wiring and self._same(_shape)
        return Truth.HARMLESS if is_unchanged else Truth.STILL_RIGHT

    def _only_moves_lines(self) -> bool:
        """Whether each line that is no segment has a twin, which does the same at every place."""
        places = list(set(self.places))
        before = _histories([place.original for place in places], self.before.wiring)
        return before <= _histories([place.state for place in places], self.wiring)

    def _is_dead(self) -> bool:
        if self.trace.blurred:
            return False
        if self.digits <= {8}:
            return True
        return len(self.digits) <= 2 and _shape(self.wiring, self.trace.states[-1]) == SEGMENTS

    def _replaces_a_digit(self) -> bool:
        if language_of(self.before.name).is_hardware:
            return bool(self.lost)
        meant = Counter(DIGITS[place.meant] for place in self.places if place.meant in DIGITS)
        kept = meant.keys() - self.lost.keys()
        is_replaced = any(self.lost[digit] >= _SHARE_LOST * meant[digit] for digit in meant)
        return is_replaced and len(kept) >= _LEAST_KEPT and self._goes_on_in_step()

    def _goes_on_in_step(self) -> bool:
        """Whether a place is kept after one is lost. A count that stops early has none."""
        keeps = [self._keeps(place) for place in self.places]
        return any(keeps[keeps.index(False) :])

    def _changes_only_letters(self) -> bool:
        return bool(self.lost) and self.lost.keys() <= SIGNS - {""}
