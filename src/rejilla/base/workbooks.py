"""A spreadsheet's own file, such as an `.xlsx` or an `.ods`, as the text of its sheets.

A sheet becomes lines with tabs between the cells, one line for each row, so that a line's number
is the one that the spreadsheet shows.
"""

import csv
import io
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import say

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

UNPACKED_MEGABYTES = 64
MOST_CELLS = 2_000_000  # Of a sheet, from its first row and column to the last that are used.

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DOCUMENTS = (_ZIP, _OLD_OFFICE, b"%PDF-", b"{\\rtf")


def is_document(data: bytes) -> bool:
    """Whether a file is an office program's own, and no plain text."""
    return data.startswith(_DOCUMENTS)


def sheets_of(data: bytes) -> dict[str, str]:
    """The text of each sheet that is visible and not empty, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_ZIP):
        _refuse_if_large(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except CalamineError:
        raise _no_workbook() from None
    shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
    names = [each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet]
    try:
        texts = {
            name: _text_of(book.get_sheet_by_name(name, load_merged_cells=False)) for name in names
        }
    except CalamineError:
        raise _unreadable_sheet() from None
    if not any(text.strip() for text in texts.values()):
        raise InputError(say("the workbook is empty; expected a sheet with a list on it"))
    return {name: text for name, text in texts.items() if text.strip()}


def _refuse_if_large(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise _no_workbook() from None
    if unpacked > UNPACKED_MEGABYTES * MEGABYTE:
        raise InputError(
            say(
                "the workbook is too large; expected at most {most} MB once it is unpacked",
                most=UNPACKED_MEGABYTES,
            )
        )


def _no_workbook() -> InputError:
    return InputError(
        say(
            "this is a document of another kind, or is damaged or locked; "
            "save the list as plain text (.txt), or as .csv, .xlsx or .ods"
        )
    )


def _unreadable_sheet() -> InputError:
    return InputError(
        say(
            "a sheet is damaged, or spans over {most:,} cells; copy the list to a new workbook",
            most=MOST_CELLS,
        )
    )


def _text_of(sheet: "CalamineSheet") -> str:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MOST_CELLS:
        raise _unreadable_sheet()
    # With no tab on its lines, a lone column would be taken to be parted at its commas.
    writer = csv.writer(
        file := io.StringIO(),
        delimiter="\t",
        lineterminator="\n",
        quoting=csv.QUOTE_MINIMAL if last_column else csv.QUOTE_ALL,
    )
    writer.writerows(_rows_of(sheet))
    return file.getvalue()


def _rows_of(sheet: "CalamineSheet") -> Iterator[list[str]]:
    for row in sheet.to_python(skip_empty_area=False):
        cells = list(map(_as_text, row))
        yield cells if any(cells) else []


def _as_text(cell: object) -> str:
    """A spreadsheet keeps every number as a fraction, and shows 15 digits of it."""
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())
