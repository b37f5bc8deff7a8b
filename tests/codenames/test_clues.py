from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla.base.text import decode
from rejilla.codenames import Offer, best_clues, common_words, deal, draw, play, read_words
from rejilla.codenames.story import board_in_text
from tests.support import BOARD, as_json, need, rejilla


def safe_guesses(board, word, team):
    """By the rules: how many of the team's cells a word reveals before anything else."""
    turn = play(board, word, 9, team)
    return len(turn.revealed) - (turn.ending == "wrong guess")


@given(
    st.builds(deal, st.integers(), st.integers(0, 22)),
    st.lists(st.text("abcdefghijklmnopqrstuvwxyzñá'", min_size=1), unique=True),
    st.sampled_from(["red", "blue"]),
)
def test_offers_are_what_playing_every_word_gives(board, words, team):
    played = [Offer(w, safe_guesses(board, w, team), play(board, w, 9, team).wins) for w in words]
    safe = sorted((offer for offer in played if offer.guesses), key=lambda offer: -offer.guesses)
    wanted = [offer for offer in played if offer.wins] or safe
    assert best_clues(board, words, team=team, top=5) == wanted[:5]


def test_a_word_is_played_without_accents_and_printed_as_spelled():
    assert best_clues(BOARD, ["canto", "cañeta", "ático"]) == [
        ("cañeta", 2, True),
        ("ático", 2, True),
    ]


def test_excluded_words_are_never_offered():
    offers = best_clues(BOARD, ["Ático", "actor", "cab"], exclude=["atico", "ACTOR"])
    assert offers == [("cab", 1, False)]


@pytest.mark.parametrize(("language", "first"), [("es", "de"), ("en", "the")])
def test_common_words_have_no_junk(language, first):
    words = common_words(language)
    assert words[0] == first
    assert len(words) > 30_000
    assert all(word.isalpha() and len(word) > 1 for word in words)
    assert not {"www", "http", "ll", "km"} & set(words)


@cache
def debian_list(path):
    text = decode(Path(need(path, "apt install wspanish wamerican hunspell-es")).read_bytes()).text
    return text.splitlines(), read_words(text)


@pytest.mark.parametrize("path", ["/usr/share/dict/spanish", "/usr/share/dict/american-english"])
def test_a_real_list_loads_whole(path):
    lines, words = debian_list(path)
    assert set(words) == set(lines)
    assert words[0] in ("de", "the")


@pytest.mark.parametrize(
    "path",
    [
        "/usr/share/dict/spanish",
        "/usr/share/dict/american-english",
        "/usr/share/hunspell/es_ES.dic",
    ],
)
def test_clues_from_a_real_list_do_what_they_claim(path):
    words, outcomes = debian_list(path)[1], set()
    assert not any("/" in word for word in words)
    for revealed in range(0, 22, 3):
        board = deal(revealed, revealed)
        for word, guesses, wins in best_clues(board, words):
            turn = play(board, word, guesses)
            assert turn.ending == ("win" if wins else "out of guesses")
            assert len(turn.revealed) == guesses
            outcomes.add(wins)
    assert outcomes == {True, False}


def test_every_kind_of_cell_has_a_mark_without_colour():
    drawing = board_in_text(deal(1)).rpartition("\n")[0]
    assert [drawing.count(mark) for mark in "●■-X"] == [9, 8, 7, 1]


def test_the_picture_numbers_the_guesses_and_keeps_the_word_as_text():
    root = ElementTree.fromstring(draw(BOARD, "a<&>t", 2))
    texts = [node.text for node in root.iter("{http://www.w3.org/2000/svg}text")]
    assert texts.count("1") == texts.count("2") == 3
    assert texts[-1].startswith("a<&>t 2: The clue wins")


def test_icelandic_words_with_thorn_and_eth_are_common():
    assert {"það", "með"} <= set(common_words("is")[:100])


@pytest.mark.parametrize(
    ("board", "unfit"),
    [("rRRRR RbBBB BBBBN rNNNr rNNxN", {"puta"}), (deal(2).cells, {"touch", "youth"})],
)
def test_the_common_words_give_clues_for_a_classroom(board, unfit):
    def offered(*options):
        found = as_json("codenames", "clue", board, "--language", "es", *options)
        return {clue["word"] for clue in found["clues"]}

    assert not unfit & offered()
    assert unfit <= offered("--any-word")
    assert unfit <= offered_from_a_list(board, unfit)


def offered_from_a_list(board, words):
    return {offer.word for offer in best_clues(board, read_words("\n".join(words)))}


@pytest.mark.parametrize(
    ("language", "unfit", "innocent"),
    [
        (
            "es",
            "mierda joder coño mames pendejo the love with house",
            "diputado cono año once sauce he come red rock",
        ),
        (
            "en",
            "shit fucking bitches porn los para nicht avec",
            "class cocktail pimple die hat pour",
        ),
    ],
)
def test_what_the_common_words_leave_out(language, unfit, innocent):
    words = set(common_words(language))
    assert set(unfit.split()) <= set(common_words(language, any_word=True)) - words
    assert set(innocent.split()) <= words


@pytest.mark.parametrize(("language", "name"), [("es", "spanish"), ("en", "american-english")])
def test_few_words_of_a_dictionary_are_left_out(language, name):
    known = set(debian_list(f"/usr/share/dict/{name}")[0]) & set(
        common_words(language, any_word=True)
    )
    assert len(known - set(common_words(language))) < 0.02 * len(known)


def test_the_words_are_in_the_language_of_the_messages():
    done = rejilla("--locale", "es", "codenames", "clue", BOARD, env={"LC_ALL": "en_US.UTF-8"})
    assert done.stdout.startswith("esta 2")
