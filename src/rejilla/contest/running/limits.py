"""What a program may use, and what it has used."""

import math
import time
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import say

POLL_SECONDS = 0.05
# A program that gets this share of a processor is at work, even if the system cannot say that it
# is waiting for its turn. A turn excuses a wait of so many seconds at most.
WORKING_SHARE, LONGEST_EXCUSE = 0.1, 0.5
ENDLESS = 1 << 20  # Seconds or megabytes. The system may refuse a higher limit.


class Limit(Enum):
    TIME = auto()
    IDLE = auto()
    MEMORY = auto()
    OUTPUT = auto()


class Limits(NamedTuple):
    """CPU seconds and megabytes of all the processes, and megabytes of output."""

    seconds: float
    megabytes: int
    output_megabytes: int = 16

    @property
    def idle_seconds(self) -> float:
        """The limit by the clock. Waiting for a turn on a busy processor does not count."""
        return 3 * self.seconds + 1

    def but(self, seconds: float | None, megabytes: float | None) -> "Limits":
        """These limits, but for those that are given."""
        for limit in seconds, megabytes:
            if limit and not 0 < limit < math.inf:
                cause = say("a limit is {found}; expected a number above 0", found=limit)
                raise InputError(cause)
        return self._replace(
            seconds=min(seconds or self.seconds, ENDLESS),
            megabytes=min(math.ceil(megabytes or self.megabytes), ENDLESS),
        )


class Usage(NamedTuple):
    """A program's CPU time and bytes of memory, and whether it is known to want a processor."""

    seconds: float
    memory: int
    is_ready: bool = False


class Meter:
    """What a program has used so far. `usage` gives None while there is no process."""

    def __init__(self, usage: Callable[[], Usage | None]) -> None:
        self._usage, self._read_at, self._excused = usage, time.monotonic(), 0.0
        self.seconds = self.megabytes = self.idle = 0.0

    def read(self) -> None:
        if (passed := time.monotonic() - self._read_at) < POLL_SECONDS:
            return
        if usage := self._usage():
            excused = self._excused + max(0, usage.seconds - self.seconds) / WORKING_SHARE
            self.idle += 0 if usage.is_ready else max(0, passed - excused)
            self._excused = min(max(0, excused - passed), LONGEST_EXCUSE)
            self.record(usage.seconds, usage.memory)
        self._read_at = time.monotonic()

    def record(self, seconds: float, memory: int) -> None:
        self.seconds = max(self.seconds, seconds)
        self.megabytes = max(self.megabytes, memory / MEGABYTE)

    def exceeded(self, limits: Limits, output: int) -> Limit | None:
        if output > limits.output_megabytes * MEGABYTE:
            return Limit.OUTPUT
        if self.megabytes > limits.megabytes:
            return Limit.MEMORY
        if self.seconds > limits.seconds:
            return Limit.TIME
        return Limit.IDLE if self.idle > limits.idle_seconds else None
