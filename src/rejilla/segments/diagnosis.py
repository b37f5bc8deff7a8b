"""From what a display shows to what is wrong with it.

A *fault* says which segment each wire really reaches, whether the polarity is inverted, and
which segments are dead or stuck. Its cost is the number of separate mistakes in it, and the
diagnosis is every fault of the least cost that gives what was seen.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, field
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from rejilla.base.errors import InputError, RejillaError
from rejilla.base.messages import Option, joined, quote, say
from rejilla.base.records import Record
from rejilla.segments.firmware.checking import Checked, Code, Project, proven_fix, read_project
from rejilla.segments.firmware.judging.doubts import Doubt, Why
from rejilla.segments.firmware.results import Cause
from rejilla.segments.firmware.rewiring import Rewiring, rewired
from rejilla.segments.font import FONTS, SEGMENTS, STANDARD, shapes_of
from rejilla.segments.glyphs import POINT, read_segments
from rejilla.segments.wiring import Active

# Single mistakes that move many wires: where the wires of `a` to `g` end up.
_LAYOUTS: dict[str, list[str]] = {
    SEGMENTS: [],
    "defabcg": [say("the display is upside down")],
    "gfedcba": [
        say("the bit order is reversed (`a` and `g`, `b` and `f`, `c` and `e` change places)")
    ],
}


class Fault(NamedTuple):
    """`reaches` holds the segment that each of the wires `a` to `g` lights."""

    reaches: str
    inverted: bool
    dead: str
    stuck: str

    @property
    def mistakes(self) -> list[str]:
        """Each separate mistake, in words. A sound display has none."""
        polarity = say("the polarity is inverted (common anode and common cathode are mixed up)")
        return [
            *([polarity] if self.inverted else []),
            *_wiring_mistakes(self.reaches)[1],
            *(say("`{segment}` never lights (dead)", segment=segment) for segment in self.dead),
            *(say("`{segment}` is always on (stuck)", segment=segment) for segment in self.stuck),
        ]

    def shows(self, shape: str) -> str:
        """What lights when the firmware asks for `shape`."""
        wires = zip(SEGMENTS, self.reaches, strict=True)
        lit = {segment for wire, segment in wires if (wire in shape) != self.inverted}
        return "".join(sorted(lit - set(self.dead) | set(self.stuck)))


class Diagnosis(Record):
    """The simplest faults, a digit that tells them apart, and code that undoes the first."""

    faults: tuple[Fault, ...]
    next_digit: int | None
    corrected: str | None = None
    _: KW_ONLY
    notes: tuple[str, ...] = ()
    fixed: Mapping[str, str] = field(default_factory=dict)
    """The new text of each file that changes."""
    sound: bool = False
    """Whether what was seen shows no fault, in the display or in the code."""
    causes: tuple[Cause, ...] = ()
    """What is amiss in the code, and would give what was seen."""
    is_one_pattern: bool = False
    """Whether all the digits that were seen look alike."""

    def certain_fix(self) -> Mapping[str, str]:
        """`fixed`, unless it would be a guess among several faults."""
        if self.faults[1:]:
            raise RejillaError(
                say(
                    "several faults fit, so a fix would be a guess; "
                    "give {seen_option} one more digit",
                    seen_option=Option("--seen"),
                )
            )
        return self.fixed

    def as_json(self) -> dict[str, object]:
        """What `check --seen --json` prints."""
        faults = [fault._asdict() | {"mistakes": fault.mistakes} for fault in self.faults]
        return self._asdict() | {
            "faults": faults,
            "notes": list(self.notes),
            "fixed": dict(self.fixed),
            "causes": [cause._asdict() for cause in self.causes],
        }


def read_sights(text: str) -> dict[int, str]:
    """What some digits show, from `0=abcdeg 2=abdef`; `1=7` says that the 1 looks like a 7."""
    sights: dict[int, str] = {}
    for item in re.split(r"[\s,;]+(?=\w+\s*=)", text.strip()):
        match = re.fullmatch(r"([0-9])\s*=(.*)", item, re.DOTALL)
        if not match:
            raise InputError(
                say(
                    "found {found}; expected a digit and what it shows, as in 0=abcdeg or 1=7",
                    found=quote(item),
                )
            )
        if sights.setdefault(int(match[1]), _shape(match[2])) != _shape(match[2]):
            raise InputError(
                say("{digit} is given twice; expected one pattern for each digit", digit=match[1])
            )
    return sights


def _shape(sight: str) -> str:
    return (
        STANDARD[int(sight)]
        if re.fullmatch(r"\s*[0-9]\s*", sight)
        else read_segments(sight).rstrip(POINT)
    )


def diagnose(
    seen: Mapping[int, str | int],
    code: Code | None = None,
    *,
    font: str | None = None,
    order: str | None = None,
    active: Active | None = None,
) -> Diagnosis:
    """Explain what was `seen` for some digits (segments, or a digit), as sent by `code`.

    Without a table in the code, the firmware is taken to be right, in `font` or else in any.
    """
    if not seen or not set(seen) <= set(range(10)):
        raise InputError(say("expected what at least one digit from 0 to 9 shows"))
    lit = {digit: _shape(str(sight)) for digit, sight in seen.items()}
    project = read_project(code, order, active) if code and _has_text(code) else None
    checked = project.checked() if project else []
    sent_by = _simplest_faults(lit, _sendable(checked, font))
    is_one_pattern = (
        len(lit) > 1 and len(set(lit.values())) == 1 and all(_cost(f) > 1 for f in sent_by)
    )
    faults = [] if is_one_pattern else sorted(sent_by, key=_rarity)
    files, changes = _cure(project, checked, faults[0]) if project and faults else ({}, [])
    next_digit = _telling_digit({fault: sent_by[fault] for fault in faults}, lit)
    is_right = all(each.table.verdict == "right" for each in checked)
    result = Diagnosis(
        tuple(faults),
        next_digit,
        next(iter(files.values()), None),
        fixed=project.changed(files) if project else {},
        sound=bool(faults) and not _cost(faults[0]) and is_right,
        causes=tuple(_in_the_code(project, checked, faults, lit)) if project else (),
        is_one_pattern=is_one_pattern,
    )
    return result._replace(notes=(*_notes(result, project, checked), *changes))


def _has_text(code: Code) -> bool:
    return bool((code if isinstance(code, str) else "".join(code.values())).strip())


def _sendable(checked: Sequence[Checked], font: str | None) -> list[Sequence[str]]:
    """The shapes that the firmware may send for 0 to 9."""
    if not checked:
        return [shapes_of(font)] if font else list(FONTS.values())
    table = checked[0].table
    return [[table.shows.get(digit, FONTS[table.font][digit]) for digit in range(10)]]


def _simplest_faults(
    lit: Mapping[int, str], fonts: Sequence[Sequence[str]]
) -> dict[Fault, Sequence[str]]:
    """Each with the shapes that it takes to be sent."""
    sent_by: dict[Fault, Sequence[str]] = {}
    for sent in {tuple(shapes[d] for d in lit): shapes for shapes in reversed(fonts)}.values():
        sent_by |= dict.fromkeys(_faults(lit, sent), sent)
    least = min(map(_cost, sent_by), default=0)
    return {fault: sent for fault, sent in sent_by.items() if _cost(fault) == least}


def _cure(
    project: Project, checked: Sequence[Checked], fault: Fault
) -> tuple[dict[str, str], list[str]]:
    if fault.inverted or fault.reaches != SEGMENTS:
        return rewired(project, checked, Rewiring(fault.reaches, fault.inverted))
    return proven_fix(project, checked) or project.edited([]), []


def _in_the_code(
    project: Project, checked: Sequence[Checked], faults: Sequence[Fault], lit: Mapping[int, str]
) -> Iterator[Cause]:
    """What is amiss in the code, and would give what was seen."""
    for table in (each.table for each in checked[:1]):
        is_seen = any(lit.get(entry.digit) == table.shows[entry.digit] for entry in table.wrong)
        if is_seen or not faults:
            yield from table.causes
    failing, source = [set(fault.dead + fault.stuck) for fault in faults], project.source
    for doubt in _doubts_of_the_pins(project, checked):
        spoilt = set(doubt.shape or SEGMENTS)
        if not faults or any(segments and segments <= spoilt for segments in failing):
            yield Cause(source.file_of(doubt.at).name, source.line_of(doubt.at), doubt.reason)


def _doubts_of_the_pins(project: Project, checked: Sequence[Checked]) -> Iterator[Doubt]:
    """What may keep segments from lighting, whatever the digit."""
    for each in checked:
        for judgement in each.explanation.judgements:
            yield from (doubt for doubt in judgement.doubts if doubt.digit is None)
    for _, survey in project.surveys:
        if call := survey.bench.board.lacks_a_pin:
            yield Doubt(Why.LACKS_A_PIN, call.at)


def _notes(result: Diagnosis, project: Project | None, checked: Sequence[Checked]) -> Iterator[str]:
    if result.is_one_pattern:
        yield say(
            "All these digits show one pattern, so the digit does not reach the display. Check "
            "that the program sends it, that the pins are outputs, and the common pin."
        )
    if project and not checked:
        yield say("The code has no digit table, so it was taken to send the right digits.")
    if checked[1:]:
        yield say(
            "The code has several tables; the first, at line {line}, was taken to be this "
            "display's.",
            line=checked[0].table.line,
        )
    if any(each.table.verdict != "right" for each in checked) and not result.causes:
        yield say(
            "The code itself does not check as right; check it without {seen_option} too.",
            seen_option=Option("--seen"),
        )


def _faults(lit: Mapping[int, str], sent: Sequence[str]) -> Iterator[Fault]:
    """Each wiring that gives `lit`, with the fewest dead and stuck segments that it needs."""
    for inverted in (False, True):
        # For a wire and a segment: "" if the one drives the other, else how the segment failed.
        blame: dict[tuple[str, str], str | None] = {}
        for wire, segment in product(SEGMENTS, SEGMENTS):
            on = [segment in shape for shape in lit.values()]
            driven = on == [(wire in sent[digit]) != inverted for digit in lit]
            blame[wire, segment] = (
                "" if driven else "stuck" if all(on) else None if any(on) else "dead"
            )
        for reaches in map("".join, permutations(SEGMENTS)):
            states = {s: blame[wire, s] for wire, s in zip(SEGMENTS, reaches, strict=True)}
            if None not in states.values():
                dead, stuck = ([s for s in SEGMENTS if states[s] == k] for k in ("dead", "stuck"))
                yield Fault(reaches, inverted, "".join(dead), "".join(stuck))


def _cost(fault: Fault) -> int:
    return fault.inverted + _wiring_mistakes(fault.reaches)[0] + len(fault.dead + fault.stuck)


def _rarity(fault: Fault) -> tuple[bool, bool, Fault]:
    return not fault.inverted, fault.reaches not in _LAYOUTS, fault


@cache
def _wiring_mistakes(reaches: str) -> tuple[int, list[str]]:
    """The fewest mistakes that send the wires there: a whole layout, then swaps."""
    options = []
    for layout, named in _LAYOUTS.items():
        loops = _loops(dict(zip(layout, reaches, strict=True)))
        cost = len(named) + sum(len(loop) - 1 for loop in loops)
        options.append((cost, [*named, *map(_loop_in_words, loops)]))
    return min(options, key=lambda option: option[0])


def _loops(moves: dict[str, str]) -> list[str]:
    loops: list[str] = []
    for first in SEGMENTS:
        if moves[first] != first and first not in "".join(loops):
            loops.append(first)
            while moves[loops[-1][-1]] != first:
                loops[-1] += moves[loops[-1][-1]]
    return loops


def _loop_in_words(loop: str) -> str:
    if len(loop) == 2:
        return say("`{one}` and `{other}` are swapped", one=loop[0], other=loop[1])
    moves = zip(loop, loop[1:] + loop[0], strict=True)
    steps = (say("`{wire}` lights `{segment}`", wire=a, segment=b) for a, b in moves)
    return say("wires are mixed up ({steps})", steps=joined(", ", steps))


def _telling_digit(faults: Mapping[Fault, Sequence[str]], lit: Mapping[int, str]) -> int | None:
    """The digit not yet seen that leaves the fewest faults standing, whatever it shows."""

    def standing(digit: int) -> int:
        return max(Counter(fault.shows(sent[digit]) for fault, sent in faults.items()).values())

    untried = [digit for digit in range(10) if digit not in lit and len(faults) > 1]
    best = min(untried, key=standing, default=None)
    return best if best is not None and standing(best) < len(faults) else None
