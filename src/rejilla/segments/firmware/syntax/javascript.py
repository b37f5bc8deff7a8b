"""JavaScript, and TypeScript once its plainer annotations are masked."""

import re
from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise
from typing import ClassVar

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import DOUBLE_BITS, UNKNOWN, Int, Op, double
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.values import as_number
from rejilla.segments.firmware.syntax.lowering import OPERATORS, Lowering, child, form, unescaped

_TYPE = r"\??: *+[\w.]++(?:<[\w, \[\]]{1,60}>)?(?:\[\])*+"
_ANNOTATION = re.compile(
    rf"(?P<kept>\b(?:let|const|var) +\w++){_TYPE}|(?<=\)){_TYPE}(?= *(?:\{{|=>))"
    rf"|(?<=\w)(?=: *(?:number|string|boolean|[A-Z]\w*+)[\[\]]*+ *(?:;|=[^=>])){_TYPE}"
    r"|(?<=[\w)\]]) as \w++(?:\[\])*+|\b(?:public|private|readonly)(?= +\w)"
    r"|\bnamespace +\w+(?= *\{)"
)
_BRACKETS = re.compile(r"""\([^(){}'"`]*+\)""")
_TYPED_PARAMETER = re.compile(rf"(?P<kept>[(,]\s*+\w++){_TYPE}")


def _untyped(match: re.Match[str]) -> str:
    return (match["kept"] or "").ljust(len(match[0]))


class JavaScript(Lowering):
    grammar = "javascript"
    rules = p.Rules(creates_names=True, loose=True, arithmetic=double)
    operators: ClassVar = OPERATORS | {
        **{"/": Op.DIVIDE, ">>>": Op.UNSIGNED_RIGHT, "===": Op.EQUAL, "!==": Op.UNEQUAL},
    }
    ignored: ClassVar = {"import_statement", "empty_statement", "hash_bang_line", "export_clause"}
    transparent: ClassVar = {
        *("expression_statement", "parenthesized_expression", "else_clause"),
        *("export_statement", "await_expression", "template_substitution"),
        *("computed_property_name", "class_heritage", "finally_clause"),
    }
    blocks: ClassVar = {
        "statement_block",
        "lexical_declaration",
        "variable_declaration",
        "sequence_expression",
    }

    on_identifier = on_this = Lowering.name
    on_arguments = on_array_pattern = Lowering.items
    on_binary_expression, on_update_expression = Lowering.binary, Lowering.update
    on_true = on_false = Lowering.truth
    on_null = on_undefined = form(p.Constant, value=None)
    on_member_expression = form(p.Member, "object", "'property'")
    on_subscript_expression, on_call_expression = form(p.Index, "object", "index"), Lowering.call
    on_regex = form(p.Unread, acts=False)
    on_throw_statement = form(partial(p.Jump, kind=p.Leave.STOP))
    on_assignment_expression = on_augmented_assignment_expression = Lowering.assignment
    on_if_statement = on_ternary_expression = Lowering.conditional
    on_while_statement = on_do_statement = Lowering.loop
    on_return_statement = on_break_statement = on_continue_statement = Lowering.jump
    on_switch_case = on_switch_default = Lowering.case

    def masked(self, text: str) -> str:
        text = _BRACKETS.sub(lambda m: _TYPED_PARAMETER.sub(_untyped, m[0]), super().masked(text))
        return _ANNOTATION.sub(_untyped, text)

    def root(self) -> p.Block:
        return replace(self.on_statement_block(self.tree), scoped=False)

    def on_statement_block(self, tree: Tree) -> p.Block:
        """Functions are known from the start of their block, and a `var` outlasts it."""
        statements = sorted(self.all(tree), key=lambda each: not isinstance(each, p.Function))
        is_scoped = any(each.type == "lexical_declaration" for each in tree.children)
        return p.Block(self.at(tree), tuple(statements), is_scoped)

    def on_number(self, tree: Tree) -> Node:
        match made := self.number(tree, octal=not re.search("[89]", self.text(tree))):
            case p.Constant(value=float(real)):
                return p.Constant(made.at, as_number(real, self.rules))
            case p.Constant(value=Int(value=value)) if value >> DOUBLE_BITS:
                return p.Constant(made.at, UNKNOWN)
        return made

    def on_string(self, tree: Tree) -> Node:
        return p.Constant(self.at(tree), unescaped(self.text(tree)[1:-1]))

    def on_string_fragment(self, tree: Tree) -> Node:
        return p.Constant(self.at(tree), unescaped(self.text(tree)))

    on_escape_sequence = on_property_identifier = on_string_fragment

    def on_template_string(self, tree: Tree) -> Node:
        pieces = [p.Constant(self.at(tree), ""), *self.all(tree)]
        return reduce(partial(p.Binary, self.at(tree), Op.ADD), pieces)

    def on_array(self, tree: Tree) -> Node:
        has_holes = any(a.type in "[," and b.type == "," for a, b in pairwise(tree.children))
        return p.Unread(self.at(tree), self.all(tree)) if has_holes else self.items(tree)

    def on_object(self, tree: Tree) -> Node:
        pairs = []
        for each in self.children(tree):
            at, text = self.at(each), self.field_text(each, "name") or self.text(each)
            if each.type == "pair":
                pairs.append(p.Pair(at, self.field(each, "key"), self.field(each, "value")))
            else:
                value = p.Name(at, text) if "shorthand" in each.type else self.lower(each)
                value = replace(value, name="") if isinstance(value, p.Function) else value
                pairs.append(p.Pair(at, p.Constant(at, text), value))
        return p.Pairs(self.at(tree), tuple(pairs))

    def operation(self, tree: Tree, operator: str, left: Node, right: Node) -> Node:
        if operator != "in":
            return super().operation(tree, operator, left, right)
        key = p.Binary(left.at, Op.ADD, p.Constant(left.at, ""), left)
        return p.Binary(self.at(tree), Op.IN, key, self.builtin(right.at, "$keys", right))

    def on_unary_expression(self, tree: Tree) -> Node:
        is_typeof = tree.children[0].type == "typeof"
        return p.Unread(self.at(tree), acts=False) if is_typeof else self.unary(tree)

    def on_new_expression(self, tree: Tree) -> Node:
        arguments = self.all(child(tree, "arguments"))
        return p.Call(self.at(tree), self.field(tree, "constructor"), arguments)

    def on_variable_declarator(self, tree: Tree) -> Node:
        at, name, value = self.at(tree), self.children(tree)[0], self.optional(tree, "value")
        if name.type == "identifier" or not value:
            return p.Declare(at, self.text(name), None, value)
        if name.type != "object_pattern" or ":" in self.text(name):
            return p.Assign(at, self._pattern(name), value)
        names = re.findall(r"\w+", self.text(name))
        return p.Block(at, tuple(p.Declare(at, n, None, p.Member(at, value, n)) for n in names))

    def _pattern(self, tree: Tree) -> Node:
        if re.fullmatch(r"\[ *\w+(?:, *\w+)* *\]", self.text(tree)):
            return p.Items(self.at(tree), tuple(map(self._pattern, self.children(tree))))
        is_name = tree.type == "identifier"
        return p.Declare(self.at(tree), self.text(tree)) if is_name else p.Unread(self.at(tree))

    def on_for_statement(self, tree: Tree) -> Node:
        """A function that is made in the body keeps that lap's value of a `let`."""
        made, start = self.counted(tree, "increment"), self.field_text(tree, "initializer")
        *first, loop = made.children
        counter, body = re.match(r"let +(\w+)", start), self.field_text(tree, "body")
        if counter and isinstance(loop, p.Loop) and re.search("=>|function", body):
            at, name = loop.at._replace(end=loop.at.start), counter[1]
            own = p.Declare(at, name, None, p.Name(at, name))
            if not re.search(rf"\b{name} *(?:[-+*/]?=[^=>]|\+\+|--)|(?:\+\+|--){name}\b", body):
                loop = replace(loop, body=p.Block(loop.body.at, (own, loop.body), scoped=True))
        return p.Block(made.at, (*first, loop), scoped=not start.startswith("var"))

    def on_for_in_statement(self, tree: Tree) -> Node:
        at, items = self.at(tree), self.field(tree, "right")
        if self.field_text(tree, "operator") == "in":
            items = self.builtin(at, "$keys", items)
        target = self._pattern(child(tree, "left") or tree)
        return p.Each(at, target, items, self.field(tree, "body"))

    def on_switch_statement(self, tree: Tree) -> Node:
        return self.cases(tree, self.field(tree, "value"), self.children(child(tree, "body")))

    def on_try_statement(self, tree: Tree) -> Node:
        last = self.optional(tree, "finalizer")
        return p.Block(self.at(tree), (self.field(tree, "body"), *filter(None, [last])))

    def on_function_declaration(self, tree: Tree) -> Node:
        listed = tree.children_by_field_name("parameter") + self.children(child(tree, "parameters"))
        name, body = self.field_text(tree, "name"), self.field(tree, "body")
        if not self.field_text(tree, "body").startswith("{"):
            body = p.Jump(body.at, p.Leave.RETURN, body)
        name = p.CONSTRUCTOR if name == "constructor" else name
        made = p.Function(self.at(tree), name, tuple(map(self._parameter, listed)), body)
        return p.Unread(made.at, (made,)) if tree.children[0].type in ("get", "set") else made

    def _parameter(self, tree: Tree) -> p.Declare:
        name = self.field_text(tree, "left") or self.text(tree)
        return p.Declare(self.at(tree), name, None, self.optional(tree, "right"))

    on_function_expression = on_arrow_function = on_method_definition = on_function_declaration

    def on_field_definition(self, tree: Tree) -> Node:
        name, value = self.field_text(tree, "property"), self.optional(tree, "value")
        return p.Declare(self.at(tree), name, None, value, self.text(tree).startswith("static"))

    def on_class_declaration(self, tree: Tree) -> Node:
        members, name = self.all(child(tree, "body")), self.field_text(tree, "name")
        fields = tuple(each for each in members if isinstance(each, p.Declare) and not each.static)
        shared = tuple(each for each in members if not isinstance(each, p.Declare) or each.static)
        base = next((self.lower(c) for c in tree.children if c.type == "class_heritage"), None)
        return p.Class(self.at(tree), name, shared, fields, base)
