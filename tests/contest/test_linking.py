"""Which sources are linked with a program in C or C++."""

import subprocess
import tempfile
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rejilla import contest
from rejilla.base.errors import RejillaError
from rejilla.contest.running.native import MOST_NESTED
from tests.contest.several_files import DECLARING, INCLUDING, PROJECTS, PROTOTYPE, WRONG
from tests.contest.sums import ADD, PATIENT, PYTHON, TESTS, C, graded, need_compilers, verdicts
from tests.support import as_json, written


@pytest.fixture(autouse=True)
def compilers():
    need_compilers()


@pytest.mark.parametrize("name", PROJECTS)
def test_a_program_of_several_files(name):
    verdict, files, reason = PROJECTS[name]
    pupils = [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    row, _ = contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT)
    assert (row.verdict, Path(row.file).stem) == (verdict, "a"), row.reason
    assert reason in row.reason
    assert (row.mark is None) == (verdict == "SKIP")


@pytest.mark.parametrize(
    ("files", "choice"),
    [
        ({"a.c": DECLARING, "add.c": ADD}, None),
        ({"a.c": DECLARING, "all.c": '#include "add.c"', "add.c": ADD}, None),
        ({"a.c": DECLARING, "add.c": ADD, "x.c": "int main() {}"}, None),
        (
            {"a.c": DECLARING, "add.c": WRONG + "int main() {}", "old.c": ADD},
            "`a.c`, `old.c`; the judge left out `add.c`",
        ),
        (
            {"a.c": DECLARING, "u.cpp": WRONG, "v.c": ADD},
            "`a.c`, `v.c`; the judge left out `u.cpp`",
        ),
        ({"a.c": C, "start.c": "int n = 1;"}, "`a.c`; the judge left out `start.c`"),
        (
            {"a.c": DECLARING, "u.c": ADD, "lib/u.c": "int n;"},
            "`a.c`, `u.c`; the judge left out `lib/u.c`",
        ),
        (
            {"a.c": C, "x.c": '#include "x.h"', "inc/x.h": "int n;", "include/x.h": ""},
            "`a.c`; the judge left out `x.c`",
        ),
    ],
)
def test_a_note_names_the_sources_that_were_left_out(files, choice):
    pupils, notes = [written(files, "ana"), written({"a.py": PYTHON}, "eva")], []
    options = {"seconds": PATIENT, "on_note": notes.append}
    row, _ = contest.grade(written(TESTS, "sums"), pupils, **options)
    assert {each.verdict for each in (row, *contest.judge("sums", "ana/a.c", **options))} == {"AC"}
    expected = [f"{whose}The program was built from {choice}." for whose in ("ana: ", "")]
    assert [note for note in notes if "was built" in note] == (expected if choice else [])


@pytest.mark.parametrize(
    ("project", "standard"), [("right only before c++20", 17), ("right only before c++17", 14)]
)
def test_a_note_names_an_older_standard_and_what_called_for_it(project, standard):
    written(PROJECTS[project].files | TESTS)
    notes = []
    next(contest.judge(".", "a.cpp", seconds=PATIENT, on_note=notes.append))
    (note,) = notes
    assert f"compiled as C++{standard}, since a newer standard refuses it (a" in note


@pytest.mark.parametrize(
    ("written_as", "place", "is_noted"),
    [
        ("add.h", "old/add.h", True),
        ("add.h", "old/include/add.h", True),
        ("add.h", "include/old/add.h", True),
        ("add.h", "include/add.h", False),
        ("sums/add.h", "include/sums/add.h", False),
        ("Old/add.h", "old/add.h", False),
        ("../include/add.h", "add.h", False),
    ],
)
def test_a_note_names_a_header_from_an_unusual_folder(written_as, place, is_noted):
    files, notes = {"a.c": INCLUDING.replace("add.h", written_as), place: ADD}, []
    pupils = [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    row, _ = contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT, on_note=notes.append)
    assert row.verdict == "AC"
    assert [f"took `{place}` for an `#include`" in note for note in notes] == [True] * is_noted


def test_a_note_names_a_header_that_was_chosen_over_another():
    written({"a.c": INCLUDING, "include/add.h": ADD, "lib/add.h": WRONG} | TESTS)
    notes = []
    assert next(contest.judge(".", "a.c", seconds=PATIENT, on_note=notes.append)).verdict == "AC"
    assert "took `include/add.h` for an `#include`" in notes[0]


@pytest.mark.parametrize(
    ("files", "verdict"),
    [
        ({"a (1).c": INCLUDING, "add (1).h": ADD}, "SKIP"),
        ({"a - Ana.py": f"import add\n{PYTHON}", "add - Ana.py": ""}, "SKIP"),
        ({"a (1).c": INCLUDING + "?", "add (1).h": ADD, "add.h": ADD}, "CE"),
        ({"a.c": INCLUDING, "Copy of add.h": ADD}, "SKIP"),
        ({"a.c": INCLUDING, "add.h.txt": ADD}, "SKIP"),
        ({"a.c": INCLUDING, "add.h": PROTOTYPE, "add.c.txt": ADD}, "SKIP"),
        ({"a.c": INCLUDING.replace("add.h", "add.c"), "add (1).c": ADD}, "SKIP"),
        ({"a.c": INCLUDING, "add (1).c": ADD}, "CE"),
        ({"a.py": f"import add\n{PYTHON}", "Ana_add.py": ""}, "SKIP"),
        ({"a.py": f"import add\n{PYTHON}", "address.py": ""}, "RE"),
        ({"a.py": f"import add\nadd.x\n{PYTHON}", "add/y.py": "", "old_add.py": ""}, "RE"),
        ({"a.c": INCLUDING, "add.h": "?", "add (1).h": ADD}, "CE"),
        ({"a (1).c": C + "?", "add (1).h": ADD}, "CE"),
    ],
)
def test_a_part_that_a_download_renamed_gives_no_verdict(files, verdict):
    pupils = [written(files, "ana"), written({"a.py": PYTHON}, "eva")]
    row, _ = contest.grade(written(TESTS, "sums"), pupils, seconds=PATIENT)
    assert (row.verdict, "by another name" in row.reason) == (verdict, verdict == "SKIP")


def test_stress_gives_the_notes_too():
    written({"a.c": '#include <stdio.h>\nint main() { puts("?"); }', "start.c": "int n = 1;"})
    assert as_json("contest", "stress", "segments", "a.c", code=1)["notes"] == [
        "The program was built from `a.c`; the judge left out `start.c`."
    ]


@pytest.mark.parametrize(
    ("main", "written_as", "header", "source"),
    [
        ("src/a.c", "sums/add.h", "include/sums/add.h", "src/add.c"),
        ("src/a.c", "add.h", "include/add.h", "src/model/add.c"),
        ("app/a.c", "add.h", "include/add.h", "src/add.c"),
        ("a.c", "add.h", "Headers/add.h", "Sources/add.c"),
        ("a.c", "add.h", "cabeceras/add.h", "fuentes/add.c"),
    ],
)
def test_judge_sees_all_that_is_in_the_usual_folders(main, written_as, header, source):
    written({main: INCLUDING.replace("add.h", written_as), header: PROTOTYPE, source: ADD})
    notes = []
    results = contest.judge(written(TESTS, "sums"), main, seconds=PATIENT, on_note=notes.append)
    assert (next(results).verdict, notes) == ("AC", [])


def test_judge_lets_no_old_copy_stand_in_for_a_source_in_an_inner_folder():
    written({"src/a.c": DECLARING, "src/model/add.c": WRONG, "src/old.c": ADD})
    with pytest.raises(RejillaError, match=r"`model/add.c` and `old.c`"):
        next(contest.judge(written(TESTS, "sums"), "src/a.c", seconds=PATIENT))


def test_judge_looks_in_no_inner_folder_of_a_src_that_holds_many_projects():
    written({f"src/{number}/add.c": WRONG for number in range(MOST_NESTED)})
    written({"src/a.c": DECLARING, "src/add.c": ADD})
    notes, tests = [], written(TESTS, "sums")
    assert (
        next(contest.judge(tests, "src/a.c", seconds=PATIENT, on_note=notes.append)).verdict == "AC"
    )
    assert notes == [
        "The judge did not search the folders in `src`, as it holds over 500 files; if the program "
        "has parts there, give it a folder of its own."
    ]


def test_grade_sees_all_of_a_large_src():
    data = {f"src/data/{number}.csv": "" for number in range(MOST_NESTED)}
    row, notes = graded(data | {"src/a.c": DECLARING, "src/model/add.c": ADD})
    assert (row.verdict, notes) == ("AC", [])


@pytest.mark.parametrize(
    "start", ["#include <vector>", "#include <stdlib.h>\nint *f(void) { return malloc(4); }"]
)
def test_a_slip_in_a_file_with_a_capital_suffix_is_told_in_its_own_language(start):
    row, _ = graded({"a.C": f"{start}\nint g(void) {{ return unknown; }}\n{C}"})
    assert (row.verdict, "unknown" in row.reason) == ("CE", True), row.reason


def test_a_link_to_a_program_has_the_files_beside_it():
    written({"real/a.c": INCLUDING, "add.h": ADD})
    Path("a.c").symlink_to("real/a.c")
    assert next(contest.judge(written(TESTS, "sums"), "a.c", seconds=PATIENT)).verdict == "AC"


def test_judge_finds_the_source_beside_a_header_in_another_folder():
    written({"sum/add.h": PROTOTYPE, "sum/add.c": ADD})
    source = INCLUDING.replace("add.h", "Sum/Add.h")
    assert verdicts(written(TESTS, "sums"), source, "a.c") == ["AC", "AC"]


@pytest.mark.parametrize("name", ["a.c", "src/a.c"])
def test_judge_sees_the_usual_folders_and_no_leftover_of_an_editor(name):
    written({"include/add.h": PROTOTYPE, "src/add.c": ADD, "src/tempCodeRunnerFile.c": WRONG})
    assert verdicts(written(TESTS, "sums"), INCLUDING, name) == ["AC", "AC"]


def test_a_lister_of_symbols_that_fails_gives_no_verdict(monkeypatch):
    tools = written({"nm": "#!/bin/sh\nexit 1", "gcc": '#!/bin/sh\nexec cc "$@"'}, "bin")
    for tool in Path(tools).iterdir():
        tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(Path(tools).absolute()), prepend=":")
    written({"add.c": ADD, "add.h": PROTOTYPE})
    with pytest.raises(RejillaError, match="`nm`, which does not work"):
        verdicts(written(TESTS, "sums"), INCLUDING, "a.c")


@st.composite
def sources(draw):
    """Each function gives 0 or 1, or calls a later one. A source may have a slip."""
    start = draw(st.sampled_from(["", '#include "all.h"']))
    names = draw(st.sets(st.sampled_from("fgh"), min_size=1, max_size=2))
    values = {n: ["0", "1", *(f"{later}()" for later in "fgh" if later > n)] for n in sorted(names)}
    lines = [f"int {n}() {{ return {draw(st.sampled_from(values[n]))}; }}" for n in values]
    return "\n".join([start, *lines, draw(st.sampled_from(["", "", "", "slip"]))])


def plain_verdicts(folder, others):
    """Those of the program with each set of the other sources that compiles."""
    found, objects = set(), []
    for name in ["a.c", *others]:
        if not subprocess.run(["gcc", "-c", name], cwd=folder, capture_output=True).returncode:
            objects.append(f"{name[:-2]}.o")
    for size in range(len(objects)):
        for added in combinations(objects[1:], size):
            command = ["gcc", objects[0], *added]
            if not subprocess.run(command, cwd=folder, capture_output=True).returncode:
                printed = subprocess.run([f"{folder}/a.out"], capture_output=True).stdout
                found.add("AC" if printed == b"0" else "WA")
    return found or {"CE"}


@settings(max_examples=40)
@given(
    st.sampled_from(["", '#include "all.h"', "int f(); int g();"]),
    st.sampled_from(["f()", "f() + g()"]),
    st.lists(sources(), max_size=4),
)
def test_a_verdict_is_that_of_every_set_of_sources_that_compiles(start, call, texts):
    others = {f"s{number}.c": text for number, text in enumerate(texts)}
    main = f'{start}\n#include <stdio.h>\nint main() {{ printf("%d", {call}); }}'
    files = {"a.c": main, "all.h": "int f(); int g(); int h();", "1.in": "", "1.ans": "0"}
    with tempfile.TemporaryDirectory() as folder:
        written(files | others, folder)
        try:
            (result,) = contest.judge(folder, f"{folder}/a.c", seconds=PATIENT)
        except RejillaError:
            is_twice = any(sum(f"int {n}() {{" in text for text in texts) > 1 for n in "fgh")
            assert is_twice or any(text.endswith("slip") for text in texts)
        else:
            assert plain_verdicts(folder, others) == {result.verdict}
