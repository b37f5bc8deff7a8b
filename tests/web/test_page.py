"""The page in a real browser. Every test also holds it to no console error and no outside load."""

import re
from itertools import islice
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rejilla import contest, grille, segments
from tests.grille.prose import WITH_NUMBERS
from tests.support import EXAMPLES, PLAIN, SAVED, eventually
from tests.web.serving import NOISE

MARKUP = "<img src=x onerror=alert(1)>"
FILLED = {
    "grille": {
        "step": 1,
        "reverse": 1,
        "class_turn": "cw",
        "roll": "Nombre;Mensaje\nUno;" + "Ven pronto. " * 9,
    },
    "codenames": {"word": "cheat", "step": 2},
    "segments": {"seed": 1, "marked": 1, "code": (EXAMPLES / "firmware.c").read_text()},
    "contest": {"problem": "segments", "input": "1\n1\nbc", "output": "MAL"}
    | {"hints": 2, "editorial": 1, "solutions": 1},
}
LAST_TO_SHOW = {
    "grille": "#preview",
    "codenames": "#clues",
    "segments": "#fix",
    "contest": "#contest:has(#verdict):has(#hints li):has(article svg) #source",
}


def field(page, name):
    return page.locator(f"[name={name}]")


def upload(page, name, *contents, called="file.txt"):
    files = [{"name": called, "mimeType": "text/plain", "buffer": data} for data in contents]
    page.locator(f"[data-upload={name}] input").set_input_files(files)


def test_cut_a_card_turn_it_decrypt_and_print(visit):
    page = visit("grille", {"size": 4, "holes": ""})
    cells = page.locator("#editor button")
    expect(cells).to_have_count(16)
    cells.nth(0).click()
    expect(page.locator("#editor .ruled-out")).to_have_count(3)
    for hole in (8, 10, 12):
        cells.nth(hole - 1).click()
    expect(page.locator("#editor .hole")).to_have_count(4)
    field(page, "message").fill("The turning grille")
    expect(page.locator("#result")).to_have_text("tilu nrgh gelt enir")
    page.locator("#card-steps").get_by_text("Next").click()
    expect(page.locator("#position")).to_have_text("Position 2 of 4: urni")
    expect(page.locator("#card")).to_have_css("rotate", "90deg")
    page.get_by_text("Decrypt", exact=True).click()
    expect(page.locator("#result")).to_have_text("theturninggrille")
    with page.expect_download() as download:
        page.locator("#pdf").click()
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
    field(page, "size").fill("7")
    page.locator("#random-key").click()
    expect(page.locator("#editor .hole")).to_have_count(12)


def test_a_broken_key_goes_into_the_editor(visit):
    page = visit("grille")
    page.locator("#cipher-example").click()
    page.locator("#crack").click()
    expect(page.locator("#result")).to_have_text(PLAIN)
    expect(page.locator("#candidates .words").first).to_contain_text("suspenda la reunion")
    cells = page.locator("#editor button").all()
    holes = [cell for cell, button in enumerate(cells) if button.get_attribute("class") == "hole"]
    assert holes == grille.read_key((EXAMPLES / "key.txt").read_text()).holes()


def test_a_key_in_doubt_comes_with_its_rivals(visit):
    page = visit("grille", {"cipher": grille.encrypt(WITH_NUMBERS, grille.random_key(12, 1))})
    page.locator("#crack").click()
    expect(page.locator("#search-status")).to_contain_text("holes are in doubt")
    expect(page.locator("#candidates")).to_contain_text("(a rival key)")
    expect(page.locator("#result")).to_contain_text("themoneyisundertheoldstone")


def test_a_search_shows_progress_and_ends_on_stop_or_with_its_tab(visit, server):
    page = visit("grille", {"cipher": NOISE, "side": 100})
    page.locator("#crack").click()
    expect(page.locator("#search-status")).to_contain_text("The best so far")
    page.locator("#stop").click()
    expect(page.locator("#search-status")).to_contain_text("Stopped. Found nothing convincing")
    eventually(lambda: not server.searches())
    page.locator("#crack").click()
    eventually(server.searches)
    page.close()
    assert eventually(lambda: not server.searches(), 20)


def test_codenames_clues_from_a_list_are_played_on_the_board(visit):
    page = visit("codenames")
    upload(page, "list", SAVED["windows-1252"]("cheat\náctor\n"))
    expect(page.locator("#clues button")).to_have_text(["áctor 2"])
    page.locator("#clues button").click()
    page.locator("#turn-steps .primary").click()
    expect(page.locator("#ending")).to_have_class("verdict right")
    expect(page.locator("#board [data-guess]")).to_have_text(["a", "t"])
    page.locator("#codenames .choices .b").click()
    page.locator("#board button").first.click()
    expect(page.locator("[data-error=board]")).to_contain_text("8 red cells; expected 9")
    field(page, "revealed").fill("5")
    page.locator("#deal").click()
    expect(page.locator("#board .revealed")).to_have_count(5)
    expect(page.locator("[data-error=board]")).to_be_hidden()


BETWEEN_TAPS = 450  # Milliseconds. A quicker second tap is part of the first.


def test_segments_display_drill_and_firmware(visit):
    page = visit("segments", {"seed": 5, "lit": "abcg"})
    expect(page.locator("#shown")).to_contain_text("The nearest is 3")
    page.locator("#display [value=d]").click()
    expect(page.locator("#shown")).to_have_text("It shows 3.")
    for segment in segments.FONTS["standard"][next(segments.questions(5))]:
        page.locator(f"#drill [value={segment}]").click()
    for wanted in ("BIEN", re.compile("^$"), re.compile("^MAL: .* missing")):
        page.wait_for_timeout(BETWEEN_TAPS)
        page.locator("#answer").click()
        expect(page.locator("#marking")).to_have_text(wanted)
    expect(page.locator("#score")).to_have_text("Score: 1 of 2")
    page.locator("#code-example").click()
    expect(page.locator("#tables .digit")).to_have_count(10)
    expect(page.locator("#tables .digit.wrong")).to_have_text(["6 ✗"])
    expect(page.locator("#changes ins")).to_contain_text("0x7D")
    page.locator("#use-fix").click()
    expect(page.locator("#tables .verdict")).to_have_text(
        re.compile(r"The table at line \d is right. The code that sends it was not ")
    )


def test_contest_answers_a_dropped_file_and_judges_an_output(visit):
    page = visit("contest")
    dropped = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'in')); return d }",
        (EXAMPLES / "codenames.txt").read_text(),
    )
    field(page, "input").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator("#solution")).to_have_text("actor 2")
    field(page, "output").fill("cheat 3")
    expect(page.locator("#verdict")).to_contain_text("h reveals a neutral cell at row 2, column 3")
    upload(page, "output", b"zeta 2\r\n")
    expect(page.locator("#verdict")).to_have_text("Accepted (AC)")


def test_contest_gives_away_only_what_is_asked_for(visit):
    page = visit("contest", {"problem": "grille"}, locale="es-MX")
    hints = [hint.replace("`", "") for hint in contest.hints("grille", "es")]
    for count in range(len(hints)):
        expect(page.locator("#hints li")).to_have_text(hints[:count])
        page.locator("#next-hint").click()
    expect(page.locator("#next-hint")).to_have_text("Ese fue el último consejo")
    page.locator("#editorial summary").click()
    expect(page.locator("article figure svg")).to_contain_text("2: efgh")
    with page.expect_download() as download:
        page.locator("#editorial-pdf").click()
    pdf = contest.editorial("grille", "es_MX", "pdf")
    assert Path(download.value.path()).read_bytes() == pdf
    field(page, "turn").select_option("ccw")
    page.locator("#solutions summary").click()
    page.get_by_text("C++, aceptada").click()
    source = contest.submission("grille", format="cpp", locale="es", turn="ccw")
    expect(page.locator("#source")).to_have_text(source)
    page.locator("#contest").get_by_text("Codenames").click()
    expect(page.locator("#hints li, article, #source")).to_have_count(0)


def test_reload_and_back_keep_the_state(visit):
    page = visit("segments", {"seed": 1, "lit": "b"})
    for segment in "ca":
        page.locator(f"#display [value={segment}]").click()
    page.get_by_role("link", name="Contest").click()
    page.go_back()
    page.reload()
    expect(page.locator("#shown")).to_have_text("It shows 7.")
    page.go_back()
    expect(page.locator("#shown")).to_have_text("It shows 1.")


def test_an_error_is_in_the_pages_language_and_what_was_typed_stays_text(visit):
    page = visit("contest", locale="es-MX")
    field(page, "input").fill(MARKUP)
    error = page.locator("[data-error=input]")
    expect(error).to_contain_text(re.compile("^Línea 1: se esperaba .*<img"))
    page.locator("#language").click()
    expect(error).to_contain_text(re.compile("^Line 1: expected .*<img"))
    expect(field(page, "input")).to_have_value(MARKUP)
    expect(page.locator("main img")).to_have_count(0)


def test_a_card_is_cut_by_keyboard_alone(visit):
    page = visit("grille", {"size": 2, "holes": ""})
    expect(page.locator("#editor button")).to_have_count(4)
    page.locator("#clear-key").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#editor .hole")).to_have_attribute("aria-label", "Row 2, column 2")
    page.keyboard.press("Tab")
    expect(field(page, "paper")).to_be_focused()


@pytest.mark.parametrize(
    ("scheme", "width", "locale"), [("light", 1200, "en"), ("dark", 360, "es")]
)
@pytest.mark.parametrize("view", FILLED)
def test_each_view_fits_and_axe_finds_no_serious_fault(visit, view, scheme, width, locale):
    viewport = {"width": width, "height": 800}
    page = visit(view, FILLED[view], color_scheme=scheme, viewport=viewport, locale=locale)
    expect(page.locator(LAST_TO_SHOW[view])).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    faults = Axe().run(page).response["violations"]
    assert [fault for fault in faults if fault["impact"] in ("serious", "critical")] == []


def test_the_drill_takes_any_font_and_ends_with_a_score(visit):
    seed = next(s for s in range(99) if list(islice(segments.questions(s), 10))[-1] == 9)
    page = visit("segments", {"seed": seed, "round": 9, "score": 7, "answer": "abcfg"})
    page.locator("#answer").click()
    expect(page.locator("#score.large")).to_have_text("Score: 8 of 10")
    expect(page.locator("#answer")).to_have_text("Start again")


@pytest.mark.parametrize(
    ("state", "label", "score"),
    [({}, "Next digit", "4 of 4"), ({"marked": 1, "score": 4}, "Check", "4 of 4")],
    ids=["Check", "Next digit"],
)
def test_two_quick_taps_in_the_drill_are_one_step(visit, state, label, score):
    shape = segments.FONTS["standard"][list(islice(segments.questions(5), 4))[-1]]
    page = visit("segments", {"seed": 5, "round": 3, "score": 3, "answer": shape} | state)
    expect(page.locator("#question")).to_contain_text("Light the digit")
    page.locator("#answer").dblclick(delay=60)
    page.wait_for_timeout(BETWEEN_TAPS)
    expect(page.locator("#answer")).to_have_text(label)
    expect(page.locator("#score")).to_have_text(f"Score: {score}")
