"""What beginners hand in: the right file is judged, and a failure that they cannot see is named."""

import pytest

from rejilla import contest
from tests.contest.sums import (
    ADD,
    CALL,
    JAVA,
    PATIENT,
    PYTHON,
    TESTS,
    C,
    graded,
    judged,
    need_compilers,
)
from tests.support import written

MODULE = f"def add(a, b):\n    return a + b\nif __name__ == '__main__':\n    {PYTHON}"
READER = "read = lambda: map(int, input().split())\nif __name__ == '__main__': print(5)"
OPENER = f"open('zero.txt'); {PYTHON}"
OLD_CPP = "#include <vector>\nusing namespace std; int size; int *p = &size;"
HELLO = "public class Hello { public static void main(String[] a) { System.out.print('!'); } }"


@pytest.mark.parametrize(
    ("main", "source", "others"),
    [
        ("suma.py", MODULE, {"pruebas.py": "import suma\nassert suma.add(2, 3) == 5\nprint(5)"}),
        ("suma.py", MODULE, {"a.py": "import unittest, suma", "b.py": "import pytest, suma"}),
        (
            "m.py",
            "import u\nprint(sum(u.read()))",
            {"u.py": READER},
        ),
        ("suma.py", PYTHON, {"main.py": "print('Hi, PyCharm')", "tempCodeRunnerFile.py": PYTHON}),
        ("A/m.py", "import u", {"A/u.py": PYTHON, "m.py": "import u"}),
        ("z/m.py", "import u", {"z/u.py": PYTHON, "m.py": "import u", "notes.txt": ""}),
        ("m.py", OPENER, {"zero.txt": "", "old/m.py": OPENER}),
        ("a.py", f"# ñ\n{PYTHON}", {"b.py": f"# ñ\r\n{PYTHON}".encode("utf-16")}),
        ("suma.pyw", PYTHON, {"plot.js": "draw()"}),
        ("suma.py", PYTHON, {"suma (1).py": PYTHON, "notes.py": '"""input()"""  # input()'}),
        ("suma.py", PYTHON, {"try.py": "import subprocess; subprocess.run('ls', input='1')"}),
        ("p/src/m.py", "from src.u import read\nprint(sum(read()))", {"p/src/u.py": READER}),
        ("Main.java", JAVA, {"Hello.java": HELLO + "// Not Main.", "doc/script.js": "show()"}),
        ("Sum.java", JAVA.replace("Main", "Sum"), {"Hello.java": HELLO.replace("'!'", '"Sum"')}),
        ("Main.java", JAVA, {"Help.java": 'class Help { String s = "main(System.in)"; }'}),
        ("a.c", C, {"template.cpp": "int main() { cin.tie(0); cin.sync_with_stdio(0); }"}),
        ("a.c", C, {"old.c": f"/* {C} */"}),
        ("a.c", b'#include "C\xe1lculo/u.h"', {"Cálculo/u.h": C}),
        ("a.c", '#include "Sum.h"\n#include "lib\\u.h"', {"sum.h": C, "lib/u.h": ""}),
        ("a.c", '#include "b\\u.h"', {"a/u.h": "#error", "b/u.h": C, "c/u.h": "#error"}),
        ("m/a.c", '#include "..\\U.h"', {"a/u.h": "#error", "u.h": C, "z/u.h": "#error"}),
        ("a.c", b'#include "a\xf1o/u.h"', {"a/u.h": "#error", "año/u.h": C, "z/u.h": "#error"}),
        ("a.c", '#include "Op.h"', {"op.h": C, "old/Op.h": "int main() { return 1; }"}),
        ("a.c", f'#include "Lib/F.c"\n{CALL}', {"lib/f.c": ADD}),
        ("a.c", '#include "math.h"', {"include/math.h": C}),
        ("a.c", '#include "time.h"\ntime_t t;\n' + C, {"old/Time.h": "#error"}),
        ("a.c", '#include "año.h"', {"an\u0303o.h": C.encode("utf-16")}),
        ("a.c", '#include "u.h"\r#include "./U.h"\r', {"u.h": f"#pragma once\n{C}"}),
        ("a.c", f"int add();\n{CALL}", {"add.c": '#include "ADD.H"', "add.h": ADD}),
    ],
)
def test_the_program_is_found_among_other_files(main, source, others):
    row, _ = graded({main: source, **others})
    assert (row.verdict, row.file) == ("AC", f"ana/{main}")


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"suma.c": f"int add();\n{CALL}"}, "suma.c:(.text"),
        ({"a.c": f'#include "AÑO.h"\n{C}', "año.h": "\nint x = y;"}, "año.h:2:"),
        ({"a.cpp": f"{OLD_CPP}\nint x = y;\n{C}"}, "a.cpp:3:"),
        ({"a.cpp": f"{OLD_CPP}\nconsteval int f() {{ return 1; }}\n{C}"}, "a.cpp:2:"),
        ({"a.cpp": f"int x[] = {{0.5}};\n{C}auto z = nullptr;"}, "a.cpp:1:"),
    ],
)
def test_a_compile_error_names_the_pupils_own_file(files, reason):
    row, _ = graded(files)
    assert (row.verdict, row.reason[: len(reason)]) == ("CE", reason)


def test_an_error_inside_a_template_names_the_pupils_line():
    source = "#include <set>\nstruct P {};\nint main() { std::set<P>().insert(P()); }"
    assert graded({"a.cpp": source})[0].reason.endswith("(a.cpp:3)")


def test_a_program_may_read_its_input_in_a_source_of_any_name():
    reader = '#include <stdio.h>\nint next() { int n; scanf("%d", &n); return n; }'
    row, _ = graded({"a.c": "int main() { next(); }", "functions.c": reader, "example.c": C})
    assert row.reason.startswith("found several programs")


@pytest.mark.parametrize("slip", ["int main(); {", "int main {", "/* int main() {"])
def test_a_slip_in_main_does_not_leave_an_old_copy_as_the_only_program(slip):
    row, _ = graded({"a.c": C.replace("int main() {", slip), "old.c": C})
    assert row.reason.startswith("found several programs")


@pytest.mark.parametrize(
    ("name", "mention"), [("Sum", 'System.out.print("Sum");'), ("sum", "int sum;"), ("main", "")]
)
def test_a_word_that_is_no_class_does_not_hide_the_java_program_of_that_name(name, mention):
    old = JAVA.replace("Main", "Old").replace("System.out", f"{mention} System.out")
    row, _ = graded({"Old.java": old, f"{name}.java": JAVA.replace("Main", name)})
    assert row.reason.startswith("found several programs")


@pytest.mark.parametrize("use", ["sum.main(x);", "new sum();", "sum s;"])
def test_a_java_class_in_lower_case_may_be_a_part(use):
    main = JAVA.replace("System.out", f"{use} System.out")
    assert graded({"Main.java": main, "sum.java": JAVA.replace("Main", "sum")})[0].file == (
        "ana/Main.java"
    )


def test_a_java_script_that_reads_through_the_program_does_not_stand_in_for_it():
    script = HELLO.replace("'!'", "Sum.read()")
    program = JAVA.replace("Main {", "Sum { static int read() { return 0; }")
    assert graded({"Hello.java": script, "Sum.java": program})[0].verdict == "AC"


def test_a_script_earns_no_0_if_the_program_that_it_tries_gets_no_verdict():
    old = "#!/usr/bin/python2\nif __name__ == '__main__': print input()"
    row, _ = graded({"a.py": old, "b.py": "import a"})
    assert (row.verdict, "Python 2" in row.reason) == ("SKIP", True)


def test_an_unused_source_that_reads_the_input_is_noted():
    source = f"{ADD}\n{CALL}"
    _, notes = graded({"a.c": source.replace("main", "mian"), "old.c": source})
    assert notes == [
        "The program of ana was taken to start at `old.c`, and not at `a.c`.",
        "ana: The program was built from `old.c`; the judge left out `a.c`.",
    ]


def test_programs_of_one_name_are_told_apart_by_their_folders():
    _, notes = graded({"2/a.py": PYTHON, "1/a.py": "print(1)"})
    assert notes == ["The program of ana was taken to start at `2/a.py`, and not at `1/a.py`."]


@pytest.mark.parametrize(("home", "other"), [("a", "b"), ("b", "a")])
def test_the_copy_that_counts_is_noted(home, other):
    row, notes = graded({"a/m.py": OPENER, "b/m.py": OPENER, f"{home}/zero.txt": ""})
    note = f"The program of ana was taken to start at `{home}/m.py`, and not at `{other}/m.py`."
    assert (row.verdict, notes) == ("AC", [note])


def test_a_program_that_reads_nothing_and_passes_by_luck_comes_with_a_note():
    lucky = '#include <stdio.h>\nint main() { puts("5"); }'
    _, notes = graded({"a.c": C.replace("main", "mian"), "try.c": lucky})
    assert notes == [
        "The program of ana was taken to start at `try.c`, and not at `a.c`.",
        "ana: The program was built from `try.c`; the judge left out `a.c`.",
    ]


def test_a_side_file_does_not_earn_a_0():
    row, _ = graded({"task.ipynb": "{}", "util.py": "def add(): pass"})
    assert (row.verdict, row.mark) == ("SKIP", None)
    assert row.reason.endswith("the program may be in `task.ipynb`")


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"a.c": f'#include "u.h"\n{CALL}', "u.h": "int add();", "u.c": ADD}, "SKIP"),
        ({"a.py": "import u; print(sum(u.read(input())))", "u.py": "read = eval"}, "SKIP"),
        ({"a.c": f'#include "u.h"\n{CALL}', "u.h": ADD, "u.c": "unfinished"}, "AC"),
        ({"a.java": JAVA + "?", "Main.java": JAVA}, "CE"),
    ],
)
def test_a_loose_file_earns_no_0_for_lack_of_a_part_that_has_its_own_row(files, verdict):
    need_compilers()
    row, _ = contest.grade(written(TESTS, "sums"), [written(files, "class")], seconds=PATIENT)
    assert row.verdict == verdict
    assert ("seems to need `u." in row.reason) == (verdict == "SKIP")


def test_a_lone_program_that_reads_nothing_earns_a_0():
    assert graded({"a.py": "print(0)", "notes.txt": "", "a.pdf": "", "a.cbp": ""})[0].mark == 0


@pytest.mark.parametrize(
    ("source", "other", "mark"),
    [("input(); print(5)", "print(1, 2)", 5), (PYTHON, "print(4)", 10), (MODULE, "import a", 10)],
)
def test_a_choice_among_programs_is_noted(source, other, mark):
    row, notes = graded({"a.py": source, "b.py": other})
    assert row.mark == mark
    assert notes == ["The program of ana was taken to start at `a.py`, and not at `b.py`."]


def test_a_program_that_reads_the_input_is_not_saved_by_one_that_it_imports():
    row, notes = graded({"m.py": "import suma; print(input())", "suma.py": MODULE})
    assert (row.file, row.mark, notes) == ("ana/m.py", 0, [])


@pytest.mark.parametrize(
    "start",
    [
        "\n/*\npublic class Old {}\n*/\npublic class Suma",
        "/** It's a \"sum. */ public class Suma",
        "final public class Suma",
        "class Demo { public static void main(String[] a) {} } class Suma",
        '@SuppressWarnings("public class X {") public class Suma',
        "class Help {\npublic class Inner {}\n}public class Suma",
        "\n/*\npackage old;\n*/ class Suma",
    ],
)
def test_a_java_class_is_found_however_it_is_laid_out(start):
    need_compilers()
    source = JAVA.replace("\npublic class Main", start)
    results = judged(written(TESTS, "sums"), source, "Suma.java", seconds=PATIENT)
    assert [result.reason for result in results] == ["", ""]


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.py", PYTHON + "input()", "EOF when reading a line (a.py:2). It printed the answer"),
        ("a.c", "#include <stdlib.h>\nvoid main() { exit(2); }", "The compiler warned: a.c:2:"),
        ("a.cpp", "int f() { throw 1; }\nint g() { }\nint main() { f(); }", "warned: a.cpp:2:"),
        ("a.cpp", "int f() { }\n" + C.replace("printf", "for (;;) printf"), "warned: a.cpp:1:"),
    ],
)
def test_a_bad_ending_gets_its_likely_cause(name, source, cause):
    need_compilers()
    assert cause in judged(written(TESTS, "sums"), source, name)[0].reason


def test_clearing_the_screen_prints_nothing(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert graded({"a.py": "import os; os.system('clear')\n" + PYTHON})[0].verdict == "AC"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": 'input(); print("""5""")', "b.py": 'input(); print("""6""")'},
        {"1/m.py": "import u", "1/u.py": PYTHON, "2/m.py": "import u", "2/u.py": "print(input())"},
        {f"{n}/src/m.py": "import lib.u" for n in "12"}
        | {"1/lib/u.py": PYTHON, "2/lib/u.py": "print(input())"},
    ],
)
def test_programs_that_only_look_alike_are_not_taken_for_copies(files):
    assert graded(files)[0].reason.startswith("found several programs")


def test_a_failing_script_is_noted_when_the_program_that_it_tries_does_no_better():
    wrong = MODULE.replace("sum(", "1 + sum(")
    row, notes = graded({"a.py": wrong, "b.py": "import a"})
    assert row.mark == 0
    assert notes == ["The program of ana was taken to start at `b.py`, and not at `a.py`."]


def test_javas_public_class_starts_before_one_that_is_named_like_the_file():
    source = JAVA + "class Demo { public static void main(String[] a) {} }"
    assert graded({"Demo.java": source})[0].verdict == "AC"
