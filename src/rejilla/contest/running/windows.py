"""Running a program on Windows, in a job and on a hidden console of its own."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from typing import IO

import win32process

from rejilla.base.errors import RejillaError
from rejilla.base.files import MEGABYTE, name_of, reason_of
from rejilla.base.messages import quote, say
from rejilla.contest.running.jobs import ENDING_SECONDS, Job
from rejilla.contest.running.limits import Meter
from rejilla.contest.running.runs import (
    ENVIRONMENT,
    KEPT_ERROR_BYTES,
    PIECE_BYTES,
    Request,
    Run,
    ended,
)

assert sys.platform == "win32"

LOOK_SECONDS = 0.01  # A process's peak is known only if it was seen while it ran.


class Launcher:
    """Runs one program at a time. It keeps nothing between runs, as each has its job."""

    def __init__(self, stopped: threading.Event) -> None:
        self._stopped = stopped

    def is_alive(self) -> bool:
        return True

    def close(self) -> None:
        pass

    def run(self, request: Request) -> Run:
        limits = request.limits
        with Job() as job:
            process, meter = _started(request, job), Meter(job.usage)
            output = _Reader(process.stdout, limits.output_megabytes * MEGABYTE)
            errors = _Reader(process.stderr, KEPT_ERROR_BYTES)
            while process.poll() is None and not meter.exceeded(limits, len(output.data)):
                if self._stopped.is_set():
                    raise CancelledError
                job.peak()
                meter.read()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(LOOK_SECONDS)
            usage = job.usage()
            meter.record(usage.seconds, usage.memory)
        ran = ended(process.wait(), meter, limits, output.whole(), errors.whole())
        printed = ran.output.replace(_pause_prompt(), b"").replace(b"\r\n", b"\n")
        return ran._replace(output=printed, errors=ran.errors.replace("\r\n", "\n"))


def _started(request: Request, job: Job) -> subprocess.Popen[bytes]:
    """It waits until it is in the job, so that nothing that it starts is outside."""
    name, *arguments = map(str, request.command)
    process = None
    try:
        process = subprocess.Popen(
            [shutil.which(name) or name, *arguments],  # Windows would look beside Python first.
            bufsize=0,
            stdin=request.stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=request.folder,
            env={**os.environ, **ENVIRONMENT, **request.environment},
            creationflags=win32process.CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
        )
        job.take(process.pid)
    except BaseException as error:
        if process:
            process.kill()
        if not isinstance(error, OSError | win32process.error):
            raise
        # An antivirus or a school's policy may forbid it, which is no verdict on the program.
        reason = reason_of(error) if isinstance(error, OSError) else error.strerror
        cause = say(
            "Windows did not start {program}: {reason}",
            program=quote(name_of(os.path.basename(name))),
            reason=reason,
        )
        raise RejillaError(cause) from None
    return process


class _Reader:
    """Empties a pipe as it fills, and keeps `most` bytes of its start and as many of its end."""

    def __init__(self, pipe: IO[bytes] | None, most: int) -> None:
        self.data = bytearray()
        self._thread = threading.Thread(target=self._read, args=[pipe, most], daemon=True)
        self._thread.start()

    def whole(self) -> bytes:
        self._thread.join(ENDING_SECONDS)
        return bytes(self.data)

    def _read(self, pipe: IO[bytes], most: int) -> None:
        with pipe:
            while piece := pipe.read(PIECE_BYTES):
                self.data += piece
                del self.data[most:-most]


@cache
def _pause_prompt() -> bytes:
    """What `system("pause")` prints, in the system's language. On Linux it prints nothing."""
    with suppress(OSError, subprocess.TimeoutExpired):  # A school may forbid the shell.
        return subprocess.run(
            "pause",
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=ENDING_SECONDS,
            creationflags=subprocess.CREATE_NO_WINDOW,
        ).stdout.strip()
    return b""
