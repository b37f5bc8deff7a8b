"""Asking a question for each key, and finding the answers that show the digits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rejilla.segments.firmware.asking.fitting import (
    SHAPES,
    Fit,
    Hookup,
    fit_of,
    fits_of,
    hookups_of_a_set,
)
from rejilla.segments.firmware.asking.questions import (
    CODES,
    NUMBERS,
    TEXTS,
    Circuit,
    Question,
    Role,
    Way,
)
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS, Key, Turn, look_of
from rejilla.segments.firmware.running.outputs import Levels, Line
from rejilla.segments.firmware.running.values import key_of
from rejilla.segments.firmware.source import Span

Keys = Mapping[int, Key]  # The key that asks for each digit, and perhaps for A to F.
SHARED_BY = 3  # Code that runs for no more digits than this is their own.
FEWEST_VARYING = 5  # Lines of a value. With fewer it is a number, and no pattern.
MOST_PLACES = 12  # Of the frames of one turn, any of which may be the digit's.
# In how many segments each digit differs from the next, in any font.
_STEPS = [
    {len(set(one) ^ set(other)) for one in SHAPES[digit] for other in SHAPES[digit + 1]}
    for digit in range(9)
]


@dataclass(eq=False)
class Answers:
    """The turns of one way to ask a question."""

    question: Question
    way: int
    turns: dict[Key, Turn]


@dataclass(eq=False)
class Finding:
    """Answers that show the digits on one channel. With no `keys`, it is a run that counts."""

    question: Question
    way: int
    channel: str
    keys: Keys
    turns: Mapping[int, Turn]
    fits: Sequence[Fit]

    @property
    def hookup(self) -> Hookup:
        return self.fits[0].hookup

    @property
    def is_on_pins(self) -> bool:
        return self.channel == PINS and self.question.role is not Role.WRITTEN

    @cached_property
    def spans(self) -> Counter[Span]:
        """For how many digits each piece of code runs."""
        turns = (turn for digit, turn in self.turns.items() if digit < 10)
        return Counter(at for turn in turns for at in {node.at for node in turn.seen})

    @cached_property
    def own(self) -> set[Span]:
        return {at for at, digits in self.spans.items() if digits <= SHARED_BY}

    @cached_property
    def frames(self) -> dict[int, Levels]:
        """The frame of each digit that comes nearest to it."""
        return {
            digit: min(frames, key=lambda frame: distance(self.hookup, frame, digit))
            for digit, turn in self.turns.items()
            if digit < 10 and (frames := turn.frames.get(self.channel))
        }

    def with_hookup(self, hookup: Hookup) -> "Finding":
        return replace(self, fits=[fit_of(hookup, self.frames, is_usual=True)])


def distance(hookup: Hookup, frame: Levels, digit: int) -> int:
    sight = hookup.sight(frame)
    return min(len(sight.errors(shape)) for shape in SHAPES[digit]) + len(sight.unknown)


def findings_of(question: Question, bench: Bench, asked: list[Answers]) -> list[Finding]:
    """The best finding on each set of lines. All that was asked is added to `asked`."""
    best: dict[object, Finding] = {}
    has_requests = question.name in bench.requests
    for number, way in enumerate(question.ways(bench)):
        for keys in question.key_sets(bench.program.rules):
            asked.append(answers := Answers(question, number, _turns(way, keys)))
            if finding := _found(answers, keys, _requested(question, bench)):
                lines = frozenset(finding.hookup.all_lines) if has_requests else None
                best[lines] = min(best.get(lines, finding), finding, key=_merit)
                break
        if None in best and not any(_merit(best[None])):
            break
    return list(best.values())


def refitted(finding: Finding) -> Finding | None:
    """The same answers, if they show every digit on whatever lines."""
    turns: dict[Key, Turn] = {d: turn for d, turn in finding.turns.items() if d < 10}
    for frames in _places(turns, finding.channel):
        if len(set(map(look_of, frames.values()))) >= 9:
            fits = fits_of({int(digit): frame for digit, frame in frames.items()})
            sights = [fits[0].hookup.sight(frame) for frame in frames.values()] if fits else []
            if fits and not fits[0].wrong and not any(sight.unknown for sight in sights):
                return replace(finding, fits=fits)
    return None


def _merit(finding: Finding) -> tuple[bool, int, bool]:
    is_guessed = any(turn.guess or turn.stop for turn in finding.turns.values())
    return finding.channel != PINS, len(finding.fits[0].wrong), is_guessed


def _turns(way: Way, keys: Sequence[Key]) -> dict[Key, Turn]:
    """The turn of each key; or only of a few, if those cannot be told apart."""
    samples = [keys[place] for place in (8, 1, 4, len(keys) // 2) if place < len(keys)]
    turns: dict[Key, Turn] = {}
    for key in dict.fromkeys(samples):
        if turn := way(key):
            turns[key] = turn
            if turn.stop and turn.stop.limit and not turn.frames[PINS][0]:
                return turns
    if len(set(map(_looks, turns.values()))) < 2 and len(keys) <= 16:
        return turns
    found: dict[Key, Turn] = {}
    for key in keys:
        if turn := turns.get(key) or way(key):
            found[key] = turn
        if key == 11 and all(each in found and found[each].overrun for each in (10, 11)):
            break  # The table has ended.
    return found


def _looks(turn: Turn) -> object:
    return tuple(look_of(frame) for some in turn.frames.values() for frame in some if frame)


def _requested(question: Question, bench: Bench) -> set[object]:
    return {key_of(request.values[0]) for request in bench.requests.get(question.name, [])}


def _found(answers: Answers, keys: Sequence[Key], requested: set[object]) -> Finding | None:
    if len(answers.turns) < 5:
        return None
    channels = dict.fromkeys([PINS, *(c for turn in answers.turns.values() for c in turn.frames)])
    found: list[Finding] = []
    for channel in channels:
        found += _on_channel(answers, channel, keys, requested)
        if found and channel == PINS:
            break
    return min(found, key=lambda finding: finding.fits[0].cost[0], default=None)


def _on_channel(
    answers: Answers, channel: str, keys: Sequence[Key], requested: set[object]
) -> Iterator[Finding]:
    def finding(labels: Keys, fits: Sequence[Fit]) -> Finding:
        turns = {d: answers.turns[key] for d, key in labels.items() if key in answers.turns}
        return Finding(answers.question, answers.way, channel, labels, turns, fits)

    plain = plain_keys(keys)
    for frames in _places(answers.turns, channel):
        if channel != PINS and _varying(frames) < FEWEST_VARYING:
            continue
        fits = fits_of(_by_digit(frames, plain))
        if fits and len(fits[0].wrong) <= SHARED_BY:
            yield finding(plain, fits)
            continue
        others = [(k, f) for k in _other_keys(frames) if (f := fits_of(_by_digit(frames, k)))]
        labels, best = min(others, key=lambda each: each[1][0].cost, default=(plain, fits))
        if fits and fits[0].cost[0] <= best[0].cost[0]:
            yield finding(plain, fits)
        elif best and _is_a_slip(finding(labels, best), frames, requested):
            yield finding(plain, [fit_of(best[0].hookup, _by_digit(frames, plain), is_usual=True)])
        elif best:
            yield finding(labels, best)
        elif answers.question.role is Role.TABLE:
            yield from (finding(plain, [fit]) for fit in _starting_right(_by_digit(frames, plain)))


def _varying(frames: Mapping[Key, Levels]) -> int:
    highs = [{line for line, level in frame.items() if level.bit} for frame in frames.values()]
    return len(set.union(*highs) - set.intersection(*highs))


def plain_keys(keys: Iterable[Key]) -> Keys:
    """Each digit's own number, code or character, whichever these keys are."""
    first = min(keys, default=0)
    return dict(
        enumerate(TEXTS if isinstance(first, str) else CODES if first in CODES else NUMBERS)
    )


def _by_digit(frames: Mapping[Key, Levels], keys: Keys) -> dict[int, Levels]:
    return {digit: frames[key] for digit, key in keys.items() if digit < 10 and key in frames}


def _places(turns: Mapping[Key, Turn], channel: str) -> list[dict[Key, Levels]]:
    """One frame of each turn, from the places in a turn that vary the most from key to key."""
    shown = {key: frames for key, turn in turns.items() if (frames := turn.frames.get(channel))}
    if controls := _controls(list(shown.values())):
        shown = {
            key: [{x: level for x, level in frame.items() if x not in controls} for frame in frames]
            for key, frames in shown.items()
        }
    most = min(MOST_PLACES, max(map(len, shown.values()), default=0))
    choices: dict[tuple[object, ...], dict[Key, Levels]] = {}
    for place in [-1, *range(most - 1)]:
        chosen = {key: some[min(place, len(some) - 1)] for key, some in shown.items()}
        choices.setdefault(tuple(map(look_of, chosen.values())), chosen)
    variety = {looks: len(set(looks)) for looks in choices}
    best = sorted(variety, key=lambda looks: -variety[looks])[:3]
    # What stays after the last pause may be the digit put out, so it loses any tie.
    best.sort(key=lambda looks: looks == next(iter(choices)))
    return [choices[looks] for looks in best if variety[looks] > 2]


def _controls(turns: Sequence[Sequence[Levels]]) -> set[Line]:
    """The lines that change in the course of a turn, and in the same way for every key."""

    def course(frames: Sequence[Levels], line: Line) -> tuple[int | None, ...]:
        return tuple(frame[line].bit for frame in frames if line in frame)

    lines = turns[0][-1] if turns and turns[0][1:] else {}
    changing = (line for line in lines if len(set(course(turns[0], line))) > 1)
    return {line for line in changing if len({course(frames, line) for frames in turns}) == 1}


def _other_keys(frames: Mapping[Key, Levels]) -> Iterator[Keys]:
    """Keys from which the frames change as the digits do: in an ASCII table, or counting down."""
    lit = {
        key: {line for line, level in frame.items() if level.bit}
        for key, frame in frames.items()
        if isinstance(key, int)
    }
    steps = {key: len(lit[key] ^ lit[key + 1]) for key in lit if key + 1 in lit}
    for first in range(min(lit, default=0) - 1, max(lit, default=0) - 6):
        is_near = abs(first) == 1 and len(set(map(frozenset, lit.values()))) >= 9
        if is_near or (first and sum(steps.get(first + d) in _STEPS[d] for d in range(9)) >= 4):
            is_rotated = first == -1
            yield {d: (d - 1) % 10 for d in range(10)} if is_rotated else _ten_from(first)
        if sum(steps.get(first + 8 - d) in _STEPS[d] for d in range(9)) >= 4:
            yield {digit: first + 9 - digit for digit in range(10)}


def _ten_from(first: int) -> Keys:
    return {digit: first + digit for digit in range(10)}


def _is_a_slip(shifted: Finding, frames: Mapping[Key, Levels], requested: set[object]) -> bool:
    """Whether answers that are out of place were meant to be in place."""

    def shows(key: int, digit: int) -> bool:
        return key in frames and not distance(shifted.hookup, frames[key], digit)

    role = shifted.question.role
    if isinstance(shifted.question, Circuit) and shifted.question.namesakes[0].owner:
        return shifted.keys[0] in NUMBERS  # A decoder is given the digit itself.
    if role is Role.COUNT or shifted.keys[1] not in (0, 2):
        return False
    if shows(0, 0):
        return True
    unused = 9 if shifted.keys[1] == 0 else 0  # The key that is left over at one end.
    if role is Role.FUNCTION:
        return (unused in requested and 10 not in requested) or not shifted.question.callees
    is_needed = unused in requested or (role is Role.TABLE and unused in frames)
    return unused == 9 and is_needed and not shows(9, 0)


def _starting_right(frames: Mapping[int, Levels]) -> list[Fit]:
    """A table of digits in an odd wiring, which goes out of step half way."""
    hookups = hookups_of_a_set(list(frames.values()))[:1] if len(frames) > 8 else []
    fits = (fit_of(hookup, frames) for hookup in hookups)
    return [fit for fit in fits if min(fit.wrong, default=10) > 2]
