"""The proof of a fix: a whole fresh run shows every digit, and all else is as it was."""

from collections.abc import Sequence
from itertools import groupby

from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.judging.faults import Flaw, Judgement
from rejilla.segments.firmware.mending.trials import Outcome, Trials
from rejilla.segments.firmware.program import Assign, Call, Jump, Node, root_name
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.outputs import Levels, Line, LineKind
from rejilla.segments.firmware.source import Edit, Span
from rejilla.segments.font import SEGMENTS


def is_harmless(trials: Trials, edits: Sequence[Edit], *, moves_entries: bool) -> bool:
    before = Outcome(trials.errors, trials.judgement, trials.bench)
    after = trials.outcome(edits, may_rewire=not trials.is_wired_for_sure, in_full=True)
    if not after or after.judgement.faults or not after.errors <= before.errors:
        return False
    old, new = before.finding, after.finding
    harms = (
        # Nothing says that a wire goes to a pin which the program never made an output.
        any(new_pins(edit, old, new) - before.bench.made_outputs.keys() for edit in edits),
        # A pin must not be mended by hiding that it needs a mode.
        new.hookup.all_lines & before.bench.need_modes.keys() - after.bench.need_modes.keys(),
        len(after.bench.machine.losses) > len(before.bench.machine.losses),
        # A digit would now lean on the one before, in code that did not.
        _unwritten(new) - _unwritten(old) and len(_unwritten(old)) < len(SEGMENTS),
        _has_a_pin_to_spare(before),
        _takes_a_busy_pin(before, new),
        _idles(before, after, edits),
        _picks_a_digit(before, edits),
        _still_shows_a_fault(before, after),
        not (moves_entries or keeps_other_lines(before.judgement, new)),
        not (moves_entries or _keeps_other_keys(before, new, edits)),
        not _runs_agree(before, after.bench, old.hookup.all_lines | new.hookup.all_lines),
    )
    return not any(harms)


def _has_a_pin_to_spare(before: Outcome) -> bool:
    """Whether the set-up has an output left over: then the writes may be what is one place out."""
    if not any(fault.flaw is Flaw.NO_OUTPUT for fault in before.judgement.faults):
        return False
    made, lines = before.bench.made_outputs, before.finding.hookup.all_lines
    makers = {made[line] for line in lines & made.keys()}
    return any(maker in makers and line not in lines for line, maker in made.items())


def _takes_a_busy_pin(before: Outcome, new: Finding) -> bool:
    """A lost segment is likelier on an output that no digit writes, than on the point's."""
    frames = before.finding.frames.values()
    levels = ({each[line].bit for each in frames if line in each} for line in new.hookup.all_lines)
    was_steady = [len(some) == 1 for some in levels]
    is_one_lost = 0 < sum(was_steady) < len(was_steady) // 2
    pins = {line for line in before.bench.made_outputs if line.kind is LineKind.PIN}
    return is_one_lost and bool(pins.difference(*frames))


def _still_shows_a_fault(before: Outcome, after: Outcome) -> bool:
    """Whether a wrong shape is still seen at some pause, before or after the right one."""
    faults = (each for each in before.judgement.faults if each.flaw is not Flaw.NO_OUTPUT)
    bad = {fault.sight.lit for fault in faults if fault.sight.lit and fault.sight.digit is None}
    sights = (after.finding.hookup.sight(each.levels) for each in after.bench.moments)
    return after.finding.is_on_pins and any(sight.lit in bad for sight in sights)


def new_pins(edit: Edit, old: Finding, new: Finding) -> set[Line]:
    """The pin that an edit names, if no segment had it."""
    named = {Line(LineKind.PIN, "", int(edit.text))} if edit.text.isdecimal() else set()
    return named & new.hookup.all_lines - old.hookup.all_lines


def _idles(before: Outcome, after: Outcome, edits: Sequence[Edit]) -> bool:
    """Whether some statement that ran now never does, which is as bad as deleting it."""

    def statements(outcome: Outcome) -> set[Span]:
        turns = (turn for turn in outcome.finding.turns.values() if not turn.guess)
        moments = (each for each in outcome.bench.moments if each.exact)
        seen = set[Node]().union(*(each.seen for each in turns), *(each.seen for each in moments))
        return {node.at for node in seen if isinstance(node, Call | Assign | Jump)}

    still = statements(after) | {node.at for node in after.bench.ran}
    lost = (at for at in statements(before) - still if at.length())
    return any(not any(at.holds(edit.at) for edit in edits) for at in lost)


def _picks_a_digit(before: Outcome, edits: Sequence[Edit]) -> bool:
    """Nothing says what was meant by `show(10)`, where the table ends at 9."""
    is_no_digit = any(fault.digit is None for fault in before.judgement.faults)
    calls = (node for node in before.bench.ran if isinstance(node, Call) and is_no_digit)
    callees = before.finding.question.callees
    given = {x.at for call in calls if root_name(call.function) in callees for x in call.arguments}
    return any(edit.at in given and edit.text.isdecimal() for edit in edits)


def _unwritten(finding: Finding) -> set[tuple[int, str]]:
    sights = ((digit, finding.hookup.sight(frame)) for digit, frame in finding.frames.items())
    return {(digit, segment) for digit, sight in sights for segment in sight.unwritten}


def _others(frame: Levels, segments: set[Line]) -> set[tuple[Line, int | None]]:
    """The levels of the lines that are no segment, and that do not carry them."""
    if any(line.kind is LineKind.SHIFT for line in segments):
        return set()
    return {(line, level.bit) for line, level in frame.items() if line not in segments}


def keeps_other_lines(before: Judgement, new: Finding) -> bool:
    """Each digit leaves the lines that are no segment as it did, or else as a sound digit does."""
    old, wrong = before.finding.frames, {fault.digit for fault in before.faults}
    segments = before.finding.hookup.all_lines | new.hookup.all_lines
    usual = [_others(frame, segments) for digit, frame in old.items() if digit not in wrong]
    for digit in old.keys() & new.frames.keys():
        was, now = _others(old[digit], segments), _others(new.frames[digit], segments)
        levels = dict(was)
        is_kept = all(
            levels[line] in (bit, None) if line in levels else line.kind is LineKind.VALUE
            for line, bit in now
        )
        if usual and not is_kept and now not in usual:
            return False
    return True


def _keeps_other_keys(before: Outcome, new: Finding, edits: Sequence[Edit]) -> bool:
    """An edit of one digit's code does not reach the keys past 9, but for a last `else`'s."""
    old, wrong = before.finding, {fault.digit for fault in before.judgement.faults}
    is_own = all(any(at.holds(edit.at) for at in old.own) for edit in edits)
    if not is_own or (wrong == {9} and before.judgement.faults[0].sight.lit):
        return True

    def look(finding: Finding, key: int) -> list[str]:
        frames = finding.turns[key].frames.get(old.channel, []) if key in finding.turns else []
        return [old.hookup.sight(frame).lit for frame in frames]

    # A key that showed the lost digit had its label by mistake.
    lost = [[fault.wanted] for fault in before.judgement.faults if fault.flaw is Flaw.NO_CODE]
    keys = (key for key in old.turns if key > 9 and key not in wrong)
    return all(look(old, key) in (look(new, key), *lost) for key in keys)


def _runs_agree(before: Outcome, after: Bench, segments: set[Line]) -> bool:
    """The pins that are no segments go through the same states."""
    ports = {line.device for line in segments if line.kind is LineKind.PORT}

    def states(bench: Bench) -> list[object]:
        others = (_others(moment.levels, segments) for moment in bench.moments)
        elsewhere = ({each for each in some if each[0].device not in ports} for some in others)
        return [state for state, _ in groupby(elsewhere)]

    went_too_far = any(fault.digit is None for fault in before.judgement.faults)
    return went_too_far or all(
        a == b for a, b in zip(states(before.bench), states(after), strict=False)
    )
