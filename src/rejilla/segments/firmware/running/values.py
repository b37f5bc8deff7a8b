"""What a running program holds, and the operators on all but whole numbers."""

import math
import operator
import re
import struct
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from rejilla.segments.firmware import numbers
from rejilla.segments.firmware.limits import LARGEST_VALUE
from rejilla.segments.firmware.numbers import BOOL, COMPARISONS, FALSE, TRUE, UNKNOWN, Int, Op
from rejilla.segments.firmware.program import Class, Function, Node, Rules, Type


@dataclass(eq=False, slots=True)
class Cell:
    """A variable or an entry. `source` gave its value, or `bit_sources` some of its bits."""

    value: "Value"
    type: Type | None = None
    source: Node | None = None
    bit_sources: dict[int, Node] | None = None


@dataclass(eq=False, slots=True)
class Array:
    """A list, or a pointer to `cells[start]`. A `bounded` one is known to end where they do."""

    cells: list[Cell]
    start: int = 0
    bounded: bool = True

    @property
    def values(self) -> list["Value"]:
        return [cell.value for cell in self.cells[self.start :]]


class OneShot(Array):
    """An iterator of Python, which gives each item only once."""


@dataclass(eq=False, slots=True)
class Scope:
    """Variables by name. It is also a module, a class, an object, or with any keys a dictionary."""

    cells: dict[Hashable, Cell] = field(default_factory=dict)
    outer: "Scope | None" = None
    defines: Class | None = None  # If it is a class.
    kind: "Scope | None" = None  # The class of an object, or the base of a class.

    def find(self, name: str) -> Cell | None:
        scope: Scope | None = self
        while scope is not None:
            if cell := scope.cells.get(name) or (scope.kind and scope.member(name)):
                return cell
            scope = scope.outer
        return None

    def member(self, name: Hashable) -> Cell | None:
        return self.cells.get(name) or (self.kind.member(name) if self.kind else None)


class Closure(NamedTuple):
    """A function, and any overloads of it, with the variables and the object that it sees."""

    functions: tuple[Function, ...]
    scope: Scope
    this: Scope | None = None


class Outside(NamedTuple):
    """What the program uses and does not define, such as `GPIO.output`, or a method of `owner`."""

    path: str
    name: str
    owner: "Value" = None


class Single(float):
    """A real number of 32 bits."""


class Text(str):
    """Arduino's `String`, which `+` lengthens. Any other text in C is a pointer."""


Value: TypeAlias = Int | float | str | Array | Scope | Closure | Outside | Type | None


def array_of(values: Iterable[Value], source: Node | None = None) -> Array:
    return Array([Cell(value, None, source) for value in values])


def whole(value: Value) -> int | None:
    """The value, if it is a whole number that is known in full."""
    return value.value if type(value) is Int and not value.unknown else None


def key_of(value: Value) -> Hashable:
    """What a dictionary files a value under; `UNKNOWN` for all that is no plain key."""
    if isinstance(value, Outside):
        return value.path
    if isinstance(value, str | float):
        return value
    return UNKNOWN if whole(value) is None else whole(value)


def truth_of(value: Value, rules: Rules) -> bool | None:
    match value:
        case Int():
            return numbers.truth_of(value)
        case Outside():
            return None
        case str() if rules.chars_are_numbers:
            return True
        case Array() | Scope(outer=None, kind=None) if rules.counts_from_end:
            return bool(value.cells)
    return bool(value)


def text_of(value: Value) -> str | None:
    """A number or a text as it is printed; None if that is unknown or differs by language."""
    if isinstance(value, Int) and not value.unknown and value.type != BOOL:
        return chr(value.value & 0xFF) if value.type == numbers.CHAR else str(value.value)
    return value if isinstance(value, str) else None


def real(number: float, bits: int) -> float | Int:
    """The nearest number of that many bits."""
    if not abs(number) < 1e38:  # The most that 32 bits hold.
        return UNKNOWN
    return Single(struct.unpack("f", struct.pack("f", number))[0]) if bits == 32 else float(number)


def formatted(form: str, given: Sequence[Value]) -> Value:
    """What `sprintf` and Python's `%` make of plain forms, such as `%04d`."""
    letters = [m[1] for m in re.finditer(r"%(?:[-0 ]?\d{0,2}l?([dsux])|.?)", form) if m[0] != "%%"]
    pairs = zip(letters, given, strict=False)
    parts = [text_of(each) if letter == "s" else whole(each) for letter, each in pairs]
    is_signed = any(isinstance(n, int) and n < 0 for n in parts) and {"u", "x"} & set(letters)
    if len(letters) != len(given) or None in [*letters, *parts] or is_signed:
        return UNKNOWN
    text = form % tuple(parts)
    return text if len(text) <= LARGEST_VALUE else UNKNOWN


def flag(truth: bool | None) -> Int:
    return {True: TRUE, False: FALSE, None: Int(0, BOOL, 1)}[truth]


def unary(op: Op, value: Value, rules: Rules) -> Value:
    is_typed = rules.arithmetic is numbers.binary
    if isinstance(value, Int) and (is_typed or (op is Op.FLIP and value.type is BOOL)):
        return numbers.unary(op, value)
    if op is Op.NOT:
        return flag(None if (truth := truth_of(value, rules)) is None else not truth)
    if op is Op.NEGATE:
        return binary(Op.SUBTRACT, Int(0), value, rules)
    return binary(Op.XOR, value, Int(-1), rules)


def binary(op: Op, left: Value, right: Value, rules: Rules, *, strict: bool = False) -> Value:
    if strict and _differ_in_kind(left, right):
        return flag(op is Op.UNEQUAL)
    if type(left) is Int and type(right) is Int and op is not Op.DIVIDE:
        return rules.arithmetic(op, left, right)
    if rules.loose and op is not Op.IN:
        left, right = _coerced(op, left, right), _coerced(op, right, left)
    match left, right:
        case Int(), Int() if op is not Op.DIVIDE:
            return rules.arithmetic(op, left, right)
        case _ if op is Op.IN:
            return _contains(right, left, rules)
        case Int() | float(), Int() | float():
            return _real(op, left, right, rules)
        case Outside(), Outside() if op is Op.OR:  # Pins or segments that a missing header names.
            return Outside(f"{left.path}|{right.path}"[:LARGEST_VALUE], "")
        case Int(value=1), Outside() if op is Op.LEFT:
            return right
        case (Outside(), Int()) | (Int(), Outside()):
            one, other = (each if isinstance(each, Int) else UNKNOWN for each in (left, right))
            return rules.arithmetic(op, one, other)
        case str(), str() if op in COMPARISONS:
            return flag(COMPARISONS[op](left, right))
        case Array(), Array() if left.cells is right.cells and rules.chars_are_numbers:
            return numbers.binary(op, Int(left.start, numbers.INT), Int(right.start, numbers.INT))
    return _of_lists(op, left, right, rules)


def do_not_mix(op: Op, left: Value, right: Value) -> bool:
    """Whether Python refuses this operator between a number and a text or a list."""
    kinds = {type(left), type(right)}
    if Int not in kinds or not kinds & {str, Array} or op in (Op.MULTIPLY, Op.IN, *COMPARISONS):
        return False
    is_format = op is Op.MODULO and isinstance(left, str)
    return not is_format and (whole(left), whole(right)) != (None, None)


def _differ_in_kind(left: Value, right: Value) -> bool:
    if isinstance(left, Int) and isinstance(right, Int):
        return (left.type is BOOL) != (right.type is BOOL) and not (left.unknown or right.unknown)
    sides = (left, right)
    return any(isinstance(x, str) for x in sides) and any(whole(x) is not None for x in sides)


def _coerced(op: Op, value: Value, other: Value) -> Value:
    """The number that JavaScript makes of an operand, where it makes one."""
    if isinstance(value, float) and (op in numbers.BITWISE or op in numbers.SHIFTS):
        return Int(int(value))
    stays_text = op is Op.ADD or (op in COMPARISONS and isinstance(other, str))
    if isinstance(value, str) and not stays_text and re.fullmatch("[0-9]{1,15}", value):
        return Int(int(value))
    return value


_REAL: dict[Op, Callable[[float, float], float]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.POWER: math.pow,
    Op.QUOTIENT: operator.truediv,
    Op.DIVIDE: operator.truediv,
    Op.REMAINDER: math.fmod,
    Op.FLOOR: operator.floordiv,
    Op.MODULO: operator.mod,
}


def _real(op: Op, left: Int | float, right: Int | float, rules: Rules) -> Value:
    a, b = (each if isinstance(each, float) else whole(each) for each in (left, right))
    if a is None or b is None:
        return UNKNOWN
    kinds = {type(left), type(right)}
    is_single = Single in kinds and (float not in kinds or rules.arithmetic is numbers.inferred)
    if op in COMPARISONS:
        return flag(COMPARISONS[op](a, b))
    try:
        result = _REAL[op](a, b) if op in _REAL else math.nan
    except (ArithmeticError, ValueError):
        return UNKNOWN
    return as_number(result, rules) if rules.loose else real(result, 32 if is_single else 64)


def as_number(number: float, rules: Rules) -> float | Int:
    """JavaScript does not tell 2.0 from 2."""
    if rules.loose and abs(number) < 1 << numbers.DOUBLE_BITS and number == int(number):
        return Int(int(number))
    return real(number, 64)


def _of_lists(op: Op, left: Value, right: Value, rules: Rules) -> Value:
    """The operators on lists, texts and pointers."""
    if op in (Op.EQUAL, Op.UNEQUAL):
        same = _same(left, right, rules)
        return flag(None if same is None else same == (op is Op.EQUAL))
    if op is Op.MODULO and isinstance(left, str):
        return formatted(left, right.values if isinstance(right, Array) else [right])
    if op is Op.ADD and (rules.loose or Text in (type(left), type(right))):
        one, other = text_of(left), text_of(right)
        if one is None or other is None or len(one) + len(other) > LARGEST_VALUE:
            return UNKNOWN
        return one + other if rules.loose else Text(one + other)
    if rules.chars_are_numbers:
        return _stepped(op, left, right)
    return UNKNOWN if rules.loose else _joined(op, left, right)


def _same(left: Value, right: Value, rules: Rules) -> bool | None:
    """Whether two values that are not both numbers or both texts are equal."""
    sides = (left, right)
    if isinstance(left, Outside) and left == right:
        return True
    if any(isinstance(each, Outside) or (type(each) is Int and each.unknown) for each in sides):
        return None
    if type(left) is type(right):
        return left is right or None
    is_null = rules.overloads and whole(right) == 0 and not isinstance(left, Text)
    return False if None in sides or rules.counts_from_end or is_null else None


def _contains(whole_of: Value, part: Value, rules: Rules) -> Int:
    match whole_of:
        case str() if isinstance(part, str):
            return flag(part in whole_of)
        case Scope(kind=None) if key_of(part) is not UNKNOWN and not isinstance(part, Outside):
            return flag(key_of(part) in whole_of.cells)
        case Array(bounded=True):
            tests = (binary(Op.EQUAL, part, v, rules, strict=rules.loose) for v in whole_of.values)
            truths = {truth_of(test, rules) for test in tests}
            return flag(True in truths or (None if None in truths else False))
    return flag(None)


def _stepped(op: Op, left: Value, right: Value) -> Value:
    """A pointer that is moved along."""
    if (by := whole(right)) is None or op not in (Op.ADD, Op.SUBTRACT):
        return UNKNOWN
    by = by if op is Op.ADD else -by
    if isinstance(left, Array):
        return Array(left.cells, left.start + by, left.bounded)
    return left[by:] if isinstance(left, str) and 0 <= by <= len(left) else UNKNOWN


def _joined(op: Op, left: Value, right: Value) -> Value:
    """Texts or lists that Python adds or repeats."""
    if op is Op.MULTIPLY and isinstance(left, Int):
        left, right = right, left
    one, other = (x.cells if isinstance(x, Array) else x for x in (left, right))
    made: Any = None
    if isinstance(one, str | list) and op is Op.ADD and type(one) is type(other):
        made = operator.add(one, other)
    elif isinstance(one, str | list) and op is Op.MULTIPLY and (times := whole(right)) is not None:
        made = one * times if abs(times) * max(1, len(one)) <= LARGEST_VALUE else None
    if made is None or len(made) > LARGEST_VALUE:
        return UNKNOWN
    return made if isinstance(made, str) else copied(made)


def copied(cells: Iterable[Cell]) -> Array:
    return Array([Cell(cell.value, cell.type, cell.source) for cell in cells])
