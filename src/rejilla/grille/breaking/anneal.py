"""The usual search: simulated annealing of the four lanes, each scored by its runs of four."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.geometry import Choices, Integers
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped, best_first
from rejilla.grille.breaking.loops import Sweep
from rejilla.grille.breaking.native import run
from rejilla.grille.breaking.plan import Effort, LastLane
from rejilla.grille.breaking.symbols import BARRED, EDGE, MARGIN
from rejilla.grille.breaking.training import Symbols

# In nats, for one block. Above this range text does not form; below it, wrong text freezes.
HOT, WARM = 2.1, 1.6
COOLER = 0.55  # Text of rare words, or in only three lanes, forms so much lower down.
QUENCH = np.array([2.0, 2.0, 1.6, 1.6, 1.2, 0.8, 0.4, 0.01, 0.01, 0.01])
STEPS_AT_A_TIME = 100_000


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

    def quenched(self, choices: Choices, gap: int) -> Reading:
        """Cool `choices` at once, in place, and join the lanes."""
        self.sweep(choices, QUENCH, self.hypothesis.model.quads, gap)
        return self.hypothesis.joined(choices, gap)[0]


def annealed(
    hypothesis: Hypothesis,
    effort: Effort,
    rng: np.random.Generator,
    stopped: Stopped,
    near: Reading | None = None,
) -> Reading:
    """Search from a random key, or from one that is `near`. Once `stopped`, make do."""
    geometry, annealer = hypothesis.geometry, Annealer(hypothesis, rng, effort.last_lane)
    sweeps = int((40 + 0.8 * len(geometry.orbits)) * effort.length)
    if near:
        gap, choices = near.join.gap, near.choices.copy()
        heat = np.linspace(WARM + 0.2, WARM - 0.3, sweeps // 2)
    else:
        gap = int(rng.integers(len(geometry.gaps)))
        choices = geometry.nearest_allowed(rng.integers(4, size=len(geometry.orbits)))
        heat = np.linspace(HOT, WARM, sweeps) - COOLER * effort.cooler
    parts = 1 + sweeps * geometry.letters // (4 * STEPS_AT_A_TIME)
    for temperatures in np.array_split(heat * geometry.blocks**0.75, parts):
        if not stopped():
            annealer.sweep(choices, temperatures, hypothesis.model.soft_quads, gap)
    if geometry.is_free:
        return annealer.quenched(choices, gap)
    # Text forms under any naming of the lanes, but known holes agree with only one.
    namings = (geometry.nearest_allowed((choices + turns) & 3) for turns in range(4))
    return best_first(annealer.quenched(naming, gap) for naming in namings)[0]


def likeliest_changes(hypothesis: Hypothesis, reading: Reading, most: int) -> Choices:
    """Axes: key, orbit. The keys one hole away that runs of four find best, in that order."""
    annealer, orbits = (
        Annealer(hypothesis, np.random.default_rng(0)),
        np.arange(len(reading.choices)),
    )
    costs = annealer.sweep(
        reading.choices.copy(), QUENCH[-1:], hypothesis.model.quads, reading.join.gap
    )
    losses = costs - costs[orbits, reading.choices, None]
    is_a_change = hypothesis.geometry.allowed & (np.arange(4) != reading.choices[:, None])
    orbit, choice = np.nonzero(is_a_change)
    best = np.argsort(losses[orbit, choice], kind="stable")[:most]
    keys = np.tile(reading.choices, (len(best), 1))
    keys[np.arange(len(best)), orbit[best]] = choice[best]
    return keys
