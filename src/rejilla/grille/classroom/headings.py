"""The headings that teachers give to a column of names, and to one of messages."""

import re

from rejilla.base.tables import TOTALS, Cells, words_of

_NAME = re.compile(
    r"(sur|first|last|full)?names?|pupils?|students?|nombres?|apellidos?|alumn\w+|estudiantes?"
    r"|llamas"
)
_MESSAGE = re.compile(r"messages?|mensajes?|texts?|textos?|frases?|phrases?|sentences?|clues?")
_IS_SOMEBODY = re.compile(r"\d| \w$")  # `Alumno 1` and `Alumno A` are, but `Alumno/a` is not.
# Words that go with those in a heading, and say nothing by themselves.
_OTHERS = {
    *("and", "first", "full", "hidden", "last", "of", "s", "secret", "the", "to", "encrypt"),
    *("a", "as", "cifrar", "completo", "de", "del", "el", "la", "oculta", "oculto", "primer"),
    *("secreta", "secretas", "secreto", "secretos", "segundo", "tu", "y", "your"),
}


def mentions_names(heading: str) -> bool:
    """As a form's question may, among other words."""
    return any(map(_NAME.fullmatch, words_of(heading)))


def mentions_messages(heading: str) -> bool:
    return any(map(_MESSAGE.fullmatch, words_of(heading)))


def says_messages(cell: str) -> bool:
    """Whether it says so and nothing else, unlike a message that speaks of one."""
    return _says_only(_MESSAGE, words_of(cell))


def says_names(heading: str) -> bool:
    """As `Apellido 2` does, and `Teacher's name` does not."""
    return _says_only(_NAME, [word for word in words_of(heading) if not word.isdecimal()])


def _can_only_head_names(cell: str) -> bool:
    return says_names(cell) and not _IS_SOMEBODY.search(cell)


def _says_only(kind: re.Pattern[str], words: list[str]) -> bool:
    telling = [word for word in words if word not in _OTHERS]
    return bool(telling) and all(map(kind.fullmatch, telling))


def is_like_a_label(name: str) -> bool:
    """Whether a name reads as a heading or a label, such as `Total` or `Teacher:`."""
    is_a_total = not TOTALS.isdisjoint(words_of(name)[:1])
    return is_a_total or name.endswith(":") or _can_only_head_names(name)


def say_both(cells: Cells) -> bool:
    """Whether a row heads names and messages, beyond doubt."""
    return any(map(_can_only_head_names, cells)) and any(map(says_messages, cells))


def are_headings(cells: Cells, is_first: bool) -> bool:
    asks_for_names = any(mentions_names(cell) and not _IS_SOMEBODY.search(cell) for cell in cells)
    if not is_first:
        return asks_for_names and any(map(says_messages, cells))
    asks_for_both = len(cells) > 1 and asks_for_names and any(map(mentions_messages, cells))
    return asks_for_both or any(_can_only_head_names(cell) or says_messages(cell) for cell in cells)
