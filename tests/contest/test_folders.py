from pathlib import Path

import pytest

from rejilla import InputError, RejillaError, contest
from rejilla.contest.archives import Room
from rejilla.contest.exercises import folders
from tests.contest.sums import PYTHON, TESTS, judged, need_compilers, verdicts
from tests.support import SAVED, as_json, refusal, rejilla, written, zipped

CHECKER = """import sys
given, output, answer = (open(name).read().split() for name in sys.argv[1:])
if len(output) != 2 or sum(map(int, output)) != int(given[0]):
    sys.exit("they do not add up")
"""
SPLITS = {"1.in": "5\n", "1.ans": "1 4\n"}


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("{}.in", "{}.out"),
        ("T{}.IN", "t{}.ANS"),
        ("input{}.txt", "output{}.txt"),
        ("in/{}.txt", "out/{}.txt"),
        ("in/{}.in", "out/{}.out"),
        ("input/input0{}.txt", "output/output0{}.txt"),
        ("{}/input.txt", "{}/expected_output.txt"),
        ("entrada_{}.txt", "salida_{}.txt"),
        ("sum.in.{}", "sum.out.{}"),
        ("{}.in.txt", "{}.out.txt"),
        ("tests/0{}", "tests/0{}.a"),
        ("{}-all-in-a-row.in", "{}-all-in-a-row.ans"),
    ],
)
def test_the_layouts_of_tests(given, answer):
    files = {given.format(n): f"{n} {n}\n" for n in (10, 2, 1)}
    files |= {answer.format(n): f"{2 * n}\n" for n in (10, 2, 1)} | {"README.txt": "Add."}
    notes = []
    for problem in written(files, "sums"), zipped({f"w/{n}": t for n, t in files.items()}, "s.zip"):
        source = "a, b = map(int, input().split()); print(0 if a == 10 else a + b)"
        assert verdicts(problem, source, on_note=notes.append) == ["AC", "AC", "WA"]
    assert notes == []


def test_names_that_differ_in_case_are_two_tests():
    files = {"A.in": "1 1", "A.out": "2", "a.in": "2 2", "a.out": "4", "b.out": "0"}
    notes = []
    results = judged(written(files, "sums"), on_note=notes.append)
    assert [result[:2] for result in results] == [("A", "AC"), ("a", "AC")]
    assert notes == ["In sums, these files are part of no test: `b.out`."]


@pytest.mark.parametrize("way", ["crlf", "cr", "bom", "utf-16", "windows-1252"])
def test_tests_are_read_however_they_were_saved(way):
    files = {"1.in": SAVED[way]("año\nmás\n"), "1.ans": SAVED[way]("9 más\n")}
    source = "import sys; data = sys.stdin.buffer.read(); print(len(data) - 1, data[5:].decode())"
    assert verdicts(written(files, "own"), source) == ["AC"]


def test_accents_that_a_program_prints_in_windows_1252_are_read():
    source = "import sys; sys.stdout.buffer.write('sí, está'.encode('cp1252'))"
    assert verdicts(written({"1.in": "", "1.ans": "sí, está"}, "own"), source) == ["AC"]


def test_the_usual_limits_and_the_options():
    problem = written({"1.in": "", "1.ans": "Pi 3.14159"}, "pi")
    assert "more than 2 s" in judged(problem, "while True: pass")[0].reason
    assert "more than 256 MB" in judged(problem, "x = b'x' * 300_000_000")[0].reason
    written({"a.py": "print('pi 3.1416')"})
    judge = ["contest", "judge", problem, "a.py"]
    assert as_json(*judge, "--tolerance", "1e-5", code=1)["verdict"] == "WA"
    assert as_json(*judge, "--ignore-case", code=1)["verdict"] == "WA"
    assert as_json(*judge, "--ignore-case", "--tolerance", "1e-5")["verdict"] == "AC"


def test_an_output_may_be_as_long_as_its_answer():
    problem = written({"1.in": "", "1.ans": "x" * 20_000_000}, "long")
    assert verdicts(problem, "print('x' * 20_000_000)") == ["AC"]


def test_our_names_win_over_a_folder():
    written(TESTS, "grille")
    notes = []
    assert judged("grille", on_note=notes.append)[0].name == "01-sample"
    assert "./grille" in notes[0]
    assert verdicts("./grille") == verdicts(Path("grille")) == ["AC", "AC"]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"notes.txt": ""}, {}, "own.zip: found no tests"),
        ({**TESTS, "3.in": ""}, {}, "own.zip/3.in: this test has no answer"),
        ({**TESTS, "1.in": bytes(range(256))}, {}, "own.zip/1.in, line 1: this is binary"),
        ({"cases/1.in": "", "cases/1.out": "", "validator.py": ""}, {}, "omegaUp's validators"),
        ({"cases/1.in": "", "cases/1.out": "", "interactive/a.idl": ""}, {}, "an interactive"),
        (TESTS, {"megabytes": -1}, "expected a number above 0"),
        (TESTS, {"turn": "ccw"}, "has no choice `turn=ccw`"),
        (TESTS, {"tests": "."}, "--tests is for Rejilla's own problems"),
        (TESTS, {"tolerance": float("nan")}, "expected a number from 0 up"),
        (TESTS, {"tolerance": 1, "checker": "c.py"}, "neither --tolerance"),
    ],
)
def test_a_bad_problem_is_refused(files, options, message):
    with pytest.raises(InputError, match=message):
        judged(zipped(files, "own.zip"), **options)


def test_a_large_zip_is_refused(monkeypatch):
    monkeypatch.setattr(folders, "ZIP_ROOM", Room(1, 9))
    with pytest.raises(InputError, match="at most 1 MB"):
        judged(zipped({"1.in": " " * 2_000_000, "1.ans": ""}))


@pytest.mark.parametrize("command", ["stress", "generate", "statement", "validate", "export"])
def test_a_command_that_needs_our_problem_says_so(command):
    said = rejilla("contest", command, written(TESTS, "sums"), code=2).stderr
    assert "only `judge` and `grade` take a problem of your own" in said


def test_a_checker_decides():
    problem, options = written(SPLITS, "splits"), {"checker": "check.py"}
    written({"check.py": CHECKER})
    assert verdicts(problem, "print(2, 3)", **options) == ["AC"]
    assert judged(problem, "print(2, 4)", **options)[0].reason == "they do not add up"
    Path("splits/1.ans").unlink()
    assert verdicts(problem, "print(2, 3)", **options) == ["AC"]
    written({"check.py": "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[2:]))"})
    with pytest.raises(RejillaError, match="the tests have no answers"):
        judged(problem, **options)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "check.cpp",
            "#include <fstream>\n#include <string>\nint main(int, char** v) { std::string s;\n"
            'std::ifstream(v[2]) >> s; return s == "x" ? (throw 1, 0) : s == "5" ? 0 : 2; }',
        ),
        (
            "Check.java",
            "import java.nio.file.*;\nclass Check { public static void main(String[] a) throws "
            "Exception { String s = Files.readString(Path.of(a[1])).trim();\n"
            "System.exit(!s.isEmpty() && Integer.parseInt(s) == 5 ? 0 : 1); } }",
        ),
        (
            "check.js",
            "const s = require('fs').readFileSync(process.argv[3], 'utf8').trim();\n"
            "process.exit(BigInt(s) == 5 ? 0 : 1);",
        ),
        ("check.py", "import sys; sys.exit(int(open(sys.argv[2]).read() or 0) != 5)"),
    ],
)
def test_a_checker_that_crashes_gives_no_verdict(name, source):
    need_compilers()
    written({name: source, **TESTS})
    results = judged(".", checker=name)
    assert [result.verdict for result in results] == ["AC", "WA"]
    with pytest.raises(RejillaError, match=f"{name}: the checker broke on the test 1"):
        judged(".", "print('x')", checker=name)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(", "the checker cannot be run: SyntaxError"),
        ("raise SystemExit(3)", "exit code 3"),
        ("raise SystemExit(42)", "exit code 42"),
        ("print('WA')", "accepts an empty output on every test"),
        ("import sys; print(int(open(sys.argv[2]).read()) == 5)", "rejects no empty or garbled"),
        ("raise SystemExit('usage: check')", "rejects your own answer to every test (usage"),
    ],
)
def test_a_broken_checker_is_our_error_and_writes_no_gradebook(source, message):
    written({"check.py": source, "ana.py": PYTHON})
    grade = ["contest", "grade", written(TESTS, "sums"), "ana.py", "--csv", "g.csv"]
    said = refusal(*grade, "--checker", "check.py")
    assert said.startswith("check.py: ")
    assert message in said
    assert not Path("g.csv").exists()


def test_what_bears_on_a_checker_is_noted():
    notes, problem = (
        [],
        written({**SPLITS, "2.in": "5", "2.ans": "1 1", "checker.py": CHECKER}, "splits"),
    )
    judged(problem, "print(2, 3)", on_note=notes.append)
    judged(problem, "print(2, 3)", on_note=notes.append, checker="splits/checker.py")
    assert [note[:40] for note in notes] == [
        "splits/checker.py was not used, and outp",
        "The checker rejects your own answer to t",
    ]


def test_a_checker_can_replace_ours():
    source = "import sys; got, ours = (open(n).read() for n in sys.argv[2:])\n"
    written({"check.py": source + "sys.exit(got not in ('ok', ours))"})
    assert set(verdicts("grille", "print(end='ok')", checker="check.py")) == {"AC"}
    with pytest.raises(InputError, match="has its own checker"):
        list(contest.judge("grille", ["cat"], ignore_case=True))


@pytest.mark.parametrize(
    ("files", "unused"),
    [
        ({"01": "1 1", "01.a": "2", "02": "2 2"}, "`02`"),
        ({"1.in": "1 1", "1.sol": "2", "1.out": "what a program left"}, "`1.out`"),
        (
            {"1.in": "1 1", "1.ans": "2", "more.zip": "", "I.2": "", "a.pdf": ""},
            "`I.2`, `more.zip`",
        ),
    ],
)
def test_a_file_that_is_in_no_test_is_named(files, unused):
    notes = []
    assert verdicts(written(files, "sums"), on_note=notes.append) == ["AC"]
    assert notes == [f"In sums, these files are part of no test: {unused}."]


@pytest.mark.parametrize(
    ("saved", "size", "is_noted"),
    [
        ("año más".encode("cp1252"), 9, True),
        ("1\u00a02".encode(), 3, True),
        ("año\r\n".encode("utf-8-sig"), 5, False),
        ("1 2".encode("utf-16"), 3, False),
    ],
)
def test_a_conversion_that_changes_the_bytes_of_a_letter_is_noted(saved, size, is_noted):
    notes, problem = [], written({"1.in": saved, "1.ans": str(size)}, "own")
    assert verdicts(problem, "print(len(open(0, 'rb').read()))", on_note=notes.append) == ["AC"]
    assert ["own/1.in were converted" in note for note in notes] == [True] * is_noted


@pytest.mark.parametrize("checker", [None, "same.py"])
def test_a_windows_source_may_print_its_own_accents_beside_the_inputs(checker):
    same = "import sys; sys.exit(len({open(name).read() for name in sys.argv[2:]}) - 1)"
    written({"own/1.in": "Begoña", "own/1.ans": "Begoña, adiós", "same.py": same})
    source = r"open(1, 'wb').write(input().encode() + b', adi\xf3s')"
    assert verdicts("own", source, checker=checker) == ["AC"]


def test_a_checker_cannot_spoil_the_tests():
    written({"check.py": CHECKER + "for name in sys.argv[1:]: open(name, 'w')"})
    assert verdicts(written(SPLITS, "splits"), "print(2, 3)", checker="check.py") == ["AC"]
    assert {name: Path("splits", name).read_text() for name in SPLITS} == SPLITS


@pytest.mark.parametrize("limits", [{"megabytes": 255.5}, {"megabytes": 10**15, "seconds": 1e30}])
def test_any_limit_above_0_works(limits):
    assert verdicts(written(TESTS, "sums"), **limits) == ["AC", "AC"]


def test_a_tolerance_may_have_a_decimal_comma():
    written({"own/1.in": "", "own/1.ans": "1", "a.py": "print(1.005)"})
    assert as_json("contest", "judge", "own", "a.py", "--tolerance", "0,01")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("rejects", "noted"),
    [
        (
            "output != answer and (bool(output) or answer != ['5'])",
            "accepts an empty output for the test 1",
        ),
        ("not output", "and the checker rejected none"),
        ("output != answer", ""),
    ],
)
def test_a_checker_that_rejects_too_little_is_noted(rejects, noted):
    start = "import sys; output, answer = (open(name).read().split() for name in sys.argv[2:])"
    written({"check.py": f"{start}\nsys.exit({rejects})"})
    notes = []
    assert verdicts(written(TESTS, "sums"), checker="check.py", on_note=notes.append) == ["AC"] * 2
    assert [noted in note for note in notes] == [True] * bool(noted)
