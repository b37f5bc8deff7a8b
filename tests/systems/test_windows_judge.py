"""`judge`, `grade` and `stress` on Windows, under Wine."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.contest.java_projects import IN_PLACE, JAVA_PROJECTS
from tests.contest.several_files import PROJECTS
from tests.contest.sums import JAVA, PYTHON, TESTS, C
from tests.support import REJILLA, as_json, eventually, need, written, zipped
from tests.systems.wine import CTRL_C, console

LIMITS = ["--seconds", "2", "--megabytes", "150"]
# It leaves a process of its own behind, apart from its console and its group. It waits until that
# one runs, since Wine 8's server may crash if a process is ended as it starts.
SPAWNING = """import subprocess, sys
apart = {"creationflags": 0x208} if sys.platform == "win32" else {"start_new_session": True}
child = "open('started', 'w'); print(flush=True); import time; time.sleep(600)"
command = [sys.executable, "-c", child, "left-behind"]
assert subprocess.Popen(command, stdout=subprocess.PIPE, **apart).stdout.readline()
"""
# Each pupil's program, its verdict, and part of the reason.
CLASS = {
    "right.py": (PYTHON, "AC", ""),
    "Íñigo Peña.py": (f"import sys; print('año ✓', file=sys.stderr)\n{PYTHON}", "AC", ""),
    "crlf.py": (f"import sys; sys.stdout.reconfigure(newline='\\r\\n')\r\n{PYTHON}", "AC", ""),
    "nap.py": (f"import time; time.sleep(2.5)\n{PYTHON}", "AC", ""),
    "noisy.py": (f"import sys; sys.stderr.write('x' * 10**7)\n{PYTHON}", "AC", ""),
    "parent.py": (SPAWNING + PYTHON, "AC", ""),
    "pause.py": (f"{PYTHON}import os; os.system('pause')", "AC", ""),
    "chcp.py": (f"import os; os.system('chcp 65001')\n{PYTHON}", "AC", ""),
    "lines.py": (f"{PYTHON}print('\\n' * 9_000_000)", "AC", ""),
    "writer.py": (f"open('mine.txt', 'x').close()\n{PYTHON}", "AC", ""),
    "wrong.py": ("input(); print(4)", "WA", "`4`"),
    "flood.py": ("while True: print('5' * 1000)", "WA", "printed more than 16 MB"),
    "crash.py": ("input()\n1 / 0", "RE", "ZeroDivisionError: division by zero (crash.py:2)"),
    "status.py": (f"{PYTHON}exit(3)", "RE", "exit code 3"),
    "loop.py": ("while True: pass", "TLE", "more than 2 s of CPU time"),
    "asleep.py": ("import time; time.sleep(600)", "TLE", "waited for more than 7 s"),
    "greedy.py": (f"x = [b'x' * 10**6 * n for n in range(30)]\n{PYTHON}", "MLE", "150 MB"),
    "syntax.py": ("print(", "CE", "(syntax.py:1)"),
}
DEEP = """#include <stdio.h>
int down(int n) { volatile char room[100] = {0}; return n ? down(n - 1) + room[0] : 0; }
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b + down(500000)); }
"""
COMPILED = {
    "c.c": (C, "AC", ""),
    "deep.cpp": (DEEP, "AC", ""),
    "array.cpp": (
        "int unused[100000000];\n" + C.replace("a + b", "a + b + unused[a & 1]"),
        "AC",
        "",
    ),
    "José.cpp": (
        "#include <bits/stdc++.h>\n"
        'int main() { long long a, b; std::cin >> a >> b; printf("%lld\\n", a + b); }',
        *("AC", ""),
    ),
    "Łukasz 李.c": ("\ufeff" + C, "AC", ""),
    "flush.c": (C.replace('"%d %d", &a,', '"%d", &a); fflush(stdin); scanf("%d",'), "AC", ""),
    "point.cpp": (
        "#include <clocale>\n#include <cstdlib>\n"
        + C.replace("int a", 'setlocale(LC_ALL, "spanish"); if (!atof("0.5")) return 1; int a'),
        *("AC", ""),
    ),
    "bytes.c": (
        "#include <ctype.h>\n#include <locale.h>\n"
        + C.replace("int a", 'setlocale(LC_ALL, ""); if (tolower(0xC3) != 0xC3) return 1; int a'),
        *("AC", ""),
    ),
    "setbuf.c": (C.replace('"%d %d", &a,', '"%d", &a); setbuf(stdin, 0); scanf("%d",'), "AC", ""),
    "exponent.cpp": (
        "#include <sstream>\n"
        + C.replace(
            "int a",
            'std::locale::global(std::locale("")); std::ostringstream s; s << 1e-5; char t[9];'
            'sprintf(t, "%g", 1e-5); if (s.str() != "1e-05" || s.str() != t) return 1; int a',
        ),
        *("AC", ""),
    ),
    "again.c": (
        "// No wcin here.\n"
        + C.replace(
            '"%d %d", &a,',
            '"%d", &a); long at = ftell(stdin); scanf("%d", &b); fseek(stdin, at, 0); scanf("%d",',
        ),
        *("AC", ""),
    ),
    "wide.cpp": (
        "#include <iostream>\nint main() { int a, b; std::wcin >> a >> b; std::wcout << a + b; }",
        *("AC", ""),
    ),
    "wscanf.c": ("#include <wchar.h>\n" + C.replace('scanf("', 'wscanf(L"'), "AC", ""),
    "fgetws.c": (
        "#include <stdio.h>\n#include <wchar.h>\n"
        "int main() { wchar_t s[99], *end; s[0] = getwchar(); "
        "ungetwc(fgetwc(stdin), stdin); long at = ftell(stdin); fgetws(s + 1, 90, stdin); "
        'long a = wcstol(s, &end, 10); wprintf(L"%ld", a + wcstol(end, 0, 10) + at - 1); }',
        *("AC", ""),
    ),
    "CAPITALS.JS": (
        'const [a, b] = require("fs").readFileSync(0, "utf8").split(" "); console.log(+a + +b);',
        *("AC", ""),
    ),
    "stream.js": (
        'require("fs").createReadStream("/dev/stdin", "utf8").on("data", text => {\n'
        '  const [a, b] = text.split(" ");\n'
        '  console.log(" ".repeat(1e6) + (+a + +b));\n'
        "  process.exit(0);\n"
        "});",
        *("AC", ""),
    ),
    "java.java": (JAVA, "AC", ""),
    "node.js": (
        'const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ");\n'
        "console.log(+a + +b);",
        *("AC", ""),
    ),
    "null.c": ("int main() { return *(volatile int *)0; }", "RE", ""),
    "assert.c": ("#include <assert.h>\nint main() { assert(1 > 2); }", "RE", "assert.c:2"),
    "thrown.java": (JAVA.replace("in.nextInt() + ", "1 / 0 + "), "RE", "ArithmeticException"),
    "Begoña.cpp": ("int main() { return x; }", "CE", "Begoña.cpp:1:"),
}


def graded(pupils, **options):
    """Each pupil's verdict and first reason, by the name of their file."""
    written(TESTS, "sum")
    written({name: source for name, (source, *_) in pupils.items()}, "class")
    students = as_json("contest", "grade", "sum", "class", *LIMITS, **options)["students"]
    return {Path(each["file"].replace("\\", "/")).name: each for each in students}


@pytest.mark.parametrize("pupils", [CLASS, COMPILED], ids=["python", "compiled"])
def test_a_class_gets_the_verdicts_that_it_gets_on_linux(windows, pupils):
    for students in graded(pupils, command=windows.run_py), graded(pupils):
        assert {name: each["verdict"] for name, each in students.items()} == {
            name: verdict for name, (_, verdict, _) in pupils.items()
        }
        for name, (*_, reason) in pupils.items():
            assert reason in json.dumps(students[name], ensure_ascii=False)
    assert not windows.running("left-behind")


def test_programs_of_several_files_get_the_verdicts_that_they_get_on_linux(windows):
    written(TESTS, "sum")
    projects = PROJECTS | JAVA_PROJECTS
    for pupil, project in projects.items():
        written(project.files, f"class/{pupil}")
    students = as_json("contest", "grade", "sum", "class", command=windows.run_py)["students"]
    assert {each["name"]: each["verdict"] for each in students} == {
        pupil: project.verdict for pupil, project in projects.items()
    }


def test_a_result_that_depends_on_data_files_is_no_verdict(windows):
    table = f"import os\nprint(end='1' * os.path.exists('k.txt'))\n{PYTHON}"
    written({"ana/a.py": table, "ana/k.txt": ""}, "class")
    written({"eva/p/src/a.py": f"open('k.txt'); {PYTHON}", "eva/k.txt": ""}, "class")
    arguments = ["contest", "grade", written(TESTS, "sum"), "class"]
    ana, eva = as_json(*arguments, command=windows.run_py)["students"]
    assert (ana["verdict"], eva["verdict"]) == ("SKIP", "SKIP")
    assert "but 2 without `k.txt`" in ana["reason"]
    assert "but 2 if it starts in the folder that holds `p/src`" in eva["reason"]


def judged(windows, project):
    """The verdict of `judge`, which unlike `grade` must look for a program's files."""
    (main,) = Path(written(project.files, "ana")).rglob("Main.java")
    arguments = ["contest", "judge", written(TESTS, "sum"), main]
    return as_json(*arguments, code=project.verdict != "AC", command=windows.run_py)["verdict"]


@pytest.mark.parametrize("name", [name for name in IN_PLACE if "package" in name])
def test_judge_finds_a_programs_packages(windows, name):
    assert judged(windows, IN_PLACE[name]) == IN_PLACE[name].verdict


def test_a_name_may_be_typed_in_another_case(windows):
    source = 'import fs from "fs"; const [a, b] = String(fs.readFileSync(0)).split(" ");'
    written({"sum.js": source + "console.log(+a + +b);", "package.json": '{"type": "module"}'})
    arguments = ["contest", "judge", written(TESTS, "sum"), "SUM.JS"]
    assert as_json(*arguments, command=windows.run_py)["verdict"] == "AC"


def test_java_17_gives_the_short_main_of_java_25_no_verdict(windows):
    pupils = {"ana.java": (JAVA.replace("String[] x", ""),), "eva.java": (JAVA,)}
    ana, eva = graded(pupils, command=windows.run_py).values()
    assert (ana["verdict"], eva["verdict"]) == ("SKIP", "AC")
    assert "needs Java 25" in ana["reason"]


@pytest.mark.parametrize("seed", "12345")
def test_a_verdict_does_not_depend_on_the_order_of_a_set(windows, monkeypatch, seed):
    """Windows takes `zero` and `Zero` for one path, and a set keeps the first that it is given."""
    monkeypatch.setenv("PYTHONHASHSEED", seed)
    assert judged(windows, IN_PLACE["class with the name of its package"]) == "AC"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (C, "AC"),
        (C.replace("a + b", "a - b"), "WA"),
        ("int main() { return *(volatile int *)0; }", "RE"),
        ("int main() { for (;;); }", "TLE"),
        (
            "char x[1 << 28]; int main() { for (int n = 0;; n = (n + 4096) % sizeof x) x[n]++; }",
            "MLE",
        ),
    ],
)
def test_a_cross_compiled_program(windows, source, verdict):
    written({"sum.c": source} | {f"sum/{name}": text for name, text in TESTS.items()})
    for compiler, program, command in [
        (need("x86_64-w64-mingw32-gcc", "apt install gcc-mingw-w64"), "./sum.exe", windows.run_py),
        (need("gcc", "apt install gcc"), "./sum.out", REJILLA),
    ]:
        subprocess.run([compiler, "sum.c", "-o", program], check=True)
        arguments = ["contest", "judge", "sum", program, "--stop", *LIMITS]
        assert as_json(*arguments, code=verdict != "AC", command=command)["verdict"] == verdict


def has_spawned(windows):
    return any(Path(child.cwd(), "started").exists() for child in windows.running("left-behind"))


@pytest.mark.parametrize("command", ["judge", "grade", "stress"])
def test_ctrl_c_leaves_no_process(windows, command):
    written({"endless.py": f"{SPAWNING}while True: pass"})
    limit = "--time-limit" if command == "stress" else "--seconds"
    arguments = ["contest", command, "segments", "endless.py", limit, "600"]
    with console(*windows.run_py, *arguments) as window:
        eventually(lambda: has_spawned(windows))
        window.type(CTRL_C)
        assert window.exit_code() == 130
        assert "Traceback" not in window.text
        assert not windows.running("python.exe")


def test_a_judge_that_is_killed_leaves_no_process(windows):
    written({"endless.py": f"{SPAWNING}while True: pass"})
    with console(*windows.run_py, "contest", "judge", "segments", "endless.py", "--seconds", "600"):
        eventually(lambda: has_spawned(windows))
        for judge in windows.running("-m rejilla"):
            judge.kill()
        eventually(lambda: not windows.running("python.exe"))


def test_a_missing_compiler_is_no_verdict_and_comes_with_a_way_to_get_it(windows):
    written({"sum.c": C, "g++.exe": "", "gcc.exe": ""} | TESTS)
    code = """
import os, sys
del os.environ["PROGRAMFILES(X86)"]
sys.argv[1:], sys.stderr = ["contest", "judge", ".", "sum.c"], sys.stdout
from rejilla.cli import main
main()
"""
    said = windows.script(code, code=1)
    assert "needs `gcc`, which is not installed; on Windows, get it with `winget install" in said


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_header_with_an_accent(windows, encoding):
    written({"librería/función.h": '#include "../año.c"', "año.c": C} | TESTS)
    Path("sum.c").write_text('#include "librería/función.h"\n', encoding)
    for command in (windows.run_py, REJILLA):
        assert as_json("contest", "judge", ".", "sum.c", command=command)["verdict"] == "AC"


def test_a_stack_overflow_after_the_answer_is_not_accepted(windows):
    endless = "void down() { volatile char room[999]; down(); room[0] = 0; }\n"
    written({"sum.c": endless + C.replace("a + b);", "a + b); fflush(stdout); down();")} | TESTS)
    arguments = ["contest", "judge", ".", "sum.c", "--megabytes", "2000"]
    for test in as_json(*arguments, code=1, command=windows.run_py)["tests"]:
        assert (test["verdict"], "stack overflow" in test["reason"]) == ("RE", True)


def test_a_gradebook_that_is_open_in_a_spreadsheet_stops_the_command_before_it_grades(windows):
    written({"ana.py": PYTHON, "notas.csv": "old"} | TESTS)
    code = """
import sys, win32file as w
held = w.CreateFile("notas.csv", w.GENERIC_WRITE, w.FILE_SHARE_READ, None, w.OPEN_EXISTING, 0, None)
sys.argv[1:], sys.stderr = "contest grade . ana.py --csv notas.csv --force".split(), sys.stdout
from rejilla.cli import main
main()
"""
    said = windows.script(code, code=1)
    assert said.startswith("rejilla: notas.csv: cannot write it: permission denied; if it is open")
    assert Path("notas.csv").read_text() == "old"


def test_a_zip_with_names_that_windows_forbids_or_confuses(windows):
    written(TESTS, "sum")
    right = dict.fromkeys(["Ana: 1?/sum.py", "con/sum.py", "eva?.py", "luis/sum.py"], PYTHON)
    zipped(right | dict.fromkeys(["eva_.py", "Luis/sum.py"], "print(4)"))
    found = as_json("contest", "grade", "sum", "class.zip", command=windows.run_py)
    assert {each["name"]: each["verdict"] for each in found["students"]} == {
        **{"Ana_ 1_": "AC", "_con": "AC", "eva_ (2)": "AC", "luis (2)": "AC"},
        **{"eva_": "WA", "Luis": "WA"},
    }
    assert "name of luis, from class.zip, so it is called luis (2)." in "".join(found["notes"])


def test_a_program_that_needs_a_name_that_windows_cannot_keep_gets_no_mark(windows):
    needed = {"ana": "aux.py", "bea": "aux.h", "cris": "aux", "dani": "sum.py"}
    needed |= {"eva": "Aux.class", "fran": "nodo.class", "gema": "con.h", "juan": "aux"}
    written(TESTS, "sum")
    zipped(
        {"ana/main.py": "import aux", "ana/aux.py": PYTHON}
        | {"bea/main.c": '#include "aux.h"', "bea/aux.h": C}
        | {"cris/main.py": "import aux.sum", "cris/aux/sum.py": PYTHON}
        | {"dani/main.py": "import sum", "dani/sum.py": PYTHON, "dani/Sum.py": ""}
        | {"eva.java": JAVA + "class Aux {}", "fran.java": JAVA + "class Nodo {} class nodo {}"}
        | {"juan/Main.java": f"package aux; {JAVA}"}
        | {"gema.c": '#include "con.h"', "con.h": C}
        | {"hugo/aux.py": PYTHON, "ines/main.py": f"aux = 0\n{PYTHON}", "ines/aux.txt": ""}
    )
    arguments = ["contest", "grade", "sum", "class.zip"]
    assert {each["verdict"] for each in as_json(*arguments)["students"]} == {"AC"}
    students = {
        each["name"]: each for each in as_json(*arguments, command=windows.run_py)["students"]
    }
    for pupil, name in needed.items():
        assert students[pupil]["verdict"] == "SKIP"
        assert f"called `{name}`, a name that this system forbids" in students[pupil]["reason"]
    assert students["hugo"]["verdict"] == students["ines"]["verdict"] == "AC"


@pytest.mark.parametrize("length", range(190, 260, 15))
def test_a_deep_folder_costs_at_most_its_own_row(windows, length):
    written(TESTS, "sum")
    deep = ("carpeta12/" * 30)[: length - 1] + "x"
    zipped({"ana.py": PYTHON, "luis/main.py": PYTHON, f"luis/{deep}/a.txt": ""})
    ana, luis = as_json("contest", "grade", "sum", "class.zip", command=windows.run_py)["students"]
    assert ana["verdict"] == "AC"
    assert luis["verdict"] in ("AC", "SKIP")


@pytest.mark.parametrize(("name", "source"), [("sum.c", C), ("Main.java", JAVA)])
def test_folders_with_letters_of_another_alphabet(windows, name, source):
    written({f"Łukasz/{name}": source} | TESTS)
    code = f"""
import os, tempfile
from rejilla import contest
tempfile.tempdir = os.path.abspath("Łukasz")
print(*(result.verdict for result in contest.judge(".", "Łukasz/{name}")))
"""
    assert windows.script(code) == "AC AC"
