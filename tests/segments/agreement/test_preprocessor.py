"""The preprocessor against `g++ -E`."""

import re

import pytest

from rejilla.segments.firmware.source import Source
from rejilla.segments.firmware.syntax.c import is_met
from rejilla.segments.firmware.syntax.lowering import Reading
from rejilla.segments.firmware.syntax.preprocessor import Preprocessor
from tests.segments.agreement.comparing import SEEDS, printed, random_cases
from tests.support import need

NAMES = ["A", "B", "AB", "F", "G", "V", "S", "J", "N", "M", "Z"]
GRAMMAR = {
    "case": [
        "#define S(x) #x\n#define J(x, y) x ## y\n#define N @n\n"
        "@define\n@define\n@line\n@line\n@use"
    ],
    "define": [
        *("#undef A\n#define A @text", "#undef B\n# define B @text \\\n @text", "#undef A"),
        *("#undef AB\n#define AB (@text) // F(", "#undef F\n#define F(x) @body"),
        *("#undef G\n#define G( x , y ) @body y /* x\n */ @body", "#undef Z\n#define Z() @text"),
        *("#undef V\n#define V(x, ...) @body f(__VA_ARGS__)", "#undef M\n#define M (N + @n)"),
        *("#undef V\n#define V(x, y...) f(x, ## y)", "#undef B\n#define B"),
    ],
    "word": """A B AB F N 1 0x3F 1e+A x + - "A" 'B' "//" 1.A""",
    "text": [
        *("@word", "@word", "@text @text", "F(@text)", "F (@text)", "G(@text, @text)", "(@text)"),
        *("G((@text, @text),)", "V(@text, @text, @text)", "V(@text)", "J(A, B)", "J(, A)", "Z()"),
        *("S(@word)", "J(N, 1)", "S(A+ B)"),
    ],
    "body": ["x", "@text", "@body @body", "(@body)", "F(@body)", "G(x, @body)", "#x"],
    "use": ["@text ;", "F\n(@text\n) ;", "@text /* A */ @text ; // B"],
    "line": [
        *("@use", "@define", "@line\n@line", "#if @e\n@line\n#endif"),
        "#if @e\n@line\n#elif @e\n@line\n#else\n@line\n#endif // A",
        *("#ifdef A\n@line\n#else\n@line\n#endif", "  #  ifndef F /* */\n@line\n#endif"),
    ],
    "n": "0 1 2 7 010 0x10 1u 3L 0xFFFFFFFF 4294967296 'a' true",
    "op": "+ - & | ^ == != < <= > >= && ||",
    "e": [
        *("@n", "N", "M", "UNSET", "defined(A)", "defined B", "defined ( F )", "@e @op @e"),
        *("(@e @op @e)", "!@e", "~@e", "- @e", "@e / 2", "@e % 3", "(@e ? @e : @e)", "(@e >> 3)"),
        "((@n) << 20)",
    ],
}


def tokens(text):
    """Spaces inside a text that `#` made are not kept."""
    return [token.replace(" ", "") for token in Preprocessor.token.findall(text)]


def preprocessed(texts):
    reading = Reading(Source(texts))
    preprocessor = Preprocessor(reading, is_met)
    preprocessor.add(reading.source.files[0])
    return tokens(preprocessor.output.text)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_macros_and_conditions(seed):
    cases = random_cases(GRAMMAR, seed, 500, depth=5)
    between = "\nNEXT\n" + "".join(f"#undef {name}\n" for name in NAMES)
    command = need("g++", "apt install g++"), "-E", "-P", "-w", "-xc++", "-"
    real = re.split("NEXT", printed(*command, stdin=between.join(cases)))
    for case, text in sorted(zip(cases, real, strict=True), key=lambda pair: len(pair[0])):
        assert preprocessed({"main.c": case}) == tokens(text), case


def test_a_header_is_read_once_if_it_says_so():
    header = "#pragma once\n#undef A\n#define A 1\nint h;"
    main = '#include "a.h"\n#undef A\n#define A 2\n#include "a.h"\nA'
    assert preprocessed({"main.c": main, "a.h": header}) == ["int", "h", ";", "2"]
