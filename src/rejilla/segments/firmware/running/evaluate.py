"""Running a program, within a budget of steps. It knows no board, and no function by name.

All that the program does not define goes to a `Host`. What is not modelled exactly is unknown.
A branch on an unknown value is a *guess*, which is recorded, so that no verdict rests on it unseen.
"""

import builtins
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Protocol

from rejilla.segments.firmware import limits, numbers
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import Limit
from rejilla.segments.firmware.numbers import UNDEFINED, UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Leave, Node
from rejilla.segments.firmware.running import values
from rejilla.segments.firmware.running.memory import (
    CrashError,
    Memory,
    MisuseError,
    StopError,
    common_type,
)
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Closure,
    Outside,
    Scope,
    Value,
    whole,
)

Keywords = Mapping[str, Value]
IDLE_LAPS = 70  # A loop that has only counted for this long is a delay.
_OF_OTHER_PYTHONS = ("xrange", "raw_input", "unicode", "unichr", "long", "const")
_PYTHON_NAMES = {*dir(builtins), *_OF_OTHER_PYTHONS, p.THIS}


class Host(Protocol):
    def read(self, thing: Outside, at: Node) -> Value: ...
    def write(self, thing: Outside, value: Value, at: Node, touched: int) -> None: ...
    def call(self, thing: Outside, given: list[Value], named: Keywords, at: Node, /) -> Value: ...
    def pause(self, at: Node) -> None: ...
    def lap(self, at: Node) -> None:
        """An endless loop starts over."""

    def state(self) -> Hashable:
        """It is the same after a lap only if that lap could be left out."""


class _JumpError(Exception):
    def __init__(self, kind: Leave, value: Value) -> None:
        self.kind, self.value = kind, value


class Machine(Memory):
    """`seen` gathers the nodes that ran, and the sources of the values that were read."""

    def __init__(self, program: p.Program, host: Host) -> None:
        super().__init__(program.rules)
        self.program, self.host, self._depth = program, host, 0
        self.guesses: list[Node] = []
        self.guess: Callable[[Node], bool] = lambda test: False
        self.watchers: dict[Node, Callable[[Scope], Callable[[], None]]] = {}
        """Each is called as its statement or function body starts, and its result as that ends."""
        self.closures: dict[p.Function, Closure] = {}
        self.passed: dict[str, Sequence[Cell]] = {}  # The last arguments of each function.
        self.list_as_number: Node | None = None  # An argument, as Arduino's compiler allows.
        self.on_misuse: Callable[[Node], None] = lambda at: None
        """Python would stop here. The run goes on, as the rest of the code may yet be missing."""
        self.shared_counter: Node | None = None  # A loop that counts with an outer loop's variable.
        self._idle: set[Node] = set()
        self._counters: list[Cell | None] = []  # Of the loops that are under way.

    def run(self, node: Node, scope: Scope) -> Value:
        self.steps -= 1
        if self.steps < 0:
            raise StopError(node, Limit.STEPS)
        self.seen.add(node)
        return _RULES[type(node)](self, node, scope)

    def attempt(self, work: Callable[[], Value], at: Node) -> Value:
        """Do some work from the outside, where a jump ends it, and depth is a limit."""
        self._depth = 0
        try:
            return work()
        except _JumpError as jump:
            return jump.value
        except RecursionError:
            raise StopError(at, Limit.DEPTH) from None

    def holds(self, test: Node, scope: Scope) -> bool:
        return self._decided(self.run(test, scope), test)

    def _decided(self, value: Value, test: Node) -> bool:
        if type(value) is Int and not value.unknown:
            return value.value != 0
        self._tested(value)
        if (truth := values.truth_of(value, self.rules)) is not None:
            return truth
        self.guesses.append(test)
        return self.guess(test)

    def _tested(self, value: Value) -> None:
        """JavaScript may read past a list on purpose, to see whether the entry is there."""
        if value is None and self.rules.loose and self.overruns:
            self.overruns.pop()

    # Places: what can be read and assigned.

    def place(self, node: Node, scope: Scope, *, creating: bool = False) -> Cell | Outside:
        match node:
            case p.Name():
                cell = scope.find(node.name)
                if not cell and creating and self.rules.creates_names:
                    while scope.outer:
                        scope = scope.outer
                    cell = self.add(scope, node.name, Cell(None))
                return cell or Outside(node.name, node.name)
            case p.Index():
                base, index = self._indexed(node.base, scope), self.run(node.index, scope)
                return self.item(base, index, node, creating=creating)
            case p.Member():
                return self.member(self.run(node.base, scope), node.name, node, creating=creating)
        if creating:
            raise StopError(node)
        return Cell(self.run(node, scope))

    def _indexed(self, node: Node, scope: Scope) -> Value:
        """A list from outside is not read, as in C its name also stands for its first entry."""
        if type(node) is p.Name and not scope.find(node.name):
            return Outside(node.name, node.name)
        return self.run(node, scope)

    def _value_at(self, place: Cell | Outside, at: Node) -> Value:
        if isinstance(place, Outside):
            return self.host.read(place, at)
        value = self.load(place)
        if place.type is p.ALIAS and type(value) is Outside:
            return self.host.read(value, at)
        return value

    def _name(self, node: p.Name, scope: Scope) -> Value:
        cell = scope.find(node.name)
        if self.rules.counts_from_end and _is_unbound(node.name, cell):
            self.on_misuse(node)
        if cell is None or cell.type is p.ALIAS:
            return self._value_at(cell or Outside(node.name, node.name), node)
        return self.load(cell)

    def _read(self, node: Node, scope: Scope) -> Value:
        return self._value_at(self.place(node, scope), node)

    _index = _member = _read

    def _put(self, place: Cell | Outside, value: Value, source: Node, touched: int = -1) -> Value:
        if isinstance(place, Cell):
            if place.type is not p.ALIAS or not isinstance(place.value, Outside):
                return self.store(place, value, source)
            place = place.value
        self.host.write(place, value, source, touched)
        return value

    def give(self, target: Node, value: Value, source: Node, scope: Scope) -> Value:
        match target:
            case p.Declare():
                kind = self.resolved(target.type, scope)
                if type(value) is Array and type(kind) is IntType:
                    self.list_as_number = source
                cell = self.variable(self.converted(value, kind), kind, source)
                self._made.append(cell)
                return self.add(scope, target.name, cell).value
            case p.Items():
                parts = list(self.each_of(value, target))
                self.steps -= len(parts) // 16
                is_enough = self.rules.loose and len(parts) > len(target.items)
                if len(parts) != len(target.items) and not is_enough:
                    raise StopError(target)
                for each, part in zip(target.items, parts, strict=False):
                    self._bind(each, part, source, scope)
                return value
            case p.Bits():
                place, lowest = self.place(target.base, scope), self.run(target.lowest, scope)
                if not isinstance(place, Cell) or not isinstance(value, Int):
                    raise StopError(target)
                return self.store_bits(place, lowest, target.width, value, source)
        return self._put(self.place(target, scope, creating=True), value, source)

    def _bind(self, target: Node, cell: Cell, source: Node, scope: Scope) -> None:
        if isinstance(target, p.Declare) and target.by_reference:
            scope.cells[target.name] = cell
        else:
            self.give(target, self.load(cell), cell.source or source, scope)

    def _assign(self, node: p.Assign, scope: Scope) -> Value:
        if node.op is not None:
            return self._update(node, node.op, scope)
        if self.rules.loose and isinstance(node.target, p.Index):  # JavaScript goes left to right.
            place = self.place(node.target, scope, creating=True)
            return self._put(place, self.run(node.value, scope), node)
        return self.give(node.target, self.run(node.value, scope), node, scope)

    def _update(self, node: p.Assign, op: Op, scope: Scope) -> Value:
        """`target op= value`. C and Rust work out the value first, and the others the target."""
        is_value_first = not self.rules.creates_names
        value = self.run(node.value, scope) if is_value_first else None
        place = self.place(node.target, scope, creating=True)
        old = self._value_at(place, node)
        if old is None and self.rules.counts_from_end:
            self.on_misuse(node)
        value = value if is_value_first else self.run(node.value, scope)
        if isinstance(old, Array) and self.rules.counts_from_end and op is Op.ADD:
            self.keep(old.cells).extend(values.copied(self.each_of(value, node)).cells)
            self.steps -= len(old.cells) // 16
            return old
        new = self._put(place, self.operated(op, old, value), node, _touched(op, value))
        if node.gives_old and self.rules.loose:
            return self.operated(Op.SUBTRACT, old, Int(0))  # `true++` gives 1.
        return old if node.gives_old else new

    def _declare(self, node: p.Declare, scope: Scope) -> Value:
        if node.by_reference and node.value:
            place = self.place(node.value, scope)
            self.add(scope, node.name, place if isinstance(place, Cell) else Cell(place, p.ALIAS))
            return None
        if not node.static or not (cell := self.statics.cells.get(node)):
            cell = self.declared(node, scope, zeroed=node.static or scope.outer is None)
            if node.static:
                self.add(self.statics, node, cell)
            else:
                self._made.append(cell)
        self.add(scope, node.name, cell)
        return None

    def _address(self, node: p.Address, scope: Scope) -> Value:
        target = node.target
        if isinstance(target, p.Index):
            base, index = self.run(target.base, scope), self.run(target.index, scope)
            if isinstance(base, Array) and (offset := whole(index)) is not None:
                # A pointer into a row may walk on into the next one.
                bounded = base.bounded and not isinstance(target.base, p.Index)
                return Array(base.cells, base.start + offset, bounded)
            place = self.item(base, index, target)
        else:
            place = self.place(target, scope)
        if isinstance(place, Outside):
            return place
        return place.value if isinstance(place.value, Closure) else Array([place], bounded=False)

    # Expressions.

    def _constant(self, node: p.Constant, scope: Scope) -> Value:
        is_huge = type(node.value) is str and len(node.value) > limits.LARGEST_VALUE
        return UNKNOWN if is_huge else node.value

    def _items(self, node: p.Items, scope: Scope) -> Value:
        return Array([Cell(self.run(item, scope), None, item) for item in node.items])

    def _pairs(self, node: p.Pairs, scope: Scope) -> Value:
        made = Scope()
        for pair in node.pairs:
            key = self.key(self.run(pair.key, scope))
            made.cells[key] = Cell(self.run(pair.value, scope), None, pair)
        return UNKNOWN if UNKNOWN in made.cells else made

    def _bits(self, node: p.Bits, scope: Scope) -> Value:
        number, lowest = self.run(node.base, scope), self.run(node.lowest, scope)
        shifted = values.binary(Op.RIGHT, number, lowest, self.rules)
        return numbers.cast(shifted if isinstance(shifted, Int) else UNKNOWN, IntType(node.width))

    def _unary(self, node: p.Unary, scope: Scope) -> Value:
        return values.unary(node.op, self.run(node.operand, scope), self.rules)

    def _binary(self, node: p.Binary, scope: Scope) -> Value:
        left, right = self.run(node.left, scope), self.run(node.right, scope)
        if self.rules.counts_from_end and values.do_not_mix(node.op, left, right):
            raise MisuseError(node)
        if right is None and node.op in numbers.COMPARISONS:
            self._tested(left)
        return self.operated(node.op, left, right, node.strict)

    def operated(self, op: Op, left: Value, right: Value, strict: bool = False) -> Value:
        result = values.binary(op, left, right, self.rules, strict=strict)
        if type(listed := right if op is Op.IN else result) is Array and self.rules.creates_names:
            self.steps -= len(listed.cells) // 4
        return result

    def _logic(self, node: p.Logic, scope: Scope) -> Value:
        left = self.run(node.left, scope)
        stops = self._decided(left, node.left) == node.stops_on
        if stops and values.truth_of(left, self.rules) is None:
            return numbers.TRUE if node.stops_on else numbers.FALSE
        return left if stops else self.run(node.right, scope)

    def _cast(self, node: p.Cast, scope: Scope) -> Value:
        return self.built(self.resolved(node.type, scope), node.value, scope)

    def _sizeof(self, node: p.SizeOf, scope: Scope) -> Value:
        place = self.place(node.operand, scope)
        size = self.size_of(place) if isinstance(place, Cell) else None
        return UNKNOWN if size is None else Int(size, IntType(32, promoted=True))

    def _unread(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, p.Unread) and not node.acts:
            return UNKNOWN
        raise StopError(node)

    _pair = _arm = _unread

    # Statements.

    def watched(self, node: Node, scope: Scope) -> Value:
        if node not in self.watchers:
            return self.run(node, scope)
        ended = self.watchers[node](scope)
        try:
            return self.run(node, scope)
        finally:
            ended()

    def _block(self, node: p.Block, scope: Scope) -> Value:
        scope, value = Scope({}, scope) if node.scoped else scope, None
        for statement in node.statements:
            value = (self.watched if statement in self.watchers else self.run)(statement, scope)
        return value

    def _if(self, node: p.If, scope: Scope) -> Value:
        holds = self.holds(node.test, scope)
        taken, other = (node.then, node.otherwise) if holds else (node.otherwise, node.then)
        value = self.watched(taken, scope) if taken else None
        if node.balanced and isinstance(value, Int):
            kind, other_kind = value.type, self.type_of(other, scope)
            if kind != other_kind:
                return self.converted(value, common_type(kind, other_kind))
        return value

    def _switch(self, node: p.Switch, scope: Scope) -> Value:
        scope, arms = Scope({p.SUBJECT: Cell(self.run(node.subject, scope))}, scope), node.arms
        matching = (n for n, arm in enumerate(arms) for x in arm.labels if self.holds(x, scope))
        defaults = (n for n, arm in enumerate(arms) if not arm.labels)
        first = next(matching, next(defaults, len(arms)))
        if not node.falls_through:
            return self.run(arms[first].body, scope) if arms[first:] else None
        try:
            for arm in arms[first:]:
                self.run(arm.body, scope)
        except _JumpError as jump:
            if jump.kind is not Leave.BREAK:
                raise
        return None

    def _goes_on(self, body: Node, scope: Scope) -> bool:
        try:
            self.watched(body, scope)
        except _JumpError as jump:
            if jump.kind is Leave.RETURN:
                raise
            return jump.kind is Leave.CONTINUE
        return True

    def _loop(self, node: p.Loop, scope: Scope) -> Value:
        target = node.step.target if isinstance(node.step, p.Assign) else None
        counter = scope.find(target.name) if isinstance(target, p.Name) else None
        if counter and counter in self._counters:
            self.shared_counter = self.shared_counter or node
        self._counters.append(counter)
        try:
            return self._laps(node, scope)
        finally:
            self._counters.pop()

    def _laps(self, node: p.Loop, scope: Scope) -> Value:
        laps, test, endless, repeats = 0, node.test, is_endless(node), False
        while not test or (not laps and not node.tests_first) or self.holds(test, scope):
            if (laps == IDLE_LAPS or node in self._idle) and self._passed_idly(node, scope):
                break
            if endless:
                self.host.lap(node)
            before = self._state() if laps == 1 and _only_counts_laps(node, scope) else None
            if not repeats and not self._goes_on(node.body, scope):
                break
            repeats = repeats or (before is not None and self._is_as_at(before))
            if node.step:
                self.run(node.step, scope)
            laps += 1
        if laps and _is_empty(node.body):
            self.host.pause(node)
        return None

    def _state(self) -> tuple[tuple[int, int], Hashable]:
        return self.mark(), (self.host.state(), len(self.guesses))

    def _is_as_at(self, mark: tuple[tuple[int, int], Hashable]) -> bool:
        """Whether a lap has changed nothing, so that the laps to come need not be run."""
        return not self.has_changed(mark[0]) and mark[1] == (self.host.state(), len(self.guesses))

    def _passed_idly(self, loop: p.Loop, scope: Scope) -> bool:
        """Skip a loop that only counts: it is a pause, after which its counters are unknown."""
        nodes = list(loop.walk())
        self.steps -= len(nodes) // 16
        own = {each.name for each in nodes if isinstance(each, p.Declare)}
        targets = [each.target for each in nodes if isinstance(each, p.Assign)]
        names = [each.name for each in targets if isinstance(each, p.Name)]
        cells = [scope.find(name) for name in names if name not in own or scope.find(name)]
        are_counters = all(cell and cell.type is not p.ALIAS for cell in cells)
        if len(names) < len(targets) or not are_counters or any(map(_does_more, nodes)):
            return False
        self._idle.add(loop)
        for cell in filter(None, cells or self._awaited(loop)):
            self.store(cell, UNKNOWN, loop)
        self.host.pause(loop)
        if is_endless(loop):
            raise StopError(loop, ended=True)
        return True

    def _awaited(self, loop: p.Loop) -> Iterator[Cell | None]:
        """A loop that changes nothing ends when an interrupt changes one of these variables."""
        for name in loop.names:
            if any(isinstance(each, p.Assign) for each in self.program.settings.get(name, [])):
                yield self.globals.find(name)

    def _each(self, node: p.Each, scope: Scope) -> Value:
        items = self.run(node.items, scope)
        if isinstance(items, Array) and not items.bounded and _is_empty(node.body):
            self.host.pause(node)
            return None
        for cell in self.each_of(items, node.items):
            inner = Scope({}, scope)
            self._bind(node.target, cell, node.items, inner)
            if not self._goes_on(node.body, inner):
                break
        return None

    def _jump(self, node: p.Jump, scope: Scope) -> Value:
        if node.kind is Leave.STOP:
            raise StopError(node, ended=True)
        raise _JumpError(node.kind, self.run(node.value, scope) if node.value else None)

    def _try(self, node: p.Try, scope: Scope) -> Value:
        overruns = len(self.overruns)
        with suppress(CrashError):
            return self.run(node.body, scope)
        del self.overruns[overruns:]
        return self.run(node.handler, scope)

    # Functions, classes and modules.

    def _function(self, node: p.Function, scope: Scope) -> Value:
        if isinstance(node.body, p.Unread) and node.body.at == node.at:
            return None  # It is a prototype.
        owner = scope.find(node.owner) if node.owner else None
        home = owner.value if owner and isinstance(owner.value, Scope) else scope
        sees = home if self.rules.members_in_scope or not home.defines else home.outer or home
        earlier, made = home.cells.get(node.name), Closure((node,), sees)
        self.closures[node] = made
        if self.rules.overloads and earlier and isinstance(earlier.value, Closure):
            made = Closure((*earlier.value.functions, node), sees)
        if node.name:
            self.add(home, node.name, Cell(made))
        return made

    def _class(self, node: p.Class, scope: Scope) -> Value:
        base = self.run(node.base, scope) if node.base else None
        made = Scope({}, scope, node, base if isinstance(base, Scope) else None)
        self.add(scope, node.name, Cell(made))
        for member in node.shared:
            self.run(member, made)
        return made

    def _import(self, node: p.Import, scope: Scope) -> Value:
        if node.module not in self.program.modules:
            return Outside(node.module, node.module.rpartition(".")[2])
        if node.module not in self.statics.cells:
            module = Scope({"__name__": Cell(node.module)})
            self.add(self.statics, node.module, Cell(module))
            self.run(self.program.modules[node.module], module)
        return self.statics.cells[node.module].value

    def _call(self, node: p.Call, scope: Scope) -> Value:
        callee = self.run(node.function, scope)
        arguments = list(self._arguments(node, callee, scope))
        keywords = {k.name: self.run(k.value, scope) for k in node.keywords if k.value}
        if isinstance(callee, Closure) and self.rules.members_in_scope and not callee.this:
            this = scope.find(p.THIS) if callee.scope.defines else None
            if this and isinstance(this.value, Scope):
                callee = callee._replace(this=this.value)
        return self.call(callee, arguments, node, keywords)

    def _arguments(self, node: p.Call, callee: Value, scope: Scope) -> Iterator[Cell]:
        functions = callee.functions if isinstance(callee, Closure) else ()
        shared = {n for f in functions for n, each in enumerate(f.parameters) if each.by_reference}
        for number, argument in enumerate(node.arguments):
            if number not in shared:
                yield Cell(self.run(argument, scope), None, argument)
            else:
                place = self.place(argument, scope)
                yield place if isinstance(place, Cell) else Cell(place, p.ALIAS, argument)

    def call(
        self, callee: Value, arguments: Sequence[Cell], at: Node, keywords: Keywords | None = None
    ) -> Value:
        given = [cell.value for cell in arguments]
        match callee:
            case Closure():
                function = _overload(callee.functions, given, at)
                if arguments[len(function.parameters) :] and not function.takes_more:
                    self.on_misuse(at)
                return self._entered(function, callee, arguments, keywords or {})
            case Outside():
                return self.host.call(callee, given, keywords or {}, at)
            case Scope(defines=p.Class()):
                made = self.instance(callee)
                if callee.member(p.CONSTRUCTOR):
                    constructor = self._value_at(self.member(made, p.CONSTRUCTOR, at), at)
                    self.call(constructor, arguments, at, keywords)
                return made
            case IntType() | p.Real() if len(given) == 1:
                return self.converted(given[0], callee)
            case Int() if callee.unknown:
                return self.host.call(Outside("", ""), given, {}, at)
        raise StopError(at)

    def _entered(
        self, function: p.Function, closure: Closure, arguments: Sequence[Cell], keywords: Keywords
    ) -> Value:
        if self._depth > limits.DEEPEST:
            raise StopError(function, Limit.DEPTH)
        scope, self.passed[function.name] = self.frame_of(closure), arguments
        self.steps -= len(function.parameters) // 4
        for number, parameter in enumerate(function.parameters):
            if number < len(arguments):
                self._bind(parameter, arguments[number], parameter, scope)
            elif parameter.name in keywords:
                self.give(parameter, keywords[parameter.name], parameter, scope)
            else:
                self._declare(parameter, scope)
        self._depth += 1
        try:
            self.watched(function.body, scope)
            result: Value = UNDEFINED if function.result else None
        except _JumpError as jump:
            result = jump.value
        finally:
            self._depth -= 1
        return self.converted(result, self.resolved(function.result, scope))

    def frame_of(self, closure: Closure) -> Scope:
        """The variables with which a call starts."""
        if not closure.this:
            return Scope({}, closure.scope)
        outer = closure.this if self.rules.members_in_scope else closure.scope
        return Scope({p.THIS: Cell(closure.this)}, outer)


def is_endless(loop: p.Loop) -> bool:
    """Whether only a jump can end it."""
    match loop.test:
        case p.Constant(value=Int(value=value)):
            return bool(value)
    return loop.test is None


def _is_unbound(name: str, cell: Cell | None) -> bool:
    """Whether Python has no value for a name."""
    if cell:
        return cell.value is None and not cell.source
    return name.isidentifier() and name not in _PYTHON_NAMES and not name.startswith("__")


def _only_counts_laps(loop: p.Loop, scope: Scope) -> bool:
    """Whether its counter is a local one that its body cannot see, as in refreshing a display."""
    match loop.step:
        case p.Assign(target=p.Name(name=name)) if name not in loop.body.names:
            while scope.outer and name not in scope.cells:
                scope = scope.outer
            return scope.outer is not None and not (scope.kind or scope.defines)
    return False


def _is_empty(body: Node) -> bool:
    return isinstance(body, p.Block) and all(map(_is_empty, body.statements))


def _does_more(node: Node) -> bool:
    """Whether a loop that holds it may do more than count."""
    if isinstance(node, p.Declare):
        return node.static or node.by_reference
    return isinstance(node, p.Call | p.Jump | p.Each | p.Unread)


def _touched(op: Op, operand: Value) -> int:
    """The bits that `target op= operand` may change."""
    if op not in numbers.BITWISE or (mask := whole(operand)) is None:
        return -1
    return ~mask if op is Op.AND else mask


def _overload(functions: Sequence[p.Function], arguments: Sequence[Value], at: Node) -> p.Function:
    """The one function that takes so many arguments, or else just their types."""
    if len(functions) == 1:
        return functions[0]
    able = [
        function
        for function in functions
        if len(arguments) <= len(function.parameters)
        and all(each.value for each in function.parameters[len(arguments) :])
    ]
    types = [each.type if isinstance(each, Int) else None for each in arguments]
    exact = [
        function
        for function in able
        if types == [x.type if isinstance(x.type, IntType) else None for x in function.parameters]
    ]
    if len(exact or able) != 1:
        raise StopError(at)
    return (exact or able)[0]


# A node of kind K is run by the method `_k`.
_RULES: dict[type[Node], Callable[[Machine, Any, Scope], Value]] = {
    kind: getattr(Machine, f"_{kind.__name__.lower()}") for kind in Node.__subclasses__()
}
