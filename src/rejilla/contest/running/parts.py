"""Which of the other C and C++ sources are parts of a program. It is read off their looks."""

import re
from collections.abc import Iterable
from pathlib import Path

from rejilla.contest.running.sources import MAIN, bare_code, source_text

_CONDITIONAL = re.compile(r"#\s*if.*?(?:#\s*endif|\Z)", re.DOTALL)
_SIGNATURE = (
    r"(?m)(?:^|(?<=[;{}]))[ \t]*+(?!(?:return|else|do)\b)"
    r"(?:\w++[\s*&]++){1,8}(\w++)\s*+\([^(){};]*+\)\s*+"
)
_DECLARED, _DEFINED = re.compile(_SIGNATURE + ";"), re.compile(_SIGNATURE + r"\{")


def without_a_main(sources: Iterable[Path]) -> list[Path]:
    """A `main` under an `#if` does not count: it is there to try a part on its own."""
    return [path for path in sources if not re.search(MAIN, _CONDITIONAL.sub("", _code_in(path)))]


def called_for(parts: Iterable[Path], program: Iterable[Path]) -> list[Path]:
    """The parts that define a function which the program's files only declare.

    The linker would not miss a pupil's own `pow` or `atoi`: it would take C's in silence.
    """
    if not (parts := list(parts)):
        return []
    code = "\n".join(map(_code_in, program))
    wanted = set(_DECLARED.findall(code)) - set(_DEFINED.findall(code))
    return [path for path in parts if wanted.intersection(_DEFINED.findall(_code_in(path)))]


def _code_in(path: Path) -> str:
    return bare_code(source_text(path))
