"""Run one program on one input, under limits, and leave nothing of it running.

This guards against accidents. It is no sandbox: the program has all of the user's rights.
"""

import os
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from rejilla.base.errors import RejillaError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import say

LAUNCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py"))]
POLL_SECONDS = 0.05
KEPT_ERROR_BYTES = 1 << 18  # Of the start of standard error, and as much of its end.

Limit = Literal["time", "idle", "memory", "output"]


class Limits(NamedTuple):
    """CPU seconds and megabytes of all the processes, and megabytes of output.

    Once `stop` is set, a run ends and raises `CancelledError`.
    """

    seconds: float
    megabytes: int
    output_megabytes: int = 16
    stop: threading.Event | None = None

    @property
    def idle_seconds(self) -> float:
        """The limit by the clock. Waiting for a turn on a busy processor does not count."""
        return 3 * self.seconds + 1


class Run(NamedTuple):
    """How a program ended. A negative `code` is a signal; `errors` is its standard error."""

    code: int
    seconds: float
    megabytes: float
    output: bytes
    errors: str
    exceeded: Limit | None


def run(command: Sequence[str], text: str, limits: Limits, *, private: bool = False) -> Run:
    """Run `command` with `text` as its standard input; if `private`, in an empty folder."""
    if os.name != "posix":
        raise RejillaError(say("running programs needs Linux or macOS; on Windows, use WSL"))
    ours, theirs = socket.socketpair()
    with (
        ours,
        theirs,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as stdin,  # Unlike a pipe, it does not wait to be read.
    ):
        stdin.write(text.encode())
        stdin.seek(0)
        with subprocess.Popen(
            [*LAUNCH, str(theirs.fileno()), str(limits.megabytes * MEGABYTE), *command],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder if private else None,
            env=os.environ | {"ONLINE_JUDGE": "1"},
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        ) as process:
            try:
                theirs.close()
                return _watch(process, ours, limits)
            finally:
                _end_all(process.pid)


class _Meter:
    """What the launcher's descendants have used so far."""

    def __init__(self, launcher: int) -> None:
        self._launcher, self._read_at = launcher, time.monotonic()
        self.seconds = self.megabytes = self.idle = 0.0

    def read(self) -> None:
        if (passed := time.monotonic() - self._read_at) < POLL_SECONDS:
            return
        seconds, memory, ready = 0.0, 0, False
        family = _descendants(self._launcher)
        for process in family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                ready |= process.status() == psutil.STATUS_RUNNING
                # The proportional size counts shared pages once. Only Linux has it.
                sizes = process.memory_full_info() if len(family) > 1 else process.memory_info()
                memory += getattr(sizes, "pss", sizes.rss)
        if family and not ready:
            self.idle += max(0, passed - 10 * max(0, seconds - self.seconds))
        self.seconds = max(self.seconds, seconds)
        self.megabytes = max(self.megabytes, memory / MEGABYTE)
        self._read_at = time.monotonic()

    def exceeded(self, limits: Limits, output: int) -> Limit | None:
        if output > limits.output_megabytes * MEGABYTE:
            return "output"
        if self.megabytes > limits.megabytes:
            return "memory"
        if self.seconds > limits.seconds:
            return "time"
        return "idle" if self.idle > limits.idle_seconds else None


def _watch(process: "subprocess.Popen[bytes]", channel: socket.socket, limits: Limits) -> Run:
    """Collect the output until the program ends or passes a limit."""
    assert process.stdout
    assert process.stderr
    output, errors, report = bytearray(), bytearray(), bytearray()
    meter, ended = _Meter(process.pid), False
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, output)
        selector.register(process.stderr, selectors.EVENT_READ, errors)
        selector.register(channel, selectors.EVENT_READ, report)
        while not meter.exceeded(limits, len(output)):
            if limits.stop and limits.stop.is_set():
                raise CancelledError
            ready = selector.select(0 if ended else POLL_SECONDS)
            for key, _ in ready:
                key.data.extend(piece := os.read(key.fd, 1 << 16))
                if not piece or key.data is report:
                    selector.unregister(key.fileobj)
            # A child may hold the pipes open, so their closing cannot be waited for.
            if ended and not any(key.data is output for key, _ in ready):
                break
            ended |= any(key.data is report for key, _ in ready)
            del errors[KEPT_ERROR_BYTES:-KEPT_ERROR_BYTES]
            meter.read()
    code, seconds, peak = report.split() or (-signal.SIGKILL, 0, 0)
    meter.seconds = max(meter.seconds, float(seconds))
    meter.megabytes = max(meter.megabytes, int(peak) / MEGABYTE)
    return Run(
        int(code),
        meter.seconds,
        meter.megabytes,
        bytes(output),
        errors.decode(errors="replace"),
        meter.exceeded(limits, len(output)),
    )


def _descendants(launcher: int) -> list[psutil.Process]:
    try:
        return psutil.Process(launcher).children(recursive=True)
    except psutil.Error:
        return []


def _end_all(launcher: int) -> None:
    """Kill the launcher's descendants, which on Linux include orphans, and then its group."""
    killed: set[psutil.Process] = set()
    for _ in range(100):  # A process may start another while the others are being killed.
        if not (found := set(_descendants(launcher)) - killed):
            break
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        killed |= found
    with suppress(OSError):
        os.killpg(launcher, signal.SIGKILL)
