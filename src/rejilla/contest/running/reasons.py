"""The line that explains a failure, among all that a compiler or a program printed."""

import re

from rejilla.base.text import printable

_TELLING = (
    r"\berror\b.*?: (?!ld returned|linker command)|undefined reference|multiple definition",
    r"^(Exception in thread|[\w.$]*(Error|Exception)\b(:| \[|$)|terminate called)|Assertion",
)


def explanation(errors: str, *, compiling: bool = False) -> str:
    """One line, with the line of the source where the language gives it."""
    errors = re.sub(
        r"(?m)(?:^|(?<=[\"( ]))(?:file://)?/[^\n\":]*/(?=[^/\n]+\.\w+[\":])", "", errors
    )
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
    place = re.search(r"[\w-]+\.(?:java|[cm]?js):\d+", errors)
    return printable(cause[:300] + (f" ({place[0]})" if place and place[0] not in cause else ""))
