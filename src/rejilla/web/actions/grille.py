"""The grille's view."""

from base64 import b64encode
from dataclasses import replace

from rejilla import grille
from rejilla.base.paper import PAPERS
from rejilla.grille import cipher
from rejilla.grille.advice import notes_on
from rejilla.grille.convention import PADDING, TURNS, in_words, positions
from rejilla.grille.key import LARGEST, SMALLEST, cut, key_with, still_to_cut
from rejilla.grille.notation import Pairs
from rejilla.web.form import Form, Json, blame
from rejilla.web.keys import convention_in, fields_of, holes_in, key_fields

PAIRS: tuple[Pairs, ...] = ("rc", "xy")


def grille_card(form: Form) -> Json:
    """The card in the editor, after a click on a cell if there is one."""
    size, holes = holes_in(form)
    if click := form.optional("click", 1, size * size):
        holes = cut(size, holes, click - 1)
    missing, ruled_out = still_to_cut(size, holes)
    return {
        **key_fields(size, holes),
        "cut": sorted(holes),
        "ruledOut": ruled_out,
        "missing": missing,
    }


def grille_random(form: Form) -> Json:
    return {**fields_of(grille.random_key(form.number("size", SMALLEST, LARGEST)))}


def grille_key(form: Form) -> Json:
    with blame("typed"):
        pairs = form.choice("pairs", PAIRS) if form.text("pairs") else None
        return {**fields_of(grille.read_key(form.text("typed", 50_000), pairs=pairs))}


def _key(form: Form) -> tuple[grille.Key, grille.Convention]:
    with blame("holes"):
        key, convention = key_with(*holes_in(form)), convention_in(form)
    return key, convention if _text_field(form) == "secret" else replace(
        convention, lost=None, added=None
    )


def _text_field(form: Form) -> str:
    return "secret" if form.text("mode") == "decrypt" else "message"


def _cipher_text(
    form: Form, key: grille.Key, convention: grille.Convention
) -> tuple[str, list[str]]:
    """The cipher text, whether it was typed or is made here, and remarks on it."""
    if _text_field(form) == "secret":
        return form.text("secret"), list(notes_on(form.text("secret"), key, convention))
    message, nulls = form.text("message"), form.choice("nulls", (PADDING, cipher.RANDOM))
    text = grille.encrypt(
        message, key, convention, nulls=nulls, upper=bool(form.text("upper")), seed=0
    )
    notes = cipher.notes_on_message(message, convention)
    return text, notes + cipher.notes_on_padding(
        cipher.padding_for(message, key, convention), nulls
    )


def grille_write(form: Form) -> Json:
    """Both texts, and what the card uncovers in each position."""
    key, convention = _key(form)
    with blame(_text_field(form)):
        secret, notes = _cipher_text(form, key, convention)
        return {
            "secret": secret,
            "message": grille.decrypt(secret, key, convention),
            "notes": notes,
            "convention": in_words(convention),
            "squares": None
            if convention.inverse
            else cipher.cipher_squares(secret, key, convention),
            "positions": positions(key, convention),
            "degrees": 90 * TURNS[convention.turn],
        }


def grille_pdf(form: Form) -> Json:
    key, convention = _key(form)
    with blame(field := _text_field(form)):
        pdf = grille.draw(
            key,
            _cipher_text(form, key, convention)[0] if form.text(field).strip() else None,
            convention,
            format="pdf",
            paper=form.choice("paper", tuple(PAPERS)),
            upper=bool(form.text("upper")),
            locale=form.language,
        )
    return {"pdf": b64encode(pdf).decode()}


QUICK, SLOW = [grille_card, grille_random, grille_key, grille_write], [grille_pdf]
