"""Which files of a project make one program: one that starts it, and those that it needs."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import PurePath

from rejilla.segments.firmware.source import File, Source

_HEADERS = (".h", ".hpp")
_ENTRY = re.compile(r"\b(?:main|setup|app_main)\s*\([^;(){}]*\)\s*\{")
# A function or a list that starts at the margin.
_DEFINED = re.compile(
    r"^(?!static|extern)(?:[\w*&]++[ \t*&]++){0,6}(\w++)(?:::~?\w++)?[ \t]*+"
    r"(?:\([^;{}]{0,400}\{|\[[^;=\n]{0,40}=)",
    re.MULTILINE,
)
_INCLUDED = re.compile(r'#[ \t]*include[ \t]*["<](?:[^">\n]*[/\\])?([^">\n]+)')
_IMPORTED = re.compile(r"^[ \t]*(?:from|import)[ \t].*", re.MULTILINE)


def nearest(files: Sequence[File], to: File) -> File:
    """The file that shares the most folders with `to`."""

    def nearness(file: File) -> tuple[int, int]:
        pairs = zip(PurePath(file.name).parent.parts, PurePath(to.name).parts, strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))), -len(file.name)

    return max(files, key=nearness)


def linked_c(source: Source, files: Sequence[File]) -> Iterator[list[File]]:
    """The tabs of a sketch go together, and a header is read alone only if nothing includes it."""
    texts = {file: source.plain[file.at.start : file.at.end] for file in files}
    included = {name.lower() for text in texts.values() for name in _INCLUDED.findall(text)}
    roots = [file for file in files if os.path.basename(file.name).lower() not in included]
    entries = [file for file in roots if _ENTRY.search(texts[file])]
    own = {file: set(_DEFINED.findall(texts[file])) for file in roots}
    offers = _offers({f: own[f] for f in roots if not (f in entries or _is_a_header(f))})
    needs = {file: set(re.findall(r"\w+", texts[file])) & offers.keys() for file in roots}
    done: set[File] = set()
    for first in [*entries, *sorted(roots, key=lambda file: -len(needs[file] - own[file]))]:
        if first not in done:
            tabs = [f for f in roots if _is_tab(f, first) and f not in entries and f != first]
            group = _closure([first, *(tabs if first in entries else [])], needs, offers, own)
            done.update(group)
            yield group


def _offers(own: Mapping[File, set[str]]) -> dict[str, list[File]]:
    """The files that define each name."""
    offers: dict[str, list[File]] = {}
    for file, names in own.items():
        for name in names:
            offers.setdefault(name, []).append(file)
    return offers


def _is_a_header(file: File) -> bool:
    return file.name.lower().endswith(_HEADERS)


def _is_tab(file: File, sketch: File) -> bool:
    in_one_folder = os.path.dirname(file.name) == os.path.dirname(sketch.name)
    return in_one_folder and file.name.endswith(".ino") and sketch.name.endswith(".ino")


def _closure(
    group: list[File],
    needs: Mapping[File, set[str]],
    offers: Mapping[str, Sequence[File]],
    own: Mapping[File, set[str]],
) -> list[File]:
    defined = {name for file in group for name in own[file]}
    for file in group:
        for name in sorted(needs[file]):
            if name not in defined:
                group.append(nearest(offers[name], file))
                defined |= own[group[-1]]
    return group


def linked_python(source: Source, files: Sequence[File]) -> Iterator[list[File]]:
    own = {file: {os.path.splitext(os.path.basename(file.name))[0]} for file in files}
    offers = _offers(own)
    imports = {file: " ".join(_IMPORTED.findall(source.plain, *file.at)) for file in files}
    needs = {file: set(re.findall(r"\w+", imports[file])) & offers.keys() for file in files}
    needed = {name for file in files for name in needs[file] - own[file]}
    done: set[File] = set()
    for first in sorted(files, key=lambda file: own[file] <= needed):
        if first not in done:
            group = _closure([first], needs, offers, own)
            done.update(group)
            yield group
