"""Slips for which an edit that looks like a cure would do harm, and what is said instead."""

import pytest

from benchmarks.firmware.timing import PROGRAMS
from rejilla.segments import review


def slipped(name, old, new):
    code = (PROGRAMS / name).read_text()
    assert old in code
    return {name: code.replace(old, new, 1)}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "function_per_digit.ino",
            "  digitalWrite(pinC, HIGH);\n  digitalWrite(pinD, LOW);\n",
            "  digitalWrite(pinC, HIGH);\n",
        ),
        ("function_per_digit.ino", "pinMode(pinD, OUTPUT)", "pinMode(pinD, INPUT)"),
        ("function_per_digit.ino", "  pinMode(pinD, OUTPUT);\n", ""),
        ("lit_only.ino", "segD = 5", "segD = 4"),
        ("lit_only.ino", "digitalWrite(segE, HIGH)", "digitalWrite(segD, HIGH)"),
        ("random_digit.ino", "firstPin + 2", "firstPin + 1"),
        ("verilog_case.v", "4'd9", "4'd10"),
    ],
    ids=range(7),
)
def test_the_fix_is_the_slip_undone(name, old, new):
    assert review(slipped(name, old, new)).fixed == {name: (PROGRAMS / name).read_text()}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("avr_port.c", "i = 0;\n    }", ";\n    }"),
        ("avr_two_ports.c", "DDRB |= 0x3F;", ""),
        ("button_counter.ino", "show(presses)", "show(buttonPin)"),
        ("byte_table.ino", "FIRST_PIN 3", "FIRST_PIN 4"),
        ("shift_register.ino", "pinMode(dataPin, OUTPUT);", ""),
    ],
    ids=["hides the test", "hides the modes", "ignores the argument", "two wirings", "shift pin"],
)
def test_no_fix_is_better_than_a_guess(name, old, new):
    report = review(slipped(name, old, new))
    assert (report.verdict, report.fixed) == ("wrong", {})


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("button_counter.ino", "patterns[value]", "pins[value]"),
        ("lit_only.ino", "  display0();", ""),
        ("micropython_pico.py", "while True", "while False"),
        ("micropython_pico.py", "display(count)", "display(pins)"),
        ("micropython_pico.py", "enumerate(pins)", "enumerate(digit)"),
        ("micropython_pico.py", "code >> bit", "codes >> bit"),
        ("raspberry_pi.py", "GPIO.LOW", "time.LOW"),
        ("two_digits.ino", "number < 100", "number <= 100"),
        ("two_digits.ino", "number / 10", "number / 9"),
        ("verilog_conditionals.v", "assign leds = ~lit;", ""),
        ("node_onoff.js", "segments[i].writeSync(digits[digit][i]);", ""),
        ("random_digit.ino", "switch (drawn)", "switch (A0)"),
        ("raspberry_pi.py", "GPIO.setmode(GPIO.BCM)", ""),
        ("rows_table.ino", "showDigit(digit);", "showDigit(segmentPins);"),
        ("segment_masks.ino", "pin++) {\n    pinMode", "pin--) {\n    pinMode"),
    ],
    ids=range(15),
)
def test_good_digits_that_never_show_are_not_right(name, old, new):
    assert review(slipped(name, old, new)).verdict in ("wrong", "unsure")


def test_a_segment_on_two_lines_is_on_the_one_that_is_an_output():
    assert (
        review(slipped("avr_two_ports.c", "(PORTB & 0xC0)", "(segments & 0xC0)")).verdict == "right"
    )


def test_a_run_that_was_cut_short_says_so():
    (table,) = review({"a.ino": (PROGRAMS / "two_digits.ino").read_text()}).tables
    assert table.notes[0].startswith("Only the start")


HEX = ["0x3F", "0x06", "0x5B", "0x4F", "0x66", "0x6D", "0x7D", "0x07", "0x7F", "0x6F"]
SET_UP = "void setup() { for (int pin = 2; pin < 9; pin++) pinMode(pin, OUTPUT); }\n"


def test_one_byte_that_is_not_latched():
    send = "digitalWrite(4, LOW); shiftOut(2, 3, MSBFIRST, {}); digitalWrite(4, HIGH); delay(9);\n"
    code = SET_UP + "void loop() {\n" + "".join(map(send.format, HEX)) + "}"
    assert review(code).verdict == "right"
    (table,) = review(code.replace("0x66); digitalWrite(4, HIGH);", "0x66);")).tables
    assert table.warnings[0].startswith("Line 7: the latch does not rise")


def test_a_case_that_pauses_before_it_falls_through():
    put = "void put(byte b) { for (int s = 0; s < 7; s++) digitalWrite(2+s, b>>s & 1); delay(9); }"
    cases = "".join(f"case {digit}: put({entry}); break;\n" for digit, entry in enumerate(HEX))
    code = f"{SET_UP}{put}\nvoid loop() {{ switch (random(10)) {{\n{cases}}} }}"
    assert review(code).verdict == "right"
    (table,) = review(code.replace("put(0x5B); break;", "put(0x5B);")).tables
    assert table.warnings[0].startswith("Line 6: this code goes on to show the next digit")


def test_a_pin_beside_a_spare_output_has_two_cures():
    report = review(slipped("random_digit.ino", "firstPin + 6", "firstPin + 7"))
    assert report.verdict == "wrong"
    assert "i < 8" not in report.fixed.get("random_digit.ino", "")
