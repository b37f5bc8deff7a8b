"""From what a coach gives as the problem to an exercise."""

import math
import os
from pathlib import Path

from rejilla.base.errors import InputError
from rejilla.base.messages import listed, quote, say
from rejilla.contest.exercises.checkers import Checker
from rejilla.contest.exercises.comparison import Comparison
from rejilla.contest.exercises.exercise import Exercise, Settings, unsupported
from rejilla.contest.exercises.folders import USUAL_LIMITS, Folder, compared, with_room_for
from rejilla.contest.exercises.ours import our_exercise
from rejilla.contest.exporting.folders import record_in
from rejilla.contest.registry import PROBLEMS, no_such_choice, no_such_problem
from rejilla.contest.running.languages import language_of
from rejilla.contest.running.runner import Runner

PACKAGE_FOLDERS = ("data", "statement", "problem_statement")


def opened(problem: str | os.PathLike[str], settings: Settings, runner: Runner) -> Exercise:
    """The exercise, which lasts as long as `runner`. Our names win over a folder's."""
    _refuse_bad(settings)
    if isinstance(problem, str) and problem in PROBLEMS:
        if os.path.isdir(problem) and not settings.tests:
            note = say(
                "This is Rejilla's own problem {name}. Write ./{name} for your folder.",
                name=problem,
            )
            settings.on_note(note)
        return our_exercise(problem, settings, runner)
    if not os.path.exists(problem):
        raise InputError(no_such_problem(problem))
    if settings.choices:
        raise no_such_choice(quote(os.fspath(problem)), dict(settings.choices))
    if settings.tests:
        raise InputError(say("--tests is for Rejilla's own problems; this one has its tests"))
    folder = Folder(problem, runner, settings.on_note)
    if root := _package_in(folder):
        from rejilla.contest.exercises.kattis.exercise import package_exercise

        return package_exercise(folder, root, settings, runner)
    return _folder_exercise(folder, settings, runner)


def _refuse_bad(settings: Settings) -> None:
    if settings.tolerance is not None and not 0 <= settings.tolerance < math.inf:
        raise InputError(
            say("the tolerance is {found}; expected a number from 0 up", found=settings.tolerance)
        )
    if settings.checker and settings.loosens_comparison:
        raise InputError(say("with --checker, expected neither --tolerance nor --ignore-case"))


def _package_in(folder: Folder) -> Path | None:
    """The root of the Kattis package that `folder` is or holds."""
    described = (path.parent for path in folder.files if path.name == "problem.yaml")
    roots = [root for root in described if any((root / name).is_dir() for name in PACKAGE_FOLDERS)]
    if len(roots) > 1:
        names = listed(quote(root.name) for root in roots[:6])
        cause = say("it holds several problems, such as {names}; expected one", names=names)
        raise InputError(cause, file=folder.name)
    return roots[0] if roots else folder.root if (folder.root / "data/secret").is_dir() else None


def _folder_exercise(folder: Folder, settings: Settings, runner: Runner) -> Exercise:
    if all((folder.root / name).is_dir() for name in ("cases", "interactive")):
        raise unsupported(say("an interactive problem"), folder.name)
    files = folder.tests(answers_are_optional=bool(settings.checker))
    limits = with_room_for(files, USUAL_LIMITS).but(settings.seconds, settings.megabytes)
    if settings.checker:
        return Exercise(Checker(settings.checker, runner).tests(files, settings.on_note), limits)
    _mind_other_checkers(folder, settings)
    comparison = Comparison().loosened(settings.tolerance, settings.ignore_case)
    return Exercise([compared(test, comparison) for test in files], limits)


def _mind_other_checkers(folder: Folder, settings: Settings) -> None:
    """Where a problem has a checker, comparing tokens may fail a right output."""
    for path in filter(language_of, folder.files):
        if path == folder.root / f"validator{path.suffix}" and (folder.root / "cases").is_dir():
            cause = say("omegaUp's validators are not supported; give a checker with --checker")
            raise InputError(cause, file=folder.shown(path))
        if path.stem.lower() in ("check", "checker"):
            note = say(
                "{file} was not used, and outputs were compared with the answers. To use it, give "
                "it with --checker.",
                file=folder.shown(path),
            )
            settings.on_note(note)
    if (record := record_in(folder.root)) and record.problem in PROBLEMS:
        note = say(
            "Outputs were compared with the answers. To accept any right output, give the problem "
            "{name}, and this folder with --tests.",
            name=record.problem,
        )
        settings.on_note(note)
