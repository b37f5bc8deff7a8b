"""Which segments show which digit.

  a
f   b      A *shape* is a set of segments, written as its letters in order: `bc` is a 1.
  g        A *font* gives each digit its shape. Fonts differ in 6, 7 and 9.
e   c
  d
"""

from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say

SEGMENTS = "abcdefg"
STANDARD = (
    *("abcdef", "bc", "abdeg", "abcdg", "bcfg"),
    *("acdfg", "acdefg", "abc", "abcdefg", "abcdfg"),
)
VARIANTS = {6: "cdefg", 7: "abcf", 9: "abcfg"}
_FONT_VARIANTS: dict[str, tuple[int, ...]] = {
    "standard": (),
    "tailless": (6, 9),
    "hooked": (7,),
    "tailless-9": (9,),
    "tailless-6": (6,),
    "tailless-hooked": (6, 7, 9),
    "tailless-9-hooked": (7, 9),
    "tailless-6-hooked": (6, 7),
}
FONT_NAMES = {
    "standard": say("standard"),
    "tailless": say("tailless"),
    "hooked": say("hooked"),
    "tailless-9": say("tailless-9"),
    "tailless-6": say("tailless-6"),
    "tailless-hooked": say("tailless-hooked"),
    "tailless-9-hooked": say("tailless-9-hooked"),
    "tailless-6-hooked": say("tailless-6-hooked"),
}
FONTS = {
    name: tuple(VARIANTS[d] if d in varied else STANDARD[d] for d in range(10))
    for name, varied in _FONT_VARIANTS.items()
}


class Verdict(NamedTuple):
    """How some segments differ from a digit. Each field holds letters, in order."""

    missing: str
    extra: str
    unknown: str
    repeated: str

    @property
    def right(self) -> bool:
        """Whether the display shows the digit."""
        return not (self.missing or self.extra or self.unknown or self.repeated)

    def __bool__(self) -> bool:
        return self.right


def shapes_of(font: str) -> tuple[str, ...]:
    """The shapes of 0 to 9 in the font of this name."""
    if font not in FONTS:
        raise InputError(
            say(
                "the font is {found}; expected one of {names}",
                found=quote(font),
                names=", ".join(FONTS),
            )
        )
    return FONTS[font]


def compare(lit: str, wanted: str) -> Verdict:
    """How the letters `lit` differ from the shape `wanted`."""
    return Verdict(
        missing="".join(s for s in wanted if s not in lit),
        extra="".join(s for s in SEGMENTS if s in lit and s not in wanted),
        unknown="".join(sorted(set(lit) - set(SEGMENTS))),
        repeated="",
    )


def judge(digit: int, segments: str, font: str = "standard", *, repeats: bool = True) -> Verdict:
    """Whether `segments`, in any order and case, show `digit`, and why not.

    Lighting a segment twice changes nothing, unless `repeats` is false.
    """
    if digit not in range(10):
        raise InputError(say("the digit is {found}; expected 0 to 9", found=repr(digit)))
    lit = "".join(segments.lower().replace(",", " ").split())
    verdict = compare(lit, shapes_of(font)[digit])
    if repeats:
        return verdict
    return verdict._replace(repeated="".join(s for s in SEGMENTS if lit.count(s) > 1))
