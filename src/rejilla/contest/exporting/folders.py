"""Writing tests or a package over an older set, and removing only what Rejilla wrote.

A hidden record in the folder holds each file's checksum. Where it is missing, as in the folders of
earlier releases, a file is ours if we can make it again, byte for byte.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rejilla.base.errors import InputError, RejillaError
from rejilla.base.files import file_name, read_bytes, reason_of
from rejilla.base.messages import say
from rejilla.base.writing import write_folder
from rejilla.contest.cases import USUAL_SEED, makers
from rejilla.contest.exporting.kattis import SHEBANG
from rejilla.contest.registry import PROBLEMS, TEST_FILE_MEGABYTES, load_kit

RECORD = ".rejilla.json"
REPLACED = ".replaced"  # Hidden, so that no judge takes its files for tests.
# Where a test or a solution may stand, in `generate`'s folder and in either kind of package.
_OUR_PLACE = re.compile(
    r"(?:data/\w+/|cases/(?:all\.)?)?(?P<test>[^/]+)\.(?:in|ans|out)"
    r"|(?:submissions/\w+|tests/solutions)/(?P<solution>\w+)\.py"
)


class Record(NamedTuple):
    """The problem that a folder was written for, and the checksum of each file by its path."""

    problem: str
    files: Mapping[str, str]


class Leftovers(NamedTuple):
    """The old files that were `removed`, and those `kept` that only have a name of ours.

    `copies` says where each overwritten file that may hold a coach's work was saved.
    """

    removed: list[str]
    kept: list[str]
    copies: Mapping[str, str]


def record_in(folder: Path) -> Record | None:
    with suppress(InputError, ValueError, RecursionError):
        match json.loads(read_bytes(str(folder / RECORD), 1)):
            case {"problem": str(problem), "files": dict(files)}:
                return Record(problem, files)
    return None


def write_set(
    folder: Path, files: Mapping[str, bytes], problem: str, seed: int, *, overwrite: bool
) -> Leftovers:
    """Write `files`, which were made for this problem and seed, in place of an older set."""
    leftovers = _leftovers(folder, files, seed) if overwrite else Leftovers([], [], {})
    record = Record(problem, {name: _checksum(data) for name, data in files.items()})
    text = json.dumps(record._asdict(), indent=1) + "\n"
    saved = {
        copy: read_bytes(str(folder / name), TEST_FILE_MEGABYTES)
        for name, copy in leftovers.copies.items()
    }
    write_folder(folder, {**saved, **files, RECORD: text.encode()}, overwrite=overwrite)
    for path in (folder / name for name in leftovers.removed):
        try:
            path.unlink()
        except OSError as error:
            cause = say("cannot remove it: {reason}", reason=reason_of(error))
            raise RejillaError(cause, file=file_name(path)) from None
    return leftovers


def _leftovers(folder: Path, new: Mapping[str, bytes], seed: int) -> Leftovers:
    record, is_ours = record_in(folder), dict[str, bool]()
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    for name in (path.relative_to(folder).as_posix() for path in paths):
        if name not in new and (sums := _checksums(name, record, seed)):
            is_ours[name] = _checksum_of(folder / name) in sums
    # A test that the coach has changed needs both of its files.
    changed = {PurePosixPath(name).with_suffix("") for name, ours in is_ours.items() if not ours}
    kept = [name for name in is_ours if PurePosixPath(name).with_suffix("") in changed]
    removed = [name for name in is_ours if name not in kept]
    return Leftovers(removed, kept, _copies(folder, new, record, seed))


def _copies(
    folder: Path, new: Mapping[str, bytes], record: Record | None, seed: int
) -> dict[str, str]:
    """A free name for each file that is to be overwritten, and is not known to be ours."""
    places = (f"{REPLACED}/{number}" for number in count(1))
    place = next(each for each in places if not os.path.lexists(folder / each))
    old = {name: _checksum_of(folder / name) for name in new if os.path.isfile(folder / name)}
    differing = (name for name in old if old[name] != _checksum(new[name]))
    return {n: f"{place}/{n}" for n in differing if old[n] not in _checksums(n, record, seed)}


def _checksums(name: str, record: Record | None, seed: int) -> set[str]:
    """Those that a file of this name may have, if we wrote it."""
    if record:
        return {str(record.files[name])} if name in record.files else set()
    place = _OUR_PLACE.fullmatch(name)
    texts = _remade(place["test"], place["solution"], seed) if place else ()
    return {_checksum(text.encode()) for text in texts}


def _remade(test: str | None, solution: str | None, seed: int) -> Iterator[str]:
    """The texts of that test or solution, in every problem and reading that has it."""
    for problem in PROBLEMS:
        for choices in load_kit(problem).readings.values():
            for wrong in load_kit(problem, **choices).wrong_solutions() if solution else ():
                yield from (wrong.source, SHEBANG + wrong.source) if wrong.name == solution else ()
            for each in {seed, USUAL_SEED}:
                if make := makers(problem, each, **choices).get(test or ""):
                    case = make()
                    yield from (case.input, case.answer)


def _checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def _checksum_of(path: Path) -> str | None:
    with suppress(InputError):
        return _checksum(read_bytes(str(path), TEST_FILE_MEGABYTES))
    return None
