import csv
import io
import json
import zipfile
from pathlib import Path

import pypdfium2
import pytest

from rejilla import InputError, contest
from rejilla.contest.classroom import submissions
from rejilla.contest.registry import PROBLEMS, load_kit
from tests.support import as_json, refusal, rejilla

RIGHT = contest.submission("grille")
WRONG = {wrong.name: wrong.source for wrong in load_kit("grille").wrong_solutions()}


def zipped(files, name="class.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return name


def found(*paths):
    Path("scratch").mkdir(exist_ok=True)
    pupils = submissions.Finder(Path("scratch")).find(paths)
    return {pupil.name: pupil.path.name if pupil.path else pupil.found for pupil in pupils}


def test_a_mixed_class_from_moodle():
    files = {
        "=1+1/a.py": RIGHT,
        "<b>Ñ/a.py": WRONG["unsorted"],
        "Turner/a.py": WRONG["anticlockwise"],
        "Two/a.py": RIGHT,
        "Two/b.py": RIGHT,
        "Essay/work.docx": "PK",
        "Empty/": "",
        "Typo/a.py": "print(",
    }
    zipped({p.replace("/", "_7_assignsubmission_file_/", 1): text for p, text in files.items()})
    command = ["contest", "grade", "grille", "class.zip", "--csv", "g.csv", "--html", "g.html"]
    rows = {row["name"]: row for row in as_json(*command)["students"]}
    assert {name: row["verdict"] for name, row in rows.items()} == {
        "=1+1": "AC",
        "<b>Ñ": "WA",
        "Turner": "WA",
        "Two": "SKIP",
        "Essay": "SKIP",
        "Empty": "SKIP",
        "Typo": "CE",
    }
    assert (rows["=1+1"]["passed"], rows["Typo"]["passed"], rows["Typo"]["total"]) == (8, 0, 8)
    assert rows["Turner"]["passes_with"] == "--turn ccw"
    assert "`a.py`, `b.py`" in rows["Two"]["reason"]
    assert "`work.docx`" in rows["Essay"]["reason"]
    table = list(csv.reader(io.StringIO(Path("g.csv").read_text("utf-8-sig"))))
    assert "'=1+1" in [row[0] for row in table]
    report = Path("g.html").read_text()
    assert ("<b>" in report, "&lt;b&gt;Ñ" in report, report.count("<svg")) == (False, True, 2)
    assert "g.csv" in refusal(*command)


def test_the_ways_that_a_class_arrives():
    flat = {"Ana_1_assignsubmission_file_m.py": "", "Ana_1_assignsubmission_file_n.txt": ""}
    assert list(found(zipped(flat))) == ["Ana"]
    drive = {"Task/ana.py": "", "Task/eva.c": "", "__MACOSX/._ana.py": ""}
    assert found(zipped(drive)) == {"ana": "ana.py", "eva": "eva.c"}
    inner = Path(zipped({"src/m.py": "import helper", "src/helper.py": ""}, "i.zip")).read_bytes()
    nested = found(zipped({"ana/work.zip": inner, "eva/work.zip": "no zip"}))
    assert nested == {"ana": "m.py", "eva": "cannot open it; expected a whole zip file"}
    for name in ("ana", "eva"):
        Path("all", name).mkdir(parents=True)
        Path("all", name, "m.py").touch()
    assert found("all") == found("all/ana", "all/eva") == {"ana": "m.py", "eva": "m.py"}


def test_a_zip_stays_in_its_folder_and_its_size(monkeypatch):
    assert found(zipped({"../../ana.py": "", "eva.py": ""})) == {"ana": "ana.py", "eva": "eva.py"}
    assert not Path("ana.py").exists()
    monkeypatch.setattr(submissions, "ZIP_MEGABYTES", 1)
    with pytest.raises(InputError, match="at most 1 MB"):
        found(zipped({"ana.py": " " * 2_000_000}))


def test_a_damaged_file_spoils_only_its_row():
    data = Path(zipped({"ana.py": "print(1)" * 99, "eva.py": ""})).read_bytes()
    Path("class.zip").write_bytes(data[:38] + b"????" + data[42:])
    assert found("class.zip") == {
        "ana": "a file in the zip is damaged or encrypted",
        "eva": "eva.py",
    }


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_statement(problem):
    text = rejilla("contest", "statement", problem, env={"LANG": "es_ES.UTF-8"}).stdout
    assert "Entrada" in text
    assert not set(text) & set("$\\#")
    page = pypdfium2.PdfDocument(contest.statement(problem, format="pdf"))[0]
    assert "Limits" in page.get_textpage().get_text_range()
    assert any(isinstance(thing, pypdfium2.PdfImage) for thing in page.get_objects())


def test_a_partial_score_gives_each_secret_test_its_share():
    files = contest.export("segments", "omegaup", partial=True)
    plan = dict(line.split() for line in files["testplan"].decode().splitlines())
    assert sum(map(int, plan.values())) == 100
    assert all((points == "0") == ("sample" in name) for name, points in plan.items())
    assert all(f"cases/{name}.in" in files and "." not in name for name in plan)
    assert "score_range" in json.loads(files["tests/tests.json"])["solutions"][1]


def test_a_forced_export_leaves_none_of_the_old_tests():
    export = ["contest", "export", "grille", "--format", "omegaup", "-o", "out"]
    rejilla(*export)
    Path("out/cases/mine.in").touch()
    rejilla(*export, "--partial", "--force")
    assert not list(Path("out/cases").glob("all.*"))
    assert Path("out/cases/mine.in").exists()
