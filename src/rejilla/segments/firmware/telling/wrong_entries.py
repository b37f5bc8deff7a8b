"""A wrong digit as a `WrongEntry`: its numbers, its text, and that text corrected."""

from collections.abc import Iterator, Sequence

from rejilla.base.messages import joined, say
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.judging.faults import Fault, own_code
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.mending.explaining import Blame, Explanation
from rejilla.segments.firmware.mending.spots import EditKind
from rejilla.segments.firmware.results import WrongEntry
from rejilla.segments.firmware.running.frames import columns_of, number_of
from rejilla.segments.firmware.running.outputs import Level, Levels, LineKind
from rejilla.segments.firmware.source import LONGEST_EXPRESSION, Source, Span
from rejilla.segments.firmware.telling.reasons import difference_of, fault_in_words
from rejilla.segments.font import SEGMENTS

_EXPRESSIONS = p.Constant | p.Name | p.Binary | p.Unary | p.Items | p.Cast


def wrong_entries(explanation: Explanation, table: Finding, source: Source) -> list[WrongEntry]:
    """One for each digit, in order. Its numbers are the `table`'s, if that has the wrong shape."""
    found: dict[int, WrongEntry] = {}
    for fault in (fault for blame in explanation.blames for fault in blame.faults):
        if fault.digit is not None and fault.digit not in found:
            owners = (each for each in explanation.judgements if fault in each.faults)
            finding = next(owners, explanation.judgements[0]).finding
            blames = [blame for blame in explanation.blames if fault in blame.faults]
            numbers = _numbers_in_the_table(table, fault) or _numbers(finding, fault.frame, fault)
            texts = _texts(finding, fault.digit, blames, source, explanation.is_safe)
            found[fault.digit] = _entry(fault, numbers, texts, blames, source)
    return [found[digit] for digit in sorted(found)]


def entries_of_a_tie(
    table: Finding, faults: Sequence[Fault], source: Source
) -> Iterator[WrongEntry]:
    """No edit was tried for these, so only a plain number is corrected."""
    for fault in (fault for fault in faults if fault.digit is not None):
        own = set(own_code(table, fault.digit or 0))
        values = (n.at for n in fault.seen if n.at in own and isinstance(n, _EXPRESSIONS))
        at = max(values, key=lambda at: (at.length(), at), default=fault.at)
        found, expected = _numbers(table, fault.frame, fault)
        literal = read_number(source[at])
        corrected = literal.spell(expected) if literal and literal.value == found else ""
        texts = source[at][:LONGEST_EXPRESSION], corrected
        yield _entry(fault, (found, expected), texts, [Blame(at, [fault])], source)


def _entry(
    fault: Fault,
    numbers: tuple[int, int],
    texts: tuple[str, str],
    blames: Sequence[Blame],
    source: Source,
) -> WrongEntry:
    line, file = source.line_of(blames[0].at), source.file_of(blames[0].at).name
    reason = fault_in_words(fault)
    if any(blame.change and blame.change.kind is EditKind.PREFIX for blame in blames):
        reason = joined("; ", [reason, say("the number lacks its prefix")])
    digit = fault.digit or 0
    return WrongEntry(
        digit, *numbers, line, *texts, *difference_of(fault), reason=reason, file=file
    )


def _texts(
    finding: Finding, digit: int, blames: Sequence[Blame], source: Source, is_safe: bool
) -> tuple[str, str]:
    """The digit's own expression around the blamed places, as it is written and as it is fixed."""
    at = Span(min(blame.at.start for blame in blames), max(blame.at.end for blame in blames))
    seen = finding.turns[digit].seen if digit in finding.turns and at.length() else ()
    around = (node.at for node in seen if isinstance(node, _EXPRESSIONS) and node.at.holds(at))
    at = max((each for each in around if finding.spans[each] <= 1), key=Span.length, default=at)
    if at.length() > LONGEST_EXPRESSION:
        return "", ""
    edits = [blame.change.edit for blame in blames if blame.change]
    return source[at], source.edited(at, edits) if is_safe and edits else ""


def _numbers_in_the_table(table: Finding, fault: Fault) -> tuple[int, int] | None:
    turn = table.turns.get(fault.digit or 0)
    frame = turn.frames.get(table.channel, [{}])[-1] if turn else {}
    is_there = frame and table.hookup.sight(frame).lit == fault.sight.lit
    return _numbers(table, frame, fault) if is_there else None


def _numbers(finding: Finding, frame: Levels, fault: Fault) -> tuple[int, int]:
    """The number that a frame is, and the one that would show the digit."""
    hookup, frames = finding.hookup, finding.frames
    columns, mended = columns_of([*frames.values(), frame]), dict(frame)
    if any(line.kind is LineKind.PIN for line in columns):
        columns = [line for line in columns if line in hookup.all_lines]
    if len(fault.errors) == len(SEGMENTS):  # It is inverted, spare bits and all.
        mended |= next((other for digit, other in frames.items() if digit != fault.digit), {})
    for segment, lines in zip(SEGMENTS, hookup.lines, strict=True):
        bit = int((segment in fault.wanted) == (hookup.active == "high"))
        mended |= dict.fromkeys(lines, Level(bit, p.Block(fault.at)))
    return number_of(frame, columns), number_of(mended, columns)
