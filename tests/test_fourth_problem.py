"""The recipe of docs/development.md, followed on a copy of the package."""

import shutil
from pathlib import Path

from tests.support import ROOT, rejilla

FILES = {
    "__init__.py": "",
    "kit/__init__.py": "",
    "problem.py": """
from rejilla.base.text import Tokens
from rejilla.contract.problem import Solution

def solve(text):
    return Solution(f"{2 * Tokens(text).count('a number', 99)}\\n")
""",
    "kit/verify.py": """
from rejilla.contract.strict import Answers, Lines, wrong

def validate(text):
    lines = Lines(text)
    lines.count("a number", 1, 99)
    lines.finish()

def parse(text):
    return int(text)

def check(case, answer, output):
    if Answers(output).take(1, "case") != answer.strip():
        raise wrong("case", 1, "it is not twice the number")
""",
    "kit/parts.py": """
from rejilla.base.drawing import Picture
from rejilla.contract.kit import Kit, Recipe
from rejilla.contract.solutions import Mistake
from rejilla.twice.kit import verify

KIT = Kit(
    name="twice", origin="A test", seconds=2, megabytes=256,
    validate=verify.validate, parse=verify.parse, check=verify.check,
    suite=[
        Recipe("sample", "It is 2.", lambda rng: "2\\n", True),
        Recipe("squares", "It is 9.", lambda rng: "9\\n"),
    ],
    small=lambda rng: f"{rng.randint(1, 99)}\\n",
    simpler=lambda text: (f"{n}\\n" for n in range(1, int(text))),
    explain=lambda text, output, case: ("", Picture(9, 9, [])),
    figure=lambda: Picture(9, 9, []),
    example=lambda: ("", Picture(9, 9, [])),
    hints=["Add it to itself."],
    mistakes=[Mistake("squares", "It squares.", "squares", "* 2", "** 2")],
)
""",
    "kit/statement.en.md": "Twice\n\nDouble it.\n\n# Source\n\nA test.\n",
    "kit/editorial.en.md": "Twice\n\nMultiply by two.\n",
    "kit/plain.py": "print(int(input()) * 2)\n",
    "kit/usual.cpp": "int main() {}\n",
}


def test_a_toy_problem_gets_the_whole_kit():
    package = shutil.copytree(ROOT / "src/rejilla", Path("copy/rejilla"))
    for name, text in FILES.items():
        (package / "twice" / name).parent.mkdir(parents=True, exist_ok=True)
        (package / "twice" / name).write_text(text)
    registry = package / "contest/registry.py"
    registry.write_text(registry.read_text().replace("PROBLEMS = (", 'PROBLEMS = ("twice", '))

    def run(*arguments, **options):
        return rejilla(
            *arguments, env={"PYTHONPATH": str(package.parent.absolute())}, **options
        ).stdout

    kit = package / "twice/kit"
    assert run("solve", "twice", stdin="4") == "8\n"
    assert "AC: 2 of 2" in run("contest", "judge", "twice", kit / "plain.py")
    assert "Double it." in run("contest", "statement", "twice")
    run("contest", "export", "twice", "--format", "kattis", "-o", "twice")
    run("contest", "stress", "twice", "twice/submissions/wrong_answer/squares.py", code=1)
    assert Path("failing-twice.in").read_text() == "1\n"
    assert "Add it to itself." in run("contest", "hint", "twice")
    assert "It squares. The test `02-squares` catches this." in run("contest", "editorial", "twice")
