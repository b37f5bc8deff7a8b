"""The rules of Codenames, played letter by letter.

cell      one of 25 places, which carry the letters `a` to `y` row by row
kind      red `r`, blue `b`, neutral `n` or assassin `x`; upper case once revealed
covered   not revealed yet
clue      a word and a number of guesses
turn      what the team does with a clue
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rejilla.base.arguments import checked
from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say, say_count
from rejilla.base.text import fold

SIDE = 5
LETTERS = "abcdefghijklmnopqrstuvwxy"
CELL_COUNTS = {"r": 9, "b": 8, "n": 7, "x": 1}
KIND_NAMES = {"r": say("red"), "b": say("blue"), "n": say("neutral"), "x": say("assassin")}
MOST_GUESSES = 9
THE_BOARD = say("the board")

Team = Literal["red", "blue"]
Action = Literal["no cell", "already revealed", "guessed"]
Ending = Literal["win", "wrong guess", "out of guesses", "end of word"]


@dataclass(frozen=True)
class Board:
    """A game in progress: the kinds of the 25 cells, row by row."""

    cells: str

    def __post_init__(self) -> None:
        if fault := fault_in(checked("cells", self.cells, str)):
            raise InputError(fault)

    def __str__(self) -> str:
        return "\n".join(self.cells[start : start + SIDE] for start in range(0, SIDE * SIDE, SIDE))

    def covered(self, kinds: str) -> str:
        """The letters of the covered cells of these kinds."""
        return "".join(LETTERS[cell] for cell, kind in enumerate(self.cells) if kind in kinds)


class Clue(NamedTuple):
    """A word, and how many guesses the team may make."""

    word: str
    guesses: int


class Step(NamedTuple):
    """What the team did with one letter. `cell` counts from 0, row by row."""

    letter: str
    action: Action
    cell: int | None


class Turn(NamedTuple):
    """The letters that the team got to, and why it stopped."""

    steps: tuple[Step, ...]
    ending: Ending

    @property
    def wins(self) -> bool:
        """Whether none of the team's cells is covered any more."""
        return self.ending == "win"

    @property
    def revealed(self) -> list[int]:
        """The cells that were guessed, in order."""
        return [LETTERS.index(step.letter) for step in self.steps if step.action == "guessed"]


def fault_in(cells: str, board: str = THE_BOARD) -> str | None:
    """Why `cells` is no game in progress; None if it is one. `board` is what to call it."""
    if stray := cells.strip("rbnxRBNX"):
        return say(
            "{board} has {stray}; expected only r, b, n, x and their capitals",
            board=board,
            stray=quote(stray[0]),
        )
    if len(cells) != SIDE * SIDE:
        return say_count(
            "{board} has {count} cell; expected 25",
            "{board} has {count} cells; expected 25",
            board=board,
            count=len(cells),
        )
    for kind, wanted in CELL_COUNTS.items():
        if (found := cells.lower().count(kind)) != wanted:
            return say_count(
                "{board} has {count} {kind} cell; expected {wanted}",
                "{board} has {count} {kind} cells; expected {wanted}",
                board=board,
                count=found,
                kind=KIND_NAMES[kind],
                wanted=wanted,
            )
    for kind in "xrb":
        if kind not in cells:
            return say(
                "{board} is a game already over; expected a covered {kind} cell "
                "(lower case `{letter}`)",
                board=board,
                kind=KIND_NAMES[kind],
                letter=kind,
            )
    return None


def as_board(board: Board | str) -> Board:
    """`board` itself, or the board that its 25 letters spell, whatever separates them."""
    if isinstance(board, Board):
        return board
    return Board("".join(c for c in board if not c.isspace() and c not in ",;/|"))


def kind_of(team: Team) -> str:
    """The letter of a team's cells."""
    if team not in ("red", "blue"):
        raise InputError(say("the team is {found}; expected red or blue", found=quote(str(team))))
    return team[0]


def play(board: Board | str, word: str, guesses: int, team: Team = "red") -> Turn:
    """Play the clue `word guesses`. Case and accents make no difference."""
    if not 1 <= guesses <= MOST_GUESSES:
        raise InputError(say("the clue allows {guesses} guesses; expected 1 to 9", guesses=guesses))
    cells, ours = list(as_board(board).cells), kind_of(team)
    steps = []
    for letter in fold(word):
        cell = LETTERS.find(letter)
        if cell < 0:
            steps.append(Step(letter, "no cell", None))
        elif cells[cell].isupper():
            steps.append(Step(letter, "already revealed", cell))
        else:
            steps.append(Step(letter, "guessed", cell))
            kind, cells[cell] = cells[cell], cells[cell].upper()
            guesses -= 1
            if ours not in cells:
                return Turn(tuple(steps), "win")
            if kind != ours:
                return Turn(tuple(steps), "wrong guess")
            if guesses == 0:
                return Turn(tuple(steps), "out of guesses")
    return Turn(tuple(steps), "end of word")
