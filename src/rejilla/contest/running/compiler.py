"""The commands of GCC and Clang: compile one source, list what it defines, and link."""

import os
import re
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from rejilla.base.files import MEGABYTE
from rejilla.contest.running import mingw
from rejilla.contest.running.builds import Build, ToolError
from rejilla.contest.running.reasons import ending, explanation
from rejilla.contest.running.toolchains import GCC, plainly_named

C_SUFFIXES, CPP_SUFFIXES = (".c",), (".cpp", ".cc", ".cxx", ".c++")
LARGEST_STACK_MEGABYTES = 512  # macOS links no more, and a 32-bit program has little more room.
_EXECUTABLE = ".exe" if os.name == "nt" else ""
_SYMBOL = re.compile(r"(?m)^[0-9a-f]* +(\w) ([^\r\n]+)")
_OBJECT = re.compile(r"[\w-]+/([\w.+-]+)\.o(?=:)")  # Its folder and its suffix are ours.
# A system's headers put their own code in place of each call of these, unless told otherwise.
_INLINED = {"atof", "atoi", "atol", "atoll", "bsearch", "getchar", "putchar", "tolower", "toupper"}
_AS_CALLS = ["-U__OPTIMIZE__", "-D__NO_INLINE__", "-fno-builtin"]


class LinkError(ToolError):
    """Sources that compile, and make no program."""

    def __init__(self, said: str, cause: str = "") -> None:
        super().__init__(cause or explanation(_OBJECT.sub(r"\1", said), compiling=True), said)


class Dialect(NamedTuple):
    """Its `standards` come newest first. Dev-C++ and the first MinGW know none after 2014."""

    language: str
    tools: tuple[str, ...]
    standards: tuple[str, ...]
    suffixes: tuple[str, ...]
    options: tuple[str, ...] = ()


# With `-fcommon`, a new GCC lets a header define a variable for two sources, as an old one does.
C = Dialect("c", ("gcc", "clang", "cc"), ("gnu17", "gnu11"), C_SUFFIXES, ("-Wmain", "-fcommon"))
CPP = Dialect(
    "c++",
    ("g++", "clang++", "c++"),
    ("gnu++20", "gnu++17", "gnu++14", "gnu++98"),
    CPP_SUFFIXES + C_SUFFIXES,
)


class Symbols(NamedTuple):
    """An object file's functions and variables. C's `int n;` is `tentative`: another may set it."""

    defined: frozenset[str] = frozenset()
    tentative: frozenset[str] = frozenset()
    undefined: frozenset[str] = frozenset()


class Compiler(NamedTuple):
    """It runs in the build's folder. Unless it `keeps_c`, one for C++ reads `.c` files as C++."""

    build: Build
    tool: str
    dialect: Dialect
    standard: str
    keeps_c: bool = False

    @property
    def program(self) -> Path:
        return self.build.folder / f"program{_EXECUTABLE}"

    def compile(self, source: str, home: Path, declared: Collection[str] = ()) -> str:
        """Compile `source`, which stands for a file in the folder `home`; give the warnings.

        The functions that it has `declared` may be the pupil's own, and so must be called.
        """
        dialect, standard = self.dialect, self.standard
        if self.keeps_c and source.endswith(C_SUFFIXES):
            dialect, standard = C, C.standards[-1]
        options = ["-x", dialect.language, f"-std={standard}", *dialect.options]
        options += ["-O2", "-DONLINE_JUDGE", f"-iquote{plainly_named(home)}"]
        options += [] if _INLINED.isdisjoint(declared) else _AS_CALLS
        options += [mingw.STANDARD_PRINTF] if os.name == "nt" else []
        return self.build.compile(self.tool, *options, "-c", source, "-o", _object_of(source))

    def link(self, sources: Sequence[str]) -> None:
        """Make the `program` from compiled sources. A later one's globals are set up earlier."""
        sources = sources if os.name == "nt" else sources[::-1]
        words = *self._for_this_system(), *map(_object_of, sources), "-lm"
        if (result := self.build.run(self.tool, *words, "-o", self.program)).code:
            raise LinkError(result.errors)

    def symbols_of(self, source: str) -> Symbols:
        """Those of a source that is compiled."""
        beside = Path(self.tool).with_name(f"nm{_EXECUTABLE}")
        lister = beside if beside.is_file() else GCC.tool("nm")
        if (result := self.build.run(lister, "-g", "-C", _object_of(source))).code:
            raise GCC.broken("nm", ending(result.code, result.errors))
        found = _SYMBOL.findall(result.output.decode(errors="replace"))
        return Symbols(
            defined=frozenset(symbol for kind, symbol in found if kind not in "CUvw"),
            tentative=frozenset(symbol for kind, symbol in found if kind == "C"),
            undefined=frozenset(symbol for kind, symbol in found if kind == "U"),
        )

    def has_header(self, name: bytes) -> bool:
        """A name with capitals never counts, since only some systems would find it."""
        if not name.islower():
            return False
        (self.build.folder / "probe").write_bytes(b"#include <%s>\n" % name)
        words = "-x", self.dialect.language, "-E", "probe", "-o", "probe.i"
        return not self.build.run(self.tool, *words).code

    def _for_this_system(self) -> list[str]:
        """Only Linux lets the judge set a program's stack as it starts."""
        stack = min(self.build.megabytes, LARGEST_STACK_MEGABYTES) * MEGABYTE
        if os.name == "nt":
            return mingw.link_options(self.build.folder, stack)
        return [f"-Wl,-stack_size,{stack:#x}"] if sys.platform == "darwin" else []


def _object_of(source: str) -> str:
    return f"{source}.o"
