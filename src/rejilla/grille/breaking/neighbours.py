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
    return _Walk(hypothesis).starting_at(reading)


class _Walk:
    def __init__(self, hypothesis: Hypothesis) -> None:
        self._hypothesis, self._geometry, self._least = hypothesis, hypothesis.geometry, NEVER
        self._seen: dict[tuple[bytes, Join], Reading] = {}
        self._frontier: list[tuple[int, int, Reading]] = []
        self._close_calls = np.zeros((0, len(self._geometry.orbits)), np.uint8)
        """Axes: change, orbit. What to add to a key."""

    def starting_at(self, start: Reading) -> list[Reading]:
        self._note([start])
        idle, left = 0, set[tuple[bytes, int]]()
        while self._frontier and idle < PATIENCE:
            least, (cost, _, reading) = self._least, heapq.heappop(self._frontier)
            if cost > least + DEEPEST_DIP:
                break
            # A card is left once, from whichever side it is laid down.
            card = ((reading.choices - reading.choices[0]) & 3).tobytes(), reading.join.gap
            if card not in left:
                left.add(card)
                self._leave(reading)
                idle = 0 if self._least < least else idle + 1
        return best_first(self._seen.values())

    def _leave(self, card: Reading) -> None:
        """Join its lanes in the best way, and try all that is one step from there."""
        hypothesis = self._hypothesis
        self._note(joined := hypothesis.joined(card.choices, card.join.gap))
        cost, choices, join = reading = joined[0]
        is_best = cost == self._least
        around = best_first(hypothesis.readings(self._changed(reading, is_best), join))
        if is_best and around:
            self._close_calls = np.array([each.choices - choices for each in around[:CLOSE_CALLS]])
        self._note(around)
        for gap in (join.gap + move for move in GAP_MOVES):
            if gap in self._geometry.gaps:
                self._note(hypothesis.readings(choices[None], join._replace(gap=gap)))

    def _changed(self, reading: Reading, is_best: bool) -> Choices:
        geometry, choices = self._geometry, reading.choices
        most = max(CLOSE_CALLS, SCANNED_LETTERS // geometry.letters * is_best)
        some: list[NDArray[np.integer]] = [(choices + self._close_calls) & 3]
        # Under the inverse convention one change alone moves many letters, and never helps.
        if not (is_inverse := geometry.setup.convention.inverse):
            some.append(likeliest_changes(self._hypothesis, reading, most))
        if is_best or is_inverse:
            some.append(geometry.exchanges(choices, most))
        keys: Choices = np.vstack(some, dtype=np.uint8)
        return keys[geometry.allows(keys)]

    def _note(self, readings: list[Reading]) -> None:
        for reading in readings:
            if self._seen.setdefault((reading.choices.tobytes(), reading.join), reading) is reading:
                self._least = min(self._least, reading.cost)
                heapq.heappush(self._frontier, (reading.cost, len(self._seen), reading))
