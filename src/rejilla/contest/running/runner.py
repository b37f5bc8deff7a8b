"""Run programs under limits, and leave nothing of them running.

This guards against accidents. It is no sandbox: a program has all of the user's rights.
"""

import marshal
import os
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple, Self

import psutil

from rejilla.base.errors import RejillaError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import say
from rejilla.contest.running.limits import POLL_SECONDS, Limit, Limits, Meter, descendants

LAUNCH = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py"))]
# With one locale, a program reads and prints the same on every coach's machine. On a dumb
# terminal, `clear` prints nothing.
ENVIRONMENT = {"ONLINE_JUDGE": "1", "LC_ALL": "C.UTF-8", "LANGUAGE": "", "TERM": "dumb"}
KEPT_ERROR_BYTES = 1 << 18  # Of the start of standard error, and as much of its end.
LAUNCHER_SECONDS = 10  # For a launcher to end a run, before it is taken to be stuck.
SPARE_CPU_SECONDS = 5  # Past its limit, the system itself ends a program that nobody watches.


class Run(NamedTuple):
    """How a program ended. A negative `code` is a signal; `errors` is its standard error.

    `has_read` is false too of a program that opens its input by name, as `/dev/stdin`.
    """

    code: int
    seconds: float
    megabytes: float
    output: bytes
    errors: str
    exceeded: Limit | None
    has_read: bool = False


class Runner:
    """Runs the programs of one job, from any thread. Its folders last until it is closed."""

    def __init__(self) -> None:
        self._owned = ExitStack()
        scratch = tempfile.TemporaryDirectory(prefix="rejilla-", ignore_cleanup_errors=True)
        self._scratch = os.path.abspath(self._owned.enter_context(scratch))
        self._idle, self._stopped = SimpleQueue["_Launcher"](), threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._owned.close()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def stop(self) -> None:
        """Make each run, now or later, raise `CancelledError`."""
        self._stopped.set()

    def run(
        self,
        command: Sequence[str | Path],
        given: bytes,
        limits: Limits,
        folder: Path = Path(),
        environment: Mapping[str, str] | None = None,
    ) -> Run:
        """Run `command` in `folder`, with `given` as its standard input, and more variables."""
        if os.name != "posix":
            raise RejillaError(say("running programs needs Linux or macOS; on Windows, use WSL"))
        try:
            launcher = self._idle.get_nowait()
        except Empty:
            launcher = _Launcher(self._stopped)
            self._owned.callback(launcher.close)
        with tempfile.TemporaryFile(dir=self._scratch) as stdin:  # A pipe would wait to be read.
            stdin.write(given)
            stdin.seek(0)
            ran = launcher.run(command, stdin.fileno(), limits, folder, dict(environment or {}))
            has_read = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
        if launcher.is_alive():
            self._idle.put(launcher)
        return ran._replace(has_read=has_read)


class _Launcher:
    """The judge's side of one process of `launch.py`."""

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

    def run(
        self,
        command: Sequence[str | Path],
        stdin: int,
        limits: Limits,
        folder: Path,
        environment: dict[str, str],
    ) -> Run:
        words, place = list(map(os.fsencode, command)), os.fsencode(folder.absolute())
        stack, cpu = limits.megabytes * MEGABYTE, int(limits.seconds) + SPARE_CPU_SECONDS
        request = words, place, environment, stack, cpu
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
            leash.sendall(marshal.dumps(request))
            return self._watch(stdout, stderr, leash, limits)

    def _watch(self, stdout: int, stderr: int, leash: socket.socket, limits: Limits) -> Run:
        """Collect the output until the program ends or passes a limit."""
        output, errors, meter, has_ended = bytearray(), bytearray(), Meter(self._process.pid), False
        with selectors.DefaultSelector() as selector:
            for file, collected in (stdout, output), (stderr, errors), (leash.fileno(), None):
                selector.register(file, selectors.EVENT_READ, collected)
            while not meter.exceeded(limits, len(output)):
                if self._stopped.is_set():
                    raise CancelledError
                ready = [key for key, _ in selector.select(0 if has_ended else POLL_SECONDS)]
                for key in ready:
                    if key.data is not None and (piece := os.read(key.fd, 1 << 16)):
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
        said, exceeded = errors.decode(errors="replace"), meter.exceeded(limits, len(output))
        return Run(code, meter.seconds, meter.megabytes, bytes(output), said, exceeded)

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
        family = {process.pid for process in descendants(session)}
        for process in psutil.pids():
            with suppress(OSError):
                if process in family or os.getsid(process) == session:
                    os.kill(process, signal.SIGKILL)
        self._process.wait()
