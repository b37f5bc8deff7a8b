"""A package as an exercise."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rejilla.base.errors import InputError, RejillaError, WrongAnswerError
from rejilla.base.messages import listed, quote, say
from rejilla.contest.exercises.checkers import Checker
from rejilla.contest.exercises.exercise import Exercise, Settings, Test
from rejilla.contest.exercises.folders import USUAL_LIMITS, Folder, with_room_for
from rejilla.contest.exercises.kattis.package import Package, PackageTest
from rejilla.contest.exercises.kattis.validators import (
    Validator,
    default_comparison,
    files_of,
    validator_paths,
)
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.programs import in_a_copy
from rejilla.contest.running.projects import Project
from rejilla.contest.running.runner import Runner
from rejilla.contract.verdicts import Verdict

# The format's typical memory, and the most time that an accepted solution is given to show its own.
OPEN_LIMITS = Limits(seconds=60, megabytes=2048)
LEGACY_MULTIPLIER, MULTIPLIER = 5, 2


def package_exercise(folder: Folder, root: Path, settings: Settings, runner: Runner) -> Exercise:
    package = Package(folder, root)
    found = package.tests()
    limits = with_room_for([test.files for test in found], OPEN_LIMITS)
    memory, output = (math.ceil(package.limits.number(key) or 0) for key in ("memory", "output"))
    limits = limits.but(None, memory)._replace(output_megabytes=output or limits.output_megabytes)
    tests = _checked(package, found, settings, runner)
    seconds = settings.seconds or package.stated_seconds()
    seconds = seconds or _derived_seconds(package, tests, limits, settings, runner)
    if unused := package.unused_settings():
        note = say(
            "These settings of {file} were not used: {names}.",
            file=package.metadata.file,
            names=listed(map(quote, unused)),
        )
        settings.on_note(note)
    if not (root / "problem.yaml").is_file():
        settings.on_note(
            say("The package has no problem.yaml, so the format's defaults were used.")
        )
    if "scoring" in package.kinds:
        settings.on_note(
            say("The package's scores by group were not used. Each test counts alike.")
        )
    # The format has no verdict for memory: to pass that limit is a run-time error.
    return Exercise(tests, limits.but(seconds, settings.megabytes), over_memory=Verdict.RE)


def _checked(
    package: Package, found: Sequence[PackageTest], settings: Settings, runner: Runner
) -> list[Test]:
    if settings.checker:
        return Checker(settings.checker, runner).tests([t.files for t in found], settings.on_note)
    if not (paths := validator_paths(package, settings.on_note)):
        return [_compared(test, settings) for test in found]
    if settings.loosens_comparison:
        cause = say("it has its own checker; expected neither --tolerance nor --ignore-case")
        raise InputError(cause, file=package.folder.name)
    validators = [Validator(package, path, runner) for path in paths]

    def check(test: PackageTest, output: bytes) -> WrongAnswerError | None:
        return next(filter(None, (each.check(test, output) for each in validators)), None)

    return [test.files.checked_by(partial(check, test)) for test in found]


def _compared(test: PackageTest, settings: Settings) -> Test:
    comparison = default_comparison(test).loosened(settings.tolerance, settings.ignore_case)
    answer = test.files.answer
    return test.files.checked_by(lambda output: comparison.mistake(answer.read_bytes(), output))


def _derived_seconds(
    package: Package, tests: Sequence[Test], limits: Limits, settings: Settings, runner: Runner
) -> float:
    """The format's rule: a multiple of the time of the slowest accepted solution."""
    solutions = package.programs("submissions/accepted")
    timed = ((_slowest(path, tests, limits, runner), path) for path in solutions)
    times = [(seconds, path) for seconds, path in timed if seconds is not None]
    if not times:
        note = say(
            "The package has no time limit, and no accepted solution that runs here. The limit "
            "was taken to be {limit:g} s; --seconds sets another.",
            limit=USUAL_LIMITS.seconds,
        )
        settings.on_note(note)
        return USUAL_LIMITS.seconds
    (slowest, path), stated = max(times), package.limits
    if package.is_legacy:
        multiplier = stated.number("time_multiplier") or LEGACY_MULTIPLIER
    else:
        multiplier = stated.section("time_multipliers").number("ac_to_time_limit") or MULTIPLIER
    step = stated.number("time_resolution") or 1
    limit = step * max(1, math.ceil(slowest * multiplier / step))
    note = say(
        "The time limit is {limit:g} s: {multiplier:g} times the {slowest:.2f} s that the "
        "package's {solution} takes here, rounded up. --seconds sets another.",
        limit=limit,
        multiplier=multiplier,
        slowest=slowest,
        solution=package.folder.shown(Path(path.name)),
    )
    settings.on_note(note)
    return limit


def _slowest(solution: Path, tests: Sequence[Test], limits: Limits, runner: Runner) -> float | None:
    """Its time on its slowest test; None if it does not run to its end here."""
    files, slowest = files_of(solution), 0.0
    with suppress(RejillaError):
        if len(found := Project(files).mains()) == 1:
            program = in_a_copy(found[0], files, limits.megabytes, runner)
            for ran in (program.run(test.input(), limits) for test in tests):
                if ran.code or ran.exceeded:
                    return None
                slowest = max(slowest, ran.seconds)
            return slowest
    return None
