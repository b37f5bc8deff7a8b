"""A teacher's list, however it was saved or typed, is read rightly or with word of the guess."""

import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.grille import worksheets
from rejilla.grille.classroom.roll import Reading, roll_of
from tests.support import SAVED, as_json, refusal, rejilla, workbook, zipped

CLASS = [("Uno", "Ven pronto"), ("Dos", "Trae agua")]
NAMELESS = [("", message) for _, message in CLASS]
WORKSHEETS = ["grille", "worksheets", "-o", "a.pdf", "--force"]
SPREADSHEET = "Mensajes de 3.º B;;\n;;\nN.º;Nombre;Mensaje\n1;Uno;Hola, mundo\n;;\n2;Dos;Adiós\n"


def read(text, **options):
    reading = Reading(**options)
    entries, notes = roll_of(reading.grid(text), reading)
    return [entry[:2] for entry in entries], " ".join(notes)


def printed(*arguments, **options):
    sheets = as_json(*WORKSHEETS, *arguments, **options)["sheets"]
    return [(sheet["name"], sheet["message"]) for sheet in sheets]


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    "headings",
    [
        "Alumno;Frase secreta",
        "Name,Clue",
        "Nombre:;Mensaje:",
        "ALUMNO/A\tTEXTO A CIFRAR",
        "Nombre;Pista",
        "Equipo,Mensaje",
        "Student's name|Secret message",
        "¿Cómo te llamas?,Escribe aquí tu mensaje",
    ],
)
def test_headings_that_are_known(headings, table):
    separator = next(each for each in "\t;,|" if each in headings)
    found, notes = read("\n".join([headings, *map(separator.join, CLASS)]), table=table)
    assert found == CLASS
    assert "Line 1 was taken for headings; if it is a message, use --no-header." in notes


def test_headings_that_cannot_be_known():
    text = "Equipo;Pista\nUno;Ven pronto\nDos;Trae agua"
    found, notes = read(text)
    assert found == [("Equipo", "Pista"), *CLASS]
    assert "Line 1 was taken for a message; if it has headings, use --header." in notes
    assert printed("--header", stdin=text) == CLASS


def test_a_pupil_whose_row_looks_like_headings():
    assert printed("--no-header", stdin="Uno;Mensaje secreto\nDos;Hola")[0][1] == "Mensaje secreto"
    rows = [("Alumno 1", "Lee el mensaje"), ("Alumno 2", "Texto"), ("Alumno A", "Mensaje secreto")]
    for start in (0, 1):
        assert read("\n".join(map(";".join, [*CLASS[:start], *rows])))[0] == [*CLASS[:start], *rows]


TABLES = {
    "a form": "Timestamp,Who are you?,What shall we hide?\n"
    "2026/03/02 9:14:07 AM GMT+1,Uno,Ven pronto\n2026/03/02 10:01:44 PM GMT+1,Dos,Trae agua",
    "a form with addresses": "Marca temporal,Nombre de usuario,Tu nombre,Escribe tu frase\n"
    "2/3/2026 9:14:07,a@example.org,Uno,Ven pronto\n2/3/2026 9:15:00,b@example.org,Dos,Trae agua",
    "a form without headings": "2/3/2026 9:14,Uno,Ven pronto\n2/3/2026 9:15,Dos,Trae agua",
    "numbers": "1;Uno;Ven pronto\n2;Dos;Trae agua",
    "numbers under headings": "N.º;Equipo;Pista\n1;Uno;Ven pronto\n2;Dos;Trae agua",
    "marks": "Uno;Ven pronto;7,5\nDos;Trae agua;9",
    "an empty last column": "Uno,Ven pronto,\nDos,Trae agua,",
    "an empty first column": ";Uno;Ven pronto\n;Dos;Trae agua",
    "messages first": "Mensaje;Grupo;Nombre\nVen pronto;B;Uno\nTrae agua;B;Dos",
    "a title": "Mensajes\nUno;Ven pronto\nDos;Trae agua",
    "a title of two cells": "Curso:;3.º B\nNombre;Mensaje\nUno;Ven pronto\nDos;Trae agua",
    "Excel's first line": "sep=;\nUno;Ven pronto\nDos;Trae agua",
    "all quoted": '"Uno","Ven pronto"\n"Dos","Trae agua"',
    "Markdown": "| Nombre | Mensaje |\n|---|---|\n| Uno | Ven pronto |\n| Dos | Trae agua |",
    "a fence": "```csv\nUno,Ven pronto\nDos,Trae agua\n```",
    "a teacher": "Student name,Teacher name,Message\nUno,Tres,Ven pronto\nDos,Tres,Trae agua",
    "typed": "Uno; Ven pronto\nDos; Trae agua",
}


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize("layout", TABLES)
def test_names_and_messages_among_other_things(layout, table):
    found, notes = read(TABLES[layout], table=table)
    assert found == CLASS
    assert "The names are from column" in notes


@pytest.mark.parametrize("table", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Ven pronto; trae agua\nNo corras; hay tiempo",
        "Si llueve, nos vemos",
        "Ven pronto\nLee bien este, texto\nTrae agua",
        "Pon en la hoja tu nombre, mensaje\nTrae agua",
        "Son 3,5 kilos\nSon 1,000 pasos",
        "Hola, mundo\nAdiós\nUno, dos, tres",
        "Ven pronto\nMensaje secreto\nTrae agua",
        "Uno: Ven pronto\nDos: Trae agua",
        "10:30\n11:45",
    ],
)
def test_plain_lines_stay_whole(text, table):
    assert read(text, table=table)[0] == [("", line) for line in text.split("\n")]


@pytest.mark.parametrize("mark", [": ", " - ", ", "])
def test_typed_names_get_advice_that_works(mark):
    text = "\n".join(map(mark.join, CLASS))
    assert f"before the first `{mark.strip()}` of each line, use --names with `1`" in read(text)[1]
    assert read(text, names="1")[0] == CLASS


def test_lines_that_look_like_a_table():
    text = "Hola; Adiós\nSí; No"
    assert "--lines changes that" in read(text)[1]
    assert printed("--lines", stdin=text) == [("", "Hola; Adiós"), ("", "Sí; No")]


@pytest.mark.parametrize("text", ["1. Ven pronto\n2) Trae agua", "- Ven pronto\n- Trae agua"])
def test_the_marks_of_a_typed_list(text):
    found, notes = read(text)
    assert found == NAMELESS
    assert "--lines keeps it" in notes
    assert read(text, lines=True)[0][0][1] == text.split("\n")[0]


@pytest.mark.parametrize(
    "text",
    [
        'Mensaje\nVen pronto\n"Trae agua"',
        "Ven pronto;\nTrae agua;",
        "Mensajes:\nVen pronto\nTrae agua",
    ],
)
def test_a_lone_column(text):
    assert read(text, table=True)[0] == NAMELESS


@pytest.mark.parametrize("options", [["Equipo", "pista:"], ["2", "3"], ["B", "c"]])
def test_columns_are_named_and_can_be_chosen(options):
    text = "Grupo;Equipo;Pista\nA;Uno;Ven pronto\nA;Dos;Trae agua"
    assert refusal(*WORKSHEETS, "--header", stdin=text).startswith(
        "standard input, line 1: cannot tell which of the columns `Grupo`, `Equipo` and `Pista` has"
    )
    assert printed("--header", "--names", options[0], "--messages", options[1], stdin=text) == CLASS


def test_no_names_or_several_columns_of_them():
    text = "Nombre;Apellidos;Mensaje\nUno;de Dos;Hola"
    assert read(text)[0] == [("Uno de Dos", "Hola")]
    assert read(text, names="none")[0] == [("", "Hola")]


@pytest.mark.parametrize("third", ["", "Class"])
def test_a_message_that_runs_into_another_column_is_noted(third):
    notes = read(f"Name,Message,{third}\nUno,Ven,\nDos,If it rains, stay home")[1]
    assert f"Column `{third or 3}` was left out, with text such as `stay home` on line 3." in notes


@pytest.mark.parametrize("names", [("Los leones", "Las águilas"), ("uno", "dos")])
def test_typed_names_that_a_release_read_are_still_read(names):
    assert read("".join(f"{name}; ven ya\n" for name in names))[0] == [(n, "ven ya") for n in names]


@pytest.mark.parametrize("bullets", [("1.", "2."), "••", ("a)", "b)")])
def test_a_word_processors_list(bullets):
    assert read("{}\tVen pronto\n{}\tTrae agua".format(*bullets))[0] == NAMELESS


def test_a_cell_of_several_lines():
    found, notes = read('Uno;"Ven\npronto"\nDos;Trae agua')
    assert found == CLASS
    assert "Lines 1 to 2 were read as one row" in notes


@given(
    st.lists(st.text('ab ,;"|\n\t1', max_size=12).map("x{}y".format), min_size=1, max_size=6),
    st.sampled_from("\t;,"),
    st.booleans(),
)
def test_whatever_a_spreadsheet_saves_under_headings_comes_back(messages, separator, numbered):
    rows = [["N", "Nombre", "Mensaje"], *([n, f"P{n}", text] for n, text in enumerate(messages))]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(row[not numbered :] for row in rows)
    wanted = [(name, " ".join(text.split())) for _, name, text in rows[1:]]
    assert read(file.getvalue(), table=True)[0] == wanted


@pytest.mark.parametrize("way", SAVED)
def test_a_spanish_spreadsheet(way):
    Path("class.csv").write_bytes(SAVED[way](SPREADSHEET))
    assert printed("class.csv") == [("Uno", "Hola, mundo"), ("Dos", "Adiós")]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "found 0 messages"),
        ("Nombre;Mensaje\n", {}, "found 0 messages"),
        ("hola\n" * 201, {}, "line 201: found 201 messages"),
        ("Name;Message\nUno;hola\nDos;", {}, "line 3: the row `Dos` has no message.* --lines"),
        ("Nombre;Mensaje;;Nombre;Mensaje\nUno;a;;Dos;b", {}, "line 1: cannot tell which"),
        ("Name,Message\nUno,hola, mundo\nDos,sí, no", {}, "line 2: this row has more cells"),
        ("Uno,hola\nDos,sí, no\nTres,ya", {}, "line 2: this row has more cells"),
        ("hola\n" + "a" * 401, {}, "line 2: the message has 401 letters"),
        ("hola\n你好", {}, "line 2: the PDF's font cannot print `你好`"),
        ('Uno;hola\nDos;"ven\nTres;ya', {}, "line 2: a quote opens here and is never closed"),
        ('Uno,"ven\nDos,ya\nTres,"sí, no"', {}, "line 1: a quote opens here"),
        ('Uno;hola\nDos;"ven', {}, "line 2: a quote opens here"),
        ("Uno;hola", {"messages": "Pista"}, "no column `Pista`; the columns for --messages are"),
        ("Uno;hola", {"lines": True, "names": 1}, "with --lines there are no columns"),
        ("hola", {"sheet": 2}, "this is not a workbook"),
        ("Nombre\nUno\nDos", {}, "line 1: the list has only names, in `Nombre`"),
        (
            "Name,Message\nGroup A,\nUno,a",
            {"table": True},
            "`Message`; write one, or delete",
        ),
        ("Uno   Ven\nDos   Ya", {"names": 1}, "only one column; put a `;`"),
        ('["Ven", "Ya"]', {}, "line 1: this looks like JSON"),
        ('```json\n["Ven", "Ya"]\n```', {}, "line 1: this looks like JSON"),
        ('[\n {"name": "Uno", "message": "Ven"}\n]', {}, "line 1: this looks like JSON"),
    ],
    ids=range(21),
)
def test_a_bad_list_names_its_line_and_its_cause(text, options, message):
    with pytest.raises(InputError, match=message):
        worksheets(text, **options)


@pytest.mark.parametrize("name", ["class.xlsx", "class.ods"])
class TestWorkbooks:
    def test_cells_stay_text(self, name):
        rows = [[], [None, "Nombre", "Mensaje"], [None, "Uno", 1234], [None, 7, 'Di "sí";\nya, no']]
        assert printed(workbook(name, Clase=rows)) == [("Uno", "1234"), ("7", 'Di "sí"; ya, no')]

    def test_a_lone_column_keeps_its_signs(self, name):
        messages = ["Uno;Ven", "Dos,Trae|agua;ya", 'Di "sí"']
        data = Path(workbook(name, Clase=[[each] for each in messages])).read_bytes()
        assert [sheet.message for sheet in worksheets(data).sheets] == messages

    def test_an_error_gives_the_row_that_the_spreadsheet_shows(self, name):
        workbook(name, Clase=[[], [], ["Uno", "Ven\nya"], [], ["Dos"], ["Tres", "Sí"]])
        assert refusal(*WORKSHEETS, name).startswith(
            f"{name}, line 5: the row `Dos` has no message"
        )

    def test_other_sheets_are_named_and_can_be_chosen(self, name):
        workbook(name, Vacía=[], A=[["Tres", "Hola"]], B=CLASS)
        assert "Of the sheets `A` and `B`, only the first" in rejilla(*WORKSHEETS, name).stderr
        assert printed(name, "--sheet", "b") == printed(name, "--sheet", 2) == CLASS
        assert "no sheet `C`" in refusal(*WORKSHEETS, name, "--sheet", "C")

    def test_one_that_is_too_large_or_cut_short(self, name):
        data = Path(workbook(name, Clase=CLASS)).read_bytes()
        with zipfile.ZipFile(name, "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("more.xml", bytes(65 << 20))
        assert refusal(*WORKSHEETS, name).endswith("at most 64 MB once it is unpacked")
        assert "damaged" in refusal(*WORKSHEETS, stdin=data[:-100])


def test_a_forms_workbook_with_a_hidden_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Not", "this"])
    book.active.sheet_state = "hidden"
    sheet = book.create_sheet()
    sheet.append(["ID", "Start time", "Email", "Name", "Team", "Your secret"])
    for number, pupil in enumerate(CLASS):
        sheet.append([number, datetime(2026, 3, 2, 9, number), "a@example.org", None, *pupil])
    book.active = sheet
    book.save("form.xlsx")
    assert printed("form.xlsx") == CLASS


@pytest.mark.parametrize("cell", ["Z99999", "XFD1048576"])
def test_a_stray_cell_far_away(cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "hola"
    book.save("far.xlsx")
    assert "spans over 2,000,000 cells" in refusal(*WORKSHEETS, "far.xlsx")


def test_a_document_of_another_kind():
    Path("list.pdf").write_bytes(worksheets("hola").pdf)
    for name in ("list.pdf", zipped({"word/document.xml": "<p>hola</p>"}, "list.docx")):
        assert refusal(*WORKSHEETS, name).endswith(
            "as plain text (.txt), or as .csv, .xlsx or .ods"
        )


def test_the_command_shows_every_row_as_it_read_it():
    text = "Nombre;Mensaje\nUno;Hola\nCuatro;Sí\x1b\nTres;" + "a" * 70 + "\nDos;No" * 6
    assert rejilla(*WORKSHEETS, stdin=text + "\nVisto;hoy").stderr.split("\n")[:11] == [
        "Messages read, each with a name: 10.",
        "   1. Uno    | Hola",
        "   2. Cuatro | Sí\ufffd",
        "   3. Tres   | " + "a" * 59 + "…",
        *(f"   {number}. Dos    | No" for number in range(4, 10)),
        "  10. Visto  | hoy",
    ]


@pytest.mark.parametrize("mark", ",;")
def test_a_message_that_is_cut_into_a_column_in_use_is_noted(mark):
    text = 'Nombre,Mensaje,Grupo\nUno,"Ven, ya",A\nDos,Si llueve, nos vemos\nTres,Ya,B'
    notes = read(text.replace(",", mark))[1]
    assert notes.count("with a space after it") == 1
    assert f"Line 3 was split at a `{mark}` with a space after it" in notes
    assert "space after" not in read("Nombre; Mensaje; Grupo\nUno; Ven; A\nDos; Ya; B")[1]


@pytest.mark.parametrize("header", [None, True])
@pytest.mark.parametrize("bullets", [("1. ", "2. "), ("- ", "- "), ("", "")])
def test_a_title_above_typed_names_costs_no_pupil(bullets, header):
    text = "Tarea de hoy\n\n{}Uno - Ven pronto\n{}Dos - Trae agua".format(*bullets)
    found, notes = read(text, names="1", header=header)
    assert found == CLASS
    assert "Line 1 was left out as a title: `Tarea de hoy`." in notes


def test_a_first_line_is_no_title_if_it_is_counted_or_said_to_be_a_message():
    assert len(read("Ven\n2. Corre\n3. Salta")[0]) == 3
    assert len(read("Ven\n- Corre\n- Salta", header=False)[0]) == 3


def test_headings_below_a_title_are_pointed_out_even_if_asked_for():
    notes = read("Tarea\nUno;Ven\nDos;Ya\nTres;Sí", header=True)[1]
    assert "Line 2 was taken for headings" in notes


@pytest.mark.parametrize("table", [False, True])
def test_columns_that_are_lined_up_with_tabs(table):
    assert read("Uno\t\tVen pronto\nDos\tTrae agua", table=table)[0] == CLASS
    assert read("Uno\t\tVen pronto\nDos\t\tTrae agua", messages="C")[0] == CLASS


def test_headings_that_come_again_are_no_pupil():
    found, notes = read("Nombre;Mensaje\nUno;Ven pronto\n\nNombre;Mensaje\nDos;Trae agua")
    assert found == CLASS
    assert notes.endswith("Line 4 was left out, as it repeats the headings.")


@pytest.mark.parametrize("last", ["Total;2", "Suma;2", "Aula:;B", "Alumno;Frase", "\nRevisado;Sí"])
def test_a_row_that_may_be_no_pupil_is_noted(last):
    text = "Nombre;Mensaje\nUno;Ven pronto\nDos;Trae agua\n" + last
    shown = last.strip().replace(";", " ")
    assert f"Line {len(text.splitlines())}, `{shown}`, was taken for a message" in read(text)[1]


def test_blank_lines_between_all_the_rows_are_no_sign():
    assert "delete" not in read("Uno;Ven\n\nDos;Ya\n\nTres;Sí")[1]


def test_messages_that_are_numbers_cost_the_first_pupil_no_sheet():
    rows = [("Uno", "Ven al patio"), ("Dos", "1234"), ("Tres", "5678")]
    assert read("\n".join(map(";".join, rows)))[0] == rows
    assert len(read("Ven al patio\n1234\n5678")[0]) == 3
    assert read("Nombre;Clave\nDos;1234\nTres;5678")[0] == rows[1:]
