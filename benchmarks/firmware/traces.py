"""Really run a program, and read what its lines held. Each run is kept in the user's cache.

A *pause* is a delay, the end of `loop`, or a wait for an input or for the time. What the lines hold
between pauses is too brief to see. A board keeps its own clock, in microseconds, and prints:

    start               it built, and began
    TIME HIGH DRIVEN    at a pause, if the lines have changed; the masks are in hexadecimal
    bits 01xz…          from a bench: the outputs for the next digit asked
    undefined           it failed, read past a table, or shifted too far
    blur                it kept writing, and never paused
    end TIME            it ended or reached a limit; without this, it crashed
"""

import hashlib
import subprocess
import tempfile
import zlib
from bisect import bisect
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.firmware import benches, jobs, languages
from benchmarks.firmware.jobs import Job, Rig
from rejilla.base.cache import cached

_JOBS = {
    languages.C.name: jobs.sketch_job,
    languages.PYTHON.name: jobs.python_job,
    languages.JAVASCRIPT.name: jobs.node_job,
    languages.VERILOG.name: benches.verilog_job,
    languages.VHDL.name: benches.vhdl_job,
}
# Processor time, so that a busy machine changes no truth; and blocks of output.
_BOUNDED = ["sh", "-c", 'ulimit -c 0; ulimit -t 10; ulimit -f 20000; exec "$@"', "sh"]
_NOT_FOUND = 127
_MOST_SECONDS = 300


class State(NamedTuple):
    """Masks of the lines that are high, and of those that are outputs."""

    high: int = 0
    driven: int = 0


@dataclass
class Trace:
    """Each state that the lines went through, and the time at which it began."""

    times: list[int] = field(default_factory=list)
    states: list[State] = field(default_factory=list)
    end: int = 0
    undefined: bool = False
    blurred: bool = False

    def at(self, time: int) -> State:
        frames = bisect(self.times, time)
        return self.states[frames - 1] if frames else State()


def trace_of(name: str, code: str, rig: Rig) -> Trace | None:
    """What the program does on the board, or None if it does not build."""
    job = _JOBS[languages.language_of(name).name](code, rig)
    output = cached(_cache_name(job), lambda: zlib.compress(_run(job, "output")))
    lines = zlib.decompress(output).decode(errors="replace").splitlines()
    return _read(lines) if "start" in lines else None


def _cache_name(job: Job) -> str:
    return f"firmware-traces/{hashlib.sha256(repr(job).encode()).hexdigest()[:32]}"


def _run(job: Job, product: str) -> bytes:
    """Run the commands until one fails, and return a file. What the last printed is `output`."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in job.files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        if host := job.host:
            Path(folder, "board").write_bytes(
                cached(_cache_name(host), lambda: _run(host, "board"))
            )
            Path(folder, "board").chmod(0o700)
        for command in job.commands:
            if not _succeeds(command, folder):
                break
        return Path(folder, product).read_bytes()


def _succeeds(command: list[str], folder: str) -> bool:
    with Path(folder, "output").open("wb") as output:
        code = subprocess.call(
            [*_BOUNDED, *command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            timeout=_MOST_SECONDS,
        )
    if code == _NOT_FOUND:
        raise FileNotFoundError(f"{command[0]} is not installed")
    return code == 0


def _read(lines: list[str]) -> Trace:
    trace, ended = Trace(), False
    # Without its end, the last line may have been cut short.
    whole = lines if lines[-1].startswith(("end ", "undefined")) else lines[:-1]
    for line in whole:
        match line.split():
            case [time, high, driven] if time.isdigit():
                trace.times.append(int(time))
                trace.states.append(State(int(high, 16) & int(driven, 16), int(driven, 16)))
            case ["bits", bits]:
                trace.times.append(len(trace.times))
                trace.states.append(State(_mask(bits, "1"), _mask(bits, "01")))
            case ["undefined"]:
                trace.undefined = True
            case ["blur"]:
                trace.blurred = True
            case ["end", time]:
                trace.end, ended = int(time), True
    trace.undefined |= not ended
    return trace


def _mask(bits: str, wanted: str) -> int:
    return sum(1 << line for line, bit in enumerate(reversed(bits)) if bit in wanted)
