"""Reading the files that a command is given."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from rejilla.base.documents import Listed, list_in
from rejilla.base.errors import InputError, located
from rejilla.base.files import STANDARD_INPUT, name_of, read_bytes
from rejilla.base.messages import joined
from rejilla.base.text import Decoded, decode, tidy
from rejilla.cli.patterns import Files
from rejilla.cli.speech import note, note_if_typing

T = TypeVar("T")

file_argument = click.argument("file", cls=Files, default="-")
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    is_eager=True,
    expose_value=False,
    callback=lambda context, option, name: context.meta.update(encoding=name),
    help="The files' encoding, such as mac-roman or cp1251.  [default: UTF or Windows-1252]",
)

sheet_option = click.option(
    "--sheet", metavar="NAME", help="A workbook's sheet, by name or number.  [default: the first]"
)
header_option = click.option(
    "--header/--no-header", default=None, help="Whether the list starts with a row of headings."
)


def named_encoding() -> str | None:
    """The value of `--encoding`."""
    return click.get_current_context().meta.get("encoding")


def read_file(path: str, megabytes: int = 16, too_large: str | None = None) -> Decoded:
    """A file's text, with a note if its encoding was guessed."""
    note_if_typing(path)
    with located(file=name_of(path)):
        decoded = decode(read_bytes(path, megabytes, too_large), named_encoding())
    for remark in decoded.notes:
        note(joined(": ", ["rejilla", name_of(path), remark]))
    return decoded


@contextmanager
def reading(path: str, megabytes: int = 16, too_large: str | None = None) -> Iterator[str]:
    """The text of a file; errors that are raised inside the block name that file."""
    with located(file=name_of(path)):
        yield read_file(path, megabytes, too_large).text


@contextmanager
def reading_a_list(
    path: str, megabytes: int, sheet: str | None, encoding: str | None = None
) -> Iterator[Listed]:
    """As `reading`, for a file that may be a workbook. `--encoding` overrules `encoding`."""
    note_if_typing(path)
    with located(file=name_of(path)):
        listed = list_in(read_bytes(path, megabytes), sheet, named_encoding() or encoding)
        for remark in listed.notes:
            note(joined(": ", ["rejilla", name_of(path), remark]))
        yield listed


def file_or_value(argument: str, name: str, read: Callable[[str], T]) -> T:
    """Read the file that `argument` names, or else `argument` itself, which is called `name`."""
    if argument != STANDARD_INPUT and not os.path.exists(argument):
        try:
            return read(tidy(argument))
        except InputError as error:
            if not _is_like_a_path(argument):
                raise InputError(error.cause, file=name) from None
    with reading(argument, 1) as text:
        return read(text)


def _is_like_a_path(argument: str) -> bool:
    """Whether it is a short word or has a point or a slash, and is spelt too richly for a value."""
    has_other_letters = re.search("[ac-mpqs-wyz]", argument.lower())
    symbols = set(argument) - set(" ,;/|?")
    is_in_two_symbols = len(symbols) <= 2 and " " in argument
    shaped = re.fullmatch(r"\S{1,24}|.*[./].*", argument)
    return bool(has_other_letters and shaped) and not is_in_two_symbols
