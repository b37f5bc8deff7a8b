"""The forms of `main` that came with Java 25, with that JDK and with an older one."""

import os
from pathlib import Path

import pytest

from tests.contest.java_projects import giving
from tests.contest.sums import JAVA, row_of
from tests.support import need_folder, written

BODY = """{ var in = new java.util.Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt() + Zero.get()); }"""
COMPACT = 'void main() { IO.println(Stream.of(IO.readln().split(" ")).mapToInt(Sum::of).sum()); }'
SUM = "public class Sum { static int of(String n) { return Integer.parseInt(n); } }"
TRIED = giving(0).replace("{", "{ public static void main(String[] a) {}", 1)
SHORT = {
    "no parameter": {"Main.java": f"public class Main {{ public static void main() {BODY} }}"},
    "not public": {"Main.java": f"public class Main {{ static void main(String[] a) {BODY} }}"},
    "not static": {"Main.java": f"public class Main {{ public void main(String[] a) {BODY} }}"},
    "after a class": {"a.java": f"class A {{}} class B {{ void main() {BODY} }}"},
    "in no class": {"a.java": f"public static void main(String[] a) {BODY}"},
    "around a public class": {"task (1).java": COMPACT + SUM},
    "around a class called Main": {"a.java": (COMPACT + SUM).replace("Sum", "Main")},
    "classic, with IO": {"Main.java": JAVA.replace("System.out", "IO")},
    "with another source": {"Main.java": COMPACT, "Sum.java": SUM},
}


@pytest.fixture
def java_25(monkeypatch):
    folder = need_folder("REJILLA_JAVA", ".ci/java") / "bin"
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return folder


@pytest.fixture
def java_17(java_25, monkeypatch):
    written({"old/javac": f'#!/bin/sh\nexec "{java_25}/javac" --release 17 "$@"'})
    Path("old/javac").chmod(0o755)
    monkeypatch.setenv("PATH", os.path.abspath("old"), prepend=os.pathsep)


@pytest.mark.parametrize("name", SHORT)
def test_java_25_starts_a_short_main_and_not_a_parts_own(java_25, name):
    row = row_of(SHORT[name] | {"Zero.java": TRIED})
    assert row.verdict == "AC", row.reason


def test_a_slip_beside_a_short_main_is_a_compile_error(java_25):
    assert row_of({"a.java": COMPACT}).verdict == "CE"


@pytest.mark.parametrize("name", SHORT)
def test_an_older_java_gives_a_short_main_no_verdict(java_17, name):
    row = row_of(SHORT[name] | {"Zero.java": TRIED})
    assert (row.verdict, "needs Java 25" in row.reason) == ("SKIP", True)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (JAVA.replace("public static", "static\npublic final"), "AC"),
        (JAVA.replace("class", "interface").replace("public static", "static"), "AC"),
        (JAVA.replace("{", "{ void main() {}", 1), "AC"),
        (JAVA.replace("{", "{ }", 1), "CE"),
        (JAVA.replace("public static", "private static"), "RE"),
        (JAVA.replace("main", "mian"), "CE"),
    ],
)
def test_an_older_java_judges_any_other_program(java_17, source, verdict):
    assert row_of({"Main.java": source}).verdict == verdict
