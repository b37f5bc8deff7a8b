"""Code that looks like digits, and is not part of the verdict."""

import re
from collections.abc import Iterator, Sequence

from rejilla.base.files import name_of
from rejilla.base.messages import say
from rejilla.segments.firmware.judging.surveys import Survey
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.source import LONGEST_EXPRESSION, Source, Span
from rejilla.segments.font import STANDARD
from rejilla.segments.wiring import ACTIVES, Wiring

FEWEST_DIGITS, WINDOW = 7, 30  # Different digits, among so many numbers in a row.
MOST_NOTES = 8
_NUMBER = re.compile(
    r"//.*|/\*[\s\S]*?(?:\*/|\Z)|^[ \t]*(?:#[ \t]|--|;).*"
    r"|\b(0[xX]\w\w\b|0?[bB][01]{7,8}\b|[78]'[bh]\w+)|(\"[01]{7,8}\")",
    re.MULTILINE,
)
_WIRINGS = [
    {Wiring(order, active).encode(shape) & mask: digit for digit, shape in enumerate(STANDARD)}
    for order, mask in (("gfedcba", 0x7F), ("abcdefg", 0x7F))
    for active in ACTIVES
]


def left_out(source: Source, surveys: Sequence[Survey]) -> Iterator[str]:
    """A note for each place, with the reason if that is known."""
    unused = [display.table.question.at for each in surveys for display in each.unused]
    skipped = [at for each in surveys for at in each.bench.program.left_out]
    for at in [*unused, *_lookalikes(source, _covered(source, surveys))][:MOST_NOTES]:
        if at in unused:
            reason = say("the program never uses it")
        elif any(each.holds(at) for each in skipped):
            reason = say("the preprocessor leaves it out")
        else:
            reason = say("it could not be read as the digits 0 to 9")
        note = say(
            "the code at line {line} looks like digits, but is not in the verdict, as {reason}",
            line=source.line_of(at),
            reason=reason,
        )
        yield in_its_file(note, source, at)


def in_its_file(note: str, source: Source, at: Span) -> str:
    file = name_of(source.file_of(at).name)
    return say("in `{file}`, {note}", file=file, note=note) if source.files[1:] else note


def _covered(source: Source, surveys: Sequence[Survey]) -> bytearray:
    """A mark on each character of the expressions that are accounted for."""
    covered = bytearray(len(source.text) + 1)
    for survey in surveys:
        findings = (f for display in (*survey.displays, *survey.unused) for f in display.findings)
        macros = survey.bench.program.macros.values() if survey.displays else ()
        for at in (*macros, *(at for finding in findings for at in finding.spans)):
            if at.length() < LONGEST_EXPRESSION:
                covered[at.start : at.end] = b"\1" * at.length()
    return covered


def _lookalikes(source: Source, covered: bytearray) -> Iterator[Span]:
    """The starts of runs of numbers that are mostly different digits, in a usual wiring."""
    matches = (m for m in _NUMBER.finditer(source.plain) if m.lastindex and not covered[m.start()])
    numbers = [(Span(*m.span()), literal.value) for m in matches if (literal := read_number(m[0]))]
    found: list[int] = []
    for digit_of in _WIRINGS:
        for shift in (0, 1):
            digits = [digit_of.get(value >> shift & 0x7F) for _, value in numbers]
            found += (
                place
                for place in range(len(digits))
                if digits[place] in (0, 1) and _counts_up(digits[place : place + WINDOW])
            )
    last = -WINDOW
    for place in sorted(found):
        if place >= last + 9:
            yield numbers[last := place][0]


def _counts_up(digits: Sequence[int | None]) -> bool:
    known = [digit for digit in digits[:12] if digit is not None]
    return len(set(known)) >= FEWEST_DIGITS
