"""Worksheets on the page."""

import re
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from rejilla.grille import Convention, encrypt, random_key, worksheets
from tests.grille.prose import ENGLISH
from tests.support import workbook
from tests.web.test_page import MARKUP, field, upload


def shows(page, *rows):
    cells = [cell for number, row in enumerate(rows, 1) for cell in (str(number), *row)]
    expect(page.locator("#preview td")).to_have_text(cells)


def downloaded(page):
    with page.expect_download() as download:
        page.locator("#worksheets").click()
    return Path(download.value.path()).read_bytes()


def test_every_row_is_shown_and_the_pdf_is_the_librarys(visit):
    page, text = visit("grille"), f"Nombre;Mensaje\nUno;2 + 2\n{MARKUP};adiós"
    upload(page, "roll", text.encode())
    shows(page, ("Uno", "2 + 2"), (MARKUP, "adiós"))
    expect(page.locator("#roll-notes")).to_contain_text("1. Uno: The sign + was dropped")
    first = downloaded(page)
    expect(field(page, "repeat")).not_to_have_value("")
    seed = int(field(page, "repeat").input_value())
    assert first == worksheets(text, seed=seed).pdf
    for name in ("shared", "reply", "lower"):
        field(page, name).check()
    field(page, "class_turn").select_option("ccw")
    options = {"key": "2 4 6 11 15 20 23 30 34", "reply": True, "upper": False, "seed": seed}
    assert downloaded(page) == worksheets(text, Convention("ccw"), **options).pdf


def test_columns_and_sheets_are_chosen_and_go_with_their_list(visit):
    page = visit("grille")
    rows = [["Grupo", "Equipo", "Pista"], ["A", "Uno", "Ven"]]
    upload(page, "roll", Path(workbook("a.xlsx", A=rows, B=[["Dos", "Ya"]])).read_bytes())
    expect(page.locator("[data-error=roll]")).to_contain_text("choose one with “Messages”")
    field(page, "header").select_option("yes")
    field(page, "names").select_option(label="2: Equipo")
    field(page, "messages").select_option(label="3: Pista")
    shows(page, ("Uno", "Ven"))
    field(page, "roll").fill(field(page, "roll").input_value().replace("Ven", "Ven ya"))
    shows(page, ("Uno", "Ven ya"))
    page.reload()
    field(page, "roll_sheet").select_option(label="B")
    shows(page, ("Dos", "Ya"))
    field(page, "roll_sheet").select_option(label="A")
    expect(field(page, "roll")).to_have_value(re.compile("Ven ya"))
    field(page, "roll").fill("Hola")
    shows(page, ("", "Hola"))
    expect(field(page, "roll_sheet")).to_have_count(0)


def test_a_message_typed_over_a_csv_is_one_message(visit):
    page = visit("grille")
    upload(page, "roll", b"Uno, Ven\nDos, Ya", called="class.csv")
    shows(page, ("Uno", "Ven"), ("Dos", "Ya"))
    for message in ("Hola, Mundo", "Si llueve, nos vemos"):
        field(page, "roll").fill(message)
        shows(page, ("", message))


def test_a_csv_that_is_retyped_bit_by_bit_shows_why_it_is_still_a_table(visit):
    text = "Hola, ven pronto\nCorre, que llueve"
    page = visit("grille", {"roll": text, "table": 1, "class_turn": "cw"})
    shows(page, ("Hola", "ven pronto"), ("Corre", "que llueve"))
    page.get_by_label("A spreadsheet saved it").uncheck()
    shows(page, ("", "Hola, ven pronto"), ("", "Corre, que llueve"))


@pytest.mark.parametrize("shared", [False, True])
def test_breaking_a_text_changes_no_worksheet(visit, shared):
    page = visit("grille", {"cipher": encrypt(ENGLISH[:144], random_key(12, 5), Convention("ccw"))})
    field(page, "roll").fill("Uno;Ven")
    field(page, "shared").set_checked(shared)
    before = downloaded(page)
    page.locator("#crack").click()
    expect(page.locator("#search-status .verdict")).to_be_visible()
    expect(field(page, "turn")).to_have_value("cw" if shared else "ccw")
    assert downloaded(page) == before


def test_a_released_address_gives_its_set(visit):
    fields = {"roll": "Uno, Ven", "table": 1, "fit": 6, "repeat": 7, "title": "Hoy", "keep": 1}
    page = visit("grille", fields | {"turn": "ccw"}, locale="en-US")
    shows(page, ("Uno", "Ven"))
    options = {"table": True, "size": 6, "seed": 7, "title": "Hoy"}
    wanted = worksheets("Uno, Ven", Convention("ccw", keep=True), **options)
    assert downloaded(page) == wanted.pdf
    page.locator("#usual").click()
    assert downloaded(page) == wanted.pdf


# As commit 8550834 read them.
BOOKMARKED = [
    ("1. Ven ya\n2. Trae agua", "", [("", "1. Ven ya"), ("", "2. Trae agua")]),
    ("Uno,Ven\nDos,Ya", "", [("", "Uno,Ven"), ("", "Dos,Ya")]),
    ("Ven ya; corre\nSi llueve; entra", "", [("Ven ya", "corre"), ("Si llueve", "entra")]),
    ("Uno;Ven\nCorre\nDos;Ya", "", [("", "Uno;Ven"), ("", "Corre"), ("", "Dos;Ya")]),
    ("Uno,Ven, ya\nDos,Corre", "1", [("", "Uno,Ven, ya"), ("", "Dos,Corre")]),
    ("Alumno;Frase secreta\nUno;Ven", "1", [("Alumno", "Frase secreta"), ("Uno", "Ven")]),
    ("Tarea\nN;Texto;Nombre;Apellido\n1;Ven;Uno;Dos", "", [("Uno Dos", "Ven")]),
    ("N,Equipo,Mensaje\n7,Uno,Ven", "", [("7", "Ven")]),
    ("Mensaje\nVen;ya", "1", [("", "Ven;ya")]),
]


@pytest.mark.parametrize(("text", "table", "rows"), BOOKMARKED)
def test_a_released_address_reads_its_list_as_it_did(visit, text, table, rows):
    page = visit("grille", {"roll": text, "table": table, "repeat": 7}, locale="en-US")
    shows(page, *rows)
    plainly = "\n".join(map("\t".join, [("Name", "Message"), *rows]))
    assert downloaded(page) == worksheets(plainly, seed=7).pdf


def test_the_reading_of_a_released_address_is_shown_and_goes_with_its_list(visit):
    page = visit("grille", {"roll": "1. Ven\n2. Ya"})
    field(page, "bookmarked").click()
    shows(page, ("", "Ven"), ("", "Ya"))
    page.go_back()
    shows(page, ("", "1. Ven"), ("", "2. Ya"))
    upload(page, "roll", b"Alumno;Frase secreta\nUno;Corre")
    shows(page, ("Uno", "Corre"))
    expect(field(page, "bookmarked")).to_have_count(0)


def test_a_list_that_a_release_refused_is_read_as_today(visit):
    page = visit("grille", {"roll": "1;Uno;Ven\n2;Dos;Ya", "table": 1})
    shows(page, ("Uno", "Ven"), ("Dos", "Ya"))


@pytest.mark.parametrize(("locale", "width"), [("es-MX", 612), ("es-ES", 595)])
def test_a_first_visit_gets_its_countrys_paper(visit, locale, width):
    page = visit("grille", locale=locale)
    field(page, "roll").fill("hola")
    assert round(pypdfium2.PdfDocument(downloaded(page))[0].get_width()) == width
