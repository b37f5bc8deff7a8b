"""What the outputs of a board hold: its pins, the bits of its ports, and its shift registers."""

from collections import Counter, deque
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.values import Cell

MOST_SENT = 64
CALLS = "()"  # The family of what calls with one argument were given.
SHIFTED_BITS = 32  # Four chips in a chain.
WRITES_A_TICK = 5  # A clock that is driven by hand rises again within so many writes,
TICKS_A_BYTE = 6  # and so many times in a row.


class LineKind(IntEnum):
    PIN, PORT, SHIFT = auto(), auto(), auto()
    VALUE = auto()  # A place in a value that was not followed to any pin.


class Line(NamedTuple):
    """One output. `device` is a port, a chain of shift registers, or the name of a pin."""

    kind: LineKind
    device: str
    number: int = 0


class Level(NamedTuple):
    """`bit` is None if it is unknown; it is then `undefined` if the real board has junk too."""

    bit: int | None
    writer: Node
    undefined: bool = False


Levels = dict[Line, Level]
Sent = dict[tuple[str, str], Cell]  # By a family, such as a call or an array, and its member.


def level_of(number: Int, bit: int, writer: Node) -> Level:
    if number.unknown >> bit & 1:
        return Level(None, writer, number.undefined)
    return Level(number.value >> bit & 1, writer)


@dataclass
class _Clock:
    """A pin that may be the clock of a shift register, and what it would have shifted in."""

    bits: deque[Level] = field(default_factory=lambda: deque(maxlen=SHIFTED_BITS))
    data: Line | None = None
    last_rise: int = 0
    ticks: int = 0


@dataclass
class Outputs:
    """`sent` has the last values that went to the outside in ways that are not modelled."""

    levels: Levels = field(default_factory=dict)
    registers: dict[str, Int] = field(default_factory=dict)
    sent: Sent = field(default_factory=dict)
    rises: Counter[Line] = field(default_factory=Counter)
    serial_pins: set[Line] = field(default_factory=set)
    writes: int = 0
    unlatched: Node | None = None  # The last shift of a byte, until some other pin rises.
    _chains: dict[str, deque[Level]] = field(default_factory=dict)
    _clocks: dict[Line, _Clock] = field(default_factory=dict)
    _recent: deque[Line] = field(default_factory=lambda: deque(maxlen=WRITES_A_TICK))

    def drive(self, line: Line, level: Level) -> None:
        old = self.levels.get(line)
        self.levels[line] = level
        self.writes += 1
        if level.bit == 1 and not (old and old.bit == 1):
            self.rises[line] += 1
            self.unlatched = self.unlatched if line in self.serial_pins else None
            self._rise(line)
        self._recent.append(line)

    def shift(self, chain: str, bits: list[Level]) -> None:
        held = self._chains.setdefault(chain, deque(maxlen=SHIFTED_BITS))
        held.extendleft(bits)
        for place, level in enumerate(held):
            self.levels[Line(LineKind.SHIFT, chain, place)] = level

    def send(self, family: str, member: str, cell: Cell) -> None:
        if len(self.sent) < MOST_SENT or (family, member) in self.sent:
            self.sent[family, member] = cell

    def _rise(self, line: Line) -> None:
        clock = self._clocks.get(line) or self._clocks.setdefault(line, _Clock())
        soon, clock.last_rise = self.writes - clock.last_rise <= WRITES_A_TICK, self.writes
        if clock.ticks < TICKS_A_BYTE:
            data = next((each for each in reversed(self._recent) if each != line), None)
            if not soon or data != clock.data:
                clock.bits.clear()
                clock.ticks = 0
            clock.data, clock.ticks = data, clock.ticks + 1
        if clock.data:
            clock.bits.append(self.levels[clock.data])
        if clock.data and clock.ticks == TICKS_A_BYTE:
            self.serial_pins |= {line, clock.data}
            self.shift(f"{line.device}{line.number}", list(clock.bits))
            clock.bits.clear()
