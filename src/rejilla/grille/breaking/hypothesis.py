"""That a text is in one language under one setup, and what each key then scores."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.geometry import Choices, Geometry, Join
from rejilla.grille.breaking.model import Model
from rejilla.grille.breaking.symbols import NAT, UNREAD, UNREAD_NATS
from rejilla.grille.breaking.training import Symbols

Stopped = Callable[[], bool]

MOST_NOISE = 0.6  # Of a block: a message is not hidden in much more random padding than itself.
PROMISING, PROMISING_A_LETTER = -25, -0.1  # No polish makes prose of a reading that scores less.
LEAST_SPACES = 0.08  # Of a text. Spaces are commoner than this, and punctuation is rarer.


class Reading(NamedTuple):
    """A key whose lane 0 comes first, how the other lanes follow, and the text's cost in words."""

    cost: int
    choices: Choices
    join: Join


def best_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=attrgetter("cost"))


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """A setup, a language, and the cipher text in that language's symbols."""

    geometry: Geometry
    model: Model
    copy: Symbols
    null_cost: float
    """What the letters, as they were given, cost in no order."""
    typos: float = 0
    """The price of the typos that were mended in `copy`."""

    @classmethod
    def of(cls, geometry: Geometry, model: Model) -> "Hypothesis":
        copy = prose_symbols(geometry.setup.cells[: geometry.length], model)
        return cls(geometry, model, copy, null_cost(copy))

    @cached_property
    def most_noise(self) -> int:
        """How many of the last letters may be random padding."""
        block = self.geometry.setup.block
        return int(MOST_NOISE * block) if self.geometry.blocks == 1 else block

    @cached_property
    def own_noise(self) -> Symbols:
        """The cost of each symbol in padding that is drawn from the message's own letters."""
        shares = (np.bincount(self.copy, minlength=32) + 0.1) / len(self.copy)
        return np.asarray(-NAT * np.log(np.minimum(shares, 1))).astype(np.uint8)

    def score(self, reading: Reading) -> float:
        """The log odds, in nats, of this text against the luckiest key on letters in no order."""
        # A null at the centre is left out of the text, and so must be from the other side.
        share = 1 - (reading.join.centre == "null") / self.geometry.setup.block
        return share * self.null_cost - reading.cost / NAT - self.geometry.log_keys - self.typos

    def is_promising(self, reading: Reading) -> bool:
        return self.score(reading) >= PROMISING + PROMISING_A_LETTER * self.geometry.letters

    def text(self, reading: Reading) -> Symbols:
        return self.geometry.texts(self.copy, reading.choices[None], reading.join).ravel()

    def readings(self, keys: Choices, join: Join) -> list[Reading]:
        """One for each row of `keys`."""
        costs = self.model.costs_of(self.geometry.texts(self.copy, keys, join), self.most_noise)
        return [Reading(cost, key, join) for cost, key in zip(costs.tolist(), keys, strict=True)]

    def joined(self, choices: Choices, gap: int) -> list[Reading]:
        """Every way to join the lanes of a key, best first."""
        starts = self.geometry.starts(choices)
        joins = (join._replace(gap=gap) for join in self.geometry.joins)
        return best_first(reading for join in joins for reading in self.readings(starts, join))


def prose_symbols(cells: str, model: Model) -> Symbols:
    return model.symbols_of(_as_prose(cells) if model.spaced else cells)


def _as_prose(kept: str) -> str:
    """Kept characters, with spaces for a sign that stands for them, and `?` as a plain sign."""
    signs = Counter(character for character in kept if not character.isalnum())
    for sign, count in signs.most_common(1):
        if count >= LEAST_SPACES * len(kept):
            kept = kept.replace(sign, " ")
    return kept.replace("?", "!")


def null_cost(symbols: Symbols) -> float:
    """The cost in nats of these symbols if each were drawn by its frequency among them."""
    counts = np.bincount(symbols, minlength=32)
    unread, counts[UNREAD] = counts[UNREAD], 0
    counts = counts[counts > 0]
    return float(UNREAD_NATS * unread - (counts * np.log(counts / counts.sum())).sum())


def running_null_costs(symbols: Symbols) -> NDArray[np.float64]:
    """The same for each beginning of them."""
    shares = np.bincount(symbols)[symbols] / len(symbols)
    return np.cumsum(np.append(0.0, np.where(symbols == UNREAD, UNREAD_NATS, -np.log(shares))))
