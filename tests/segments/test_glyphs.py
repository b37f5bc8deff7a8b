from itertools import compress, islice, product

import pytest

from rejilla import InputError
from rejilla.segments import FONTS, questions, read, show


def test_a_point_joins_the_place_before_it():
    assert show("-.1,b") == [("-.", "g."), ("1.", "bc."), ("b", "cdefg")]
    assert show(".7", "hooked") == [(".", "."), ("7", "abcf")]


@pytest.mark.parametrize("font", FONTS)
def test_what_is_shown_reads_back(font):
    glyphs = show("0123456789.ACdEF-", font)
    assert [read(glyph.segments).text for glyph in glyphs] == [glyph.text for glyph in glyphs]


def test_the_nearest_digits_of_every_pattern():
    shapes = {(digit, shape) for font in FONTS.values() for digit, shape in enumerate(font)}
    for flags in product((0, 1), repeat=7):
        lit = set(compress("abcdefg", flags))
        least = min(len(lit ^ set(shape)) for _, shape in shapes)
        wanted = sorted({digit for digit, shape in shapes if len(lit ^ set(shape)) == least})
        shown = read("".join(lit).upper())
        assert [near.digit for near in shown.nearest] + [shown.digit] * (least == 0) == wanted
        for digit, missing, extra in shown.nearest:
            assert (digit, "".join(sorted((lit | set(missing)) - set(extra)))) in shapes


@pytest.mark.parametrize(
    ("call", "message"),
    [(lambda: show("1z"), "character 2 is `z`"), (lambda: read("abq"), "`q` is not a segment")],
)
def test_a_stray_character(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_drill_asks_every_digit_before_it_repeats_one():
    asked = list(islice(questions(1), 20))
    assert sorted(asked[:10]) == sorted(asked[10:]) == list(range(10))
