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
from rejilla.grille.breaking.symbols import BARRED, COST_RANGE, KEY_COST, KEY_RUNS, NAT, QUAD
from rejilla.grille.breaking.training import Symbols
from rejilla.grille.convention import TURNS

NARROWEST = 5000  # Keys. A small card's beam is narrower yet.
MOST_STEPS = 10_000_000  # Keys times orbits, which bounds the time and the memory.
READ_LETTERS = 30_000  # Of the keys that remain, so many letters' worth are read by their words.
IN_A_WORD = 2.3 * NAT  # A letter that costs less than this is taken to be in its place.
TRUST = np.array([0, 0, 1, 2, 4]) * NAT  # In an orbit, by how many of its letters are so.
KEPT = 16  # Readings: the best, and its likeliest rivals.
BLOCKS = 3  # More make the beam slower, and no surer.


def beamed(
    hypothesis: Hypothesis, widening: int, stopped: Stopped, near: Reading | None
) -> list[Reading]:
    """The readings that the beam finds, best first, in each direction of turning.

    With a key that is `near`, it searches mostly among the holes that spoil that key's words.
    """
    geometry, model = hypothesis.geometry, hypothesis.model
    count, setup = len(geometry.orbits), geometry.setup
    quarters = geometry.used_cells(hypothesis.copy)[:BLOCKS, : 4 * count].reshape(-1, 4, count)
    tables = model.quads, model.backward_quads
    width = min(min(4 * count**2, NARROWEST) * widening, MOST_STEPS // max(count, 100))
    barred, found = np.where(geometry.allowed, 0, BARRED), []
    if near:
        barred += (np.arange(4) != near.choices[:, None]) * _trust(hypothesis, near)[:, None]
    for turn in [near.join.turn] if near else geometry.turns:
        keys = interleavings(
            quarters,
            geometry.orbits,
            barred,
            TURNS[turn],
            tables[::-1] if setup.convention.reverse else tables,
            width=1 if stopped() else width,
            wanted=1 + READ_LETTERS // geometry.letters,
        )
        found += hypothesis.readings(keys, Join(turn, setup.centres[0]))
    return best_first(found)[:KEPT]


def _trust(hypothesis: Hypothesis, reading: Reading) -> NDArray[np.int64]:
    """For each orbit, the price of changing it: the more of its cells read as words, the higher."""
    geometry, text = hypothesis.geometry, hypothesis.text(reading)
    wording = hypothesis.model.wording(text, hypothesis.most_noise)
    in_place = np.diff(wording.running_costs(len(text))) < IN_A_WORD
    if geometry.setup.convention.reverse:
        in_place = in_place[::-1]
    square = in_place[: geometry.setup.block]  # The plain text lies in it in reading order.
    if len(square) < geometry.size**2:
        square = np.insert(square, len(square) // 2, True)
    return np.asarray(TRUST[square[geometry.orbits].sum(axis=1)], np.int64)


def interleavings(
    quarters: Symbols,
    orbits: NDArray[np.int64],
    barred: NDArray[np.int64],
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
        barred=barred,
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
