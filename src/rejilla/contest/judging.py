"""Verdicts on a program, test by test."""

import os
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any

from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED
from rejilla.contest.exercises.exercise import Exercise, Settings
from rejilla.contest.exercises.opening import opened
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.programs import Program, runnable
from rejilla.contest.running.runner import Runner
from rejilla.contest.teaching.advice import Adviser
from rejilla.contest.trials import Result, trials, tried
from rejilla.contract.verdicts import Verdict


def judge(
    problem: str | os.PathLike[str],
    program: Program,
    *,
    seed: int = USUAL_SEED,
    seconds: float | None = None,
    megabytes: float | None = None,
    tests: str | os.PathLike[str] | None = None,
    tolerance: float | None = None,
    ignore_case: bool = False,
    checker: str | os.PathLike[str] | None = None,
    on_note: Callable[[str], None] = lambda text: None,
    **choices: Any,
) -> Generator[Result, None, None]:
    """Run a source file, or a command as a list, on each test. What does not compile gets one CE.

    `problem` is one of ours, a folder or a zip of tests, or a Kattis package. `tests` is a folder
    of one's own tests for a problem of ours, and `choices` pick a reading of its statement.
    """
    settings = Settings(
        seed=seed,
        seconds=seconds,
        megabytes=megabytes,
        tests=tests,
        tolerance=tolerance,
        ignore_case=ignore_case,
        checker=checker,
        choices=choices,
        on_note=on_note,
    )
    with Runner() as runner:
        yield from results(opened(problem, settings, runner), program, runner, on_note)


def results(
    exercise: Exercise, program: Program, runner: Runner, on_note: Callable[[str], None]
) -> Iterator[Result]:
    """`judge`, for an exercise that is open already."""
    try:
        ready = runnable(program, exercise.limits.megabytes, runner, on_note)
    except CompileError as error:
        yield Result(say("compilation"), Verdict.CE, 0, 0, error.cause)
        return
    attempt = partial(tried, exercise, ready)
    adviser = exercise.origin and Adviser(exercise.origin, program, exercise.limits, attempt)
    for test, trial in zip(exercise.tests, trials(exercise, ready), strict=True):
        advice = adviser.advice(test, trial) if adviser else []
        yield trial.result._replace(advice=tuple(advice)) if advice else trial.result
