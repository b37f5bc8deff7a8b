"""The modules that a Python program finds in the folders above its own.

As in an IDE, `from src.sums import add` works from within `src`. But such a folder may also hold an
old version, or an exercise called `math.py`.
"""

import os
import re
import sys
from pathlib import Path

from rejilla.base.messages import say
from rejilla.contest.running.builds import Build
from rejilla.contest.running.entries import entries_of
from rejilla.contest.running.sources import source_text, without_remarks

PYTHON_SUFFIXES = (".py", ".pyw")
PYTHON_IMPORT = r"(?m)^[ \t]*(?:import|from)\b[^#\n]*\b{}\b"


def outer_environment(build: Build) -> dict[str, str]:
    """Python's own library comes before those folders. A note names what the program may take."""
    outer = [folder for folder in build.source.parent.parents if folder.is_relative_to(build.root)]
    if not outer:
        return {}
    if modules := _imported_from(outer, build):
        note = say(
            "The judge let the program import {files}, from outside its folder; check that none is "
            "an old version.",
            files=build.some_shown(modules),
        )
        build.on_note(note)
    return {"PYTHONPATH": os.pathsep.join(map(str, [*_standard_folders(), *outer]))}


def _standard_folders() -> list[Path]:
    """Windows keeps the compiled modules beside the others, and other systems below them."""
    library = Path(os.__file__).parent
    paths = map(Path, sys.path)
    return [p for p in paths if p.is_relative_to(library) or p == library.with_name("DLLs")]


def _imported_from(outer: list[Path], build: Build) -> list[Path]:
    home = build.source.parent
    sources = (p for p in (build.source, *build.others) if p.suffix in PYTHON_SUFFIXES)
    code = "\n".join(without_remarks(source_text(p)) for p in sources if p.is_relative_to(home))
    found_first = {path.stem for path in _modules_in(home)} | sys.stdlib_module_names
    offered = (p for folder in outer for p in _modules_in(folder) if p not in build.source.parents)
    others = (path for path in offered if path.stem not in found_first)
    return [path for path in others if re.search(PYTHON_IMPORT.format(re.escape(path.stem)), code)]


def _modules_in(folder: Path) -> list[Path]:
    return [path for path in entries_of(folder) if path.suffix in PYTHON_SUFFIXES or path.is_dir()]
