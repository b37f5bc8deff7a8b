"""A clone, and `run.py` in it. The project that it sets up here is a small stand-in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, need, rejilla, written, zipped
from tests.systems.wine import console

RUN = [sys.executable, "project/run.py"]
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import shutil
def build_editable(folder, *more, **others):
    return shutil.copy("rejilla-1-py3-none-any.whl", folder).rpartition("/")[2]
"""
MAIN = """
import sys, llvmlite
print(llvmlite.__version__, *sys.argv[1:])
"""


def wheel(name, version, files, folder, metadata=""):
    about = f"{name}-{version}.dist-info"
    files |= {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{metadata}",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
    }
    zipped(files, f"{folder}/{name}-{version}-py3-none-any.whl")


@pytest.fixture(autouse=True)
def _a_project_that_needs_llvmlite(monkeypatch):
    written({"pyproject.toml": PROJECT, "backend.py": BACKEND}, "project")
    written({"__init__.py": "", "__main__.py": MAIN, "locale/es.po": ""}, "project/src/rejilla")
    shutil.copytree(ROOT / "src/rejilla/base", "project/src/rejilla/base")
    shutil.copy(ROOT / "run.py", "project")
    wheel("rejilla", 1, {"_rejilla.pth": ""}, "project", "Requires-Dist: llvmlite\n")
    Path("index").mkdir()
    settings = {"CONFIG_FILE": os.devnull, "NO_INDEX": "1", "FIND_LINKS": Path("index").absolute()}
    for name, value in settings.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))


def test_no_arguments_set_up_once_with_a_wheel_and_open_the_page():
    # As on an Intel Mac, the newest release is only a source, which cannot be built.
    zipped({"llvmlite-2/setup.py": "raise SystemExit('needs LLVM')"}, "index/llvmlite-2.zip")
    wheel("llvmlite", 1, {"llvmlite.py": "__version__ = 1"}, "index")
    first = rejilla(command=RUN)
    assert first.stdout == "1 web\n"
    assert all(f"Step {step} of 3" in first.stderr for step in (1, 2, 3))
    second = rejilla("solve", "grille", command=RUN)
    assert (second.stdout, second.stderr) == ("1 solve grille\n", "")


def test_a_failure_stays_on_screen_until_enter():
    with console("env", "LANG=es_MX.UTF-8", *RUN) as window:
        window.wait_for("(?s)llvmlite.*pip falló.*Presiona Enter para cerrar")
        with pytest.raises(subprocess.TimeoutExpired):
            window.process.wait(1)
        window.type("\n")
        assert window.exit_code() == 1


def test_a_script_is_not_kept_waiting_by_a_failure():
    Path("project/pyproject.toml").unlink()
    said = rejilla(command=RUN, code=1).stderr
    assert said == "run.py needs the rest of Rejilla's folder. Extract the whole zip first.\n"


@pytest.mark.parametrize(("locale", "words"), [("C", "open the page"), ("es_AR", "abre la página")])
def test_help_sets_nothing_up(locale, words):
    assert words in rejilla("--help", command=RUN, env={"LANG": locale}).stdout
    assert not Path("project/.venv").exists()


def test_a_clone_with_autocrlf_has_the_very_same_files():
    git = [need("git", "apt install git"), "-c", "user.name=t", "-c", "user.email=t"]
    stored = [*git, "--git-dir", Path("origin").absolute(), "--work-tree", ROOT]
    subprocess.run([*git, "init", "-q", "--bare", "origin"], check=True)
    subprocess.run([*stored, "add", "--all"], check=True)
    subprocess.run([*stored, "commit", "-qm", "All", "--no-gpg-sign"], check=True)
    subprocess.run([*git, "clone", "-qc", "core.autocrlf=true", "origin", "clone"], check=True)
    names = subprocess.check_output([*git, "-C", "clone", "ls-files", "-z"], text=True)
    for name in names.strip("\0").split("\0"):
        assert Path("clone", name).read_bytes() == (ROOT / name).read_bytes(), name
    rejilla("contest", "validate", "codenames", "clone/examples/codenames.txt")
