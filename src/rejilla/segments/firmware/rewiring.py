"""Code that suits a display as it is really wired: other entries, equations or pins."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rejilla.base.messages import quote, say
from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.asking.findings import Finding
from rejilla.segments.firmware.asking.fitting import Hookup
from rejilla.segments.firmware.asking.naming import segment_named
from rejilla.segments.firmware.asking.tables import Entries
from rejilla.segments.firmware.checking import Checked, Project, read_project
from rejilla.segments.firmware.judging.judge import judge
from rejilla.segments.firmware.mending.causes import mending
from rejilla.segments.firmware.mending.edits import spots_of
from rejilla.segments.firmware.mending.entries import entry_of, respelt
from rejilla.segments.firmware.mending.spots import EditKind
from rejilla.segments.firmware.mending.trials import Trials
from rejilla.segments.firmware.running.bench import Bench
from rejilla.segments.firmware.source import Edit, Source, Span
from rejilla.segments.font import SEGMENTS


class Rewiring(NamedTuple):
    """`reaches` has the segment that each of the wires `a` to `g` lights."""

    reaches: str
    inverted: bool

    def of(self, hookup: Hookup) -> Hookup:
        lines = tuple(hookup.lines[self.reaches.index(segment)] for segment in SEGMENTS)
        return Hookup(lines, hookup.opposite if self.inverted else hookup.active)


def rewired(
    project: Project, checked: Sequence[Checked], rewiring: Rewiring
) -> tuple[dict[str, str], list[str]]:
    """All the files once they are mended, or none; and what to say of that."""
    if not checked:
        return _for_a_library(project, rewiring)
    wanted = [rewiring.of(each.explanation.display.outermost.hookup) for each in checked]
    for plan in (_other_entries, _other_equations, _other_pins, _other_tokens):
        edits = [edit for each in checked for edit in plan(each, rewiring)]
        after = read_project(files := project.edited(edits), None, None).checked() if edits else []
        hookups = [each.explanation.display.outermost.hookup for each in after]
        if hookups == wanted and not any(each.table.wrong for each in after):
            return files, []
    return {}, [say("No change to the code was found that makes up for it, so mend the wiring.")]


def _other_entries(checked: Checked, rewiring: Rewiring) -> Iterator[Edit]:
    """Letters and signs beside the digits move too, and a wrong digit is put right."""
    table, source = checked.explanation.display.table, checked.unit.source
    faults = judge(table, checked.survey.bench).faults
    meant = {id(table.turns.get(fault.digit or 0)): fault.wanted for fault in faults}
    for turn in table.question.turns.values() if isinstance(table.question, Entries) else ():
        shape = meant.get(id(turn), table.hookup.sight(turn.frames[table.channel][-1]).lit)
        text = respelt(source, table, turn, shape, rewiring.of(table.hookup))
        if (at := entry_of(table, turn)) and text:
            yield Edit(at, text)


def _other_equations(checked: Checked, rewiring: Rewiring) -> Iterator[Edit]:
    """Where each segment has one assignment, their right sides change places."""
    finding, source = checked.explanation.display.outermost, checked.unit.source
    sides = [at for lines in finding.hookup.lines if (at := _right_side(finding, lines))]
    if len(set(sides)) == len(SEGMENTS):
        sign = (*checked.survey.bench.program.rules.negations, "!")[0]
        for at, segment in zip(sides, rewiring.reaches, strict=True):
            text = source[sides[SEGMENTS.index(segment)]]
            yield Edit(at, f"{sign}({text})" if rewiring.inverted else text)


def _right_side(finding: Finding, lines: Sequence[object]) -> Span | None:
    frames = finding.frames.values()
    writers = {level.writer for frame in frames for x, level in frame.items() if x in lines}
    sides = {writer.value.at for writer in writers if isinstance(writer, p.Assign)}
    return sides.pop() if len(sides) == 1 else None


def _other_pins(checked: Checked, rewiring: Rewiring) -> Iterator[Edit]:
    if not rewiring.inverted and (found := _segment_pins(checked.survey.bench)):
        yield from _moved(checked.unit.source, found[1], rewiring)


def _other_tokens(checked: Checked, rewiring: Rewiring) -> Iterator[Edit]:
    """Each digit's own code is mended as if it had slips."""
    display, bench = checked.explanation.display, checked.survey.bench
    finding = display.outermost.with_hookup(rewiring.of(display.outermost.hookup))
    trials = Trials(checked.unit, bench, judge(finding, bench))
    spots = spots_of(checked.unit.source, bench, trials.judgement, finding)
    found = mending(trials, [x for x in spots if x.kind is EditKind.TOKEN and x.at in finding.own])
    yield from (change.edit for change in found.changes if found.is_whole)


def _moved(source: Source, pins: Sequence[Span], rewiring: Rewiring) -> list[Edit]:
    wires = enumerate(map(SEGMENTS.index, rewiring.reaches))
    return [Edit(pins[segment], source[pins[wire]]) for wire, segment in wires if segment != wire]


def _for_a_library(project: Project, rewiring: Rewiring) -> tuple[dict[str, str], list[str]]:
    """With the table out of sight, the cure is in the list of pins and the kind of display."""
    source, edits, notes = project.source, list[Edit](), list[str]()
    if rewiring.reaches != SEGMENTS:
        lists = (_segment_pins(survey.bench) for _, survey in project.surveys)
        if not (found := next(filter(None, lists), None)):
            return {}, []
        edits, name = _moved(source, found[1], rewiring), quote(found[0])
        if len(edits) == 2:
            one, other = (edit.text for edit in edits)
            notes.append(say("Swap {one} and {other} in {name}.", one=one, other=other, name=name))
        else:
            notes.append(say("Put the pins of {name} in another order.", name=name))
    kinds = list(re.finditer(r"(?<=[(=\s])COMMON_(ANODE|CATHODE)(?=\s*[,;)])", source.plain))
    if rewiring.inverted and not kinds:
        return {}, []
    for kind in kinds if rewiring.inverted else ():
        edits.append(Edit(Span(*kind.span(1)), "ANODE" if kind[1] == "CATHODE" else "CATHODE"))
    return project.edited(edits), notes


def _segment_pins(bench: Bench) -> tuple[str, Sequence[Span]] | None:
    """The pins of `a` to `g`: the one list that is named for them, or a constant for each."""
    lists, named = [], dict[str, tuple[str, Span]]()
    for name, at in bench.program.macros.items():
        if segment := segment_named(name):
            named[segment] = name, Span(at.start + len(name), at.end)
    for node in bench.program.nodes:
        if isinstance(node, p.Declare | p.Assign) and node.value:
            name = p.root_name(node.target if isinstance(node, p.Assign) else node)
            items = node.value.items if isinstance(node.value, p.Items) else ()
            if len(items) in (7, 8) and re.search("(?i)seg|pin", name):
                lists.append((name, [item.at for item in items]))
            elif segment := segment_named(name):
                named.setdefault(segment, (name, node.value.at))
    lists = [each for each in lists if "seg" in each[0].lower()] or lists
    if len(lists) == 1:
        return lists[0]
    if len(named) == len(SEGMENTS):
        return f"{named['a'][0]}…{named['g'][0]}", [named[segment][1] for segment in SEGMENTS]
    return None
