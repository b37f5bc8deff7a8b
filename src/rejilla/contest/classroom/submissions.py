"""Finding each pupil's program among files, folders and zips."""

import os
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, name_of
from rejilla.base.messages import joined, quote, say
from rejilla.base.text import fold, printable
from rejilla.contest.running.programs import is_source

ZIP_MEGABYTES, ZIP_FILES = 200, 10_000  # Of all the zips together, once unpacked.
_MOODLE = re.compile(r"(.+)_\d+_assignsubmission_[a-z]+_?(.*)")
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Submission(NamedTuple):
    """A pupil's program and its name as handed in; or else what was `found` in its place."""

    name: str
    file: str
    path: Path | None
    found: str = ""


class Finder:
    """Looks for submissions, and unpacks zips in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._bytes, self._files = scratch, 0, 0
        self._origins: dict[Path, str] = {}
        self._damaged: set[Path] = set()

    def find(self, paths: Sequence[str | os.PathLike[str]]) -> list[Submission]:
        """A zip or a folder that is given alone is a class. Any other path is one pupil."""
        entries = []
        for path in map(Path, paths):
            if not os.path.exists(path):
                cause = say("there is no such file; expected programs, folders or a zip")
                raise InputError(cause, file=name_of(path))
            if len(paths) == 1 and (_is_zip(path) or path.is_dir()):
                entries += _pupils_in(self._unpacked(path) if _is_zip(path) else path)
            else:
                entries.append(path)
        if not entries:
            cause = say("found no submission; expected programs, folders or a zip")
            raise InputError(cause, file=name_of(paths[0]) if paths else None)
        pupils: dict[object, list[Path]] = {}
        for entry in entries:
            moodle = _MOODLE.fullmatch(entry.name)
            pupils.setdefault(entry.name[: moodle.start(2)] if moodle else entry, []).append(entry)
        return sorted(map(self._submission, pupils.values()), key=lambda found: fold(found.name))

    def _submission(self, entries: list[Path]) -> Submission:
        first = entries[0]
        name = first.absolute().name if os.path.isdir(first) else first.stem
        moodle = _MOODLE.fullmatch(first.name)
        name, shown = _tidy(moodle[1] if moodle else name), self._shown(first)
        try:
            files = [file for entry in entries for file in self._files_of(entry)]
        except InputError as error:
            return Submission(name, shown, None, error.cause)
        if self._damaged.intersection(files):
            return Submission(name, shown, None, say("a file in the zip is damaged or encrypted"))
        sources = _mains(list(filter(is_source, files)))
        if len(sources) == 1:
            return Submission(name, self._shown(sources[0]), sources[0])
        names = joined(", ", [quote(file.name) for file in (sources or files)[:6]])
        if sources:
            found = say("found several programs, {names}; expected one", names=names)
        else:
            found = say(
                "found {names}; expected a .py, .c, .cpp, .java or .js file",
                names=names or say("no file"),
            )
        return Submission(name, shown, None, found)

    def _files_of(self, entry: Path) -> Iterator[Path]:
        for file in _walk(entry) if os.path.isdir(entry) else [entry]:
            yield from _walk(self._unpacked(file)) if _is_zip(file) else [file]

    def _shown(self, path: Path) -> str:
        folder = next((folder for folder in self._origins if path.is_relative_to(folder)), None)
        return _tidy(f"{self._origins[folder]}/{path.relative_to(folder)}" if folder else str(path))

    def _unpacked(self, path: Path) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            archive = zipfile.ZipFile(path)
        except _UNREADABLE:
            cause = say("cannot open it; expected a whole zip file")
            raise InputError(cause, file=name_of(path)) from None
        with archive:
            size = self._bytes + sum(entry.file_size for entry in archive.infolist())
            count = self._files + len(archive.infolist())
            if size > ZIP_MEGABYTES * MEGABYTE or count > ZIP_FILES:
                cause = say(
                    "the zip is too large; expected at most {size} MB and {count} files, unpacked",
                    size=ZIP_MEGABYTES,
                    count=ZIP_FILES,
                )
                raise InputError(cause, file=name_of(path))
            self._bytes, self._files, self._origins[folder] = size, count, self._shown(path)
            for entry in archive.infolist():
                try:  # This drops `..` and roots, makes no links, and stops at the stated size.
                    archive.extract(entry, folder)
                except _UNREADABLE:
                    self._mark_damaged(folder, entry.filename)
        return folder

    def _mark_damaged(self, folder: Path, name: str) -> None:
        """Leave an empty file, so that its pupil still gets a row."""
        path = folder.joinpath(*(part[:60] for part in name.split("/") if part.strip(".")))
        self._damaged.add(path)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def _tidy(name: str) -> str:
    return printable(unicodedata.normalize("NFC", name)).replace("\n", " ")


def _matters(name: str) -> bool:
    return not name.startswith(".") and name not in ("__MACOSX", "__pycache__", "node_modules")


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(_matters, folders))
        yield from (Path(parent, name) for name in sorted(filter(_matters, files)))


def _pupils_in(folder: Path) -> list[Path]:
    """A class's entries. A folder that only wraps them, as in Classroom's zip, is passed over."""
    entries = [entry for entry in sorted(folder.glob("*")) if _matters(entry.name)]
    if len(entries) == 1 and entries[0].is_dir() and not _MOODLE.fullmatch(entries[0].name):
        inner = _pupils_in(entries[0])
        return inner if len(inner) > 1 else entries
    return entries


def _mains(sources: list[Path]) -> list[Path]:
    """The sources that none of the others imports, includes or, in Java, names."""
    if not 1 < len(sources) <= 50:
        return sources
    texts = {}
    for path in sources:
        with suppress(OSError), path.open("rb") as file:
            texts[path] = file.read(MEGABYTE)

    def is_helper(path: Path) -> bool:
        use = rb"" if path.suffix == ".java" else rb"\b(import|from|include|require)\b.*"
        pattern = use + rb"\b" + re.escape(os.fsencode(path.stem)) + rb"\b"
        return any(re.search(pattern, text) for other, text in texts.items() if other != path)

    return [path for path in sources if not is_helper(path)] or sources
