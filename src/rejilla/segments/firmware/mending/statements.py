"""Statements that may have been dropped, or may name the wrong pin.

A *row* is a block that calls one function for pin after pin. The rows of a program mostly name the
same pins in the same order, so a gap in one, or a pin out of turn, stands out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import SHARED_BY
from rejilla.segments.firmware.judging.faults import Judgement
from rejilla.segments.firmware.mending.spellings import separator_before
from rejilla.segments.firmware.mending.spots import STEP, EditKind, Spot
from rejilla.segments.firmware.mending.suspicion import LIKELY, ONLY_RAN
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.source import LONGEST_EXPRESSION, Source, Span

FEWEST_IN_A_ROW, MOST_GAPS, MOST_DONORS = 3, 5, 16
OF_A_ROW = 2.5  # Suspicion. Such edits are few, so they are tried before those of single tokens.
_ENDING = re.compile(r"\s*;")


class Statements:
    def __init__(
        self, source: Source, program: p.Program, judgement: Judgement, scores: Mapping[Span, float]
    ) -> None:
        self.source, self.judgement, self.scores = source, judgement, scores
        self._blocks = [node for node in program.nodes if isinstance(node, p.Block)]
        self._rows = {block: self._row(block) for block in self._blocks}
        pins = ([self._pin(call) for call in row] for row in self._rows.values())
        self._neighbours = Counter[tuple[str | None, str | None]](
            pair for row in pins for pair in set(pairwise(row))
        )

    def _row(self, block: p.Block) -> list[p.Call]:
        calls = [each for each in block.statements if isinstance(each, p.Call) and each.arguments]
        names = Counter(self.source[call.function.at] for call in calls).most_common(1)
        row = [call for call in calls if self.source[call.function.at] == names[0][0]]
        return row if len(row) >= FEWEST_IN_A_ROW else []

    def _pin(self, call: p.Call) -> str:
        return self.source[call.arguments[0].at]

    def spots(self) -> Iterator[Spot]:
        for block in self._blocks:
            if (row := self._rows[block]) and self.scores.get(row[0].at, 0) > ONLY_RAN:
                yield from self._in_a_row(row)
            yield from self._around_own_code(block)

    def _in_a_row(self, row: list[p.Call]) -> Iterator[Spot]:
        """A pin that the row lacks: in the place of one that it has twice, or in a new call."""
        pins, score = [self._pin(call) for call in row], OF_A_ROW + self.scores[row[0].at] * STEP
        around = list(zip([None, *pins], row, [*pins[1:], None], strict=False))
        for pin, (place, is_after) in list(self._gaps(pins).items())[:MOST_GAPS]:
            for before, call, after in around:
                if pins.count(self._pin(call)) > 1:
                    fit = self._neighbours[before, pin] + self._neighbours[pin, after]
                    yield Spot.of(call.arguments[0].at, [pin], score + fit * STEP, EditKind.PIN)
            texts = list(dict.fromkeys(self._with_pin(call, pin) for call in row))
            yield self._beside(row[place].at, texts, score - STEP, is_after=is_after)

    def _gaps(self, pins: list[str]) -> dict[str, tuple[int, bool]]:
        """Each missing pin, with the place of its usual neighbour, and whether it follows that."""
        found: dict[str, tuple[int, bool]] = {}
        for (first, second), _ in self._neighbours.most_common():
            if first in pins and second and second not in pins:
                found.setdefault(second, (pins.index(first), True))
            elif second in pins and first and first not in pins:
                found.setdefault(first, (pins.index(second), False))
        return found

    def _with_pin(self, call: p.Call, pin: str) -> str:
        old = call.arguments[0].at
        return (
            self.source[Span(call.at.start, old.start)]
            + pin
            + self.source[Span(old.end, call.at.end)]
        )

    def _around_own_code(self, block: p.Block) -> Iterator[Spot]:
        """A `break` after a digit's own statements, or beside them one that another digit has."""
        simple = (each.at for each in block.statements if isinstance(each, p.Call | p.Assign))
        suspect = [at for at in simple if self.scores.get(at, 0) > LIKELY]
        score = max(map(self.scores.__getitem__, suspect), default=0)
        if suspect and (len(self.judgement.faults) <= SHARED_BY or score >= 1):
            if _ENDING.match(self.source.plain, suspect[-1].end):
                yield self._beside(suspect[-1], ["break"], score, is_after=True)
            score -= STEP + STEP / len(suspect)  # The fullest block is the digit's own.
            yield self._beside(suspect[0], self._donors, score - 4 * STEP, is_after=False)
            yield self._beside(suspect[-1], self._donors, score, is_after=True)

    def _beside(self, at: Span, texts: list[str], score: float, *, is_after: bool) -> Spot:
        separator = separator_before(self.source.plain, at.start)
        ending = _ENDING.match(self.source.plain, at.end)
        if is_after:
            place = ending.end() if ending else at.end
            lead = ";" if not ending and separator == " " else ""
            texts = [f"{lead}{separator}{text}{';' if ending else ''}" for text in texts]
        else:
            place = at.start
            texts = [
                f"{text}{';' if ending or separator == ' ' else ''}{separator}" for text in texts
            ]
        return Spot.of(Span(place, place), texts, score, EditKind.STATEMENT)

    @cached_property
    def _donors(self) -> list[str]:
        """Statements that sound digits have and the wrong ones lack, the commonest first."""
        statements = (each for block in self._blocks for each in block.statements)
        simple = {each for each in statements if isinstance(each, p.Call | p.Assign)}

        def texts(seen: set[Node]) -> set[str]:
            return {self.source[statement.at] for statement in simple & seen}

        own = set.intersection(*(texts(fault.seen) for fault in self.judgement.faults))
        counts = Counter(x for seen in self.judgement.sound for x in sorted(texts(seen) - own))
        return [x for x, _ in counts.most_common(MOST_DONORS) if len(x) < LONGEST_EXPRESSION]
