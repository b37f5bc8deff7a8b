import threading
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.grille import Convention, crack, decrypt, encrypt, random_key
from rejilla.grille.advice import notes_on
from rejilla.grille.letters import letters_of
from tests.grille.prose import ENGLISH, FRENCH, GREEK, RUSSIAN, SPANISH
from tests.support import PLAIN

TEXTS = {"en": ENGLISH, "es": SPANISH}


def assert_broken(result, cipher, plain):
    """Nearly all of `plain`'s triples are back, and each candidate's key gives its text."""
    assert result.convincing
    triples = [plain[n : n + 3] for n in range(len(plain) - 2)]
    assert sum(triple in result.candidates[0].text for triple in triples) >= 0.95 * len(triples)
    # Where each position of the card ends between words, only grammar could tell the first.
    close = [result.candidates[0], *(c for c in result.candidates if c.rival_start)]
    assert result.sure == (len(close) == 1)
    assert plain[:12] in [candidate.text[:12] for candidate in close]
    for candidate in result.candidates:
        assert decrypt(cipher, candidate.key, candidate.convention) == candidate.text
        assert candidate.words.replace(" ", "") == candidate.text.replace(" ", "")
    scores = [candidate.score for candidate in result.candidates]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("language", TEXTS)
@pytest.mark.parametrize(
    ("size", "letters", "way"),
    [
        (8, 64, Convention("ccw", start=1)),
        (9, 80, Convention(start=3)),
        (11, 121, Convention("ccw", centre="first")),
        (6, 180, Convention(start=2)),
        (12, 130, Convention()),
        (20, 400, Convention("ccw")),
    ],
    ids=["8", "odd", "odd-centre", "five-blocks", "padded", "20"],
)
def test_it_finds_size_turn_start_and_language_unaided(language, size, letters, way):
    plain = TEXTS[language][:letters]
    cipher = encrypt(plain, random_key(size, 1), way).replace("\n", "")
    result = crack(cipher, seed=1)
    assert_broken(result, cipher, plain)
    best = result.candidates[0]
    assert (best.key.size, best.turn, best.language) == (size, way.turn, language)


def test_a_short_last_block():
    cipher = encrypt(ENGLISH[:150], random_key(8, 2), Convention(pad=False))
    assert_broken(crack(cipher, seed=1), cipher, ENGLISH[:150])


@pytest.mark.parametrize("lost", [75, 90, 99, 105])
def test_a_letter_lost_from_the_last_block_does_not_pass_for_a_short_block(lost):
    cells = encrypt(ENGLISH[:108], random_key(6, 2)).replace("\n", "")
    best = crack(cells[:lost] + cells[lost + 1 :], size=6, seed=1).candidates[0]
    assert best.convention.lost
    assert sum(map(str.__eq__, best.text, ENGLISH)) >= 105


def test_one_block_side_by_side():
    way, key = Convention(side_by_side=True), random_key(10, 1)
    cipher = encrypt(ENGLISH[:100], key, way)
    assert decrypt(cipher, key, way) == ENGLISH[:100]
    assert notes_on(cipher, key, Convention()) == []
    assert "--side-by-side" not in crack(cipher, seed=1).candidates[0].options


@pytest.mark.parametrize("start", range(4))
def test_padding_tells_where_the_text_ends(start):
    cipher = encrypt(ENGLISH[:130], random_key(12, 1), Convention(start=start))
    assert crack(cipher, seed=1).candidates[0].text == ENGLISH[:130] + "x" * 14


def test_another_language_can_be_named():
    cipher = encrypt(FRENCH[:144], random_key(12, 3))
    result = crack(cipher, languages=["fr"], seed=1)
    assert_broken(result, cipher, FRENCH[:144])
    assert result.candidates[0].language == "fr"


def test_a_partial_key_is_completed():
    key = random_key(8, 4)
    cipher = encrypt(SPANISH[:64], key)
    result = crack(cipher, key=[*key.rows[:2], *["?" * 8] * 6], seed=1)
    assert result.candidates[0][:3:2] == (SPANISH[:64], key)


def test_a_crib_finds_a_word_that_no_language_would():
    plain = "askzqxvkjwtobringthemoneyatmidnights"
    cipher = encrypt(plain, random_key(6, 5))
    assert "zqxvkjw" not in crack(cipher, seed=1).candidates[0].text
    assert crack(cipher, crib="Zqxvkjw", seed=1).candidates[0].text == plain


@pytest.mark.parametrize("letters", [4, 16, 36, 64, 144])
def test_shuffled_letters_convince_nobody(letters):
    rng = Random(letters)
    for text in TEXTS.values():
        assert not crack("".join(rng.sample(text, letters)), seed=1).convincing


def test_a_text_too_short_to_settle_is_not_convincing():
    assert not crack(encrypt("stop", "10 00"), seed=1).convincing


def test_a_seed_fixes_the_result_on_any_number_of_cores():
    cipher = "".join(Random(1).sample(ENGLISH, 64))
    assert crack(cipher, seed=7, workers=1) == crack(cipher, seed=7, workers=3)


def test_a_stopped_search_keeps_its_best():
    stop, seen = threading.Event(), []

    def on_progress(progress):
        if progress.best:
            seen.append(progress.best.score)
            stop.set()

    cipher = "".join(Random(1).sample(ENGLISH, 400))
    result = crack(cipher, seconds=3600, stop=stop, on_progress=on_progress)
    assert result.candidates[0].score >= seen[0]


@pytest.mark.parametrize(
    ("cipher", "options", "message"),
    [
        ("¿?", {}, "the cipher text is empty"),
        ("".join(["a" * 20 + "\n"] * 19), {}, "a row is missing"),
        ("日本語です" * 4, {}, "only the Latin, Cyrillic and Greek"),
        ("a" * 43, {}, "43 letters; expected whole squares"),
        ("a" * 36, {"size": 8}, "expected at least one whole block"),
        ("a" * 36, {"size": 6, "key": "1 ? ? ?"}, "the key"),
        ("a" * 36, {"languages": ["ja"]}, "the language is `ja`"),
        ("a" * 36, {"crib": "!"}, "the crib is `!`"),
        ("abcdefgh\n" * 7 + "abcde", {"size": 8, "convention": Convention(pad=False)}, "one whole"),
        ("a" * 100_004, {}, "expected at most 100,000"),
        ("a" * 143, {"convention": Convention(inverse=True)}, "one letter short of 12×12"),
        ("a" * 25, {"convention": Convention(inverse=True, centre="first")}, "25 letters"),
    ],
    ids=range(12),
)
def test_what_cannot_be_searched_is_explained(cipher, options, message):
    with pytest.raises(InputError, match=message):
        crack(cipher, **options)


@pytest.mark.parametrize(
    "plain", ["thefather leftearly yesterday withmoney", "lafamilia salehacia barcelona conhierro"]
)
@pytest.mark.parametrize("start", range(4))
def test_when_every_pass_ends_between_words_an_opening_word_comes_first(plain, start):
    cipher = encrypt(plain, random_key(6, 2), Convention(start=start))
    assert crack(cipher, seed=1).candidates[0].text == plain.replace(" ", "")


@pytest.mark.parametrize(
    ("size", "letters", "way"),
    [
        (10, 100, Convention(reverse=True)),
        (10, 100, Convention("ccw", columns=True)),
        (10, 100, Convention(reverse=True, columns=True)),
        (8, 128, Convention(inverse=True)),
        (9, 81, Convention(centre="last")),
        (7, 49, Convention(centre="last", inverse=True)),
        (9, 81, Convention(centre="last", inverse=True)),
        (9, 80, Convention(centre="null")),
        (6, 144, Convention(side_by_side=True)),
    ],
    ids=lambda value: " ".join(getattr(value, "options", [str(value)])),
)
def test_it_finds_the_convention(size, letters, way):
    cipher = encrypt(ENGLISH[:letters], random_key(size, 3), way)
    result = crack(cipher, seed=1)
    assert_broken(result, cipher, ENGLISH[:letters])
    assert ENGLISH[:letters] in [each.text for each in result.worth_reading]


def test_kept_spaces_and_punctuation_with_trimmed_lines():
    message = "Are you there? We leave at dawn, so bring the map, the lamp and some bread for"
    message += " the road. Be quiet"
    cipher = encrypt(message, random_key(10, 4), Convention(keep=True))
    trimmed = "\n".join(line.rstrip() for line in cipher.split("\n"))
    best = crack(trimmed, seed=1).candidates[0]
    assert trimmed != cipher
    assert (best.text, best.options) == (message + "xxx", ["--keep"])


@pytest.mark.parametrize(
    ("language", "text"), [("fr", FRENCH), ("ru", RUSSIAN), ("el", GREEK)], ids=["fr", "ru", "el"]
)
def test_it_finds_the_language(language, text):
    cipher = encrypt(text[:144], random_key(12, 3))
    result = crack(cipher, seed=1)
    assert_broken(result, cipher, text[:144])
    assert result.candidates[0].language == language


def test_vernes_cryptogram_as_the_novel_prints_it():
    columns = """
        ihnalz zaemen ruiopn
        arnuro trvree mtqssl
        odxhnp estlev eeuart
        aeeeil ennios noupvg
        spesdr erssur ouitse
        eedgnc toeedt artuee"""
    result = crack(columns, seed=1)
    assert result.convincing
    assert result.candidates[0].words.startswith("tout est pret au premier signal que vous")
    assert {"--reverse", "--side-by-side"} <= set(result.candidates[0].options)


@pytest.mark.parametrize("nulls", ["random", "abcdefghijklmnopqrstuvwxyz", "qzjwkv"])
def test_padding_of_any_kind(nulls):
    cipher = encrypt(SPANISH[:109], random_key(12, 2), nulls=nulls, seed=1)
    assert_broken(crack(cipher, seed=1), cipher, SPANISH[:109])


@pytest.mark.parametrize(
    ("slip", "option"), [("k", None), ("?", None), ("", "--lost"), ("kk", "--added")]
)
def test_a_slip_in_the_copy(slip, option):
    cells = encrypt(ENGLISH[:144], random_key(12, 5)).replace("\n", "")
    cipher = cells[:50] + slip + cells[51:]
    result = crack(cipher, seed=1)
    assert_broken(result, cipher, ENGLISH[:144])
    assert option is None or option in result.candidates[0].options
    assert ("one letter" in "".join(result.notes)) == bool(option)


@pytest.mark.parametrize("cribs", [["gril"], ["the", "turning"], ["erg"]])
def test_every_candidate_holds_every_crib(cribs):
    result = crack("TILUN RGHGE LTENI R", crib=cribs, seed=1)
    assert result.crib_found
    assert all(crib in candidate.text for crib in cribs for candidate in result.candidates)


def test_a_crib_that_is_not_there():
    result = crack(encrypt(ENGLISH[:144], random_key(12, 1)), crib="elephant", seed=1)
    assert (result.crib_found, result.convincing, result.sure) == (False, False, False)
    assert ENGLISH[:30] in result.candidates[0].text
    assert result.verdict == "The crib was not found, but this text without it reads well."


def test_when_another_start_reads_as_well_it_is_not_sure():
    result = crack(encrypt(PLAIN, random_key(8, 1)), seed=1)
    assert (result.convincing, result.sure) == (True, False)
    assert result.candidates[0].text == PLAIN
    assert PLAIN[48:] + PLAIN[:48] in [c.text for c in result.candidates if c.rival_start]


def test_half_a_text_is_not_convincing():
    key, halves = (
        random_key(8, 1),
        ENGLISH[:128] + "".join(Random(1).sample(ENGLISH, 128)) + ENGLISH[128:256],
    )
    result = crack(encrypt(halves, key), size=8, languages=["en"], seed=1)
    assert ENGLISH[:60] in result.candidates[0].text
    assert not result.convincing


@given(
    st.integers(1, 150),
    st.sampled_from([None, 4, 5, 6]),
    st.builds(
        Convention,
        **dict.fromkeys(["reverse", "pad", "keep", "inverse", "columns"], st.booleans()),
        centre=st.sampled_from([None, "unused", "first", "last", "null"]),
        lost=st.sampled_from([None, 3]),
    ),
)
def test_any_options_give_a_candidate_or_an_input_error(letters, size, way):
    stop = threading.Event()
    stop.set()
    try:
        best = crack(ENGLISH[:letters], size=size, convention=way, stop=stop).candidates[0]
    except InputError:
        return
    assert decrypt(ENGLISH[:letters], best.key, best.convention) == best.text


def test_options_narrow_the_search():
    cipher = encrypt(ENGLISH[:100], random_key(10, 3), Convention(reverse=True))
    result = crack(
        cipher, convention=Convention(columns=True), turn="ccw", languages=["en"], seed=1
    )
    assert all(c.convention.columns and c.turn == "ccw" for c in result.candidates)


@pytest.mark.parametrize("seed", range(2))
def test_a_large_square_of_rare_words(seed):
    plain = letters_of(
        "El zagal azuzaba a los mastines junto al aprisco, y la ventisca desgajaba los abedules. "
        "Bajo el cobertizo, la abuela zurcía un refajo carmesí, musitando letanías añejas, y "
        "el puchero borboteaba entre rescoldos. Un mochuelo huraño oteaba desde el alféizar; las "
        "luciérnagas titilaban sobre la acequia, y el arriero, exhausto, desuncía sus acémilas "
        "jadeantes al abrigo del zaguán, tarareando una jácara burlona que aprendió de mozo en las "
        "ferias de su pueblo."
    )[:400]
    cipher = encrypt(plain, random_key(20, seed))
    assert plain[10:90] in crack(cipher, seed=seed).candidates[0].text
