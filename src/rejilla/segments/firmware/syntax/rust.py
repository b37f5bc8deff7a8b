"""Rust, with the wrapping arithmetic of a release build."""

import re
from typing import ClassVar

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import BOOL, CHAR, Int, IntType, Op, inferred
from rejilla.segments.firmware.program import Node, Type
from rejilla.segments.firmware.syntax.lowering import Lowering, child, form, unescaped

_TYPES: dict[str, Type] = {"bool": BOOL, "f32": p.Real(32), "f64": p.Real(64)}


def _sized(text: str) -> IntType | None:
    match = re.search(r"([ui])(8|16|32|64|size)$", text)
    return match and IntType(32 if match[2] == "size" else int(match[2]), match[1] == "i")


class Rust(Lowering):
    grammar = "rust"
    rules = p.Rules(
        entries=("main",), chars_are_numbers=True, stops_past_the_end=True, arithmetic=inferred
    )
    ignored: ClassVar = {
        *("use_declaration", "attribute_item", "inner_attribute_item", "empty_statement"),
        *("extern_crate_declaration", "mutable_specifier", "trait_item", "type_item"),
        *("struct_item", "macro_definition", "unit_expression"),
    }
    transparent: ClassVar = {
        *("expression_statement", "parenthesized_expression", "else_clause", "unsafe_block"),
        *("try_expression", "await_expression", "reference_expression", "impl_item"),
    }
    blocks: ClassVar = {"block", "declaration_list"}

    on_identifier, on_block = Lowering.name, Lowering.scoped
    on_tuple_expression = on_arguments = Lowering.items
    on_binary_expression, on_call_expression = Lowering.binary, Lowering.call
    on_assignment_expression = on_compound_assignment_expr = Lowering.assignment
    on_if_expression, on_while_expression = Lowering.conditional, Lowering.loop
    on_return_expression = on_break_expression = on_continue_expression = Lowering.jump
    on_float_literal, on_boolean_literal = Lowering.number, Lowering.truth
    on_self, on_scoped_identifier = form(p.Name, name=p.THIS), form(p.Name, "'name'")
    on_macro_invocation = form(p.Unread, acts=False)

    def root(self) -> p.Block:
        statements = sorted(self.all(self.tree), key=lambda each: isinstance(each, p.Declare))
        return p.Block(self.at(self.tree), tuple(statements))

    def _type(self, tree: Tree | None) -> Type | None:
        if tree and tree.type == "array_type":
            return p.ArrayOf(self._type(child(tree, "element")), None)
        if tree and tree.type == "reference_type":
            return self._type(child(tree, "type"))
        return _TYPES.get(self.text(tree)) or _sized(self.text(tree)[:6])

    def on_integer_literal(self, tree: Tree) -> Node:
        return self.number(tree, _sized(self.text(tree)))

    def on_char_literal(self, tree: Tree) -> Node:
        letter = unescaped(self.text(tree).removeprefix("b")[1:-1])
        kind = IntType(8) if self.text(tree).startswith("b") else CHAR
        return p.Constant(self.at(tree), Int(ord(letter[:1] or " "), kind))

    def on_string_literal(self, tree: Tree) -> Node:
        return p.Constant(self.at(tree), unescaped(self.text(tree).removeprefix("b")[1:-1]))

    def on_mod_item(self, tree: Tree) -> Node:
        return self.optional(tree, "body") or p.Block(self.at(tree))

    def on_array_expression(self, tree: Tree) -> Node:
        if length := self.optional(tree, "length"):
            return self.builtin(self.at(tree), "$repeated", self.part(tree, 0), length)
        return self.items(tree)

    def on_index_expression(self, tree: Tree) -> Node:
        return p.Index(self.at(tree), self.part(tree, 0), self.part(tree, 1))

    def on_field_expression(self, tree: Tree) -> Node:
        if self.field_text(tree, "field").isdigit():
            return p.Index(self.at(tree), self.field(tree, "value"), self.field(tree, "field"))
        return p.Member(self.at(tree), self.field(tree, "value"), self.field_text(tree, "field"))

    def on_unary_expression(self, tree: Tree) -> Node:
        op, operand = {"!": Op.FLIP, "-": Op.NEGATE}.get(tree.children[0].type), self.part(tree, -1)
        return p.Unary(self.at(tree), op, operand) if op else operand

    def on_type_cast_expression(self, tree: Tree) -> Node:
        return p.Cast(self.at(tree), self._type(child(tree, "type")), self.field(tree, "value"))

    def on_range_expression(self, tree: Tree) -> Node:
        at, bounds = self.at(tree), self.all(tree)
        if len(bounds) != 2:
            return p.Unread(at, bounds)
        beyond = p.Constant(at, Int(any(each.type == "..=" for each in tree.children)))
        return self.builtin(at, "$range", bounds[0], p.Binary(at, Op.ADD, bounds[1], beyond))

    def on_struct_expression(self, tree: Tree) -> Node:
        pairs = []
        for each in self.children(child(tree, "body")):
            at, name = self.at(each), self.field_text(each, "field") or self.text(each)
            value = self.optional(each, "value") or p.Name(at, name)
            pairs.append(p.Pair(at, p.Constant(at, name), value))
        return self.builtin(self.at(tree), "$object", p.Pairs(self.at(tree), tuple(pairs)))

    def _pattern(self, tree: Tree, *, shares: bool = False) -> Node:
        names = [n for n in re.findall(r"\w+", self.text(tree)) if n not in ("mut", "ref")]
        declared = tuple(p.Declare(self.at(tree), name, by_reference=shares) for name in names)
        return declared[0] if len(declared) == 1 else p.Items(self.at(tree), declared)

    def on_let_declaration(self, tree: Tree) -> Node:
        target = self._pattern(child(tree, "pattern") or child(tree, "name") or tree)
        at, value = self.at(tree), self.optional(tree, "value")
        if not isinstance(target, p.Declare):
            return p.Assign(at, target, value or p.Unread(target.at))
        shares = any(self.field_text(tree, part).startswith("&mut") for part in ("type", "value"))
        return p.Declare(at, target.name, self._type(child(tree, "type")), value, False, shares)

    on_const_item = on_static_item = on_parameter = on_let_declaration

    def on_enum_item(self, tree: Tree) -> Node:
        made = []
        following: Node = p.Constant(self.at(tree), Int(0))
        for each in (c for c in self.children(child(tree, "body")) if c.type == "enum_variant"):
            at, name = self.at(each), self.field_text(each, "name")
            made.append(p.Declare(at, name, None, self.optional(each, "value") or following))
            following = p.Binary(at, Op.ADD, p.Name(at, name), p.Constant(at, Int(1)))
        return p.Block(self.at(tree), tuple(made))

    def on_for_expression(self, tree: Tree) -> Node:
        shares = bool(re.search(r"iter_mut|&mut", self.field_text(tree, "value")))
        target = self._pattern(child(tree, "pattern") or tree, shares=shares)
        return p.Each(self.at(tree), target, self.field(tree, "value"), self.field(tree, "body"))

    def on_loop_expression(self, tree: Tree) -> Node:
        return p.Loop(self.at(tree), None, self.field(tree, "body"))

    def on_match_expression(self, tree: Tree) -> Node:
        arms = tuple(map(self._arm, self.children(child(tree, "body"))))
        return p.Switch(self.at(tree), self.field(tree, "value"), arms)

    def _arm(self, tree: Tree) -> p.Arm:
        at, body, head = self.at(tree), self.field(tree, "value"), child(tree, "pattern") or tree
        guard = child(head, "condition")
        patterns = [each for each in self.children(head) if each != guard]
        tests = [*map(self._test, patterns[:1]), *([self.lower(guard)] if guard else [])]
        return p.Arm(at, (p.Logic(at, False, *tests),) if tests[1:] else tuple(tests), body)

    def _test(self, pattern: Tree) -> Node:
        at, parts = self.at(pattern), self.children(pattern)
        if pattern.type == "or_pattern" and len(parts) == 2:
            return p.Logic(at, True, self._test(parts[0]), self._test(parts[1]))
        if pattern.type == "range_pattern" and len(parts) == 2:
            subject = p.Name(at, p.SUBJECT)
            upper = Op.AT_MOST if re.search(r"=|\.\.\.", self.text(pattern)) else Op.LESS
            low = p.Binary(at, Op.AT_LEAST, subject, self.part(pattern, 0))
            return p.Logic(at, False, low, p.Binary(at, upper, subject, self.part(pattern, 1)))
        return self.equals(self.lower(pattern))

    def on_function_item(self, tree: Tree) -> Node:
        listed = (c for c in self.children(child(tree, "parameters")) if c.type != "self_parameter")
        lowered = (self.lower(c) if c.type == "parameter" else self._pattern(c) for c in listed)
        parameters = tuple(x if isinstance(x, p.Declare) else p.Declare(x.at, "") for x in lowered)
        body = p.Jump(self.at(tree), p.Leave.RETURN, self.field(tree, "body"))
        result = self._type(child(tree, "return_type"))
        return p.Function(self.at(tree), self.field_text(tree, "name"), parameters, body, result)

    on_closure_expression = on_function_item
