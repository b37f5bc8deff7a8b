"""Reading a program's source files."""

import re
from contextlib import suppress
from pathlib import Path

from rejilla.base.errors import InputError
from rejilla.base.files import read_bytes
from rejilla.base.text import decode

SOURCE_MEGABYTES = 16
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".tpp")
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# Neither `App::main` nor a call; but slips such as `main {` and `main(); {` count.
C_MAIN = r"(?<![:.])\bmain\s*(?:\{|\((?![^()]*\)\s*;(?!\s*\{)))"
_QUOTED = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
# Of C, C++ and Java.
_LITERAL = r'"{3}(?:\\.|[^\\])*?(?:"{3}|\\?\Z)|' + _QUOTED
# A comment that never ends is a slip, and what follows it was meant as code.
_LITERAL_OR_COMMENT = re.compile(
    rf"(?P<literal>{_LITERAL})|//[^\n]*|/\*.*?\*/|/\*(?P<code>.*)", re.DOTALL
)
_PYTHON_REMARK = re.compile(
    r"""(?P<quotes>"{3}|'{3}).*?(?:(?P=quotes)|\Z)|#[^\n]*|""" + f"(?P<text>{_QUOTED})", re.DOTALL
)


def source_text(path: Path) -> str:
    """A source's text, however it was saved; empty if it has none."""
    with suppress(InputError):
        return text_of(read_bytes(str(path), SOURCE_MEGABYTES)).replace("\r\n", "\n")
    return ""


def text_of(data: bytes) -> str:
    with suppress(InputError):
        return data.decode() if data.isascii() and 0 not in data else decode(data).saved
    return ""


def without_comments(text: str) -> str:
    """A source in C, C++ or Java, with a space for each comment."""
    return _LITERAL_OR_COMMENT.sub(lambda found: found["literal"] or found["code"] or " ", text)


def without_remarks(text: str) -> str:
    """A source in Python, without its comments and its texts in triple quotes."""
    return _PYTHON_REMARK.sub(lambda found: found["text"] or "", text)


def bare_code(text: str) -> str:
    """A source in C, C++ or Java, with a space for each comment, string and character."""
    return _LITERAL_OR_COMMENT.sub(lambda found: found["code"] or " ", text)
