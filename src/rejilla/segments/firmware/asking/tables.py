"""Tables as questions: entry n is what is asked for n, with no code that sends it."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.naming import families
from rejilla.segments.firmware.asking.questions import TEXTS, Question, Role, Way
from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Ask, Bench
from rejilla.segments.firmware.running.frames import Key, Turn, levels_of
from rejilla.segments.firmware.running.values import Array, Cell, Scope, Value, whole
from rejilla.segments.firmware.source import Span

ENTRIES = "entries"  # A table's one channel.
FEWEST, MOST = 7, 300  # Entries. A longer list is no table of digits or characters.
MOST_PATTERNS = 20  # A circuit with more holds other things than digits.
MOST_OBJECTS = 8


@dataclass(frozen=True, eq=False)
class Entries(Question):
    variable: str
    turns: Mapping[Key, Turn]

    def ways(self, bench: Bench) -> Sequence[Way]:
        return [self.turns.get]

    def key_sets(self, rules: p.Rules) -> Sequence[Sequence[Key]]:
        return [sorted(key for key in self.turns if isinstance(key, int)), TEXTS]

    @property
    def callees(self) -> set[str]:
        return {self.variable}


def tables_of(bench: Bench) -> Iterator[Entries]:
    """The tables that variables hold once the program is ready, then those written elsewhere."""
    held = set[Node]()
    for scope in _scopes(bench):
        yield from _held_in(scope, held)
    yield from _with_definitions(_written_tables(bench, held), bench.machine.globals)
    yield from _filled_tables(bench, held)
    for circuit in {each.name: each for each in bench.program.circuits}.values():
        if len(patterns := _patterns_in(circuit)) < MOST_PATTERNS:
            yield from _table(circuit.name, "", dict(enumerate(patterns)), Role.WRITTEN)


def _scopes(bench: Bench) -> Iterator[Scope]:
    """The global variables, the first objects, the modules and the classes."""
    machine = bench.machine
    yield from [machine.globals, *bench.objects[:MOST_OBJECTS]]
    yield from (x.value for x in machine.statics.cells.values() if isinstance(x.value, Scope))
    values = [cell.value for cell in machine.globals.cells.values()]
    yield from (each for each in values if isinstance(each, Scope) and each.defines)


def _held_in(scope: Scope, held: set[Node]) -> Iterator[Entries]:
    """The code of each table is added to `held`, so that none is given twice."""
    cells = [(str(name), cell) for name, cell in scope.cells.items() if cell.source]
    for name, cell in cells:
        if cell.source not in held and (found := list(_tables(name, cell, Role.TABLE))):
            held.update(cell.source.walk() if cell.source else ())
            held.update(node for t in found for x in t.turns.values() for node in x.seen)
            yield from _with_definitions(found, scope)
    for stem, members in families(cells):
        yield from _table(stem, stem, _keyed(members), Role.TABLE)


def _with_definitions(tables: Iterable[Entries], scope: Scope) -> Iterator[Entries]:
    """The code of an entry includes that of the variables which it names."""
    for table in tables:
        for turn in table.turns.values():
            cells = (scope.find(node.name) for node in turn.seen if isinstance(node, p.Name))
            turn.seen |= {cell.source for cell in cells if cell and cell.source}
        yield table


def _patterns_in(circuit: Node) -> list[Cell]:
    """Its constants of seven or eight bits, as they are written."""
    constants = {
        n.at: n for n in circuit.walk() if isinstance(n, p.Constant) and n.at.end > n.at.start
    }
    return [
        Cell(node.value, None, node)
        for _, node in sorted(constants.items())
        if isinstance(node.value, Int) and node.value.type and node.value.type.bits in (7, 8)
    ]


def _written_tables(bench: Bench, held: set[Node]) -> Iterator[Entries]:
    """Lists that are local or not followed, and those whose declared type spoils them."""
    spoilt = {loss.declared for loss in bench.machine.losses}
    for node in bench.program.nodes:
        if isinstance(node, p.Declare) and node in spoilt and node.value:
            yield from _evaluated(bench, node.name, _as_meant(node.value), Role.WRITTEN)
        literal = node.value if isinstance(node, p.Declare | p.Assign) else node
        if literal and literal not in held and _is_long(literal):
            held.update(literal.walk())
            name = p.root_name(node.target if isinstance(node, p.Assign) else node)
            declared = _evaluated(bench, name, node) if isinstance(node, p.Declare) else []
            yield from declared or _evaluated(bench, name, literal)


def _filled_tables(bench: Bench, held: set[Node]) -> Iterator[Entries]:
    """Lists that are filled entry by entry, in code that did not run or through a pointer."""
    filled: dict[str, dict[Key, Cell]] = {}
    for node in bench.program.nodes:
        match node:
            case p.Assign(target=p.Index(index=p.Constant(value=Int() as key)), op=None):
                if isinstance(node.value, p.Constant) and isinstance(node.value.value, Int):
                    cells = filled.setdefault(p.root_name(node.target), {})
                    cells.setdefault(key.value, Cell(node.value.value, None, node))
    for name, cells in filled.items():
        if not any(cell.source in held for cell in cells.values()):
            yield from _table(("filled", name), name, cells, Role.TABLE)


def _as_meant(node: Node) -> Node:
    """A list in which each number that has only the digits 0 and 1 is read as binary."""
    if isinstance(node, p.Constant) and (value := whole(node.value)) and value > 255:
        bits = next((d for d in (f"{value:o}", str(value)) if not d.strip("01")), None)
        return p.Constant(node.at, Int(int(bits, 2))) if bits else node
    return node.with_children(_as_meant) if isinstance(node, p.Items) else node


def _is_long(node: Node) -> bool:
    match node:
        case p.Call(function=p.Name(name="$bytes")):
            return True
        case p.Items(items=items) | p.Pairs(pairs=items):
            return FEWEST <= len(items) <= MOST
    return False


def _evaluated(bench: Bench, name: str, node: Node, role: Role = Role.TABLE) -> list[Entries]:
    def work(found: list[Entries], ask: Ask) -> Value:
        scope = Scope({}, ask.machine.globals)
        if isinstance(node, p.Declare):
            cell = ask.machine.declared(node, scope, zeroed=True)
        else:
            cell = Cell(ask.machine.run(node, scope), None, node)
        found += _tables(name, cell, role)
        return None

    bench.ask(partial(work, found := list[Entries]()), node)
    return found


def _tables(name: str, cell: Cell, role: Role, depth: int = 0) -> Iterator[Entries]:
    """The table in a cell; or, if it has only a few entries, the tables in those."""
    entries = _entries(cell.value)
    if cell.source and len(entries) >= FEWEST:
        implied = p.Block(Span(cell.source.at.end, cell.source.at.end))  # What C fills with zeros.
        filled = {k: Cell(c.value, c.type, c.source or implied) for k, c in entries.items()}
        yield from _table((role, cell.source.at.start, name), name, filled, role)
    elif depth < 2:
        for entry in entries.values():
            yield from _tables(name, entry, role, depth + 1)


def _entries(value: Value) -> dict[Key, Cell]:
    match value:
        case Array() if len(value.cells) <= MOST:
            pairs = [cell.value.cells for cell in value.cells if isinstance(cell.value, Array)]
            if pairs and all(len(pair) == 2 and _is_key(pair[0].value) for pair in pairs):
                keyed = {_key(pair[0].value): pair[1] for pair in pairs}
                if len(keyed) == len(value.cells):
                    return keyed
            return dict(enumerate(value.cells))
        case Scope(kind=None, defines=None, outer=None) if len(value.cells) <= MOST:
            cells = {key: cell for key, cell in value.cells.items() if isinstance(key, Key)}
            named = families((key, cell) for key, cell in cells.items() if isinstance(key, str))
            return next((_keyed(some) for _, some in named if "1" not in cells), cells)
    return {}


def _keyed(cells: Mapping[int, Cell]) -> dict[Key, Cell]:
    """The same cells, in the type of a table's."""
    return dict(cells.items())


def _is_key(value: Value) -> bool:
    return isinstance(value, str) or (isinstance(value, Int) and not value.unknown)


def _key(value: Value) -> Key:
    return value.value if isinstance(value, Int) else str(value)


def _table(
    name: Hashable, variable: str, entries: Mapping[Key, Cell], role: Role
) -> Iterator[Entries]:
    turns = {key: _turn(cell, cell.source) for key, cell in entries.items() if cell.source}
    frames = (turn.frames[ENTRIES][0] for turn in turns.values())
    if sum(any(level.bit is not None for level in f.values()) for f in frames) >= FEWEST:
        first = min(cell.source.at for cell in entries.values() if cell.source)
        yield Entries(("table", name), first, role, variable, turns)


def _turn(cell: Cell, source: Node) -> Turn:
    levels = levels_of(cell.value, source)
    writers = {level.writer for level in levels.values()}
    return Turn({ENTRIES: [levels]}, {node for each in {source, *writers} for node in each.walk()})
