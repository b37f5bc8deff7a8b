"""What the attempts have found, and how far to believe it.

A *score* is the log odds, in nats, that a candidate is real text and not the luckiest of all keys
on shuffled letters. By Markov's inequality, shuffled letters reach a score of s about once in e^s
texts at most. Each convention and language tried is one more chance of that, so it raises the bar.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rejilla.base.messages import say
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, null_cost
from rejilla.grille.breaking.model import load_model
from rejilla.grille.breaking.symbols import NAT, UNREAD, UNREAD_NATS
from rejilla.grille.breaking.training import Symbols
from rejilla.grille.convention import USUAL, Convention, Direction
from rejilla.grille.key import Key
from rejilla.grille.letters import letters_of

CANDIDATES = 5
BAR = 5.3  # For one convention and one language.
KEY_LEAD = 3.0  # Over any different text.
START_LEAD = 6.5  # Over the same quarters in another order.
FLUENT = 0.17  # Real text saves about a third of its letters' cost; half-broken text far less.
STRETCH, FLUENT_STRETCH = 80, 0.07  # Each stretch of so many letters must save this share too.
SAME_TEXT, SIMILAR_TEXT = 0.93, 0.6  # Shares of letter triples in common.


class _Candidate(NamedTuple):
    text: str
    words: str
    key: Key
    turn: Direction
    language: str
    score: float


class Candidate(_Candidate):
    """A possible plain text. `decrypt` gives `text` with this key and this convention."""

    convention: Convention = USUAL
    rival_start: bool = False
    """Whether it is the best text's quarters in another order, and nearly as likely."""

    @property
    def options(self) -> list[str]:
        """The further arguments of `rejilla grille decrypt --key KEY`."""
        return self.convention.options

    def as_json(self) -> dict[str, object]:
        more = {"options": self.options, "rival_start": self.rival_start}
        return self._asdict() | {"key": list(self.key.rows)} | more


class _CrackResult(NamedTuple):
    convincing: bool
    candidates: list[Candidate]


class CrackResult(_CrackResult):
    """Candidates, best first, and whether the first one is to be believed."""

    sure: bool = False
    """Whether, besides, it is settled where the text starts and how its quarters follow."""
    crib_found: bool = True
    notes: tuple[str, ...] = ()

    @property
    def verdict(self) -> str:
        """How far to believe it, in words."""
        if self.sure:
            return say("Broken.")
        if self.convincing:
            return say(
                "The key's holes are found, but not for sure where the text starts. "
                "Read the rival starts and choose."
            )
        return (
            say(
                "Found nothing convincing. These guesses may well be chance; more cipher text, "
                "--language, --size or --crib may help."
            )
            if self.crib_found or not self.notes
            else self.notes[0]
        )

    def as_json(self) -> dict[str, object]:
        """What `crack --json` prints."""
        return {
            "convincing": self.convincing,
            "sure": self.sure,
            "crib_found": self.crib_found,
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "notes": list(self.notes),
        }


@dataclass(eq=False)
class Found:
    """The outcome of one attempt."""

    hypothesis: Hypothesis
    reading: Reading

    @cached_property
    def score(self) -> float:
        # Of two ways to the same text, the plainer is shown.
        return self.hypothesis.score(self.reading) - (not self.hypothesis.geometry.setup.likely)

    @cached_property
    def symbols(self) -> Symbols:
        return self.hypothesis.text(self.reading)

    @cached_property
    def text(self) -> str:
        return self.hypothesis.geometry.plain_text(self.reading.choices, self.reading.join)

    @cached_property
    def _triples(self) -> Counter[str]:
        return Counter(self.text[n : n + 3] for n in range(min(len(self.text) - 2, 3000)))

    def likeness(self, other: "Found") -> float:
        return (self._triples & other._triples).total() / max(1, self._triples.total())

    @cached_property
    def fluency(self) -> tuple[float, float]:
        """The share of its letters' cost that the prose saves: in all, and in its worst stretch."""
        ends, costs, _ = self.hypothesis.model.wording(self.symbols, self.hypothesis.most_noise)
        prose = self.symbols[: ends[-1]]
        if not (null := null_cost(prose)):
            return 0, 0
        spent = np.interp(np.arange(len(prose) + 1), ends, costs) / NAT
        counts = np.bincount(prose, minlength=32)
        alone = np.cumsum(
            [0, *np.where(prose == UNREAD, UNREAD_NATS, -np.log(counts[prose] / len(prose)))]
        )
        reach = min(STRETCH, len(prose))
        saved = 1 - (spent[reach:] - spent[:-reach]) / np.maximum(alone[reach:] - alone[:-reach], 1)
        return 1 - spent[-1] / null, float(saved.min())

    def candidate(self) -> Candidate:
        hypothesis, convention = (
            self.hypothesis,
            self.hypothesis.geometry.convention(self.reading.join),
        )
        words = self.text
        if not convention.keep:
            model = load_model(hypothesis.model.language)
            ends = model.wording(model.symbols_of(self.text), hypothesis.most_noise).ends
            words = " ".join(self.text[a:b] for a, b in pairwise([*ends, len(self.text)])).rstrip()
        made = Candidate(
            self.text,
            words,
            hypothesis.geometry.key(self.reading.choices, self.reading.join),
            convention.turn,
            hypothesis.model.language,
            round(self.score, 1),
        )
        made.convention = convention
        return made


class Findings:
    """The outcomes so far. Those that hold every crib come before those that do not."""

    def __init__(self, cribs: Sequence[str]) -> None:
        self._cribs, self._all = cribs, list[Found]()
        self._tried: set[tuple[Convention, str]] = set()
        self.best: Found | None = None

    def __len__(self) -> int:
        return len(self._all)

    def holds_cribs(self, found: Found) -> bool:
        return all(crib in letters_of(found.text) for crib in self._cribs)

    def _rank(self, found: Found) -> tuple[bool, float]:
        return self.holds_cribs(found), found.score

    def add(self, found: Found) -> None:
        self._all.append(found)
        self._tried.add(
            (found.hypothesis.geometry.setup.convention, found.hypothesis.model.language)
        )
        if self.best is None or self._rank(found) > self._rank(self.best):
            self.best = found

    @property
    def bar(self) -> float:
        return BAR + math.log(len(self._tried))

    @property
    def leader(self) -> Found:
        """The best outcome, cribs or no."""
        return max(self._all, key=lambda found: found.score)

    def convincing(self, best: Found) -> bool:
        """Whether a text is fluent throughout, past the bar, and well ahead of any other."""
        overall, worst = best.fluency if best.score >= self.bar else (0, 0)
        if overall < FLUENT or worst < FLUENT_STRETCH:
            return False
        rivals = (
            f
            for f in self._all
            if f.score > best.score - KEY_LEAD and self.holds_cribs(f) >= self.holds_cribs(best)
        )
        return all(best.likeness(rival) >= SIMILAR_TEXT for rival in rivals)

    def repeats(self, best: Found) -> int:
        """How many attempts have met on this text."""
        near = (found for found in self._all if found.score > best.score - 10 - 0.05 * best.score)
        return sum(best.likeness(found) >= SAME_TEXT for found in near)

    def result(self) -> CrackResult:
        """The best different texts. Those of the best key, joined in other ways, are among them."""
        assert self.best
        best, free, notes = self.best, self.leader, list[str]()
        crib_found = self.holds_cribs(best) and (self.convincing(best) or not self.convincing(free))
        if not crib_found:
            best = free
            notes.append(
                say("The crib was not found, but this text without it is convincing.")
                if self.convincing(free)
                else say("The crib was not found, and nothing without it is convincing either.")
            )
        joins = [
            Found(best.hypothesis, other)
            for other in best.hypothesis.joined(best.reading.choices, best.reading.join.gap)
        ]
        rivals = {
            f.text
            for f in joins
            if f.text != best.text
            and f.score > best.score - START_LEAD
            and (not crib_found or self.holds_cribs(f))
        }
        chosen: dict[str, Candidate] = {}
        for found in sorted([best, *joins, *self._all], key=lambda found: -found.score):
            if (
                len(chosen) < CANDIDATES
                and found.text not in chosen
                and (not crib_found or self.holds_cribs(found))
            ):
                chosen[found.text] = found.candidate()
                chosen[found.text].rival_start = found.text in rivals
        result = CrackResult(crib_found and self.convincing(best), list(chosen.values()))
        result.sure, result.crib_found = result.convincing and not rivals, crib_found
        result.notes = tuple(notes)
        return result
