"""What judging a finding gives: the shape of each digit, its faults, and what is left open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rejilla.segments.firmware.asking.findings import SHARED_BY, Finding
from rejilla.segments.firmware.asking.fitting import DIGIT_OF, SHAPES, Sight
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.frames import Turn
from rejilla.segments.firmware.running.outputs import Levels
from rejilla.segments.firmware.source import Span
from rejilla.segments.font import FONTS
from rejilla.segments.glyphs import LETTERS

# A letter that is drawn as a digit is wrong, but for the usual `b`.
LETTER_SHAPES = [
    tuple(shape for n, shape in enumerate(shapes) if not n or shape not in DIGIT_OF)
    for shapes in LETTERS.values()
]
# What programs show between digits: blank, bars, degrees and the letters of short words.
SIGNS = {
    *("", "g", "d", "dg", "adg", "abfg", "bcefg", "cefg", "def", "abefg", "ceg", "cdeg", "eg"),
    *("bcdef", "cde", "defg", "bcdfg", "bcde", "bcd", "ef", "acdef", "abcef"),
    *(shape for shapes in LETTER_SHAPES for shape in shapes),
}


def shapes_of(digit: int) -> Sequence[str]:
    return SHAPES[digit] if digit < 10 else LETTER_SHAPES[digit - 10]


def is_right(sight: Sight, digit: int) -> bool:
    return sight.lit in shapes_of(digit) and not (sight.unknown or sight.in_part)


def is_deliberate(sight: Sight) -> bool:
    """Whether a program may well mean to show it."""
    return sight.digit is not None or sight.lit in SIGNS


class Flaw(Enum):
    SHAPE = auto()
    LEFTOVER = auto()  # A segment keeps what an earlier digit gave it.
    NO_CODE = auto()
    OVERRUN = auto()
    JUNK = auto()
    NO_OUTPUT = auto()
    SHIFT_PIN = auto()  # Of a shift register: it is no output, or has two jobs.
    NEVER_LIT = auto()


class View(NamedTuple):
    """A frame, the segments that it lights, and the code that ran for it."""

    sight: Sight
    frame: Levels
    seen: set[Node]


class Fault(NamedTuple):
    """`digit` is None if the run asks for what is no digit."""

    digit: int | None
    flaw: Flaw
    sight: Sight
    wanted: str
    frame: Levels
    seen: set[Node]
    at: Span
    run_steps: int = 0  # If no ask shows it, so many steps of the run do.
    tentative: bool = False  # Only an edit that mends it shows that it is a fault.

    @property
    def errors(self) -> str:
        return "".join(sorted({*self.sight.errors(self.wanted), *self.sight.unknown})) or "?"


def are_out_of_place(faults: Sequence[Fault]) -> bool:
    """Whether several digits are wrong, and each is another good one, but for a first blank."""
    moved = faults[1:] if faults[2:] and not faults[0].sight.lit else faults
    are_digits = all(f.sight.digit is not None and f.flaw is not Flaw.LEFTOVER for f in moved)
    return len(moved) > 1 and are_digits


@dataclass
class Judgement:
    """`doubts` keep the verdict from being `right`, and `remarks` do not."""

    finding: Finding
    shows: dict[int, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    remarks: list[Doubt] = field(default_factory=list)
    in_run: set[int] = field(default_factory=set)  # The digits that the run asks for or shows.
    sound: list[set[Node]] = field(default_factory=list)  # The code of each digit that is right.
    excused: dict[int | None, Sight] = field(default_factory=dict)  # What may be meant.

    def wanted(self, digit: int) -> str:
        return FONTS[self.finding.fits[0].font][digit] if digit < 10 else shapes_of(digit)[0]

    def place(self, digit: int) -> Span:
        return min(own_code(self.finding, digit), default=self.finding.question.at)

    def accept(self, digit: int, view: View) -> None:
        self.shows[digit] = view.sight.lit
        self.sound.append(view.seen)

    def reject(
        self,
        digit: int,
        flaw: Flaw,
        view: View,
        *,
        run_steps: int = 0,
        tentative: bool = False,
    ) -> None:
        sight, frame, seen = view
        self.shows[digit], wanted, at = sight.lit, self.wanted(digit), self.place(digit)
        self.faults.append(Fault(digit, flaw, sight, wanted, frame, seen, at, run_steps, tentative))

    def doubt(self, why: Why, digit: int, node: Node | None = None) -> None:
        self.doubts.append(Doubt(why, node.at if node else self.place(digit), digit))

    def remark(self, why: Why, digit: int) -> None:
        self.remarks.append(Doubt(why, self.place(digit), digit))


def own_code(finding: Finding, digit: int) -> Iterator[Span]:
    """The code that runs for this digit and the fewest others."""
    turn = finding.turns.get(digit) or Turn()
    spans = {node.at for node in turn.seen if node.at.length()}
    fewest = min((finding.spans[at] for at in spans), default=0)
    return (at for at in spans if finding.spans[at] == fewest <= SHARED_BY)
