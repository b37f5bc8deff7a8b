"""A problem's statement, to read in a terminal or to print."""

import io
import re
import textwrap
from collections.abc import Iterator
from html import escape
from itertools import takewhile
from random import Random
from typing import Any, Literal

from rejilla.base.locales import ENGLISH, nearest_locale, translate
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, solved
from rejilla.contest.registry import load_kit

_MATHEMATICS = {r"\le": "≤", r"\times": "×", "^2": "²", r"\,": "\N{NO-BREAK SPACE}"}
Block = tuple[str, str]  # A title, heading, text, figure or code, and its content.


def statement(
    problem: str, locale: str = ENGLISH, format: Literal["text", "pdf"] = "text", **choices: Any
) -> bytes:
    """The statement with its limits and samples. Only the PDF has the figure."""
    blocks = [(kind, translate(text, locale)) for kind, text in _blocks(problem, locale, choices)]
    if format == "pdf":
        from rejilla.base.drawing.png import to_png

        return _pdf(blocks, to_png(load_kit(problem, **choices).figure(), 1800))
    shown = []
    for kind, text in blocks:
        if kind in ("title", "heading"):
            shown.append(f"{text}\n{('=' if kind == 'title' else '-') * len(text)}")
        elif kind == "code":
            shown.append(textwrap.indent(text.rstrip(), "    "))
        elif kind == "text":
            shown.append(textwrap.fill(text.replace("**", ""), 79))
    return ("\n\n".join(shown) + "\n").encode()


def _blocks(problem: str, locale: str, choices: dict[str, Any]) -> Iterator[Block]:
    kit = load_kit(problem, **choices)
    texts = kit.statements()
    source = re.sub(r"\$(.+?)\$", r"\1", texts.get(nearest_locale(locale), texts[ENGLISH]))
    for command, sign in _MATHEMATICS.items():
        source = source.replace(command, sign)
    title, *lines = filter(None, source.split("\n"))
    last = max((n for n, line in enumerate(lines) if line.startswith("# ")), default=len(lines))
    yield "title", title
    limits = say(
        "Limits: {seconds:g} s of CPU time, {size} MB.", seconds=kit.seconds, size=kit.megabytes
    )
    yield "text", limits
    yield from map(_block, lines[:last])
    for recipe in takewhile(lambda recipe: recipe.sample, kit.suite):
        case = solved(problem, recipe.make(Random(f"{USUAL_SEED} {recipe.name}")), **choices)
        yield from [("heading", say("Sample input")), ("code", case.input)]
        yield from [("heading", say("Sample output")), ("code", case.answer)]
    yield from map(_block, lines[last:])


def _block(line: str) -> Block:
    if figure := re.fullmatch(r"!\[(.+)\]\(.+\)", line):
        return "figure", figure[1]
    return ("heading", line[2:]) if line.startswith("# ") else ("text", line)


def _pdf(blocks: list[Block], figure: bytes) -> bytes:
    from reportlab import platypus
    from reportlab.lib.styles import ParagraphStyle

    from rejilla.base.drawing.pdf import font

    text = ParagraphStyle("text", fontName=font("plain"), fontSize=10.5, leading=15, spaceAfter=6)
    bold = ParagraphStyle("bold", text, fontName=font("bold"), spaceBefore=8, keepWithNext=True)
    styles = {
        "text": text,
        "title": ParagraphStyle("title", bold, fontSize=20, leading=26),
        "heading": ParagraphStyle("heading", bold, fontSize=13),
        "figure": ParagraphStyle("caption", text, fontSize=9, leading=12),
        "code": ParagraphStyle("code", text, fontName=font("fixed"), fontSize=9.5, leading=12),
    }
    parts: list[platypus.Flowable] = []
    for kind, content in blocks:
        marked = re.sub("`(.+?)`", rf'<font name="{font("fixed")}">\1</font>', escape(content))
        marked = re.sub(r"\*\*(.+?)\*\*", rf'<font name="{font("bold")}">\1</font>', marked)
        if kind == "figure":
            parts.append(platypus.Image(io.BytesIO(figure), 430, 190, kind="proportional"))
        parts.append(platypus.Paragraph(marked.replace("\n", "<br/>"), styles[kind]))
    file = io.BytesIO()
    platypus.SimpleDocTemplate(file, title=blocks[0][1], author="", invariant=1).build(parts)
    return file.getvalue()
