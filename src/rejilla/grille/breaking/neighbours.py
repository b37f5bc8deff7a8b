"""The keys near a good one, which differ from it in a few holes together.

Two wrong holes can cover for each other, so that mending either one alone makes the text worse.
This search goes on through such worse keys, always from the best that it has not yet tried.
"""

import heapq

import numpy as np

from rejilla.grille.breaking.anneal import likeliest_changes
from rejilla.grille.breaking.geometry import Choices, Join
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, best_first
from rejilla.grille.breaking.symbols import NAT

DEEPEST_DIP = 25 * NAT  # A key that costs so much more than the best is not gone on from.
PATIENCE = 24  # It ends when so many keys in a row have led to nothing better.
CLOSE_CALLS = 48  # The changes that are tried of each key.
SCANNED_LETTERS = 500_000  # Of the best key all changes are tried, up to so many letters of text.


def neighbourhood(hypothesis: Hypothesis, reading: Reading) -> list[Reading]:
    """All the readings that were tried, best first."""
    walk = _Walk(hypothesis)
    # The ends of two lanes can be swapped so that they join well only in the wrong order.
    for start in hypothesis.joined(reading.choices, reading.join.gap):
        walk.downhill_from(start)
    idle = 0
    while walk.frontier and idle < PATIENCE:
        least, (cost, _, key) = walk.least, heapq.heappop(walk.frontier)
        if cost > least + DEEPEST_DIP:
            break
        if walk.try_around(key):
            idle = 0 if walk.least < least else idle + 1
    return best_first(walk.seen.values())


class _Walk:
    def __init__(self, hypothesis: Hypothesis) -> None:
        self._hypothesis, self._left = hypothesis, set[tuple[bytes, Join]]()
        self.seen: dict[tuple[bytes, Join], Reading] = {}
        self.frontier: list[tuple[int, int, Reading]] = []
        self.least = 1 << 60
        self._close_calls = np.zeros((0, len(hypothesis.geometry.orbits)), np.uint8)

    def downhill_from(self, reading: Reading) -> None:
        self._note([reading])
        while (around := self.try_around(reading)) and around[0].cost < reading.cost:
            reading = around[0]

    def try_around(self, reading: Reading) -> list[Reading]:
        """The readings one change away, best first; none if they were tried before."""
        if _name(reading) in self._left:
            return []
        self._left.add(_name(reading))
        hypothesis, (_, choices, join) = self._hypothesis, reading
        around = hypothesis.readings(self._changed(reading), join)
        if reading.cost == self.least:
            changes = [each.choices - choices for each in best_first(around)[:CLOSE_CALLS]]
            self._close_calls = np.array(changes, np.uint8).reshape(-1, len(choices))
        around += hypothesis.joined(choices, join.gap)
        for gap in range(join.gap - 2, join.gap + 3):
            if gap != join.gap and gap in hypothesis.geometry.gaps:
                around += hypothesis.readings(choices[None], join._replace(gap=gap))
        self._note(around)
        return best_first(each for each in around if each.join == join)

    def _changed(self, reading: Reading) -> Choices:
        hypothesis, geometry = self._hypothesis, self._hypothesis.geometry
        is_best = reading.cost == self.least
        most = max(CLOSE_CALLS, SCANNED_LETTERS // geometry.letters) if is_best else CLOSE_CALLS // 2
        if geometry.setup.convention.inverse:
            keys = _small_changes(hypothesis, reading.choices)[:most if is_best else 0]
        else:
            keys = likeliest_changes(hypothesis, reading, most)
        keys = np.concatenate([keys, (reading.choices + self._close_calls) & 3])
        return keys[geometry.allowed[np.arange(len(reading.choices)), keys].all(axis=1)]

    def _note(self, readings: list[Reading]) -> None:
        for reading in readings:
            if self.seen.setdefault(_name(reading), reading) is reading:
                self.least = min(self.least, reading.cost)
                heapq.heappush(self.frontier, (reading.cost, len(self.seen), reading))


def _name(reading: Reading) -> tuple[bytes, Join]:
    return reading.choices.tobytes(), reading.join


def _small_changes(hypothesis: Hypothesis, choices: Choices) -> Choices:
    """Axes: key, orbit. Each single change, and each exchange of lanes between adjacent cells.

    Under the inverse convention one change moves many letters, and an exchange moves them back.
    """
    geometry = hypothesis.geometry
    keys = []
    for orbit in range(len(choices)):
        for step in (1, 2, 3):
            key = choices.copy()
            key[orbit] = (key[orbit] + step) & 3
            keys.append(key)
    lanes = (geometry._side_of - choices[geometry._orbit_of]) & 3
    for a in range(geometry.size**2 // 2):
        for b in (a + 1, a + 2):
            oa, ob = geometry._orbit_of[a], geometry._orbit_of[b]
            if oa != ob and lanes[a] != lanes[b]:
                key = choices.copy()
                d = int(lanes[a]) - int(lanes[b])
                key[oa], key[ob] = (int(key[oa]) + d) & 3, (int(key[ob]) - d) & 3
                keys.append(key)
    k = np.array(keys)
    return k[geometry.allowed[np.arange(len(choices)), k].all(axis=1)]
