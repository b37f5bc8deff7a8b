"""Which circuits a text gives, and what they show."""

import re
import time
from pathlib import Path
from random import Random

import pytest

from rejilla.segments.firmware import program as p
from rejilla.segments.firmware.numbers import Int
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.running.values import Cell
from rejilla.segments.firmware.source import Edit, Span
from tests.segments.hardware.bench import FONT, Bench, lowered, shown

SAMPLES = Path(__file__).parent.parent / "firmware"
INVERTED = [each.translate(str.maketrans("01", "10")) for each in FONT]
JUNK, UNKNOWN = "x" * 7, "?" * 7


def rows(form, between="\n"):
    return between.join(form.format(d=d, v=v) for d, v in enumerate(FONT))


def case(sign="=", label="4'd{d}", keyword="case", target="seg"):
    arms = rows(label + ": " + target + " " + sign + " 7'b{v};")
    return f"{keyword} (n)\n{arms}\nendcase\n"


def module(body, ports="input [3:0] n, output reg [6:0] seg", name="m"):
    return f"module {name}({ports});\n{body}\nendmodule\n"


def entity(body, head="", ports="n: in std_logic_vector(3 downto 0)", seg="6 downto 0", name="m"):
    return f"""library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
        entity {name} is port ({ports}; seg: out std_logic_vector({seg})); end;
        architecture a of {name} is {head} begin {body} end;\n"""


DECODER = module(f"always @* {case()}", name="decoder")
WHENS = rows('when "{d:04b}" => seg <= "{v}";')
CASE = f"case n is {WHENS} when others => null; end case;"
SELECT = "with n select seg <= " + rows('"{v}" when "{d:04b}",') + ' "0000000" when others;'
ENTRIES = "(" + rows('"{v}"', ", ") + ")"
LOOK_UP = "seg <= t(to_integer(unsigned(n)));"
PACKED = "{" + ", ".join(f"7'b{each}" for each in FONT[::-1]) + "}"
CLOCKED = "input clk, rst_n, en, input [3:0] n, output reg [6:0] seg"


def rom(bounds):
    return (
        f"type r is array ({bounds}) of std_logic_vector(6 downto 0); constant T: r := {ENTRIES};"
    )


def gates():
    """One gate for each digit, and one for each segment."""
    text = "not (nA, A), (nB, B), (nC, C), (nD, D);\n"
    for d in range(10):
        inputs = ", ".join(
            "n" * (bit == "0") + x for bit, x in zip(f"{d:04b}", "ABCD", strict=True)
        )
        text += f"and g{d}(is{d}, {inputs});\n"
    lit = (", ".join(f"is{d}" for d in range(10) if FONT[d][n] == "1") for n in range(7))
    return "".join(f"or (seg[{6 - n}], {each});\n" for n, each in enumerate(lit)), text


VERILOG = {
    "plain": (DECODER, FONT),
    "narrow output": (DECODER.replace("[6:0]", "[5:0]"), [each[1:] for each in FONT]),
    "output with no range": (DECODER.replace("[6:0]", ""), [each[6] for each in FONT]),
    "narrow input": (DECODER.replace("[3:0]", "[2:0]"), FONT[:8] + FONT[:2]),
    "narrow copy": (
        module(f"wire [2:0] n = d; always @* {case()}", "input [3:0] d, output reg [6:0] seg"),
        FONT[:8] + FONT[:2],
    ),
    "decimal labels latch": (
        module("always @* " + case(label="{d:04b}")),
        FONT[:1] + FONT[1:2] * 9,
    ),
    "? in case": (DECODER.replace("4'd0", "4'b000?"), [JUNK, *FONT[1:]]),
    "? in casez": (
        DECODER.replace("4'd0", "4'b000?").replace(" case", " casez"),
        FONT[:1] * 2 + FONT[2:],
    ),
    "inverted after": (module(f"always @(n) begin {case()} seg = ~seg; end"), INVERTED),
    "inverted late": (module(f"always @(n) begin {case()} seg <= ~seg; end"), INVERTED),
    "all late": (module(f"always @(n) begin {case('<=')} seg <= ~seg; end"), [JUNK] * 10),
    "never at rest": (
        module(
            f"initial seg = 0; always @(posedge clk) begin {case('<=')} seg <= ~seg; end", CLOCKED
        ),
        [UNKNOWN] * 10,
    ),
    "never woken": (module(f"always @(en) {case()}", CLOCKED), [UNKNOWN] * 10),
    "two drivers": (module(f"always @* {case()} assign seg[0] = n[0];"), [UNKNOWN] * 10),
    "delays": (module("always @* " + case().replace(": ", ": #1 ")), FONT),
    "old ports": (
        f"module m(n, seg); input [3:0] n; output seg; reg [6:0] seg; always @* {case()} endmodule",
        FONT,
    ),
    "SystemVerilog": (
        module(
            "always_comb " + case(keyword="unique case"),
            "input logic [3:0] n, output logic [6:0] seg",
        ),
        FONT,
    ),
    "pipeline": (
        module(
            "reg [6:0] a, b; always @(posedge clk) b <= a; always @(posedge clk or negedge rst_n)"
            f" if (!rst_n) a <= 0; else if (en) begin {case('<=', target='a')} seg <= b; end",
            CLOCKED,
        ),
        FONT,
    ),
    "loaded at reset": (
        module(
            "reg [6:0] t [0:9]; always @(posedge clk) if (!rst_n) begin "
            + rows("t[{d}] <= 7'b{v};")
            + " end else seg <= t[n];",
            CLOCKED,
        ),
        FONT,
    ),
    "counter": (
        module(
            f"reg [3:0] n = 0; always @(posedge clk) begin n = n + 1; {case()} end",
            "input clk, output reg [6:0] seg",
        ),
        FONT,
    ),
    "computed subject": (
        module(
            "always @* " + case().replace("(n)", "(v / 10)"), "input [7:0] v, output reg [6:0] seg"
        ),
        FONT,
    ),
    "ROM": (
        module(
            "reg [6:0] t [9:0]; initial begin "
            + rows("t[{d}] = 7'b{v};")
            + " end assign seg = t[n];"
        ),
        FONT,
    ),
    "ROM off by one": (
        module(
            "localparam logic [6:0] T [10] = '{"
            + rows("7'b{v}", ", ")
            + "}; assign seg = T[n + 1];"
        ),
        [*FONT[1:], JUNK],
    ),
    "ROM from a file": (
        module('reg [6:0] t [0:9]; initial $readmemb("t", t); assign seg = t[n];'),
        [UNKNOWN] * 10,
    ),
    "long constant": (module(f"localparam T = {PACKED}; assign seg = T[n * 7 +: 7];"), FONT),
    "packed table": (module(f"localparam logic [9:0][6:0] T = {PACKED}; assign seg = T[n];"), FONT),
    "function": (
        module(
            f"assign seg = ~f(n); function [6:0] f; input [3:0] n; {case(target='f')} endfunction"
        ),
        INVERTED,
    ),
    "macros": (
        "`timescale 1ns/1ps\n`define ANODE\n`define NOT(x) ~x\n"
        + module(
            f"reg [6:0] s; always @* {case(target='s')}"
            "`ifdef ANODE assign seg = `NOT(s); `else assign seg = s; `endif"
        ),
        INVERTED,
    ),
    "gates": (module("".join(gates()[::-1]), "input A, B, C, D, output [6:0] seg"), FONT),
    "gates, lowest first": (
        module("".join(gates()[::-1]), "input D, C, B, A, output [6:0] seg"),
        FONT,
    ),
    "joined target": (
        module(
            "always @* " + case(target="{{a, b, c, d, e, f, g}}"),
            "input [3:0] n, output reg a, b, c, d, e, f, g",
        ),
        FONT,
    ),
    "rising range": (
        module(f"reg [0:6] s; always @* {case(target='s')} assign seg = {{s[6], s[0:5]}};"),
        [each[6] + each[:6] for each in FONT],
    ),
    "loop": (
        module(
            f"integer i; always @* begin {case()} for (i = 0; i < 7; i = i + 1) seg[i] = 0; end"
        ),
        [UNKNOWN] * 10,
    ),
    "task": (
        module(f"task flip; seg = ~seg; endtask always @* begin {case()} flip; end"),
        [UNKNOWN] * 10,
    ),
    "missing constant": (
        DECODER.replace(f"7'b{FONT[3]}", "THREE"),
        [*FONT[:3], UNKNOWN, *FONT[4:]],
    ),
    "pasted case": (case(), FONT),
    "pasted case, declared": ("reg [6:0] seg;\n" + case(), FONT),
    "pasted arms": (rows("{d}: seg = 7'b{v};"), FONT),
    "pasted always": (f"always @(posedge c) if (reset) seg <= 0; else {case('<=')}", FONT),
    "pasted chain": ("assign seg = " + rows("n == {d} ? 7'b{v} :") + " 0;", FONT),
    "pasted name": (case().replace(f"7'b{FONT[3]}", "THREE"), [*FONT[:3], UNKNOWN, *FONT[4:]]),
}
VHDL = {
    "select": (entity(SELECT), FONT),
    "capitals": (entity(SELECT.upper()), FONT),
    "dashes": (entity(SELECT.replace('"1000"', '"1--0"')), [*FONT[:8], "0" * 7, FONT[9]]),
    "short pattern": (entity(SELECT.replace(FONT[1], "011000")), [FONT[0], UNKNOWN, *FONT[2:]]),
    "conditions": (
        entity("seg <= " + rows('"{v}" when n = x"{d}" else') + " (others => '0');"),
        FONT,
    ),
    "rising ROM": (entity(LOOK_UP, rom("0 to 9")), FONT),
    "falling ROM": (entity(LOOK_UP, rom("9 downto 0")), FONT[::-1]),
    "open ROM": (entity(LOOK_UP, rom("natural range <>")), FONT),
    "Synopsys": (
        entity("seg <= not t(conv_integer(n));", rom("0 to 9")).replace(
            "numeric_std", "std_logic_unsigned"
        ),
        INVERTED,
    ),
    "narrow integer": (
        entity("seg <= t(n);", rom("0 to 9"), "n: integer range 0 to 7"),
        FONT[:8] + FONT[:2],
    ),
    "variable": (
        entity(
            "process (n) variable v: std_logic_vector(0 to 6); begin "
            + CASE.replace("seg <=", "v :=")
            + " v := not v; seg <= v; end process;"
        ),
        INVERTED,
    ),
    "signal": (entity(f"process (n) begin {CASE} seg <= not seg; end process;"), [JUNK] * 10),
    "clocked": (
        entity(
            "process (clk, reset) begin if reset = '1' then seg <= (others => '0');"
            f" elsif clk'event and clk = '1' then {CASE} end if; end process;",
            ports="clk, reset: in std_logic; n: in std_logic_vector(3 downto 0)",
        ),
        FONT,
    ),
    "function in a package": (
        "package body k is function f(n: std_logic_vector) return std_logic_vector is begin "
        + CASE.replace("seg <=", "return")
        + " end; end;"
        + entity("seg <= f(n);"),
        FONT,
    ),
    "alias": (
        entity(f"process (n) begin {CASE} g <= '0'; end process;", "alias g: std_logic is seg(0);"),
        [UNKNOWN] * 10,
    ),
    "pasted select": (SELECT, FONT),
    "pasted case": (CASE, FONT),
    "pasted arms": (WHENS, FONT),
    "pasted process": (f"process (n) begin {CASE} end process;", FONT),
    "pasted table": (f"{rom('0 to 9')} begin {LOOK_UP}", FONT),
}
CASES = {f"{name}.v": each for name, each in VERILOG.items()}
CASES |= {f"{name}.vhd": each for name, each in VHDL.items()}


@pytest.mark.parametrize("name", CASES)
def test_some_namesake_shows_it(name):
    text, expected = CASES[name]
    program, reading = lowered({name: text})
    assert reading.errors == 0
    assert len({each.name for each in program.circuits}) == 1
    assert expected in [shown(program, each) for each in program.circuits]


@pytest.mark.parametrize("name", ["equations.v", "equations.vhd"])
def test_each_bit_has_its_own_writer(name):
    program, reading = lowered({name: (SAMPLES / name).read_text()})
    bench = Bench(program)
    bench.run(program.circuits[0], 6)
    cells = bench.cells[p.OUTPUT]
    writer = cells["d"].source if "d" in cells else cells["seg"].bit_sources[3]
    assert re.match(r"(seg\[3\] =|d <=) w", reading.source[writer.at])


def test_a_late_assignment_is_the_writer():
    program, reading = lowered({"a.v": module(f"always @(posedge clk) {case('<=')}", CLOCKED)})
    bench = Bench(program)
    bench.run(program.circuits[0], 4)
    assert reading.source[bench.cells[p.OUTPUT]["seg"].source.at] == f"seg <= 7'b{FONT[4]}"
    assert reading.source[program.circuits[0].at] == case("<=").strip()
    ran = {reading.source[each.at] for each in bench.machine.seen}
    assert {f"7'b{FONT[4]}", "4'd4", "output reg [6:0] seg", "input [3:0] n"} <= ran


def test_an_edit_is_lowered_in_place():
    start = DECODER.index(FONT[2])
    program, _ = lowered({"a.v": DECODER}, [Edit(Span(start, start + 7), "1")])
    assert shown(program, program.circuits[0]) == [*FONT[:2], "0000001", *FONT[3:]]


def test_a_lost_equation_is_an_undefined_output():
    text = re.sub(r" c <= .*", "", (SAMPLES / "equations.vhd").read_text())
    program, _ = lowered({"a.vhd": text})
    assert shown(program, program.circuits[0], [8]) == ["11x1111"]


PROJECTS = {
    "v": (
        module(
            "parameter LOW = 0; reg [6:0] s;"
            f"always @* {case(target='s')} assign seg = LOW ? ~s : s;",
            name="decoder",
        ),
        module("decoder #(.LOW(1)) u(v[7:4], seg);", "input [7:0] v, output [6:0] seg", "top"),
        "module bench; reg [3:0] n; wire [6:0] s; decoder u(.n(n), .seg(s)); endmodule",
    ),
    "vhd": (
        entity(SELECT, name="decoder"),
        entity(
            "u: entity work.decoder port map (n => v(7 downto 4), seg => s); seg <= not s;",
            "signal s: std_logic_vector(6 downto 0);",
            "v: in std_logic_vector(7 downto 0)",
            name="top",
        ),
        "entity bench is end; architecture a of bench is begin u: decoder port map (n, s); end;",
    ),
}


@pytest.mark.parametrize("suffix", PROJECTS)
def test_an_instance_is_followed_to_the_top(suffix):
    program, _ = lowered({f"{n}.{suffix}": text for n, text in enumerate(PROJECTS[suffix])})
    found = {each.name: shown(program, each) for each in program.circuits}
    assert found == {"decoder.n": FONT, "top.u.n": INVERTED}


def test_the_top_declares_tables_and_functions():
    function = f"function [6:0] f(input [3:0] n); {case(target='f')} endfunction"
    filled = " reg [6:0] t [0:9]; initial begin " + rows("t[{d}] = 7'b{v};") + " end"
    for name, text in [("a.v", function + filled), ("a.vhd", rom("0 to 9"))]:
        machine = Bench(lowered({name: text}).program).machine
        found = {key: cell.value for key, cell in machine.globals.cells.items()}
        assert [f"{each.value:07b}" for each in found["t"].values] == FONT
        if name == "a.v":
            assert machine.call(found["f"], [Cell(Int(2))], machine.program.top).value == 109


def test_a_narrow_multiplexer_is_no_subject():
    body = "always @* case (n) 0: seg = a; 1: seg = b; 2: seg = 0; 3: seg = 1; endcase"
    text = module(body, "input [1:0] n, input [6:0] a, b, output reg [6:0] seg")
    assert lowered({"a.v": text}).program.circuits == ()


def test_a_syntax_error_is_marked():
    text = (SAMPLES / "equations.vhd").read_text().replace("(x and z)", "(xand z)")
    program, reading = lowered({"a.vhd": text})
    broken = [each for each in program.nodes if isinstance(each, p.Unread) and each.broken]
    assert reading.errors > 0
    assert {reading.source.line_of(each.at) for each in broken} == {9}


def mangled(text, chance):
    tokens = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(tokens))
        new = chance.choice(["", chance.choice(tokens), chance.choice(tokens), "0", "99999999"])
        tokens[place : place + chance.choice([0, 1, 1, 5])] = [new]
    return "".join(tokens)


def test_mangled_code_never_raises():
    chance, ran = Random(0), 0
    texts = [(name, text) for name, (text, _) in CASES.items()]
    texts += [(f"a.{suffix}", "".join(some)) for suffix, some in PROJECTS.items()]
    for name, text in texts * 8:
        program, _ = lowered({name: mangled(text, chance)})
        for circuit in program.circuits[:1]:
            try:
                ran += bool(shown(program, circuit, [3]))
            except StopError:
                continue
    assert ran > len(texts)


@pytest.mark.parametrize(
    "text",
    [
        module("assign seg = " + "(" * 3000 + "n" + ")" * 3000 + " + 1" * 3000 + ";"),
        module("m a(n, seg), b(n, seg), c(n, seg);"),
        module("wire w0 = n;" + "".join(f"wire w{n + 1} = w{n};" for n in range(3000))),
        module("reg [999999999:0] t [0:999999999]; assign seg = {99999999{n}} + t[n];"),
        module("function f(input n); f = f(n) + f(n); endfunction assign seg = f(n);"),
        module("assign seg = " + "^{n, " * 40 + "n" + "}" * 40 + ";"),
        module("assign seg = " + "{2{" * 40 + "n" + "}}" * 40 + ";"),
    ],
    ids=["deep", "own instance", "long", "huge", "recursive", "parities", "copies"],
)
def test_runaway_code_ends_quickly(text):
    start = time.thread_time()
    lowered({"a.v": text})
    assert time.thread_time() - start < 6
