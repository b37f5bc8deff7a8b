"""The language of this run, and printing in it."""

import os
import sys
from functools import cache

from rejilla.base.locales import country_of, paper_wish, regional, system_wishes, translate
from rejilla.base.messages import say

_wishes: list[str] = []


def choose_locale(*wishes: str) -> None:
    """Overrule the system's language. The country stays, if it goes with that language."""
    _wishes[:] = wishes
    regional_locale.cache_clear()


@cache
def regional_locale() -> str:
    """Such as `es_MX`, or `es` if no country is known."""
    return regional(*_wishes, *system_wishes())


def paper_locale() -> str:
    """The user's choice if it names a country, and else the system's."""
    return next(filter(country_of, _wishes), paper_wish())


def locale() -> str:
    """The language that messages are put into."""
    return regional_locale().partition("_")[0]


def said(message: str) -> str:
    """A message in the user's language."""
    return translate(message, locale())


def tell(message: str) -> None:
    """Print a result that is for a person."""
    print(said(message))


def note(message: str) -> None:
    """Tell the user something, away from the results."""
    if sys.stderr:
        print(said(message), file=sys.stderr)


def note_if_typing(path: str) -> None:
    """Say why a command waits, when it reads a terminal."""
    if path == "-" and os.isatty(0):
        on_windows = say("Reading what you type; end it with Ctrl-Z and Enter, on a new line.")
        note(on_windows if os.name == "nt" else say("Reading what you type; end it with Ctrl-D."))
