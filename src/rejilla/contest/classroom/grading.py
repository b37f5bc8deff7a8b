"""A whole class, judged on all cores."""

import os
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import psutil

from rejilla.base.errors import InputError, RejillaError
from rejilla.base.locales import ENGLISH
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, Case, generate, validate
from rejilla.contest.classroom.submissions import Finder, Submission
from rejilla.contest.exercises.folders import read_tests
from rejilla.contest.judging import limits_for, trials
from rejilla.contest.registry import load_kit
from rejilla.contest.running.programs import CompileError, runnable
from rejilla.contest.shrinking import Failure, Hunt

SKIPPED = "SKIP"
SHRINK_SECONDS = 5
SMALL_INPUT = 20_000  # Characters: a larger failing test is too slow to shrink.


@dataclass(frozen=True)
class Grade:
    """One pupil's row. The verdict is the first failing test's, or SKIP if nothing could be run.

    `seconds` is the CPU time of the slowest test.
    """

    name: str
    file: str
    verdict: str
    passed: int
    total: int
    reason: str
    seconds: float = 0
    test: str = ""
    passes_with: str | None = None
    smallest: Failure | None = None


def grade(
    problem: str,
    paths: Sequence[str | os.PathLike[str]],
    *,
    seed: int = USUAL_SEED,
    seconds: float | None = None,
    megabytes: int | None = None,
    tests: str | os.PathLike[str] | None = None,
    shrink: bool = False,
    locale: str = ENGLISH,
    on_progress: Callable[[str], None] = lambda text: None,
    **choices: Any,
) -> list[Grade]:
    """Judge each pupil's program. With `shrink`, also look for its smallest failing input."""
    load_kit(problem, **choices)
    limits = limits_for(problem, seconds, megabytes)._replace(stop=(stop := threading.Event()))

    def graded(pupil: Submission) -> Grade:
        who = pupil.name, pupil.file
        if not pupil.path:
            return Grade(*who, SKIPPED, 0, len(cases), pupil.found)
        try:
            with runnable([str(pupil.path)], limits) as program:
                tried = trials(problem, program, cases, limits, None if tests else seed)
                done = [trial._replace(output="") for trial in tried]
                failed = [n for n, trial in enumerate(done) if trial.result.verdict != "AC"]
                slowest = max(trial.result.seconds for trial in done)
                if not failed:
                    return Grade(*who, "AC", len(cases), len(cases), "", slowest)
                result, _, _, passes_with = done[failed[0]]
                smallest = None
                if shrink and result.verdict in ("WA", "RE"):
                    hunt = Hunt(problem, program, limits, choices)
                    smallest = _smallest(hunt, cases[failed[0]], locale)
        except RejillaError as error:
            verdict = "CE" if isinstance(error, CompileError) else SKIPPED
            return Grade(*who, verdict, 0, len(cases), error.cause)
        score = len(cases) - len(failed), len(cases)
        return Grade(
            *who, result.verdict, *score, result.reason, slowest, result.name, passes_with, smallest
        )

    with tempfile.TemporaryDirectory() as scratch:
        pupils = Finder(Path(scratch)).find(paths)
        on_progress(say("Making the tests"))
        cases = read_tests(problem, tests) if tests else list(generate(problem, seed, **choices))
        pool = ThreadPoolExecutor(_cores())
        try:
            jobs = [pool.submit(graded, pupil) for pupil in pupils]
            for number, _ in enumerate(as_completed(jobs), 1):
                on_progress(say("Graded {number} of {count}", number=number, count=len(jobs)))
            return [job.result() for job in jobs]
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def _smallest(hunt: Hunt, case: Case, locale: str) -> Failure | None:
    try:
        validate(hunt.problem, case.input)
        found = hunt.attempt(case.input) if len(case.input) < SMALL_INPUT else None
    except InputError:  # A coach's own test need not have the exact format that shrinking needs.
        found = None
    if not found or found[1].result.verdict == "AC":
        found = hunt.first(Random(USUAL_SEED), SHRINK_SECONDS / 2)
    return hunt.described(hunt.shrunk(found, SHRINK_SECONDS), locale) if found else None
