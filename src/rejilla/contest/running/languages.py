"""The languages that we build, each as one record."""

import re
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.errors import InputError, RejillaError
from rejilla.base.files import read_bytes
from rejilla.base.messages import quote, say
from rejilla.base.text import decode, line_at
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Runner

COMPILER_LIMITS = Limits(seconds=60, megabytes=4096)
SOURCE_MEGABYTES = 16
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".tpp")
_PARSE_PYTHON = """
import sys
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    import traceback
    sys.exit("".join(traceback.format_exception_only(error)))
"""
_PYTHON_CODING = re.compile(rb"(?:[ \t\f]*(?:#.*|\r)?\n)?[ \t\f]*#.*?coding[:=]")
_JAVA_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")  # In a class file's constants.
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class CompileError(RejillaError):
    """A program that does not compile, or cannot start. The cause is its first error."""


class Build(NamedTuple):
    """A main `source`, the `others` that it may use, and a `folder` for what is made of them."""

    source: Path
    others: Sequence[Path]
    folder: Path
    megabytes: int
    runner: Runner

    def compile(self, *command: str | Path) -> None:
        result = self.runner.run(command, b"", COMPILER_LIMITS, self.folder)
        if result.exceeded:
            raise CompileError(say("the compiler took too much time or memory"))
        if result.code:
            raise CompileError(explanation(result.errors, compiling=True))


class Language(NamedTuple):
    suffixes: tuple[str, ...]
    build: Callable[[Build], list[str]]
    """Compiles, and gives the command that runs the program."""
    entry: str
    """Matches a source at which a program can start."""
    use: str
    """With a file's or a folder's stem for `{}`, matches a source that uses it."""


def language_of(path: str | PurePath) -> Language | None:
    suffix = PurePath(path).suffix.lower()
    return next((language for language in LANGUAGES if suffix in language.suffixes), None)


def source_text(path: Path) -> str:
    """A source's text, however it was saved; empty if it has none."""
    with suppress(InputError):
        data = read_bytes(str(path), SOURCE_MEGABYTES)
        return data.decode() if data.isascii() and 0 not in data else decode(data).saved
    return ""


def can_start(source: Path) -> bool:
    language = language_of(source)
    return bool(language and re.search(language.entry, source_text(source)))


def _tool(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise RejillaError(say("it needs {tool}, which is not installed", tool=quote(names[0])))


def _not_utf8(source: Path, line: int) -> CompileError:
    cause = say(
        "{file} is not saved as UTF-8 (line {line}), which its language needs; in the editor, "
        "choose Save As and the encoding UTF-8",
        file=quote(source.name),
        line=line,
    )
    return CompileError(cause)


def _python(build: Build) -> list[str]:
    data = build.source.read_bytes()
    text = data.decode(errors="surrogateescape")
    if (stray := re.search("[\0\udc80-\udcff]", text)) and not _PYTHON_CODING.match(data):
        raise _not_utf8(build.source, line_at(text, stray.start()))
    try:
        build.compile(sys.executable, "-I", "-S", "-c", _PARSE_PYTHON, build.source)
    except CompileError:
        if re.match("#!.*python2", text):
            raise RejillaError(say("it is written for Python 2; expected Python 3")) from None
        raise
    return [sys.executable, "-B", "-X", "utf8", str(build.source)]


def _native(build: Build, language: Language, *compiler: str) -> list[str]:
    binary, main = build.folder / "program", build.source
    # Visual Studio reads UTF-16, and GCC takes the language from a suffix in lower case.
    is_utf16 = main.read_bytes().startswith(_UTF16_MARKS)
    if is_utf16 or not main.suffix.islower():
        main = build.folder / (main.stem + main.suffix.lower())
        main.write_bytes(
            source_text(build.source).encode() if is_utf16 else build.source.read_bytes()
        )
    folders = {path.parent for path in build.others if path.suffix.lower() in HEADERS}
    command: list[str | Path] = [*compiler, "-O2", "-DONLINE_JUDGE", "-o", binary, main]
    command += [f"-iquote{build.source.parent}", *(f"-idirafter{f}" for f in sorted(folders))]
    try:
        build.compile(*command, "-lm")
    except CompileError as error:
        if not re.search("undefined reference|Undefined symbols", error.cause):
            raise
        parts = [p for p in build.others if language_of(p) in (language, C) and not can_start(p)]
        if not parts:
            raise
        build.compile(*command, *parts, "-lm")
    return [str(binary)]


def _c(build: Build) -> list[str]:
    return _native(build, C, _tool("gcc", "clang", "cc"), "-std=gnu17")


def _cpp(build: Build) -> list[str]:
    return _native(build, CPP, _tool("g++", "clang++", "c++"), "-std=gnu++20")


def _javascript(build: Build) -> list[str]:
    if build.source.read_bytes().startswith(_UTF16_MARKS):
        raise _not_utf8(build.source, 1)
    node = _tool("node", "nodejs")
    build.compile(node, "--check", build.source)
    return [node, f"--stack-size={min(build.megabytes, 60) * 900}", str(build.source)]


def _java(build: Build) -> list[str]:
    sources, classes = build.folder / "sources", build.folder / "classes"
    for other in build.others:
        if language_of(other) is JAVA and other.stem != "module-info":
            _placed(source_text(other), other.stem, sources)
    # Java wants a public class in a file of its name, which a pupil's file seldom has.
    text = source_text(build.source)
    public = re.search(r"(?m)^\s*public\s+(?:final\s+)?class\s+([\w$]{1,100})", text)
    copy = _placed(text, public[1] if public else "Main", sources)
    options = ["-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8"]
    build.compile(_tool("javac"), *options, "-sourcepath", sources, "-d", classes, copy)
    mains = [p for p in classes.rglob("*.class") if all(m in p.read_bytes() for m in _JAVA_MAIN)]
    if not mains:
        raise CompileError(say("no class has `public static void main(String[])`"))
    declared = re.findall(r"\bclass\s+([\w$]+)", text)
    main = min(mains, key=lambda path: (path.stem != copy.stem, path.stem not in declared, path))
    return [
        _tool("java"),
        *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", f"-Xmx{build.megabytes}m"),
        *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.language=en"),
        *("-Duser.country=US", "-Xms32m", "-DONLINE_JUDGE=true", "-cp", str(classes)),
        ".".join(main.relative_to(classes).with_suffix("").parts),
    ]


def _placed(text: str, name: str, sources: Path) -> Path:
    """Save a Java source as UTF-8, in the folder of its package."""
    package = re.search(r"(?m)^\s*package\s+([\w.]{1,200})\s*;", text)
    path = sources.joinpath(*(package[1].split(".") if package else ()), f"{name}.java")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


_MAIN, _INCLUDE = r"\bmain\s*\(", r'#\s*include\s*["<](?:[^">\n]*/)?{}[./]'
PYTHON = Language((".py",), _python, r"\S", r"(?m)^[ \t]*(?:import|from)\b[^#\n]*\b{}\b")
C = Language((".c",), _c, _MAIN, _INCLUDE)
CPP = Language((".cpp", ".cc", ".cxx", ".c++"), _cpp, _MAIN, _INCLUDE)
JAVA = Language((".java",), _java, _MAIN, r"\b{}\b")
JAVASCRIPT = Language((".js",), _javascript, r"\S", r"""["']\.[^"'\n]*/{}["'./]""")
LANGUAGES = (PYTHON, C, CPP, JAVA, JAVASCRIPT)
