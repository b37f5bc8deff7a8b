"""The contest view."""

from base64 import b64encode
from typing import Any

from rejilla import contest
from rejilla.contest.cases import appraised
from rejilla.contest.registry import PROBLEMS, load_kit, load_problem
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
    return {"pdf": b64encode(contest.statement(problem, form.language, "pdf", **choices)).decode()}


QUICK: list[object] = []
SLOW = [contest_solve, contest_check, contest_sample, contest_statement]
