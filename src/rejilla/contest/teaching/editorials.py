"""A problem's editorial: its text, and the usual mistakes with the tests that catch them."""

from typing import Literal

from rejilla.base.locales import ENGLISH, translate
from rejilla.base.messages import say
from rejilla.contest.exporting.documents import Document
from rejilla.contest.exporting.markup import blocks_in, titled
from rejilla.contest.registry import load_kit


def editorial(
    problem: str,
    locale: str = ENGLISH,
    format: Literal["text", "pdf"] = "text",
    *,
    paper: str | None = None,
) -> bytes:
    """How to solve the problem as its usual statement has it. `paper` is as in `statement`."""
    return editorial_of(problem, locale).written(format, paper)


def editorial_of(problem: str, locale: str) -> Document:
    kit = load_kit(problem)
    tests = {recipe.name: name for name, recipe in kit.tests().items()}
    title, *body = titled(kit.editorial(locale))
    items = (
        say(
            "{mistake} The test `{test}` catches this.",
            mistake=each.what,
            test=tests[each.caught_by],
        )
        for each in kit.mistakes
    )
    heading = translate(say("The usual mistakes"), locale)
    lines = [f"# {heading}", *(f"- {translate(item, locale)}" for item in items)]
    drawing, picture = kit.example()
    blocks = [title, *body, *blocks_in("\n".join(lines))]
    return Document(blocks, locale, picture, translate(drawing, locale))
