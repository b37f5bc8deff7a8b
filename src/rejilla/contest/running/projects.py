"""The files of a project, and the one at which its program starts."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePath

from rejilla.contest.running.languages import HEADERS, can_start, language_of, source_text

MOST_SOURCES = 200  # More than these are not searched for the main one.
_CLUTTER = re.compile(
    r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx|__pycache__"
    r"|cmake-build-.*|cmakefiles|site-packages",
    re.IGNORECASE | re.DOTALL,
)
_TEST = re.compile(r"tests?(_.*)?|.*[_.](test|spec)|conftest|setup|.*Tests?")
NODE_MODULES, VENV = "node_modules", "venv"
_OF_A_VENV = ("bin", "scripts", "lib", "lib64", "include", "share")


def is_clutter(name: str) -> bool:
    """Whether a file or a folder is one that a system or an editor makes."""
    return bool(_CLUTTER.fullmatch(name))


def entries_of(folder: Path) -> list[Path]:
    """What a person put in `folder`."""
    is_venv = folder.name == VENV or os.path.exists(folder / "pyvenv.cfg")
    entries = (entry for entry in sorted(folder.glob("*")) if not is_clutter(entry.name))
    return [entry for entry in entries if not (is_venv and entry.name.lower() in _OF_A_VENV)]


def walk(folder: Path, above: frozenset[str] = frozenset()) -> Iterator[Path]:
    """The files in `folder` and below it, in order. Node's modules come as one folder."""
    if (real := os.path.realpath(folder)) not in above:
        for entry in entries_of(folder):
            if os.path.isdir(entry) and entry.name != NODE_MODULES:
                yield from walk(entry, above | {real})
            else:
                yield entry


def is_code(name: PurePath) -> bool:
    return bool(language_of(name)) or name.suffix.lower() in HEADERS


def uses(source: PurePath, text: str, other: PurePath) -> bool:
    """Whether a source with this text imports, includes or, in Java, names a file or a folder."""
    language = language_of(source) or language_of("header.c")
    return bool(language and re.search(language.use.format(re.escape(other.stem)), text))


def mains(files: Mapping[PurePath, Path]) -> list[PurePath]:
    """The sources at which a program may start: one, unless the project leaves it open."""
    sources = [name for name in files if language_of(name)]
    if not 1 < len(sources) <= MOST_SOURCES:
        return sources
    own = _without(lambda name: VENV in name.parts, sources)
    starting = _without(lambda name: not can_start(files[name]), own)
    texts = {name: source_text(files[name]) for name in sources}

    def users(name: PurePath) -> Iterator[PurePath]:
        return (user for user in texts if user != name and uses(user, texts[user], name))

    def is_test(name: PurePath) -> bool:
        """A pupil may call the program itself `test.py`. A unit test says what it is."""
        is_named_so = _TEST.fullmatch(name.stem)
        return bool(
            is_named_so and re.search(r"unittest|pytest|junit|assert|setuptools", texts[name])
        )

    def is_helper(name: PurePath) -> bool:
        return name.stem == "__init__" or any(not is_test(user) for user in users(name))

    return _without(is_helper, _without(is_test, starting))


def _without(unwanted: Callable[[PurePath], bool], names: list[PurePath]) -> list[PurePath]:
    return [name for name in names if not unwanted(name)] or names
