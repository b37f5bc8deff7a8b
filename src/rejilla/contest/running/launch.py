"""`python -I -S launch.py CHANNEL STACK COMMAND…`: run COMMAND, and report what it cost.

A child's peak memory starts at its parent's size, so the judge, which is large, has this bare
Python start each program. The report, on the socket CHANNEL, is: exit code, CPU seconds, peak
bytes. The launcher then stays until the judge hangs up, as the parent of whatever was left running.
"""

import os
import resource
import signal
import sys

CANNOT_START = 127
PR_SET_CHILD_SUBREAPER = 36


def main(channel: int, stack: int, command: list[str]) -> None:
    os.set_inheritable(channel, False)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    stack = stack if most == resource.RLIM_INFINITY else min(stack, most)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        # Python ignores these signals, and its children would inherit that.
        usual = (signal.SIGPIPE, signal.SIGXFSZ)
        child = os.posix_spawnp(command[0], command, os.environ, setsigdef=usual)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        code, seconds, peak = CANNOT_START, 0.0, 0
    else:
        _, status, usage = os.wait4(child, 0)
        code, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    os.write(channel, f"{code} {seconds} {peak}".encode())
    os.read(channel, 1)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
