"""Building programs in C and C++."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import RejillaError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import listed, quote, say
from rejilla.contest.running import mingw
from rejilla.contest.running.builds import Build, Built, CompileError
from rejilla.contest.running.includes import Copies
from rejilla.contest.running.parts import called_for, without_a_main
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.sources import HEADERS
from rejilla.contest.running.toolchains import GCC, plainly_named

C_SUFFIXES, CPP_SUFFIXES = (".c",), (".cpp", ".cc", ".cxx", ".c++")
# A missing `return`, or `void main`: either may work at home and fail here.
_TELLING_WARNING = re.compile(r".*\[-W(?:return-type|main|main-return-type)\]")
_MISSING = re.compile("undefined reference|Undefined symbols")
_CLASH = re.compile("multiple definition|duplicate symbol")
LARGEST_STACK_MEGABYTES = 512  # macOS links no more, and a 32-bit program has little more room.


class _Dialect(NamedTuple):
    """Its `standards` come newest first. Dev-C++ and the first MinGW know only the last."""

    compilers: tuple[str, ...]
    standards: tuple[str, ...]
    suffixes: tuple[str, ...]
    options: tuple[str, ...] = ()


_C = _Dialect(("gcc", "clang", "cc"), ("gnu17", "gnu11"), C_SUFFIXES, ("-Wmain",))
_CPP = _Dialect(
    ("g++", "clang++", "c++"), ("gnu++20", "gnu++17", "gnu++14"), CPP_SUFFIXES + C_SUFFIXES
)


def build_c(build: Build) -> Built:
    return _built(build, _C)


def build_cpp(build: Build) -> Built:
    return _built(build, _CPP)


def _built(build: Build, dialect: _Dialect) -> Built:
    binary = build.folder / ("program.exe" if os.name == "nt" else "program")
    common = [GCC.tool(*dialect.compilers), *dialect.options, *_options_here(build)]
    common += ["-O2", "-DONLINE_JUDGE", "-o", str(binary)]
    newest, *_ = commands = [[*common, f"-std={standard}"] for standard in dialect.standards]
    try:
        said = _compiled(build, newest, dialect.suffixes)
    except CompileError:
        if (working := _first_that_works(build, commands, dialect)) is newest:
            raise
        said = _compiled(build, working, dialect.suffixes)
    warning = next(filter(_TELLING_WARNING.match, said.splitlines()), "")
    return Built([str(binary)], explanation(warning), mingw.ENVIRONMENT if os.name == "nt" else {})


def _options_here(build: Build) -> list[str]:
    """Only Linux lets the judge set a program's stack as it starts."""
    stack = min(build.megabytes, LARGEST_STACK_MEGABYTES) * MEGABYTE
    if os.name == "nt":
        return mingw.options(build.folder, stack)
    return [f"-Wl,-stack_size,{stack:#x}"] if sys.platform == "darwin" else []


def _first_that_works(build: Build, commands: list[list[str]], dialect: _Dialect) -> list[str]:
    """Tried on a right program, so that an old or a broken compiler is blamed on no pupil."""
    (folder := build.folder / "trial").mkdir()
    (trial := folder / f"right{dialect.suffixes[0]}").write_bytes(b"int main(void) { return 0; }")
    for command in commands:
        try:
            build.compile(*command, trial, "-lm")
        except CompileError as error:
            reason = error.cause
        else:
            return command
    raise GCC.broken(Path(commands[0][0]).stem, reason)


def _compiled(build: Build, compiler: Sequence[str], suffixes: tuple[str, ...]) -> str:
    """Compile the program from copies of its files, and give the warnings."""
    folders = sorted({path.parent for path in build.others if path.suffix.lower() in HEADERS})
    command = [*compiler, f"-iquote{plainly_named(build.source.parent)}"]
    command += (f"-idirafter{plainly_named(folder)}" for folder in folders)
    parts = without_a_main(path for path in build.others if path.suffix.lower() in suffixes)
    (copies := Copies(build)).of(build.source)
    likely = called_for(parts, copies)

    def linked(named: Callable[[Path], str | Path], sure: list[Path], rest: list[Path]) -> str:
        """Compile with the `sure` parts, and with the `rest` too if something is still missing."""

        def compiled(added: list[Path]) -> str:
            with _doubting(build, sure, added):
                return build.compile(*command, *map(named, [build.source, *sure, *added]), "-lm")

        try:
            return compiled([])
        except CompileError as error:
            if not rest or not _MISSING.search(error.cause):
                raise
        return compiled(rest)

    try:
        return linked(copies.of, likely, list(filterfalse(copies.has, parts)))
    except RejillaError:
        # We may have misread the project: `"time.h"` can mean C's own, in spite of a `Time.h`.
        if len(copies.originals) > 1:
            with suppress(RejillaError):
                return linked(lambda path: plainly_named(path.parent) / path.name, [], parts)
        raise


@contextmanager
def _doubting(build: Build, likely: list[Path], added: list[Path]) -> Iterator[None]:
    """We chose these parts. Where fewer of them might have compiled, the pupil gets no CE."""
    try:
        yield
    except CompileError as error:
        suspects = [*likely, *added] if _CLASH.search(error.cause) else added
        if len(suspects) < 2 or _MISSING.search(error.cause):
            raise
        cause = say(
            "it does not compile with {files} ({reason}); if one of those is a spare copy or "
            "another exercise, remove it",
            files=listed(quote(part.relative_to(build.root).as_posix()) for part in suspects),
            reason=error.cause,
        )
        raise RejillaError(cause) from None
