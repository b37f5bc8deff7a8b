"""A statement or an editorial, as text for a terminal or as a PDF."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from rejilla.base.arguments import require_format
from rejilla.base.drawing import Picture
from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.base.paper import PAPERS, paper_of
from rejilla.contest.exporting.markup import Block, Kind, Piece, Style

WIDTH = 79
FIGURE_ROOM = (430, 250)  # In points.
SHADE = "#e6e9ee"  # Behind code in a sentence, so that the letter `a` is not read as a word.
_SIGNS = {r"\le": "≤", r"\times": "×", "^2": "²", r"\,": "\N{NO-BREAK SPACE}"}


class Document(NamedTuple):
    """Blocks in a language, and their one figure. Text shows it only if it has a `drawing`."""

    blocks: Sequence[Block]
    locale: str
    picture: Picture
    drawing: str = ""

    def written(self, format: str, paper: str | None) -> bytes:
        if paper and paper not in PAPERS:
            raise InputError(say("the paper is {found}; expected a4 or letter", found=quote(paper)))
        require_format(format, ("text", "pdf"))
        if format == "text":
            return ("\n\n".join(self._texts()) + "\n").encode()
        return _pdf(self, PAPERS[paper or paper_of(self.locale)])

    def _texts(self) -> Iterator[str]:
        for block in map(readable, self.blocks):
            if block.kind is not Kind.FIGURE:
                yield _in_text(block)
            elif self.drawing:
                yield from map(_in_text, [Block(Kind.SAMPLE, [Piece(self.drawing)]), block])


def readable(block: Block) -> Block:
    """With signs for TeX's commands."""
    pieces = []
    for text, style in block.pieces:
        for command, sign in _SIGNS.items() if style is Style.MATHEMATICS else ():
            text = text.replace(command, sign)
        pieces.append(Piece(text, style))
    return block._replace(pieces=pieces)


def _in_text(block: Block) -> str:
    text = block.marked({Style.CODE: "`{}`"})
    match block.kind:
        case Kind.TITLE:
            return f"{text}\n{'=' * len(text)}"
        case Kind.HEADING:
            return f"{text}\n{'-' * len(text)}"
        case Kind.SAMPLE:
            return textwrap.indent(text.rstrip(), "    ")
        case Kind.ITEM:
            return textwrap.fill(f"- {text}", WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return textwrap.fill(text, WIDTH, break_on_hyphens=False)


def _pdf(document: Document, paper: tuple[float, float]) -> bytes:
    from reportlab import platypus
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.lib.units import mm

    from rejilla.base.drawing.figure import Figure
    from rejilla.base.drawing.pdf import font

    blocks = list(map(readable, document.blocks))
    text = ParagraphStyle("text", fontName=font("plain"), fontSize=10.5, leading=15, spaceAfter=6)
    bold = ParagraphStyle("bold", text, fontName=font("bold"), spaceBefore=8, keepWithNext=True)
    styles = {
        Kind.TITLE: ParagraphStyle("title", bold, fontSize=20, leading=26),
        Kind.HEADING: ParagraphStyle("heading", bold, fontSize=13),
        Kind.ITEM: ParagraphStyle("item", text, leftIndent=12, bulletText="•"),
        Kind.FIGURE: ParagraphStyle("caption", text, fontSize=9, leading=12),
        Kind.SAMPLE: ParagraphStyle("code", text, fontName=font("fixed"), fontSize=9.5, leading=12),
    }
    marks = {
        Style.CODE: f'<font name="{font("fixed")}" backColor="{SHADE}">{{}}</font>',
        Style.BOLD: f'<font name="{font("bold")}">{{}}</font>',
    }
    parts: list[platypus.Flowable] = []
    for last, block in zip([None, *(each.kind for each in blocks)], blocks, strict=False):
        if block.kind is Kind.FIGURE:
            parts.append(Figure(document.picture, FIGURE_ROOM, document.locale))
        safe = block._replace(pieces=[Piece(escape(x.text), x.style) for x in block.pieces])
        marked, style = safe.marked(marks), styles.get(block.kind, text)
        if block.kind is Kind.SAMPLE:
            sample = platypus.XPreformatted(marked.rstrip(), style)
            # A heading keeps its sample whole and beside it, but lets go of a `KeepTogether`.
            parts.append(sample if last is Kind.HEADING else platypus.KeepTogether([sample]))
        else:
            parts.append(platypus.Paragraph(marked, style))
    file, size, title = io.BytesIO(), (paper[0] * mm, paper[1] * mm), blocks[0].marked({})
    platypus.SimpleDocTemplate(file, pagesize=size, title=title, author="", invariant=1).build(
        parts
    )
    return file.getvalue()
