"""The `rejilla` command. Each group of commands is a module, loaded when it is called."""

import errno
import gc
import io
import os
import stat
import sys

from rejilla.base.errors import RejillaError
from rejilla.base.files import reason_of
from rejilla.base.messages import fill, say
from rejilla.cli.speech import note
from rejilla.contest.registry import PROBLEMS

INTERRUPTED = 130
PIPE_CLOSED = 141


def main() -> None:
    """Run the command line, and turn every expected failure into one message."""
    # NumPy's BLAS would start a thread for each core, and no command uses it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:2] == ["solve"]:
        gc.disable()  # Collections during imports are a tenth of a short run.
    elif sys.argv[1:3] == ["segments", "check"]:
        gc.set_threshold(100_000)  # It makes many small objects, and few of them are in cycles.
    if sys.stdout is None:  # It was closed: printing a result must fail, and nothing else.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace", newline="\n")
    status = _run()
    gc.freeze()  # Spares the collections of a normal exit.
    sys.exit(status)


def _run() -> int:
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except RejillaError as error:
        note(fill("rejilla: {message}", message=error.message))
        return 1
    except KeyboardInterrupt:
        import signal

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Another would print a traceback.
        return INTERRUPTED
    except OSError as error:
        is_closed_pipe = _is_a_closed_pipe(error)
        # Python flushes standard output once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe:
            return PIPE_CLOSED
        note(say("rejilla: the system failed: {reason}", reason=reason_of(error)))
        return 1
    return status


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _is_a_plain_name(argument: str) -> bool:
    return not (argument.startswith("-") or "*" in argument or "?" in argument)


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        # A judge's call has no options, so it need not wait for click to load.
        case ["solve", problem, *files] if (
            problem in PROBLEMS and len(files) < 2 and all(map(_is_a_plain_name, files))
        ):
            from rejilla.cli.answer import answer

            answer(problem, *files)
            return 0
    from rejilla.cli.root import run

    return run(arguments)
