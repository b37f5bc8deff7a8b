"""Which sources and libraries are compiled with a program in Java."""

import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import contest
from tests.contest.java_projects import IMPORTING, IN_PLACE, JAVA_PROJECTS, PACKAGED, giving
from tests.contest.sums import PATIENT, PYTHON, TESTS, need_compilers
from tests.support import written


@pytest.fixture(autouse=True)
def compilers():
    need_compilers()


def jar_of(source):
    written({"Zero.java": source})
    subprocess.run(["javac", "-d", "classes", "Zero.java"], check=True)
    subprocess.run(["jar", "cf", "zero.jar", "-C", "classes", "."], check=True)
    return Path("zero.jar").read_bytes()


def graded(files):
    pupils = [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    return contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT)[0]


@pytest.mark.parametrize("name", JAVA_PROJECTS)
def test_a_program_of_several_files(name):
    verdict, files, reason = JAVA_PROJECTS[name]
    row = graded(files)
    assert (row.verdict, Path(row.file).stem) == (verdict, "Main"), row.reason
    assert reason in row.reason
    if name in IN_PLACE and verdict != "SKIP":
        assert next(contest.judge("sums", row.file, seconds=PATIENT)).verdict == verdict


@pytest.mark.parametrize(
    ("home", "place", "verdict"),
    [
        ("src", "src", "AC"),
        ("src", "lib/zero-1.0", "AC"),
        ("src/main/java", "Libs", "AC"),
        ("Src", "dist/lib", "AC"),
        ("src", "dist", "CE"),
        ("task", "lib", "CE"),
    ],
)
def test_a_jar_is_a_library_in_the_usual_places(home, place, verdict):
    files = {f"{home}/Main.java": IMPORTING, f"{place}/zero.jar": jar_of(PACKAGED)}
    assert graded(files | {"lib/damaged.jar": "?"}).verdict == verdict
    assert next(contest.judge("sums", f"ana/{home}/Main.java", seconds=PATIENT)).verdict == verdict


@pytest.mark.parametrize("package", ["", "package lib.deep; public"])
def test_a_far_source_does_not_hide_a_class_of_a_jar(package):
    files = {"src/Main.java": IMPORTING, "lib/zero.jar": jar_of(PACKAGED)}
    assert graded(files | {"old/Zero.java": giving(1, before=package)}).verdict == "AC"


@st.composite
def projects(draw):
    """Classes that give 0 or 1, or call a later one, in files of their own names or of others."""
    files = {}
    for name in "ABC":
        value = draw(st.sampled_from(["0", "1", *(f"{n}.get()" for n in "ABC" if n > name)]))
        file = draw(st.sampled_from([*"ABCX"])) + ".java"
        files[file] = files.get(file, "") + giving(value, name)
    body = f"System.out.print({draw(st.sampled_from('ABC'))}.get() + A.get());"
    return files | {
        "Main.java": f"class Main {{ public static void main(String[] a) {{ {body} }}}}"
    }


@settings(max_examples=8)
@given(projects())
def test_a_verdict_is_that_of_all_the_sources_compiled_together(files):
    with tempfile.TemporaryDirectory() as folder:
        written(files | {"1.in": "", "1.ans": "0"}, folder)
        (result,) = contest.judge(folder, f"{folder}/Main.java", seconds=PATIENT)
        subprocess.run(["javac", *files], cwd=folder, check=True)
        printed = subprocess.check_output(["java", "Main"], cwd=folder)
    assert result.verdict == ("AC" if printed == b"0" else "WA"), result.reason
