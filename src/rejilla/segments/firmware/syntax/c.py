"""C, C++ and Arduino. Java and C# are near enough once a few words are masked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from tree_sitter import Node as Tree

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import STEPS_A_RUN
from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.numbers import BOOL, CHAR, INT, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.board import Board
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.source import File, Source
from rejilla.segments.firmware.syntax import lowering
from rejilla.segments.firmware.syntax.c_declarations import Declarations, built_in, flat
from rejilla.segments.firmware.syntax.lowering import Lowering, Reading, blanked, child, form
from rejilla.segments.firmware.syntax.preprocessor import Preprocessor

# Words of compilers for small chips, and of Java and C#, that say nothing about values.
_NOISE = re.compile(
    r"\b(?:PROGMEM|IRAM_ATTR|ICACHE_RAM_ATTR|__flash|__code|__xdata|__(?:IO?|O)M?\b|__weak|__irq"
    r"|__interrupt *(?:\(\w*\)|\w+(?=\s*\{))|__\w*INLINE\b|void(?=\s*\)\s*[;{,)=])"
    r"|(?:code|xdata|idata|data|rom|flash|final|readonly|interrupt|__interrupt)(?= +\w+ *[\w\[(=])"
    r"|(?:public|private|protected)(?= +\w+ +\w)|_*(?:interrupt|using) +\d+|__at *\(\w+\)"
    r"|interrupt *\[\w+\]|(?:import|package) [\w.*]+;|new +\w+ *\[[\],\[\d ]*\](?=\s*\{))"
)
_JAVA_BRACKETS = re.compile(r"(?<=\w) ?(?:\[,*\])+(?= +[A-Za-z_])")
# The grammar may take `(n) & 1` or `(f(n)) - 1` for a cast, so it is shown digits for the name.
_BRACKETED = re.compile(
    r"((?:[^\w\s>]|[ >]>|\breturn)\s*+\( *+)([A-Za-z_]\w*+)"
    r"( *\)\s*[-+*&]|[ *&]*+\((?!\*\))|\[(?!\]))"
)
_KEYWORDS = {"sizeof", "true", "false", "NULL", "nullptr", "not"}
# It may take `a < b && c > (d)` for a template, so it is shown `>` for the `<`.
_LESS = re.compile(r"(?<!<)<(?![<=])(?=(?:[^;{}<>]|->){0,80}(?:&&|\|\||>=))")
# Macros of the boards' headers that assign, and so cannot be functions.
_MACROS = (
    "bitSet(v,b) ((v)|=(1UL<<(b)))",
    "bitClear(v,b) ((v)&=~(1UL<<(b)))",
    "bitWrite(v,b,on) ((on)?((v)|=(1UL<<(b))):((v)&=~(1UL<<(b))))",
    "sbi(v,b) ((v)|=(1<<(b)))",
    "cbi(v,b) ((v)&=~(1<<(b)))",
    "ISR(vector) void vector()",
)
_MACROS_OF_CPP = ("__cplusplus 201103L", "ARDUINO 10819")


class C(Declarations):
    """`int` and `long` have 32 bits and `char` has a sign, as on most boards but the 8-bit ones."""

    grammar = "cpp"
    rules = p.Rules(
        entries=("setup", "loop", "main", "app_main"),
        members_in_scope=True,
        overloads=True,
        chars_are_numbers=True,
    )
    wrappers = (("", ""), ("void _(){", "}"))
    ignored: ClassVar = {
        *("using_declaration", "access_specifier", "template_parameter_list"),
        *("static_assert_declaration", "gnu_asm_expression", "friend_declaration"),
    }
    transparent: ClassVar = {
        *("expression_statement", "parenthesized_expression", "condition_clause"),
        *("else_clause", "labeled_statement", "template_declaration", "namespace_definition"),
        *("linkage_specification", "subscript_argument_list", "subscript_designator"),
    }
    blocks: ClassVar = {"compound_statement", "declaration_list", "comma_expression"}

    on_identifier = on_this = Lowering.name
    on_compound_statement, on_case_statement = Lowering.scoped, Lowering.case
    on_initializer_list = on_argument_list = Lowering.items
    on_unary_expression, on_update_expression = Lowering.unary, Lowering.update
    on_assignment_expression = Lowering.assignment
    on_if_statement = Lowering.conditional
    on_true = on_false = on_null = Lowering.truth
    on_conditional_expression = form(p.If, "condition", "consequence", "alternative", balanced=True)
    on_subscript_expression = form(p.Index, "argument", "indices")
    on_field_expression = form(p.Member, "argument", "'field'")
    on_while_statement = on_do_statement = Lowering.loop
    on_return_statement = on_break_statement = on_continue_statement = Lowering.jump

    @classmethod
    def program(cls, reading: Reading, files: Sequence[File]) -> p.Program:
        source, text = Preprocessor(reading, is_met), reading.source.plain
        macros = [each for each in _MACROS if f"void {each.partition('(')[0]}" not in text]
        for file in files:
            # The tabs of a sketch are one file, and each other file starts afresh.
            if file == files[0] or not file.name.endswith(".ino"):
                source.macros.clear()
                for macro in macros if file.name.endswith(".c") else [*macros, *_MACROS_OF_CPP]:
                    source.define(macro)
            source.add(file)
        top = cls(reading, source.output).root()
        return p.Program(cls.rules, top, macros=source.defined_at, left_out=tuple(source.left_out))

    def masked(self, text: str) -> str:
        text = re.sub(r"\b((?:PORT|LAT)[A-L]|P\d)\.(?=\d)", r"\1_", text)  # Such as `PORTB.3`.
        text = _JAVA_BRACKETS.sub(blanked, _NOISE.sub(blanked, super().masked(text)))
        return _BRACKETED.sub(self._no_cast, _LESS.sub(">", text))

    def _no_cast(self, match: re.Match[str]) -> str:
        before, name, after = match.groups()
        is_type = built_in(name) or name in self.typedefs or name.endswith(("_t", "void"))
        is_kept = (is_type and ")" in after) or name in _KEYWORDS
        return match[0] if is_kept else before + "1" * len(name) + after

    def root(self) -> p.Block:
        """Functions are known from the start, and methods as soon as their class is."""
        at, statements = self.at(self.tree), list(flat(self.all(self.tree)))
        if cases := [c for c in self.children(self.tree) if c.type == "case_statement"]:
            statements = [each for each in statements if not isinstance(each, p.Arm)]
            statements.append(self.cases(self.tree, p.Name(at, "n"), cases))  # Pasted alone.
        functions = _with_defaults([each for each in statements if isinstance(each, p.Function)])
        if self._shift and len(functions) == 1:  # The wrapper around pasted statements.
            return p.Block(at, functions[0].body.children)
        methods = {each.name: list[Node]() for each in statements if isinstance(each, p.Class)}
        ordered: list[Node] = []
        for function in functions:
            methods.get(function.owner, ordered).append(function)
        for each in statements:
            if not isinstance(each, p.Function):
                ordered += [each, *(methods[each.name] if isinstance(each, p.Class) else ())]
        return p.Block(at, tuple(ordered))

    # Expressions.

    def on_number_literal(self, tree: Tree) -> Node:
        at, text = self.at(tree), self.text(tree).lower()
        if text[:1].isidentifier():  # A name that was masked.
            return self.name(tree)
        if literal := read_number(text.lstrip("+-"), octal=True):
            kinds = _types_of_literal(text, is_decimal=literal.base == 10)
            kind = next((k for k in kinds if not literal.value >> k.bits - k.signed), None)
            made = p.Constant(at, Int(literal.value, kind))
            return p.Unary(at, Op.NEGATE, made) if text[0] == "-" else made
        return self.number(tree, octal=True)

    def on_char_literal(self, tree: Tree) -> Node:
        letters = lowering.unescaped(self.text(tree)[1:-1])
        if len(letters) != 1:
            return p.Unread(self.at(tree), acts=False)
        return p.Cast(self.at(tree), CHAR, p.Constant(self.at(tree), Int(ord(letters))))

    def on_string_literal(self, tree: Tree) -> Node:
        parts = re.findall(r'"((?:[^"\\]|\\.)*)"', self.text(tree))
        return p.Constant(self.at(tree), "".join(map(lowering.unescaped, parts)))

    on_concatenated_string = on_string_literal

    def on_qualified_identifier(self, tree: Tree) -> Node:
        return p.Name(self.at(tree), self.text(tree).rpartition("::")[2].strip())

    def on_binary_expression(self, tree: Tree) -> Node:
        made = self.binary(tree)
        return p.Cast(made.at, BOOL, made) if isinstance(made, p.Logic) else made

    def on_pointer_expression(self, tree: Tree) -> Node:
        at, operand = self.at(tree), self.field(tree, "argument")
        if self.field_text(tree, "operator") == "&":
            return p.Address(at, operand)
        return p.Index(at, operand, p.Constant(at, Int(0)))

    def on_cast_expression(self, tree: Tree) -> Node:
        if "_cast" in self.field_text(tree, "type"):  # No cast, but a sum that was misread.
            return p.Unread(self.at(tree))
        return p.Cast(self.at(tree), self.described(tree), self.field(tree, "value"))

    on_compound_literal_expression = on_cast_expression

    def on_sizeof_expression(self, tree: Tree) -> Node:
        operand = self.optional(tree, "value") or p.Constant(self.at(tree), self.described(tree))
        if isinstance(operand, p.Name) and (kind := built_in(operand.name)):
            operand = p.Constant(operand.at, kind)
        return p.SizeOf(self.at(tree), operand)

    def on_call_expression(self, tree: Tree) -> Node:
        name = self.field_text(tree, "function").strip("() ")
        name = re.sub(r"^\w+_cast\s*<(.*)>", r"\1", name)
        if name != "bit" and (kind := built_in(name)) and (given := child(tree, "arguments")):
            return p.Cast(self.at(tree), kind, self.lower(given))
        return self.call(tree)

    def on_new_expression(self, tree: Tree) -> Node:
        at, arguments = self.at(tree), self.all(child(tree, "arguments"))
        return self.builtin(at, self.field_text(tree, "type"), *arguments)

    def on_initializer_pair(self, tree: Tree) -> Node:
        at, key = self.at(tree), self.field_text(tree, "designator")
        field = p.Constant(at, key.strip(". "))
        where = self.field(tree, "designator") if key[:1] == "[" else field
        return p.Pair(at, where, self.field(tree, "value"))

    # Statements.

    def on_for_statement(self, tree: Tree) -> Node:
        return self.counted(tree, "update")

    def on_for_range_loop(self, tree: Tree) -> Node:
        target = self.declared(tree, child(tree, "declarator"))
        return p.Each(self.at(tree), target, self.field(tree, "right"), self.field(tree, "body"))

    def on_switch_statement(self, tree: Tree) -> Node:
        made = self.cases(tree, self.field(tree, "condition"), self.children(child(tree, "body")))
        return p.Unread(made.at, (made,)) if any(map(_hides_a_case, made.children)) else made


def _hides_a_case(node: Node) -> bool:
    """Whether a `case` stands in an inner block, where only a jump could reach it."""
    inner = (each for each in node.children if isinstance(each, p.Arm | p.Block | p.If | p.Loop))
    return any(isinstance(each, p.Arm) or _hides_a_case(each) for each in inner)


def _types_of_literal(text: str, *, is_decimal: bool) -> Iterator[IntType]:
    """A number has the first of these that holds it."""
    for signed in [IntType(64, True, True)] if "ll" in text else [INT, IntType(64, True, True)]:
        if "u" not in text:
            yield signed
        if "u" in text or not is_decimal:
            yield signed._replace(signed=False)


def _with_defaults(functions: Sequence[p.Function]) -> list[p.Function]:
    """The definitions, with the default arguments that their prototypes give."""
    bare = dict.fromkeys(f for f in functions if isinstance(f.body, p.Unread) and f.body.at == f.at)
    defaults = {(f.name, len(f.parameters)): [each.value for each in f.parameters] for f in bare}
    made = []
    for function in (f for f in functions if f not in bare):
        if any(given := defaults.get((function.name, len(function.parameters)), [])):
            pairs = zip(function.parameters, given, strict=True)
            parameters = tuple(replace(each, value=value) for each, value in pairs)
            function = replace(function, parameters=parameters)
        made.append(function)
    return made


@lru_cache(maxsize=1024)
def is_met(condition: str) -> bool:
    """Whether the condition of an `#if` is true. Its numbers have 64 bits."""
    widened = re.sub(r"(?<!['\\])\b\d\w*+", lambda n: re.sub("[lL]", "", n[0]) + "LL", condition)
    reading = Reading(Source({"": f"if ({widened});"}))
    top = C(reading, reading.code_of(reading.source.files[0])).root()
    machine = Board(p.Program(C.rules, top)).machine
    machine.steps = STEPS_A_RUN
    try:
        tests = [each.test for each in top.statements if isinstance(each, p.If)]
        return bool(tests) and machine.holds(tests[0], machine.globals)
    except StopError:
        return False
