"""One run of a program on a test, and its verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from typing import NamedTuple

from rejilla.base.messages import say
from rejilla.base.records import Record
from rejilla.contest.cases import hinted, options_that_accept
from rejilla.contest.exercises.exercise import Exercise, Test
from rejilla.contest.exercises.ours import suite
from rejilla.contest.registry import load_kit
from rejilla.contest.running.limits import Limit
from rejilla.contest.running.programs import Runnable
from rejilla.contest.running.reasons import ending, excess
from rejilla.contest.running.runs import Run
from rejilla.contract.strict import output_text
from rejilla.contract.verdicts import Verdict

_OUT_OF_MEMORY = re.compile("MemoryError|bad_alloc|out of memory")


class Result(Record):
    """The verdict on one test, the CPU time and memory that the program used, and why it failed.

    `about` says what a test of ours tries. The first failure's `advice` says what to do next.
    """

    name: str
    verdict: Verdict
    seconds: float
    megabytes: float
    reason: str
    _: KW_ONLY
    about: str = ""
    advice: Sequence[str] = ()


class Trial(NamedTuple):
    """A result, with the run itself and the number of the case that the program got wrong."""

    result: Result
    run: Run
    case: int | None = None
    passes_with: str | None = None  # The options under which the program passes every test.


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
    elif verdict != Verdict.AC:
        reason = _with_likely_cause(verdict, reason, program, test, ran)
    used = round(ran.seconds, 3), round(ran.megabytes, 1)
    return Trial(Result(test.name, verdict, *used, reason, about=test.about), ran, case)


def _with_likely_cause(
    verdict: Verdict, reason: str, program: Runnable, test: Test, ran: Run
) -> str:
    """Why a program that works at home may have ended badly here."""
    printed = ran.output.split() if verdict in (Verdict.RE, Verdict.TLE) else []
    if printed and printed == test.answer().split():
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
