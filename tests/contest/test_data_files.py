"""A pupil's data files, which a program may need, or may read in place of its input."""

import pytest

from tests.contest.sums import JAVA, PYTHON, C, graded

TEMPLATE = f"import os, sys\nif os.path.exists('in.txt'): sys.stdin = open('in.txt')\n{PYTHON}"
PAUSING = C.replace("int a,", 'if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin); int a,')
PAUSING = PAUSING.replace("b); }", "b); getchar(); }")
NOTES = dict.fromkeys(["a.txt", "b.txt", "c.txt"], "")
TABLE = "import os\nprint(sum(map(int, input().split())) + os.path.exists('table.txt'))"


def skipped(files):
    row, notes = graded(files)
    assert (row.verdict, row.mark, notes) == ("SKIP", None, []), row.reason
    return row.reason


@pytest.mark.parametrize(("path", "place"), [("0.txt", "p/src/0.txt"), ("../0.txt", "p/0.txt")])
def test_a_program_finds_its_data_from_its_own_folder(path, place):
    row, notes = graded({"p/src/a.py": f"open('{path}'); {PYTHON}", place: ""})
    assert (row.verdict, notes) == ("AC", [])


@pytest.mark.parametrize(
    ("path", "place", "folder"),
    [
        ("'0.txt'", "p/0.txt", "src"),
        ("'0.txt'", "0.txt", "p/src"),
        ("'./src/0.txt'", "p/src/0.txt", "src"),
        ("f'data/{0}.txt'", "p/data/0.txt", "src"),
        ("os.path.join('data', '0.txt')", "p/data/0.txt", "src"),
        ("'0.txt' if 'p' else ''", "p/0.txt", "src"),
    ],
)
def test_a_program_that_passes_from_a_folder_above_gets_no_verdict(path, place, folder):
    assert skipped({"p/src/a.py": f"import os\nopen({path}); {PYTHON}", place: ""}) == (
        f"it passes 0 of 2 tests, but 2 if it starts in the folder that holds `{folder}`; if it "
        f"should, put its data files where it finds them from `{folder}`"
    )


def test_a_java_project_is_tried_where_its_ide_starts_it():
    opener = JAVA.replace("x) {", 'x) throws Exception { new java.io.FileReader("src/main/0.txt");')
    reason = skipped({"src/main/java/Main.java": opener, "src/main/0.txt": ""})
    assert "holds `src/main/java`" in reason


def test_an_old_table_in_a_folder_above_passes_no_program():
    source = "print(sum(map(int, input().split())) + int(open('k.txt').read()))"
    assert "but 2 if it starts" in skipped({"src/a.py": source, "src/k.txt": "1", "k.txt": "0"})


def test_a_program_with_a_wrong_path_still_fails():
    row, notes = graded({"src/a.py": f"open('0.txt'); {PYTHON}", "old/0.txt": ""})
    assert (row.verdict, notes) == ("RE", [])


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("in.txt", {"a.py": TEMPLATE}),
        ("sum.INP", {"a.py": TEMPLATE.replace("'in.txt'", "'sum' + '.INP'")}),
        ("In1", {"a.py": TEMPLATE.replace("in.txt", "In1")}),
        ("in.txt", {"a.c": PAUSING}),
        ("in.txt", {"a.py": f"open('0.txt')\n{TEMPLATE}", "0.txt": ""}),
        ("in.txt", {"a.py": f"open('0.txt')\n{TEMPLATE}", "0.txt": ""} | NOTES),
        ("d/in.txt", {"a.py": TEMPLATE.replace("in.txt", "d/in.txt"), "in.txt": "2 3"}),
        ("in.txt", {"src/a.py": TEMPLATE.replace("in.txt", "../in.txt")}),
        ("in.txt", {"try.py": "import a", "a.py": TEMPLATE}),
    ],
)
def test_a_program_that_reads_a_leftover_input_gets_no_verdict(name, others):
    assert skipped({name: "2 3"} | others) == (
        f"it passes 1 of 2 tests, but 2 without `{name}`; if it reads a leftover in place of its "
        "input, remove that file"
    )


def test_many_samples_are_left_out_together():
    files = {"a.py": TEMPLATE.replace("'in.txt'", "'in' + '.txt'"), "in.txt": "2 3"} | NOTES
    assert "without `a.txt`, `b.txt`, `c.txt`, `in.txt`;" in skipped(files)


def test_a_program_may_need_both_changes():
    files = {"src/a.py": f"open('0.csv')\n{TEMPLATE}", "0.csv": "", "in.txt": "0 0"}
    assert "but 2 without `in.txt` if it starts in the folder that holds `src`;" in skipped(files)


def test_a_partly_right_program_is_told_with_its_best_count():
    source = TEMPLATE.replace("sum(", "abs(sum(").replace(")))", "))))")
    assert skipped({"a.py": source, "in.txt": "0 0"}).startswith("it passes 0 of 2 tests, but 1 ")


def test_the_loss_of_a_wrong_table_passes_no_program():
    assert "but 2 without `table.txt`" in skipped({"a.py": TABLE, "table.txt": ""})


@pytest.mark.parametrize("source", ["open('0.txt'); print(4)", "print(5)  # 0.txt"])
def test_a_program_that_does_no_better_keeps_its_verdict(source):
    row, notes = graded({"a.py": source, "0.txt": ""})
    assert (row.verdict, notes) == ("WA", [])
