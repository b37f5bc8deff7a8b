"""Programs that mean something odd, and slips that lie outside the digits' own code."""

from pathlib import Path

import pytest

from rejilla.segments import review

FOLDER = Path(__file__).parent / "intent"
# The others may be meant or not, or drive their pins in a way that is not followed.
SURELY_RIGHT = {
    *("blank_tens.ino", "clamps.ino", "die.ino", "die.py", "full.ino", "leading_zero.ino"),
    *("open_drain.ino", "scan.c", "scan.ino", "tm1637.ino", "twelve_hours.ino"),
    *("keys.ino", "operator.ino", "setter.py", "e_by_default.ino", "thermometer.ino"),
    *("blank_past_the_end.js", "wraps_at_undefined.js", "waits_for_an_interrupt.ino"),
    *("pins_by_name.py", "radix_hex.asm", "row_without_braces.ino", "writes_only_changes.ino"),
    *("toggles_changes.ino", "mode_before_level.ino", "capitals.ino", "clock_setting.asm"),
    *("drawn_and_erased.ino", "two_displays_in_one_function.ino", "clears_after_each.ino"),
    "puts_out_its_own.ino",
}
WARNINGS = {
    "waits_only_when_dark.ino": "no digit stayed",
    "never_waits.ino": "no digit stayed",
    "always_dark.ino": "no digit stayed",
    "maps_to_10.ino": "does not exist",
    "value_assigned.py": "not on the pins",
    "point_on_g.ino": "which is not a digit",
    "units_plus_one.ino": "which is not a digit",
    "assigns_in_a_test.c": "assigns a value",
    "button_wraps_late.c": "does not exist",
    "flash.c": "pgm_read_byte",
    "only_lights.c": "only lights segments",
    "six_pins.ino": "one pin short",
    "units_inverted.c": "another wiring",
    "units_not_looked_up.ino": "which is not a digit",
    "units_over_the_tens.ino": "do not always show",
    "first_place_masked.ino": "which is not a digit",
    "tens_lack_modulo.ino": "late in its count",
    "second_display_all_lit.ino": "do not always show",
    "second_chip_reversed.ino": "another wiring",
    "time_not_imported.py": "the program seems to stop here with an error",
    "counter_never_reset.ino": "stops showing",
    "uses_up_its_table.ino": "stops showing",
    "loops_share_a_counter.ino": "changes the counter",
    "ignores_its_digit.ino": "never uses the number",
    "clock_before_data.ino": "not shifted in",
    "latch_before_the_byte.ino": "not yet shown",
    "constant_counter.js": "the program seems to stop here with an error",
}
FIXES = {
    "another_bit.c": ("1<<PD6", "1<<PD7"),
    "mask_not_inverted.c": ("&=(1", "&=~(1"),
    "case_17.ino": ("case 17", "case 7"),
    "counts_to_100.ino": ("<= 100", "<= 99"),
    "inclusive_range.rs": ("..=10", "..=9"),
    "label_without_quotes.ino": ("case 5", "case '5'"),
    "moder_lacks_a_pin.c": ("0x555;", "0x1555;"),
    "multiplexed_modulo_11.c": ("% 11", "% 10"),
    "tens_stop_short.ino": ("i < 6", "i < 7"),
    "timer_modulo_11.js": ("% 11", "% 10"),
}


def each_in(folder):
    paths = sorted((FOLDER / folder).glob("*.*"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


@each_in("meant")
def test_what_may_be_meant_is_never_called_wrong(path):
    report = review({path.name: path.read_text()})
    assert report.verdict == ("right" if path.name in SURELY_RIGHT else "unsure")
    assert not report.fixed


@each_in("slips")
def test_a_slip_is_told_and_never_mended_by_a_guess(path):
    report = review({path.name: (code := path.read_text())})
    if path.name in WARNINGS:
        assert report.verdict == "unsure"
        assert WARNINGS[path.name] in " ".join(report.tables[0].warnings)
    else:
        assert report.verdict == "wrong"
    assert report.fixed == (
        {path.name: code.replace(*FIXES[path.name])} if path.name in FIXES else {}
    )


COUNTER = """from machine import Pin
from time import sleep
pins = [Pin(n, Pin.OUT) for n in range(2, 9)]
DIGITS = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]
count = 0
def show(n):
    for i, pin in enumerate(pins):
        pin.value(DIGITS[n] >> i & 1)
def step():
    global count
    show(count)
    count = (count + 1) % 10
while True:
    step()
    sleep(1)
"""


def counter_with(*changes):
    code = COUNTER
    for old, new in changes:
        code = code.replace(old, new)
    return review({"counter.py": code})


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ([("    global count\n", "")], "Line 10: the program seems to stop here"),
        ([("[0x3F", "{0x3F"), ("0x6F]", "0x6F}")], "Line 8: the program seems to stop here"),
        ([("show(count)", "show(count, 0)")], "Line 11: the program seems to stop here"),
        ([("sleep(1)", "wait(1)")], "Line 15: the program seems to stop here"),
        ([("    step()", "     step()")], "Line 15: the program seems to stop here"),
        ([("Pin(n, Pin.OUT)", "io.DigitalInOut(n)"), ("from machine", "import io #")], "Line 8"),
        ([("[Pin", "(Pin"), ("9)]", "9))")], "stops showing"),
    ],
)
def test_python_that_fails_as_it_runs_is_not_right(changes, warning):
    report = counter_with(*changes)
    assert report.verdict == "unsure"
    assert warning in " ".join(report.tables[0].warnings)


@pytest.mark.parametrize(
    "changes",
    [
        [],
        [("from time import sleep", "import os.path, time"), ("sleep(1)", "time.sleep(os.sep)")],
        [("show(count)", "show(count, 0)"), ("show(n)", "show(n, *more)")],
        [
            (
                "    for i, pin in enumerate(pins)",
                "    both = enumerate(pins)\n    for i, pin in both",
            )
        ],
        [("    sleep(1)", "    print 'tick'\n    sleep(1)")],
    ],
)
def test_python_that_only_looks_as_if_it_fails_is_right(changes):
    report = counter_with(*changes)
    assert (report.verdict, report.tables[0].checked) == ("right", "pins")


@pytest.mark.parametrize(
    "change", [("    show(count)", "    pins.reverse(); show(count)"), ("9)]", "9)].shuffled()")]
)
def test_pins_that_unmodelled_code_moves_are_not_said_to_be_followed(change):
    [table] = counter_with(change).tables
    assert table.checked == "table"
    assert "is not modelled" in table.unfollowed


@pytest.mark.parametrize(
    ("start", "is_right"),
    [("always @(*)", True), ("always @(posedge d)", False), ("initial", False)],
)
def test_a_decoder_that_does_not_follow_its_digit_is_not_right(start, is_right):
    shapes = ["3f", "06", "5b", "4f", "66", "6d", "7d", "07", "7f", "6f"]
    arms = " ".join(f"{digit}: seg = 7'h{shape};" for digit, shape in enumerate(shapes))
    code = (
        f"module m(input [3:0] d, output reg [6:0] seg); {start} case (d) {arms} endcase endmodule"
    )
    assert (review({"m.v": code}).verdict == "right") == is_right


PINS_IN_A_STRUCT = """
typedef struct { byte pins[7]; } Display;
const Display display = {PINS};
const byte shapes[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
void show(const Display *on, byte shape) {
  for (int s = 0; s < 7; s++) digitalWrite(on->pins[s], shape >> s & 1);
}
void loop() { for (int n = 0; n < 10; n++) { show(&display, shapes[n]); delay(500); } }
"""


@pytest.mark.parametrize(
    ("pins", "result"),
    [
        ("2, 3, 4, 5, 6, 7, 8", ("right", "pins")),
        ("2, 3, 4, 4, 6, 7, 8", ("wrong", "pins")),
        (".pins = 2, 3, 4, 4, 6, 7, 8", ("right", "table")),
    ],
)
def test_pins_in_a_struct_with_no_inner_braces_are_read_or_left_unknown(pins, result):
    [table] = review({"struct.ino": PINS_IN_A_STRUCT.replace("PINS", pins)}).tables
    assert (table.verdict, table.checked) == result


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("capitals.ino", "taken to be capitals"),
        ("drawn_and_erased.ino", "shows nothing for other arguments"),
        ("clock_setting.asm", "taken to be for something else"),
    ],
)
def test_what_is_taken_as_meant_is_said(name, note):
    [table] = review({name: (FOLDER / "meant" / name).read_text()}).tables
    assert note in " ".join(table.notes)
