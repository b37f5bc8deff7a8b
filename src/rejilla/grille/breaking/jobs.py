"""The plan as jobs for one cipher text, and how each job is done."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rejilla.grille.breaking import polish
from rejilla.grille.breaking.anneal import annealed
from rejilla.grille.breaking.beam import beamed
from rejilla.grille.breaking.brief import Brief
from rejilla.grille.breaking.exhaust import every_reading
from rejilla.grille.breaking.geometry import Geometry
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped, best_first
from rejilla.grille.breaking.model import Model, by_letter_counts, load_model
from rejilla.grille.breaking.plan import (
    QUICK,
    STEADY,
    USUAL_LANGUAGES,
    Effort,
    Languages,
    LastLane,
    Wave,
    by_card,
)
from rejilla.grille.breaking.setups import Setup
from rejilla.grille.notation import PartialKey

USUAL_ODDS = 3  # In nats: most cryptograms are in the usual languages.
# Every key is tried if all their texts together have at most so many letters.
FEW_LETTERS, FEW_WITH_A_CRIB = 16_384, 102_400
# A short block is quick to anneal, and has many readings that are nearly as good, so one job
# anneals it so many letters' worth of times. Each further block makes the key much clearer.
LETTERS_A_JOB, MOST_TRIES = 500, 8
TRIES_FOR_A_SLIP = 3  # Each starts from a random gap, and finds the key only if that is near.


class Method(Enum):
    EVERY_KEY = auto()
    BEAM = auto()
    ANNEAL = auto()


def method_for(hypothesis: Hypothesis) -> Method:
    geometry = hypothesis.geometry
    most = FEW_WITH_A_CRIB if hypothesis.model.expects_phrases else FEW_LETTERS
    if not geometry.setup.slip and 4 ** len(geometry.orbits) * geometry.letters <= most:
        return Method.EVERY_KEY
    return Method.BEAM if geometry.setup.convention.inverse else Method.ANNEAL


class Job(NamedTuple):
    """One search of a hypothesis: from random keys, or from one that is `near`."""

    hypothesis: Hypothesis
    effort: Effort
    near: Reading | None = None

    @property
    def size(self) -> int:
        return self.hypothesis.geometry.size

    def readings(self, rng: np.random.Generator, stopped: Stopped) -> list[Reading]:
        """What it finds, best first."""
        match method_for(self.hypothesis):
            case Method.EVERY_KEY:
                return every_reading(self.hypothesis)
            case Method.BEAM:
                return beamed(self.hypothesis, self.effort.width, stopped, self.near)
            case Method.ANNEAL:
                return [self._annealed(rng, stopped)]

    def _annealed(self, rng: np.random.Generator, stopped: Stopped) -> Reading:
        hypothesis, geometry = self.hypothesis, self.hypothesis.geometry
        tries = min(MOST_TRIES, LETTERS_A_JOB // (geometry.letters * geometry.blocks))
        found = [annealed(hypothesis, self.effort, rng, stopped, self.near)]
        while len(found) < tries and not stopped():
            found.append(annealed(hypothesis, self.effort, rng, stopped, self.near))
        best = best_first(found)[0]
        if geometry.setup.slip:
            best = polish.with_a_better_gap(hypothesis, best, rng, stopped)
        return polish.polished(hypothesis, best, stopped)


class Planner:
    """Makes jobs, and leaves out those that would only repeat what is `done`."""

    def __init__(self, brief: Brief, on_build: Callable[[str], None]) -> None:
        self._brief, self._on_build = brief, on_build
        self._setups = sorted(brief.setups, key=by_card)
        self._models: dict[tuple[str, bool], Model] = {}
        self._geometries: dict[Setup, Geometry] = {}
        self._hypotheses: dict[tuple[Setup, str], Hypothesis] = {}
        self.done: set[Job] = set()

    def wave(self, wave: Wave) -> list[Job]:
        """Its jobs, but for those that an earlier wave or a follow-up has had its try at."""
        languages = self.languages(wave.languages)
        hypotheses = (
            self.hypothesis(setup, language)
            for setup in filter(wave.setups, self._setups)
            for language in languages
        )
        jobs = (job for hypothesis in hypotheses for job in self.afresh(hypothesis, wave.effort))
        return [job for job in jobs if job not in self.done]

    def afresh(self, hypothesis: Hypothesis, effort: Effort) -> list[Job]:
        """Jobs that start from no key. An annealing that is `done` may be luckier next time."""
        geometry, method = hypothesis.geometry, method_for(hypothesis)
        can_spare_a_lane = method is Method.ANNEAL and geometry.blocks == 1 and geometry.is_free
        if effort.last_lane is not LastLane.PROSE and not can_spare_a_lane:
            return []
        if method is Method.ANNEAL:
            more = TRIES_FOR_A_SLIP if geometry.setup.slip and geometry.setup.likely else 1
            return [Job(hypothesis, effort)] * effort.jobs * more
        # The other methods leave nothing to chance, so one job is enough.
        job = Job(hypothesis, Effort(width=effort.width) if method is Method.BEAM else QUICK)
        return [] if job in self.done else [job]

    def again(self, hypothesis: Hypothesis, effort: Effort, near: Reading) -> list[Job]:
        """Jobs that start from the key of `near`, and then jobs that start afresh."""
        afresh = self.afresh(hypothesis, effort)
        match method_for(hypothesis):
            case Method.ANNEAL:
                return [job._replace(near=near) for job in afresh] + afresh
            case Method.BEAM if effort.width <= STEADY.width:  # With a guide, no wider is needed.
                return [Job(hypothesis, STEADY, near), *afresh]
            case _:
                return afresh

    def languages(self, wanted: Languages) -> Sequence[str]:
        """The likeliest first."""
        among = self._brief.languages
        if wanted.only_usual and not self._brief.named:
            among = [code for code in among if code in USUAL_LANGUAGES] or among[:1]
        behind = by_letter_counts(self._setups[0].cells, among)
        ranked = sorted(among, key=lambda c: behind[c] - USUAL_ODDS * (c in USUAL_LANGUAGES))
        if self._brief.named:
            return ranked
        return [code for code in ranked if behind[code] <= wanted.lead][: wanted.most]

    def hypothesis(self, setup: Setup, language: str) -> Hypothesis:
        if setup not in self._geometries:
            self._geometries[setup] = Geometry(setup, self._brief.turns)
        if (setup, language) not in self._hypotheses:
            model = self._model(language, setup.convention.keep)
            if setup.convention.inverse:
                model.backward_quads  # noqa: B018 - built here, and not in two threads
            self._hypotheses[setup, language] = Hypothesis.of(self._geometries[setup], model)
        return self._hypotheses[setup, language]

    def with_nothing_known(self, hypothesis: Hypothesis) -> Hypothesis:
        """The same, had the user given no part of the key."""
        setup = hypothesis.geometry.setup
        unknown = PartialKey(setup.known.size, frozenset(), frozenset())
        return self.hypothesis(setup._replace(known=unknown), hypothesis.model.language)

    def _model(self, language: str, spaced: bool) -> Model:
        if (language, spaced) not in self._models:
            model = load_model(language, spaced, lambda: self._on_build(language))
            if self._brief.phrases:
                model = model.expecting(self._brief.phrases, len(self._setups[0].cells))
            self._models[language, spaced] = model
        return self._models[language, spaced]
