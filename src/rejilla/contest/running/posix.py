"""Running a program on Linux and macOS: the judge's side of `launch.py`."""

import marshal
import os
import selectors
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from rejilla.base.files import MEGABYTE
from rejilla.contest.running.limits import POLL_SECONDS, Limits, Meter, Usage
from rejilla.contest.running.runs import (
    ENVIRONMENT,
    KEPT_ERROR_BYTES,
    PIECE_BYTES,
    Request,
    Run,
    ended,
)

assert sys.platform != "win32"

LAUNCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py"))]
LAUNCHER_SECONDS = 10  # For a launcher to end a run, before it is taken to be stuck.
SPARE_CPU_SECONDS = 5  # Past its limit, the system itself ends a program that nobody watches.


class Launcher:
    """One process of `launch.py`, which runs one program at a time."""

    def __init__(self, stopped: threading.Event) -> None:
        self._stopped = stopped
        self._channel, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [*LAUNCH, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | ENVIRONMENT,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._channel.close()
        try:
            self._process.wait(LAUNCHER_SECONDS)
        except subprocess.TimeoutExpired:
            self._kill()

    def run(self, request: Request) -> Run:
        command, stdin, limits, folder, environment = request
        words, place = list(map(os.fsencode, command)), os.fsencode(folder.absolute())
        stack, cpu = limits.megabytes * MEGABYTE, int(limits.seconds) + SPARE_CPU_SECONDS
        with ExitStack() as ours:
            with ExitStack() as theirs:
                leash, their_leash = socket.socketpair()
                ours.enter_context(leash)
                theirs.enter_context(their_leash)
                (stdout, their_stdout), (stderr, their_stderr) = pipes = os.pipe(), os.pipe()
                for reading, writing in pipes:
                    ours.callback(os.close, reading)
                    theirs.callback(os.close, writing)
                files = [stdin, their_stdout, their_stderr, their_leash.fileno()]
                socket.send_fds(self._channel, [b"."], files)
                if sys.platform == "darwin":  # It may lose a file that is closed on its way.
                    self._channel.recv(1)
            leash.sendall(marshal.dumps((words, place, dict(environment), stack, cpu)))
            return self._watch(stdout, stderr, leash, limits)

    def _watch(self, stdout: int, stderr: int, leash: socket.socket, limits: Limits) -> Run:
        """Collect the output until the program ends or passes a limit."""
        output, errors, has_ended = bytearray(), bytearray(), False
        meter = Meter(lambda: _usage_under(self._process.pid))
        with selectors.DefaultSelector() as selector:
            for file, collected in (stdout, output), (stderr, errors), (leash.fileno(), None):
                selector.register(file, selectors.EVENT_READ, collected)
            while not meter.exceeded(limits, len(output)):
                if self._stopped.is_set():
                    raise CancelledError
                ready = [key for key, _ in selector.select(0 if has_ended else POLL_SECONDS)]
                for key in ready:
                    if key.data is not None and (piece := os.read(key.fd, PIECE_BYTES)):
                        key.data.extend(piece)
                    else:
                        selector.unregister(key.fd)
                # A child that got away may hold the pipes open, so their end is not waited for.
                if has_ended and not any(key.data is output for key in ready):
                    break
                has_ended |= any(key.data is None for key in ready)
                del errors[KEPT_ERROR_BYTES:-KEPT_ERROR_BYTES]
                meter.read()
        code, seconds, peak = self._report(leash)
        meter.record(seconds, peak)
        return ended(code, meter, limits, bytes(output), bytes(errors))

    def _report(self, leash: socket.socket) -> tuple[int, float, int]:
        """End the run, if it has not ended, and give its exit code, CPU time and peak memory."""
        leash.settimeout(LAUNCHER_SECONDS)
        with suppress(OSError):
            leash.shutdown(socket.SHUT_WR)
        with suppress(OSError):
            if report := leash.recv(1024).split():
                return int(report[0]), float(report[1]), int(report[2])
        self._kill()
        return -signal.SIGKILL, 0, 0

    def _kill(self) -> None:
        """Do the clean-up of a launcher that was itself killed or stopped."""
        session = self._process.pid
        family = {process.pid for process in _descendants(session)}
        for process in psutil.pids():
            with suppress(OSError):
                if process in family or os.getsid(process) == session:
                    os.kill(process, signal.SIGKILL)
        self._process.wait()


def _usage_under(ancestor: int) -> Usage | None:
    """macOS calls a sleeping process running, and tells its shared memory to root alone."""
    family, is_linux = _descendants(ancestor), sys.platform == "linux"
    seconds, is_ready = 0.0, False
    for process in family:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            is_ready |= is_linux and process.status() == psutil.STATUS_RUNNING
    # A fork or an exit in the middle of one reading makes shared pages count for too much.
    is_shared = is_linux and len(family) > 1
    memory = min(_memory_of(family, is_shared) for _ in range(1 + is_shared))
    return Usage(seconds, memory, is_ready) if family else None


def _memory_of(family: list[psutil.Process], is_shared: bool) -> int:
    """The proportional size counts shared pages once."""
    memory = 0
    for process in family:
        with suppress(psutil.Error):
            memory += process.memory_full_info().pss if is_shared else process.memory_info().rss
    return memory


def _descendants(ancestor: int) -> list[psutil.Process]:
    try:
        return psutil.Process(ancestor).children(recursive=True)
    except psutil.Error:
        return []
