from itertools import combinations

import pytest

from rejilla.segments import FONTS, check, diagnose, write_table

STANDARD = FONTS["standard"]


def rewired(wires):
    return lambda shape: shape.translate(str.maketrans("abcdefg", wires))


def swapped(one, other):
    return lambda shape: shape.translate(str.maketrans(one + other, other + one))


def inverted(shape):
    return "".join(set("abcdefg") - set(shape))


# Each single mistake, as what it does to a shape.
DISPLAYS = {
    "the polarity is inverted": inverted,
    "the display is upside down": rewired("defabcg"),
    "the bit order is reversed": rewired("gfedcba"),
    **{f"`{s}` never lights": lambda shape, s=s: shape.replace(s, "") for s in "abcdefg"},
    **{f"`{s}` is always on": lambda shape, s=s: shape + s for s in "abcdefg"},
    **{f"`{a}` and `{b}` are swapped": swapped(a, b) for a, b in combinations("abcdefg", 2)},
}


def seen_on(display, digits=range(10)):
    return {digit: "".join(sorted(set(display(STANDARD[digit])))) for digit in digits}


@pytest.mark.parametrize("name", DISPLAYS)
def test_all_ten_digits_name_each_single_mistake(name):
    (fault,) = diagnose(seen_on(DISPLAYS[name])).faults
    (mistake,) = fault.mistakes
    assert mistake.startswith(name)


def test_f_and_g_swapped_from_two_digits():
    (fault,) = diagnose({0: "abcdeg", 2: "abdef"}).faults
    assert fault.mistakes == ["`f` and `g` are swapped"]


def test_a_sound_display_and_one_that_nothing_explains():
    assert [fault.mistakes for fault in diagnose({1: "bc", 7: "abcf"}).faults] == [[]]
    assert diagnose({0: "a", 1: "b", 2: "ab", 3: "", 8: "a", 7: "b"}).faults == ()


@pytest.mark.parametrize("seen", [{1: "b"}, {1: "ef"}, {8: "abcdef"}, {1: "bcg"}, {0: "abcdeg"}])
def test_every_single_mistake_that_fits_is_given(seen):
    wanted = [name for name, display in DISPLAYS.items() if seen_on(display, seen) == seen]
    found = [fault.mistakes[0].partition(" (")[0] for fault in diagnose(seen).faults]
    assert sorted(found) == sorted(wanted)


def test_the_next_digit_tells_the_faults_apart():
    faults, digit, _ = diagnose({1: "ef"})
    assert len({fault.shows(STANDARD[digit]) for fault in faults}) == len(faults) == 2


@pytest.mark.parametrize(
    "display",
    [swapped("f", "g"), rewired("bcadefg"), lambda shape: inverted(swapped("a", "d")(shape))],
)
def test_the_corrected_table_shows_the_digits_on_the_faulty_display(display):
    code = diagnose(seen_on(display), write_table()).corrected
    entries = [int(word[:4], 16) for word in code.split() if word.startswith("0x")]
    sent = ["".join(s for bit, s in enumerate("abcdefg") if entry >> bit & 1) for entry in entries]
    assert [set(display(shape)) for shape in sent] == list(map(set, STANDARD))
    assert not check(code)[0].wrong


def test_the_table_that_was_taken_is_named():
    one = write_table("gfedcba", "high")
    assert not diagnose({1: "bc"}, one).notes
    (note,) = diagnose({1: "bc"}, one + one.replace("SEGMENTS", "OTHERS")).notes
    assert note.startswith("The code has several tables; the first, at line 5,")
