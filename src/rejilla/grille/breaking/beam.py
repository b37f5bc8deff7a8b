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
from rejilla.grille.breaking.loops import Interleave
from rejilla.grille.breaking.native import run
from rejilla.grille.breaking.symbols import COST_RANGE, KEY_COST, KEY_RUNS, QUAD
from rejilla.grille.breaking.training import Symbols
from rejilla.grille.convention import TURNS

NARROWEST = 5000  # Keys. A small card's beam is narrower yet.
MOST_STEPS = 10_000_000  # Keys times orbits, which bounds the time and the memory.
READ_LETTERS = 30_000  # Of the keys that remain, so many letters' worth are read by their words.
BLOCKS = 3  # More make the beam slower, and no surer.


def beamed(hypothesis: Hypothesis, widening: int, stopped: Stopped) -> Reading:
    """The best reading that the beam finds, in each direction of turning."""
    geometry, model = hypothesis.geometry, hypothesis.model
    count, setup = len(geometry.orbits), geometry.setup
    quarters = geometry.used_cells(hypothesis.copy)[:BLOCKS, : 4 * count].reshape(-1, 4, count)
    tables = model.quads, model.backward_quads
    width = min(min(4 * count**2, NARROWEST) * widening, MOST_STEPS // max(count, 100))
    found = []
    for turn in geometry.turns:
        keys = interleavings(
            quarters,
            geometry.orbits,
            geometry.allowed,
            TURNS[turn],
            tables[::-1] if setup.convention.reverse else tables,
            width=1 if stopped() else width,
            wanted=1 + READ_LETTERS // geometry.letters,
        )
        found += hypothesis.readings(keys, Join(turn, setup.centres[0]))
    return best_first(found)[0]


def interleavings(
    quarters: Symbols,
    orbits: NDArray[np.int64],
    allowed: NDArray[np.bool_],
    turn: int,
    tables: tuple[Symbols, Symbols],
    *,
    width: int,
    wanted: int,
) -> Symbols:
    """Axes: key, orbit. The best choices for `quarters` (axes: block, quarter, letter).

    `tables` are the costs of runs of four for the text's start, and backwards for its end.
    """
    blocks, _, length = quarters.shape
    orbit, side = np.divmod(np.argsort(orbits, axis=None)[: 2 * length], 4)
    is_first = side == orbits.argmin(axis=1)[orbit]
    choices_at = KEY_RUNS + 2 * blocks
    rows = np.zeros((2 * width, choices_at + 1 + length // 32), np.int64)
    rows[0, KEY_RUNS:choices_at] = QUAD
    call = Interleave(
        letters=np.ascontiguousarray(quarters),
        blocks=blocks,
        length=length,
        forward=tables[0],
        backward=tables[1],
        steps=np.column_stack([orbit, side, is_first]).astype(np.int64),
        allowed=allowed.astype(np.uint8),
        turn=turn,
        width=width,
        keys=rows,
        row=rows.shape[1],
        trials=np.empty(4 * width, np.int64),
        tally=np.zeros(COST_RANGE, np.int64),
        left=np.empty(2, np.int64),
    )
    run(call)
    first, count = call.left
    best = rows[first + np.argsort(rows[first : first + count, KEY_COST], kind="stable")[:wanted]]
    word, place = np.divmod(np.arange(length), 32)
    return np.asarray((best[:, choices_at + word] >> (2 * place)) & 3, np.uint8)
