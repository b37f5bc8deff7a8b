"""Codenames, as the contest kit sees it."""

import re

from rejilla.base.drawing import Picture, tiled
from rejilla.base.messages import fill, say
from rejilla.codenames.clues import best_clues
from rejilla.codenames.kit import suite, teaching, verify
from rejilla.codenames.picture import turn_picture, views_of
from rejilla.codenames.rules import MOST_GUESSES, Board, play
from rejilla.codenames.story import turn_in_text
from rejilla.contract.kit import Kit


def explain(text: str, output: str, case: int) -> tuple[str, Picture]:
    """The program's clue played on the board; if it gave none, the best that there is."""
    words, boards = verify.parse(text)
    board = Board(boards[case - 1])
    answers = re.findall(r"IMPOSSIBLE|\S+\s+\S+", output)
    given = re.fullmatch(r"([a-z]{1,30})\s+([1-9])", "".join(answers[case - 1 : case]))
    if given:
        heading, word, guesses = say("Your clue"), given[1], int(given[2])
    else:
        best = best_clues(board, words, top=1)
        word, guesses = best[0][:2] if best else (words[0], MOST_GUESSES)
        heading = say("The best clue")
    story = turn_in_text(board, play(board, word, guesses))
    told = fill(
        "{heading}, `{word} {guesses}`:\n{story}",
        heading=heading,
        word=word,
        guesses=guesses,
        story=story,
    )
    return told, turn_picture(board, word, guesses)


def figure() -> Picture:
    """The sample's board, with `actor 2` played."""
    board = Board(suite.SAMPLE_BOARD)
    return tiled(views_of(board, play(board, "actor", 2)), 3, "")


def example() -> tuple[str, Picture]:
    """The same turn, for the editorial."""
    board = Board(suite.SAMPLE_BOARD)
    return turn_in_text(board, play(board, "actor", 2)), turn_picture(board, "actor", 2)


KIT = Kit(
    name="codenames",
    origin="SEERC 2020, problem K",
    seconds=6,
    megabytes=1024,
    validate=verify.validate,
    parse=verify.parse,
    check=verify.check,
    suite=suite.SUITE,
    small=suite.small,
    simpler=suite.simpler,
    explain=explain,
    figure=figure,
    hints=teaching.HINTS,
    mistakes=teaching.MISTAKES,
    example=example,
    plain_is_too_slow_as="plays_every_word",
)
