import dataclasses
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.base.text import decode
from rejilla.grille import Key, encrypt, random_key, read_key
from rejilla.grille.key import split_rows
from rejilla.grille.notation import read_partial_key
from tests.grille.plain import keys, turned, uncovered
from tests.support import SAVED

ROWS = ("1000", "0001", "0101", "0000")


@pytest.mark.parametrize("size", [2, 3])
def test_a_card_is_a_key_exactly_when_it_uncovers_each_cell_once(size):
    for cells in product("01", repeat=size * size):
        card, counts = split_rows(cells, size), Counter()
        for _ in range(4):
            counts.update((r, c) for r, c in product(range(size), repeat=2) if card[r][c] == "1")
            card = turned(card, "cw")
        wanted = set(product(range(size), repeat=2)) - ({(1, 1)} if size == 3 else set())
        if all(counts[cell] == 1 for cell in wanted):
            assert Key(split_rows(cells, size)).size == size
        else:
            with pytest.raises(InputError):
                Key(split_rows(cells, size))


@pytest.mark.parametrize("size", [*range(2, 12), 99, 100])
def test_a_random_key_uncovers_each_cell_once(size):
    cells = uncovered(random_key(size), centre=True)
    assert sorted(cells) == list(product(range(size), repeat=2))


def test_random_keys_are_uniform_and_a_seed_fixes_them():
    counts = Counter(random_key(3, seed) for seed in range(3200))
    assert len(counts) == 16
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 37.7  # χ², p = 0.001
    assert random_key(20, 1) == random_key(20, 1) != random_key(20)


@pytest.mark.parametrize("size", [-1, 0, 1, 101, 10**12])
def test_a_size_that_has_no_key(size):
    with pytest.raises(InputError, match="expected 2 to 100"):
        random_key(size)


def test_a_key_never_changes():
    key = Key(list(ROWS))
    assert encrypt("abcdefghijklmnop", key) == encrypt("abcdefghijklmnop", key)
    assert key.rows == ROWS
    with pytest.raises(dataclasses.FrozenInstanceError):
        key.rows = ()


@pytest.mark.parametrize(
    "text",
    [
        "1000 0001 0101 0000",
        "1000000101010000",
        "1 0 0 0\n0 0 0 1\n0 1 0 1\n0 0 0 0\n",
        "1,0,0,0\n0,0,0,1\n0,1,0,1\n0,0,0,0",
        "[[1,0,0,0],[0,0,0,1],[0,1,0,1],[0,0,0,0]]",
        "X.../...X/.X.X/....",
        "x... ...x .x.x ....",
        "# . . .\n. . . #\n. # . #\n. . . .",
        ".XXX XXX. X.X. XXXX",
        "1 8 10 12",
        "12,01,08,10",
        "1-8-10-12",
        "0 7 9 11",
        " XXX\nXXX \nX X \nXXXX",
        " XXX\nXXX\nX X\nXXXX\n",
        list(ROWS),
    ],
)
def test_notations(text):
    assert read_key(text).rows == ROWS


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", ["1000\n0001\n0101\n0000\n", "1 8 10 12\n"])
def test_a_saved_key(text, saved):
    assert read_key(decode(SAVED[saved](text)).text).rows == ROWS


@given(keys(st.integers(3, 30)), st.sampled_from(["01", "10", ".X", "X.", ".#"]))
def test_any_key_reads_back_from_any_notation(key, symbols):
    assert read_key(str(key).translate(str.maketrans("01", symbols))) == key
    assert read_key(" ".join(str(hole + 1) for hole in key.holes())) == key


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the key is empty"),
        ("x", "the size is 1"),
        ("(0,0) (1,3) (2,1) (2,3)", "say with --pairs"),
        ("010000 100010 010001 000100", "4 rows of 6 cells; only square"),
        ("00 00", "the key has no hole"),
        ("1001 0001 0100 0000", "row 1, column 1 and at row 1, column 4 clash"),
        ("1000 0001 0100 0000", "no hole ever uncovers row 2, column 1"),
        ("1000\n001\n0101\n0000", "line 2: row 2 of the key has 3 cells; expected 4"),
        ("1000\n0001\n01a1\n0000", "line 3: the key has `a`"),
        ("1 8 10 17", "hole 17; expected 4 different numbers from 1 to 16"),
        ("1000 0001 01?1 0000", "only breaking can complete a key"),
    ],
)
def test_a_wrong_key_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        read_key(text)


def test_a_partial_key_leaves_only_its_unknown_cells_open():
    assert read_partial_key("1??? ???? 0?0? ????").choices() == [
        [0],
        [1, 7, 14],
        [4, 2, 11, 13],
        [5, 6, 9],
    ]
    with pytest.raises(InputError, match="clash"):
        read_partial_key("1??1 ???? ???? ????")


@pytest.mark.parametrize(
    ("text", "pairs"), [("(0,0) (1,3) (2,1) (2,3)", "rc"), ("[1,1],[4,2],[2,3],[4,3]", "xy")]
)
def test_a_key_as_pairs(text, pairs):
    assert read_key(text, pairs=pairs).rows == ROWS
