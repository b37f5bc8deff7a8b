"""What the adapters of Verilog and VHDL share."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import Limit
from rejilla.segments.firmware.numbers import UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.values import whole
from rejilla.segments.firmware.source import Span
from rejilla.segments.firmware.syntax.hardware.circuit import Circuit
from rejilla.segments.firmware.syntax.hardware.design import (
    Design,
    DesignUnit,
    Overrides,
    Process,
    Signal,
    SignalRole,
    Timing,
)
from rejilla.segments.firmware.syntax.hardware.graph import DIGIT_BITS, MANY_USES, Graph
from rejilla.segments.firmware.syntax.hardware.terms import (
    BIT,
    INTEGER,
    NotModelledError,
    Shape,
    Term,
    flag,
    is_wiring,
    number,
    side_by_side,
)
from rejilla.segments.firmware.syntax.lowering import Lowering, Reading

MOST_SUBJECTS = 16  # In a project.
MOST_INSTANCES = 48  # In a design. What any more would drive is unknown.


class Hardware(Lowering):
    """Lowers into a `design`. No node is kept, as the same text differs from instance to instance.

    A method `on_T` lowers a statement, or declares what it says and gives None.
    """

    rules = p.Rules(negations=("~",))
    compound: ClassVar[frozenset[str]]  # An error deep inside them spoils only its statement.
    design: Design
    timing, wakes_on = Timing.ALWAYS, frozenset[str]()  # Of the process at hand.
    _before: tuple[Node, ...] = ()  # What must run before the statement at hand.

    def units(self) -> Iterator[DesignUnit]:
        raise NotImplementedError

    def share(self) -> None:
        """Declare what this file's packages give to every unit."""
        raise NotImplementedError

    def elaborate(self, unit: DesignUnit) -> None:
        """Declare the signals of a unit, and add its processes."""
        raise NotImplementedError

    def term(self, tree: Tree | None) -> Term:
        raise NotImplementedError

    @classmethod
    def assembled(cls, reading: Reading, readers: Sequence["Hardware"]) -> p.Program:
        units = list({r.at(unit.tree): unit for r in readers for unit in r.units()}.values())
        top, circuits = dict[str, Node](), list[tuple[tuple[bool, int], list[p.Function]]]()
        for unit in [unit for unit in units if not unit.is_bench] or units:
            if reading.is_late(unit.reader.at(unit.tree)):
                break
            try:
                graph = Graph(Design(unit, units, readers, top, {}).fill())
                top |= graph.tables()
                found = [Circuit(graph, *each) for each in graph.subjects().items()]
                likely = sorted(filter(Circuit.has_segments, found), key=Circuit.rank)
                circuits += ((x.rank(), list(x.namesakes())) for x in likely[:MOST_SUBJECTS])
            except (RecursionError, NotModelledError) as error:
                limit = Limit.DEPTH if isinstance(error, RecursionError) else Limit.DESIGN
                reading.limits.setdefault(limit, unit.reader.at(unit.tree))
        best = sorted(circuits, key=lambda each: each[0])[:MOST_SUBJECTS]
        broken = (p.Unread(r.at(t), (), False, True) for r in readers for t in r.errors(r.tree))
        block = p.Block(Span(0, len(reading.source.text)), (*top.values(), *broken))
        return p.Program(cls.rules, block, circuits=tuple(f for _, some in best for f in some))

    # Trees.

    def key(self, tree: Tree | None) -> str:
        """Its text, as names are filed."""
        return self.text(tree)

    def errors(self, tree: Tree) -> Iterator[Tree]:
        pending = [tree]
        while pending:
            if (tree := pending.pop()).is_error or tree.is_missing:
                yield tree
            elif tree.has_error:
                pending += tree.children[::-1]

    def under(self, tree: Tree | None, *types: str) -> Iterator[Tree]:
        """The outermost trees of these types."""
        for child in tree.named_children if tree else ():
            yield from [child] if child.type in types else self.under(child, *types)

    def child(self, tree: Tree | None, *types: str) -> Tree | None:
        return next((each for each in self.children(tree) if each.type in types), None)

    def parts(self, tree: Tree | None, count: int) -> list[Tree]:
        if len(parts := self.children(tree)) != count:
            raise NotModelledError
        return parts

    def mentioned(self, text: str) -> list[Signal]:
        found = map(self.design.scope.get, dict.fromkeys(re.findall(r"\w+", text)))
        return [each for each in found if isinstance(each, Signal)]

    # Statements.

    def lower(self, tree: Tree) -> Node:
        while tree.type in self.transparent and tree.named_child_count == 1:
            tree = tree.named_children[0]
        outer, self._before = self._before, ()
        try:
            node = self._statement(tree)
            return p.Block(node.at, (*self._before, node)) if self._before else node
        except NotModelledError:
            return self._unknown(tree)
        finally:
            self._before = outer

    def _statement(self, tree: Tree) -> Node:
        if self.reading.is_late(self.at(tree)):
            raise NotModelledError
        if tree.type in self.ignored:
            return p.Block(self.at(tree))
        if tree.type in self.blocks or tree.type in self.transparent:
            with self.design.inside():
                return p.Block(self.at(tree), self.all(tree))
        is_broken = self._is_broken(tree) if tree.type in self.compound else tree.has_error
        if is_broken or not (method := getattr(self, f"on_{tree.type}", None)):
            raise NotModelledError
        return method(tree) or p.Block(self.at(tree))

    def _unknown(self, tree: Tree) -> Node:
        """What is not modelled may declare any new name in it, or assign any old one."""
        at, scope, text = self.at(tree), self.design.scope, self.key(tree)
        declares = tree.type.endswith(("declaration", "definition"))
        if declares:
            names = set(map(self.key, self.under(tree, "identifier", "simple_identifier")))
            self.design.unread |= dict.fromkeys(names - scope.keys(), text)
            scope.update(dict.fromkeys(names - scope.keys()))
        if declares or self.design.variables is not None:
            return p.Unread(at, (), self.design.variables is not None, tree.has_error)
        written = text.partition("=")[0] if "assignment" in tree.type else text
        words = {word for word in re.findall(r"\w+", written) if not scope.get(word)}
        written += "".join(f" {self.design.unread.get(word, '')}" for word in sorted(words))
        read = tuple(each.term(at).node for each in self.mentioned(text))
        value, nodes = p.Unread(at, read, False, tree.has_error), list[Node]()
        for each in self.mentioned(written):
            if each.role in (SignalRole.INNER, SignalRole.OUTPUT):
                given = each.shape.filled(at, UNKNOWN) if each.shape.unpacked else value
                nodes += (p.Assign(at, each.term(at).node, given) for _ in ("at once", "late"))
        self.design.late.update(nodes[1::2])
        return p.Block(at, tuple(nodes))

    def process(self, tree: Tree) -> None:
        self.timing, self.wakes_on = Timing.ALWAYS, frozenset()
        body = self.lower(tree)
        self.design.processes.append(Process(body, self.timing, self.wakes_on))

    def wake_on(self, tree: Tree | None) -> None:
        self.wakes_on = frozenset(each.name for each in self.mentioned(self.key(tree)))

    def assigned(self, at: Span, targets: Sequence[Term], value: Term, *, late: bool) -> Node:
        """An assignment of a value to targets that stand side by side."""
        if targets[1:]:
            value, lowest, nodes = self.hidden(value), side_by_side(targets).bits, []
            for each in targets:
                lowest -= (width := each.shape.bits)
                part = Term(
                    p.Bits(at, value.node, number(at, lowest).node, width), Shape(width - 1)
                )
                nodes.append(self.assigned(at, [each], part, late=late))
            return p.Block(at, tuple(nodes))
        target, shape = targets[0]
        if not isinstance(target, p.Name | p.Index | p.Bits):
            raise NotModelledError
        self.design.want(value.node, shape.bits)
        node = p.Assign(at, target, value.node if shape.unpacked else value.to(shape.type))
        self.design.late.update([node] if late else [])
        return node

    def hidden(self, value: Term) -> Term:
        """A name for a value, which is computed just before the statement at hand."""
        at = value.node.at
        name = self.design.declare(f"${at.start}", at, value.shape, SignalRole.HIDDEN).term(at)
        self._before += (p.Assign(at, name.node, value.node),)
        return name

    def selector(self, term: Term, choices: int, at: Span) -> Term:
        """Note a value that picks one of some choices. One that is computed gets a name."""
        if self.design.variables is not None or self.design.evaluated(term.node):
            return term
        is_offset = isinstance(term.node, p.Binary) and term.node.op in (Op.ADD, Op.SUBTRACT)
        if choices >= MANY_USES and not (is_wiring(term.node) or is_offset):
            term = self.hidden(term)
        self.design.uses.append((term.node, choices, at))
        return term

    def instance(self, tree: Tree, name: str, label: str, given: Overrides) -> dict[str, Signal]:
        """Add an instance of the nearest unit of a name, and give its ports, if there is one."""
        design, here = self.design, self.at(tree).start
        units = [unit for unit in design.units if unit.name == name]
        design.instances += 1
        if not units or design.instances > MOST_INSTANCES:
            for signal in self.mentioned(self.key(tree)):
                signal.foreign = signal.role in (SignalRole.INNER, SignalRole.OUTPUT)
            return {}
        unit = min(units, key=lambda unit: abs(unit.reader.at(unit.tree).start - here))
        shared, home = ChainMap(design.scope.maps[-1]), f"{design.home}{label}."
        with design.inside(shared, home=home, overrides=dict(given), ports={}):
            unit.reader.elaborate(unit)
            return design.ports

    def connect(self, at: Span, targets: Sequence[Term], value: Term) -> None:
        node = self.assigned(at, targets, value, late=True)
        self.design.processes.append(Process(p.Block(at, (*self._before, node))))
        self._before = ()

    def routine(self, name: str, at: Span, body: Callable[[Sequence[Shape]], Node]) -> None:
        """Declare a function. It is lowered when it is called, once for each kind of call."""
        design, made = self.design, dict[tuple[Shape, ...], Signal | None]()
        scope, home = design.scope, design.home

        def lowered(shapes: tuple[Shape, ...]) -> Signal:
            with design.inside(scope, home=f"{home}{name}.", variables=[], result=None, ports={}):
                block, result = body(shapes), design.result or BIT
                ports, own = (
                    [each.declare for each in design.ports.values()],
                    design.variables or [],
                )
            parameters = tuple(replace(each, value=None) for each in own if each in ports)
            block = p.Block(at, (*(each for each in own if each not in ports), block))
            with design.inside(scope, home=home, variables=None):
                signal = design.declare(name, at, result, SignalRole.CONSTANT)
            signal.declare = p.Function(at, signal.name, parameters, block, result.type)
            design.evaluated(signal.declare)
            return signal

        def specialised(shapes: tuple[Shape, ...]) -> Signal:
            shapes = shapes or next(iter(made), ())
            if shapes not in made:
                made[shapes] = None  # So that one which calls itself is not modelled.
                made[shapes] = lowered(shapes)
            if not (signal := made[shapes]):
                raise NotModelledError
            return signal

        scope[name] = specialised

    # Expressions.

    def constant(self, tree: Tree) -> int:
        value = whole(self.design.evaluated(self.term(tree).node))
        if value is None or abs(value) >> INTEGER.bits:
            raise NotModelledError
        return value

    def named(self, tree: Tree) -> Term:
        """A fragment declares a name by using it."""
        design, name = self.design, self.key(tree)
        if name not in design.scope and not design.unit.name and name.isidentifier():
            shape = Shape(design.widths.get(name, 1) - 1, numeric=True)
            with design.inside(variables=None, home=""):
                made = design.declare(name, self.at(tree), shape, SignalRole.INNER)
            design.scope.maps[-1][name], made.undeclared = made, True
        if not isinstance(signal := design.scope.get(name), Signal):
            raise NotModelledError
        return signal.term(self.at(tree))

    def compared(self, at: Span, op: Op, left: Node, right: Node, bits: int) -> Term:
        """A comparison. A chain of conditions picks by many of them."""
        self.design.want(left, bits if bits < INTEGER.bits else DIGIT_BITS)
        self.design.uses += [(side, 1, at) for side in (left, right) if is_wiring(side)]
        return flag(at, op, left, right)

    def called(self, at: Span, signal: Signal, arguments: Sequence[Term]) -> Term:
        function = signal.declare
        if not isinstance(function, p.Function) or len(arguments) != len(function.parameters):
            raise NotModelledError
        given = tuple(self.selector(each, MANY_USES, function.at).node for each in arguments)
        return Term(p.Call(at, signal.term(at).node, given), signal.shape)

    def indexed(self, at: Span, base: Term, index: Term, *, target: bool) -> Term:
        shape = base.shape
        if not shape.unpacked:
            return self.sliced(at, base, index, shape.element or BIT, target=target)
        index = index if target else self.selector(index, len(shape.indexes), at)
        place = self._offset(index, min(shape.left, shape.right), 1)
        return Term(p.Index(at, base.node, place), shape.element or BIT)

    def ranged(self, at: Span, base: Term, left: int, right: int, *, target: bool) -> Term:
        part = base.shape._replace(left=left, right=right)
        if left != right and base.shape.bits > 1 and part.indexes.step != base.shape.indexes.step:
            raise NotModelledError
        self.design.want(base.node, max(left, right) + 1)
        return self.sliced(at, base, number(at, right), part, target=target)

    def sliced(self, at: Span, base: Term, right: Term, part: Shape, *, target: bool) -> Term:
        """The bits of a number from the index of the rightmost. Past its end they are undefined."""
        (node, shape), bits = base, base.shape.type.bits
        step = -shape.indexes.step * (shape.element or BIT).bits
        lowest = self._offset(right, shape.right, step)
        fixed = whole(lowest.value) if isinstance(lowest, p.Constant) else None
        self.design.want(node, (fixed or 0) + 1)
        if fixed is None and self.design.evaluated(node):
            self.design.uses.append((right.node, MANY_USES, at))  # A table in one long constant.
        if target and isinstance(node, p.Bits):
            raise NotModelledError
        if not target and (fixed is None or not 0 <= fixed <= bits - part.bits):
            beyond = Int(0, IntType(bits + 1, signed=True), -1 << bits, undefined=True)
            node = p.Binary(at, Op.OR, base.to(IntType(bits)), p.Constant(at, beyond))
        picked = Term(p.Bits(at, node, lowest, part.bits), part._replace(signed=False))
        return picked if target else picked.shaped(part)

    def _offset(self, index: Term, first: int, step: int) -> Node:
        at, wide = index.node.at, IntType(index.shape.bits + INTEGER.bits, signed=True)
        if (fixed := whole(self.design.evaluated(index.node))) is not None:
            return p.Constant(at, Int((fixed - first) * step))
        shifted = p.Binary(at, Op.SUBTRACT, index.to(wide), number(at, first).node)
        return p.Binary(at, Op.MULTIPLY, shifted, number(at, step).node)
