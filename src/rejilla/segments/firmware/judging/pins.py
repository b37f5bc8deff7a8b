"""Faults of the pins themselves, whatever levels they are given."""

from collections.abc import Iterator
from dataclasses import replace

from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.outputs import Line, LineKind
from rejilla.segments.firmware.source import Span

_FIRST_PINS = {"PORTD": 0, "PORTB": 8, "PORTC": 14}
SERIAL_PINS = {Line(LineKind.PIN, "", 0), Line(LineKind.PIN, "", 1)}


def _not_outputs(lines: set[Line], bench: Bench) -> set[Line]:
    """The lines that need to be made outputs, and that a run from the start has not made so."""
    made = bench.made_outputs.keys() | {_on_an_uno(line) for line in bench.made_outputs}
    kinds = {line.kind for line in lines}
    if not bench.knows_modes or (
        LineKind.PORT in kinds and any(x.kind is LineKind.PIN for x in bench.made_outputs)
    ):
        return set()
    return {line for line in lines if line in bench.need_modes and line not in made}


def _on_an_uno(line: Line) -> Line | None:
    """The pin that a port's bit is."""
    first = _FIRST_PINS.get(line.device)
    return None if first is None else Line(LineKind.PIN, "", first + line.number)


def dead_segments(finding: Finding, bench: Bench) -> str:
    """Those whose lines were forgotten when the others were made outputs."""
    lines = finding.hookup.all_lines
    is_partly_set_up = finding.is_on_pins and not lines.isdisjoint(bench.made_outputs)
    return finding.hookup.segments_on(_not_outputs(lines, bench) if is_partly_set_up else set())


def with_live_lines(finding: Finding, bench: Bench) -> Finding:
    """Where two lines carry a segment, the display is on the one that is an output."""
    as_good = [fit for fit in finding.fits if fit.wrong == finding.fits[0].wrong]
    live = [fit for fit in as_good if not _not_outputs(fit.hookup.all_lines, bench)]
    return replace(finding, fits=live) if live and finding.fits[0] not in live else finding


def bad_shift_pin(finding: Finding, bench: Bench) -> Span | None:
    """Where a shift register's pin has two jobs, or was forgotten when others were made outputs."""
    if not finding.hookup.is_shifted or not bench.is_exact:
        return None
    if bench.clash:
        return bench.clash.at
    outputs = bench.run_outputs
    latches = {line for line in _latches(finding, bench) if outputs.rises[line] > 1}
    lines = outputs.serial_pins | latches
    made = [bench.made_outputs[line].at for line in lines if line in bench.made_outputs]
    return min(made) if made and _not_outputs(lines, bench) else None


def hazards(finding: Finding, bench: Bench) -> Iterator[Doubt]:
    """What may keep the right levels from being seen."""
    hookup, board, needed = finding.hookup, bench.board, finding.hookup.all_lines
    if finding.hookup.is_shifted:
        needed = bench.run_outputs.serial_pins | _latches(finding, bench)
        yield from _of_a_shift_register(finding, bench)
    if (forgotten := _not_outputs(needed, bench)) and not dead_segments(finding, bench):
        yield Doubt(Why.NO_OUTPUTS, bench.need_modes[min(forgotten)].at)
    if board.serial_port and hookup.all_lines & SERIAL_PINS:
        yield Doubt(Why.SERIAL, board.serial_port.at, shape=hookup.segments_on(SERIAL_PINS))
    if board.lacks_numbering and bench.is_whole:
        yield Doubt(Why.NO_NUMBERING, board.lacks_numbering.at)
    if lost := next((t.lost for digit, t in finding.turns.items() if t.lost and digit < 10), None):
        yield Doubt(Why.LOST, lost.at)


def _of_a_shift_register(finding: Finding, bench: Bench) -> Iterator[Doubt]:
    outputs, latches = bench.run_outputs, _latches(finding, bench)
    is_sent = len(bench.requests.get(finding.question.name, [])) > 2 or not finding.keys
    if latches and is_sent and all(outputs.rises[line] < 2 for line in latches):
        yield Doubt(Why.LATCH, outputs.levels[min(latches)].writer.at)
    missed = [moment.unlatched for moment in bench.moments if moment.unlatched]
    is_always_late = all(turn.unlatched for turn in finding.turns.values())
    if latches and missed and (2 * len(missed) < len(bench.moments) or is_always_late):
        yield Doubt(Why.UNLATCHED, missed[0].at)
    for line in sorted(finding.hookup.all_lines & outputs.serial_pins & outputs.levels.keys())[:1]:
        yield Doubt(Why.UNCLOCKED, outputs.levels[line].writer.at)
    if bench.clash:
        yield Doubt(Why.SHARED_PIN, bench.clash.at)


def _latches(finding: Finding, bench: Bench) -> set[Line]:
    """The pins that are written along with a shift register's data and clock."""
    outputs = bench.run_outputs
    written = {
        line
        for frame in finding.frames.values()
        for line in frame
        if line.kind is LineKind.PIN and line in outputs.levels
    }
    return written - outputs.serial_pins
