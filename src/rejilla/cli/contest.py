"""`rejilla contest`: the kit for students and coaches."""

from pathlib import Path
from typing import Any

import click

from rejilla.base.errors import located
from rejilla.base.files import file_name, name_of, read_bytes
from rejilla.base.messages import fill, say
from rejilla.base.writing import refuse_existing, refuse_filled, write_file
from rejilla.cli.choices import choice_options, problem_argument, suite_seed_option
from rejilla.cli.inputs import file_argument
from rejilla.cli.judging import grade, judge, stress
from rejilla.cli.learning import editorial, hint, statement, submission
from rejilla.cli.options import (
    PATH,
    force_option,
    json_option,
    misuse,
    print_json,
)
from rejilla.cli.patterns import Files
from rejilla.cli.speech import note, tell
from rejilla.cli.terminal import status_line
from rejilla.contest import cases
from rejilla.contest.registry import TEST_FILE_MEGABYTES, load_kit
from rejilla.contract.problem import input_text
from rejilla.contract.strict import output_text
from rejilla.contract.verdicts import Verdict


@click.group(commands=[editorial, grade, hint, judge, statement, stress, submission])
def contest() -> None:
    """Learn to solve the problems, judge a program, grade a class, or export to a judge.

    \b
    Example:
      rejilla contest judge segments examples/attempt.py
    """


@contest.command()
@problem_argument
@file_argument
@json_option
def validate(problem: str, file: str, as_json: bool) -> None:
    """Check that an input has the statement's exact format and limits.

    \b
    Example:
      rejilla contest validate grille examples/grille.txt
    """
    with located(file=name_of(file)):
        cases.validate(problem, read_bytes(file, 16).decode(errors="replace"))
    print_json({"valid": True}) if as_json else tell(say("The input is valid."))


@contest.command()
@problem_argument
@click.argument("input_file", cls=Files, metavar="INPUT")
@click.argument("output_file", cls=Files, metavar="OUTPUT")
@json_option
@choice_options
def check(problem: str, input_file: str, output_file: str, as_json: bool, choices: Any) -> None:
    """Check whether OUTPUT is right for INPUT. If not, name the first wrong case, and exit with 1.

    \b
    Example:
      echo zeta 2 | rejilla contest check codenames examples/codenames.txt -
    """
    if input_file == output_file == "-":
        raise misuse(say("Only one of INPUT and OUTPUT can be standard input."))
    load_kit(problem, **choices)
    with located(file=name_of(input_file)):
        text = input_text(read_bytes(input_file, TEST_FILE_MEGABYTES))
        reason = cases.check(
            problem, text, output_text(read_bytes(output_file, TEST_FILE_MEGABYTES)), **choices
        )
    if as_json:
        print_json({"verdict": Verdict.WA if reason else Verdict.AC, "reason": reason or ""})
    else:
        tell(fill("WA: {reason}", reason=reason) if reason else Verdict.AC)
    raise click.exceptions.Exit(1 if reason else 0)


@contest.command()
@problem_argument
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR")
@suite_seed_option
@force_option
@choice_options
def generate(problem: str, output: Path, seed: int, force: bool, choices: Any) -> None:
    """Write the tests as .in and .ans files, each named for the mistake that it catches.

    \b
    Example:
      rejilla contest generate segments -o segments-tests
    """
    if not force:
        refuse_filled(output)
    files: dict[str, bytes] = {}
    with status_line() as show:
        for case in cases.generate(problem, seed, **choices):
            show(say("Made {test}", test=case.name))
            files |= {
                f"{case.name}.in": case.input.encode(),
                f"{case.name}.ans": case.answer.encode(),
            }
    _write_set(output, files, problem, seed, force)
    note(say("Wrote {count} tests in {folder}.", count=len(files) // 2, folder=file_name(output)))


def _write_set(folder: Path, files: dict[str, bytes], problem: str, seed: int, force: bool) -> None:
    from rejilla.contest.exporting.folders import write_set

    leftovers = write_set(folder, files, problem, seed, overwrite=force)
    for name in leftovers.removed:
        note(say("Removed {file}, which Rejilla wrote before.", file=file_name(folder / name)))
    for name in leftovers.kept:
        note(say("Kept {file}, as it may hold work of yours.", file=file_name(folder / name)))
    for name, copy in leftovers.copies.items():
        note(
            say(
                "Replaced {file}. It may have held work of yours, so it was copied to {copy}.",
                file=file_name(folder / name),
                copy=file_name(folder / copy),
            )
        )


@contest.command()
@problem_argument
@click.option("--format", type=click.Choice(["kattis", "omegaup"]), required=True)
@click.option("-o", "--output", type=PATH, required=True, help="A .zip, or else a folder.")
@suite_seed_option
@force_option
@click.option(
    "--partial", is_flag=True, help="For omegaUp: each test scores as a group of its own."
)
@choice_options
def export(
    problem: str, format: str, output: Path, force: bool, choices: Any, **options: Any
) -> None:
    """Write a package that a judge takes as it is.

    \b
    Examples:
      rejilla contest export grille --format kattis -o grille
      rejilla contest export grille --format omegaup -o grille.zip
    """
    from rejilla.contest.exporting import packages

    archive = output.suffix.lower() in (".zip", ".kpp")
    if not force:
        (refuse_existing if archive else refuse_filled)(output)
    with status_line() as show:
        show(say("Making the tests"))
        files = packages.export(problem, format, **options, **choices)
    name = output.stem if archive else output.absolute().name
    if archive:
        write_file(
            output, packages.zipped(files, name if format == "kattis" else ""), overwrite=force
        )
    else:
        _write_set(output, files, problem, options["seed"], force)
    note(say("Wrote {file}.", file=file_name(output)))
    for line in packages.advice(problem, format, name):
        note(line)
