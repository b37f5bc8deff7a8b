"""The Windows computer that `.ci/wine` makes."""

import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
import tty
from contextlib import contextmanager, suppress

import psutil

from tests.support import eventually, need_folder, rejilla

CLONE = r"C:\Programación 1\rejilla"
CTRL_C, CTRL_Z = "\x03", "\x1a"


class Windows:
    def __init__(self):
        self.home = need_folder("REJILLA_WINE", ".ci/wine")
        self.wine = self.home / "wine"
        self.drive = self.home / "prefix/drive_c"
        self.python = [self.wine, rf"{CLONE}\.venv\Scripts\python.exe"]
        self.run_py = [self.wine, "python", rf"{CLONE}\run.py"]

    def rejilla(self, *arguments, **options):
        return rejilla(*arguments, command=self.run_py, **options)

    def script(self, source, **options):
        """What a Python program prints there."""
        return rejilla("-X", "utf8", "-c", source, command=self.python, **options).stdout.strip()

    def running(self, text):
        """The processes that this test started, with `text` in their command."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("PYTEST_CURRENT_TEST") == _this_test()
                found += [process] * (is_ours and text in " ".join(process.cmdline()))
        return found


def _this_test():
    return os.environ["PYTEST_CURRENT_TEST"]


class Console:
    """A window in which a command runs, and a user who reads it and types."""

    def __init__(self, process, screen):
        self.process, self._screen, self._bytes = process, screen, b""

    @property
    def text(self):
        """Wine moves the cursor over a space, and hides it as it writes."""
        text = self._bytes.decode(errors="replace").replace("\x1b[C", " ")
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", text)

    def type(self, keys):
        os.write(self._screen, keys.encode())

    def answer(self, keys):
        """Type once the program reads, which is when Wine takes the terminal over from Linux."""
        eventually(lambda: not termios.tcgetattr(self._screen)[tty.LFLAG] & termios.ICANON)
        self.type(keys)

    def wait_for(self, pattern, seconds=300):
        deadline = time.monotonic() + seconds
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, self.text
            assert self._read() or self.process.poll() is None, self.text
        return found

    def exit_code(self, seconds=120):
        deadline = time.monotonic() + seconds
        while self._read() or self.process.poll() is None:
            assert time.monotonic() < deadline, self.text
        return self.process.returncode

    def _read(self):
        with suppress(OSError):
            if select.select([self._screen], [], [], 0.1)[0]:
                self._bytes += (more := os.read(self._screen, 4096))
                return more
        return b""


@contextmanager
def console(*command):
    screen, terminal = pty.openpty()
    subprocess.run(["stty", "susp", "undef"], stdin=terminal, check=True)  # Ctrl-Z is only a key.
    files = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(["setsid", "--ctty", *command], **files) as process:
        os.close(terminal)
        try:
            yield Console(process, screen)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(screen)
