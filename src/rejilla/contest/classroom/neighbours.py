"""What a program that was given as one file needs from the folder that it is in."""

import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path, PurePath

from rejilla.contest.running.entries import entries_of, walk
from rejilla.contest.running.languages import PYTHON, language_of
from rejilla.contest.running.projects import Project, code_in, is_code, uses
from rejilla.contest.running.sources import source_text

_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # A download adds it to a name that is taken.


def needed_by(source: Path, taken: Collection[str]) -> dict[PurePath, Path]:
    """The code that `source` names, and that this names in turn, but for `taken` pupils' files."""
    folder, needed, unread = source.parent, dict[PurePath, Path](), [source]
    offered = [
        entry
        for entry in entries_of(folder)
        if os.path.abspath(entry) not in taken and not _hides_a_module(entry, source)
    ]
    while unread and offered:
        text = code_in(user := unread.pop())
        for entry in [entry for entry in offered if uses(user, text, entry)]:
            offered.remove(entry)
            code = [p for p in (walk(entry) if entry.is_dir() else [entry]) if _suits(p, source)]
            needed |= {path.relative_to(folder): path for path in code}
            unread += code
    return needed


def taken_parts(source: Path, taken: Collection[str]) -> list[Path]:
    """The sources beside `source` that it names, and that were `taken` for other pupils'."""
    words = (text := code_in(source)).lower()
    named = (path for path in entries_of(source.parent) if path.stem.lower() in words)
    sources = (p for p in named if p != source and language_of(p) and _suits(p, source))
    used = (p for p in sources if uses(source, text, p) and not _hides_a_module(p, source))
    return [p for p in used if os.path.abspath(p) in taken and not Project({p: p}).is_whole(p)]


def numbered_twins(needed: Iterable[Path], folder: Path) -> list[Path]:
    """A needed header with its twins, if they differ: `sum.h` and `sum(1).h` may be two pupils'."""
    for header in (path for path in needed if path.parent == folder and not language_of(path)):
        twins = [each for each in entries_of(folder) if _NUMBER.sub("", each.name) == header.name]
        if len(set(map(source_text, twins))) > 1:
            return twins
    return []


def _suits(path: Path, source: Path) -> bool:
    family, own = language_of(path), language_of(source)
    return is_code(path) and (not family or not own or family.use == own.use)


def _hides_a_module(entry: Path, source: Path) -> bool:
    """A `string.py` beside a program that imports `string` is likelier to be a classmate's."""
    return language_of(source) is PYTHON and entry.stem in sys.stdlib_module_names
