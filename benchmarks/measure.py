"""Timing whole processes, and printing tables."""

import compileall
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy

import rejilla
from rejilla.base.files import MEGABYTE

FIRST_RELEASE = "5906acc"
# A child's peak memory starts at its parent's size, so a bare Python starts each command.
_LAUNCH = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
with open(sys.argv[1], "w") as report:
    print(status, time.perf_counter() - started, peak, file=report)
"""
LAUNCH = [sys.executable, "-I", "-S", "-c", _LAUNCH]
REJILLA = [sys.executable, "-m", "rejilla"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command: Sequence[str], source: Path, target: Path, may_fail: bool = False) -> Cost:
    """Run `command < source > target`."""
    report = target.with_suffix(".report")
    with source.open("rb") as stdin, target.open("wb") as stdout:
        subprocess.run([*LAUNCH, report, *command], stdin=stdin, stdout=stdout, check=True)
    code, seconds, peak = map(float, report.read_text().split())
    if code and not may_fail:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(seconds, peak / MEGABYTE)


def interleaved(
    commands: Mapping[str, Sequence[str]], source: Path, runs: int, may_fail: bool = False
) -> dict[str, Cost]:
    """Each command's median time and peak memory. Its output is left in `source.NAME`."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            costs[name].append(run_once(command, source, source.with_suffix(f".{name}"), may_fail))
    return {
        name: Cost(statistics.median(c.seconds for c in seen), max(c.megabytes for c in seen))
        for name, seen in costs.items()
    }


@contextmanager
def released(commit: str = FIRST_RELEASE) -> Iterator[list[str]]:
    """The `rejilla` command of an earlier commit."""
    with released_python(commit) as python:
        yield [*python, "-m", "rejilla"]


@contextmanager
def released_python(commit: str) -> Iterator[list[str]]:
    """A Python whose `rejilla` is that of an earlier commit, from the clone's history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = ["git", "-C", Path(__file__).parent.parent, "archive", commit, "src"]
        subprocess.run(["tar", "-xC", folder], input=subprocess.check_output(archive), check=True)
        compileall.compile_dir(folder, quiet=1)
        yield ["env", f"PYTHONPATH={folder}/src", f"REJILLA_CACHE={folder}/cache", sys.executable]


def shown(cost: Cost) -> str:
    return f"{cost.seconds:.3f} s, {cost.megabytes:.0f} MB"


def prepare() -> None:
    """Compile the package as an install would, and say what machine this is."""
    compileall.compile_dir(Path(rejilla.__file__).parent, quiet=1)
    about = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    print(
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()},"
        f" Python {platform.python_version()}, NumPy {numpy.__version__}"
    )


def heading(*columns: str) -> None:
    """Start a Markdown table."""
    print()
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
