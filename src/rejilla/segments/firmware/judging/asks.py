"""Judging what each digit shows when it is asked for.

What the run did outweighs an ask, which may have left out what a caller does first.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.counting import NEAR
from rejilla.segments.firmware.asking.fitting import Sight
from rejilla.segments.firmware.asking.questions import Circuit
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import (
    SIGNS,
    Flaw,
    Judgement,
    View,
    is_deliberate,
    is_right,
    shapes_of,
)
from rejilla.segments.firmware.judging.visits import Visit, Visits
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS, Turn
from rejilla.segments.firmware.running.outputs import Levels
from rejilla.segments.font import SEGMENTS

FEWEST_LETTERS = 3  # If fewer of A to F are there, the keys past 9 mean something else.
CAPITALS = {0xB: 8, 0xD: 0}  # A font of capitals draws both as these digits. One alone is a slip.
MOST_DIGITS, FEWEST_MISSED = 7, 5


class Asks:
    """It adds to `result`."""

    def __init__(self, result: Judgement, bench: Bench, visits: Visits) -> None:
        self.result, self.bench, self.visits = result, bench, visits
        self.finding, self.hookup = result.finding, result.finding.hookup
        self._missed: set[int] = set()  # The run asks for them, and the display stays dark.
        self._lost: set[int] = set()  # Or it comes to show anything else for them.

    def judge(self) -> None:
        for digit in range(10):
            turn = self.finding.turns.get(digit) or Turn()
            view = self._asked(digit, turn)
            if not self._by_the_run(digit, turn, view):
                self._by_the_ask(digit, turn, view)
        self._letters()
        result = self.result
        if (
            len(self._missed) >= FEWEST_MISSED
            and self._missed == result.in_run
            and not result.faults
        ):
            result.doubts.append(Doubt(Why.NEVER_LIT, self.finding.question.at))
        elif len(self._lost) >= FEWEST_MISSED and not result.faults:
            result.doubts.append(Doubt(Why.MISSED, self.finding.question.at))

    def _asked(self, digit: int, turn: Turn) -> View:
        return View(*self._nearest(turn.frames.get(self.finding.channel, []), digit), turn.seen)

    def _nearest(self, frames: Sequence[Levels], digit: int) -> tuple[Sight, Levels]:
        def distance(each: tuple[Sight, Levels]) -> tuple[int, int]:
            errors = min(len(each[0].errors(shape)) for shape in shapes_of(digit))
            return errors + len(each[0].unknown), len(each[0].unwritten)

        return min(((self.hookup.sight(frame), frame) for frame in frames or [{}]), key=distance)

    @cached_property
    def _writes_all(self) -> bool:
        """Whether most digits have written all seven pins by the time that they show."""
        turns = ((d, turn) for d, turn in self.finding.turns.items() if d < 10)
        sights = [self._nearest(x.frames[PINS], d)[0] for d, x in turns if PINS in x.frames]
        return 2 * sum(not sight.unwritten for sight in sights) > len(sights)

    @cached_property
    def _only_lights(self) -> bool:
        """Whether most digits put no segment out."""
        sights = map(self.hookup.sight, self.finding.frames.values())
        return sum(len(x.lit + x.unwritten) == len(SEGMENTS) for x in sights) >= MOST_DIGITS

    def _by_the_run(self, digit: int, turn: Turn, asked: View) -> bool:
        """Whether the run's own visits settle it."""
        visits, result = self.visits.of(digit), self.result
        if not visits:
            return False
        result.in_run.add(digit)
        views = [(visit, View(*self._nearest(visit.frames, digit), turn.seen)) for visit in visits]
        visits, shown = zip(*self._less_erasures(views, digit), strict=True)
        are_right = [is_right(view.sight, digit) for view in shown]
        is_settled = is_right(asked.sight, digit) and not (asked.sight.unwritten or turn.stop)
        for visit, view in zip(visits, shown, strict=True):
            if visit.request.exact and self._is_spoilt(view.sight, visit, digit, is_settled):
                self._spoilt(digit, asked, visit, view, at_times=is_settled or any(are_right))
                return True
        if all(are_right):
            result.accept(digit, shown[0])
            if asked.sight.unwritten and self._writes_all:
                result.remark(Why.RELIES_ON_ORDER, digit)
        elif all(visit.request.exact for visit in visits):
            self._note_its_absence(digit, turn, visits[-1], shown)
        return all(are_right)

    def _note_its_absence(self, digit: int, turn: Turn, last: Visit, shown: Sequence[View]) -> None:
        """The run asked for this very digit each time, and did not always show it."""
        are_right = [is_right(view.sight, digit) for view in shown]
        if not are_right[-1] and (_changes_its_table(turn) or not any(are_right)):
            self._lost.add(digit)
            was_there = is_right(self.hookup.sight(last.request.after), digit)
            if digit and was_there and shown[-1].sight.digit is not None:
                self.result.doubt(Why.SOMETHING_ELSE, digit)
        if {view.sight for view in shown} == {Sight("")}:
            self._missed.add(digit)

    def _less_erasures(
        self, views: list[tuple[Visit, View]], digit: int
    ) -> list[tuple[Visit, View]]:
        """Code that draws a digit may also put it out, when it is given other arguments."""
        drawing = [visit.settings for visit, view in views if is_right(view.sight, digit)]
        kept = [(v, view) for v, view in views if view.sight.lit or v.settings in drawing]
        if drawing and len(kept) < len(views):
            self.result.remark(Why.ERASED, digit)
        return kept if drawing else views

    def _spoilt(self, digit: int, asked: View, visit: Visit, view: View, *, at_times: bool) -> None:
        """A digit that is wrong only `at_times` may have something laid over it on purpose."""
        result, turn = self.result, self.finding.turns.get(digit) or Turn()
        flaw = self._flaw_in_the_run(digit, turn, asked.sight, view)
        is_overlaid = flaw is Flaw.SHAPE and at_times and not asked.sight.unwritten
        if is_overlaid and not digit and is_deliberate(view.sight):
            result.accept(digit, view._replace(sight=Sight(result.wanted(digit))))
            result.remark(Why.DETOUR, digit)  # Such as a leading zero.
        elif is_overlaid:
            result.shows[digit] = view.sight.lit
            result.doubt(Why.SOMETIMES, digit)
        elif is_right(asked.sight, digit):  # Only the run shows the fault.
            view = view._replace(seen=turn.seen | visit.seen)
            result.reject(digit, flaw, view, run_steps=visit.end)
        else:
            result.reject(digit, flaw, view)

    def _flaw_in_the_run(self, digit: int, turn: Turn, asked: Sight, view: View) -> Flaw:
        is_stale = set(view.sight.errors(asked.lit)) & set(asked.unwritten)
        shows_nothing_new = is_stale or not view.sight.lit
        if shows_nothing_new and self._has_no_code(digit) and not is_right(asked, digit):
            return _flaw(turn, view, Flaw.NO_CODE)
        return _flaw(turn, view, Flaw.LEFTOVER if is_stale else Flaw.SHAPE)

    def _is_spoilt(self, shown: Sight, visit: Visit, digit: int, is_settled: bool) -> bool:
        if is_right(shown, digit) or (shown.unknown and not shown.is_junk):
            return False
        if is_settled:  # The program has gone on to show something else, or has not sent it yet.
            return visit.has_written and not is_deliberate(shown)
        was_there = is_right(self.hookup.sight(visit.request.after), digit)
        return not (was_there and is_deliberate(shown))

    def _by_the_ask(self, digit: int, turn: Turn, view: View) -> None:
        result, sight = self.result, view.sight
        is_good = is_right(sight, digit)
        if self._has_no_code(digit) and not (is_good and view.frame):
            self._without_code(digit, turn, view)
        elif turn.stop and not turn.overrun and not (is_good and not sight.unwritten):
            result.doubt(Why.NOT_FOLLOWED, digit, turn.stop.at)
        elif sight.unknown and not sight.is_junk:
            result.doubt(Why.UNKNOWN, digit)
        elif is_good and not (sight.unwritten and self._writes_all):
            result.accept(digit, view)
            if sight.unwritten:
                result.remark(Why.TAKEN_AS_DARK, digit)
        else:
            self._not_as_wanted(digit, turn, view)

    def _not_as_wanted(self, digit: int, turn: Turn, view: View) -> None:
        result, sight = self.result, view.sight
        is_dark = is_right(sight, digit)  # If the pins that it leaves alone are.
        is_called = self.bench.mentions(self.finding.question.callees)
        if unknown := turn.guess or turn.lost:
            result.doubt(Why.DEPENDS, digit, unknown)
        elif not sight.unwritten or set(sight.errors(result.wanted(digit))) - set(sight.unwritten):
            result.reject(digit, _flaw(turn, view, Flaw.SHAPE), view)
        elif (is_called and (is_dark or self._writes_all)) or not (
            self._writes_all or self._only_lights
        ):
            result.doubt(Why.RELIES_ON_ORDER, digit)
        elif is_dark:
            left = sight._replace(lit="".join(sorted({*sight.lit, *sight.unwritten})))
            result.reject(digit, Flaw.LEFTOVER, view._replace(sight=left))
        else:
            result.reject(digit, Flaw.SHAPE, view)

    def _has_no_code(self, digit: int) -> bool:
        """Whether the key is past a table's end, or gets only what any other key would."""
        turns = self.finding.turns
        if digit not in turns or not turns[digit].seen or turns[digit].overrun:
            return True
        if self._writes_all and not any(turns[digit].frames[PINS]) and not turns[digit].stop:
            return True
        # Three bits of input make a 9 of the 1, which still has its code.
        alias = digit + 8 if isinstance(self.finding.question, Circuit) else digit
        others = (turn for key, turn in turns.items() if key not in (digit, alias))
        has_own_code = 2 * len(self.finding.own) > len(turns)
        return has_own_code and any(turns[digit].seen <= other.seen for other in others)

    def _without_code(self, digit: int, turn: Turn, view: View) -> None:
        """A program need not have a 0 or a 9, but one that skips a digit has lost it."""
        result, sight = self.result, view.sight
        right = self.finding.frames.keys() - self.finding.fits[0].wrong
        coded = [each for each in range(10) if each in right or not self._has_no_code(each)]
        is_inside = min(coded, default=10) < digit < max(coded, default=0)
        is_near = len(sight.errors(result.wanted(digit))) <= NEAR and len(sight.lit) > 1
        is_a_default = len(coded) < 9 and is_deliberate(sight)  # And not the last digit's `else`.
        is_a_slip = is_near and sight.digit is None and not (sight.unknown or is_a_default)
        is_decoder = isinstance(self.finding.question, Circuit) and coded == list(range(9))
        flaw = _flaw(turn, view, Flaw.SHAPE if is_a_slip else Flaw.NO_CODE)
        if (
            is_inside
            or is_a_slip
            or is_decoder
            or sum(not each.tentative for each in result.faults) > 1
        ):
            result.reject(digit, flaw, view)
        elif self.visits.leave_out(digit):
            result.remark(Why.NEVER_ASKED, digit)
        else:
            result.reject(digit, flaw, view, tentative=True)

    def _letters(self) -> None:
        """A to F, if the code is meant to have them."""
        views = {
            digit: self._asked(digit, turn)
            for digit, turn in self.finding.turns.items()
            if digit > 9 and not (turn.overrun or turn.stop or turn.guess)
        }
        right = {digit for digit, view in views.items() if is_right(view.sight, digit)}
        are_capitals = all(k in views and views[k].sight.digit == v for k, v in CAPITALS.items())
        right |= CAPITALS.keys() if are_capitals else set()
        there = right | _one_place_out(views, right)
        if len(there) < FEWEST_LETTERS:
            return
        if are_capitals:
            self.result.remarks.append(Doubt(Why.CAPITALS, self.result.place(0xB)))
        for digit, view in views.items():
            if digit in right:
                self.result.accept(digit, view)
            elif _is_meant_as_a_letter(digit, view.sight, there):
                if self.visits.leave_out(digit):
                    self.result.remark(Why.UNUSED_LETTER, digit)
                else:
                    self.result.reject(digit, Flaw.SHAPE, view)


def _changes_its_table(turn: Turn) -> bool:
    """Whether it updates an entry in place, as `table[n] >>= 1` does."""
    updates = (node for node in turn.seen if isinstance(node, p.Assign) and node.op)
    return any(isinstance(each.target, p.Index) for each in updates)


def _flaw(turn: Turn, view: View, otherwise: Flaw) -> Flaw:
    return Flaw.OVERRUN if turn.overrun else Flaw.JUNK if view.sight.is_junk else otherwise


def _one_place_out(views: Mapping[int, View], right: set[int]) -> set[int]:
    """The keys that show the letter next to their own, if those go on from the right ones."""
    for step in (1, -1):
        moved = {d for d, view in views.items() if d + step < 16 and is_right(view.sight, d + step)}
        if min(moved, default=0) == max(right, default=9) + 1:
            return moved
    return set()


def _is_meant_as_a_letter(digit: int, sight: Sight, there: set[int]) -> bool:
    is_near = len(sight.errors(shapes_of(digit)[0])) <= NEAR
    is_among_them = digit < max(there) and sight.lit not in SIGNS
    return not sight.unknown and (digit in there or is_near or is_among_them)
