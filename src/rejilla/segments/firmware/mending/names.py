"""The names that a slip may have mistaken for one another."""

import re
from collections.abc import Iterator
from functools import cached_property

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.mending.spellings import is_a_level
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.source import Source, Span

MOST_NAMES = 12
NEARBY = 2000  # Characters.
_USE = re.compile(
    r"\b([A-Za-z_]\w*)\b"
    r"(?:\s*(?P<called>\()|(?:\[\w*\])?\s*(?P<assigned><?=(?!=))|(?P<indexed>\[))?"
)


class Names:
    def __init__(self, source: Source, bench: Bench) -> None:
        self.source, self.bench, self.program = source, bench, bench.program

    def instead_of(self, word: str, *, at: Span, function: p.Node) -> list[str]:
        """A name's negation, and the nearest others that are used as it is."""
        own = _USE.match(self.source.plain, at.start)
        use = own and own.lastgroup
        around = max(0, at.start - NEARBY), at.end + NEARBY
        like = (m for m in _USE.finditer(self.source.plain, *around) if m.lastgroup == use)
        nearest = sorted(
            like, key=lambda m: (m[1].isupper() != word.isupper(), abs(m.start() - at.start))
        )
        names = [m[1] for m in nearest if self._is_visible(m[1], Span(*m.span()), function)]
        names = [name for name in names if self._kind_of(name) == self._kind_of(word)]
        if use == "called":
            names = list(self._functions_like(word, names))
        elif use == "indexed":
            names += self._unused(p.Declare)
        negated = [f"{sign}{word}" for sign in self.program.rules.negations]
        return negated + [name for name in dict.fromkeys(names) if name != word][:MOST_NAMES]

    def _is_visible(self, name: str, at: Span, function: p.Node) -> bool:
        is_global = name in self.program.macros or name in self.bench.machine.globals.cells
        return name in self.known and not is_a_level(name) and (is_global or function.at.holds(at))

    def _functions_like(self, word: str, names: list[str]) -> Iterator[str]:
        """The program's own, which take as many arguments. One that nothing calls comes first."""
        counts = {each.name: len(each.parameters) for each in self.bench.machine.closures}
        unused = (x for x in self._unused(p.Function) if x not in self.program.rules.entries)
        return (name for name in [*unused, *names] if counts.get(name, -1) == counts.get(word))

    def _unused(self, kind: type[p.Declare] | type[p.Function]) -> list[str]:
        own = (node for node in self.program.top.statements if isinstance(node, kind))
        return [node.name for node in own if not self.bench.mentions({node.name})]

    def _kind_of(self, name: str) -> str | None:
        """A board's name is only like those that differ from it at the end, as `PORTB` does."""
        return None if name in self._declared else re.sub(r"\d+$|.$", "", name)

    @cached_property
    def _declared(self) -> set[str]:
        nodes = [node for root in self.program.roots for node in root.walk()]
        names = [node.name for node in nodes if isinstance(node, p.Declare | p.Function)]
        if self.program.rules.creates_names:
            names += (x for node in nodes if isinstance(node, p.Assign) for x in node.target.names)
        return {*self.program.macros, *(re.split(r"\W", name)[-1] for name in names)}

    @cached_property
    def known(self) -> set[str]:
        nodes = (n for root in self.program.roots for n in root.walk())
        names = (node.name for node in nodes if isinstance(node, p.Name | p.Declare))
        return {*self.program.macros, *(re.split(r"\W", name)[-1] for name in names)}
