"""The usual search: simulated annealing of the four lanes, each scored by its runs of four."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.geometry import Choices, Integers
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped
from rejilla.grille.breaking.loops import Sweep
from rejilla.grille.breaking.native import run
from rejilla.grille.breaking.symbols import EDGE, MARGIN
from rejilla.grille.breaking.training import Symbols

# In nats, for one block. Above this range text does not form; below it, wrong text freezes.
HOT, WARM = 2.1, 1.6
# Text of rare words, or in only three lanes, forms at a lower temperature, and takes longer.
COOLER, LONG = 0.55, 8
QUENCH = np.array([2.0, 2.0, 1.6, 1.6, 1.2, 0.8, 0.4, 0.01, 0.01, 0.01])
STEPS_AT_A_TIME = 100_000
BARRED = 1 << 30


class LastLane(Enum):
    """What the last lane is taken to hold. Random padding may fill it."""

    PROSE = auto()
    ANY_NULLS = auto()
    NULLS_LIKE_THE_TEXT = auto()


class Settled(NamedTuple):
    """A reading, and what each choice (axes: orbit, choice) costs in runs of four."""

    reading: Reading
    costs: Integers


class Annealer(NamedTuple):
    hypothesis: Hypothesis
    rng: np.random.Generator
    last_lane: LastLane = LastLane.PROSE

    def sweep(
        self, choices: Choices, temperatures: NDArray[np.float64], quads: Symbols, gap: int = 0
    ) -> Integers:
        """Anneal `choices` in place. Returns what each cost at last (axes: orbit, choice)."""
        hypothesis, geometry = self.hypothesis, self.hypothesis.geometry
        squares, cells = geometry.squares(hypothesis.copy, gap), geometry.orbits
        if geometry.setup.convention.reverse:  # Upside down, each lane reads forwards.
            squares, cells = squares[:, ::-1], geometry.size**2 - 1 - cells
        flags = np.zeros((4, (geometry.size**2 // 64 + 4) * 64), np.bool_)
        flags[(np.arange(4) - choices[:, None]) & 3, cells + MARGIN] = True
        framed = np.full((geometry.blocks, geometry.size**2 + 2 * MARGIN), EDGE, np.uint8)
        framed[:, MARGIN:-MARGIN] = squares
        like_the_text = self.last_lane is LastLane.NULLS_LIKE_THE_TEXT
        call = Sweep(
            members=np.packbits(flags, axis=1, bitorder="little").view("<u8").T.copy(),
            symbols=framed,
            blocks=geometry.blocks,
            stride=framed.shape[1],
            quads=quads,
            noise=hypothesis.own_noise if like_the_text else hypothesis.model.noise,
            prose_lanes=4 if self.last_lane is LastLane.PROSE else 3,
            orbits=cells,
            count=len(cells),
            barred=np.where(geometry.allowed, 0, BARRED),
            choices=choices,
            temperatures=temperatures,
            sweeps=len(temperatures),
            seed=int(self.rng.integers(1 << 62)),
            costs=np.zeros(cells.shape, np.int64),
            weights=np.empty(4, np.float32),
        )
        run(call)
        return call.costs

    def quenched(self, choices: Choices, gap: int) -> Settled:
        """Cool `choices` at once, in place, and join the lanes."""
        costs = self.sweep(choices, QUENCH, self.hypothesis.model.quads, gap)
        best = self.hypothesis.joined(choices, gap)[0]
        return Settled(best, np.roll(costs, int(best.choices[0]) - int(choices[0]), axis=1))


def annealed(
    hypothesis: Hypothesis,
    effort: int,
    rng: np.random.Generator,
    stopped: Stopped,
    near: Reading | None = None,
) -> Settled:
    """Search from a random key, or from one that is `near`. Once `stopped`, make do."""
    geometry = hypothesis.geometry
    sweeps = int((40 + 0.8 * len(geometry.orbits)) * 1.5 ** min(effort, LONG))
    if near:
        gap, choices = near.join.gap, near.choices
    else:
        gap = int(rng.integers(geometry.letters)) if geometry.setup.slip else 0
        choices = rng.integers(4, size=len(geometry.orbits)).astype(np.uint8)
    choices, last_lane = geometry.nearest_allowed(choices), LastLane.PROSE
    if geometry.blocks == 1 and geometry.is_free and effort and rng.random() < 0.3:
        last_lane = LastLane.NULLS_LIKE_THE_TEXT if rng.random() < 0.5 else LastLane.ANY_NULLS
    has_nulls = last_lane is not LastLane.PROSE
    if near and has_nulls:  # Name the lanes so that the one with the text's end is the last.
        shift = 1 if geometry.setup.convention.reverse else 2 * (near.join.turn == "ccw")
        choices = ((choices + shift) & 3).astype(np.uint8)
    if near:
        heat = np.linspace(WARM + 0.2, WARM - 0.3, sweeps // 2)
    else:
        heat = np.linspace(HOT, WARM, sweeps) - (COOLER if has_nulls or effort >= LONG else 0)
    annealer = Annealer(hypothesis, rng, last_lane)
    parts = 1 + sweeps * geometry.letters // (4 * STEPS_AT_A_TIME)
    for temperatures in np.array_split(heat * geometry.blocks**0.75, parts):
        if not stopped():
            annealer.sweep(choices, temperatures, hypothesis.model.soft_quads, gap)
    # Text forms under any naming of the lanes, but known holes agree with only one.
    namings = (
        geometry.nearest_allowed((choices + n) & 3) for n in range(1 if geometry.is_free else 4)
    )
    return min((annealer.quenched(each, gap) for each in namings), key=lambda s: s.reading.cost)
