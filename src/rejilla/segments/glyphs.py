"""From text to the segments that show it, and back."""

import re
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import listed, quote, say, say_count
from rejilla.segments.font import FONTS, SEGMENTS, STANDARD, VARIANTS, compare, shapes_of

POINT = "."
# The usual shape of each hexadecimal letter comes first; the others are seen in real tables.
LETTERS = {
    "A": ("abcefg", "abcdeg"),
    "b": ("cdefg", "abcdefg"),
    "C": ("adef", "deg"),
    "d": ("bcdeg", "abcdef"),
    "E": ("adefg", "abdefg"),
    "F": ("aefg",),
}
SIGNS = {"-": "g", " ": ""}


class Glyph(NamedTuple):
    """One place of a display: its text, and the segments to light, with `.` for the point."""

    text: str
    segments: str


class Near(NamedTuple):
    """A digit, and how a pattern falls short of it."""

    digit: int
    missing: str
    extra: str


class Shown(NamedTuple):
    """What a pattern shows. `digit` is None if it is none, and then `nearest` is filled."""

    segments: str
    text: str | None
    digit: int | None
    nearest: tuple[Near, ...]

    def as_json(self) -> dict[str, object]:
        """What `read --json` prints of a pattern."""
        return self._asdict() | {"nearest": [near._asdict() for near in self.nearest]}


def hexadecimal_shapes(font: str) -> tuple[str, ...]:
    """The shapes of 0 to F."""
    return (*shapes_of(font), *(shapes[0] for shapes in LETTERS.values()))


def show(text: str, font: str = "standard") -> list[Glyph]:
    """The places that show `text`. A point or a comma joins the place before it."""
    names = [*"0123456789", *LETTERS]
    known = {
        name.lower(): Glyph(name, s)
        for name, s in zip(names, hexadecimal_shapes(font), strict=True)
    }
    known |= {name: Glyph(name, shape) for name, shape in SIGNS.items()}
    glyphs: list[Glyph] = []
    for place, character in enumerate(text.lower().replace(",", POINT).replace("−", "-"), 1):
        if character == POINT:
            last = glyphs.pop() if glyphs and POINT not in glyphs[-1].text else Glyph("", "")
            glyphs.append(Glyph(last.text + POINT, last.segments + POINT))
        elif character in known:
            glyphs.append(known[character])
        else:
            raise InputError(
                say(
                    "character {place} is {found}; expected a digit, a letter from A to F, "
                    "a minus, a point or a space",
                    place=place,
                    found=quote(character),
                )
            )
    if not glyphs:
        raise InputError(say("the text is empty; expected digits"))
    return glyphs


def read_segments(letters: str) -> str:
    """Segment letters in any order and case as a shape; `p`, `dp` or `.` is the point."""
    lit = re.sub(r"[\s,+|-]", "", re.sub(r"\bdp\b", POINT, letters.lower()))
    # In a run such as `abcdp` the `d` is a segment, unless the run has another.
    lit = (lit.replace("dp", POINT) if lit.count("d") > 1 else lit).replace("p", POINT)
    if stray := lit.strip(SEGMENTS + POINT):
        cause = say("{found} is not a segment; expected letters from a to g", found=quote(stray[0]))
        raise InputError(cause)
    return "".join(segment for segment in SEGMENTS + POINT if segment in lit)


def read(letters: str) -> Shown:
    """What these segments show, in any font."""
    segments = read_segments(letters)
    shape, point = segments.rstrip(POINT), POINT if POINT in segments else ""
    for shapes in FONTS.values():
        if shape in shapes:
            return Shown(segments, f"{shapes.index(shape)}{point}", shapes.index(shape), ())
    names = {shapes[0]: name for name, shapes in LETTERS.items()} | {SIGNS["-"]: "-"}
    options = [(digit, compare(shape, s)) for digit, s in (*enumerate(STANDARD), *VARIANTS.items())]
    least = min(len(verdict.missing + verdict.extra) for _, verdict in options)
    nearest: dict[int, Near] = {}
    for digit, verdict in options:
        if len(verdict.missing + verdict.extra) == least:
            nearest.setdefault(digit, Near(digit, verdict.missing, verdict.extra))
    text = names[shape] + point if shape in names else None
    return Shown(segments, text, None, tuple(sorted(nearest.values())))


def difference_in_words(missing: str, extra: str) -> str:
    """Such as "`d` is missing, and `e` and `f` are extra"."""

    def named(segments: str) -> dict[str, object]:
        names = (say("the point") if s == POINT else f"`{s}`" for s in segments)
        return {"segments": listed(names), "count": len(segments)}

    lacks = missing and say_count(
        "{segments} is missing", "{segments} are missing", **named(missing)
    )
    has = extra and say_count("{segments} is extra", "{segments} are extra", **named(extra))
    return say("{one}, and {other}", one=lacks, other=has) if lacks and has else lacks or has
