"""A class's grades as a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from babel import localedata
from babel.numbers import get_decimal_symbol

from rejilla.base.locales import ENGLISH, nearest_locale, regional, translate
from rejilla.base.messages import say
from rejilla.contest.classroom.grades import USUAL_OUT_OF, Grade, names_of_tests

# These are released, so new columns go after them.
FIRST_COLUMNS = (
    *(say("Name"), say("File"), say("Verdict"), say("Passed"), say("Tests")),
    *(say("Time (ms)"), say("First failing test"), say("First mistake")),
)


def decimal_sign(locale: str) -> str:
    """That of a locale's country, if it names one, and else of its language."""
    name = regional(locale)
    return get_decimal_symbol(name if localedata.exists(name) else nearest_locale(locale))


def written(number: float | None, locale: str) -> str:
    """A mark, with no more decimals than it needs."""
    text = "" if number is None else f"{number:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", decimal_sign(locale))


def mark_heading(grades: Sequence[Grade], locale: str) -> str:
    most = written(grades[0].out_of if grades else USUAL_OUT_OF, locale)
    return say("Mark out of {most}", most=most)


def to_csv(grades: Sequence[Grade], locale: str = "en") -> bytes:
    """A row for each pupil. A locale with a decimal comma gets semicolons, as Excel expects."""

    def cells(*texts: str) -> list[str]:
        return [_no_formula(translate(text, nearest_locale(locale))) for text in texts]

    file, tests = io.StringIO(), names_of_tests(grades)
    writer = csv.writer(file, delimiter=";" if decimal_sign(locale) == "," else ",")
    writer.writerow(cells(*FIRST_COLUMNS, mark_heading(grades, locale), *map(_untranslated, tests)))
    for grade in grades:
        verdicts = {result.name: result.verdict for result in grade.results}
        writer.writerow(
            [
                *cells(grade.name, grade.file, grade.verdict),
                *(grade.passed, grade.total, round(grade.seconds * 1000)),
                *cells(_untranslated(grade.test), grade.reason, written(grade.mark, locale)),
                *(verdicts.get(test, "") for test in tests),
            ]
        )
    return file.getvalue().encode("utf-8-sig", "replace")


def _untranslated(test: str) -> str:
    """A test's name is that of its files in every language, as programs read these columns."""
    return translate(test, ENGLISH)


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
