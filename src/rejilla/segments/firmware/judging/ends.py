"""The end of a long count, which a run does not live to see.

A copy of the program starts each long count just short of its bound. Nothing shows that the real
one gets there, so what the copy does is only ever a doubt.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeGuard

from rejilla.segments.firmware import limits
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.sites import constant_of
from rejilla.segments.firmware.judging.displays import Display
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.numbers import COMPARISONS, INT, Int, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.values import whole

LONG = 20  # A run sees the end of a shorter count by itself.
SHORT_OF = 2  # So that `<`, `<=` and `>` are each tried on both sides of their bound.
_BOUNDING = {*COMPARISONS, Op.REMAINDER, Op.MODULO}


def doubt_the_ends(displays: Sequence[Display], bench: Bench) -> None:
    """Warn each display whose table the copy reads past."""
    displays = [each for each in displays if each.seems_right]
    if not displays or bench.overrun or bench.repeats or not (starts := _late_starts(bench)):
        return
    top = _with(bench.program.top, starts)
    copy = replace(bench.program, top=p.Block(top.at, top.children))
    overrun = Bench(copy, bench.budget, (), limits.STEPS_AN_ASK).overrun
    for display in displays:
        if overrun and any(overrun.node.at in each.spans for each in display.findings):
            display.doubts.append(Doubt(Why.LATE_OVERRUN, overrun.node.at))


def _with(node: Node, changes: Mapping[Node, Node]) -> Node:
    if node in changes or not any(node.at.holds(each.at) for each in changes):
        return changes.get(node, node)
    return node.with_children(lambda child: _with(child, changes))


def _late_starts(bench: Bench) -> dict[Node, Node]:
    """What starts each long count, and what would start it late."""
    nodes, starts = bench.program.nodes, dict[Node, Node]()
    for start, bound in [*_loops(nodes, bench), *_variables(nodes, bench)]:
        if bound >= LONG and start in bench.ran:
            late = p.Constant(start.at, Int(bound - SHORT_OF, INT))
            if isinstance(start, p.Call):
                starts[start] = replace(start, arguments=(late, start.arguments[-1]))
            else:
                starts[start] = replace(start, value=late)
    return starts


def _loops(
    nodes: Sequence[Node], bench: Bench
) -> Iterator[tuple[p.Call | p.Declare | p.Assign, int]]:
    """Each `for` that counts up by one, with its bound."""
    for node in nodes:
        match node:
            case p.Each(items=p.Call(function=p.Name(name="range" | "$range")) as call):
                if len(call.arguments) in (1, 2):
                    yield call, _number(call.arguments[-1], bench)
            case p.Block(
                statements=(
                    p.Declare() | p.Assign() as start,
                    p.Loop(test=p.Binary() as test) as loop,
                )
            ):
                if loop.step and _counter_of(loop.step) == _name_of(start) == p.root_name(
                    test.left
                ):
                    yield start, _number(test.right, bench)


def _variables(nodes: Sequence[Node], bench: Bench) -> Iterator[tuple[p.Declare | p.Assign, int]]:
    """Each other variable that counts up by one, with the most that it is ever held to."""
    bounds = _bounds_of_counters(nodes, bench)
    declared = Counter(node.name for node in nodes if isinstance(node, p.Declare))
    settings = (each for each in nodes if isinstance(each, p.Declare | p.Assign))
    for start in sorted(settings, key=lambda each: each.at):
        is_fixed = start.value is None or constant_of(start.value) is not None
        if is_fixed and declared[name := _name_of(start)] <= 1 and name in bounds:
            yield start, bounds.pop(name)


def _bounds_of_counters(nodes: Sequence[Node], bench: Bench) -> dict[str, int]:
    """The highest number that each counter of no `for` is compared with, or else 0."""
    of_loops = {_counter_of(node.step) for node in nodes if isinstance(node, p.Loop) and node.step}
    bounds = {name: 0 for name in map(_counter_of, nodes) if name and name not in of_loops}
    for node in (each for each in nodes if isinstance(each, p.Binary) and each.op in _BOUNDING):
        counted = node.left.left if _is_plus_one(node.left) else node.left
        if isinstance(counted, p.Name) and counted.name in bounds:
            bounds[counted.name] = max(bounds[counted.name], _number(node.right, bench))
    return bounds


def _name_of(start: p.Declare | p.Assign) -> str:
    if isinstance(start, p.Declare):
        return start.name
    return start.target.name if isinstance(start.target, p.Name) and not start.op else ""


def _counter_of(node: Node) -> str | None:
    """The `n` of `n++`, `n += 1`, `n = n + 1` or `n = (n + 1) % 100`."""
    match node:
        case p.Assign(target=p.Name(name=name), op=Op.ADD) if constant_of(node.value) == 1:
            return name
        case p.Assign(target=p.Name(name=name), op=None) if name in node.value.names:
            return name if any(map(_is_plus_one, node.value.walk())) else None
    return None


def _is_plus_one(node: Node) -> TypeGuard[p.Binary]:
    return isinstance(node, p.Binary) and node.op is Op.ADD and constant_of(node.right) == 1


def _number(node: Node, bench: Bench) -> int:
    """A constant's or a global variable's value, or else 0."""
    cell = bench.machine.globals.find(node.name) if isinstance(node, p.Name) else None
    number = whole(cell.value) if cell else constant_of(node)
    return number if isinstance(number, int) else 0
