"""What building a program needs, in any language."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import RejillaError
from rejilla.base.messages import quote, say
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Runner

COMPILER_LIMITS = Limits(seconds=60, megabytes=4096)


class CompileError(RejillaError):
    """A program that does not compile, or cannot start. The cause is its first error."""


class Build(NamedTuple):
    """A main `source`, the `others` under its project's `root`, and a `folder` for what is made."""

    source: Path
    others: Sequence[Path]
    root: Path
    folder: Path
    megabytes: int
    runner: Runner

    def compile(self, *command: str | Path) -> str:
        """Run a compiler, and give its warnings."""
        result = self.runner.run(command, b"", COMPILER_LIMITS, self.folder)
        if result.exceeded:
            raise CompileError(say("the compiler took too much time or memory"))
        if result.code:
            raise CompileError(explanation(result.errors, compiling=True))
        return result.errors


class Built(NamedTuple):
    """How to run a program, and a warning of its compiler that may explain a crash."""

    command: Sequence[str]
    warning: str = ""
    environment: Mapping[str, str] = {}


def tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise RejillaError(say("it needs {tool}, which is not installed", tool=quote(names[0])))
