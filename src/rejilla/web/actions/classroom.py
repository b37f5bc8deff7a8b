"""Worksheets for a class, in the grille's view."""

from base64 import b64encode

from rejilla import grille
from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import RANDOM
from rejilla.grille.classroom.roll import Reading, roll_of
from rejilla.grille.classroom.sets import remarks_on
from rejilla.grille.classroom.sheets import LARGEST_CARD, Cards, dealt
from rejilla.grille.convention import PADDING
from rejilla.grille.key import SMALLEST, key_with
from rejilla.web.form import FieldError, Form, Json, blame
from rejilla.web.keys import convention_in, holes_in

LONGEST_LIST = 1_000_000


def _reading(form: Form) -> Reading:
    table, lines = bool(form.text("table")), bool(form.text("lines"))
    columns = (form.text(name) or None for name in ("names", "messages"))
    return Reading(table, lines, form.yes_or_no("header"), *columns)


def _seed(form: Form) -> int | None:
    return form.optional("repeat", 0, 10**9)


def _cards(form: Form) -> Cards:
    with blame("shared"):
        if form.text("shared"):
            return Cards(convention_in(form), key=key_with(*holes_in(form)))
        return Cards(convention_in(form), form.optional("fit", SMALLEST, LARGEST_CARD))


def grille_roll(form: Form) -> Json:
    """The list as it is read. With a fault in it, its columns are still there to choose from."""
    reading, cards, seed = _reading(form), _cards(form), _seed(form)
    with blame("roll"):
        grid = reading.grid(form.text("roll", LONGEST_LIST))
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
    cards = _cards(form)
    with blame("roll"):
        made = grille.worksheets(
            form.text("roll", LONGEST_LIST),
            cards.convention,
            **_reading(form)._asdict(),
            size=cards.size,
            key=cards.key,
            reply=bool(form.text("reply")),
            seed=_seed(form),
            title=form.text("title", 200).strip(),
            nulls=form.choice("filler", (RANDOM, PADDING)),
            upper=not form.text("lower"),
            paper=form.choice("paper", tuple(PAPERS)),
            locale=form.language,
        )
    return {"pdf": b64encode(made.pdf).decode(), "seed": made.seed}


QUICK: list[object] = []
SLOW = [grille_roll, grille_worksheets]
