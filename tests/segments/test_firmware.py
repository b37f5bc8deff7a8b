"""Programs of the kinds that people write, and the slips that they make in them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.firmware.timing import PROGRAMS
from rejilla.segments import check, diagnose, review

FOLDER = Path(__file__).parent / "firmware"
HEX = ["0x3F", "0x06", "0x5B", "0x4F", "0x66", "0x6D", "0x7D", "0x07", "0x7F", "0x6F"]
BRACKETS = str.maketrans("{}", "[]")
LETTERS = ["0x77", "0x7C", "0x39", "0x5E", "0x79", "0x71"]


def sample(name):
    return {name: (FOLDER / name).read_text()}


def table(entries=HEX, **changes):
    entries = [changes.get(f"d{digit}", entry) for digit, entry in enumerate(entries)]
    return f"const byte t[] = {{{', '.join(entries)}}};\n"


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize(
    ("name", "line", "digit", "missing", "fixable"),
    [
        ("equations.v", 10, 6, "d", False),
        ("equations.vhd", 12, 6, "d", False),
        ("strip-rows.ino", 8, 5, "c", True),
        ("strip-bits.ino", 8, 5, "c", True),
        ("wide-rows.rs", 7, 4, "f", True),
        ("set-clear.c", 11, 2, "e", True),
        ("only-changes.ino", 8, 3, "g", True),
        ("portuguese-labels.asm", 15, 6, "d", True),
        ("pin-lists.s", 5, 3, "d", True),
        ("vectors.tv", 4, 3, "a", True),
        ("lost-first-digit.ino", 3, 0, "d", True),
        ("one-odd-arm.v", 3, 0, "d", True),
        ("others-is-f.vhd", 18, 15, "g", True),
        ("second-copy.py", 9, 3, "g", True),
        ("uninverted-entry.c", 12, 9, "abcdfg", True),
    ],
)
def test_each_kind_of_program(name, line, digit, missing, fixable, pasted):
    report = review(sample(name)[name] if pasted else sample(name))
    wrong = [(e.line, e.digit, e.missing) for each in report.tables for e in each.wrong]
    assert (report.verdict, wrong) == ("wrong", [(line, digit, missing)])
    assert bool(report.fixed) == fixable
    assert not fixable or review(report.fixed).verdict == "right"


def test_an_entry_that_was_not_inverted():
    (entry,) = review(sample("uninverted-entry.c")).tables[0].wrong
    assert (entry.corrected, "inverted" in entry.reason) == ("0x90", True)


def test_a_spare_bit_is_only_a_note():
    (found,) = review(sample("spare-bit.ino")).tables
    assert (found.verdict, found.notes[0][-25:]) == ("right", ", the point is lit for 8.")


def test_pin_numbers_are_no_table_whatever_is_stated():
    assert review(sample("pin-numbers.h"), order="gfedcba", active="high").verdict == "none"


def test_a_fault_is_cured_in_the_pins_or_in_every_table():
    seen = {2: "abdef", 3: "abcdf"}
    pins = diagnose(seen, sample("library-pins.ino"))
    assert "Swap 7 and 8 in `segmentPins`." in pins.notes
    assert "{2, 3, 4, 5, 6, 8, 7, 9}" in pins.corrected
    tables = check(diagnose(seen, sample("two-tables.ino")).corrected)
    assert [(each.order, each.verdict) for each in tables] == [("fgedcba", "right")] * 2


@pytest.mark.parametrize(
    ("digit", "written", "corrected"),
    [
        (4, "66", "0x66"),
        (5, "6D", "0x6D"),
        (4, "0x01100110", "0x66"),
        (9, "111|16", "0x6F"),
        (7, "0x70", "0x07"),
        (6, "0x00", "0x7D"),
        (9, "0x66", "0x6F"),
    ],
)
def test_a_slip_in_a_table(digit, written, corrected):
    report = review(table(**{f"d{digit}": written}))
    assert [(e.digit, e.written) for e in report.tables[0].wrong] == [(digit, written)]
    assert int(report.tables[0].wrong[0].corrected, 0) == int(corrected, 16)
    assert review(report.fixed).verdict == "right"


def test_bits_with_no_prefix_are_octal():
    bits = [f"{int(entry, 16):08b}" for entry in HEX]
    (entry,) = check(table([f"0b{each}" for each in bits], d4=bits[4]))[0].wrong
    assert (entry.corrected, "prefix" in entry.reason) == ("0b01100110", True)
    assert review(table(bits)).fixed == {"": table([f"0b{each}" for each in bits])}


@pytest.mark.parametrize("digit", range(15))  # A table may end at E, and go on after F.
def test_an_entry_left_out_or_written_twice_is_one_fault(digit):
    whole = HEX + LETTERS
    slips = [[*whole[: digit + 1], *whole[digit:]], [*whole[:digit], *whole[digit + 1 :]]]
    for entries in slips:
        report = review(table(entries))
        assert len(report.causes) == 1
        assert report.fixed == {"": table(whole)}


def test_right_only_under_an_odd_wiring_is_unsure():
    (found,) = check(table(d7="0x0E"))
    assert (found.verdict, found.order) == ("unsure", "gfeacbd")
    assert [(e.written, e.corrected) for e in found.ties[0].wrong] == [("0x0E", "0x07")]
    assert check(table(d7="0x0E"), order="gfeacbd")[0].verdict == "right"


@pytest.mark.parametrize(("digit", "written"), [(11, "0x7F"), (13, "0x3F")])
def test_a_letter_drawn_as_a_digit_is_wrong(digit, written):
    assert [e.digit for e in check(table(HEX + LETTERS, **{f"d{digit}": written}))[0].wrong] == [
        digit
    ]


def test_a_condition_that_is_always_true():
    dark = ["14", "56", "2", "147", "134579", "1237", "017"]
    tests = [" && ".join(f"(n != {digit})" for digit in digits) for digits in dark]
    tests[0] = tests[0].replace("&&", "||")
    lines = (f"if ({test}) digitalWrite({pin}, HIGH);" for pin, test in enumerate(tests))
    clear = "for (int i = 0; i < 7; i++) digitalWrite(i, LOW);"
    (found,) = check("\n".join(["void show(int n) {", clear, *lines, "}"]))
    assert [(entry.digit, entry.line, entry.extra) for entry in found.wrong] == [
        (1, 3, "a"),
        (4, 3, "a"),
    ]


def rows(on, off):
    return ["{" + ",".join(on if int(e, 16) >> k & 1 else off for k in range(7)) + "}" for e in HEX]


@pytest.mark.parametrize(
    ("code", "active"),
    [
        (
            "void loop() {"
            + "".join(f"PORTD = {e}; delay(9); PORTD = 0; delay(1);" for e in HEX[::-1])
            + "}",
            "high",
        ),
        (
            "case (n)\n"
            + "".join(f"{d}: #1 seg = 7'h{e[2:]};\n" for d, e in enumerate(HEX))
            + "endcase",
            "high",
        ),
        (
            "always @(posedge c) if (reset) s <= 0; else case (n)"
            + "".join(f" {d}: s <= 7'h{e[2:]};" for d, e in enumerate(HEX))
            + " endcase",
            "high",
        ),
        (table() + "void f(int n) { PORTD = ~t[n]; }", "low"),
        ("#define ON LOW\n#define OFF HIGH\n" + table(rows("ON", "OFF")), "low"),
        ("".join(f"case {d}: return {e};\n" for d, e in enumerate(HEX)), "high"),
        (
            f"public class A {{ private static final int[] T = new int[] {{{', '.join(HEX)}}}; }}",
            "high",
        ),
        (
            "fn f(n: u8) -> u8 { match n {"
            + "".join(f"{d} => {e}," for d, e in enumerate(HEX))
            + "_ => 0 } }",
            "high",
        ),
        (f"local digits = {{{', '.join(HEX)}}} -- Lua", "high"),
        ("void setup( {\n" + table(), "high"),
        (table(rows("'1'", "'0'")).replace("t[]", "t[][7]"), "high"),
        (f"let t = [{','.join(rows(repr('red'), repr('#011')))}];".translate(BRACKETS), "high"),
        (table(["0xFF", *HEX]), "high"),
        (
            "void f(S *s) {" + "".join(f" s->t[{d}] = {e};" for d, e in enumerate(HEX)) + " }",
            "high",
        ),
        (f"  org 0200h\nlut: db {', '.join(f'0{e[2:]}h' for e in HEX)}\n  end", "high"),
        (
            "void put(int v) { goto out; out: ; }\nvoid f(int n) { switch (n) {"
            + "".join(f"case {d}: put({e}); break;" for d, e in enumerate(HEX))
            + "} }",
            "high",
        ),
        (
            "module m(input [3:0] x, y, input s, output reg [6:0] seg); reg [3:0] n;\n"
            "always @(x or y or s) begin if (s) n = x; else n = y; case (n)"
            + "".join(f" {d}: seg = 7'h{e[2:]};" for d, e in enumerate(HEX))
            + " endcase end endmodule",
            "high",
        ),
    ],
    ids=range(17),
)
def test_what_is_no_slip(code, active):
    assert [(found.verdict, found.active) for found in check(code)] == [("right", active)]


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("int x = " + "(" * 5000 + "1" + ")" * 5000 + ";", "nested over"),
        ("int main() { main(); main(); }", "nested over"),
        (
            "int main() {"
            + "".join(f"for (int {v} = 0; {v} < 99; {v}++)" for v in "ijkl")
            + "g(i); }",
            "steps",
        ),
        ("int t[] = {" + "1," * 300_000 + "};", "characters"),
    ],
    ids=["nesting", "recursion", "loops", "array"],
)
def test_a_limit_is_named(code, limit):
    report = review({"main.c": code})
    assert report.verdict in ("none", "unsure")
    assert limit in report.limits[0]


def test_a_recursive_macro_and_an_endless_loop_leave_a_digit_unchecked():
    (found,) = check("#define A B\n#define B A\nvoid f() { for (;;) g(); }\n" + table(d3="A"))
    assert (found.verdict, [each.digit for each in found.unchecked]) == ("unsure", [3])


PIECES = [*"'\"{}[]()|~,;:#\n0x=<>-!?", "", "9" * 40, "/*", " case ", " when ", " else ", "é"]


@settings(max_examples=120)
@given(
    st.sampled_from(sorted([*FOLDER.iterdir(), *PROGRAMS.glob("*.*")])),
    st.lists(st.tuples(st.integers(0, 2000), st.sampled_from(PIECES)), max_size=6),
)
def test_a_mutated_program_gets_a_verdict_and_only_fixes_that_check(path, edits):
    name, code = path.name, path.read_text()
    pieces = re.findall(r"\w+|\W", code)
    for place, piece in edits:
        pieces[place % len(pieces)] = piece
    report = review({name: "".join(pieces)})
    assert not report.fixed or review(report.fixed).verdict == "right"
