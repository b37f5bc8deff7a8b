"""Which sources and libraries are compiled with a program in Java."""

import re
import subprocess
import tempfile
import zipfile
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import contest
from rejilla.base.files import MEGABYTE
from tests.contest.java_projects import (
    IMPORTING,
    IN_PLACE,
    JAVA_PROJECTS,
    MAIN,
    PACKAGED,
    RIGHT,
    STACK,
    TRIED,
    WRONG,
    WRONG_PACKAGED,
    giving,
)
from tests.contest.sums import JAVA, PATIENT, TESTS, graded, need_compilers, row_of
from tests.support import written


@pytest.fixture(autouse=True)
def compilers():
    need_compilers()


def jar_of(source):
    written({"Zero.java": source})
    subprocess.run(["javac", "-d", "classes", "Zero.java"], check=True)
    subprocess.run(["jar", "cf", "zero.jar", "-C", "classes", "."], check=True)
    return Path("zero.jar").read_bytes()


@pytest.mark.parametrize("name", JAVA_PROJECTS)
def test_a_program_of_several_files(name):
    verdict, files, reason = JAVA_PROJECTS[name]
    row = row_of(files)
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
    # `grade` sees a jar in any other place too, and then gives no verdict.
    row = row_of(files)
    assert row.verdict == verdict.replace("CE", "SKIP")
    assert ("zero.jar`; if so, move it to `lib/`" in row.reason) == (verdict == "CE")
    assert next(contest.judge("sums", f"ana/{home}/Main.java", seconds=PATIENT)).verdict == verdict


@pytest.mark.parametrize("place", ["lib", "App/lib"])
def test_a_jar_may_be_beside_or_in_a_folder_with_the_name_of_the_package(place):
    files = {"App/Main.java": f"package app; {IMPORTING}", f"{place}/zero.jar": jar_of(PACKAGED)}
    assert row_of(files).verdict == "AC"


def test_another_exercise_hides_no_class_of_javas_by_its_files_name_alone():
    written({"B.java": STACK, "Stack.java": JAVA} | TESTS)
    assert next(contest.judge(".", "B.java", seconds=PATIENT)).verdict == "AC"


def test_judge_finds_the_packages_from_a_folder_below_the_program(monkeypatch):
    written(IN_PLACE["package beside the program's"].files)
    monkeypatch.chdir(written(TESTS, "src/app/tests"))
    assert next(contest.judge(".", "../Main.java", seconds=PATIENT)).verdict == "AC"


@pytest.mark.parametrize("package", ["", "package lib.deep; public"])
def test_a_far_source_does_not_hide_a_class_of_a_jar(package):
    files = {"src/Main.java": IMPORTING, "lib/zero.jar": jar_of(PACKAGED)}
    assert row_of(files | {"old/Zero.java": giving(1, before=package)}).verdict == "AC"


@pytest.mark.parametrize("source", [WRONG_PACKAGED, WRONG_PACKAGED.replace("public static", TRIED)])
def test_an_exported_jar_does_not_hide_a_source_of_another_name(source):
    files = {"Main.java": IMPORTING, "task.jar": jar_of(PACKAGED), "lib/deep/Zero (1).java": source}
    assert row_of(files).verdict == "WA"
    assert next(contest.judge("sums", "ana/Main.java", seconds=PATIENT)).verdict == "WA"


@pytest.mark.parametrize("method", ["readInt", "leerEntero"])
def test_a_program_that_reads_through_a_jar_is_told_from_a_leftover(method):
    reader = f"""public class Zero {{
        static java.util.Scanner in = new java.util.Scanner(System.in);
        public static int {method}() {{ return in.nextInt(); }} }}"""
    main = "class Main { public static void main(String[] a) { System.out.print(0); } }"
    files = {"Main.java": main.replace("0", f"Zero.{method}() + Zero.{method}()")}
    files |= {"App.java": main.replace("Main", "App"), "lib/in.jar": jar_of(reader)}
    assert row_of(files).verdict == "AC"


def test_a_library_comes_before_a_jar_that_may_be_an_export():
    jars = {"a.jar": jar_of(WRONG_PACKAGED), "lib/zero.jar": jar_of(PACKAGED)}
    assert row_of({"src/Main.java": IMPORTING} | jars).verdict == "AC"


def test_a_damaged_jar_gives_no_verdict_if_the_program_does_not_compile():
    row = row_of({"Main.java": IMPORTING, "lib/zero.jar": "?"})
    assert (row.verdict, "may need `lib/zero.jar`" in row.reason) == ("SKIP", True)
    assert row_of({"lib/deep/Zero.java": PACKAGED}).verdict == "AC"


def test_a_large_jar_is_copied_and_a_note_names_any_other_large_file():
    filler = bytes(17 * MEGABYTE)
    jar_of(PACKAGED)
    with zipfile.ZipFile("zero.jar", "a") as jar:
        jar.writestr("filler", filler)
    files = {"Main.java": IMPORTING, "zero.jar": Path("zero.jar").read_bytes(), "data.bin": filler}
    row, notes = graded(files)
    assert row.verdict == "AC"
    assert notes[0].startswith("ana: The program was judged without `data.bin`, as no file of over")


@pytest.mark.parametrize(
    ("files", "taken", "passed_over"),
    [
        ({"Zero.java": RIGHT}, None, None),
        ({"Zero.java": RIGHT, "old/Zero.java": RIGHT, "B.java": giving(1, "B")}, None, None),
        ({"Zero.java": RIGHT, "old/Zero.java": WRONG}, None, "`old/Zero.java`"),
        ({"Zero.java": "?", "old/Zero.java": RIGHT}, None, "`old/Zero.java`"),
        ({"old/Zero.java": RIGHT}, "`old/Zero.java`", None),
        ({"old/Zero.java": RIGHT + "?"}, "`old/Zero.java`", None),
        ({"All.java": RIGHT, "old/Zero.java": WRONG}, "`All.java`", "`old/Zero.java`"),
        ({"B.java": RIGHT + "class B { void main() {} }"}, None, "`B.java`"),
        (
            {"Zero.java": giving("A.get() + B.get()"), "X.java": giving(1, "B")}
            | {"All.java": giving(0, "A") + giving(0, "B")},
            "`All.java`",
            "`X.java`",
        ),
        ({"task.jar": RIGHT}, "`task.jar`", None),
        ({"task.jar": RIGHT, "u/Zero.java": WRONG}, "`task.jar`", "`u/Zero.java`"),
        ({"task.jar": WRONG, "Zero.java": RIGHT}, None, None),
    ],
)
def test_notes_name_an_unusual_file_that_was_taken_and_one_that_was_not(files, taken, passed_over):
    files = {name: jar_of(text) if name.endswith(".jar") else text for name, text in files.items()}
    _, notes = graded(files | {"Main.java": MAIN})
    said = "\n".join(notes)
    assert re.findall("ana: .* take classes from (.*);", said) == ([taken] if taken else [])
    assert re.findall("ana: .* also be in (.*),", said) == ([passed_over] if passed_over else [])


@st.composite
def sources(draw, folder="", names="ABC", member=""):
    """Classes that give 0 or 1, or call a later one, in files of their own names or of others."""
    files = {}
    for name in sorted(names):
        value = draw(st.sampled_from(["0", "1", *(f"{n}.get()" for n in "ABC" if n > name)]))
        file = f"{folder}{draw(st.sampled_from('ABCX'))}.java"
        extra = draw(st.sampled_from(["", member]))
        files[file] = files.get(file, "") + giving(value, name).replace("{", "{" + extra, 1)
    return files


def calling(name):
    body = f"Object in = System.in; System.out.print({name}.get() + A.get());"
    return {"Main.java": f"class Main {{ public static void main(String[] a) {{ {body} }}}}"}


def plain_verdict(files):
    with tempfile.TemporaryDirectory() as folder:
        written(files, folder)
        if subprocess.run(["javac", *files], cwd=folder, capture_output=True).returncode:
            return "CE"
        return "AC" if subprocess.check_output(["java", "Main"], cwd=folder) == b"0" else "WA"


def graded_with_notes(files):
    with tempfile.TemporaryDirectory() as folder:
        tests, notes = written({"1.in": "", "1.ans": "0"}, f"{folder}/tests"), []
        pupils = [written(files, f"{folder}/ana"), written({"a.py": ""}, f"{folder}/eva")]
        return contest.grade(tests, pupils, seconds=PATIENT, on_note=notes.append)[0], notes


CALLERS, SOME = st.sampled_from("ABC").map(calling), st.sets(st.sampled_from("ABC"))
OLD_COPIES = SOME.flatmap(lambda names: sources("old/", names))


@settings(max_examples=8)
@given(CALLERS, sources())
def test_a_verdict_is_that_of_all_the_sources_compiled_together(main, others):
    row, _ = graded_with_notes(main | others)
    assert row.verdict == plain_verdict(main | others), row.reason


@settings(max_examples=8)
@given(CALLERS, SOME.flatmap(lambda names: sources("", names, "void main() {}")), OLD_COPIES)
def test_a_verdict_is_that_of_the_current_sources_unless_it_has_a_note(main, others, old):
    row, notes = graded_with_notes(main | others | old)
    if not notes and row.verdict != "SKIP":
        # A source that the program does not need may lack a class.
        sets = (dict(each) for n in range(4) for each in combinations(others.items(), n))
        assert {row.verdict} == ({plain_verdict(main | s) for s in sets} - {"CE"} or {"CE"})
