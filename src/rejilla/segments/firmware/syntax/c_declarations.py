"""The types, variables, functions and classes that C and C++ declare."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.numbers import BOOL, BYTE, CHAR, FALSE, INT, TRUE, Int, IntType, Op
from rejilla.segments.firmware.program import ArrayOf, Named, Node, PointerTo, Real, Type
from rejilla.segments.firmware.source import Span
from rejilla.segments.firmware.syntax.lowering import ONE, Lowering, child

_TYPES: dict[str, Type] = {
    **dict.fromkeys(["bool", "boolean", "_Bool", "bit", "__bit", "int1"], BOOL),
    **dict.fromkeys(["byte", "BYTE", "uchar"], BYTE),
    **dict.fromkeys(["sbit", "__sbit", "sfr", "DigitalOut", "BusOut", "PortOut"], p.ALIAS),
    **{"word": IntType(16, promoted=True), "size_t": IntType(32, promoted=True)},
    **{"char": CHAR, "float": Real(32), "double": Real(64)},
}
_WORDS_OF_INT = {"signed", "unsigned", "char", "short", "int", "long"}
_NAMES = {"identifier", "field_identifier", "type_identifier", "qualified_identifier"}
_JAVA_BRACKETS = re.compile(r" ?(\[,{0,3}\]){1,4}(?= +[A-Za-z_])")


class Declarations(Lowering):
    @cached_property
    def typedefs(self) -> set[str]:
        return set(re.findall(r"\btypedef\b[\w\s]{1,80}?(\w+) *;", self.code.text))

    @cached_property
    def _classes(self) -> set[str]:
        return set(re.findall(r"\b(?:class|struct)\s+(\w+)", self.code.text))

    def described(self, tree: Tree) -> Type | None:
        """The type that a cast or a `sizeof` names."""
        kind = child(tree, "type")
        return kind and self.declared(kind, child(kind, "declarator")).type

    def _base_type(self, written: Tree | None) -> Type | None:
        if not written or written.type == "enum_specifier":
            return INT
        words = self.text(child(written, "name") or written)
        kind = None if words in ("void", "auto") else built_in(words) or Named(words)
        if kind is BOOL and words in self.typedefs:
            kind = Named(words)
        brackets = _JAVA_BRACKETS.match(self._text, written.end_byte)
        for _ in re.findall("[\\[,]", brackets[0] if brackets else ""):
            kind = ArrayOf(kind, None)
        return kind

    def declared(self, tree: Tree, declarator: Tree | None) -> p.Declare:
        """A declarator is read from the outside in, and wraps the type of `tree` as it goes."""
        at, kind = self.at(declarator or tree), self._base_type(child(tree, "type"))
        by_reference = False
        while declarator and declarator.type not in _NAMES | {"primitive_type"}:
            if declarator.type.endswith("array_declarator"):
                kind = ArrayOf(kind, self.optional(declarator, "size"))
            elif declarator.type.endswith("pointer_declarator"):
                kind = PointerTo(kind)
            by_reference |= declarator.type.endswith("reference_declarator")
            if declarator.type.startswith(("parenthesized", "reference")):
                declarator = next(reversed(self.children(declarator)), None)
            else:
                declarator = child(declarator, "declarator")
        return p.Declare(at, _unqualified(self.text(declarator)), kind, by_reference=by_reference)

    # Variables.

    def on_declaration(self, tree: Tree) -> Node:
        parts, made = tree.named_children, list(self._defined(tree))
        words = {self.text(each) for each in parts if each.type == "storage_class_specifier"}
        declarators = set(tree.children_by_field_name("declarator"))
        for part, after in zip(parts, [*parts[1:], None], strict=False):
            if part in declarators and not self._is_late:
                variable = self._variable(tree, part, None if after in declarators else after)
                if not isinstance(variable, p.Declare):
                    made.append(variable)
                elif variable.value or "extern" not in words:
                    made.append(replace(variable, static="static" in words))
        return made[0] if len(made) == 1 else p.Block(self.at(tree), tuple(made))

    on_field_declaration = on_declaration

    def _defined(self, tree: Tree) -> Iterator[Node]:
        """The struct or the enum, if a declaration spells one out as its type."""
        if (written := child(tree, "type")) and child(written, "body"):
            yield self.lower(written)

    def _variable(self, tree: Tree, declarator: Tree, after: Tree | None) -> Node:
        """What follows the declarator of a field is its width or its value."""
        made, value = self.declared(tree, declarator), self.optional(declarator, "value")
        head, given = _head(declarator), self.field_text(declarator, "value")
        if head and not self.field_text(head, "declarator").startswith("("):
            return self._prototype(made, head)
        if after and after.type == "bitfield_clause":
            width = read_number(self.text(after).strip(": "))
            if width and isinstance(made.type, IntType) and made.type is not BOOL:
                made = replace(made, type=made.type._replace(bits=min(max(1, width.value), 64)))
        elif after and tree.type == "field_declaration" and "comment" not in after.type:
            value = self.lower(after)
        elif isinstance(value, p.Items) and isinstance(made.type, Named) and given[:1] == "(":
            value = self.builtin(made.at, made.type.name, *value.items)
        elif made.type is p.ALIAS and value:  # `sbit a = P1^0`.
            register = "_".join(map(str.strip, given.split("^")))
            value = p.Name(value.at, register if register.isidentifier() else made.name)
            made = replace(made, by_reference=True)
        return replace(made, value=value)

    def _prototype(self, made: p.Declare, head: Tree) -> Node:
        """`Display left(pins);` reads like one too, but makes an object."""
        names = [self.name(each) for each in self.children(child(head, "parameters"))]
        words = [each.name for each in names if isinstance(each, p.Name)]
        are_values = all(word.isidentifier() and not built_in(word) for word in words)
        if isinstance(made.type, Named) and names and are_values:
            truths = {"true": TRUE, "false": FALSE}
            given = (
                p.Constant(name.at, truths[word]) if word in truths else name
                for name, word in zip(names, words, strict=False)
            )
            return replace(made, value=self.builtin(made.at, made.type.name, *given))
        return p.Function(made.at, made.name, self._parameters(head), p.Unread(made.at))

    # Types.

    def on_type_definition(self, tree: Tree) -> Node:
        made = list(flat(list(self._defined(tree))))
        classes = [each for each in made if isinstance(each, p.Class)]
        for declarator in tree.children_by_field_name("declarator"):
            new = self.declared(tree, declarator)
            if classes and isinstance(new.type, Named):
                made.append(p.Declare(new.at, new.name, None, p.Name(new.at, classes[-1].name)))
            elif new.type != Named(new.name):
                made.append(_type_named(new.at, new.name, new.type))
        return p.Block(self.at(tree), tuple(made))

    def on_alias_declaration(self, tree: Tree) -> Node:
        return _type_named(self.at(tree), self.field_text(tree, "name"), self.described(tree))

    def on_enum_specifier(self, tree: Tree) -> Node:
        made = [_type_named(self.at(tree), self.field_text(tree, "name"), INT)]
        following: Node = p.Constant(self.at(tree), Int(0))
        for each in self.children(child(tree, "body")):
            at, name = self.at(each), self.field_text(each, "name")
            value = self.optional(each, "value") or following
            made.append(p.Declare(at, name, INT, value, static=True))
            following = p.Binary(at, Op.ADD, p.Name(at, name), p.Constant(at, ONE))
        return p.Block(self.at(tree), tuple(made if made[0].name else made[1:]))

    def on_class_specifier(self, tree: Tree) -> Node:
        at, name = self.at(tree), self.text(child(tree, "name") or tree)
        fields, shared, methods = list[p.Declare](), list[Node](), list[p.Function]()
        for member in flat(self.all(child(tree, "body"))):
            if isinstance(member, p.Function):
                called = p.CONSTRUCTOR if member.name == name else member.name
                methods.append(replace(member, owner=name, name=called))
            elif isinstance(member, p.Declare) and not member.static:
                fields.append(member)
            elif isinstance(member, p.Class) or (isinstance(member, p.Declare) and member.value):
                shared.append(member)
        bases = [each for each in tree.children if each.type == "base_class_clause"]
        base = p.Name(at, self.text(bases[0].children[-1])) if bases else None
        made = p.Class(at, name, tuple(shared), tuple(fields), base)
        return p.Block(at, (made, *methods) if child(tree, "body") else ())

    on_struct_specifier = on_class_specifier

    # Functions.

    def _parameters(self, head: Tree | None) -> tuple[p.Declare, ...]:
        made = []
        for each in self.children(head and child(head, "parameters")):
            new = self.declared(each, child(each, "declarator"))
            kind = PointerTo(new.type.element) if isinstance(new.type, ArrayOf) else new.type
            made.append(replace(new, type=kind, value=self.optional(each, "default_value")))
        return tuple(made)

    def on_function_definition(self, tree: Tree) -> Node:
        head, body = _head(child(tree, "declarator")), self.field(tree, "body")
        full_name = self.field_text(head or tree, "declarator")
        if "~" in full_name:
            return p.Block(self.at(tree))
        new = self.declared(tree, child(tree, "declarator"))
        owner = _unqualified(full_name.rpartition("::")[0])
        lists = [each for each in tree.children if each.type == "field_initializer_list"]
        if starts := [self._initialised(each) for one in lists for each in self.children(one)]:
            body = p.Block(body.at, (*starts, body))
        name = p.CONSTRUCTOR if new.name == owner else new.name
        name = p.OPERATOR if re.search(r"\boperator\b", full_name) else name
        result = new.type if child(tree, "type") else None
        return p.Function(self.at(tree), name, self._parameters(head), body, result, owner)

    def _initialised(self, tree: Tree) -> Node:
        """`pin(3)` or `Base(3)`, in the list that starts a constructor."""
        at, parts = self.at(tree), self.children(tree) or [tree]
        given, name, this = self.all(parts[-1]), self.text(parts[0]), p.Name(at, p.THIS)
        if name in self._classes:
            constructor = p.Member(at, p.Name(at, name), p.CONSTRUCTOR)
            return p.Call(at, self.builtin(at, "$bound", constructor, this), given)
        member = p.Member(at, this, name)
        return p.Assign(at, member, given[0] if len(given) == 1 else p.Items(at, given))


def _head(declarator: Tree | None) -> Tree | None:
    """The part of a declarator that has a function's name and parameters."""
    while declarator and declarator.type != "function_declarator":
        declarator = child(declarator, "declarator")
    return declarator


def _type_named(at: Span, name: str, kind: Type | None) -> p.Declare:
    return p.Declare(at, name, None, p.Constant(at, kind), static=True)


def _unqualified(name: str) -> str:
    return name.rpartition("::")[2].strip()


@lru_cache(maxsize=256)
def built_in(words: str) -> Type | None:
    if sized := re.fullmatch(r"(u?)(?:int(?:_fast|_least)?)?(8|16|32|64)(?:_t)?", words):
        kind = IntType(int(sized[2]), signed=not sized[1], promoted=True)
        return INT if kind == INT else kind
    parts = words.split()
    if words in _TYPES or not parts or not _WORDS_OF_INT.issuperset(parts):
        return _TYPES.get(words)
    widths = {8: "char" in parts, 16: "short" in parts, 64: parts.count("long") > 1}
    bits = next((bits for bits, is_so in widths.items() if is_so), 32)
    return built_in(f"{'u' if 'unsigned' in parts else ''}int{bits}_t")


def flat(statements: Sequence[Node]) -> Iterator[Node]:
    for each in statements:
        is_group = isinstance(each, p.Block) and not each.scoped
        yield from flat(each.children) if is_group else [each]
