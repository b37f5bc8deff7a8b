"""Which of the other C and C++ sources are linked with a program.

We read no project file, and a folder may hold spare copies and other exercises. So the symbols of
the compiled sources decide: a source is added only if it defines what the program lacks. Where the
choice stays open, the pupil gets no verdict. What is left out and may matter gets a note.
"""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import RejillaError
from rejilla.base.messages import listed, say
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.compiler import CPP, Compiler, LinkError, Symbols
from rejilla.contest.running.entries import entries_of, in_order
from rejilla.contest.running.includes import Copies, Copy
from rejilla.contest.running.parts import Part, name_of_symbol, names_in


class Linked(NamedTuple):
    """The sources of a program, those left out that it may be meant to have, and the warnings.

    It includes the `far` files, which were found by name alone.
    """

    sources: list[Path]
    unused: list[Path]
    far: list[Path]
    warnings: str


def link(copies: Copies, compiler: Compiler) -> Linked:
    """Make the compiler's program."""
    if (main := Part(compiler.build.source, copies, compiler)).error:
        raise main.error
    others = [Part(path, copies, compiler) for path in _others(main, compiler)]
    suffixes = compiler.dialect.suffixes
    choice = _Choice(main, [part for part in others if part.source.suffix.lower() in suffixes])
    while True:
        while choice.grow():
            pass
        try:
            compiler.link([part.copy.name for part in choice.parts])
        except LinkError as error:
            choice.complaints |= names_in(error.said)
            if not choice.grow():
                raise choice.explained(error) from None
        else:
            choice.refuse_stand_ins()
            warnings = "\n".join(part.warnings for part in choice.parts)
            far = {path for part in choice.parts for copy in part.copy.files for path in copy.far}
            sources = [part.source for part in choice.parts]
            return Linked(sources, choice.unused(others), in_order(far), warnings)


def _others(main: Part, compiler: Compiler) -> list[Path]:
    """The project's sources in C and C++, and those beside a file that the program includes."""
    folders = in_order({each.original.parent for each in main.copy.files} - {main.source.parent})
    beside = (path for folder in folders for path in entries_of(folder) if path.is_file())
    paths = (*compiler.build.others, *beside)
    found = {os.path.realpath(p): p for p in paths if p.suffix.lower() in CPP.suffixes}
    found.pop(os.path.realpath(main.source), None)
    return list(found.values())


class _Choice:
    """The `parts` to link, the program first. `complaints` has the words of the linker's errors."""

    def __init__(self, main: Part, others: list[Part]) -> None:
        self.parts, self._others = [main], others
        self.complaints, self._sought = set[str](), set[str]()

    def grow(self) -> bool:
        """Add the sources that define a wanted symbol, and say whether there were any."""
        if not self._others or not (wanted := self._wanted()):
            return False
        self._sought |= (names := set(map(name_of_symbol, wanted)))
        near = (part for part in self._left_out() if part.mentioned & names)
        unset = self._symbols().tentative
        offers = {part: offer for part in near if (offer := _offer(part, unset) & wanted)}
        ours = [part for part in offers if not self._is_foreign(part)]
        trusted = [offers[part] for part in ours if not self._is_apart(part)]
        for part, offer in offers.items():
            if offer.difference(*trusted):
                raise _only_in(part)
        outermost = (part for part in ours if not any(each.includes(part) for each in ours))
        self.parts += (added := {part.likeness: part for part in outermost}).values()
        return bool(added)

    def refuse_stand_ins(self) -> None:
        """An old copy, or C's own library, may have stood in for a source that does not compile."""
        for part, error in self._broken(self._sought):
            cause = say(
                "{file} does not compile ({reason}), and the program may need it; mend it, or "
                "remove it if it is a spare copy or another exercise",
                file=part.shown,
                reason=error.cause,
            )
            raise RejillaError(cause)

    def explained(self, failure: LinkError) -> RejillaError:
        """It is no CE if the choice was open. And what is missing may be in a broken source."""
        if rivals := self._rivals():
            cause = say(
                "it does not compile with {files} ({reason}); if one of those is a spare copy or "
                "another exercise, remove it",
                files=listed(part.shown for part in rivals),
                reason=failure.cause,
            )
            return RejillaError(cause)
        missing = self._sought & names_in(failure.cause)
        for _, error in self._broken(missing):
            return error
        if part := self._program_with(missing):
            return LinkError(failure.said, _in_a_program(part, failure))
        return failure

    def unused(self, others: list[Part]) -> list[Path]:
        return [p.source for p in others if not self._has(p) and not self._is_another_program(p)]

    def _is_another_program(self, part: Part) -> bool:
        """One that defines what the program lacked may be a part, with a `main` to test it."""
        may_be_needed = self._sought and part.seems_to_define & self._sought
        return part.looks_like_a_program and not may_be_needed

    def _program_with(self, names: set[str]) -> Part | None:
        """Another program that seems to define one of these names, which is still wanted."""
        if not names:
            return None
        wanted = names.intersection(map(name_of_symbol, self._wanted()))
        programs = (part for part in self._others if part.looks_like_a_program)
        return next((part for part in programs if part.seems_to_define & wanted), None)

    def _has(self, part: Part) -> bool:
        return any(each is part or each.includes(part) for each in self.parts)

    def _wanted(self) -> set[str]:
        """The symbols that are the pupil's to define, and that no part defines.

        Besides those that the linker misses, there are two kinds that it would fill in silence: the
        pupil's own `atoi` or `y0`, with C's; and a variable of a header, with 0.
        """
        defined, tentative, undefined = self._symbols()
        own = self.complaints.union(*(part.expected for part in self.parts))
        shared = {name for part in self.parts for name in part.in_headers}
        lacking = {s for s in undefined - defined - tentative if name_of_symbol(s) in own}
        return lacking | {s for s in tentative - defined if name_of_symbol(s) in shared}

    def _symbols(self) -> Symbols:
        kinds = zip(*(part.symbols for part in self.parts), strict=True)
        return Symbols(*(frozenset[str]().union(*kind) for kind in kinds))

    def _left_out(self) -> list[Part]:
        return [p for p in self._others if p not in self.parts and not p.looks_like_a_program]

    def _headers(self) -> set[Copy]:
        return {header for part in self.parts for header in part.headers}

    def _is_foreign(self, part: Part) -> bool:
        """Whether it includes none of the parts' headers, but another file of the same name."""
        headers = self._headers()
        ours, its = ({h.original.name.lower() for h in each} for each in (headers, part.headers))
        return headers.isdisjoint(part.headers) and not ours.isdisjoint(its)

    def _is_apart(self, part: Part) -> bool:
        """Whether it shares no header, and is beside another program. That may be its own test."""
        folder = part.source.parent
        if folder == self.parts[0].source.parent or self._headers() & part.headers:
            return False
        return any(p.source.parent == folder and p.looks_like_a_program for p in self._others)

    def _broken(self, names: set[str]) -> Iterator[tuple[Part, CompileError]]:
        """The sources that seem to define one of these names, and do not compile."""
        likely = (p for p in (self._left_out() if names else []) if p.seems_to_define & names)
        for part in likely:
            if not self._has(part) and not self._is_foreign(part) and part.error:
                yield part, part.error

    def _rivals(self) -> list[Part]:
        """The added parts that define something in use which another of them defines too."""
        if not (added := self.parts[1:]):
            return []
        _, tentative, undefined = self._symbols()
        uses = Counter(s for part in added for s in part.symbols.defined & (tentative | undefined))
        return [part for part in added if any(uses[symbol] > 1 for symbol in part.symbols.defined)]


def _offer(part: Part, unset: frozenset[str]) -> frozenset[str]:
    """What it would add. A variable that is `unset` gains nothing from one more `int n;`."""
    if not part.can_be_added:
        return frozenset()
    return part.symbols.defined | (part.symbols.tentative - unset)


def _in_a_program(part: Part, failure: LinkError) -> str:
    return say(
        "{reason}; {file} seems to define it, but it has a `main`, and so is another program",
        reason=failure.cause,
        file=part.shown,
    )


def _only_in(part: Part) -> RejillaError:
    cause = say(
        "the program uses something that only {file} defines, but that file seems to be part of "
        "another exercise; remove whichever does not belong",
        file=part.shown,
    )
    return RejillaError(cause)
