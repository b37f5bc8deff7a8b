"""The sources of a problem's solutions: their comments, and the plain one with a mistake in it.

A comment has its lines to itself, and is one message of the catalogue.
"""

import re
import textwrap
from collections.abc import Callable
from typing import NamedTuple

PLAIN, FAST, CPP = "plain.py", "fast.py", "usual.cpp"
WIDTH = 100
_COMMENT = re.compile(r"^(?P<margin> *(?:#|//) ).*\n(?:(?P=margin).*\n)*", re.MULTILINE)


class Mistake(NamedTuple):
    """What a wrong solution does, and the name of a test that catches it.

    It has the `wrong` code where the plain solution, without its comments, has the `right` code.
    """

    name: str
    what: str
    caught_by: str
    right: str
    wrong: str

    def made_in(self, plain: str) -> str:
        before, after = without_comments(plain).split(self.right)
        above, _, start = before.rpartition("\n")
        indent = re.split(r"\S", start + self.wrong)[0]
        mark = f"{indent}# The mistake is here.\n"
        return f"{_comment(self.what, '# ')}{above}\n{mark}{start}{self.wrong}{after}"


def reworded(source: str, words: Callable[[str], str]) -> str:
    """`source`, with the text of each comment passed through `words`."""
    return _COMMENT.sub(lambda found: _comment(words(_text_of(found)), found["margin"]), source)


def comments_in(source: str) -> list[str]:
    return list(map(_text_of, _COMMENT.finditer(source)))


def without_comments(source: str) -> str:
    return _COMMENT.sub("", source)


def _text_of(comment: re.Match[str]) -> str:
    return " ".join(line.removeprefix(comment["margin"]) for line in comment[0].splitlines())


def _comment(text: str, margin: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin) + "\n"
