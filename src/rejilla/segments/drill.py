"""The practice drill: which digits it asks for, and which answers it takes."""

import random
from collections.abc import Iterator

from rejilla.segments.font import FONTS, Verdict, judge


def questions(seed: int | None = None) -> Iterator[int]:
    """Digits without end: all ten in a random order, and again."""
    rng = random.Random(seed)
    while True:
        yield from rng.sample(range(10), 10)


def marked(digit: int, answer: str, font: str | None = None) -> tuple[str, Verdict]:
    """The shape that an answer is held to, and the verdict. With no font, any font's will do."""
    font = font or next((name for name in FONTS if judge(digit, answer, name)), "standard")
    verdict = judge(digit, answer, font)
    return FONTS[font][digit], verdict
