"""The files of a project on disk, and changes to them as a diff."""

import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE, STANDARD_INPUT, name_of
from rejilla.base.messages import joined, say, say_count
from rejilla.base.text import Decoded
from rejilla.segments.firmware import limits
from rejilla.segments.firmware.syntax.languages import SUFFIXES

_LOCAL = re.compile(
    r'^[ \t]*(?:[#`.][ \t]*include[ \t]*"([^"\n]+)"|(?:from|import)[ \t]+(\w+))', re.MULTILINE
)
# Installed packages, and what chip makers' tools copy into a project.
_OTHERS_FOLDER = re.compile(
    r"node_modules|venv|site-packages|__pycache__|managed_components|CMSIS|Middlewares|ASF"
    r"|FreeRTOS.*|mbed-os|pico-sdk|\w+_(HAL|LL|StdPeriph)_Driver"
)
_OTHERS_FILE = re.compile(
    r"(system_|startup_)?stm(32|8)\w*(?<!_it)\.[chs]|(core_|cmsis_)\w+\.h|.*\.min\.js",
    re.IGNORECASE,
)
MOST_NAMED = 20


@dataclass
class Gathered:
    """The files to check, and why each of the others was skipped."""

    files: dict[str, Decoded] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        notes: list[str] = [
            say("`{file}` was skipped, as {reason}", file=name_of(path), reason=reason)
            for path, reason in list(self.skipped.items())[:MOST_NAMED]
        ]
        more = len(self.skipped) - MOST_NAMED
        if more > 0:
            notes.append(
                say_count(
                    "{count} more file was skipped", "{count} more files were skipped", count=more
                )
            )
        return notes


def gathered(paths: Sequence[str], read: Callable[[str], Decoded]) -> Gathered:
    """The files that are named or lie in a named folder, and the local ones that they include."""
    result, seen, left = Gathered(), set[str](), limits.MEGABYTES * MEGABYTE
    named = [path for path in paths if not os.path.isdir(path)]
    found = [file for path in paths if path not in named for file in _sources(path, result.skipped)]
    pending = [*named, *sorted(found, key=os.path.getsize)]
    for path in pending:
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if path not in named and os.path.getsize(path) > left:
            result.skipped[path] = say("the code would be over {most} MB", most=limits.MEGABYTES)
        elif file := _read(path, read, None if path in named else result.skipped):
            result.files[path], left = file, left - len(file.saved)
            pending += _included(path, file.saved, result.skipped)
        if left < 0:
            raise InputError(limits.too_long(), file=name_of(path))
    order = {path: place for place, path in enumerate([*named, *found])}
    result.files = dict(sorted(result.files.items(), key=lambda x: order.get(x[0], len(order))))
    return result


def _read(
    path: str, read: Callable[[str], Decoded], skipped: dict[str, str] | None
) -> Decoded | None:
    try:
        return read(path)
    except InputError as error:
        if skipped is None:
            raise
        skipped[path] = say("it could not be read ({cause})", cause=error.cause)
        return None


def _included(path: str, text: str, skipped: dict[str, str]) -> Iterator[str]:
    for header, module in _LOCAL.findall(text) if path != STANDARD_INPUT else ():
        beside = os.path.join(os.path.dirname(path), header or f"{module}.py")
        if os.path.isfile(beside) and _is_wanted(beside, skipped):
            yield beside


def _is_wanted(path: str, skipped: dict[str, str]) -> bool:
    name, is_folder = os.path.basename(path), os.path.isdir(path)
    is_an_environment = os.path.exists(os.path.join(path, "pyvenv.cfg"))
    if (_OTHERS_FOLDER if is_folder else _OTHERS_FILE).fullmatch(name) or is_an_environment:
        skipped[path] = say("it is a library's or a chip maker's")
    elif name.startswith("."):
        skipped |= {} if is_folder else {path: say("it is hidden")}
        return False
    elif not is_folder and not os.path.isfile(path):
        skipped[path] = say("it is no file, or a link that leads nowhere")
    elif not is_folder and os.path.getsize(path) > limits.LARGEST_UNNAMED:
        skipped[path] = say(
            "it has over {most} kB; name it to have it checked", most=limits.LARGEST_UNNAMED // 1024
        )
    return path not in skipped


def _sources(folder: str, skipped: dict[str, str]) -> list[str]:
    found: list[str] = []
    for place, folders, names in os.walk(folder):
        folders[:] = [x for x in sorted(folders) if _is_wanted(os.path.join(place, x), skipped)]
        sources = (name for name in sorted(names) if os.path.splitext(name)[1].lower() in SUFFIXES)
        paths = (os.path.join(place, name) for name in sources)
        found += (path for path in paths if _is_wanted(path, skipped))
    if not found:
        cause = say(
            "the folder has no source file; expected names that end in {endings}",
            endings=" ".join(SUFFIXES),
        )
        raise InputError(
            joined("; ", [cause, *Gathered(skipped=skipped).notes]), file=name_of(folder)
        )
    return found


def diff(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    """The lines of a unified diff of the files that changed."""
    return [
        line
        for name, text in new.items()
        for line in difflib.unified_diff(
            old[name].splitlines(), text.splitlines(), name, name, n=1, lineterm=""
        )
    ]
