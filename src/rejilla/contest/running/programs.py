"""From a source file or a command to something that can be run."""

import os
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.arguments import several
from rejilla.base.errors import InputError, RejillaError, located
from rejilla.base.files import name_of, read_bytes, reason_of
from rejilla.base.messages import quote, say
from rejilla.contest.running.builds import Build, Built
from rejilla.contest.running.entries import entries_of
from rejilla.contest.running.languages import language_of
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.runs import Run
from rejilla.contest.running.sources import SOURCE_MEGABYTES
from rejilla.contest.running.workspace import Workspace

Program = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
"""A source file or an executable; or a command, as a list of its words."""


class Runnable(NamedTuple):
    """A program, and the `folder` that it runs in, which may be part of a `workspace`.

    It runs without those of the workspace's files that are `left_out`.
    """

    built: Built
    runner: Runner
    folder: Path = Path()
    workspace: Workspace | None = None
    left_out: frozenset[PurePath] = frozenset()

    def run(self, given: bytes, limits: Limits) -> Run:
        if self.workspace:
            self.workspace.restore(self.left_out)
        return self.runner.run(
            self.built.command, given, limits, self.folder, self.built.environment
        )

    def set_up(self, start: PurePath, left_out: Iterable[PurePath]) -> "Runnable":
        """The same program, in any folder of its workspace, and without some files."""
        assert self.workspace
        return self._replace(folder=self.workspace.root / start, left_out=frozenset(left_out))


def runnable(
    given: Program,
    megabytes: int,
    runner: Runner,
    on_note: Callable[[str], None] = lambda text: None,
) -> Runnable:
    """A command as it is; or one source, compiled where it stands and run in an empty folder."""
    program = [os.fspath(part) for part in several(given)]
    if not program:
        raise InputError(say("the program is missing; expected a source file or a command"))
    is_many = len(program) > 1 and all(language_of(p) or os.path.isdir(p) for p in program)
    bundle = os.path.isdir(program[0]) or program[0].lower().endswith(".zip")
    if is_many or (bundle and not shutil.which(program[0])):
        cause = say(
            "expected one program, or the main file of a project; for a class, use "
            "`rejilla contest grade`"
        )
        raise InputError(cause)
    if len(program) > 1 or not language_of(program[0]):
        if not shutil.which(program[0]):
            raise InputError(
                say(
                    "cannot run {found}; expected a command, a path to an executable such as "
                    "./a.out, or a .py, .c, .cpp, .java or .js file",
                    found=quote(program[0]),
                )
            )
        return Runnable(Built(program), runner)
    read_bytes(program[0], SOURCE_MEGABYTES)
    source, empty = _real_path(Path(program[0])), Workspace(runner.new_folder(), {})
    with located(file=name_of(program[0])):
        built = _built(source, source.parent, entries_of(source.parent), megabytes, runner, on_note)
    return Runnable(built, runner, empty.root, empty)


def in_a_copy(
    main: PurePath,
    files: Mapping[PurePath, Path],
    megabytes: int,
    runner: Runner,
    on_note: Callable[[str], None] = lambda text: None,
) -> Runnable:
    """The program that starts at `main`, compiled and run in a copy of `files`."""
    try:
        workspace = Workspace(runner.new_folder(), files)
    except OSError as error:
        raise RejillaError(say("cannot read it: {reason}", reason=reason_of(error))) from None
    source, project = workspace.root / main, [workspace.root / name for name in files]
    built = _built(source, workspace.root, project, megabytes, runner, on_note)
    return Runnable(built, runner, source.parent, workspace)


def _real_path(typed: Path) -> Path:
    """`../Main.java` hides a project's layout, and on Windows `SUM.JS` may mean `sum.js`."""
    return typed.parent.resolve() / typed.name if typed.is_symlink() else typed.resolve()


def _built(
    source: Path,
    root: Path,
    project: Sequence[Path],
    megabytes: int,
    runner: Runner,
    on_note: Callable[[str], None],
) -> Built:
    language = language_of(source)
    assert language
    others = [path for path in project if path != source and os.path.isfile(path)]
    return language.build(
        Build(source, others, root, runner.new_folder(), megabytes, runner, on_note)
    )
