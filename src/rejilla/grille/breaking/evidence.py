"""The outcomes so far, and how far to believe the best.

By Markov's inequality, shuffled letters reach a score of s about once in e^s texts at most. Each
convention and language tried is one more chance of that, so it raises the bar.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rejilla.base.messages import say
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading
from rejilla.grille.breaking.jumbles import Jumbles, jumbles_in
from rejilla.grille.breaking.outcome import Outcome
from rejilla.grille.breaking.results import Candidate, CrackResult
from rejilla.grille.breaking.symbols import NAT
from rejilla.grille.convention import Convention
from rejilla.grille.letters import letters_of

CANDIDATES = 5
KEPT_OF_A_JOB, KEPT_NEIGHBOURS = 8, 40
BAR = 5.3  # For one convention and one language.
# How far the best must lead, in nats. The model knows no grammar, so it is often too sure.
TEXT_LEAD = 3.0  # Over a text that is quite another.
RIVAL_LEAD = 8.0  # Over the same text with a few other holes, or its quarters in another order.
SIMILAR_TEXT = 0.6  # The share of letter triples in common.


class Evidence:
    def __init__(self, cribs: Sequence[str]) -> None:
        self._cribs, self._all = cribs, list[Outcome]()
        self._best_of_each_job: list[Outcome] = []
        self._tried: set[tuple[Convention, str]] = set()
        self._unbound: list[Outcome] = []
        self.leader: Outcome
        """The outcome with the highest standing."""
        self.best: Outcome
        """The same among those that hold every crib, if any does."""

    @property
    def jobs(self) -> int:
        """How many jobs have added to it."""
        return len(self._best_of_each_job)

    def add(
        self, hypothesis: Hypothesis, readings: Sequence[Reading], most: int = KEPT_OF_A_JOB
    ) -> bool:
        """Keep the first few texts, and as many that hold the cribs. True for a new `best`."""
        self._tried.add((hypothesis.geometry.setup.convention, hypothesis.model.language))
        outcomes = (Outcome(hypothesis, reading) for reading in _distinct(hypothesis, readings))
        kept = list(islice(outcomes, most))
        if self._cribs:
            kept += islice(filter(self.holds_cribs, outcomes), most)
        leaders = [self.leader, self.best] if self._all else []
        self.leader = max(leaders[:1] + kept, key=lambda each: each.standing)
        self.best = max(leaders[1:] + kept, key=lambda o: (self.holds_cribs(o), o.standing))
        self._all += kept
        self._best_of_each_job.append(kept[0])
        return self.best in kept

    def add_neighbours(self, outcome: Outcome, readings: Sequence[Reading]) -> None:
        """Keep those of the readings around an outcome that may beat it, or rival it."""
        close = [each for each in readings if each.cost < outcome.reading.cost + RIVAL_LEAD * NAT]
        self.add(outcome.hypothesis, close, KEPT_NEIGHBOURS)

    def add_unbound(self, outcome: Outcome) -> None:
        """Keep the best key that may go against the given holes. It is only ever a rival."""
        self._unbound.append(outcome)

    def _against_the_given_holes(self, best: Outcome) -> list[Outcome]:
        """The user's word counts for as much as a lead does."""
        cost = best.reading.cost + (best.hypothesis.typos - RIVAL_LEAD) * NAT
        better = (each for each in self._unbound if each.reading.cost < cost)
        return [each for each in better if not each.has_the_holes_of(best)]

    def holds_cribs(self, outcome: Outcome) -> bool:
        return all(crib in letters_of(outcome.text) for crib in self._cribs)

    @property
    def bar(self) -> float:
        return BAR + math.log(len(self._tried))

    def reads_well(self, outcome: Outcome) -> bool:
        """Whether a text is past the bar, fluent throughout, and well ahead of any quite other."""
        if outcome.score < self.bar or not outcome.is_fluent:
            return False
        rivals = self._close_to(outcome, self._all, TEXT_LEAD)
        return all(outcome.likeness(rival) >= SIMILAR_TEXT for rival in rivals)

    def _close_to(self, best: Outcome, others: Iterable[Outcome], lead: float) -> list[Outcome]:
        """Those that `best` leads by less than so much. A text that lacks its cribs is no rival."""
        close = (each for each in others if best.lead_over(each) < lead)
        return [each for each in close if self.holds_cribs(each) >= self.holds_cribs(best)]

    def repeats(self, best: Outcome) -> int:
        """How many jobs have met on this text."""
        close, message = self._close_to(best, self._best_of_each_job, TEXT_LEAD), best.message
        return sum(each.text.startswith(message) for each in close)

    @property
    def crib_found(self) -> bool:
        """A crib can be forced out of many letters, so a good text without it speaks against it."""
        is_belied = self.reads_well(self.leader) and not self.reads_well(self.best)
        return self.holds_cribs(self.best) and not is_belied

    @property
    def answer(self) -> Outcome:
        return self.best if self.crib_found else self.leader

    def result(self) -> CrackResult:
        """The answer, its rivals, and the next best texts."""
        found = self._whatever_the_cribs()
        if self.crib_found:
            return found
        notes = (_no_crib(found), *found.notes)
        return found._replace(convincing=False, sure=False, crib_found=False, notes=notes)

    def _whatever_the_cribs(self) -> CrackResult:
        best, crib_found = self.answer, self.crib_found
        readable, starts = self.reads_well(best), best.starts()
        same_card = (each for each in starts if each.has_the_holes_of(best))
        own = {each.text for each in self._close_to(best, same_card, RIVAL_LEAD)}
        against = self._against_the_given_holes(best) if readable else []
        variants = self._variants(best, starts, own) if readable else []
        rival_starts = own - {best.text}
        rival_holes = {each.text for each in variants + against if not each.has_the_holes_of(best)}
        jumbles = jumbles_in(best) if best.score >= self.bar else Jumbles([], 0)
        notes = [*jumbles.notes, *_notes_on_rivals(best, variants, against)]
        others = [*starts, *self._all, *against]
        shown = (each for each in others if not crib_found or self.holds_cribs(each))
        return CrackResult(
            readable and not rival_holes,
            _candidates(best, shown, rival_starts, rival_holes),
            sure=readable and not (rival_holes or rival_starts or jumbles.stretches),
            holes_in_doubt=bool(rival_holes),
            partly_unreadable=readable and bool(jumbles.stretches),
            notes=tuple(notes),
        )

    def _variants(self, best: Outcome, starts: list[Outcome], own: set[str]) -> list[Outcome]:
        """The outcomes that are nearly as likely, and differ in more than start or padding."""
        close, message = self._close_to(best, [*starts, *self._all], RIVAL_LEAD), best.message
        return [
            each for each in close if each.text not in own and not each.text.startswith(message)
        ]


def _notes_on_rivals(
    best: Outcome, variants: list[Outcome], against: list[Outcome]
) -> Iterator[str]:
    has_a_slip = best.hypothesis.geometry.setup.slip
    if has_a_slip and any(each.reading.join.gap != best.reading.join.gap for each in variants):
        yield say("The place of the slip is not certain, so a letter or two may be out of place.")
    if against:
        yield say(
            "A key that goes against the one you gave reads much better, so check your holes."
        )


def _distinct(hypothesis: Hypothesis, readings: Iterable[Reading]) -> Iterator[Reading]:
    """The first reading of each text. Equal letters let many keys give the same one."""
    seen = set()
    for reading in readings:
        if (text := hypothesis.geometry.code_points(reading.choices, reading.join)) not in seen:
            seen.add(text)
            yield reading


def _candidates(
    best: Outcome, others: Iterable[Outcome], rival_starts: set[str], rival_holes: set[str]
) -> list[Candidate]:
    """The best different texts, in order. Rival keys are the last to be left out, then starts."""
    distinct = {best.text: best}
    for each in sorted(others, key=lambda each: -each.standing):
        is_needed = len(distinct) < CANDIDATES or best.lead_over(each) < RIVAL_LEAD
        if is_needed:
            distinct.setdefault(each.text, each)
    first = sorted(list(distinct)[1:], key=lambda t: (t not in rival_holes, t not in rival_starts))
    chosen = {best.text, *first[: CANDIDATES - 1]}
    return [
        each.candidate()._replace(rival_start=text in rival_starts, rival_holes=text in rival_holes)
        for text, each in distinct.items()
        if text in chosen
    ]


def _no_crib(without: CrackResult) -> str:
    if without.convincing:
        return say("The crib was not found, but this text without it reads well.")
    if without.holes_in_doubt:
        return say(
            "The crib was not found. Most of a text without it was found, but a few of the "
            "key's holes are in doubt."
        )
    return say("The crib was not found, and nothing without it is convincing either.")
