"""Which of a project's files use which, and the one at which its program starts."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import combinations
from pathlib import Path, PurePath

from rejilla.contest.running.entries import VENV
from rejilla.contest.running.languages import CPP, JAVA, C, Language, language_of
from rejilla.contest.running.sources import HEADERS, source_text

MOST_SOURCES = 200  # More than these are not searched for the main one.
_TEST_NAME = re.compile(r"tests?(_.*)?|.*[_.](test|spec)|conftest|setup|.*Tests?")
_TEST_LIBRARY = re.compile(r"\b(?:import|from)\s+(?:unittest|pytest|setuptools|org\.junit)\b")
_CALL = re.compile(r"\b(?!(?:if|for|while|switch|catch)\b)(\w++)\s*+\(")
_FUNCTION = re.compile(_CALL.pattern + r"[^(){};]*+\)\s*+(?:const\s*+)?\{")


def is_code(name: PurePath) -> bool:
    return bool(language_of(name)) or name.suffix.lower() in HEADERS


def code_in(path: Path) -> str:
    """What the patterns of a source's or a header's language are sought in."""
    return _language(path).code(source_text(path))


def uses(source: PurePath, code: str, other: PurePath) -> bool:
    """Whether a source with this code imports, includes or, in Java, names a file or a folder."""
    return bool(re.search(_language(source).use.format(re.escape(other.stem)), code))


class Project:
    """Files, by their paths in the project. All that it says is read off the sources' looks."""

    def __init__(self, files: Mapping[PurePath, Path]) -> None:
        self._files = files

    @cached_property
    def programs(self) -> list[PurePath]:
        """The sources that look like whole programs. Of two copies, only one counts."""
        names = [name for name in self._files if language_of(name)]
        if not 1 < len(names) <= MOST_SOURCES:
            return names
        for is_unlikely in (
            lambda name: VENV in name.parts,
            lambda name: not self._has_an_entry(name),
            self._is_test,
            self._is_helper,
        ):
            names = _without(is_unlikely, names)
        copied = {one for one, other in combinations(names, 2) if self._are_copies(one, other)}
        return [name for name in names if name not in copied]

    def copies_of(self, main: PurePath) -> list[PurePath]:
        """They may lie among other data files and libraries, or be saved in another encoding."""
        return [name for name in self._texts if name != main and self._are_copies(name, main)]

    def mains(self) -> list[PurePath]:
        """The sources at which the program may start: one, unless the project leaves it open."""
        if not 1 < len(self.programs) <= MOST_SOURCES:
            return self.programs
        return _without(lambda name: not self.reads_input(name), self.programs)

    def used_by(self, main: PurePath) -> list[PurePath]:
        """`main`, the sources that it uses, and those that these use in turn."""
        found = [main]
        for user in found:
            found += [n for n in self._code if n not in found and self._uses(user, n)]
        return found

    def texts_used_by(self, main: PurePath) -> str:
        return "\n".join(self._texts[name] for name in self.used_by(main))

    def rivals(self, main: PurePath) -> list[PurePath]:
        """The other programs; and unused sources that read the input, as one with a `mian` does."""
        used = self.used_by(main)
        unused = (name for name in self._code if language_of(name) and name not in used)
        strays = [n for n in unused if self._reads(n) and not self._has_an_entry(n)]
        return [*(name for name in self.programs if name != main), *strays]

    def inner_mains(self, main: PurePath) -> list[PurePath]:
        """The programs that `main` uses, if it reads no input itself, and so may only try them."""
        if self._reads(main):
            return []
        sources = filter(language_of, self.used_by(main)[1:])
        return [
            name for name in sources if re.search(_language(name).meant_entry, self._code[name])
        ]

    def renamed(self, main: PurePath, error: str) -> list[PurePath]:
        """The files, such as `Copy of sum.h`, that it asks for by a name that is in its `error`."""
        kept = {part.lower() for name in self._files for part in name.parts}
        users = self.used_by(main)
        lost = (word for word in re.findall(r"[\w-]+", error) if word.lower() not in kept)
        asked = [word for word in lost if any(self._uses(user, PurePath(word)) for user in users)]
        others = (name for name in self._files if name != main)
        return [
            name
            for name in others
            if any(_has_lost(name, stem, kept) and _needs(name, stem, error) for stem in asked)
        ]

    def is_whole(self, name: PurePath) -> bool:
        """Whether a program can start at this source, and it reads the input."""
        return self._has_an_entry(name) and self._reads(name)

    def reads_input(self, main: PurePath) -> bool:
        return any(map(self._reads, self.used_by(main)))

    @cached_property
    def _texts(self) -> dict[PurePath, str]:
        code = {name: path for name, path in self._files.items() if is_code(name)}
        return {name: source_text(path) for name, path in code.items()}

    @cached_property
    def _code(self) -> dict[PurePath, str]:
        return {name: _language(name).code(text) for name, text in self._texts.items()}

    @cached_property
    def _stems(self) -> set[str]:
        return {name.stem for name in self._code}

    @cached_property
    def _functions(self) -> dict[PurePath, set[str]]:
        """Those that each file in C or C++ defines."""
        native = (name for name in self._code if _language(name) in (C, CPP))
        return {name: set(_FUNCTION.findall(self._code[name])) for name in native}

    @cached_property
    def _callees(self) -> dict[PurePath, set[PurePath]]:
        """For each such file, the sources with no `main` that define a function which it lacks."""
        parts = [n for n in self._functions if language_of(n) and not self._has_an_entry(n)]
        lacking = {n: set(_CALL.findall(self._code[n])) - f for n, f in self._functions.items()}
        return {n: {p for p in parts if self._functions[p] & calls} for n, calls in lacking.items()}

    def _uses(self, user: PurePath, other: PurePath) -> bool:
        return other in self._callees.get(user, ()) or uses(user, self._code[user], other)

    def _are_copies(self, one: PurePath, other: PurePath) -> bool:
        """They have the same text, and the same sources to draw on.

        For `1/src/a.c` and `2/src/a.c`, those are the sources anywhere in `1` and in `2`.
        """
        if (one.suffix, self._texts[one]) != (other.suffix, self._texts[other]):
            return False
        one, other = one.parent, other.parent
        while one.name and one.name == other.name:
            one, other = one.parent, other.parent
        return self._texts_in(one) == self._texts_in(other)

    def _texts_in(self, folder: PurePath) -> set[str]:
        return {text for name, text in self._texts.items() if name.is_relative_to(folder)}

    def _has_an_entry(self, name: PurePath) -> bool:
        return bool(re.search(_language(name).entry, self._code[name]))

    def _reads(self, name: PurePath) -> bool:
        """One of the project's own classes is no library: its source shows whether it reads."""
        found = re.finditer(_language(name).reads, self._code[name])
        return any(each.groupdict().get("library") not in self._stems for each in found)

    def _is_test(self, name: PurePath) -> bool:
        """A pupil may call the program itself `test.py`. A unit test says what it is."""
        code = self._code[name]
        if _TEST_NAME.fullmatch(name.stem):
            return "assert" in code or bool(_TEST_LIBRARY.search(code))
        return bool(_TEST_LIBRARY.search(code)) and not self._reads(name)

    def _is_helper(self, name: PurePath) -> bool:
        users = (u for u, code in self._code.items() if u != name and uses(u, code, name))
        return name.stem == "__init__" or not all(map(self._is_test, users))


def _language(name: PurePath) -> Language:
    return language_of(name) or C


def _needs(name: PurePath, stem: str, error: str) -> bool:
    """A compiled source is found under any name, unless an `#include` asks for it."""
    if language_of(name) in (C, CPP):
        return stem + name.suffix in error
    return language_of(name) is not JAVA


def _has_lost(name: PurePath, stem: str, kept: set[str]) -> bool:
    """Whether it seems to have had this stem once. It may have gained a suffix, as `sum.c.txt`."""
    olds = (PurePath(stem + suffix) for suffix in name.suffixes)
    is_lost = any(is_code(old) and old.name.lower() not in kept for old in olds)
    has_it = re.search(rf"(?<![^\W_]){re.escape(stem)}(?![^\W_])", name.stem)
    return is_lost and bool(has_it)


def _without(unwanted: Callable[[PurePath], bool], names: list[PurePath]) -> list[PurePath]:
    return [name for name in names if not unwanted(name)] or names
