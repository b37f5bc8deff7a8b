"""The options that describe a key and a convention, which the grille's commands share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from rejilla.cli.inputs import encoding_option, file_or_value
from rejilla.cli.numbers import Whole
from rejilla.grille.convention import CENTRES
from rejilla.grille.key import Key
from rejilla.grille.notation import read_key

F = TypeVar("F", bound=Callable[..., None])

pairs_option = click.option(
    "--pairs",
    type=click.Choice(["rc", "xy"]),
    is_eager=True,
    expose_value=False,
    callback=lambda context, option, value: context.meta.update(pairs=value),
    help="A key of pairs gives row and column (rc), or column and row (xy).",
)
inverse_option = click.option(
    "--inverse",
    is_flag=True,
    help="The square is filled by rows, and the cipher text is read out through the holes.",
)
keep_option = click.option("--keep", is_flag=True, help="Keep every character as typed.")
_SHARED = [
    click.option(
        "--start",
        type=Whole(0, 3),
        default=0,
        help="Quarter turns before the first letter.",
    ),
    click.option("--reverse", is_flag=True, help="The message is written backwards."),
    click.option(
        "--centre",
        type=click.Choice(CENTRES),
        help="An odd square's centre: unused, a hole in the first position, the last letter, "
        "or a null.",
    ),
    click.option(
        "--no-pad", "pad", flag_value=False, default=True, help="Leave the last block short."
    ),
    keep_option,
    click.option("--columns", is_flag=True, help="The square is read out by columns."),
    click.option("--side-by-side", is_flag=True, help="Each line has a row of every block."),
    pairs_option,
    encoding_option,
]
_SLIPS = [
    click.option("--lost", type=Whole(1), metavar="N", help="The copy lacks the Nth letter."),
    click.option(
        "--added",
        type=Whole(1),
        metavar="N",
        help="The copy's Nth letter does not belong.",
    ),
]


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """One decorator for several options."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


convention_options: Callable[[Any], Any] = together(*_SHARED)
slip_options: Callable[[Any], Any] = together(*_SLIPS)


def nulls_option(default: str) -> Callable[[F], F]:
    return click.option(
        "--nulls",
        default=default,
        show_default=True,
        metavar="random|x|TEXT",
        help="What fills the last block: random letters, or these letters in turn.",
    )


def named_pairs() -> Any:
    """The value of `--pairs`."""
    return click.get_current_context().meta.get("pairs")


def key_option(*, required: bool) -> Callable[[F], F]:
    def read(context: click.Context, option: click.Parameter, value: str | None) -> Key | None:
        if value is None:
            return None
        return file_or_value(value, "--key", partial(read_key, pairs=named_pairs()))

    return click.option(
        "--key",
        required=required,
        metavar="KEY",
        callback=read,
        help="A file, or the key itself: a picture in two symbols, hole numbers, or pairs.",
    )
