"""What building a program needs, in any language."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import RejillaError
from rejilla.base.messages import quote, say
from rejilla.contest.running.entries import first_few
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Runner
from rejilla.contest.running.runs import Run

COMPILER_LIMITS = Limits(seconds=60, megabytes=4096)


class CompileError(RejillaError):
    """A program that does not compile, or cannot start. The cause is its first error."""


class ToolError(CompileError):
    """One that a compiler or a linker found. `said` is all that it printed."""

    def __init__(self, cause: str, said: str) -> None:
        super().__init__(cause)
        self.said = said


class Build(NamedTuple):
    """A main `source`, the `others` under its project's `root`, and a `folder` for what is made.

    `on_note` is told of each choice of ours on which the verdict may rest.
    """

    source: Path
    others: Sequence[Path]
    root: Path
    folder: Path
    megabytes: int
    runner: Runner
    on_note: Callable[[str], None]

    def compile(self, *command: str | Path) -> str:
        """Run a compiler, and give its warnings."""
        if (result := self.run(*command)).code:
            raise ToolError(explanation(result.errors, compiling=True), result.errors)
        return result.errors

    def run(self, *command: str | Path) -> Run:
        """Run a compiler or one of its tools, within their limits."""
        # On Windows, the parts of GCC find their libraries only if its folder is on the PATH.
        path = os.pathsep.join([os.path.dirname(command[0]), *os.get_exec_path()])
        environment = {"PATH": path} if os.name == "nt" else {}
        result = self.runner.run(command, b"", COMPILER_LIMITS, self.folder, environment)
        if result.exceeded:
            raise CompileError(say("the compiler took too much time or memory"))
        return result

    def named(self, path: Path) -> Path:
        """One of the project's files, by its path in the project if it has one."""
        return path.relative_to(self.root) if path.is_relative_to(self.root) else path

    def shown(self, path: Path) -> str:
        """What a message calls one of the project's files."""
        return quote(self.named(path).as_posix())

    def some_shown(self, paths: Sequence[Path]) -> str:
        """The first few files, from the folder that holds them all and the main source."""
        folder = os.path.commonpath([self.source.parent, *paths])
        return first_few([path.relative_to(folder).as_posix() for path in paths])


class Built(NamedTuple):
    """How to run a program, and a warning of its compiler that may explain a crash."""

    command: Sequence[str]
    warning: str = ""
    environment: Mapping[str, str] = {}
