"""A job object: Windows' own group of a program and of all that it starts."""

import time
from contextlib import suppress
from typing import Any, Self

import psutil
import pywintypes
import win32api
import win32con
import win32job
import win32process

from rejilla.contest.running.limits import Usage

TICKS_A_SECOND = 10_000_000
ENDING_SECONDS = 10  # For the system to end what it was told to end.
_TO_JOIN = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
_TO_MEASURE = win32con.PROCESS_QUERY_LIMITED_INFORMATION | win32con.PROCESS_VM_READ

_jobs: Any = win32job  # Its stubs lack the types of its records.


class Job:
    """No process can leave it, and all end when it is closed, as it is if the judge is killed."""

    def __init__(self) -> None:
        self._handle = _jobs.CreateJobObject(None, "")
        self._members: dict[int, Any] = {}  # A handle keeps an ended process's figures.
        self._thread_seconds: dict[int, float] = {}
        self._peak = 0
        limits = self._asked(win32job.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | win32job.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION  # With no window to dismiss.
        )
        _jobs.SetInformationJobObject(
            self._handle, win32job.JobObjectExtendedLimitInformation, limits
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.end()
        self._handle.Close()

    def take(self, process: int) -> None:
        """Add a process that was started suspended, and let it go."""
        _jobs.AssignProcessToJobObject(self._handle, win32api.OpenProcess(_TO_JOIN, 0, process))
        self.peak()
        psutil.Process(process).resume()

    def end(self) -> None:
        """End every process, and wait until none holds a file."""
        _jobs.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + ENDING_SECONDS
        while self._processes() and time.monotonic() < deadline:
            time.sleep(0.001)

    def peak(self) -> int:
        """The most memory that one process has had in use, of those that any call has seen.

        The job's own peak is of memory that is promised, so it counts an array that is never used.
        """
        for process in self._processes() - self._members.keys():
            with suppress(pywintypes.error):
                self._members[process] = win32api.OpenProcess(_TO_MEASURE, 0, process)
        self._peak = max([self._peak, *(each["PeakWorkingSetSize"] for each in self._sizes())])
        return self._peak

    def usage(self) -> Usage:
        # What a process has in use includes the system's libraries, which all of them share.
        own = (min(each["WorkingSetSize"], each["PagefileUsage"]) for each in self._sizes())
        return Usage(self._seconds(), max(self.peak(), sum(own)))

    def _seconds(self) -> float:
        account = self._asked(win32job.JobObjectBasicAccountingInformation)
        if ticks := account["TotalUserTime"] + account["TotalKernelTime"]:
            return float(ticks / TICKS_A_SECOND)
        for process in self._processes():  # Wine keeps no account, and times only threads.
            with suppress(psutil.Error, OSError):
                for thread in psutil.Process(process).threads():
                    self._thread_seconds[thread.id] = thread.user_time + thread.system_time
        return sum(self._thread_seconds.values())

    def _sizes(self) -> list[dict[str, int]]:
        sizes = []
        for handle in self._members.values():
            with suppress(pywintypes.error):
                sizes.append(win32process.GetProcessMemoryInfo(handle))
        return sizes

    def _processes(self) -> set[int]:
        return set(self._asked(win32job.JobObjectBasicProcessIdList))

    def _asked(self, kind: int) -> Any:
        return _jobs.QueryInformationJobObject(self._handle, kind)
