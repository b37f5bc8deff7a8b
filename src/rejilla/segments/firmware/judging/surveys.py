"""Surveying a program: it runs, every question is asked, and the displays are judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rejilla.segments.firmware import limits
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.candidates import questions_of
from rejilla.segments.firmware.asking.counting import counts_of
from rejilla.segments.firmware.asking.findings import Answers, Finding, findings_of
from rejilla.segments.firmware.asking.questions import Branches, Question, Role, Statement
from rejilla.segments.firmware.asking.sites import signature
from rejilla.segments.firmware.asking.tables import tables_of
from rejilla.segments.firmware.judging.displays import (
    SHARED_PIECES,
    Display,
    groups,
    judgements,
    senders,
    share_code,
)
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.ends import doubt_the_ends
from rejilla.segments.firmware.judging.pins import with_live_lines
from rejilla.segments.firmware.judging.readers import failing_readers, unjudged_writers
from rejilla.segments.firmware.judging.stated import Stated, take_the_wiring
from rejilla.segments.firmware.limits import Budget
from rejilla.segments.firmware.numbers import UNKNOWN
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS
from rejilla.segments.firmware.running.values import key_of
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import SEGMENTS


@dataclass
class Survey:
    """`unused` are tables that a whole program never reads."""

    bench: Bench
    displays: list[Display]
    unused: list[Display]


def survey(program: p.Program, budget: Budget, stated: Stated) -> Survey:
    questions = sorted(questions_of(program), key=lambda question: -question.role)
    watches = (watch for question in questions for watch in question.watches())
    bench, asked = Bench(program, budget, watches, limits.STEPS_A_RUN), list[Answers]()
    found = _findings(questions, bench, asked)
    displays = [Display(group) for group in groups(found)]
    for display in displays:
        display.senders = [] if display.is_on_pins else list(senders(display, asked, found))
        take_the_wiring(display, stated, bench)
        display.judgements = list(judgements(display, bench, _foreign(display, displays)))
        readers = list(failing_readers(display, asked, bench))
        display.doubts += readers or unjudged_writers(display, found, asked, bench)
        display.doubts += _breakdowns(bench)
    doubt_the_ends(displays, bench)
    if any(judgement.in_run for display in displays for judgement in display.judgements):
        unused = [each for each in displays if _is_unused(each, bench, displays)]
        return Survey(bench, [each for each in displays if each not in unused], unused)
    for display in displays if not bench.runaway else ():
        display.doubts += _unseen(display, bench, displays)
    return Survey(bench, displays, [])


def _findings(questions: Sequence[Question], bench: Bench, asked: list[Answers]) -> list[Finding]:
    """Those of the code, then of the tables, then of the run by itself."""
    found: list[Finding] = []
    for question in [*questions, *tables_of(bench)]:
        if not _is_answered(question, found, questions):
            found += (with_live_lines(f, bench) for f in findings_of(question, bench, asked))
    found = list(filter(_is_telling, [*found, *_spoilt_tables(found, asked)]))
    counts = counts_of(bench, values_too=not any(each.is_on_pins for each in found))
    return found + [count for count in counts if not _is_explained(count, found)]


def _is_telling(finding: Finding) -> bool:
    """Numbers that merely stand together are about digits only if nearly all of them fit."""
    is_written = finding.question.role is Role.WRITTEN and finding.channel != PINS
    return not is_written or len(finding.fits[0].wrong) < 2


def _spoilt_tables(found: Sequence[Finding], asked: Sequence[Answers]) -> Iterator[Finding]:
    """Tables that show digits as they are written, and not as their types hold them."""
    for written in (each for each in found if each.question.role is Role.WRITTEN):
        for answers in (each for each in asked if each.question.role is Role.TABLE):
            is_known = any(each.question is answers.question for each in found)
            if answers.question.at == written.question.at and answers.turns and not is_known:
                turns = {d: answers.turns[k] for d, k in written.keys.items() if k in answers.turns}
                yield replace(written, question=answers.question, turns=turns).with_hookup(
                    written.hookup
                )


def _is_answered(
    question: Question, found: Sequence[Finding], questions: Sequence[Question]
) -> bool:
    """Whether a statement was followed to the pins already, as part of its function."""
    if not isinstance(question, Statement):
        return False
    return any(
        (finding.channel == PINS or isinstance(question, Branches))
        and not _has_a_sibling(question, finding.question, questions)
        and finding.question.at.holds(question.at)
        and finding.spans[question.site.subject.at] > SHARED_PIECES
        and finding.keys[0] in (0, "0", ord("0"))
        for finding in found
    ) or (isinstance(question, Branches) and any(f.question.at == question.at for f in found))


def _has_a_sibling(question: Statement, function: Question, questions: Sequence[Question]) -> bool:
    """Whether the function reads the same table for another value too, as for tens and units."""

    def tables(each: Statement) -> set[str]:
        reads = (node for node in each.site.path[-1].walk() if isinstance(node, p.Index))
        return {p.root_name(node) for node in reads if node.index is each.site.subject}

    inside = (x for x in questions if x.role is Role.STATEMENT and function.at.holds(x.at))
    return question.role is Role.STATEMENT and any(
        isinstance(other, Statement)
        and tables(other) & tables(question)
        and signature(other.site.subject) != signature(question.site.subject)
        for other in inside
    )


def _is_explained(count: Finding, found: Sequence[Finding]) -> bool:
    if count.channel == PINS:
        lines = count.hookup.all_lines
        return any(f.is_on_pins and len(lines & f.hookup.all_lines) > 3 for f in found)
    return any(share_code(count, finding) for finding in found)


def _foreign(display: Display, displays: Sequence[Display]) -> set[Span]:
    """The digits' code of the other displays that drive its pins."""
    lines = {line for each in display.findings if each.is_on_pins for line in each.hookup.all_lines}
    others = (f for each in displays if each is not display for f in each.findings)
    return {at for f in others if f.is_on_pins and f.hookup.all_lines & lines for at in f.own}


def _breakdowns(bench: Bench) -> Iterator[Doubt]:
    """What ends the run, or keeps it from going on."""
    if bench.runaway:
        yield Doubt(Why.STUCK, bench.runaway.at)
    if bench.crash:
        yield Doubt(Why.MISUSE, bench.crash.at)


def _is_unused(display: Display, bench: Bench, displays: Sequence[Display]) -> bool:
    """Nothing names it; or the run goes round for ever, with another's digits and not its own."""
    if not bench.is_whole or _has_run(display, bench):
        return False
    if bench.repeats and display.table.own and any(_has_run(x, bench) for x in displays):
        return True
    return display.is_dead_code(bench) and not any(each.in_run for each in display.judgements)


def _has_run(display: Display, bench: Bench) -> bool:
    return any(node.at in display.table.own for m in bench.moments[1:] for node in m.seen)


def _unseen(display: Display, bench: Bench, displays: Sequence[Display]) -> Iterator[Doubt]:
    """The program has run, and no display has shown a digit."""
    question = display.outermost.question
    has_a_display = bench.has_loop and len(bench.made_outputs) >= len(SEGMENTS)
    keys = [key_of(each.values[0]) for each in bench.requests.get(question.name, [])]
    is_followed = bench.is_whole and not (bench.unmodelled or bench.lost or UNKNOWN in keys)
    if bench.list_as_number and UNKNOWN in keys:
        yield Doubt(Why.JUNK, bench.list_as_number.at)
    elif bench.overrun and (bench.overrun.is_sure or bench.overrun.node.names & display.names):
        yield Doubt(Why.OVERRUN, bench.overrun.node.at)
    elif has_a_display and displays == [display] and display.is_dead_code(bench):
        yield Doubt(Why.NEVER_CALLED, question.at)
    elif is_followed and bench.made_outputs and (why := _why_dark(display, bench, displays)):
        yield Doubt(why, question.at)


def _why_dark(display: Display, bench: Bench, displays: Sequence[Display]) -> Why | None:
    callees = display.outermost.question.callees
    if not display.is_on_pins:
        own, has_a_reader = display.table.own, display.table.question.role > Role.WRITTEN
        is_waiting = (
            has_a_reader
            and bench.board.inputs.are_read
            and not any(node.at in own for node in bench.ran - bench.set_up)
        )
        return None if is_waiting or any(each.is_on_pins for each in displays) else Why.NOT_ON_PINS
    if callees and not bench.mentions(callees):
        return Why.NEVER_CALLED
    # Pins that the run lacks were made up, for an object that it makes too late to be asked.
    is_made_up = display.outermost.hookup.all_lines.isdisjoint(bench.made_outputs)
    is_elsewhere = is_made_up and _has_run(display, bench)
    return None if bench.board.inputs.are_read or is_elsewhere else Why.NEVER_LIT
