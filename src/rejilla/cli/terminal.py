"""Progress and colour, which appear only on a terminal."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rejilla.cli.speech import said

_VIRTUAL_TERMINAL = 4


def colourful() -> bool:
    """Whether results may be coloured."""
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and is_wanted and _obeys_escapes()


def _obeys_escapes() -> bool:
    """The console of Windows 10 prints them as text until it is asked not to."""
    if sys.platform == "win32":
        import win32console

        try:
            console: Any = win32console.GetStdHandle(win32console.STD_OUTPUT_HANDLE)
            console.SetConsoleMode(console.GetConsoleMode() | _VIRTUAL_TERMINAL)
        except win32console.error:
            return False
    return True


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that shows one line of progress, with a spinner, until the block ends."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status("") as status:
        yield lambda text: status.update(Text(said(text)[: max(10, console.width - 4)]))
