"""The firmware benchmark's slips and truths, and the checker held to a seeded sample of them."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from benchmarks.firmware.slips import sampled, slips_of
from benchmarks.firmware.tables import having
from benchmarks.firmware.timing import PROGRAMS
from benchmarks.firmware.trials import Outcome, Verdict, tried
from benchmarks.firmware.truth import Truth, UnusableError, original
from benchmarks.firmware.wiring import Wiring
from tests.support import ROOT, need

NAMES = sorted(path.name for path in PROGRAMS.iterdir() if path.is_file())
TOOLS = {".ino": "g++", ".c": "g++", ".js": "node", ".v": "iverilog", ".vhd": "ghdl"}
SLIPS_IN_A_PROGRAM = 12


def text_of(name):
    return (PROGRAMS / name).read_text()


def changed(name, old, new):
    """The program, with the first `old` replaced."""
    assert old in text_of(name)
    return text_of(name).replace(old, new, 1)


@cache
def _original(name):
    return original(name, text_of(name))


def program(name):
    need(TOOLS.get(Path(name).suffix, sys.executable), "apt install g++ nodejs iverilog ghdl")
    return _original(name)


def test_each_kind_of_slip_is_made():
    code = """// HIGH 7
void loop() {
  if (!done && n == 1) write(a, HIGH);
  write(b, 0b1);
}"""
    assert [str(slip) for slip in slips_of("a.ino", code, 1) if slip.old not in ("done", "n")] == [
        "! dropped",
        "&& → ||",
        "== → !=",
        "== → =",
        "1 → 0",
        "1 → 2",
        "write(a, HIGH); → ;",
        "a → b",
        "HIGH → LOW",
        "write(b, 0b1); dropped",
        "b → a",
        "0b1 → 0b0",
    ]


@pytest.mark.parametrize("name", NAMES)
def test_slips_change_the_code_and_move_no_line(name):
    code = text_of(name)
    slips = slips_of(name, code, 1)
    assert set(sampled(slips, 5, 1)) < set(sampled(slips, 10, 1))
    for slip in slips:
        assert slip.made_in(code) != code
        assert slip.made_in(code).count("\n") == code.count("\n")
        assert slip.line in slip.blamed


@pytest.mark.parametrize(
    ("name", "line", "first", "last"),
    [
        ("switch_of_writes.ino", 48, "case 2:", "break;"),
        ("timed_sequence.ino", 54, "delay(1000);", "delay(1000);"),
        ("if_chain.ino", 102, "else if (counter == 7)", "}"),
        ("raspberry_pi.py", 29, "for index in range(7):", "GPIO.output("),
        ("verilog_case.v", 10, "4'd2:", "4'd2:"),
        ("vhdl_process.vhd", 23, 'when "0010"', "lit <="),
    ],
)
def test_a_dropped_statement_is_blamed_on_the_lines_around_it(name, line, first, last):
    slips, lines = slips_of(name, text_of(name), 1), text_of(name).splitlines()
    dropped = max((slip for slip in slips if slip.line == line), key=lambda slip: len(slip.old))
    assert lines[dropped.blamed[0] - 1].strip().startswith(first)
    assert lines[dropped.blamed[-1] - 1].strip().startswith(last)
    assert len(dropped.blamed) <= 11


@pytest.mark.parametrize(
    ("name", "wiring"),
    [
        ("switch_of_writes.ino", Wiring((7, 6, 5, 11, 10, 8, 9), active_low=False)),
        ("common_anode.ino", Wiring((9, 8, 4, 5, 6, 10, 11), active_low=True)),
        ("verilog_case.v", Wiring((0, 1, 2, 3, 4, 5, 6), active_low=True)),
    ],
)
def test_the_wiring_follows_from_the_states(name, wiring):
    assert program(name).wiring == wiring


KNOWN_SLIPS = {
    Truth.SPOILS: [
        ("rows_table.ino", "{0, 1, 1, 0, 0, 1, 1}", "{0, 1, 1, 0, 0, 0, 1}"),  # No digit.
        ("rows_table.ino", "{1, 0, 1, 1, 1, 1, 1}", "{1, 0, 1, 1, 0, 1, 1}"),  # 6 as 5.
        ("rows_table.ino", "{2, 3, 4,", "{2, 3, 3,"),
        ("rows_table.ino", "i < 7", "i < 6"),  # The pin of g is no output.
        ("rows_table.ino", "showDigit(digit);", ""),
        ("byte_table.ino", "count = 9", "count = 10"),  # Past the table lies a blank.
        ("switch_of_writes.ino", "break;", ""),
        ("random_digit.ino", "segments(1, 0, 1, 1, 0, 1, 1);", ""),
        ("button_counter.ino", "digitalWrite(pins[i], LOW);", ""),
        ("two_digits.ino", "0x7F", "0x3F"),
        ("shift_register.ino", "digitalWrite(latchPin, HIGH);", ""),
        ("avr_port.c", "DDRD = 0x7F", "DDRD = 0x7B"),
        ("micropython_pico.py", "count > 9", "count > 10"),
        ("node_onoff.js", "let i = 0", "let i = 1"),
        ("verilog_case.v", "[3:0] bcd", "[2:0] bcd"),
        ("vhdl_process.vhd", 'lit <= "1101101";', "null;"),
    ],
    Truth.HARMLESS: [
        ("rows_table.ino", "1000", "1001"),
        ("byte_table.ino", "B00111111", "B10111111"),
        ("common_anode.ino", ">= PERIOD", "> PERIOD"),
        ("raspberry_pi.py", "GPIO.LOW", "GPIO.HIGH"),
        ("verilog_case.v", "7'b1111111", "7'b1111110"),
    ],
    Truth.STILL_RIGHT: [
        ("rows_table.ino", "{1, 1, 1, 1, 0, 1, 1}", "{1, 1, 1, 0, 0, 1, 1}"),  # A 9 with no tail.
        ("rows_table.ino", "7, 8}", "7, 9}"),
        ("avr_port.c", "~table", "table"),
        ("shift_register.ino", "MSBFIRST", "LSBFIRST"),
        ("shift_register.ino", "latchPin = 8", "latchPin = 9"),
        ("vhdl_process.vhd", "not lit", "lit"),
    ],
    Truth.COUNT: [
        ("rows_table.ino", "digit < 10", "digit < 9"),
        ("if_chain.ino", "counter = 0", "counter = 1"),
        ("if_chain.ino", "counter + 1", "counter + 2"),
        ("random_digit.ino", "random(0, 10)", "random(1, 10)"),
        ("timed_sequence.ino", "delay(1000);", ""),
        ("avr_port.c", "_delay_ms(500);", ""),
        ("micropython_pico.py", "sleep_ms(500)", "pass"),
        ("node_onoff.js", "await sleep(1000);", ""),
    ],
    Truth.ELSEWHERE: [
        ("two_digits.ino", "digitalWrite(common, LOW);", ""),
        ("shift_register.ino", "0b11111100", "0b11111101"),  # The point.
    ],
    Truth.UNSEEN: [("rows_table.ino", "i < 7", "i <= 7")],
    Truth.UNBUILT: [
        ("switch_of_writes.ino", "case 1:", "case 2:"),
        ("micropython_pico.py", "code = codes[digit]", "pass"),
        ("node_onoff.js", "show(digit);", "show(i);"),
        ("vhdl_select.vhd", '"0001"', '"0000"'),
    ],
}


@pytest.mark.parametrize(
    ("truth", "name", "old", "new"),
    [(truth, *slip) for truth, slips in KNOWN_SLIPS.items() for slip in slips],
)
def test_the_truth_of_a_known_slip(truth, name, old, new):
    assert program(name).truth_of(changed(name, old, new)) is truth


@pytest.mark.parametrize(
    ("old", "new", "mends"),
    [
        ("1000", "500", True),
        ("7, 8}", "7, 9}", False),
        ("digit < 10", "digit < 9", False),
        ("digit < 10", "digit < 11", False),
        ("void loop", "loop void", False),
    ],
)
def test_a_fix_must_show_every_digit_in_the_same_wiring(old, new, mends):
    assert program("rows_table.ino").is_mended_by(changed("rows_table.ino", old, new)) is mends


def test_a_faulty_program_is_no_original():
    with pytest.raises(UnusableError, match="all ten digits"):
        original("a.py", changed("micropython_pico.py", "0x66", "0x64"))


def test_an_exception_from_the_checker_is_reported(monkeypatch):
    monkeypatch.setattr("benchmarks.firmware.trials.review", lambda files: files["missing"])
    trial = tried(program("micropython_pico.py"), None)
    assert Verdict.RAISED in trial.labels
    assert "KeyError" in str(trial)


def test_the_command_tries_a_folder_and_keeps_what_it_lists(tmp_path):
    (folder := tmp_path / "programs").mkdir()
    (folder / "good.py").write_text(text_of("raspberry_pi.py"))
    (folder / "broken.py").write_text("def (")
    options = ["--folder", folder, "--sample", "5", "--list", "spoils", "--keep", tmp_path / "kept"]
    command = [sys.executable, "-m", "benchmarks", "firmware", "--jobs", "1", *options]
    output = subprocess.check_output(command, cwd=ROOT, text=True)
    assert "Skipped broken.py: it does not build." in output
    assert "over 5 slips" in output
    assert list((tmp_path / "kept").glob("good-*-to-*.py"))


@pytest.mark.parametrize("name", NAMES)
def test_the_checker_meets_its_hard_targets(name):
    right = program(name)
    slips = sampled(slips_of(name, right.code, 1), SLIPS_IN_A_PROGRAM, 1)
    trials = [tried(right, slip) for slip in [None, *slips]]
    failures = [
        *having(trials, Truth.SPOILS, Verdict.PINS),
        *having(trials, Outcome.FALSE_ALARM),
        *having(trials, Outcome.FIX_FAILS),
        *having(trials, Verdict.RAISED),
    ]
    assert not failures, "\n".join(map(str, failures))
    assert trials[0].answer.verdict is Verdict.PINS
