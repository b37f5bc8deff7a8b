"""Judging a finding: its asks first, then what the run shows by itself, then the pins."""

from collections.abc import Set

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.counting import Count, Shown, counted
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import Sight
from rejilla.segments.firmware.asking.questions import Family, Role
from rejilla.segments.firmware.asking.sites import constant_of
from rejilla.segments.firmware.judging import pins
from rejilla.segments.firmware.judging.asks import Asks
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import (
    LETTER_SHAPES,
    SIGNS,
    Fault,
    Flaw,
    Judgement,
    View,
    own_code,
)
from rejilla.segments.firmware.judging.visits import Visits
from rejilla.segments.firmware.numbers import CHAR
from rejilla.segments.firmware.running.bench import QUIET_STEPS, Bench
from rejilla.segments.firmware.running.board import REPEATED_ENTRY
from rejilla.segments.firmware.running.values import key_of, whole
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import SEGMENTS

LARGEST_SMALL_INT = (1 << 15) - 1
MOST_STRAYS = 2  # More shapes that are no digit are a text or an animation.


def judge(finding: Finding, bench: Bench, foreign: Set[Span] = frozenset()) -> Judgement:
    """`foreign` is the digits' code of other displays, which may drive the same pins."""
    result, visits = Judgement(finding), Visits(finding, bench)
    runs = finding.is_on_pins or finding.question.role is Role.COUNT
    count = counted(bench, finding.channel, finding.hookup) if runs else Count()
    count = count.without(foreign - finding.own)
    if finding.keys:
        Asks(result, bench, visits).judge()
    if not result.faults:
        _replaced(result, bench, count)
    _shown(result, count)
    if not result.faults:
        _skipped(result, bench, count, visits)
    if not finding.keys:
        _never_shown(result, bench, count)
    if finding.is_on_pins:
        _overrun(result, bench)
        _dead_segments(result, bench)
        if at := pins.bad_shift_pin(finding, bench):
            result.faults.append(Fault(None, Flaw.SHIFT_PIN, Sight(""), "", {}, bench.ran, at))
        else:
            result.doubts += pins.hazards(finding, bench)
    if not result.faults:
        _strays(result, count)
        _junk(result, bench)
        _never_put_out(result, bench)
    return result


def _replaced(result: Judgement, bench: Bench, count: Count) -> None:
    """The pauses that show something else than their place in the count calls for."""
    for digit, shown in count.replaced.items():
        may_be_chance = bench.board.inputs.are_read and digit in count.sound
        if (
            result.finding.keys
            and shown.sight.digit is not None
            and _was_asked(shown, result, bench)
        ):
            if not may_be_chance:
                result.doubt(Why.SOMETHING_ELSE, digit, shown.moment.at)
        elif shown.moment.exact and not (may_be_chance and shown.sight.digit is not None):
            view = View(shown.sight, shown.frame, shown.moment.seen)
            result.reject(
                digit, Flaw.SHAPE, view, run_steps=max(bench.last_news, shown.moment.step)
            )
        elif not result.finding.keys and digit not in count.sound:
            result.doubt(Why.DEPENDS, digit, shown.moment.at)


def _was_asked(shown: Shown, result: Judgement, bench: Bench) -> bool:
    """Whether the program chose the digit that it shows, as from a stored number."""
    requests = bench.requests.get(result.finding.question.name, [])
    keys = [key_of(each.values[0]) for each in requests if each.step <= shown.moment.step]
    digit, ran = shown.sight.digit or 0, {node.at for node in shown.moment.seen}
    is_asked_here = any(map(result.finding.question.at.holds, ran))
    is_read_elsewhere = not is_asked_here and not ran.isdisjoint(own_code(result.finding, digit))
    return is_read_elsewhere or keys[-1:] in ([], [result.finding.keys[digit]])


def _shown(result: Judgement, count: Count) -> None:
    is_only_powered = count.sound.keys() == {8}  # As pins may be that were only made outputs.
    for digit, shown in count.sound.items() if not is_only_powered else ():
        if digit not in result.shows or count.replaced:
            result.sound.append(shown.moment.seen)
        result.in_run.add(digit)
        result.shows.setdefault(digit, shown.sight.lit)


def _skipped(result: Judgement, bench: Bench, count: Count, visits: Visits) -> None:
    excused = {each.digit for each in result.remarks if each.why is Why.NEVER_ASKED}
    for digit in sorted(count.skipped.keys() - excused):
        result.doubt(Why.SKIPPED, digit, count.skipped[digit].moment.at)
    if isinstance(question := result.finding.question, Family):
        for digit, function in question.functions.items():
            if visits.leave_out(digit) and not bench.mentions({function.name}):
                result.doubt(Why.NEVER_SHOWN, digit, function)


def _never_shown(result: Judgement, bench: Bench, count: Count) -> None:
    """A count may well start at 1, if it shows nothing that might be a spoilt 0."""
    judged = {*result.shows, *(doubt.digit for doubt in result.doubts)}
    is_plain = bench.is_whole and not (count.others or count.has_repeats)
    for digit in sorted(set(range(10)) - judged):
        (result.remark if is_plain and not digit else result.doubt)(Why.NEVER_SHOWN, digit)


def _overrun(result: Judgement, bench: Bench) -> None:
    """The run reads past a table on its way to the display."""
    if not bench.overrun or any(fault.flaw is Flaw.OVERRUN for fault in result.faults):
        return
    finding, (node, place, is_sure) = result.finding, bench.overrun
    moments = bench.moments[max(0, place - 1) : place + 1]
    sight = finding.hookup.sight(moments[-1].levels if bench.moments[place:] else {})
    is_usual = any(turn.overrun is node for digit, turn in finding.turns.items() if digit < 10)
    is_shown = sight.is_junk or (node.at in finding.spans and not is_usual)
    if is_shown and is_sure and not _depends_on_the_board(bench):
        seen = {node}.union(*(each.seen for each in moments))
        steps = QUIET_STEPS + max((each.step for each in moments), default=0)
        result.faults.append(Fault(None, Flaw.OVERRUN, sight, "", {}, seen, node.at, steps))
    elif is_shown or is_sure:
        result.doubts.append(Doubt(Why.OVERRUN, node.at))


def _depends_on_the_board(bench: Bench) -> bool:
    """Whether the size of an `int` matters, or the sign of a `char` outside Arduino."""
    sums = (node for node in bench.ran if isinstance(node, p.Binary))
    keys = [whole(each.values[0]) or 0 for some in bench.requests.values() for each in some]
    counts_bytes = any(
        isinstance(x.left, p.SizeOf) and constant_of(x.right) in (2, 4) for x in sums
    )
    has_chars = any(isinstance(x, p.Declare) and x.type is CHAR for x in bench.ran)
    may_lack_a_sign = has_chars and not bench.machine.globals.find(REPEATED_ENTRY)
    is_negative = min(keys, default=0) < 0 and may_lack_a_sign
    return counts_bytes or is_negative or max(keys, default=0) > LARGEST_SMALL_INT


def _dead_segments(result: Judgement, bench: Bench) -> None:
    finding, wrong = result.finding, {fault.digit for fault in result.faults}
    dead = set(pins.dead_segments(finding, bench))
    for digit, shape in list(result.shows.items()):
        if digit < 10 and digit not in wrong and dead & set(shape):
            sight = Sight("".join(segment for segment in shape if segment not in dead))
            seen = finding.turns[digit].seen if digit in finding.turns else set()
            view = View(sight, finding.frames.get(digit, {}), seen)
            result.reject(digit, Flaw.NO_OUTPUT, view)


def _strays(result: Judgement, count: Count) -> None:
    """Shapes that are no digit and no sign. Many of them are a text or an animation."""
    strays = [shown for shape, shown in count.others.items() if shape not in SIGNS]
    if len(count.sound) == 10 and not result.finding.is_on_pins:
        result.remarks += (Doubt(Why.OTHER_VALUES, _writer_of(shown)) for shown in strays[:1])
        return
    others = count.others.keys() - {shape for shapes in LETTER_SHAPES for shape in shapes}
    suspects = [
        x for x in strays if len(others) <= MOST_STRAYS or _is_for_a_digit(x, result, count)
    ]
    told = result.doubts if any(shown.moment.exact for shown in suspects) else result.remarks
    for shown in (suspects or strays)[:1]:
        told.append(Doubt(Why.STRAY, _writer_of(shown), shape=shown.sight.lit))


def _is_for_a_digit(shown: Shown, result: Judgement, count: Count) -> bool:
    """Whether it comes from a digit's own code, or is one of many that take turns with digits."""
    finding, shape = result.finding, shown.sight.lit
    if finding.hookup.is_shifted or len(shape) < 2:
        return False  # The bits may still be going in, or one segment be running round.
    is_from_an_entry = finding.keys and any(node.at in finding.own for node in shown.moment.seen)
    takes_turns = shape in count.among_digits and len(count.among_digits - SIGNS) > MOST_STRAYS
    return bool(is_from_an_entry or takes_turns)


def _junk(result: Judgement, bench: Bench) -> None:
    """The run puts on the display what has no defined value, such as an unset variable."""
    lines = result.finding.hookup.all_lines if result.finding.is_on_pins else set()
    levels = (m.levels.get(line) for m in bench.moments if m.exact for line in lines)
    junk = min((level.writer.at for level in levels if level and level.undefined), default=None)
    if junk and not bench.overrun:
        result.doubts.append(Doubt(Why.JUNK, junk))


def _never_put_out(result: Judgement, bench: Bench) -> None:
    """Only a fragment may leave the clearing to code that was not seen."""
    assumed = [each for each in result.remarks if each.why is Why.TAKEN_AS_DARK]
    finding = result.finding
    frames = (x for turn in finding.turns.values() for x in turn.frames.get(finding.channel, []))
    bits = {level.bit for frame in frames for level in frame.values()}
    if bench.has_loop and len(assumed) > len(SEGMENTS) and len(bits) == 1:
        result.doubts.append(Doubt(Why.NEVER_PUT_OUT, result.finding.question.at))


def _writer_of(shown: Shown) -> Span:
    fresh = [level.writer.at for level in shown.frame.values() if level.writer in shown.moment.seen]
    return min(fresh, default=shown.moment.at.at)
