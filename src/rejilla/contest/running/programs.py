"""From a student's source file or command to something that can be run."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import InputError, RejillaError, located
from rejilla.base.files import name_of, read_bytes
from rejilla.base.messages import quote, say
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Limits, run

COMPILER_LIMITS = Limits(seconds=60, megabytes=4096)
_PARSE_PYTHON = """
import sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(error)))
"""
_JAVA_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # In a class file's constants.


class CompileError(RejillaError):
    """A source file that does not compile. The cause is the compiler's first error."""


class Runnable(NamedTuple):
    """A command. That of a source file is `private`: it runs in an empty folder."""

    command: Sequence[str]
    private: bool = False


class _Build(NamedTuple):
    source: Path
    folder: Path
    limits: Limits

    def compile(self, *command: str | Path) -> None:
        limits = COMPILER_LIMITS._replace(stop=self.limits.stop)
        result = run(list(map(str, command)), "", limits, private=True)
        if result.exceeded:
            raise CompileError(say("the compiler took too much time or memory"))
        if result.code:
            raise CompileError(explanation(result.errors, compiling=True))


def _tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise RejillaError(say("it needs {tool}, which is not installed", tool=quote(names[0])))


def _python(build: _Build) -> list[str]:
    build.compile(sys.executable, "-I", "-S", "-c", _PARSE_PYTHON, build.source)
    return [sys.executable, "-B", str(build.source)]


def _native(build: _Build, *compiler: str) -> list[str]:
    binary = build.folder / "program"
    build.compile(*compiler, "-O2", "-DONLINE_JUDGE", "-o", binary, build.source, "-lm")
    return [str(binary)]


def _c(build: _Build) -> list[str]:
    return _native(build, _tool("gcc", "clang", "cc"), "-std=gnu17")


def _cpp(build: _Build) -> list[str]:
    return _native(build, _tool("g++", "clang++", "c++"), "-std=gnu++20")


def _javascript(build: _Build) -> list[str]:
    node = _tool("node", "nodejs")
    build.compile(node, "--check", build.source)
    return [node, f"--stack-size={min(build.limits.megabytes, 60) * 900}", str(build.source)]


def _java(build: _Build) -> list[str]:
    # Java wants a public class in a file of its name, which a pupil's file seldom has.
    data, classes = build.source.read_bytes(), build.folder / "classes"
    public = re.search(rb"(?m)^\s*public\s+(?:final\s+)?class\s+(\w+)", data)
    copy = build.folder / f"{public[1].decode() if public else 'Main'}.java"
    copy.write_bytes(data)
    options = ["-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-sourcepath"]
    build.compile(_tool("javac"), *options, build.source.parent, "-d", classes, copy)
    mains = [p for p in classes.rglob("*.class") if all(m in p.read_bytes() for m in _JAVA_MAIN)]
    if not mains:
        raise CompileError(say("no class has `public static void main(String[])`"))
    main = min(mains, key=lambda path: (path.stem != copy.stem, path))
    return [
        _tool("java"),
        *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", f"-Xmx{build.limits.megabytes}m"),
        *("-Xms32m", "-DONLINE_JUDGE=true", "-cp", str(classes)),
        ".".join(main.relative_to(classes).with_suffix("").parts),
    ]


LANGUAGES: dict[str, Callable[[_Build], list[str]]] = {
    ".py": _python,
    ".c": _c,
    ".cpp": _cpp,
    ".cc": _cpp,
    ".java": _java,
    ".js": _javascript,
}


def is_source(name: str | Path) -> bool:
    return Path(name).suffix.lower() in LANGUAGES


@contextmanager
def runnable(program: Sequence[str], limits: Limits) -> Iterator[Runnable]:
    """`program` itself, or, if it is one source file, that file compiled."""
    if not program:
        raise InputError(say("the program is missing; expected a source file or a command"))
    several = len(program) > 1 and all(is_source(p) or os.path.isdir(p) for p in program)
    bundle = os.path.isdir(program[0]) or program[0].lower().endswith(".zip")
    if several or (bundle and not shutil.which(program[0])):
        raise InputError(say("expected one program; for several, use `rejilla contest grade`"))
    if len(program) > 1 or not is_source(program[0]):
        if not shutil.which(program[0]):
            raise InputError(
                say(
                    "cannot run {found}; expected a command, a path to an executable such as "
                    "./a.out, or a .py, .c, .cpp, .java or .js file",
                    found=quote(program[0]),
                )
            )
        yield Runnable(program)
        return
    read_bytes(program[0], 16)
    source = Path(program[0]).absolute()
    with tempfile.TemporaryDirectory() as folder:
        with located(file=name_of(program[0])):
            command = LANGUAGES[source.suffix.lower()](_Build(source, Path(folder), limits))
        yield Runnable(command, private=True)
