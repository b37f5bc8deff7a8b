"""Which entries of a class's folder are pupils, and what each is called."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path, PurePath

from rejilla.contest.archives import tidy_name
from rejilla.contest.classroom.neighbours import needed_by
from rejilla.contest.running.entries import NODE_MODULES, VENV, entries_of, is_clutter, is_document
from rejilla.contest.running.projects import is_code
from rejilla.contest.running.sources import HEADERS

COMPILED = (".exe", ".o", ".obj", ".class", ".pyc", ".out", ".bin", ".dll")
GRADEBOOKS = (".csv", ".html")
_EXECUTABLE_MARK = b"\x7fELF"
MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<number>\d*)_)?assignsubmission_[a-z]+_?(?P<file>.*)")


def class_in(folder: Path, as_folder: Callable[[Path], Path | None]) -> list[Path]:
    """A folder or a zip that only wraps the pupils, as in Classroom's zip, is passed over."""
    entries = entries_of(folder)
    if len(works := _works(entries)) != 1 or MOODLE.fullmatch(works[0].name):
        return entries
    if not (wrapper := as_folder(works[0])):
        return entries
    inner = _works(wrapped := class_in(wrapper, as_folder))
    is_class = len(inner) > 1 and not _is_one_program(inner)
    if is_class or any(MOODLE.fullmatch(entry.name) for entry in inner):
        return [*(entry for entry in entries if entry not in works), *wrapped]
    return entries


def _works(entries: list[Path]) -> list[Path]:
    others = (entry for entry in entries if not is_no_work(entry) and not is_tooling(entry))
    return [entry for entry in others if MOODLE.fullmatch(entry.name) or not is_document(entry)]


def _is_one_program(entries: list[Path]) -> bool:
    """Whether one of these files needs all the others."""
    return any(set(entries) <= set(needed_by(e, ()).values()) | {e} for e in entries if is_code(e))


def is_no_work(entry: Path) -> bool:
    """Whether a file that lies among the pupils' is a binary, a header or a gradebook."""
    if MOODLE.fullmatch(entry.name) or not os.path.isfile(entry):
        return False
    with suppress(OSError), entry.open("rb") as file:
        if file.read(len(_EXECUTABLE_MARK)) == _EXECUTABLE_MARK:
            return True
    return entry.suffix.lower() in (*COMPILED, *HEADERS, *GRADEBOOKS)


def is_tooling(entry: Path) -> bool:
    return entry.name in (VENV, NODE_MODULES) or is_clutter(entry.absolute().name)


def by_pupil(entries: list[Path]) -> list[list[Path]]:
    """A download's entries for one pupil go together, and `ana.pdf` goes with `ana.py`."""
    works = {e.parent / _name_in(e): e for e in entries if not is_document(e)}
    pupils: dict[Hashable, list[Path]] = defaultdict(list)
    for entry in entries:
        if moodle := MOODLE.fullmatch(entry.name):
            pupils[entry.parent, moodle["name"], moodle["number"] or ""].append(entry)
        elif is_document(entry):
            pupils[works.get(entry.parent / entry.stem, entry)].append(entry)
        else:
            pupils[entry].insert(0, entry)
    return list(pupils.values())


def _name_in(entry: Path) -> str:
    if moodle := MOODLE.fullmatch(entry.name):
        return moodle["name"]
    return PurePath(os.path.abspath(entry)).name if os.path.isdir(entry) else entry.stem


def _names_for(entry: Path, shown: str) -> list[str]:
    """What a pupil may be called, from the shortest name to the longest."""
    parts = PurePath(os.path.abspath(shown)).parts
    if moodle := MOODLE.fullmatch(entry.name):
        places = (PurePath(*parts[-n:-1]) for n in range(2, len(parts) + 1))
        marks = filter(None, [moodle["number"], *places])
        return [moodle["name"], *(f"{moodle['name']} ({mark})" for mark in marks)]
    return [_name_in(entry), *(str(PurePath(*parts[-n:])) for n in range(1, len(parts) + 1))]


def distinct_names(entries: list[Path], shown: Callable[[Path], str]) -> list[str]:
    """The shortest names that tell the pupils apart. `shown` gives an entry's path for people."""
    options = [list(map(tidy_name, _names_for(entry, shown(entry)))) for entry in entries]
    while True:
        uses = Counter(names[0] for names in options)
        if not (shared := [names for names in options if uses[names[0]] > 1 and names[1:]]):
            return [names[0] for names in options]
        for names in shared:
            del names[0]
