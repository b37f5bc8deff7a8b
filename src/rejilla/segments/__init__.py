"""The seven-segment display: say whether segments show a digit, and why not."""

from typing import TYPE_CHECKING

from rejilla.base.lazy import exports

__all__ = [
    "FONTS",
    "Cause",
    "Diagnosis",
    "Fault",
    "Glyph",
    "Near",
    "Report",
    "Shown",
    "Table",
    "Unchecked",
    "Verdict",
    "WrongEntry",
    "check",
    "corrected",
    "diagnose",
    "draw",
    "judge",
    "questions",
    "read",
    "review",
    "show",
    "write_table",
]

if TYPE_CHECKING:
    from rejilla.segments.diagnosis import Diagnosis, Fault, diagnose
    from rejilla.segments.drill import questions
    from rejilla.segments.firmware.checking import check, corrected, review
    from rejilla.segments.firmware.results import Cause, Report, Table, Unchecked, WrongEntry
    from rejilla.segments.font import FONTS, Verdict, judge
    from rejilla.segments.glyphs import Glyph, Near, Shown, read, show
    from rejilla.segments.picture import draw
    from rejilla.segments.table import write_table
else:
    __getattr__, __dir__ = exports(
        __name__,
        "font",
        "glyphs",
        "drill",
        "table",
        "picture",
        "firmware.results",
        "firmware.checking",
        "diagnosis",
    )
