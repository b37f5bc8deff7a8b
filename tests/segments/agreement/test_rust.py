"""The evaluator against rustc, with the wrapping arithmetic of a release build."""

from pathlib import Path
from random import Random

import pytest

from rejilla.segments.firmware.syntax.rust import Rust
from tests.segments.agreement.comparing import SEEDS, Twin, printed, random_cases
from tests.support import need

HOST = """
#![allow(warnings, arithmetic_overflow, overflowing_literals)]
fn out<V: std::fmt::Display>(v: V) { print!("{},", v); }
"""
PRELUDE = """
const T: [u8; 4] = [0x3F, 6, 0b101_1011, 79];
#[derive(Clone, Copy, PartialEq)]
enum Mode { Off, Dim = 5, On }
struct Counter { n: u8 }
impl Counter {
    fn new(n: u8) -> Self { Counter { n } }
    fn up(&mut self, by: u8) -> u8 { self.n += by; self.n }
}
fn narrow(v: i8, twice: bool) -> u8 { if twice { return (v * 2) as u8; } v as u8 }
fn bump(v: &mut u8, row: &mut [u8; 2]) { *v += 1; row[0] = *v; }
fn changed(mut row: [u8; 2]) -> u8 { row[0] = 200; row[0] << 1 }
"""
TYPES = ["u8", "u8", "i8", "u16", "i16", "u32", "i32", "u64"]
GRAMMAR = {  # N is the type of a case's numbers.
    "case": [
        "let mut a: N = @n; let mut b = 5N; let mut t: [N; 4] = [@n, @n, @n, @n]; let i = 2;"
        " let mut o = Counter::new(@n); @s @s let z: N = @e; out(z); out((@test) as u8);"
        " out(a); out(b); out(t[1]); out(o.n);"
    ],
    "type": TYPES,
    "n": "0 1 2 3 7 10 100 127 0x3F 0o17 0b10_1",
    "small": "0 1 2 3 4 7",
    "v": ["a", "b", "t[@small & 3]", "t[i & 3]"],
    "leaf": ["@v", "(@v @op @n)", "(T[i & 3] as N)", "(t.len() as N)", "(b'a' as N)", "9N"],
    "op": "+ - & | ^ *",
    "e": [
        *("@leaf", "@leaf", "@e @op @e", "(@e @op @e)", "(@e << @small)", "(@e >> @small)"),
        *(
            "(@leaf & !(1 << @small))",
            "@e / 3",
            "@e % 10",
            "!@e",
            "((@typed) as @type as N)",
            "((@test) as N)",
        ),
        *("(if @test { @e } else { @e })", "(narrow((@typed) as i8, @test) as N)"),
        "(match @typed { 0 => @e, 1 | 2 => @e, 3..=9 => @e, _ if @test => @e, _ => @e })",
        "(o.up(a as u8) as N)",
    ],
    "typed": ["a ^ (@e)"],
    "compare": "== != < <= > >=",
    "test": ["(@typed) @compare (@e)", "!(@test)", "(@test) && (@test)", "(@test) ^ (@test)"],
    "set": "= = += -= &= |= ^=",
    "s": [
        *(
            "@v @set @e;",
            "@v @set @e;",
            "out(@typed);",
            "out(a @op @v @op @v @op b >> 1);",
            "@v <<= @small;",
            "@v >>= 1;",
        ),
        *("if @test { @s }", "if @test { @s } else { @s }", "{ let mut b: N = @e; @s }"),
        "for i in 0..@small { @s if @test { @leave; } @s }",
        "for (i, x) in T.iter().enumerate().rev() { out(*x >> i); @s }",
        "{ let mut k = 0; while k < 3 { k += 1; if @test { @leave; } @s } }",
        "{ let mut u = t; u[1] = @e; out(t[1]); out(u[1]); }",
        "for x in t.iter_mut() { *x ^= @n; }",
    ],
    "leave": "break continue",
}
KNOWN = [
    "let mut n = 1; let mut row = [0; 2]; bump(&mut n, &mut row); out(n); out(row[0]);",
    "let row = [1, 2]; out(changed(row)); out(row[0]);",
    "let mut n = 1u8; let r = &mut n; *r = 4; out(n); let (x, y) = (n, 2); out(x + y);",
    "out(Mode::On as u8); out(match Mode::Dim { Mode::Off => 1, Mode::Dim => 2, _ => 3 });",
    "let n = 1234; out(n / 100 % 10); out(10u32.pow(2) / 3); out(7 as f32 / 2 as f32);",
    "let mut k = 0; loop { k += 1; if k == 3 { break; } } out(k); out(b'0' + 200);",
    "let mut t: [u8; 2] = [0; 2]; t[0] = 200; out(t[0] << 1);",
]
UNMODELLED = [
    "out(match 7 { 0 => 1, n => n + 1 });",
    "let mut mask = 1; let mut n = 0; while mask != 0 { n += T[0] & mask; mask <<= 1; } out(n);",
    "let x: u8 = !5 >> 1; out(x); let n = 9; out(T[0] >> n);",
    "let t = [1; 5000]; out(t.len());",
    "let n = loop { break 3; }; out(n);",
]


def run(code, count):
    calls = "".join(f"test{n}(); println!();" for n in range(count))
    Path("main.rs").write_text(f"{HOST}{code}\nfn main() {{ {calls} }}")
    rustc = need("rustc", "apt install rustc")
    printed(rustc, "--edition=2021", "-Coverflow-checks=off", "main.rs")
    return printed("./main")


TWIN = Twin(Rust, PRELUDE, lambda name, case: f"fn {name}() {{ {case} }}\n", run)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_programs(seed):
    chance = Random(seed)
    cases = [case.replace("N", chance.choice(TYPES)) for case in random_cases(GRAMMAR, seed, 150)]
    TWIN.check_random(cases, least_known=0.93)


def test_written_programs():
    TWIN.check_written(KNOWN, UNMODELLED)
