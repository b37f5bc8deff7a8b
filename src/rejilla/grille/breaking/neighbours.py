"""The keys near a good one, which differ from it in a few holes together.

Two wrong holes can cover for each other, so that mending either one alone makes the text worse.
This walk goes on through such worse keys, always from the best that it has not yet left.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.anneal import likeliest_changes
from rejilla.grille.breaking.geometry import Choices, Join
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, best_first
from rejilla.grille.breaking.symbols import NAT, NEVER

DEEPEST_DIP = 35 * NAT  # A key that costs so much more than the best is not gone on from.
PATIENCE = 20  # The walk ends when so many keys in a row have led to nothing better.
SCANNED_LETTERS = 500_000  # Of the best key every change is tried, up to so many letters of text.
CLOSE_CALLS = 24  # Of any other, so many by its runs of four, and so many of the best key's.
GAP_MOVES = (-2, -1, 1, 2)


def neighbourhood(hypothesis: Hypothesis, reading: Reading) -> list[Reading]:
    """All the readings that were tried, best first."""
    walk = _Walk(hypothesis)
    # The ends of two lanes can be swapped so that they join well only in the wrong order.
    for start in hypothesis.joined(reading.choices, reading.join.gap):
        walk.go_downhill(start)
    walk.go_through_dips()
    return best_first(walk.seen.values())


class _Walk:
    def __init__(self, hypothesis: Hypothesis) -> None:
        self._hypothesis, self._geometry, self._least = hypothesis, hypothesis.geometry, NEVER
        self.seen: dict[tuple[bytes, Join], Reading] = {}
        self._left: set[tuple[bytes, Join]] = set()
        self._frontier: list[tuple[int, int, Reading]] = []
        self._close_calls = np.zeros((0, len(self._geometry.orbits)), np.uint8)
        """Axes: change, orbit. What to add to a key."""

    def go_downhill(self, reading: Reading) -> None:
        self._note([reading])
        while (around := self._leave(reading)) and around[0].cost < reading.cost:
            reading = around[0]

    def go_through_dips(self) -> None:
        idle = 0
        while self._frontier and idle < PATIENCE:
            least, (cost, _, reading) = self._least, heapq.heappop(self._frontier)
            if cost > least + DEEPEST_DIP:
                return
            if self._leave(reading):
                idle = 0 if self._least < least else idle + 1

    def _leave(self, reading: Reading) -> list[Reading]:
        """Try all that is one step away, once. Returns those with other holes, best first."""
        if _name(reading) in self._left:
            return []
        self._left.add(_name(reading))
        hypothesis, (cost, choices, join) = self._hypothesis, reading
        is_best = cost == self._least
        around = best_first(hypothesis.readings(self._changed(reading, is_best), join))
        if is_best and around:
            self._close_calls = np.array([each.choices - choices for each in around[:CLOSE_CALLS]])
        self._note(around + hypothesis.joined(choices, join.gap))
        for gap in (join.gap + move for move in GAP_MOVES):
            if gap in self._geometry.gaps:
                self._note(hypothesis.readings(choices[None], join._replace(gap=gap)))
        return around

    def _changed(self, reading: Reading, is_best: bool) -> Choices:
        geometry, choices = self._geometry, reading.choices
        most = max(CLOSE_CALLS, SCANNED_LETTERS // geometry.letters * is_best)
        some: list[NDArray[np.integer]] = [(choices + self._close_calls) & 3]
        # Under the inverse convention one change alone moves many letters, and never helps.
        if not (is_inverse := geometry.setup.convention.inverse):
            some.append(likeliest_changes(self._hypothesis, reading, most))
        if is_best or is_inverse:
            some.append(geometry.exchanges(choices)[:most])
        keys: Choices = np.vstack(some, dtype=np.uint8)
        return keys[geometry.allows(keys)]

    def _note(self, readings: list[Reading]) -> None:
        for reading in readings:
            if self.seen.setdefault(_name(reading), reading) is reading:
                self._least = min(self._least, reading.cost)
                heapq.heappush(self._frontier, (reading.cost, len(self.seen), reading))


def _name(reading: Reading) -> tuple[bytes, Join]:
    return reading.choices.tobytes(), reading.join
