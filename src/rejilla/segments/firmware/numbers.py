"""Whole numbers of a declared width, some of whose bits may be unknown, and their operators.

The types carry each language's rules: C's are `promoted` to `int`, those of Rust and of hardware
keep their width, and a number with no type is unbounded. What Python, JavaScript and Rust add to
that is in `unbounded`, `double` and `inferred`.
"""

import operator
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from rejilla.segments.firmware.limits import LARGEST_VALUE


class IntType(NamedTuple):
    bits: int
    signed: bool = False
    promoted: bool = False


BOOL, CHAR = IntType(1, promoted=True), IntType(8, signed=True, promoted=True)
BYTE, INT = IntType(8, promoted=True), IntType(32, signed=True, promoted=True)
UNSEEN = IntType(128, signed=True)  # Rust inferred some type, which may have dropped the high bits.
DOUBLE_BITS = 53  # The whole numbers that a double holds exactly.


class Int(NamedTuple):
    """The bits of `unknown` are 0 in `value`. If `undefined`, the real machine has junk in them."""

    value: int
    type: IntType | None = None
    unknown: int = 0
    undefined: bool = False


UNKNOWN, UNDEFINED = Int(0, None, -1), Int(0, None, -1, undefined=True)
FALSE, TRUE = Int(0, BOOL), Int(1, BOOL)


class Op(Enum):
    ADD, SUBTRACT, MULTIPLY, POWER = auto(), auto(), auto(), auto()
    QUOTIENT, REMAINDER = auto(), auto()  # Towards zero, as in C.
    FLOOR, MODULO = auto(), auto()  # Downwards, as in Python.
    DIVIDE = auto()  # Gives a fraction.
    AND, OR, XOR, LEFT, RIGHT = auto(), auto(), auto(), auto(), auto()
    EQUAL, UNEQUAL, LESS, AT_MOST, MORE, AT_LEAST = auto(), auto(), auto(), auto(), auto(), auto()
    IN, UNSIGNED_RIGHT = auto(), auto()
    NOT, INVERT, NEGATE = auto(), auto(), auto()
    FLIP = auto()  # NOT for a truth value, and otherwise INVERT.

    __hash__ = object.__hash__  # An Enum's own hash is slow, and these key every step.


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


COMPARISONS = {
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.MORE: operator.gt,
    Op.AT_LEAST: operator.ge,
}
_ARITHMETIC: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.QUOTIENT: _quotient,
    Op.REMAINDER: lambda a, b: a - b * _quotient(a, b),
    Op.FLOOR: operator.floordiv,
    Op.MODULO: operator.mod,
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
}
_DIVISIONS = {Op.QUOTIENT, Op.REMAINDER, Op.FLOOR, Op.MODULO}
BITWISE, SHIFTS = {Op.AND, Op.OR, Op.XOR}, {Op.LEFT, Op.RIGHT, Op.UNSIGNED_RIGHT}
_BLIND_TO_HIGH_BITS = {Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.LEFT, *BITWISE}


def truth_of(number: Int) -> bool | None:
    return None if number.unknown and not number.value else bool(number.value)


def cast(number: Int, to: IntType | None) -> Int:
    if number.type is to:
        return number
    if to is BOOL:  # A field of one bit equals it, but keeps the lowest bit.
        truth = truth_of(number)
        return Int(0, BOOL, 1, number.undefined) if truth is None else (FALSE, TRUE)[truth]
    return _made(number.value, to, number.unknown, number.undefined)


def _made(value: int, kind: IntType | None, unknown: int = 0, undefined: bool = False) -> Int:
    if not unknown:
        return Int(_wrapped(value, kind), kind)
    unknown = _wrapped(unknown, kind)
    return Int(_wrapped(value, kind) & ~unknown, kind, unknown, undefined and bool(unknown))


def _wrapped(value: int, kind: IntType | None) -> int:
    if kind is None:
        return value
    half = 1 << kind.bits - 1 if kind.signed else 0
    return (value + half & (1 << kind.bits) - 1) - half


def _promoted(kind: IntType | None) -> IntType | None:
    return INT if kind and kind.promoted and kind.bits < INT.bits else kind


@cache
def common_type(one: IntType | None, other: IntType | None) -> IntType | None:
    """The wider type, or the unsigned of two alike. A truth value yields to the other."""
    if one is None or other is None:
        return None if BOOL in (one, other) else _promoted(one or other)
    if BOOL in (one, other) and one != other:
        return _promoted(other if one == BOOL else one)
    one, other = _promoted(one) or one, _promoted(other) or other
    return one if (one.bits, other.signed) >= (other.bits, one.signed) else other


def unary(op: Op, number: Int) -> Int:
    if op is Op.NOT or (op is Op.FLIP and number.type == BOOL):
        truth = cast(number, BOOL)
        return truth if truth.unknown else Int(1 - truth.value, BOOL)
    kind = _promoted(number.type)
    if op is Op.NEGATE:
        return binary(Op.SUBTRACT, Int(0, kind), number)
    return _made(~number.value, kind, number.unknown, number.undefined)


def binary(op: Op, left: Int, right: Int) -> Int:
    if op in SHIFTS:
        return _shifted(op, left, right)
    (a, kind, _, _), (b, other, _, _) = left, right
    if kind is not other or (kind and kind.promoted and kind is not INT):
        kind = BOOL if kind == other == BOOL and op in BITWISE else common_type(kind, other)
        a, b = _wrapped(a, kind), _wrapped(b, kind)
    if left.unknown or right.unknown:
        return _partly_known(op, cast(left, kind), cast(right, kind))
    if op in COMPARISONS:
        return TRUE if COMPARISONS[op](a, b) else FALSE
    return _worked_out(op, a, b, kind)


def _worked_out(op: Op, a: int, b: int, kind: IntType | None) -> Int:
    if not b and op in _DIVISIONS:
        return cast(UNDEFINED, kind)
    if op in _ARITHMETIC:
        value = _ARITHMETIC[op](a, b)
    elif op is Op.POWER and b >= 0 and b * a.bit_length() <= LARGEST_VALUE:
        value = a**b
    else:
        return UNKNOWN
    if kind is None:
        return Int(value) if value.bit_length() <= LARGEST_VALUE else UNKNOWN
    wrapped = _wrapped(value, kind)
    overflows = wrapped != value and kind.signed and kind.promoted  # C leaves the result open.
    return cast(UNKNOWN, kind) if overflows else Int(wrapped, kind)


def _partly_known(op: Op, left: Int, right: Int) -> Int:
    unknown = left.unknown | right.unknown
    undefined = all(each.undefined for each in (left, right) if each.unknown)
    if op is Op.AND:
        unknown &= (left.value | left.unknown) & (right.value | right.unknown)
    elif op is Op.OR:
        unknown &= ~(left.value | right.value)
    elif op in (Op.EQUAL, Op.UNEQUAL) and (left.value ^ right.value) & ~unknown:
        return TRUE if op is Op.UNEQUAL else FALSE
    elif op in COMPARISONS:
        return Int(0, BOOL, 1, undefined)
    elif op is not Op.XOR:
        return _made(0, left.type, -1, undefined)
    return _made(_ARITHMETIC[op](left.value, right.value), left.type, unknown, undefined)


def _shifted(op: Op, number: Int, by: Int) -> Int:
    kind = _promoted(number.type)
    most = kind.bits - 1 if kind and kind.promoted else LARGEST_VALUE
    if by.unknown or not 0 <= by.value <= most or number.value.bit_length() > LARGEST_VALUE:
        return _made(0, kind, -1, by.undefined)
    shift = operator.lshift if op is Op.LEFT else operator.rshift
    value, unknown = shift(number.value, by.value), shift(number.unknown, by.value)
    return _made(value, kind, unknown, number.undefined)


def unbounded(op: Op, left: Int, right: Int) -> Int:
    """Python's arithmetic, in which only truth values have a type."""
    if left.type is right.type is BOOL and op in BITWISE:
        return binary(op, left, right)
    return binary(op, cast(left, None), cast(right, None))


def double(op: Op, left: Int, right: Int) -> Int:
    """JavaScript's arithmetic, whose operators on bits take 32 of them."""
    if op in BITWISE or op in SHIFTS:
        kind = IntType(32, signed=op is not Op.UNSIGNED_RIGHT)
        right = cast(right, IntType(5) if op in SHIFTS else kind)
        return cast(binary(op, cast(left, kind), right), None)
    result = unbounded(op, left, right)
    return result if result.value.bit_length() <= DOUBLE_BITS else UNKNOWN


def inferred(op: Op, left: Int, right: Int) -> Int:
    """Rust's arithmetic. A number with no type takes the other's, and is taken to hold a byte."""
    kinds = {left.type} if op in SHIFTS else {left.type, right.type}
    if kind := max(filter(None, kinds - {UNSEEN}), default=None):
        if op in SHIFTS and right.value >= kind.bits:
            return cast(UNKNOWN, kind)
        return binary(op, cast(left, kind), right if op in SHIFTS else cast(right, kind))
    if UNSEEN in kinds and op not in _BLIND_TO_HIGH_BITS:
        return UNKNOWN
    result = binary(op, left, right)
    may_lose_bits = op in (Op.LEFT, Op.XOR) and not 0 <= result.value <= 0xFF
    return cast(result, UNSEEN) if may_lose_bits else result
