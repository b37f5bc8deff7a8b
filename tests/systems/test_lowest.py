"""Rejilla with the lowest version of each dependency that it allows."""

import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support import ROOT, commands, need_folder
from tests.systems.jobs import JOBS, each_job, hold_to_this_installation, use_the_page
from tests.web.serving import serving

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDED = {each.name: each for each in map(Requirement, PROJECT["dependencies"])}


@pytest.fixture(scope="module")
def home():
    return need_folder("REJILLA_LOWEST", ".ci/lowest")


@pytest.fixture
def command(home, tmp_path_factory):
    return ["env", f"REJILLA_CACHE={tmp_path_factory.getbasetemp()}/lowest", home / "bin/rejilla"]


def test_each_command_has_a_job():
    called = {path.removeprefix("rejilla ") for path, _ in commands() if path.count(" ") == 2}
    assert {" ".join(job.split()[:2]) for job in JOBS} == called


def test_the_versions_are_the_lowest(home):
    frozen = subprocess.check_output([home / "bin/pip", "list", "--format=freeze"], text=True)
    installed = dict(line.split("==") for line in frozen.lower().replace("_", "-").split())
    for name, needed in NEEDED.items():
        if not needed.marker:
            (lowest,) = (each.version for each in needed.specifier if each.operator == ">=")
            assert Version(installed[name]) == Version(lowest)


def test_no_chardet_is_allowed_that_cannot_be_told_which_encodings_to_try():
    assert list(NEEDED["chardet"].specifier.filter(["7.0.0", "7.1.0", "7.2.0"])) == ["7.2.0"]


@each_job
def test_a_job(command, job):
    hold_to_this_installation(job, command)


def test_the_page(command):
    with serving(command=command) as server:
        use_the_page(server)
