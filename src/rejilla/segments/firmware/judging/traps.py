"""Code that is nearly always a slip, though every digit that is asked for comes out right."""

import re
from collections.abc import Iterator
from itertools import combinations, islice

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import SHAPES, Hookup
from rejilla.segments.firmware.asking.sites import constant_of
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import Judgement
from rejilla.segments.firmware.judging.refusals import refusals
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS
from rejilla.segments.firmware.running.outputs import Line, LineKind
from rejilla.segments.firmware.running.values import key_of
from rejilla.segments.firmware.source import Source, Span
from rejilla.segments.font import SEGMENTS


def traps(display: Display, bench: Bench, source: Source) -> Iterator[Doubt]:
    if display.seems_right:
        yield from _two_wirings(display)
        yield from (doubt for each in display.judgements for doubt in _falling(each))
        yield from _slips_of_counting(display, bench)
        yield from _unseen_digits(display, bench)
        yield from _short_lists(display, bench)
        yield from _tables_in_flash(display, source)
        yield from (Doubt(Why.MISUSE, at) for at in islice(refusals(display, bench, source), 1))


def _falling(judgement: Judgement) -> Iterator[Doubt]:
    """One case shows its digit for a while, and then runs on into the next case."""
    finding = judgement.finding
    lasts = {d: t.frames[PINS][-1] for d, t in finding.turns.items() if PINS in t.frames and d < 10}
    falling = [
        digit
        for digit, last in lasts.items()
        if (shown := finding.hookup.sight(last).digit) in lasts.keys() - {digit}
        and judgement.shows.get(digit) in SHAPES[digit]
        and (following := _own_nodes(finding, shown or 0))
        and finding.turns[digit].seen.issuperset(following)
    ]
    if len(falling) == 1 and finding.own:
        yield Doubt(Why.FALLS_THROUGH, judgement.place(falling[0]))


def _own_nodes(finding: Finding, digit: int) -> list[p.Node]:
    calls = (node for node in finding.turns[digit].seen if isinstance(node, p.Call | p.Assign))
    return [node for node in calls if node.at in finding.own]


def _two_wirings(display: Display) -> Iterator[Doubt]:
    """One place of a multiplexed display is inverted, or has its bits in another order."""
    findings = (
        each.finding for each in display.judgements if each.finding.is_on_pins and each.in_run
    )
    for one, other in combinations(findings, 2):
        first, second = _on_one_chip(one.hookup), _on_one_chip(other.hookup)
        is_one_chain = first.is_shifted and _devices(first) == _devices(second)
        share_lines = first.all_lines == second.all_lines or is_one_chain
        if share_lines and first != second and one.question is not other.question:
            yield Doubt(Why.TWO_WIRINGS, max(one.question.at, other.question.at))


def _on_one_chip(hookup: Hookup) -> Hookup:
    """The chips of a chain of shift registers are wired alike."""
    lines = (tuple(x._replace(number=x.number % 8) for x in some) for some in hookup.lines)
    return hookup._replace(lines=tuple(lines)) if hookup.is_shifted else hookup


def _devices(hookup: Hookup) -> set[str]:
    return {line.device for line in hookup.all_lines}


def _unseen_digits(display: Display, bench: Bench) -> Iterator[Doubt]:
    """A display of one place has no leading zero to blank, and no need to hurry through digits."""
    finding = display.outermost
    lines = finding.hookup.all_lines
    has_one_place = len(bench.run_outputs.levels.keys() - lines) <= 1  # Its point.
    if not (has_one_place and bench.is_whole) or finding.hookup.is_shifted:
        return
    asked = {key_of(each.values[0]) for each in bench.requests.get(finding.question.name, [])}
    if not asked.issuperset(finding.keys.get(digit) for digit in range(10)):
        return
    sights = {finding.hookup.sight(moment.levels) for moment in bench.moments}
    shown = {sight.digit for sight in sights if sight.lit}
    may_be_scanned = any(len(sight.lit) == 1 for sight in sights)
    if shown <= {None} and not may_be_scanned:
        yield Doubt(Why.NEVER_LIT, finding.question.at)
    elif shown == set(range(1, 10)):
        yield Doubt(Why.NEVER_SHOWN, finding.question.at, 0)


def _short_lists(display: Display, bench: Bench) -> Iterator[Doubt]:
    """C fills the end of a list of pins with a 0."""
    finding = display.outermost
    for node in (
        bench.program.nodes if Line(LineKind.PIN, "", 0) in finding.hookup.all_lines else ()
    ):
        match node:
            case p.Declare(type=p.ArrayOf(size=p.Constant() as size), value=p.Items(items=items)):
                is_read = any(item.at in finding.spans for item in items)
                if is_read and len(items) + 1 == constant_of(size) == len(SEGMENTS):
                    yield Doubt(Why.SHORT_LIST, node.at)


def _tables_in_flash(display: Display, source: Source) -> Iterator[Doubt]:
    is_avr = re.search(r"<avr/|\b(?:DDR|PORT)[A-D]\b", source.plain)
    if is_avr and not re.search(r"pgm_read|_P\b", source.plain):
        start = display.table.question.at.start
        declaration = source.plain.rfind(";", 0, start) + 1
        if (word := source.plain.rfind("PROGMEM", declaration, start)) >= 0:
            yield Doubt(Why.IN_FLASH, Span(word, word))


def _slips_of_counting(display: Display, bench: Bench) -> Iterator[Doubt]:
    """What explains a run that misses some digit."""
    if len(set[int]().union(*(each.in_run for each in display.judgements))) == 10:
        return
    yield from _assignments_in_tests(bench)
    yield from _unused_digits(display, bench)
    if bench.shared_counter:
        yield Doubt(Why.SHARED_COUNTER, bench.shared_counter.at)


def _assignments_in_tests(bench: Bench) -> Iterator[Doubt]:
    """Such as `if (n = 10)`."""
    for test in (node.test for node in bench.program.nodes if isinstance(node, p.If)):
        is_plain = isinstance(test, p.Assign) and not test.op
        if is_plain and constant_of(test.children[1]) is not None and test in bench.ran:
            yield Doubt(Why.ASSIGNS, test.at)


def _unused_digits(display: Display, bench: Bench) -> Iterator[Doubt]:
    """The function that shows the digits has one parameter, and reads another variable."""
    place = display.outermost.question.at
    for node in bench.program.nodes:
        match node:
            case p.Function(parameters=(only,)) if node.at.holds(place) and node.body in bench.ran:
                is_called = bench.mentions({node.name}) and bench.is_whole
                if is_called and only.name and only.name not in node.body.names:
                    yield Doubt(Why.IGNORES_ITS_DIGIT, only.at)
