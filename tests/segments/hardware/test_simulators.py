"""Seeded random designs give what iverilog and ghdl give."""

import subprocess
from random import Random

import pytest

from tests.segments.hardware.bench import Bench, lowered
from tests.support import need

UNITS, OUTPUTS = 30, 6
ASKED = [*range(16), 9, 3, 12, 0]  # A second round shows what latches keep.


def compare(texts, printed):
    """Each known bit is the simulator's, and so is each undefined one that rests on no guess."""
    rows, known, total = iter(printed.lower().split()), 0, 0
    for name, text in texts.items():
        program, reading = lowered({name: text})
        assert not reading.errors, text
        circuit, bench = next(c for c in program.circuits if c.name.endswith(".n")), Bench(program)
        guessed = False
        for digit in ASKED:
            outputs = bench.run(circuit, digit)
            guessed |= bool(bench.machine.guesses)
            for port in range(OUTPUTS):
                theirs = next(rows).translate(str.maketrans("zu-", "xxx"))
                ours = outputs.get(f"o{port}", "") if not guessed else "?" * len(theirs)
                pairs = [(a, b) for a, b in zip(ours, theirs, strict=bool(ours)) if a != "?"]
                assert all(a == b for a, b in pairs), f"{digit} o{port}: {ours} {theirs}\n{text}"
                known, total = known + len(pairs), total + len(ours)
    assert total > UNITS * len(ASKED) * 10
    assert known > 0.95 * total


def simulate(folder, *commands):
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class VerilogWriter(Random):
    def literal(self):
        width, sign = self.randint(1, 9), self.choice(["", "", "s"])
        value = self.getrandbits(width)
        spelled = [f"b{value:b}", f"h{value:x}", f"d{value}", f"o{value:o}"]
        return f"{width}'{sign}{self.choice(spelled)}"

    def sized(self):
        names = ["n", "a", "r", "s", "n[2:1]", "r[1:4]", "a[n[1:0]]", "r[n[1:0]+:2]", "a[5-:3]"]
        return self.choice([*names, "P", "n[3]", "r[0]", "f(n)", self.literal()])

    def expression(self, depth=3):
        if not depth:
            return self.choice([self.sized(), self.sized(), self.sized(), str(self.randint(0, 20))])
        a, b, c = (self.expression(self.randrange(depth)) for _ in range(3))
        signs = "+ - * & | ^ ~^ == != < <= > >= && || ===".split()  # noqa: SIM905
        return self.choice(
            [
                *(f"({a} {sign} {b})" for sign in self.sample(signs, 6)),
                f"{a} {self.choice(signs)} {b} {self.choice(signs)} {c}",
                f"({a} {self.choice(['<<', '>>', '>>>'])} n[1:0])",
                f"(({a}) {self.choice('/%')} {self.randint(1, 9)})",
                f"({self.choice(['~', '-', '!', '&', '|', '^', '~&', '~|', '~^'])}({a}))",
                f"({a} ? {b} : {c})",
                f"{{{self.sized()}, {self.sized()} + {self.sized()}}}",
                f"{{2{{{self.sized()}}}}}",
                f"${self.choice(['signed', 'unsigned'])}({a})",
            ]
        )

    def label(self):
        wild = "".join(self.choices("000111?xz", k=self.choice([3, 4, 4, 5])))
        plain = [str(self.randrange(16)), f"{self.randrange(4):04b}", self.literal()]
        return self.choice([*plain, f"{len(wild)}'b{wild}"])

    def case(self, target):
        keyword, sign = self.choice(["case", "casez", "casex"]), self.choice(["=", "<="])
        labels = [", ".join(self.label() for _ in range(self.randint(1, 2))) for _ in range(7)]
        # Before its first value `n` is x, which any label of a `casex` would match and latch.
        labels += ["default"] if keyword == "casex" or self.random() < 0.5 else []
        arms = "".join(f"{each}: {target} {sign} {self.expression(1)};\n" for each in labels)
        return f"{keyword} (n)\n{arms}endcase"

    def unit(self, name):
        widths = [self.randint(1, 12) for _ in range(OUTPUTS)]
        ranges = [self.choice([f"[{w - 1}:0]", f"[0:{w - 1}]", f"[{w}:1]"]) for w in widths]
        ports = ", ".join(f"output {'reg' * (n > 3)} {r} o{n}" for n, r in enumerate(ranges))
        text = f"""module {name}(input [3:0] n, {ports}, output [6:0] wide);
            parameter P = {self.literal()};
            function [4:0] f(input [5:0] v); f = v * 3 >> 1; endfunction
            wire [5:0] a = n * 11; wire [0:4] r = ~n; wire signed [3:0] s = n;
            assign wide = n, o0 = {self.expression()};
            assign {{o1, o2}} = {self.expression()};
            assign o3 = {self.expression()};
            reg [7:0] t;
            always @(n, a, r, s) begin t = {self.expression()}; if (n[0]) t[5:2] = t; o4 = t; end
            always @* {self.case("o5")}
            endmodule\n"""
        return text, widths


@pytest.mark.parametrize("seed", range(2))
def test_verilog_as_iverilog(seed, tmp_path):
    need("iverilog", "apt-get install iverilog")
    writer, texts, bench, steps = VerilogWriter(seed), {}, "", ""
    for unit in range(UNITS):
        texts[f"u{unit}.v"], _ = writer.unit(f"u{unit}")
        bench += f"reg [3:0] n{unit}; u{unit} i{unit}(.n(n{unit}));\n"
        ports = ", ".join(f"i{unit}.o{port}" for port in range(OUTPUTS))
        steps += "".join(
            f'#1 n{unit} = {n}; #1 $display("{"%b " * OUTPUTS}", {ports});\n' for n in ASKED
        )
    whole = f"{''.join(texts.values())}module bench; {bench} initial begin {steps} end endmodule"
    (tmp_path / "all.v").write_text(whole)
    build = ["iverilog", "-gstrict-expr-width", "-o", "all", "all.v"]
    compare(texts, simulate(tmp_path, build, ["vvp", "all"]))


class VhdlWriter(Random):
    def bits(self, width, digits="01"):
        return '"' + "".join(self.choices(digits, k=width)) + '"'

    def integer(self, depth):
        if not depth:
            return self.choice(["i", "K", str(self.randint(0, 20))])
        a, b = self.integer(depth - 1), self.integer(depth - 1)
        number = f"to_integer({self.number(self.randint(2, 5), depth - 1)})"
        divided = f"(({a} - 7) {self.choice(['/', 'mod', 'rem'])} {self.randint(1, 5)})"
        return self.choice([f"({a} {self.choice('+-*')} {b})", number, divided])

    def number(self, width, depth):
        plain = f"unsigned(std_logic_vector'({self.vector(width, max(depth - 1, 0))}))"
        if not depth:
            return plain
        other = self.number(self.randint(1, width), depth - 1)
        return self.choice(
            [
                f"({plain} {self.choice('+-')} {self.choice([other, '1'])})",
                f"resize({self.number(self.randint(1, 8), depth - 1)}, {width})",
                f"to_unsigned({self.integer(depth - 1)} mod {1 << width}, {width})",
            ]
        )

    def vector(self, width, depth):
        low = self.randint(0, 8 - width)
        leaves = [f"A({low + width - 1} downto {low})", f"r({low} to {low + width - 1})"]
        leaves.append(f"{self.choice(['up', 'down'])}(i mod 4)({width - 1} downto 0)")
        if not depth:
            return self.choice(leaves)
        a, cut = self.vector(width, depth - 1), self.randrange(width)
        b = self.choice([self.vector(width, depth - 1), self.bits(width)])
        sign = self.choice(["and", "or", "xor", "nand", "nor", "xnor"])
        ways = [f"({a} {sign} {b})", f"(not {a})", f"std_logic_vector({self.number(width, depth)})"]
        if cut:
            ways.append(f"({self.vector(cut, depth - 1)} & {self.vector(width - cut, depth - 1)})")
        return self.choice(ways)

    def test(self):
        sign = self.choice(["=", "/=", "<", ">="])
        return self.choice(
            [
                f"{self.integer(1)} {sign} {self.integer(1)}",
                f"{self.number(3, 1)} {sign} {self.choice([self.number(5, 0), 'i'])}",
                f"n = {self.bits(self.choice([3, 4, 4]), '00011-')}",
                f"n({self.randrange(4)}) = '1' and not (r(i mod 8) = '0')",
            ]
        )

    def unit(self, name):
        widths = [self.randint(1, 8) for _ in range(OUTPUTS)]
        ranges = [self.choice([f"{w - 1} downto 0", f"0 to {w - 1}"]) for w in widths]
        ports = "".join(f"; o{n}: out std_logic_vector({r})" for n, r in enumerate(ranges))
        labels = [f'"{n:04b}"' for n in self.sample(range(16), 6)] + ['"1--0"']
        choices = "".join(f"{self.vector(widths[2], 1)} when {each},\n" for each in labels)
        arms = "".join(
            f"when {each} => o3 <= {self.vector(widths[3], 1)};\n"
            for each in ("0 | 2", "3 to 5", "9 downto 8", "K + 8")
        )
        four = ", ".join(self.bits(8) for _ in range(4))
        text = f"""library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
            entity {name} is port (n: in std_logic_vector(3 downto 0){ports}); end;
            architecture x of {name} is
            type rising is array (0 to 3) of std_logic_vector(7 downto 0);
            type falling is array (3 downto 0) of std_logic_vector(7 downto 0);
            constant up: rising := (2 => x"{self.getrandbits(8):02X}",
                0 | 3 => (1 => '0', others => '1'), others => {self.bits(8)});
            constant down: falling := ({four});
            constant k: integer := {self.randint(2, 7)};
            signal a: std_logic_vector(7 downto 0); signal r: std_logic_vector(0 to 7);
            signal i: integer range 0 to 15; signal late: std_logic_vector({ranges[5]});
            begin
            a <= n & not n; r <= n(0) & "101" & n; i <= to_integer(unsigned(n));
            o0 <= {self.vector(widths[0], 3)};
            o1 <= {self.vector(widths[1], 2)} when {self.test()} else {self.bits(widths[1])};
            with n select o2 <= {choices} (others => '-') when others;
            process (all) variable v: std_logic_vector({ranges[4]}); begin
              o3 <= (others => '0');
              case i is {arms} when others => null; end case;
              v := {self.vector(widths[4], 2)};
              if {self.test()} then v := not v; elsif {self.test()} then v(0) := '1'; end if;
              o4 <= v;
              late <= {self.vector(widths[5], 1)}; o5 <= late; late <= {self.vector(widths[5], 1)};
            end process;
            end;\n"""
        return text, widths


@pytest.mark.parametrize("seed", range(2))
def test_vhdl_as_ghdl(seed, tmp_path):
    need("ghdl", "apt-get install ghdl")
    writer, texts, signals, instances, steps = VhdlWriter(seed), {}, "", "", ""
    for unit in range(UNITS):
        texts[f"u{unit}.vhd"], widths = writer.unit(f"u{unit}")
        wires = [f"w{unit}_{port}" for port in range(OUTPUTS)]
        for wire, width in zip(wires, widths, strict=True):
            signals += f"signal {wire}: std_logic_vector(1 to {width});\n"
        instances += f"i{unit}: entity work.u{unit} port map (n, {', '.join(wires)});\n"
        line = " & ' ' & ".join(f"to_string({wire})" for wire in wires)
        steps += "".join(
            f'n <= x"{n:x}"; wait for 1 ns; write(output, {line} & LF);\n' for n in ASKED
        )
    (tmp_path / "all.vhd").write_text(
        f"""{"".join(texts.values())} library ieee; use ieee.std_logic_1164.all; use std.textio.all;
        entity bench is end; architecture x of bench is signal n: std_logic_vector(3 downto 0);
        {signals} begin {instances} process begin {steps} wait; end process; end;"""
    )
    command = ["ghdl", "-c", "--std=08", "all.vhd", "-r", "bench", "--ieee-asserts=disable"]
    compare(texts, simulate(tmp_path, command))
