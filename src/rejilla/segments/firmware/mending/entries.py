"""A table's entries as text: where each stands, and how it would light another shape."""

from collections.abc import Iterator, Sequence

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import DIGIT_OF, Hookup
from rejilla.segments.firmware.asking.questions import Role
from rejilla.segments.firmware.judging.faults import SIGNS, Fault
from rejilla.segments.firmware.literals import prefers_lower_case, read_number
from rejilla.segments.firmware.mending import spellings
from rejilla.segments.firmware.mending.spots import EditKind, Spot
from rejilla.segments.firmware.running.frames import Turn
from rejilla.segments.firmware.running.outputs import Levels, Line
from rejilla.segments.firmware.source import Edit, Source, Span
from rejilla.segments.font import SEGMENTS

# Suspicions. All but the last are above those of any code, as a table that is wrong is the cause.
_MOVED, _PREFIX, _ANEW, _LAST_RESORT = 3.2, 3.1, 3.0, 0.99


def entry_of(table: Finding, turn: Turn | None) -> Span | None:
    """Where an entry is written, if it is a number or a row."""
    nodes = turn.seen if turn and table.question.role is Role.TABLE else ()
    spans = (node.at for node in nodes if isinstance(node, p.Constant | p.Items))
    return max((at for at in spans if table.spans[at] <= 1), key=Span.length, default=None)


def entry_spots(source: Source, table: Finding, faults: Sequence[Fault]) -> Iterator[Spot]:
    """Where the table itself is wrong: an entry more or less, a prefix, or an entry anew."""
    wrong = [(fault.digit, fault.wanted) for fault in faults if fault.digit in table.turns]
    for digit, shape in wrong:
        turn = table.turns[digit or 0]
        at, text = entry_of(table, turn), respelt(source, table, turn, shape, table.hookup)
        if at and text and table.hookup.sight(turn.frames[table.channel][-1]).errors(shape):
            prefixed = spellings.with_prefix(source[at])
            yield from [Spot.of(at, [prefixed], _PREFIX, EditKind.PREFIX)] if prefixed else []
            yield Spot.of(at, [text], _ANEW, EditKind.ENTRY)
    if faults and faults[0].digit is not None:
        yield from _places(source, table, faults[0].digit, faults[0].wanted)


def _places(source: Source, table: Finding, digit: int, shape: str) -> Iterator[Spot]:
    """The first wrong entry was left out, or the one before it was written twice."""
    before, at, after = (entry_of(table, table.turns.get(digit + n)) for n in (-1, 0, 1))
    if at and before and source[at] == source[before]:
        yield Spot.of(Span(before.end, at.end), [""], _MOVED, EditKind.PLACE)
    model, second = table.turns.get(digit - 1 if before else digit), table.turns.get(1)
    text = respelt(source, table, model, shape, table.hookup) if model else None
    if not text or not (second_at := entry_of(table, second)):
        return
    separator = "," + spellings.separator_before(source.plain, second_at.start)
    if at:
        lit = table.hookup.sight(table.turns[digit].frames[table.channel][-1]).lit
        is_next = DIGIT_OF.get(lit) == digit + 1 and (digit + 1 in table.fits[0].wrong or not after)
        is_moved = is_next or (lit in SIGNS and (digit > 9 or not after))
        suspicion = _MOVED if is_moved else _LAST_RESORT
        yield Spot.of(Span(at.start, at.start), [text + separator], suspicion, EditKind.PLACE)
    elif before:
        yield Spot.of(Span(before.end, before.end), [separator + text], _MOVED, EditKind.PLACE)


def respelt(source: Source, table: Finding, turn: Turn, shape: str, hookup: Hookup) -> str | None:
    """The text of an entry, changed to light a shape under a hookup."""
    frame = turn.frames.get(table.channel, [{}])[-1]
    wrong = hookup.wrong_lines(frame, shape)
    lines = [hookup.lines[SEGMENTS.index(segment)][place] for segment, place in wrong]
    if not (at := entry_of(table, turn)) or not frame:
        return None
    if not all(level.writer.at.holds(at) for level in frame.values()):
        return _with_levels(source, table, at, frame, lines)
    literal = read_number(source[at], lower_case=prefers_lower_case(source.plain))
    if not literal or any(line.device for line in frame) or not frame.keys() >= set(lines):
        return None
    if len(lines) == len(SEGMENTS) and hookup == table.hookup:  # It is inverted, point and all.
        other = next((each for each in table.frames.values() if each is not frame), frame)
        spare = (frame.keys() & other.keys()) - hookup.all_lines
        lines += (line for line in spare if frame[line].bit != other[line].bit)
    elif len(lines) == len(SEGMENTS) and len(frame) == 8:  # So is the whole display.
        lines = list(frame)
    lowest = min(line.number for line in frame)
    bits = sum(1 << line.number - lowest for line in lines)
    return literal.spell(literal.value ^ bits)


def _with_levels(
    source: Source, table: Finding, at: Span, frame: Levels, lines: Sequence[Line]
) -> str | None:
    levels = (level for each in table.frames.values() for level in each.values())
    words = {level.bit: source[level.writer.at] for level in levels}
    if not all(line in frame and not line.device for line in lines) or not words.keys() >= {0, 1}:
        return None
    return source.edited(
        at, [Edit(frame[x].writer.at, words[int(not frame[x].bit)]) for x in lines]
    )
