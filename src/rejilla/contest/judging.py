"""Verdicts on a program, test by test."""

import os
import re
from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple

from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, hinted, options_that_accept
from rejilla.contest.exercises.exercise import Exercise, Settings, Test
from rejilla.contest.exercises.opening import opened
from rejilla.contest.exercises.ours import suite
from rejilla.contest.registry import load_kit
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.limits import Limit
from rejilla.contest.running.programs import Program, Runnable, runnable
from rejilla.contest.running.reasons import ending, excess
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.runs import Run
from rejilla.contract.strict import output_text
from rejilla.contract.verdicts import Verdict

_OUT_OF_MEMORY = re.compile("MemoryError|bad_alloc|out of memory")


class Result(NamedTuple):
    """The verdict on one test, the CPU time and memory that the program used, and why it failed."""

    name: str
    verdict: Verdict
    seconds: float
    megabytes: float
    reason: str


class Trial(NamedTuple):
    """A result, with the run itself and the number of the case that the program got wrong."""

    result: Result
    run: Run
    case: int | None = None
    passes_with: str | None = None  # The options under which the program passes every test.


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
        yield from results(opened(problem, settings, runner), program, runner)


def results(exercise: Exercise, program: Program, runner: Runner) -> Iterator[Result]:
    """`judge`, for an exercise that is open already."""
    try:
        built = runnable(program, exercise.limits.megabytes, runner)
    except CompileError as error:
        yield Result(say("compilation"), Verdict.CE, 0, 0, error.cause)
    else:
        yield from (trial.result for trial in trials(exercise, built))


def trials(exercise: Exercise, program: Runnable) -> Iterator[Trial]:
    """Try each test. The first failure may come with a hint."""
    has_failed = False
    for test in exercise.tests:
        trial = tried(exercise, program, test)
        if trial.result.verdict != Verdict.AC and not has_failed:
            trial, has_failed = with_hint(exercise, program, test, trial), True
        yield trial


def tried(exercise: Exercise, program: Runnable, test: Test) -> Trial:
    """Run a program on one test."""
    ran = program.run(test.input(), exercise.limits)
    verdict, reason, case = *_ending(exercise, ran), None
    if verdict == Verdict.AC and (mistake := test.check(ran.output)):
        verdict, reason, case = Verdict.WA, mistake.cause, mistake.case
    elif verdict in (Verdict.RE, Verdict.TLE):
        reason = _with_likely_cause(reason, program, test, ran)
    result = Result(test.name, verdict, round(ran.seconds, 3), round(ran.megabytes, 1), reason)
    return Trial(result, ran, case)


def _with_likely_cause(reason: str, program: Runnable, test: Test, ran: Run) -> str:
    """Why a program that works at home may have ended badly here."""
    if (printed := ran.output.split()) and printed == test.answer().split():
        reason = say(
            "{reason}. It printed the answer, but must also end in time, with the exit code 0",
            reason=reason,
        )
    if warning := program.built.warning:
        return say("{reason}. The compiler warned: {warning}", reason=reason, warning=warning)
    return reason


def with_hint(exercise: Exercise, program: Runnable, test: Test, trial: Trial) -> Trial:
    """A failure, and the reading of our statement, if any, under which the whole suite passes."""
    if not exercise.origin or trial.result.verdict != Verdict.WA:
        return trial
    problem, _, seed = exercise.origin
    if seed is None or len(readings := load_kit(problem).readings) == 1:
        return trial
    runs = {test.input(): trial.run}

    def passes(other: Test) -> bool:
        if (given := other.input()) not in runs:
            runs[given] = program.run(given, exercise.limits)
        ran = runs[given]
        return _ending(exercise, ran)[0] == Verdict.AC and not other.check(ran.output)

    text, output = test.input().decode(), output_text(trial.run.output)
    for options in options_that_accept(problem, text, output):
        if all(map(passes, suite(problem, seed, readings[options]))):
            result = trial.result._replace(reason=hinted(trial.result.reason, options))
            return trial._replace(result=result, passes_with=options)
    return trial


def _ending(exercise: Exercise, ran: Run) -> tuple[Verdict, str]:
    """The verdict on how a program ended, before its output is read."""
    was_refused_memory = ran.code and _OUT_OF_MEMORY.search(ran.errors)
    if limit := ran.exceeded or (Limit.MEMORY if was_refused_memory else None):
        verdicts = {Limit.OUTPUT: Verdict.WA, Limit.MEMORY: exercise.over_memory}
        return verdicts.get(limit, Verdict.TLE), excess(limit, exercise.limits)
    return (Verdict.RE, ending(ran.code, ran.errors)) if ran.code else (Verdict.AC, "")
