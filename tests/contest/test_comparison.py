from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla.contest.exercises.comparison import Comparison

NUMBERS = ["0", "-0", "1", "1.", "1.01", "1.011", "+.99", "1e2", "101", "101.1", "0.01", "-1E-2"]
tokens = st.lists(st.sampled_from([*NUMBERS, "sí", "SÍ", "no", "nan", "1_0", "1,0"]), max_size=3)
spaces = st.sampled_from([" ", "\n", "\r\n", " \t "])


def reason(answer, output, tolerance=None, ignore_case=False):
    comparison = Comparison().loosened(tolerance, ignore_case)
    mistake = comparison.mistake(answer.encode(), output.encode())
    return mistake and mistake.cause


@given(tokens, st.data(), spaces, st.sampled_from([None, "0", "0.01"]), st.booleans())
def test_it_agrees_with_the_rules_in_fractions(answer, data, space, tolerance, ignore_case):
    def matches(wanted, found):
        if tolerance and wanted in NUMBERS and found in NUMBERS:
            error, margin = abs(Fraction(found) - Fraction(wanted)), Fraction(tolerance)
            return error <= margin or error <= margin * abs(Fraction(wanted))
        return wanted == found or (ignore_case and wanted.upper() == found.upper())

    near = st.tuples(*(st.sampled_from([token, token.upper(), *NUMBERS]) for token in answer))
    output = data.draw(near | tokens)
    if tolerance:
        output = [token.lower() if token.lower() in NUMBERS else token for token in output]
    is_right = len(answer) == len(output) and all(map(matches, answer, output))
    assert (not reason(" ".join(answer), space.join(output), tolerance, ignore_case)) == is_right


@pytest.mark.parametrize(
    ("answer", "output", "said"),
    [
        ("1\n2\n3\n", "1\n\n2\n4\n", "line 4: expected `3`; found `4`"),
        ("1\n2\n", "1\n", "line 1: expected `2`; found the end of the output"),
        ("1\n", "", "line 1: expected `1`; found the end of the output"),
        ("1\n", "1\n2\n", "line 2: expected the end of the output; found `2`"),
        ("Case #1: 5", "Caso #1: 5", "line 1: expected `Case`; found `Caso`"),
        ("12:30", "12:31", "line 1: expected `12:30`; found `12:31`"),
        ("YES 1", "yes 2", "line 1: expected `YES`; found `yes`"),
        ("1000000007", "1000000008", "line 1: expected `1000000007`; found `1000000008`"),
        ("a" * 99 + "b", "a" * 99 + "c", "line 1: expected `…aaaaaaaaaab`; found `…aaaaaaaaaac`"),
    ],
)
def test_a_difference_has_its_line_and_both_sides(answer, output, said):
    assert reason(answer, output) == said


@pytest.mark.parametrize(
    ("answer", "output", "prompt"),
    [
        ("5", "Enter a number: 5", "Enter a number:"),
        ("5", "Enter a number:5", "Enter a number:"),
        ("5", "Introduce un número\n5", "Introduce un número"),
        ("5", "¿Cuántos? 5", "¿Cuántos?"),
        ("5", "5\nPress any key to continue", "Press any key to continue"),
        ("5", "a = 5", "a ="),
        ("5", "La suma es 5", "La suma es"),
        ("Suma: 5", "Dame a: Dame b: Suma: 5", "Dame a: Dame b:"),
        ("Case #1: 5", "Enter n: Case #1: 5", "Enter n:"),
    ],
)
def test_a_prompt_is_named(answer, output, prompt):
    assert f"found `{prompt}`, which looks like a prompt" in reason(answer, output)


@pytest.mark.parametrize(
    ("answer", "output"), [("es primo", "no es primo"), ("5", "4 5"), ("5", "-5"), ("a: 1", "b: 1")]
)
def test_a_wrong_answer_is_no_prompt(answer, output):
    assert "prompt" not in reason(answer, output)


def test_what_an_option_would_accept_is_named():
    assert "Only upper and lower case differ" in reason("SÍ NO", "Sí no")
    assert "--tolerance 1e-4 accepts" in reason("0.333333", "0.3333")
    assert "--tolerance 0 accepts" in reason("7", "7.0")


@pytest.mark.parametrize("junk", ["nan", "inf", "1e" + "9" * 30, "9" * 10_000, "0x1", "١"])
def test_no_odd_number_is_within_a_tolerance(junk):
    assert reason("1", junk, 0.5)
