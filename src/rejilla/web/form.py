"""What the page sent, and errors that know which of its fields is at fault."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rejilla.base.errors import InputError, RejillaError
from rejilla.base.locales import nearest_locale
from rejilla.base.messages import say
from rejilla.base.text import tidy

LARGE = 16_000_000
Json = dict[str, object]
T = TypeVar("T", bound=str)


class FieldError(Exception):
    """A library error, for the page to show beside a field."""

    def __init__(self, field: str, error: RejillaError) -> None:
        super().__init__(field, error)
        self.field, self.error = field, error

    def as_json(self) -> Json:
        cause, line = self.error.cause, self.error.line
        message = say("line {line}: {cause}", line=line, cause=cause) if line else cause
        return {"error": {"field": self.field, "message": message}}


@contextmanager
def blame(field: str) -> Iterator[None]:
    """Lay the errors that are raised inside at this field's door."""
    try:
        yield
    except RejillaError as error:
        raise FieldError(field, error) from None


class Form:
    """The fields of a request, which are all text, as they are in the page's address."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields
        self.language = nearest_locale(str(fields.get("lang")))

    def text(self, field: str, most: int = 20_000) -> str:
        """A field of at most so many characters; empty if it is absent."""
        value = str(self._fields.get(field, ""))
        if len(value) > most:
            cause = say("this is too long; expected at most {most:,} characters", most=most)
            raise FieldError(field, InputError(cause))
        return tidy(value.encode(errors="replace").decode())  # JSON can spell half a character.

    def number(self, field: str, least: int, most: int) -> int:
        """A field that is a whole number in a range."""
        value = self.text(field).strip()
        if value.isdecimal() and len(value) < 12 and least <= int(value) <= most:
            return int(value)
        cause = say("expected a whole number from {least} to {most}", least=least, most=most)
        raise FieldError(field, InputError(cause))

    def optional(self, field: str, least: int, most: int) -> int | None:
        """A number that may be left out."""
        return self.number(field, least, most) if self.text(field).strip() else None

    def choice(self, field: str, options: tuple[T, ...]) -> T:
        """A field that is one of `options`; otherwise the first of them."""
        return next((option for option in options if option == self._fields.get(field)), options[0])

    def yes_or_no(self, field: str) -> bool | None:
        """A field that may be left open."""
        return {"yes": True, "no": False}.get(self.text(field))
