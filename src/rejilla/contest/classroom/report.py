"""A class's grades as a report, in one HTML file."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from rejilla.base.arguments import several
from rejilla.base.locales import nearest_locale, translate
from rejilla.base.messages import Phrase, fill, joined, listed, say, say_count
from rejilla.base.text import printable
from rejilla.contest.classroom.gradebook import mark_heading, written
from rejilla.contest.classroom.grades import (
    FailedTest,
    Grade,
    identical_files,
    names_of_tests,
    summary,
)
from rejilla.contest.registry import PROBLEMS, load_kit
from rejilla.contest.shrinking import Failure
from rejilla.contract.verdicts import NAMES, Verdict

SHOWN_SOURCE, SHOWN_OUTPUT = 50_000, 2001  # Characters.
SHORT_NAME = 4  # Longer names of tests are turned on their side.
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; margin: 2rem auto; max-width: 64rem; padding: 0 1rem;
  color: #1c1f26; background: #fff }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-top: 1px solid #ccd }
td:last-child, p, li, h3 { overflow-wrap: anywhere }
a { color: inherit }
.AC { color: #14662b } .other { color: #a31515 } .AC, .other { font-weight: 600 }
.wide { overflow-x: auto }
.tests { width: auto; font-size: .85rem }
.tests td { text-align: center; padding: .35rem .3rem; overflow-wrap: normal }
.SKIP { color: #555b66; font-weight: 600 }
.tests td.other { background: #fdecec }
.tests thead th { vertical-align: bottom; padding: .35rem .3rem; border: 0; text-align: center }
.tests thead .long { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap }
section { border-top: 1px solid #ccd; margin-top: 1.5rem }
.case { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-start;
  break-inside: avoid }
.case div { max-width: 100% }
h4, h5 { margin: .8rem 0 .3rem; font-size: 1rem; break-after: avoid }
h5 { margin-top: .3rem; font-size: .9rem }
pre { background: #f2f4f7; padding: .5rem; margin: 0; max-height: 28rem; overflow: auto }
.case pre { max-height: 16rem; max-width: 18rem }
svg { width: auto; height: auto; max-width: 100%; max-height: 17rem }
@media print {
  pre, .case pre { max-height: none; white-space: pre-wrap; overflow-wrap: anywhere }
  .wide { overflow: visible } .tests { font-size: .6rem }
}
"""


def to_html(
    problem: str | os.PathLike[str],
    grades: Sequence[Grade],
    locale: str = "en",
    *,
    notes: str | Sequence[str] = (),
) -> bytes:
    """One file that needs nothing else. `notes` are those that `grade` gave."""
    name = printable(os.path.basename(os.path.abspath(problem)))
    if isinstance(problem, str) and problem in PROBLEMS:
        name = load_kit(problem).statement(locale).partition("\n")[0]
    return "\n".join(_Report(grades, locale).page(name, several(notes))).encode(errors="replace")


def commonest(grades: Sequence[Grade]) -> list[tuple[str, list[Grade]]]:
    """The pupils who did not pass, by what went wrong first, the largest group first."""
    groups: dict[str, list[Grade]] = {}
    for grade in grades:
        if grade.passes_with:
            what = say("Right with `{options}`", options=grade.passes_with)
        elif grade.verdict == Verdict.WA:
            what = say("Wrong answer, first on the test {test}", test=grade.test)
        else:
            what = NAMES[grade.verdict]
        if grade.verdict != Verdict.AC:
            groups.setdefault(what, []).append(grade)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


@dataclass(frozen=True)
class _Report:
    grades: Sequence[Grade]
    locale: str

    def page(self, problem: str, notes: Sequence[str]) -> Iterator[str]:
        title = say("Class report: {problem}", problem=problem)
        yield f'<!doctype html><html lang="{nearest_locale(self.locale)}"><meta charset="utf-8">'
        yield '<meta name="viewport" content="width=device-width">'
        yield f"{self._tag('title', title)}<style>{_STYLE}</style><main>"
        yield self._tag("h1", title) + self._tag("p", summary(self.grades))
        yield from self._marks()
        yield from self._list(say("Notes"), [*notes, *identical_files(self.grades)])
        yield from self._tests()
        mistakes = [
            say_count(
                "{what} ({count} pupil): {names}",
                "{what} ({count} pupils): {names}",
                what=what,
                count=len(pupils),
                names=listed(pupil.name for pupil in pupils),
            )
            for what, pupils in commonest(self.grades)
        ]
        yield from self._list(say("Commonest mistakes"), mistakes)
        yield self._tag("h2", say("Each pupil's work"))
        for number, grade in enumerate(self.grades):
            yield from [f'<section id="pupil-{number}">', *self._pupil(grade), "</section>"]
        yield "</main></html>\n"

    def _marks(self) -> Iterator[str]:
        headings = [say("Name"), mark_heading(self.grades, self.locale), say("Verdict")]
        headings += say("Passed"), say("Time (ms)"), say("First mistake")
        yield '<div class="wide" tabindex="0"><table><thead><tr>'
        yield "".join(self._tag("th", heading) for heading in headings) + "</thead>"
        for number, grade in enumerate(self.grades):
            yield f"<tr>{self._name(number)}" + self._tag("td", written(grade.mark, self.locale))
            yield self._tag("td", NAMES[grade.verdict], _class_of(grade.verdict))
            cells = f"{grade.passed}/{grade.total}", str(round(grade.seconds * 1000)), grade.reason
            yield from (self._tag("td", cell) for cell in cells)
        yield "</table></div>"

    def _tests(self) -> Iterator[str]:
        if not (tests := names_of_tests(self.grades)):
            return
        yield self._tag("h2", say("Test by test"))
        yield '<div class="wide" tabindex="0"><table class="tests"><thead><tr><td></td>'
        turned = "" if max(map(len, tests)) <= SHORT_NAME else ' class="long"'
        yield "".join(f"<th>{self._tag('span', test, turned)}</th>" for test in tests) + "</thead>"
        for number, grade in enumerate(self.grades):
            verdicts = {result.name: result.verdict for result in grade.results}
            yield f"<tr>{self._name(number)}"
            for verdict in (verdicts.get(test, Verdict.SKIP) for test in tests):
                yield self._tag("td", verdict, _class_of(verdict))
        used = {result.verdict for grade in self.grades for result in grade.results}
        legend = (fill("{code}: {name}", code=v, name=NAMES[v]) for v in Verdict if v in used)
        yield "</table></div>" + self._tag("p", joined(" · ", legend))

    def _pupil(self, grade: Grade) -> Iterator[str]:
        yield self._tag("h3", grade.name)
        yield self._tag("p", joined(": ", filter(None, [NAMES[grade.verdict], grade.reason])))
        if grade.failed:
            yield self._tag("h4", joined(": ", [say("First failing test"), grade.test]))
            tried = (each.about for each in grade.results if each.name == grade.test)
            yield from (self._tag("p", about) for about in tried if about)
            yield from self._case(grade.failed)
        if grade.smallest:
            yield self._tag("h4", say("The smallest failing input that was found"))
            yield self._tag("p", grade.smallest.reason)
            yield from self._case(grade.smallest, grade.smallest.svg)
        for name, text in grade.sources:
            yield self._tag("h4", name) + self._text(text, SHOWN_SOURCE)

    def _case(self, case: FailedTest | Failure, picture: str = "") -> Iterator[str]:
        yield '<div class="case">'
        for heading, text in [
            (say("Input"), case.input),
            (say("A right output"), case.answer),
            (say("The program's output"), case.output),
        ]:
            yield f"<div>{self._tag('h5', heading)}{self._text(text, SHOWN_OUTPUT)}</div>"
        yield f"{picture}</div>"

    def _list(self, heading: str, items: Sequence[str]) -> Iterator[str]:
        if items:
            yield self._tag("h2", heading)
            yield from ["<ul>", *(self._tag("li", item) for item in items), "</ul>"]

    def _name(self, number: int) -> str:
        link = self._tag("a", self.grades[number].name, f' href="#pupil-{number}"')
        return f'<th scope="row">{link}</th>'

    def _text(self, text: str, most: int) -> str:
        shown = printable(text[:most]) + ("…" if len(text) > most else "")
        # HTML drops a line break that comes first in a `pre`.
        return self._tag("pre", f"\n{shown}" if shown else say("(nothing)"), ' tabindex="0"')

    def _tag(self, name: str, text: str, attributes: str = "") -> str:
        marked = escape(translate(text, nearest_locale(self.locale)))
        if isinstance(text, Phrase) and name != "title":
            marked = re.sub("`([^`]+)`", r"<code>\1</code>", marked)
        return f"<{name}{attributes}>{marked}</{name}>"


def _class_of(verdict: Verdict) -> str:
    return f' class="{verdict}"' if verdict in (Verdict.AC, Verdict.SKIP) else ' class="other"'
