"""Building programs in C and C++."""

import ntpath
import operator
import os
import re
import sys
import tempfile
from codecs import BOM_UTF8
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path, PurePath, PureWindowsPath
from typing import NamedTuple

from rejilla.base.files import MEGABYTE
from rejilla.contest.running import mingw
from rejilla.contest.running.builds import Build, Built, CompileError
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.sources import (
    HEADERS,
    MAIN,
    UTF16_MARKS,
    bare_code,
    source_text,
    without_comments,
)
from rejilla.contest.running.toolchains import GCC, plainly_named

C_SUFFIXES, CPP_SUFFIXES = (".c",), (".cpp", ".cc", ".cxx", ".c++")
_INCLUDED = re.compile(r'#\s*include\s*"([^"\n\0]{1,200})"')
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
    """Compile the main source, with the project's others if it needs them; give the warnings."""
    headers = [path for path in build.others if path.suffix.lower() in HEADERS]
    sources = [path for path in build.others if path.suffix.lower() in suffixes]
    folders = sorted({path.parent for path in headers})
    if headers:
        folders.append(_other_spellings(build, headers, sources))
    command: list[str | Path] = [*compiler, _readable(build.source, build.folder)]
    command.append(f"-iquote{plainly_named(build.source.parent)}")
    command += (f"-idirafter{plainly_named(folder)}" for folder in folders)
    try:
        return build.compile(*command, "-lm")
    except CompileError as error:
        if not re.search("undefined reference|Undefined symbols", error.cause):
            raise
        if not (parts := [p for p in sources if not re.search(MAIN, bare_code(source_text(p)))]):
            raise
        return build.compile(*command, *(_readable(part, build.folder) for part in parts), "-lm")


def _readable(source: Path, folder: Path) -> Path:
    """The source, or a copy of it that GCC can read and that it reports by the same name.

    Visual Studio reads UTF-16, and GCC takes the language from a suffix in lower case. On Windows,
    it can open no name with a letter of another country's alphabet.
    """
    data = source.read_bytes()
    is_utf16, can_be_opened = data.startswith(UTF16_MARKS), os.name != "nt" or source.name.isascii()
    if not is_utf16 and source.suffix.islower() and can_be_opened:
        return plainly_named(source.parent) / source.name
    data = source_text(source).encode() if is_utf16 else data.removeprefix(BOM_UTF8)
    name = "".join(f"\\{byte:03o}" for byte in os.fsencode(source.name))
    copy = Path(tempfile.mkdtemp(dir=folder), f"copy{source.suffix.lower()}")
    copy.write_bytes(f'#line 1 "{name}"\n'.encode() + data)
    return copy


def _other_spellings(build: Build, headers: list[Path], sources: list[Path]) -> Path:
    """A folder in which a name that finds a header on another system leads to that header."""
    (folder := build.folder / "headers").mkdir(exist_ok=True)
    for user in [*headers, *sources, build.source]:
        for name in _INCLUDED.findall(without_comments(source_text(user))):
            if header := _meant(PureWindowsPath(user.parent, name), headers):
                for sought in _as_sought(name):
                    (folder / sought).parent.mkdir(parents=True, exist_ok=True)
                    (folder / sought).write_bytes(b'#include "%s"\n' % bytes(plainly_named(header)))
    return folder


def _meant(wanted: PureWindowsPath, headers: list[Path]) -> Path | None:
    """Of the headers with this name, in any case, the one whose path ends most like it."""

    def backwards(path: PurePath) -> list[str]:
        return ntpath.normpath(path).lower().split("\\")[::-1]

    def likeness(header: Path) -> int:
        return sum(takewhile(bool, map(operator.eq, backwards(header), backwards(wanted))))

    namesakes = (path for path in headers if path.name.lower() == wanted.name.lower())
    return max(namesakes, key=likeness, default=None)


def _as_sought(name: str) -> list[str]:
    """The files that GCC may look for, if it can miss the header that a name means.

    Linux misses `sum.h` as `Sum.h` or `lib\\sum.h`, and `año.h` in a source in Windows-1252.
    Windows takes `año.h` in UTF-8 for `aÃ±o.h`.
    """
    if os.name == "nt":
        is_misread = not name.isascii() and PureWindowsPath(name).name == name
        return [name.encode().decode("mbcs", "replace")] if is_misread else []
    sought = [] if "/" in name else [name]
    is_below = not name.startswith("/") and ".." not in name
    if is_below and not name.isascii() and sys.platform != "darwin":  # Its names must be UTF-8.
        sought.append(os.fsdecode(name.encode("cp1252", "replace")))
    return sought
