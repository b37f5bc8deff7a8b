"""Frames: what the pins hold at one moment, or the bits of a value that may be meant for them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from statistics import mode

from rejilla.segments.firmware.numbers import CHAR, UNKNOWN, Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.running.outputs import Level, Levels, Line, LineKind, Sent, level_of
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Outside,
    Scope,
    Value,
    key_of,
    whole,
)
from rejilla.segments.font import SEGMENTS

PINS = ""  # The channel of the real outputs. Each variable or unmodelled call is another.
RESULT = "result[]"  # That of what an ask returns.
WIDEST = 80  # Lines of a value: enough for a strip of LEDs.
MOST_COLOURS = 3
_BITS: dict[int | str, int] = {0: 0, 1: 1, "0": 0, "1": 1}
Key = int | str


@dataclass
class Turn:
    """What a program did when it was asked for one key, and what kept that from being exact."""

    frames: dict[str, list[Levels]] = field(default_factory=dict)
    seen: set[Node] = field(default_factory=set)
    stop: StopError | None = None
    guess: Node | None = None
    overrun: Node | None = None
    lost: Node | None = None
    unmodelled: Node | None = None
    unlatched: Node | None = None
    reads_inputs: bool = False


def levels_of(value: Value, source: Node) -> Levels:
    """A value as lines: the bits of a number, a row of levels, or the names of what is lit."""
    match value:
        case Int():
            return _bits(value, source)
        case str() if re.fullmatch("[01]{7,80}", bits := re.sub("[ _,]", "", value)):
            return {_place(n): Level(int(bit), source) for n, bit in enumerate(bits)}
        case str() if re.fullmatch("(?i)[a-hp. ,]{1,16}", value):
            return _members(re.findall(r"\w", value), source)
        case Outside() if "|" in value.path:
            return _members(value.path.split("|"), source)
        case Array() if len(value.cells) <= WIDEST:
            return _row(value.cells[value.start :], source)
        case Scope(defines=None):
            return _fields(value, source)
    return _bits(Int(0, None, -1), source) if isinstance(value, Outside) else {}


def _bits(number: Int, source: Node) -> Levels:
    used = (~number.value if number.value < 0 else number.value).bit_length()
    width = min(WIDEST, max(8, used))
    if number.type and number.type.bits > 1:
        width = min(width, number.type.bits)
    return {Line(LineKind.VALUE, "", bit): level_of(number, bit, source) for bit in range(width)}


def _place(place: int) -> Line:
    return Line(LineKind.VALUE, "", -place)  # So that the first is the highest.


def _members(names: Iterable[str], source: Node) -> Levels:
    return {Line(LineKind.VALUE, name.lower()): Level(1, source) for name in names}


def _bit_of(value: Value) -> int | None:
    """The level that a 0 or a 1 is, as a number or a character."""
    if isinstance(value, Int) and not value.unknown:
        return _BITS.get(
            chr(value.value & 0xFF) if value.type == CHAR and value.value > 1 else value.value
        )
    return _BITS.get(value) if isinstance(value, str) else None


def _is_level(value: Value) -> bool:
    return _bit_of(value) is not None or (isinstance(value, Int) and value.value in (0, 1))


def _row(cells: list[Cell], source: Node) -> Levels:
    values = [cell.value for cell in cells]
    if len(cells) == 1:
        return levels_of(values[0], cells[0].source or source)
    if len(cells) >= len(SEGMENTS) and sum(map(_is_level, values)) >= len(cells) - 1:
        return {_place(n): _level(cell, source) for n, cell in enumerate(cells)}
    keys = [key for key in map(key_of, values) if key is not UNKNOWN]
    if len(keys) >= len(SEGMENTS) and len(set(keys)) <= MOST_COLOURS:
        return _colours(((-n, cell) for n, cell in enumerate(cells)), source)
    return _members(map(str, keys), source) if len(keys) == len(cells) else {}


def _colours(cells: Iterable[tuple[int, Cell]], source: Node) -> Levels:
    """A line for each place and what it holds, since nothing says which colour is dark."""
    return {
        Line(LineKind.VALUE, str(colour), place): Level(1, cell.source or source)
        for place, cell in cells
        if (colour := key_of(cell.value)) is not UNKNOWN
    }


def _level(cell: Cell, source: Node) -> Level:
    bit, number = _bit_of(cell.value), whole(cell.value)
    return Level(1 if bit is None and number else bit, cell.source or source)


def _fields(fields: Scope, source: Node) -> Levels:
    """An object with a level for each segment, or with one field that holds them all."""
    cells = {str(name): cell for name, cell in fields.cells.items()}
    flags = {name: cell for name, cell in cells.items() if _is_level(cell.value)}
    if len(flags) >= 7:
        return {Line(LineKind.VALUE, name): _level(cell, source) for name, cell in flags.items()}
    plain = [cell for cell in cells.values() if isinstance(cell.value, Int | Array)]
    return levels_of(plain[-1].value, source) if plain else {}


def channels_of(sent: Sent, at: Node) -> Iterator[tuple[str, Levels]]:
    """Each value by itself, and each family of levels or colours together."""
    families: dict[str, dict[str, Cell]] = {}
    for (family, member), cell in sent.items():
        has_entries = not family and any(other == member for other, _ in sent)
        if has_entries and not isinstance(cell.value, Array):
            family, member = member, "0]"  # In C, the first entry of a list from outside.
        families.setdefault(family, {})[member] = cell
        if levels := levels_of(cell.value, cell.source or at):
            yield f"{family}[{member}]", levels
    for family, cells in families.items():
        levels = {
            Line(LineKind.VALUE, m): _level(c, at) for m, c in cells.items() if _is_level(c.value)
        }
        places = [(-int(m.strip("]")), c) for m, c in cells.items() if m.strip("]").isdecimal()]
        if (
            len(levels) < len(places) > 1
            and len({key_of(c.value) for _, c in places}) <= MOST_COLOURS
        ):
            levels = _colours(places, at)
        if len(levels) > 1:
            yield f"{family}[*]", levels


def with_glow(frames: list[Levels]) -> list[Levels]:
    """If the frames light one line at a time, they are followed by what the eye makes of them."""
    if len(frames) < len(SEGMENTS):
        return frames
    bits = {line: [f[line].bit for f in frames if line in f] for line in frames[-1]}
    rest = {line: mode(reversed(some)) for line, some in bits.items() if len(set(some)) > 1}
    lit = [{x: f[x] for x in rest.keys() & f.keys() if f[x].bit != rest[x]} for f in frames]
    if len(rest) < 2 or any(len(each) > 1 for each in lit):
        return frames
    return [*frames, frames[-1] | {line: level for each in lit for line, level in each.items()}]


def columns_of(frames: Iterable[Levels]) -> list[Line]:
    """The lines from the highest down: bits by their number, and pins as they were written."""
    fullest_first = sorted(frames, key=len, reverse=True)
    lines = list(dict.fromkeys(line for frame in fullest_first for line in frame))
    first: dict[object, int] = {}
    for place, line in enumerate(lines):
        first.setdefault(_device(line), place)
    return sorted(lines, key=lambda line: (first[_device(line)], -line.number))


def _device(line: Line) -> object:
    return line if line.kind is LineKind.PIN else (line.kind, line.device)


def number_of(frame: Levels, columns: Iterable[Line]) -> int:
    number = 0
    for line in columns:
        number = number << 1 | (line in frame and frame[line].bit == 1)
    return number


def look_of(frame: Mapping[Line, Level]) -> frozenset[tuple[Line, int | None]]:
    """A frame without its writers, to compare with others."""
    return frozenset((line, level.bit) for line, level in frame.items())
