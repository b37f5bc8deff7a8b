"""Checking the digits of a program, and offering only the fixes that then check as right."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import joined, say
from rejilla.segments.firmware import limits
from rejilla.segments.firmware.judging.stated import Stated
from rejilla.segments.firmware.judging.surveys import Survey, survey
from rejilla.segments.firmware.judging.traps import traps
from rejilla.segments.firmware.limits import Budget, Limit
from rejilla.segments.firmware.mending.explaining import Explanation, explained
from rejilla.segments.firmware.results import Report, Table
from rejilla.segments.firmware.source import Edit, Source, Span
from rejilla.segments.firmware.syntax.languages import Unit, units_of
from rejilla.segments.firmware.telling.leftovers import in_its_file, left_out
from rejilla.segments.firmware.telling.reporting import table_of
from rejilla.segments.wiring import Active, read_active, read_order

Code = str | Mapping[str, str]


class Checked(NamedTuple):
    """One display of one program."""

    unit: Unit
    survey: Survey
    explanation: Explanation
    table: Table


@dataclass
class Project:
    """Files that have been read, and each display in them."""

    source: Source
    stated: Stated
    surveys: list[tuple[Unit, Survey]] = field(default_factory=list)
    limits: dict[Limit, Span] = field(default_factory=dict)
    cut_short: bool = False

    def edited(self, edits: Sequence[Edit]) -> dict[str, str]:
        """Every file, with these edits."""
        return {file.name: self.source.edited(file.at, set(edits)) for file in self.source.files}

    def changed(self, files: Mapping[str, str]) -> dict[str, str]:
        old = {file.name: self.source[file.at] for file in self.source.files}
        return {name: text for name, text in files.items() if text != old[name]}

    def checked(self) -> list[Checked]:
        """Each table once: where programs share it, as the one that fares the worst has it."""
        best: dict[tuple[str, int], list[Checked]] = {}
        budget = Budget(limits.STEPS_FOR_CAUSES)
        for unit, found in self.surveys:
            found.bench.budget = budget
            own: dict[tuple[str, int], list[Checked]] = {}
            for display in found.displays:
                explanation = explained(display, unit, found.bench)
                each = Checked(
                    unit, found, explanation, table_of(explanation, self.source, found.bench)
                )
                own.setdefault((each.table.file, each.table.line), []).append(each)
            best |= {
                place: max(best.get(place, some), some, key=_weight) for place, some in own.items()
            }
        order = [file.name for file in self.source.files]
        places = sorted(best, key=lambda place: (order.index(place[0]), place[1]))
        return [each for place in places for each in best[place]]

    def limits_in_words(self) -> list[str]:
        return [
            in_its_file(limit.in_words(self.source.line_of(at)), self.source, at)
            for limit, at in self.limits.items()
        ]


def _weight(some: Sequence[Checked]) -> tuple[bool, bool, bool]:
    """That one program uses a table rightly says nothing for another, so the worst counts."""
    verdicts = {each.table.verdict for each in some}
    return "wrong" in verdicts, "unsure" in verdicts, any(x.table.checked == "pins" for x in some)


def review(code: Code, *, order: str | None = None, active: Active | None = None) -> Report:
    """The verdict on a program, or on the files of a project by their names, with a fix if safe."""
    project = read_project(code, order, active)
    checked = project.checked()
    notes = list(left_out(project.source, [found for _, found in project.surveys]))
    tables, fixed = [each.table for each in checked], project.changed(proven_fix(project, checked))
    return Report(tables, project.limits_in_words(), project.cut_short, fixed, notes)


def require_a_table(report: Report) -> None:
    """Refuse code in which nothing was found to check, and say what was left out of it."""
    if not report.tables:
        raise no_table([*report.limits, *report.notes])


def proven_fix(project: Project, checked: Sequence[Checked]) -> dict[str, str]:
    """All the files with every fault mended, if a fresh check then calls them right; else none."""
    edits = [edit for each in checked for edit in each.explanation.edits]
    is_settled = not any(each.table.ties and each.table.wrong for each in checked)
    if not (edits and is_settled and all(each.explanation.is_safe for each in checked)):
        return {}
    after = read_project(files := project.edited(edits), *project.stated)
    again = after.checked()
    is_right = Report([each.table for each in again], [], after.cut_short).verdict == "right"
    goes_as_far = all(new >= old for old, new in zip(_reach(checked), _reach(again), strict=True))
    return files if is_right and goes_as_far else {}


def _reach(checked: Sequence[Checked]) -> tuple[int, bool, int]:
    """The tables, whether any was followed to the pins, and the digits that a run shows."""
    judgements = (judgement for each in checked for judgement in each.explanation.judgements)
    is_on_pins = any(each.explanation.display.is_on_pins for each in checked)
    return len(checked), is_on_pins, len(set[int]().union(*(each.in_run for each in judgements)))


def check(code: str, *, order: str | None = None, active: Active | None = None) -> list[Table]:
    """Every digit table in `code`, of which there must be one. What is not stated is inferred."""
    project = read_project(code, order, active)
    if not (checked := project.checked()):
        raise no_table(project.limits_in_words())
    return [each.table for each in checked]


def corrected(code: str, *, order: str | None = None, active: Active | None = None) -> str:
    """`code` with each table put right under its first explanation, where an edit does that."""
    project = read_project(code, order, active)
    if not (checked := project.checked()):
        raise no_table(project.limits_in_words())
    safe = (each.explanation for each in checked if each.explanation.is_safe)
    return project.edited([edit for explanation in safe for edit in explanation.edits])[""]


def no_table(limits: Sequence[str]) -> InputError:
    """The complaint about code with no digits in it, and whatever was left unread."""
    cause = say(
        "no digit table was found; expected code that lights 0 to 9, with most of them right "
        "under some wiring"
    )
    return InputError(joined("; ", [cause, *limits]))


def read_project(code: Code, order: str | None, active: Active | None) -> Project:
    """Parse and survey each program. Pasted code is tried as each likely language in turn."""
    files = {"": code} if isinstance(code, str) else {str(n): text for n, text in code.items()}
    if sum(map(len, files.values())) > limits.MEGABYTES << 20:
        raise InputError(limits.too_long())
    stated = Stated(order and read_order(order), active and read_active(active))
    project, budget = Project(Source(files), stated), Budget(limits.STEPS_IN_ALL)
    deadline = time.thread_time() + limits.PARSING_SECONDS
    for ways in units_of(project.source):
        tried = list[tuple[Unit, Survey]]()
        for unit in ways:
            program, started = unit.read(deadline), time.thread_time()
            tried.append((unit, survey(program, Budget(limits.STEPS_A_PROGRAM, budget), stated)))
            deadline += time.thread_time() - started
            if tried[-1][1].displays:
                break
        unit, found = tried[-1] if tried[-1][1].displays else tried[0]
        for display in found.displays:
            display.doubts += traps(display, found.bench, project.source)
        project.surveys.append((unit, found))
        met = unit.reading.limits | {limit: node.at for limit, node in found.bench.limits.items()}
        project.limits = met | project.limits
        project.cut_short |= budget.steps <= 0 or Limit.PARSING in met
    return project
