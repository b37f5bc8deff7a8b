"""`python -I -S launch.py CHANNEL`: start the judge's programs one at a time, and end them.

A child's peak memory starts at its parent's size, so the judge, which is large, has this bare
Python start each program. It also outlives a judge that is killed, to end what was running.

For each run, the socket CHANNEL brings the program's three standard files and a *leash*: a socket
that holds the request. The run ends when the program does, or when the judge lets go of the leash.
The report, on the leash, is: exit code, CPU seconds, peak bytes.
"""

import marshal
import os
import resource
import select
import signal
import socket
import sys

assert sys.platform != "win32"

CANNOT_START = 127
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
# macOS lets no process change its stack that was linked with a size for it, as Python is.
WITH_THE_LARGEST_STACK = [b"/bin/sh", b"-c", b'ulimit -s "$(ulimit -H -s)"; exec "$@"', b"sh"]

if sys.platform == "linux":
    import ctypes

    _prctl = ctypes.CDLL(None).prctl


def main(channel: socket.socket) -> None:
    channel.set_inheritable(False)
    if sys.platform == "linux":  # Orphans become our children, so that none gets away.
        _prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: None)
    while files := socket.recv_fds(channel, 1, 4)[1]:
        if sys.platform == "darwin":  # The judge holds the files open until it hears of them.
            channel.send(b".")
        for file in files:
            os.set_inheritable(file, False)
        *standard, leash = files
        with open(leash, "rb") as request:
            child = _start(standard, *marshal.load(request))
            os.write(leash, _finish(child, leash, signals).encode())


def _start(
    standard: list[int],
    command: list[bytes],
    folder: bytes,
    environment: dict[str, str],
    stack: int,
    cpu: int,
) -> int:
    if child := os.fork():
        for file in standard:
            os.close(file)
        return child
    try:
        for number, file in enumerate(standard):
            os.dup2(file, number)
        os.setpgid(0, 0)
        if sys.platform == "linux":
            _prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these.
            signal.signal(number, signal.SIG_DFL)
        if not _limit(resource.RLIMIT_STACK, stack):
            command = WITH_THE_LARGEST_STACK + command
        _limit(resource.RLIMIT_CPU, cpu)
        _limit(resource.RLIMIT_CORE, 0)
        os.chdir(folder)
        os.environ.update(environment)
        os.execvp(command[0], command)
    except OSError as error:
        os.write(2, b"%s: %s\n" % (command[0], str(error.strerror).encode()))
    finally:
        os._exit(CANNOT_START)


def _limit(kind: int, wanted: int) -> bool:
    """Whether the system allowed it."""
    most = resource.getrlimit(kind)[1]
    soft = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
    try:
        resource.setrlimit(kind, (soft, most))
    except (OSError, ValueError):
        return False
    return True


def _finish(child: int, leash: int, signals: int) -> str:
    """Wait for the run to end, leave nothing of it, and give the report."""
    while not (ended := os.wait4(child, os.WNOHANG))[0]:
        if leash in select.select([leash, signals], [], [])[0]:
            _kill(child)
            ended = os.wait4(child, 0)
            break
        os.read(signals, 1024)
    _kill(-child)
    while orphans := _children():
        for orphan in orphans:
            _kill(-orphan)
            _kill(orphan)
        for orphan in orphans:
            os.waitpid(orphan, 0)
    _, status, usage = ended
    code, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
    return f"{code} {seconds} {usage.ru_maxrss * PEAK_UNIT}"


def _kill(process: int) -> None:
    """A negative number is a group."""
    try:  # noqa: SIM105 - importing contextlib would add to each program's peak.
        os.kill(process, signal.SIGKILL)
    except OSError:
        pass


def _children() -> list[int]:
    """Those that still run. Only Linux gives us any but the program itself."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return []
    return [int(name) for name in os.listdir("/proc") if name.isdigit() and _is_child(name)]


def _is_child(process: str) -> bool:
    try:
        with open(f"/proc/{process}/stat", "rb") as stat:
            return int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid()
    except (OSError, IndexError):
        return False


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])))
