"""Finding each pupil's program among files, folders and zips."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, name_of
from rejilla.base.messages import joined, quote, say
from rejilla.base.text import fold
from rejilla.contest.archives import Room, Unpacker, is_zip, tidy_name
from rejilla.contest.classroom.neighbours import needed_by
from rejilla.contest.running.languages import HEADERS, SOURCE_MEGABYTES
from rejilla.contest.running.projects import NODE_MODULES, VENV, entries_of, is_clutter, mains, walk

ZIP_ROOM = Room(megabytes=200, files=10_000)
COMPILED = (".exe", ".o", ".obj", ".class", ".pyc", ".out", ".bin", ".dll")
DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".md", ".png", ".jpg")
_MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<number>\d*)_)?assignsubmission_[a-z]+_?(?P<file>.*)")


class Submission(NamedTuple):
    """A pupil's `files`, by their paths in a copy, and the `main` one; or else what was `found`.

    `file` is the program's name as it was handed in.
    """

    name: str
    file: str
    files: Mapping[PurePath, Path]
    main: PurePath | None
    found: str = ""


class Finder:
    """Looks for submissions, and unpacks zips in the folders that `new_folder` gives."""

    def __init__(self, new_folder: Callable[[], Path], on_note: Callable[[str], None]) -> None:
        self._zips, self._on_note = Unpacker(new_folder, ZIP_ROOM, on_note), on_note
        self._taken: set[str] = set()

    def find(self, paths: Sequence[str | os.PathLike[str]]) -> list[Submission]:
        """A zip or a folder that is given alone is a class. Any other path is one pupil."""
        entries = list({os.path.abspath(e): e for e in self._entries(paths)}.values())
        if not entries:
            cause = say("found no submission; expected programs, folders or a zip")
            raise InputError(cause, file=name_of(paths[0]) if paths else None)
        self._taken, pupils = set(map(os.path.abspath, entries)), _by_pupil(entries)
        names = _distinct_names([pupil[0] for pupil in pupils])
        return sorted(map(self._submission, names, pupils), key=lambda found: fold(found.name))

    def _entries(self, paths: Sequence[str | os.PathLike[str]]) -> list[Path]:
        entries = list(map(Path, paths))
        for path in entries:
            if not os.path.exists(path):
                cause = say("there is no such file; expected programs, folders or a zip")
                raise InputError(cause, file=name_of(path))
        if len(entries) != 1:
            return [path for path in entries if not self._is_leftover(path)]
        if is_zip(entries[0]):
            return self._class_in(self._zips.unpacked(entries[0]))
        return self._class_in(entries[0]) if entries[0].is_dir() else entries

    def _class_in(self, folder: Path) -> list[Path]:
        """A folder that only wraps the pupils, as in Classroom's zip, is passed over."""
        entries = [entry for entry in entries_of(folder) if not self._is_leftover(entry)]
        if len(entries) == 1 and entries[0].is_dir() and not _MOODLE.fullmatch(entries[0].name):
            inner = self._class_in(entries[0])
            return inner if len(inner) > 1 or any(_MOODLE.match(e.name) for e in inner) else entries
        return entries

    def _is_leftover(self, entry: Path) -> bool:
        """Whether an entry of a class is no pupil's."""
        suffix = "" if _MOODLE.fullmatch(entry.name) or entry.is_dir() else entry.suffix.lower()
        if suffix in COMPILED:
            shown = self._zips.shown(entry)
            self._on_note(say("{file} was left out, as it is a compiled program.", file=shown))
        is_tooling = entry.name in (VENV, NODE_MODULES) or is_clutter(entry.absolute().name)
        return suffix in (*COMPILED, *HEADERS) or is_tooling

    def _submission(self, name: str, entries: list[Path]) -> Submission:
        shown = self._zips.shown(entries[0])
        try:
            files = self._files_of(entries)
        except InputError as error:
            return Submission(name, shown, {}, None, error.cause)
        if self._zips.damaged.intersection(files.values()):
            return Submission(
                name, shown, {}, None, say("a file in the zip is damaged or encrypted")
            )
        if len(programs := mains(files)) == 1:
            return self._program(name, files, programs[0])
        names = joined(", ", [quote(place.name) for place in (programs or list(files))[:6]])
        if programs:
            found = say("found several programs, {names}; expected one", names=names)
        else:
            found = say(
                "found {names}; expected a .py, .c, .cpp, .java or .js file",
                names=names or say("no file"),
            )
        return Submission(name, shown, files, None, found)

    def _program(self, name: str, files: dict[PurePath, Path], main: PurePath) -> Submission:
        source = files[main]
        if os.path.abspath(source) in self._taken and not _MOODLE.fullmatch(source.name):
            files = needed_by(source, self._taken) | files
        kept = {place: path for place, path in files.items() if place == main or _is_copied(path)}
        return Submission(name, self._zips.shown(source), kept, main)

    def _files_of(self, entries: list[Path]) -> dict[PurePath, Path]:
        files: dict[PurePath, Path] = {}
        for entry in entries:
            for place, path in _handed_in(entry).items():
                if is_zip(path):
                    root = self._zips.unpacked(path)
                    files |= {place / file.relative_to(root): file for file in walk(root)}
                else:
                    files[place] = path
        return files


def _handed_in(entry: Path) -> dict[PurePath, Path]:
    """The files of an entry, under the names that the pupil gave them."""
    if os.path.isdir(entry):
        return {path.relative_to(entry): path for path in walk(entry)}
    moodle = _MOODLE.fullmatch(entry.name)
    return {
        PurePath(moodle["file"] if moodle and moodle["file"][:1].strip(".") else entry.name): entry
    }


def _is_copied(path: Path) -> bool:
    is_small = os.path.isfile(path) and path.stat().st_size <= SOURCE_MEGABYTES * MEGABYTE
    return is_small or os.path.isdir(path)


def _by_pupil(entries: list[Path]) -> list[list[Path]]:
    """Moodle's entries for one pupil go together, and `ana.pdf` goes with `ana.py`."""
    works = {e.parent / _name_in(e): e for e in entries if e.suffix.lower() not in DOCUMENTS}
    pupils: dict[Hashable, list[Path]] = defaultdict(list)
    for entry in entries:
        if moodle := _MOODLE.fullmatch(entry.name):
            pupils[moodle["name"], moodle["number"] or ""].append(entry)
        elif entry.suffix.lower() in DOCUMENTS:
            pupils[works.get(entry.parent / entry.stem, entry)].append(entry)
        else:
            pupils[entry].insert(0, entry)
    return list(pupils.values())


def _name_in(entry: Path) -> str:
    if moodle := _MOODLE.fullmatch(entry.name):
        return moodle["name"]
    return PurePath(os.path.abspath(entry)).name if os.path.isdir(entry) else entry.stem


def _names_for(entry: Path) -> list[str]:
    """What a pupil may be called, from the shortest name to the longest."""
    if moodle := _MOODLE.fullmatch(entry.name):
        return [moodle["name"], f"{moodle['name']} ({moodle['number'] or '-'})"]
    parts = PurePath(os.path.abspath(entry)).parts
    return [_name_in(entry), *(str(PurePath(*parts[-n:])) for n in range(1, len(parts) + 1))]


def _distinct_names(entries: list[Path]) -> list[str]:
    """The shortest names that tell the pupils apart."""
    options = [list(map(tidy_name, _names_for(entry))) for entry in entries]
    while True:
        uses = Counter(names[0] for names in options)
        if not (shared := [names for names in options if uses[names[0]] > 1 and names[1:]]):
            return [names[0] for names in options]
        for names in shared:
            del names[0]
