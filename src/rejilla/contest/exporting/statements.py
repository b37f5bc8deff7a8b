"""A problem's statement, to read in a terminal or to print."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Literal

from rejilla.base.locales import ENGLISH, translate
from rejilla.base.messages import say
from rejilla.contest.cases import generate
from rejilla.contest.exporting.documents import Document
from rejilla.contest.exporting.markup import Block, Kind, Piece, parsed
from rejilla.contest.registry import load_kit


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
    blocks, figure = list(_blocks(problem, locale, choices)), load_kit(problem, **choices).figure()
    return Document(blocks, locale, figure).written(format, paper)


def _blocks(problem: str, locale: str, choices: dict[str, Any]) -> Iterator[Block]:
    def plain(kind: Kind, text: str) -> Block:
        return Block(kind, [Piece(translate(text, locale))])

    kit = load_kit(problem, **choices)
    title, body, last = parsed(kit.statement(locale))
    limits = say(
        "Limits: {seconds:g} s of CPU time, {size} MB.", seconds=kit.seconds, size=kit.megabytes
    )
    yield from [title, plain(Kind.PARAGRAPH, limits), *body]
    for case in takewhile(lambda case: case.sample, generate(problem, **choices)):
        yield from [plain(Kind.HEADING, say("Sample input")), plain(Kind.SAMPLE, case.input)]
        yield from [plain(Kind.HEADING, say("Sample output")), plain(Kind.SAMPLE, case.answer)]
    yield from last
