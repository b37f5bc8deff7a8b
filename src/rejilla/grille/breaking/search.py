"""Breaking a grille without its key: the loop that follows `plan`, until a text holds up."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, count, islice
from random import Random
from typing import Protocol, runtime_checkable

import numpy as np

from rejilla.base.machine import cores
from rejilla.base.messages import say
from rejilla.grille.advice import note_on_a_near_miss, note_on_a_short_block, one_letter_off
from rejilla.grille.breaking import native, plan, polish
from rejilla.grille.breaking.brief import Brief, brief_for
from rejilla.grille.breaking.evidence import Evidence
from rejilla.grille.breaking.hypothesis import Reading, best_first
from rejilla.grille.breaking.jobs import Job, Method, Planner, method_for
from rejilla.grille.breaking.neighbours import neighbourhood
from rejilla.grille.breaking.outcome import Outcome
from rejilla.grille.breaking.results import Candidate, CrackProgress, CrackResult
from rejilla.grille.cipher import decrypt
from rejilla.grille.convention import USUAL, Convention, Direction
from rejilla.grille.layout import Pasted, Shape
from rejilla.grille.notation import PartialKey, WrittenKey


@runtime_checkable
class Stop(Protocol):
    """A `threading.Event`, or anything like one."""

    def is_set(self) -> bool: ...


def crack(
    cipher: str,
    *,
    size: int | None = None,
    languages: str | Sequence[str] = (),
    key: WrittenKey | PartialKey | None = None,
    crib: str | Sequence[str] = "",
    seconds: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    stop: Stop | None = None,
    on_progress: Callable[[CrackProgress], None] = lambda progress: None,
    convention: Convention = USUAL,
    turn: Direction | None = None,
) -> CrackResult:
    """Find the key of `cipher`. `key` may say what is known, with `?` for the rest.

    `turn`, and the fields of `convention` that are not the usual ones, narrow the search. It ends
    when a text holds up, when `stop` is set, and after `seconds`, or without those after a fixed
    effort. A seed fixes the result of a search that is not cut short.
    """
    brief = brief_for(
        cipher, size=size, languages=languages, key=key, crib=crib, convention=convention, turn=turn
    )
    threads, entropy = max(1, workers or cores()), Random(seed).getrandbits(64)
    search = _Search(brief, entropy, threads, stop or threading.Event(), on_progress)
    result = search.run(seconds)
    pasted = Pasted(cipher)
    best, *others = result.candidates
    return result._replace(
        candidates=[best, *(each for each in others if _decrypts(each, pasted))],
        notes=(*result.notes, *_notes_on_the_copy(result, pasted, size, convention)),
    )


def _decrypts(candidate: Candidate, pasted: Pasted) -> bool:
    """Trimmed rows may be just as some key leaves a short block, and `decrypt` then reads one."""
    key, way = candidate.key, candidate.convention
    is_trimmed = way.keep and way.pad and not pasted.as_it_stands.fills(Shape.of(key, way), way)
    return not is_trimmed or decrypt(pasted.text, key, way) == candidate.text


def _notes_on_the_copy(
    result: CrackResult, pasted: Pasted, size: int | None, given: Convention
) -> Iterator[str]:
    """What `decrypt` too would say of the text's length."""
    best = result.candidates[0]
    way, shape = best.convention, Shape.of(best.key, best.convention)
    if result.readable and given.pad and not way.pad:
        copy = pasted.copy_for(shape, way)
        assert copy
        yield note_on_a_short_block(copy.length(way) % shape.block)
    if not result.readable:
        yield from note_on_a_near_miss(pasted, size)
    elif (way.lost, way.added) != (given.lost, given.added):
        yield say("Note: {remark}.", remark=one_letter_off(shape.size, is_short=bool(way.lost)))


class _Search:
    def __init__(
        self,
        brief: Brief,
        seed: int,
        workers: int,
        stop: Stop,
        on_progress: Callable[[CrackProgress], None],
    ) -> None:
        self._seed, self._workers, self._stop, self._on_progress = seed, workers, stop, on_progress
        self._planner = Planner(brief, self._on_build)
        self._evidence = Evidence(["".join(phrase) for phrase in brief.phrases])
        self._pool, self._batches = ThreadPoolExecutor(workers), count()
        self._followed: set[Outcome] = set()
        self._shown: Candidate | None = None
        self._started: float | None = None
        self._deadline = np.inf

    def run(self, seconds: float | None) -> CrackResult:
        try:
            self._get_ready()
            self._started = time.monotonic()
            self._deadline = np.inf if seconds is None else self._started + seconds
            self._on_progress(CrackProgress(say("Searching"), True))
            for wave in chain(plan.WAVES, plan.further_waves() if seconds else ()):
                if self._finds_the_text(wave) or self._stopped():
                    break
        finally:
            self._deadline = -np.inf  # Ends the jobs that were started ahead.
            self._pool.shutdown(cancel_futures=True)
        self._try_the_keys_nearby()
        return self._evidence.result()

    def _try_the_keys_nearby(self) -> None:
        """Even a search that was cut short says nothing of the holes before it has tried others."""
        evidence, tried = self._evidence, None
        while (best := evidence.answer).is_promising and best is not tried:
            evidence.add_neighbours(best, neighbourhood(best.hypothesis, best.reading))
            tried = best
        if tried and not tried.hypothesis.geometry.is_free and evidence.reads_well(tried):
            evidence.add_unbound(self._without_the_given_holes(tried))

    def _without_the_given_holes(self, best: Outcome) -> Outcome:
        """The user may be wrong about one, and the others then bend to fit it."""
        free, batch = self._planner.with_nothing_known(best.hypothesis), next(self._batches)
        jobs = enumerate(self._planner.again(free, plan.STEADY, best.reading))
        found = (job.readings(self._rng(batch, n), self._stop.is_set)[0] for n, job in jobs)
        as_given = free.readings(best.reading.choices[None], best.reading.join)
        return Outcome(free, neighbourhood(free, best_first([*as_given, *found])[0])[0])

    def _get_ready(self) -> None:
        stage = say("Compiling the search, which is done once")
        compiling = self._pool.submit(native.load, partial(self._on_progress, CrackProgress(stage)))
        self._planner.wave(plan.WAVES[0])  # Its models are built meanwhile.
        compiling.result()

    def _on_build(self, language: str) -> None:
        stage = say("Building the `{code}` language model, which is done once", code=language)
        self._on_progress(CrackProgress(stage, self._started is not None))

    def _stopped(self) -> bool:
        return self._stop.is_set() or time.monotonic() > self._deadline

    def _finds_the_text(self, wave: plan.Wave) -> bool:
        """Do a wave's jobs, until one gives a text that holds up."""
        for _ in self._in_order(self._planner.wave(wave)):
            if self._evidence.reads_well(self._evidence.leader) and self._holds_up():
                return True
        return self._holds_up()

    def _holds_up(self) -> bool:
        """Follow up each new leader that is promising, and say whether the last one reads well."""
        evidence = self._evidence
        while (leader := evidence.leader).is_promising and leader not in self._followed:
            self._followed.add(leader)
            for step in (self._search_again, self._try_sister_languages, self._proofread):
                if evidence.leader is leader:
                    step(leader)
        return evidence.reads_well(evidence.leader)

    def _search_again(self, leader: Outcome) -> None:
        for effort in plan.FOLLOW_UPS:
            if self._evidence.leader is leader and not self._is_confirmed(leader):
                self._do(self._planner.again(leader.hypothesis, effort, leader.reading))

    def _is_confirmed(self, leader: Outcome) -> bool:
        evidence = self._evidence
        agreed = evidence.repeats(leader) >= 2 or method_for(leader.hypothesis) is Method.EVERY_KEY
        return agreed and evidence.reads_well(leader) and evidence.holds_cribs(leader)

    def _try_sister_languages(self, leader: Outcome) -> None:
        """Portuguese, say, reads fairly well as Spanish, but is cut into the wrong words."""
        if leader.is_native or leader.score < self._evidence.bar:
            return
        setup, own = leader.hypothesis.geometry.setup, leader.hypothesis.model.language
        others = (code for code in self._planner.languages(plan.SISTERS) if code != own)
        hypotheses = [self._planner.hypothesis(setup, code) for code in others]
        again = (self._planner.again(each, plan.QUICK, leader.reading) for each in hypotheses)
        self._do(list(chain.from_iterable(again)))

    def _proofread(self, leader: Outcome) -> None:
        if leader.is_native or self._stopped():
            return
        if mended := polish.proofread(leader.hypothesis, leader.reading):
            hypothesis, reading = mended
            self._evidence.add(hypothesis, [reading])
            self._followed.add(self._evidence.leader)

    def _do(self, jobs: list[Job]) -> None:
        for _ in self._in_order(jobs):
            pass

    def _in_order(self, jobs: list[Job]) -> Iterator[None]:
        """Take in the result of each job in order, so that the number of workers changes nothing.

        It pauses after each size of card, as two layouts of one card can give nearly the same text.
        Few jobs are started ahead, because a follow-up has to wait for them.
        """
        batch = next(self._batches)
        starting = (
            (job, self._pool.submit(job.readings, self._rng(batch, number), self._stopped))
            for number, job in enumerate(jobs)
        )
        ahead = deque(islice(starting, self._workers + 1))
        while ahead and not (self._stopped() and self._evidence.jobs):
            job, future = ahead.popleft()
            self._take_in(job, future.result())
            if not ahead or ahead[0][0].size != job.size:
                yield
            ahead += islice(starting, 1)

    def _rng(self, batch: int, number: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, batch, number])

    def _take_in(self, job: Job, readings: list[Reading]) -> None:
        assert self._started is not None
        if job.near is None:
            self._planner.done.add(job)
        if self._evidence.add(job.hypothesis, readings):
            self._shown = self._evidence.best.candidate()
        seconds = time.monotonic() - self._started
        self._on_progress(
            CrackProgress(say("Searching"), True, self._evidence.jobs, seconds, self._shown)
        )
