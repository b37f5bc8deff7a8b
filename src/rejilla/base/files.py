"""Reading users' files."""

import errno
import os
import sys

from rejilla.base.errors import InputError
from rejilla.base.messages import say

MEGABYTE = 1 << 20
STANDARD_INPUT = "-"
_PIPE_SECONDS = 0.3  # For the command before ours to start writing.


def name_of(path: str | os.PathLike[str]) -> str:
    """What a message calls `path`, which may be standard input."""
    return say("standard input") if os.fspath(path) == STANDARD_INPUT else file_name(path)


def file_name(path: str | os.PathLike[str]) -> str:
    """What a message calls a file or a folder, even one with the name `-`."""
    path = os.fspath(path)
    return path if path.isprintable() and path else ascii(path)


def read_bytes(path: str, megabytes: int, too_large: str | None = None) -> bytes:
    """The content of a file, or of standard input for `-`, refused past `megabytes`.

    `too_large` is the complaint, where the limit that users know is not one of bytes.
    """
    most, piped = megabytes * MEGABYTE, path == STANDARD_INPUT
    try:
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            too_long = os.fstat(file.fileno()).st_size > most
            # The console of Windows refuses to be asked for many bytes, and nobody types them.
            data = b"" if too_long else file.read(-1 if file.isatty() else most + 1)
    except OSError as error:
        cause = say("cannot read it: {reason}", reason=reason_of(error))
        raise InputError(cause, file=name_of(path)) from None
    if too_long or len(data) > most:
        cause = say("it is too large; expected at most {most} MB", most=megabytes)
        raise InputError(too_large or cause, file=name_of(path))
    return data


def has_piped_input() -> bool:
    """Whether standard input can be read without waiting for anybody."""
    try:
        return not os.isatty(0) and _is_ready(0)
    except OSError:
        return False


def _is_ready(file: int) -> bool:
    if sys.platform == "win32":
        import msvcrt
        import time

        import win32pipe

        deadline = time.monotonic() + _PIPE_SECONDS
        try:
            while not win32pipe.PeekNamedPipe(msvcrt.get_osfhandle(file), 0)[1]:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.01)
        except win32pipe.error:  # It is a file, or its writer has left.
            pass
        return True
    import select

    return bool(select.select([file], [], [], _PIPE_SECONDS)[0])


def reason_of(error: OSError) -> str:
    """The system's complaint. Python always has it in English, so the usual ones are ours."""
    usual: dict[int | None, str] = {
        errno.ENOENT: say("no such file or directory"),
        errno.EACCES: say("permission denied"),
        errno.EPERM: say("permission denied"),
        errno.EISDIR: say("is a directory"),
        errno.ENOTDIR: say("not a directory"),
        errno.EEXIST: say("file exists"),
        errno.ENOSPC: say("no space left on device"),
        errno.EROFS: say("read-only file system"),
        errno.ENAMETOOLONG: say("file name too long"),
        errno.EBADF: say("it is closed"),
    }
    if os.name == "nt" and isinstance(error.filename, str):
        if error.errno == errno.EACCES:
            in_use = say("permission denied; if it is open in another program, close it there")
            return usual[errno.EISDIR] if os.path.isdir(error.filename) else in_use
        if error.errno == errno.EINVAL:  # As for `*.c`, when no file is like that.
            return say("no such file, and Windows allows no such name")
    return usual.get(error.errno, (error.strerror or str(error)).lower())
