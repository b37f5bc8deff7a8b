"""What looks like a fault, and may be meant: a blanked zero, a guard, a letter, another code.

The program is not asked what it means, so these are never called wrong, and never changed.
"""

from collections.abc import Sequence
from dataclasses import replace

from rejilla.segments.firmware.asking.counting import NEAR
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.questions import Role
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import (
    SIGNS,
    Fault,
    Flaw,
    Judgement,
    is_deliberate,
    own_code,
)
from rejilla.segments.firmware.running.outputs import CALLS
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import SEGMENTS

FEWEST_SEEN = 5  # Digits of a run, for it to show that the others are not wanted.
FEWEST_RECODED = 4
LAST_LETTER, LETTER_P = 15, "abefg"
EXCESS = 3


def excused(judgement: Judgement, inner: Sequence[Finding]) -> Judgement:
    """`inner` are the findings whose code this one runs, such as its table."""
    result = replace(judgement, faults=[], doubts=[*judgement.doubts], remarks=[*judgement.remarks])
    for fault in judgement.faults:
        if turn_off := _detour(fault, judgement, inner):
            is_unasked = fault.digit not in result.in_run and len(result.in_run) >= FEWEST_SEEN
            told = result.remarks if is_unasked or fault.digit == 0 else result.doubts
            told.append(Doubt(Why.DETOUR, turn_off, fault.digit))
        elif _is_an_overlay(fault, judgement, inner):
            result.doubts.append(Doubt(Why.SOMETIMES, fault.at, fault.digit))
        elif (_are_signs(judgement) and not fault.tentative) or _is_recoded(fault, judgement):
            result.doubts.append(Doubt(Why.SOMETHING_ELSE, fault.at, fault.digit))
        else:
            result.faults.append(fault)
    result.excused = {
        each.digit: each.sight for each in judgement.faults if each not in result.faults
    }
    return result


def _detour(fault: Fault, judgement: Judgement, inner: Sequence[Finding]) -> Span | None:
    """Where the code goes another way than for sound digits, and leaves a right entry unread."""
    finding, digit = judgement.finding, fault.digit
    if (
        digit is None
        or not finding.keys
        or digit not in finding.turns
        or not is_deliberate(fault.sight)
    ):
        return None
    entries = set[Span]().union(*(each.own for each in inner))
    ran = {node.at for node in finding.turns[digit].seen}
    own = {
        at
        for x in inner
        if digit in x.frames and digit not in x.fits[0].wrong
        for at in own_code(x, digit)
    }
    right = (turn for d, turn in finding.turns.items() if d < 10 and d not in finding.fits[0].wrong)
    ways = [{node.at for node in turn.seen} - entries for turn in right]
    if not own or own <= ran or not ways or fault.flaw is Flaw.OVERRUN:
        return None
    differences = (ran - entries - set.union(*ways)) | (set.intersection(*ways) - ran)
    return min(differences, default=None)


def _is_an_overlay(fault: Fault, judgement: Judgement, inner: Sequence[Finding]) -> bool:
    """A right entry that is changed only at times, such as by an underline while a key is down."""
    turn = judgement.finding.turns.get(fault.digit or 0)
    has_entry = any(fault.digit in x.frames and fault.digit not in x.fits[0].wrong for x in inner)
    was_seen_so = any(doubt.why is Why.SOMETIMES for doubt in judgement.doubts)
    may_be_so = turn is not None and turn.reads_inputs and fault.digit not in judgement.in_run
    return fault.flaw is Flaw.SHAPE and has_entry and (was_seen_so or may_be_so)


def _are_signs(judgement: Judgement) -> bool:
    """Whole other signs for the 0 or the last keys, such as P for a lift's ground floor."""
    faults = [each for each in judgement.faults if not each.tentative]
    if not all(each.flaw is Flaw.SHAPE and each.sight.lit in SIGNS for each in faults):
        return False
    last = {each.digit for each in judgement.faults} - {0}
    if last == {LAST_LETTER}:
        return [each.sight.lit for each in faults] == [LETTER_P]
    are_at_the_ends = last == set(range(10 - len(last), 10))
    signs = (each for each in faults if each.sight.lit or each.digit == 0)
    return are_at_the_ends and any(len(each.errors) > NEAR for each in signs)


def _is_recoded(fault: Fault, judgement: Judgement) -> bool:
    """Whether the keys past 9 show digits of their own too, as in two's complement."""
    finding = judgement.finding
    frames = ((d, turn.frames.get(finding.channel)) for d, turn in finding.turns.items() if d > 9)
    shown = {(key, finding.hookup.sight(some[-1]).digit) for key, some in frames if some}
    odd = {digit for key, digit in shown if digit not in (None, key - 10)}
    later = (node.at for d, turn in finding.turns.items() if d > 9 for node in turn.seen)
    has_own_code = any(at not in finding.spans for at in later)
    is_alone = len(judgement.faults) <= 2 and fault.sight.digit is not None
    counts_hours = fault.digit == 0 and (11, 1) in shown  # Its first key stands for twelve.
    return is_alone and has_own_code and (len(odd) >= FEWEST_RECODED or counts_hours)


def are_halves(one: Finding, other: Finding) -> bool:
    """Whether each lights just the segments that the other leaves dark, to save current."""
    bad = one.fits[0].bad, other.fits[0].bad
    return one.hookup == other.hookup and all(bad) and sorted("".join(bad)) == list(SEGMENTS)


def as_a_caller(judgement: Judgement, called: Sequence[Finding]) -> Judgement:
    """Code that passes the digit on may have its own reasons to show a blank or something else.

    The code that it calls is judged too, so what is left open here is only remarked on.
    """
    chosen = [
        fault
        for fault in judgement.faults
        if fault.digit is not None and (fault.tentative or _is_chosen(fault, called))
    ]
    if len(chosen) == 1 and chosen[0].digit and chosen[0].digit in judgement.in_run:
        chosen = []  # One digit of a count, and not its zero, is a slip.
    kept = {None, *judgement.excused}
    doubts = [x for x in judgement.doubts if x.digit in kept or x.why is Why.SOMETIMES]
    remarks = [Doubt(Why.DETOUR, judgement.finding.question.at, each.digit) for each in chosen]
    remarks += (each for each in judgement.doubts if each not in doubts)
    faults = [fault for fault in judgement.faults if fault not in chosen]
    return replace(judgement, faults=faults, doubts=doubts, remarks=remarks)


def _is_chosen(fault: Fault, called: Sequence[Finding]) -> bool:
    """A 1 that shows as a 7 was spoilt on its way, if the 1's own code ran for it."""
    ran = {node.at for node in fault.seen}
    owns = (set(own_code(finding, fault.digit or 0)) for finding in called)
    is_spoilt = fault.sight.digit is not None and any(own and own <= ran for own in owns)
    return is_deliberate(fault.sight) and not is_spoilt


def as_doubts(judgement: Judgement, why: Why) -> Judgement:
    doubts = [Doubt(why, fault.at, fault.digit) for fault in judgement.faults]
    return replace(judgement, faults=[], doubts=[*judgement.doubts, *doubts])


def is_another_code(faults: Sequence[Fault]) -> bool:
    """Whether the digits are shuffled, as in Gray's code, rather than shifted or reversed."""
    pairs = [(f.digit, f.sight.digit) for f in faults if f.digit is not None]
    moved = [(asked, shown) for asked, shown in pairs if shown is not None]
    is_shuffled = len({shown for _, shown in moved}) == len(moved) >= FEWEST_RECODED
    is_regular = any(len({(a + sign * b) % 10 for a, b in moved}) == 1 for sign in (1, -1))
    return is_shuffled and not is_regular and all(is_deliberate(fault.sight) for fault in faults)


def may_be_in_parts(finding: Finding) -> bool:
    """Whether it is only what some calls were last given, which may not be all that lights."""
    is_passed = CALLS in finding.channel or any(x.unmodelled for x in finding.turns.values())
    return is_passed and finding.question.role > Role.TABLE and not finding.is_on_pins


def is_excess_3(faults: Sequence[Fault]) -> bool:
    shown = {fault.digit: fault.sight.digit for fault in faults}
    return all(shown.get(digit + EXCESS) == digit for digit in range(10 - EXCESS))
