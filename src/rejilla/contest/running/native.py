"""Building programs in C and C++."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rejilla.base.messages import quote, say
from rejilla.contest.running import mingw
from rejilla.contest.running.builds import Build, Built, CompileError, ToolError
from rejilla.contest.running.compiler import (
    C_SUFFIXES,
    CPP,
    CPP_SUFFIXES,
    C,
    Compiler,
    Dialect,
    LinkError,
)
from rejilla.contest.running.entries import (
    entries_of,
    first_few,
    in_order,
    project_folders,
    some_of,
    walk,
)
from rejilla.contest.running.includes import HEADER_FOLDERS, Copies
from rejilla.contest.running.linking import Linked, link
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.toolchains import GCC

_SOURCE_FOLDERS = ("src", "source", "sources", "lib", "app", "fuentes")
_USUAL_FOLDERS = (*HEADER_FOLDERS, *_SOURCE_FOLDERS)
MOST_NESTED = 500  # A folder with more files, such as all of a person's `src`, is no one project's.
# A missing `return`, or `void main`: either may work at home and fail here.
_TELLING_WARNING = re.compile(r".*\[-W(?:return-type|main|main-return-type)\]")


class _Made(NamedTuple):
    """A program, and the `refusal` of a newer standard, if the compiler has one."""

    compiler: Compiler
    linked: Linked
    refusal: CompileError | None = None


def build_c(build: Build) -> Built:
    build = _with_usual_folders(build)
    try:
        return _built(_made(build, C))
    except CompileError as error:
        if made := _as_cpp(build, error):
            return _built(made)
        raise


def _as_cpp(build: Build, error: CompileError) -> _Made | None:
    """A program that fails as C may be in C++ after all, or have parts that are."""
    is_ambiguous = build.source.suffix == ".C"  # C++ to GCC, and C to Windows.
    lacks_parts = isinstance(error, LinkError)
    if not is_ambiguous and not (lacks_parts and _has_cpp(build.others)):
        return None
    try:
        made = _made(build, CPP)
    except CompileError as cpp_error:
        if lacks_parts or _is_in_all(error, [cpp_error]):
            return None
        raise  # C's error is none in C++, as for `<iostream>`.
    return made if is_ambiguous or _has_cpp(made.linked.sources) else None


def build_cpp(build: Build) -> Built:
    return _built(_made(_with_usual_folders(build), CPP))


def _has_cpp(paths: Sequence[Path]) -> bool:
    return any(path.suffix.lower() in CPP_SUFFIXES for path in paths)


def _with_usual_folders(build: Build) -> Build:
    """IDEs have folders such as `include/` and `src/`, in a program's folder or beside it."""
    tops = project_folders(build.source.parent, _SOURCE_FOLDERS)
    folders = (f for top in tops for f in entries_of(top) if f.name.lower() in _USUAL_FOLDERS)
    files = (path for each in folders for path in _files_in(each, build) if os.path.isfile(path))
    return build._replace(others=in_order({*build.others, *files} - {build.source}))


def _files_in(folder: Path, build: Build) -> list[Path]:
    if len(nested := list(islice(walk(folder), MOST_NESTED + 1))) <= MOST_NESTED:
        return nested
    entries, seen = entries_of(folder), {above for path in build.others for above in path.parents}
    if any(os.path.isdir(entry) and entry not in seen for entry in entries):
        note = say(
            "The judge did not search the folders in {folder}, as it holds over {most} files; if "
            "the program has parts there, give it a folder of its own.",
            folder=quote(folder.name),
            most=MOST_NESTED,
        )
        build.on_note(note)
    return entries


def _built(made: _Made) -> Built:
    for note in _notes_on(made):
        made.compiler.build.on_note(note)
    warning = next(filter(_TELLING_WARNING.match, made.linked.warnings.splitlines()), "")
    environment = mingw.ENVIRONMENT if os.name == "nt" else {}
    return Built([str(made.compiler.program)], explanation(warning), environment)


def _notes_on(made: _Made) -> Iterator[str]:
    compiler, linked, refusal = made
    if unused := list(map(compiler.build.named, linked.unused)):
        sources = list(map(compiler.build.named, linked.sources))
        yield say(
            "The program was built from {files}; the judge left out {others}.",
            files=some_of(sources, unused),
            others=some_of(unused, sources),
        )
    if linked.far:
        yield say(
            "The judge took {files} for an `#include` that gives another path; check that none is "
            "an old version.",
            files=first_few([compiler.build.named(path).as_posix() for path in linked.far]),
        )
    if refusal:
        yield say(
            "The program was compiled as {standard}, since a newer standard refuses it ({reason}).",
            standard=compiler.standard.replace("gnu", "C"),
            reason=refusal.cause,
        )


def _made(build: Build, dialect: Dialect) -> _Made:
    tool = GCC.tool(*dialect.tools)
    newest, *_ = compilers = [Compiler(build, tool, dialect, each) for each in dialect.standards]
    try:
        return _Made(newest, _compiled(newest))
    except CompileError as error:
        return _in_an_older_standard(compilers, error)


def _in_an_older_standard(compilers: list[Compiler], newest_error: CompileError) -> _Made:
    """The compiler may be old, or the pupil's may: C++20 has no `cin >> text` for a `char *`."""
    newest, *older = compilers
    if (working := _first_that_works(compilers)) is newest:
        errors = [newest_error]
    else:
        errors, older = [], older[older.index(working) :]
    for compiler in older:
        if errors and not isinstance(errors[-1], ToolError):  # It passed the compiler's limits.
            break
        try:
            return _Made(compiler, _compiled(compiler), errors[-1] if errors else None)
        except CompileError as error:
            errors.append(error)
    raise next((error for error in errors if _is_in_all(error, errors)), errors[0])


def _is_in_all(error: CompileError, errors: list[CompileError]) -> bool:
    """Whether each standard finds an error at that place. If not, that line may be right."""
    place, mark, _ = error.cause.partition(": error:")
    return all(isinstance(each, ToolError) and place + mark in each.said for each in errors)


def _first_that_works(compilers: list[Compiler]) -> Compiler:
    """Tried on a right program, so that an old or a broken compiler is blamed on no pupil."""
    folder = compilers[0].build.folder
    (folder / "right").write_bytes(b"int main(void) { return 0; }")
    for compiler in compilers:
        try:
            compiler.compile("right", folder)
            compiler.link(["right"])
        except CompileError as error:
            reason = error.cause
        else:
            return compiler
    raise GCC.broken(Path(compilers[0].tool).stem, reason)


def _compiled(compiler: Compiler) -> Linked:
    """Make the program. It gets CE only if it does in every reading."""
    errors = []
    for copies, reader in _readings(compiler):
        try:
            return link(copies, reader)
        except CompileError as error:
            errors.append(error)
    raise errors[0]


def _readings(compiler: Compiler) -> Iterator[tuple[Copies, Compiler]]:
    """The likeliest way to read a project, and then the others that its files leave open."""
    yield (likeliest := Copies(compiler)), compiler
    # `"time.h"` can mean C's own, in spite of a `Time.h`.
    if standard := set(filter(compiler.has_header, likeliest.guessed)):
        yield Copies(compiler, standard), compiler
    # `g++` reads a `.c` file as C++, but an IDE reads it as C.
    if compiler.dialect is CPP and any(p.suffix.lower() in C_SUFFIXES for p in likeliest.originals):
        yield Copies(compiler), compiler._replace(keeps_c=True)
