"""VHDL, with the operators of `numeric_std` and of the Synopsys packages."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import COMPARISONS, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import File, Span
from rejilla.segments.firmware.syntax.hardware import terms
from rejilla.segments.firmware.syntax.hardware.adapter import Hardware
from rejilla.segments.firmware.syntax.hardware.design import DesignUnit, Signal, SignalRole, Timing
from rejilla.segments.firmware.syntax.hardware.graph import DIGIT_BITS
from rejilla.segments.firmware.syntax.hardware.terms import (
    BIT,
    INTEGER,
    NotModelledError,
    Shape,
    Term,
)
from rejilla.segments.firmware.syntax.lowering import OPERATORS, Reading, blanked

_WHOLE = re.compile(r"(?i)\b(entity|architecture|package|body)\s+\w+\s+(is|of)\b")
_LOGIC = {"and": Op.AND, "or": Op.OR, "xor": Op.XOR, "nand": Op.AND, "nor": Op.OR, "xnor": Op.XOR}
_OPERATORS = OPERATORS | {"=": Op.EQUAL, "/=": Op.UNEQUAL, "mod": Op.MODULO, "rem": Op.REMAINDER}
_OPEN = Shape(-1, -1)  # The range of a type that leaves it to each use.
_TYPES = {
    **dict.fromkeys(["std_logic", "std_ulogic"], BIT),
    **dict.fromkeys(["bit", "boolean"], BIT._replace(start=Int(0))),
    **dict.fromkeys(["std_logic_vector", "std_ulogic_vector", "to_stdlogicvector"], _OPEN),
    **dict.fromkeys(["bit_vector", "to_bitvector"], _OPEN._replace(start=Int(0))),
    "unsigned": _OPEN._replace(numeric=True),
    "signed": _OPEN._replace(numeric=True, signed=True),
    "integer": INTEGER._replace(start=Int(-1 << 31)),
    "natural": INTEGER._replace(start=Int(0)),
    "positive": INTEGER._replace(start=Int(1)),
}
_CONVERSION = re.compile(r"(?:to|conv)_(integer|unsigned|signed|std_logic_vector)|resize")
_EDGE = re.compile(r"(rising|falling)_edge\w+|(\w+)'eventand\2='[01]'|(\w+)='[01]'and\3'event")
_Arm = tuple[Span, Tree, Node]  # Its place, its choices and its body.


def _is_open(shape: Shape) -> bool:
    return shape.left == shape.right == -1


def _literal(at: Span, text: str) -> Term | None:
    if match := re.fullmatch(r"(\d{1,10})|16#([\da-f]{1,8})#|2#([01]{1,32})#", text):
        return terms.number(
            at, int(match[match.lastindex or 1], 16 if match[2] else 2 if match[3] else 10)
        )
    if text in ("true", "false"):
        return terms.number(at, text == "true", BIT)
    rows = r"""([1-9]\d?)?(?:(?:b?"|')([01uxz-]{1,999})|x"([\da-fuxz-]{1,99}))["']"""
    if not (match := re.fullmatch(rows, text)):
        return None
    digits, each = match[2] or match[3], 1 if match[2] else 4
    width = int(match[1] or each * len(digits))
    return Term(terms.pattern(at, digits, each, width).node, Shape(0, width - 1))


class Vhdl(Hardware):
    grammar = "vhdl"
    rules = p.Rules(negations=("not ",))
    ignored = frozenset(
        [
            *("null_statement", "assertion_statement", "report_statement", "use_clause"),
            *("concurrent_assertion_statement", "attribute_declaration", "attribute_specification"),
            *("component_declaration", "subprogram_declaration", "configuration_specification"),
        ]
    )
    blocks = frozenset(["sequential_block", "if_statement_body"])
    compound = frozenset(
        ["process_statement", "case_statement", "if_statement_block", "subprogram_definition"]
    )

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        codes = map(reading.code_of, files)
        readers = [(cls if _WHOLE.search(x.text) else _Fragment)(reading, x) for x in codes]
        return cls.assembled(reading, readers)

    def masked(self, text: str) -> str:
        return re.sub(r'("[^"\n]*"?)|--.*', lambda each: each[1] or blanked(each), text)

    def key(self, tree: Tree | None) -> str:
        return self.text(tree).lower()

    def _library(self, *types: str) -> list[Tree]:
        tops = [self.tree, *self.children(self.tree)]
        return [each for top in tops for each in self.children(top) if each.type in types]

    @cached_property
    def _entities(self) -> dict[str, Tree | None]:
        trees = self._library("entity_declaration")
        return {self.key(self.child(t, "identifier")): self.child(t, "entity_head") for t in trees}

    def units(self) -> Iterator[DesignUnit]:
        for tree in self._library("architecture_definition"):
            name = self.key(self.child(tree, "name"))
            is_bench = name in self._entities and not self.child(
                self._entities[name], "port_clause"
            )
            is_pasted = self._shift or not (name in self._entities or self.reading.source.files[1:])
            yield DesignUnit("" if is_pasted else name, self, tree, is_bench)
        if self._library("package_declaration"):
            yield DesignUnit("package", self, self.tree)

    def share(self) -> None:
        for tree in self._library("package_declaration", "package_definition"):
            self.all(self.child(tree, "package_declaration_body", "package_definition_body"))

    def elaborate(self, unit: DesignUnit) -> None:
        readers = (each for each in (self, *self.design.readers) if isinstance(each, Vhdl))
        if reader := next((each for each in readers if unit.name in each._entities), None):
            reader.all(reader._entities[unit.name])
        self.all(self.child(unit.tree, "architecture_head"))
        for item in self.children(self.child(unit.tree, "concurrent_block")):
            self.process(item)

    def _unlabelled(self, tree: Tree) -> list[Tree]:
        noise = ("label_declaration", "signal_assignment", "variable_assignment", "delay_mechanism")
        return [x for x in self.children(tree) if x.type not in noise and x.type != "end_if"]

    # Declarations.

    def _bounds(self, tree: Tree) -> tuple[int, int]:
        tree = self._core(self.child(tree, "range_constraint") or tree)
        if tree.type == "simple_range":
            left, right = map(self.constant, self.parts(tree, 2))
            if left == right or (left < right) == (tree.children[1].type == "to"):
                return left, right
        raise NotModelledError

    @cached_property
    def _vector(self) -> Shape:
        """A Synopsys package makes numbers of plain vectors."""
        used = re.search(r"(?i)std(?:_logic)?_(un)?signed", self.masked(self.code.text))
        return _OPEN._replace(numeric=True, signed=not used[1]) if used else _OPEN

    def _type(self, name: str) -> Shape | None:
        found = self.design.scope.get(name, _TYPES.get(name))
        return self._vector if found is _OPEN else found if isinstance(found, Shape) else None

    def _shape(self, tree: Tree | None) -> Shape:
        name = self.child(tree, "name") or tree
        groups, shape = self.children(name)[1:], self._type(self.key(name).split("(")[0].strip())
        if not shape or groups[1:]:
            raise NotModelledError
        if groups:
            left, right = self._bounds(groups[0])
            return shape._replace(left=left, right=right)
        if tree and self.child(tree, "range_constraint"):  # It has the bits that a chip gives it.
            left, right = self._bounds(tree)
            signed, bits = min(left, right) < 0, max(abs(left), abs(right), 1).bit_length()
            return INTEGER._replace(left=bits + signed - 1, signed=signed, start=Int(left))
        return shape

    def on_type_declaration(self, tree: Tree) -> None:
        name, definition = self.parts(tree, 2)
        if definition.type == "enumeration_type_definition":
            members = self.children(definition)
            shape = Shape(max(len(members) - 1, 1).bit_length() - 1, start=Int(0))
            for place, member in enumerate(members):
                value = terms.number(self.at(member), place, shape)
                self.design.declare(self.key(member), self.at(member), value, SignalRole.CONSTANT)
        elif definition.type == "array_type_definition":
            indexes, element = self.parts(definition, 2)
            is_open = re.fullmatch(r"[^,]*<>", self.text(indexes))
            bounds, shape = (-1, -1) if is_open else self._bounds(indexes), self._shape(element)
            is_vector = shape.bits == 1 and not shape.integer
            shape = Shape(*bounds, False, None if is_vector else shape, not is_vector, shape.start)
        else:
            shape = self._shape(definition)
        self.design.scope[self.key(name)] = shape

    on_subtype_declaration = on_type_declaration

    def _declare(self, tree: Tree, role: SignalRole, shapes: Sequence[Shape] = ()) -> None:
        """`shapes` are those of a function's arguments, for the ranges that it leaves open."""
        design, detail = self.design, self.child(tree, "simple_mode_indication") or tree
        given = self.children(self.child(detail, "initialiser"))[-1:]
        is_generic = tree.type.startswith("interface") and role is SignalRole.CONSTANT
        for name in map(self.key, self.children(self.child(tree, "identifier_list"))):
            shape = self._shape(self.child(detail, "subtype_indication"))
            value = design.override(name) if is_generic else None
            value = value or (self.term(given[0], shape) if given else None)
            if _is_open(shape) and not value:
                like = next(iter(shapes[len(design.ports) :]), Shape(DIGIT_BITS - 1))
                shape = shape._replace(left=like.left, right=like.right)
            if value or role is not SignalRole.CONSTANT:
                design.declare(
                    name, self.at(tree), self._fitted(value, shape) if value else shape, role
                )

    def on_signal_declaration(self, tree: Tree) -> None:
        self._declare(
            tree, SignalRole.CONSTANT if tree.type == "constant_declaration" else SignalRole.INNER
        )

    on_constant_declaration = on_variable_declaration = on_signal_declaration

    def on_port_clause(self, tree: Tree) -> None:
        self._in_generics = tree.type == "generic_clause"
        self.all(self.child(tree, "interface_list"))

    on_generic_clause = on_port_clause

    def on_interface_declaration(self, tree: Tree) -> None:
        mode = self.key(self.child(self.child(tree, "simple_mode_indication"), "mode"))
        role = SignalRole.INPUT if mode in ("", "in") else SignalRole.OUTPUT
        self._declare(tree, SignalRole.CONSTANT if self._in_generics else role)

    on_interface_signal_declaration = on_interface_constant_declaration = on_interface_declaration

    def on_subprogram_definition(self, tree: Tree) -> None:
        if not (head := self.child(tree, "function_specification")):
            raise NotModelledError
        name, listed = (
            self.key(head.named_children[0]),
            self.child(head, "parameter_list_specification"),
        )

        def body(shapes: Sequence[Shape]) -> Node:
            for each in self.children(self.child(listed, "interface_list")):
                self._declare(each, SignalRole.INPUT, shapes)
            self.design.result = self._shape(head.named_children[-1])
            own = self.all(self.child(tree, "subprogram_head"))
            statements = self.all(self.child(tree, "sequential_block"))
            if _is_open(self.design.result):
                raise NotModelledError
            return p.Block(self.at(tree), own + statements)

        if name in self.design.scope.maps[0]:  # It is overloaded.
            self.design.scope[name] = None
        else:
            self.routine(name, self.at(tree), body)

    # What runs side by side.

    def on_process_statement(self, tree: Tree) -> Node:
        body = self.child(tree, "sequential_block")
        waits = list(self.under(body, "wait_statement"))
        if waits[1:] or not all(re.match(r"wait\s+(until|on)\b", self.key(x)) for x in waits):
            raise NotModelledError
        self.wake_on(self.child(tree, "sensitivity_specification"))
        with self.design.inside():
            self.all(self.child(tree, "process_head"))
            return p.Block(self.at(tree), self.all(body))

    def on_wait_statement(self, tree: Tree) -> None:
        self.timing = Timing.CLOCKED

    def _associations(self, tree: Tree, aspect: str) -> Iterator[tuple[str | int, Tree]]:
        listed = self.children(self.child(self.child(tree, aspect), "association_list"))
        for place, parts in enumerate(map(self.children, listed)):
            if parts and parts[-1].type != "OPEN":
                yield self.key(parts[0]) if parts[1:] else place, parts[-1]

    def on_component_instantiation_statement(self, tree: Tree) -> None:
        name = self.key(self.child(self.child(tree, "instantiated_unit") or tree, "name"))
        label = self.key(self.child(self.child(tree, "label_declaration"), "label"))
        given = {key: self.term(x) for key, x in self._associations(tree, "generic_map_aspect")}
        ports = self.instance(tree, name.partition("(")[0].strip(), label, given)
        formals = dict[str | int, Signal]([*ports.items(), *enumerate(ports.values())])
        links = [(formals.get(key), x) for key, x in self._associations(tree, "port_map_aspect")]
        for port, actual in links if ports else ():
            at = self.at(actual)
            if not port:
                raise NotModelledError
            if port.role is SignalRole.INPUT:
                self.connect(at, [port.term(at)], self.value(actual, port.shape))
            else:
                targets = self.targets(actual)
                self.connect(at, targets, self._fitted(port.term(at), terms.side_by_side(targets)))

    # Statements.

    def _assignment(self, at: Span, target: Tree, value: Tree, *, late: bool) -> Node:
        if self.key(self._core(value)) == "unaffected":
            return p.Block(at)
        shape = terms.side_by_side(targets := self.targets(target))
        if not self.design.unit.name and not targets[1:]:
            own = self.term(value, shape).shape
            self.design.want(targets[0].node, 1 if own.integer else own.bits)
        return self.assigned(at, targets, self.value(value, shape), late=late)

    def on_simple_waveform_assignment(self, tree: Tree) -> Node:
        """`a <= b`, or `a <= b when c else d`, and the same with `:=`."""
        at, late, (target, *_, last) = (
            self.at(tree),
            "variable" not in tree.type,
            self._unlabelled(tree),
        )
        parts = self.children(last) if last.type.startswith("conditional") else []
        if not parts[1:]:
            return self._assignment(at, target, last, late=late)
        bodies = [self._assignment(self.at(each), target, each, late=late) for each in parts[::2]]
        return terms.chain(at, [self.term(each).node for each in parts[1::2]], bodies)

    on_simple_variable_assignment = on_conditional_signal_assignment = on_simple_waveform_assignment
    on_concurrent_simple_signal_assignment = on_simple_waveform_assignment
    on_concurrent_conditional_signal_assignment = on_simple_waveform_assignment

    def on_if_statement_block(self, tree: Tree) -> Node:
        steps = self._unlabelled(tree)
        if any(map(self._is_broken, steps)):
            raise NotModelledError
        tests = [self.term(x.named_child(0)).node for x in steps if x.type != "else_statement"]
        bodies = [p.Block(self.at(x), self.all(self.child(x, "if_statement_body"))) for x in steps]
        return terms.chain(self.at(tree), tests, bodies)

    def on_selected_waveform_assignment(self, tree: Tree) -> Node:
        subject, target, *_, choices = self._unlabelled(tree)
        parts, arms = self.children(choices), list[_Arm]()
        for value, when in zip(parts[::2], parts[1::2], strict=False):
            at = Span(self.at(value).start, self.at(when).end)
            arms.append((at, when, self._assignment(at, target, value, late=True)))
        return self._switch(tree, subject, arms)

    on_concurrent_selected_signal_assignment = on_selected_waveform_assignment

    def on_case_statement(self, tree: Tree) -> Node:
        body, arms = self.child(tree, "case_body"), list[_Arm]()
        if not body or self._is_broken(body):
            raise NotModelledError
        for arm in self.children(body):
            at, (when, *statements) = self.at(arm), self.children(arm) or [arm]
            arms.append((at, when, p.Block(at, tuple(map(self.lower, statements)))))
        return self._switch(tree, self.child(tree, "case_expression"), arms)

    def _switch(self, tree: Tree, on: Tree | None, arms: Sequence[_Arm]) -> Node:
        if re.search(r"\b(case|select) *\?", self.key(tree)) or any(
            x.has_error for _, x, _ in arms
        ):
            raise NotModelledError
        choices = {when: self._choices(self.children(when)) for _, when, _ in arms}
        subject = self.selector(self.term(on), sum(map(len, choices.values())), self.at(tree))
        tests = {when: tuple(self._choice(x, subject) for x in choices[when]) for when in choices}
        made = tuple(p.Arm(at, tests[when], body) for at, when, body in arms)
        return p.Switch(self.at(tree), subject.node, made)

    def _choices(self, trees: Sequence[Tree]) -> list[Tree]:
        nested = (self._choices(self.children(t)) if t.type == "choices" else [t] for t in trees)
        return [each for some in nested for each in some if each.type != "OTHERS"]

    def _choice(self, tree: Tree, subject: Term) -> Node:
        at, shape = self.at(tree), subject.shape
        name = Term(p.Name(at, p.SUBJECT), shape)
        if tree.type == "simple_range":
            low, high = (terms.number(at, each) for each in sorted(self._bounds(tree)))
            tests = self._operation(at, ">=", name, low), self._operation(at, "<=", name, high)
            return self._operation(at, "and", *tests).node
        label = self.term(tree, shape)
        self.design.want(subject.node, DIGIT_BITS if label.shape.integer else label.shape.bits)
        if not self.design.evaluated(label.node):
            raise NotModelledError
        label = label if label.shape.integer else self._fitted(label, shape)
        return self._operation(at, "=", name, label).node

    def on_return_statement(self, tree: Tree) -> Node:
        value = self.value(self.parts(tree, 1)[0], self.design.result or BIT)
        self.design.result = value.shape
        return p.Jump(self.at(tree), p.Leave.RETURN, value.node)

    # Expressions.

    def _core(self, tree: Tree | None) -> Tree:
        """The tree that a chain of single children and brackets comes to, less any `after`."""
        while tree and (tree.named_child_count == 1 or tree.type == "waveform_element"):
            tree = tree.named_child(0)
        if not tree:
            raise NotModelledError
        return tree

    def targets(self, tree: Tree) -> list[Term]:
        if (tree := self._core(tree)).type == "aggregate":
            return [each for child in self.children(tree) for each in self.targets(child)]
        name, *suffixes = self.children(tree) or [tree]
        return [self._suffixed(self.at(tree), self.named(name), suffixes, target=True)]

    def value(self, tree: Tree, shape: Shape) -> Term:
        """An expression that is given to something of this type; unknown if it is not modelled."""
        try:
            return self._fitted(self.term(tree, shape), shape)
        except NotModelledError:
            if shape.unpacked or _is_open(shape):
                raise
            return Term(
                p.Cast(self.at(tree), shape.type, p.Unread(self.at(tree), acts=False)), shape
            )

    def _fitted(self, term: Term, shape: Shape) -> Term:
        """A value in the type that it is given to. Lengths that differ are an error."""
        if _is_open(shape):
            shape = shape._replace(left=term.shape.left, right=term.shape.right)
        if shape.unpacked and isinstance(term.node, p.Items) and term.shape == shape:
            return term
        are_widths_known = self.design.unit.name or self.design.widths
        is_number = term.shape.integer and shape.numeric
        if term.shape.bits != shape.bits and are_widths_known and not is_number:
            raise NotModelledError
        return term.shaped(shape)

    def term(self, tree: Tree | None, wanted: Shape | None = None) -> Term:
        """An expression. An aggregate takes its type from what is `wanted`."""
        tree = self._core(tree)
        at, kind, parts, text = self.at(tree), tree.type, self.children(tree), self.key(tree)
        if ("edge" in text or "event" in text) and _EDGE.fullmatch(re.sub(r"[\s()]", "", text)):
            self.timing = Timing.CLOCKED
            return terms.number(at, 1, BIT)
        if kind.startswith("element_association") and wanted:
            return self._aggregate(at, parts if kind.endswith("list") else [tree], wanted)
        match parts if kind.endswith("expression") else []:
            case [sign, operand] if self.key(sign) in ("not", "-"):
                term = self.term(operand, wanted)
                shape, op = INTEGER if term.shape.integer else term.shape, Op.NEGATE
                op = Op.INVERT if self.key(sign) == "not" else op
                return Term(p.Unary(at, op, term.to(shape.type)), shape)
            case [left, sign, right]:
                one = self.term(left, wanted if self.key(sign) in _LOGIC else None)
                other = self.term(right, None if self.key(sign) == "&" else one.shape)
                return self._operation(at, self.key(sign), one, other)
        if kind == "name" and parts:
            return self._name(at, parts[0], parts[1:])
        return _literal(at, text.replace("_", "")) or self.named(tree)

    def _aggregate(self, at: Span, associations: Sequence[Tree], shape: Shape) -> Term:
        given, listed, other = dict[int, Term](), list[Term](), None
        for *keys, tree in map(self.children, associations):
            entry = self.value(tree, shape.element or BIT)
            listed += [] if keys else [entry]
            other = entry if keys and keys[0].type == "OTHERS" else other
            for key in self._choices(keys):
                ends = self._bounds(key) if key.type == "simple_range" else [self.constant(key)] * 2
                given |= dict.fromkeys(range(min(ends), max(ends) + 1)[: terms.MOST_ENTRIES], entry)
        if _is_open(shape):
            last = max(given, default=len(listed) - 1)
            shape = shape._replace(left=min(given, default=0), right=last)
        if not len(listed) <= len(shape.indexes) <= terms.MOST_ENTRIES:
            raise NotModelledError
        given |= dict(zip(shape.indexes, listed, strict=False))
        return terms.table(
            at, shape, list(filter(None, (given.get(n, other) for n in shape.indexes)))
        )

    def _name(self, at: Span, first: Tree, suffixes: Sequence[Tree]) -> Term:
        """A signal, a call or a conversion, with what follows it."""
        name, meaning = self.key(first), self.design.scope.get(self.key(first))
        is_call = callable(meaning) or self._type(name) or _CONVERSION.fullmatch(name)
        if not is_call or not suffixes:
            return self._suffixed(at, self.named(first), suffixes)
        trees = self._listed(suffixes[0]) or self.parts(suffixes[0], 1)
        given = [self.term(each, self._type(name)) for each in trees]
        if callable(meaning):
            term = self.called(at, meaning(tuple(each.shape for each in given)), given)
        elif name.endswith("_integer"):
            self.design.want(given[0].node, DIGIT_BITS)
            term = given[0].shaped(INTEGER)
        else:
            term = self._converted(name, given[0], trees[1:])
        return self._suffixed(at, term, suffixes[1:])

    def _listed(self, group: Tree) -> list[Tree]:
        return self.children(self.child(group, "association_or_range_list"))

    def _converted(self, name: str, term: Term, sizes: Sequence[Tree]) -> Term:
        if shape := self._type(name):
            return self._fitted(term, shape)
        like = self._type(name.partition("_")[2]) or term.shape
        bits = self.constant(sizes[0]) if sizes else 0
        if bits < (like.bits if name == "resize" and like.signed else 1):
            raise NotModelledError
        return term.shaped(Shape(bits - 1, signed=like.signed, numeric=like.numeric))

    def _suffixed(self, at: Span, term: Term, groups: Sequence[Tree], target: bool = False) -> Term:
        """A value with its indexes, ranges and `'length`."""
        for group in groups:
            if self.key(group) == "'length":
                term = terms.number(at, len(term.shape.indexes))
                continue
            (index,) = self.parts(self.child(group, "association_or_range_list"), 1)
            if index.type == "simple_range":
                term = self.ranged(at, term, *self._bounds(index), target=target)
            else:
                term = self.indexed(at, term, self.term(index), target=target)
        return term

    def _operation(self, at: Span, sign: str, left: Term, right: Term) -> Term:
        vectors = [each.shape for each in (left, right) if not each.shape.integer]
        signed, numeric = any(x.signed for x in vectors), left.shape.numeric or right.shape.numeric
        if sign == "&":
            term = terms.joined(at, [left, right])
            return term.shaped(term.shape._replace(signed=signed, numeric=numeric))
        if sign in _LOGIC:
            node: Node = p.Binary(at, _LOGIC[sign], left.node, self._fitted(right, left.shape).node)
            is_inverted = sign in ("nand", "nor", "xnor")
            return Term(p.Unary(at, Op.INVERT, node) if is_inverted else node, left.shape)
        op, is_mixed = _OPERATORS.get(sign), signed and not all(x.signed for x in vectors)
        if not op or is_mixed or (vectors and op not in (Op.ADD, Op.SUBTRACT, *COMPARISONS)):
            raise NotModelledError
        if op in COMPARISONS:
            return self._comparison(at, op, left, right, numeric=numeric)
        bits = max((each.bits for each in vectors), default=0)
        shape = Shape(bits - 1, signed=signed, numeric=True) if vectors else INTEGER
        return Term(p.Binary(at, op, left.to(shape.type), right.to(shape.type)), shape)

    def _comparison(self, at: Span, op: Op, left: Term, right: Term, *, numeric: bool) -> Term:
        """Rows of bits are equal only if they are as long, and `-` is a value like any other."""
        kind, junk = left.shape.type, (self.design.evaluated(right.node) or Int(0)).undefined
        if kind != right.shape.type:
            kind = IntType(max(left.shape.bits, right.shape.bits) + 1, signed=True)
        test = self.compared(at, op, left.to(kind), right.to(kind), right.shape.bits)
        if not junk and (numeric or left.shape.bits == right.shape.bits):
            return test
        if op is not Op.EQUAL:
            raise NotModelledError
        return terms.never(at, left.node)


class _Fragment(Vhdl):
    wrappers = (
        ("architecture a of e is begin ", "end;"),
        ("architecture a of e is ", "begin end;"),
        ("architecture a of e is ", "end;"),
        ("architecture a of e is begin process begin ", "end process; end;"),
        ("architecture a of e is begin process begin case n is ", "end case; end process; end;"),
    )
