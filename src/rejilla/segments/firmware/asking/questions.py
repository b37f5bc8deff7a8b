"""The ways to ask a program for a digit. The digit is the value given, whatever then lights."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property, partial

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.sites import (
    Site,
    constant_of,
    signature,
)
from rejilla.segments.firmware.numbers import UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Ask, Bench, Request, Watch
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.frames import Key, Turn
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.running.values import Cell, Closure, Outside, Scope, Value, key_of
from rejilla.segments.firmware.source import Span

MOST_CONTEXTS, MOST_PARAMETERS = 4, 12
NUMBERS, CODES, TEXTS = range(16), range(ord("0"), ord("9") + 1), "0123456789"

Way = Callable[[Key], Turn | None]


class Role(IntEnum):
    """What a question's answers are worth, the least first."""

    WRITTEN = auto()  # They only show that the code is about digits.
    TABLE = auto()
    COUNT = auto()
    STATEMENT = auto()
    FUNCTION = auto()  # The key is the digit by the author's own word.


@dataclass(frozen=True, eq=False)
class Question:
    """`name` finds it again in an edited program."""

    name: Hashable
    at: Span
    role: Role

    def ways(self, bench: Bench) -> Sequence[Way]:
        """How to ask, with each setting of all that is not the digit."""
        raise NotImplementedError

    def key_sets(self, rules: p.Rules) -> Sequence[Sequence[Key]]:
        return [NUMBERS, CODES if rules.chars_are_numbers else TEXTS]

    def watches(self) -> Iterator[Watch]:
        """Where the run asks the same. The first value of a request is its key."""
        return iter(())

    @property
    def mentions(self) -> set[str]:
        """The names in its code."""
        return set()

    @property
    def callees(self) -> set[str]:
        """The names by which the program would ask it."""
        return set()


def _value(key: Key) -> Int | str:
    return Int(key) if isinstance(key, int) else key


def _made_up(function: p.Function) -> list[tuple[Value, ...]]:
    """Arguments for a function that the run never called: names that may be pins, or 0, or 1."""
    parameters = [each for each in function.parameters if not each.value]
    named = tuple(Outside(each.name, each.name) for each in parameters)
    return [named, *((Int(level),) * len(named) for level in (0, 1) if named)]


def _closure(bench: Bench, ask: Ask, function: p.Function, this: Scope | None) -> Closure:
    """A function with its variables. A method gets an object of the run, or else a new one."""
    machine = bench.machine
    closure = machine.closures.get(function) or Closure((function,), machine.globals)
    classes = [cell.value for cell in machine.globals.cells.values()]
    classes += (each.kind for each in bench.objects)
    owner = next((c for c in classes if isinstance(c, Scope) and _has_method(c, function)), None)
    if owner and this not in bench.objects:
        this = next((each for each in bench.objects if each.kind is owner), None)
        this = this or _constructed(ask, owner, function)
    ask.scope = machine.frame_of(closure := closure._replace(this=this))
    return closure


def _has_method(kind: Scope, function: p.Function) -> bool:
    method = kind.defines and kind.member(function.name)
    return bool(method and isinstance(method.value, Closure) and function in method.value.functions)


def _constructed(ask: Ask, kind: Scope, at: Node) -> Scope:
    made, constructor = ask.machine.instance(kind), kind.member(p.CONSTRUCTOR)
    if constructor and isinstance(constructor.value, Closure):
        fullest = max(constructor.value.functions, key=lambda each: len(each.parameters))
        closure = Closure((fullest,), constructor.value.scope, made)
        arguments = list(map(Cell, _made_up(fullest)[0]))
        ask.prepare(partial(ask.machine.call, closure, arguments, at), at)
    return made


def _call(
    bench: Bench, function: p.Function, arguments: Sequence[Value], this: Scope | None = None
) -> Turn:
    def work(ask: Ask) -> Value:
        closure = _closure(bench, ask, function, this)
        return bench.machine.call(closure, list(map(Cell, arguments)), function)

    return bench.ask(work, function)


def _arguments(function: p.Function, scope: Scope) -> list[Value]:
    cells = (scope.find(each.name) for each in function.parameters)
    return [cell.value if cell else UNKNOWN for cell in cells]


def contexts_of(requests: Sequence[Request]) -> list[Request]:
    """The first request with each setting of the other arguments."""
    first: dict[Hashable, Request] = {}
    for request in requests:
        others = (id(v) if key_of(v) is UNKNOWN else key_of(v) for v in request.values[1:])
        first.setdefault((request.this, *others), request)
    return list(first.values())[:MOST_CONTEXTS]


@dataclass(frozen=True, eq=False)
class Parameter(Question):
    """Call a function with the digit as one of its arguments."""

    function: p.Function
    place: int

    def ways(self, bench: Bench) -> Sequence[Way]:
        def way(others: Sequence[Value], this: Scope | None, key: Key) -> Turn:
            arguments = [*others[: self.place], _value(key), *others[self.place :]]
            return _call(bench, self.function, arguments, this)

        if requests := contexts_of(bench.requests.get(self.name, [])):
            return [partial(way, each.values[1:], each.this) for each in requests]
        fills = [(*v[: self.place], *v[self.place + 1 :]) for v in _made_up(self.function)]
        return [partial(way, others, None) for others in dict.fromkeys(fills)]

    def watches(self) -> Iterator[Watch]:
        def read(machine: Machine, scope: Scope) -> tuple[Value, ...]:
            values = _arguments(self.function, scope)
            return values.pop(self.place), *values

        yield Watch(self.name, self.function.body, read)

    @cached_property
    def mentions(self) -> set[str]:
        return self.function.names

    @property
    def callees(self) -> set[str]:
        return {self.function.name}


@dataclass(frozen=True, eq=False)
class Family(Question):
    """Call the function that is named after the digit."""

    functions: Mapping[int, p.Function]

    def ways(self, bench: Bench) -> Sequence[Way]:
        def way(others: Sequence[Value], this: Scope | None, key: Key) -> Turn | None:
            function = self.functions.get(int(key))
            return _call(bench, function, others, this) if function else None

        if requests := contexts_of(bench.requests.get(self.name, [])):
            return [partial(way, each.values[1:], each.this) for each in requests]
        return [partial(way, fill, None) for fill in _made_up(next(iter(self.functions.values())))]

    def key_sets(self, rules: p.Rules) -> Sequence[Sequence[Key]]:
        return [range(10)]

    def watches(self) -> Iterator[Watch]:
        def read(digit: int, machine: Machine, scope: Scope) -> tuple[Value, ...]:
            return Int(digit), *_arguments(self.functions[digit], scope)

        return (Watch(self.name, f.body, partial(read, d)) for d, f in self.functions.items())

    @property
    def callees(self) -> set[str]:
        return {function.name for function in self.functions.values()}


@dataclass(frozen=True, eq=False)
class Circuit(Question):
    """Hold a signal at the digit, and let the circuit settle."""

    namesakes: tuple[p.Function, ...]

    def ways(self, bench: Bench) -> Sequence[Way]:
        def way(circuit: p.Function, key: Key) -> Turn | None:
            kind = circuit.parameters[0].type
            fits = not isinstance(kind, IntType) or not int(key) >> kind.bits
            # An input that is too narrow loses its top bits. A counter just never gets so far.
            return _call(bench, circuit, [_value(key)]) if fits or circuit.owner else None

        return [partial(way, circuit) for circuit in self.namesakes]

    def key_sets(self, rules: p.Rules) -> Sequence[Sequence[Key]]:
        kind = self.namesakes[0].parameters[0].type
        return [NUMBERS, *([CODES] if isinstance(kind, IntType) and kind.bits > 5 else [])]


@dataclass(frozen=True, eq=False)
class Statement(Question):
    """Run a `switch`, a chain of tests or a table's reader, with the digit as its subject."""

    site: Site

    def ways(self, bench: Bench) -> Sequence[Way]:
        root = self.site.path[0]
        fills = _made_up(root)[:2] if isinstance(root, p.Function) else [()]
        return [partial(self._turn, bench, fill) for fill in fills]

    def _turn(self, bench: Bench, fill: Sequence[Value], key: Key) -> Turn | None:
        def work(ask: Ask) -> Value:
            self._prepare(bench, ask, fill)
            ask.also = self._assigned
            if isinstance(subject := self.site.subject, p.Name):
                cell = ask.scope.find(subject.name)
                cell = cell or ask.machine.add(ask.scope, subject.name, Cell(None))
                ask.machine.store(cell, _value(key), subject)
            value = None
            for statement in (each for each in statements if not ask.frames):
                value = ask.machine.run(statement, ask.scope)
            return value

        statements = self._statements(key)
        return bench.ask(work, self.site.subject) if statements else None

    def _prepare(self, bench: Bench, ask: Ask, fill: Sequence[Value]) -> None:
        root, machine = self.site.path[0], ask.machine
        ask.scope = Scope({}, machine.globals)
        if isinstance(root, p.Function):
            _closure(bench, ask, root, None)
            for parameter, value in zip(root.parameters, fill, strict=False):
                machine.give(parameter, value, parameter, ask.scope)
            ask.prepare(
                partial(machine.run, p.Block(root.at, root.parameters[len(fill) :]), ask.scope),
                root,
            )
        for statement in self._before:
            ask.prepare(partial(machine.run, statement, ask.scope), statement)

    @cached_property
    def _before(self) -> list[Node]:
        return self.site.before

    @cached_property
    def _assigned(self) -> set[str]:
        nodes = self.site.path[-1].walk()
        return {p.root_name(node.target) for node in nodes if isinstance(node, p.Assign)}

    def _statements(self, key: Key) -> list[Node]:
        subject = self.site.subject
        if isinstance(subject, p.Name):
            return self.site.statements
        wanted = signature(subject)

        def replaced(node: Node) -> Node:
            if type(node) is type(subject) and signature(node) == wanted:
                return p.Constant(node.at, _value(key))
            if isinstance(node, p.Assign) and node in self._holders:
                return replace(node, value=replaced(node.value))
            return node.with_children(replaced) if node in self._holders else node

        return list(map(replaced, self.site.statements))

    @cached_property
    def _holders(self) -> set[Node]:
        """The nodes that have the subject somewhere under them."""
        subject, wanted, found = self.site.subject, signature(self.site.subject), set[Node]()
        for node in reversed([each for s in self.site.statements for each in s.walk()]):
            is_subject = type(node) is type(subject) and signature(node) == wanted
            if is_subject or found.intersection(node.children):
                found.add(node)
        return found

    def watches(self) -> Iterator[Watch]:
        def read(machine: Machine, scope: Scope) -> tuple[Value, ...]:
            try:
                return (machine.run(self.site.subject, scope),)
            except StopError:
                return (UNKNOWN,)

        if not any(isinstance(each, p.Call | p.Assign) for each in self.site.subject.walk()):
            yield Watch(self.name, self.site.path[-1], read)

    @cached_property
    def mentions(self) -> set[str]:
        return self.site.path[-1].names


@dataclass(frozen=True, eq=False)
class Branches(Statement):
    """Run the branch that is labelled with the digit, whether or not the tests would choose it."""

    def _statements(self, key: Key) -> list[Node]:
        return self._branches.get(key, [])

    @cached_property
    def _branches(self) -> dict[Key | None, list[Node]]:
        found: dict[Key | None, list[Node]] = {}
        for node in (each for statement in self.site.statements for each in statement.walk()):
            match node:
                case (
                    p.If(test=p.Binary(op=Op.EQUAL) as test, then=body)
                    | p.Arm(labels=(p.Binary(op=Op.EQUAL) as test, *_), body=body)
                ):
                    found.setdefault(constant_of(test.right), [body])
        return found

    def watches(self) -> Iterator[Watch]:
        return iter(())
