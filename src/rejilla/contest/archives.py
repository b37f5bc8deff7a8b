"""Unpacking users' zips."""

import os
import posixpath
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, name_of
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.contest.running.entries import is_clutter
from rejilla.contest.storable import storable

_UNREADABLE = (
    *(OSError, EOFError, RuntimeError, ValueError),
    *(zipfile.BadZipFile, zlib.error, LZMAError),
)
_NAMED_IN_UTF8, _DOS = 1 << 11, "cp850"
_FOLDER = zipfile.ZipInfo("/")
_NAME_BYTES, _SHORT_NAME = 255, 60  # The longest name of a file, and what a longer one is cut to.
_LONGEST_LINK = 4096
_DEEPEST_MARK = 10  # Folders above the empty file that stands for a damaged one.


class Room(NamedTuple):
    """What all the zips together may hold, once unpacked."""

    megabytes: int
    files: int


ZIP_ROOM = Room(megabytes=1024, files=20_000)
DAMAGED = say(
    "this file of the zip is damaged or encrypted, is a link to no file, or has too long a path"
)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kpp") and os.path.isfile(path)


def tidy_name(name: str) -> str:
    return printable(unicodedata.normalize("NFC", name)).replace("\n", " ")


class Unpacker:
    """Unpacks zips, without their clutter. An entry that cannot be read is left empty."""

    def __init__(
        self, new_folder: Callable[[], Path], room: Room, on_note: Callable[[str], None]
    ) -> None:
        self._new_folder, self._room, self._on_note = new_folder, room, on_note
        self._bytes = self._files = 0
        self._origins: dict[Path, str] = {}
        self._folders: dict[Path, Path] = {}
        self.damaged: set[Path] = set()
        self.old_names: dict[Path, PurePosixPath] = {}  # Of what this system had to rename.

    def shown(self, path: Path) -> str:
        """What a message calls a file, as in `class.zip/ana.py`."""
        folder = next((folder for folder in self._origins if path.is_relative_to(folder)), None)
        return tidy_name(str(self._origins[folder] / path.relative_to(folder) if folder else path))

    def unpacked(self, path: Path) -> Path:
        """The folder with a zip's files, which are unpacked once."""
        if path not in self._folders:
            self._folders[path] = self._unpack(path)
        return self._folders[path]

    def _unpack(self, path: Path) -> Path:
        try:
            archive = zipfile.ZipFile(path)
        except _UNREADABLE:
            cause = say("cannot open it; expected a whole zip file")
            raise InputError(cause, file=name_of(path)) from None
        with archive:
            entries = self._entries(archive, path)
            self._take_room(sum(e.file_size for e in entries.values()), len(entries), path)
            folder = self._new_folder()
            self._origins[folder] = self.shown(path)
            places = storable(entries)
            for name, entry in entries.items():
                self._extract(archive, entry, folder, places[name])
        for name, place in places.items():
            if name.name != place.name:
                self.old_names[folder / place] = name
                self._on_note(_on_a_new_name(self.shown(path), name, place))
        return folder

    def _entries(
        self, archive: zipfile.ZipFile, path: Path
    ) -> dict[PurePosixPath, zipfile.ZipInfo]:
        entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
        for entry in archive.infolist():
            parts = [part for part in _name_of(entry).split("/") if part.strip(".")]
            name = PurePosixPath(*takewhile(_is_wanted, parts))
            if len(name.parts) < len(parts) or not parts:
                entries.setdefault(name, _FOLDER)  # It may be all that a pupil handed in.
                continue
            if name in entries and not _is_folder(entry):
                self._on_note(
                    say(
                        "{zip} holds {file} more than once; the last copy was used.",
                        zip=self.shown(path),
                        file=tidy_name(str(name)),
                    )
                )
            entries[name] = entry
        # A link stands for a copy of its target, and takes as much room.
        return {name: _target(archive, name, entries) for name in entries}

    def _take_room(self, size: int, count: int, path: Path) -> None:
        size, count = self._bytes + size, self._files + count
        if size > self._room.megabytes * MEGABYTE or count > self._room.files:
            cause = say(
                "with this zip there is too much to unpack; expected at most {size:,} MB and "
                "{count:,} files in all the zips together. Unpack them, and give the folder",
                size=self._room.megabytes,
                count=self._room.files,
            )
            raise InputError(cause, file=name_of(path))
        self._bytes, self._files = size, count

    def _extract(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path, name: PurePosixPath
    ) -> None:
        path = folder / name
        try:
            (path if _is_folder(entry) else path.parent).mkdir(parents=True, exist_ok=True)
            if _is_link(entry):
                raise ValueError(name)
            if not _is_folder(entry):
                with archive.open(entry) as source, path.open("wb") as copy:
                    shutil.copyfileobj(source, copy)  # It stops at the stated size.
        except _UNREADABLE:
            self._mark_as_damaged(folder, name)

    def _mark_as_damaged(self, folder: Path, name: PurePosixPath) -> None:
        """Leave an empty file, as deep as the system allows: Windows' paths are short."""
        *above, last = map(_shortened, name.parts or [""])
        for depth in range(min(len(above), _DEEPEST_MARK), -1, -1):
            path = folder.joinpath(*above[:depth], last)
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
                break
        self.damaged.add(path)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Unless a zip says otherwise, its names are in UTF-8 (macOS) or in Windows' DOS letters."""
    name = entry.filename
    if not name.isascii() and not entry.flag_bits & _NAMED_IN_UTF8:
        import chardet

        data = entry.orig_filename.encode("cp437")
        found = chardet.detect(data, include_encodings=["utf-8", _DOS], no_match_encoding=_DOS)
        name = data.decode(found["encoding"] or _DOS, "replace")
    return name.replace("\\", "/")


def _shortened(name: str) -> str:
    return name if len(os.fsencode(name)) <= _NAME_BYTES else name[:_SHORT_NAME]


def _on_a_new_name(archive: str, name: PurePosixPath, place: PurePosixPath) -> str:
    return say(
        "This system cannot keep the name of {file}, from {zip}, so it is called {name}.",
        file=tidy_name(str(name)),
        zip=archive,
        name=tidy_name(place.name),
    )


def _is_wanted(name: str) -> bool:
    return name == ".timelimit" or not is_clutter(name)  # DOMjudge keeps a limit in that file.


def _is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)


def _target(
    archive: zipfile.ZipFile, name: PurePosixPath, entries: dict[PurePosixPath, zipfile.ZipInfo]
) -> zipfile.ZipInfo:
    """The entry of the file that `name` leads to; its own, if it leads to none in the zip."""
    entry, seen = entries[name], {name}
    place, found = name, entry
    with suppress(KeyError, *_UNREADABLE):
        while _is_link(found) and found.file_size < _LONGEST_LINK:
            place = PurePosixPath(posixpath.normpath(place.parent / archive.read(found).decode()))
            if place in seen:
                break
            found = entries[place]
            seen.add(place)
    return entry if _is_link(found) or _is_folder(found) else found
