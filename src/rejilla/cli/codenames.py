"""`rejilla codenames`: clues for a board on the table."""

import os
import re
from pathlib import Path
from typing import Any

import click

from rejilla.base.files import read_bytes
from rejilla.base.messages import joined, say
from rejilla.cli.inputs import (
    encoding_option,
    file_or_value,
    header_option,
    reading_a_list,
    sheet_option,
)
from rejilla.cli.numbers import Whole
from rejilla.cli.options import (
    force_option,
    json_option,
    misuse,
    print_json,
    require_suffix,
    save,
    seed_option,
    svg_option,
)
from rejilla.cli.speech import locale, note, tell
from rejilla.cli.terminal import colourful
from rejilla.codenames import boards, story
from rejilla.codenames.clues import best_clues
from rejilla.codenames.rules import MOST_GUESSES, Board, Team, play
from rejilla.codenames.words import hunspell
from rejilla.codenames.words.lists import EVERY_COLUMN, WordList, common_words, read_word_list

LIST_MEGABYTES = 64

board_argument = click.argument(
    "board",
    callback=lambda context, option, value: file_or_value(value, say("BOARD"), boards.read_board),
)
team_option = click.option(
    "--team", type=click.Choice(["red", "blue"]), default="red", show_default=True
)


@click.group()
def codenames() -> None:
    """Find and explain clues for a board on the table.

    A BOARD is a file or its 25 cells: r red, b blue, n neutral, x assassin, in upper case once
    revealed. The cells carry the letters a to y, row by row.

    \b
    Example:
      rejilla codenames clue examples/board.txt --language es
    """


@codenames.command(context_settings={"allow_extra_args": True})
@board_argument
@click.option("--words", metavar="FILE", help="A word list, Hunspell .dic, CSV, workbook or JSON.")
@click.option(
    "--column", metavar="NAME", help="The list's column of words, by name or number; or `all`."
)
@header_option
@sheet_option
@encoding_option
@click.option(
    "--language",
    metavar="CODE",
    help="Use the common words of es, en, fr…  [default: the language of the messages]",
)
@click.option("--any-word", is_flag=True, help="Offer rude and foreign common words too.")
@click.option(
    "--exclude",
    multiple=True,
    metavar="WORDS",
    help="Words never to offer, with commas or spaces between them, or a file of them.",
)
@click.option("--top", type=Whole(1), default=10, show_default=True, metavar="K")
@team_option
@json_option
@click.pass_context
def clue(
    context: click.Context,
    /,
    board: Board,
    words: str | None,
    language: str | None,
    any_word: bool,
    exclude: tuple[str, ...],
    top: int,
    team: Team,
    as_json: bool,
    **asked: Any,
) -> None:
    """Give the clues that win, commonest first, or else those that safely reveal most.

    \b
    Example:
      rejilla codenames clue "rBBnR NRnbB nRRnR NRxBr nBRbB" --language en --exclude at,that
    """
    if words and language:
        raise misuse(say("Give --words or --language, not both."))
    if context.args and not exclude:
        raise misuse(say("Expected one BOARD; put quotes around its five rows."))
    word_list = _word_list(words, **asked) if words else None
    if word_list:
        dictionary = word_list.words
        note(joined("\n", word_list.summary))
    else:
        dictionary = common_words(language or locale(), any_word=any_word)
        if not language:
            note(
                say(
                    "These are common words of `{code}`; --language picks another.",
                    code=locale(),
                )
            )
    banned = [word for item in (*exclude, *context.args) for word in _excluded(item)]
    offers = best_clues(board, dictionary, team=team, exclude=banned, top=top)
    if as_json:
        print_json(
            {
                "clues": [offer._asdict() for offer in offers],
                "list": word_list and word_list.as_json(),
            }
        )
        return
    if not offers or not offers[0].wins:
        note(story.offers_in_words(offers, len(dictionary)))
    for offer in offers:
        print(offer.word, offer.guesses)


def _excluded(item: str) -> list[str]:
    # A bare word is meant as a word, even if some file has that name.
    if not re.search(r"[/\\]|\.\w+$", item):
        return re.split(r"[\s,;]+", item)
    return _word_list(item, EVERY_COLUMN).words


def _word_list(
    path: str, column: str | None, header: bool | None = None, sheet: str | None = None
) -> WordList:
    beside = path.removesuffix(".dic") + ".aff"
    affixes = read_bytes(beside, LIST_MEGABYTES) if os.path.isfile(beside) else b""
    encoding, rules = hunspell.read_affixes(affixes)
    with reading_a_list(path, LIST_MEGABYTES, sheet, encoding) as listed:
        return read_word_list(listed.text, column=column, header=header, affixes=rules)


@codenames.command()
@board_argument
@click.argument("word")
@click.argument("guesses", metavar="G", type=Whole(1, MOST_GUESSES))
@team_option
@encoding_option
@svg_option
@force_option
@json_option
def explain(
    board: Board,
    word: str,
    guesses: int,
    team: Team,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play the clue WORD G letter by letter.

    \b
    Example:
      rejilla codenames explain examples/board.txt cheat 3 -o turn.svg
    """
    turn = play(board, word, guesses, team)
    if output:
        from rejilla.codenames.picture import draw

        require_suffix(output, "svg")
        save(output, draw(board, word, guesses, team, locale=locale()).encode(), force)
    if as_json:
        print_json({"word": word, "guesses": guesses, **story.turn_as_json(board, turn)})
    else:
        tell(story.turn_in_text(board, turn, team, colour=colourful()))


@codenames.command()
@seed_option
@click.option(
    "--revealed",
    type=Whole(0, boards.MOST_REVEALED),
    default=0,
    metavar="K",
    help="How many cells are revealed already.",
)
@json_option
def deal(seed: int | None, revealed: int, as_json: bool) -> None:
    """Print a random legal board.

    \b
    Example:
      rejilla codenames deal --revealed 12 --seed 1 > board.txt
    """
    board = boards.deal(seed, revealed)
    print_json({"board": str(board).split()}) if as_json else print(board)
