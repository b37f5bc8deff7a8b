"""What a package's files say: its kind, its limits, and its tests with their arguments."""

import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.contest.exercises.exercise import unsupported
from rejilla.contest.exercises.folders import Folder, TestFiles
from rejilla.contest.exercises.layouts import paired
from rejilla.contest.running.entries import entries_of, is_document, walk

LEGACY_VERSIONS = ("legacy", "legacy-icpc")
VERSIONS = (*LEGACY_VERSIONS, "2023-07-draft", "2023-07", "2025-09-draft", "2025-09")
GROUP_FILES = ("testdata.yaml", "test_group.yaml")
# Those that we follow, and those that bear on no verdict.
KNOWN_KEYS = {
    *("problem_format_version", "type", "validation", "validator_flags", "limits", "constants"),
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license"),
    *("rights_owner", "embargo_until", "keywords", "grading", "scoring", "allow_file_writing"),
}
KNOWN_LIMITS = {
    *("time_limit", "time_multiplier", "time_multipliers", "time_resolution", "memory", "output"),
    *("time_safety_margin", "validation_time", "validation_memory"),
}
# The other folders of `data` hold what the package's own validators are tried on.
TRIAL_FOLDERS = ("invalid_input", "invalid_inputs", "invalid_output", "valid_output")
# By the words of `type`, and of the legacy `validation`.
UNSUPPORTED_KINDS = {
    "interactive": say("an interactive problem"),
    "multi-pass": say("a multi-pass problem"),
    "submit-answer": say("a submit-answer problem"),
    "score": say("a validator that gives a score"),
}
UNSUPPORTED_FOLDERS = {
    "include": say("code that is included with each submission"),
    "graders": say("a custom grader"),
    "static_validator": say("a static validator"),
}


class Document(NamedTuple):
    """A map of a YAML file, in which each value is still a text."""

    values: Mapping[str, Any]
    file: str

    def section(self, key: str) -> "Document":
        value = self._value(key) or {}
        if not isinstance(value, dict):
            raise self._unexpected(key, say("keys with their values"))
        return Document(value, self.file)

    def words(self, key: str) -> list[str]:
        """Those of a text or a list."""
        value = self._value(key) or []
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            raise self._unexpected(key, say("a text or a list of texts"))
        return words

    def number(self, key: str) -> float | None:
        if not (value := self._value(key)):
            return None
        try:
            if 0 < float(value) < math.inf:
                return float(value)
        except (TypeError, ValueError):
            pass
        raise self._unexpected(key, say("a number above 0"))

    def _value(self, key: str) -> Any:
        value = self.values.get(key)
        return None if value in ("null", "~") else value

    def _unexpected(self, key: str, what: str) -> InputError:
        value = self.values[key]
        shape = say("a list") if isinstance(value, list) else say("a map")
        found = quote(value) if isinstance(value, str) else shape
        cause = say("{key} is {found}; expected {what}", key=quote(key), found=found, what=what)
        return InputError(cause, file=self.file)


class PackageTest(NamedTuple):
    """A test, and the arguments of its output validator, which stand in `set_in`."""

    files: TestFiles
    arguments: list[str]
    set_in: str


class Package:
    """A package. One that needs what we do not support is refused by the name of that."""

    def __init__(self, folder: Folder, root: Path) -> None:
        self.folder, self.root = folder, root
        self.metadata = self._document(root / "problem.yaml")
        self.limits = self.metadata.section("limits")
        version = " ".join(self.metadata.words("problem_format_version")) or "legacy"
        self.is_legacy = version in LEGACY_VERSIONS
        self.kinds = {*self.metadata.words("type"), *self.metadata.words("validation")}
        if version not in VERSIONS:
            what = say("version {found} of the format", found=quote(version))
            raise unsupported(what, self.metadata.file)
        for kind, what in UNSUPPORTED_KINDS.items():
            if kind in self.kinds:
                raise unsupported(what, self.metadata.file)
        self.domjudge = self._pairs(root / "domjudge-problem.ini")
        if self.domjudge.words("special_run"):
            raise unsupported(say("a run script that is kept in DOMjudge"), self.domjudge.file)
        for name, what in UNSUPPORTED_FOLDERS.items():
            if any(walk(root / name)):
                raise unsupported(what, folder.shown(root / name))

    def stated_seconds(self) -> float | None:
        """The time limit, by the format or else by DOMjudge's files."""
        return (
            self.limits.number("time_limit")
            or self._pairs(self.root / ".timelimit", "timelimit=").number("timelimit")
            or self.domjudge.number("timelimit")
        )

    def unused_settings(self) -> list[str]:
        """Those that we do not enforce, such as `languages`, and those that are misspelt."""
        return sorted(
            (set(self.metadata.values) - KNOWN_KEYS) | (set(self.limits.values) - KNOWN_LIMITS)
        )

    def tests(self) -> list[PackageTest]:
        """The samples and then the secret tests, in lexicographical order."""
        data = self.root / "data"
        tests = [
            self._test(path, data)
            for group in ("sample", "secret")
            for path in walk(data / group)
            if path.suffix == ".in" and not path.parent.name.endswith(".files")
        ]
        if not tests:
            cause = say("found no tests; expected .in and .ans files in data/sample or data/secret")
            raise InputError(cause, file=self.folder.shown(self.root))
        self._note_misplaced(data, {test.files.name for test in tests})
        return sorted(tests, key=lambda test: test.files.name.split("/"))

    def programs(self, folder: str) -> list[Path]:
        """The files and folders that stand for programs in one of the package's folders."""
        return [entry for entry in entries_of(self.root / folder) if not is_document(entry)]

    def _note_misplaced(self, data: Path, names: set[str]) -> None:
        """Name the files that look like inputs, but are not named or placed as the format says."""
        inputs = paired(path.relative_to(data) for path in walk(data))
        others = (
            n for n in inputs if n.suffix != ".in" or n.with_suffix("").as_posix() not in names
        )
        self.folder.note_unused([name for name in others if name.parts[0] not in TRIAL_FOLDERS])

    def _pairs(self, path: Path, prefix: str = "") -> Document:
        """A file of lines such as `key = value`; an empty one, if there is no such file."""
        lines = (prefix + self.folder.text(path).decode()).splitlines() if path.is_file() else []
        pairs = (line.partition("=") for line in lines)
        values = {key.strip(): value.strip(" \t'\"") for key, _, value in pairs}
        return Document(values, self.folder.shown(path))

    def _test(self, path: Path, data: Path) -> PackageTest:
        if os.path.isdir(files := path.with_suffix(".files")):
            raise unsupported(say("a test that comes with files"), self.folder.shown(files))
        arguments, set_in = [], self.metadata.file
        for document in self._configuration(path, data):
            if document.words("args"):
                raise unsupported(say("a test that gives the program arguments"), document.file)
            for key in {"output_validator_flags", "output_validator_args"} & set(document.values):
                arguments, set_in = document.words(key), document.file
        name, answer = path.relative_to(data).with_suffix("").as_posix(), path.with_suffix(".ans")
        test = self.folder.test(
            name, path, answer if os.path.lexists(answer) else None, keep_spaces=True
        )
        return PackageTest(test, [*self.metadata.words("validator_flags"), *arguments], set_in)

    def _configuration(self, test: Path, data: Path) -> Iterator[Document]:
        """Those of the test's groups, from the outermost, and then its own."""
        for group in reversed(test.relative_to(data).parents):
            yield from (self._document(data / group / name) for name in GROUP_FILES)
        if not self.is_legacy:
            yield self._document(test.with_suffix(".yaml"))

    def _document(self, path: Path) -> Document:
        """An empty one, if there is no such file."""
        shown, line = self.folder.shown(path), None
        try:
            text = self.folder.text(path) if path.is_file() else b""
            if isinstance(values := yaml.load(text, yaml.BaseLoader) or {}, dict):
                return Document(values, shown)
        except (yaml.YAMLError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            line = mark.line + 1 if mark else None
        cause = say("cannot read it as YAML; expected lines such as `key: value`")
        raise InputError(cause, file=shown, line=line)
