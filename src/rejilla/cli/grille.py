"""`rejilla grille`: make, print, use and break a turning grille."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rejilla.base.messages import say
from rejilla.cli.conventions import (
    convention_options,
    inverse_option,
    key_option,
    nulls_option,
    slip_options,
    together,
)
from rejilla.cli.crack import crack
from rejilla.cli.inputs import file_argument, reading
from rejilla.cli.options import (
    PATH,
    force_option,
    json_option,
    misuse,
    paper_option,
    print_json,
    require_suffix,
    save,
    seed_option,
    turn_option,
)
from rejilla.cli.patterns import Files
from rejilla.cli.speech import locale, note
from rejilla.cli.worksheets import worksheets
from rejilla.grille import cipher
from rejilla.grille.advice import notes_on
from rejilla.grille.convention import PADDING, Convention
from rejilla.grille.key import Key, random_key

MESSAGE_MEGABYTES = 16
CIPHER_MEGABYTES = 80  # Enough for all that `encrypt` writes, with its line ends.

key_and_convention: Callable[[Any], Any] = together(
    key_option(required=True), turn_option, convention_options
)
padding_options: Callable[[Any], Any] = together(
    nulls_option(PADDING),
    click.option("--upper", is_flag=True, help="Write capitals."),
    seed_option,
)


@click.group(commands=[crack, worksheets])
def grille() -> None:
    """Make, print, use and break a turning grille. It is a toy, and keeps nothing secret.

    \b
    Example:
      rejilla grille key 6 > key.txt
      echo "Meet me at noon by the old bridge" | rejilla grille encrypt --key key.txt
    """


@grille.command(name="key")
@click.argument("size", metavar="N", type=int)
@seed_option
@json_option
def new_key(size: int, seed: int | None, as_json: bool) -> None:
    """Print a random N×N key, for N from 2 to 100. A 1 is a hole.

    \b
    Example:
      rejilla grille key 8 --seed 1
    """
    key = random_key(size, seed)
    print_json({"key": key.rows}) if as_json else print(key)


@grille.command()
@file_argument
@key_and_convention
@inverse_option
@padding_options
@json_option
def encrypt(file: str, key: Key, as_json: bool, **options: Any) -> None:
    """Write a message through a key.

    \b
    Example:
      echo "the turning grille" | rejilla grille encrypt --key "1 8 10 12"
    """
    with reading(file, MESSAGE_MEGABYTES) as message:
        text, padding = _encrypted(message, key, **options)
    print_json({"cipher": text, "padding": padding}) if as_json else print(text)


def _encrypted(
    message: str, key: Key, nulls: str, upper: bool, seed: int | None, **options: Any
) -> tuple[str, int]:
    convention = Convention(**options)
    text = cipher.encrypt(message, key, convention, nulls=nulls, upper=upper, seed=seed)
    padding, notes = (
        cipher.padding_for(message, key, convention),
        cipher.notes_on_message(message, convention),
    )
    for remark in notes + cipher.notes_on_padding(padding, nulls):
        note(remark)
    return text, padding


@grille.command()
@file_argument
@key_and_convention
@inverse_option
@slip_options
@json_option
def decrypt(file: str, key: Key, as_json: bool, **options: Any) -> None:
    """Read a cipher text through its key.

    \b
    Example:
      echo "TILUN RGHGE LTENI R" | rejilla grille decrypt --key "1 8 10 12"
    """
    with reading(file, CIPHER_MEGABYTES) as text:
        plain = cipher.decrypt(text, key, Convention(**options))
        for remark in notes_on(text, key, Convention(**options)):
            note(remark)
    print_json({"text": plain}) if as_json else print(plain)


@grille.command()
@click.argument("file", cls=Files, required=False)
@key_and_convention
@click.option("-o", "--output", type=PATH, required=True, help="An .svg or .pdf file.")
@click.option("--message", help="Encrypt this, and put it on the sheet.")
@paper_option
@click.option("--cell", type=float, metavar="MM", help="A cell's side.  [default: 15, if it fits]")
@padding_options
@click.option("--steps", is_flag=True, help="Draw the four positions instead.")
@force_option
def draw(
    file: str | None,
    key: Key,
    output: Path,
    message: str | None,
    paper: str,
    cell: float | None,
    steps: bool,
    force: bool,
    **options: Any,
) -> None:
    """Draw a card to cut out and its sheet, blank or with the cipher text in FILE.

    \b
    Example:
      rejilla grille draw --key "1 8 10 12" --message "the turning grille" -o card.pdf
    """
    from rejilla.grille import picture

    if file and message is not None:
        raise misuse(say("Give a cipher text in FILE or a --message, not both."))
    format: Any = require_suffix(output, "svg", "pdf")
    padding = {name: options.pop(name) for name in ("nulls", "upper", "seed")}
    convention = Convention(**options)

    def drawn(text: str | None) -> bytes:
        return picture.draw(
            key,
            text,
            convention,
            format=format,
            paper=paper,
            cell=cell,
            steps=steps,
            upper=padding["upper"],
            locale=locale(),
        )

    if file:
        with reading(file) as text:
            data = drawn(text)
    else:
        data = drawn(None if message is None else _encrypted(message, key, **padding, **options)[0])
    save(output, data, force)
