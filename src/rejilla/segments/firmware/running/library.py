"""The languages' own functions and methods, such as `len`, `bitRead` and `forEach`."""

import math
import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from rejilla.segments.firmware import numbers
from rejilla.segments.firmware.limits import LARGEST_VALUE, Limit
from rejilla.segments.firmware.numbers import BOOL, BYTE, CHAR, UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Call, Member, Node, PointerTo, Rules
from rejilla.segments.firmware.running import values
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Closure,
    Outside,
    Scope,
    Value,
    whole,
)

_TOO_LONG = LARGEST_VALUE + 1


def _spelled(value: Any, base: int = 10) -> str:
    return value if isinstance(value, str) else format(value, {2: "b", 10: "d", 16: "x"}[base])


def _formatted(first: Any, *rest: Any) -> str:
    """`format(value, form)`, or `form.format(values)`."""
    is_method = isinstance(first, str) and "{" in first
    if re.search(r"\d{3}|\{[^{}]*[{.\[]", first if is_method else "".join(rest)):
        raise ValueError(first)  # It could be huge, or reach into our own objects.
    return str(first.format(*rest)) if is_method else format(first, *rest)


def _parsed(value: Any, base: int = 10) -> int:
    return int(value.replace("_", "?"), base) if isinstance(value, str) else int(value)


def _scaled(x: int, low: int, high: int, to_low: int, to_high: int) -> int:
    return int((int(x) - low) * (to_high - to_low) / (high - low)) + to_low


# Functions of known numbers and texts, and of lists of them. A method takes its owner first.
_PLAIN: dict[str, Callable[..., object]] = {
    **{f.__name__: f for f in (abs, all, any, bin, bool, chr, divmod, float, hex, int, max, min)},
    **{f.__name__: f for f in (ord, sum, math.ceil, math.floor, math.trunc, str.find)},
    **{f.__name__: f for f in (str.isdigit, str.lower, str.startswith, str.strip, str.upper)},
    **dict.fromkeys(["str", "String", "toString", "to_string"], _spelled),
    **dict.fromkeys(["parseInt", "toInt", "atoi"], _parsed),
    **dict.fromkeys(["rjust", "padStart"], lambda s, n, fill=" ": s.rjust(min(n, _TOO_LONG), fill)),
    **dict.fromkeys(["bit", "_BV"], lambda bit: 1 << range(32)[bit]),
    **dict.fromkeys(["format", "$format"], _formatted),
    "Number": lambda value: _parsed(value) if isinstance(value, str) else value,
    "round": lambda x: math.floor(x + 0.5),
    "count": lambda items, item: items.count(item),
    "index": lambda items, item: items.index(item),
    "join": lambda items, between: between.join(map(_spelled, items)),
    "split": lambda text, by: text.split(by) if by else list(text),
    "zfill": lambda text, width: text.zfill(min(width, _TOO_LONG)),
    "substring": lambda text, a, b=_TOO_LONG: text[max(0, min(a, b)) : max(0, a, b)],
    "strlen": len,
    "pow": lambda base, power: base**power if abs(power) < 64 else None,
    "isDigit": lambda code: chr(code) in "0123456789",
    **dict.fromkeys(
        ["toUpperCase", "toupper"],
        lambda c: c.upper() if isinstance(c, str) else ord(chr(c).upper()),
    ),
    "$bytes": lambda text: list(map(ord, text)),
    "map": _scaled,
    "constrain": lambda x, low, high: min(max(x, low), high),
    "lowByte": lambda word: word & 0xFF,
    "highByte": lambda word: word >> 8 & 0xFF,
}
_PYTHON = _PLAIN.copy()
_PYTHON.update({f.__name__: f for f in (str, str.join, str.replace, str.split)})
_PYTHON["round"] = lambda x, places=None: round(x, places and max(-99, places))
_SPELLING = {"String", "toString", "to_string", "join"}  # A letter or a truth is not its number.
_OF_REALS = {"ceil", "floor", "pow", "trunc"}  # In C they give a real number.
_CHANGING = {"concat", "remove", "replace", "setCharAt", "toLowerCase", "toUpperCase", "trim"}
# They give their one argument, or their owner, as far as digits go.
_SAME = {
    *("const", "F", "PSTR", "unwrap", "ok", "into", "from", "freeze"),
    *("iter", "iter_mut", "into_iter", "chars", "c_str"),
}


class Invocation(NamedTuple):
    """A call. If it is of a method, its owner is the first argument."""

    machine: Machine
    arguments: Sequence[Value]
    at: Node

    def cells(self, number: int = 0) -> list[Cell]:
        if number >= len(self.arguments):
            raise StopError(self.at)
        if self.machine.steps < 0:
            raise StopError(self.at, Limit.STEPS)
        cells = list(self.machine.each_of(self.arguments[number], self.at))
        self.machine.steps -= len(cells)
        return cells

    def numbers(self, start: int = 0) -> list[Any]:
        if any(each is not None and whole(each) is None for each in self.arguments[start:]):
            raise StopError(self.at)
        return [whole(each) for each in self.arguments[start:]]

    def loaded(self, cells: Sequence[Cell]) -> list[Value]:
        self.machine.steps -= len(cells)
        return [self.machine.load(cell) for cell in cells]


# Lists and dictionaries.


def _length(use: Invocation) -> Value:
    return Int(len(use.cells())) if isinstance(use.arguments[0], Array | Scope | str) else UNKNOWN


def _range(use: Invocation) -> Value:
    bounds = use.numbers()
    if None in bounds or bounds[2:] not in ([], [bounds[-1] or 1]):
        raise StopError(use.at)
    counted = range(*bounds)
    cells = [Cell(Int(number)) for number in counted[:LARGEST_VALUE]]
    use.machine.steps -= len(cells) // 8
    return Array(cells, bounded=not counted[LARGEST_VALUE:])


def _slice(use: Invocation) -> Value:
    whole_of, bounds = use.arguments[0], use.numbers(1)
    part = slice(*[*bounds, None, None][:3])
    if part.step == 0 or not isinstance(whole_of, str | Array):
        return UNKNOWN
    return whole_of[part] if isinstance(whole_of, str) else values.copied(use.cells()[part])


def _copy(use: Invocation) -> Value:
    return values.copied(use.cells()) if isinstance(use.arguments[0], Array | str) else UNKNOWN


def _one_shot(use: Invocation) -> Value:
    items = use.arguments[0]
    return values.OneShot(use.cells()) if isinstance(items, Array) and items.bounded else items


def _enumerate(use: Invocation) -> Value:
    numbered = enumerate(use.cells(), [*use.numbers(1), 0][0] or 0)
    return values.array_of(Array([Cell(Int(n)), cell]) for n, cell in numbered)


def _zip(use: Invocation) -> Value:
    columns = map(use.cells, range(len(use.arguments)))
    return values.array_of(Array(list(row)) for row in zip(*columns, strict=False))


def _repeated(use: Invocation) -> Value:
    """Rust's `[item; count]`."""
    item, count = use.arguments[0], whole(use.arguments[-1])
    if count is None or count > LARGEST_VALUE:
        return UNKNOWN
    use.machine.steps -= count
    return values.array_of(use.machine.converted(item, None) for _ in range(count))


def _get(use: Invocation) -> Value:
    owner, key, default = [*use.arguments, None, None][:3]
    if not isinstance(owner, Scope) or use.machine.key(key) is UNKNOWN or isinstance(key, Outside):
        return UNKNOWN
    cell = owner.cells.get(use.machine.key(key))
    return use.machine.load(cell) if cell else default


def _entries(use: Invocation) -> list[list[Cell]]:
    owner, cells = use.arguments[0], use.cells()
    if isinstance(owner, Scope):
        return [[key, owner.cells.get(values.key_of(key.value), Cell(UNKNOWN))] for key in cells]
    return [[Cell(str(place)), cell] for place, cell in enumerate(cells)]


def _mapped(use: Invocation) -> Value:
    """`items.map(function)`, `items.forEach(function)` or `map(function, items)`."""
    machine, is_method = use.machine, isinstance(use.arguments[0], Array)
    function, cells = use.arguments[-1 if is_method else 0], use.cells(0 if is_method else 1)
    calls = (
        [Cell(machine.load(cell), None, cell.source), Cell(Int(place))][: 1 + machine.rules.loose]
        for place, cell in enumerate(cells)
    )
    return values.array_of(machine.call(function, arguments, use.at) for arguments in calls)


def _changed(name: str, use: Invocation) -> Value:
    """A method that changes a list."""
    owner, *given = use.arguments
    if not isinstance(owner, Array):
        if isinstance(owner, Scope) and not owner.kind:
            raise StopError(use.at)
        return UNKNOWN
    cells, new = use.machine.keep(owner.cells), values.array_of(given, use.at).cells
    if name in ("append", "push"):
        cells += new
        return Int(len(cells)) if name == "push" else None
    place = whole(given[0]) if given else -1
    if name == "pop" and place is not None and use.machine.rules.counts_from_end:
        use.machine.item(owner, Int(place), use.at)  # It stops the program, past the list's end.
    if place is None or not -len(cells) <= place < len(cells) + (name == "insert"):
        raise StopError(use.at)
    if name == "pop":
        return use.machine.load(cells.pop(place))
    cells[place:place] = new[1:]
    return None


def _includes(use: Invocation) -> Value:
    return use.machine.operated(Op.IN, use.arguments[-1], use.arguments[0])


# Objects and modules.


def _attribute(use: Invocation) -> Value:
    """`getattr`."""
    owner, name, *default = [*use.arguments, UNKNOWN]
    if not isinstance(name, str):
        return UNKNOWN
    place = use.machine.member(owner, name, use.at)
    if isinstance(place, Cell):
        return use.machine.load(place)
    return default[0] if isinstance(owner, Scope) else use.machine.host.read(place, use.at)


def _is_instance(use: Invocation) -> Value:
    """A list and a tuple are held alike, and so cannot be told apart."""
    value, asked = use.arguments[0], use.arguments[-1]
    names = set(map(values.key_of, asked.values if isinstance(asked, Array) else [asked]))
    kinds = {Int: {"int"}, str: {"str"}, float: {"float"}, Array: {"list", "tuple"}}
    if not (own := kinds.get(type(value))) or (isinstance(value, Int) and value.unknown):
        return UNKNOWN
    others = set().union(*kinds.values(), {"dict"}) - own
    return values.flag(own <= names or (False if names <= others else None))


def _bound(use: Invocation) -> Value:
    """A method of a base class, for this object."""
    method, this = use.arguments[0], use.arguments[-1]
    if isinstance(method, Closure) and isinstance(this, Scope):
        return method._replace(this=this)
    return method


def _everything(use: Invocation) -> Value:
    """`from module import *`."""
    if isinstance(module := use.arguments[0], Scope):
        use.machine.steps -= len(module.cells)
        for name, cell in list(module.cells.items()):
            if name != "__name__":
                use.machine.add(use.machine.globals, name, cell)
    return None


def _object(use: Invocation) -> Value:
    """A struct of Rust, whose methods are among the program's functions."""
    fields = use.arguments[0]
    return Scope(fields.cells, kind=use.machine.globals) if isinstance(fields, Scope) else UNKNOWN


# C's memory.


def _bit_read(use: Invocation) -> Value:
    shifted = use.machine.operated(Op.RIGHT, use.arguments[0], use.arguments[-1])
    return use.machine.operated(Op.AND, shifted, Int(1, numbers.INT))


def _item(kind: IntType | None, use: Invocation) -> Value:
    place = use.machine.item(use.arguments[0], [*use.arguments, Int(0)][1], use.at)
    value = use.machine.load(place) if isinstance(place, Cell) else UNKNOWN
    return use.machine.converted(value, kind)


def _numbers_at(pointer: Value, use: Invocation) -> Iterator[Cell]:
    """The entries from a pointer on, row after row and field after field."""
    cells = list(pointer.cells.values()) if isinstance(pointer, Scope) else []
    for cell in pointer.cells[max(0, pointer.start) :] if isinstance(pointer, Array) else cells:
        use.machine.steps -= 1
        if use.machine.steps < 0:
            raise StopError(use.at, Limit.STEPS)
        is_flat = isinstance(cell.type, PointerTo) or not isinstance(cell.value, Array | Scope)
        yield from [cell] if is_flat else _numbers_at(cell.value, use)


def _fill_bytes(use: Invocation) -> Value:
    """`memcpy` and `memset`. Unless they cover whole entries of one size, all are unknown."""
    pointer, given, count = [*use.arguments, None, None][:3]
    machine, targets = use.machine, list(_numbers_at(pointer, use))
    sources = list(_numbers_at(given, use))
    sizes = {machine.size_of(c) if type(c.type) is IntType else None for c in targets + sources}
    if (byte := whole(given)) is not None:
        sources = [Cell(Int((byte & 0xFF) * 0x0101_0101_0101_0101))] * len(targets)
    size, length = sizes.pop() if len(sizes) == 1 else None, whole(count)
    if size and length is not None and not length % size and length <= size * len(sources):
        sources = sources[: length // size]
    else:
        sources = [Cell(UNKNOWN)] * len(targets)
    for target, source in zip(targets, sources, strict=False):
        machine.store(target, machine.load(source), source.source or use.at)
    return pointer


def _print_into(use: Invocation, *, counted: bool = False) -> Value:
    """`sprintf`, or `snprintf`, which is told how much room there is."""
    cells, (form, *given) = list(_numbers_at(use.arguments[0], use)), use.arguments[1:] or [None]
    if counted:
        cells, (form, *given) = cells[: whole(form) or 0], given or [None]
    text = values.formatted(form, given) if isinstance(form, str) else None
    if isinstance(text, str):
        codes = [Int(ord(letter)) for letter in text[: len(cells) - counted] + "\0"]
    else:
        codes = [UNKNOWN] * len(cells)
    for cell, code in zip(cells, codes, strict=False):
        use.machine.store(cell, code, use.at)
    return UNKNOWN


_STRUCTURAL: dict[str, Callable[[Invocation], Value]] = {
    **dict.fromkeys(["len", "length"], _length),
    **dict.fromkeys(["range", "xrange", "$range"], _range),
    **dict.fromkeys(["$slice", "slice"], _slice),
    **dict.fromkeys(["list", "tuple", "bytes", "bytearray", "copy", "clone"], _copy),
    **dict.fromkeys(["reversed", "rev"], lambda use: Array(use.cells()[::-1])),
    **dict.fromkeys(["forEach", "for_each"], _mapped),
    **dict.fromkeys(["items", "entries"], lambda use: values.array_of(map(Array, _entries(use)))),
    **dict.fromkeys(["keys", "$keys"], lambda use: Array([key for key, _ in _entries(use)])),
    **dict.fromkeys(["includes", "contains"], _includes),
    **dict.fromkeys(["memcpy", "memcpy_P", "memset"], _fill_bytes),
    **dict.fromkeys(["pgm_read_byte", "pgm_read_byte_near"], partial(_item, BYTE)),
    **{name: partial(_changed, name) for name in ("append", "push", "insert", "pop")},
    "values": lambda use: Array([cell for _, cell in _entries(use)]),
    **{"charAt": partial(_item, None), "pgm_read_word": partial(_item, None)},
    **{"enumerate": _enumerate, "zip": _zip, "get": _get, "$one_shot": _one_shot},
    **{"getattr": _attribute, "isinstance": _is_instance, "bitRead": _bit_read},
    **{"sprintf": _print_into, "snprintf": partial(_print_into, counted=True)},
    **{"$everything": _everything, "$object": _object, "$repeated": _repeated, "$bound": _bound},
}


def is_missing(thing: Outside) -> bool:
    """Whether it is a name that `time` has in no Python, such as `time.output`."""
    is_of_time = isinstance(thing.owner, Outside) and thing.owner.path == "time"
    is_elsewhere = re.search("sleep|tick|clock|thread|tz", thing.name)  # MicroPython, or Unix.
    return is_of_time and not (hasattr(time, thing.name) or is_elsewhere)


def knows(name: str) -> bool:
    return name in _PYTHON or name in _STRUCTURAL or name in _SAME or name in _CHANGING


def called(name: str, use: Invocation) -> Value:
    """What a function that the library `knows` gives."""
    if not use.arguments:
        return Array([]) if name == "list" else UNKNOWN
    if name in _SAME:
        return UNKNOWN if use.arguments[1:] else use.arguments[0]
    if name in _STRUCTURAL:
        return _STRUCTURAL[name](use)
    if name in _CHANGING and isinstance(use.arguments[0], values.Text | Array):
        raise StopError(use.at)
    if name == "map" and len(use.arguments) == 2:
        return _mapped(use)
    return _by_python(name, use)


def _by_python(name: str, use: Invocation) -> Value:
    """Let Python work it out, on plain values."""
    rules = use.machine.rules
    plain = [_plain(each, name, use) for each in use.arguments]
    if any(each is None or (isinstance(each, list) and None in each) for each in plain):
        return UNKNOWN
    try:
        result = (_PYTHON if rules.counts_from_end else _PLAIN)[name](*plain)
    except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError) as error:
        if name == "int" and isinstance(error, ValueError):
            raise StopError(use.at) from None  # The program may catch the error.
        return UNKNOWN  # The program's own call would fail, or does more than is modelled.
    use.machine.steps -= len(result) // 64 if isinstance(result, str | list) else 0
    is_math_pow = name == "pow" and isinstance(use.at, Call) and isinstance(use.at.function, Member)
    gives_real = is_math_pow if rules.counts_from_end else name in _OF_REALS and rules.overloads
    if gives_real and isinstance(result, int):
        return values.real(result, 64)
    return _ours(result, rules)


def _plain(value: Value, name: str, use: Invocation, *, inside: bool = False) -> object:
    """None if it is unknown, or if Python would treat it otherwise than its own language."""
    rules = use.machine.rules
    match value:
        case Int(unknown=0) if value.type is BOOL and rules.counts_from_end:
            return bool(value.value)
        case Int(unknown=0) if name not in _SPELLING or value.type not in (BOOL, CHAR):
            return value.value
        case str() | float():
            return value
        case Array(bounded=True) if rules.overloads:  # A text, up to its zero.
            codes = [whole(each) for each in use.loaded(value.cells[value.start :])]
            if 0 in codes and None not in (letters := codes[: codes.index(0)]):
                return "".join(chr((code or 0) & 0xFF) for code in letters)
        case Array(bounded=True) if not inside and name != "str":
            return [_plain(each, name, use, inside=True) for each in use.loaded(value.cells)]
    return None


def _ours(value: object, rules: Rules) -> Value:
    match value:
        case bool():
            return values.flag(value)
        case int() if value.bit_length() <= LARGEST_VALUE:
            return Int(value)
        case float():
            return values.as_number(value, rules)
        case str() if len(value) <= LARGEST_VALUE:
            return values.Text(value) if rules.overloads else value
        case list() | tuple():
            return values.array_of(_ours(each, rules) for each in value)
    return UNKNOWN
