"""A class's grades as a spreadsheet and as a report."""

import csv
import io
import re
from collections.abc import Sequence
from html import escape

from babel.numbers import get_decimal_symbol

from rejilla.base.locales import nearest_locale, translate
from rejilla.base.messages import Phrase, fill, listed, say
from rejilla.base.text import printable
from rejilla.contest.classroom.grading import SKIPPED, Grade

COLUMNS = (
    *(say("Name"), say("File"), say("Verdict"), say("Passed"), say("Tests")),
    *(say("Time (ms)"), say("First failing test"), say("First mistake")),
)
VERDICTS = {
    "AC": say("Accepted"),
    "WA": say("Wrong answer"),
    "TLE": say("Time limit exceeded"),
    "MLE": say("Memory limit exceeded"),
    "RE": say("Run-time error"),
    "CE": say("Compilation error"),
    SKIPPED: say("Not graded"),
}
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 64rem; padding: 0 1rem;
  color: #1c1f26; background: #fff }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-top: 1px solid #ccd }
td:last-child { overflow-wrap: anywhere }
.AC { color: #14662b } .other { color: #a31515 } .AC, .other { font-weight: 600 }
section { break-inside: avoid; border-top: 1px solid #ccd }
.case { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-start }
h4 { margin: .3rem 0 }
pre { background: #f2f4f7; padding: .5rem; margin: 0; max-height: 16rem; max-width: 24rem;
  overflow: auto }
svg { width: auto; height: auto; max-width: 100%; max-height: 17rem }
"""


def summary(grades: Sequence[Grade]) -> str:
    accepted = sum(grade.verdict == "AC" for grade in grades)
    return say("Accepted: {accepted} of {count}.", accepted=accepted, count=len(grades))


def to_csv(grades: Sequence[Grade], locale: str = "en") -> bytes:
    """A row for each pupil. A language with a decimal comma gets semicolons, as Excel expects."""
    file, comma = io.StringIO(), get_decimal_symbol(nearest_locale(locale)) == ","
    writer = csv.writer(file, delimiter=";" if comma else ",")
    writer.writerow(translate(column, locale) for column in COLUMNS)
    for g in grades:
        texts = [_no_formula(translate(t, locale)) for t in (g.name, g.file, g.test, g.reason)]
        numbers = g.passed, g.total, round(g.seconds * 1000)
        writer.writerow([*texts[:2], g.verdict, *numbers, *texts[2:]])
    return file.getvalue().encode("utf-8-sig", "replace")


def _no_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def commonest(grades: Sequence[Grade]) -> list[tuple[str, list[Grade]]]:
    """The pupils who did not pass, by what went wrong first, the largest group first."""
    groups: dict[str, list[Grade]] = {}
    for grade in grades:
        if grade.passes_with:
            what = say("Right with `{options}`", options=grade.passes_with)
        elif grade.verdict == "WA":
            what = say("Wrong answer, first on the test {test}", test=grade.test)
        else:
            what = VERDICTS[grade.verdict]
        if grade.verdict != "AC":
            groups.setdefault(what, []).append(grade)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def to_html(problem: str, grades: Sequence[Grade], locale: str = "en") -> bytes:
    """One file that needs nothing else."""

    def tag(name: str, text: object, attributes: str = "") -> str:
        said = translate(text, locale) if isinstance(text, str) else str(text)
        marked = escape(said)
        if isinstance(text, Phrase):
            marked = re.sub("`([^`]+)`", r"<code>\1</code>", marked)
        return f"<{name}{attributes}>{marked}</{name}>"

    title = say("Class report: {problem}", problem=problem)
    parts = [
        f'<!doctype html><html lang="{nearest_locale(locale)}"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"{tag('title', title)}<style>{_STYLE}</style><main>",
        tag("h1", title) + tag("p", summary(grades)) + "<table><tr>",
        *(tag("th", COLUMNS[column]) for column in (0, 2, 3, 5, 7)),
    ]
    for grade in grades:
        style = ' class="AC"' if grade.verdict == "AC" else ' class="other"'
        parts += ["<tr>", tag("td", grade.name), tag("td", VERDICTS[grade.verdict], style)]
        cells = f"{grade.passed}/{grade.total}", round(grade.seconds * 1000), grade.reason
        parts += (tag("td", cell) for cell in cells)
    parts.append("</table>")
    if groups := commonest(grades):
        parts.append(tag("h2", say("Commonest mistakes")) + "<ul>")
        for what, pupils in groups:
            names = listed(pupil.name for pupil in pupils)
            line = fill("{what} ({count}): {names}", what=what, count=len(pupils), names=names)
            parts.append(tag("li", line))
        parts.append("</ul>")
    if failures := [(grade, grade.smallest) for grade in grades if grade.smallest]:
        parts.append(tag("h2", say("The smallest failing input that was found")))
    for grade, failure in failures:
        parts += [
            "<section>",
            tag("h3", grade.name),
            tag("p", failure.reason),
            '<div class="case">',
        ]
        for heading, text in [
            (say("Input"), failure.input),
            (say("A right output"), failure.answer),
            (say("The program's output"), printable(failure.output[:600]) or say("(nothing)")),
        ]:
            parts.append(f"<div>{tag('h4', heading)}{tag('pre', text)}</div>")
        parts.append(f"{failure.svg}</div></section>")
    return "\n".join([*parts, "</main></html>\n"]).encode(errors="replace")
