"""A wiring that the user states, which overrules the one that was inferred."""

from dataclasses import replace
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import Hookup
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.frames import columns_of
from rejilla.segments.firmware.running.outputs import Line, LineKind
from rejilla.segments.font import SEGMENTS
from rejilla.segments.wiring import Active


class Stated(NamedTuple):
    """The wiring as the user gave it: the order of the table's bits, and the pins' polarity."""

    order: str | None = None
    active: Active | None = None


def take_the_wiring(display: Display, stated: Stated, bench: Bench) -> None:
    """Name each finding's lines as the user says that the table's bits are."""
    if not any(stated):
        return
    table = display.table
    outermost = max(display.findings, key=lambda f: (f.is_on_pins, len(f.spans)))
    wanted = _lines_in_order(table, stated.order) if stated.order else table.hookup.lines
    inverts = stated.active not in (None, outermost.hookup.active)
    if inverts and not display.is_on_pins and _is_read(display, bench):
        display.doubts.append(Doubt(Why.MAY_INVERT, table.question.at))
        inverts = False

    def restated(finding: Finding) -> Finding:
        old = finding.hookup
        twins = dict(zip(table.hookup.lines, old.lines, strict=True))
        lines = wanted if finding is table else tuple(twins.get(some, ()) for some in wanted)
        hookup = Hookup(lines, old.opposite if inverts else old.active)
        ties = [fit for fit in finding.fits if fit.hookup.active == old.active]
        is_kept = hookup == old and not stated.order
        return replace(finding, fits=ties) if is_kept else finding.with_hookup(hookup)

    display.findings = list(map(restated, display.findings))


def _is_read(display: Display, bench: Bench) -> bool:
    """Whether code that was not followed takes the digits, and so may do anything to them."""
    turns = (turn for finding in display.findings for turn in finding.turns.values())
    return (
        bool(display.senders) or bench.mentions(display.names) or any(t.unmodelled for t in turns)
    )


def _lines_in_order(table: Finding, order: str) -> tuple[tuple[Line, ...], ...]:
    columns = columns_of(table.frames.values())
    if any(line.kind is LineKind.PIN or line.device != columns[0].device for line in columns):
        columns = [line for line in columns if line in table.hookup.all_lines]
        order = "".join(name for name in order if name in SEGMENTS)
    if len(table.hookup.all_lines) > len(order):
        return table.hookup.lines
    pairs = list(zip(reversed(order), reversed(columns), strict=False))
    return tuple(tuple(line for name, line in pairs if name == segment) for segment in SEGMENTS)
