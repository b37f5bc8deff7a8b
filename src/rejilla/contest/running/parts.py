"""A C or C++ source that may be part of a program. It is read and compiled only when need be."""

import os
import re
from collections.abc import Hashable
from functools import cached_property
from pathlib import Path

from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.compiler import Compiler, Symbols
from rejilla.contest.running.includes import Copies, Copy
from rejilla.contest.running.sources import C_MAIN, HEADERS, bare_code, source_text

# What follows the type in a declaration, such as `n, read(void), *next(int)`.
_DECLARATORS = re.compile(
    r"(?m)(?:^|(?<=[;{}]))[ \t]*+(?!(?:return|else|do)\b)(?:\w++[\s*&]++){1,8}"
    r"((?:\w++\s*+(?:\([^(){};]*+\)\s*+)?(?:,[\s*&]*+|(?=;))){1,50}+);"
)
_EXTERN = re.compile(r"\bextern\b([^;{}()]{1,1000}+);")
_UNDECLARED = re.compile(r"implicit declaration of (?:library )?function \W+(\w+)")
# A name after a type, after `::` or at the start of a line.
_DEFINITION = re.compile(
    r"(?m)(?:\b(?!(?:return|else|new)\b)\w++>*+[\s*&]++|::~?|^)(?=(operator\b|\w++(?=\s*+[(=[{])))"
)
# What follows a name in a symbol of C++: parameters, a template's arguments, an operator's sign.
_DETAILS = re.compile(r"[(\[].*|<.*>|(?<=operator)\W.*")


class Part:
    def __init__(self, source: Path, copies: Copies, compiler: Compiler) -> None:
        self.source, self._copies, self._compiler = source, copies, compiler
        self.warnings = ""

    @cached_property
    def copy(self) -> Copy:
        return self._copies.of(self.source)

    @property
    def shown(self) -> str:
        return self._compiler.build.shown(self.source)

    @cached_property
    def headers(self) -> set[Copy]:
        return {each for each in self.copy.files if each.original.suffix.lower() in HEADERS}

    @property
    def likeness(self) -> Hashable:
        """Copies have the same code, and include the same files."""
        return source_text(self.source), *self.copy.includes

    @cached_property
    def mentioned(self) -> set[str]:
        """The names in it, and in all that it includes."""
        return names_in(" ".join(each.code for each in self.copy.files))

    @cached_property
    def in_headers(self) -> set[str]:
        return names_in(" ".join(each.code for each in self.headers))

    @cached_property
    def declared(self) -> set[str]:
        """The functions that it, or a file that it includes, has a prototype for."""
        found = (text for each in self.copy.files for text in _DECLARATORS.findall(each.code))
        return names_in(" ".join(re.findall(r"\b(\w++)\s*+\(", ";".join(found))))

    @cached_property
    def expected(self) -> set[str]:
        """Once it is compiled: the names that it does not owe to a header of the system."""
        variables = (found for each in self.copy.files for found in _EXTERN.findall(each.code))
        return self.declared | names_in(" ".join([*variables, *_UNDECLARED.findall(self.warnings)]))

    @cached_property
    def seems_to_define(self) -> set[str]:
        """For a source that does not compile, and so has no symbols. It may give too many."""
        return names_in(" ".join(_DEFINITION.findall(self._code)))

    @cached_property
    def looks_like_a_program(self) -> bool:
        """A `main` in a class does not count, nor one under an `#if`, which may be left out."""
        return any(_is_closed(self._code[: m.start()]) for m in re.finditer(C_MAIN, self._code))

    @cached_property
    def error(self) -> CompileError | None:
        """Why it does not compile."""
        try:
            self.warnings = self._compiler.compile(
                self.copy.name, self.source.parent, self.declared
            )
        except CompileError as error:
            return error
        return None

    @cached_property
    def symbols(self) -> Symbols:
        return Symbols() if self.error else self._compiler.symbols_of(self.copy.name)

    @property
    def can_be_added(self) -> bool:
        """Whether it compiles, and is no program by itself."""
        return not self.error and self.symbols.defined.isdisjoint({"main", "_main"})

    def includes(self, other: "Part") -> bool:
        return other is not self and os.path.realpath(other.source) in self._files

    @cached_property
    def _files(self) -> set[str]:
        return {os.path.realpath(each.original) for each in self.copy.files}

    @cached_property
    def _code(self) -> str:
        """Unlike its `copy`, this needs none of its includes, which may be in doubt."""
        return bare_code(source_text(self.source))


def _is_closed(code: str) -> bool:
    """Whether each `{` and each `#if` in it has ended."""
    return len(re.findall(r"\{|#\s*if", code)) <= len(re.findall(r"\}|#\s*endif", code))


def names_in(text: str) -> set[str]:
    """They lose any `_` at the start, since some systems put one before each symbol."""
    return {word.lstrip("_") for word in re.findall(r"\w+", text)}


def name_of_symbol(symbol: str) -> str:
    """As `push` is the name of `Stack<int>::push(int)`."""
    return re.split(r"\W", _DETAILS.sub("", symbol))[-1].lstrip("_")
