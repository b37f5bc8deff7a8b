"""That the benchmarks run, and that their checks can fail. Nothing here looks at a time."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.codenames import impossible_boards
from benchmarks.grille import Puzzle
from tests.support import BOARD, PLAIN, ROOT, need


def benchmark(arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments.split()]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_codenames_benchmark():
    need("g++", "apt install g++")
    assert "| nearmiss | 200 |" in benchmark("codenames --size 200 --runs 1 --family nearmiss")


def test_the_grille_benchmark():
    need("/usr/share/games/fortunes/es", "apt install fortunes fortunes-es")
    assert "| backwards | 2, 2, " in benchmark(
        "grille --keys 2 --size 12 --kind backwards --shuffled 1 --commands 0"
    )


@pytest.mark.parametrize("line", ["cheat 3", "actor 1", "at 2"])
def test_a_losing_or_unlisted_clue_stops_the_benchmark(line):
    Path("out.ours").write_text(f"IMPOSSIBLE\n{line}\n")
    with pytest.raises(SystemExit, match="does not win board 2"):
        impossible_boards(Path("out.ours"), ["actor", "cheat"], [BOARD, BOARD])


def test_a_scrambled_text_is_not_solved():
    puzzle = Puzzle(PLAIN, "")
    assert puzzle.solved_by(PLAIN[16:] + PLAIN[:16])
    assert puzzle.starts_like(PLAIN)
    assert not puzzle.starts_like(PLAIN[16:] + PLAIN[:16])
    assert not puzzle.solved_by(PLAIN[::-1])


def test_the_classroom_benchmark():
    need("/usr/share/games/fortunes/es", "apt install fortunes fortunes-es")
    report = benchmark("classroom --pupils 2")
    assert "| Python, C++ and Java | " in report
    assert "No failure among 2 clients" in report
