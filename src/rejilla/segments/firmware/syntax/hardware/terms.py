"""The shapes of signals, and expressions that know their shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import LARGEST_VALUE
from rejilla.segments.firmware.numbers import UNDEFINED, UNKNOWN, Int, IntType, Op, cast
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import Span

MOST_ENTRIES = 256  # A longer array is a memory, and is unknown.


class NotModelledError(Exception):
    """All that the statement at hand may assign is unknown."""


class Shape(NamedTuple):
    """A type: a range of bits or of `element`s, which share one number unless `unpacked`."""

    left: int
    right: int = 0
    signed: bool = False
    element: "Shape | None" = None
    unpacked: bool = False
    start: Int = UNDEFINED  # Its value before any assignment.
    numeric: bool = False  # VHDL compares it as a number, and not as a row of bits.
    integer: bool = False  # VHDL computes with it in 32 bits.

    @property
    def indexes(self) -> range:
        step = 1 if self.left < self.right else -1
        return range(self.left, self.right + step, step)

    @property
    def bits(self) -> int:
        return (abs(self.left - self.right) + 1) * (self.element.bits if self.element else 1)

    @property
    def type(self) -> IntType:
        if self.unpacked or (bits := self.bits) > LARGEST_VALUE:
            raise NotModelledError
        return IntType(bits, self.signed)

    def filled(self, at: Span, value: Int | None = None) -> Node:
        """All its entries at one value, or else as they start."""
        if not (self.unpacked and self.element):
            return p.Constant(at, value or self.start)
        if self.bits > LARGEST_VALUE or len(self.indexes) > MOST_ENTRIES:
            return p.Constant(at, UNKNOWN)
        return p.Items(at, (self.element.filled(at, value),) * len(self.indexes))

    def declared(self) -> p.Type:
        element = self.element if self.unpacked else None
        return p.ArrayOf(element.declared(), None) if element else self.type


BIT, INTEGER = Shape(0), Shape(31, signed=True, numeric=True, integer=True)


class Term(NamedTuple):
    node: Node
    shape: Shape

    def to(self, kind: IntType) -> Node:
        node = self.node
        if self.shape.type == kind:
            return node
        if isinstance(node, p.Constant) and isinstance(node.value, Int):
            return p.Constant(node.at, cast(node.value, kind))
        return p.Cast(node.at, kind, node)

    def shaped(self, shape: Shape) -> "Term":
        return Term(self.to(shape.type), shape)


def number(at: Span, value: int, shape: Shape = INTEGER) -> Term:
    return Term(p.Constant(at, cast(Int(value), shape.type)), shape)


def pattern(at: Span, digits: str, each: int, width: int, *, signed: bool = False) -> Term:
    """A literal with `each` bits to a digit. Any mark that is not a digit is undefined."""
    spelled = (f"{int(d, 16):0{each}b}" if d in "0123456789abcdef" else "x" * each for d in digits)
    bits, shape = "".join(spelled), Shape(width - 1, signed=signed)
    bits = bits.rjust(shape.type.bits, bits[0].replace("1", "0"))
    ones, junk = int(bits.replace("x", "0"), 2), int(bits.replace("1", "0").replace("x", "1"), 2)
    return Term(p.Constant(at, cast(Int(ones, None, junk, undefined=True), shape.type)), shape)


def flag(at: Span, op: Op, left: Node, right: Node) -> Term:
    return Term(p.Cast(at, BIT.type, p.Binary(at, op, left, right)), BIT)


def folded(at: Span, op: Op, nodes: Iterable[Node]) -> Node:
    return reduce(lambda left, right: p.Binary(at, op, left, right), nodes)


def side_by_side(parts: Sequence[Term]) -> Shape:
    return Shape(sum(part.shape.bits for part in parts) - 1) if parts[1:] else parts[0].shape


def joined(at: Span, parts: Sequence[Term]) -> Term:
    """A concatenation, with the highest bits first."""
    lowest = sum(part.shape.bits for part in parts)
    shape, nodes = Shape(lowest - 1), list[Node]()
    for part in parts:
        lowest -= part.shape.bits
        unsigned = part.shaped(Shape(part.shape.bits - 1))
        nodes.append(p.Binary(at, Op.LEFT, unsigned.to(shape.type), number(at, lowest).node))
    return Term(folded(at, Op.OR, nodes), shape)


def table(at: Span, shape: Shape, entries: Sequence[Term]) -> Term:
    """An array from its entries, left to right. They are kept in the order of their indexes."""
    if len(entries) != len(shape.indexes):
        raise NotModelledError
    if not shape.unpacked:
        return joined(at, entries).shaped(shape)
    return Term(p.Items(at, tuple(each.node for each in entries)[:: shape.indexes.step]), shape)


def chain(at: Span, tests: Sequence[Node], bodies: Sequence[Node]) -> Node:
    """`if`, `else if`…, and an `else` if there is one more body than there are tests."""
    node = bodies[-1] if bodies[len(tests) :] else p.Block(Span(at.end, at.end))
    for test, body in reversed(list(zip(tests, bodies, strict=False))):
        node = p.If(Span(min(test.at.start, body.at.start), at.end), test, body, node)
    return replace(node, at=at)


def never(at: Span, subject: Node) -> Term:
    """A test that fails for every known value, as one against `x` or `-` does."""
    return flag(at, Op.UNEQUAL, subject, subject)


def is_wiring(node: Node) -> bool:
    """Whether it only picks bits and puts them side by side."""
    match node:
        case p.Binary(op=Op.OR) | p.Binary(op=Op.LEFT, right=p.Constant()):
            return all(map(is_wiring, node.children))
        case p.Bits(base=inner, lowest=p.Constant()) | p.Cast(value=inner):
            return is_wiring(inner)
    return isinstance(node, p.Name | p.Constant)
