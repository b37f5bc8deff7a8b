"""Trials: one finding's question, put again to edited copies of its program."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from rejilla.segments.firmware import limits
from rejilla.segments.firmware.asking.candidates import questions_of
from rejilla.segments.firmware.asking.counting import Positions, count_on
from rejilla.segments.firmware.asking.findings import Finding, refitted
from rejilla.segments.firmware.asking.fitting import SHAPES, fit_of
from rejilla.segments.firmware.asking.questions import Question, Role, contexts_of
from rejilla.segments.firmware.asking.tables import tables_of
from rejilla.segments.firmware.judging.faults import Flaw, Judgement
from rejilla.segments.firmware.judging.judge import judge
from rejilla.segments.firmware.limits import Budget
from rejilla.segments.firmware.program import Program
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import Turn, look_of
from rejilla.segments.firmware.source import Edit
from rejilla.segments.firmware.syntax.languages import Unit

SPARE_STEPS = 500  # For an ask or a run in which an edit lets a loop go on.
Errors = frozenset[tuple[int | None, object]]  # A digit, and a segment, a doubt or `Absence.GONE`.


class Absence(Enum):
    GONE = auto()  # An edit must not mend a digit by never showing it.


class Outcome(NamedTuple):
    """What a program does, with some edits or none."""

    errors: Errors
    judgement: Judgement
    bench: Bench

    @property
    def finding(self) -> Finding:
        return self.judgement.finding


def wrong_bits(judgement: Judgement) -> Errors:
    """Each digit's wrong segments, or in a strip of LEDs its wrong lamps."""
    hookup, found = judgement.finding.hookup, set[tuple[int | None, object]]()
    for fault in judgement.faults:
        lamps = list(hookup.wrong_lines(fault.frame, fault.wanted)) if hookup.is_a_strip else []
        found.update((fault.digit, each) for each in lamps or fault.errors)
    return frozenset(found)


def errors_of(judgement: Judgement) -> Errors:
    return wrong_bits(judgement) | {(doubt.digit, doubt.why) for doubt in judgement.doubts}


class Trials:
    """The `base` edits are part of every trial, and `judgement` is of the program with them."""

    def __init__(
        self, unit: Unit, bench: Bench, judgement: Judgement, base: Sequence[Edit] = ()
    ) -> None:
        self.unit, self.bench, self.judgement, self._base = unit, bench, judgement, list(base)
        self.finding, self.errors, faults = (
            judgement.finding,
            errors_of(judgement),
            judgement.faults,
        )
        self._wrong = {fault.digit for fault in faults}
        self.is_of_the_set_up = any(f.flaw in (Flaw.NO_OUTPUT, Flaw.SHIFT_PIN) for f in faults)
        self.is_of_no_digit = self._wrong == {None} and not self.is_of_the_set_up
        is_counted = self.finding.question.role is Role.COUNT
        self._needs_run = is_counted or any(fault.run_steps for fault in faults)
        self._left, self._steps = limits.TRIALS, self._steps_to_run()
        is_sure = any(not fault.tentative for fault in faults) and self.finding.hookup.all_lines
        self._budget = bench.budget if is_sure else Budget(limits.STEPS_ON_SUSPICION, bench.budget)
        is_one_shape = len(faults) == 1 and faults[0].flaw is not Flaw.NO_OUTPUT
        self.is_wired_for_sure = is_one_shape and all(self.finding.hookup.lines)

    def _steps_to_run(self) -> int:
        """Enough to show the faults again, and to come to the call that the asks copy."""
        bench = self.bench
        if self._needs_run:
            return max((f.run_steps or bench.last_news for f in self.judgement.faults), default=0)
        contexts = contexts_of(bench.requests.get(self.finding.question.name, []))
        steps = [x.step for x in contexts[self.finding.way :][:1] if x.values[1:] or x.this]
        steps += (moment.step for moment in bench.moments[:3] if self.is_of_the_set_up)
        return max(steps, default=0)

    @property
    def can_go_on(self) -> bool:
        return self._left > 0 and self._budget.steps > 0

    def outcome(
        self, edits: Sequence[Edit], *, may_rewire: bool, in_full: bool = False
    ) -> Outcome | None:
        """None if the edited code does not parse, cannot be followed, or is plainly no better."""
        self._left -= 1
        self._budget.spend(sum(file.at.length() for file in self.unit.files) // 2)
        program, budget = self.unit.edited([*self._base, *edits]), Budget(limits.STEPS_A_PROGRAM)
        steps = self._steps and self._steps * 5 // 4 + SPARE_STEPS
        steps = limits.STEPS_A_RUN if in_full else steps
        found = self._tried(program, budget, steps, may_rewire) if program else None
        self._budget.spend(limits.STEPS_A_PROGRAM - budget.steps)
        if not found:
            return None
        judgement, has_run = self._as_excused(judge(*found)), self._needs_run or in_full
        if not self._counts_alike(*found):
            return None
        errors = errors_of(judgement) | {(d, Absence.GONE) for d in self._gone(judgement, in_full)}
        if not (has_run or self.is_of_the_set_up):  # Only a run shows what is of no one digit.
            errors = frozenset(each for each in errors if each[0] is not None)
        return Outcome(errors, judgement, found[1])

    def _as_excused(self, after: Judgement) -> Judgement:
        excused = self.judgement.excused
        after.faults = [each for each in after.faults if excused.get(each.digit) != each.sight]
        after.doubts += (each for each in self.judgement.doubts if each.digit in excused)
        return after

    def _counts_alike(self, finding: Finding, bench: Bench) -> bool:
        """Whether the run shows the digits that it did, but for those that are to be mended."""
        old, new = self.finding.hookup, finding.hookup
        end = self.bench.overrun.moment if self.bench.overrun else None
        moments = zip(self.bench.moments[:end], bench.moments, strict=False)
        for before, after in moments if finding.is_on_pins and all(old.lines) else ():
            was, now = old.sight(before.levels), new.sight(after.levels)
            if not before.exact or was.is_junk:
                break
            is_lost = was.digit is not None and now.digit not in (was.digit, *self._wrong - {None})
            if (is_lost and (now.digit is not None or None in self._wrong)) or (
                now.unknown and not was.unknown
            ):
                return False
        return True

    def _gone(self, after: Judgement, in_full: bool) -> set[int]:
        before, shown = self.judgement, set[int]()
        if in_full or (self.is_of_the_set_up and not after.in_run):
            shown |= before.in_run
        if self._needs_run:
            shown.update(digit for digit in self._wrong if digit is not None)
        if self._needs_run and None in self._wrong and len(after.in_run) < (10 if in_full else 3):
            shown.update(range(10))  # A count must not be mended by making it stand still.
        return shown - after.in_run | before.shows.keys() - after.shows.keys()

    def _tried(
        self, program: Program, budget: Budget, steps: int, may_rewire: bool
    ) -> tuple[Finding, Bench] | None:
        old = self.finding.question
        question = old if isinstance(old, Positions) else _named(old, questions_of(program))
        bench = Bench(program, budget, question.watches() if question else (), steps)
        bench.most_steps = min(bench.most_steps, 2 * self.bench.longest_ask + SPARE_STEPS)
        if self._knows_less(bench):
            return None
        question = question or _named(old, tables_of(bench))
        finding = self._asked(question, bench, may_rewire) if question else None
        return (finding, bench) if finding else None

    def _knows_less(self, after: Bench) -> bool:
        """An edit must not mend a fault by hiding it in what cannot be worked out."""
        before = self.bench
        was_exact = before.is_exact or (self._needs_run and None in self._wrong)
        hides_pins = before.knows_modes > after.knows_modes or bool(after.lost) > bool(before.lost)
        is_stuck = bool(after.limits) > bool(before.limits) and not after.moments
        return hides_pins or is_stuck or (was_exact and not after.is_exact)

    def _asked(self, question: Question, bench: Bench, may_rewire: bool) -> Finding | None:
        old = self.finding
        if isinstance(question, Positions) and not old.keys:
            return count_on(question, bench, old.hookup)
        ways, turns = question.ways(bench), dict[int, Turn]()
        for digit in sorted(old.keys, key=lambda digit: digit not in self._wrong):
            if turn := ways[min(old.way, len(ways) - 1)](old.keys[digit]):
                turns[digit] = turn
                if self._is_worse(digit, turn, may_rewire) or self._is_unchanged(turns):
                    return None
        return self._fitted(replace(old, question=question, turns=turns), may_rewire)

    def _fitted(self, again: Finding, may_rewire: bool) -> Finding | None:
        old, fit = self.finding.fits[0], fit_of(self.finding.hookup, again.frames)
        if fit.wrong and may_rewire and (rewired := refitted(again)):
            is_inverted = rewired.hookup.active != old.hookup.active and old.hookup.all_lines
            is_odd = old.is_usual and not rewired.fits[0].is_usual
            is_another = (
                0
                < len(old.hookup.all_lines)
                < 2 * len(old.hookup.all_lines - rewired.hookup.all_lines)
            )
            return None if is_inverted or is_odd or is_another else rewired
        # A wrong 6, 7 or 9 is held to the font that it had, unless it has come right in another.
        fit = fit._replace(font=old.font) if fit.wrong else fit
        is_no_worse = old.hookup.all_lines and (
            set(fit.wrong) <= set(old.wrong) or not self._needs_run
        )
        return replace(again, fits=[fit]) if is_no_worse else None

    def _is_worse(self, digit: int, turn: Turn, may_rewire: bool) -> bool:
        """Whether an ask has a new wrong segment, which no other hookup could explain."""
        hookup, frames = self.finding.hookup, turn.frames.get(self.finding.channel, [])
        if digit > 9 or (turn.stop and turn.stop.limit):
            return digit < 10
        known = {each for wrong, each in self.errors if wrong == digit}
        was_judged = digit in self.finding.frames and digit in self.judgement.shows
        for frame in frames if was_judged and not hookup.is_a_strip else ():
            sight = hookup.sight(frame)
            is_reordered = len(sight.lit) in map(len, SHAPES[digit])
            if may_rewire and (is_reordered or frame.keys() != hookup.all_lines):
                return False
            if any(known.issuperset(sight.errors(shape)) for shape in SHAPES[digit]):
                return False
        return was_judged and bool(frames) and not hookup.is_a_strip and not self._needs_run

    def _is_unchanged(self, turns: Mapping[int, Turn]) -> bool:
        """Whether the wrong digits, which are asked for first, all look as they did."""

        def look(turn: Turn) -> object:
            return list(map(look_of, turn.frames.get(old.channel, []))), bool(turn.overrun)

        old = self.finding
        if self._needs_run or self.is_of_the_set_up or turns.keys() != self._wrong:
            return False
        return all(d in old.turns and look(turn) == look(old.turns[d]) for d, turn in turns.items())


def _named(old: Question, questions: Iterable[Question]) -> Question | None:
    return next((question for question in questions if question.name == old.name), None)
