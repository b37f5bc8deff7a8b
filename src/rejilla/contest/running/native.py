"""Building programs in C and C++."""

import re
from pathlib import Path, PureWindowsPath

from rejilla.contest.running.builds import Build, Built, CompileError, tool
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.sources import (
    HEADERS,
    MAIN,
    UTF16_MARKS,
    bare_code,
    source_text,
    without_comments,
)

C_SUFFIXES, CPP_SUFFIXES = (".c",), (".cpp", ".cc", ".cxx", ".c++")
_INCLUDED = re.compile(r'#\s*include\s*"([^"\n\0]{1,200})"')
# A missing `return`, or `void main`: either may work at home and fail here.
_TELLING_WARNING = re.compile(r".*\[-W(?:return-type|main|main-return-type)\]")


def build_c(build: Build) -> Built:
    return _built(build, C_SUFFIXES, tool("gcc", "clang", "cc"), "-std=gnu17", "-Wmain")


def build_cpp(build: Build) -> Built:
    return _built(build, CPP_SUFFIXES + C_SUFFIXES, tool("g++", "clang++", "c++"), "-std=gnu++20")


def _built(build: Build, suffixes: tuple[str, ...], *compiler: str) -> Built:
    binary, main = build.folder / "program", _readable(build.source, build.folder)
    headers = [path for path in build.others if path.suffix.lower() in HEADERS]
    folders = [*sorted({path.parent for path in headers}), _as_on_windows(build, headers)]
    command: list[str | Path] = [*compiler, "-O2", "-DONLINE_JUDGE", "-o", binary, main]
    command += [f"-iquote{build.source.parent}", *(f"-idirafter{folder}" for folder in folders)]
    try:
        said = build.compile(*command, "-lm")
    except CompileError as error:
        if not re.search("undefined reference|Undefined symbols", error.cause):
            raise
        sources = (path for path in build.others if path.suffix.lower() in suffixes)
        if not (parts := [p for p in sources if not re.search(MAIN, bare_code(source_text(p)))]):
            raise
        said = build.compile(*command, *parts, "-lm")
    warning = next(filter(_TELLING_WARNING.match, said.splitlines()), "")
    return Built([str(binary)], explanation(warning))


def _readable(source: Path, folder: Path) -> Path:
    """Visual Studio reads UTF-16, and GCC takes the language from a suffix in lower case."""
    is_utf16 = source.read_bytes().startswith(UTF16_MARKS)
    if not is_utf16 and source.suffix.islower():
        return source
    copy = folder / (source.stem + source.suffix.lower())
    copy.write_bytes(source_text(source).encode() if is_utf16 else source.read_bytes())
    return copy


def _as_on_windows(build: Build, headers: list[Path]) -> Path:
    """A folder in which `Sum.h` and `lib\\sum.h` lead to the header `sum.h`."""
    folder, by_name = build.folder / "headers", {path.name.lower(): path for path in headers}
    folder.mkdir()
    for user in [build.source, *headers]:
        for name in _INCLUDED.findall(without_comments(source_text(user))):
            header = by_name.get(PureWindowsPath(name).name.lower())
            if header and "/" not in name:
                (folder / name).write_bytes(b'#include "%s"\n' % bytes(header))
    return folder
