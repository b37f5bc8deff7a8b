import csv
import io
from pathlib import Path

import pytest

from rejilla import InputError, contest
from rejilla.contest.registry import load_kit
from tests.contest.sums import JAVA, PATIENT, PYTHON, TESTS, C, need_compilers
from tests.support import SAVED, as_json, refusal, rejilla, written, zipped

RIGHT = contest.submission("grille")
WRONG = {wrong.name: wrong.source for wrong in load_kit("grille").wrong_solutions()}


def graded(files, tests=TESTS, **options):
    problem, pupils = written(tests, "sums"), [written(files, "class")]
    return {row.name: row for row in contest.grade(problem, pupils, seconds=PATIENT, **options)}


def failures(files, **options):
    need_compilers()
    rows = graded(files, **options).values()
    return {row.name: row.reason for row in rows if row.verdict != "AC"}


def test_a_mixed_class_from_moodle():
    files = {
        "=1+1/a.py": RIGHT,
        "<b>Ñ/a.py": WRONG["unsorted"],
        "Turner/a.py": WRONG["anticlockwise"],
        "Two/a.py": RIGHT,
        "Two/b.py": WRONG["unsorted"],
        "Essay/work.docx": "PK",
        "Empty/": "",
        "Typo/a.py": "print(",
    }
    zipped({p.replace("/", "_7_assignsubmission_file_/", 1): text for p, text in files.items()})
    command = ["contest", "grade", "grille", "class.zip", "--csv", "g.csv", "--html", "g.html"]
    rows = {row["name"]: row for row in as_json(*command)["students"]}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "=1+1": "AC",
        "<b>Ñ": "WA",
        "Turner": "WA",
        "Two": "SKIP",
        "Essay": "SKIP",
        "Empty": "SKIP",
        "Typo": "CE",
    }
    assert (rows["=1+1"]["passed"], rows["Typo"]["passed"], rows["Typo"]["total"]) == (8, 0, 8)
    assert rows["Turner"]["passes_with"] == "--turn ccw"
    assert "`a.py`, `b.py`" in rows["Two"]["reason"]
    assert "`work.docx`" in rows["Essay"]["reason"]
    table = list(csv.reader(io.StringIO(Path("g.csv").read_text("utf-8-sig"))))
    assert "'=1+1" in [row[0] for row in table]
    report = Path("g.html").read_text()
    assert ("<b>" in report, "&lt;b&gt;Ñ" in report, report.count("<svg")) == (False, True, 2)
    assert "g.csv" in refusal(*command)


def test_no_pupil_sees_anothers_files():
    files = {"ana.py": f"import string; string.digits\n{PYTHON}", "string.py": PYTHON}
    files |= {"eva.py": "import ana", "luis.c": '#include "paz.c"', "paz.c": C}
    assert list(failures(files)) == ["eva", "luis"]
    (row,) = contest.grade("sums", ["class/ana.py"])
    assert row.verdict == "AC"


def test_each_test_starts_from_a_fresh_copy_of_the_pupils_files():
    source = (
        "import os; assert os.listdir('data') == ['n.txt'] and open('data/n.txt').read() == '1'\n"
        "open('data/n.txt', 'w').write('2'); open('data/new', 'w'); os.remove(__file__)\n"
    )
    files = {"ana/a.py": source + PYTHON, "ana/data/n.txt": "1", "eva/a.py": PYTHON}
    assert failures(files) == {}
    assert Path("class/ana/data/n.txt").read_text() == "1"


def test_a_project_of_several_files_is_built():
    main = C.replace("a + b", "add(a, b)").replace("int main", '#include "add.h"\nint main')
    files = {
        "ana/src/main.cpp": main,
        "ana/include/add.h": "int add(int, int);",
        "ana/src/add.cpp": "int add(int a, int b) { return a + b; }",
        "eva/src/tp/Main.java": "package tp;\n" + JAVA.replace("in.nextInt() +", "Io.n(in) +"),
        "eva/src/tp/Io.java": "package tp; class Io { static int n(java.util.Scanner s) "
        "{ return s.nextInt(); } }",
        "eva/src/module-info.java": "module tp {}",
        "luis/a.js": "require('./b')(require('add'))",
        "luis/b.js": "module.exports = (f) => console.log(f(require('fs').readFileSync(0) + ''))",
        "luis/node_modules/add/index.js": "module.exports = (t) => eval(t.replace(' ', '+'))",
        "Paz_1_assignsubmission_file_a.py": "import b",
        "Paz_1_assignsubmission_file_b.py": PYTHON,
    }
    assert failures(files) == {}


def test_a_file_that_is_named_brings_the_code_that_it_uses():
    written({"ana/a.py": "import b", "ana/b.py": "import tools.c", "ana/tools/c.py": PYTHON})
    (row,) = contest.grade(written(TESTS, "sums"), ["ana/a.py"])
    assert (row.verdict, len(row.sources)) == ("AC", 3)


def test_a_source_that_runs_at_home_is_accepted_however_it_was_saved():
    ways = ["windows-1252", "bom", "crlf", "utf-16"]
    files = {f"{way}.java": SAVED[way](f"/** Práctica */\n{JAVA}") for way in ways}
    files |= {f"{way}.c": SAVED[way](f"// Práctica\n{C}") for way in ways}
    files |= {f"{way}.py": SAVED[way](f"# Práctica\n{PYTHON}") for way in ways}
    failed = failures(files)
    assert list(failed) == ["utf-16.py", "windows-1252.py"]
    assert all("choose Save As and the encoding UTF-8" in reason for reason in failed.values())


def test_python_2_is_not_graded():
    row = graded({"ana.py": "#!/usr/bin/python2\nprint 5"})["ana"]
    assert (row.verdict, row.mark) == ("SKIP", None)


def test_a_mark_is_the_share_of_the_tests_rounded_half_up():
    tests = {f"{n}.{end}": str(n) for n in range(8) for end in ("in", "ans")}
    rows = graded({"ana.py": "print(0)", "eva.py": "print(", "luis.py": PYTHON}, tests, out_of=5)
    assert [row.mark for row in rows.values()] == [0.63, 0, 5]
    with pytest.raises(InputError, match="the highest mark is 0"):
        graded({}, out_of=0)


@pytest.mark.parametrize(
    ("system", "heading", "row"),
    [
        ("en_US", "First mistake,Mark out of 7,1,2", ",3.5,AC,WA"),
        ("es_ES", "Primer error;Nota sobre 7;1;2", ";3,5;AC;WA"),
        ("es_MX", "Primer error,Nota sobre 7,1,2", ",3.5,AC,WA"),
        ("es_ZZ", "Primer error;Nota sobre 7;1;2", ";3,5;AC;WA"),
    ],
)
def test_the_csv_has_the_mark_and_the_tests_after_its_released_columns(system, heading, row):
    written({"ana.py": "print(5)"})
    grade = ["contest", "grade", written(TESTS, "sums"), "ana.py", "--out-of", 7]
    rejilla(*grade, "--csv", "g.csv", env={"LANG": f"{system}.UTF-8"})
    lines = Path("g.csv").read_text("utf-8-sig").splitlines()
    table = list(csv.reader(lines, delimiter=row[0]))
    assert row[0].join(table[0][7:]) == heading
    assert table[1][:5] == ["ana", "ana.py", "WA", "1", "2"]
    assert lines[1].endswith(row)


def test_the_report_shows_sources_first_failures_and_identical_files():
    source = "print(5)  # <script>\n"
    files = {"ana.py": source, "eva.py": SAVED["crlf"](source), "luis.py": PYTHON}
    report = contest.to_html("sums", list(graded(files).values()), notes=["<i>"]).decode()
    assert report.count("print(5)  # &lt;script&gt;") == report.count("\n-4 1\n</pre>") == 2
    assert "These files are identical: ana (ana.py) and eva (eva.py)." in report
    assert ("<script>" in report, "<i>" in report, "&lt;i&gt;" in report) == (False, False, True)


def test_a_grade_that_was_made_as_released_still_has_its_row():
    rows = [contest.Grade("Ana", "a.py", "WA", 1, 2, "why")]
    assert contest.to_csv(rows).decode("utf-8-sig").splitlines()[1] == "Ana,a.py,WA,1,2,0,,why,5"
    assert b"Wrong answer: why" in contest.to_html("grille", rows)


@pytest.mark.parametrize(("twin", "verdict"), [(C, "AC"), (C.replace("+", "-"), "SKIP")])
def test_a_loose_header_is_the_whole_class_s_unless_it_has_a_twin(twin, verdict):
    need_compilers()
    files = {"ana.c": '#include "sum.h"', "eva.c": '#include "sum.h" // Mine.', "sum.h": C}
    folder = written(files | {"sum(1).h": twin}, "class")
    found = as_json("contest", "grade", written(TESTS, "sums"), folder)
    assert [each["verdict"] for each in found["students"]] == [verdict, verdict]
    assert "identical" not in "".join(found["notes"])


def test_two_outputs_whose_names_differ_only_in_case_are_refused():
    grade = ["contest", "grade", "segments", "a.py", "--csv", "a.txt", "--html", "A.TXT", "--force"]
    assert "different files" in rejilla(*grade, code=2).stderr


def test_a_failing_input_never_replaces_a_program():
    written({"a.py": "print(0)"})
    stress = ["contest", "stress", "segments", "a.py", "-o", "a.py", "--force"]
    assert "found `a.py`" in rejilla(*stress, code=2).stderr
    assert Path("a.py").read_text() == "print(0)"


@pytest.mark.parametrize(
    ("output", "cause"), [(".", "it exists already"), ("none/a.in", "its folder does not exist")]
)
def test_a_failing_input_needs_a_place_for_a_file(output, cause):
    written({"a.py": "print(0)"})
    assert cause in refusal("contest", "stress", "segments", "a.py", "-o", output)


def test_a_gradebook_never_replaces_a_pupils_program():
    written({"ana.py": PYTHON, "eva.py": PYTHON})
    grade = ["contest", "grade", written(TESTS, "sums"), "--force", "eva.py", "--csv"]
    assert "found `ana.py`" in rejilla(*grade, "ana.py", code=2).stderr
    assert Path("ana.py").read_text() == PYTHON
    assert "found `sums/1.ans`" in rejilla(*grade, "sums/1.ans", code=2).stderr
    assert "its folder does not exist" in refusal(*grade, "none/marks.csv")


def test_progress_speaks_of_grading_before_the_first_pupil_is_done():
    said = []
    graded({"ana.py": "", "eva.py": ""}, on_progress=said.append)
    assert said == ["Making the tests", "Graded 0 of 2", "Graded 1 of 2", "Graded 2 of 2"]
