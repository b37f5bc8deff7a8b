"""Python, MicroPython and CircuitPython."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import ClassVar

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import Op, unbounded
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import File
from rejilla.segments.firmware.syntax import lowering
from rejilla.segments.firmware.syntax.lowering import OPERATORS, Lowering, Reading, child, form

_MADE, _RENAMED = "$made", {"__init__": p.CONSTRUCTOR}
# `super().show()` and `Base.show(self)` call a base's method, for the present object.
_INHERITED = re.compile(r"(?:super\([\w, ]*\)|([A-Z]\w*)(?=\.\w+\(self[,)]))\.(\w+)")
_each = form(p.Each, "left", "right", "body")
_MAKE_ITERATORS = {"enumerate", "map", "reversed", "zip"}
_CATCHES_OVERRUNS = re.compile("^$|Index|Key(?!board)|Lookup|Exception")


class Python(Lowering):
    grammar = "python"
    rules = p.Rules(
        creates_names=True, counts_from_end=True, stops_past_the_end=True, arithmetic=unbounded
    )
    operators: ClassVar = OPERATORS | {
        **{"/": Op.DIVIDE, "//": Op.FLOOR, "%": Op.MODULO},
        **{"is": Op.EQUAL, "is not": Op.UNEQUAL, "in": Op.IN},
    }
    ignored: ClassVar = {
        *("pass_statement", "print_statement", "global_statement", "nonlocal_statement"),
        *("assert_statement", "future_import_statement", "line_continuation", "decorator"),
    }
    transparent: ClassVar = {
        *("expression_statement", "parenthesized_expression", "else_clause", "await"),
        *("finally_clause", "case_pattern", "with_item"),
    }
    blocks: ClassVar = {"block"}

    on_identifier = Lowering.name
    on_list = on_tuple = on_set = on_expression_list = on_argument_list = Lowering.items
    on_pattern_list = on_tuple_pattern = on_list_pattern = Lowering.items
    on_binary_operator = on_boolean_operator = Lowering.binary
    on_unary_operator = on_not_operator = Lowering.unary
    on_augmented_assignment = Lowering.assignment
    on_return_statement = on_break_statement = on_continue_statement = Lowering.jump
    on_float, on_none = Lowering.number, form(p.Constant, value=None)
    on_true = on_false = Lowering.truth
    on_pair, on_attribute = form(p.Pair, "key", "value"), form(p.Member, "object", "'attribute'")
    on_keyword_argument = form(lambda at, name, v: p.Declare(at, name, None, v), "'name'", "value")
    on_raise_statement = form(partial(p.Jump, kind=p.Leave.STOP))

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        top, *others = (cls(reading, reading.code_of(file)).root() for file in files)
        names = (re.sub(r".*[/\\]|\.py$", "", file.name) for file in files[1:])
        start = top.at._replace(end=top.at.start)
        main = p.Declare(start, "__name__", None, p.Constant(start, "__main__"))
        modules = dict(zip(names, others, strict=True))
        return p.Program(cls.rules, p.Block(top.at, (main, *top.statements)), modules)

    def masked(self, text: str) -> str:
        """A grammar that binds `^` tighter than `&`, unlike Python, is shown each for the other."""
        first = self._parsed(b"a^b&c").descendant_for_byte_range(0, 3)
        is_mistaken = first and first.end_byte == 3
        return super().masked(text.translate(str.maketrans("^&", "&^")) if is_mistaken else text)

    def on_integer(self, tree: Tree) -> Node:
        return self.number(tree, octal=True)  # As Python 2 reads it; Python 3 refuses it.

    def on_string(self, tree: Tree) -> Node:
        at, parts = self.at(tree), self.children(tree)
        prefix = self.text(parts[0]).lower() if parts else ""
        pieces = [self._piece(part, prefix) for part in parts[1:-1]] or [p.Constant(at, "")]
        made = reduce(partial(p.Binary, at, Op.ADD), pieces)
        made = p.Constant(at, made.value) if isinstance(made, p.Constant) else made
        return self.builtin(at, "$bytes", made) if "b" in prefix else made

    def _piece(self, tree: Tree, prefix: str) -> Node:
        at, text = self.at(tree), self.text(tree)
        if tree.type != "interpolation":
            text = re.sub(r"([{}])\1", r"\1", text) if "f" in prefix else text
            return p.Constant(at, text if "r" in prefix else lowering.unescaped(text))
        if any(each.type in ("=", "type_conversion") for each in tree.children):
            return p.Unread(at, acts=False)
        form = p.Constant(at, self.field_text(tree, "format_specifier")[1:])
        return self.builtin(at, "$format", self.field(tree, "expression"), form)

    def on_concatenated_string(self, tree: Tree) -> Node:
        return reduce(partial(p.Binary, self.at(tree), Op.ADD), self.all(tree))

    def on_dictionary(self, tree: Tree) -> Node:
        inside = self.all(tree)
        pairs = tuple(each for each in inside if isinstance(each, p.Pair))
        return p.Pairs(self.at(tree), pairs) if pairs == inside else p.Unread(self.at(tree), inside)

    def on_call(self, tree: Tree) -> Node:
        if (given := child(tree, "arguments")) and given.type == "generator_expression":
            return p.Call(self.at(tree), self.field(tree, "function"), (self.lower(given),))
        made, start = self.call(tree), _INHERITED.match(self.text(tree))
        is_inherited = start and start[0] == self.field_text(tree, "function")
        if not (start and is_inherited and isinstance(made, p.Call)):
            return made
        at, (base, name) = made.function.at, start.groups()
        method = p.Member(at, p.Name(at, base or self._base_around(tree)), _RENAMED.get(name, name))
        bound = self.builtin(at, "$bound", method, p.Name(at, p.THIS))
        return p.Call(made.at, bound, made.arguments[1 if base else 0 :], made.keywords)

    def _base_around(self, tree: Tree) -> str:
        while tree.type != "class_definition" and (outer := tree.parent):
            tree = outer
        return self.field_text(tree, "superclasses").strip("() ")

    def on_subscript(self, tree: Tree) -> Node:
        at, base, index = self.at(tree), self.field(tree, "value"), self.children(tree)[-1]
        if len(self.children(tree)) > 2:
            return p.Unread(at, self.all(tree))
        if index.type != "slice":
            return p.Index(at, base, self.lower(index))
        bounds: list[Node] = [p.Constant(at, None)]
        for part in index.children:
            if part.is_named:
                bounds[-1] = self.lower(part)
            else:
                bounds.append(p.Constant(at, None))
        return self.builtin(at, "$slice", base, *bounds)

    def on_comparison_operator(self, tree: Tree) -> Node:
        at, sides, made = self.at(tree), self.all(tree), None
        operators = [each.type for each in tree.children_by_field_name("operators")]
        if any(isinstance(each, p.Call) for side in sides[1:-1] for each in side.walk()):
            return p.Unread(at, sides)
        for left, operator, right in zip(sides, operators, sides[1:], strict=False):
            test = self.operation(tree, operator.removeprefix("not "), left, right)
            test = p.Unary(at, Op.NOT, test) if operator == "not in" else test
            made = p.Logic(at, False, made, test) if made else test
        return made or p.Unread(at)

    def on_conditional_expression(self, tree: Tree) -> Node:
        return p.If(self.at(tree), self.part(tree, 1), self.part(tree, 0), self.part(tree, 2))

    def on_list_comprehension(self, tree: Tree) -> Node:
        at, made = self.at(tree), p.Name(self.at(tree), _MADE)
        item, *clauses = self.children(tree)
        if item.type == "pair":
            place = p.Index(at, made, self.field(item, "key"))
            body: Node = p.Assign(at, place, self.field(item, "value"))
            own = [p.Declare(at, _MADE, None, p.Pairs(at, ()))]
        else:
            body = p.Call(at, p.Member(at, made, "append"), (self.lower(item),))
            own = [p.Declare(at, _MADE, None, p.Items(at, ()))]
        for clause in reversed(clauses):
            if clause.type == "if_clause":
                body = p.If(at, self.part(clause, 0), body)
            else:
                target = self.field(clause, "left")
                own += (p.Declare(at, name) for name in _bound(target))
                body = p.Each(at, target, self.field(clause, "right"), body)
        return p.Block(at, (*own, body, made), scoped=True)

    on_generator_expression = on_dictionary_comprehension = on_list_comprehension

    def on_assignment(self, tree: Tree) -> Node:
        if not (value := child(tree, "right")):
            return p.Block(self.at(tree))
        made, maker = self.assignment(tree), self.field_text(value, "function")
        is_iterator = value.type == "generator_expression" or maker in _MAKE_ITERATORS
        if is_iterator and isinstance(made, p.Assign):  # It matters only to one that is kept.
            return replace(made, value=self.builtin(made.value.at, "$one_shot", made.value))
        return made

    def on_if_statement(self, tree: Tree) -> Node:
        made = None
        for branch in reversed([tree, *tree.children_by_field_name("alternative")]):
            if branch.type == "else_clause":
                made = self.lower(branch)
            else:
                at = self.at(branch)._replace(end=self.at(tree).end)
                test, then = self.field(branch, "condition"), self.field(branch, "consequence")
                made = p.If(at, test, then, made)
        return made or p.Unread(self.at(tree))

    def on_for_statement(self, tree: Tree) -> Node:
        made = self.loop(tree) if child(tree, "condition") else _each(self, tree)
        return p.Unread(made.at, (made,)) if child(tree, "alternative") else made

    on_while_statement = on_for_statement

    def on_try_statement(self, tree: Tree) -> Node:
        made, clauses = self.field(tree, "body"), self.children(tree)[1:]
        for clause in (each for each in clauses if each.type == "except_clause"):
            if _CATCHES_OVERRUNS.search(self.field_text(clause, "value")):
                made = p.Try(self.at(tree), made, self.part(clause, -1))
                break
        after = (self.lower(each) for each in clauses if each.type != "except_clause")
        return p.Block(self.at(tree), (made, *after))

    def on_with_statement(self, tree: Tree) -> Node:
        return p.Block(self.at(tree), (*self.all(self.children(tree)[0]), self.field(tree, "body")))

    def on_as_pattern(self, tree: Tree) -> Node:
        at = self.at(tree)
        return p.Assign(at, p.Name(at, self.field_text(tree, "alias")), self.part(tree, 0))

    def on_match_statement(self, tree: Tree) -> Node:
        arms = tuple(map(self._arm, self.children(child(tree, "body"))))
        return p.Switch(self.at(tree), self.field(tree, "subject"), arms)

    def _arm(self, case: Tree) -> p.Arm:
        pattern, *rest = self.children(case) or [case]
        inner = self.children(pattern)
        options = self.all(inner[0] if inner and inner[0].type == "union_pattern" else pattern)
        if len(rest) != 1 or "-" in self.text(pattern):
            options = (p.Unread(self.at(case)),)
        labels = tuple(map(self.equals, options))
        return p.Arm(self.at(case), labels, self.field(case, "consequence"))

    def on_import_statement(self, tree: Tree) -> Node:
        at, made = self.at(tree), list[Node]()
        origin = self.field_text(tree, "module_name").rpartition(".")[2]
        paths = [f"/{file.name}".replace("\\", "/") for file in self.reading.source.files]
        for each in tree.children_by_field_name("name"):
            name = self.field_text(each, "name") or self.text(each)
            alias = self.field_text(each, "alias")
            name = name if alias else name.partition(".")[0]  # `import RPi.GPIO` gives `RPi`.
            is_module = not origin or any(f"/{origin}/{name}.py" in path for path in paths)
            value = p.Import(at, name) if is_module else p.Member(at, p.Import(at, origin), name)
            made.append(p.Assign(at, p.Name(at, alias or name), value))
        if self.text(tree).endswith("*"):
            made.append(self.builtin(at, "$everything", p.Import(at, origin)))
        return p.Block(at, tuple(made))

    on_import_from_statement = on_import_statement

    def _parameters(self, tree: Tree) -> Iterator[p.Declare]:
        for each in self.children(child(tree, "parameters")):
            if name := re.match(r"\w+", self.text(each)):
                default = self.optional(each, "value")
                if isinstance(default, p.Name) and default.name == name[0]:
                    default = p.Unread(default.at, acts=False)  # It keeps an earlier value.
                yield p.Declare(self.at(each), name[0], None, default)

    def on_lambda(self, tree: Tree) -> Node:
        body = p.Jump(self.at(tree), p.Leave.RETURN, self.field(tree, "body"))
        return self._function(tree, "", tuple(self._parameters(tree)), body)

    def _function(
        self, tree: Tree, name: str, parameters: tuple[p.Declare, ...], body: Node
    ) -> p.Function:
        takes_more = "*" in self.field_text(tree, "parameters")
        return p.Function(self.at(tree), name, parameters, body, takes_more=takes_more)

    def on_function_definition(self, tree: Tree) -> Node:
        """Each name that it assigns is its own from the start, unless it is declared otherwise."""
        body, parameters = self.field(tree, "body"), tuple(self._parameters(tree))
        start, name = body.at._replace(end=body.at.start), self.field_text(tree, "name")
        shared = " ".join(re.findall(r"\b(?:global|nonlocal) +([\w ,]+)", self.text(tree)))
        given = {*re.findall(r"\w+", shared), *(each.name for each in parameters)}
        own = [p.Declare(start, each) for each in sorted(_assigned(body) - given)]
        owner = tree.parent and tree.parent.parent  # A decorator would come between.
        is_a_method = owner and owner.type == "class_definition"
        if parameters and (is_a_method or parameters[0].name in ("self", "cls")):
            own.append(p.Declare(start, parameters[0].name, None, p.Name(start, p.THIS)))
            parameters = parameters[1:]
        body = p.Block(body.at, (*own, *(body.statements if isinstance(body, p.Block) else [body])))
        return self._function(tree, _RENAMED.get(name, name), parameters, body)

    def on_decorated_definition(self, tree: Tree) -> Node:
        """A decorator from a library is taken to leave the function as it is."""
        made, name = self.field(tree, "definition"), self.text(tree).split(maxsplit=1)[0][1:]
        is_plain = name in ("staticmethod", "classmethod") or "." in name
        if isinstance(made, p.Function) and (not is_plain or name.endswith(".setter")):
            return p.Declare(made.at, made.name, None, p.Unread(made.at, (made,), acts=False))
        return made

    def on_class_definition(self, tree: Tree) -> Node:
        members = tuple(
            p.Declare(each.at, each.target.name, None, each.value)
            if isinstance(each, p.Assign) and isinstance(each.target, p.Name)
            else each
            for each in self.field(tree, "body").children
        )
        base = next(iter(self.all(child(tree, "superclasses"))), None)
        return p.Class(self.at(tree), self.field_text(tree, "name"), members, (), base)


def _bound(target: Node) -> Iterator[str]:
    if isinstance(target, p.Name):
        yield target.name
    elif isinstance(target, p.Items):
        yield from (name for each in target.items for name in _bound(each))


def _assigned(body: Node) -> set[str]:
    """The names that a body assigns, outside its own functions and comprehensions."""
    names, pending = set[str](), [body]
    while pending:
        node = pending.pop()
        if isinstance(node, p.Assign | p.Each):
            names.update(_bound(node.target))
        if not isinstance(node, p.Function) and not (isinstance(node, p.Block) and node.scoped):
            pending += node.children
    return names
