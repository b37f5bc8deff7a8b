"""The small edits of code that might undo a slip. Only a trial says whether one is good."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.questions import Statement
from rejilla.segments.firmware.asking.sites import constant_of
from rejilla.segments.firmware.judging.faults import Flaw, Judgement
from rejilla.segments.firmware.literals import prefers_lower_case, read_number
from rejilla.segments.firmware.mending import spellings
from rejilla.segments.firmware.mending.entries import entry_of, entry_spots
from rejilla.segments.firmware.mending.names import Names
from rejilla.segments.firmware.mending.spots import STEP, EditKind, Spot, in_order
from rejilla.segments.firmware.mending.statements import Statements
from rejilla.segments.firmware.mending.suspicion import (
    LIKELY,
    OF_A_LABEL,
    ONLY_RAN,
    scores_of,
    tests_of_dead_code,
    writers_of,
)
from rejilla.segments.firmware.numbers import COMPARISONS, Op
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.running.values import whole
from rejilla.segments.firmware.source import LONGEST_EXPRESSION, Source, Span

WROTE_IT = 1.0  # More suspicion for what wrote a wrong bit, where no code is one digit's own.
LOSES_BITS = 4.0  # The suspicion of a type that cut a value short.
MOST_EXPANSIONS = 32
MOST_PIECES_OF_PATTERNS = 60  # More pieces of the digits' own code are levels, not patterns.
FAR_PIN = 50  # Added to a pin's number, it gives one that is free.
_ONE_BIT = re.compile(r"\b1 ?<<(?!=)")
_MASK = re.compile(r"&=\s*(\w+|\w*\([^()]*\))$")
_CHOOSERS = p.If | p.Switch | p.Arm | p.Block | p.Loop | p.Each | p.Function | p.Class
_OPERATORS = p.Binary | p.Unary | p.Logic | p.Assign | p.Member | p.Bits | p.Cast


def spots_of(source: Source, bench: Bench, judgement: Judgement, table: Finding) -> list[Spot]:
    """Where to try edits, the best first. An entry of the `table` that is right is left alone."""
    suspects = _Suspects(source, bench, judgement)
    code = (spot for root in bench.program.roots for spot in suspects.under(root, root, 0.0))
    entries = entry_spots(source, table, judgement.faults)
    statements = Statements(source, bench.program, judgement, suspects.scores).spots()
    whole_files = [*suspects.types(), *suspects.labels(), *suspects.empty_branches()]
    digits = (d for d, frame in table.frames.items() if table.hookup.sight(frame).digit == d)
    right = [entry_of(table, table.turns[digit]) for digit in digits]
    code = (spot for spot in code if not any(at and at.holds(spot.at) for at in right))
    return in_order([*code, *entries, *statements, *whole_files])


class _Suspects:
    def __init__(self, source: Source, bench: Bench, judgement: Judgement) -> None:
        self.source, self.bench, self.judgement = source, bench, judgement
        self.program, self.own, self.names = (
            bench.program,
            judgement.finding.own,
            Names(source, bench),
        )
        self.scores, self.writers = scores_of(judgement, bench), writers_of(judgement)
        self.definitions = {n.name: n for n in self.program.nodes if isinstance(n, p.Declare)}
        lower_case = prefers_lower_case(source.plain)
        self.setting = spellings.Setting(self.program.rules, bench.spare_pins, lower_case)

    def under(self, node: Node, function: Node, inherited: float) -> Iterator[Spot]:
        """An expression hands its suspicion down. What chooses among its children does not."""
        score = max(self.scores.get(node.at, 0.0), inherited)
        if node.at in self.writers and inherited <= 1:
            score += STEP if self.own else WROTE_IT
        if score and not isinstance(node, p.Block | p.Jump):
            for gap in _gaps(node) if not node.children or isinstance(node, _OPERATORS) else ():
                yield from self._tokens(gap, score, node, function)
            yield from self._expressions(node, score - STEP / 4)
        passed = 0.0 if self._chooses(node) else score
        for child in node.children:
            yield from self.under(child, node if isinstance(node, p.Function) else function, passed)

    def _chooses(self, node: Node) -> bool:
        if isinstance(node, p.Items):
            return any(self.scores.get(item.at, 0) > ONLY_RAN for item in node.items)
        return isinstance(node, _CHOOSERS | p.Pairs)

    # Single tokens.

    def _tokens(self, at: Span, score: float, node: Node, function: Node) -> Iterator[Spot]:
        """The tokens of a span, and those of the macros and constants that it names."""
        pending, expanded = [(at, score)], set[str]()
        while pending:
            text, score = pending.pop()
            for match in spellings.TOKEN.finditer(self.source.plain, *text):
                word, span = match[0], Span(*match.span())
                if not word.startswith(spellings.COMMENTS):
                    yield from self._token(span, score, node)
                if text is at and self._may_be_misnamed(word, node):
                    names = partial(self.names.instead_of, at=span, function=function)
                    yield Spot(span, names, score - 3 * STEP, EditKind.NAME)
                is_new = word not in expanded and len(expanded) < MOST_EXPANSIONS
                if is_new and (body := self._body_of(word)):
                    pending.append((body, score - STEP))
                    expanded.add(word)

    def _may_be_misnamed(self, word: str, node: Node) -> bool:
        """Not the question's subject, nor a name whose value would then be lost."""
        question = self.judgement.finding.question
        is_asked = isinstance(question, Statement) and question.site.subject.at.holds(node.at)
        is_asked = is_asked or node in self._needed
        return (
            word in self.names.known and not is_asked and not spellings.others(word, self.setting)
        )

    def _token(self, at: Span, score: float, node: Node) -> Iterator[Spot]:
        word, value = self.source[at], whole(node.value) if isinstance(node, p.Constant) else None
        is_pattern = score > LIKELY and at in self.own and len(self.own) <= MOST_PIECES_OF_PATTERNS
        bits = _ONE_BIT.finditer(self.source.plain, max(0, at.start - 4), at.end + 4)
        if any(Span(*bit.span()).holds(at) for bit in bits):
            return  # `1 << n` is how a bit is written, so any slip is in the `n`.
        setting = self.setting._replace(
            is_pattern=is_pattern,
            base=spellings.base_of(word, value),
            idle=spellings.idle_after(self.source.plain[max(0, at.start - 8) : at.start]),
            must_assign=isinstance(node, p.Assign) and node not in self._tests,
        )
        if is_pattern and (prefixed := spellings.with_prefix(word)):
            yield Spot.of(at, [prefixed], score, EditKind.PREFIX)
        is_an_operator = not word[0].isalnum() and word not in "!~"  # Operands slip more often.
        others = partial(spellings.others, setting=setting)
        yield Spot(at, others, score - is_an_operator * STEP / 16)
        if word.isdecimal() and not all(self.judgement.finding.hookup.lines):
            yield Spot.of(at, [str(int(word) + FAR_PIN)], score - 4 * STEP, EditKind.SPARE_PIN)

    @cached_property
    def _needed(self) -> set[Node]:
        """The variables that are assigned, and the only use of any parameter."""
        nodes, found = self.program.nodes, set[Node]()
        own = self.names.known if self.program.rules.creates_names else self.definitions.keys()
        found.update(x.target for x in nodes if isinstance(x, p.Assign) and x.target.names <= own)
        for function in (node for node in nodes if isinstance(node, p.Function)):
            uses = [node for node in function.body.walk() if isinstance(node, p.Name)]
            counts, given = Counter(x.name for x in uses), {x.name for x in function.parameters}
            found.update(x for x in uses if x.name in given and counts[x.name] == 1)
        return found

    @cached_property
    def _tests(self) -> set[Node]:
        nodes = self.program.nodes
        tests = (node.test for node in nodes if isinstance(node, p.If | p.Loop) and node.test)
        return {each for test in tests for each in test.walk()}

    def _body_of(self, name: str) -> Span | None:
        value = self.definitions[name].value if name in self.definitions else None
        is_constant = value and not isinstance(value, p.Items)
        return self.program.macros.get(name) or (value.at if value and is_constant else None)

    # Whole expressions.

    def _expressions(self, node: Node, score: float) -> Iterator[Spot]:
        """Its members, all its `or`s, or its last operation."""
        if node.at in self.own and _has_members(node):
            others = partial(spellings.other_members, pool=self._entry_texts)
            yield Spot(node.at, others, score, EditKind.EXPRESSION)
        elif isinstance(node, p.Logic | p.Binary | p.Assign):
            yield Spot.of(
                node.at, spellings.all_swapped(self.source[node.at]), score, EditKind.EXPRESSION
            )
        if isinstance(node, p.Assign) and node.op is Op.AND:
            yield from self._inverted_mask(node, score + STEP)
        if isinstance(node, p.Binary) and isinstance(node.right, p.Constant):
            yield from self._last_operation(node, score + STEP / 2)

    def _inverted_mask(self, node: p.Assign, score: float) -> Iterator[Spot]:
        """The `~` of `port &= ~mask`."""
        if mask := _MASK.search(self.source.plain, *node.at):
            yield Spot.of(Span(*mask.span(1)), [f"~{mask[1]}"], score, EditKind.EXPRESSION)

    def _last_operation(self, node: p.Binary, score: float) -> Iterator[Spot]:
        """Such as the `+ 1` of an index, or the `== 1` after a mask."""
        tail = Span(node.left.at.end, node.at.end)
        is_masked = isinstance(node.left, p.Binary) and node.left.op is Op.AND
        if is_masked and node.op is Op.EQUAL and constant_of(node.right) == 1:
            start = self.source.plain.find("==", *tail)
            at = Span(start, node.right.at.end)
            yield from [Spot.of(at, ["!= 0"], score, EditKind.EXPRESSION)] if start > 0 else []
        elif (
            node.op not in COMPARISONS
            and tail.start < node.right.at.start
            and ")" not in self.source[tail]
        ):
            yield Spot.of(tail, [""], score, EditKind.EXPRESSION)

    @cached_property
    def _entry_texts(self) -> list[str]:
        return [self.source[at] for at in sorted(self.own) if at.length() < LONGEST_EXPRESSION]

    # Whole files.

    def labels(self) -> Iterator[Spot]:
        """A label whose branch no digit takes may be meant for a digit that has no code."""
        lost = [fault.digit for fault in self.judgement.faults if fault.flaw is Flaw.NO_CODE]
        for at in tests_of_dead_code(self.judgement, self.bench) if len(lost) == 1 else ():
            last = list(spellings.TOKEN.finditer(self.source.plain, *at))[-1:]
            for match in last:
                literal = read_number(match[0])
                texts = [*([literal.spell(lost[0] or 0)] if literal else []), f"'{lost[0]}'"]
                yield Spot.of(Span(*match.span()), texts, OF_A_LABEL + STEP, EditKind.LABEL)

    def empty_branches(self) -> Iterator[Spot]:
        """A `;` between a condition and its block."""
        for file in {self.source.file_of(at) for at in self.scores}:
            for match in spellings.STRAY_SEMICOLON.finditer(self.source.plain, *file.at):
                yield Spot.of(Span(*match.span(1)), [""], OF_A_LABEL, EditKind.LABEL)

    def types(self) -> Iterator[Spot]:
        """Narrow types and widths, and the sizes of lists that are given too many entries."""
        losses = [loss.declared.at for loss in self.bench.machine.losses]
        for file in {self.source.file_of(at) for at in self.scores}:
            for match in spellings.DECLARED.finditer(self.source.plain, *file.at):
                at = Span(*match.span(match.lastindex or 0))
                is_lossy = any(-len(match[0]) <= each.start - at.start < 40 for each in losses)
                if is_lossy or match.lastgroup != "size":
                    score = LOSES_BITS if is_lossy else 2 * ONLY_RAN
                    yield Spot(at, spellings.wider, score, EditKind.TYPE)


def _has_members(node: Node) -> bool:
    """Whether it may be a set of segments, as `B | C`, `(b, c)` and `"bc"` are."""
    match node:
        case p.Binary(op=Op.OR | Op.ADD | Op.AND) | p.Constant(value=str()) | p.Items() | p.Name():
            return True
    return False


def _gaps(node: Node) -> Iterator[Span]:
    """The parts of a node's text that are none of its children's."""
    start = node.at.start
    for child in sorted(c.at for c in node.children if node.at.holds(c.at)):
        yield from [Span(start, child.start)] if start < child.start else []
        start = max(start, child.end)
    yield from [Span(start, node.at.end)] if start < node.at.end else []
