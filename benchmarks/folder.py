"""`grade` on a folder of small tests, beside online-judge-tools' `oj test` for each pupil."""

import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.measure import REJILLA

TESTS, ROUNDS = 20, 3
PYTHON = [
    (".py", "input()\nprint(sum(map(int, input().split())))\n"),
    (".py", "input()\nprint(sum(abs(int(word)) for word in input().split()))\n"),
    (".py", "count = int(input())\nprint(sum(map(int, input().split())) + 0 // (count % 4))\n"),
]
OTHERS = [
    (
        ".cpp",
        "#include <iostream>\nint main() { long long x, sum = 0; std::cin >> x;\n"
        'while (std::cin >> x) sum += x; std::cout << sum << "\\n"; }\n',
    ),
    (
        ".java",
        "class Main { public static void main(String[] a) { long sum = 0;\n"
        "var in = new java.util.Scanner(System.in); in.next();\n"
        "while (in.hasNext()) sum += in.nextLong(); System.out.println(sum); } }\n",
    ),
]
CLASSES = {"Python": PYTHON, "Python, C++ and Java": PYTHON + OTHERS}


def time_a_folder(pupils: int) -> None:
    baseline = "`oj test`" if shutil.which("oj") else "A plain loop"
    print(f"\n| Class | `grade` | {baseline}, in turn | Ratio |\n|---|---|---|---|")
    for name, kinds in CLASSES.items():
        with tempfile.TemporaryDirectory() as folder:
            tests, sources = _written(Path(folder), list(islice(cycle(kinds), pupils)))
            rounds = [_round(tests, sources) for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {ours:.1f} s | {theirs:.1f} s | {ours / theirs:.2f} |")


def _written(folder: Path, programs: list[tuple[str, str]]) -> tuple[Path, list[Path]]:
    tests, pupils, rng = folder / "tests", folder / "class", Random(1)
    tests.mkdir()
    pupils.mkdir()
    for number in range(1, TESTS + 1):
        values = [rng.randint(-number, 99) for _ in range(number)]
        (tests / f"{number}.in").write_text(f"{number}\n{' '.join(map(str, values))}\n")
        (tests / f"{number}.out").write_text(f"{sum(values)}\n")
    for number, (suffix, text) in enumerate(programs):
        (pupils / f"{number:03}{suffix}").write_text(text)
    return tests, sorted(pupils.iterdir())


def _round(tests: Path, sources: list[Path]) -> tuple[float, float]:
    """The seconds of `grade` and of the baseline, which must count the same tests as passed."""
    started = time.perf_counter()
    command = [*REJILLA, "contest", "grade", tests, sources[0].parent, "--json"]
    graded = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    middle = time.perf_counter()
    passed = [_passed(tests, _built(source, tests.parent)) for source in sources]
    ended = time.perf_counter()
    if passed != [student["passed"] for student in graded["students"]]:
        sys.exit("`grade` and the baseline disagree.")
    return middle - started, ended - middle


def _built(source: Path, folder: Path) -> list[str]:
    if source.suffix == ".cpp":
        subprocess.run(["g++", "-O2", "-std=gnu++20", "-o", folder / "a", source], check=True)
        return [str(folder / "a")]
    if source.suffix == ".java":
        subprocess.run(["javac", "-d", folder, source], check=True)
        return ["java", "-cp", str(folder), "Main"]
    return [sys.executable, str(source)]


def _passed(tests: Path, command: list[str]) -> int:
    if shutil.which("oj"):
        call = ["oj", "test", "-d", tests, "-c", shlex.join(command), "-t", "2"]
        said = subprocess.run(call, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        return len(re.findall(r"(?m)^\[SUCCESS\] AC$", said.stdout))
    runs = {
        test: subprocess.run(command, input=test.read_bytes(), capture_output=True)
        for test in tests.glob("*.in")
    }
    return sum(ran.stdout == test.with_suffix(".out").read_bytes() for test, ran in runs.items())
