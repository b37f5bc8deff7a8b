"""That the benchmarks run, and that their checks can fail. Nothing here looks at a time."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.breaking.command import judged
from benchmarks.breaking.puzzles import Puzzle
from benchmarks.codenames import impossible_boards
from rejilla.grille import Convention, Key, decrypt, encrypt
from tests.support import BOARD, PLAIN, ROOT, need


def benchmark(arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments.split()]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_codenames_benchmark():
    need("g++", "apt install g++")
    assert "| nearmiss | 200 |" in benchmark("codenames --size 200 --runs 1 --family nearmiss")


def test_the_grille_benchmark():
    need("/usr/share/games/fortunes/es", "apt install fortunes fortunes-es")
    assert "| backwards | 2 (2), 2, " in benchmark(
        "grille --keys 2 --size 12 --kind backwards --shuffled 1 --commands 0"
    )


@pytest.mark.parametrize("line", ["cheat 3", "actor 1", "at 2"])
def test_a_losing_or_unlisted_clue_stops_the_benchmark(line):
    Path("out.ours").write_text(f"IMPOSSIBLE\n{line}\n")
    with pytest.raises(SystemExit, match="does not win board 2"):
        impossible_boards(Path("out.ours"), ["actor", "cheat"], [BOARD, BOARD])


@pytest.mark.parametrize(
    ("rows", "turn", "false_claims"),
    [
        ("1000 0001 0101 0000", "cw", []),
        ("1000 0001 0101 0000", "ccw", ["sure, wrongly"]),
        ("0000 1010 1000 0001", "cw", ["sure, wrongly"]),
        ("0001 0001 0101 0000", "cw", ["convinced, wrongly", "sure, wrongly"]),
    ],
    ids=["right", "other turn", "other start", "one wrong hole"],
)
def test_a_false_claim_of_the_breaker_is_counted(rows, turn, false_claims):
    cipher = encrypt(PLAIN, "1 8 10 12")
    key = Key(rows.split())
    best = {"key": key.rows, "turn": turn, "text": decrypt(cipher, key, Convention(turn))}
    result = {"candidates": [best], "convincing": True, "sure": True, "seconds": 0}
    counts = judged(Puzzle(PLAIN, cipher, Convention(), cipher, PLAIN), result)
    assert [name for name in counts if name.endswith("wrongly") and counts[name]] == false_claims
    assert counts["solved"] == (not false_claims)


def test_the_classroom_benchmark():
    need("/usr/share/games/fortunes/es", "apt install fortunes fortunes-es")
    report = benchmark("classroom --pupils 2")
    assert "| Python, C++ and Java | " in report
    assert "| The judge's cost for each test | " in report
    assert "No failure among 2 clients" in report
