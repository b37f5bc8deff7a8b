"""Keys and cipher texts as people paste them, for `decrypt` and `crack` alike."""

import re
import textwrap
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.grille import Convention, crack, decrypt, encrypt, random_key, read_key
from rejilla.grille.advice import notes_on
from rejilla.grille.breaking.geometry import Geometry
from rejilla.grille.breaking.setups import setups
from rejilla.grille.layout import Pasted
from rejilla.grille.notation import read_partial_key
from tests.grille.plain import keys
from tests.grille.prose import ENGLISH
from tests.support import rejilla

KEY, CIPHER, ALPHABET = "1 8 10 12", "amne ifjb kcod pghl", "abcdefghijklmnop"
ROWS = [[1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 1], [0, 0, 0, 0]]
SPACED = (
    "we leave at dawn so bring the map the lamp and some bread for the long road over the hills"
)


def said_of(text, key, way):
    """What `decrypt` notes of a text, or why it refuses it."""
    try:
        return " ".join(notes_on(text, key, way))
    except InputError as error:
        return error.cause


@pytest.mark.parametrize(
    "options",
    [
        ["--key", "0 0; 1 3; 2 1; 2 3", "--pairs", "rc"],
        ["--key", "0,0 1,3 2,1 2,3", "--pairs", "rc"],
        ["--key", "1-1, 4-2, 2-3, 4-3", "--pairs", "xy"],
        ["--key", "1 1 2 4 3 2 3 4", "--pairs", "rc"],
        ["--key", "1 8; 10 12", "--pairs", "rc"],
        ["--key", "1 0 0 0 0 0 0 1 0 1 0 1 0 0 0 0", "--pairs", "rc"],
        ["--key", "H... ...H .H.H ...."],
        ["--key", "A.../...A/.A.A/...."],
    ],
    ids=" ".join,
)
def test_a_key_on_the_command_line(options):
    assert rejilla("grille", "decrypt", *options, stdin=CIPHER).stdout == ALPHABET + "\n"


@pytest.mark.parametrize(
    ("key", "message"),
    [("0,0 1,3 2,1 2,3", "--pairs"), ("H... ...H .H.. ....", "no hole ever"), ("k.txt", "no such")],
)
def test_a_key_that_is_refused_for_its_real_fault(key, message):
    assert message in rejilla("grille", "decrypt", "--key", key, stdin=CIPHER, code=1).stderr


@pytest.mark.parametrize(
    "key",
    [[1, 8, 10, 12], {0, 7, 9, 11}, ROWS, np.array(ROWS), np.array(ROWS, bool), np.ravel(ROWS)],
    ids=["numbers", "set", "rows", "array", "flags", "cells"],
)
def test_a_key_as_a_programmer_has_it(key):
    assert decrypt(CIPHER, key) == ALPHABET


@given(keys(st.integers(3, 12)), st.sampled_from([0, 1]), st.sampled_from(["{} {}", "{},{}"]))
def test_any_key_as_bare_pairs(key, base, pair):
    holes = [divmod(hole, key.size) for hole in key.holes()]
    # A small card that is counted from 0 may also be one that is counted from 1.
    if base or 0 in np.ravel(holes):
        written = [(row + base, column + base) for row, column in holes]
        assert read_key("; ".join(pair.format(*each) for each in written), pairs="rc") == key
        assert read_key([each[::-1] for each in written], pairs="xy") == key


def test_pairs_with_some_holes_unknown():
    assert read_partial_key("(1,1) (2,4) ? ?", pairs="rc") == read_partial_key("1 8 ? ?")


@pytest.mark.parametrize("space", "_*-.")
def test_a_square_on_one_line_with_a_sign_for_its_spaces(space):
    key, message = random_key(10, 1), SPACED.replace(" ", space)
    cipher = encrypt(message, key, Convention(keep=True)).replace("\n", "")
    result = crack(cipher, seed=1)
    assert result.convincing
    assert result.candidates[0].text == message + "x" * 10
    with pytest.raises(InputError, match="; use --keep"):
        decrypt(cipher, key)


def test_signs_that_may_be_cells_are_not_dropped_in_silence():
    assert "--keep" in notes_on("ab_cd_ef_gh_ijk_lmn_op__________", read_key(KEY), Convention())[0]


@pytest.mark.parametrize(("row", "name"), [(19, "the last row"), (6, "row 7")])
def test_a_short_row_is_named_and_its_advice_works(row, name):
    key = random_key(20, 1)
    rows = encrypt(ENGLISH[:400], key).split()
    rows[row] = rows[row][:-4]
    message = f"{name} is short: it has 16 of 20 letters, so write `\\?`"
    assert re.search(message, said_of("\n".join(rows), key, Convention()))
    assert re.search(message, crack("\n".join(rows), seconds=0.01).notes[0])
    rows[row] += "????"
    assert crack("\n".join(rows), seed=1).candidates[0].key == key


@st.composite
def pasted_texts(draw):
    """A key, and its cipher text under some convention, retyped and perhaps with a slip."""
    key, flag = draw(keys(st.integers(3, 7))), st.booleans()
    way = Convention(keep=draw(flag), pad=draw(flag), centre=draw(st.sampled_from([None, "last"])))
    text = encrypt(draw(st.text("abc _?", max_size=110)) + "z", key, way)
    retyped = [
        text,
        text.replace("\n", ""),
        text.replace("\n", " "),
        "\n".join(map(" ".join, text.split("\n"))),
        "\n".join(map(str.rstrip, text.split("\n"))),
        text[1:] + ".",
        "q" + text,
    ]
    return key, draw(st.sampled_from(retyped))


ADVICE = {
    "use --keep": {"keep": True},
    "leave out --keep": {"keep": False},
    "use --no-pad": {"pad": False},
    "--centre and": {"centre": "last"},
    "use --centre.": {"centre": "null"},
    "--centre with": {"centre": "unused"},
    "--lost": {"lost": 2},
    "--added": {"added": 2},
    "use --side-by-side": {"side_by_side": True},
}


@settings(max_examples=400)
@given(pasted_texts(), st.booleans(), st.sampled_from([None, "last"]))
def test_each_option_that_is_advised_works(case, keep, centre):
    (key, text), way = case, Convention(keep=keep, centre=centre)
    said = said_of(text, key, way)
    followed = [change for words, change in ADVICE.items() if words in said]
    assert len(followed) == said.count("--")
    for change in followed:
        assert decrypt(text, key, replace(way, **change))


@settings(max_examples=200)
@given(pasted_texts(), st.booleans())
def test_the_breaker_searches_the_cells_that_decrypt_reads(case, is_size_known):
    key, text = case
    try:
        found = setups(Pasted(text), key.size if is_size_known else None, None)
    except InputError:
        return
    for setup in (setup for setup in found if not setup.convention.inverse):
        geometry = Geometry(setup)
        choices, join = np.zeros(len(geometry.orbits), np.uint8), geometry.joins[0]
        key, way = geometry.key(choices, join), geometry.convention(join)
        # Trimmed rows may be just as this key leaves a short block, and then `decrypt` says so.
        if way.keep and "The last block has only" in said_of(text, key, way):
            continue
        assert decrypt(text, key, way) == geometry.plain_text(choices, join)


@pytest.mark.parametrize("letters", [64, 70, 88])
@pytest.mark.parametrize("keep", [False, True])
def test_kept_spaces_with_a_short_last_block(letters, keep):
    cipher = encrypt(SPACED[:letters], random_key(6, 1), Convention(keep=True, pad=False))
    result = crack(cipher, convention=Convention(keep=keep), seed=1)
    assert result.candidates[0].text == SPACED[:letters]
    assert all(decrypt(cipher, c.key, c.convention) == c.text for c in result.candidates)


@pytest.mark.parametrize("indent", [1, 2, 4])
def test_kept_spaces_in_rows_that_are_indented(indent):
    way = Convention(keep=True)
    cipher = textwrap.indent(encrypt(SPACED[:32], KEY, way), " " * indent)
    assert decrypt(cipher, KEY, way) == SPACED[:32]


def test_spaces_that_are_put_at_the_end_of_one_line_are_noted():
    cipher = encrypt(SPACED[:30], KEY, Convention(keep=True, pad=False)).replace("\n", "")
    assert "use --no-pad" in said_of(cipher, read_key(KEY), Convention(keep=True))
