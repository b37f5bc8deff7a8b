"""A package's output validators: the format's default one, or programs of its own."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from pathlib import Path, PurePath

from rejilla.base.errors import InputError, RejillaError, WrongAnswerError
from rejilla.base.messages import quote, say
from rejilla.contest.exercises.checkers import (
    CHECKER_LIMITS,
    CheckerError,
    broken,
    building,
    rejection,
)
from rejilla.contest.exercises.comparison import NUMBER, Comparison
from rejilla.contest.exercises.exercise import unsupported
from rejilla.contest.exercises.kattis.package import (
    UNSUPPORTED_KINDS,
    Package,
    PackageTest,
)
from rejilla.contest.running.builds import COMPILER_LIMITS
from rejilla.contest.running.entries import walk
from rejilla.contest.running.programs import in_a_copy
from rejilla.contest.running.projects import Project
from rejilla.contest.running.reasons import ending, excess
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.sources import source_text
from rejilla.contest.running.workspace import Workspace

ACCEPTS, REJECTS = 42, 43
SCRIPTS = (PurePath("build"), PurePath("run"))
MESSAGES, SCORES = ("judgemessage.txt", "teammessage.txt"), ("score.txt", "score_multiplier.txt")
TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


def default_comparison(test: PackageTest) -> Comparison:
    """What the default validator does with a test's arguments. It folds only ASCII letters."""
    if any("{{" in argument for argument in test.arguments):
        raise unsupported(say("constants in a validator"), test.set_in)
    comparison, arguments = Comparison(fold=bytes.lower), iter(test.arguments)
    for flag in arguments:
        if flag == "case_sensitive":
            comparison = replace(comparison, fold=bytes)
        elif flag == "space_change_sensitive":
            comparison = replace(comparison, exact_spaces=True)
        elif flag in TOLERANCES and _is_tolerance(value := next(arguments, "")):
            if "relative" not in flag:
                comparison = replace(comparison, absolute=Decimal(value))
            if "absolute" not in flag:
                comparison = replace(comparison, relative=Decimal(value))
        else:
            cause = say(
                "cannot use the flag {found}; expected case_sensitive, space_change_sensitive, or "
                "a tolerance and its number, as in float_tolerance 1e-6",
                found=quote(flag),
            )
            raise InputError(cause, file=test.set_in)
    return comparison


def _is_tolerance(text: str) -> bool:
    return bool(NUMBER.fullmatch(text.encode())) and len(text) < 20 and 0 <= float(text) < 1e100


def validator_paths(package: Package, on_note: Callable[[str], None]) -> list[Path]:
    """The package's own validators, which must all accept an output."""
    inner = package.programs("output_validator")
    is_wrapped = len(inner) == 1 and inner[0].is_dir()
    newer = inner if is_wrapped or not inner else [package.root / "output_validator"]
    paths = newer or package.programs("output_validators")
    if package.is_legacy and "custom" not in package.kinds:
        if paths:
            on_note(
                say(
                    "The package's output validator was not used, as its problem.yaml says neither "
                    "`validation: custom` nor a newer version."
                )
            )
        paths = []
    elif package.is_legacy and not paths:
        cause = say("validation is custom; expected a program in output_validators")
        raise InputError(cause, file=package.metadata.file)
    if not paths and package.domjudge.words("special_compare"):
        raise unsupported(say("a validator that is kept in DOMjudge"), package.domjudge.file)
    return paths


def files_of(program: Path) -> dict[PurePath, Path]:
    """A program is a file or a folder."""
    if program.is_dir():
        return {path.relative_to(program): path for path in walk(program)}
    return {PurePath(program.name): program}


class Validator:
    def __init__(self, package: Package, path: Path, runner: Runner) -> None:
        self._name, self._runner, files = package.folder.shown(path), runner, files_of(path)
        seconds, memory = map(package.limits.number, ("validation_time", "validation_memory"))
        self._limits = CHECKER_LIMITS.but(seconds, int(memory or 0))
        for constant in package.metadata.section("constants").values:
            use = rf"\{{\{{{re.escape(constant)}[.}}]"
            if any(re.search(use, source_text(file)) for file in files.values()):
                raise unsupported(say("constants in a validator"), self._name)
        with building(self._name):
            has_scripts = any(script in files for script in SCRIPTS)
            self._command = self._scripted(files) if has_scripts else self._compiled(files)

    def check(self, test: PackageTest, output: bytes) -> WrongAnswerError | None:
        folder, files = self._runner.new_folder(), test.files
        (feedback := folder / "feedback").mkdir()
        paths = *files.copied_to(folder), f"{feedback}/"
        command = [*self._command, *paths, *test.arguments]
        ran = self._runner.run(command, output, self._limits, feedback)
        messages = [source_text(feedback / name) for name in MESSAGES]
        has_scored = any((feedback / name).exists() for name in SCORES)
        shutil.rmtree(folder, ignore_errors=True)
        if ran.exceeded or ran.code not in (ACCEPTS, REJECTS):
            expected = say("expected it to exit with 42 for a right output, and 43 for a wrong one")
            raise broken(self._name, files.name, ran, self._limits, expected)
        if has_scored:
            what = UNSUPPORTED_KINDS["score"]
            raise CheckerError(unsupported(what, self._name).cause, file=self._name)
        return rejection(*messages, ran.errors) if ran.code == REJECTS else None

    def _compiled(self, files: dict[PurePath, Path]) -> list[str]:
        entry = PurePath("__main__.py")
        if len(found := [entry] if entry in files else Project(files).mains()) != 1:
            raise RejillaError(say("expected one program, in a .py, .c, .cpp, .java or .js file"))
        return list(in_a_copy(found[0], files, self._limits.megabytes, self._runner).built.command)

    def _scripted(self, files: dict[PurePath, Path]) -> list[str]:
        root = Workspace(self._runner.new_folder(), files).root
        build, run = (root / script for script in SCRIPTS)
        for name in files:  # A zip may have lost the marks.
            (root / name).chmod(0o755)
        if build.exists():
            ran = self._runner.run(_started(build), b"", COMPILER_LIMITS, root)
            if ran.exceeded:
                raise RejillaError(excess(ran.exceeded, COMPILER_LIMITS))
            if ran.code:
                raise RejillaError(ending(ran.code, ran.errors))
        if not run.is_file():
            raise RejillaError(say("its `build` script made no file `run`"))
        return _started(run)


def _started(script: Path) -> list[str]:
    """Through a shell, which also runs a script that does not name its interpreter."""
    if not shutil.which("sh"):
        raise RejillaError(say("its scripts need the shell `sh`; on Windows, use Git Bash or WSL"))
    return ["sh", "-c", '"$0" "$@"', str(script)]
