"""What the calls of real boards do. It is asked only of names that the program
does not define, so a function of the program's own always wins.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import BYTE, INT, UNKNOWN, Int, IntType
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running import library
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.inputs import Inputs
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.running.outputs import CALLS, Level, Line, LineKind, level_of
from rejilla.segments.firmware.running.registers import PIN_MAKERS, WIDEST_PORT, Registers
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Closure,
    Outside,
    Scope,
    Value,
    key_of,
    truth_of,
    whole,
)

REPEATED_ENTRY = "loop"  # Arduino calls it again and again.
MOST_CALLBACKS = 8
INPUT_MODES = (0, 2)  # Plain, and with a pull-up.
RAND_MAX = 1 << 15
_MODULES = {"math", "Math", "Object", "Number", "Array", "micropython"}
_QUIET = re.compile(
    r"(?i)print|serial|console|\blog|lcd|seed|GPIO\.setwarn|^(sei|cli|noInterrupts|interrupts|require|resolve|tone|noTone)$"
)


class Use(NamedTuple):
    thing: Outside
    arguments: list[Value]
    keywords: Mapping[str, Value]
    at: Node

    def argument(self, number: int) -> Value:
        return (
            self.arguments[number] if -len(self.arguments) <= number < len(self.arguments) else None
        )


class Board(Registers):
    def __init__(self, program: p.Program) -> None:
        super().__init__()
        self.machine, self.inputs = Machine(program, self), Inputs()
        self.on_pause: Callable[[Node], None] = lambda at: None
        self.on_lap: Callable[[Node], None] = lambda at: None
        self.serial_port: Node | None = None
        self.clash: Node | None = None  # A shift whose clock is also its data, or its latch.
        self.lacks_a_pin: Node | None = None
        self.lacks_numbering: Node | None = None  # RPi.GPIO's `setup`, before its `setmode`.
        self.has_numbering = self.is_set_up = False
        self.modes_set = 0
        self._floating: set[Line] = set()
        self._shift_jobs: dict[Line, int] = {}  # The place of each pin among `shiftOut`'s.
        self.unmodelled: list[Node] = []
        self.callbacks: list[Closure] = []
        self.timers: list[Closure] = []  # They are called again and again.

    def pause(self, at: Node) -> None:
        self.on_pause(at)

    def state(self) -> Hashable:
        levels = tuple((line, level.bit) for line, level in self.outputs.levels.items())
        return (
            levels,
            tuple(self.outputs.registers.items()),
            self.inputs.count,
            len(self.unmodelled),
        )

    def lap(self, at: Node) -> None:
        self.on_lap(at)

    def call(
        self, thing: Outside, arguments: list[Value], keywords: Mapping[str, Value], at: Node
    ) -> Value:
        owner, use = thing.owner, Use(thing, arguments, keywords, at)
        is_free = owner is None or (isinstance(owner, Outside) and owner.name in _MODULES)
        if library.knows(thing.name) and (is_free or not isinstance(owner, Outside)):
            given = [*([] if is_free else [owner]), *arguments, *keywords.values()]
            return library.called(thing.name, library.Invocation(self.machine, given, at))
        if isinstance(owner, Array) or (isinstance(owner, Scope) and not owner.kind):
            raise StopError(at)  # The method may change its owner.
        given = [*arguments, *keywords.values()]
        effect = _effect_of(thing.path, len(arguments))
        if (
            effect not in (Board._promise, Board._set_timer)
            and len(self.callbacks) < MOST_CALLBACKS
        ):
            self.callbacks += (each for each in given if isinstance(each, Closure))
        return effect(self, use)

    def _digital_write(self, use: Use) -> Value:
        level = self.machine.converted(
            use.argument(1), BYTE if self.machine.rules.overloads else None
        )
        needs_mode = use.thing.name in ("digitalWrite", "output")
        was_unlatched = self.outputs.unlatched
        self._drive(use.argument(0), level, use.at, needs_mode=needs_mode)
        if self._floating:  # A write does not make an input drive.
            for line in self._floating.intersection(self._lines(use.argument(0))):
                self._let_go(line, use.at)
        if was_unlatched and not self.outputs.unlatched:
            self.pause(use.at)  # A shift register shows its bits until it is latched again.
        return None

    def _set_pin(self, use: Use) -> Value:
        """A method of a pin, whose name or argument gives the level."""
        pin, name = use.thing.owner, use.thing.name.lower()
        level = use.argument(0) if use.arguments else Int(name.endswith(("on", "high")))
        if isinstance(pin, Outside) and pin.name == "DigitalInOut" and name == "value":
            self.machine.on_misuse(use.at)  # CircuitPython's is assigned, and not called.
        is_bare = isinstance(pin, Outside) and pin.name == "Pin"
        self._drive(pin, level, use.at, needs_mode=is_bare)
        return Outside("", "")

    def _write_masked(self, use: Use) -> Value:
        """Such as `HAL_GPIO_WritePin(port, mask, level)` and `GPIO_SetBits(port, mask)`."""
        port, mask = key_of(use.argument(0)), use.argument(1)
        clears = re.search("(?i)reset|clear|low", use.thing.name)
        level = use.argument(2) if use.arguments[2:] else Int(not clears)
        truth, bits = truth_of(level, self.machine.rules), whole(mask)
        if bits is None or truth is None or port is UNKNOWN:
            return self._drive(mask if bits is None else UNKNOWN, level, use.at)
        self._write_bits(f"{port}.ODR", bits if truth else 0, 0 if truth else bits, use.at)
        return None

    def _write_whole(self, use: Use) -> Value:
        """Such as `output_b(byte)` and `GPIO_Write(port, word)`."""
        port = (
            f"{key_of(use.argument(0))}.ODR"
            if use.arguments[1:]
            else f"LAT{use.thing.name[-1].upper()}"
        )
        self.write(Outside(port, port), use.argument(-1), use.at, -1)
        return None

    def _shift_out(self, use: Use) -> Value:
        number, order = use.argument(-1), whole(use.argument(2)) if use.arguments[3:] else 1
        number = number if isinstance(number, Int) and order is not None else UNKNOWN
        bits = [level_of(number, bit, use.at) for bit in range(8)]
        chain = str(key_of(use.argument(0))) if use.arguments[3:] else "SPI"
        self.outputs.shift(chain, bits[::-1] if order else bits)
        pins = use.arguments[:2] if use.arguments[3:] else ()
        lines = [line for pin in pins for line in self._lines(pin) if line]
        jobs = [self._shift_jobs.setdefault(line, job) for job, line in enumerate(lines)]
        if jobs != [*range(len(lines))] or any(self.outputs.rises[line] > 2 for line in lines):
            self.clash = use.at
        self.outputs.serial_pins.update(lines)
        self.outputs.unlatched = use.at
        self.need_modes = dict.fromkeys(lines, use.at) | self.need_modes
        return UNKNOWN

    def _pin_mode(self, use: Use) -> Value:
        pin = use.thing.owner if use.thing.name == "init" else use.argument(0)
        modes = [*use.arguments[use.thing.name != "init" :], *use.keywords.values()][:1]
        if use.thing.path.startswith("RPi.") and not self.has_numbering:
            self.lacks_numbering = use.at
        self.modes_set += 1
        for line in self._lines(pin):
            if line is None:
                self.hides_modes |= not self.machine.overruns
            elif modes and whole(modes[0]) in INPUT_MODES:
                self._let_go(line, use.at)
            elif modes:
                self.made_outputs[line] = use.at
                if line in self._floating and line in self.outputs.levels:
                    self.outputs.levels[line] = Level(self.last_bit, use.at)
                self._floating.discard(line)
                start = whole(use.keywords.get("initial", use.keywords.get("value", Int(0))))
                has_ports = any(each.kind is LineKind.PORT for each in self.outputs.levels)
                self.outputs.levels.setdefault(line, Level(None if has_ports else start, use.at))
        return None

    def _let_go(self, line: Line, at: Node) -> None:
        """An input drives nothing, so a program that lights with one level may put out that way."""
        if self.is_set_up:
            self.outputs.levels[line] = Level(1 - self.last_bit, at)
            self._floating.add(line)
        else:
            self.made_outputs.pop(line, None)

    def _write_pins(self, use: Use) -> Value:
        """Such as the Pico's `gpio_set_mask(mask)` and `gpio_put_masked(mask, word)`."""
        mask, word = whole(use.argument(0)), use.argument(1)
        word = word if use.arguments[1:] else Int(-1 if "set" in use.thing.name else 0)
        self.lost += [use.at] if mask is None else []
        for pin in (pin for pin in range(WIDEST_PORT) if (mask or 0) >> pin & 1):
            level = level_of(word if isinstance(word, Int) else UNKNOWN, pin, use.at)
            self.outputs.drive(Line(LineKind.PIN, "", pin), level)
        return None

    def _set_timer(self, use: Use) -> Value:
        self.timers += (each for each in use.arguments[:1] if isinstance(each, Closure))
        return UNKNOWN

    def _seed(self, use: Use) -> Value:
        self.inputs.sensors.difference_update(use.at.walk())  # They are read only for their noise.
        return None

    def _make_pin(self, use: Use) -> Value:
        pin = use.argument(0) if use.arguments else next(iter(use.keywords.values()), None)
        if use.thing.name == "Pin":
            self._pin_mode(use)
        elif use.thing.name == "Gpio":
            for line in filter(None, self._lines(pin)):
                self.need_modes[line] = use.at
                self.made_outputs |= {line: use.at} if use.argument(1) != "in" else {}
        is_inverted = whole(use.keywords.get("active_high")) == 0
        return Outside(f"{'~' * is_inverted}{use.thing.name}({key_of(pin)})", use.thing.name, pin)

    def _choose_numbering(self, use: Use) -> Value:
        self.has_numbering = True
        return None

    def _promise(self, use: Use) -> Value:
        self.machine.call(use.argument(0), [Cell(Outside("resolve", "resolve"))], use.at)
        return None

    def _wait(self, use: Use) -> Value:
        self.pause(use.at)
        return None

    def _begin_serial(self, use: Use) -> Value:
        self.serial_port = use.at
        return None

    def _begin_library(self, use: Use) -> Value:
        """SevSeg's `begin`, which reads an eighth pin for the point unless that is disabled."""
        pins, has_no_point = use.argument(3), whole(use.argument(7))
        if isinstance(pins, Array) and len(pins.cells) == 7 and not has_no_point:
            self.lacks_a_pin = use.at
        return self._unmodelled(use)

    def _end(self, use: Use) -> Value:
        raise StopError(use.at, ended=True)

    def _time(self, use: Use) -> Value:
        units = {"micros": 0.001, "time": 1000, "monotonic": 1000}
        return self.inputs.time(units.get(use.thing.name, 1))

    def _button(self, use: Use) -> Value:
        """An output gives back its own level."""
        pin = use.argument(-1) if use.arguments else use.thing.owner
        line = next(self._lines(pin), None)
        if line not in self.made_outputs or line in self._floating or use.arguments[1:]:
            return self.inputs.button(key_of(pin))
        self.inputs.count += 1  # A button may yet be wired to it.
        level = self.outputs.levels.get(line) if line else None
        return UNKNOWN if not level or level.bit is None else Int(level.bit, INT)

    def _analog_write(self, use: Use) -> Value:
        """It is followed only where it takes over a pin that was given plain levels."""
        if next(self._lines(use.argument(0)), None) not in self.need_modes:
            return self._unmodelled(use)
        duty = whole(use.argument(1))
        return self._drive(use.argument(0), Int(duty) if duty in (0, 255) else UNKNOWN, use.at)

    def _random(self, use: Use) -> Value:
        if not use.arguments and use.thing.name == "random" and not self.machine.rules.overloads:
            return self.inputs.fraction()
        low, high = [0, *map(whole, use.arguments)][-2:] if use.arguments else (0, RAND_MAX)
        if low is None or high is None:
            return self.inputs.number(range(0))
        return self.inputs.number(range(low, high + (use.thing.name == "randint")))

    def _sensor(self, use: Use) -> Value:
        choices = {"analogRead": range(1024), "read": range(48, 58), "available": range(2)}
        return self.inputs.sensor(choices.get(use.thing.name, range(10)), use.at)

    def _signal(self, use: Use) -> Value:
        """A signal of a circuit, by its name and its address."""
        name, pointer = str(use.argument(0)), use.argument(1)
        cell = pointer.cells[0] if isinstance(pointer, Array) else Cell(None)
        self.machine.load(cell)
        if use.thing.name == p.SIGNAL:
            self.outputs.sent["", name] = Cell(cell.value, cell.type, cell.source, cell.bit_sources)
        elif isinstance(cell.value, Int) and isinstance(cell.type, IntType):
            for bit in range(min(cell.type.bits, 64)):
                writer = (cell.bit_sources or {}).get(bit) or cell.source or use.at
                line = Line(LineKind.PORT if cell.type.bits > 1 else LineKind.PIN, name, bit)
                self.outputs.levels[line] = level_of(cell.value, bit, writer)
        return None

    def _unmodelled(self, use: Use) -> Value:
        """Any other call: what it is given counts as sent, and what it could fill is unknown."""
        thing, keys = use.thing, list(map(key_of, use.arguments))
        if not _QUIET.search(thing.path):
            self.unmodelled.append(use.at)
            self.hides_modes |= bool(
                keys and re.search("(?i)tris|init|mode|dir|config", thing.name)
            )
            self._send(use)
        is_output = re.search("(?i)print(?!f)|write|send", thing.name)
        if self.machine.rules.chars_are_numbers and not is_output:
            self._forget_buffers(use)
        if not thing.path or UNKNOWN in keys:
            return UNKNOWN
        return Outside(f"{thing.path}({','.join(map(str, keys))})"[-200:], f"{thing.name}()")

    def _send(self, use: Use) -> None:
        """The last argument is filed under the others, and each also under its place."""
        path, cells = use.thing.path, [Cell(each, None, use.at) for each in use.arguments]
        if cells:
            self.outputs.send(path, ",".join(str(key_of(x.value)) for x in cells[:-1]), cells[-1])
        for place, cell in enumerate(cells[:4]):
            self.outputs.send(*((f"{path}#{place}", "") if cells[1:] else (CALLS, path)), cell)

    def _forget_buffers(self, use: Use) -> None:
        name, arrays = use.thing.name, [each for each in use.arguments if isinstance(each, Array)]
        for array in arrays[:1] if re.search("cpy|cat", name) else arrays:
            is_buffer = not array.bounded or re.search("cpy|set|printf|toa|str", name)
            for cell in (cell for cell in array.cells if is_buffer or not cell.source):
                self.machine.store(cell, UNKNOWN, use.at)


Effect = Callable[[Board, Use], Value]
# The end of a call's path, how many arguments it takes, and what it does.
_CALLS: list[tuple[str, tuple[int, ...], Effect]] = [
    (
        r"digitalWrite(Fast|Pin)?|gpio_(put|set_level)|gpioWrite|(?i:gpio|io)\.(output|write)|output_bit|pi\(.*\)\.write",
        (2,),
        Board._digital_write,
    ),
    (
        r"\.(value|write_digital|digitalWrite|writeSync|set_value|set_state|set_level)|(Out|Gpio|Pin)\(.*\)\.write",
        (1,),
        Board._set_pin,
    ),
    (r"\.(on|off|high|low|set_high|set_low)", (0,), Board._set_pin),
    (r"analogWrite", (2,), Board._analog_write),
    (r"HAL_GPIO_WritePin|GPIO_WriteBit", (3,), Board._write_masked),
    (
        r"GPIO_(Set|Reset)Bits|LL_GPIO_(Set|Reset)OutputPin|GPIO_Write(High|Low)|gpio_(set|clear)",
        (2,),
        Board._write_masked,
    ),
    (r"output_[a-g]|GPIO_Write|LL_GPIO_WriteOutputPort", (1, 2), Board._write_whole),
    (r"shiftOut|SPI\.transfer", (1, 4), Board._shift_out),
    (r"pinMode|(?i:gpio|io)\.setup|Pin\(.*\)\.init", (1, 2, 3, 4), Board._pin_mode),
    ("|".join(PIN_MAKERS), (0, 1, 2, 3), Board._make_pin),
    (
        r"(?i:_*(hal_|os|vtask|sysctl|basic\.)?(delay|u?sleep|wait|pause)(_?([mun]s|cycles|micros\w*|\d\w*))?)|setTimeout",
        (0, 1, 2),
        Board._wait,
    ),
    (r"(?i:gpio|io)\.setmode", (1,), Board._choose_numbering),
    (r"Promise", (1,), Board._promise),
    (r"setInterval", (2,), Board._set_timer),
    (r"randomSeed|srand", (1,), Board._seed),
    (r"gpio_(set|clr)_mask|gpio_put_masked", (1, 2), Board._write_pins),
    (r"Serial\.begin", (1, 2), Board._begin_serial),
    (r"\.begin", (4, 5, 6, 7, 8), Board._begin_library),
    (r"exit|quit|abort|cleanup", (0, 1), Board._end),
    (r"millis|micros|HAL_GetTick|ticks_ms|time\.(time|monotonic)|Date\.now", (0,), Board._time),
    (r"digitalRead|gpio_get(_level)?|HAL_GPIO_ReadPin|(?i:gpio|io)\.input", (1, 2), Board._button),
    (r"\.(value|readSync|read_digital)", (0,), Board._button),
    (r"random|rand|randint|randrange", (0, 1, 2), Board._random),
    (r"analogRead|Serial\.(read|available|parseInt)|EEPROM\.get", (0, 1, 2), Board._sensor),
    (re.escape(p.OUTPUT) + "|" + re.escape(p.SIGNAL), (2,), Board._signal),
]


@lru_cache(maxsize=2048)
def _effect_of(path: str, arguments: int) -> Effect:
    fitting = (
        effect
        for pattern, counts, effect in _CALLS
        if arguments in counts and re.search(rf"(?:^|\b|(?=\.))(?:{pattern})$", path)
    )
    return next(fitting, Board._unmodelled)
