"""What the adapters share: each turns the nodes of a tree-sitter tree into our own."""

import re
import time
import weakref
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import takewhile
from typing import Any, ClassVar

import tree_sitter
from tree_sitter import Node as Tree

from rejilla.segments.firmware import limits
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import Limit
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.numbers import INT, UNDEFINED, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running import values
from rejilla.segments.firmware.source import Edit, File, Mapped, Source, Span

OPERATORS = {
    **{"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "**": Op.POWER},
    **{"/": Op.QUOTIENT, "%": Op.REMAINDER, "<<": Op.LEFT, ">>": Op.RIGHT},
    **{"&": Op.AND, "|": Op.OR, "^": Op.XOR, "==": Op.EQUAL, "!=": Op.UNEQUAL},
    **{"<": Op.LESS, "<=": Op.AT_MOST, ">": Op.MORE, ">=": Op.AT_LEAST},
}
PREFIXES = {"!": Op.NOT, "not": Op.NOT, "~": Op.INVERT, "-": Op.NEGATE}
ONE = Int(1, INT)
child = Tree.child_by_field_name
GRACE_SECONDS = 1  # For lowering what was parsed, if parsing took all its time.
CHUNK = 1024  # Characters that the parser gets between two looks at the clock.
WORTH_KEEPING = 24  # A shorter piece of code is lowered again faster than it is looked up.
# A number that no grammar here takes is given to it as a name, and read from the original text.
_ODD_NUMBER = re.compile(
    r"(?<![\w.'\"\\$%:])(?!(?:0[xX][\da-fA-F_]++|0[bB][01_]+|0o[0-7]+|[\d_]+(?:[eE]-?\d+)?)"
    r"(?:[uUlLfn]*|[uif]\d+|[ui]size)\b|\d+\.)(?:\d\w*|\$[\da-fA-F]+\b)(?=\s*[,;)\]}])"
)
_REAL = re.compile(r"([-+]?(?:\d++\.?|\.\d)\d*+(?:[eE][-+]?\d+)?)([fF](?:32)?|f64|[lL])?")
_LONG_LIST = re.compile(r"[{\[(][^{}\[\]();=]*")
_ESCAPES = re.compile(r"\\(x[\da-fA-F]{1,2}|[0-7]{1,3}|.)", re.DOTALL)


@dataclass
class Reading:
    """A project being read. Code that an edit leaves alone is lowered once, to the same nodes."""

    source: Source
    edits: Sequence[Edit] = ()
    kept: dict[tuple[str, Span, int], Node] = field(default_factory=dict)
    limits: dict[Limit, Span] = field(default_factory=dict)
    errors: int = 0  # How many characters could not be parsed.
    deadline: float = field(default_factory=lambda: time.thread_time() + limits.PARSING_SECONDS)

    def code_of(self, file: File) -> Mapped:
        return Mapped.of(self.source, file.at, self.edits)

    def is_late(self, at: Span, grace: float = 0) -> bool:
        """Whether the time is up, so that the code from here on is not read."""
        if is_late := time.thread_time() > self.deadline + grace:
            self.limits.setdefault(Limit.PARSING, at)
        return is_late


@cache
def _language(grammar: str) -> tree_sitter.Language:
    return tree_sitter.Language(import_module(f"tree_sitter_{grammar}").language())


def _errors_in(tree: Tree) -> int:
    total, pending = 0, [tree]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            total += 1 + node.end_byte - node.start_byte
        elif node.has_error:
            pending += node.children
    return total


def blanked(match: re.Match[str]) -> str:
    """Spaces in the place of a match, but for its line ends."""
    return re.sub(r"[^\n]", " ", match[0]) if "\n" in match[0] else " " * len(match[0])


def unescaped(text: str) -> str:
    def meant(escape: re.Match[str]) -> str:
        code = escape[1]
        if code[0] in "01234567" or code[1:]:
            return chr(int(code.removeprefix("x"), 16 if code[0] == "x" else 8))
        return {"n": "\n", "t": "\t", "r": "\r", "\n": ""}.get(code, code)

    return _ESCAPES.sub(meant, text)


def form(kind: Callable[..., Node], *fields: str, **fixed: Any) -> Callable[[Any, Tree], Node]:
    """A method that makes a node from these fields of a tree. Those in quotes give their text."""

    def lowered(self: Lowering, tree: Tree) -> Node:
        texts = {name: self.field_text(tree, name[1:-1]) for name in fields if name[0] == "'"}
        parts = (texts[name] if name in texts else self.field(tree, name) for name in fields)
        return kind(self.at(tree), *parts, **fixed)

    return lowered


class Lowering:
    """A tree of type T is lowered by the method `on_T`. One with no such method is `Unread`."""

    grammar: ClassVar[str]
    rules: ClassVar[p.Rules]
    operators: ClassVar = OPERATORS
    ignored: ClassVar[Set[str]] = frozenset()  # They do nothing when run.
    transparent: ClassVar[Set[str]] = frozenset()  # They mean what their last child does.
    blocks: ClassVar[Set[str]] = frozenset()  # An error in them spoils only its statement.
    wrappers: ClassVar[tuple[tuple[str, str], ...]] = (("", ""),)
    """What to put around a pasted fragment to make it a whole file."""
    _count, _is_late = 0, False

    def __init__(self, reading: Reading, code: Mapped) -> None:
        self.reading, self.code, self._depth = reading, code, 0
        masked, tries = _LONG_LIST.sub(self._shortened, self.masked(code.text)), []
        for before, after in self.wrappers:
            tree = self._parsed(f"{before}{masked}\n{after}".encode())
            tries.append((_errors_in(tree), tree, before, after))
            if not tree.has_error:
                break
        errors, self.tree, before, after = min(tries, key=lambda each: each[0])
        self._shift, self._text = len(before), f"{before}{code.text}\n{after}"
        reading.errors += errors

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        """The program that starts in the first of these files."""
        return p.Program(cls.rules, cls(reading, reading.code_of(files[0])).root())

    def masked(self, text: str) -> str:
        """The text with what would confuse the grammar hidden, and its length kept."""
        return _ODD_NUMBER.sub(lambda odd: "_" * len(odd[0]), text)

    def _shortened(self, listed: re.Match[str]) -> str:
        if len(listed[0]) <= limits.LONGEST_LIST or "," not in listed[0]:
            return listed[0]
        self.reading.limits.setdefault(Limit.LIST, self.code.origin(*listed.span()))
        return f"{listed[0][0]}_".ljust(len(listed[0]))

    def _parsed(self, data: bytes) -> Tree:
        def chunk(offset: int) -> bytes:
            is_late = self.reading.is_late(self.code.origin(offset, offset))
            return b"" if is_late else data[offset : offset + CHUNK]

        # The parser never lets go of what it is given to call, so that must not hold the code.
        weak, parser = weakref.proxy(chunk), tree_sitter.Parser(_language(self.grammar))
        return parser.parse(lambda offset, _: weak(offset)).root_node

    def root(self) -> p.Block:
        return p.Block(self.at(self.tree), self.all(self.tree))

    def at(self, tree: Tree) -> Span:
        return self.code.origin(tree.start_byte - self._shift, tree.end_byte - self._shift)

    def text(self, tree: Tree | None) -> str:
        return self._text[tree.start_byte : tree.end_byte] if tree else ""

    def children(self, tree: Tree | None) -> list[Tree]:
        return [c for c in tree.named_children if "comment" not in c.type] if tree else []

    def all(self, tree: Tree | None) -> tuple[Node, ...]:
        wanted = (each for each in self.children(tree) if each.type not in self.ignored)
        return tuple(map(self.lower, takewhile(lambda _: not self._is_late, wanted)))

    def part(self, tree: Tree, number: int) -> Node:
        """A child that the grammar gives no name."""
        inside = self.children(tree)
        is_there = -len(inside) <= number < len(inside)
        return self.lower(inside[number]) if is_there else p.Unread(self.at(tree), broken=True)

    def optional(self, tree: Tree, name: str) -> Node | None:
        found = child(tree, name)
        return self.lower(found) if found else None

    def field(self, tree: Tree, name: str) -> Node:
        return self.optional(tree, name) or p.Unread(self.at(tree))

    def field_text(self, tree: Tree, name: str) -> str:
        return self.text(child(tree, name))

    def lower(self, tree: Tree) -> Node:
        self._count += 1
        if self._count % CHUNK == 0:
            self._is_late = self.reading.is_late(self.at(tree), GRACE_SECONDS)
        if self._is_late or self._depth > limits.DEEPEST:
            limit = Limit.PARSING if self._is_late else Limit.DEPTH
            self.reading.limits.setdefault(limit, self.at(tree))
            return p.Unread(self.at(tree))
        if tree.end_byte - tree.start_byte < WORTH_KEEPING:
            return self._lowered(tree)
        key = tree.type, self.at(tree), hash(self.text(tree))
        made = self.reading.kept.get(key) or self._lowered(tree)
        if not self._is_late:
            self.reading.kept[key] = made
        return made

    def _lowered(self, tree: Tree) -> Node:
        self._depth += 1
        try:
            if self._is_broken(tree):
                return p.Unread(self.at(tree), self.all(tree), broken=True)
            kind = tree.type
            method: Callable[[Tree], Node] | None = getattr(self, f"on_{kind}", None)
            if method:
                return method(tree)
            inside = () if kind in self.ignored else self.all(tree)
            if kind in self.transparent and inside:
                return inside[-1]
            if kind in self.blocks or kind in self.ignored or kind in self.transparent:
                return p.Block(self.at(tree), inside)
            return p.Unread(self.at(tree), inside)
        except RecursionError:
            self.reading.limits.setdefault(Limit.DEPTH, self.at(tree))
            return p.Unread(self.at(tree))
        finally:
            self._depth -= 1

    def _is_broken(self, tree: Tree) -> bool:
        if not tree.has_error or tree.type in self.blocks:
            return False
        lacks = (c.is_error or (c.is_missing and c.type != ";") for c in tree.children)
        return tree.is_error or tree.is_missing or any(lacks)

    # What most languages write alike.

    def number(self, tree: Tree, kind: IntType | None = None, *, octal: bool = False) -> Node:
        literal = read_number(self.text(tree), octal=octal)
        if literal:
            return p.Constant(self.at(tree), Int(literal.value, kind))
        real = None if self.text(tree).isdigit() else _REAL.fullmatch(self.text(tree))
        bits = 32 if real and real[2] in ("f", "F", "f32") else 64
        return p.Constant(self.at(tree), values.real(float(real[1]), bits) if real else UNDEFINED)

    def name(self, tree: Tree) -> Node:
        text = self.text(tree)
        is_masked = not text[:1].isalpha() and _ODD_NUMBER.match(f"{text};")
        return self.number(tree) if is_masked else p.Name(self.at(tree), text)

    def truth(self, tree: Tree) -> Node:
        return p.Constant(self.at(tree), values.flag(self.text(tree).lower() == "true"))

    def scoped(self, tree: Tree) -> Node:
        return p.Block(self.at(tree), self.all(tree), scoped=True)

    def items(self, tree: Tree) -> Node:
        return p.Items(self.at(tree), self.all(tree))

    def builtin(self, at: Span, name: str, *arguments: Node) -> Node:
        return p.Call(at, p.Name(at, name), arguments)

    def operation(self, tree: Tree, operator: str, left: Node, right: Node) -> Node:
        if operator in ("&&", "and", "||", "or"):
            return p.Logic(self.at(tree), operator in ("||", "or"), left, right)
        if operator in self.operators:
            is_strict = operator in ("===", "!==", "is", "is not")
            return p.Binary(self.at(tree), self.operators[operator], left, right, is_strict)
        return p.Unread(self.at(tree), (left, right))

    def binary(self, tree: Tree) -> Node:
        left, right = self.field(tree, "left"), self.field(tree, "right")
        return self.operation(tree, self.field_text(tree, "operator"), left, right)

    def unary(self, tree: Tree) -> Node:
        operator, operand = self.text(tree.children[0]), self.part(tree, -1)
        if operator in PREFIXES:
            return p.Unary(self.at(tree), PREFIXES[operator], operand)
        if operator == "+":
            return p.Binary(self.at(tree), Op.MULTIPLY, operand, p.Constant(operand.at, ONE))
        return p.Unread(self.at(tree), (operand,))

    def assignment(self, tree: Tree) -> Node:
        operator = self.field_text(tree, "operator")[:-1]
        target, value = self.field(tree, "left"), self.field(tree, "right")
        if operator and operator not in self.operators:
            return p.Unread(self.at(tree), (target, value))
        return p.Assign(self.at(tree), target, value, self.operators.get(operator))

    def update(self, tree: Tree) -> Node:
        at, op = self.at(tree), self.operators[self.field_text(tree, "operator")[0]]
        is_postfix = tree.children[0].is_named
        return p.Assign(at, self.field(tree, "argument"), p.Constant(at, ONE), op, is_postfix)

    def conditional(self, tree: Tree) -> Node:
        test, then = self.field(tree, "condition"), self.field(tree, "consequence")
        return p.If(self.at(tree), test, then, self.optional(tree, "alternative"))

    def call(self, tree: Tree) -> Node:
        arguments = self.field(tree, "arguments")
        if not isinstance(arguments, p.Items):
            return p.Unread(self.at(tree), (arguments,), broken=tree.has_error)
        keywords = tuple(each for each in arguments.items if isinstance(each, p.Declare))
        listed = tuple(each for each in arguments.items if not isinstance(each, p.Declare))
        return p.Call(self.at(tree), self.field(tree, "function"), listed, keywords)

    def loop(self, tree: Tree) -> Node:
        test, body = self.field(tree, "condition"), self.field(tree, "body")
        return p.Loop(self.at(tree), test, body, tests_first=not tree.type.startswith("do"))

    def counted(self, tree: Tree, step: str) -> Node:
        """The `for` of C and JavaScript."""
        test = self.optional(tree, "condition")
        test = None if isinstance(test, p.Block) and not test.statements else test
        loop = p.Loop(self.at(tree), test, self.field(tree, "body"), self.optional(tree, step))
        start = self.optional(tree, "initializer")
        return p.Block(loop.at, (start, loop) if start else (loop,), scoped=True)

    def jump(self, tree: Tree) -> Node:
        kind, inside = p.Leave[self.text(tree.children[0]).upper()], self.all(tree)
        if inside and kind is not p.Leave.RETURN:
            return p.Unread(self.at(tree))  # It has a label.
        return p.Jump(self.at(tree), kind, inside[0] if inside else None)

    def equals(self, label: Node) -> Node:
        return p.Binary(label.at, Op.EQUAL, p.Name(label.at, p.SUBJECT), label, self.rules.loose)

    def cases(self, tree: Tree, subject: Node, cases: Iterable[Tree]) -> Node:
        """The `switch` of C and JavaScript. What stands between its cases is never run."""
        arms = []
        for case in cases:
            lowered = self.lower(case)
            if isinstance(lowered, p.Arm):
                arms.append(lowered)
            elif case.has_error:
                arms.append(p.Arm(lowered.at, (lowered,), lowered))
        return p.Switch(self.at(tree), subject, tuple(arms), falls_through=True)

    def case(self, tree: Tree) -> Node:
        label, inside = self.optional(tree, "value"), self.all(tree)
        body = p.Block(self.at(tree), inside[1:] if label else inside)
        return p.Arm(self.at(tree), (self.equals(label),) if label else (), body)
