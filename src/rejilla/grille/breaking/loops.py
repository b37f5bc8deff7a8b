"""The arguments of each compiled loop. `kernels` has the loops, and `native.run` calls one."""

from dataclasses import Field, dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray


@dataclass(slots=True)
class Sweep:
    """Simulated annealing: draw each orbit's choice anew, once for each temperature."""

    members: NDArray[np.uint64]
    """Axes: word, lane. The cells of each lane, as bits."""
    symbols: NDArray[np.uint8]
    """Axes: block, cell. Each block has `stride` cells, with its two margins."""
    blocks: int
    stride: int
    quads: NDArray[np.uint8]
    noise: NDArray[np.uint8]
    """What each symbol costs in the lanes past `prose_lanes`, which hold padding."""
    prose_lanes: int
    orbits: NDArray[np.int64]
    count: int
    barred: NDArray[np.int64]
    """Axes: orbit, choice. A further cost, which rules out what a partial key does."""
    choices: NDArray[np.uint8]
    temperatures: NDArray[np.float64]
    sweeps: int
    seed: int
    costs: NDArray[np.int64]
    """Axes: orbit, choice. It is left with what each choice cost at its orbit's last step."""
    weights: NDArray[np.float32]
    """Room for four numbers."""


@dataclass(slots=True)
class Cut:
    """Cut each text into the words, and then the padding, that cost least."""

    texts: NDArray[np.uint8]
    """Axes: text, letter."""
    count: int
    length: int
    quads: NDArray[np.uint8]
    noise: NDArray[np.uint8]
    hashes: NDArray[np.uint64]
    word_costs: NDArray[np.uint8]
    endings: NDArray[np.uint8]
    """A bit for the hash of each ending of a word, which spares most looks into `hashes`."""
    spaced: int
    """Whether words begin and end only at spaces and signs."""
    most_noise: int
    best: NDArray[np.int64]
    """It is left with the cost of each beginning of the last text."""
    starts: NDArray[np.int64]
    """It is left with where the last word of each such beginning starts."""
    results: NDArray[np.int64]
    """It is left with each text's cost, and where its padding starts."""


@dataclass(slots=True)
class Interleave:
    """Keep the best `width` keys while the cipher's quarters are dealt into half of the cells."""

    letters: NDArray[np.uint8]
    """Axes: block, quarter, letter."""
    blocks: int
    length: int
    """Of a quarter, which is also the number of orbits."""
    forward: NDArray[np.uint8]
    backward: NDArray[np.uint8]
    steps: NDArray[np.int64]
    """For each cell in turn: its orbit, its side, and whether it is the first of that orbit."""
    barred: NDArray[np.int64]
    """Axes: orbit, choice. A further cost, for a choice that is ruled out or unlikely."""
    turn: int
    width: int
    keys: NDArray[np.int64]
    """Room for twice `width` rows of `row` numbers. The first is the key with no choices made."""
    row: int
    trials: NDArray[np.int64]
    """Room for four times `width` numbers."""
    tally: NDArray[np.int64]
    """`COST_RANGE` zeros."""
    left: NDArray[np.int64]
    """It is left with the first row of the keys that remain, and their number."""


Loop = Sweep | Cut | Interleave


def name_of(loop: type[Loop]) -> str:
    """What a loop is called in its machine code."""
    return f"rejilla_{loop.__name__}"


def element_of(argument: Field[Any]) -> Any:
    """NumPy's type for the elements of an array; None for a plain number."""
    return None if argument.type is int else get_args(get_args(argument.type)[-1])[0]
