"""The typed nodes that every language is lowered to. Each gives a value, as in Rust."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from rejilla.segments.firmware.numbers import Int, IntType, Op, binary
from rejilla.segments.firmware.source import Span

T = TypeVar("T")
SUBJECT = "$subject"  # What the labels of a `Switch` call the value that it selects on.
# Hardware ends each run by calling these with the name and the address of each signal.
OUTPUT, SIGNAL = "$output", "$signal"


@dataclass_transform(frozen_default=True, eq_default=False)
def node(kind: type[T]) -> type[T]:
    # Only mypy holds a node frozen: that at run time would slow the start, and each new node.
    kind.__doc__ = kind.__doc__ or kind.__name__  # Or `dataclass` takes the time to write one.
    made: Any = dataclass(eq=False, repr=False)(kind)
    made._parts = made.__match_args__[1:]
    return kind


@node
class Node:
    at: Span
    _parts: ClassVar[tuple[str, ...]]  # The names of the other fields.

    @cached_property
    def children(self) -> tuple["Node", ...]:
        parts = (getattr(self, name) for name in self._parts)
        flat = (each for part in parts for each in (part if type(part) is tuple else [part]))
        return tuple(each for each in flat if isinstance(each, Node))

    @cached_property
    def names(self) -> set[str]:
        """Those of the variables and the members that it mentions."""
        return {each.name for each in self.walk() if isinstance(each, Name | Member)}

    def walk(self) -> Iterator["Node"]:
        """This node and all under it, in the order of the text."""
        pending: list[Node] = [self]
        while pending:
            yield (next_node := pending.pop())
            pending += next_node.children[::-1]

    def with_children(self, change: Callable[["Node"], "Node"]) -> "Node":
        def changed(part: Any) -> Any:
            if type(part) is tuple:
                return tuple(map(changed, part))
            return change(part) if isinstance(part, Node) else part

        return replace(self, **{n: changed(getattr(self, n)) for n in self._parts})


class Real(NamedTuple):
    bits: int


class ArrayOf(NamedTuple):
    element: "Type | None"
    size: Node | None


class PointerTo(NamedTuple):
    target: "Type | None"


class Named(NamedTuple):
    """A type that the program may define."""

    name: str


Type = IntType | Real | ArrayOf | PointerTo | Named
ALIAS = Named("$alias")  # The variable is another name for a pin or a register.


@node
class Constant(Node):
    value: Int | float | str | Type | None


@node
class Name(Node):
    name: str


@node
class Items(Node):
    """A list. In C, an item may be a `Pair` that says where it goes."""

    items: tuple[Node, ...]


@node
class Pair(Node):
    key: Node
    value: Node


@node
class Pairs(Node):
    """A dictionary, or an object written out."""

    pairs: tuple[Pair, ...]


@node
class Index(Node):
    base: Node
    index: Node


@node
class Bits(Node):
    """Some bits of a number, to read or to assign."""

    base: Node
    lowest: Node
    width: int


@node
class Member(Node):
    base: Node
    name: str


@node
class Address(Node):
    target: Node


@node
class Unary(Node):
    op: Op
    operand: Node


@node
class Binary(Node):
    op: Op
    left: Node
    right: Node
    strict: bool = False  # As with `===` and `is`: a number, a text and a truth value all differ.


@node
class Logic(Node):
    """`left or right` if `stops_on` is true, else `left and right`. It gives the last one used."""

    stops_on: bool
    left: Node
    right: Node


@node
class Cast(Node):
    type: Type | None
    value: Node


@node
class SizeOf(Node):
    operand: Node


@node
class Assign(Node):
    """`target op= value`. A target that is `Items` takes the value apart."""

    target: Node
    value: Node
    op: Op | None = None
    gives_old: bool = False


@node
class Declare(Node):
    """A `static` variable lasts from call to call. One that is `by_reference` shares a cell."""

    name: str
    type: Type | None = None
    value: Node | None = None
    static: bool = False
    by_reference: bool = False


@node
class Call(Node):
    function: Node
    arguments: tuple[Node, ...] = ()
    keywords: tuple[Declare, ...] = ()


@node
class Block(Node):
    """It gives the value of its last statement. If `scoped`, its variables end with it."""

    statements: tuple[Node, ...] = ()
    scoped: bool = False


@node
class If(Node):
    test: Node
    then: Node
    otherwise: Node | None = None
    balanced: bool = False  # As with C's `?:`: the value has the type common to both branches.


@node
class Arm(Node):
    """Each label is a test of `SUBJECT`, by its language's rules. The default arm has none."""

    labels: tuple[Node, ...]
    body: Node


@node
class Switch(Node):
    subject: Node
    arms: tuple[Arm, ...]
    falls_through: bool = False


@node
class Loop(Node):
    test: Node | None
    body: Node
    step: Node | None = None
    tests_first: bool = True


@node
class Each(Node):
    """Each item is given to `target`: a `Declare`, or else what an `Assign` takes."""

    target: Node
    items: Node
    body: Node


class Leave(Enum):
    BREAK, CONTINUE, RETURN, STOP = auto(), auto(), auto(), auto()


@node
class Jump(Node):
    kind: Leave
    value: Node | None = None


@node
class Try(Node):
    """The handler runs if the body reads past the end of a list."""

    body: Node
    handler: Node


@node
class Function(Node):
    """One with a name is declared by running it. `owner` is its class, if it stands outside it."""

    name: str
    parameters: tuple[Declare, ...]
    body: Node
    result: Type | None = None
    owner: str = ""
    takes_more: bool = True  # Whether a call may have arguments beyond its parameters.


@node
class Class(Node):
    """The `shared` members run once, and the `fields` for each object."""

    name: str
    shared: tuple[Node, ...]
    fields: tuple[Declare, ...] = ()
    base: Node | None = None


@node
class Import(Node):
    """It gives a module of the project, or else a name from outside."""

    module: str


@node
class Unread(Node):
    """Code that is `broken` or not modelled. If it `acts`, no run can go past it."""

    inside: tuple[Node, ...] = ()
    acts: bool = True
    broken: bool = False


CONSTRUCTOR, OPERATOR, THIS = "$new", "$operator", "this"


def root_name(node: Node) -> str:
    """The variable or the member that a place such as `self.rows[n][0]` is part of."""
    while isinstance(node, Index | Bits):
        node = node.base
    return node.name if isinstance(node, Name | Member | Declare) else ""


class Rules(NamedTuple):
    """All that differs between languages once they are lowered."""

    entries: tuple[str, ...] = ()  # The functions that start a program; else its top level does.
    creates_names: bool = False  # Assigning to a new name makes a variable, not a register's write.
    members_in_scope: bool = False  # A method sees its object's members by their bare names.
    overloads: bool = False
    chars_are_numbers: bool = False
    counts_from_end: bool = False  # `items[-1]` is the last item.
    loose: bool = False  # Texts and numbers mix as in JavaScript, and a missing item is nothing.
    stops_past_the_end: bool = False
    negations: tuple[str, ...] = ()  # What a slip may have left out before a name.
    arithmetic: Callable[[Op, Int, Int], Int] = binary


@dataclass
class Program:
    """Files that run together. `top` is what runs first, and `modules` what it may import."""

    rules: Rules
    top: Block
    modules: Mapping[str, Block] = field(default_factory=dict)
    macros: Mapping[str, Span] = field(default_factory=dict)
    left_out: tuple[Span, ...] = ()  # By the preprocessor.
    circuits: tuple[Function, ...] = ()
    """Each holds a signal at its argument and lets a circuit settle. Namesakes differ in how
    they hold the other inputs. One has an `owner` if the signal is an input of that unit."""

    @property
    def roots(self) -> tuple[Node, ...]:
        return self.top, *self.modules.values(), *self.circuits

    @cached_property
    def nodes(self) -> list[Node]:
        return [each for root in (self.top, *self.modules.values()) for each in root.walk()]

    @cached_property
    def settings(self) -> dict[str, list[Node]]:
        """For each variable, the code that may give it a value."""
        found: dict[str, list[Node]] = {}
        for each in self.nodes:
            if isinstance(each, Declare):
                found.setdefault(each.name, []).append(each)
            elif isinstance(each, Assign | Each | Address):
                for name in each.target.names:
                    found.setdefault(name, []).append(each)
        return found
