import json
import os
import signal
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from rejilla import contest
from rejilla.base.writing import write_folder
from rejilla.contest.exporting import packages
from rejilla.contest.exporting.folders import RECORD
from rejilla.contest.registry import PROBLEMS, load_kit
from rejilla.contract.kit import Edit
from rejilla.contract.solutions import PLAIN
from tests.support import rejilla, suite

GENERATE = ["contest", "generate", "grille", "-o", "out"]
OMEGAUP = ["contest", "export", "grille", "--format", "omegaup", "-o", "out"]
KATTIS = ["contest", "export", "grille", "--format", "kattis", "-o", "out"]
GAPS_TEST = "05-gaps-of-a-short-message"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_statement(problem):
    text = rejilla("contest", "statement", problem, env={"LANG": "es_ES.UTF-8"}).stdout
    assert "Entrada" in text
    assert not set(text) & set("$\\#")
    page = pypdfium2.PdfDocument(contest.statement(problem, format="pdf"))[0]
    assert "Limits" in page.get_textpage().get_text_range()
    assert len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))) > 60  # The figure.


@pytest.mark.parametrize(
    ("system", "options", "width"),
    [("es_MX.UTF-8", [], 612), ("es_ES.UTF-8", [], 595), ("C", ["--locale", "es_MX"], 612)],
)
def test_a_statement_is_on_the_countrys_paper(system, options, width):
    rejilla(*options, "contest", "statement", "segments", "-o", "s.pdf", env={"LANG": system})
    assert round(pypdfium2.PdfDocument(Path("s.pdf").read_bytes())[0].get_width()) == width


@pytest.mark.parametrize("locale", ["en_US", "en_GB", "es_MX", "es_ES"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_no_page_of_a_statement_ends_with_a_samples_heading(problem, locale):
    headings = ("Sample input", "Sample output", "Entrada de ejemplo", "Salida de ejemplo")
    for page in pypdfium2.PdfDocument(contest.statement(problem, locale, "pdf")):
        assert not page.get_textpage().get_text_range().rstrip().endswith(headings)


def test_a_stale_edit_is_an_error():
    kit = replace(load_kit("grille"), edits=[Edit(PLAIN, "no such text", "")])
    with pytest.raises(LookupError, match="stale"):
        kit.statements()


def test_omegaup_expects_no_one_verdict_of_a_solution_that_is_wrong_and_slow(monkeypatch):
    monkeypatch.setattr(packages, "generate", lambda problem, seed: suite(problem)[:1])
    for problem, expected in {
        "codenames": {"score_range": [0, 0]},
        "grille": {"verdict": "WA"},
    }.items():
        wrong = json.loads(contest.export(problem, "omegaup")["tests/tests.json"])["solutions"][1]
        assert dict(list(wrong.items())[2:]) == expected


def test_a_partial_score_gives_each_secret_test_its_share():
    files = contest.export("segments", "omegaup", partial=True)
    plan = dict(line.split() for line in files["testplan"].decode().splitlines())
    assert sum(map(int, plan.values())) == 100
    assert all((points == "0") == ("sample" in name) for name, points in plan.items())
    assert all(f"cases/{name}.in" in files and "." not in name for name in plan)
    assert "score_range" in json.loads(files["tests/tests.json"])["solutions"][1]


@pytest.mark.parametrize("has_record", [True, False], ids=["new", "released"])
@pytest.mark.parametrize(
    ("command", "folder"), [(GENERATE, "out"), (KATTIS, "out/data/secret"), (OMEGAUP, "out/cases")]
)
def test_force_removes_only_what_we_wrote_and_says_so(command, folder, has_record):
    rejilla(*command, "--gaps")
    if not has_record:
        Path("out", RECORD).unlink()
    own = [Path(folder, name) for name in ("01-my-case.in", "01-my-case.ans", "all.09-mine.out")]
    for path in own:
        path.write_text("mine")
    old = sorted(Path(folder).glob(f"*{GAPS_TEST}.*"))
    said = rejilla(*command, "--force").stderr
    assert [path.read_text() for path in own] == ["mine"] * 3
    assert [(path.exists(), f"Removed {path}," in said) for path in old] == [(False, True)] * 2


@pytest.mark.parametrize("has_record", [True, False], ids=["new", "released"])
def test_force_keeps_a_test_of_ours_that_the_coach_changed(has_record):
    rejilla(*GENERATE, "--gaps")
    if not has_record:
        Path("out", RECORD).unlink()
    Path(f"out/{GAPS_TEST}.ans").write_text("mine")
    assert f"Kept out/{GAPS_TEST}.in," in rejilla(*GENERATE, "--force").stderr
    assert len(list(Path("out").glob(f"{GAPS_TEST}.*"))) == 2


@pytest.mark.parametrize("has_record", [True, False], ids=["new", "released"])
def test_force_keeps_a_copy_of_each_file_of_the_coachs_that_it_replaces(has_record):
    rejilla(*GENERATE)
    ours = Path("out/01-sample.ans").read_text()
    for number in (1, 2):
        if not has_record:
            Path("out", RECORD).unlink()
        Path("out/01-sample.ans").write_text(f"mine {number}")
        assert f"copied to out/.replaced/{number}/01" in rejilla(*GENERATE, "--force").stderr
    assert [p.read_text() for p in sorted(Path("out").glob(".replaced/*/*"))] == [
        "mine 1",
        "mine 2",
    ]
    assert Path("out/01-sample.ans").read_text() == ours
    assert "Replaced" not in rejilla(*GENERATE, "--force", "--seed", "7").stderr


def test_a_record_names_no_file_outside_its_folder():
    rejilla(*GENERATE)
    record = json.loads(Path("out", RECORD).read_text())
    Path("out/01-sample.in").rename("mine.in")
    record["files"]["../mine.in"] = record["files"]["01-sample.in"]
    Path("out", RECORD).write_text(json.dumps(record))
    rejilla(*GENERATE, "--force")
    assert Path("mine.in").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_as_writing_starts_leaves_no_hidden_folder(monkeypatch, number):
    make = os.mkdir

    def make_and_be_signalled(*arguments):
        make(*arguments)
        signal.raise_signal(number)

    monkeypatch.setattr(os, "mkdir", make_and_be_signalled)
    with pytest.raises((KeyboardInterrupt, SystemExit)):
        write_folder(Path("out"), {"a": b""})
    assert os.listdir() == []
