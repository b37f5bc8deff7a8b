"""The breaker beside its last release, text by text, and the whole command beside the first."""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from benchmarks.breaking.puzzles import KINDS, Puzzle, puzzle, shuffled_texts
from benchmarks.measure import REJILLA, heading, prepare, released, released_python, row, run_once
from rejilla.grille import Key

SIZES = (8, 12, 20)
LAST_RELEASE = "8550834"

Breaker = Callable[[str], dict[str, Any]]


@click.command()
@click.option("--keys", default=20, show_default=True, help="Random keys for each cell.")
@click.option("--size", "sizes", multiple=True, type=int, help="Only this size.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(KINDS), help="Only this kind.")
@click.option("--shuffled", default=200, show_default=True, help="Texts of shuffled letters.")
@click.option("--commands", default=20, show_default=True, help="Runs beside the first release.")
@click.option("--seed", default=1, show_default=True)
def grille(
    keys: int, sizes: list[int], kinds: list[str], shuffled: int, commands: int, seed: int
) -> None:
    """Break one block of prose of each kind, with no options."""
    prepare()
    sizes = list(sizes or SIZES)
    with (
        released_python(LAST_RELEASE) as python,
        _breaker([sys.executable], seed) as now,
        _breaker(python, seed) as before,
    ):
        totals = _table([now, before], kinds or KINDS, sizes, keys, seed)
        for counts, breaker in zip(totals, (now, before), strict=True):
            for text in shuffled_texts(shuffled, seed):
                result = breaker(text)
                counts.update(fooled=result["convincing"], giving_up=result["seconds"])
    heading("In all", "Now", LAST_RELEASE)
    for name, claim in (("The holes are found", "convinced"), ("Sure", "sure")):
        row(name, *(f"{c[claim]:d}, wrongly {c[f'{claim}, wrongly']:d}" for c in totals))
    row(f"Convinced, of {shuffled} shuffled texts", *(f"{c['fooled']:d}" for c in totals))
    row("Time to give one up", *(f"{c['giving_up'] / max(shuffled, 1):.2f} s" for c in totals))
    if commands:
        _beside_the_first_release(sizes, commands, seed)


@contextmanager
def _breaker(python: Sequence[str], seed: int) -> Iterator[Breaker]:
    """One release's `crack`, in a process that stays. A try that builds a model is not timed."""
    command = [*python, "-P", str(Path(__file__).with_name("worker.py"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def crack(cipher: str) -> dict[str, Any]:
            print(json.dumps({"cipher": cipher, "seed": seed}), file=run.stdin, flush=True)
            result = json.loads(run.stdout.readline())
            return crack(cipher) if result["built"] else result

        yield crack


def _table(
    breakers: list[Breaker], kinds: Sequence[str], sizes: list[int], keys: int, seed: int
) -> list[Counter]:
    """Print a row for each kind. Returns each breaker's counts over all of them."""
    solved = (f"{size}×{size}: solved (before), holes found, sure" for size in sizes)
    heading("Kind", *solved, "Mean time", "Before", "Ratio")
    totals = [Counter() for _ in breakers]
    for kind in kinds:
        cells, seconds = [], [0.0 for _ in breakers]
        for size in sizes:
            now, before = counts = [Counter() for _ in breakers]
            for case in (puzzle(kind, size, number, seed) for number in range(keys)):
                for tally, breaker in zip(counts, breakers, strict=True):
                    tally.update(judged(case, breaker(case.cipher)))
            cells.append(
                f"{now['solved']:d} ({before['solved']:d}), {now['convinced']:d}, {now['sure']:d}"
            )
            for place, tally in enumerate(counts):
                totals[place].update(tally)
                seconds[place] += tally["seconds"] / keys / len(sizes)
        row(kind, *cells, *(f"{s:.2f} s" for s in seconds), f"{seconds[0] / seconds[1]:.2f}")
    return totals


def judged(case: Puzzle, result: dict[str, Any]) -> dict[str, float]:
    """What a result achieves and claims, and which of its claims are false."""
    best = result["candidates"][0]
    key, solved = Key(best["key"]), case.solved_by(best["text"])
    return {
        "seconds": result["seconds"],
        "solved": solved,
        "convinced": result["convincing"],
        "convinced, wrongly": result["convincing"] and not case.has_holes(key),
        "sure": result["sure"],
        "sure, wrongly": result["sure"] and not case.opens_with(key, best["turn"]),
    }


def _beside_the_first_release(sizes: list[int], count: int, seed: int) -> None:
    heading("Plain text, whole command", "Now", "First release", "Ratio")
    with tempfile.TemporaryDirectory() as folder, released() as old:
        source, target = Path(folder, "cipher"), Path(folder, "plain")
        for size in sizes:
            costs = {"now": [], "old": []}
            for number in range(-1, count):  # The first run fills the caches.
                source.write_text(puzzle("plain", size, number, seed).cipher, encoding="utf-8")
                for name, command in (("now", REJILLA), ("old", old)):
                    costs[name].append(run_once([*command, "grille", "crack"], source, target))
            means = [statistics.mean(cost.seconds for cost in some[1:]) for some in costs.values()]
            peaks = [max(cost.megabytes for cost in some[1:]) for some in costs.values()]
            row(
                f"{size}×{size}",
                *(f"{s:.2f} s, {m:.0f} MB" for s, m in zip(means, peaks, strict=True)),
                f"{means[0] / means[1]:.2f}",
            )
