"""What the run of a whole program adds to a verdict, and what it must not."""

import pytest

from rejilla.segments import FONTS, review
from tests.segments.test_pins import ENTRIES, HEX, SPOILT, sketch, wrong

TABLE = f"const byte t[] = {{{ENTRIES}}};\n"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "a.ino",
            TABLE + "int n; void setup() { DDRD = 255; }\n"
            "void loop() { PORTD = t[n / 1000]; delay(4); PORTD = t[n % 10]; delay(4);\n"
            "  n++; if (n > LAST) n = 0; }",
        ),
        (
            "a.py",
            f"from machine import Pin\nimport time\nt = [{ENTRIES}]\n"
            "pins = [Pin(n, Pin.OUT) for n in range(7)]\n"
            "def show(d):\n  for s in range(7): pins[s].value(t[d] >> s & 1)\n  time.sleep(1)\n"
            "last = LAST\nend = last + 1\n"
            "for n in range(end):\n  show(n // 1000)\n  show(n % 10)\n",
        ),
    ],
    ids=["a variable", "a range"],
)
def test_the_end_of_a_long_count(name, code):
    assert review({name: code.replace("LAST", "9999")}).verdict == "right"
    (table,) = review({name: code.replace("LAST", "10000")}).tables
    assert "late in its count" in table.warnings[0]


def test_a_seed_does_not_hide_another_sensor():
    code = TABLE + (
        "int n; void setup() { DDRD = 255; n = analogRead(A1) / 2; randomSeed(analogRead(A0)); }\n"
        "void loop() { PORTD = t[n]; delay(9); }"
    )
    assert review({"a.ino": code}).verdict == "unsure"


def test_a_table_in_a_branch_that_is_never_taken_is_only_named():
    count = "for (int n = 0; n < 10; n++) {{ for (int s = 0; s < 7; s++)\n"
    count += "digitalWrite(2 + s, {}[n] >> s & 1); delay(9); }}"
    code = (
        f"{TABLE}byte u[] = {{{SPOILT}}};\n"
        "void setup() { for (int s = 0; s < 7; s++) pinMode(2 + s, OUTPUT); }\n"
        f"void loop() {{ if (OTHER) {count.format('u')} else {count.format('t')} }}"
    )
    report = review({"a.ino": code.replace("OTHER", "false")})
    assert (report.verdict, "line 2 looks like digits" in report.notes[0]) == ("right", True)
    assert wrong(review({"a.ino": code.replace("OTHER", "digitalRead(12)")})) == [6]


def test_a_shared_table_gets_the_worst_of_its_verdicts():
    right = sketch('#include "../font.h"')["a.ino"]
    files = {"font.h": TABLE, "a/a.ino": right, "b/b.ino": right.replace("pinMode", "min")}
    assert review(files).verdict == "unsure"


@pytest.mark.parametrize(("shown", "first"), [("n % 8", 8), ("n % 6", 6), ("min(n, 5)", 6)])
def test_a_caller_that_shows_something_else_is_noted(shown, first):
    code = sketch()["a.ino"] + f"void other(int n) {{ show({shown}); }}"
    (table,) = review({"a.ino": code}).tables
    assert table.verdict == "right"
    assert table.notes[0].startswith(f"Line 7: as for {first}, this code shows something else")


def test_the_result_of_a_decoder_is_followed_to_the_pins():
    code = TABLE + (
        "byte shape(byte n) { return t[n]; }\n"
        "byte n; int main() { DDRD = 255; for (;;) { PORTD = shape(n) & MASK; wait(); } }"
    )
    (table,) = review({"a.c": code.replace("MASK", "0x7F")}).tables
    assert (table.verdict, table.checked) == ("right", "pins")
    assert [cause.line for cause in review({"a.c": code.replace("MASK", "0x7E")}).causes] == [3]


def test_a_case_that_has_nothing_to_put_out():
    def case(digit):
        dark = [n for n, s in enumerate("abcdefg") if s not in FONTS["standard"][digit]]
        return f"case {digit}: {''.join(f'on[{n}] = false; ' for n in dark)}break;\n"

    start = "void f(int n) { bool on[7] = {1, 1, 1, 1, 1, 1, 1}; switch (n) {\n"
    assert (
        review({"a.cpp": f"{start}{''.join(map(case, range(10)))}}} send(on); }}"}).verdict
        == "right"
    )


def test_a_base_class_gets_its_pins():
    code = TABLE + (
        "class Digit { public: int first; Digit(int pin) { first = pin; }\n"
        "  void show(int n) { for (int s = 0; s < 7; s++) "
        "digitalWrite(first + s, t[n] >> s & 1); } };\n"
        "class Counter : public Digit { public: Counter(int pin) : Digit(pin) {} };\n"
        "Counter counter(3);\n"
        "void setup() { for (int pin = 2; pin < 9; pin++) pinMode(pin, OUTPUT); }\n"
        "void loop() { for (int n = 0; n < 10; n++) { counter.show(n); delay(9); } }"
    )
    assert review({"a.ino": code}).verdict == "wrong"
    assert review({"a.ino": code.replace("counter(3)", "counter(2)")}).verdict == "right"


@pytest.mark.parametrize(("first", "lines"), [(4, []), (5, [3])])
def test_an_avr_fills_a_line_of_bytes_up_to_a_word(first, lines):
    rows = (", ".join(some) for some in (HEX[:first], HEX[first:]))
    report = review({"a.asm": "  lpm r16, Z\nfont:\n" + "".join(f"  .db {row}\n" for row in rows)})
    assert (bool(report.tables), [cause.line for cause in report.causes]) == (True, lines)


@pytest.mark.parametrize(("test", "verdict"), [("++laps > 30000", "unsure"), ("laps > 0", "wrong")])
def test_digits_that_a_run_does_not_come_to(test, verdict):
    code = sketch()["a.ino"].replace("void loop() {", f"int laps; void loop() {{ if ({test})")
    assert review({"a.ino": code}).verdict == verdict


@pytest.mark.parametrize(
    ("name", "verdict"), [("monotonic", "right"), ("ticks_us", "right"), ("output", "unsure")]
)
def test_the_names_that_time_has(name, verdict):
    code = (
        f"from machine import Pin\nimport time\nt = [{ENTRIES}]\n"
        "pins = [Pin(n, Pin.OUT) for n in range(7)]\n"
        "for n in range(10):\n  for s in range(7): pins[s].value(t[n] >> s & 1)\n"
        f"  time.sleep(1)\n  time.{name}()\n"
    )
    assert review({"a.py": code}).verdict == verdict


def test_a_digit_that_is_spoilt_into_another_is_not_a_callers_choice():
    code = TABLE + (
        "void show(int n) { PORTD = t[n]; }\n"
        "void bold(int n) { show(n); PORTD |= 1; }\n"
        "void setup() { DDRD = 255; }\n"
        "void loop() { for (int n = 0; n < 10; n++) { bold(n); delay(9); } }"
    )
    assert wrong(review({"a.ino": code})) == [1, 4]


def test_a_constant_is_not_asked_for_digits():
    code = TABLE + (
        "const int PAUSE = 500; void setup() { DDRD = 255; }\n"
        "void loop() { int n = random(10); PORTD = t[INDEX]; delay(PAUSE); }"
    )
    assert review({"a.ino": code.replace("INDEX", "n")}).verdict == "right"
    assert review({"a.ino": code.replace("INDEX", "PAUSE")}).verdict != "right"


def test_a_set_up_that_never_ends():
    code = sketch()["a.ino"].replace("s++) pinMode", "other++) pinMode")
    (table,) = review({"a.ino": f"int other;\n{code}"}).tables
    assert "never to leave this loop" in table.warnings[0]


def test_an_ask_for_a_pin_makes_no_clash():
    code = TABLE + (
        "void send(int data, int n) { shiftOut(data, 4, MSBFIRST, t[n]); }\n"
        "void setup() { pinMode(3, OUTPUT); pinMode(4, OUTPUT); }\n"
        "void loop() { for (int n = 0; n < 10; n++) { send(3, n); delay(9); } }"
    )
    assert review({"a.ino": code}).verdict == "right"


def test_code_that_the_run_cannot_follow_is_named():
    code = sketch()["a.ino"].replace("void loop() {", "void loop() { goto on; on:")
    (table,) = review({"a.ino": code}).tables
    assert table.notes[0].startswith("Line 6: this code is not followed")
