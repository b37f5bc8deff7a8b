"""Messages: English text that remembers how it was made, so that the last step can translate it.

Exported checkers embed this file, so it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

from collections.abc import Iterable


class Phrase(str):
    """An English text, with its template (and that one's plural) and the values filled in."""

    template: str
    plural: str | None
    values: dict[str, object]

    def given(self, values: dict[str, object]) -> Phrase:
        """The same message about other values."""
        return _phrase(self.template, self.plural, values)


class Option(str):
    """A command's option, as a value in a message. The page names its own control instead."""


def _phrase(template: str, plural: str | None, values: dict[str, object]) -> Phrase:
    english = template if plural is None or values["count"] == 1 else plural
    phrase = Phrase(english.format(**values))
    phrase.template, phrase.plural, phrase.values = template, plural, values
    return phrase


def say(template: str, /, **values: object) -> Phrase:
    """A message. `template` must be a literal, as the catalogues are extracted from the code."""
    return _phrase(template, None, values)


def say_count(one: str, many: str, /, **values: object) -> Phrase:
    """A message whose form depends on the value `count`."""
    return _phrase(one, many, values)


def fill(layout: str, /, **values: object) -> Phrase:
    """Messages in a layout that has no words of its own."""
    return _phrase(layout, None, values)


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    """`separator.join(parts)`, in which each part can still be translated."""
    values = {f"_{place}": part for place, part in enumerate(parts)}
    return fill(separator.join(f"{{{name}}}" for name in values), **values)


def listed(items: Iterable[object]) -> Phrase:
    """One item or more, as in "a, b and c"."""
    *others, last = items
    if not others:
        return joined("", [last])
    return say("{others} and {last}", others=joined(", ", others), last=last)


def quote(text: str) -> str:
    """A user's text for a message: short, in backticks, and with nothing a terminal would obey."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:40])
    return f"`{shown}…`" if len(text) > 40 else f"`{shown}`"
