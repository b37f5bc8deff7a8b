"""A program on a board: first it runs by itself, and then it can be asked things, one at a time.

It is *ready* when it first comes to an endless loop, or else when it ends. Each ask starts from
there, with nothing on the pins.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

from rejilla.segments.firmware import limits
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.limits import Budget, Limit
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.board import REPEATED_ENTRY, Board
from rejilla.segments.firmware.running.evaluate import Machine
from rejilla.segments.firmware.running.frames import PINS, Turn, channels_of, look_of, with_glow
from rejilla.segments.firmware.running.memory import CrashError, MisuseError, StopError
from rejilla.segments.firmware.running.outputs import CALLS, Levels, LineKind, Outputs, Sent
from rejilla.segments.firmware.running.values import Array, Cell, Closure, Scope, Value, key_of
from rejilla.segments.font import SEGMENTS

QUIET_STEPS = 3000  # A run ends when nothing new has happened for so long, and for as long again.
QUIET_READS = 16  # And its inputs have been read so many times.
LONG_LAP, SEEN_AGAIN = 500, 4  # Or after so many old pauses, in a long lap that repeats.
_HANDLER = re.compile(r"(?i)isr|irq|interrupt|vect|handler|callback|event|timer|^int")
MOST_PINS, MOST_WRITES = 256, 1000  # Before the first pause.
MOST_CALLED = 12
MOMENTS_OF_VALUES = 120
PAUSES_AN_ASK = 80
STEPS_TO_DEFINE = 2000  # For each statement that is left when a run's steps are used up.


class Moment(NamedTuple):
    """A pause of the run. `seen` is the code that ran since the one before."""

    levels: Levels
    sent: Sent
    at: Node
    seen: set[Node]
    exact: bool
    step: int
    unlatched: Node | None


@dataclass
class Request:
    """The run came to watched code with these values. `moment` is the next one's place."""

    values: tuple[Value, ...]
    this: Scope | None
    before: Levels
    moment: int
    exact: bool
    step: int
    after: Levels = field(default_factory=dict)


class Overrun(NamedTuple):
    """The run's first read past a table. It is sure unless made-up inputs led to it."""

    node: Node
    moment: int
    is_sure: bool


class Watch(NamedTuple):
    name: Hashable
    node: Node
    read: Callable[[Machine, Scope], tuple[Value, ...]]


class _EnoughError(Exception):
    """The run or the ask has shown all that it will."""


class Bench:
    def __init__(
        self, program: p.Program, budget: Budget, watches: Iterable[Watch], steps: int
    ) -> None:
        """Run the program until it is ready, and on for `steps` in all at the most."""
        self.program, self.budget, self.board = program, budget, Board(program)
        self.machine, self.moments = self.board.machine, list[Moment]()
        self.requests: dict[Hashable, list[Request]] = {}
        self.stops: list[StopError] = []
        self.limits: dict[Limit, Node] = {}
        self.overrun: Overrun | None = None
        self.crash: Node | None = None  # Where Python refuses a type, and the run stopped.
        self.misuse: Node | None = None  # An error, unless some of the code is not at hand.
        self.objects: list[Scope] = []
        self.set_up: set[Node] = set()  # The code that ran before anything was shown.
        self.most_steps, self.longest_ask = limits.STEPS_AN_ASK, 0
        self.is_ready = self.has_loop = self._has_paused = self._is_lap_long = False
        self.is_cut_short = True  # The run has not ended, nor gone once round its endless loop.
        self._most, self._step, self._granted, self.last_news = steps, 0, 0, 0
        self._reads_at_news, self._lap_start, self._lap_mark = 0, 0, (0, 0)
        self.repeats = False  # The last lap left every variable as it was.
        self._known: set[Hashable] = set()
        self._open: set[Hashable] = set()
        self._run(watches)
        self.run_outputs, self.ran = self.board.outputs, self.machine.seen | self.set_up
        self.ran.update(*(moment.seen for moment in self.moments))
        self.unmodelled, self.lost = self.board.unmodelled, self.board.lost
        self.clash = self.board.clash  # An ask may give a pin any number.
        self.is_exact = self._is_exact and not self.board.callbacks
        self.made_outputs, self.need_modes = (
            dict(self.board.made_outputs),
            dict(self.board.need_modes),
        )
        self.knows_modes = self._starts and not self.board.hides_modes
        self.list_as_number = self.machine.list_as_number
        self.step_at_end, self.runaway = self.step, self._runaway()
        self.shared_counter, self.machine.on_misuse = self.machine.shared_counter, lambda at: None
        self.machine.watchers, self.machine.guess = {}, lambda test: False
        self.machine.restore()

    def _runaway(self) -> Node | None:
        """Where the steps ran out with no pause, in a loop that has lost its way."""
        pins = self.made_outputs.keys() | self.need_modes.keys()
        is_astray = self.machine.overruns or len(pins) > MOST_PINS
        is_astray = is_astray or self.run_outputs.writes + self.board.modes_set > MOST_WRITES
        stop = next((each.at for each in self.stops if each.limit is Limit.STEPS), None)
        if self.moments and self.step - self.moments[-1].step > limits.STEPS_AN_ASK:
            return stop if self.machine.overruns else None
        return self.limits.get(Limit.STEPS) if is_astray else None

    @property
    def step(self) -> int:
        return self._step + self._granted - self.machine.steps

    @property
    def _is_exact(self) -> bool:
        return not self.machine.guesses and all(stop.limit is Limit.STEPS for stop in self.stops)

    @property
    def is_whole(self) -> bool:
        """Whether this is a program that starts by itself, and all of it was followed."""
        starts = self.has_loop or len(self.moments) > 2 or bool(self.made_outputs)
        return self.is_exact and starts and not self.stops and not self.has_handlers

    @property
    def unfollowed(self) -> Node | None:
        """The first code that the run could not go past, though the real program does."""
        return next((x.at for x in self.stops if not (isinstance(x, CrashError) or x.limit)), None)

    @property
    def has_shown_all(self) -> bool:
        """Whether the run ended or only repeats itself, so that nothing else can come."""
        return self.repeats or not (self.has_loop or self.is_cut_short)

    @cached_property
    def has_handlers(self) -> bool:
        """Whether it has functions that run with no call: interrupts, operators or setters."""
        nodes = self.program.nodes
        functions = [node for node in nodes if isinstance(node, p.Function)]
        unread = (node for node in nodes if isinstance(node, p.Unread))
        has_setters = any(isinstance(x, p.Function) for node in unread for x in node.inside)
        has_operators = any(each.name in (p.OPERATOR, "__setattr__") for each in functions)
        has_interrupts = any(not f.parameters and _HANDLER.search(f.name) for f in functions)
        return has_setters or has_operators or has_interrupts

    @property
    def _starts(self) -> bool:
        """Whether it has its set-up, which a pasted loop lacks, and that was followed."""
        entries = set(self.program.rules.entries) - {REPEATED_ENTRY}
        has_set_up = not entries or any(map(self.machine.globals.find, entries))
        return has_set_up and all(
            stop.at in self.machine.overruns or stop.limit for stop in self.stops
        )

    @property
    def spare_pins(self) -> list[int]:
        """The numbers of the outputs that nothing wrote."""
        spare = self.made_outputs.keys() - self.need_modes.keys()
        return sorted(line.number for line in spare if line.kind is LineKind.PIN)[:4]

    def mentions(self, names: set[str]) -> bool:
        return not names.isdisjoint(self._used_names)

    @cached_property
    def _used_names(self) -> set[str]:
        uses = (node for node in self.program.nodes if isinstance(node, p.Name | p.Member))
        targets = {node.target for node in self.program.nodes if isinstance(node, p.Assign)}
        return {node.name for node in uses if node not in targets}

    @cached_property
    def sent(self) -> dict[str, list[tuple[Levels, Moment]]]:
        """For each channel but the pins, what it held at the run's first pauses."""
        found: dict[str, list[tuple[Levels, Moment]]] = {}
        for moment in self.moments[:MOMENTS_OF_VALUES]:
            for channel, levels in channels_of(moment.sent, moment.at):
                found.setdefault(channel, []).append((levels, moment))
        return found

    def _spend(self, work: Callable[[], Value], at: Node, steps: int) -> StopError | None:
        self.machine.steps = self._granted = min(steps, max(0, self.budget.steps))
        try:
            self.machine.attempt(work, at)
        except StopError as stop:
            return stop
        finally:
            self.budget.spend(self._granted - self.machine.steps)
            self._step, self._granted, self.machine.steps = self.step, 0, 0
        return None

    # The run.

    def _run(self, watches: Iterable[Watch]) -> None:
        machine, chance, by_node = self.machine, Random(0), dict[Node, list[Watch]]()
        for watch in watches:
            by_node.setdefault(watch.node, []).append(watch)
        machine.watchers = {node: partial(self._asked, some) for node, some in by_node.items()}
        machine.guess, machine.on_misuse = partial(self._guess, chance), self._note_misuse
        self.board.on_pause, self.board.on_lap = self._pause, self._lap
        try:
            for work, at in self._parts():
                self._attempt(work, at)
            self.is_cut_short &= any(stop.limit for stop in self.stops)
            self._pause(self.program.top)
        except _EnoughError:
            pass
        self._get_ready()

    def _parts(self) -> Iterator[tuple[Callable[[], Value], Node]]:
        """The program in pieces, so that one which cannot be followed does not hide the rest."""
        machine = self.machine
        for statement in self.program.top.statements:
            yield partial(machine.watched, statement, machine.globals), statement
        for name in machine.rules.entries:
            entry = machine.globals.find(name)
            if entry and isinstance(entry.value, Closure):
                body = entry.value.functions[0].body
                if name == REPEATED_ENTRY:
                    yield partial(self._repeat, [entry.value], body), body
                    continue
                scope = machine.frame_of(entry.value)
                for statement in body.statements if isinstance(body, p.Block) else [body]:
                    yield partial(machine.watched, statement, scope), statement
        if self.board.timers:
            yield partial(self._repeat, self.board.timers, self.program.top), self.program.top
        for callback in self.board.callbacks:
            machine.guesses.append(callback.functions[0])  # Nothing says when it is called.
            yield partial(machine.call, callback, [], self.program.top), callback.functions[0]

    def _attempt(self, work: Callable[[], Value], at: Node) -> None:
        most = self._most if self.is_ready else limits.STEPS_A_RUN
        stop = self._spend(work, at, max(most - self.step, STEPS_TO_DEFINE))
        if not (self.board.outputs.rises or self.board.outputs.sent):
            self._end_set_up()
        if stop and not stop.ended:
            self._note_overrun()
            if isinstance(stop, MisuseError) and self._is_exact:
                self.crash = stop.at
            self.stops.append(stop)
            if stop.limit and not self.moments:
                self.limits.setdefault(stop.limit, stop.at)
        if stop and self.is_ready and stop.limit:
            raise _EnoughError

    def _end_set_up(self) -> None:
        if not self.moments:
            self.set_up |= self.machine.seen
            self.machine.seen = set()

    def _repeat(self, functions: list[Closure], at: Node) -> Value:
        while True:
            self._lap(at)
            for function in functions:
                self.machine.call(function, [], at)

    def _get_ready(self) -> None:
        if not self.is_ready:
            self.is_ready, self.objects = True, list(self.machine.objects)
            self.machine.settle()
            self.board.is_set_up = True
            self._end_set_up()

    def _lap(self, at: Node) -> None:
        if self.has_loop and not self._has_paused:
            self._pause(at)
        self._get_ready()
        self.is_cut_short &= not self.has_loop
        self._is_lap_long = self.step - self._lap_start > LONG_LAP
        is_closed = self.has_loop and not (self.board.inputs.are_read or self.machine.guesses)
        self.repeats = is_closed and not self.machine.has_changed(self._lap_mark)
        self._lap_start, self._lap_mark = self.step, self.machine.mark()
        self.has_loop, self._has_paused = True, False
        if self.step >= self._most:
            raise _EnoughError

    def _guess(self, chance: Random, test: Node) -> bool:
        self._note_overrun(guesses=1)  # The test may be of the junk that was read.
        return chance.random() < 0.5

    def _note_misuse(self, at: Node) -> None:
        self.misuse = self.misuse or (at if self._is_exact else None)

    def _note_overrun(self, guesses: int = 0) -> None:
        if self.machine.overruns and not self.overrun and not self.stops:
            is_sure = len(self.machine.guesses) == guesses and not self.board.inputs.sensors
            is_sure &= not (self.board.may_read_a_port or self.board.inputs.may_be_a_number)
            self.overrun = Overrun(self.machine.overruns[0], len(self.moments), is_sure)

    def _pause(self, at: Node) -> None:
        self._note_overrun()
        outputs, before = self.board.outputs, self.moments[-1].levels if self.moments else {}
        levels, sent = dict(outputs.levels), dict(outputs.sent)
        seen, is_exact = self.machine.seen, self._is_exact
        self.moments.append(Moment(levels, sent, at, seen, is_exact, self.step, outputs.unlatched))
        self.machine.seen, self._has_paused, self.board.is_set_up = set(), True, True
        values = tuple(key_of(cell.value) for cell in sent.values())
        self._notice((look_of(before), look_of(levels), values, at))
        inputs = self.board.inputs
        quiet = 2 * self.last_news + QUIET_STEPS * (1 + inputs.are_read)
        has_waited = not inputs.are_read or inputs.count > self._reads_at_news + QUIET_READS
        is_over = self.repeats and self._is_lap_long
        is_over &= self.moments[-SEEN_AGAIN:][0].step > self.last_news
        if self.is_ready and (
            is_over or self.step > self._most or (self.step > quiet and has_waited)
        ):
            raise _EnoughError

    def _notice(self, event: Hashable) -> None:
        if event not in self._known:
            self._known.add(event)
            self.last_news, self._reads_at_news = self.step, self.board.inputs.count

    def _asked(self, watches: list[Watch], scope: Scope) -> Callable[[], None]:
        """Record a request, unless it comes from within another of its kind."""
        made, this = dict[Hashable, Request](), scope.find(p.THIS)
        owner = this.value if this and isinstance(this.value, Scope) else None
        for watch in (watch for watch in watches if watch.name not in self._open):
            before, place = dict(self.board.outputs.levels), len(self.moments)
            values = watch.read(self.machine, scope)
            request = Request(values, owner, before, place, self._is_exact, self.step)
            self.requests.setdefault(watch.name, []).append(request)
            self._notice((watch.name, *map(key_of, request.values)))
            made[watch.name] = request
        self._open.update(made)

        def ended() -> None:
            self._open.difference_update(made)
            for request in made.values():
                request.after = dict(self.board.outputs.levels)

        return ended

    # Asks.

    def ask(self, work: Callable[["Ask"], Value], at: Node) -> Turn:
        machine, board, ask = self.machine, self.board, Ask(self)
        board.outputs, board.lost, board.unmodelled = Outputs(), [], []
        machine.seen, machine.guesses, machine.overruns, machine.passed = set(), [], [], {}
        board.on_pause = board.on_lap = ask.pause
        board.inputs.repeat()
        reads = board.inputs.count
        start, stop = self._step, self._spend(partial(ask.do, work), at, self.most_steps)
        self.longest_ask = max(self.longest_ask, self._step - start)
        turn = Turn({PINS: with_glow([*ask.frames, board.outputs.levels])}, machine.seen)
        turn.frames |= {name: [levels] for name, levels in channels_of(ask.values(at), at)}
        turn.reads_inputs, turn.unlatched = board.inputs.count > reads, board.outputs.unlatched
        turn.stop = None if not stop or stop.ended else stop
        turn.guess, turn.overrun = _first(machine.guesses), _first(machine.overruns)
        turn.lost, turn.unmodelled = _first(board.lost), _first(board.unmodelled)
        if stop and stop.limit and not ask.frames:
            self.limits.setdefault(stop.limit, stop.at)
        machine.restore()
        return turn


class Ask:
    """One ask under way. Its `scope` holds the variables whose values are of interest."""

    def __init__(self, bench: Bench) -> None:
        self.machine, self.board = bench.machine, bench.board
        self.frames: list[Levels] = []
        self.scope, self._pauses = bench.machine.globals, 0
        self.also: set[str] = set()  # Variables that other keys may assign, if this one does not.
        self._result: Value = None

    def do(self, work: Callable[["Ask"], Value]) -> Value:
        try:
            self._result = self.machine.attempt(partial(work, self), self.machine.program.top)
        except _EnoughError:
            self._result = None
        return None

    def prepare(self, work: Callable[[], Value], at: Node) -> None:
        """Do what comes before the code in question. Only what it leaves behind counts."""
        try:
            self.machine.attempt(work, at)
        except (StopError, _EnoughError):
            self.machine.steps = max(self.machine.steps, 0)
        self.frames, self._pauses = [], 0
        self.machine.seen, self.machine.guesses, self.machine.overruns = set(), [], []
        self.board.lost, self.board.unmodelled, self.board.outputs.sent = [], [], {}

    def pause(self, at: Node) -> None:
        outputs, self._pauses = self.board.outputs, self._pauses + 1
        if outputs.levels:
            self.frames.append(dict(outputs.levels))
        if self._pauses > PAUSES_AN_ASK:
            raise _EnoughError

    def values(self, at: Node) -> Sent:
        """The result, what was sent outside, and each variable that was assigned."""
        found, seen = dict(self.board.outputs.sent), self.machine.seen
        found["result", ""] = Cell(self._result, None, None)
        owner = self.scope.find(p.THIS)
        fields = owner.value if owner and isinstance(owner.value, Scope) else Scope()
        names = {_assigned(node) for node in seen if isinstance(node, p.Assign | p.Declare)}
        for name in sorted(names | self.also):
            if cell := self.scope.find(name) or fields.member(name):
                found["", name] = cell
                entries = cell.value.cells[:16] if isinstance(cell.value, Array) else []
                found |= {(name, str(n)): c for n, c in enumerate(entries) if c.source in seen}
        known = sum(level.bit is not None for level in self.board.outputs.levels.values())
        return found if known >= len(SEGMENTS) else found | dict(self._passed())

    def _passed(self) -> Iterator[tuple[tuple[str, str], Cell]]:
        """What the program's own functions were given. Those with one argument are a family."""
        for name, arguments in list(self.machine.passed.items())[:MOST_CALLED]:
            for place, cell in enumerate(arguments):
                yield (f"{name}()", str(place)) if arguments[1:] else (CALLS, name), cell


def _assigned(node: p.Assign | p.Declare) -> str:
    return node.name if isinstance(node, p.Declare) else p.root_name(node.target)


def _first(nodes: list[Node]) -> Node | None:
    return nodes[0] if nodes else None
