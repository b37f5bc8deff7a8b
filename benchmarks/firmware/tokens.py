"""Source text → tokens, by one rough pattern for all the languages."""

import re
from bisect import bisect
from enum import Enum
from typing import NamedTuple

from benchmarks.firmware.languages import Language


class Kind(Enum):
    """The kinds of token and their patterns, in the order in which they are tried."""

    NUMBER = r"""\d*'[bdhBDH][\da-fA-F_xXzZ?]+|[xX]"[\da-fA-F]+"|\bB[01]{1,8}\b|\d[\w.]*"""
    TEXT = r""""(?:\\.|[^"\\\n])*"|(?<![\w)])'(?:\\.|[^'\\\n])*'"""
    NAME = r"[^\W\d]\w*"
    MARK = r"[=!]==|<<=|>>=|<<|>>|\+\+|--|&&|\|\||//|->|=>|::|[-+*/%&|^<>=!:]=|\S"


class Token(NamedTuple):
    kind: Kind
    text: str
    """In lower case, if the language ignores case."""
    start: int
    end: int
    line: int


def tokens_of(code: str, language: Language) -> list[Token]:
    kinds = "|".join(f"(?P<{kind.name}>{kind.value})" for kind in Kind)
    line_ends = [found.end() for found in re.finditer("\n", code)]
    return [
        Token(
            Kind[found.lastgroup],
            found[0].lower() if language.ignores_case else found[0],
            *found.span(),
            line=bisect(line_ends, found.start()) + 1,
        )
        for found in re.finditer(f"{language.ignored}|{kinds}", code, re.DOTALL | re.MULTILINE)
        if found.lastgroup
    ]


def outside_directives(tokens: list[Token]) -> list[Token]:
    """The tokens, without the lines of C's preprocessor."""
    first_on_line = {token.line: token.text for token in reversed(tokens)}
    return [token for token in tokens if first_on_line[token.line] != "#"]


def bare(code: str, language: Language) -> str:
    """The code without its comments and imports."""
    return re.sub(language.ignored, " ", code, flags=re.DOTALL | re.MULTILINE)
