"""Which questions are worth asking of a program."""

from collections.abc import Iterator, Mapping, Sequence

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.naming import families
from rejilla.segments.firmware.asking.questions import (
    CODES,
    MOST_PARAMETERS,
    NUMBERS,
    Branches,
    Circuit,
    Family,
    Parameter,
    Question,
    Role,
    Statement,
)
from rejilla.segments.firmware.asking.sites import (
    Site,
    calls_in,
    constant_of,
    sites_in,
    table_sizes,
)
from rejilla.segments.firmware.numbers import Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.registers import constant_named
from rejilla.segments.firmware.source import Span

FEWEST_USES = 4  # Of its argument: one for each bit.
FEWEST_EFFECTS = 7  # A function with no table or chain needs a call or an assignment a segment.


def questions_of(program: p.Program) -> Iterator[Question]:
    """All that can be asked of a program's code."""
    hardware = {node for circuit in program.circuits for node in circuit.walk()}
    functions = [n for n in program.nodes if isinstance(n, p.Function) and n not in hardware]
    tables, roots = table_sizes(program.nodes), [program.top, *program.modules.values()]
    sites = {root: list(sites_in(root, tables)) for root in [*roots, *functions]}
    for site in (site for some in sites.values() for site in some):
        if not _is_fixed(site.subject, program):
            yield Statement(("statement", site.subject.at.start), _span(site), Role.STATEMENT, site)
        yield Branches(("branches", site.subject.at.start), _span(site), Role.WRITTEN, site)
    decoders = {each.name for each in functions if sites[each] and _gives_a_value(each)}
    for site in (site for root in sites if decoders for site in calls_in(root, decoders)):
        if not _is_fixed(site.subject, program):
            yield Statement(("call", site.subject.at.start), _span(site), Role.STATEMENT, site)
    yield from _parameters(_able(functions, sites, tables))
    yield from _families(functions)
    yield from _circuits(program.circuits)


def _gives_a_value(function: p.Function) -> bool:
    return any(isinstance(node, p.Jump) and node.value for node in function.body.walk())


def _is_fixed(subject: Node, program: p.Program) -> bool:
    """Whether it is a constant, such as the board's `A0`, and so cannot be given a digit."""
    if not isinstance(subject, p.Name):
        return isinstance(subject, p.Constant)
    match program.settings.get(subject.name, []):
        case []:
            return constant_named(subject.name) is not None
        case [p.Declare(value=Node() as value) as only] if only in program.top.statements:
            return isinstance(key := constant_of(value), int) and key not in (*NUMBERS, *CODES)
    return False


def _parameters(functions: Sequence[p.Function]) -> Iterator[Parameter]:
    for function in functions:
        for place, parameter in enumerate(function.parameters[:MOST_PARAMETERS]):
            name = "parameter", function.at.end, place
            if _may_be_a_digit(parameter):
                yield Parameter(name, function.at, Role.FUNCTION, function, place)


def _families(functions: Sequence[p.Function]) -> Iterator[Family]:
    for stem, members in families((f"{f.owner}_{f.name}", f) for f in functions):
        first = min(function.at for function in members.values())
        yield Family(("family", stem), first, Role.FUNCTION, members)


def _circuits(circuits: Sequence[p.Function]) -> Iterator[Circuit]:
    for name in dict.fromkeys(circuit.name for circuit in circuits):
        namesakes = tuple(each for each in circuits if each.name == name)
        yield Circuit(("circuit", name), namesakes[0].at, Role.FUNCTION, namesakes)


def _span(site: Site) -> Span:
    return site.path[-1].at


def _able(
    functions: Sequence[p.Function],
    sites: Mapping[Node, Sequence[Site]],
    tables: Mapping[str, object],
) -> list[p.Function]:
    """The functions that could tell ten digits apart, by themselves or through others."""
    functions = [function for function in functions if function.name != p.CONSTRUCTOR]
    mentions = {function: function.names for function in functions}
    able, names = set[p.Function](), set(tables)
    names.update(
        f.name for _, some in families((f.name, f) for f in functions) for f in some.values()
    )
    new = {function for function in functions if sites[function] or _has_equations(function)}
    while new := new or {f for f in functions if f not in able and mentions[f] & names}:
        able |= new
        names.update(function.name for function in new)
        new = set()
    return [function for function in functions if function in able]


def _has_equations(function: p.Function) -> bool:
    """Whether it may have a condition for each segment, on the bits or the value of an argument."""
    logic, nodes = (Op.AND, Op.OR, Op.IN), list(function.walk())
    tests = sum(
        isinstance(node, p.Logic | p.If) or (isinstance(node, p.Binary) and node.op in logic)
        for node in nodes
    )
    numbers = {each.name for each in function.parameters if _may_be_a_digit(each)}
    uses = sum(isinstance(node, p.Name) and node.name in numbers for node in nodes)
    return tests >= FEWEST_EFFECTS and uses >= FEWEST_USES


def _may_be_a_digit(parameter: p.Declare) -> bool:
    return not isinstance(parameter.type, p.PointerTo | p.ArrayOf)
