"""A coach's small problem: add two numbers."""

from rejilla import contest
from tests.support import need, written

TESTS = {"1.in": "2 3\n", "1.ans": "5\n", "2.in": "-4 1\n", "2.ans": "-3\n"}
PYTHON = "print(sum(map(int, input().split())))\n"
C = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }\n'
ADD, CALL = "int add(int a, int b) { return a + b; }", C.replace("a + b", "add(a, b)")
JAVA = """import java.util.Scanner;
public class Main { public static void main(String[] x) {
  Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }
"""
PATIENT = 60  # Seconds: these tests are about answers, on however slow a machine.


def need_compilers():
    for tool in ("g++", "javac", "node"):
        need(tool, "apt install g++ default-jdk-headless nodejs")


def judged(problem, source=PYTHON, name="program.py", **options):
    written({name: source})
    return list(contest.judge(problem, [name], **options))


def verdicts(problem, source=PYTHON, name="program.py", **options):
    return [result.verdict for result in judged(problem, source, name, **options)]


def graded(files):
    """One pupil's row, and the notes."""
    need_compilers()
    notes, pupils = [], [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    rows = contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT, on_note=notes.append)
    return rows[0], notes


def row_of(files):
    return graded(files)[0]
