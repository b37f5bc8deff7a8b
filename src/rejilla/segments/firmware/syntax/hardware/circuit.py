"""Circuits: the part of a design that shows a subject, as a function that can be run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import UNDEFINED, UNKNOWN, Int, IntType, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import Span
from rejilla.segments.firmware.syntax.hardware.design import PASSES, Process, SignalRole, Timing
from rejilla.segments.firmware.syntax.hardware.graph import (
    CLOCK,
    ENABLE,
    LOW,
    RESET,
    SEGMENT_BITS,
    Graph,
    Piece,
    Write,
    closure,
    pruned,
)
from rejilla.segments.firmware.syntax.hardware.terms import BIT, number

MOST_ROUNDS = 8  # Edges of the clock, or stages of a loop, between a digit and its segments.
_DIGIT, _QUEUE, _STARTED = "$digit", "$queue", "$started"


def _queued(node: p.Assign) -> Node:
    """A late assignment computes its value and its indexes now, and joins a chain of calls."""
    at, now = Span(node.at.start, node.at.start), list[Node]()

    def computed(value: Node) -> Node:
        now.append(p.Declare(at, f"${len(now)}", None, value))
        return p.Name(value.at, f"${len(now) - 1}")

    def fixed(target: Node) -> Node:
        base = target.base if isinstance(target, p.Index | p.Bits) else None
        return target.with_children(lambda part: fixed(part) if part is base else computed(part))

    assign = p.Assign(node.at, fixed(node.target), computed(node.value))
    later = p.Function(at, "", (), p.Block(at, (p.Call(at, computed(p.Name(at, _QUEUE))), assign)))
    return p.Block(at, (*now, p.Assign(at, p.Name(at, _QUEUE), later)), scoped=True)


class Circuit:
    """The part of a design that shows a subject, whose pieces come with the lowest first."""

    def __init__(self, graph: Graph, subject: tuple[Piece, ...], place: Span) -> None:
        self.graph, self.subject, self.place, self.signals = graph, subject, place, graph.signals
        self.at, self.cut = Span(place.start, place.start), {piece.name for piece in subject}
        self.state = self._state()
        self.reached = closure(self.cut, graph.users, self.state) - self.state
        shown = self._shown()
        self.shown = [name for name in self.signals if name in shown]

    def _state(self) -> set[str]:
        """The registers that feed themselves, but for those that hold the subject's segments."""
        graph = self.graph
        users = (user for name in self.cut for user in graph.users[name])
        decoded = {user for user in users if self._bits(user) >= SEGMENT_BITS}
        registers = {name for name in graph.cyclic if Timing.CLOCKED in graph.timings(name)}
        return registers - decoded - self.cut

    def _shown(self) -> set[str]:
        """The signals that the subject reaches, and the outputs that it should have reached."""
        roles = {name: self.graph.role(name) for name in self.signals if name not in self.cut}
        outputs = {name for name in roles if roles[name] is SignalRole.OUTPUT}
        inner = {name for name in roles if roles[name] is SignalRole.INNER}
        shown = (outputs | inner) & self.reached
        singles = {name for name in outputs if self.signals[name].shape.bits == 1}
        if len(singles & shown) in (SEGMENT_BITS - 2, SEGMENT_BITS - 1):  # An equation may be lost.
            shown |= {name for name in singles if not self.graph.needs[name]}
        return shown if shown & outputs else shown | set(filter(self._is_undriven_display, outputs))

    def _is_undriven_display(self, name: str) -> bool:
        signal, graph = self.signals[name], self.graph
        is_undriven = not (graph.drivers[name] or signal.foreign)
        is_a_display = signal.shape.bits in (SEGMENT_BITS, SEGMENT_BITS + 1)
        return is_undriven and is_a_display and graph.role(name) is SignalRole.OUTPUT

    def _bits(self, name: str) -> int:
        """Its width, or that of what it is given if it is too narrow for that."""
        return max(self.signals[name].shape.bits, self.signals[name].wanted)

    def has_segments(self) -> bool:
        return sum(map(self._bits, self.shown)) >= SEGMENT_BITS

    def rank(self) -> tuple[bool, int]:
        """First come those that are as wide as a digit, and whose subject is in no instance."""
        widths = [*map(self._bits, self.shown)]
        is_digit = not {SEGMENT_BITS, SEGMENT_BITS + 1}.isdisjoint([*widths, widths.count(1)])
        return not is_digit, self.signals[self.subject[0].name].home.count(".")

    def namesakes(self) -> Iterator[p.Function]:
        graph, at, first = self.graph, self.at, self.signals[self.subject[0].name]
        held, unknown, driven = self._divided()
        declares = [each.declare for name, each in self.signals.items() if name in driven]
        declares = [replace(d, static=True) if isinstance(d, p.Declare) else d for d in declares]
        settle, reports = _Settling(graph, driven, at).block(), list(map(self._report, self.shown))
        width = sum(piece.width for piece in self.subject)
        parameter = p.Declare(first.declare.at, _DIGIT, IntType(width))
        for way in self._ways(held, width):
            levels = dict.fromkeys(unknown, UNKNOWN) | {n: Int(way.get(n, 0)) for n in held}
            holds = [self._holding(name, levels[name]) for name in sorted(levels)]
            start = self._once(graph.started(driven), way, settle, driven)
            for order in dict.fromkeys([self.subject, self.subject[::-1]]):
                body = (*holds, *declares, *self._giving(order), *start, settle, *reports)
                name, block = self._name(width), p.Block(at, body)
                yield p.Function(self.place, name, (parameter,), block, owner=self._owner())

    def _owner(self) -> str:
        is_given = all(self.graph.role(name) is SignalRole.INPUT for name in self.cut)
        return self.graph.design.unit.name if is_given else ""

    def _name(self, width: int) -> str:
        name, lowest, _ = self.subject[0]
        label = ",".join(dict.fromkeys(piece.name for piece in self.subject[::-1]))
        is_slice = label == name and width < self.signals[name].shape.bits
        bounds = f"[{lowest + width - 1}:{lowest}]" if is_slice else ""
        return f"{self.graph.design.unit.name}.{label}{bounds}".lstrip(".")

    def _divided(self) -> tuple[set[str], set[str], set[str]]:
        """The names that the circuit needs: those that are held, unknown, and driven."""
        graph = self.graph
        unknown = graph.clashing | {w.piece.name for w in graph.writes if self._sleeps(w)}
        needed = closure({*self.shown, *self.cut}, graph.needs, self.state | self.cut | unknown)
        held = needed & self.state | {
            name for name in needed if graph.role(name) is SignalRole.INPUT
        }
        for name in needed:
            signal = self.signals[name]
            is_unseen = (signal.foreign or signal.undeclared) and not graph.drivers[name]
            held |= {name} if is_unseen else set()
            if (name in held and signal.shape.unpacked) or (
                is_unseen and self._bits(name) >= SEGMENT_BITS
            ):
                unknown.add(name)  # It may be a pattern.
        unknown = unknown & needed - self.cut
        return held - unknown | self.cut, unknown, needed - held - unknown - self.cut

    def _sleeps(self, write: Write) -> bool:
        """What the subject never wakes follows it on a chip, but not in a simulator."""
        wakes_on = write.process.wakes_on
        if write.process.timing is Timing.ONCE:
            return any(map(self._is_given, write.reads))
        if write.process.timing is Timing.CLOCKED:  # By edges of the digit, and no clock's.
            whole = (Piece(name, 0, self.signals[name].shape.bits) for name in wakes_on)
            return bool(wakes_on) and all(each in self.subject for each in whole)
        if not wakes_on:
            return False
        drivers = {n: [w.process for w in self.graph.drivers[n]] for n in wakes_on & self.reached}
        is_woken = any(name in self.cut or write.process not in drivers[name] for name in drivers)
        own = (
            w for name in self.cut for w in self.graph.drivers[name] if w.process is write.process
        )
        is_woken |= any(each.assign not in self.graph.design.late for each in own)
        is_reached = write.piece.name in self.reached
        return is_reached and not is_woken and not any(map(CLOCK.search, wakes_on))

    def _is_given(self, piece: Piece) -> bool:
        return piece.name in self.cut and self.graph.role(piece.name) is SignalRole.INPUT

    def _ways(self, held: set[str], width: int) -> list[dict[str, int]]:
        """Levels for what is held. Names such as `en` and `rst_n` suggest those that come first."""
        is_whole = width >= sum(self.signals[name].shape.bits for name in self.cut)
        names = sorted(held - self.cut if is_whole else held)
        named = {n: -(bool(ENABLE.search(n)) != bool(LOW.search(n))) for n in names}
        ways = [
            named,
            dict.fromkeys(names, 0),
            dict.fromkeys(names, -1),
            {name: -(not ENABLE.search(name) and not RESET.search(name)) for name in names},
            named | {name: 1 for name in names if name in self.state and self._bits(name) > 1},
        ]
        return [way for place, way in enumerate(ways) if way not in ways[:place]]

    def _holding(self, name: str, level: Int) -> Node:
        shape, at = self.signals[name].shape, self.signals[name].declare.at
        return p.Declare(at, name, shape.declared(), shape.filled(self.at, level))

    def _giving(self, order: Sequence[Piece]) -> Iterator[Node]:
        at = self.at
        for place, (name, lowest, width) in enumerate(order):
            value = p.Bits(at, p.Name(at, _DIGIT), number(at, place).node, width)
            yield p.Assign(at, p.Bits(at, p.Name(at, name), number(at, lowest).node, width), value)

    def _once(
        self, initial: list[Node], way: Mapping[str, int], settle: Node, driven: set[str]
    ) -> list[Node]:
        """Before the first digit come the `initial` blocks, and a reset of any registers."""
        at, started = self.at, p.Name(self.at, _STARTED)
        resets = [p.Name(at, name) for name in way if RESET.search(name)]
        flips = [p.Assign(at, name, p.Unary(at, Op.INVERT, name)) for name in resets]
        if flips and any(Timing.CLOCKED in self.graph.timings(name) for name in driven):
            initial = [*initial, *flips, settle, *flips]
        first = p.Block(at, (p.Assign(at, started, number(at, 1).node), *initial))
        return [
            p.Declare(at, _STARTED, BIT.type, static=True),
            p.If(at, started, p.Block(at), first),
        ]

    def _report(self, name: str) -> Node:
        at, is_array = self.at, self.signals[name].shape.unpacked
        callee = (
            p.OUTPUT if self.graph.role(name) is SignalRole.OUTPUT and not is_array else p.SIGNAL
        )
        return p.Call(
            at, p.Name(at, callee), (p.Constant(at, name), p.Address(at, p.Name(at, name)))
        )


class _Settling:
    """How some signals come to rest: the logic, then edges of the clock, each with the logic."""

    def __init__(self, graph: Graph, driven: set[str], at: Span) -> None:
        self.graph, self.driven, self.at, self.late = graph, driven, at, graph.design.late
        self.writes = defaultdict[Process, list[Write]](list)
        for write in (write for write in graph.writes if write.piece.name in driven):
            self.writes[write.process].append(write)

    def block(self) -> Node:
        at, logic = self.at, self._logic()
        clocked = [each for each in self.writes if each.timing is Timing.CLOCKED]
        registers = {write.piece.name for each in clocked for write in self.writes[each]}
        tick = p.Block(at, (self._run(clocked, queued=True), *logic) if clocked else tuple(logic))
        return p.Block(
            at, (*logic, *[tick] * min(len(registers), MOST_ROUNDS), *self._steady(tick))
        )

    def _logic(self) -> list[Node]:
        """Each process after those that it reads; or, if they form a loop, all many times."""
        needs = {x: self._sources(x) for x in self.writes if x.timing is Timing.ALWAYS}
        try:
            order, passes = list(TopologicalSorter(needs).static_order()), 1
        except CycleError:
            order, passes = list(needs), min(len(needs), MOST_ROUNDS) + PASSES - 1
        return [self._run([each], queued=self._races(each)) for each in order] * passes

    def _sources(self, process: Process) -> list[Process]:
        """It reads its own late assignments when it runs again, and the others at once."""
        reads = {x for write in self.writes[process] for x in write.reads if x.name in self.driven}
        writes = (
            w for x in sorted(reads) for w in self.graph.drivers[x.name] if w.piece.overlaps(x)
        )
        sources = (w.process for w in writes if w.process is not process or w.assign in self.late)
        return [each for each in dict.fromkeys(sources) if each.timing is Timing.ALWAYS]

    def _races(self, process: Process) -> bool:
        """Whether it matters that some of its assignments are late."""
        writes = self.writes[process]
        touched = {piece.name for write in writes for piece in write.reads}
        touched |= {write.piece.name for write in writes if write.assign not in self.late}
        return any(write.assign in self.late and write.piece.name in touched for write in writes)

    def _run(self, processes: Sequence[Process], *, queued: bool) -> Node:
        at, assigns = self.at, (write.assign for each in processes for write in self.writes[each])
        kept = {each: _queued(each) if queued and each in self.late else each for each in assigns}
        bodies = tuple(filter(None, (pruned(each.body, kept) for each in processes)))
        if not queued:
            return p.Block(at, bodies)
        empty = p.Declare(at, _QUEUE, None, p.Function(at, "", (), p.Block(at)))
        return p.Block(at, (empty, *bodies, p.Call(at, p.Name(at, _QUEUE))), scoped=True)

    def _steady(self, tick: Node) -> list[Node]:
        """What has a first value and feeds itself may never come to rest, and is then unknown."""
        at, before, after = self.at, list[Node](), list[Node]()
        for name in sorted(self.driven & self.graph.cyclic):
            signal, now, old = self.graph.signals[name], p.Name(at, name), p.Name(at, f"{name}'")
            values = [x.value for x in signal.declare.children if isinstance(x, p.Constant)]
            has_first = values != [UNDEFINED] or Timing.ONCE in self.graph.timings(name)
            if has_first and not signal.shape.unpacked:
                forget = p.Assign(at, now, p.Constant(at, UNKNOWN))
                before.append(p.Declare(at, old.name, None, now))
                after.append(p.If(at, p.Binary(at, Op.UNEQUAL, old, now), forget))
        return [*before, tick, *after] if before else []
