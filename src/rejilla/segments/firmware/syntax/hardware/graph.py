"""What depends on what in a design, and so which bits may be a digit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import MOST_NODES, MOST_SIGNALS
from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import Span
from rejilla.segments.firmware.syntax.hardware.design import (
    PASSES,
    Design,
    Process,
    SignalRole,
    Timing,
)
from rejilla.segments.firmware.syntax.hardware.terms import BIT, NotModelledError, is_wiring

DIGIT_BITS, SEGMENT_BITS = 4, 7
MANY_USES = 6  # Fewer choices on a signal make a multiplexer, and no font.
RESET, CLOCK = re.compile(r"(?i)rst|reset|clr|clear"), re.compile(r"(?i)cl(oc)?k")
ENABLE = re.compile(r"(?i)(\b|_)n?(en|ena|enb|[co]e|on)n?(\b|_)|enable|valid|load|tick")
LOW = re.compile(r"(?i)((\w\w)_[nbl]|(rst|reset|clr)[nb])(_i)?$|\bn_?(rst|res|en)|\b(lt|r?bi)$")
_BRANCHES = (p.If, p.Switch, p.Arm, p.Block)


class Piece(NamedTuple):
    name: str
    lowest: int
    width: int

    def overlaps(self, other: "Piece") -> bool:
        return self.name == other.name and -self.width < self.lowest - other.lowest < other.width


class Write(NamedTuple):
    """An assignment, the bits that it may change, and those that it or the tests above it read."""

    assign: p.Assign
    piece: Piece
    reads: list[Piece]
    process: Process


def closure(start: set[str], edges: Mapping[str, set[str]], stop: Iterable[str] = ()) -> set[str]:
    """The names that these lead to, themselves included, going no further than any in `stop`."""
    found, pending, ends = set(start), list(start), set(stop)
    while pending:
        if (name := pending.pop()) not in ends:
            pending += (new := edges[name] - found)
            found |= new
    return found


class Graph:
    """What depends on what in a design, and so which bits may be a digit."""

    def __init__(self, design: Design) -> None:
        self.design, self.signals, self._visits = design, design.signals, 0
        self.writes = [w for each in design.processes for w in self._writes(each.body, [], each)]
        self.drivers = defaultdict[str, list[Write]](list)
        self.needs, self.users = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for write in self.writes:
            self.drivers[write.piece.name].append(write)
            self.needs[write.piece.name] |= {piece.name for piece in write.reads}
        for name, signal in self.signals.items():
            self.needs[name] |= {piece.name for piece in self.pieces(signal.declare)}
            for needed in self.needs[name]:
                self.users[needed].add(name)

    def pieces(self, node: Node) -> list[Piece]:
        """The bits of signals that a node names."""
        self._visits += 1  # A few nested repetitions can stand for any number of nodes.
        if self._visits > MOST_NODES:
            raise NotModelledError
        match node:
            case p.Constant():
                return []
            case p.Name(name=name) if name in self.signals:
                return [Piece(name, 0, self.signals[name].shape.bits)]
            case p.Bits(base=p.Name(), lowest=p.Constant(value=Int(value=lowest))):
                return [Piece(each.name, lowest, node.width) for each in self.pieces(node.base)]
            case p.Index(base=p.Name(name=name), index=p.Constant(value=Int(value=place))):
                bits = (self.signals[name].shape.element or BIT).bits if name in self.signals else 0
                return [Piece(name, place * bits, bits)] if bits else []
        return [piece for child in node.children for piece in self.pieces(child)]

    def _writes(self, node: Node, tests: list[Piece], process: Process) -> Iterator[Write]:
        match node:
            case p.Assign():
                target, *indexes = self.pieces(node.target)
                yield Write(node, target, tests + indexes + self.pieces(node.value), process)
            case p.If():
                tests = list({*tests, *self.pieces(node.test)})
            case p.Switch():
                labels = (label for arm in node.arms for label in arm.labels)
                tests = list(set(tests).union(*map(self.pieces, (node.subject, *labels))))
        for child in node.children if isinstance(node, _BRANCHES) else ():
            yield from self._writes(child, tests, process)

    def role(self, name: str) -> SignalRole:
        """In a fragment, what nothing drives is an input, and what is driven an output."""
        signal = self.signals[name]
        if signal.home and signal.role in (SignalRole.INPUT, SignalRole.OUTPUT):
            return SignalRole.INNER
        if self.design.ports or signal.role is not SignalRole.INNER or signal.shape.unpacked:
            return signal.role
        if not self.drivers[name]:
            return SignalRole.INPUT
        return (
            SignalRole.OUTPUT
            if signal.undeclared or self.users[name] <= {name}
            else SignalRole.INNER
        )

    def timings(self, name: str) -> set[Timing]:
        return {write.process.timing for write in self.drivers[name]}

    @cached_property
    def cyclic(self) -> set[str]:
        return {name for name in self.signals if name in closure(self.needs[name], self.needs)}

    @cached_property
    def clashing(self) -> set[str]:
        """The signals of which two processes drive the same bit."""
        found = set[str]()
        for name, writes in self.drivers.items():
            owners = {(w.piece, w.process) for w in writes if w.process.timing is not Timing.ONCE}
            pairs = combinations(owners, 2)
            if len(owners) > MOST_SIGNALS or any(
                x is not y and a.overlaps(b) for (a, x), (b, y) in pairs
            ):
                found.add(name)
        return found

    def tables(self) -> dict[str, Node]:
        """The unit's own constants, functions and filled arrays, for a reader of bare tables."""
        own = {name: each for name, each in self.signals.items() if not each.home}
        names = {name for name, each in own.items() if each.role is SignalRole.CONSTANT}
        names |= {n for n in own if own[n].shape.unpacked and self.timings(n) <= {Timing.ONCE}}
        names = closure(names, self.needs)
        nodes: dict[str, Node] = {n: s.declare for n, s in self.signals.items() if n in names}
        return nodes | {str(each.at): each for each in self.started(names)}

    def started(self, names: set[str]) -> list[Node]:
        writes = {w.assign: w for name in names for w in self.drivers[name]}
        once = (each.body for each in self.design.processes if each.timing is Timing.ONCE)
        return [node for body in once if (node := pruned(body, {a: a for a in writes}))]

    def subjects(self) -> dict[tuple[Piece, ...], Span]:
        """Each subject, with the place that selects on it."""
        if len(self.signals) > MOST_SIGNALS:
            raise NotModelledError
        weights, places = self._uses()
        words = [piece for piece in weights if piece.width > 1 and weights[piece] >= MANY_USES]
        found: dict[tuple[Piece, ...], Span] = {(piece,): places[piece] for piece in words}
        for group in (group for row in self._rows(weights) for group in _heaviest(row, weights)):
            if not any(map(group[0].overlaps, words)):
                found[group] = min(places[bit] for bit in group if bit in places)
        return found

    def _uses(self) -> tuple[Counter[Piece], dict[Piece, Span]]:
        """How many choices depend on each piece, and the first place where one does."""
        weights, places = Counter[Piece](), dict[Piece, Span]()
        uses = [(x, count, at) for node, count, at in self.design.uses for x in self.pieces(node)]
        for write in (write for write in self.writes if not self._copied(write.piece)):
            uses += [(bit, 1, write.assign.at) for bit in write.reads if bit.width == 1]
        for piece, count, at in uses:
            for origin in filter(self._may_be_digit, self._origins(piece)):
                weights[origin] += count
                places.setdefault(origin, at)
        return weights, places

    def _may_be_digit(self, piece: Piece) -> bool:
        signal, controls = self.signals[piece.name], (RESET, CLOCK, ENABLE, LOW)
        is_control = signal.shape.bits == 1 and any(each.search(piece.name) for each in controls)
        return not (signal.role is SignalRole.CONSTANT or signal.shape.unpacked or is_control)

    def _copied(self, piece: Piece) -> list[Piece]:
        """The digit or the bits of its own unit that a piece is wired to. A bit may be inverted."""
        write = self.drivers[piece.name][0] if len(self.drivers[piece.name]) == 1 else None
        if not write or write.piece != piece or write.process.timing is not Timing.ALWAYS:
            return []
        value, sources, home = write.assign.value, write.reads, self.signals[piece.name].home
        value = value.operand if piece.width == 1 and isinstance(value, p.Unary) else value
        is_near = all(self.signals[each.name].home == home for each in sources)
        if not (is_near and is_wiring(value) and sources == self.pieces(value)):
            return []
        if [each.width for each in sources] == [1] * piece.width:
            return sources
        least = min(piece.width, DIGIT_BITS)
        return [each for each in sources if 1 < least <= each.width <= 2 * DIGIT_BITS]

    def _origins(self, piece: Piece, depth: int = PASSES) -> list[Piece]:
        sources = self._copied(piece) if depth else []
        return [each for source in sources for each in self._origins(source, depth - 1)] or [piece]

    def _rows(self, weights: Counter[Piece]) -> Iterable[list[Piece]]:
        """Neighbouring bits, the lowest first: those of a vector, or the single ones of a unit."""
        rows, read = defaultdict[str, list[Piece]](list), {x.name for x in weights if x.width == 1}
        for name, signal in self.signals.items():
            is_register = name in read and Timing.CLOCKED in self.timings(name)
            if signal.shape.bits > 1 and name in read:
                rows[name] = [Piece(name, bit, 1) for bit in range(signal.shape.bits)]
            elif signal.shape.bits == 1 and self._may_be_digit(Piece(name, 0, 1)):
                is_source = is_register or SignalRole.INPUT in (signal.role, self.role(name))
                rows[signal.home][:0] = [Piece(name, 0, 1)] if is_source else []
        return rows.values()


def _heaviest(row: list[Piece], weights: Counter[Piece]) -> Iterator[tuple[Piece, ...]]:
    """Runs of four bits that equations read many times. A slip may leave one of them out."""
    runs = [tuple(row[n : n + DIGIT_BITS]) for n in range(max(1, len(row) - DIGIT_BITS + 1))]
    totals, used = {run: sum(weights[bit] for bit in run) for run in runs}, set[Piece]()
    for run in sorted(runs, key=lambda run: -totals[run]):
        is_read = sum(bit in weights for bit in run) >= DIGIT_BITS - 1
        if is_read and totals[run] >= 2 * MANY_USES and used.isdisjoint(run):
            used.update(run)
            yield run


def pruned(node: Node, kept: Mapping[p.Assign, Node]) -> Node | None:
    """A statement with only some of its assignments, each as it is mapped; None if it has none."""
    if not isinstance(node, _BRANCHES):
        return kept.get(node) if isinstance(node, p.Assign) else None
    match node:
        case p.If():
            parts: Sequence[Node] = node.children[1:]
        case p.Switch():
            parts = node.arms
        case _:
            parts = [node.body] if isinstance(node, p.Arm) else node.children
    new = {part: pruned(part, kept) for part in parts}
    if not any(new.values()):
        return None

    def changed(old: Node) -> Node:
        empty = p.Block(old.at)
        return new.get(old, old) or (replace(old, body=empty) if isinstance(old, p.Arm) else empty)

    return node if all(old is new[old] for old in new) else node.with_children(changed)
