"""The evaluator against g++. `long` and `size_t` are left out, as boards give them 32 bits."""

from pathlib import Path

import pytest

from rejilla.segments.firmware.syntax.c import C
from tests.segments.agreement.comparing import SEEDS, Twin, evaluated, printed, random_cases
from tests.support import need

HOST = """
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
template <class T> void out(T v) { printf(v < 0 ? "%lld," : "%llu,", (long long)v); }
void out(double v) { printf("%.17g,", v); }
void out(float v) { out((double)v); }
struct String {  // As much of Arduino's as the cases use.
    char s[40];
    String(const char *text = "") { strcpy(s, text); }
    String(int n) { sprintf(s, "%d", n); }
    String(char c) { sprintf(s, "%c", c); }
    void concat(String more) { strcat(s, more.s); }
    String operator+(String more) { String made = *this; made.concat(more); return made; }
    void operator+=(String more) { concat(more); }
    char operator[](int n) { return s[n]; }
    char charAt(int n) { return s[n]; }
    int length() { return strlen(s); }
};
"""
PRELUDE = """
typedef unsigned char u_char;
enum Mode { OFF, DIM = 5, ON };
struct Pair { uint8_t low; int16_t high; uint8_t row[2]; uint8_t flag : 1; int nib : 4; };
const uint8_t T[4] = {0x3F, 6, 0b1011011};
int i = 2;
uint8_t narrow(int8_t v, bool twice = false) { return twice ? v * 2 : v; }
unsigned wide(void) { return 7; }
void swap(int &x, int *y) { int old = x; x = *y; *y = old; }
int changed(Pair p) { p.row[0]++; p.low = 1; return p.row[0]; }
"""
GRAMMAR = {
    "case": [
        "@type a = @n, b = @n; @type c = @n; @type t[4] = {@n, @n, @n}; @type m[2][2] = @rows;"
        " Pair p = {@n, @n, @row}; @s @s out(@e); out(@e); out(a); out(c); out(t[1]); out(p.low);"
    ],
    "type": [
        *("int", "unsigned", "char", "unsigned char", "signed char", "short", "unsigned short"),
        *("bool", "uint8_t", "int8_t", "uint16_t", "uint32_t", "long long", "uint64_t", "u_char"),
    ],
    "row": ["{@n}", "@n", "@n, @n, @n"],
    "rows": ["{{@n}, {@n, @n}}", "{@n, @n, @n}", "{}"],
    "n": "0 1 2 3 7 10 100 127 128 255 256 -1 -7 0x3F 0xFF 0xFFFF 0x80000000 017 0b101 1u 200U"
    " 5LL 9ULL 'a' '\\n' '\\xF0' true false ON",
    "small": "0 1 2 3 4 7",
    "v": ["a", "b", "c", "t[@small & 3]", "m[1][i & 1]", "p.low", "p.high", "p.flag", "p.nib"],
    "leaf": ["@n", "@v", "@v", "(a)", "(c)", "i", "T[i & 3]", "wide()", "*t", "(int)sizeof(t)"],
    "op": "+ - & | ^ + - & | ^ * == != < <= > >= && ||",
    "e": [
        *("@leaf", "@leaf", "@e @op @e", "(@e @op @e)", "(@e) @op @e", "(@e << @small)"),
        *("(@e >> @small)", "@e / 3", "@e % 10", "@e / -2", "@e % 7u", "~@e", "!@e", "-(@e)"),
        *("+(@e)", "(@type)(@e)", "(@type)@leaf", "(@e ? @e : @e)", "narrow(@e)", "uint8_t(+(@e))"),
        *("narrow(@e, @e)", "T[(@e) & 3]", "static_cast<@type>(@e)"),
    ],
    "chain": [
        "@v @op @leaf @op @leaf @op @n",
        "(@v @op (a)) @op (c) >> 1 @op @leaf",
        "@v < b @op c > (a)",
    ],
    "set": "= = += -= &= |= ^=",
    "s": [
        *(
            "@v @set @e;",
            "@v @set @e;",
            "out(@e);",
            "out(@chain);",
            "@v <<= @small;",
            "@v >>= 1;",
            "@v /= 3;",
        ),
        *("out(p.low++);", "out(--p.high);", "if (@e) { @s }", "if (@e) { @s } else @s"),
        *("{ @type b = @n; @s }", "b = c = @e;"),
        "for (int i = 0; i < @small; i++) { @s if (@e) @leave; @s }",
        "{ uint8_t k = 3; while (k--) { static @type n = @n; n += k + 1; out(n); @s } }",
        "{ int k = 0; do { @s if (@e) @leave; out(k); } while (++k < 3); }",
        "switch ((@e) & 3) { case 0: @s case 2: { @s break; } default: @s case 1: @s }",
        "for (auto x : t) { out(x); x = @e; out(x); }",
        "{ Pair q = p; q.row[0] = @e; out(p.row[0]); out(changed(q)); out(q.row[0]); p = q; }",
    ],
    "leave": "break continue",
}
KNOWN = [
    "String s = \"12\"; s += 1; s += 'a'; out(s.length()); out(s[2]); out((s + 0).charAt(4));",
    "String s; s += 0; out(s[0]); out(String(42)[1]); out(floor(7.5) / 2); out(pow(2, 3) / 3);",
    "int t[] = {6}, n = 0; out((t[n]) & 3); out((wide()) - 1); out((short)(t[0]) - 1 * 2);",
    "out((true) + 1); out((false & (i)) - 1); out((not(i)) + 1); out(i < 3 && i > (1));",
    "int x = 1, y = 2; swap(x, &y); out(x); out(y);",
    "int t[] = {1, 2, 3}; for (int *q = t; q < t + 3; q++) out(*q); out(&t[2] - t);",
    "int t[] = {1, 2, 3}; for (int &x : t) x *= 2; out(t[2]); out((int)(sizeof t / sizeof *t));",
    'const char *s = "120"; while (*s) out(*s++ - 48); out(s != NULL);',
    'char s[8]; sprintf(s, "%04d", 42); out(s[0]); out(s[3]); out(s[4]); out((int)strlen(s));',
    'char s[4]; snprintf(s, 4, "%2d%d", 7, 123); out(s[0]); out(s[2]); out(s[3]); out(atoi(s));',
    "uint8_t t[4]; memset(t, 255, sizeof(t)); memcpy(t, T + 1, 2); out(t[1]); out(t[2]);",
    "int t[3] = {1, 2, 3}, u[3]; memcpy(u, t, sizeof t); memset(t, 0, 8); out(u[2] + t[1] + t[2]);",
    "float f = 0.29f; out((int)(f * 100)); out(f * 3); out(f * 3.0); out(7 / 2.0f); out(f < 0.29);",
    "out((true ? 1 : 2.0) / 2); out((true ? -1 : wide()) > 0); out((i ? 1 : 2ULL) << 40);",
    "static Mode mode; out(mode); mode = ON; out(mode - 7 < 0);",
    "struct { int a, b; } s = {1, 2}; out(s.b); Pair p = {.low = 3, .high = 4}; out(p.high);",
    "Pair p = {}; Pair *q = &p; q->flag = 2; q->nib = 9; out(p.flag); out((*q).nib);",
    "int t[2][2] = {-1, 1 | 2, ~0}; out(t[0][1]); out(t[1][0]); out(t[1][1]);",
    "Pair p = {1, 2, 3, 4, 1}; out(p.flag); Pair t[] = {1, 2, 3, 4, 0, 5, p, 6}; out(t[2].low);",
    "int t[2][2][2] = {1, 2, {3}, 5, 6, 7}; out(t[0][1][1]); out(t[1][0][0]); out(t[1][1][0]);",
    'const char *t[][2] = {"a", "b", "c"}; char u[][2] = {"a", "b"}; out(*t[1][0]); out(*u[1]);',
    'struct S { const char *s; char c[2]; int n; } t[] = {"a", "b", 1, "c", 2, 3, 4}; out(t[1].n);',
    "int x = 6, y = 3; out((x) & 3); out((x) - 1); out((x) * y); out((x) + (y)); out((x) & (y));",
    "struct A { int n; A(int k) : n(k) {} int up(void) { return ++n; } }; A a(4); out(a.up());",
    "unsigned wide(void); void other(void); out(wide()); (void)wide(); int x = (1, 2); out(x);",
    "unsigned (*f)(void) = wide; out(f()); unsigned (*g[])(void) = {wide, &wide}; out((*g[1])());",
]
UNMODELLED = [
    'String s = "1"; s.concat(2); out(s.length());',
    "int n = 0; switch (3) { case 1 ... 4: n = 1; break; default: n = 2; } out(n);",
    "uint16_t w = 0x1234; uint8_t *q = (uint8_t *)&w; out(*q);",
    "char t[] = {-1}; out(*(uint8_t *)t);",
    "Pair t[] = {*T, 2}; out(t[0].high);",
    "int t[2][2] = {1, 2, {3, 4}}; out(t[1][0]);",
    "int t[] = {0}; for (int k = 0; k < 99; k++) for (int &x : t) x++; out(t[0]);",
    "int n = 0; for (int k = 0; k < 99; k++) n++; out(n);",
    "int n = 1; goto end; n = 2; end: out(n);",
    "int n = 0; switch (2) { case 1: { n = 1; case 2: n = 2; } } out(n);",
    "int t[2] = {1, 1}; memset(t, 1, 5); out(t[0]); out(t[1]);",
    "union { uint8_t a, b; } u; u.a = 1; u.b = 2; out(u.a);",
]


def run(code, count):
    calls = "".join(f'test{n}(); puts("");' for n in range(count))
    Path("main.cpp").write_text(f"{HOST}{code}\nint main() {{ {calls} }}")
    printed(need("g++", "apt install g++"), "-w", "-Wno-narrowing", "main.cpp", "-o", "main")
    return printed("./main")


TWIN = Twin(C, PRELUDE, lambda name, case: f"void {name}(void) {{ {case} }}", run)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_programs(seed):
    TWIN.check_random(random_cases(GRAMMAR, seed, 300, depth=5), least_known=0.92)


def test_written_programs():
    TWIN.check_written(KNOWN, UNMODELLED)


def test_the_words_of_small_compilers_are_passed_over():
    code = """
    const uint8_t T[] PROGMEM = {63, 6};
    const char U[] PROGMEM = {-1};
    int[][] java = {{1, 2}, {3, 4}};
    void tick(void) __interrupt TF0_VECTOR { out(pgm_read_byte(&T[1])); out(pgm_read_byte(U)); }
    test(void) { tick(void); out(java[1][0]); }
    """
    assert evaluated(C, code) == ([6, 255, 3], True)
