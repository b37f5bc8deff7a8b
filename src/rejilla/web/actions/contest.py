"""The contest view."""

from base64 import b64encode
from typing import Any

from rejilla import contest
from rejilla.base.drawing.svg import to_svg
from rejilla.base.paper import PAPERS
from rejilla.contest.cases import appraised
from rejilla.contest.exporting.documents import readable
from rejilla.contest.registry import PROBLEMS, load_kit, load_problem
from rejilla.contest.teaching.editorials import editorial_of
from rejilla.segments.font import FONTS
from rejilla.web.form import LARGE, Form, Json, blame


def _reading(form: Form) -> tuple[str, dict[str, Any]]:
    """The problem, and those of the choices that it has."""
    problem = form.choice("problem", PROBLEMS)
    choices = {
        "turn": form.choice("turn", ("cw", "ccw")),
        "gaps": bool(form.text("gaps")),
        "font": form.choice("font", tuple(FONTS)),
        "repeats": not form.text("once"),
    }
    return problem, {name: choices[name] for name in load_kit(problem).readings[""]}


def contest_solve(form: Form) -> Json:
    problem, choices = _reading(form)
    with blame("input"):
        keywords = load_kit(problem, **choices).solving
        answer, notes = load_problem(problem).solve(form.text("input", LARGE), **keywords)
    return {"answer": answer, "notes": notes}


def contest_check(form: Form) -> Json:
    """Why an output is wrong, if it is, and the fields under which it would be right."""
    problem, choices = _reading(form)
    text, output = form.text("input", LARGE), form.text("output", LARGE)
    with blame("input"):
        reason, options = appraised(problem, text, output, **choices)
    if options is None:
        return {"reason": reason}
    fields = dict(load_kit(problem).readings[options])
    fields["once"] = "" if fields.pop("repeats", True) else "1"
    fields["gaps"] = "1" if fields.get("gaps") else ""
    return {"reason": reason, "passesWith": fields}


def contest_sample(form: Form) -> Json:
    problem, choices = _reading(form)
    return {"input": next(contest.generate(problem, **choices)).input, "input_as": ""}


def contest_statement(form: Form) -> Json:
    problem, choices = _reading(form)
    paper = form.choice("paper", tuple(PAPERS))
    pdf = contest.statement(problem, form.language, "pdf", paper=paper, **choices)
    return {"pdf": b64encode(pdf).decode()}


def contest_hints(form: Form) -> Json:
    return {"hints": load_kit(form.choice("problem", PROBLEMS)).hints}


def contest_editorial(form: Form) -> Json:
    document = editorial_of(form.choice("problem", PROBLEMS), form.language)
    blocks = [
        {"kind": block.kind.name, "pieces": [(text, style.name) for text, style in block.pieces]}
        for block in map(readable, document.blocks)
    ]
    return {"blocks": blocks, "figure": to_svg(document.picture, form.language)}


def contest_editorial_pdf(form: Form) -> Json:
    problem, paper = form.choice("problem", PROBLEMS), form.choice("paper", tuple(PAPERS))
    return {
        "pdf": b64encode(contest.editorial(problem, form.language, "pdf", paper=paper)).decode()
    }


def contest_submission(form: Form) -> Json:
    problem, choices = _reading(form)
    kind = form.choice("program", ("plain", "python", "cpp"))
    choices |= {"plain": True} if kind == "plain" else {"format": kind}
    source = contest.submission(problem, locale=form.language, **choices)
    return {"source": source, "isPlainTooSlow": bool(load_kit(problem).plain_is_too_slow_as)}


QUICK: list[object] = []
SLOW = [contest_solve, contest_check, contest_sample, contest_statement]
SLOW += [contest_hints, contest_editorial, contest_editorial_pdf, contest_submission]
