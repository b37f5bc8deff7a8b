"""`rejilla contest judge`, `stress` and `grade`: the commands that run programs."""

import itertools
import os
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rejilla.base.errors import RejillaError
from rejilla.base.files import file_name
from rejilla.base.messages import joined, quote, say
from rejilla.base.text import printable
from rejilla.base.writing import refuse_existing, refuse_locked, unwinding
from rejilla.cli.choices import (
    any_problem_argument,
    choice_options,
    problem_argument,
    suite_seed_option,
)
from rejilla.cli.numbers import Seconds, Tolerance, Whole
from rejilla.cli.options import (
    PATH,
    force_option,
    json_option,
    misuse,
    print_json,
    save,
    seed_option,
)
from rejilla.cli.patterns import Files
from rejilla.cli.speech import locale, note, regional_locale, said, tell
from rejilla.cli.terminal import colourful, status_line
from rejilla.contract.verdicts import Verdict, overall

if TYPE_CHECKING:
    from rejilla.contest.classroom.grades import Grade
    from rejilla.contest.shrinking import Failure
    from rejilla.contest.trials import Result


GRADE_FIELDS = (
    *("name", "file", "verdict", "passed", "total", "reason", "seconds", "test", "passes_with"),
    *("mark", "out_of"),
)
SHOWN_VERDICTS = 16  # As many as fit in the line that shows progress.
SECONDS = Seconds(3600)
program_argument = click.argument(
    "program", cls=Files, metavar="FILE | -- COMMAND...", nargs=-1, required=True
)
seconds_option = click.option(
    "--seconds", type=SECONDS, metavar="S", help="The limit of CPU time for each test."
)
megabytes_option = click.option(
    "--megabytes", type=Whole(1), metavar="MB", help="The memory limit."
)
_EXERCISE_OPTIONS = [
    seconds_option,
    megabytes_option,
    click.option(
        "--tolerance",
        type=Tolerance(min=0),
        metavar="X",
        help="Accept a number that differs from the answer by at most X, or by X times the answer.",
    ),
    click.option("--ignore-case", is_flag=True, help="Treat upper and lower case as the same."),
    click.option(
        "--checker", metavar="FILE", help="Your own checker, which gets INPUT OUTPUT ANSWER."
    ),
    click.option("--tests", metavar="DIR", help="Your own tests, for one of Rejilla's problems."),
    suite_seed_option,
]


def exercise_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_EXERCISE_OPTIONS):
        command = option(command)
    return command


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """Rows under a heading. The second column has the verdicts."""
    rows = [list(map(said, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = [row[0].ljust(widths[0]), row[1].ljust(widths[1])]
        cells += (cell.rjust(width) for cell, width in zip(row[2:-1], widths[2:-1], strict=True))
        if number and colourful():
            cells[1] = click.style(cells[1], "green" if row[1] == Verdict.AC else "red", bold=True)
        print("  ".join([*cells, row[-1]]).rstrip())
    print()


@click.command()
@any_problem_argument
@program_argument
@exercise_options
@click.option("--stop", is_flag=True, help="Stop at the first test that fails.")
@json_option
@choice_options
def judge(problem: str, program: list[str], stop: bool, as_json: bool, **options: Any) -> None:
    """Run a program on each test, and give its verdict. Give a .py, .c, .cpp, .java or .js FILE,
    or a COMMAND. This is no sandbox.

    PROBLEM is codenames, segments or grille; a folder or a zip of tests; or a Kattis package.

    \b
    Examples:
      rejilla contest judge segments examples/attempt.py
      rejilla contest judge examples/sum examples/class/ana.py
      rejilla contest judge grille -- java -cp build Main
    """
    from rejilla.contest import judging
    from rejilla.contest.exercises.exercise import Settings
    from rejilla.contest.exercises.opening import opened
    from rejilla.contest.running.runner import Runner

    notes, results = list[str](), list["Result"]()
    with unwinding(), _told_after(notes), status_line() as show, Runner() as runner:
        show(say("Starting"))
        exercise = opened(problem, Settings(on_note=notes.append, **options), runner)
        total = len(exercise.tests)
        for result in judging.results(exercise, program, runner, notes.append):
            results.append(result)
            latest = " ".join(each.verdict for each in results[-SHOWN_VERDICTS:])
            show(f"{len(results)}/{total}: {latest}")
            if stop and result.verdict != Verdict.AC:
                break
    verdict = overall(result.verdict for result in results)
    if as_json:
        tests, advice = list(map(_with_about, results)), _advice_in(results)
        print_json({"verdict": verdict, "tests": tests, "notes": notes, "advice": advice})
    else:
        _print_results(results, verdict, total)
    raise click.exceptions.Exit(verdict != Verdict.AC)


def _with_about(result: "Result") -> dict[str, object]:
    return {**result._asdict(), "about": result.about}


def _advice_in(results: Sequence["Result"]) -> list[str]:
    return list(dict.fromkeys(line for result in results for line in result.advice))


def _print_results(results: Sequence["Result"], verdict: Verdict, total: int) -> None:
    rows = [
        (r.name, r.verdict, f"{r.seconds:5.2f} s", f"{r.megabytes:4.0f} MB", r.reason)
        for r in results
    ]
    _print_table([(say("Test"), say("Verdict"), say("Time"), say("Memory"), ""), *rows])
    passed = sum(result.verdict == Verdict.AC for result in results)
    tell(
        say(
            "{verdict}: {passed} of {total} tests passed.",
            verdict=verdict,
            passed=passed,
            total=total,
        )
    )
    if first := next((result for result in results if result.verdict != Verdict.AC), None):
        named = say("The first test that fails is {test}.", test=first.name)
        if lines := [*([named, first.about] if first.about else []), *_advice_in(results)]:
            tell(joined("\n", ["", *lines]))


@click.command()
@any_problem_argument
@click.argument("paths", cls=Files, metavar="PATH...", nargs=-1, required=True)
@click.option("--csv", type=PATH, metavar="FILE", help="Write the rows for a spreadsheet.")
@click.option("--html", type=PATH, metavar="FILE", help="Write a report, with each pupil's work.")
@click.option(
    "--out-of",
    type=float,
    default=10,
    show_default=True,
    metavar="N",
    help="The mark for passing every test.",
)
@exercise_options
@force_option
@json_option
@choice_options
def grade(
    problem: str,
    paths: list[str],
    csv: Path | None,
    html: Path | None,
    force: bool,
    as_json: bool,
    choices: Any,
    **options: Any,
) -> None:
    """Grade a class. It takes files, a folder for each pupil, or the zip of Moodle or Classroom.

    PROBLEM is codenames, segments or grille; a folder or a zip of tests; or a Kattis package.

    This is no sandbox: the programs run with all your rights.

    \b
    Example:
      rejilla contest grade examples/sum examples/class --csv grades.csv --html report.html
    """
    from rejilla.contest.classroom import gradebook, grading, report
    from rejilla.contest.classroom.grades import identical_files

    if csv and html and os.path.realpath(csv).lower() == os.path.realpath(html).lower():
        raise misuse(say("Give --csv and --html different files."))
    for path in filter(None, (csv, html)):
        _refuse_bad_name(path)
        _refuse_unwritable(path, force)
    notes = list[str]()
    with unwinding(), status_line() as show:
        options |= {"shrink": bool(html), "locale": locale(), "on_progress": show}
        grades = grading.grade(problem, paths, on_note=notes.append, **options, **choices)
    all_notes = [*notes, *identical_files(grades)]
    for text in all_notes:
        note(text)
    if as_json:
        print_json({"students": list(map(_as_json, grades)), "notes": all_notes})
    else:
        _print_grades(grades)
    if csv:
        save(csv, gradebook.to_csv(grades, regional_locale()), force)
    if html:
        save(html, report.to_html(problem, grades, regional_locale(), notes=notes), force)


def _refuse_bad_name(path: Path) -> None:
    """`--csv */main.py` would make a pupil's file the target."""
    from rejilla.contest.running.projects import is_code

    if is_code(path) or path.suffix.lower() in (".zip", ".in", ".ans") or path == Path("-"):
        found = quote(str(path))
        raise misuse(
            say("Expected the name of a .csv or an .html file; found {found}.", found=found)
        )


def _refuse_unwritable(path: Path, force: bool) -> None:
    """Stop before any program is run."""
    if not path.absolute().parent.is_dir():
        raise RejillaError(say("its folder does not exist; make that first"), file=file_name(path))
    (refuse_locked if force else refuse_existing)(path)


def _as_json(grade: "Grade") -> dict[str, object]:
    fields = {name: getattr(grade, name) for name in GRADE_FIELDS}
    return {**fields, "results": list(map(_with_about, grade.results))}


def _print_grades(grades: Sequence["Grade"]) -> None:
    from rejilla.contest.classroom.gradebook import written
    from rejilla.contest.classroom.grades import summary

    rows: list[list[str]] = [
        [say("Name"), say("Verdict"), say("Mark"), say("Passed"), say("Time"), say("First mistake")]
    ]
    for g in grades:
        mark, passed = written(g.mark, regional_locale()), f"{g.passed}/{g.total}"
        rows.append([g.name, g.verdict, mark, passed, f"{g.seconds:.2f} s", g.reason])
    _print_table(rows)
    tell(summary(grades))


@click.command()
@problem_argument
@program_argument
@click.option("-o", "--output", type=PATH, help="Where to save the input.  [default: a free name]")
@click.option(
    "--seconds", type=SECONDS, default=20, show_default=True, help="How many seconds to search for."
)
@click.option(
    "--time-limit", type=SECONDS, metavar="S", help="The limit of CPU time for each test."
)
@megabytes_option
@seed_option
@force_option
@json_option
@choice_options
def stress(
    problem: str,
    program: list[str],
    output: Path | None,
    force: bool,
    as_json: bool,
    choices: Any,
    **options: Any,
) -> None:
    """Find a small input on which a program fails, shrink it, save it, and explain it.

    \b
    Example:
      rejilla contest stress segments examples/attempt.py
    """
    from rejilla.contest import shrinking
    from rejilla.contest.running.projects import is_code

    click.get_current_context().with_resource(unwinding())
    numbered = (Path(f"failing-{problem}-{number}.in") for number in itertools.count(2))
    names = itertools.chain([Path(f"failing-{problem}.in")], numbered)
    path = output or next(n for n in names if not any(map(os.path.lexists, _saved_as(n))))
    if is_code(path):
        raise misuse(
            say("Expected the name of an .in file; found {found}.", found=quote(str(path)))
        )
    for each in _saved_as(path):
        _refuse_unwritable(each, force)
    notes = list[str]()
    with _told_after(notes), status_line() as show:
        options |= {"locale": locale(), "on_progress": show, "on_note": notes.append}
        failure = shrinking.stress(problem, program, **options, **choices)
    if failure:
        for each, text in zip(_saved_as(path), (failure.input, failure.svg), strict=True):
            save(each, text.encode(), force)
    if as_json:
        fields = failure and {k: v for k, v in failure._asdict().items() if k != "svg"}
        print_json({"failure": fields, "file": str(path) if failure else None, "notes": notes})
    else:
        tell(_story(failure) if failure else _nothing_found(problem, program, choices, options))
    raise click.exceptions.Exit(1 if failure else 0)


@contextmanager
def _told_after(notes: list[str]) -> Iterator[None]:
    """Print the notes once the status line is gone. They may explain an error too."""
    try:
        yield
    finally:
        for text in notes:
            note(text)


def _nothing_found(problem: str, program: list[str], choices: Any, options: Any) -> str:
    from rejilla.contest.exercises.exercise import Origin
    from rejilla.contest.teaching.advice import as_typed, command_for, limit_options

    given = limit_options(problem, options["time_limit"], options["megabytes"])
    return say(
        "No failure was found on small inputs. To try large ones too, run: {command}",
        command=command_for("judge", Origin(problem, choices, None), *given, as_typed(program)),
    )


def _saved_as(path: Path) -> list[Path]:
    return [path, path.parent / f"{path.name.removesuffix('.in')}.svg"]


def _story(failure: "Failure") -> str:
    parts = {
        say("Input"): failure.input,
        say("A right output"): failure.answer,
        say("Your output"): printable(failure.output[:600]).strip() or said(say("(nothing)")),
    }
    blocks = (
        joined(":\n", [title, textwrap.indent(text.strip(), "  ")]) for title, text in parts.items()
    )
    return joined(
        "\n\n", [joined(": ", [failure.verdict, failure.reason]), *blocks, failure.drawing]
    )
