"""`rejilla segments check`: firmware, and displays that show the wrong thing."""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from rejilla.base.errors import RejillaError, located
from rejilla.base.files import STANDARD_INPUT, has_piped_input, name_of, read_bytes
from rejilla.base.messages import joined, say
from rejilla.base.text import Decoded, printable
from rejilla.base.writing import refuse_read_only, write_file
from rejilla.cli.inputs import encoding_option, read_file
from rejilla.cli.options import json_option, misuse, print_json
from rejilla.cli.patterns import Files
from rejilla.cli.speech import note, tell
from rejilla.cli.terminal import colourful
from rejilla.segments import report
from rejilla.segments.wiring import ACTIVES, Active, read_order

ORDER_HELP = "The segment of each bit, from the highest down; . is the point."
ACTIVE_HELP = "high: a 1 lights a segment (common cathode). low: a 0 does (common anode)."


@click.command()
@click.argument("arguments", cls=Files, metavar="[FILE]...", nargs=-1)
@click.option("--order", help=f"{ORDER_HELP}  [default: inferred]")
@click.option("--active", type=click.Choice(ACTIVES), help=f"{ACTIVE_HELP}  [default: inferred]")
@click.option(
    "--seen",
    multiple=True,
    metavar="DIGIT=SEGMENTS...",
    help="Diagnose the display from what it shows: 2=abdef, or 1=7 if the 1 looks like a 7.",
)
@click.option("--fix", is_flag=True, help="Write the fix into the files.")
@encoding_option
@json_option
def check(
    arguments: tuple[str, ...],
    order: str | None,
    active: Active | None,
    seen: tuple[str, ...],
    fix: bool,
    as_json: bool,
) -> None:
    """Check what firmware lights for each digit. The code is followed, never run.

    It reads files or folders of C, Arduino, Python, Verilog, VHDL, JavaScript, Rust or assembly.
    It exits with 0 only if every digit was checked and is right.

    \b
    Examples:
      rejilla segments check examples/firmware.c
      rejilla segments check --seen 0=abcdeg 2=abdef
    """
    from rejilla.segments.firmware import limits, project

    lit, paths = _sights_and_paths(seen, arguments)
    if fix and (not paths or STANDARD_INPUT in paths):
        raise misuse(say("--fix needs a FILE to write to."))
    order = order and read_order(order)
    wanted = paths or ([STANDARD_INPUT] if not seen or has_piped_input() else [])
    found = project.gathered(wanted, lambda x: read_file(x, limits.MEGABYTES, limits.too_long()))
    code = {path: file.saved for path, file in found.files.items()}
    if seen:
        outcome = _diagnosed(lit, code, order, active, found.notes, fix=fix)
    else:
        with located(file=name_of(wanted[0])):
            outcome = _reviewed(code, order, active, found.notes, as_json=as_json, fix=fix)
    if as_json:
        print_json(outcome.data)
    else:
        tell(outcome.words)
        _print_diff(project.diff(code, outcome.fixed))
    if fix:
        _write(found.files, outcome.fixed)
    elif outcome.fixed and paths and not as_json:
        note(say("--fix writes this change."))
    raise click.exceptions.Exit(0 if outcome.ends_well else 1)


def _sights_and_paths(
    seen: Sequence[str], arguments: Sequence[str]
) -> tuple[dict[int, str], list[str]]:
    """Only the first sight after --seen is the option's own; the others come as arguments."""
    from rejilla.segments.diagnosis import read_sights

    if not seen:
        return {}, list(arguments)
    more = [item for item in arguments if re.match(r"\w+=", item)]
    with located(file="--seen"):
        return read_sights(" ".join([*seen, *more])), [a for a in arguments if a not in more]


class _Outcome(NamedTuple):
    data: Mapping[str, object]
    words: str
    fixed: Mapping[str, str]
    ends_well: bool


def _reviewed(
    code: Mapping[str, str],
    order: str | None,
    active: Active | None,
    skipped: list[str],
    *,
    as_json: bool,
    fix: bool,
) -> _Outcome:
    from rejilla.segments.firmware import checking

    found = checking.review(code, order=order, active=active)
    found = replace(found, notes=[*found.notes, *skipped])
    if as_json and not found.tables:
        print_json(found.as_json())
    checking.require_a_table(found)
    columns, parts = shutil.get_terminal_size().columns, []
    for table in found.tables:
        text = report.table_in_text(table, columns, colourful())
        parts.append(joined(": ", [name_of(table.file), text]) if len(code) > 1 else text)
    closing = report.closing_of(found)
    words = joined("\n\n", [*parts, *([joined("\n", closing)] if closing else [])])
    ends_well = found.verdict == "right" or (fix and bool(found.fixed))
    return _Outcome(found.as_json(), words, found.fixed, ends_well)


def _diagnosed(
    lit: Mapping[int, str],
    code: Mapping[str, str],
    order: str | None,
    active: Active | None,
    skipped: list[str],
    *,
    fix: bool,
) -> _Outcome:
    from rejilla.segments.diagnosis import diagnose

    result = diagnose(lit, code, order=order, active=active)
    notes = (say("Note: {limit}.", limit=each) for each in skipped)
    result = result._replace(notes=(*result.notes, *notes))
    fixed = result.certain_fix() if fix else result.fixed
    words = joined("\n", report.diagnosis_in_words(result))
    return _Outcome(result.as_json(), words, fixed, result.sound)


def _print_diff(lines: list[str]) -> None:
    for line in ["", *lines] if lines else []:
        colour = {"-": "red", "+": "green"}.get(line[:1]) if colourful() else None
        print(click.style(printable(line), colour) if colour else printable(line))


def _write(files: Mapping[str, Decoded], fixed: Mapping[str, str]) -> None:
    data = {path: files[path].encoded(text, read_bytes(path, 16)) for path, text in fixed.items()}
    for path in (path for path, content in data.items() if content is None):
        raise RejillaError(
            say("saving it would change other characters too; name its encoding with --encoding"),
            file=name_of(path),
        )
    for path in data:
        refuse_read_only(Path(path))
    for path, content in data.items():
        write_file(Path(path), content or b"", overwrite=True)
        note(say("Wrote {file}.", file=name_of(path)))
