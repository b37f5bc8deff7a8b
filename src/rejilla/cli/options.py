"""Options and output that several commands share."""

from pathlib import Path

import click

from rejilla.base.errors import InputError
from rejilla.base.files import file_name
from rejilla.base.messages import say
from rejilla.base.paper import PAPERS, paper_of
from rejilla.base.writing import write_file
from rejilla.cli.speech import note, paper_locale, said
from rejilla.segments.font import FONTS

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option("--force", is_flag=True, help="Overwrite the file if it exists.")
seed_option = click.option(
    "--seed", type=int, help="Give the same result every time for this number."
)
turn_option = click.option(
    "--turn",
    type=click.Choice(["cw", "ccw"]),
    default="cw",
    show_default=True,
    help="The card turns clockwise or anticlockwise.",
)
font_option = click.option(
    "--font",
    type=click.Choice(list(FONTS)),
    metavar="FONT",
    default="standard",
    show_default=True,
    help=f"How 6, 7 and 9 are drawn: {', '.join(FONTS)}.",
)
repeats_option = click.option("--no-repeats", is_flag=True, help="Lighting a segment twice is MAL.")
paper_option = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default=lambda: paper_of(paper_locale()),
    help="The size of the PDF's pages.  [default: your country's]",
)
PATH = click.Path(path_type=Path, readable=False)

svg_option = click.option("-o", "--output", type=PATH, help="Also draw it in this .svg file.")


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False, indent=2))


def misuse(message: str) -> click.UsageError:
    """The error for options that make no sense together."""
    return click.UsageError(said(message))


def require_suffix(path: Path, *suffixes: str) -> str:
    """The format, among `suffixes`, that the name of a file asks for."""
    if path.suffix.lower()[1:] not in suffixes:
        endings = " / ".join(f".{suffix}" for suffix in suffixes)
        cause = say("expected a name that ends in {endings}", endings=endings)
        raise InputError(cause, file=file_name(path))
    return path.suffix.lower()[1:]


def save(path: Path, data: bytes, force: bool) -> None:
    """Write a file, and say so."""
    write_file(path, data, overwrite=force)
    note(say("Wrote {file}.", file=file_name(path)))
