"""A program's variables: how declared types shape them, and how every change can be undone."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import repeat, takewhile
from typing import Any, NamedTuple, TypeVar

from rejilla.segments.firmware import numbers
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import LARGEST_VALUE, Limit
from rejilla.segments.firmware.numbers import BOOL, CHAR, UNDEFINED, UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import ArrayOf, Named, Node, PointerTo, Real, Type
from rejilla.segments.firmware.running import values
from rejilla.segments.firmware.running.values import (
    Array,
    Cell,
    Closure,
    Outside,
    Scope,
    Value,
    whole,
)

Container = TypeVar("Container", list[Cell], dict[Hashable, Cell], dict[Any, Any])


class StopError(Exception):
    """A run goes no further: the program has `ended`, met a `limit`, or cannot be followed."""

    def __init__(self, at: Node, limit: Limit | None = None, *, ended: bool = False) -> None:
        self.at, self.limit, self.ended = at, limit, ended


class CrashError(StopError):
    """The real program stops here with an error."""


class MisuseError(CrashError):
    """Python refuses an operand's type, or a name that a module lacks."""


class Loss(NamedTuple):
    """A declaration whose type is too small for what it is given."""

    declared: Node
    value: Node


class Memory(ABC):
    def __init__(self, rules: p.Rules) -> None:
        self.rules, self.globals, self.statics = rules, Scope(), Scope()
        self.steps = 0  # How many are left.
        self.seen: set[Node] = set()
        self.overruns: list[Node] = []  # Each read or write past the end of a list.
        self.losses: list[Loss] = []
        self.objects: list[Scope] = []
        self._undo: list[Callable[[], object]] = []
        self._made: list[Cell] = []
        self._declaring: Node | None = None

    @abstractmethod
    def run(self, node: Node, scope: Scope) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Sequence[Cell], at: Node) -> Value: ...

    def settle(self) -> None:
        """Make the present state the one that `restore` goes back to."""
        self._undo.clear()

    def restore(self) -> None:
        self._made.clear()
        while self._undo:
            self._undo.pop()()

    def mark(self) -> tuple[int, int]:
        return len(self._undo), len(self._made)

    def has_changed(self, mark: tuple[int, int]) -> bool:
        """Whether anything differs since a mark, but for the variables that were made meanwhile."""
        first: dict[Cell, Value] = {}
        for undo in self._undo[mark[0] :]:
            if not isinstance(undo, partial) or undo.func is not _refill:
                return True
            first.setdefault(*undo.args[:2])
        new = set(self._made[mark[1] :])
        return any(cell.value != old and cell not in new for cell, old in first.items())

    def keep(self, container: Container) -> Container:
        """A list or a dictionary, which is about to change."""
        self.steps -= len(container) // 16
        refill = container.extend if isinstance(container, list) else container.update
        self._undo += [partial(refill, container.copy()), container.clear]
        return container

    def add(self, scope: Scope, key: Hashable, cell: Cell) -> Cell:
        if scope.outer is None or scope.kind or scope.defines:  # Others end with their call.
            old, cells = scope.cells.get(key), scope.cells
            self._undo.append(
                partial(cells.__setitem__, key, old) if old else partial(cells.pop, key)
            )
        scope.cells[key] = cell
        return cell

    def load(self, cell: Cell) -> Value:
        if cell.source:
            self.seen.add(cell.source)
        return cell.value

    def store(self, cell: Cell, value: Value, source: Node) -> Value:
        self._undo.append(partial(_refill, cell, cell.value, cell.source, cell.bit_sources))
        _refill(cell, self.converted(value, cell.type), source, None)
        return cell.value

    def store_bits(self, cell: Cell, lowest: Value, width: int, bits: Int, source: Node) -> Value:
        old, first = cell.value, whole(lowest)
        if first is None or not isinstance(old, Int) or not 0 <= first < LARGEST_VALUE:
            raise StopError(source)
        bits = numbers.cast(numbers.cast(bits, IntType(width)), old.type)
        rest = numbers.binary(Op.AND, old, Int(~((1 << width) - 1 << first)))
        new = numbers.binary(Op.OR, rest, numbers.binary(Op.LEFT, bits, Int(first)))
        sources = (cell.bit_sources or {}) | dict.fromkeys(range(first, first + width), source)
        self.store(cell, new, cell.source or source)
        cell.bit_sources = sources
        return bits

    # Parts of lists, dictionaries and objects.

    def key(self, value: Value) -> Hashable:
        if not self.rules.loose:
            return values.key_of(value)
        text = value.path if isinstance(value, Outside) else values.text_of(value)
        return UNKNOWN if text is None else text

    def item(
        self, base: Value, index: Value, at: Node, *, creating: bool = False
    ) -> Cell | Outside:
        place = self._place_of(index)
        is_pointed_at = place == 0 and self.rules.chars_are_numbers
        match base:
            case Array() if place is not None:
                return self._entry(base, place, at, creating)
            case Array() if isinstance(index, float | str) and self.rules.counts_from_end:
                return self._past_the_end(at)
            case Array() if isinstance(index, float) and self.rules.loose and not creating:
                return self._past_the_end(at)
            case Array() if isinstance(index, Array) and self.rules.counts_from_end:
                raise MisuseError(at)
            case str() if place is not None and not creating:
                return self._character(base, place, at)
            case Outside(owner=Int() | Array()) if not creating:
                pass  # A field of a value that is unknown names no pin.
            case Outside() if (key := values.key_of(index)) is not UNKNOWN:
                return base if is_pointed_at else Outside(f"{base.path}[{key}]"[-200:], base.name)
            case Scope() | Closure() if is_pointed_at and not creating:
                return Cell(base)  # `*this`, or `*function`.
            case Scope() if self._is_keyed(base, index):
                return self._keyed(base, self.key(index), at, creating)
        if creating:
            raise StopError(at)
        return Cell(UNDEFINED if isinstance(base, Int) and base.undefined else UNKNOWN)

    def _place_of(self, index: Value) -> int | None:
        if self.rules.loose and isinstance(index, str) and index.isdecimal() and not index[9:]:
            return int(index)
        return whole(index)

    def _is_keyed(self, base: Scope, index: Value) -> bool:
        is_known = self.key(index) is not UNKNOWN and not isinstance(index, Outside)
        return is_known and (self.rules.loose or not base.kind)

    def _keyed(self, base: Scope, key: Hashable, at: Node, creating: bool) -> Cell:
        found = base.member(key) or (creating and self.add(base, key, Cell(None)))
        return found or self._past_the_end(at)

    def _entry(self, array: Array, place: int, at: Node, creating: bool) -> Cell:
        is_from_end = place < 0 and self.rules.counts_from_end and array.bounded
        place += len(array.cells) if is_from_end else array.start
        if creating and self.rules.loose and len(array.cells) <= place < LARGEST_VALUE:
            self.steps -= place // 16
            self.keep(array.cells).extend(Cell(None) for _ in range(len(array.cells), place + 1))
        if 0 <= place < len(array.cells):
            return array.cells[place]
        if creating and not array.bounded:
            raise StopError(at)
        return self._past_the_end(at) if array.bounded else Cell(UNKNOWN)

    def _character(self, text: str, place: int, at: Node) -> Cell:
        text += "\0" if self.rules.chars_are_numbers else ""
        if not (-len(text) if self.rules.counts_from_end else 0) <= place < len(text):
            return self._past_the_end(at)
        return Cell(_char(text[place]) if self.rules.chars_are_numbers else text[place])

    def _past_the_end(self, at: Node) -> Cell:
        self.overruns.append(at)
        if self.rules.stops_past_the_end:
            raise CrashError(at)
        return Cell(None if self.rules.loose else UNDEFINED)

    def member(self, base: Value, name: str, at: Node, *, creating: bool = False) -> Cell | Outside:
        if isinstance(base, Array) and self.rules.members_in_scope:  # It is `pointer->name`.
            pointed = base.cells[base.start].value if 0 <= base.start < len(base.cells) else None
            base = pointed if isinstance(pointed, Scope | Outside) else base
        if isinstance(base, Array) and creating:
            raise StopError(at)
        if not isinstance(base, Scope):
            path = f"{base.path}.{name}" if isinstance(base, Outside) else name
            return Outside(path[-200:], name, base)
        cell = base.member(name)
        if creating and name not in base.cells and self.rules.creates_names:
            return self.add(base, name, Cell(None))
        is_bound = not base.defines and (name not in base.cells or self.rules.loose)
        if cell and isinstance(cell.value, Closure) and is_bound and not creating:
            return Cell(cell.value._replace(this=base))
        return cell or Outside(name, name, base)

    def each_of(self, value: Value, at: Node) -> Iterator[Cell]:
        match value:
            case values.OneShot():
                while value.cells:
                    yield self.keep(value.cells).pop(0)
            case Array():
                yield from value.cells[value.start :] if value.start else value.cells
                if not value.bounded:
                    raise StopError(at, Limit.STEPS)
            case str():
                yield from (self._character(value, place, at) for place in range(len(value)))
            case Scope(kind=None, defines=None):
                keys = list(value.cells)
                if self.rules.loose:  # The keys that are numbers come first, by size.
                    keys.sort(key=lambda key: float(str(key) if str(key).isdecimal() else "inf"))
                yield from [Cell(Int(key) if isinstance(key, int) else str(key)) for key in keys]
            case Int(unknown=0) if self.rules.counts_from_end:
                raise MisuseError(at)
            case _:
                raise StopError(at)

    # Declared types.

    def resolved(self, kind: Type | None, scope: Scope) -> Type | None:
        """The type behind a `typedef`. A class stays a name, and so does one from outside."""
        found = scope.find(kind.name) if isinstance(kind, Named) else None
        return found.value if found and isinstance(found.value, Type) else kind

    def converted(self, value: Value, kind: Type | None) -> Value:
        if type(kind) is IntType:
            return numbers.cast(value, kind) if type(value) is Int else _as_whole(value, kind)
        match kind, value:
            case Real(), _:
                number = value if isinstance(value, float) else whole(value)
                return UNKNOWN if number is None else values.real(number, kind.bits)
            case Named("String"), str() | Int():
                return values.Text(value) if isinstance(value, str) else UNKNOWN
            case Named(), Scope() if self.rules.overloads:
                return self._copy(value)
            case PointerTo(), _:
                return _as_pointer(value, kind)
            case _, Array() if self.rules.arithmetic is numbers.inferred:
                return self._copy(value, kind)  # An array of Rust is a value.
        return value

    def _copy(self, value: Value, kind: Type | None = None) -> Value:
        """A struct or an array, with all that lies in it."""

        def twin(cell: Cell, kind: Type | None) -> Cell:
            self.steps -= 1
            is_array = isinstance(kind, ArrayOf) and isinstance(cell.value, Array)
            inner = self._copy(cell.value, kind) if is_array else self.converted(cell.value, kind)
            return Cell(inner, kind, cell.source)

        if isinstance(value, Scope) and self.steps > 0:
            cells = {name: twin(cell, cell.type) for name, cell in value.cells.items()}
            return Scope(cells, value.outer, value.defines, value.kind)
        if isinstance(value, Array) and self.steps > 0:
            element = kind.element if isinstance(kind, ArrayOf) else None
            return Array([twin(cell, cell.type or element) for cell in value.cells])
        return UNKNOWN

    def declared(self, node: p.Declare, scope: Scope, *, zeroed: bool) -> Cell:
        kind, outer = self.resolved(node.type, scope), self._declaring
        if not node.value:
            return Cell(self._blank(kind, scope, node, zeroed), kind)
        self._declaring = node
        try:
            value = self.built(kind, node.value, scope)
        finally:
            self._declaring = outer
        return self.variable(value, kind, node.value)

    def variable(self, value: Value, kind: Type | None, source: Node) -> Cell:
        is_auto = not kind and self.rules.chars_are_numbers
        return Cell(value, value.type if is_auto and isinstance(value, Int) else kind, source)

    def built(self, kind: Type | None, node: Node, scope: Scope) -> Value:
        """The value of an initialiser, in a declared type."""
        match kind, node:
            case ArrayOf(), p.Items():
                return self._array(kind, node, scope)
            case Named(), p.Items():
                return self._object(kind, node, scope)
            case IntType() | Real(), p.Items(items=items) if not items[1:]:
                node = items[0] if items else p.Constant(node.at, Int(0))
        value = self.run(node, scope)
        if isinstance(value, str) and isinstance(kind, ArrayOf):
            size = self._size(kind, scope) if kind.size else len(value) + 1
            letters = value.ljust(min(size or 0, LARGEST_VALUE), "\0")[:size]
            codes = (self.converted(_char(letter), kind.element) for letter in letters)
            self.steps -= len(letters) // 16
            return Array([Cell(code, kind.element, node) for code in codes])
        if isinstance(value, Scope) and isinstance(node, p.Call):
            return value  # A new object is not copied.
        if self._declaring and isinstance(kind, IntType) and (whole(value) or 0) >> kind.bits > 0:
            self.losses.append(Loss(self._declaring, node))
        return self.converted(value, kind)

    def _size(self, kind: ArrayOf, scope: Scope) -> int | None:
        return whole(self.run(kind.size, scope)) if kind.size else None

    def _lacks_braces(self, cell: Cell, scope: Scope) -> bool:
        """Whether a row or a struct was given one number, in a way that is not modelled."""
        is_whole = isinstance(cell.type, ArrayOf) or self._class_of(cell.type, scope) is not None
        return is_whole and whole(cell.value) is not None

    def _array(self, kind: ArrayOf, node: p.Items, scope: Scope) -> Value:
        element, given, place = self.resolved(kind.element, scope), dict[int, Cell](), 0
        items = deque(node.items)
        while items:
            item = self._braced(element, items, scope)
            if isinstance(item, p.Pair):
                if (key := whole(self.run(item.key, scope))) is None:
                    return UNKNOWN
                place, item = key, item.value
            given[place] = Cell(self.built(element, item, scope), element, item)
            if self._lacks_braces(given[place], scope):
                return UNKNOWN
            place += 1
        if (size := self._size(kind, scope)) is None:
            size = max(given, default=-1) + 1
        if size > len(given) + LARGEST_VALUE:
            return UNKNOWN
        extra = (cell.source or node for place, cell in given.items() if place >= size)
        self.losses += (Loss(self._declaring or node, item) for item in extra)
        zero = partial(self._blank, element, scope, node, True)
        return Array([given.get(place) or Cell(zero(), element) for place in range(size)])

    def _braced(self, kind: Type | None, items: deque[Node], scope: Scope) -> Node:
        """Take one part's items, and put in the inner braces that C lets a list leave out."""
        parts, taken = self._unbraced_parts(kind, items[0], scope), list[Node]()
        for part in parts:
            if not items or isinstance(items[0], p.Pair):
                break
            taken.append(self._braced(part, items, scope))
        return (
            p.Items(taken[0].at._replace(end=taken[-1].at.end), (*taken,))
            if taken
            else items.popleft()
        )

    def _unbraced_parts(
        self, kind: Type | None, first: Node, scope: Scope
    ) -> Iterable[Type | None]:
        """The types within a row or a struct, if `first` is only the start of its values."""
        if isinstance(first, p.Items | p.Pair):
            return ()
        if isinstance(kind, ArrayOf):
            element = self.resolved(kind.element, scope)
            is_whole = _is_text(first) and isinstance(element, IntType)
            return repeat(
                element, 0 if is_whole else min(self._size(kind, scope) or 1, LARGEST_VALUE)
            )
        known = self._class_of(kind, scope)
        if not (known and known.defines) or known.kind or known.member(p.CONSTRUCTOR):
            return ()
        is_plain = _is_text(first) or isinstance(self.type_of(first, scope), IntType | Real)
        return [self.resolved(x.type, scope) for x in known.defines.fields] if is_plain else ()

    def _object(self, kind: Named, node: p.Items, scope: Scope) -> Value:
        known = self._class_of(kind, scope)
        if not known:
            return self.run(node, scope)
        if known.member(p.CONSTRUCTOR):
            return self.call(known, [Cell(self.run(item, scope)) for item in node.items], node)
        made, items = self.instance(known), deque(node.items)
        for name in takewhile(lambda name: items, list(made.cells)):
            item = self._braced(made.cells[name].type, items, scope)
            if isinstance(item, p.Pair):
                name, item = self.key(self.run(item.key, scope)), item.value
            field = made.cells[name].type if name in made.cells else None
            made.cells[name] = Cell(self.built(field, item, scope), field, item)
            if self._lacks_braces(made.cells[name], scope):
                return UNKNOWN
        return made

    def _blank(self, kind: Type | None, scope: Scope, at: Node, zeroed: bool) -> Value:
        self.steps -= 1  # So that nested sizes end.
        if self.steps < 0:
            raise StopError(at, Limit.STEPS)
        if isinstance(kind, ArrayOf):
            size, element = self._size(kind, scope), self.resolved(kind.element, scope)
            if size is None or size > LARGEST_VALUE:
                return UNKNOWN
            blanks = (self._blank(element, scope, at, zeroed) for _ in range(size))
            return Array([Cell(blank, element) for blank in blanks])
        if known := self._class_of(kind, scope):
            is_plain = not known.member(p.CONSTRUCTOR)
            return self.instance(known, zeroed=zeroed) if is_plain else self.call(known, [], at)
        if isinstance(kind, Named):
            name = at.name if isinstance(at, p.Declare) else kind.name
            return values.Text() if kind.name == "String" else Outside(name, kind.name)
        return self.converted(Int(0) if zeroed else UNDEFINED, kind) if kind else None

    def _class_of(self, kind: Type | None, scope: Scope) -> Scope | None:
        found = scope.find(kind.name) if isinstance(kind, Named) else None
        return found.value if found and isinstance(found.value, Scope) else None

    def instance(self, kind: Scope, *, zeroed: bool = True) -> Scope:
        """A new object with its fields, before any constructor has run."""
        made, lineage = Scope({}, kind.outer, None, kind), [kind]
        while lineage[0].kind:
            lineage.insert(0, lineage[0].kind)
        for field in (f for each in lineage if each.defines for f in each.defines.fields):
            made.cells[field.name] = self.declared(field, made, zeroed=zeroed)
        self.objects.append(made)
        return made

    def size_of(self, cell: Cell) -> int | None:
        """Its bytes. A pointer's size differs from chip to chip, and so is unknown."""
        value = cell.value
        if isinstance(value, Array) and isinstance(cell.type, ArrayOf):
            each = self.size_of(value.cells[0]) if value.cells else None
            return each and each * len(value.cells)
        kind = cell.type or (value.type if isinstance(value, Int) else value)
        return (kind.bits + 7) // 8 if isinstance(kind, IntType | Real) else None

    def type_of(self, node: Node | None, scope: Scope) -> Type | None:
        """The type of an expression of C, without running it."""
        self.steps -= 1
        match node:
            case p.Constant(value=Int(type=kind)) | p.Cast(type=kind):
                return self.resolved(kind, scope)
            case p.Constant(value=float()):
                return Real(64)
            case p.Name() if cell := scope.find(node.name):
                function = cell.value.functions[0] if isinstance(cell.value, Closure) else None
                return self.resolved(function.result if function else cell.type, scope)
            case p.Member() if owner := self._class_of(self.type_of(node.base, scope), scope):
                fields = {x.name: x.type for x in owner.defines.fields} if owner.defines else {}
                return self.resolved(fields.get(node.name), scope)
            case p.Index():
                row = self.type_of(node.base, scope)
                entry = row[0] if isinstance(row, ArrayOf | PointerTo) else None
                return self.resolved(entry, scope)
            case p.Call(function=part) | p.Assign(target=part):
                return self.type_of(part, scope)
            case p.Unary(op=op) | p.Binary(op=op) if op is Op.NOT or op in numbers.COMPARISONS:
                return BOOL
            case p.Unary(operand=part) | p.Binary(op=Op.LEFT | Op.RIGHT, left=part):
                return common_type(self.type_of(part, scope), numbers.INT)
            case p.Binary(left=one, right=other) | p.If(then=one, otherwise=other):
                return common_type(self.type_of(one, scope), self.type_of(other, scope))
        return None


def common_type(one: Type | None, other: Type | None) -> Type | None:
    if isinstance(one, IntType) and isinstance(other, IntType):
        return numbers.common_type(one, other)
    return max((each for each in (one, other) if isinstance(each, Real)), default=None)


def _as_whole(value: Value, kind: IntType) -> Value:
    if isinstance(value, Outside):
        return value  # It may yet name a pin.
    if isinstance(value, float | Array) and kind is BOOL:
        return values.flag(value != 0)
    number = Int(int(value)) if isinstance(value, float) else UNKNOWN
    result = numbers.cast(number, kind)
    return result if result.value == number.value else numbers.cast(UNKNOWN, kind)


def _as_pointer(value: Value, kind: PointerTo) -> Value:
    """Memory is kept by entries, not by bytes, so it cannot be read as another type."""
    if isinstance(value, Array) and value.cells and isinstance(target := kind.target, IntType):
        held = value.cells[0].type or target
        is_alike = isinstance(held, IntType) and held.bits == target.bits
        if not is_alike or (held != target and any((whole(v) or 0) >> 7 for v in value.values)):
            return UNKNOWN
    if address := whole(value):
        return Outside(f"*{address:#x}", "")
    return str(value) if isinstance(value, str) else value


def _is_text(node: Node) -> bool:
    return isinstance(node, p.Constant) and isinstance(node.value, str)


def _refill(cell: Cell, value: Value, source: Node | None, bits: dict[int, Node] | None) -> None:
    cell.value, cell.source, cell.bit_sources = value, source, bits


def _char(letter: str) -> Int:
    return numbers.cast(Int(ord(letter)), CHAR)
