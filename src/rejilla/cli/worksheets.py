"""`rejilla grille worksheets`: a secret message for each pupil of a class."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rejilla.base.documents import is_named_as_a_table
from rejilla.base.errors import located
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.base.writing import refuse_existing
from rejilla.cli.conventions import keep_option, key_option, nulls_option, pairs_option
from rejilla.cli.inputs import (
    encoding_option,
    file_argument,
    header_option,
    reading_a_list,
    sheet_option,
)
from rejilla.cli.options import (
    PATH,
    force_option,
    json_option,
    paper_option,
    print_json,
    require_suffix,
    save,
    seed_option,
    turn_option,
)
from rejilla.cli.speech import locale, note
from rejilla.grille.cipher import RANDOM
from rejilla.grille.convention import Convention, Direction

if TYPE_CHECKING:
    from rejilla.grille import Worksheet

LIST_MEGABYTES = 16  # A workbook may hold pictures.
WIDEST_NAME, WIDEST_MESSAGE = 30, 60


@click.command()
@file_argument
@click.option("-o", "--output", type=PATH, required=True, help="A .pdf file.")
@header_option
@click.option(
    "--names", metavar="COLUMN", help="The names' column, by heading, number or letter; or `none`."
)
@click.option("--messages", metavar="COLUMN", help="The messages' column, in the same way.")
@click.option("--lines", is_flag=True, help="Each line is one message, whatever it holds.")
@sheet_option
@click.option(
    "--size", type=int, metavar="N", help="Every card's size.  [default: the smallest that fits]"
)
@key_option(required=False)
@pairs_option
@click.option("--reply", is_flag=True, help="Add a blank square, for a reply.")
@click.option("--title", help="The title on every page.")
@nulls_option(RANDOM)
@click.option("--upper/--lower", default=True, help="Write capitals, as by default, or not.")
@keep_option
@turn_option
@paper_option
@seed_option
@encoding_option
@force_option
@json_option
def worksheets(
    file: str,
    output: Path,
    sheet: str | None,
    turn: Direction,
    keep: bool,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Make a page for each pupil, with a card and a hidden message, and an answer key.

    FILE has a message on each line, or is a table of names and messages: .xlsx, .ods or CSV. Each
    pupil gets a different key, unless --key gives one for all.

    \b
    Example:
      rejilla grille worksheets examples/class.csv -o class.pdf
    """
    from rejilla.base.drawing.pdf import require_printable
    from rejilla.grille.classroom import sets

    require_suffix(output, "pdf")
    with located(file="--title"):
        require_printable(options["title"] or "")
    if not force:
        refuse_existing(output)
    with reading_a_list(file, LIST_MEGABYTES, sheet) as listed:
        table, convention = (
            listed.is_a_sheet or is_named_as_a_table(file),
            Convention(turn, keep=keep),
        )
        made = sets.worksheets(listed.text, convention, table=table, locale=locale(), **options)
    count, *remarks = made.notes
    for line in (count, *_preview(made.sheets), *remarks):
        note(line)
    if options["seed"] is None:
        note(say("To mend a message and keep the other cards, add --seed {seed}.", seed=made.seed))
    save(output, made.pdf, force)
    if as_json:
        sheets = [vars(each) | {"key": each.key.rows} for each in made.sheets]
        print_json({"sheets": sheets, "seed": made.seed})


def _preview(sheets: Sequence["Worksheet"]) -> Iterator[str]:
    """Every row, as a line that is no pupil's may stand anywhere in a list."""
    digits = len(str(len(sheets)))
    width = min(WIDEST_NAME, max(len(sheet.name) for sheet in sheets))
    for sheet in sheets:
        name = f"{_shortened(sheet.name, width):{width}} | " if width else ""
        message = _shortened(sheet.message, WIDEST_MESSAGE)
        yield f"  {sheet.number:{digits}}. {printable(name + message)}"


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"
