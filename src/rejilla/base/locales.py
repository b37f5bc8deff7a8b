"""Putting messages into a language. Each `locale/CODE.po` is a gettext catalogue."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from rejilla.base.messages import Phrase, say

if TYPE_CHECKING:
    from gettext import NullTranslations

ENGLISH = "en"
_LONGEST_LOCALE_NAME = 85  # On Windows.
FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "locale")


def locales() -> list[str]:
    """The codes of the languages that Rejilla speaks."""
    return [ENGLISH, *sorted(name[:-3] for name in os.listdir(FOLDER) if name.endswith(".po"))]


def nearest_locale(*wishes: str) -> str:
    """The first of names such as `es_MX.UTF-8` or `es-AR` that we speak; else English."""
    return next((code for code in map(_language_of, wishes) if code in locales()), ENGLISH)


def _language_of(locale: str) -> str:
    return re.split("[-_.@]", locale.lower())[0]


def country_of(locale: str) -> str:
    """The `MX` of a name such as `es_MX.UTF-8` or `es-mx`; empty if it has none."""
    found = re.match("[a-z]{2,3}[-_]([a-z]{2}|[0-9]{3})(?![a-z0-9])", locale.lower())
    return found[1].upper() if found else ""


def regional(*wishes: str) -> str:
    """`nearest_locale`, with the country of the first wish for that language that names one."""
    language = nearest_locale(*wishes)
    countries = (country_of(wish) for wish in wishes if _language_of(wish) == language)
    return "_".join([language, *islice(filter(None, countries), 1)])


def system_wishes() -> list[str]:
    """What the environment asks for, in gettext's order. The locale need not be installed."""
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    setting = setting or _desktop_locale()
    return (
        [] if setting in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), setting]
    )


@cache
def _desktop_locale() -> str:
    """Windows has no such variables, and macOS sets none for some countries."""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(_LONGEST_LOCALE_NAME)
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":
        from rejilla.base.machine import output_of

        return output_of("defaults", "read", "-g", "AppleLocale").strip()
    return ""


def paper_wish() -> str:
    """The environment's locale for the size of paper, whatever its language."""
    settings = map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))
    return next(filter(None, [*settings, *system_wishes()]), "")


@cache
def catalogue(locale: str) -> NullTranslations:
    """A language's translations. Babel compiles them once, into the cache."""
    import gettext
    import zlib

    from rejilla.base.cache import cached

    locale = nearest_locale(locale)
    if locale == ENGLISH:
        return gettext.NullTranslations()
    with open(os.path.join(FOLDER, f"{locale}.po"), "rb") as file:
        source = file.read()

    def compiled() -> bytes:
        from babel.messages import mofile, pofile

        mofile.write_mo(binary := io.BytesIO(), pofile.read_po(io.BytesIO(source)))
        return binary.getvalue()

    binary = cached(f"messages-{locale}-{zlib.crc32(source):08x}", compiled)
    return gettext.GNUTranslations(io.BytesIO(binary))


def translate(text: str, locale: str, reword: Callable[[str], str] | None = None) -> str:
    """`text` in a language. What is not a `Phrase` is a user's own, and stays as it is.

    `reword` may change each template.
    """
    if not isinstance(text, Phrase) or (locale == ENGLISH and not reword):
        return str(text)
    count, template = text.values.get("count"), text.template
    if text.plural is not None and isinstance(count, int):
        template = catalogue(locale).ngettext(template, text.plural, count)
    elif template:
        template = catalogue(locale).gettext(template)
    values = dict(text.values)
    for name, value in text.values.items():
        if isinstance(value, str):
            values[name] = translate(value, locale, reword)
        elif f"{{{name}:,}}" in template:
            # Translators: how thousands are grouped.
            values[name] = f"{value:,}".replace(",", translate(say("1,000"), locale)[1:-3])
            template = template.replace(f"{{{name}:,}}", f"{{{name}}}")
    return (reword(template) if reword else template).format(**values)
