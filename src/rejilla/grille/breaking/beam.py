"""The search for the inverse convention, where the plain text interleaves the cipher's quarters.

One hole more or less moves all the letters after it, so annealing gets nowhere. Instead a beam
goes through the square in reading order, and branches when it first meets an orbit. The cell
opposite is always two positions on, so each step also adds a letter to the text's end, read
backwards; a wrong choice is then punished at both ends at once.
"""

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.geometry import Join
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped, best_first
from rejilla.grille.breaking.symbols import QUAD
from rejilla.grille.breaking.training import Symbols
from rejilla.grille.convention import TURNS


def beamed(hypothesis: Hypothesis, widening: int, stopped: Stopped) -> Reading:
    """The best reading that the beam finds, in each direction of turning."""
    geometry, model = hypothesis.geometry, hypothesis.model
    count, setup = len(geometry.orbits), geometry.setup
    quarters = geometry.used_cells(hypothesis.copy)[:3, : 4 * count].reshape(-1, 4, count)
    tables = model.quads, model.backward_quads
    width = min(min(4 * count**2, 5000) * widening, 2_500_000 // count)
    found = []
    for turn in geometry.turns:
        keys = interleavings(
            quarters,
            geometry.orbits,
            geometry.allowed,
            TURNS[turn],
            tables[::-1] if setup.convention.reverse else tables,
            1 if stopped() else width,
        )
        found += hypothesis.readings(
            keys[: 1 + 30_000 // geometry.letters], Join(turn, setup.centres[0])
        )
    return best_first(found)[0]


def interleavings(
    quarters: Symbols,
    orbits: NDArray[np.int64],
    allowed: NDArray[np.bool_],
    turn: int,
    tables: tuple[Symbols, Symbols],
    width: int,
) -> Symbols:
    """Axes: key, orbit. The best `width` choices for `quarters` (axes: block, quarter, letter).

    `tables` are the costs of runs of four for the text's start, and backwards for its end.
    """
    blocks, _, length = quarters.shape
    letters = quarters.reshape(blocks, -1).astype(np.int32)
    choices, costs = np.zeros((1, len(orbits)), np.uint8), np.zeros(1, np.int32)
    taken = np.zeros((1, 4), np.int16)  # Axes: key, quarter.
    heads = tails = np.full((blocks, 1), QUAD, np.int32)
    seen = set()
    for place in np.argsort(orbits, axis=None)[: 2 * len(orbits)].tolist():
        orbit, side = divmod(place, 4)
        keys = np.arange(len(costs))
        if orbit in seen:
            choice = choices[:, orbit].astype(np.intp)
        else:
            options = np.flatnonzero(allowed[orbit])
            keys, choice = np.repeat(keys, len(options)), np.tile(options, len(keys))
        quarter = ((side - choice) * turn) & 3
        rank = taken[keys, quarter]
        heads = ((heads[:, keys] << 5) | letters[:, quarter * length + rank]) & QUAD
        tails = ((tails[:, keys] << 5) | letters[:, ((quarter ^ 2) + 1) * length - 1 - rank]) & QUAD
        costs = costs[keys] + tables[0][heads].sum(0, np.int32) + tables[1][tails].sum(0, np.int32)
        if orbit not in seen:
            kept = np.argpartition(costs, width)[:width] if len(costs) > width else slice(None)
            keys, quarter, costs, heads, tails = (
                keys[kept],
                quarter[kept],
                costs[kept],
                heads[:, kept],
                tails[:, kept],
            )
            choices, taken = choices[keys], taken[keys]
            choices[:, orbit] = choice[kept]
            seen.add(orbit)
        taken[np.arange(len(keys)), quarter] += 1
    return choices[np.argsort(costs, kind="stable")]
