"""Places in a program that choose by a value, and the statements around them."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import COMPARISONS, Int
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.evaluate import is_endless

FEWEST_CHOICES = 5
FEWEST_ENTRIES = 8

Path = tuple[Node, ...]  # From a function or a file down to one of its nodes.


class Site(NamedTuple):
    """Code that chooses by `subject`. The last node of `path` is the statement that holds it."""

    subject: Node
    path: Path

    @property
    def before(self) -> list[Node]:
        """What gives the statement its variables, and all that precedes it in its own block."""
        found: list[Node] = []
        for parent, child in zip(self.path, self.path[1:], strict=False):
            if isinstance(parent, p.Each):
                found.append(p.Each(parent.at, parent.target, parent.items, p.Block(parent.at)))
            elif isinstance(parent, p.Block) and parent is not self.path[0]:
                earlier = parent.statements[: parent.statements.index(child)]
                is_own = child is self.path[-1]
                found += (
                    each for each in earlier if _defines(each) or (is_own and _is_brief(each))
                )
        return found

    @property
    def statements(self) -> list[Node]:
        """The statement, and those that follow it up to the end of a loop or a function."""
        found = [self.path[-1]]
        for parent, child in reversed(list(zip(self.path, self.path[1:], strict=False))):
            if isinstance(parent, p.Loop | p.Each | p.Arm):
                break
            if isinstance(parent, p.Block):
                found += parent.statements[parent.statements.index(child) + 1 :]
        return found


def _defines(statement: Node) -> bool:
    if isinstance(statement, p.Block) and not statement.scoped:
        return all(map(_defines, statement.statements))
    return isinstance(statement, p.Declare | p.Assign | p.Function)


def _is_brief(statement: Node) -> bool:
    loops = [each for each in statement.walk() if isinstance(each, p.Loop | p.Each)]
    return len(loops) < 2 and not any(isinstance(x, p.Loop) and is_endless(x) for x in loops)


def signature(node: Node) -> Hashable:
    """What two expressions share if they are written alike."""
    details = ("name", "op")
    return tuple(
        each.value if isinstance(each, p.Constant) else tuple(getattr(each, d, 0) for d in details)
        for each in node.walk()
    )


def table_sizes(nodes: Sequence[Node]) -> dict[str, set[int]]:
    """The names of lists, each with the depths at which it has entries enough for the digits."""
    sizes, filled = dict[str, set[int]](), Counter[str]()
    for node in nodes:
        if not isinstance(node, p.Declare | p.Assign) or not node.value:
            continue
        name = node.name if isinstance(node, p.Declare) else p.root_name(node.target)
        filled[name] += isinstance(node, p.Assign) and isinstance(node.target, p.Index)
        depths = {0} if filled[name] >= FEWEST_ENTRIES else set(_long_depths(node.value, 0))
        if depths:
            sizes.setdefault(name, set()).update(depths)
    return sizes


def _long_depths(node: Node, depth: int) -> Iterator[int]:
    if isinstance(node, p.Call) and len(node.arguments) == 1:  # Such as `bytes([…])`.
        node = node.arguments[0]
    if isinstance(node, p.Pair):
        node = node.value
    if isinstance(node, p.Constant) and isinstance(node.value, str):
        yield from (
            [depth] if len(node.value) > FEWEST_ENTRIES and not node.value.isdecimal() else []
        )
    if isinstance(node, p.Items | p.Pairs) and node.children:
        yield from (
            [depth] if len(node.children) > FEWEST_ENTRIES and not _holds_digits(node) else []
        )
        yield from _long_depths(node.children[0], depth + 1)


def _holds_digits(node: Node) -> bool:
    """Whether it is a list of the digits to show, such as a lift's floors, and not of patterns."""
    numbers = set(map(constant_of, node.children))
    return len(numbers) > 2 and all(isinstance(each, int) and each < 16 for each in numbers)


def calls_in(root: Node, decoders: Container[str]) -> Iterator[Site]:
    """Where a function that gives a pattern is called, and something is done with its result."""
    for path in _paths(root):
        match path:
            case (*_, user, p.Call(arguments=(subject,)) as call):
                is_used = not isinstance(user, p.Block | p.Jump)
                if is_used and p.root_name(call.function) in decoders:
                    yield Site(subject, _around(_up_to_statement(path), subject))


def _paths(root: Node) -> Iterator[Path]:
    """To each node, but for those inside long lists and other functions."""
    pending: list[Path] = [(root,)]
    while pending:
        yield (path := pending.pop())
        node = path[-1]
        if not (isinstance(node, p.Function | p.Items | p.Pairs) and path[1:] and _is_leaf(node)):
            pending += ((*path, child) for child in node.children[::-1])


def sites_in(root: Node, tables: Mapping[str, set[int]]) -> Iterator[Site]:
    """The sites of a function or a file, but for those of the functions inside it."""
    chains: dict[Hashable, list[Site]] = {}
    for path in _paths(root):
        node = path[-1]
        if isinstance(node, p.Switch) and len(node.arms) >= FEWEST_CHOICES:
            yield Site(node.subject, _up_to_statement(path))
        elif isinstance(node, p.Index) and _reads_a_table(node, path, tables):
            yield Site(node.index, _around(_up_to_statement(path), node.index))
        elif subject := _compared(path):
            first = _up_to_chain(path)
            chains.setdefault((signature(subject), first[:-1]), []).append(Site(subject, first))
    yield from (chain[0] for chain in chains.values() if len(chain) >= FEWEST_CHOICES)


def _is_leaf(node: Node) -> bool:
    return isinstance(node, p.Function) or len(node.children) > FEWEST_ENTRIES


def _reads_a_table(node: p.Index, path: Path, tables: Mapping[str, set[int]]) -> bool:
    depth, base = 0, node.base
    while isinstance(base, p.Index):
        depth, base = depth + 1, base.base
    is_written = isinstance(path[-2], p.Assign) and path[-2].target is node
    is_long = depth in tables.get(p.root_name(base), ()) or _is_leaf(base)
    return is_long and not is_written and not isinstance(node.index, p.Constant)


def constant_of(node: Node) -> int | str | None:
    match node:
        case p.Cast(value=inner):
            return constant_of(inner)
        case p.Constant(value=Int(value=value) | str(value)):
            return value
    return None


def _compared(path: Path) -> Node | None:
    """What a test compares with a constant, even with `=` for `==`."""
    match path:
        case (*_, p.Arm(), _):
            return None
        case (*_, p.Binary(op=op, left=left, right=right)) if op in COMPARISONS:
            known = [constant_of(side) is not None for side in (left, right)]
            return None if known[0] == known[1] else right if known[0] else left
        case (*_, p.If(test=test), p.Assign() as assignment) if test is assignment:
            return assignment.target
    return None


def _up_to_statement(path: Path) -> Path:
    while path[1:] and not isinstance(path[-2], p.Block) and not _is_body(path):
        path = path[:-1]
    return path


def _is_body(path: Path) -> bool:
    return isinstance(path[-2], p.Loop | p.Each | p.Function) and path[-2].body is path[-1]


def _up_to_chain(path: Path) -> Path:
    """The first `if` of the chain, where `else { if … }` counts as `else if`."""
    path = _up_to_statement(path)
    while path[2:] and isinstance(path[-3], p.If) and path[-3].otherwise is path[-2]:
        path = _up_to_statement(path[:-2])
    return path


def _around(path: Path, subject: Node) -> Path:
    """The statement, or the loop around it that goes through the segments."""
    needed, used = subject.names, path[-1].names
    if isinstance(path[-1], p.Assign) and isinstance(path[-1].target, p.Name) and not path[-1].op:
        used = path[-1].value.names
    for end in range(len(path) - 1, 0, -1):
        loop = path[end - 1]
        if isinstance(loop, p.Loop | p.Each):
            changed = _changed_in(loop)
            is_inner = changed & used and not changed & needed
            if not is_inner or (isinstance(loop, p.Loop) and is_endless(loop)):
                break
            path = path[:end]
    return path


def _changed_in(loop: Node) -> set[str]:
    changed = {each.name for each in loop.walk() if isinstance(each, p.Declare)}
    targets = (each.target for each in loop.walk() if isinstance(each, p.Assign | p.Each))
    for target in targets:
        changed |= target.names if isinstance(target, p.Items) else {p.root_name(target)}
    return changed
