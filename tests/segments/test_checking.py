import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import InputError
from rejilla.base.text import decode
from rejilla.segments import FONTS, check, corrected, review
from rejilla.segments.firmware.judging.faults import SIGNS
from tests.support import EXAMPLES, SAVED

FIRST = "0x3F,0x06,0x5B,0x4F,0x66,0x6D,0x7D,0x07,0x7F,0x6F"
STANDARD = FONTS["standard"]


def number(shape, order, active="high"):
    return int("".join("01"[(name in shape) == (active == "high")] for name in order), 2)


def named(value):
    return [name for name in "abcdefg" if value >> "abcdefg".index(name) & 1]


NUMBERS = {
    "hex": "0x{:02X}".format,
    "binary": "0b{:08b}".format,
    "arduino": "B{:08b}".format,
    "decimal": str,
    "dollar": "${:02x}".format,
    "suffix": "0{:02X}h".format,
    "verilog": "8'b{:09_b}".format,
    "verilog-hex": "8'h{:02x}".format,
    "vhdl": '"{:08b}"'.format,
    "levels": lambda value: "{" + ",".join(f"{value:08b}") + "}",
    "arduino-levels": lambda value: (
        "{" + ", ".join(("LOW", "HIGH")[int(b)] for b in f"{value:08b}") + "}"
    ),
}
NAMES = {
    "letters": lambda value: '"' + "".join(named(value)).upper() + '"',
    "macros": lambda value: "|".join(f"SEG_{name.upper()}" for name in named(value)),
    "shifts": lambda value: " | ".join(f"(1<<{name.upper()})" for name in named(value)),
    "tuples": lambda value: repr(tuple(named(value))),
}
# What stands before the entries, each entry, and what follows.
FRAMES = {
    "c": ("int pin = 13;\nbyte digits[10] = {\n", "  {v}, // {d}\n", "};\ndelay(1000);"),
    "switch": ("switch (n) {\n", "  case {d}: PORTB = {v}; break;\n", "  default: PORTB = 0; }"),
    "python": ("import time  # 1, 2, 3\nD = {\n", "    '{d}': {v},\n", "}\n"),
    "defines": ("/* 10 digits */\n", "#define DIGIT_{d} {v}\n", ""),
    "verilog": ("reg [7:0] seg;\ncase (n)\n", "  4'd{d}: seg = {v};\n", "endcase"),
    "vhdl": (
        "with n select seg <=\n",
        '  {v} when "{d:04b}", -- {d}\n',
        '  "11111111" when others;',
    ),
    "assembly": ("table: ; 10 entries\n", "  .db {v} ; {d}\n", "  ret"),
}
SPOKEN = {
    "c": "hex binary arduino decimal dollar suffix levels arduino-levels",
    "switch": "hex binary arduino decimal",
    "python": "hex binary decimal vhdl",
    "defines": "hex binary arduino decimal levels",
    "verilog": "verilog verilog-hex decimal",
    "vhdl": "vhdl",
    "assembly": "hex binary decimal dollar suffix",
}


def program(values, spell, frame):
    before, entry, after = FRAMES[frame]
    return before + "".join(entry.format(d=d, v=spell(v)) for d, v in enumerate(values)) + after


@settings(max_examples=500)
@given(
    st.permutations("abcdefg.").map("".join),
    st.sampled_from(["high", "low"]),
    st.sampled_from(list(FONTS)),
    st.sampled_from([(notation, frame) for frame in FRAMES for notation in SPOKEN[frame].split()]),
    st.none() | st.tuples(st.integers(0, 9), st.sets(st.sampled_from("abcdefg"), min_size=1)),
)
def test_any_table_is_recovered_or_is_among_the_ties(order, active, font, style, spoil):
    spell, frame = NUMBERS[style[0]], style[1]
    shapes = list(FONTS[font])
    if spoil:
        shapes[spoil[0]] = "".join(sorted(set(shapes[spoil[0]]) ^ spoil[1]))
    values = [number(shape, order, active) for shape in shapes]
    code = program(values, spell, frame)

    (table,) = check(code)

    # A spoiled 6, 7 or 9 can be that digit in another font, or be put right in either.
    wrong = [spoil[0]] if spoil and tuple(shapes) not in FONTS.values() else []
    explanations = {
        (each.order, each.active): [entry.digit for entry in each.wrong]
        for each in (table, *table.ties)
    }
    if spoil and spoil[0] == 0 and shapes[0] in SIGNS and not table.wrong:
        assert table.verdict == "unsure"  # A lift may show P for its floor 0.
    elif (order.lstrip("."), active) in explanations:
        assert explanations[order.lstrip("."), active] == wrong
    else:  # The spoiled table is simpler under another wiring.
        assert wrong
        assert not table.wrong or table.order.strip(".") in ("gfedcba", "abcdefg")
    for entry in table.wrong:
        assert (entry.found, entry.written) == (values[entry.digit], spell(entry.found))
        assert entry.corrected.lower() == spell(entry.expected).lower()
    assert check(corrected(code))[0].wrong == ()


@pytest.mark.parametrize("notation", [*NUMBERS, *NAMES])
def test_a_wrong_entry_is_corrected_in_its_own_notation(notation):
    spell, values = (NUMBERS | NAMES)[notation], [number(shape, "gfedcba") for shape in STANDARD]
    frame = {"verilog": "verilog", "verilog-hex": "verilog", "tuples": "python"}.get(notation, "c")
    spoiled = program([*values[:6], 0x75, *values[7:]], spell, frame)
    assert corrected(spoiled) == program(values, spell, frame)


@pytest.mark.parametrize(
    ("spell", "order", "active"),
    [
        (lambda shape: f"7'b{number(shape, 'gfedcba', 'low'):08_b}", "gfedcba", "low"),
        (lambda shape: f"7'h{number(shape, 'gfedcba', 'low'):02x}", "gfedcba", "low"),
        (lambda shape: f'"{number(shape, "abcdefg", "low"):07b}"', "abcdefg", "low"),
        (lambda shape: "{" + ",".join(f"{number(shape, 'abcdefg'):07b}") + "}", "abcdefg", "high"),
        (lambda shape: f"~0x{number(shape, 'gfedcba'):02X}", "gfedcba", "low"),
        (lambda shape: hex(number(shape, "dcgb.efa")), "dcgb.efa", "high"),
    ],
)
def test_other_widths_and_orders(spell, order, active):
    (table,) = check(", ".join(map(spell, STANDARD)))
    assert (table.order, table.active, table.wrong, table.ties) == (order, active, (), ())


@pytest.mark.parametrize(
    ("code", "order", "active", "font"),
    [
        (FIRST, "gfedcba", "high", "standard"),
        ("0xC0,0xF9,0xA4,0xB0,0x99,0x92,0x82,0xF8,0x80,0x90", "gfedcba", "low", "standard"),
        ("0xFC,0x60,0xDA,0xF2,0x66,0xB6,0xBE,0xE0,0xFE,0xF6", "abcdefg.", "high", "standard"),
        (FIRST.replace("7D", "7C").replace("6F", "67"), "gfedcba", "high", "tailless"),
        (FIRST.replace("07", "27"), "gfedcba", "high", "hooked"),
        (FIRST + ",0x77,0x7C,0x39,0x5E,0x79,0x71", "gfedcba", "high", "standard"),
        (
            "0,0x86,0x22,0x7E,0x6D,0xD2,0x46,0x20,0x29,0x0B,0x21,0x70,0x10,0x40,0x80,0x52,"
            f"{FIRST},0x09,0x0D,0x61,0x48,0x43,0xD3,0x5F,0x77",
            "gfedcba",
            "high",
            "standard",
        ),
        ("b'" + FIRST.replace("0x", "\\x").replace(",", "") + "'", "gfedcba", "high", "standard"),
        (FIRST.replace("0x", "").replace(",", " "), "gfedcba", "high", "standard"),
    ],
    ids=range(9),
)
def test_right_tables(code, order, active, font):
    (table,) = check(code)
    assert table[1:5] == (order, active, font, ())


@pytest.mark.parametrize(
    "entry",
    [
        "int N{d}[7] = {{{levels}}};",
        "int {name}[7] = {{{levels}}};",
        "if (n == {d}) P1 = {value};",
        "void {name}() {{ {writes} }}",
    ],
)
def test_layouts_of_real_firmware(entry):
    names, lines = (
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
        [],
    )
    for d, shape in enumerate([*STANDARD[:4], "bcf", *STANDARD[5:]]):
        value = number(shape, "abcdefg")
        writes = (f"digitalWrite({s}, {'HIGH' if s in shape else 'LOW'});" for s in "abcdefg")
        levels = ",".join(f"{value:07b}")
        lines.append(
            entry.format(d=d, name=names[d], value=value, levels=levels, writes=" ".join(writes))
        )
    (table,) = check("\n".join(lines))
    assert (table.order, [(w.digit, w.missing, w.line) for w in table.wrong]) == (
        "abcdefg",
        [(4, "g", 5)],
    )


@pytest.mark.parametrize("saved", SAVED)
def test_a_saved_program(saved):
    code = (EXAMPLES / "firmware.c").read_text() + "// dígitos\n"
    ((entry,),) = (table.wrong for table in check(decode(SAVED[saved](code)).text))
    assert entry._replace(line=0) == (6, 0x75, 0x7D, 0, "0x75", "0x7D", "d", "")


def test_a_wrong_hexadecimal_letter():
    (entry,) = check(FIRST + ",0x77,0x7C,0x39,0x5E,0x7F,0x71")[0].wrong
    assert entry[:3] == (14, 0x7F, 0x79)


def test_several_tables_are_each_checked():
    tables = check(f"a = [{FIRST}]\n\nb = [{FIRST.replace('5B', '5F')}]")
    assert [(table.line, len(table.wrong)) for table in tables] == [(1, 0), (3, 1)]


def test_a_stated_wiring_overrules_inference():
    (table,) = check(FIRST, order="fgedcba", active="high")
    assert [entry.digit for entry in table.wrong] == [0, 2, 3]
    assert len(check(FIRST, active="low")[0].wrong) == 10


@pytest.mark.parametrize("seed", range(20))
def test_other_numbers_are_no_table(seed):
    numbers = [Random(seed).sample(range(256), 200), range(seed, seed + 10), []][seed % 3]
    with pytest.raises(InputError, match="no digit table was found"):
        check(f"// {FIRST}\nint x[] = {{{', '.join(map(str, numbers))}}};")


def test_the_code_is_never_run():
    assert not check(f"open('ran', 'w')\nDIGITS = [{FIRST}]")[0].wrong
    assert not Path("ran").exists()


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 150),
            st.sampled_from([*"'\"{}[]()|~,;:#\n0x", "", "9" * 40, "/*", "SEG_A|SEG_B"]),
        )
    )
)
def test_mangled_code_gives_a_table_or_a_message(edits):
    pieces = re.findall(r"\w+|\W", (EXAMPLES / "firmware.c").read_text())
    for place, piece in edits:
        pieces[place] = piece
    try:
        code = corrected("".join(pieces))
    except InputError as error:
        cause = error.cause
    else:
        cause = None
        assert review(code).tables
    assert cause is None or cause.startswith("no digit table")
