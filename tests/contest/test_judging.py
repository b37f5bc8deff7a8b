import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from rejilla import InputError, contest
from rejilla.codenames.kit.families import FAMILIES, input_text
from rejilla.contest.exercises import ours
from rejilla.contest.registry import PROBLEMS, load_kit
from rejilla.contract.solutions import without_comments
from tests.support import ROOT, SAVED, need, suite, written

WRONG = [(name, wrong) for name in PROBLEMS for wrong in load_kit(name).wrong_solutions()]
PATIENT = 120  # Seconds: these tests are about answers, on however slow a machine.

RIGHT = ROOT / "tests/contest/right"
RIGHT_C = (RIGHT / "segments.c").read_text()
TOOLS = {".c": "gcc", ".cpp": "g++", ".java": "javac", ".js": "node"}
ONE = {"1.in": "1\n1\nbc\n", "1.ans": "BIEN\n"}


@pytest.fixture(autouse=True)
def _make_each_suite_once(monkeypatch):
    def makers(problem, seed, **choices):
        return {case.name: lambda case=case: case for case in suite(problem, **choices)}

    monkeypatch.setattr(ours, "makers", makers)


def saved(source, name="program.py"):
    Path(name).write_bytes(source.encode() if isinstance(source, str) else source)
    return [name]


def verdict_on(problem, program, **limits):
    with closing(contest.judge(problem, program, **limits)) as results:
        return next((result.verdict for result in results if result.verdict != "AC"), "AC")


def named(value):
    return getattr(value, "name", None)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_problem_has_five_wrong_solutions_that_differ_from_the_right_one(problem):
    bodies = [without_comments(wrong.source) for wrong in load_kit(problem).wrong_solutions()]
    assert len(set(bodies)) == len(bodies) >= 5
    assert without_comments(contest.submission(problem)) not in bodies


@pytest.mark.parametrize(("problem", "wrong"), WRONG, ids=named)
def test_a_wrong_solution_gets_its_verdict(problem, wrong):
    assert verdict_on(problem, saved(wrong.source)) == wrong.verdict


@pytest.mark.parametrize(
    ("problem", "wrong"), [pair for pair in WRONG if pair[1].verdict == "WA"], ids=named
)
def test_stress_shrinks_a_wrong_answer(problem, wrong):
    failure = contest.stress(problem, saved(wrong.source), seed=1, seconds=PATIENT)
    contest.validate(problem, failure.input)
    assert failure.verdict == "WA"
    reason = contest.check(problem, failure.input, failure.output)
    assert reason.split("; but passes")[0] == failure.reason.split("; but passes")[0]
    assert failure.answer.count("\n") == (2 if wrong.name == "one_case" else 1)
    assert int(failure.input.split()[0]) <= 2
    assert failure.svg.count("<svg") == 1


def test_stress_finds_nothing_in_a_right_program():
    assert contest.stress("grille", saved(contest.submission("grille")), seconds=1) is None


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_submission_passes_with_the_standard_library_alone(problem):
    command = [sys.executable, "-I", "-S", *saved(contest.submission(problem))]
    assert verdict_on(problem, command, seconds=PATIENT) == "AC"


@pytest.mark.parametrize("family", FAMILIES)
def test_the_codenames_submission_agrees_with_the_library(family):
    command = [sys.executable, *saved(contest.submission("codenames"))]
    text = input_text(*FAMILIES[family](Random(7), 2000))
    output = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    assert contest.check("codenames", text, output) is None


@pytest.mark.parametrize("name", ["textbook", "bitset"])
def test_the_baselines_pass(name):
    need("g++", "apt install g++")
    source = ROOT / f"benchmarks/baselines/{name}.cpp"
    assert verdict_on("codenames", [str(source)], seconds=PATIENT) == "AC"


@pytest.mark.parametrize("way", ["bom", "windows-1252"])
def test_a_c_file_is_compiled_however_it_was_saved(way):
    need("gcc", "apt install gcc")
    assert verdict_on("segments", saved(SAVED[way](RIGHT_C), "my $(program).c")) == "AC"


@pytest.mark.parametrize(("name", "word"), [("a.py", "SyntaxError"), ("a.cpp", "error")])
def test_what_does_not_compile_gets_one_verdict(name, word):
    need("g++", "apt install g++")
    (result,) = contest.judge("segments", saved("int main( {", name))
    assert result.verdict == "CE"
    assert word in result.reason


def test_the_run_goes_on_after_a_failure():
    results = list(contest.judge("grille", saved("while True: print('x' * 9999)")))
    assert [result.verdict for result in results] == ["WA"] * len(suite("grille"))


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ([], "missing"),
        (["a.py", "b.py"], "contest grade"),
        (["no-such-command"], "cannot run"),
        (["gone.py"], "gone.py: cannot read"),
    ],
)
def test_a_missing_program_is_no_verdict(program, message):
    with pytest.raises(InputError, match=message):
        list(contest.judge("segments", program))


def on_one_test(name, source, **others):
    """The result of a program that should print BIEN."""
    if tool := TOOLS.get(Path(name).suffix):
        need(tool, "apt install g++ default-jdk-headless nodejs")
    Path("own").mkdir()
    for file, text in ONE.items():
        Path("own", file).write_text(text)
    for file, data in others.items():
        Path(file.replace("_", ".")).write_bytes(data)
    (result,) = contest.judge("segments", saved(source, name), tests="own", seconds=PATIENT)
    return result


@pytest.mark.parametrize("source", sorted(RIGHT.iterdir()), ids=named)
def test_a_right_solution_in_each_language(source):
    need(TOOLS[source.suffix], "apt install g++ default-jdk-headless nodejs")
    assert verdict_on(source.stem, [str(source)], seconds=PATIENT) == "AC"


def test_a_compile_error_is_the_first_error_line():
    source = (
        "#include <iostream>\n#include <vector>\nint main() { std::cout << std::vector<int>(); }"
    )
    result = on_one_test("a.cpp", source)
    assert result.verdict == "CE"
    assert result.reason.startswith("a.cpp:3:")
    assert "error: " in result.reason
    assert "\n" not in result.reason


@pytest.mark.parametrize("guard", ["#ifndef ONLINE_JUDGE", "#if 1"])
def test_a_program_leaves_the_coachs_files_alone(guard):
    source = f'#include <stdio.h>\nint main() {{\n{guard}\nfreopen("output.txt", "w", stdout);\n'
    result = on_one_test("a.c", source + '#endif\nputs("BIEN"); }', output_txt=b"mine")
    assert result.verdict == ("WA" if guard == "#if 1" else "AC")
    assert Path("output.txt").read_text() == "mine"


def test_a_command_runs_where_it_was_started():
    Path("answer.txt").write_text("BIEN")
    assert verdict_on("segments", ["cat", "answer.txt"], tests=written(ONE, "own")) == "AC"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.c",
            "#include <stdio.h>\nint main() { volatile char a[16 << 20];\n"
            'for (int i = 0; i < 16 << 20; i++) a[i] = 1; puts("BIEN"); }',
        ),
        ("a.js", "const f = (n) => n && 1 + f(n - 1); f(100000); console.log('BIEN');"),
        (
            "ana.java",
            "public class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }\n"
            'public static void main(String[] a) { f(300000); System.out.println("BIEN"); } }',
        ),
    ],
    ids=["c", "js", "java"],
)
def test_the_stack_is_large(name, source):
    assert on_one_test(name, source).verdict == "AC"


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        (
            "A.java",
            "class A { public static void main(String[] a) {\na[3] = null; } }",
            "ArrayIndexOutOfBoundsException: Index 3",
        ),
        (
            "A.java",
            'public class A { public static void main(String[] a) {\n"".charAt(1); } }',
            "A.java:2",
        ),
        ("a.js", "console.error('hi');\nnull.x;", "TypeError: Cannot read properties of null"),
        ("a.py", "\nint('x')", "ValueError: invalid literal for int() with base 10: 'x' (a.py:2)"),
        ("a.cpp", "#include <vector>\nint main() { std::vector<int>().at(1); }", "out_of_range"),
    ],
    ids=["java", "inside the JDK", "js", "py", "cpp"],
)
def test_an_uncaught_exception_is_the_reason(name, source, reason):
    result = on_one_test(name, source)
    assert result.verdict == "RE"
    assert reason in result.reason


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.c",
            '#include <stdio.h>\n#include "mi.h"\nint main() { if (sizeof "ñ" == 2) puts(SI); }',
        ),
        ("a.py", "# coding: latin-1\nimport helper\nprint(helper.SI * len('ñ'))"),
    ],
    ids=["c", "py"],
)
def test_a_source_is_its_bytes_and_finds_its_neighbours(name, source):
    others = {"mi_h": b'#define SI "BIEN"', "helper_py": b"SI = 'BIEN'"}
    assert on_one_test(name, source.encode("cp1252"), **others).verdict == "AC"
    assert not Path("__pycache__").exists()


def test_stress_has_the_judges_limits():
    slow = "import time\nwhile time.process_time() < 2.5: pass\n"
    source = contest.submission("codenames").replace("def main(", slow + "def main(")
    assert contest.stress("codenames", saved(source), seconds=0.1) is None


def wrong_source(problem, name):
    return next(w.source for w in load_kit(problem).wrong_solutions() if w.name == name)


@pytest.mark.parametrize(
    ("problem", "name", "options", "choices"),
    [
        ("segments", "repeat_is_wrong", "--no-repeats", {"repeats": False}),
        ("segments", "nine_has_no_tail", "--font tailless-9", {"font": "tailless-9"}),
        ("grille", "anticlockwise", "--turn ccw", {"turn": "ccw"}),
    ],
)
def test_a_failure_that_is_only_our_choice_says_so(problem, name, options, choices):
    program = saved(wrong_source(problem, name))
    first = next(r for r in contest.judge(problem, program) if r.verdict != "AC")
    assert first.reason.endswith(f"; but passes with `{options}`")
    assert verdict_on(problem, program, **choices) == "AC"
    assert verdict_on(problem, saved(contest.submission(problem, **choices)), **choices) == "AC"
    assert verdict_on(problem, saved(contest.submission(problem)), **choices) == "WA"
    usual, kit = load_kit(problem), load_kit(problem, **choices)
    assert all(text != usual.statements()[code] for code, text in kit.statements().items())
    for wrong in kit.wrong_solutions():
        assert verdict_on(problem, saved(wrong.source), **choices) == "WA", wrong.name
    for case in suite(problem, **choices):
        contest.validate(problem, case.input)


def test_a_real_mistake_gets_no_hint():
    results = contest.judge("segments", saved(wrong_source("segments", "order_matters")))
    assert not any("passes with" in result.reason for result in results)


def test_a_choice_of_another_problem_is_refused():
    with pytest.raises(InputError, match="--turn is for grille"):
        list(contest.judge("segments", ["cat"], turn="ccw"))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "found no tests"),
        ({"1.in": ONE["1.in"]}, "1.in: this test has no answer"),
        ({"1.in": "x", "1.out": "BIEN"}, "1.in, line 1"),
        ({"1.in": ONE["1.in"], "1.out": "BIEN BIEN"}, "1.out: this is no answer"),
    ],
)
def test_bad_tests_of_ones_own(files, message):
    for name, text in files.items():
        Path(name).write_text(text)
    with pytest.raises(InputError, match=message):
        list(contest.judge("segments", ["cat"], tests="."))


def test_a_folder_with_a_commands_name_does_not_hide_the_command():
    Path("cat").mkdir()
    assert verdict_on("segments", ["cat"]) == "WA"


PLAIN_GRILLE = """
tokens = iter(open(0).read().split())
for _ in range(int(next(tokens))):
    n = int(next(tokens))
    key, rows = [next(tokens) for _ in range(n)], [next(tokens) for _ in range(n)]
    for _ in range(4):
        for holes, row in zip(key, rows):
            print("".join(letter for hole, letter in zip(holes, row) if hole == "1"), end="")
        key = ["".join(column) for column in zip(*key[::-1])]
    print()
"""


def test_the_plain_grille_solution_fails_only_when_gaps_are_asked_for():
    assert verdict_on("grille", saved(PLAIN_GRILLE)) == "AC"
    first = next(r for r in contest.judge("grille", saved(PLAIN_GRILLE), gaps=True) if r.reason)
    assert first.name == "05-gaps-of-a-short-message"
    assert first.reason.endswith("but passes with the usual choices")
    assert verdict_on("grille", saved(contest.submission("grille", gaps=True)), gaps=True) == "AC"
    assert b"gaps" not in contest.statement("grille")
    assert b"gaps" in contest.statement("grille", gaps=True)


def test_check_accepts_either_reading_of_short_rows_unless_gaps_are_asked_for():
    text = suite("grille", gaps=True)[4].input
    plain = subprocess.check_output([sys.executable, "-c", PLAIN_GRILLE], input=text, text=True)
    with_gaps = contest.solve("grille", text)
    assert plain != with_gaps == contest.solve("grille", text, gaps=True)
    assert contest.check("grille", text, plain) is None
    assert contest.check("grille", text, with_gaps) is None
    assert contest.check("grille", text, plain, gaps=True)


def test_stress_comes_down_to_two_by_two():
    for seed in range(5):
        program = saved(PLAIN_GRILLE.replace("zip(holes, row)", "zip(holes, row, strict=True)"))
        failure = contest.stress("grille", program, seed=seed)
        assert failure.input.split()[:2] == ["1", "2"]


@pytest.mark.parametrize("source", ["import no_such_module", "def main(): print(input())"])
def test_a_program_that_never_starts_has_no_smallest_input(source):
    with pytest.raises(contest.CompileError, match="before it reads its input"):
        contest.stress("segments", saved(source))
    (row,) = contest.grade("segments", saved(source), shrink=True)
    assert (row.passed, row.smallest) == (0, None)


@pytest.mark.parametrize("source", ["print('BIEN')", "int(open('/dev/stdin').read())"])
def test_a_program_that_does_start_has_one(source):
    assert contest.stress("segments", saved(source), seed=1).input.count("\n") <= 4


def test_a_coachs_answer_that_differs_from_ours_is_noted_and_used():
    notes, own = [], written({**ONE, "odd.in": ONE["1.in"], "odd.ans": "MAL\n"}, "own")
    results = contest.judge("segments", saved("print('MAL')"), tests=own, on_note=notes.append)
    assert [result.verdict for result in results] == ["WA", "AC"]
    assert len(notes) == 1
    assert notes[0].startswith("Your answer to the test odd differs from Rejilla's")


def test_a_verdict_is_its_code():
    assert contest.Verdict.WA == "WA" == f"{contest.Verdict.WA}"
