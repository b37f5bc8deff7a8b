"""A problem's statement, to read in a terminal or to print."""

import io
import textwrap
from collections.abc import Iterator
from html import escape
from itertools import takewhile
from typing import Any, Literal

from rejilla.base.errors import InputError
from rejilla.base.locales import ENGLISH, nearest_locale, translate
from rejilla.base.messages import quote, say
from rejilla.base.paper import PAPERS, paper_of
from rejilla.contest.cases import generate
from rejilla.contest.exporting.markup import Block, Kind, Piece, Style, parsed
from rejilla.contest.registry import load_kit

WIDTH = 79
_SIGNS = {r"\le": "≤", r"\times": "×", "^2": "²", r"\,": "\N{NO-BREAK SPACE}"}


def statement(
    problem: str,
    locale: str = ENGLISH,
    format: Literal["text", "pdf"] = "text",
    *,
    paper: str | None = None,
    **choices: Any,
) -> bytes:
    """The statement with its limits and samples. Only the PDF has the figure.

    `paper` is `a4` or `letter`; without it, a locale such as `es_MX` gets its country's.
    """
    if paper and paper not in PAPERS:
        raise InputError(say("the paper is {found}; expected a4 or letter", found=quote(paper)))
    if format not in ("text", "pdf"):
        cause = say(
            "the format is {found}; expected one of {names}", found=quote(format), names="text, pdf"
        )
        raise InputError(cause)
    blocks = list(map(_readable, _blocks(problem, locale, choices)))
    if format == "pdf":
        from rejilla.base.drawing.png import to_png

        figure = to_png(load_kit(problem, **choices).figure(), 1800)
        return _pdf(blocks, figure, PAPERS[paper or paper_of(locale)])
    shown = (_in_text(block) for block in blocks if block.kind is not Kind.FIGURE)
    return ("\n\n".join(shown) + "\n").encode()


def _blocks(problem: str, locale: str, choices: dict[str, Any]) -> Iterator[Block]:
    def plain(kind: Kind, text: str) -> Block:
        return Block(kind, [Piece(translate(text, locale))])

    kit = load_kit(problem, **choices)
    texts = kit.statements()
    title, body, last = parsed(texts.get(nearest_locale(locale), texts[ENGLISH]))
    limits = say(
        "Limits: {seconds:g} s of CPU time, {size} MB.", seconds=kit.seconds, size=kit.megabytes
    )
    yield from [title, plain(Kind.PARAGRAPH, limits), *body]
    for case in takewhile(lambda case: case.sample, generate(problem, **choices)):
        yield from [plain(Kind.HEADING, say("Sample input")), plain(Kind.SAMPLE, case.input)]
        yield from [plain(Kind.HEADING, say("Sample output")), plain(Kind.SAMPLE, case.answer)]
    yield from last


def _readable(block: Block) -> Block:
    """With signs for TeX's commands, and a dash before an item."""
    pieces = [Piece("- ")] if block.kind is Kind.ITEM else []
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
    return textwrap.fill(text, WIDTH)


def _pdf(blocks: list[Block], figure: bytes, paper: tuple[float, float]) -> bytes:
    from reportlab import platypus
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.lib.units import mm

    from rejilla.base.drawing.pdf import font

    text = ParagraphStyle("text", fontName=font("plain"), fontSize=10.5, leading=15, spaceAfter=6)
    bold = ParagraphStyle("bold", text, fontName=font("bold"), spaceBefore=8, keepWithNext=True)
    styles = {
        Kind.TITLE: ParagraphStyle("title", bold, fontSize=20, leading=26),
        Kind.HEADING: ParagraphStyle("heading", bold, fontSize=13),
        Kind.FIGURE: ParagraphStyle("caption", text, fontSize=9, leading=12),
        Kind.SAMPLE: ParagraphStyle("code", text, fontName=font("fixed"), fontSize=9.5, leading=12),
    }
    fonts = {Style.CODE: font("fixed"), Style.BOLD: font("bold")}
    marks = {style: f'<font name="{name}">{{}}</font>' for style, name in fonts.items()}
    parts: list[platypus.Flowable] = []
    for block in blocks:
        if block.kind is Kind.FIGURE:
            parts.append(platypus.Image(io.BytesIO(figure), 430, 190, kind="proportional"))
        safe = block._replace(pieces=[Piece(escape(x.text), x.style) for x in block.pieces])
        marked = safe.marked(marks).replace("\n", "<br/>")
        parts.append(platypus.Paragraph(marked, styles.get(block.kind, text)))
    file, size, title = io.BytesIO(), (paper[0] * mm, paper[1] * mm), blocks[0].marked({})
    platypus.SimpleDocTemplate(file, pagesize=size, title=title, author="", invariant=1).build(
        parts
    )
    return file.getvalue()
