"""The Markdown of our statements and editorials, as blocks that each format can write."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    CODE = auto()
    MATHEMATICS = auto()


class Kind(Enum):
    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    FIGURE = auto()  # Its pieces are the caption.
    SAMPLE = auto()


class Piece(NamedTuple):
    text: str
    style: Style = Style.PLAIN


class Block(NamedTuple):
    kind: Kind
    pieces: Sequence[Piece]
    file: str = ""  # Of a figure.

    def marked(self, layouts: Mapping[Style, str]) -> str:
        """Its text, with each piece in the `{}` of its style's layout."""
        return "".join(layouts.get(style, "{}").format(text) for text, style in self.pieces)


class Statement(NamedTuple):
    """The samples belong between the `body` and the `last` section, which gives the source."""

    title: Block
    body: list[Block]
    last: list[Block]


_STYLES = {"text": Style.PLAIN, "code_inline": Style.CODE, "math_inline": Style.MATHEMATICS}


def blocks_in(markdown: str) -> list[Block]:
    return list(_blocks(MarkdownIt().use(dollarmath_plugin).parse(markdown)))


def titled(markdown: str) -> list[Block]:
    """Its first paragraph is the title."""
    title, *blocks = blocks_in(markdown)
    return [title._replace(kind=Kind.TITLE), *blocks]


def parsed(markdown: str) -> Statement:
    title, *blocks = titled(markdown)
    headings = (place for place, block in enumerate(blocks) if block.kind is Kind.HEADING)
    last = max(headings, default=len(blocks))
    return Statement(title, blocks[:last], blocks[last:])


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    for opening, token in pairwise(tokens):
        match token.children:
            case None if token.type == "fence":
                yield Block(Kind.SAMPLE, [Piece(token.content)])
            case [Token(type="image") as image]:
                yield Block(Kind.FIGURE, [*_pieces(image.children or [])], str(image.attrs["src"]))
            case [*children] if opening.type == "heading_open":
                yield Block(Kind.HEADING, [*_pieces(children)])
            case [*children]:
                yield Block(Kind.ITEM if opening.level else Kind.PARAGRAPH, [*_pieces(children)])


def _pieces(tokens: Sequence[Token]) -> Iterator[Piece]:
    """A mark that no format writes is a `KeyError`, so that none is lost in silence."""
    is_bold = False
    for token in tokens:
        if token.tag == "strong":
            is_bold = token.nesting > 0
        else:
            yield Piece(token.content, Style.BOLD if is_bold else _STYLES[token.type])
