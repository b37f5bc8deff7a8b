"""A user's list, whether it comes as text, as a text file or as a workbook."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import Option, quote, say
from rejilla.base.tables import in_words
from rejilla.base.text import decode, fold, tidy
from rejilla.base.workbooks import is_document, sheets_of

# JSON that was pasted from a page or a program comes with fences and comments.
JSON_FENCE = r"[ \t]*(?:```|//).*"


class Listed(NamedTuple):
    text: str
    notes: Sequence[str] = ()
    is_a_sheet: bool = False


def is_named_as_a_table(file_name: str) -> bool:
    """Whether a text file's name says that a spreadsheet saved it."""
    return file_name.lower().endswith((".csv", ".tsv"))


def is_json(text: str) -> bool:
    return bool(re.match(rf'(?:\s|{JSON_FENCE}\n)*+(\[\s*["\[\]{{]|\{{\s*")', text))


def list_in(content: str | bytes, sheet: str | int | None, encoding: str | None = None) -> Listed:
    """`sheet` is a workbook's, by name or by number; by default it is the first that is in use."""
    if isinstance(content, bytes) and is_document(content):
        return _sheet_in(sheets_of(content), sheet)
    if sheet is not None:
        raise InputError(
            say(
                "this is not a workbook, so leave out {sheet_option}",
                sheet_option=Option("--sheet"),
            )
        )
    if isinstance(content, str):
        return Listed(tidy(content))
    decoded = decode(content, encoding)
    return Listed(decoded.text, decoded.notes)


def _sheet_in(sheets: dict[str, str], wanted: str | int | None) -> Listed:
    names = list(sheets)
    by_name = [name for name in names if fold(name) == fold(str(wanted))]
    by_number = [name for number, name in enumerate(names, 1) if str(number) == str(wanted)]
    if not (found := names if wanted is None else by_name or by_number):
        cause = say(
            "there is no sheet {found} with anything on it; the sheets for {sheet_option} "
            "are {names}",
            found=quote(str(wanted)),
            names=in_words(names),
            sheet_option=Option("--sheet"),
        )
        raise InputError(cause)
    note = say(
        "Of the sheets {names}, only the first was read; {sheet_option} picks another.",
        names=in_words(names),
        sheet_option=Option("--sheet"),
    )
    return Listed(tidy(sheets[found[0]]), [note] if found[1:] else [], is_a_sheet=True)
