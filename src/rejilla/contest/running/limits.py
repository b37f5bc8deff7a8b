"""What a program may use, and what it has used."""

import math
import time
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

import psutil

from rejilla.base.errors import InputError
from rejilla.base.files import MEGABYTE
from rejilla.base.messages import say

POLL_SECONDS = 0.05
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


class Meter:
    """What the descendants of a process have used so far."""

    def __init__(self, ancestor: int) -> None:
        self._ancestor, self._read_at = ancestor, time.monotonic()
        self.seconds = self.megabytes = self.idle = 0.0

    def read(self) -> None:
        if (passed := time.monotonic() - self._read_at) < POLL_SECONDS:
            return
        seconds, memory, ready = 0.0, 0, False
        family = descendants(self._ancestor)
        for process in family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                ready |= process.status() == psutil.STATUS_RUNNING
                # The proportional size counts shared pages once. Only Linux has it.
                sizes = process.memory_full_info() if len(family) > 1 else process.memory_info()
                memory += getattr(sizes, "pss", sizes.rss)
        if family and not ready:
            self.idle += max(0, passed - 10 * max(0, seconds - self.seconds))
        self.record(seconds, memory)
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


def descendants(ancestor: int) -> list[psutil.Process]:
    try:
        return psutil.Process(ancestor).children(recursive=True)
    except psutil.Error:
        return []
