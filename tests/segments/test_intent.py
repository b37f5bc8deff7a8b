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
    *("pins_by_name.py", "radix_hex.asm"),
}
WARNINGS = {
    "always_dark.ino": "no digit stayed",
    "maps_to_10.ino": "does not exist",
    "value_assigned.py": "not on the pins",
    "point_on_g.ino": "which is no digit",
    "units_plus_one.ino": "which is no digit",
    "assigns_in_a_test.c": "assigns a value",
    "button_wraps_late.c": "does not exist",
    "flash.c": "pgm_read_byte",
    "only_lights.c": "only lights segments",
    "six_pins.ino": "one pin short",
    "units_inverted.c": "another wiring",
    "units_not_looked_up.ino": "which is no digit",
    "units_over_the_tens.ino": "do not always show",
    "first_place_masked.ino": "which is no digit",
    "tens_lack_modulo.ino": "late in its count",
    "second_display_all_lit.ino": "do not always show",
    "second_chip_reversed.ino": "another wiring",
    "time_not_imported.py": "Python stops here",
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
