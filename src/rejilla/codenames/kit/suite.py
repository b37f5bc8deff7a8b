"""The tests of Codenames, and small inputs for the stress test."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from rejilla.base.messages import say
from rejilla.codenames.kit.families import CELLS, FAMILIES, any_board, board_with, input_text
from rejilla.codenames.kit.verify import CONTEST_WORD_LENGTH, CONTEST_WORDS, parse
from rejilla.codenames.rules import LETTERS, Board, fault_in
from rejilla.contract.kit import Recipe, Scale, replaced, shorter

SAMPLE_BOARD = "rBBnRNRnbBnRRnRNRxBrnBRbB"
SIZES = (100, 300, 1000, 3000, 10_000, 30_000, CONTEST_WORDS)


class Rule(NamedTuple):
    """`spell` makes a word from a board's letters: covered red, other covered, and revealed."""

    name: str
    about: str
    spell: Callable[[Random, str, str, str], str]


def _woven(rng: Random, letters: str, extra: str) -> str:
    """`letters` with those of `extra` put in after the first, and before the last if it can."""
    word = list(letters)
    for letter in extra:
        word.insert(rng.randint(1, max(1, len(word) - 1)), letter)
    return "".join(word)


RULES = [
    Rule(
        say("revealed-letters-are-free"),
        say(
            "It has a word for each board, with letters whose cells are revealed. These cost no "
            "guess."
        ),
        lambda rng, red, other, gone: _woven(rng, red, gone[:10]),
    ),
    Rule(
        say("repeated-letters-are-free"),
        say(
            "It has words that repeat letters. The second time, the cell is revealed and costs "
            "no guess."
        ),
        lambda rng, red, other, gone: _woven(rng, red, red[:-1]),
    ),
    Rule(
        say("z-has-no-cell"),
        say("Its words have the letter `z`, which has no cell and costs no guess."),
        lambda rng, red, other, gone: "z" + _woven(rng, red, "zz"),
    ),
    Rule(
        say("win-before-the-word-ends"),
        say(
            "It has a word for each board that wins before it ends. Its last letters must not "
            "be played."
        ),
        lambda rng, red, other, gone: red + other,
    ),
    Rule(
        say("wrong-guess-ends-the-turn"),
        say(
            "For each board, one word reveals a cell that is not red just before the last red "
            "one. That word loses, though another may win."
        ),
        lambda rng, red, other, gone: red[:-1] + other[0] + red[-1],
    ),
    Rule(
        say("one-red-cell-short"),
        say(
            "For each board, one word ends with a red cell still covered. That word loses, "
            "though another may win."
        ),
        lambda rng, red, other, gone: red[:-1] + gone + "z",
    ),
    Rule(
        say("thirty-letters"),
        say(
            "Its words have 30 letters, the most that is allowed. Each wins a board on its last "
            "letter."
        ),
        lambda rng, red, other, gone: red.rjust(CONTEST_WORD_LENGTH, "z"),
    ),
]


def _spelled(rules: list[Rule], count: int, rng: Random) -> str:
    """Boards that each bring one word, made for them by one of `rules`."""
    words, boards = [], []
    for _ in range(count):
        boards.append(any_board(rng))
        covered = [Board(boards[-1]).covered(kinds) for kinds in ("r", "bnx", "RBN")]
        shuffled = ("".join(rng.sample(letters, len(letters))) for letters in covered)
        words.append(rng.choice(rules).spell(rng, *shuffled))
    return input_text(words, boards)


def _each_kind_ends_the_turn(rng: Random) -> str:
    """`ab` would win each board, but for its `a`, which is the assassin."""
    boards = (board_with(rng, [1], [0, *rng.sample(CELLS[2:], 3)]) for _ in range(30))
    return input_text(["ab"], list(boards))


def _fresh_boards(rng: Random) -> str:
    orders = [rng.sample(CELLS, 25) for _ in range(40)]
    words = ["".join(LETTERS[cell] for cell in order[: rng.randint(8, 10)]) for order in orders]
    return input_text(words, [board_with(rng, order[:9], order[9:]) for order in orders])


def _family(name: str, size: int, rng: Random) -> str:
    return input_text(*FAMILIES[name](rng, size))


def _scale(family: str) -> Scale:
    def in_words(size: int) -> str:
        return say("{count:,} words and {count:,} boards", count=size)

    return Scale(partial(_family, family), SIZES, in_words)


SUITE = [
    Recipe(
        say("sample"),
        say("It is the sample of the statement."),
        lambda rng: input_text(["actor", "cheat", "zeta"], [SAMPLE_BOARD]),
        sample=True,
    ),
    Recipe(
        say("only-z"),
        say("Its only word is `z`, which reveals nothing."),
        lambda rng: input_text(["z"], [any_board(rng)]),
    ),
    *(Recipe(rule.name, rule.about, partial(_spelled, [rule], 30)) for rule in RULES),
    Recipe(
        say("each-kind-ends-the-turn"),
        say("Its only word starts on the assassin, so it loses before it reaches the red cell."),
        _each_kind_ends_the_turn,
    ),
    Recipe(
        say("nine-guesses"),
        say("Its boards have no cell revealed, so a clue needs nine guesses."),
        _fresh_boards,
    ),
    Recipe(
        say("all-rules-mixed"),
        say("It has 300 words and 300 boards, which mix all the rules."),
        partial(_spelled, RULES, 300),
    ),
    Recipe.large(
        say("too-slow-on-many-revealed"),
        say("It has 100,000 words and 100,000 boards. Most cells are revealed, and no word wins."),
        _scale("lategame"),
    ),
    Recipe.large(
        say("too-slow-on-any-board"),
        say("It has 100,000 random words and 100,000 random boards."),
        _scale("random"),
    ),
    Recipe.large(
        say("too-slow-on-long-words"),
        say("It has 100,000 words of 25 different letters, and 100,000 boards."),
        _scale("dense"),
    ),
    Recipe.large(
        say("too-slow-on-near-misses"),
        say("It has 100,000 words and 100,000 boards. Many words almost win, but none does."),
        _scale("nearmiss"),
    ),
]


def small(rng: Random) -> str:
    """A few words and boards."""
    if rng.random() < 0.2:
        return _family("random", 20, rng)
    return _spelled(RULES, rng.randint(4, 16), rng)


def simpler(text: str) -> Iterator[str]:
    """Fewer boards, fewer words, fewer covered cells, shorter words."""
    words, boards = parse(text)
    yield from (input_text(words, fewer) for fewer in shorter(boards))
    yield from (input_text(fewer, boards) for fewer in shorter(words))
    for place, board in enumerate(boards):
        for kinds in ("bn", "r"):
            covered = [cell for cell in CELLS if board[cell] in kinds]
            for kept in shorter(covered):
                gone = set(covered) - set(kept)
                cells = "".join(k.upper() if c in gone else k for c, k in enumerate(board))
                if not fault_in(cells):
                    yield input_text(words, replaced(boards, place, cells))
    for place, word in enumerate(words):
        for letters in shorter(word):
            yield input_text(replaced(words, place, "".join(letters)), boards)
