"""Small programs, each of whose first lines says what its verdict must be."""

from pathlib import Path

import pytest

from rejilla.segments import diagnose, review
from rejilla.segments.report import diagnosis_in_words

FOLDER = Path(__file__).parent / "sketches"
# The lines of the causes, the digits that are wrong, and the text that a fix brings in.
WRONG = {
    "assignment_for_comparison.ino": ([8], [5, 6, 7, 8, 9], "(n == 4)"),
    "counts_up_and_down.ino": ([27], [0], "digitalWrite(f, HIGH)"),
    "hex_letters_wrong.v": ([4], [10, 11, 15], "(x[3] & x[1] & x[0])"),
    "index_off_by_one.ino": ([9], list(range(10)), "shapes[n]"),
    "loop_stops_short.ino": ([8], [2, 3, 4, 5, 6, 8, 9], "s < 7"),
    "missing_break.c": ([9], [4], "bits = 0x66; break;"),
    "missing_break_in_a_helper.cpp": ([16], [4], "bits = 0x99; break;"),
    "one_wrong_term.v": ([4], [1, 2, 5, 6, 9], "b = ~B |"),
    "or_for_and_equations.v": ([4, 5, 7, 9, 10], list(range(8)), "x != 1 && x != 4"),
    "pin_listed_twice.ino": ([3], [0, 4, 5, 6, 8, 9], None),
    "second_display.ino": ([16], [4], "digitalWrite(28, HIGH)"),
    "segments_never_cleared.ino": ([3], [0, 1, 2, 3, 4, 5, 6, 7, 9], None),
    "table_starts_at_one.ino": ([4], list(range(10)), None),
    "two_pin_names_one_pin.py": ([4], [0, 2, 3, 5, 7, 8, 9], None),
    "wrong_nine_then_off.ino": ([124], [9], "digitalWrite(e, LOW)"),
    "wrong_zero_and_a_blank.ino": ([4], [0], "0x3F, // 0"),
}
RIGHT = {
    "erratic_point_tailless_nine.ino": ("pins", "abcdef.g", "high"),
    "inverted_on_the_way.ino": ("pins", "gfedcba", "low"),
    "lowercase_case_labels.cpp": ("table", "gfedcba", "high"),
    "name_ends_in_a_digit.ino": ("pins", "abcdefg", "high"),
    "pin_lists_after_commons.s": ("table", "bcedfag", "high"),
    "port_named_input.vhd": ("pins", "abcdefg", "high"),
    "setup_write_before_count.py": ("table", "gfedcba", "high"),
    "spare_character_never_read.py": ("pins", "abcdefg.", "high"),
    "switch_on_local_random.ino": ("pins", "abcdefg", "high"),
}
WARNED = {
    "no_pinmode.ino": "never made an output",
    "segment_on_serial_pin.ino": "serial port takes pins 0 and 1, and so overrules `a`",
}


def sketch(name):
    return {name: (FOLDER / name).read_text()}


def test_every_sketch_has_a_test():
    others = {"sevseg_seven_pins.ino", "unrelated_file"}
    assert {path.name for path in FOLDER.iterdir()} == {*WRONG, *RIGHT, *WARNED, *others}


@pytest.mark.parametrize("name", WRONG)
def test_a_slip_is_named_by_its_line(name):
    lines, digits, mended = WRONG[name]
    report, code = review(sketch(name)), sketch(name)[name]
    assert report.verdict == "wrong"
    assert sorted(cause.line for cause in report.causes) == lines
    assert [entry.digit for table in report.tables for entry in table.wrong] == digits
    if mended:
        changed = set(enumerate(report.fixed[name].splitlines(), 1)) - set(
            enumerate(code.splitlines(), 1)
        )
        assert sorted(line for line, _ in changed) == lines
        assert mended in min(changed)[1]
    else:
        assert not report.fixed


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_left_alone(name):
    report = review(sketch(name))
    (table,) = report.tables
    assert (table.checked, table.order, table.active) == RIGHT[name]
    assert (report.verdict, report.fixed, report.causes) == ("right", {}, [])


@pytest.mark.parametrize("name", WARNED)
def test_right_levels_that_will_not_be_seen(name):
    (table,) = review(sketch(name)).tables
    assert table.verdict == "unsure"
    assert WARNED[name] in table.warnings[0]


def test_a_point_that_is_lit_for_some_digits_is_a_note():
    (table,) = review(sketch("erratic_point_tailless_nine.ino")).tables
    assert "lit for 0, 1, 2, 5 and 6" in table.notes[0]


def test_a_stated_polarity_is_that_of_the_pins():
    report = review(sketch("inverted_on_the_way.ino"), active="low")
    assert (report.verdict, report.fixed) == ("right", {})


def test_a_busy_file_beside_the_table_changes_nothing():
    files = {path.name: path.read_text() for path in (FOLDER / "unrelated_file").iterdir()}
    assert review(files).verdict == "right"


@pytest.mark.parametrize(
    ("name", "seen", "line", "words"),
    [
        ("loop_stops_short.ino", {2: "abde", 4: "bcf"}, 8, "`s < 6` should be `s < 7`"),
        ("segment_on_serial_pin.ino", {1: "7"}, 5, "serial port"),
        ("sevseg_seven_pins.ino", {1: "7"}, 7, "seven pins"),
    ],
)
def test_code_that_explains_a_symptom_comes_before_the_wires(name, seen, line, words):
    diagnosis = diagnose(seen, sketch(name))
    told = diagnosis_in_words(diagnosis)
    assert [cause.line for cause in diagnosis.causes] == [line]
    assert words in told[0]
    assert "resistor" not in " ".join(told)
