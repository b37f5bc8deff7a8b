"""A design: a unit with all its instances laid out flat, as signals and processes."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import LARGEST_VALUE
from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.board import Board
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.source import Span
from rejilla.segments.firmware.syntax.hardware.terms import NotModelledError, Shape, Term

if TYPE_CHECKING:
    from rejilla.segments.firmware.syntax.hardware.adapter import Hardware

PASSES = 3  # Over logic that feeds itself, or over a fragment to learn its widths.


class SignalRole(Enum):
    INPUT, OUTPUT, INNER, CONSTANT = auto(), auto(), auto(), auto()
    HIDDEN = auto()  # A value on its way, which the text does not name.


class Timing(Enum):
    ALWAYS, CLOCKED, ONCE = auto(), auto(), auto()


@dataclass(eq=False)
class Signal:
    """Anything with a name and a value. `home` is the path of its instance."""

    name: str
    shape: Shape
    role: SignalRole
    declare: p.Declare | p.Function
    home: str
    undeclared: bool = False
    foreign: bool = False  # Code that is not at hand may drive it.
    wanted: int = 1  # The bits that its uses ask for.

    def term(self, at: Span) -> Term:
        return Term(p.Name(at, self.name), self.shape)


class Process(NamedTuple):
    body: Node
    timing: Timing = Timing.ALWAYS
    wakes_on: frozenset[str] = frozenset()  # Its list of signals, if it has one.


class DesignUnit(NamedTuple):
    """A pasted fragment has no name, and a test bench has no ports."""

    name: str
    reader: "Hardware"
    tree: Tree
    is_bench: bool = False


Routine = Callable[[tuple[Shape, ...]], Signal]  # It lowers a function for such arguments.
Names = ChainMap[str, Signal | Shape | Routine | None]  # None is for what is not modelled.
Overrides = dict[str | int, Term]  # An instance's parameters, by name or by place.


@dataclass
class Design:
    """It is filled as the text is lowered."""

    unit: DesignUnit
    units: Sequence[DesignUnit]
    readers: Sequence["Hardware"]
    taken: Mapping[str, Node]  # The tables of other designs.
    widths: Mapping[str, int]  # Of a fragment's undeclared names, once they are known.
    signals: dict[str, Signal] = field(default_factory=dict)
    processes: list[Process] = field(default_factory=list)
    late: set[Node] = field(default_factory=set)
    uses: list[tuple[Node, int, Span]] = field(default_factory=list)  # What picks, of how many.
    unread: dict[str, str] = field(default_factory=dict)  # The texts of tasks, aliases and such.
    instances: int = 0
    # These belong to the instance or the function that is being lowered.
    scope: Names = field(default_factory=ChainMap)
    home: str = ""
    overrides: Overrides = field(default_factory=dict)
    ports: dict[str, Signal] = field(default_factory=dict)
    variables: list[p.Declare] | None = None
    result: Shape | None = None

    def __post_init__(self) -> None:
        self._machine = Board(p.Program(p.Rules(), p.Block(Span(0, 0)))).machine

    @contextmanager
    def inside(self, outer: Names | None = None, **changes: object) -> Iterator[None]:
        """A new scope of names, in which some other attributes may differ too."""
        changes["scope"] = (self.scope if outer is None else outer).new_child()
        before = {name: getattr(self, name) for name in changes}
        vars(self).update(changes)
        try:
            yield
        finally:
            vars(self).update(before)

    def declare(self, name: str, at: Span, first: Term | Shape, role: SignalRole) -> Signal:
        """Declare a name with its first value, or with only its type."""
        value, shape = first if isinstance(first, Term) else (first.filled(at), first)
        unique, is_port = self.home + name, role in (SignalRole.INPUT, SignalRole.OUTPUT)
        if unique in self.taken and self.taken[unique].at != at and not is_port:
            unique = f"{self.unit.name}.{unique}"
        unique += f"#{len(self.signals)}" if unique in self.signals else ""
        node = p.Declare(at, unique, shape.declared(), value)
        self.scope[name] = signal = Signal(unique, shape, role, node, self.home)
        if is_port:
            self.ports[name] = signal
        if self.variables is not None:
            self.variables.append(node)
            return signal
        self.signals[unique] = signal
        if role is SignalRole.CONSTANT:
            self.evaluated(node)
        return signal

    def evaluated(self, node: Node) -> Int | None:
        """The value of an expression of constants."""
        if isinstance(node, p.Constant):
            return node.value if isinstance(node.value, Int) else None
        machine, known = self._machine, self._machine.globals.cells
        nodes = islice(node.walk(), LARGEST_VALUE)  # No run below gets further than these.
        missing = (n for n in nodes if isinstance(n, p.Name) and n.name not in known)
        if not isinstance(node, p.Function) and any(missing):
            return None
        machine.steps, machine.guesses = LARGEST_VALUE, []
        with suppress(StopError):
            value = machine.attempt(lambda: machine.run(node, machine.globals), node)
            if not machine.guesses:
                return value if isinstance(value, Int) else None
        known.pop(node.name if isinstance(node, p.Declare) else None, None)
        return None

    def override(self, name: str) -> Term | None:
        place = min((key for key in self.overrides if isinstance(key, int)), default=0)
        return self.overrides.pop(place, None) or self.overrides.get(name)

    def want(self, node: Node, bits: int) -> None:
        while isinstance(node, p.Cast):
            node = node.value
        if isinstance(node, p.Name) and (signal := self.signals.get(node.name)):
            signal.wanted = max(signal.wanted, bits)

    def fill(self) -> "Design":
        """A fragment is lowered again until its undeclared names are as wide as their uses."""
        design = self
        for _ in range(PASSES + 1):
            design = Design(self.unit, self.units, self.readers, self.taken, design._wanted())
            for reader in self.readers:
                reader.design = design
            for reader in self.readers:
                reader.share()
            design.scope = design.scope.new_child()
            self.unit.reader.elaborate(self.unit)
            if design._wanted() == design.widths:
                break
        for routine in [each for each in design.scope.values() if callable(each)]:
            with suppress(NotModelledError):
                routine(())
        return design

    def _wanted(self) -> dict[str, int]:
        return {name: each.wanted for name, each in self.signals.items() if each.undeclared}
