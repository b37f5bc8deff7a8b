"""Breaking a grille without its key: what to try, and when to stop.

The search goes in waves. The first try the plain convention in Spanish and English; the later
ones try every setup, in ever more languages and with ever longer attempts. After each, whatever
looks promising is searched again, and the search ends if that is convincing.
"""

import itertools
import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from rejilla.base.errors import InputError
from rejilla.base.lexicon import ALL_LANGUAGES, language_code
from rejilla.base.messages import quote, say
from rejilla.grille.advice import near_miss
from rejilla.grille.breaking import native, polish
from rejilla.grille.breaking.anneal import LONG, Annealer, annealed
from rejilla.grille.breaking.beam import beamed
from rejilla.grille.breaking.exhaust import every_reading
from rejilla.grille.breaking.findings import Candidate, CrackResult, Findings, Found
from rejilla.grille.breaking.geometry import Geometry
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading
from rejilla.grille.breaking.model import Model, by_letter_counts, load_model
from rejilla.grille.breaking.setups import Setup, languages_for, setups
from rejilla.grille.breaking.symbols import NAT
from rejilla.grille.convention import USUAL, Convention, Direction
from rejilla.grille.layout import Pasted
from rejilla.grille.letters import letters_of
from rejilla.grille.notation import PartialKey, WrittenKey, read_partial_key

USUAL_LANGUAGES = ("es", "en")
USUAL_LEAD = 15  # The one of those that is so many nats behind on letter counts is left for later.
# For each wide wave: how many languages, at most how many nats behind, and with what effort.
WAVES = ((3, 8, 0), (7, 14, 1), (2, 8, 2))
NATIVE = 0.29  # A text that is less fluent than this may be in a sister language.
FOLLOW_UPS = 4
LARGE_SQUARE = 14
LARGEST_FOR_LONG = 24  # Beyond this, a long attempt takes seconds.
PROMISING = -8  # A score from which more search, or mending typos, may reach the bar.
INVERSE_LANGUAGES = 2  # Its search is slow, so only the likeliest languages get it.
FEW_KEYS = 256  # So many are all tried.
KEPT_OF_ALL = 8  # Readings that are kept when all keys are tried.


class CrackProgress(NamedTuple):
    """What the search is doing, and its best so far."""

    stage: str
    searching: bool = False
    attempts: int = 0
    seconds: float = 0.0
    best: Candidate | None = None


class _Job(NamedTuple):
    hypothesis: Hypothesis
    effort: int
    near: Reading | None = None


def crack(
    cipher: str,
    *,
    size: int | None = None,
    languages: Sequence[str] = (),
    key: WrittenKey | PartialKey | None = None,
    crib: str | Sequence[str] = "",
    seconds: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    stop: threading.Event | None = None,
    on_progress: Callable[[CrackProgress], None] = lambda progress: None,
    convention: Convention = USUAL,
    turn: Direction | None = None,
) -> CrackResult:
    """Find the key of `cipher`. `key` may say what is known, with `?` for the rest.

    `turn`, and the fields of `convention` that are not the usual ones, narrow the search. It ends
    when it is convinced, when `stop` is set, and after `seconds`, or without those after a fixed
    effort. A seed fixes the result of a search that is not cut short.
    """
    cribs = list(filter(None, [crib] if isinstance(crib, str) else crib))
    for each in (each for each in cribs if not letters_of(each)):
        raise InputError(say("the crib is {crib}; expected letters or digits", crib=quote(each)))
    named = [
        language_code(name, ALL_LANGUAGES)
        for name in ([languages] if isinstance(languages, str) else languages)
    ]
    turn = turn or (convention.turn if convention.turn != USUAL.turn else None)
    pasted, known = Pasted(cipher), None if key is None else read_partial_key(key)
    search = _Search(
        setups(pasted, size, known, convention),
        named or languages_for(cipher),
        bool(named),
        cribs,
        turn,
        on_progress,
    )
    with ThreadPoolExecutor(workers or _cores()) as pool:
        search.run(
            pool,
            secrets.randbits(64) if seed is None else seed % 2**64,
            seconds,
            stop or threading.Event(),
        )
    result = search.findings.result()
    best = result.candidates[0]
    if miss := near_miss(pasted, size):
        slip = best.convention.lost or best.convention.added
        if slip or not result.convincing:
            result.notes += (say("Note: {remark}.", remark=miss),)
    return result


def _attempt(job: _Job, seed: list[int], stopped: Callable[[], bool]) -> Reading:
    hypothesis, rng = job.hypothesis, np.random.default_rng(seed)
    if hypothesis.geometry.setup.convention.inverse:
        return beamed(hypothesis, job.effort, stopped)
    settled = annealed(hypothesis, job.effort, rng, stopped, job.near)
    if hypothesis.geometry.setup.slip:
        settled = polish.with_a_better_gap(Annealer(hypothesis, rng), settled, stopped)
    return polish.polished(hypothesis, settled, stopped)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Search:
    def __init__(
        self,
        setups: list[Setup],
        languages: Sequence[str],
        named: bool,
        cribs: list[str],
        turn: Direction | None,
        on_progress: Callable[[CrackProgress], None],
    ) -> None:
        self._setups, self._languages, self._named = setups, list(dict.fromkeys(languages)), named
        self._phrases = [list(filter(None, map(letters_of, crib.split()))) for crib in cribs]
        self._turns: list[Direction] = [turn] if turn else ["cw", "ccw"]
        self._on_progress = on_progress
        self._models: dict[tuple[str, bool], Model] = {}
        self._hypotheses: dict[tuple[Setup, str], Hypothesis] = {}
        self._exhausted: set[Hypothesis] = set()
        self._searching = False
        self.findings = Findings(["".join(phrase) for phrase in self._phrases])

    def run(
        self, pool: ThreadPoolExecutor, seed: int, seconds: float | None, stop: threading.Event
    ) -> None:
        stage = say("Compiling the search, which is done once")
        compiling = pool.submit(native.load, partial(self._on_progress, CrackProgress(stage)))
        first = self._first_languages()  # Their models are built meanwhile.
        compiling.result()
        started, numbers, failed = time.monotonic(), itertools.count(), threading.Event()

        def stopped() -> bool:
            return (
                stop.is_set()
                or failed.is_set()
                or (seconds is not None and time.monotonic() - started > seconds)
            )

        def work(job: _Job, number: int) -> list[Found]:
            return [] if number and stopped() else self._outcomes(job, [seed, number], stopped)

        self._searching, stage, shown = True, say("Searching"), None
        self._on_progress(CrackProgress(stage, True))
        try:
            for jobs in self._waves(first, endless=bool(seconds)):
                # In the plan's order, so that the number of workers changes no result.
                for outcomes in pool.map(work, jobs, numbers):
                    leader = self.findings.best
                    for found in outcomes:
                        self.findings.add(found)
                    if self.findings.best and self.findings.best is not leader:
                        shown = self.findings.best.candidate()
                    self._on_progress(
                        CrackProgress(
                            stage, True, len(self.findings), time.monotonic() - started, shown
                        )
                    )
                if stopped():
                    break
        finally:
            failed.set()

    def _outcomes(self, job: _Job, seed: list[int], stopped: Callable[[], bool]) -> list[Found]:
        if not self._is_small(job.hypothesis):
            return [Found(job.hypothesis, _attempt(job, seed, stopped))]
        everything = [Found(job.hypothesis, reading) for reading in every_reading(job.hypothesis)]
        return everything[:KEPT_OF_ALL] + list(
            itertools.islice(
                filter(self.findings.holds_cribs, everything[KEPT_OF_ALL:]),
                KEPT_OF_ALL if self._phrases else 0,
            )
        )

    def _is_small(self, hypothesis: Hypothesis) -> bool:
        """Whether every key is tried, once and for all."""
        keys = 4 ** len(hypothesis.geometry.orbits)
        return (
            not hypothesis.geometry.setup.slip
            and keys * hypothesis.geometry.letters <= FEW_KEYS * (400 if self._phrases else 64)
        )

    def _model(self, language: str, spaced: bool) -> Model:
        if (language, spaced) not in self._models:
            stage = say("Building the `{code}` language model, which is done once", code=language)
            model = load_model(
                language, spaced, partial(self._on_progress, CrackProgress(stage, self._searching))
            )
            self._models[language, spaced] = (
                model.expecting(self._phrases, len(self._setups[0].cells))
                if self._phrases
                else model
            )
        return self._models[language, spaced]

    def _first_languages(self) -> list[str]:
        usual = (
            self._languages
            if self._named
            else [c for c in USUAL_LANGUAGES if c in self._languages] or self._languages[:1]
        )
        setup = next(setup for setup in self._setups if setup.likely)
        models = {code: self._model(code, setup.convention.keep) for code in usual}
        costs = {
            code: int(m.letter_costs[m.symbols_of(setup.cells.replace("x", ""))].sum())
            for code, m in models.items()
        }
        return [code for code in usual if costs[code] - min(costs.values()) < USUAL_LEAD * NAT]

    def _shortlist(self, most: int, lead: float) -> list[str]:
        if self._named:
            return self._languages
        behind = by_letter_counts(self._setups[0].cells, self._languages)
        # Most cryptograms are in the usual languages, which is worth a few nats.
        ranked = sorted(
            behind, key=lambda code: behind[code] - (3 if code in USUAL_LANGUAGES else 0)
        )
        return [code for code in ranked[:most] if behind[code] <= lead]

    def _jobs(self, some: Sequence[Setup], languages: Sequence[str], effort: int) -> list[_Job]:
        jobs = []
        for setup, language in itertools.product(some, languages):
            if (setup, language) not in self._hypotheses:
                self._hypotheses[setup, language] = Hypothesis.of(
                    Geometry(setup, self._turns), self._model(language, setup.convention.keep)
                )
            hypothesis = self._hypotheses[setup, language]
            if self._is_small(hypothesis):
                tries = int(hypothesis not in self._exhausted)
                self._exhausted.add(hypothesis)
            elif setup.convention.inverse:
                tries = int(
                    language in languages[:INVERSE_LANGUAGES] or hypothesis.geometry.size < 10
                )
                hypothesis.model.backward_quads  # noqa: B018 - built here, and not in two threads
            elif (
                hypothesis.geometry.blocks > 2
                and len(hypothesis.geometry.orbits) < 10
                and not setup.slip
            ):
                tries = 2 if setup.likely or not effort else 1
            else:
                # Short texts are quick to search, and have many readings that are nearly as good.
                tries = max(2, min(16, 1000 // hypothesis.geometry.letters)) * (
                    3 if setup.slip and setup.likely else 1
                )
            jobs += [_Job(hypothesis, effort)] * tries
        return jobs

    def _waves(self, first: list[str], endless: bool) -> Iterator[list[_Job]]:
        likely = [setup for setup in self._setups if setup.likely]
        wide = itertools.chain(
            WAVES,
            ((3 + 2 * n, 14 + 4 * n, 3 + n // 2) for n in itertools.count()) if endless else (),
        )
        followed: set[Found] = set()
        for most, lead, effort in itertools.chain([(0, 0, 0), (0, 0, 1), (0, 0, LONG)], wide):
            if most:
                yield self._jobs(self._setups, self._shortlist(most, lead), effort)
            elif effort == LONG:
                large = [s for s in likely if LARGE_SQUARE <= s.known.size <= LARGEST_FOR_LONG]
                yield 4 * self._jobs(large, first, effort)
            else:
                yield self._jobs(likely, first, effort)
            while self._leader.score > PROMISING and self._leader not in followed:
                yield from self._follow_up()
                followed.add(leader := self._leader)
                if leader.fluency[0] < NATIVE:
                    yield self._in_sister_languages(leader)
                    if self._leader is leader and (
                        mended := polish.proofread(leader.hypothesis, leader.reading)
                    ):
                        self.findings.add(Found(*mended))
                        followed.add(self._leader)
            if self.findings.convincing(self._leader):
                return

    @property
    def _leader(self) -> Found:
        return self.findings.leader

    def _follow_up(self) -> Iterator[list[_Job]]:
        """Search the best hypothesis again, afresh and from its best key, until that settles."""
        for effort in range(1, FOLLOW_UPS + 1):
            leader, hypothesis = self._leader, self._leader.hypothesis
            fixed = hypothesis.geometry.setup.convention.inverse or self._is_small(hypothesis)
            met = self.findings.repeats(leader) >= (1 if fixed else 2)
            # In a large square two attempts can agree and still share a few wrong holes.
            met = met and (effort > 1 or hypothesis.geometry.size < LARGE_SQUARE)
            if met and self.findings.convincing(leader) and self.findings.holds_cribs(leader):
                return
            if effort > 2 and leader.score < self.findings.bar:
                return
            jobs = self._jobs([hypothesis.geometry.setup], [hypothesis.model.language], effort)
            yield jobs + ([] if fixed else [_Job(hypothesis, effort, leader.reading)] * 4)

    def _in_sister_languages(self, leader: Found) -> list[_Job]:
        setup = leader.hypothesis.geometry.setup
        untried = [code for code in self._shortlist(4, 10) if (setup, code) not in self._hypotheses]
        jobs = self._jobs([setup], untried if leader.score > self.findings.bar else [], 1)
        return jobs + [job._replace(near=leader.reading) for job in dict.fromkeys(jobs)]
