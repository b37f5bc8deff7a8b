"""That "the holes are found" is said only after the keys nearby were tried, and lost."""

import threading
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla.grille import Convention, crack, decrypt, encrypt, random_key
from rejilla.grille.breaking.geometry import Geometry, Join
from rejilla.grille.breaking.hypothesis import Hypothesis
from rejilla.grille.breaking.model import load_model
from rejilla.grille.breaking.neighbours import neighbourhood
from rejilla.grille.breaking.setups import setups
from rejilla.grille.key import orbits
from rejilla.grille.layout import Pasted
from tests.grille.prose import ENGLISH, FRENCH, SPANISH, WITH_NUMBERS
from tests.support import as_json, rejilla

# It has keys with two to four wrong holes that read well, and that no single change betters.
NEAR_MISS = """
    ONCCE NDIUJ AONDD NASOA DYSLU IELNA ESENT ONLAM ROIGA SJASM ENOUS SANCT ALPUE BLOON
    OYTRE ONORM AAELF UERGE HAJBO AIAYE DAMEP RENAO SACUL NPQHL UARAE EEADM MOYLP USCAE
    HOOZO SVEAC ISCCP ADEAO NATNL ALORJ ESPLS AESAO SAHPT IASRN TOABR RAEIN AVODA NELCI
    ACAÑS MOMIE SIOLN IAHEN BBCEU RHEOL AUSCA NNQUO YOUNQ SEUDE SESOO PESEE QNTUR CAREE
    BOOLL AINAA DMIAS POOIS ENUEN LDTRA SASPU ERMOT DELRA IÑANA DEEDA SDEBA CSOOD JNOPU
    DEEUN SLUAR LADAN MPATP ELUEC OERSE NNALA ATERV NIRGO SEVEE"""


def hypothesis_for(cipher, size):
    return Hypothesis.of(Geometry(setups(Pasted(cipher), size, None)[0]), load_model("es"))


@pytest.mark.parametrize("seed", [10, 14, 16, 31])
def test_a_near_miss_is_mended(seed):
    result = crack(NEAR_MISS, seed=seed)
    assert "lamparaencendida" in result.candidates[0].text
    assert result.sure


def test_two_holes_that_cover_for_each_other_are_changed_together():
    holes = crack(NEAR_MISS, seed=1).candidates[0].key.holes()
    case, cells = hypothesis_for(NEAR_MISS, 20), orbits(20)
    right = np.isin(cells, holes).argmax(axis=1).astype(np.uint8)

    def reading(choices):
        return case.readings(choices[None], Join())[0]

    def changed(choices, changes):
        key = choices.copy()
        key[list(changes)] = list(changes.values())
        return key

    pairs = (changed(right, {7: a, 80: b}) for a, b in product(range(4), repeat=2))
    trap = min((reading(k) for k in pairs if (k != right).sum() == 2), key=lambda r: r.cost)
    singles = (changed(trap.choices, {n: c}) for n, c in product(range(100), range(4)))
    assert min(reading(key).cost for key in singles) == trap.cost > reading(right).cost
    best = neighbourhood(case, trap)[0]
    assert "lamparaencendida" in case.geometry.plain_text(best.choices, best.join)


@pytest.mark.parametrize("seed", range(12))
def test_a_search_that_is_stopped_at_once_claims_nothing_false(seed):
    stop = threading.Event()
    result = crack(NEAR_MISS, seed=seed, stop=stop, on_progress=lambda p: p.best and stop.set())
    assert stop.is_set()
    assert result.convincing == ("lamparaencendida" in result.candidates[0].text)


@given(st.integers(2, 9), st.integers(0, 99))
def test_an_exchange_swaps_the_lanes_of_two_close_cells(size, seed):
    cells = np.array(orbits(size))
    geometry = hypothesis_for("a" * cells.size, size).geometry
    choices = np.random.default_rng(seed).integers(4, size=len(cells), dtype=np.uint8)
    lane = {cell: (side - int(choices[n])) % 4 for (n, side), cell in np.ndenumerate(cells)}
    place = {cell: at for at, cell in np.ndenumerate(cells)}
    wanted = []
    for one, apart in product(range(size**2 // 2 - 3), (1, 2, 3)):
        key, other = choices.tolist(), one + apart
        if place[one][0] != place[other][0] and lane[one] != lane[other]:
            for cell, new in ((one, lane[other]), (other, lane[one])):
                key[place[cell][0]] = (place[cell][1] - new) % 4
            wanted.append(key)
    assert [
        key for key in geometry.exchanges(choices, 999).tolist() if key != choices.tolist()
    ] == wanted


def test_holes_that_no_word_settles_are_in_doubt():
    cipher = encrypt(WITH_NUMBERS, random_key(12, 1))
    result = crack(cipher, seed=1)
    assert (result.holes_in_doubt, result.convincing, result.sure) == (True, False, False)
    best, *rivals = result.worth_reading
    assert "themoneyisundertheoldstone" in best.text
    assert any(rival.rival_holes for rival in rivals)
    assert all(decrypt(cipher, c.key, c.convention) == c.text != best.text for c in rivals)
    printed = rejilla("grille", "crack", "--seed", 1, stdin=cipher).stdout
    assert printed.startswith("Most of the text is found, but a few of the key's holes are in")
    assert "(a rival key)" in printed
    assert as_json("grille", "crack", stdin=cipher)["holes_in_doubt"]


def test_it_says_when_the_place_of_a_lost_letter_is_open():
    cells = encrypt(ENGLISH[:144], random_key(12, 5)).replace("\n", "")
    result = crack(cells[:50] + cells[51:], seed=1)
    assert result.convincing
    assert result.notes[0].startswith("The place of the slip is not certain")


@pytest.mark.parametrize("seed", range(6))
def test_an_inverse_key_is_right_if_it_convinces(seed):
    cipher = encrypt(SPANISH[:256], random_key(16, seed), Convention(inverse=True))
    result = crack(cipher, convention=Convention(inverse=True), languages="es", seed=1)
    assert result.convincing == (result.candidates[0].text == SPANISH[:256])


def jumbled(text, start, stop):
    return text[:start] + "".join(Random(1).sample(text[start:stop], stop - start)) + text[stop:]


@pytest.mark.parametrize(
    ("size", "letters", "start", "stop", "way"),
    [
        (8, 3200, 1600, 3200, Convention()),
        (8, 3200, 2560, 2624, Convention(inverse=True)),
        (8, 3200, 0, 128, Convention(reverse=True)),
        (6, 1800, 1620, 1656, Convention()),
        (7, 2400, 1920, 1968, Convention(centre="null")),
        (6, 100, 72, 100, Convention(pad=False)),
        (6, 100, 0, 28, Convention(pad=False, reverse=True)),
    ],
)
def test_a_text_with_jumbled_blocks_is_not_broken(size, letters, start, stop, way):
    plain, key = (ENGLISH * 8)[:letters], random_key(size, 1)
    whole = crack(encrypt(plain, key, way), size=size, convention=way, seed=1)
    assert (whole.sure, whole.partly_unreadable, whole.notes) == (True, False, ())
    result = crack(
        encrypt(jumbled(plain, start, stop), key, way), size=size, convention=way, seed=1
    )
    assert result.candidates[0].text == jumbled(plain, start, stop)
    assert (result.convincing, result.sure, result.partly_unreadable) == (True, False, True)
    assert result.verdict.startswith("The key's holes are found, but part of the text has few")
    assert result.notes == (f"Few known words were found in these letters: {start + 1}-{stop}.",)


def test_two_letters_lost_from_the_last_block_do_not_pass_for_padding():
    cells = encrypt(ENGLISH[:108], random_key(6, 2)).replace("\n", "")
    found = as_json("grille", "crack", "--size", 6, "--seed", 1, stdin=cells[:75] + cells[77:])
    assert (found["sure"], found["partly_unreadable"]) == (False, True)
    assert found["notes"][0] == "Few known words were found in these letters: 73-106."
    assert found["notes"][1].startswith("The last block has only 34 letters. It was read as")


def test_a_last_block_under_another_key_does_not_pass_for_padding():
    first = encrypt(ENGLISH[:300], random_key(10, 1))
    last = encrypt(ENGLISH[300:400], random_key(10, 2))
    assert crack(first + last, seed=1).notes == (
        "Few known words were found in these letters: 301-400.",
    )


@pytest.mark.parametrize(("language", "prose"), [("en", ENGLISH), ("fr", FRENCH)], ids=["en", "fr"])
def test_a_huge_card_does_not_pass_for_the_small_one_that_fills_its_rows(language, prose):
    plain, key = (prose * 80)[:10_000], random_key(10, 1)
    best = crack(encrypt(plain, key).replace("\n", ""), seed=1).candidates[0]
    assert (best.key, best.language) == (key, language)


def test_it_says_what_it_took_for_random_padding():
    key, nulls = random_key(8, 1), "qzjwkvbhfgqpzmxwjkvdgzqh"
    result = crack(encrypt(ENGLISH[:168], key, nulls=nulls), seed=1)
    assert result.sure
    assert result.notes == ("The last 24 letters were taken for random padding.",)
    assert crack(encrypt(ENGLISH[:168], key), seed=1).notes == ()


def test_a_text_without_its_crib_is_not_called_convincing_if_its_holes_are_in_doubt():
    result = crack(encrypt(WITH_NUMBERS, random_key(12, 1)), crib="elephant", seed=1)
    assert (result.crib_found, result.convincing, result.holes_in_doubt) == (False, False, True)
    assert result.verdict.endswith("but a few of the key's holes are in doubt.")
    assert result.verdict.startswith("The crib was not found.")


def test_a_block_that_is_half_words_is_named():
    cells = encrypt(ENGLISH[:384], random_key(8, 1)).replace("\n", "")
    result = crack(cells[:140] + cells[141:160] + "e" + cells[160:], seed=1)
    assert not result.sure
    assert result.notes == ("Few known words were found in these letters: 129-192.",)


def test_a_centre_letter_that_words_can_do_without_leaves_the_holes_in_doubt():
    cipher = "llataxd axdnxox cmxihte exlexaa xsdlvam iedjxam xyxxoir"
    result = crack(cipher, seed=1)
    assert (result.convincing, result.holes_in_doubt) == (False, True)
    assert any(each.text.startswith("lanocheeslamitad") for each in result.worth_reading)


def test_a_wrong_hole_in_a_partial_key_is_in_doubt():
    key = random_key(12, 1)
    cipher, orbit = encrypt(ENGLISH[:144], key), orbits(12)[20]
    holes = [cell + 1 for cell in key.holes() if cell not in orbit][:8]
    wrong = next(cell + 1 for cell in orbit if cell not in key.holes())
    result = crack(cipher, key=" ".join(map(str, [*holes, wrong, *"?" * 27])), seed=1)
    assert (result.convincing, result.holes_in_doubt) == (False, True)
    assert wrong - 1 in result.candidates[0].key.holes()
    assert (result.worth_reading[1].text, result.worth_reading[1].rival_holes) == (
        ENGLISH[:144],
        True,
    )
    assert result.notes[-1].endswith("so check your holes.")


def test_the_note_on_a_slip_gives_the_size_of_the_key():
    cells = encrypt(ENGLISH[:144], random_key(6, 2)).replace("\n", "")
    assert crack(cells[:50] + cells[51:], seed=1).notes[-1].endswith("one letter short of 6×6.")


def test_typos_are_not_made_up_to_fit_a_wrong_hole():
    key = "01001101 01001000 00010010 00000000 01010100 00100000 00100000 01001100"
    cipher = encrypt("todoslosañoshayuncampeonperonosiemprehayungrancampeon", key)
    result = crack(cipher, key="12 20 43" + " ?" * 13, seed=1)
    assert not result.convincing
    assert result.candidates[1].text.startswith("todoslosañoshayuncampeon")
