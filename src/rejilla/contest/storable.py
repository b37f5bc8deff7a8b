"""Names that Windows or macOS would refuse, or would take for one another."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from pathlib import PurePosixPath

from rejilla.base.messages import quote, say

# Signs that no name may have or end in, and the place before the name of a device, as in `aux.c`.
_UNFIT_FOR_WINDOWS = re.compile(
    r'[<>:"|?*\0-\x1f]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))', re.IGNORECASE
)


def storable(names: Iterable[PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """Where each of these paths, and any folder above one, can be kept apart from the others."""
    if sys.platform not in ("win32", "darwin"):
        return {name: name for name in names}
    places, taken = {PurePosixPath(): PurePosixPath()}, set[str]()
    paths = {path for name in names for path in (name, *name.parents)} - places.keys()
    # A folder is placed before its files, and a name that is fit before one that must change.
    for path in sorted(paths, key=lambda path: (len(path.parts), _fit(path) != path.name, path)):
        wanted = places[path.parent] / _fit(path)
        numbered = (wanted.with_stem(f"{wanted.stem} ({number})") for number in count(2))
        places[path] = next(each for each in chain([wanted], numbered) if _seen(each) not in taken)
        taken.add(_seen(places[path]))
    return places


def name_not_kept(name: str) -> str:
    """Why a program that needs this name cannot be judged here."""
    return say(
        "it needs a file or a folder called {name}, a name that this system forbids or takes for "
        "another; rename it, in the program too, or judge it on Linux",
        name=quote(name),
    )


def _fit(path: PurePosixPath) -> str:
    return _UNFIT_FOR_WINDOWS.sub("_", path.name) if sys.platform == "win32" else path.name


def _seen(path: PurePosixPath) -> str:
    """The path as these systems compare it."""
    return unicodedata.normalize("NFC", str(path)).lower()
