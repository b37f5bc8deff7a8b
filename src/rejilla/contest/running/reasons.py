"""The line that explains a failure, among all that a compiler or a program printed."""

import re
import signal

from rejilla.base.messages import joined, say
from rejilla.base.text import printable
from rejilla.contest.running.limits import Limit, Limits

_CRASH = (
    r"(?m)^(Traceback \(most recent call last\)|Exception in thread |Error: Could not find or load"
    r"|Error occurred during init|Node\.js v\d|    at .*:\d+:\d+\)?$)"
)
_TELLING = (
    r"\berror\b.*?: (?!ld returned|linker command)|undefined reference|multiple definition"
    r"|Undefined symbols",
    r"^(Exception in thread|[\w.$]*(Error|Exception)\b(:| \[|$)|terminate called)|Assertion",
)
# Those before a file's name, which are the judge's own.
_FOLDERS = re.compile(
    r"""(?m)(?:^|(?<=["( ]))(?:file://)?(?:/?[A-Za-z]:[/\\]|/)[^\n":]*[/\\](?=[^/\\\n]+\.\w+[":])"""
)
# The pupil's line in a stack trace, or in an error inside a template of C++.
_OWN_PLACE = re.compile(r"[\w-]+\.(?:(?:java|[cm]?js):\d+|\w+:\d+(?=:\d+: +required from here))")
_JAVAS_OWN_FRAME = re.compile(r"\bat (?:java|jdk)\.\w+/.*")
_MINGW_ASSERTION = re.compile(
    r"File: (?P<file>.+), Line (?P<line>\d+)\s+Expression: (?P<test>[^\r\n]*)"
)
# On Windows, a program that crashes exits with its exception's code.
_EXCEPTIONS = {
    0xC0000005: say("access violation"),
    0xC0000094: say("division by zero"),
    0xC00000FD: say("stack overflow"),
    0xC0000135: say("a DLL is missing"),
    0xC0000374: say("corrupted heap"),
    0xC0000409: say("aborted"),
}


def explanation(errors: str, *, compiling: bool = False) -> str:
    """One line, with the line of the source where the language gives it."""
    errors = _FOLDERS.sub("", errors)
    lines = [line.rstrip()[:400] for line in errors.splitlines() if line.strip()]
    if not lines:
        return ""
    if places := list(re.finditer(r'(?m)^  File "(.+)", line (\d+).*', errors)):
        after = errors[places[-1].end() :].splitlines()
        cause = next((line for line in after if line[:1].strip()), lines[-1])
        return printable(f"{cause[:200]} ({places[-1][1]}:{places[-1][2]})")
    patterns = _TELLING if compiling else _TELLING[1:]
    cause = next((line for p in patterns for line in lines if re.search(p, line)), lines[-1])
    if what := re.search(r"(?m)^ +what\(\): +(.+)", errors):
        cause += f": {what[1]}"
    if cause.endswith("cannot find symbol") and (symbol := re.search(r"symbol: +(.+)", errors)):
        cause += f": {symbol[1].rstrip()}"
    if failed := _MINGW_ASSERTION.search(errors):
        cause = failed.expand(r"\g<file>:\g<line>: Assertion `\g<test>' failed")
    place = _OWN_PLACE.search(_JAVAS_OWN_FRAME.sub("", errors))
    return printable(cause[:300] + (f" ({place[0]})" if place and place[0] not in cause else ""))


def ending(code: int, errors: str) -> str:
    """How a program failed: its exit code or signal, and the line that explains it."""
    if code in _EXCEPTIONS:
        how = say("exception 0x{code:X} ({name})", code=code, name=_EXCEPTIONS[code])
    elif code >= 0:
        how = say("exit code {code}", code=code)
    else:
        how = say("signal {number} ({name})", number=-code, name=signal.strsignal(-code))
    return joined(": ", filter(None, [how, explanation(errors)]))


def excess(limit: Limit, limits: Limits) -> str:
    """How a program passed a limit."""
    return {
        Limit.OUTPUT: say("printed more than {most} MB", most=limits.output_megabytes),
        Limit.TIME: say("used more than {most:g} s of CPU time", most=limits.seconds),
        Limit.IDLE: say("waited for more than {most:g} s", most=limits.idle_seconds),
        Limit.MEMORY: say("wanted more than {most} MB", most=limits.megabytes),
    }[limit]


def has_crashed(errors: str) -> bool:
    """Whether an exception ended a program in Python, Java or Node, which all then exit with 1."""
    return bool(re.search(_CRASH, errors))
