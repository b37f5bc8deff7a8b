"""A whole class, judged on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from rejilla.base.arguments import several
from rejilla.base.errors import InputError, RejillaError
from rejilla.base.locales import ENGLISH
from rejilla.base.machine import cores
from rejilla.base.messages import joined, say
from rejilla.base.text import tidy
from rejilla.contest.archives import tidy_name
from rejilla.contest.cases import USUAL_SEED, validate
from rejilla.contest.classroom.data_files import doubt_on_data, other_setups
from rejilla.contest.classroom.grades import USUAL_OUT_OF, FailedTest, Grade, Source
from rejilla.contest.classroom.submissions import Intake, Submission
from rejilla.contest.exercises.checkers import CheckerError
from rejilla.contest.exercises.comparison import as_printed
from rejilla.contest.exercises.exercise import Exercise, Settings, Test
from rejilla.contest.exercises.opening import opened
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.entries import some_of
from rejilla.contest.running.programs import Runnable, in_a_copy
from rejilla.contest.running.projects import Project, is_code
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.sources import source_text
from rejilla.contest.shrinking import Failure, Hunt
from rejilla.contest.trials import Result, Trial, trials
from rejilla.contract.verdicts import Verdict, overall

SHRINK_SECONDS = 5
SMALL_INPUT = 20_000  # Characters: a larger failing test is too slow to shrink.
KEPT_BYTES = 2000  # Of each text of a failing test.
KEPT_SOURCES = 20
MOST_FALLBACKS = 3  # Of the other files at which a program may start.
HIGHEST_MARK = 1_000_000
LONGEST_WAIT = 0.2  # Seconds. On Windows, Ctrl-C is seen only between waits.


def grade(
    problem: str | os.PathLike[str],
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    seed: int = USUAL_SEED,
    seconds: float | None = None,
    megabytes: float | None = None,
    tests: str | os.PathLike[str] | None = None,
    tolerance: float | None = None,
    ignore_case: bool = False,
    checker: str | os.PathLike[str] | None = None,
    out_of: float = USUAL_OUT_OF,
    shrink: bool = False,
    locale: str = ENGLISH,
    on_progress: Callable[[str], None] = lambda text: None,
    on_note: Callable[[str], None] = lambda text: None,
    **choices: Any,
) -> list[Grade]:
    """Judge each pupil's program. With `shrink`, also look for its smallest failing input."""
    if not 0 < out_of <= HIGHEST_MARK:
        cause = say(
            "the highest mark is {found:g}; expected a number above 0, up to {most:,}",
            found=out_of,
            most=HIGHEST_MARK,
        )
        raise InputError(cause)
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
        pupils = Intake(runner.new_folder, on_note).find(several(paths))
        on_progress(say("Making the tests"))
        exercise = opened(problem, settings, runner)
        for test in exercise.tests if exercise.origin else ():
            test.input()  # Made here, so that no two threads make the same one.
        grader = _Grader(exercise, runner, out_of, shrink, locale)
        pool = ThreadPoolExecutor(cores())
        try:
            jobs = [pool.submit(grader.graded, pupil) for pupil in pupils]
            on_progress(_progress(0, len(jobs)))
            for number, job in enumerate(_as_they_end(jobs), 1):
                job.result()
                on_progress(_progress(number, len(jobs)))
            for note in (note for job in jobs for note in job.result().notes):
                on_note(note)
            return [job.result().row for job in jobs]
        finally:
            runner.stop()
            pool.shutdown(cancel_futures=True)


class _Graded(NamedTuple):
    """A row, and notes where it rests on our choice among the pupil's files."""

    row: Grade
    notes: Sequence[str] = ()


class _Attempt(NamedTuple):
    """The row for one of a pupil's programs, its notes, and the `program` itself if it ran."""

    submission: Submission
    row: Grade
    notes: Sequence[str]
    program: Runnable | None = None


def _progress(number: int, count: int) -> str:
    return say("Graded {number} of {count}", number=number, count=count)


def _as_they_end(jobs: Sequence[Future[_Graded]]) -> Iterator[Future[_Graded]]:
    waiting = set(jobs)
    while waiting:
        done, waiting = wait(waiting, LONGEST_WAIT, FIRST_COMPLETED)
        yield from done


@dataclass(frozen=True)
class _Grader:
    exercise: Exercise
    runner: Runner
    out_of: float
    shrink: bool
    locale: str

    def graded(self, pupil: Submission) -> _Graded:
        """The grade of the pupil's main file, or of a fallback that does better."""
        attempts = list(self._attempts(pupil))
        best = max(attempts, key=lambda attempt: _standing(attempt.row))
        if not (main := best.submission.main):
            return _Graded(best.row)
        is_failure = best.row.verdict not in (Verdict.AC, Verdict.SKIP)
        if reason := is_failure and next(filter(None, self._doubts(best, attempts)), ""):
            return _Graded(self._not_run(pupil, Verdict.SKIP, reason))
        tried = (attempt.submission.main for attempt in attempts)
        named = dict.fromkeys([*pupil.rivals, *tried, *(pupil.likelier if is_failure else ())])
        notes = [joined(": ", [pupil.name, note]) for note in best.notes]
        others = [each for each in named if each and each != main]
        choice = say(
            "The program of {pupil} was taken to start at {main}, and not at {others}.",
            pupil=pupil.name,
            main=some_of([main], others),
            others=some_of(others, [main]),
        )
        return _Graded(best.row, [choice, *notes] if others else notes)

    def _attempts(self, pupil: Submission) -> Iterator[_Attempt]:
        for each in (pupil, *pupil.fallbacks[:MOST_FALLBACKS]):
            yield (attempt := self._attempt(each))
            if attempt.row.verdict == Verdict.AC:
                return

    def _doubts(self, best: _Attempt, attempts: list[_Attempt]) -> Iterator[str]:
        """Each is a reason to give no verdict, or is empty."""
        if not best.row.passed:
            yield _doubt_on_zero(best, attempts[0].submission)
        for attempt in attempts:
            if attempt.program and (main := attempt.submission.main):
                setups = other_setups(main, attempt.submission.files)
                yield doubt_on_data(self.exercise, attempt.program, setups, best.row.passed)

    def _attempt(self, pupil: Submission) -> _Attempt:
        if not pupil.main:
            return _Attempt(pupil, self._not_run(pupil, Verdict.SKIP, pupil.found), [])
        megabytes, notes = self.exercise.limits.megabytes, list[str]()
        try:
            program = in_a_copy(pupil.main, pupil.files, megabytes, self.runner, notes.append)
            return _Attempt(pupil, self._judged(pupil, program), notes, program)
        except CheckerError as error:
            cause = say("with the output of {pupil}, {cause}", pupil=pupil.name, cause=error.cause)
            raise CheckerError(cause, file=error.file) from None
        except CompileError as error:
            return _Attempt(pupil, self._not_run(pupil, Verdict.CE, error.cause), notes)
        except RejillaError as error:
            return _Attempt(pupil, self._not_run(pupil, Verdict.SKIP, error.cause), notes)

    def _not_run(self, pupil: Submission, verdict: Verdict, reason: str) -> Grade:
        results = [Result(test.name, verdict, 0, 0, "") for test in self.exercise.tests]
        return replace(self._row(pupil, results), reason=reason)

    def _judged(self, pupil: Submission, program: Runnable) -> Grade:
        results, first = [], None
        for test, trial in zip(self.exercise.tests, trials(self.exercise, program), strict=True):
            results.append(trial.result)
            if not first and trial.result.verdict != Verdict.AC:
                first = test, trial
        row = self._row(pupil, results)
        return self._explained(row, program, *first) if first else row

    def _row(self, pupil: Submission, results: list[Result]) -> Grade:
        verdicts = [result.verdict for result in results]
        code = sorted(filter(is_code, pupil.files), key=lambda name: name != pupil.main)
        sources = (Source(tidy_name(str(n)), _text_of(pupil.files[n])) for n in code[:KEPT_SOURCES])
        return Grade(
            name=pupil.name,
            file=pupil.file,
            verdict=overall(verdicts),
            passed=verdicts.count(Verdict.AC),
            total=len(results),
            reason="",
            seconds=max(result.seconds for result in results),
            out_of=self.out_of,
            results=tuple(results),
            sources=tuple(sources),
            borrowed=tuple(tidy_name(str(name)) for name in code if name in pupil.borrowed),
        )

    def _explained(self, row: Grade, program: Runnable, test: Test, trial: Trial) -> Grade:
        """The row, with its first failure."""
        can_shrink = self.shrink and row.verdict in (Verdict.WA, Verdict.RE)
        return replace(
            row,
            reason=trial.result.reason,
            test=test.name,
            passes_with=trial.passes_with,
            smallest=self._smallest(program, test) if can_shrink else None,
            failed=FailedTest(*map(_start_of, (test.input(), test.answer(), trial.run.output))),
        )

    def _smallest(self, program: Runnable, test: Test) -> Failure | None:
        if not (origin := self.exercise.origin):
            return None
        hunt, text = Hunt(origin, program, self.exercise.limits), test.input().decode()
        try:
            validate(origin.problem, text)
            found = hunt.attempt(text) if len(text) < SMALL_INPUT else None
        except InputError:  # A coach's test need not have the exact format that shrinking needs.
            found = None
        if not found or found.verdict == Verdict.AC:
            found = hunt.first(Random(USUAL_SEED), SHRINK_SECONDS / 2)
        if not found or hunt.never_starts(found):
            return None
        return hunt.described(hunt.shrunk(found, SHRINK_SECONDS), self.locale)


def _standing(row: Grade) -> tuple[int, bool]:
    """A program that could not be judged beats one that passes nothing: it may be right."""
    return row.passed, row.verdict == Verdict.SKIP


def _doubt_on_zero(best: _Attempt, pupil: Submission) -> str:
    """Why a 0 may come from our choice of files, and not from the pupil's program."""
    row, main = best.row, best.submission.main
    assert main
    if pupil.likelier:
        return say(
            "{main} seems to read no input, and passes no test; the program may be in {others}",
            main=some_of([main], pupil.likelier),
            others=some_of(pupil.likelier, [main]),
        )
    if row.verdict not in (Verdict.CE, Verdict.RE):
        return ""
    if renamed := Project(best.submission.files).renamed(main, row.reason):
        return say(
            "it fails ({reason}), and seems to need {files} by another name; if a download changed "
            "that name, change it back",
            reason=row.reason,
            files=some_of(renamed),
        )
    if pupil.withheld:
        return say(
            "it fails ({reason}), and seems to need {files}, but each loose file counts as another "
            "pupil's; give each pupil a folder",
            reason=row.reason,
            files=some_of(pupil.withheld),
        )
    return ""


def _text_of(source: Path) -> str:
    return tidy(source_text(source))


def _start_of(data: bytes) -> str:
    start = as_printed(data[:KEPT_BYTES]).replace("\r\n", "\n")
    return start + "…" if len(data) > KEPT_BYTES else start
