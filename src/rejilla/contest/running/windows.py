"""Running a program on Windows, in a job and on a hidden console of its own."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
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
_CRLF_BYTES = 2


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
        with tempfile.TemporaryFile() as output:  # A pipe is slow for many short writes.
            with Job() as job:
                process, meter = _started(request, output, job), Meter(job.usage)
                errors = _Errors(process.stderr)
                while process.poll() is None and not meter.exceeded(limits, _least_size(output)):
                    if self._stopped.is_set():
                        raise CancelledError
                    job.peak()
                    meter.read()
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(LOOK_SECONDS)
                usage = job.usage()
                meter.record(usage.seconds, usage.memory)
            output.seek(0)
            printed = output.read(_CRLF_BYTES * (limits.output_megabytes + 1) * MEGABYTE)
        printed = _chatter().sub(b"", printed.replace(b"\r\n", b"\n"))
        return ended(process.wait(), meter, limits, printed, errors.whole().replace(b"\r\n", b"\n"))


def _least_size(output: IO[bytes]) -> int:
    """Its size with LF line ends, if it had nothing but line ends."""
    return os.fstat(output.fileno()).st_size // _CRLF_BYTES


def _started(request: Request, output: IO[bytes], job: Job) -> subprocess.Popen[bytes]:
    """It waits until it is in the job, so that nothing that it starts is outside."""
    name, *arguments = map(str, request.command)
    process = None
    try:
        process = subprocess.Popen(
            [shutil.which(name) or name, *arguments],  # Windows would look beside Python first.
            bufsize=0,
            stdin=request.stdin,
            stdout=output,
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


class _Errors:
    """Empties a pipe as it fills, and keeps its start and its end."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        self._data = bytearray()
        self._thread = threading.Thread(target=self._read, args=[pipe], daemon=True)
        self._thread.start()

    def whole(self) -> bytes:
        self._thread.join(ENDING_SECONDS)
        return bytes(self._data)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while piece := pipe.read(PIECE_BYTES):
                self._data += piece
                del self._data[KEPT_ERROR_BYTES:-KEPT_ERROR_BYTES]


@cache
def _chatter() -> re.Pattern[bytes]:
    """What `pause` and `chcp` print, in the system's language. On Linux they print nothing."""
    said = filter(None, map(_printed_by, ("pause", "chcp")))
    lines = (rb"\d+".join(map(re.escape, re.split(rb"\d+", line))) + rb" *\n?" for line in said)
    return re.compile(b"|".join(lines) or b"(?!)")


def _printed_by(command: str) -> bytes:
    with suppress(OSError, subprocess.TimeoutExpired):  # A school may forbid the shell.
        return subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=os.environ.get("SYSTEMROOT"),  # The shell would run a pupil's `chcp.bat`.
            timeout=ENDING_SECONDS,
            creationflags=subprocess.CREATE_NO_WINDOW,
        ).stdout.strip()
    return b""
