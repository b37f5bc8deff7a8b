"""The way from a table to the pins: each kind of slip on it, and code that only looks like one."""

import pytest

from rejilla.segments import FONTS, diagnose, review
from rejilla.segments.report import heading_of, wiring_in_words

HEX = ["0x3F", "0x06", "0x5B", "0x4F", "0x66", "0x6D", "0x7D", "0x07", "0x7F", "0x6F"]
ENTRIES = ", ".join(HEX)
SPOILT = ENTRIES.replace("7D", "75")
BIT = "bitRead(t[n], s)"


def sketch(table=f"const byte t[] = {{{ENTRIES}}};", level=BIT, setup=""):
    """The table is on line 1, `setup` on its next line but one, and the level two further on."""
    return {
        "a.ino": f"""{table}
void setup() {{ for (int s = 0; s < 7; s++) pinMode(2 + s, OUTPUT);
  {setup} }}
void show(int n) {{ for (int s = 0; s < 7; s++)
  digitalWrite(2 + s, {level}); }}
void loop() {{ for (int n = 0; n < 10; n++) {{ show(n); delay(500); }} }}
"""
    }


def causes(report):
    return report.verdict, [cause.line for cause in report.causes]


def wrong(report):
    return [entry.digit for table in report.tables for entry in table.wrong]


def branches(test, first, second):
    return f"{test}\nconst byte t[] = {{{first}}};\n#else\nconst byte t[] = {{{second}}};\n#endif"


@pytest.mark.parametrize(
    ("test", "is_taken"),
    [
        ("#define X 0\n#if X", False),
        ("#define REV 1\n#if REV == 1", True),
        ("#define REV 2\n#if REV == 1", False),
        ("#define X\n#undef X\n#ifdef X", False),
    ],
)
def test_only_the_branch_that_is_compiled_counts(test, is_taken):
    compiled, skipped = ((ENTRIES, SPOILT), (SPOILT, ENTRIES))[:: -1 if is_taken else 1]
    assert wrong(review(sketch(branches(test, *compiled)))) == [6]
    report = review(sketch(branches(test, *skipped)))
    assert report.verdict == "right"
    assert "the preprocessor leaves it out" in report.notes[0]


def test_a_macro_with_no_brackets_is_what_the_compiler_makes_of_it():
    bars = "".join(f"#define {s.upper()} {1 << n}\n" for n, s in enumerate("abcdefg"))
    macros = ["|".join(shape.upper()) for shape in FONTS["standard"]]
    inverted = [f"~({each})" for each in macros]
    inverted[1] = "~D1"  # `~B|C` leaves only b lit.
    report = review(sketch(f"{bars}#define D1 B|C\nbyte t[] = {{{', '.join(inverted)}}};"))
    assert [(e.digit, e.missing) for e in report.tables[0].wrong] == [(1, "c")]
    summed = ENTRIES.replace("0x06", "1<<1 + 1<<2")  # 1 << 2 << 2, which is e.
    assert review(sketch(f"byte t[] = {{{summed}}};")).tables[0].shows[1] == "e"


@pytest.mark.parametrize(
    ("code", "line", "named"),
    [
        (sketch(f"const bool t[] = {{{ENTRIES}}};"), 1, "`bool`"),
        (f"bool t[] = {{{ENTRIES}}};", 1, "`bool`"),
        (
            sketch(
                f"byte u[] = {{{ENTRIES}}};\nbool t(int n) {{ return u[n]; }}", "bitRead(t(n), s)"
            ),
            2,
            "`bool`",
        ),
        (
            sketch(
                f"uint8_t t[] = {{{', '.join(hex(int(e, 16) << 2) for e in HEX)}}};",
                "bitRead(t[n], s + 2)",
            ),
            1,
            "`uint8_t`",
        ),
        (sketch(f"const byte t[9] = {{{ENTRIES}}};"), 1, "`9`"),
    ],
    ids=["bool table", "bool table alone", "bool result", "nine bits", "ten in nine"],
)
def test_a_type_that_is_too_small_is_named(code, line, named):
    report = review(code)
    assert causes(report) == ("wrong", [line])
    assert f"type or size {named}" in report.causes[0].reason


@pytest.mark.parametrize(
    ("change", "line", "token"),
    [
        ({"level": "bitRead(!t[n], s)"}, 5, "`!`"),
        ({"level": "bitRead(t[n] & 0x3F, s)"}, 5, "0x3F`"),
        ({"level": "~bitRead(t[n], s)"}, 5, "`~`"),
        ({"level": "(t[n] & (1 << s)) == 1"}, 5, "== 1`"),
        ({"table": f"byte t[] = {{{ENTRIES}}};", "setup": "t[6] = 0x75;"}, 3, "`0x75`"),
    ],
)
def test_a_good_table_is_spoilt_on_its_way(change, line, token):
    report = review(sketch(**change))
    assert causes(report) == ("wrong", [line])
    assert token in report.causes[0].reason


@pytest.mark.parametrize("level", [f"{BIT} ? LOW : HIGH", f"1 - {BIT}", "bitRead((byte) ~t[n], s)"])
@pytest.mark.parametrize("active", [None, "low"])
def test_an_inversion_on_the_way_is_a_common_anode(level, active):
    report = review(sketch(level=level), active=active)
    assert (report.verdict, report.tables[0].active, report.fixed) == ("right", "low", {})


def test_a_polarity_is_not_forced_on_a_table_whose_sender_is_not_followed():
    report = review(f"byte t[] = {{{ENTRIES}}};\nvoid show(int n) {{ send(t, n); }}", active="low")
    assert (report.verdict, report.fixed) == ("unsure", {})


@pytest.mark.parametrize("sign", ["0x00", "0x40", "0x80"])
@pytest.mark.parametrize(("digit", "slip"), [(0, "0x1F"), (9, "0x6E")])
def test_the_entries_after_the_nine_keep_their_index(sign, digit, slip):
    table = "byte t[] = {{{}, " + sign + "}};"
    report = review(sketch(table.format(ENTRIES.replace(HEX[digit], slip))))
    assert (wrong(report), report.fixed) == ([digit], sketch(table.format(ENTRIES)))


@pytest.mark.parametrize(
    ("digit", "table"), [(0, "byte t[] = {{{}, 0x40}};"), (9, "byte t[] = {{{}}};")]
)
def test_an_end_of_the_table_that_was_left_out_is_put_back(digit, table):
    report = review(sketch(table.format(", ".join(HEX[:digit] + HEX[digit + 1 :]))))
    assert (causes(report), digit in wrong(report)) == (("wrong", [1]), True)
    assert report.fixed == sketch(table.format(ENTRIES))


def count(entries):
    steps = "".join(f"  PORTD = {entry}; _delay_ms(500);\n" for entry in entries)
    return {"a.c": f"int main(void) {{ DDRD = 0xFF; for (;;) {{\n{steps}}} }}"}


FRAMED = {
    "alone": list,
    "a lamp test first": lambda entries: ["0xFF", *entries],
    "a blank last": lambda entries: [*entries, "0x00"],
    "blanks between": lambda entries: [each for entry in entries for each in (entry, "0x00")],
}


@pytest.mark.parametrize("frame", FRAMED)
def test_a_count_may_test_its_lamps_and_blink(frame):
    (table,) = review(count(FRAMED[frame](HEX))).tables
    assert (table.verdict, table.checked) == ("right", "pins")


@pytest.mark.parametrize("frame", FRAMED)
@pytest.mark.parametrize(("digit", "slip"), [(0, "0x1F"), (9, "0x6E")])
def test_a_wrong_end_of_a_count(frame, digit, slip):
    report = review(count(FRAMED[frame]([slip if n == digit else e for n, e in enumerate(HEX)])))
    assert (wrong(report), report.fixed) == ([digit], count(FRAMED[frame](HEX)))


@pytest.mark.parametrize(("digit", "shown"), [(6, 5), (8, 0), (9, 8), (7, 1)])
def test_a_slip_that_makes_another_good_digit(digit, shown):
    entries = [HEX[shown if n == digit else n] for n in range(10)]
    table = f"byte t[] = {{{', '.join(entries)}}};"
    for code in (table, sketch(table), count(entries)):
        assert wrong(review(code)) == [digit]


def test_a_count_that_skips_a_digit_is_unsure():
    report = review(count(HEX[:4] + HEX[5:]))
    assert (report.verdict, report.fixed) == ("unsure", {})
    assert [each.digit for each in report.tables[0].unchecked] == [4]


def last_else(nine):
    arms = "".join(f"  if (n == {d}) PORTD = {entry}; else\n" for d, entry in enumerate(HEX[:9]))
    return f"void show(int n) {{\n{arms}  PORTD = {nine};\n}}\n"


def test_a_nine_in_the_last_else_is_wrong_if_it_can_be_asked_for():
    main = "int main() {{ DDRD = 255; for (;;) for (int n = 0; n < {}; n++) {{show(n); wait();}} }}"
    assert causes(review(last_else("0x6E"))) == ("wrong", [11])
    assert causes(review(last_else("0x00") + main.format(10))) == ("wrong", [11])
    assert review(last_else("0x00") + main.format(9)).verdict == "right"
    assert review(last_else("0x00")).verdict == "unsure"


def verilog(ports="input [3:0] n, output reg [6:0] seg", label="4'd{}", after="", nine="6F"):
    arms = "".join(f"    {label.format(d)}: seg = 7'h{e[2:]};\n" for d, e in enumerate(HEX[:9]))
    body = f"  always @* begin case (n)\n{arms}    default: seg = 7'h{nine};\n  endcase {after} end"
    return {"a.v": f"module m({ports});\n{body}\nendmodule\n"}


@pytest.mark.parametrize(
    ("code", "digits"),
    [
        (verilog(nine="6E"), [9]),
        (verilog("input [3:0] n, output reg [5:0] seg"), [2, 3, 4, 5, 6, 8, 9]),
        (verilog("input [2:0] n, output reg [6:0] seg"), [8, 9]),
        (verilog(label="{:04b}"), [2, 3, 4, 5, 6, 7, 8]),
        ({"a.v": verilog()["a.v"].replace("4'd8", "4'b1?00")}, [8]),
    ],
    ids=["default", "narrow output", "narrow input", "bare labels", "wild label"],
)
def test_verilog_is_read_as_its_simulator_reads_it(code, digits):
    report = review(code)
    assert (report.verdict, wrong(report)) == ("wrong", digits)


def test_an_inversion_after_the_case():
    (table,) = review(verilog(after="seg = ~seg;")).tables
    assert (table.verdict, table.active) == ("right", "low")


def vhdl(declarations="", body=""):
    return {
        "a.vhd": f"""library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
entity e is port (n : in std_logic_vector(3 downto 0); seg : out std_logic_vector(6 downto 0));
end e;
architecture a of e is {declarations}
begin {body}
end a;"""
    }


PATTERNS = [f'"{int(entry, 16):07b}"' for entry in HEX]


def test_a_dash_in_a_vhdl_choice_matches_nothing():
    choices = [f'"{digit:04b}"' for digit in range(10)]
    choices[8] = '"1--0"'
    arms = "".join(f"{p} when {choice},\n" for p, choice in zip(PATTERNS, choices, strict=True))
    report = review(vhdl(body=f'with n select seg <= {arms} "0000000" when others;'))
    assert (report.verdict, wrong(report)) == ("wrong", [8])


@pytest.mark.parametrize(("bounds", "digits"), [("0 to 9", []), ("9 downto 0", list(range(10)))])
def test_a_vhdl_array_is_filled_from_its_left_bound(bounds, digits):
    kind = f"type font is array ({bounds}) of std_logic_vector(6 downto 0);"
    table = f"{kind}\nconstant t : font := ({', '.join(PATTERNS)});"
    assert wrong(review(vhdl(table, "seg <= t(to_integer(unsigned(n)));"))) == digits


def test_a_word_that_vhdl_lacks_gives_a_verdict():
    code = "architecture a of e is begin\n  s <= xand y;\nend a;"
    assert review({"a.vhd": code}).verdict == "none"


def test_a_helper_is_followed_whatever_its_name():
    steps = "".join(f"  putAndWait({entry});\n" for entry in HEX)
    code = f"void putAndWait(byte b) {{ PORTD = b; delay(9); }}\nvoid loop() {{\n{steps}}}"
    assert [(table.verdict, table.checked) for table in review(code).tables] == [("right", "pins")]


def test_a_nine_with_no_bottom_bar_is_said_in_words():
    (table,) = review(sketch(f"byte t[] = {{{ENTRIES.replace('6F', '67')}}};")).tables
    assert table.verdict == "right"
    assert "`tailless-9` (the 9 has no bottom bar)" in wiring_in_words(table)


@pytest.mark.parametrize(
    ("sender", "why"),
    [
        ("", "no code that can be followed reads it"),
        ("void show(int n) { lcd7.put(t[n]); chip.put(t[n]); }", "line 2 hands it to `chip.put`"),
        (
            "void show(int n) { char b = t[n]; goto end; end: PORTD = b; }",
            "the code at line 2 is not modelled",
        ),
    ],
)
def test_the_first_line_says_how_far_the_check_went(sender, why):
    (table,) = review({"a.c": f"char t[] = {{{ENTRIES}}};\n{sender}"}).tables
    assert (table.verdict, table.as_json()["checked"]) == ("right", "table")
    assert f"The code that sends it was not followed: {why}" in heading_of(table)


def test_a_pin_that_is_no_output_among_those_that_are():
    code = sketch()["a.ino"].replace("s < 7; s++) pinMode", "s < 6; s++) pinMode")
    report = review({"a.ino": code})
    assert (causes(report), report.fixed) == (("wrong", [2]), sketch())


def test_a_count_that_goes_past_the_table():
    report = review({"a.ino": sketch()["a.ino"].replace("n < 10", "n < 11")})
    assert (causes(report), wrong(report), report.fixed) == (("wrong", [6]), [], sketch())


def test_the_selection_of_digits_is_said_not_to_be_checked():
    code = sketch(setup="digitalWrite(10, LOW); digitalWrite(11, HIGH);")
    assert "select the digits" in review(code).tables[0].notes[-1]


EQUATIONS = """module m(input A, B, C, D, output a, b, c, d, e, f, g);
  assign a = A | C | (B & D) | (~B & ~D);
  assign b = ~B | (~C & ~D) | (C & D);
  assign c = B | ~C | D;
  assign d = (~B & ~D) | (C & ~D) | (B & ~C & D) | (~B & C) | A;
  assign e = (~B & ~D) | (C & ~D);
  assign f = {};
  assign g = {};
endmodule"""
F, G = "A | (~C & ~D) | (B & ~C) | (B & ~D)", "A | (B & ~C) | (~B & C) | (C & ~D)"


def test_swapped_wires_change_the_places_of_two_equations():
    fixed = diagnose({0: "abcdeg", 2: "abdef"}, {"a.v": EQUATIONS.format(F, G)}).fixed
    assert fixed == {"a.v": EQUATIONS.format(G, F)}
    again = review(fixed)
    assert (again.verdict, again.tables[0].order, again.fixed) == ("right", "abcdegf", {})


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.c", "\n" * 60_000),
        ("", "\n" * 60_000),
        ("a.c", "/* " * 20_000),
        ("", "/* " * 20_000),
        ("a.py", "x = [1]\n" + "x = [x, x]\n" * 22),
    ],
    ids=range(5),
)
def test_odd_input_ends_in_a_verdict(name, code):
    assert review({name: code}).verdict == "none"
