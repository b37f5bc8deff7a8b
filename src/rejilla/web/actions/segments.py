"""The seven-segment view."""

from collections.abc import Mapping
from itertools import islice

from rejilla import segments
from rejilla.base.messages import joined
from rejilla.segments import diagnosis, drill, report
from rejilla.segments.firmware import checking, limits, project
from rejilla.segments.firmware.results import Table
from rejilla.segments.wiring import ACTIVES, read_order
from rejilla.web.form import Form, Json, blame

LONGEST_CODE = limits.MEGABYTES << 20


def segments_read(form: Form) -> Json:
    with blame("lit"):
        return {"lines": report.shown_in_words(segments.read(form.text("lit")))}


def segments_drill(form: Form) -> Json:
    """The digit of a round of the drill, and the verdict on what is lit for it."""
    questions = segments.questions(form.number("seed", 0, 10**9))
    digit = next(islice(questions, form.number("round", 0, 10_000), None))
    shape, verdict = drill.marked(digit, form.text("answer"))
    mistake = joined(": ", ["MAL", report.mistake_in_words(digit, shape, verdict)])
    shown = {"digit": digit, "shape": shape, "right": verdict.right}
    return shown | verdict._asdict() | {"told": "BIEN" if verdict.right else mistake}


def segments_check(form: Form) -> Json:
    code = {"": form.text("code", LONGEST_CODE)}
    active = form.choice("active", ACTIVES) if form.text("active") else None
    with blame("order"):
        order = read_order(form.text("order")) if form.text("order").strip() else None
    with blame("seen"):
        seen = diagnosis.read_sights(form.text("seen")) if form.text("seen").strip() else None
    with blame("code"):
        if seen:
            told = diagnosis.diagnose(seen, code, order=order, active=active)
            return {"notes": report.diagnosis_in_words(told), **_fix(code, told.fixed)}
        found = checking.review(code, order=order, active=active)
        checking.require_a_table(found)
    tables = list(map(_table, found.tables))
    return {"tables": tables, "notes": report.closing_of(found), **_fix(code, found.fixed)}


def _fix(code: Mapping[str, str], fixed: Mapping[str, str]) -> Json:
    return {"corrected": fixed.get(""), "changes": project.diff(code, fixed)[2:]}


def _table(table: Table) -> Json:
    marks = {each.digit: {"verdict": "unsure"} for each in table.unchecked}
    marks |= {
        w.digit: {"verdict": "wrong", "missing": w.missing, "extra": w.extra} for w in table.wrong
    }
    return {
        "verdict": table.verdict,
        "heading": report.heading_of(table),
        "wiring": report.wiring_in_words(table),
        "findings": report.findings_of(table),
        "digits": [
            {"lit": table.shows.get(digit, ""), "caption": f"{digit:X}", **marks.get(digit, {})}
            for digit in sorted({*table.shows, *marks})
        ],
    }


QUICK, SLOW = [segments_read, segments_drill], [segments_check]
