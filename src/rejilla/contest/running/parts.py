"""Which of the other C and C++ sources are parts of a program. It is read off their looks."""

import re
from collections.abc import Iterable
from pathlib import Path

from rejilla.contest.running.includes import Copies
from rejilla.contest.running.sources import HEADERS, MAIN, bare_code, source_text

_CONDITIONAL = re.compile(r"#\s*if.*?(?:#\s*endif|\Z)", re.DOTALL)
_SIGNATURE = (
    r"(?m)(?:^|(?<=[;{}]))[ \t]*+(?!(?:return|else|do)\b)"
    r"(?:\w++[\s*&]++){1,8}(\w++)\s*+\([^(){};]*+\)\s*+"
)
_DECLARED, _DEFINED = re.compile(_SIGNATURE + ";"), re.compile(_SIGNATURE + r"\{")


def without_a_main(sources: Iterable[Path]) -> list[Path]:
    """A `main` under an `#if` does not count: it is there to try a part on its own."""
    return [path for path in sources if not re.search(MAIN, _CONDITIONAL.sub("", _code_in(path)))]


def called_for(parts: list[Path], copies: Copies) -> list[Path]:
    """The parts that the copied program seems to need, and those that these need in turn.

    The linker alone would not miss a pupil's own `pow` or `atoi`: it would take C's in silence.
    """
    chosen: list[Path] = []
    while found := _needed([part for part in parts if not copies.has(part)], copies.originals):
        chosen += found
        for part in found:
            copies.of(part)
    return chosen


def _needed(parts: list[Path], program: list[Path]) -> list[Path]:
    """Those that are named after one of its headers, or define a function that it only declares."""
    if not parts:
        return []
    headers = {path.stem.lower() for path in program if path.suffix.lower() in HEADERS}
    code = "\n".join(map(_code_in, program))
    wanted = set(_DECLARED.findall(code)) - set(_DEFINED.findall(code))
    return [
        part
        for part in parts
        if part.stem.lower() in headers or wanted.intersection(_DEFINED.findall(_code_in(part)))
    ]


def _code_in(path: Path) -> str:
    return bare_code(source_text(path))
