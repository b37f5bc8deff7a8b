"""Building programs in C and C++."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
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
    apart = list(filterfalse(copies.has, parts))

    def compiled(sources: list[Path], named: Callable[[Path], str | Path]) -> str:
        with _doubting(sources, build.root):
            return build.compile(*command, *map(named, [build.source, *sources]), "-lm")

    try:
        return _linked(
            partial(compiled, named=copies.of), called_for(apart, copies.originals), apart
        )
    except RejillaError:
        # We may have misread the project: `"time.h"` can mean C's own, in spite of a `Time.h`.
        if len(copies.originals) > 1:
            with suppress(RejillaError):
                return _linked(partial(compiled, named=_as_it_is), [], parts)
        raise


def _as_it_is(source: Path) -> Path:
    return plainly_named(source.parent) / source.name


def _linked(compiled: Callable[[list[Path]], str], likely: list[Path], every: list[Path]) -> str:
    """Compile with the likely parts, or with every part if a function is still missing."""
    try:
        return compiled(likely)
    except CompileError as error:
        if likely == every or not re.search("undefined reference|Undefined symbols", error.cause):
            raise
    return compiled(every)


@contextmanager
def _doubting(parts: list[Path], root: Path) -> Iterator[None]:
    """We chose these parts, so the pupil may not be to blame if two of them clash."""
    try:
        yield
    except CompileError as error:
        if len(parts) < 2 or not re.search("multiple definition|duplicate symbol", error.cause):
            raise
        cause = say(
            "compiled with {files}, it defines something twice ({reason}); if one of those is a "
            "spare copy, remove it",
            files=listed(quote(part.relative_to(root).as_posix()) for part in parts),
            reason=error.cause,
        )
        raise RejillaError(cause) from None
