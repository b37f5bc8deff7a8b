"""Mangled or huge code ends soon, and in nothing worse than a `StopError`."""

import math
import re
import time
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla.segments.firmware.limits import Limit
from rejilla.segments.firmware.running import library
from rejilla.segments.firmware.running.board import Board
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.source import Source
from rejilla.segments.firmware.syntax.c import C
from rejilla.segments.firmware.syntax.javascript import JavaScript
from rejilla.segments.firmware.syntax.lowering import Reading
from rejilla.segments.firmware.syntax.python import Python
from rejilla.segments.firmware.syntax.rust import Rust
from tests.segments.agreement import test_c, test_javascript, test_python, test_rust
from tests.segments.agreement.comparing import SEEDS, STEPS, random_cases

SECONDS = 0.3  # For reading; less than in real use, to keep the tests short.
MEGABYTE = 1 << 20


def limits_met(language, code, steps=STEPS, seconds=SECONDS):
    """Read the code, and run each of its statements and the function `test`."""
    reading = Reading(Source({"main": code}), deadline=time.thread_time() + seconds)
    program = language.program(reading, reading.source.files)
    machine, met = Board(program).machine, set(reading.limits)
    machine.steps = steps
    works = [partial(machine.run, each, machine.globals) for each in program.top.statements]
    works.append(
        lambda: (c := machine.globals.find("test")) and machine.call(c.value, [], program.top)
    )
    for work in works:
        try:
            machine.attempt(work, program.top)
        except StopError as stop:
            met.add(stop.limit)
    machine.restore()
    return met


@pytest.mark.parametrize(
    "tests", [test_c, test_python, test_javascript, test_rust], ids=["c", "py", "js", "rs"]
)
def test_mangled_programs(tests):
    twin, cases = tests.TWIN, [*tests.KNOWN, *tests.UNMODELLED, *random_cases(tests.GRAMMAR, 0, 20)]
    strays = st.sampled_from([*"(){}[]<>,;:.=*&-'\"\\#@ \n", "", "...", "9" * 30, "1e99", "-1"])

    @settings(max_examples=150 * len(SEEDS), database=None)
    @given(st.sampled_from(cases), st.randoms(use_true_random=True), st.lists(strays, max_size=3))
    def check(case, chance, strays):
        tokens = re.findall(r"\w+|\s+|.", twin.prelude + twin.function("test", case))
        for new in [*strays, chance.choice(tokens)]:
            place = chance.randrange(len(tokens))
            tokens[place : place + chance.randrange(3)] = [new]
        limits_met(twin.language, "".join(tokens), steps=3000)

    check()


@pytest.mark.parametrize("language", [C, Python, JavaScript], ids=["c", "py", "js"])
def test_the_library_takes_any_arguments(language):
    samples = [
        "0",
        "-1",
        "2.5",
        "99999999999",
        '"a"',
        '""',
        '"%d{}"',
        "t",
        "e",
        "d",
        "f",
        "u",
        "1/0",
    ]
    code = {
        C: "int t[] = {1, 0}, e[] = {}; struct { int a; } d; int f() { return 1; }",
        Python: "t = [1, 0]; e = []; d = {1: 2}; f = lambda: 1",
        JavaScript: "let t = [1, 0], e = [], d = {1: 2}, f = () => 1;",
    }[language]
    reading = Reading(Source({"": code + "".join(f"\nx({each});" for each in samples)}))
    program = language.program(reading, reading.source.files)
    machine = Board(program).machine
    machine.steps = STEPS
    machine.run(program.top, machine.globals)
    calls = program.top.statements[-len(samples) :]
    values = [None, *(machine.run(call.children[-1], machine.globals) for call in calls)]
    names = st.sampled_from(sorted({*library._PYTHON, *library._STRUCTURAL}))
    machine.settle()

    @settings(max_examples=400 * len(SEEDS), database=None)
    @given(names, st.lists(st.sampled_from(values), max_size=4))
    def check(name, arguments):
        machine.steps = STEPS
        with suppress(StopError):
            library.called(name, library.Invocation(machine, arguments, program.top))
        machine.restore()

    check()


def doubling(line, times=40):
    return "".join(line.format(n + 1, n) for n in range(times))


HOSTILE = {
    "blank lines": (C, lambda: "\n" * 60_000, None),
    "open comments": (C, lambda: "/* " * 20_000, None),
    "open quotes": (C, lambda: "\"\\' " * 20_000, None),
    "a long number": (C, lambda: "0x" + "f" * 60_000 + "z", None),
    "a long table": (C, lambda: "int t[] = {" + "1, " * MEGABYTE + "};", Limit.LIST),
    "a long text": (C, lambda: 'int n = len("' + "a" * MEGABYTE + '");', None),
    "many statements": (C, lambda: "int a;" * (MEGABYTE // 2), Limit.PARSING),
    "many conditions": (
        C,
        lambda: "".join(f"#if {n}\n#endif\n" for n in range(99_999)),
        Limit.PARSING,
    ),
    "doubling macros": (C, lambda: doubling("#define M{0} M{1} M{1}\n") + "M40", Limit.MACROS),
    "chained macros": (C, lambda: doubling("#define M{0} M{1}\n", 5000) + "M5000", Limit.MACROS),
    "nested macros": (C, lambda: "#define F(x) x x\n" + "F(" * 5000, Limit.MACROS),
    "nested blocks": (C, lambda: "void test()" + "{" * 5000 + "}" * 5000, Limit.DEPTH),
    "nested sizes": (C, lambda: "int t" + "[4000]" * 9 + ";", Limit.STEPS),
    "nested structs": (
        C,
        lambda: "struct S0 {};" + doubling("struct S{0} {{ S{1} a, b; }};") + "S40 s;",
        Limit.STEPS,
    ),
    "nested calls": (Python, lambda: "f(" * 5000 + ")" * 5000, Limit.DEPTH),
    "a long chain": (Python, lambda: "if 0: pass\n" + "elif 0: pass\n" * 2000, Limit.DEPTH),
    "doubling lists": (Python, lambda: "x = 1\n" + "x = [x, x]\n" * 22 + "str(x) == x in x", None),
    "growing lists": (Python, lambda: "x = [1]\nwhile 1: x += x; f()", Limit.STEPS),
    "growing numbers": (Python, lambda: "x = 9\nwhile 1: x = round(x**x << x, -x)", Limit.STEPS),
    "recursion": (JavaScript, lambda: "function test() { test(); }", Limit.DEPTH),
    "open annotations": (JavaScript, lambda: "(a: b<" * 20_000, None),
    "doubling arrays": (
        Rust,
        lambda: "fn test() { let x = 1;" + "let x = [x, x];" * 22 + "}",
        Limit.STEPS,
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_code_ends_soon(name):
    language, code, limit = HOSTILE[name]
    start = time.thread_time()
    # A limit that counts must not have to race the clock, which a slow machine would lose.
    is_counted = limit not in (None, Limit.PARSING)
    met = limits_met(language, code(), seconds=math.inf if is_counted else SECONDS)
    assert time.thread_time() - start < 8
    assert limit is None or limit in met
