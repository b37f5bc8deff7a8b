"""From files to programs: which reader takes a file, and which files run together."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple, Protocol

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.naming import families
from rejilla.segments.firmware.source import Edit, File, Source, Span
from rejilla.segments.firmware.syntax.linking import linked_c, linked_python
from rejilla.segments.firmware.syntax.lowering import Reading

SAMPLED_CHARACTERS = 12_000


class Reader(Protocol):
    def program(self, reading: Reading, files: Sequence[File]) -> p.Program: ...


class Language(NamedTuple):
    """`hint` matches what code in no other language is likely to hold."""

    name: str
    suffixes: str
    hint: str

    @property
    def reader(self) -> Reader:
        reader: Reader = getattr(import_module(f"{__package__}.{self.name.lower()}"), self.name)
        return reader


C, PYTHON, VERILOG, VHDL, _, _, PLAIN = LANGUAGES = [
    Language(
        "C",
        ".c .h .cpp .cc .cxx .hpp .ino .pde .java .cs",
        r"#\s*(include|define)\b|\b(void|int|byte|char|uint8_t) +\w+",
    ),
    Language("Python", ".py", r"(?m)^[ \t]*(def |import |from \w+ import|elif )"),
    Language("Verilog", ".v .sv .vh .svh", r"\b(endmodule|endcase|always|assign)\b|\d'[bhd]\w"),
    Language(
        "Vhdl",
        ".vhd .vhdl",
        r"(?i)\b(std_logic\w*|downto|when +others|end +(case|process))\b|\" +when\b",
    ),
    Language("JavaScript", ".js .mjs .ts", r"\b(function|var|let|const) +\w+ *[=(]"),
    Language("Rust", ".rs", r"\b(fn +\w+|let mut|u8\b)"),
    Language("Plain", ".asm .s .a51 .inc .tv .mem .bas", r"(?!)"),
]
SUFFIXES = {suffix: each for each in LANGUAGES for suffix in each.suffixes.split()}


@dataclass
class Unit:
    """Files that run together. The `standing` edits are part of how they are read."""

    source: Source
    language: Language
    files: Sequence[File]
    standing: Sequence[Edit] = ()
    reading: Reading = field(init=False)

    def read(self, deadline: float) -> p.Program:
        self.reading = Reading(self.source, self.standing, deadline=deadline)
        return self.language.reader.program(self.reading, self.files)

    def edited(self, edits: Sequence[Edit]) -> p.Program | None:
        """The program with some edits, unless it parses worse for them."""
        reading = Reading(self.source, [*self.standing, *edits], self.reading.kept)
        program = self.language.reader.program(reading, self.files)
        return program if reading.errors <= self.reading.errors else None


def units_of(source: Source) -> Iterator[Iterator[Unit]]:
    """For each program, the ways to read it, to be tried until one finds a display."""
    files: dict[Language | None, list[File]] = {}
    for file in source.files:
        files.setdefault(SUFFIXES.get(os.path.splitext(file.name)[1].lower()), []).append(file)
    for file in files.pop(None, []):
        languages = _likely_languages(source, file)
        yield (unit for each in languages for unit in _ways(source, each, [file]))
    for language, some in files.items():
        for group in _linked(source, language or PLAIN, some):
            yield _ways(source, language or PLAIN, group)


def _linked(source: Source, language: Language, files: list[File]) -> Iterator[list[File]]:
    if language in (C, PYTHON):
        return (linked_c if language is C else linked_python)(source, files)
    return iter([files] if language in (VERILOG, VHDL) else [[file] for file in files])


def _ways(source: Source, language: Language, files: Sequence[File]) -> Iterator[Unit]:
    yield Unit(source, language, files)
    if language is C and (edits := list(_macros_as_constants(source, files[0]))):
        yield Unit(source, language, files, edits)


def _macros_as_constants(source: Source, file: File) -> Iterator[Edit]:
    """Macros that are named after the digits and never used leave no code, so declare them."""
    pattern = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t].*", re.MULTILINE)
    macros = [(match[1], match) for match in pattern.finditer(source.plain, *file.at)]
    for match in {match for _, members in families(macros) for match in members.values()}:
        yield Edit(Span(match.start(), match.end(1)), f"auto {match[1]} =")
        yield Edit(Span(match.end(), match.end()), "\n;")


def _likely_languages(source: Source, file: File) -> Iterator[Language]:
    """For pasted code: the first that parses it whole, or else the two that come nearest."""
    from rejilla.segments.firmware.syntax.plain import ASSEMBLY, is_bare

    text = source.plain[file.at.start : file.at.end]
    sample = Source({"": text[:SAMPLED_CHARACTERS]})
    statements = sample.plain.count("=") + sample.plain.count("{")
    if not is_bare(text) and len(ASSEMBLY.findall(sample.plain)) <= statements:
        hints = {each: len(re.findall(each.hint, sample.plain)) for each in LANGUAGES[:-1]}
        errors: dict[Language, float] = {}
        for language in sorted(hints, key=lambda each: -hints[each]):
            language.reader.program(reading := Reading(sample), sample.files)
            errors[language] = reading.errors / (1 + hints[language])
            if not reading.errors:
                break
        yield from sorted(errors, key=errors.__getitem__)[: 2 if min(errors.values()) else 1]
    yield PLAIN
