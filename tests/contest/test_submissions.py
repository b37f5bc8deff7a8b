import tempfile
import warnings
import zipfile
from pathlib import Path

import pytest

from rejilla import InputError
from rejilla.contest.archives import Room
from rejilla.contest.classroom import submissions
from tests.support import written, zipped


def found(*paths, on_note=lambda text: None):
    pupils = submissions.Intake(lambda: Path(tempfile.mkdtemp(dir=".")), on_note).find(paths)
    assert len({pupil.name for pupil in pupils}) == len(pupils)
    return {pupil.name: pupil.main.name if pupil.main else pupil.found for pupil in pupils}


def test_the_ways_that_a_class_arrives():
    flat = {"Ana_1_assignsubmission_file_m.py": "", "Ana_1_assignsubmission_file_n.txt": ""}
    assert found(zipped(flat)) == {"Ana": "m.py"}
    drive = {"Task/ana.py": "", "Task/ana.pdf": "", "Task/eva.c": "", "__MACOSX/._ana.py": ""}
    assert found(zipped(drive)) == {"ana": "ana.py", "eva": "eva.c"}
    inner = Path(zipped({"src/m.py": "import helper", "src/helper.py": "1"}, "i.zip")).read_bytes()
    nested = found(zipped({"ana/work.zip": inner, "eva/work.zip": "no zip"}))
    assert nested == {"ana": "m.py", "eva": "`work.zip`: cannot open it; expected a whole zip file"}
    written({"ana/m.py": "", "eva/m.py": ""}, "all")
    assert found("all") == found("all/ana", "all/eva") == {"ana": "m.py", "eva": "m.py"}


def test_moodles_names():
    files = {
        "Ana Gil_11_assignsubmission_file_/a.py": "",
        "Ana Gil_11_assignsubmission_onlinetext_/onlinetext.html": "",
        "Luis Paz_12_assignsubmission_file/b.py": "",
        "Luis Paz_13_assignsubmission_file/c.py": "",
        "Equipo Azul_assignsubmission_file_/d.py": "",
        "Equipo Rojo__assignsubmission_file_e.py": "",
        "Eva_14_assignsubmission_file_/.hidden": "",
    }
    assert found(zipped(files)) == {
        "Ana Gil": "a.py",
        "Luis Paz (12)": "b.py",
        "Luis Paz (13)": "c.py",
        "Equipo Azul": "d.py",
        "Equipo Rojo": "e.py",
        "Eva": "found no file; expected a .py, .c, .cpp, .java or .js file",
    }


@pytest.mark.parametrize(
    ("main", "others"),
    [
        ("main.cpp", ["cmake-build-debug/CMakeFiles/id.cpp", ".idea/a.py", "build/CMakeFiles/a.c"]),
        ("main.py", ["venv/bin/activate_this.py", "venv/lib/site-packages/a.py", "venv/a.py"]),
        ("main.py", ["e/pyvenv.cfg", "e/Scripts/activate_this.py", "tests/test_main.py"]),
        ("venv/main.py", ["venv/Lib/a.py"]),
        ("main.js", ["node_modules/a/index.js"]),
    ],
)
def test_a_projects_own_program_is_found(main, others):
    files = dict.fromkeys(others, "import unittest, main\nint main() {}")
    files = {f"ana/{name}": text for name, text in {**files, main: "int main() {}"}.items()}
    files["eva/a.py"] = ""
    assert found(written(files, "all"))["ana"] == found(zipped(files))["ana"] == Path(main).name


def test_a_flat_folder_has_no_pupil_for_clutter_and_no_name_twice():
    names = ["main.py", "main.c", "main.java", "main.exe", "Thumbs.db", "desktop.ini", "venv/a.py"]
    notes = []
    pupils = found(written(dict.fromkeys(names, ""), "all"), on_note=notes.append)
    assert pupils == {name: name for name in names[:3]}
    assert notes == ["all/main.exe was not taken for a pupil, as it is not a program."]
    assert "`main.go`" in found(written({"main.go": ""}, "all"))["main.go"]
    written({"ana/main.py": "", "eva/main.py": ""})
    assert list(found("ana/main.py", "eva/main.py")) == ["ana/main.py", "eva/main.py"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_zip_that_does_not_say_how_its_names_are_written(encoding):
    name = "José".encode(encoding)
    stand_in = "J" * len(name)
    data = Path(zipped({f"{stand_in}/a.py": "", "eva/a.py": ""})).read_bytes()
    Path("class.zip").write_bytes(data.replace(stand_in.encode(), name))
    assert list(found("class.zip")) == ["eva", "José"]


def test_a_zip_with_backslashes_and_an_entry_twice():
    zipped({"all\\ana\\a.py": "import b", "all\\ana\\b.py": "1", "all\\eva\\a.py": ""})
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile("class.zip", "a") as archive:
        archive.writestr("all\\eva\\a.py", "")
    notes = []
    assert found("class.zip", on_note=notes.append) == {"ana": "a.py", "eva": "a.py"}
    assert notes == ["class.zip holds all/eva/a.py more than once; the last copy was used."]


def test_a_zip_stays_in_its_folder_and_its_size(monkeypatch):
    assert found(zipped({"../../ana.py": "", "eva.py": ""})) == {"ana": "ana.py", "eva": "eva.py"}
    assert not Path("ana.py").exists()
    monkeypatch.setattr(submissions, "ZIP_ROOM", Room(1, 9))
    with pytest.raises(InputError, match="at most 1 MB"):
        found(zipped({"ana.py": " " * 2_000_000}))


def test_a_damaged_file_spoils_only_its_row():
    data = Path(zipped({"ana.py": "print(1)" * 99, "eva.py": ""})).read_bytes()
    Path("class.zip").write_bytes(data[:38] + b"????" + data[42:])
    assert found("class.zip") == {
        "ana": "`ana.py`: this file of the zip is damaged or encrypted, is a link to no file, "
        "or has too long a path",
        "eva": "eva.py",
    }


def test_a_path_that_is_too_long_for_the_system_spoils_only_its_row():
    ana = "Ana María de los Ángeles Fernández de Córdoba y Villaseñor"
    folder = f"{ana}_1_assignsubmission_file"
    deep = f"{folder}/" + f"{'x' * 50}/" * 100 + "data.txt"
    pupils = found(zipped({f"{folder}/a.py": "input()", deep: "", "eva/e.py": ""}))
    assert pupils.pop(ana).endswith("or has too long a path")
    assert pupils == {"eva": "e.py"}


def test_a_download_for_each_group_is_one_class():
    zipped({"Ana_1_assignsubmission_file/a.py": ""}, "a.zip")
    zipped({"Eva_2_assignsubmission_file/e.py": "", "Leo_3_assignsubmission_file/l.c": ""}, "b.zip")
    assert found("a.zip", "b.zip") == {"Ana": "a.py", "Eva": "e.py", "Leo": "l.c"}
    assert found(written({"a.zip": Path("a.zip").read_bytes()}, "downloads")) == {"Ana": "a.py"}


def test_one_pupils_files_are_no_class():
    assert found(written({"ana/m.py": "import util", "ana/util.py": "1"}, "all")) == {"ana": "m.py"}


def test_each_file_of_a_flat_class_has_a_row_or_a_note():
    files = {"ana.cpp": "", "ana": b"\x7fELF", "ana.pdf": "", "eva.h": "", "marks.csv": ""}
    notes = []
    assert found(written(files, "all"), on_note=notes.append) == {"ana": "ana.cpp"}
    assert {note.split()[0] for note in notes} == {f"all/{n}" for n in files if n != "ana.cpp"}


def test_a_zip_that_cannot_be_opened_does_not_hide_the_program_beside_it():
    notes, pupils = [], written({"ana/a.py": "", "ana/shots.zip": "", "eva/e.py": ""}, "all")
    assert found(pupils, on_note=notes.append)["ana"] == "a.py"
    assert notes == ["ana: `shots.zip`: cannot open it; expected a whole zip file"]


@pytest.mark.parametrize("name", ["Team", "Team_7"])
def test_namesakes_in_two_downloads_stay_apart(name):
    paths = [zipped({f"{name}_assignsubmission_file/s.py": ""}, f"{g}.zip") for g in "ab"]
    assert list(found(*paths)) == ["Team (a.zip)", "Team (b.zip)"]


def test_a_class_is_found_beside_a_document_and_in_a_lone_zip():
    files = {"Task/ana.py": "", "Task/eva.py": "", "statement.pdf": ""}
    assert list(found(zipped(files))) == ["ana", "eva", "statement"]
    folder = written({"all.zip": Path("class.zip").read_bytes()}, "downloads")
    assert list(found(folder)) == ["ana", "eva", "statement"]
