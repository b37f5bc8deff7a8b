"""Verilog and SystemVerilog."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import COMPARISONS, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import File, Mapped, Span
from rejilla.segments.firmware.syntax.hardware import terms
from rejilla.segments.firmware.syntax.hardware.adapter import Hardware
from rejilla.segments.firmware.syntax.hardware.design import (
    DesignUnit,
    Overrides,
    Signal,
    SignalRole,
    Timing,
)
from rejilla.segments.firmware.syntax.hardware.graph import DIGIT_BITS, MANY_USES, SEGMENT_BITS
from rejilla.segments.firmware.syntax.hardware.terms import (
    BIT,
    NotModelledError,
    Shape,
    Term,
    number,
)
from rejilla.segments.firmware.syntax.lowering import OPERATORS, Reading, blanked
from rejilla.segments.firmware.syntax.preprocessor import Branch, Preprocessor

_NAME, _UNSIZED = "simple_identifier", 32
_WHOLE = re.compile(r"\b(module|package|interface)\s")
_NUMBER = re.compile(r"([1-9]\d{0,3})?'(s?)([bodh]?)([\da-fxz?]{1,999})|(\d{1,99})")
_OPERATORS = OPERATORS | {"===": Op.EQUAL, "!==": Op.UNEQUAL, "<<<": Op.LEFT, ">>>": Op.RIGHT}
_OPERATORS |= {"&&": Op.AND, "||": Op.OR, "~^": Op.XOR, "^~": Op.XOR}
_GATES = {"and": Op.AND, "or": Op.OR, "xor": Op.XOR, "buf": Op.OR}
_INVERTING_GATES = {"nand": Op.AND, "nor": Op.OR, "xnor": Op.XOR, "not": Op.OR}
_ROLES = {"input": SignalRole.INPUT, "output": SignalRole.OUTPUT, "inout": SignalRole.OUTPUT}
_TYPES = {
    "reg": BIT,
    "logic": BIT,
    "bit": Shape(0, start=Int(0)),
    "integer": Shape(31, signed=True),
}
_TYPES |= {"int": Shape(31, signed=True, start=Int(0)), "byte": Shape(7, signed=True, start=Int(0))}
_QUALIFIERS = {*_ROLES, "wire", "tri", "var", "const", "automatic", "signed", "unsigned"}
# Trees that only hold the items of a module or of a function.
_HOLDER = re.compile(
    r"list_of_\w+|module_\w*(header|item)|parameter_port_\w+|(port|package|function)_declaration"
    r"|package_item|continuous_assign|gate_instantiation|(tf|block)_item_declaration|tf_port_list"
)


class Directives(Preprocessor):
    """A macro's name begins with a backtick where it is used, and so it is filed."""

    comment: ClassVar = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)')
    directive: ClassVar = re.compile(
        r"`(ifn?def|elsif|undef|else|endif|define|include|timescale|default_nettype|resetall)\b"
        r"[ \t]*+((?:(?<=def )|(?<=sif ))\w+|(?<!else )(?<!endif ).*|)"
    )
    token: ClassVar = re.compile(r"\d*'\w[\w?]*|[`$]?\w+|[-+]:|'\{|[-+*<>=!&|^~]+|\S")
    word: ClassVar = re.compile(r"`\w+")

    def define(self, text: str) -> str:
        if name := super().define(text):
            self.macros[f"`{name}"] = self.macros.pop(name)
        return name

    def _obey(self, word: str, rest: str, branches: list[Branch], file: File, at: Span) -> None:
        rest = rest if word in ("define", "include") else f"`{rest}"
        super()._obey(word, rest, branches, file, at)

    def expanded(self, file: File) -> Mapped:
        self.output, self._read = Mapped(), set()
        self.add(file)
        return self.output


class Open(NamedTuple):
    """An expression that waits for its context: `grown` computes it in a type at least as wide."""

    shape: Shape
    grown: Callable[[IntType], Node]

    def closed(self, bits: int = 1) -> Term:
        shape = Shape(max(self.shape.bits, bits) - 1, signed=self.shape.signed)
        return Term(self.grown(shape.type), shape)


def _leaf(term: Term) -> Open:
    """An operand keeps its sign only where the whole expression has one."""
    return Open(term.shape, lambda k: term.shaped(term.shape._replace(signed=k.signed)).to(k))


def _common(*operands: Open) -> Shape:
    bits = max(each.shape.bits for each in operands)
    return Shape(bits - 1, signed=all(each.shape.signed for each in operands))


def _truth(operand: Open) -> Node:
    node, shape = operand.closed()
    is_bit = shape.type == BIT.type
    return (
        node
        if is_bit
        else terms.flag(node.at, Op.UNEQUAL, node, number(node.at, 0, shape).node).node
    )


def _unary(at: Span, sign: str, operand: Open) -> Open:
    if sign in ("~", "-"):
        op = Op.INVERT if sign == "~" else Op.NEGATE
        return Open(operand.shape, lambda kind: p.Unary(at, op, operand.grown(kind)))
    if sign == "+":
        return operand
    if "^" in sign:
        whole, shape = operand.closed()
        bits = (p.Bits(at, whole, number(at, place).node, 1) for place in range(shape.bits))
        node = terms.folded(at, Op.XOR, bits)
    elif "&" in sign:
        node = terms.flag(
            at, Op.EQUAL, operand.closed().node, number(at, -1, operand.shape).node
        ).node
    else:
        node = _truth(operand)
    return _leaf(Term(p.Unary(at, Op.INVERT, node) if sign == "!" or "~" in sign else node, BIT))


def _shifted(at: Span, sign: str, left: Open, by: Term, kind: IntType) -> Node:
    """A shift or a power, whose right side takes no part in the width."""
    node, op, amount = left.grown(kind), _OPERATORS[sign], by.to(IntType(by.shape.bits))
    if op is Op.POWER:
        wide = IntType(max(kind.bits, by.shape.bits) + 1, signed=True)
        return p.Cast(at, kind, p.Binary(at, op, p.Cast(at, wide, node), by.to(wide)))
    if sign == ">>" and kind.signed:
        return p.Cast(at, kind, p.Binary(at, op, p.Cast(at, IntType(kind.bits), node), amount))
    return p.Binary(at, op, node, amount)


def _literal(at: Span, text: str) -> Term:
    if not (match := _NUMBER.fullmatch(re.sub(r"[\s_]", "", text.lower()))):
        raise NotModelledError
    size, signed, base, digits, plain = match.groups()
    if plain or (base == "d" and digits.isdigit()):
        digits = f"{int(plain or digits):0{_UNSIZED}b}"
    each = {"o": 3, "h": 4}.get(base, 1)
    width = int(size) if size else 1 if text == "'0" else max(_UNSIZED, each * len(digits))
    return terms.pattern(at, digits, each, width, signed=bool(plain or signed))


class Verilog(Hardware):
    grammar = "systemverilog"
    wrappers: ClassVar[tuple[tuple[str, str], ...]] = (("", ""), ("", "endmodule"))
    ignored = frozenset(
        [
            *(_NAME, "module_keyword", "port", "attribute_instance", "lifetime"),
            *("genvar_declaration", "package_import_declaration", "module_declaration"),
            *("n_input_gatetype", "n_output_gatetype", "delay2", "delay3"),
        ]
    )
    transparent = frozenset(
        [
            *("statement", "statement_item", "statement_or_null", "function_statement"),
            *("function_statement_or_null", "blocking_assignment", "block_item_declaration"),
        ]
    )
    blocks = frozenset(["seq_block"])
    compound = frozenset(
        [
            *("always_construct", "initial_construct", "procedural_timing_control_statement"),
            *("case_statement", "conditional_statement", "function_body_declaration"),
        ]
    )

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        source = Directives(reading, bool)
        headers_first = sorted(files, key=lambda file: "endmodule" in reading.source[file.at])
        codes = map(source.expanded, headers_first)
        readers = [(cls if _WHOLE.search(x.text) else _Fragment)(reading, x) for x in codes]
        program = cls.assembled(reading, readers)
        return replace(program, macros=source.defined_at, left_out=tuple(source.left_out))

    def masked(self, text: str) -> str:
        """Delays change nothing once all has settled, and the grammar misreads `#1 seg`."""
        return re.sub(r"#[ \t]*[\d.]+(?:[np]s\b)?", blanked, text)

    def units(self) -> Iterator[DesignUnit]:
        for tree in (
            each for each in self.children(self.tree) if each.type == "module_declaration"
        ):
            name = "" if self._shift else self.text(self.child(tree.named_children[0], _NAME))
            has_ports = re.search(r"\b(input|output)\b", self.text(tree))
            yield DesignUnit(name, self, tree, is_bench=bool(name) and not has_ports)
        if self.child(self.tree, "package_declaration"):
            yield DesignUnit("package", self, self.tree)

    def share(self) -> None:
        self._declare_all(self._items(self.tree))

    def elaborate(self, unit: DesignUnit) -> None:
        """Declarations come first, as a name may be used above its own."""
        items = self._items(unit.tree) if unit.tree.parent else []
        self._declare_all(items)
        for item in items:
            inside = (
                self.under(item, "net_decl_assignment") if item.type == "net_declaration" else ()
            )
            for each in inside if item.type.endswith("declaration") else [item]:
                self.process(each)

    def _items(self, tree: Tree) -> list[Tree]:
        nested = (self._items(x) if _HOLDER.fullmatch(x.type) else [x] for x in self.children(tree))
        return [item for items in nested for item in items if item.type not in self.ignored]

    # Declarations.

    def _declare_all(self, items: Sequence[Tree]) -> None:
        self._port: tuple[Sequence[Tree], SignalRole] = (
            (),
            SignalRole.INPUT,
        )  # The last that said its type.
        for item in sorted(items, key=lambda item: item.type != "function_body_declaration"):
            if item.type.endswith(("declaration", "port_item")):
                self.lower(item)

    def _bounds(self, dimension: Tree) -> tuple[int, int]:
        ends = self.children(self.child(dimension, "constant_range") or dimension)
        match list(map(self.constant, ends)):
            case [left, right]:
                return left, right
            case [size] if size > 0:
                return 0, size - 1
        raise NotModelledError

    def _shape(self, trees: Sequence[Tree]) -> Shape | None:
        """The type that these trees spell; None if they leave it open."""
        words = set(re.sub(r"\[[^\]]*\]", " ", " ".join(map(self.text, trees))).split())
        if words - _QUALIFIERS - _TYPES.keys():
            raise NotModelledError
        base = shape = next((_TYPES[word] for word in words if word in _TYPES), None)
        for size in reversed([each for t in trees for each in self.under(t, "packed_dimension")]):
            element = None if shape is base else shape
            shape = Shape(*self._bounds(size), element=element, start=(base or BIT).start)
        signed = "signed" in words
        return (shape or BIT)._replace(signed=signed) if signed or "unsigned" in words else shape

    def _declarators(self, tree: Tree) -> tuple[Sequence[Tree], list[list[Tree]]]:
        """The trees of a declaration's type, and those of each name with its sizes and value."""
        *kind, last = self.children(tree) or [tree]
        if not last.type.startswith("list_of"):
            name = max((n for n, x in enumerate([*kind, last]) if x.type == _NAME), default=0)
            return kind[:name], [[*kind[name:], last]]
        found = list[list[Tree]]()
        for each in self.children(last):
            found += [] if each.type.endswith(("dimension", "expression")) and found else [[]]
            found[-1] += self.children(each) or [each] if "assignment" in each.type else [each]
        return kind, found

    def _sized(self, shape: Shape, trees: Sequence[Tree]) -> tuple[Shape, Tree | None]:
        """A type with the sizes that follow a name, and the value that follows those."""
        for tree in (each for each in trees[::-1] if each.type.endswith("dimension")):
            shape = Shape(*self._bounds(tree), element=shape, unpacked=True)
        return shape, trees[-1] if trees and not trees[-1].type.endswith("dimension") else None

    def on_data_declaration(self, tree: Tree) -> None:
        if self.child(tree, "type_declaration", "package_import_declaration"):
            raise NotModelledError
        at, (kind, declarators) = self.at(tree), self._declarators(tree)
        role = _ROLES.get(re.split(r"\W", self.text(tree), maxsplit=1)[0], SignalRole.INNER)
        if tree.type in ("ansi_port_declaration", "tf_port_item"):  # As in `input [3:0] a, b`.
            role = self._port[1] if role is SignalRole.INNER else role
            kind, role = self._port = (kind, role) if kind else self._port
            at = Span(min(self.at(kind[0]).start, at.start), at.end) if kind else at
        for name, *rest in declarators:
            shape, given = self._sized(self._shape(kind) or BIT, rest)
            has_value = given and tree.type != "net_declaration"
            self._declare(
                self.text(name), at, self.value(given, shape) if has_value else shape, role
            )

    on_net_declaration = on_input_declaration = on_output_declaration = on_data_declaration
    on_ansi_port_declaration = on_inout_declaration = on_data_declaration
    on_tf_port_item = on_tf_port_declaration = on_data_declaration

    def _declare(self, name: str, at: Span, first: Term | Shape, role: SignalRole) -> None:
        """A port may be declared twice, as in `output seg; reg [6:0] seg;`."""
        if isinstance(old := self.design.scope.maps[0].get(name), Signal):
            if isinstance(first, Shape) and first.bits < old.shape.bits:
                first, at = old.shape, old.declare.at
            self.design.signals.pop(old.name, None)
            role = old.role if role is SignalRole.INNER else role
        self.design.declare(name, at, first, role)

    def on_parameter_declaration(self, tree: Tree) -> None:
        kind, declarators = self._declarators(tree)
        base, is_local = self._shape(kind), tree.type.startswith("local")
        for name, *rest in declarators:
            shape, given = self._sized(base or BIT, rest)
            value = None if is_local else self.design.override(self.text(name))
            value = value.shaped(shape) if value and base else value
            value = value or (self.value(given, shape) if base else self.term(given))
            self.design.declare(self.text(name), self.at(tree), value, SignalRole.CONSTANT)

    on_local_parameter_declaration = on_parameter_declaration

    def on_function_body_declaration(self, tree: Tree) -> None:
        at, name, children = self.at(tree), self.field_text(tree, "name"), self.children(tree)

        def body(_: Sequence[Shape]) -> Node:
            kind = [each for each in children[:1] if each.type != _NAME]
            self.design.result = shape = self._shape(kind) or BIT
            result = (
                self.design.declare(name, at, shape, SignalRole.INNER)
                .term(Span(at.end, at.end))
                .node
            )
            self._declare_all(self._items(tree))
            statements = (self.lower(each) for each in children if "statement" in each.type)
            return p.Block(at, (*statements, p.Jump(result.at, p.Leave.RETURN, result)))

        self.routine(name, at, body)

    # What runs side by side.

    def _wire(self, tree: Tree) -> None:
        """A name that a port, a gate or an `assign` is the first to use is a wire of one bit."""
        name = self.text(tree)
        if name.isidentifier() and name not in self.design.scope and self.design.unit.name:
            self.design.declare(name, self.at(tree), BIT, SignalRole.INNER)

    def on_net_assignment(self, tree: Tree) -> Node | None:
        self._wire(tree.named_children[0])
        return self.on_nonblocking_assignment(tree) if self.child(tree, "expression") else None

    on_net_decl_assignment = on_net_assignment

    def on_n_input_gate_instance(self, tree: Tree) -> Node:
        at, kind = self.at(tree), self.text(tree.parent and tree.parent.children[0])
        for terminal in self.under(tree, "output_terminal", "input_terminal"):
            self._wire(terminal)
        inputs = list(map(self.term, self.under(tree, "input_terminal")))
        if any(each.shape.bits > 1 for each in inputs):
            raise NotModelledError
        node = terms.folded(at, (_GATES | _INVERTING_GATES)[kind], (x.to(BIT.type) for x in inputs))
        value = Term(p.Unary(at, Op.INVERT, node) if kind in _INVERTING_GATES else node, BIT)
        outputs = map(self.targets, self.under(tree, "output_terminal"))
        return p.Block(at, tuple(self.assigned(at, each, value, late=True) for each in outputs))

    on_n_output_gate_instance = on_n_input_gate_instance

    def on_module_instantiation(self, tree: Tree) -> None:
        given, name = Overrides(), self.text(tree.named_children[0])
        listed = self.under(tree, "named_parameter_assignment", "ordered_parameter_assignment")
        for place, parts in enumerate(map(self.children, listed)):
            given[self.text(parts[0]) if parts[1:] else place] = self.term(parts[-1])
        for each in self.under(tree, "hierarchical_instance"):
            if not (label := self.text(each.named_children[0])).isidentifier():
                raise NotModelledError
            for actual in self.under(each, "expression"):
                self._wire(actual)
            ports = self.instance(each, name, label, given)
            for port, actual in self._connections(each, ports) if ports else ():
                at = self.at(actual)
                if port.role is SignalRole.INPUT:
                    self.connect(at, [port.term(at)], self.value(actual, port.shape))
                else:
                    self.connect(at, self.targets(actual), port.term(at))

    def _connections(self, tree: Tree, ports: dict[str, Signal]) -> Iterator[tuple[Signal, Tree]]:
        listed, names = self.child(tree, "list_of_port_connections"), [*ports, ""]
        for each in listed.children if listed else ():
            names = names[1:] or names if each.type == "," else names
            parts, is_named = self.children(each), each.type == "named_port_connection"
            name = self.text(self.child(each, _NAME)) if is_named else names[0]
            if each.is_named and name not in ports:
                raise NotModelledError
            if parts[is_named and "(" in self.text(each) :]:
                yield ports[name], parts[-1]

    def on_always_construct(self, tree: Tree) -> Node:
        return self.lower(tree.named_children[-1])

    def on_initial_construct(self, tree: Tree) -> Node:
        self.timing = Timing.ONCE
        if re.search("[#@]", self.text(tree)):
            raise NotModelledError
        return self.lower(tree.named_children[-1])

    # Statements.

    def on_procedural_timing_control_statement(self, tree: Tree) -> Node:
        event, body = self.parts(tree, 2)
        if "@" in self.text(body):
            raise NotModelledError
        if any(self.under(event, "edge_identifier")):
            self.timing = Timing.CLOCKED
        if event.type == "event_control":
            self.wake_on(event)
        return self.lower(body)

    def on_nonblocking_assignment(self, tree: Tree) -> Node:
        target, *_, given = self.children(tree)
        if self.text(self.child(tree, "assignment_operator")) not in ("", "="):
            raise NotModelledError
        targets, late = self.targets(target), tree.type != "operator_assignment"
        if (shape := terms.side_by_side(targets)).unpacked:
            return self.assigned(self.at(tree), targets, self.value(given, shape), late=late)
        found = self.open(given)
        value, bits = found.closed(shape.bits), found.shape.bits
        if bits == _UNSIZED:  # Its largest number tells more of how wide the target should be.
            literals = (
                x.value
                for x in islice(value.node.walk(), terms.MOST_ENTRIES)
                if isinstance(x, p.Constant)
            )
            bits = max((x.value.bit_length() for x in literals if isinstance(x, Int)), default=1)
        self.design.want(targets[0].node, 1 if targets[1:] else bits)
        return self.assigned(self.at(tree), targets, value, late=late)

    on_operator_assignment = on_nonblocking_assignment

    def on_conditional_statement(self, tree: Tree) -> Node:
        parts = [each for each in self.children(tree) if each.type != "unique_priority"]
        tests = [self.term(each).node for each in parts if each.type == "cond_predicate"]
        bodies = [self.lower(each) for each in parts if each.type != "cond_predicate"]
        return terms.chain(self.at(tree), tests, bodies)

    def on_case_statement(self, tree: Tree) -> Node:
        """The subject and all the labels are as wide as the widest of them."""
        at, keyword = self.at(tree), self.text(self.child(tree, "case_keyword"))
        items = [each for each in self.children(tree) if each.type == "case_item"]
        if not items or any(map(self._is_broken, items)):
            raise NotModelledError
        labels = {each: self.open(each) for item in items for each in self.children(item)[:-1]}
        subject = self.open(self.child(tree, "case_expression"))
        kind, own = _common(subject, *labels.values()).type, subject.closed()
        picked = self.selector(own, len(labels), at)
        for bits in (DIGIT_BITS, *(each.shape.bits % _UNSIZED for each in labels.values())):
            self.design.want(own.node, bits)
        arms = []
        for item in items:
            *trees, body = self.children(item)
            tests = tuple(self._label(x, labels[x].grown(kind), keyword) for x in trees)
            arms.append(p.Arm(self.at(item), tests, self.lower(body)))
        return p.Switch(at, (subject if picked is own else _leaf(picked)).grown(kind), tuple(arms))

    def _label(self, tree: Tree, label: Node, keyword: str) -> Node:
        """In `casex`, x, z and ? match any bit; in `casez`, z and ? do; in `case`, none does."""
        at, value, text = label.at, self.design.evaluated(label), self.text(tree).lower()
        self.design.want(label, 0 if self.design.unit.name else SEGMENT_BITS)  # It is no input.
        if not value or not value.undefined or (keyword == "casez" and "'" not in text):
            return self.equals(label)
        if keyword == "case" or (keyword == "casez" and "x" in text):
            return terms.never(at, p.Name(at, p.SUBJECT)).node
        cared = p.Binary(at, Op.AND, p.Name(at, p.SUBJECT), p.Constant(at, Int(~value.unknown)))
        return p.Binary(at, Op.EQUAL, cared, p.Constant(at, Int(value.value, value.type)))

    def on_jump_statement(self, tree: Tree) -> Node:
        value = self.value(self.parts(tree, 1)[0], self.design.result or BIT)
        return p.Jump(self.at(tree), p.Leave.RETURN, value.node)

    def on_subroutine_call_statement(self, tree: Tree) -> None:
        if not re.match(r"\$(display|write|monitor|strobe|dump|error)", self.text(tree)):
            raise NotModelledError

    # Expressions.

    def _core(self, tree: Tree | None) -> Tree:
        """The tree that a chain of single children and brackets comes to."""
        while tree and tree.named_child_count == 1:
            if tree.child_count > 1 and tree.children[0].type != "(":
                break
            tree = tree.named_child(0)
        if not tree:
            raise NotModelledError
        return tree

    def targets(self, tree: Tree) -> list[Term]:
        if self.text(tree := self._core(tree)).startswith("{"):
            return [each for child in self.children(tree) for each in self.targets(child)]
        return [self._place(tree, target=True)]

    def _place(self, tree: Tree, *, target: bool = False) -> Term:
        """A name with its indexes and its range."""
        at, (name, *selects) = self.at(tree), self.children(tree) or [tree]
        term = self.named(name)
        for part in (each for select in selects for each in self.children(select) or [select]):
            if part.type.endswith("bit_select"):
                for index in self.children(part):
                    term = self.indexed(at, term, self.term(index), target=target)
                continue
            if not part.type.endswith("range"):
                raise NotModelledError
            term = Term(term.node, term.shape._replace(signed=False))
            start, other = self.parts(part, 2)
            if (sign := part.children[1].type) == ":":
                term = self.ranged(at, term, *map(self.constant, (start, other)), target=target)
                continue
            last, step = self.constant(other) - 1, term.shape.indexes.step
            more = number(at, step * last if (sign == "+:") == (step > 0) else 0).node
            right = Term(
                p.Binary(at, Op.ADD, self.term(start).to(terms.INTEGER.type), more), terms.INTEGER
            )
            term = self.sliced(
                at, term, right, Shape(last, element=term.shape.element), target=target
            )
        return term

    def term(self, tree: Tree | None) -> Term:
        """An expression whose width is its own affair."""
        return self.open(tree).closed()

    def value(self, tree: Tree | None, shape: Shape) -> Term:
        """An expression that is given to something of this type."""
        tree = self._core(tree)
        if tree.type == "assignment_pattern" or (shape.unpacked and "concat" in tree.type):
            if any(each.type == ":" for each in tree.children):
                raise NotModelledError
            entries = [self.value(each, shape.element or BIT) for each in self.children(tree)]
            return terms.table(self.at(tree), shape, entries)
        return self.open(tree).closed(shape.bits).shaped(shape)

    def open(self, tree: Tree | None) -> Open:
        tree = self._core(tree)
        at, is_operation = self.at(tree), tree.type.endswith("expression")
        match tree.named_children if is_operation else []:
            case [sign, operand] if sign.type == "unary_operator":
                return _unary(at, self.text(sign), self.open(operand))
            case [left, right]:
                return self._operation(at, tree.children[1].type, self.open(left), self.open(right))
            case [test, one, other] if tree.children[1].type == "?":
                holds, a, b = self.term(test).node, self.open(one), self.open(other)
                return Open(_common(a, b), lambda k: p.If(at, holds, a.grown(k), b.grown(k)))
        if self.text(tree) == "'1":
            return Open(BIT, number(at, -1).to)
        return _leaf(self._primary(at, tree))

    def _primary(self, at: Span, tree: Tree) -> Term:
        kind, parts = tree.type, self.children(tree)
        if kind.endswith(("number", "unsized_literal")):
            return _literal(at, self.text(tree))
        if kind.endswith("multiple_concatenation"):
            count, inner = self.parts(tree, 2)
            if not 0 < (times := self.constant(count)) <= terms.MOST_ENTRIES:
                raise NotModelledError
            return terms.joined(at, [self.term(inner)] * times)
        if kind.endswith("concatenation") and parts:
            return terms.joined(at, list(map(self.term, parts)))
        if kind.endswith("tf_call") and parts[1:]:
            return self._call(at, self.text(parts[0]), self.children(parts[-1]))
        return self._place(tree)

    def _call(self, at: Span, name: str, arguments: Sequence[Tree]) -> Term:
        match name, arguments, self.design.scope.get(name):
            case "$signed" | "$unsigned", [tree], _:
                term = self.term(tree)
                return term.shaped(Shape(term.shape.bits - 1, signed=name == "$signed"))
            case "$clog2", [tree], _:
                return number(at, max(self.constant(tree) - 1, 0).bit_length())
            case _, _, routine if callable(routine):
                kinds = [x.type for x in routine(()).declare.children if isinstance(x, p.Declare)]
                shapes = [
                    Shape(k.bits - 1, signed=k.signed) for k in kinds if isinstance(k, IntType)
                ]
                return self.called(at, routine(()), list(map(self.value, arguments, shapes)))
        raise NotModelledError

    def _operation(self, at: Span, sign: str, left: Open, right: Open) -> Open:
        if not (op := _OPERATORS.get(sign)):
            raise NotModelledError
        shape = _common(left, right)
        if sign in ("&&", "||"):
            return _leaf(Term(p.Binary(at, op, _truth(left), _truth(right)), BIT))
        if op in COMPARISONS:
            one, other = left.grown(shape.type), right.grown(shape.type)
            test = self.compared(at, op, one, other, right.shape.bits).node
            if sign in ("===", "!=="):  # It is never x, so that a test of x must be a guess.
                test = p.If(at, test, number(at, 1, BIT).node, number(at, 0, BIT).node)
            return _leaf(Term(test, BIT))
        if op in (Op.LEFT, Op.RIGHT, Op.POWER):
            self.design.uses.append(((by := right.closed()).node, MANY_USES, at))
            return Open(left.shape, partial(_shifted, at, sign, left, by))
        plain = Open(shape, lambda kind: p.Binary(at, op, left.grown(kind), right.grown(kind)))
        return _unary(at, "~", plain) if "~" in sign else plain


class _Fragment(Verilog):
    wrappers = (
        ("module _;", "endmodule"),
        ("module _;always begin ", "end endmodule"),
        ("module _;always case(n) ", "endcase endmodule"),
    )
