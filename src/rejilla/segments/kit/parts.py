"""The seven-segment problem, as the contest kit sees it."""

from functools import partial

from rejilla.base.drawing import Picture, tiled
from rejilla.base.messages import joined, listed
from rejilla.contract.kit import (
    ENGLISH_STATEMENT,
    SOLUTION,
    SOLUTIONS,
    SPANISH_STATEMENT,
    Edit,
    Kit,
)
from rejilla.segments import problem
from rejilla.segments.font import FONTS, SEGMENTS, STANDARD, VARIANTS
from rejilla.segments.kit import suite, verify
from rejilla.segments.picture import LEGEND, Face, display, faces_in_text

READINGS = {
    f"{named} {flag}".strip(): {"font": font, "repeats": repeats}
    for font in FONTS
    for named in ["" if font == "standard" else f"--font {font}"]
    for repeats, flag in [(True, ""), (False, "--no-repeats")]
}
NO_REPEATS = [
    Edit(
        ENGLISH_STATEMENT,
        "naming a segment twice is the same as naming it once",
        "no segment may be named twice",
    ),
    Edit(
        SPANISH_STATEMENT,
        "nombrar un segmento dos veces es lo mismo que nombrarlo una",
        "no se puede nombrar un segmento dos veces",
    ),
    Edit(
        SOLUTION,
        "Sets make the order of the letters, and a letter that comes twice,",
        "Sorting makes the order of the letters",
    ),
    Edit(SOLUTIONS, "set(lit) == set(shape)", "sorted(lit) == list(shape)"),
]


def explain(font: str, text: str, output: str, case: int) -> tuple[str, Picture]:
    """The segments that were lit, beside the digit."""
    digit, lit = verify.parse(text)[case - 1]
    faces = [Face(lit, [lit], FONTS[font][digit]), Face(FONTS[font][digit], [str(digit)])]
    displays = [display(face.lit, face.captions[0], named=True) for face in faces]
    return joined("\n", [faces_in_text(faces), LEGEND]), tiled(displays, 2, listed([lit, digit]))


def figure(font: str) -> Picture:
    """The names of the segments, and the ten digits."""
    digits = tiled([display(shape, shape) for shape in FONTS[font]], 5, "", gap=2)
    names = display(SEGMENTS, named=True)
    return Picture(digits.width + 34, digits.height, [*names.at(2, 22), *digits.at(34, 0)])


def kit(font: str = "standard", repeats: bool = True) -> Kit:
    statements = ENGLISH_STATEMENT + SPANISH_STATEMENT
    shapes = [Edit(statements, f"`{STANDARD[d]}`", f"`{FONTS[font][d]}`") for d in VARIANTS]
    shapes.append(Edit(SOLUTIONS, " ".join(STANDARD), " ".join(FONTS[font])))
    righted = {"repeat_is_wrong": not repeats, "nine_has_no_tail": font == "tailless-9"}
    return Kit(
        name="segments",
        origin="A Spanish-language programming contest",
        seconds=2,
        megabytes=256,
        validate=verify.validate,
        parse=problem.read,
        check=verify.check,
        suite=suite.SUITE,
        small=suite.small,
        simpler=suite.simpler,
        explain=partial(explain, font),
        figure=partial(figure, font),
        readings=READINGS,
        solving={"font": font, "repeats": repeats},
        edits=shapes if repeats else shapes + NO_REPEATS,
        no_longer_wrong=[name for name, right in righted.items() if right],
    )


KIT = kit()
