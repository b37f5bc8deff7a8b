from itertools import product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.grille import Convention, decrypt, encrypt, random_key, read_key
from rejilla.grille.advice import notes_on
from rejilla.grille.cipher import notes_on_message
from tests.grille.plain import keys, uncovered, written

KEY = "1 8 10 12"
FLAG = (False, True)
CONVENTIONS = [
    Convention(*fields)
    for fields in product(("cw", "ccw"), range(4), FLAG, ("unused", "first"), FLAG, FLAG, FLAG)
]


@settings(max_examples=25)
@given(keys(st.integers(2, 9)), st.text(ascii_lowercase + "ñ5", min_size=1, max_size=120))
def test_every_combination_of_options_follows_the_card_and_comes_back(key, message):
    for way in CONVENTIONS:
        cells = uncovered(key, way.turn, way.start, way.centre == "first")
        padded = message + "x" * (-len(message) % len(cells) * way.pad)
        text, wanted = padded[::-1] if way.reverse else padded, ""
        for start in range(0, len(text), len(cells)):
            block = text[start : start + len(cells)]
            if way.inverse:
                square = dict(zip(sorted(cells), block, strict=False))
                wanted += "".join(square.get(cell, "") for cell in cells)
            else:
                wanted += "".join(written(block, key.size, cells))
        cipher = encrypt(message, key, way)
        assert cipher.replace("\n", "") == wanted
        assert decrypt(cipher, key, way) == padded


@given(keys(st.integers(2, 9)), st.text("aZ 5ñá¿?\t/", min_size=1), st.sampled_from(CONVENTIONS))
def test_keep_brings_back_every_character(key, message, way):
    way = Convention(**vars(way) | {"keep": True, "pad": False})
    assert decrypt(encrypt(message, key, way), key, way) == message


@pytest.mark.parametrize(
    ("turn", "cipher"), [("cw", "amne ifjb kcod pghl"), ("ccw", "aefm injb kcgd hopl")]
)
def test_the_alphabet(turn, cipher):
    assert encrypt("abcdefghijklmnop", KEY, Convention(turn)).split() == cipher.split()


def test_short_rows_decrypt_exactly():
    assert encrypt("abcdefghijk", KEY, Convention(pad=False)) == "ae\nifjb\nkcd\ngh"
    assert decrypt("ae ifjb kcd gh", KEY) == "abcdefghijk"


def test_groups_of_five_in_capitals_and_several_blocks():
    assert decrypt("AMNEI FJBKC\r\nODPGH LAMNE\nIFJBK CODPG HL.", KEY) == "abcdefghijklmnop" * 2


def test_accents_drop_and_enye_and_digits_stay():
    assert decrypt(encrypt("¿Mañana, a las 5?", KEY), KEY) == "mañanaalas5xxxxx"


@pytest.mark.parametrize("size", [7, 9])
def test_an_odd_centre_is_unused_unless_asked_for(size):
    key, message = random_key(size, 1), "a" * (size * size - 1)
    assert len(encrypt(message, key).split()[size // 2]) == size - 1
    assert encrypt(message + "a", key, Convention(centre="first")).split() == ["a" * size] * size


def test_a_wrong_length_says_which_sizes_would_fit():
    with pytest.raises(InputError, match=r"36 letters; expected a multiple of 16 .* 6×6\)"):
        decrypt("a" * 36, KEY)


@pytest.mark.parametrize(
    ("key", "cipher", "options", "plain"),
    [
        pytest.param(
            ".X.X.X ....X. ..X... .X..X. .....X ...X..",
            "IHNALZ ARNURO ODXHNP AEEEIL SPESDR EEDGNC ZAEMEN TRVREE ESTLEV ENNIOS ERSSUR TOEEDT "
            "RUIOPN MTQSSL EEUART NOUPVG OUITSE ARTUEE",
            {"reverse": True},
            "toutestpretaupremiersignalquevousnousenverrezdetrieste"
            "tousseleverontenmassepourlindependancedelahongriexrzah",
            id="verne",
        ),
        pytest.param(KEY, "TILUN RGHGE LTENI R", {}, "theturninggrille", id="aca"),
        pytest.param(
            "X... ..X. X..X ....", "itdf gdce aton qrdi", {}, "icantforgetiddqd", id="checkio"
        ),
        pytest.param(
            "XX.X X.X. XXXX .XXX",
            "noeesrksdmnyemoj",
            {"inverse": True},
            "sendmoremonkeysj",
            id="ecna-2015",
        ),
        pytest.param("0000 0011 0001 1000", "SLLRGEFLRISEINEG", {}, "fleissnergrille", id="dcode"),
        pytest.param(
            "1 3 5 8 16 20 23 25 33",
            "WBOHWE IYANUO TWNOAI EUBFAR RXUOOL XUETOD",
            {},
            "wowyouarebeautifulhowaboutdinnerxoxo",
            id="everything2",
        ),
        pytest.param(
            "1 10 12 15", "JKTDSAATWIAMCNAT", {"turn": "ccw"}, "jimattacksatdawn", id="course-4x4"
        ),
        pytest.param(
            "1 4 6 12 18 20 25 30 32 35 41 43 45 49 53 55 60 65 68 72 75",
            "TESHN INCIG LSRGY LRIUS PITSA TLILM REENS ATTOG SIAWG IPVER TOTEH HVAEA XITDT UAIME "
            "RANPM TLHIE I",
            {"turn": "ccw"},
            "thisisamessagethatiamencryptingwithaturninggrilletoprovidethisillustrativeexample",
            id="course-9x9",
        ),
        pytest.param(
            "..X..X X..X.. ...X.. .....X XX.X.. ......",
            "TDHOAA PYHPEH UNFYAS MFNROH OLTIII NLMGYT",
            {},
            "happyholidaysfromthehuntingtonfamily",
            id="huntington",
        ),
    ],
)
def test_published_examples(key, cipher, options, plain):
    assert decrypt(cipher, key, Convention(**options)).startswith(plain)


@pytest.mark.parametrize(
    ("key", "cipher", "options", "plain"),
    [
        (KEY, "aikp mfcg njoh ebdl", {"columns": True}, "abcdefghijklmnop"),
        ("110 000 000", "abc gid hef", {"centre": "last"}, "abcdefghi"),
        ("110 000 000", "abc gzd hef", {"centre": "null"}, "abcdefgh"),
        ("10 00", "ab ef\ndc hg", {"side_by_side": True}, "abcdefgh"),
        ("10 00", "ßæ Ёй", {}, "ßæйё"),
        (KEY, "amne if?b kcod pghl", {}, "abcdefghi?klmnop"),
        (KEY, "amne ifjb kcod pghl?", {}, "abcdefghijklmnop"),
        (KEY, "a m n !\ni f j b\nk c o d\np g h l", {}, "abcd!fghijklmnop"),
        (KEY, "a m n !\ni f j b\nk c o d\np g h l", {"keep": True}, "abcd!fghijklmnop"),
        (KEY, "amn\nifjb\nkco\npghl", {"keep": True}, "abc  fghijklmnop"),
        (KEY, "amne ifb kcod pghl", {"lost": 7}, "abcdefghi?klmnop"),
        (KEY, "amne ifzjb kcod pghl", {"added": 7}, "abcdefghijklmnop"),
    ],
)
def test_published_layouts(key, cipher, options, plain):
    assert decrypt(cipher, key, Convention(**options)) == plain


@given(
    keys(st.integers(2, 9)),
    st.text("aбйё5", min_size=1, max_size=99),
    st.sampled_from(["last", "null"]),
    st.tuples(*[st.booleans()] * 4),
)
def test_the_further_options_come_back(key, message, centre, flags):
    way = Convention(
        centre=centre,
        **dict(zip(["reverse", "inverse", "columns", "side_by_side"], flags, strict=True)),
    )
    way = way if len(message) > key.size**2 else Convention(**vars(way) | {"side_by_side": False})
    assert decrypt(encrypt(message, key, way), key, way).rstrip("x") == message


@pytest.mark.parametrize(
    ("key", "cipher", "note"),
    [
        ("10 00", "ab ef\ndc hg", "--side-by-side"),
        ("110 000 000", "abcgidhef" * 8, "--centre"),
        (KEY, "ae ifjb kcd gh", "cut short"),
    ],
)
def test_what_was_assumed_is_noted(key, cipher, note):
    assert note in notes_on(cipher, read_key(key), Convention())[0]
    assert notes_on("amne ifjb kcod pghl", read_key(KEY), Convention()) == []


@pytest.mark.parametrize(
    ("size", "cipher", "message"),
    [
        (20, "a" * 399, "one letter short of 20×20"),
        (20, ("a" * 20 + "\n") * 19, "a row is missing"),
        (3, "abc gid hef", "--centre"),
    ],
    ids=range(3),
)
def test_a_near_miss_is_named_with_no_line(size, cipher, message):
    with pytest.raises(InputError, match=message) as raised:
        decrypt(cipher, random_key(size, 1))
    assert raised.value.line is None


@pytest.mark.parametrize(
    ("message", "signs"),
    [
        ("La mitad de 3/4 es 3/8", "`/`"),
        ("2x + 3 = 27", "`+` and `=`"),
        ("Son 2,5 o -1", "`,` and `-`"),
    ],
)
def test_a_sign_that_carries_meaning_is_not_dropped_in_silence(message, signs):
    assert f"{signs} w" in notes_on_message(message)[0]
    assert (
        notes_on_message("¡Hola, Íñigo! ¿Qué tal?")
        == notes_on_message(message, Convention(keep=True))
        == []
    )


def test_a_fraction_or_a_power_does_not_become_another_number_in_silence():
    assert notes_on_message("Trae 1½ kilos, y 3² al 5º") == [
        "The sign `½` became `12`; --keep keeps it.",
        "The sign `²` became `2`; --keep keeps it.",
    ]


def test_nulls_and_capitals():
    assert decrypt(encrypt("hola", KEY, nulls="ab"), KEY) == "hola" + "ab" * 6
    assert encrypt("hola", KEY, nulls="random", seed=1) == encrypt(
        "hola", KEY, nulls="random", seed=1
    )
    assert len(set(encrypt("hola", KEY, nulls="random", seed=1))) > 7
    assert encrypt("año", "10 00", upper=True) == "AÑ\nXO"
