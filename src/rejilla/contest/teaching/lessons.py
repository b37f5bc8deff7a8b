"""A problem's hints and solutions, in the student's language."""

from typing import Any, Literal

from rejilla.base.arguments import require_format
from rejilla.base.errors import InputError
from rejilla.base.locales import ENGLISH, catalogue, translate
from rejilla.base.messages import say
from rejilla.contest.registry import load_kit
from rejilla.contract.solutions import CPP, PLAIN, reworded

SUFFIXES = {"python": "py", "cpp": "cpp"}


def hints(problem: str, locale: str = ENGLISH) -> list[str]:
    """All the hints, in order. Each gives away one more step."""
    return [translate(hint, locale) for hint in load_kit(problem).hints]


def submission(
    problem: str,
    *,
    plain: bool = False,
    format: Literal["python", "cpp"] = "python",
    locale: str = ENGLISH,
    **choices: Any,
) -> str:
    """A solution in one file that needs only its language's standard library.

    A `plain` one follows the rules literally, even if that is too slow.
    """
    require_format(format, SUFFIXES)
    if plain and format == "cpp":
        raise InputError(say("the plain solution is in Python; leave out --plain or --format cpp"))
    kit = load_kit(problem, **choices)
    source = kit.sources[CPP] if format == "cpp" else kit.sources[PLAIN] if plain else kit.accepted
    return reworded(source, catalogue(locale).gettext)
