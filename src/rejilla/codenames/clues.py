"""Clues for boards, on plain values."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rejilla.base.arguments import several
from rejilla.base.errors import InputError
from rejilla.base.messages import say
from rejilla.base.text import fold
from rejilla.codenames.rules import Board, Clue, Team, as_board, kind_of

WORDS_AT_A_TIME = 20_000


def find_clues(
    words: str | Iterable[str], boards: Board | str | Iterable[Board | str]
) -> list[Clue | None]:
    """For each board, a clue that wins it for red, or None if no word does."""
    from rejilla.codenames.index import bulk, prefixes

    words, cells = several(words), [as_board(board).cells for board in several(boards)]
    if not words or not cells:
        return [None] * len(cells)
    # Only a letter's first appearance can be a guess; `z` keeps a word from being empty.
    played = ["z" + "".join(dict.fromkeys(re.findall("[a-y]", fold(word)))) for word in words]
    winners = prefixes.winning_words(*bulk.pack(played, cells)).tolist()
    return [
        Clue(words[winner], board.count("r")) if winner >= 0 else None
        for winner, board in zip(winners, cells, strict=True)
    ]


class Offer(NamedTuple):
    """A clue that reveals `guesses` of the team's cells and no other, and whether that wins."""

    word: str
    guesses: int
    wins: bool


def best_clues(
    board: Board | str,
    words: str | Iterable[str],
    *,
    team: Team = "red",
    exclude: str | Iterable[str] = (),
    top: int = 10,
) -> list[Offer]:
    """The winning clues in the order of `words`; if none wins, those that safely reveal most."""
    board, kind = as_board(board), kind_of(team)
    ours, others = set(board.covered(kind)), board.covered("rbnx".replace(kind, ""))
    words, banned = several(words), set(map(fold, several(exclude)))
    # For each number of guesses, the first words that safely make that many.
    best: list[dict[str, str]] = [{} for _ in range(len(ours) + 1)]
    for start in range(0, len(words), WORDS_AT_A_TIME):
        some = words[start : start + WORDS_AT_A_TIME]
        played = fold("\n".join(some))
        if played.count("\n") >= len(some):
            raise InputError(say("a word has a line break in it; expected one word in each item"))
        # A turn is safe up to the first covered letter that is not the team's.
        for word, part in zip(some, re.findall(f"^[^{others}\n]*", played, re.M), strict=True):
            equals = best[len(ours.intersection(part))]
            if len(equals) < top and fold(word) not in banned:
                equals.setdefault(word.lower(), word)
    counts = [len(ours)] if best[-1] else range(len(ours) - 1, 0, -1)
    return [Offer(w, count, count == len(ours)) for count in counts for w in best[count].values()][
        :top
    ]
