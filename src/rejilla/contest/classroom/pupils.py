"""Which entries of a class's folder are pupils, and what each is called."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path, PurePath

from rejilla.contest.archives import tidy_name
from rejilla.contest.classroom.neighbours import needed_by
from rejilla.contest.running.entries import (
    NODE_MODULES,
    VENV,
    entries_of,
    is_clutter,
    is_document,
)
from rejilla.contest.running.projects import is_code
from rejilla.contest.running.sources import HEADERS

COMPILED = (".exe", ".o", ".obj", ".class", ".pyc", ".out", ".bin", ".dll")
GRADEBOOKS = (".csv", ".html")
_EXECUTABLE_MARK = b"\x7fELF"
MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<number>\d*)_)?assignsubmission_[a-z]+_?(?P<file>.*)")


def class_in(folder: Path) -> list[Path]:
    """A folder that only wraps the pupils, as in Classroom's zip, is passed over."""
    entries = entries_of(folder)
    works = _works(entries)
    if len(works) != 1 or not works[0].is_dir() or MOODLE.fullmatch(works[0].name):
        return entries
    inner = _works(wrapped := class_in(works[0]))
    is_class = len(inner) > 1 and not _is_one_program(inner)
    if is_class or any(MOODLE.fullmatch(entry.name) for entry in inner):
        return [*(entry for entry in entries if entry not in works), *wrapped]
    return entries


def _works(entries: list[Path]) -> list[Path]:
    return [entry for entry in entries if not is_no_work(entry) and not is_tooling(entry)]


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
    """Moodle's entries for one pupil go together, and `ana.pdf` goes with `ana.py`."""
    works = {e.parent / _name_in(e): e for e in entries if not is_document(e)}
    pupils: dict[Hashable, list[Path]] = defaultdict(list)
    for entry in entries:
        if moodle := MOODLE.fullmatch(entry.name):
            pupils[moodle["name"], moodle["number"] or ""].append(entry)
        elif is_document(entry):
            pupils[works.get(entry.parent / entry.stem, entry)].append(entry)
        else:
            pupils[entry].insert(0, entry)
    return list(pupils.values())


def _name_in(entry: Path) -> str:
    if moodle := MOODLE.fullmatch(entry.name):
        return moodle["name"]
    return PurePath(os.path.abspath(entry)).name if os.path.isdir(entry) else entry.stem


def _names_for(entry: Path) -> list[str]:
    """What a pupil may be called, from the shortest name to the longest."""
    if moodle := MOODLE.fullmatch(entry.name):
        return [moodle["name"], f"{moodle['name']} ({moodle['number'] or '-'})"]
    parts = PurePath(os.path.abspath(entry)).parts
    return [_name_in(entry), *(str(PurePath(*parts[-n:])) for n in range(1, len(parts) + 1))]


def distinct_names(entries: list[Path]) -> list[str]:
    """The shortest names that tell the pupils apart."""
    options = [list(map(tidy_name, _names_for(entry))) for entry in entries]
    while True:
        uses = Counter(names[0] for names in options)
        if not (shared := [names for names in options if uses[names[0]] > 1 and names[1:]]):
            return [names[0] for names in options]
        for names in shared:
            del names[0]
