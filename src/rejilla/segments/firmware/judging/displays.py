"""Displays: findings that share their digits' code are one, and are judged together."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field

from rejilla.segments.firmware.asking.findings import Answers, Finding
from rejilla.segments.firmware.asking.questions import Role, Statement
from rejilla.segments.firmware.asking.sites import signature
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import Judgement
from rejilla.segments.firmware.judging.intent import are_halves, as_a_caller, as_doubts, excused
from rejilla.segments.firmware.judging.judge import judge
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import SEGMENTS

SHARED_PIECES = 4  # Findings with so many digits' own pieces of code in common are one display.


@dataclass
class Display:
    """`senders` use its digits' code, and yet show no digits."""

    findings: list[Finding]
    senders: list[Answers] = field(default_factory=list)
    judgements: list[Judgement] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def table(self) -> Finding:
        """The finding that is nearest to the numbers as they are written."""
        return min(self.findings, key=lambda f: (f.question.role is not Role.TABLE, len(f.spans)))

    @property
    def outermost(self) -> Finding:
        """The finding that is nearest to the pins."""
        return max((each.finding for each in self.judgements), key=lambda f: len(f.spans))

    @property
    def is_on_pins(self) -> bool:
        return any(finding.is_on_pins for finding in self.findings)

    @property
    def seems_right(self) -> bool:
        """Whether it was followed to the pins, with no fault."""
        return self.is_on_pins and not any(each.faults for each in self.judgements)

    @property
    def own(self) -> set[Span]:
        """The code of its single digits."""
        return set[Span]().union(*(finding.own for finding in self.findings))

    @property
    def names(self) -> set[str]:
        """Those of its tables and functions. An empty one is a table's that has none."""
        return {name for finding in self.findings for name in finding.question.callees}

    def is_dead_code(self, bench: Bench) -> bool:
        return bool(self.names) and all(self.names) and not bench.mentions(self.names)


def share_code(one: Finding, other: Finding) -> bool:
    is_same = one.question is other.question or _is_around(one, other) or _is_around(other, one)
    return is_same or len(one.own & other.own) >= SHARED_PIECES


def _is_around(outer: Finding, inner: Finding) -> bool:
    """Whether one runs the code of the other, and more. It need not ask for every digit."""
    left_out = inner.spans.keys() - outer.spans.keys()
    unasked = left_out & inner.own if 2 * len(left_out & inner.own) <= len(inner.own) else set()
    size = len(inner.spans) - len(unasked)
    is_larger = len(outer.spans) > size and outer.question is not inner.question
    return is_larger and len(left_out - unasked) <= 0.1 * size


def groups(findings: Sequence[Finding]) -> list[list[Finding]]:
    groups: list[list[Finding]] = []
    for finding in findings:
        linked = [group for group in groups if any(share_code(finding, f) for f in group)]
        groups = [group for group in groups if group not in linked]
        groups.append([*(each for group in linked for each in group), finding])
    return groups


def judgements(display: Display, bench: Bench, foreign: Set[Span]) -> Iterator[Judgement]:
    """The verdicts of the findings that come nearest to the pins, the innermost first."""
    findings, shown = _nearest_to_the_pins(display), set[int | None]()
    for finding in sorted(findings, key=lambda each: len(each.spans)):
        others = (each for each in display.findings if each.question.role > Role.WRITTEN)
        inner = [each for each in others if each.keys and _holds(finding, each)]
        judgement = excused(judge(finding, bench, foreign), inner)
        if any(are_halves(finding, other) for other in findings):
            judgement = as_doubts(judgement, Why.SOMETIMES)
        shown.update(judgement.shows)
        called = [other for other in findings if _passes_the_digit(finding, other)]
        yield as_a_caller(judgement, called) if called else judgement
    if display.table not in findings and display.table.question.role is Role.TABLE:
        judgement = excused(judge(display.table, bench), [])  # For digits that missed the pins.
        unseen = set(range(10)) - shown
        if faults := [f for f in judgement.faults if f.digit in unseen and not f.tentative]:
            yield Judgement(display.table, faults=faults, sound=judgement.sound)


def _holds(outer: Finding, inner: Finding) -> bool:
    is_a_table = inner.question.role is Role.TABLE and inner.question is not outer.question
    return is_a_table or (_is_around(outer, inner) and not inner.fits[0].wrong)


def _nearest_to_the_pins(display: Display) -> list[Finding]:
    findings = [f for f in display.findings if f.is_on_pins] or display.findings
    findings = [f for f in findings if f.question.role is not Role.WRITTEN] or findings
    return [f for f in findings if not _is_a_part(f, findings, display)] or findings


def _passes_the_digit(outer: Finding, inner: Finding) -> bool:
    is_as_telling = inner.question.role >= outer.question.role or not inner.is_on_pins
    return bool(inner.keys) and is_as_telling and _is_around(outer, inner)


def _is_a_part(finding: Finding, rivals: Sequence[Finding], display: Display) -> bool:
    """Whether it sends only some of the segments, and other code the rest."""
    fit = finding.fits[0]
    if any(_goes_on_from(rival, finding) for rival in rivals):
        return True
    if len(fit.wrong) <= len(fit.bad) or len(rivals) < 2:
        return False
    if not finding.is_on_pins:
        return sum(isinstance(each.question, Statement) for each in display.findings) > 1
    sights = map(fit.hookup.sight, finding.frames.values())
    absent = {s for s, lines in zip(SEGMENTS, fit.hookup.lines, strict=True) if not lines}
    if not all(set(fit.bad) <= {*sight.unwritten, *sight.unknown, *absent} for sight in sights):
        return False
    varying = {
        x
        for s, some in zip(SEGMENTS, fit.hookup.lines, strict=True)
        if s not in fit.bad
        for x in some
    }
    whole = (x for x in rivals if x.question is not finding.question and not x.fits[0].wrong)
    return any(varying <= other.hookup.all_lines for other in whole)


def _goes_on_from(first: Finding, later: Finding) -> bool:
    """Whether two statements read the same digit for the same lines, one after the other."""
    one, other = first.question, later.question
    if not (isinstance(one, Statement) and isinstance(other, Statement)):
        return False
    is_alike = signature(one.site.subject) == signature(other.site.subject)
    shares_lines = (
        first.channel == later.channel and first.hookup.all_lines & later.hookup.all_lines
    )
    return is_alike and bool(shares_lines) and one.at < other.at and _is_around(first, later)


def senders(
    display: Display, asked: Sequence[Answers], found: Sequence[Finding]
) -> Iterator[Answers]:
    """The code that uses a display's digits, and does not put another's on the pins."""
    on_pins = [finding for finding in found if finding.is_on_pins]
    elsewhere = set[Span]().union(*(finding.own for finding in on_pins))
    own = display.own
    for answers in (each for each in asked if each.question.role > Role.TABLE):
        question, seen = answers.question, {n.at for t in answers.turns.values() for n in t.seen}
        is_held = any(question.at.holds(finding.question.at) for finding in display.findings)
        is_about_it = question.mentions & display.names or is_held or own & seen
        shows_others = elsewhere & seen or any(each.question is question for each in on_pins)
        if is_about_it and not shows_others:
            yield answers
