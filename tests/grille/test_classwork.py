import json
import re
from pathlib import Path
from random import Random

import pypdfium2
import pytest

from rejilla import InputError
from rejilla.grille import Convention, random_key, read_key, worksheets
from rejilla.grille.letters import letters_of
from tests.grille.prose import SPANISH
from tests.support import ROOT, as_json, refusal, rejilla, workbook

MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
GREY = range(190, 235)


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def squares_of(page):
    """The page's drawn squares, as left, bottom, right and top, in reading order."""
    boxes = (path.get_bounds() for path in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    squares = [b for b in boxes if b[2] - b[0] > 40 * MM and abs(b[2] - b[0] - b[3] + b[1]) < 0.2]
    return sorted(squares, key=lambda box: (-round(box[3]), box[0]))


def centres_of(box, size):
    """Of the cells, by rows, inside the 11 mm border that the card and the sheet have."""
    cell = (box[2] - box[0] - 22.4 * MM) / size
    steps = [(n - (size - 1) / 2) * cell for n in range(size)]
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return cell, [[(x + across, y - down) for across in steps] for down in steps]


def read_through(pages, size):
    """Find the holes in a grey print, lay the card on each square, and turn it as the page says."""
    cards, squares = [], []
    for page in pages:
        image, height = page.render(scale=2, grayscale=True).to_pil(), page.get_height()

        def shade(x, y, image=image, height=height):
            return image.getpixel((2 * x, 2 * (height - y)))

        for box in squares_of(page):
            (cell, rows), text = centres_of(box, size), page.get_textpage()
            if shade(box[0] + 2 * MM, box[1] + 2 * MM) in GREY:
                cards.append((cell, [[shade(*point) == 255 for point in row] for row in rows]))
            else:
                r = 0.3 * cell
                letters = [
                    [text.get_text_bounded(x - r, y - r, x + r, y + r) for x, y in row]
                    for row in rows
                ]
                squares.append((cell, letters))
    ((card_cell, holes),), seen = cards, ""
    to_the_right = "top edge goes to the right" in " ".join(map(text_of, pages))
    for cell, letters in squares:
        assert cell == pytest.approx(card_cell, abs=0.3)
        for _ in range(4):
            cells = zip(sum(letters, []), sum(map(list, holes), []), strict=True)  # noqa: RUF017
            seen += "".join(letter for letter, is_hole in cells if is_hole)
            holes = (
                list(zip(*holes[::-1], strict=True))
                if to_the_right
                else list(zip(*holes, strict=True))[::-1]
            )
    return "".join(seen.split())


@pytest.mark.parametrize(("paper", "turn"), [("a4", "cw"), ("letter", "ccw")])
def test_each_of_28_pupils_reads_their_message_through_their_card(paper, turn):
    messages = [SPANISH[5 * n : 8 * n + 10] for n in range(26)] + ["Привет, мир", "2 π l1O0"]
    rows = [["Nombre", "Mensaje"], *([f"P{n}", text] for n, text in enumerate(messages, 1))]
    options = [workbook("class.xlsx", Clase=rows), "--paper", paper, "--turn", turn]
    sheets = as_json("grille", "worksheets", *options, "-o", "a.pdf")["sheets"]
    pages = list(pypdfium2.PdfDocument(Path("a.pdf").read_bytes()))
    assert len(pages) == 28 + 2
    assert pages[0].get_size() == pytest.approx([side * MM for side in PAPERS[paper]])
    for number, (message, sheet, page) in enumerate(zip(messages, sheets, pages, strict=False), 1):
        assert read_through([page], len(sheet["key"])).startswith(letters_of(message).upper())
        assert text_of(page).count(f"{number}. P{number}") == 2
    key = "".join(map(text_of, pages[28:]))
    assert all(message.replace(" ", "") in key.replace(" ", "") for message in messages)
    assert all("A black cell is a hole." in text_of(page) for page in pages[28:])
    assert len({tuple(sheet["key"]) for sheet in sheets}) == 28


@pytest.mark.parametrize("reply", [False, True])
@pytest.mark.parametrize("blocks", [1, 3])
@pytest.mark.parametrize("size", [2, 4, 5, 8, 9, 12, 13, 20])
def test_every_layout_is_read_and_stays_inside_a_printers_margins(size, blocks, reply):
    message = (SPANISH * 3)[: size**2 // 4 * 4 * blocks]
    made = worksheets(message, size=size, reply=reply, seed=1, paper="letter")
    pages = list(pypdfium2.PdfDocument(made.pdf))
    for page in pages:
        for left, bottom, right, top in (each.get_bounds() for each in page.get_objects()):
            assert min(left, bottom, page.get_width() - right, page.get_height() - top) > 12 * MM
    pages = [page for page in pages if "Answer key" not in text_of(page)]
    assert read_through(pages, size) == message.upper()
    assert sum(len(squares_of(page)) for page in pages) == 1 + blocks + reply
    if blocks == 1:
        assert (len(pages) == 1) == (size <= (8 if reply else 12))


def test_one_key_for_the_class():
    made = as_json("grille", "worksheets", "-o", "a.pdf", "--key", "1 8 10 12", stdin="uno\ndos")
    assert [read_key(sheet["key"]) for sheet in made["sheets"]] == [read_key("1 8 10 12")] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"key": "1 8 10 12", "size": 6}, "the key is 4×4; expected 6×6"),
        ({"key": random_key(21, 1)}, "the size is 21"),
        ({"convention": Convention(inverse=True)}, "does not lie under the card"),
    ],
)
def test_cards_that_cannot_be_printed(options, message):
    with pytest.raises(InputError, match=message):
        worksheets("hola", **options)


def test_a_seed_gives_the_set_that_it_gave_when_released():
    for old in json.loads((ROOT / "tests/released.json").read_text())["seeds"]["worksheets"]:
        made = worksheets(old["text"], **old["options"])
        assert [[s.name, str(s.key), s.cipher] for s in made.sheets] == old["sheets"]
        assert made.pdf == worksheets(old["text"], **old["options"]).pdf


def test_the_seed_is_printed_and_repeats_the_set():
    told = rejilla("grille", "worksheets", "-o", "a.pdf", stdin="hola").stderr
    seed = re.search(r"--seed (\d+)", told)[1]
    rejilla("grille", "worksheets", "-o", "b.pdf", "--seed", seed, stdin="hola")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert f"is {seed}." in text_of(pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[1])


@pytest.mark.parametrize("trial", range(8))
def test_mending_a_message_leaves_the_other_cards(trial):
    """Among 28 cards of 4×4, two would most often draw the same key."""
    rng = Random(trial)
    messages = ["a" * rng.choice([9, 9, 9, 20]) for _ in range(28)]
    before, place = worksheets("\n".join(messages)), rng.randrange(10)
    messages[place] = "b" * (29 - len(messages[place]))
    after = worksheets("\n".join(messages), seed=before.seed)
    assert [a.number - 1 for a, b in zip(before.sheets, after.sheets, strict=True) if a != b] == [
        place
    ]


def test_a_seed_under_which_cards_would_change_is_said_to_be_so():
    mended = "a" * 20 + "\n" + "hola\n" * 27
    changed = 0
    for seed in range(40):
        before, after = (worksheets(text, seed=seed) for text in ("hola\n" * 28, mended))
        if before.sheets[1:] != after.sheets[1:]:
            changed += 1
            assert "print the whole set again" in before.notes[-1] + after.notes[-1]
    assert changed


def test_a_name_that_the_font_lacks_holds_nobody_up():
    made = worksheets("Uno;hola\n李 Dos;adiós 👋\nTres;ven")
    assert "cannot print the name `李 Dos`, on line 2; write it by hand on sheet 2" in " ".join(
        made.notes
    )
    pages = list(map(text_of, pypdfium2.PdfDocument(made.pdf)))
    assert ["2. ______ Dos" in page for page in pages] == [False, True, False, True]


def test_an_emoji_is_dropped_with_no_advice_to_keep_it():
    made = worksheets("Uno;Ven 😀 ya")
    assert made.notes[-1] == "1. Uno: The PDF's font cannot print `😀`, which was dropped."
    assert "--keep" not in " ".join(made.notes)
    assert "Ven ya" in text_of(pypdfium2.PdfDocument(made.pdf)[1])


def test_a_number_that_the_font_lacks_is_noted_with_its_digits():
    made = worksheets("Uno;Aula ㊱")
    assert made.notes[-1] == "1. Uno: The PDF's font cannot print `㊱`, which became `36`."


def test_a_tab_in_a_message_is_a_space():
    made = worksheets("Ven\tya", lines=True)
    assert "cannot print" not in " ".join(made.notes)
    assert "Ven ya" in text_of(pypdfium2.PdfDocument(made.pdf)[1])


def test_a_title_that_cannot_be_printed_is_not_blamed_on_the_list():
    title = "Una misión secreta para toda la clase de quinto 🔍"
    error = refusal("grille", "worksheets", "-o", "a.pdf", "--title", title, stdin="hola")
    assert error.startswith("--title: the PDF's font cannot print `🔍`")


@pytest.mark.parametrize(("setting", "paper"), [("es_MX.UTF-8", "letter"), ("es_ES.UTF-8", "a4")])
def test_the_paper_follows_the_country(setting, paper):
    rejilla("grille", "worksheets", "-o", "a.pdf", stdin="hola", env={"LC_ALL": setting})
    page = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[0]
    assert page.get_size() == pytest.approx([side * MM for side in PAPERS[paper]])
    assert "el borde de arriba pasa a la derecha" in text_of(page)


@pytest.mark.parametrize(
    ("locale", "env", "paper"),
    [
        ("en", {"LANG": "fr_CA.UTF-8"}, "letter"),
        ("es", {"LANG": "en_US.UTF-8"}, "letter"),
        ("es_ES", {"LANG": "en_US.UTF-8"}, "a4"),
        ("en", {"LANGUAGE": "en_US:en", "LANG": "en_GB.UTF-8"}, "a4"),
        ("en", {"LC_PAPER": "es_ES.UTF-8", "LANG": "en_US.UTF-8"}, "a4"),
    ],
)
def test_the_paper_does_not_follow_the_language(locale, env, paper):
    rejilla("--locale", locale, "grille", "worksheets", "-o", "a.pdf", stdin="hola", env=env)
    page = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[0]
    assert page.get_size() == pytest.approx([side * MM for side in PAPERS[paper]])


def test_the_card_fits_the_message_and_the_padding_does_not_stand_out():
    made = worksheets("a" * 16 + "\n" + "a" * 17 + "\n" + "a" * 37, seed=1)
    assert [sheet.key.size for sheet in made.sheets] == [4, 6, 8]
    (sheet,) = worksheets("nos vemos en el rio", size=6, seed=1).sheets
    assert sheet.cipher.isupper()
    assert max(map(sheet.cipher.replace("\n", "").count, sheet.cipher)) < 9


def test_dropped_signs_are_noted_with_the_pupils_name():
    notes = worksheets("Uno;La mitad de 3/4 es 3/8\nDos;2x + 3 = 27").notes
    assert notes[-2:] == [
        "1. Uno: The sign `/` was dropped; --keep keeps it.",
        "2. Dos: The signs `+` and `=` were dropped; --keep keeps them.",
    ]


def test_the_command_overwrites_nothing():
    Path("a.pdf").write_text("mine")
    rejilla("grille", "worksheets", "-o", "a.pdf", stdin="hola", code=1)
    assert Path("a.pdf").read_text() == "mine"
