"""Worksheets for a class, in the grille's view."""

from base64 import b64encode

from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import RANDOM
from rejilla.grille.classroom.bookmarks import as_bookmarked
from rejilla.grille.classroom.grid import Grid
from rejilla.grille.classroom.roll import Reading, roll_of
from rejilla.grille.classroom.sets import remarks_on, set_of
from rejilla.grille.classroom.sheets import LARGEST_CARD, Cards, dealt
from rejilla.grille.convention import PADDING
from rejilla.grille.key import SMALLEST, key_with
from rejilla.web.form import FieldError, Form, Json, blame
from rejilla.web.keys import convention_in, holes_in

LONGEST_LIST = 1_000_000


def _list(form: Form) -> tuple[Grid, Reading]:
    text, table = form.text("roll", LONGEST_LIST), bool(form.text("table"))
    columns = (form.text(name) or None for name in ("names", "messages"))
    reading = Reading(table, bool(form.text("lines")), form.yes_or_no("header"), *columns)
    with blame("roll"):
        if form.text("bookmarked"):
            return as_bookmarked(text, table=table)
        return reading.grid(text), reading


def _seed(form: Form) -> int | None:
    return form.optional("repeat", 0, 10**9)


def _cards(form: Form) -> Cards:
    with blame("shared"):
        if form.text("shared"):
            return Cards(convention_in(form), key=key_with(*holes_in(form)))
        return Cards(convention_in(form), form.optional("fit", SMALLEST, LARGEST_CARD))


def grille_roll(form: Form) -> Json:
    """The list as it is read. With a fault in it, its columns are still there to choose from."""
    cards, seed = _cards(form), _seed(form)
    grid, reading = _list(form)
    shown: Json = {"headings": [column.heading for column in grid.columns]}
    try:
        with blame("roll"):
            entries, notes = roll_of(grid, reading)
            shown["rows"] = [entry._asdict() for entry in entries]
            notes += remarks_on(entries, cards)
            if seed is not None:
                notes += dealt(entries, cards, seed, nulls=PADDING, upper=False).notes
            return shown | {"notes": notes}
    except FieldError as fault:
        return shown | {"fault": fault.as_json()["error"]}


def grille_worksheets(form: Form) -> Json:
    from rejilla.base.drawing.pdf import require_printable
    from rejilla.grille.classroom.pages import Style

    cards, title = _cards(form), form.text("title", 200).strip()
    with blame("title"):
        require_printable(title)
    upper, reply = not form.text("lower"), bool(form.text("reply"))
    style = Style(title, cards.convention, upper, reply, form.language)
    nulls, paper = form.choice("filler", (RANDOM, PADDING)), form.choice("paper", tuple(PAPERS))
    with blame("roll"):
        made = set_of(roll_of(*_list(form)), cards, style, _seed(form), nulls, paper)
    return {"pdf": b64encode(made.pdf).decode(), "seed": made.seed}


QUICK: list[object] = []
SLOW = [grille_roll, grille_worksheets]
