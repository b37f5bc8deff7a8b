"""A class of thirty: their programs graded, and their phones on one page."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import click
import psutil

from benchmarks.breaking.puzzles import puzzle
from benchmarks.folder import time_a_folder
from benchmarks.measure import REJILLA, prepare
from benchmarks.overhead import time_a_test
from rejilla import codenames, contest
from rejilla.base.files import MEGABYTE
from rejilla.contest.registry import load_kit

RIGHT = Path(__file__).parent.parent / "tests/contest/right"


@click.command()
@click.option("--pupils", default=30, show_default=True)
@click.option("--only", type=click.Choice(["folder", "test", "grille", "page"]))
def classroom(pupils: int, only: str | None) -> None:
    """Time `grade` against a judge run for each pupil, and the page under a whole class."""
    prepare()
    parts = {"folder": time_a_folder, "test": time_a_test, "grille": _grading, "page": _page}
    for name, part in parts.items():
        if only in (None, name):
            part(pupils)


def _grading(pupils: int) -> None:
    kinds = [(".py", wrong.source) for wrong in load_kit("grille").wrong_solutions()]
    kinds += [(".py", contest.submission("grille")), (".cpp", "int main( {"), (".py", "1 / 0")]
    kinds += ((end, (RIGHT / f"grille{end}").read_text()) for end in (".c", ".java", ".js"))
    with tempfile.TemporaryDirectory() as folder:
        for number, (ending, source) in enumerate(islice(cycle(kinds), pupils)):
            Path(folder, f"{number:03}{ending}").write_text(source)

        def run(command, path):
            arguments = [*REJILLA, "contest", command, "grille", path, "--json"]
            return json.loads(subprocess.run(arguments, stdout=subprocess.PIPE).stdout)

        started = time.perf_counter()
        alone = [run("judge", path)["verdict"] for path in sorted(Path(folder).iterdir())]
        middle = time.perf_counter()
        together = [student["verdict"] for student in run("grade", folder)["students"]]
        loop, graded = middle - started, time.perf_counter() - middle
    if alone != together:
        sys.exit("`grade` and `judge` disagree.")
    print(f"\n`grade`: {graded:.1f} s; `judge` in turn: {loop:.1f} s; ratio {graded / loop:.2f}.")


def _page(pupils: int) -> None:
    ciphers = [puzzle("plain", 8, number, 1).cipher for number in range(pupils)]
    with subprocess.Popen(
        [*REJILLA, "web", "--no-browser", "--port", "0"], stdout=subprocess.PIPE
    ) as server:
        address, peak = server.stdout.readline().decode().strip(), 0
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def wait_for(action, wanted, **fields):
            started = time.perf_counter()
            with opener.open(f"{address}api/{action}", json.dumps(fields).encode()) as reply:
                if wanted not in json.loads(reply.readlines()[-1]):
                    raise RuntimeError(f"{action} failed")
            return time.perf_counter() - started

        def pupil(number):
            board = codenames.deal(seed=number, revealed=14).cells
            clues = wait_for("codenames_clues", "clues", board=board, words="es")
            return clues, wait_for(
                "grille_crack", "candidates", name=number, cipher=ciphers[number]
            )

        try:
            pupil(0)  # Fills the caches.
            with ThreadPoolExecutor(pupils) as pool:
                jobs, parent = (
                    [pool.submit(pupil, n) for n in range(pupils)],
                    psutil.Process(server.pid),
                )
                while wait(jobs, 0.1).not_done:
                    with suppress(psutil.Error):
                        peak = max(
                            peak, sum(p.memory_info().rss for p in [parent, *parent.children()])
                        )
            waits = zip(*(job.result() for job in jobs), strict=True)
        finally:
            server.terminate()
    for name, some in zip(("Clues", "A break"), waits, strict=True):
        print(f"{name}: median wait {statistics.median(some):.1f} s, slowest {max(some):.1f} s.")
    print(f"No failure among {pupils} clients, in {peak / MEGABYTE:.0f} MB.")
