"""A run that nobody asked for digits: what each pause shows, and what its place calls for.

A program may count as it likes. But where it counts steadily, a pause between a 5 and a 7 stands
for a 6, whatever it shows.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import Finding, findings_of
from rejilla.segments.firmware.asking.fitting import (
    SHAPES,
    Hookup,
    Sight,
    fit_of,
    fits_of,
    hookups_of_a_set,
)
from rejilla.segments.firmware.asking.questions import Question, Role, Way
from rejilla.segments.firmware.program import Rules
from rejilla.segments.firmware.running.bench import Bench, Moment
from rejilla.segments.firmware.running.frames import PINS, Key, Turn, look_of
from rejilla.segments.firmware.running.outputs import Levels, Line, LineKind
from rejilla.segments.firmware.source import Span

SUPPORT = 3  # Neighbours in step that hold a pause to a digit.
NEAR = 2  # Segments by which a slip may change a shape.
MOST_POSITIONS = 24
DIRECTIONS = (1, -1)


class Shown(NamedTuple):
    sight: Sight
    frame: Levels
    moment: Moment
    is_repeat: bool = False  # Other code shows the shape of the pause before.


@dataclass
class Count:
    """`replaced` has the pauses that show something else than their place calls for."""

    sound: dict[int, Shown] = field(default_factory=dict)
    replaced: dict[int, Shown] = field(default_factory=dict)
    skipped: dict[int, Shown] = field(default_factory=dict)
    others: dict[str, Shown] = field(default_factory=dict)  # By their shapes.
    among_digits: set[str] = field(default_factory=set)  # Other shapes, each between two digits.
    has_repeats: bool = False

    def without(self, code: Set[Span]) -> "Count":
        """The same, less the wrong shapes that this code gave."""

        def is_kept(shown: Shown) -> bool:
            return code.isdisjoint(node.at for node in shown.moment.seen)

        replaced = {digit: each for digit, each in self.replaced.items() if is_kept(each)}
        others = {shape: each for shape, each in self.others.items() if is_kept(each)}
        return replace(self, replaced=replaced, others=others)


def frames_of(bench: Bench, channel: str) -> list[tuple[Levels, Moment]]:
    if channel == PINS:
        return [(moment.levels, moment) for moment in bench.moments]
    return bench.sent.get(channel, [])


def counted(bench: Bench, channel: str, hookup: Hookup) -> Count:
    lines, sights, pauses = hookup.all_lines, dict[object, Sight](), list[Shown]()
    for frame, moment in frames_of(bench, channel):
        look = tuple(map(frame.get, lines))
        sight = sights[look] = sights.get(look) or hookup.sight(frame)
        is_known = not sight.unknown and not (sight.unwritten and hookup.leans_on_a_port(frame))
        if sight.lit and is_known and any(look):
            pauses.append(Shown(sight, frame, moment))
    shown, count = _without_repeats(pauses), Count()
    count.has_repeats = any(each.is_repeat for each in shown)
    digits = [each.sight.digit for each in shown]
    is_steady = _is_steady(digits)
    for place, each in enumerate(shown):
        held = _held_to(each, digits, place) if is_steady else None
        if held is not None:
            count.replaced.setdefault(held, each)
        elif (digit := digits[place]) is None:
            count.others.setdefault(each.sight.lit, each)
            if 0 < place < len(digits) - 1 and None not in (digits[place - 1], digits[place + 1]):
                count.among_digits.add(each.sight.lit)
        else:
            count.sound.setdefault(digit, each)
    if is_steady:
        count.skipped = {digit: shown[place] for digit, place in _gaps(digits)}
    return count


def _without_repeats(pauses: Sequence[Shown]) -> list[Shown]:
    """Each shape once in a row; or twice, if more code shows it than shows the others."""
    groups = []
    for _, group in groupby(pauses, key=lambda each: each.sight.lit):
        by_code: dict[object, Shown] = {}
        for each in group:
            writers = frozenset(level.writer for level in each.frame.values())
            by_code.setdefault((each.moment.at, writers), each)
        groups.append(list(by_code.values()))
    usual = sorted(map(len, groups))[(len(groups) - 1) // 2] if groups else 1
    return [
        each._replace(is_repeat=bool(place))
        for group in groups
        for place, each in enumerate(group[::usual][: 2 if len(group) >= 2 * usual else 1])
    ]


def _in_step(digits: Sequence[int | None], place: int, digit: int, side: int, step: int) -> int:
    """How many neighbours on one side count on from `digit`, if that stood at `place`."""
    far = 1
    while far <= SUPPORT and 0 <= place + side * far < len(digits):
        if digits[place + side * far] != (digit + side * step * far) % 10:
            break
        far += 1
    return far - 1


def _is_steady(digits: Sequence[int | None]) -> bool:
    in_step = [
        digit
        for place, digit in enumerate(digits)
        if digit is not None and any(_in_step(digits, place, digit, -1, s) > 1 for s in DIRECTIONS)
    ]
    return len(set(in_step)) >= 4 and 3 * len(in_step) >= len(digits)


def _held_to(shown: Shown, digits: Sequence[int | None], place: int) -> int | None:
    """The digit that the neighbours call for, if the pause shows another thing."""
    for side in DIRECTIONS:
        if not 0 <= place + side < len(digits) or (neighbour := digits[place + side]) is None:
            continue
        for step in DIRECTIONS:
            digit = (neighbour - side * step) % 10
            near, far = (_in_step(digits, place, digit, s, step) for s in (side, -side))
            is_between = far and near + far >= SUPPORT
            is_next = near == SUPPORT and abs(digit - neighbour) == 1
            # Where a count starts over, a program may well show any digit that it likes.
            is_at_an_end = digit in (0, 9) and digit in digits and min(near, far) < 2
            is_a_turn = is_at_an_end and digits[place] is not None
            if (
                digit != digits[place]
                and not is_a_turn
                and (is_between or (is_next and _may_be(shown, digit, digits)))
            ):
                return digit
    return None


def _may_be(shown: Shown, digit: int, digits: Sequence[int | None]) -> bool:
    """Whether a pause at the end of a count is a spoilt digit, rather than something else."""
    if shown.sight.digit is not None:
        return shown.is_repeat and digit not in digits
    return min(len(shown.sight.errors(shape)) for shape in SHAPES[digit]) <= NEAR


def _gaps(digits: Sequence[int | None]) -> Iterator[tuple[int, int]]:
    """Each digit that the count steps over and never shows. A count may well start at 1."""
    for place, (before, after) in enumerate(pairwise(digits)):
        for step in DIRECTIONS if before is not None and after is not None else ():
            digit = ((before or 0) + step) % 10
            if digit and (digit + step) % 10 == after and digit not in digits:
                yield digit, place + 1


@dataclass(frozen=True, eq=False)
class Positions(Question):
    """The run's first frames by their order, for when a bad segment leaves few of them digits."""

    channel: str

    def ways(self, bench: Bench) -> Sequence[Way]:
        looks = [(look_of(f), f, m) for f, m in frames_of(bench, self.channel) if f]
        unlike = (
            each
            for each in looks
            if len({bit for _, bit in each[0]}) > 1 or _is_rare(each[0], looks)
        )
        groups = groupby(unlike, key=lambda each: (each[0], each[2].at))
        firsts = [next(group) for _, group in groups][:MOST_POSITIONS]
        turns: dict[Key, Turn] = {
            place: Turn({self.channel: [frame]}, moment.seen)
            for place, (_, frame, moment) in enumerate(firsts)
        }
        return [turns.get]

    def key_sets(self, rules: Rules) -> Sequence[Sequence[Key]]:
        return [range(MOST_POSITIONS)]


def _is_rare(look: object, looks: Sequence[tuple[object, Levels, Moment]]) -> bool:
    """An 8 is, and a blank between all digits is not."""
    return 4 * sum(each[0] == look for each in looks[:40]) < len(looks[:40])


def counts_of(bench: Bench, *, values_too: bool) -> Iterator[Finding]:
    """The displays on which the run shows digits."""
    for channel in [PINS, *(bench.sent if values_too else ())]:
        question = Positions(("count", channel), bench.program.top.at, Role.COUNT, channel)
        frames = list({look_of(f): f for f, _ in frames_of(bench, channel) if f}.values())
        counts = [count_on(question, bench, hookup) for hookup in _separate_hookups(frames)]
        if len(frames) > 2 and all(len(count.turns) < 9 for count in counts):
            counts = list(filter(_has_a_bad_segment, findings_of(question, bench, []))) or counts
        yield from map(_with_ties, counts)


def _with_ties(count: Finding) -> Finding:
    """Once each frame has its digit, another hookup may explain a wrong one as well."""
    best = count.fits[0]
    others = fits_of(count.frames) if best.wrong and not count.keys else []
    own = next((fit for fit in others if fit.hookup == best.hookup), best)
    ties = [fit for fit in others if fit is not own and fit.cost[:3] <= own.cost[:3]]
    return replace(count, fits=[own, *ties]) if ties else count


def _has_a_bad_segment(finding: Finding) -> bool:
    return 0 < len(finding.fits[0].bad) < len(finding.fits[0].wrong)


def _separate_hookups(frames: Sequence[Levels]) -> Iterator[Hookup]:
    """The best for each display. A digit that is pushed along a chain of registers is one."""
    taken: set[object] = set()
    first_chips = [{x: level for x, level in f.items() if not _is_pushed_on(x)} for f in frames]
    tries = [frames, frames[:MOST_POSITIONS]] if frames[5:] else []
    tries[:0] = [first_chips] if tries and first_chips != frames else []
    for hookup in next(filter(None, map(hookups_of_a_set, tries)), []):
        own = {line.device if line.kind is LineKind.SHIFT else line for line in hookup.all_lines}
        if not taken & own:
            taken |= own
            yield hookup


def _is_pushed_on(line: Line) -> bool:
    return line.kind is LineKind.SHIFT and line.number >= 8


def count_on(question: Positions, bench: Bench, hookup: Hookup) -> Finding:
    count, channel = counted(bench, question.channel, hookup), question.channel
    shown = count.sound | count.replaced
    turns = {d: Turn({channel: [each.frame]}, each.moment.seen) for d, each in shown.items()}
    fit = fit_of(hookup, {digit: each.frame for digit, each in shown.items()}, is_usual=True)
    return Finding(question, 0, channel, {}, turns, [fit])
