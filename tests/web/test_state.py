"""What the page shows belongs to its state, whatever the way there."""

import re
from itertools import islice, product
from random import Random

import pytest
from playwright.sync_api import expect

from rejilla.grille import Convention, encrypt, random_key
from tests.grille.prose import ENGLISH
from tests.support import PLAIN, eventually
from tests.web.serving import NOISE
from tests.web.test_page import field, upload

WORDS = "\n".join(map("".join, islice(product("tacorzesnu", repeat=5), 12_000))).encode()
LARGE = b"40000\n" + b"1 " * 40000 + b"\n" + b"bc\n" * 40000
ONE = {"problem": "segments", "input": "1\n1\nbc"}
PHONE = {"viewport": {"width": 360, "height": 640}, "locale": "es"}
SLOW = """{
  const usual = fetch, wait = () => new Promise((go) => setTimeout(go, window.lag?.() ?? 0));
  window.fetch = (...request) => usual(...request).then((reply) => wait().then(() => reply));
}"""
ADDRESS_HAS_FOLLOWED = "location.hash === document.querySelector('[aria-current]').hash"
SCREEN = """() => [
  document.body.innerText,
  ...[...document.querySelectorAll("main :not([type=file])")].map((node) =>
    [node.tagName, node.value, node.checked, node.getAttribute("class")].join()),
]"""


def go(page, view):
    page.locator(f"nav a[href^='#{view}']").click()
    expect(page.locator(f"#{view}")).to_be_visible()


def settled(page):
    expect(page.locator("main section")).to_be_visible()
    expect(page.locator("[aria-busy=true], [inert]")).to_have_count(0)
    eventually(lambda: page.evaluate(ADDRESS_HAS_FOLLOWED))
    return page.evaluate(SCREEN)


def test_long_texts_outlive_a_reload_and_a_change_of_view(visit):
    page = visit("codenames")
    upload(page, "list", WORDS)
    expect(page.locator("#clues-status")).to_contain_text("12,000")
    go(page, "contest")
    page.locator(".choices").get_by_text("Segments").click()
    upload(page, "input", LARGE)
    expect(page.locator("#solution")).to_contain_text("BIEN")
    page.reload()
    expect(page.locator("#solution")).to_contain_text("BIEN")
    field(page, "input").fill("1 1\ncc")
    expect(page.locator("#solution")).to_have_text("MAL")
    go(page, "codenames")
    expect(page.locator("#clues-status")).to_contain_text("12,000")


def test_a_list_that_this_browser_lacks_is_not_replaced_in_silence(visit):
    page = visit("codenames", {"list": "held:0123abcd"})
    expect(page.locator("[data-error=list]")).to_contain_text("Give it again")
    settled(page)
    expect(page.locator("#clues button")).to_have_count(0)


def test_the_dictionary_stays_when_the_language_changes(visit):
    page = visit("codenames")
    for code in ("fr", "en"):
        field(page, "words").select_option(code)
    page.locator("#language").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(field(page, "words")).to_have_value("en")


def test_decrypt_gets_the_latest_cipher_text(visit):
    page = visit("grille", {"size": 4, "holes": "1-8-10-12"})
    for message in ("a" * 15 + "b", "the turning grille"):
        page.get_by_text("Encrypt", exact=True).click()
        field(page, "message").fill(message)
        page.get_by_text("Decrypt", exact=True).click()
        expect(field(page, "secret")).to_have_value(encrypt(message, "1 8 10 12"))


def test_an_old_verdict_goes_at_once(visit):
    page = visit("contest", ONE | {"output": "BIEN"})
    expect(page.locator("#verdict")).to_contain_text("(AC)")
    page.evaluate(SLOW + "; window.lag = () => 700; 0")
    field(page, "output").fill("MAL")
    assert "(AC)" not in page.locator("main").inner_text()
    upload(page, "output", b"")
    expect(page.locator("#verdict")).to_contain_text("(WA), answer 1: the output ends")


@pytest.mark.parametrize(
    ("view", "fields", "name", "verdict"),
    [
        ("contest", ONE | {"output": "BIEN"}, "input", "#verdict"),
        ("contest", ONE | {"output": "BIEN"}, "output", "#verdict"),
        ("segments", {"code": "63,6,91,79,102,109,125,7,127,111"}, "code", "#tables .verdict"),
        ("grille", {"roll": "hola"}, "roll", "#preview"),
    ],
    ids=["input", "output", "code", "roll"],
)
def test_a_refused_file_has_no_earlier_verdict_beside_it(visit, view, fields, name, verdict):
    page = visit(view, fields)
    for content, cause in [(b"x" * 7_000_001, "7 MB"), (bytes(range(256)), "not plain text")]:
        expect(page.locator(verdict)).to_be_visible()
        upload(page, name, content)
        expect(page.locator(f"[data-error=open-{name}]")).to_contain_text(cause)
        expect(page.locator(verdict)).to_have_count(0)
        assert "--" not in page.locator("main").inner_text()
        page.locator(f"#keep-{name}").click()
    upload(page, name, b"x" * 7_000_001)
    field(page, name).fill(fields[name] + "\n")
    expect(page.locator(".error")).to_have_count(0)


def test_an_empty_list_or_two_leave_the_earlier_one(visit):
    page = visit("codenames", {"list": "actor"})
    for contents, cause in [([b" \n"], "is empty"), ([b"at", b"cat"], "one file at a time")]:
        upload(page, "list", *contents)
        expect(page.locator("[data-error=open-list]")).to_contain_text(cause)
        expect(page.locator("#clues button")).to_have_text(["actor 2"])


def test_an_upload_is_kept_if_the_view_changes_meanwhile(visit):
    page = visit("codenames")
    page.evaluate(SLOW + "; window.lag = () => 700; 0")
    upload(page, "list", WORDS)
    go(page, "contest")
    page.wait_for_timeout(1500)
    go(page, "codenames")
    expect(page.locator("#clues-status")).to_contain_text("12,000")


def test_the_dictionary_stays_though_none_was_chosen(visit):
    page = visit("codenames", locale="es")
    expect(page.locator("#clues button").first).to_have_text("esta 2")
    page.locator("#language").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(field(page, "words")).to_have_value("es")


def test_rude_words_are_offered_only_if_asked_for(visit):
    page = visit("codenames", {"board": "rRRRRRbBBBBBBBNrNNNrrNNxN", "words": "es"})
    expect(page.locator("#clues")).to_contain_text("puerta")
    expect(page.get_by_text("puta 4", exact=True)).to_have_count(0)
    field(page, "any_word").check()
    expect(page.get_by_text("puta 4", exact=True)).to_have_count(1)


def test_no_edit_is_lost_however_fast_the_keys_repeat(visit):
    page = visit("grille", {"cipher": "a" * 450})
    field(page, "cipher").focus()
    page.keyboard.press("Control+End")
    for _ in range(450):  # As many as in 15 seconds, and twice what Chromium lets a page record.
        page.keyboard.press("Backspace")
    page.keyboard.insert_text("pasted")
    expect(field(page, "cipher")).to_have_value("pasted")
    expect(page).to_have_url(re.compile("cipher=pasted"))
    page.reload()
    expect(field(page, "cipher")).to_have_value("pasted")


def test_editing_a_long_text_spoils_no_address_that_holds_it(visit):
    page, long = visit("grille"), "a" * 9000
    field(page, "cipher").fill(long)
    field(page, "cipher").press("b")
    settled(page)
    bookmark = page.url
    field(page, "cipher").press("c")
    page.reload()
    expect(field(page, "cipher")).to_have_value(long + "bc")
    other = page.context.new_page()
    other.goto(bookmark)
    expect(field(other, "cipher")).to_have_value(long + "b")


def test_a_text_that_a_release_stored_still_opens(visit):
    page = visit("segments")
    page.evaluate(
        """() => new Promise((done) => (indexedDB.open("rejilla").onsuccess = ({ target }) => {
          const store = target.result.transaction("texts", "readwrite").objectStore("texts");
          store.put("1 1\\nbc", "held:0a1b2c3d").transaction.oncomplete = () => done();
        }))"""
    )
    page.goto(page.url.partition("#")[0] + "#contest?problem=segments&input=held%3A0a1b2c3d")
    expect(page.locator("#solution")).to_have_text("BIEN")


def test_a_broken_texts_convention_is_named_and_does_not_stay_unseen(visit):
    cells = encrypt(ENGLISH[:144], random_key(12, 5), Convention(reverse=True)).replace("\n", "")
    page = visit("grille", {"cipher": cells[:50] + cells[51:]})
    page.locator("#crack").click()
    told = re.compile("the message is written backwards and the copy lacks letter")
    expect(page.locator("#candidates .convention").first).to_have_text(told)
    expect(page.locator("#convention")).to_have_text(told)
    page.get_by_text("Encrypt", exact=True).click()
    field(page, "message").fill("a new message")
    expect(page.locator("#convention")).to_have_text(re.compile("written backwards.$"))
    page.get_by_text("Decrypt", exact=True).click()
    expect(page.locator("#result")).to_contain_text("anewmessage")
    page.locator("#usual").click()
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#convention")).to_have_count(0)


def test_on_a_phone_a_long_broken_text_is_shown_whole(visit):
    page = visit("grille", {"cipher": encrypt(ENGLISH[:400], random_key(20, 1))}, **PHONE)
    page.locator("#crack").click()
    expect(page.locator("#search-status .verdict")).to_be_visible()
    words = page.locator("#candidates .words").first
    assert len(words.inner_text()) > 400
    assert words.evaluate("(p) => p.scrollHeight <= p.clientHeight && p.scrollWidth <= 360")


def test_each_problem_has_its_own_texts(visit):
    page = visit("contest", ONE | {"output": "BIEN"})
    page.locator(".choices").get_by_text("Grille").click()
    expect(field(page, "input")).to_have_value("")
    expect(field(page, "output")).to_have_value("")
    upload(page, "input", LARGE)
    expect(page.locator("main")).to_contain_text("over 100,000 characters would freeze this box")
    page.locator(".choices").get_by_text("Segments").click()
    expect(page.locator("#verdict")).to_contain_text("(AC)")
    page.reload()
    page.locator(".choices").get_by_text("Grille").click()
    expect(page.locator("main")).to_contain_text(f"{len(LARGE):,} characters loaded")


def test_a_verdict_on_an_empty_file_says_so(visit):
    page = visit("contest", ONE)
    upload(page, "output", b"")
    expect(page.locator("#verdict")).to_contain_text("(WA)")
    expect(page.locator("main")).to_contain_text("The file that was opened is empty")


def test_try_again_takes_every_failure_away(visit):
    page = visit("contest", ONE)
    settled(page)
    page.route("**/api/*", lambda route: route.abort())
    field(page, "input").fill("1 1\ncc")
    page.locator("#statement").click()
    expect(page.locator(".error")).to_have_count(2)
    page.unroute("**/api/*")
    page.get_by_text("Try again").click()
    expect(page.locator("#solution")).to_have_text("MAL")
    expect(page.locator(".error")).to_have_count(0)


def test_the_clues_say_why_there_are_none(visit):
    page = visit("codenames", {"board": "r" * 25})
    expect(page.locator("#clues-status")).to_contain_text("25 red cells; expected 9")


def test_the_links_stay_in_view_on_a_first_visit(visit):
    page = visit("codenames", **PHONE)
    for view in ("segments", "contest", "grille", "codenames"):
        settled(page)
        expect(page.locator("nav")).to_be_in_viewport(ratio=0.99)
        go(page, view)


def test_a_search_and_its_status_belong_to_their_text(visit):
    page = visit("grille", {"cipher": NOISE, "side": 100})
    page.locator("#crack").click()
    go(page, "segments")
    go(page, "grille")
    expect(page.locator("#searching")).to_be_visible()
    page.locator("#cipher-example").click()
    expect(page.locator("#search")).to_have_text("")
    field(page, "side").fill("8")
    page.locator("#crack").click()
    expect(page.locator("#result")).to_have_text(PLAIN)
    expect(field(page, "short")).not_to_be_checked()
    page.reload()
    expect(page.locator("#search")).to_contain_text("suspenda la reunion")
    expect(page.locator("#search")).to_contain_text("Its key is on the card")
    page.locator("#random-key").click()
    expect(page.locator("#search")).not_to_contain_text("Its key is on the card")
    page.go_back()
    expect(page.locator("#search")).to_contain_text("Its key is on the card")


def test_retyping_the_size_keeps_the_key(visit):
    page = visit("grille")
    field(page, "size").fill("")
    expect(page.locator("[data-error=size]")).to_be_visible()
    field(page, "size").fill("6")
    expect(page.locator("#editor .hole")).to_have_count(9)


@pytest.mark.parametrize(
    ("view", "button"),
    [("grille", "random-key"), ("grille", "pdf"), ("grille", "crack"), ("contest", "sample")],
)
def test_without_a_server_the_error_is_beside_the_button(visit, view, button):
    page = visit(view)
    settled(page)
    page.route("**/api/*", lambda route: route.abort())
    page.locator(f"#{button}").click()
    error = page.locator(f"[data-error={button}]")
    expect(error).to_contain_text("The server does not answer")
    assert 0 < error.bounding_box()["y"] - page.locator(f"#{button}").bounding_box()["y"] < 150


def test_copy_takes_the_whole_answer(visit):
    page = visit("contest", {"problem": "segments"}, permissions=["clipboard-read"])
    upload(page, "input", LARGE)
    page.locator(".copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == "BIEN\n" * 40000


def test_on_a_phone_an_action_and_its_result_are_on_screen_together(visit):
    page = visit("grille", **PHONE)
    page.locator("#card-steps .primary").click()
    for _ in range(6):
        page.wait_for_timeout(80)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#sheet")).to_be_in_viewport(ratio=0.99)
    page.locator("#cipher-example").click()
    page.locator("#crack").click()
    top = page.locator("#crack").bounding_box()["y"]
    expect(page.locator("#result")).to_have_text(PLAIN)
    assert page.locator("#crack").bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(page.locator("#candidates .small").first).to_be_in_viewport()
    go(page, "codenames")
    page.locator("#clues button").first.click()
    expect(page.locator("#turn-steps")).to_be_in_viewport()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


def test_focus_is_unlike_the_current_letters_ring(visit):
    page = visit("codenames", {"word": "cheat", "step": 1})
    expect(page.locator("#board .now")).to_have_css("outline-style", "solid")
    page.locator("#board button").first.focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#board :focus")).to_have_css("outline-style", "dotted")


BACKWARDS = encrypt(ENGLISH[:100], random_key(10, 1), Convention(reverse=True))
EDITS = {
    "grille": {
        "size": ["", "4", "6"],
        "cipher": ["abc", "x" * 9000, BACKWARDS, BACKWARDS],
        "roll": ["", "hola", "Equipo;Pista\nUno;Ven", 'Uno;"Ven'],
        "repeat": ["", "1", "x"],
    },
    "codenames": {"word": ["cheat", "", "at"], "guesses": ["x", "2"], "exclude": ["at", ""]},
    "segments": {"code": ["int a;", "t = [63,6,91,79,102,109,125,7,127,110]"], "order": ["z", ""]},
    "contest": {"input": ["x", "1 1\nbc", "1 a 1 " + "r" * 25], "output": ["BIEN", "MAL", ""]},
}
FILES = {"grille": "roll", "codenames": "list", "segments": "code", "contest": "output"}


MOVES = ["edit", "edit", "edit", "upload", "choose", "view", "language", "reload", "back"]


def choose_at_random(page, rng):
    control = rng.choice(
        page.locator("main select:visible, main [type=checkbox]:visible").all() or [None]
    )
    if control and control.get_attribute("type") == "checkbox":
        control.click()
    elif control:
        control.select_option(index=rng.randrange(control.locator("option").count()))


@pytest.mark.parametrize(
    ("start", "seed"), [("contest", 0), ("contest", 1), ("grille", 2), ("grille", 3)]
)
def test_after_any_walk_the_screen_is_that_of_a_fresh_load(visit, start, seed):
    todays = {"class_turn": "cw"} if seed % 2 else {}  # Without it, the address is a released one.
    page, rng = visit(start, ONE | {"roll": "Uno;Ven"} | todays), Random(seed)
    page.context.add_init_script(SLOW)
    fresh = page.context.new_page()
    page.reload()
    settled(page)
    for _ in range(30):
        page.evaluate(
            f"window.lag = () => (window.turn = !window.turn) * {rng.choice([0, 200])}; 0"
        )
        view = page.locator("main section").get_attribute("id")
        move = rng.choice(MOVES + ["break", "print", "choose"] * 2 * (view == "grille"))
        if move == "edit":
            for name in rng.choices(list(EDITS[view]), k=3):
                field(page, name).fill(rng.choice(EDITS[view][name]))
        elif move == "upload":
            upload(page, FILES[view], rng.choice([WORDS[:9000], "caña\nat\n".encode("cp1252")]))
            page.wait_for_timeout(50)
        elif move == "choose":
            choose_at_random(page, rng)
        elif move == "break":
            field(page, "cipher").fill(BACKWARDS)
            page.locator("#crack").click()
            expect(page.locator("#search-status .verdict")).to_be_visible()
        elif move == "print":
            for name, value in {"repeat": "", "roll": "Uno;Ven\nDos;Ya"}.items():
                field(page, name).fill(value)
            settled(page)
            if not page.locator("#classroom .error").count():
                page.locator("#worksheets").click()
                expect(field(page, "repeat")).not_to_have_value("")
        elif move == "view":
            go(page, rng.choice([*EDITS, start]))
        elif move == "language":
            page.locator("#language").click()
        elif move == "reload":
            page.reload()
        elif page.evaluate("navigation.canGoBack"):
            page.go_back()
        seen = settled(page)
        fresh.goto("about:blank")
        fresh.goto(page.url)
        assert seen == settled(fresh), move


def test_the_display_starts_dark_but_a_bookmark_opens_as_it_was(visit):
    expect(visit("segments").locator("#shown")).to_have_text("Nothing is lit.")
    expect(visit("segments", {"seed": 1}).locator("#display [aria-pressed=true]")).to_have_count(4)
