"""A display's faults, each with its cause, and the edits that are shown to do no harm."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import Answers, Finding, plain_keys
from rejilla.segments.firmware.asking.fitting import Fit, Hookup, Sight, usual_fit_of_a_few
from rejilla.segments.firmware.asking.questions import Circuit, Parameter, Role
from rejilla.segments.firmware.asking.sites import constant_of
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import Fault, Flaw, Judgement, are_out_of_place
from rejilla.segments.firmware.judging.intent import (
    as_doubts,
    is_another_code,
    is_excess_3,
    may_be_in_parts,
)
from rejilla.segments.firmware.judging.judge import judge
from rejilla.segments.firmware.mending.causes import Change, Mending, mending
from rejilla.segments.firmware.mending.edits import spots_of
from rejilla.segments.firmware.mending.harm import new_pins
from rejilla.segments.firmware.mending.spots import EditKind
from rejilla.segments.firmware.mending.suspicion import likeliest
from rejilla.segments.firmware.mending.trials import Trials
from rejilla.segments.firmware.program import Items
from rejilla.segments.firmware.running.bench import Bench, Request
from rejilla.segments.firmware.running.frames import PINS, RESULT, Turn, look_of
from rejilla.segments.firmware.source import Edit, Span
from rejilla.segments.firmware.syntax.languages import Unit
from rejilla.segments.font import SEGMENTS, STANDARD

UNWIRED = Fit(
    Hookup(((),) * len(SEGMENTS), "high"), "standard", tuple(range(10)), SEGMENTS, 0, False
)
MOST_SENDERS = 2
FEWEST_LINES = 5  # A sender that writes fewer is not meant for a display.
_DARK = (Why.NEVER_CALLED, Why.NEVER_LIT, Why.NOT_ON_PINS)
_ON_THE_WAY = (EditKind.TOKEN, EditKind.NAME, EditKind.EXPRESSION, EditKind.TYPE, EditKind.PREFIX)


class Blame(NamedTuple):
    """The place of one slip, the faults that it gives, and the change that mends them, if found."""

    at: Span
    faults: Sequence[Fault]
    change: Change | None = None
    rival: Change | None = None
    shares_a_pin: bool = False


@dataclass
class Explanation:
    """`is_safe` if the `edits` mend every fault and change nothing else."""

    display: Display
    judgements: list[Judgement] = field(default_factory=list)
    blames: list[Blame] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    is_safe: bool = True


def explained(display: Display, unit: Unit, bench: Bench) -> Explanation:
    explainer = _Explainer(display, unit, bench)
    if any(judgement.faults for judgement in display.judgements):
        explainer.explain(display.judgements)
    elif not explainer.blame_a_sender():
        explainer.result.judgements = display.judgements
        explainer.blame_the_run()
    return explainer.result


class _Explainer:
    def __init__(self, display: Display, unit: Unit, bench: Bench) -> None:
        self.display, self.unit, self.bench = display, unit, bench
        self.result = Explanation(display)

    def explain(self, judgements: Sequence[Judgement]) -> None:
        self.result.judgements = [
            self._mended(each) if each.faults else each for each in judgements
        ]

    def _mending(self, trials: Trials, kinds: Container[EditKind] = tuple(EditKind)) -> Mending:
        spots = spots_of(self.unit.source, trials.bench, trials.judgement, self.display.table)
        return mending(trials, [spot for spot in spots if spot.kind in kinds])

    @property
    def _blamed(self) -> set[int | None]:
        return {fault.digit for blame in self.result.blames for fault in blame.faults}

    def _mended(self, judgement: Judgement) -> Judgement:
        result = self.result
        trials = Trials(self.unit, self.bench, judgement, result.edits)
        if result.edits and (left := trials.outcome([], may_rewire=not trials.is_wired_for_sure)):
            trials = Trials(self.unit, left.bench, left.judgement, result.edits)
        if all(fault.digit in self._blamed for fault in trials.judgement.faults):
            # Another finding of the display has had these faults already.
            result.is_safe &= not (trials.judgement.faults and result.edits)
            return _without_tentative(judgement, self._blamed)
        found = self._mending(trials)
        is_lost = _wakes_dead_code(found, trials.finding) and not _is_a_key(found, self.bench)
        if not is_lost and all(fault.tentative for fault in judgement.faults):
            return _without_tentative(judgement, set())
        is_shuffled = not (found.is_whole and found.is_safe) and is_another_code(judgement.faults)
        if is_shuffled or (not found.is_whole and is_excess_3(judgement.faults)):
            return as_doubts(judgement, Why.SOMETHING_ELSE)
        has_all_lines = all(judgement.finding.hookup.lines)
        is_proven = found.is_whole and found.is_safe and has_all_lines
        if may_be_in_parts(judgement.finding) and not is_proven and self._is_its_own_table:
            return as_doubts(judgement, Why.IN_PART)
        return self._recorded(trials, found, judgement)

    @property
    def _is_its_own_table(self) -> bool:
        """Whether no table has the patterns whole, as they are written."""
        return self.display.table.question.role is not Role.TABLE

    def _recorded(self, trials: Trials, found: Mending, judgement: Judgement) -> Judgement:
        result, is_alone = self.result, found.is_whole and len(found.changes) == 1
        if is_alone and _shows_the_real_hookup(found.changes[0], judgement.finding):
            redrawn = judge(judgement.finding.with_hookup(found.changes[0].hookup), trials.bench)
            judgement = redrawn if redrawn.faults else trials.judgement
        result.blames += _blames(found, judgement.faults, trials.finding)
        if not found.is_whole:
            left = [fault for fault in judgement.faults if fault.digit not in self._blamed]
            result.blames += _unmended(trials, left)
        result.edits += (change.edit for change in found.changes if found.is_whole)
        result.is_safe &= found.is_safe and not found.rival
        return judgement

    def blame_a_sender(self) -> bool:
        """The digits' code is right, and the pins show nothing like them. Is one slip between?"""
        senders = sorted(self.display.senders, key=_nearness)
        channels = ((each, _channel_of(each, self.bench)) for each in senders)
        suspects = [(each, channel) for each, channel in channels if channel is not None]
        for answers, channel in suspects[:MOST_SENDERS]:
            trials = Trials(self.unit, self.bench, _as_all_wrong(answers, channel, self.bench))
            found = self._mending(trials, _ON_THE_WAY if channel == PINS else [EditKind.TYPE])
            if found.is_whole:
                self.result.judgements = [self._recorded(trials, found, trials.judgement)]
                self.display.doubts = [x for x in self.display.doubts if x.why not in _DARK]
                return True
            is_decoder = isinstance(answers.question, Circuit) and channel == PINS
            if is_decoder and (fit := usual_fit_of_a_few(trials.finding.frames)):
                self.explain([judge(replace(trials.finding, fits=[fit]), self.bench)])
                return True
        driving = (
            each for each, channel in suspects if channel == PINS and _drives_a_display(each)
        )
        if sender := next(driving, None):
            self.display.doubts.append(Doubt(Why.NOT_ON_PINS, sender.question.at))
        return False

    def blame_the_run(self) -> None:
        """A whole program that waits for nothing, and never comes to its digits."""
        display, bench, own = self.display, self.bench, self.display.own
        is_dead = bool(own) and not any(node.at in own for m in bench.moments for node in m.seen)
        is_dead = is_dead and sum(n > 1 for n in bench.run_outputs.rises.values()) < FEWEST_LINES
        is_closed = bench.is_whole and not (bench.board.inputs.are_read or bench.unmodelled)
        whys = _DARK if bench.has_shown_all else [Why.NEVER_CALLED]
        if is_dead and is_closed and any(doubt.why in whys for doubt in display.doubts):
            at = bench.moments[-1].at.at if display.is_on_pins else display.doubts[0].at
            at = display.senders[0].question.at if display.senders else at
            fault = Fault(None, Flaw.NEVER_LIT, Sight(""), "", {}, set(), at)
            self.result.blames.append(Blame(at, [fault]))
            self.result.is_safe, display.doubts = False, []


def _without_tentative(judgement: Judgement, proven: set[int | None]) -> Judgement:
    open_ones = [f for f in judgement.faults if f.tentative and f.digit not in proven]
    doubts = [Doubt(Why.NO_CODE, fault.at, fault.digit) for fault in open_ones]
    faults = [fault for fault in judgement.faults if fault not in open_ones]
    return replace(judgement, faults=faults, doubts=[*judgement.doubts, *doubts])


def _blames(found: Mending, faults: Sequence[Fault], old: Finding) -> Iterator[Blame]:
    """Each change with the digits that it mends, unless it leaves them half mended."""
    for change in found.changes:
        digits = {digit for digit, _ in change.mends}
        mended = [fault for fault in faults if fault.digit in digits]
        is_done = digits.isdisjoint(fault.digit for fault in change.outcome.judgement.faults)
        is_shared = not all(old.hookup.lines) and _names_a_new_pin(change, old)
        if found.is_whole and not (mended and found.changes[1:]):
            mended = list(faults)
        if mended and (found.is_whole or is_done):
            yield Blame(change.edit.at, mended, change, found.rival, is_shared)


def _wakes_dead_code(found: Mending, old: Finding) -> bool:
    """Whether one edit leads to code for a digit that seemed to have none, so that it was meant."""
    if (
        not found.is_whole
        or found.changes[1:]
        or found.changes[0].kind in (EditKind.PLACE, EditKind.TYPE)
    ):
        return False
    edited, spans = found.changes[0].edit.at, found.changes[0].outcome.finding.spans
    return any(at not in old.spans and not at.holds(edited) for at in spans)


def _is_a_key(found: Mending, bench: Bench) -> bool:
    """Whether the label to change also stands in a list, as in a keypad's map, and so may come."""
    change, nodes = found.changes[0], bench.program.nodes
    labels = {constant_of(node) for node in nodes if node.at == change.edit.at} - {None}
    entries = (item for node in nodes if isinstance(node, Items) for item in node.items)
    return change.kind is EditKind.LABEL and not labels.isdisjoint(map(constant_of, entries))


def _shows_the_real_hookup(change: Change, old: Finding) -> bool:
    """Whether the faults are better told in the mended hookup. A pin that was made up is not."""
    if not old.hookup.all_lines:
        return True
    return not change.hookup.only_adds_to(old.hookup) and not _names_a_new_pin(change, old)


def _names_a_new_pin(change: Change, old: Finding) -> bool:
    return bool(new_pins(change.edit, old, change.outcome.finding))


def _unmended(trials: Trials, faults: Sequence[Fault]) -> Iterator[Blame]:
    """One or two faults may well be two slips, and more are one."""
    for group in [list(faults)] if len(faults) > 2 else [[fault] for fault in faults]:
        judgement = replace(trials.judgement, faults=group)
        yield Blame(
            group[0].at if are_out_of_place(group) else likeliest(judgement, trials.bench), group
        )


def _as_all_wrong(answers: Answers, channel: str, bench: Bench) -> Judgement:
    """Answers that fit no hookup, as a judgement that edits can be tried on."""
    keys, way = plain_keys(answers.turns), answers.question.ways(bench)[answers.way]
    turns = {digit: turn for digit, key in keys.items() if (turn := way(key))}
    faults = [
        Fault(digit, Flaw.SHAPE, Sight(""), STANDARD[digit], {}, turn.seen, answers.question.at)
        for digit, turn in turns.items()
        if digit < 10
    ]
    finding = Finding(answers.question, answers.way, channel, keys, turns, [UNWIRED])
    return Judgement(finding, faults=faults)


def _nearness(answers: Answers) -> tuple[bool, bool, int]:
    """The innermost function first, by the argument that the run varies."""
    size = len({node for turn in answers.turns.values() for node in turn.seen})
    is_later = isinstance(answers.question, Parameter) and answers.question.place > 0
    return is_later, answers.question.role is not Role.FUNCTION, size


def _channel_of(answers: Answers, bench: Bench) -> str | None:
    """Where a sender ought to show digits, if all that it does was followed."""
    turns = [turn for turn in answers.turns.values() if not turn.overrun] or answers.turns.values()
    requests = bench.requests.get(answers.question.name, [])
    if not turns or not _is_asked_as_usual(answers, requests) or any(map(_is_obscure, turns)):
        return None
    is_made_up = not requests and len(answers.question.ways(bench)) > 1
    if _drives_a_display(answers) and not is_made_up:
        return PINS
    is_set_up = bench.is_exact and len(bench.made_outputs) > 2 and not bench.unmodelled
    if requests and is_set_up and not any(turn.reads_inputs for turn in turns):
        return PINS
    return RESULT if all(RESULT in turn.frames for turn in turns) else None


def _is_asked_as_usual(answers: Answers, requests: Sequence[Request]) -> bool:
    """In the first way, and with numbers, or with texts if that is what the run gives it."""
    are_numbers = all(isinstance(key, int) and key < 16 for key in answers.turns)
    takes_texts = bool(requests) and isinstance(requests[0].values[0], str)
    return not answers.way and are_numbers != takes_texts


def _is_obscure(turn: Turn) -> bool:
    """Whether it was not followed, or may show a digit in parts, one after another."""
    looks = {look_of(frame) for frame in turn.frames[PINS] if frame}
    return bool(turn.guess or turn.unmodelled) or len(looks) > 2


def _drives_a_display(answers: Answers) -> bool:
    frames = [turn.frames[PINS][-1] for turn in answers.turns.values()]
    fewest = 3 if len(set(map(look_of, frames))) >= FEWEST_LINES else FEWEST_LINES
    return any(
        len(frame) >= fewest and all(x.bit is not None or x.undefined for x in frame.values())
        for frame in frames
    )
