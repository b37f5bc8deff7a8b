"""The Codenames view."""

from rejilla import codenames
from rejilla.codenames import story
from rejilla.codenames.boards import MOST_REVEALED
from rejilla.codenames.rules import MOST_GUESSES, Team, as_board
from rejilla.web.form import LARGE, Form, Json, blame

TEAMS: tuple[Team, ...] = ("red", "blue")


def codenames_deal(form: Form) -> Json:
    return {"board": codenames.deal(revealed=form.number("revealed", 0, MOST_REVEALED)).cells}


def _board(form: Form) -> codenames.Board:
    with blame("board"):
        return as_board(form.text("board"))


def codenames_clues(form: Form) -> Json:
    board, notes = _board(form), list[str]()
    with blame("list"):
        if text := form.text("list", LARGE):
            column, affixes = form.text("column").strip() or None, form.text("affixes", LARGE)
            header = form.yes_or_no("header")
            found = codenames.read_word_list(text, column=column, header=header, affixes=affixes)
            words, notes = found.words, found.summary
        else:
            words = codenames.common_words(form.text("words"), any_word=bool(form.text("any_word")))
    exclude = form.text("exclude").replace(",", " ").split()
    offers = codenames.best_clues(board, words, team=form.choice("team", TEAMS), exclude=exclude)
    heading = story.offers_in_words(offers, len(words))
    return {"clues": [offer._asdict() for offer in offers], "heading": heading, "notes": notes}


def codenames_play(form: Form) -> Json:
    board, team = _board(form), form.choice("team", TEAMS)
    guesses = form.number("guesses", 1, MOST_GUESSES)
    with blame("word"):
        turn = codenames.play(board, form.text("word", 64).strip(), guesses, team)
    return {
        "steps": [
            step._asdict() | {"text": story.step_in_words(board, step)} for step in turn.steps
        ],
        "wins": turn.wins,
        "ending": story.ending_in_words(board, turn, team),
    }


QUICK, SLOW = [codenames_deal, codenames_play], [codenames_clues]
