"""Run programs under limits, and leave nothing of them running.

This guards against accidents. It is no sandbox: a program has all of the user's rights.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from rejilla.contest.running.limits import Limits
from rejilla.contest.running.runs import Request, Run
from rejilla.contest.running.toolchains import plainly_named

if sys.platform == "win32":
    from rejilla.contest.running.windows import Launcher
else:
    from rejilla.contest.running.posix import Launcher


class Runner:
    """Runs the programs of one job, from any thread. Its folders last until it is closed."""

    def __init__(self) -> None:
        self._owned = ExitStack()
        scratch = tempfile.TemporaryDirectory(prefix="rejilla-", ignore_cleanup_errors=True)
        self._scratch = plainly_named(Path(self._owned.enter_context(scratch)).absolute())
        self._idle, self._stopped = SimpleQueue[Launcher](), threading.Event()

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
        try:
            launcher = self._idle.get_nowait()
        except Empty:
            launcher = Launcher(self._stopped)
            self._owned.callback(launcher.close)
        with tempfile.TemporaryFile(dir=self._scratch) as stdin:  # A pipe would wait to be read.
            stdin.write(given)
            stdin.seek(0)
            ran = launcher.run(Request(command, stdin.fileno(), limits, folder, environment or {}))
            has_read = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
        if launcher.is_alive():
            self._idle.put(launcher)
        return ran._replace(has_read=has_read)
