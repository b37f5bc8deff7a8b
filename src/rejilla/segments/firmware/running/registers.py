"""The names of real boards: their constants, their ports' registers, and their pins."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from rejilla.segments.firmware import numbers
from rejilla.segments.firmware.numbers import BYTE, INT, UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running import library
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.memory import MisuseError
from rejilla.segments.firmware.running.outputs import Level, Line, LineKind, Outputs, level_of
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Outside,
    Value,
    key_of,
    truth_of,
    whole,
)

WIDEST_PORT = 32
_CONSTANTS: list[tuple[str, Callable[[str], int]]] = [
    (r"(HIGH|High|OUTPUT|OUT|GPIO_OUT|MSBFIRST|GPIO_PIN_SET|Bit_SET|SET|TRUE)", lambda _: 1),
    (r"(LOW|Low|INPUT|IN|GPIO_IN|LSBFIRST|GPIO_PIN_RESET|Bit_RESET|RESET|FALSE)", lambda _: 0),
    (r"(INPUT_PULLUP)", lambda _: 2),
    (r"(LED_BUILTIN)", lambda _: 13),
    (r"B([01]{1,8})", lambda bits: int(bits, 2)),
    (r"A(\d)", lambda number: 14 + int(number)),
    (r"(?:P|PIN|PORT|DD)[A-L]([0-7])", int),
    (r"GPIO_NUM_(\d\d?)", int),
    (
        r"(?:BIT|GPIO_PIN_|GPIO_Pin_|LL_GPIO_PIN_|GPIO_ODR_ODR?_?|GPIO)(\d\d?)",
        lambda bit: 1 << int(bit),
    ),
]
_PORT = re.compile(
    r"PORT[A-L]|LAT[A-G]|P\d(?:OUT)?|.*\b(?:ODR|PDOR|OUT|DATA|[FI]+OPIN\d?|IO\dPIN)|GPIO_PORT\w_DATA_R|(?:Bus|Port)Out\(.*|\*0x\w+"
)
_PORT_BIT = re.compile(
    r"(?:(?:PORT|LAT)([A-L])(?:bits)?[._](?:R|LAT)?[A-L]?|(?:R|LAT)([A-G])|(P\d)_?)([0-7])(?:_bit)?"
)
_PIN_LEVEL = re.compile(r"(.*)\.(?:value|state)|(DigitalOut\(.*|p\d+|D\d+|P[A-H]_\d+)")
PIN_MAKERS = {
    "Pin",
    "LED",
    "Led",
    "Gpio",
    "DigitalInOut",
    "DigitalOut",
    "OutputDevice",
    "DigitalOutputDevice",
}


class Registers:
    """The pins and the ports, as names that are read and assigned."""

    machine: Machine

    def __init__(self) -> None:
        self.outputs = Outputs()
        self.made_outputs: dict[Line, Node] = {}
        self.need_modes: dict[Line, Node] = {}  # They do nothing until they are made outputs.
        self.hides_modes = False  # Some pins are made outputs in a way that is not modelled.
        self.lost: list[Node] = []  # Writes to a pin whose number is unknown.
        self.may_read_a_port = False  # An 8051's port that holds only ones is an input.
        self.last_bit = 0  # That any pin was given.
        self._just_read: set[str] = set()
        self._ports_with_modes: set[str] = set()

    def read(self, thing: Outside, at: Node) -> Value:
        if library.is_missing(thing) and self.machine.rules.counts_from_end:
            raise MisuseError(at)
        if (
            isinstance(thing.owner, Array | str)
            and thing.name == "length"
            and self.machine.rules.loose
        ):
            return library.called(
                thing.name,
                library.Invocation(self.machine, [thing.owner], at),
            )
        if (number := constant_named(thing.name)) is not None and not thing.path.startswith(
            "board."
        ):
            return Int(number, INT)
        if re.fullmatch("DDR[A-L]", thing.path):
            return self.outputs.registers.get(thing.path, Int(0, BYTE))  # As after a reset.
        if bit := _port_bit(thing.path):
            level = self.outputs.levels.get(bit)
            return UNKNOWN if not level or level.bit is None else Int(level.bit, numbers.BOOL)
        if _PORT.fullmatch(thing.path) and not thing.path.startswith("Bus"):
            self._just_read.add(thing.path)
            latch = self.outputs.registers.get(thing.path)
            if re.fullmatch(r"P\d", thing.path) and latch and latch.value == 0xFF:
                self.may_read_a_port = True
        return self.outputs.registers.get(thing.path, thing)

    def write(self, thing: Outside, value: Value, at: Node, touched: int) -> None:
        path, number = thing.path, value if isinstance(value, Int) else UNKNOWN
        if bit := _port_bit(path):
            self.outputs.drive(bit, level_of(number, 0, at))
        elif isinstance(thing.owner, Outside) and thing.owner.name == "Pin":
            pass  # In MicroPython a pin's `value` is called, and assigning to it drives nothing.
        elif re.fullmatch("PIN[A-L]", path):
            self._toggle(f"PORT{path[-1]}", number, at)
        elif pin := _PIN_LEVEL.fullmatch(path):
            self._drive(thing.owner if pin[1] else thing, value, at)
        elif _PORT.fullmatch(path):
            self._write_port(path, number, at, touched)
        elif path.endswith(("BSRR", "BRR")) and not number.unknown:
            ones, zeros = (number.value, number.value >> 16) if "SR" in path else (0, number.value)
            self._write_bits(
                re.sub(r"\w+$", "ODR", path), ones & 0xFFFF, zeros & 0xFFFF & ~ones, at
            )
        else:
            self.outputs.registers[path] = number
            family, _, member = path.partition("[")
            if path.startswith(("DDR", "TRIS")):
                self._direct(path, number, at)
            elif path.endswith(".MODER"):
                self._set_modes(path.removesuffix("MODER") + "ODR", number, at)
            else:
                self.outputs.send(
                    *((family, member) if member else ("", path)), Cell(value, None, at)
                )

    def _direct(self, register: str, number: Int, at: Node) -> None:
        """A 1 makes an output in an AVR's `DDR`, and a 0 in a PIC's `TRIS`."""
        self.hides_modes |= (
            not re.fullmatch("(DDR|TRIS)[A-L]", register) or number.unknown & 0xFF == 0xFF
        )
        outputs = number.value if register[0] == "D" else ~(number.value | number.unknown)
        port = f"PORT{register[-1]}"
        for line in (Line(LineKind.PORT, port, bit) for bit in range(8)):
            if outputs >> line.number & 1:
                self.made_outputs[line] = at
            elif not number.unknown >> line.number & 1:
                self.made_outputs.pop(line, None)

    def _set_modes(self, port: str, modes: Int, at: Node) -> None:
        """An STM32 has two bits a pin, and 01 is an output. Chips differ in how they start."""
        self._ports_with_modes.add(port)
        self.hides_modes |= modes.unknown & 0xFFFF_FFFF == 0xFFFF_FFFF
        for line in (Line(LineKind.PORT, port, pin) for pin in range(16)):
            ones, unknown = (
                bits >> 2 * line.number & 0b11 for bits in (modes.value, modes.unknown)
            )
            if unknown != 0b11 and ones == 0b01 & ~unknown:
                self.made_outputs[line] = at
            else:
                self.made_outputs.pop(line, None)

    def _write_port(self, port: str, number: Int, at: Node, touched: int) -> None:
        old = self.outputs.registers.get(port, UNKNOWN)
        if touched == -1 and port in self._just_read:  # `PORT = PORT | mask` leaves the rest alone.
            touched = (old.value ^ number.value) | (old.unknown ^ number.unknown)
        self._just_read.discard(port)
        self._forget_first_levels()
        width = 8 if re.fullmatch(r"PORT.|LAT.|P\d(OUT)?", port) else WIDEST_PORT
        self.outputs.registers[port] = number = numbers.cast(number, IntType(width, promoted=True))
        for bit in (bit for bit in range(width) if touched >> bit & 1):
            line = Line(LineKind.PORT, port.replace("LAT", "PORT"), bit)
            self.outputs.drive(line, level_of(number, bit, at))
            if port.startswith("PORT") or port in self._ports_with_modes:
                self.need_modes.setdefault(line, at)

    def _forget_first_levels(self) -> None:
        """A pin is also a bit of some port, so one that nothing else has written is now unknown."""
        for line, call in self.made_outputs.items():
            level = self.outputs.levels.get(line) if line.kind is LineKind.PIN else None
            if level and level.writer is call:
                self.outputs.levels[line] = Level(None, call)

    def _toggle(self, port: str, mask: Int, at: Node) -> None:
        old = self.outputs.registers.get(port, UNKNOWN)
        self._write_port(port, numbers.binary(Op.XOR, old, mask), at, mask.value | mask.unknown)

    def _write_bits(self, port: str, ones: int, zeros: int, at: Node) -> None:
        old, touched = self.outputs.registers.get(port, UNKNOWN), ones | zeros
        self._write_port(
            port, Int(old.value & ~touched | ones, None, old.unknown & ~touched), at, touched
        )

    def _lines(self, pin: Value) -> Iterator[Line | None]:
        match pin:
            case Array():
                yield from (
                    line for cell in pin.cells for line in self._lines(self.machine.load(cell))
                )
            case Outside() if pin.name in PIN_MAKERS and pin.path.endswith(")"):
                yield from self._lines(pin.owner)
            case Outside() | str():
                yield from (Line(LineKind.PIN, name) for name in str(key_of(pin)).split("|"))
            case _:
                yield None if (number := whole(pin)) is None else Line(LineKind.PIN, "", number)

    def _drive(self, pin: Value, value: Value, at: Node, *, needs_mode: bool = False) -> Value:
        for place, line in enumerate(self._lines(pin)):
            level = value
            if isinstance(value, Array) and isinstance(pin, Array):
                level = self.machine.load(value.cells[place]) if value.cells[place:] else UNKNOWN
            truth = truth_of(level, self.machine.rules)
            if truth is not None and isinstance(pin, Outside) and pin.path.startswith("~"):
                truth = not truth
            if line is None:
                self.lost.append(at)
                continue
            undefined = isinstance(level, Int) and level.undefined
            self.outputs.drive(line, Level(None if truth is None else int(truth), at, undefined))
            self.last_bit = self.last_bit if truth is None else int(truth)
            if needs_mode:
                self.need_modes.setdefault(line, at)
        return None


@lru_cache(maxsize=2048)
def constant_named(name: str) -> int | None:
    found = ((re.fullmatch(pattern, name), value) for pattern, value in _CONSTANTS)
    return next((value(match[1]) for match, value in found if match), None)


@lru_cache(maxsize=2048)
def _port_bit(path: str) -> Line | None:
    match = _PORT_BIT.fullmatch(path)
    return match and Line(LineKind.PORT, match[3] or f"PORT{match[1] or match[2]}", int(match[4]))
