"""The evaluator against Node."""

import pytest

from rejilla.segments.firmware.syntax.javascript import JavaScript
from tests.segments.agreement.comparing import SEEDS, Twin, evaluated, printed, random_cases
from tests.support import need

HOST = """
let line = "";
const huge = (v) => typeof v == "number" && Math.abs(v) > 2 ** 53;
function out(v) { line += (huge(v) ? v.toExponential() : JSON.stringify(v ?? null)) + ","; }
"""
PRELUDE = """
const T = [0x3F, 6, 0b1011011, 79], D = {1: "bc", 2: "abdeg", 3: "", 0: "abcdef"};
var i = 2;
function scaled(v, by = 2) { return v * by; }
class Base { size = 7; constructor(n) { this.n = n; } up(by) { return this.n += by; } }
class Child extends Base { constructor(n) { super(n + 1); } up(by) { return super.up(by) * 2; } }
"""
GRAMMAR = {
    "case": [
        "let a = @n, b = @n, s = @word, j = 0; const t = [@n, @n, @n, @n], o = new Base(@n);"
        " @s @s out(@e); out(@e); out(@text); out(a); out(t[1]); out(o.n);"
    ],
    "n": "0 1 2 3 7 10 128 255 -1 -7 0x3F 0o17 0b101 2.5 0x80000000 4294967296 true false",
    "small": "0 1 2 3 4 7 31 33",
    "word": """'abc' "1011" 'g' '07' "1" """,
    "v": ["a", "b", "t[@small & 3]", "o.n", "t[j++ & 3]"],
    "leaf": ["@n", "@v", "@v", "i", "j", "T[i & 3]", "s.length", "o.size"],
    "op": "+ - & | ^ + - & | ^ * == != === !== < <= > >= && || << >> >>>",
    "e": [
        *("@leaf", "@leaf", "@e @op @e", "(@e @op @e)", "(@e << @small)", "(@e >>> @small)"),
        *("@e / 2", "@e % 10", "@e % -7", "~@e", "!@e", "-(@e)", "+(@e)", "((@e) ** 2)"),
        *("(@e ? @e : @e)", "scaled(@e)", "o.up(@e)", "Math.floor(@e / 10)", "Math.round(@e / 2)"),
        *("Math.max(@e, @e)", "Math.abs(@e)", "t.includes(@e)", "(@text == @text)", "T[(@e) & 3]"),
        *("(@digits == @leaf)", "(@digits === @leaf)", "parseInt(@digits)", "@digits * 1"),
        *("Number(@e)", "((@e) in D)"),
    ],
    "digits": """'1' "0" '07' "255" """,
    "text": [
        *("s", "@word", "D[(@e) & 3]", "(@text + @text)", "(@text + (@e | 0))", "@text.slice(1)"),
        *("(@e | 0).toString(2).padStart(8, '0')", "`${@e | 0}:${s}`", "String(@e | 0)"),
        *("@text.split('').join('-')", "(@text + 1).charAt(0)"),
    ],
    "set": "= = += -= &= |= ^= <<= >>>=",
    "s": [
        *(
            "@v @set @e;",
            "@v @set @e;",
            "out(@e);",
            "out(@v @op @leaf @op @leaf @op @n);",
            "s = @text;",
            "out(a++);",
            "out(--b);",
        ),
        *("[a, b] = [b, @e];", "out(t.push(@leaf));", "if (@e) { @s }", "if (@e) { @s } else @s"),
        *("{ let b = @n; @s }", "if (@e) { var w = @e; out(w); }", "for (const k in D) out(k);"),
        "for (let i = 0; i < 3; i++) { @s if (@e) @leave; @s }",
        "{ let k = 0; do { @s if (@e) @leave; out(k); } while (++k < 3); }",
        "switch (@e) { case 0: @s case 2: { @s break; } default: @s case 1: @s }",
        "T.forEach((x, i) => { out(x + i); @s });",
        "for (const x of T.map(x => x & @leaf)) out(x);",
    ],
    "leave": "break continue",
}
KNOWN = [
    "const {n, size} = new Base(3); out(n); out(size); const [x, y] = T; out(y);",
    "const fs = []; for (let k = 0; k < 3; k++) fs.push(() => k); out(fs[0]());",
    "for (var k = 0; k < 3; k++) { var last = k; } out(k); out(last);",
    "out(D[4 / 2]); out(T[4 / 2]); out('' + 4 / 2); out(T[9] === undefined); out(1 in [5, 6]);",
]
UNMODELLED = [
    "const {n, size: width} = new Base(3); out(n); out(width); const [x, y] = T; out(y);",
    "const t = new Array(3).fill(1); out(t[2]); out(t.length); out(T[9] ?? 4); out(0 ?? 4);",
    "function f(first, ...rest) { out(rest[1]); } f(...T); out([...'abc'][1]);",
    "const c = new Child(1); out(c.up(3)); out(c.n);",
    "const t = [1, 2]; t.length = 0; out(t.length);",
    "out(2 ** 53 + 1); out(9007199254740993 % 2); out('a b'.split().length); out([1] == [1]);",
    "out('aa'.replace('a', 'b')); out([1, , 2].length);",
    "let n = 0; try { n = 1; } finally { n = 2; } out(n);",
    "class A { get n() { return 0; } } out(new A().n ? 1 : 2);",
    "outer: for (;;) { for (;;) break outer; } out(1);",
    "out(parseInt('1_0')); out(parseInt('0x10')); out(Number(''));",
]


def run(code, count):
    calls = "".join(f"test{n}(); console.log(line); line = '';\n" for n in range(count))
    return printed(need("node", "apt install nodejs"), stdin=HOST + code + calls)


TWIN = Twin(JavaScript, PRELUDE, lambda name, case: f"function {name}() {{ {case} }}\n", run)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_programs(seed):
    TWIN.check_random(random_cases(GRAMMAR, seed, 300), least_known=0.93)


def test_written_programs():
    TWIN.check_written(KNOWN, UNMODELLED)


def test_typescript_annotations_are_passed_over():
    code = """
    const t: Array<number> = [1, 2], u: Pattern[] = [t];
    function at(row: Pattern, n?: number): number { return n ? row[n] as number : 0; }
    function test(): void { let n: number = at(u[0], 1); out(n); out({n: N}.n); }
    const N = 3;
    """
    assert evaluated(JavaScript, code) == ([2, 3], True)
