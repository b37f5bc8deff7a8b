"""One possible plain text: how well it reads, and how like it is to another."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, null_cost, running_null_costs
from rejilla.grille.breaking.model import Wording, load_model
from rejilla.grille.breaking.results import Candidate
from rejilla.grille.breaking.symbols import NAT

# Shares of its letters' cost that a text saves as words. Real text saves about a third.
NATIVE = 0.29  # One that saves less may be in a sister language, or have typos.
FLUENT = 0.17  # Half-broken text saves far less.
STRETCH, FLUENT_STRETCH = 80, 0.07  # Each stretch of so many letters must save this share too.
COMPARED_LETTERS = 3000


class Savings(NamedTuple):
    overall: float
    worst_stretch: float


@dataclass(eq=False)
class Outcome:
    hypothesis: Hypothesis
    reading: Reading

    @cached_property
    def score(self) -> float:
        # Of two ways to the same text, the plainer is shown.
        return self.hypothesis.score(self.reading) - (not self.hypothesis.geometry.setup.likely)

    @cached_property
    def standing(self) -> float:
        """Its score, had the whole text been read. A larger card reads more of a long one."""
        return self.score / self.hypothesis.geometry.share

    def lead_over(self, other: "Outcome") -> float:
        """In nats, over as many letters as were read for this one."""
        return (self.standing - other.standing) * self.hypothesis.geometry.share

    @cached_property
    def text(self) -> str:
        return self.hypothesis.geometry.plain_text(self.reading.choices, self.reading.join)

    @cached_property
    def _wording(self) -> Wording:
        symbols = self.hypothesis.text(self.reading)
        return self.hypothesis.model.wording(symbols, self.hypothesis.most_noise)

    @property
    def message(self) -> str:
        """The text without its padding."""
        padding = len(self.hypothesis.text(self.reading)) - self._wording.ends[-1]
        return self.text[: len(self.text) - padding]

    @cached_property
    def _triples(self) -> Counter[str]:
        start = self.text[:COMPARED_LETTERS]
        return Counter(start[n : n + 3] for n in range(len(start) - 2))

    def likeness(self, other: "Outcome") -> float:
        """The share of its letter triples that `other` has too."""
        return (self._triples & other._triples).total() / max(1, self._triples.total())

    @property
    def is_promising(self) -> bool:
        return self.hypothesis.is_promising(self.reading)

    @property
    def is_fluent(self) -> bool:
        return self._savings.overall >= FLUENT and self._savings.worst_stretch >= FLUENT_STRETCH

    @property
    def is_native(self) -> bool:
        return self._savings.overall >= NATIVE

    @cached_property
    def _savings(self) -> Savings:
        prose = self.hypothesis.text(self.reading)[: self._wording.ends[-1]]
        if not (in_no_order := null_cost(prose)):
            return Savings(0, 0)
        spent, alone = self._wording.running_costs(len(prose)) / NAT, running_null_costs(prose)
        reach = min(STRETCH, len(prose))
        saved = 1 - (spent[reach:] - spent[:-reach]) / np.maximum(alone[reach:] - alone[:-reach], 1)
        return Savings(1 - spent[-1] / in_no_order, float(saved.min()))

    def starts(self) -> list["Outcome"]:
        """Its own lanes, joined in every way."""
        joined = self.hypothesis.joined(self.reading.choices, self.reading.join.gap)
        return [Outcome(self.hypothesis, reading) for reading in joined]

    def has_the_holes_of(self, other: "Outcome") -> bool:
        """Whether it is the same card, from whichever side."""
        mine, its = self.reading.choices, other.reading.choices
        is_cut = [each.reading.join.centre == "first" for each in (self, other)]
        is_alike = len(mine) == len(its) and is_cut[0] == is_cut[1]
        return is_alike and len(np.unique((mine - its) & 3)) == 1

    def candidate(self) -> Candidate:
        geometry, (_, choices, join) = self.hypothesis.geometry, self.reading
        convention = geometry.convention(join)
        return Candidate(
            self.text,
            self.text if convention.keep else self._words(),
            geometry.key(choices, join),
            convention.turn,
            self.hypothesis.model.language,
            round(self.score, 1),
            convention=convention,
        )

    def _words(self) -> str:
        model = load_model(self.hypothesis.model.language)  # Without the cribs.
        ends = model.wording(model.symbols_of(self.text), self.hypothesis.most_noise).ends
        return " ".join(self.text[a:b] for a, b in pairwise([*ends, len(self.text)])).rstrip()
