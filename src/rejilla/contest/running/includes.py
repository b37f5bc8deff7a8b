"""Copies of C and C++ sources that GCC can read on any system, and in which it finds each include.

On Linux, GCC misses `sum.h` as `Sum.h` or `lib\\sum.h`. On Windows, it misreads accents in a name.
Nowhere does it read UTF-16, as Visual Studio does. So we find each included file ourselves, copy it
under a plain name, and put that name in the `#include`. Errors still give the pupil's own names.
"""

import operator
import os
import posixpath
import re
import unicodedata
from codecs import BOM_UTF8
from contextlib import suppress
from itertools import takewhile
from pathlib import Path, PureWindowsPath

from rejilla.base.files import read_bytes
from rejilla.contest.running.builds import Build
from rejilla.contest.running.sources import SOURCE_MEGABYTES, UTF16_MARKS, source_text

_INCLUDE = re.compile(rb'(?<![^\r\n])([ \t]*#[ \t]*include[ \t]*)"([^"\r\n\0]{1,260})"')


class Copies:
    """Each file is copied once, so that `#pragma once` still holds."""

    def __init__(self, build: Build) -> None:
        self._build, self._names = build, dict[str, str]()
        self._unwritten: list[Path] = []
        self.originals: list[Path] = []

    def has(self, path: Path) -> bool:
        return os.path.realpath(path) in self._names

    def of(self, source: Path) -> str:
        """Copy `source` and all that it includes; give the copy's path in the build's folder."""
        name = self._name_of(source)
        while self._unwritten:
            self._write(self._unwritten.pop())
        return name

    def _name_of(self, path: Path) -> str:
        if (real := os.path.realpath(path)) not in self._names:
            # The linker's errors give this name, and GCC takes the language from its suffix.
            name = re.sub(r"[^\w.+-]", "_", path.stem + path.suffix.lower(), flags=re.ASCII)
            self._names[real] = f"copy-{len(self._names)}/{name}"
            self._unwritten.append(path)
            self.originals.append(path)
        return self._names[real]

    def _write(self, path: Path) -> None:
        def redirected(line: re.Match[bytes]) -> bytes:
            if not (meant := self._meant(line[2], path.parent)):
                return line[0]
            return b'%s"../%s"' % (line[1], self._name_of(meant).encode())

        data = read_bytes(str(path), SOURCE_MEGABYTES).removeprefix(BOM_UTF8)
        code = source_text(path).encode() if data.startswith(UTF16_MARKS) else data
        name = "".join(f"\\{byte:03o}" for byte in os.fsencode(path.name))
        copy = self._build.folder / self._name_of(path)
        copy.parent.mkdir(exist_ok=True)
        copy.write_bytes(f'#line 1 "{name}"\n'.encode() + _INCLUDE.sub(redirected, code))

    def _meant(self, written: bytes, folder: Path) -> Path | None:
        """The file at this path from `folder`, or else the project's likeliest one of that name."""
        wanted = folder / PureWindowsPath(os.fsdecode(_name_in(written).encode())).as_posix()
        if os.path.isfile(wanted):
            return wanted
        namesakes = (p for p in self._build.others if _folded(p.name) == _folded(wanted.name))
        return max(namesakes, key=lambda p: (_common_end(p, wanted), -len(p.parts)), default=None)


def _name_in(written: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return written.decode()
    return written.decode("cp1252", "replace")


def _folded(name: str) -> str:
    """The same for either case, and for an accent as a Mac stores it."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace")).lower()


def _common_end(*paths: Path) -> int:
    """How many of their last parts two paths share."""
    one, other = (_folded(posixpath.normpath(p.as_posix())).split("/")[::-1] for p in paths)
    return sum(takewhile(bool, map(operator.eq, one, other)))
