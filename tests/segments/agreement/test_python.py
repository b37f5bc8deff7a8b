"""The evaluator against Python."""

import re
import sys
from textwrap import indent

import pytest

from rejilla.segments.firmware.running.board import Board
from rejilla.segments.firmware.source import Source
from rejilla.segments.firmware.syntax.lowering import Reading
from rejilla.segments.firmware.syntax.python import Python
from tests.segments.agreement.comparing import SEEDS, Twin, printed, random_cases

HOST = "import json\ndef out(value): print(json.dumps(value), end=',')\n"
PRELUDE = """
T = (0x3F, 6, 0b1011011, 79)
D = {0: "abcdef", 1: "bc", 2: "abdeg", 3: ""}
i, total = 2, 0
def scaled(v, by=2, plus=0):
    return v * by + plus
def added(v):
    global total
    total += v
    return total
class Base:
    SIZE = 7
    def __init__(self, n):
        self.n = n
    def up(self, by=1):
        self.n += by
        return self.n
class Child(Base):
    def __init__(self, n):
        super().__init__(n + 1)
    def up(self, by=1):
        return Base.up(self, by) * 2
"""
GRAMMAR = {
    "case": [
        "global total; total = 0; a, b = @n, @n; i = 1; t = [@n, @n, @n, @n]; s = @word\n"
        "o = Base(@n)\n@s\n@s\nout(@e); out(@e); out(@text); out(a); out(t[1]); out(o.n)"
    ],
    "n": "0 1 2 3 7 10 128 255 -1 -7 0x3F 0o17 0b101 1_000 4294967296 True False",
    "small": "0 1 2 3 4 7",
    "word": """'abc' "1011" 'g' '07' "a\\tb" """,
    "v": ["a", "b", "t[@small & 3]", "t[-1]", "o.n"],
    "leaf": ["@n", "@v", "@v", "i", "T[i & 3]", "len(s)", "o.SIZE", "total"],
    "op": "+ - & | ^ + - & | ^ * == != < <= > >= and or",
    "e": [
        *("@leaf", "@leaf", "@e @op @e", "(@e @op @e)", "(@e << @small)", "(@e >> @small)"),
        *("@e // 3", "@e % 10", "@e // -2", "@e % -7", "~@e", "-@e", "+@e", "(not @e)", "abs(@e)"),
        *("(@e) ** 2", "(@e if @e else @e)", "scaled(@e)", "scaled(@e, plus=@e)", "added(@e)"),
        *("int((@e) / 4)", "round((@e) / 2)", "min(@e, @e)", "max(@list)", "sum(@list)"),
        *("bool(@e)", "any(@list)", "all(@list)", "(@e in @list)", "(@text not in @text)"),
        *("len(@text)", "(@text == @text)", "(@list)[-1]", "divmod(@e, 10)[1]", "o.up(@e)"),
        *("(@leaf is True)", "(@leaf is not None)", "pow(@leaf, 2)"),
    ],
    "list": [
        *("t", "T", "[@e, @e]", "list(@list)[::-1]", "(list(@list) + [@e])", "[@e] * 2"),
        *("[@e for i in range(3)]", "[x + 1 for x in @list if x or 1]", "list(reversed(@list))"),
    ],
    "text": [
        *("s", "@word", "D[(@e) & 3]", "D.get(@e, 'x')", "(@text + @text)", "@text[1:]"),
        *("str(@e + 0)", "bin(@e)[2:].zfill(8)", "format(@e + 0, '07b')", "f'{@leaf + 0:02d}-{s}'"),
        *("('%3d%s' % (@e, @text))", "'{:>4}'.format(@text)", "'-'.join(str(+x) for x in @list)"),
        *("@text.upper()", "(@text * 2)[::2]"),
    ],
    "chain": ["@v @op @leaf @op @leaf @op @n", "not @v @op -i ** 2 @op @v", "@v @op a ^ b & @v"],
    "set": "= = += -= &= |= ^=",
    "s": [
        *(
            "@v @set @e",
            "@v @set @e",
            "out(@e)",
            "out(@chain)",
            "s = @text",
            "a, b = b, @e",
            "a = b = @e",
        ),
        *("t.append(@leaf)", "t.insert(1, @leaf); out(t.pop())", "u = t; u += [@leaf]"),
        *("if @e:«@s»", "if @e:«@s»\nelif @e:«@s»\nelse:«@s»", "total += added(@leaf)"),
        "for i in range(@small, -1, -3):«@s\nif @e: @leave\n@s»",
        "for i, (x, y) in enumerate(zip(T, s)):«out(x); out(y)\n@s»",
        "for k in D:«out(k)\nif @e: @leave»",
        "k = 0\nwhile k < 3:«k += 1\nif @e: @leave\nout(@e)»",
        "match (@e) & 3:«case 0 | 2:«@s»\ncase 1:«@s»\ncase _:«@s»»",
        "try:«out(T[@small])»\nexcept IndexError:«@s»",
    ],
    "leave": "break continue",
}
KNOWN = [
    "d = {k: k * 2 for k in T if k}; out(d[6]); out(len(d))",
    "import contextlib\nwith contextlib.nullcontext() as nothing:«out('%d%%' % 5)»",
    "c = Child(1); out(c.up(3)); out(c.n); out(getattr(c, 'n')); out(getattr(c, 'm', 5))",
    "out(isinstance(1, int)); out(isinstance('1', int)); out(isinstance('1', (int, str)))",
    "out(isinstance(T, (list, tuple))); out(isinstance(1.5, int)); out(isinstance(T, str))",
    "out([i for i in range(3)][2]); out(i)",
    "def inner():«i = 5»\ninner(); out(i)",
    "t = [3, 1, 2]; out(t.index(2)); out(t.pop(0)); out(len(t))",
    "out('%d' % 5); out('%02d:%02d' % (1, 2)); out('abc'.index('c')); out('a.b'.replace('.', ''))",
    "out(list(map(int, '120'))[1]); out(~True + (1 << 40)); out(f'{{{i}')",
    "for k, v in D.items():«out(k); out(v)»\nout(3 in D); out('3' in D); out(1 < i < 3)",
    "for k in range(100000):«pass»\nout(1)",
]
UNMODELLED = [
    "import math; out(str(math.pow(2, 3))); out(range(9999)[-1])",
    "class A:«@property\ndef n(self):«return 0»»\nout(1 if A().n else 2)",
    "def show(first, *rest):«out(first); out(len(rest)); out(rest[-1])»\nshow(*T); show(1, *T)",
    "fs = [lambda k=k: k for k in range(3)]; out(fs[0]())",
    "out(len(range(10000)))",
    "n = 0\nfor k in range(5000):«n += 1»\nout(n)",
    "out(len('1'.zfill(5000)))",
    "out([1] == (1,)); out(isinstance(T, list)); out(f'{\"a\"!r}'); out(f'{i=}'); out('%s' % True)",
    "for k in T:«pass»\nelse:«out(1)»",
    "try:«int('x'); out(1)»\nexcept ValueError:«out(2)»",
    "def twice(f):«return lambda: 2 * f()»\n@twice\ndef one():«return 1»\nout(one())",
    "t = [1, 2]; t[:] = [3]; out(t[0])",
    "out(max([1, 2], key=lambda x: -x)); out(sorted([1, 2], reverse=True)[0])",
    "match 1:«case x:«out(x)»»",
]


def function(name, case):
    """A block is written between « and »."""
    code = f"def {name}():«{case}»"
    while "«" in code:
        code = re.sub("«([^«»]*)»", lambda block: "\n" + indent(block[1], "    "), code)
    return code + "\n"


def run(code, count):
    calls = "".join(f"test{n}(); print()\n" for n in range(count))
    return printed(sys.executable, "-W", "ignore", "-", stdin=HOST + code + calls)


TWIN = Twin(Python, PRELUDE, function, run)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_programs(seed):
    TWIN.check_random(random_cases(GRAMMAR, seed, 300), least_known=0.97)


def test_written_programs():
    TWIN.check_written(KNOWN, UNMODELLED)


def test_a_module_is_imported_from_its_package():
    files = {"main.py": "from lib import font\nx = font.T[1]", "lib/font.py": "T = [63, 6]"}
    reading = Reading(Source(files))
    program = Python.program(reading, reading.source.files)
    machine = Board(program).machine
    machine.steps = 100
    machine.run(program.top, machine.globals)
    assert machine.globals.find("x").value.value == 6
