"""Verdicts on a program, test by test."""

import os
import re
import signal
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rejilla.base.messages import joined, say
from rejilla.contest.cases import (
    USUAL_SEED,
    Case,
    generate,
    hinted,
    mistake_in,
    options_that_accept,
)
from rejilla.contest.exercises.folders import read_tests
from rejilla.contest.registry import load_kit
from rejilla.contest.running.programs import CompileError, Runnable, runnable
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Limits, Run, run
from rejilla.contract.strict import output_text

Verdict = Literal["AC", "WA", "TLE", "MLE", "RE", "CE"]


class Result(NamedTuple):
    """The verdict on one test, the CPU time and memory that the program used, and why it failed."""

    name: str
    verdict: Verdict
    seconds: float
    megabytes: float
    reason: str


class Trial(NamedTuple):
    """A result, with the program's output and the number of the case that it got wrong."""

    result: Result
    output: str = ""
    case: int | None = None
    passes_with: str | None = None  # The options under which the program passes every test.


def limits_for(problem: str, seconds: float | None, megabytes: int | None) -> Limits:
    """The problem's limits, but for those that are given."""
    kit = load_kit(problem)
    return Limits(seconds or kit.seconds, megabytes or kit.megabytes)


def judge(
    problem: str,
    program: Sequence[str],
    *,
    seed: int = USUAL_SEED,
    seconds: float | None = None,
    megabytes: int | None = None,
    tests: str | os.PathLike[str] | None = None,
    **choices: Any,
) -> Generator[Result, None, None]:
    """Run a command, or `[source file]`, on each test. What does not compile gets one CE.

    `tests` is a folder of one's own tests. `choices` are keywords of the problem's `solve`.
    """
    load_kit(problem, **choices)
    limits = limits_for(problem, seconds, megabytes)
    cases = read_tests(problem, tests) if tests else generate(problem, seed, **choices)
    try:
        with runnable(program, limits) as built:
            for trial in trials(problem, built, cases, limits, None if tests else seed):
                yield trial.result
    except CompileError as error:
        yield Result(say("compilation"), "CE", 0, 0, error.cause)


def trials(
    problem: str, program: Runnable, cases: Iterable[Case], limits: Limits, seed: int | None
) -> Iterator[Trial]:
    """Try each case. If they are the suite of `seed`, the first failure may come with a hint."""
    for case in cases:
        trial = try_case(problem, program, case, limits)
        if seed is not None and trial.result.verdict != "AC":
            trial, seed = with_hint(problem, program, case, trial, limits, seed), None
        yield trial


def with_hint(
    problem: str, program: Runnable, case: Case, trial: Trial, limits: Limits, seed: int
) -> Trial:
    """A failure, and the reading of the statement, if any, under which the whole suite passes."""
    readings = load_kit(problem).readings
    if trial.result.verdict != "WA" or len(readings) == 1:
        return trial
    outputs = {case.input: trial.output}

    def passes(test: Case) -> bool:
        if test.input not in outputs:
            again = try_case(problem, program, test, limits)
            outputs[test.input] = again.output if again.result.verdict in ("AC", "WA") else ""
        return not mistake_in(problem, test, outputs[test.input])

    for options in options_that_accept(problem, case.input, trial.output):
        if all(map(passes, generate(problem, seed, **readings[options]))):
            result = trial.result._replace(reason=hinted(trial.result.reason, options))
            return trial._replace(result=result, passes_with=options)
    return trial


def try_case(problem: str, program: Runnable, case: Case, limits: Limits) -> Trial:
    """Run a program on one test."""
    ran = run(program.command, case.input, limits, private=program.private)
    output = output_text(ran.output)
    verdict, reason = _failure(ran, limits) or ("AC", "")
    differs = verdict == "AC" and output != case.answer
    mistake = mistake_in(problem, case, output) if differs else None
    if mistake:
        verdict, reason = "WA", mistake.cause
    result = Result(case.name, verdict, round(ran.seconds, 3), round(ran.megabytes, 1), reason)
    return Trial(result, output, mistake.case if mistake else None)


def _failure(ran: Run, limits: Limits) -> tuple[Verdict, str] | None:
    if ran.exceeded == "output":
        return "WA", say("printed more than {most} MB", most=limits.output_megabytes)
    if ran.exceeded == "time":
        return "TLE", say("used more than {most:g} s of CPU time", most=limits.seconds)
    if ran.exceeded == "idle":
        return "TLE", say("waited for more than {most:g} s", most=limits.idle_seconds)
    if ran.exceeded or (ran.code and re.search("MemoryError|bad_alloc|out of memory", ran.errors)):
        return "MLE", say("wanted more than {most} MB", most=limits.megabytes)
    if ran.code == 0:
        return None
    if ran.code > 0:
        how = say("exit code {code}", code=ran.code)
    else:
        how = say("signal {number} ({name})", number=-ran.code, name=signal.strsignal(-ran.code))
    return "RE", joined(": ", filter(None, [how, explanation(ran.errors)]))
