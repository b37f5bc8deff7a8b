"""`rejilla contest statement`, `hint`, `editorial` and `submission`: what a student reads."""

import sys
import textwrap
from pathlib import Path
from typing import Any, Literal

import click

from rejilla.base.messages import say
from rejilla.cli.choices import choice_options, problem_argument
from rejilla.cli.numbers import Whole
from rejilla.cli.options import (
    PATH,
    force_option,
    json_option,
    paper_option,
    print_json,
    require_suffix,
    save,
)
from rejilla.cli.speech import locale, said, tell
from rejilla.contest.teaching import lessons

WIDTH = 79
document_option = click.option(
    "-o",
    "--output",
    type=PATH,
    help="Write it in a .pdf file, with pictures, or as text in a .txt or .md file.",
)


@click.command()
@problem_argument
@document_option
@paper_option
@force_option
@choice_options
def statement(problem: str, output: Path | None, paper: str, force: bool, choices: Any) -> None:
    """Print the statement, with its limits and samples.

    \b
    Example:
      rejilla contest statement grille -o statement.pdf
    """
    from rejilla.contest.exporting import statements

    data = statements.statement(problem, locale(), _format_of(output), paper=paper, **choices)
    _deliver(data, output, force)


@click.command()
@problem_argument
@click.argument("count", type=Whole(1), default=1, metavar="[N]")
@json_option
def hint(problem: str, count: int, as_json: bool) -> None:
    """Print the first hint, or the first N hints.

    Each hint gives away one more step of the solution.

    \b
    Example:
      rejilla contest hint codenames 2
    """
    hints = lessons.hints(problem, "en" if as_json else locale())
    if as_json:
        return print_json({"hints": hints[:count], "total": len(hints)})
    for number, text in enumerate(hints[:count], 1):
        heading = said(say("Hint {number} of {count}", number=number, count=len(hints)))
        print(heading, textwrap.fill(text, WIDTH), sep="\n", end="\n\n")
    if count < len(hints):
        command = f"rejilla contest hint {problem} {count + 1}"
        return tell(say("For the next hint, run: {command}", command=command))
    command = f"rejilla contest editorial {problem}"
    return tell(
        say("That was the last hint. For the whole solution, run: {command}", command=command)
    )


@click.command()
@problem_argument
@document_option
@paper_option
@force_option
def editorial(problem: str, output: Path | None, paper: str, force: bool) -> None:
    """Explain the solution, with an example.

    \b
    Example:
      rejilla contest editorial codenames -o editorial.pdf
    """
    from rejilla.contest.teaching import editorials

    _deliver(
        editorials.editorial(problem, locale(), _format_of(output), paper=paper), output, force
    )


@click.command()
@problem_argument
@click.option("--plain", is_flag=True, help="Follow the rules literally, even if that is too slow.")
@click.option(
    "--format",
    type=click.Choice(list(lessons.SUFFIXES)),
    default="python",
    show_default=True,
    help="The programming language.",
)
@click.option("-o", "--output", type=PATH, help="Write it in this file.")
@force_option
@choice_options
def submission(
    problem: str, output: Path | None, force: bool, choices: Any, **options: Any
) -> None:
    """Print a solution, in Python or in C++.

    It is one file, which you can study or paste into an online judge.

    \b
    Examples:
      rejilla contest submission codenames --plain
      rejilla contest submission codenames --format cpp -o solution.cpp
    """
    if output:
        require_suffix(output, lessons.SUFFIXES[options["format"]], "txt")
    source = lessons.submission(problem, locale=locale(), **options, **choices)
    _deliver(source.encode(), output, force)


def _format_of(output: Path | None) -> Literal["text", "pdf"]:
    return "pdf" if output and require_suffix(output, "pdf", "txt", "md") == "pdf" else "text"


def _deliver(data: bytes, output: Path | None, force: bool) -> None:
    if output:
        save(output, data, force)
    else:
        sys.stdout.write(data.decode())
