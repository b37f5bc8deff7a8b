"""Which of the other Java sources a program may need.

`javac` looks for a class in a file of its name, in its package's folder. A pupil's files may lie
anywhere, among old copies, and a class that is not public may be in a file of any name.
"""

import os
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, chain, takewhile
from pathlib import Path

from rejilla.base.errors import RejillaError
from rejilla.base.messages import listed, quote, say
from rejilla.contest.running.builds import Build
from rejilla.contest.running.entries import entries_of, in_order
from rejilla.contest.running.java_libraries import Libraries, Name
from rejilla.contest.running.sources import bare_code, source_text

JAVA_SUFFIX = ".java"
JAVA_MAIN = r"\bmain\s*\("
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]{1,100})")
_PUBLIC_TYPE = re.compile(r"\bpublic\b[^;}]{0,200}?" + _TYPE.pattern)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]{1,200})\s*;")
_IMPORT = re.compile(r"\bimport\s++(?:static\s++)?([\w$.*]{1,300}+)\s*+;")
_DOTTED_NAME = re.compile(r"[\w$]++(?:\.[\w$]++){0,20}")


class Unit:
    """One source. It is read only when need be."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stem = unicodedata.normalize("NFC", path.stem)  # A Mac may store `ñ` in two parts.

    @cached_property
    def text(self) -> str:
        return source_text(self.path)

    @cached_property
    def package(self) -> Name:
        found = _PACKAGE.search(self._outline)
        return tuple(filter(None, found[1].split("."))) if found else ()

    @cached_property
    def root(self) -> Path:
        """The folder in which the packages' folders should be."""
        depth, folder = len(self.package), self.path.parent
        is_in_its_package = depth and folder.parts[-depth:] == self.package
        return self.path.parents[depth] if is_in_its_package else folder

    @cached_property
    def types(self) -> list[str]:
        """Its outermost classes, interfaces and the like."""
        return _TYPE.findall(self._outline)

    @property
    def public_type(self) -> str | None:
        return found[1] if (found := _PUBLIC_TYPE.search(self._outline)) else None

    @cached_property
    def names(self) -> set[Name]:
        return {tuple(name.split(".")) for name in _DOTTED_NAME.findall(self._code)}

    @property
    def imports(self) -> list[str]:
        return _IMPORT.findall(self._outline)

    def offer_to(self, user: "Unit") -> list[str]:
        """The classes that `user` may take from it. Another program gives only its namesake."""
        offer = [self.stem] if self.stem in user._words and user.sees(self.package) else []
        if self.path.parent == user.path.parent and not re.search(JAVA_MAIN, self._code):
            offer += self.second_classes_for(user)
        return offer

    def second_classes_for(self, user: "Unit") -> list[str]:
        """Its classes that `user` lacks, but for the one that the file is named after."""
        others = (name for name in self.types if name != self.stem)
        return [name for name in others if self.package == user.package and name in user._lacked]

    def sees(self, package: Name) -> bool:
        is_named = package and any(name[: len(package)] == package for name in self.names)
        return package == self.package or bool(is_named)

    @cached_property
    def _words(self) -> set[str]:
        return {word for name in self.names for word in name}

    @cached_property
    def _lacked(self) -> set[str]:
        """The words that may name a class of its package: it neither declares nor imports them."""
        imported = (name.rpartition(".")[2] for name in self.imports)
        return {name[0] for name in self.names}.difference(_TYPE.findall(self._code), imported)

    @cached_property
    def _code(self) -> str:
        return bare_code(self.text)

    @cached_property
    def _outline(self) -> str:
        """The code that stands outside all braces."""
        depth, kept = 0, []
        for piece in re.split("([{}])", self._code):
            depth += (piece == "{") - (piece == "}")
            kept += [piece] if depth == 0 else []
        return " ".join(kept)


class Needs:
    """The `units` that a program names, and those that these name in turn.

    `javac` will find them if it needs them, but it must be told of the `misnamed` ones.
    """

    def __init__(self, main: Unit, build: Build, libraries: Libraries) -> None:
        self._main, self._build, self._libraries = main, build, libraries
        self._known = {unit.path: unit for unit in _units_among(build.others)}
        self.units, self.misnamed = list[Unit](), list[Unit]()
        for user in chain([main], self.units):
            self._known = self._in_packages_of(user) | self._known
            for name, offered in self._offers(user).items():
                if (unit := self._best(name[-1], offered)) not in self.units:
                    self.units.append(unit)
                if unit.stem != name[-1] and unit not in self.misnamed:
                    self.misnamed.append(unit)
        # A source that is needed by its name gives its other classes too, even if it has a `main`.
        rest = [unit for unit in self.units if unit not in self.misnamed]
        self.misnamed += (u for u in rest if any(map(u.second_classes_for, [main, *self.units])))

    @property
    def imported_packages(self) -> set[Name]:
        """The project's packages that are imported whole. They must exist, even if unused."""
        imports = {name for unit in (self._main, *self.units) for name in unit.imports}
        packages = {unit.package for unit in self._known.values()}
        return {package for package in packages if ".".join([*package, "*"]) in imports}

    def _in_packages_of(self, user: Unit) -> dict[Path, Unit]:
        """The sources of the packages that it names, where `javac` would look for them."""
        root = self._main.root
        paths = (accumulate(name[1:], Path.joinpath, initial=root / name[0]) for name in user.names)
        folders = {folder for each in paths for folder in takewhile(os.path.isdir, each)}
        files = (path for folder in in_order(folders) for path in entries_of(folder))
        units = _units_among(path for path in files if path != self._main.path)
        return {unit.path: unit for unit in units if unit.root == root}

    def _offers(self, user: Unit) -> dict[Name, list[Unit]]:
        """For each class that `user` may mean, the sources that may hold it."""
        settled = {(*unit.package, name) for unit in (self._main, user) for name in unit.types}
        offers = dict[Name, list[Unit]]()
        for unit in self._known.values():
            for name in ((*unit.package, each) for each in unit.offer_to(user)):
                if name not in settled:
                    offers.setdefault(name, []).append(unit)
        near = {
            name for name, units in offers.items() if any(self._is_near(u, user) for u in units)
        }
        return {n: offers[n] for n in offers if n in near or not self._would_hide(n, near, user)}

    def _would_hide(self, name: Name, near: set[Name], user: Unit) -> bool:
        """Whether `user` has a class by that name without any far-off file, as it has `Arrays`."""
        if name[:-1] != user.package:
            return name in self._libraries.classes
        namesakes = (each for each in near | self._libraries.classes if each[-1] == name[-1])
        is_imported = any(user.sees(each[:-1]) for each in namesakes)
        return is_imported or self._libraries.is_javas(name[-1], user.imports)

    def _is_near(self, unit: Unit, user: Unit) -> bool:
        return self._is_at_home(unit) or unit.path.parent == user.path.parent

    def _is_at_home(self, unit: Unit) -> bool:
        main = self._main
        return unit.path.parent in (main.root.joinpath(*unit.package), main.path.parent)

    def _best(self, name: str, units: list[Unit]) -> Unit:
        nearest = min(self._distance(name, unit) for unit in units)
        best = {unit.text: unit for unit in units if self._distance(name, unit) == nearest}
        if len(best) > 1:
            cause = say(
                "the class {name} may be in any of {files}, and they differ; remove the spare copy",
                name=quote(name),
                files=listed(self._build.shown(unit.path) for unit in best.values()),
            )
            raise RejillaError(cause)
        return best.popitem()[1]

    def _distance(self, name: str, unit: Unit) -> tuple[int, ...]:
        """What counts most comes first. A file that lost its class still beats a far-off copy."""
        shared = len(set(unit.path.parents) & set(self._main.path.parents))
        return not self._is_at_home(unit), name not in unit.types, unit.stem != name, -shared


def _units_among(paths: Iterable[Path]) -> list[Unit]:
    return [Unit(path) for path in paths if path.suffix.lower() == JAVA_SUFFIX]
