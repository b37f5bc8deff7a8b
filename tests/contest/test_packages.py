import io
import json
import re
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from rejilla import contest
from rejilla.base.writing import write_folder
from rejilla.contest.exporting import packages
from rejilla.contest.registry import PROBLEMS, load_kit
from tests.support import need, suite

pytestmark = pytest.mark.parametrize("problem", PROBLEMS)


@pytest.fixture(autouse=True)
def _make_each_suite_once(monkeypatch):
    monkeypatch.setattr(packages, "generate", lambda problem, seed: suite(problem))


exported = cache(contest.export)


def run_alone(source, *arguments, stdin):
    """Run a package's program where Rejilla cannot be imported."""
    Path("program.py").write_bytes(source)
    command = [sys.executable, "-I", "-S", "program.py", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True)


def outputs_for(case):
    """Contestants' outputs, and whether each is right."""
    answer = case.answer.encode()
    right = [answer, answer.replace(b"\n", b" \r\n"), answer.replace(b"actor", b"zeta")]
    wrong = [b"", answer[:-2], answer + b"more", bytes(range(256))]
    return [(output, output in right) for output in right + wrong]


def test_problemtools_verifies_the_kattis_package(problem):
    need("lualatex", "the Debian packages that .ci/run lists")
    need("pypy3", "apt install pypy3")
    verifyproblem = need("verifyproblem", "pipx install problemtools")
    write_folder(Path(problem), exported(problem, "kattis"))
    done = subprocess.run([verifyproblem, problem], capture_output=True, text=True)
    assert f"{problem} tested: 0 errors" in done.stdout, done.stdout + done.stderr
    assert done.returncode == 0


def test_the_kattis_validators_exit_with_42_or_43(problem):
    files, case = exported(problem, "kattis"), suite(problem)[0]
    validator = files["input_validators/validate.py"]
    assert run_alone(validator, stdin=case.input.encode()).returncode == 42
    assert run_alone(validator, stdin=case.input.encode() + b"\n").returncode == 43
    Path("in").write_text(case.input)
    Path("ans").write_text(case.answer)
    for output, right in outputs_for(case):
        done = run_alone(files["output_validators/check/check.py"], "in", "ans", ".", stdin=output)
        assert done.returncode == (42 if right else 43)
    assert " 1: " in Path("judgemessage.txt").read_text()


def test_the_omegaup_zip_has_the_documented_layout(problem):
    archive = zipfile.ZipFile(io.BytesIO(packages.zipped(exported(problem, "omegaup"))))
    names = set(archive.namelist())
    plan = dict(line.split() for line in archive.read("testplan").decode().splitlines())
    assert len(plan) == len(suite(problem))
    assert sum(map(int, plan.values())) == 100
    assert all(re.fullmatch(r"all\.[a-z0-9-]+", case) for case in plan)
    cases = {f"cases/{case}.{end}" for case in plan for end in ("in", "out")}
    assert {name for name in names if name.startswith("cases/")} == cases
    for language in ("es", "en"):
        statement = archive.read(f"statements/{language}.markdown").decode()
        assert f"||input\n{suite(problem)[0].input}||output\n" in statement
        (figure,) = re.findall(r"!\[.*\]\((.+)\)", statement)
        picture = Image.open(io.BytesIO(archive.read(f"statements/{figure}")))
        assert (picture.format, picture.width < 650) == ("PNG", True)
    tests = json.loads(archive.read("tests/tests.json"))
    assert len(tests["solutions"]) == 1 + len(load_kit(problem).wrong_solutions())
    assert {f"tests/{each['filename']}" for each in [*tests["solutions"], tests["inputs"]]} < names


def test_the_omegaup_validator_scores_when_called_as_the_judge_calls_it(problem):
    files, case = exported(problem, "omegaup"), suite(problem)[0]
    Path("data.in").write_text(case.input)
    Path("data.out").write_text(case.answer)
    for output, right in outputs_for(case):
        done = run_alone(files["validator.py"], f"all.{case.name}", "py3", stdin=output)
        assert (done.returncode, float(done.stdout)) == (0, right)
    assert run_alone(files["tests/inputs.py"], stdin=b"").stdout == b"1\n"
    Path("data.in").write_text(case.input + "\n")
    assert run_alone(files["tests/inputs.py"], stdin=b"").stdout == b"0\n"
