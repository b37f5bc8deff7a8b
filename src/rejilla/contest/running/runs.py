"""One run of a program: what is asked of a system's launcher, and what that gives back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rejilla.contest.running.limits import Limit, Limits, Meter

# With one locale, a program reads and prints the same on every coach's machine. On a dumb
# terminal, `clear` prints nothing.
ENVIRONMENT = {"ONLINE_JUDGE": "1", "LC_ALL": "C.UTF-8", "LANGUAGE": "", "TERM": "dumb"}
KEPT_ERROR_BYTES = 1 << 18  # Of the start of standard error, and as much of its end.
PIECE_BYTES = 1 << 16


class Request(NamedTuple):
    """`stdin` is an open file's descriptor, and `environment` adds to the usual variables."""

    command: Sequence[str | Path]
    stdin: int
    limits: Limits
    folder: Path
    environment: Mapping[str, str]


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


def ended(code: int, meter: Meter, limits: Limits, output: bytes, errors: bytes) -> Run:
    said, exceeded = errors.decode(errors="replace"), meter.exceeded(limits, len(output))
    return Run(code, meter.seconds, meter.megabytes, output, said, exceeded)
