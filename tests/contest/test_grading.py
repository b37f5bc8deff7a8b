import csv
import io
import zipfile
from pathlib import Path

import pytest

from rejilla import InputError, contest
from rejilla.contest.classroom import submissions
from rejilla.contest.registry import load_kit
from tests.support import as_json, refusal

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
