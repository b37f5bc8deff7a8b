"""The hints of the grille problem, and its usual mistakes."""

from rejilla.base.messages import say
from rejilla.contract.solutions import Mistake
from rejilla.grille.convention import Direction
from rejilla.grille.kit.edits import PUT_BACK, TURNED

HINTS = [
    say(
        "Start with the first position of the card. Go through it row by row, from left to right. "
        "Wherever it has a `1`, take the letter in the same row and column of the cipher text. "
        "That gives you the first quarter of the message."
    ),
    say(
        "Now turn the card, and leave the letters where they are. The statement says where each "
        "hole goes. Put the holes into a new, empty card: if you move them inside the old one, "
        "you will overwrite holes that you have not moved yet."
    ),
    say(
        "After a turn, read row by row again. The hole that was first may not be first now. If "
        "you keep the holes in a list, sort it by row and column after each turn. Read four times "
        "in all, starting before the first turn."
    ),
    say(
        "A row of the cipher text may be short, so check that a cell has a letter before you take "
        "it. And the input has several cases: start each one with an empty message."
    ),
]


def mistakes(turn: Direction, gaps: bool) -> list[Mistake]:
    """Those that are mistakes under this reading."""
    turned = TURNED[turn]
    turning = f"holes = sorted({turned} for r, c in holes)"
    found = [
        Mistake(
            "mirrors",
            say("The program swaps rows and columns, which flips the card instead of turning it."),
            "sample",
            turned,
            "(c, r)",
        ),
        Mistake(
            "turns_first",
            say("The program turns the card before it reads for the first time."),
            "sample",
            f"path += holes\n        {turning}",
            f"{turning}\n        path += holes",
        ),
        Mistake(
            "unsorted",
            say("The program keeps the holes in their first order after a turn."),
            "holes-not-sorted-after-a-turn",
            turning,
            f"holes = [{turned} for r, c in holes]",
        ),
        Mistake(
            "one_case",
            say("The program answers only the first case."),
            "state-kept-between-cases",
            "range(case_count)",
            "range(1)",
        ),
        Mistake(
            "rows_run_together",
            say("The program fills a short row with the letters of the next row."),
            "rows-cut-at-the-right",
            "[(r, c) for r, row in enumerate(rows) for c in range(len(row))]",
            "[divmod(place, len(card)) for place in range(len(letters))]",
        ),
    ]
    if turn == "cw":
        what = say("The program turns the card the wrong way.")
        found.insert(
            0, Mistake("anticlockwise", what, "turns-the-wrong-way", turned, TURNED["ccw"])
        )
    if gaps:
        what = say("The program does not put back the gaps of a short message.")
        found.append(Mistake("ignores_gaps", what, "gaps-of-a-short-message", PUT_BACK, ""))
    return found
