"""A table that reaches the pins by one way, and may fail to by another.

Each place of a multiplexed display often has a statement of its own. One that is badly spoilt fits
no hookup, and so is no finding. It is held to the hookup of the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rejilla.segments.firmware.asking.findings import Answers, Finding
from rejilla.segments.firmware.asking.questions import Role, Statement
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.judging.faults import is_right
from rejilla.segments.firmware.judging.visits import Visits
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import PINS
from rejilla.segments.firmware.running.outputs import Line
from rejilla.segments.font import SEGMENTS

FEWEST_LOST = 2  # Digits. One may be a blanked zero.


def failing_readers(display: Display, asked: Sequence[Answers], bench: Bench) -> Iterator[Doubt]:
    """Statements that put the table on the display's lines, and after which it shows no digit."""
    if not display.seems_right or display.table.question.role is not Role.TABLE:
        return
    for answers in (each for each in asked if _is_another_reader(each, display)):
        turns = {d: answers.turns[k] for d, k in display.table.keys.items() if k in answers.turns}
        question, keys = answers.question, display.table.keys
        reader = replace(display.outermost, question=question, keys=keys, turns=turns)
        if _writes_every_line(reader) and _lost_digits(reader, bench) >= FEWEST_LOST:
            yield Doubt(Why.ANOTHER_READER, question.at)


def _is_another_reader(answers: Answers, display: Display) -> bool:
    question = answers.question
    is_judged = any(question.at == each.question.at for each in display.findings)
    return (
        question.role is Role.STATEMENT
        and bool(question.mentions & display.names)
        and not is_judged
    )


def _writes_every_line(reader: Finding) -> bool:
    """Whether it does so for some digit, and so is not one half of a pattern's way."""
    frames = [frame for turn in reader.turns.values() for frame in turn.frames.get(PINS, [])]
    lines, at = reader.hookup.all_lines, reader.question.at
    own = {line for frame in frames for line, level in frame.items() if at.holds(level.writer.at)}
    is_for_another = bool(own) and own.isdisjoint(lines)  # Only the code after it writes these.
    return not is_for_another and any(frame.keys() >= lines for frame in frames)


def _lost_digits(reader: Finding, bench: Bench) -> int:
    visits, sight = Visits(reader, bench), reader.hookup.sight

    def is_lost(digit: int) -> bool:
        exact = (each for each in visits.of(digit) if each.request.exact and each.has_written)
        sights = ([sight(frame) for frame in each.frames] for each in exact)
        return any(not any(x.unknown or is_right(x, digit) for x in some) for some in sights)

    return sum(map(is_lost, range(10)))


def unjudged_writers(
    display: Display, found: Sequence[Finding], asked: Sequence[Answers], bench: Bench
) -> Iterator[Doubt]:
    """Code that puts the table on seven lines or more, which are no display's."""
    if not display.seems_right:
        return
    judged = {line for each in found if each.is_on_pins for line in each.hookup.all_lines}
    lines: dict[Node, set[Line]] = {}
    for line, level in (each for moment in bench.moments for each in moment.levels.items()):
        lines.setdefault(level.writer, set()).add(line)
    questions = (each.question for each in asked if each.question.mentions & display.names)
    subjects = [each.site.subject.at for each in questions if isinstance(each, Statement)]
    writers = [
        writer
        for writer, some in lines.items()
        if some.isdisjoint(judged)
        and writer.names & display.names
        and any(map(writer.at.holds, subjects))
    ]
    if len(set[Line]().union(*map(lines.__getitem__, writers))) >= len(SEGMENTS):
        yield Doubt(Why.ANOTHER_READER, min(writer.at for writer in writers))
