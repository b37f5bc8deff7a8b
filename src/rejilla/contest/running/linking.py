"""Which of the other C and C++ sources are linked with a program.

We read no project file, and a folder may hold spare copies and other exercises. So the symbols of
the compiled sources decide: a source is added if it defines what the program lacks. The sources'
looks tell only which to try first. Where the choice stays open, the pupil gets no verdict.
"""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, product
from pathlib import Path

from rejilla.base.errors import RejillaError
from rejilla.base.messages import listed, quote, say
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.compiler import Compiler, Symbols
from rejilla.contest.running.includes import Copies
from rejilla.contest.running.parts import Part, names_in, names_of


def link(copies: Copies, compiler: Compiler) -> str:
    """Make the compiler's program, and give the warnings."""
    main, root = Part(compiler.build.source, copies, compiler), compiler.build.root
    if main.error:
        raise main.error
    others = [Part(source, copies, compiler) for source in _other_sources(main, compiler)]
    alone, failures = _Choice((main,), others), dict[tuple[Part, ...], CompileError]()
    # Kin are added if they can be, as in an IDE: one may only run some code at the start.
    for from_afar, with_kin in product((False, True), (True, False)):
        if (choice := alone.completed(from_afar=from_afar, with_kin=with_kin)).parts in failures:
            continue
        try:
            compiler.link(part.copy.name for part in choice.parts)
        except CompileError as error:
            failures[choice.parts] = error
        else:
            _refuse_stand_ins(choice, root)
            return "\n".join(part.warnings for part in choice.parts)
    raise _explained(failures[choice.parts], choice, root)


class _Choice:
    """The `parts` to link, of which the first is the program; and the `others`.

    A source is *kin* if it includes one of the parts' headers, or is named after one and has no
    such header of its own. It is *near* if it is kin, or mentions a name that the parts expect.
    """

    def __init__(self, parts: tuple[Part, ...], others: list[Part]) -> None:
        self.parts, self._others = parts, others
        self._headers = {header for part in parts for header in part.headers}

    def completed(self, *, from_afar: bool, with_kin: bool) -> "_Choice":
        """With each source that it needs, if that is near or may come `from_afar`."""
        found = [
            part
            for part in self._others
            if (from_afar or self._is_near(part)) and part.can_be_added
            if self._needs(part) or (with_kin and self._is_kin(part) and not self._has(part))
        ]
        if not (added := [part for part in found if not any(p.includes(part) for p in found)]):
            return self
        larger = _Choice((*self.parts, *added), [p for p in self._others if p not in added])
        return larger.completed(from_afar=from_afar, with_kin=with_kin)

    def left_out(self) -> Iterator[Part]:
        """The other sources that are neither programs nor inside one of the parts."""
        return (p for p in self._others if not p.looks_like_a_program and not self._has(p))

    def suspects(self) -> Iterator[Part]:
        """Those left out that may have been meant to define something which the parts use."""
        if self._others and self._expects_more:
            for part in self.left_out():
                unset = names_of(self._unset) if self._is_kin(part) else set()
                if part.names & (self._expected | unset):
                    yield part

    def rivals(self) -> list[Part]:
        """The added parts that define something in use which another of them defines too."""
        pairs, used = permutations(self.parts[1:], 2), self._all.undefined | self._all.tentative
        found = {one for one, other in pairs if one.symbols.defined & other.symbols.defined & used}
        return [part for part in self.parts if part in found]

    @cached_property
    def lacking(self) -> frozenset[str]:
        """The symbols that the parts use and do not define. Many are the system's."""
        return self._all.undefined - self._all.defined - self._all.tentative

    @cached_property
    def _all(self) -> Symbols:
        kinds = zip(*(part.symbols for part in self.parts), strict=True)
        return Symbols(*(frozenset[str]().union(*kind) for kind in kinds))

    @cached_property
    def _unset(self) -> frozenset[str]:
        return self._all.tentative - self._all.defined

    @cached_property
    def _expected(self) -> set[str]:
        """The names in use that an added part defines, or that the pupil declares and none defines.

        The linker would not miss a pupil's own `pow` or `atoi`: it would take C's in silence.
        """
        added = {symbol for part in self.parts[1:] for symbol in part.symbols.defined}
        declared = {name for part in self.parts for name in part.declared}
        return names_of(self._all.undefined & added) | (declared & names_of(self.lacking))

    @property
    def _expects_more(self) -> bool:
        """If not, the other sources need not even be read."""
        return bool(self._headers or self._expected)

    def _has(self, part: Part) -> bool:
        return any(each.includes(part) for each in self.parts)

    def _is_kin(self, part: Part) -> bool:
        if part.headers & self._headers:
            return True
        return part.is_named_after(self._headers) and not part.is_named_after(part.headers)

    def _is_near(self, part: Part) -> bool:
        if not self._expects_more or part.looks_like_a_program:
            return False
        return bool(part.names & self._expected) or self._is_kin(part)

    def _needs(self, part: Part) -> bool:
        defined, tentative, _ = part.symbols
        sets_a_variable = bool(defined & self._unset) and self._is_kin(part)
        return bool((defined | tentative) & self.lacking) or sets_a_variable


def _other_sources(main: Part, compiler: Compiler) -> list[Path]:
    """Those of the project, and those beside a file that the program includes."""
    folders = {each.original.parent for each in main.copy.files} - {main.source.parent}
    beside = sorted(path for folder in folders for path in folder.glob("[!.]*") if path.is_file())
    paths = (*compiler.build.others, *beside)
    found = {os.path.realpath(p): p for p in paths if p.suffix.lower() in compiler.dialect.suffixes}
    found.pop(os.path.realpath(main.source), None)
    return list(found.values())


def _refuse_stand_ins(choice: _Choice, root: Path) -> None:
    """An old copy, or C's own library, may have stood in for a source that does not compile."""
    for part in choice.suspects():
        if part.error:
            cause = say(
                "{file} does not compile ({reason}), and the program may need it; mend it, or "
                "remove it if it is a spare copy or another exercise",
                file=_shown(part, root),
                reason=part.error.cause,
            )
            raise RejillaError(cause)


def _explained(failure: CompileError, choice: _Choice, root: Path) -> RejillaError:
    """It is no CE if the choice was open. And a name that is missing may be in a broken source."""
    if rivals := choice.rivals():
        cause = say(
            "it does not compile with {files} ({reason}); if one of those is a spare copy or "
            "another exercise, remove it",
            files=listed(_shown(part, root) for part in rivals),
            reason=failure.cause,
        )
        return RejillaError(cause)
    missing = names_of(choice.lacking) & names_in(failure.cause)
    errors = (part.error for part in choice.left_out() if part.names & missing)
    return next(filter(None, errors), failure)


def _shown(part: Part, root: Path) -> str:
    path = part.source
    return quote((path.relative_to(root) if path.is_relative_to(root) else path).as_posix())
