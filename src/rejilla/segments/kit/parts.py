"""The seven-segment problem, as the contest kit sees it."""

from functools import partial

from rejilla.base.drawing import Picture, tiled
from rejilla.base.messages import joined, listed
from rejilla.contract.kit import Kit
from rejilla.segments import problem
from rejilla.segments.font import FONTS, SEGMENTS
from rejilla.segments.kit import edits, suite, teaching, verify
from rejilla.segments.picture import LEGEND, Face, display, faces_in_text

READINGS = {
    f"{named} {flag}".strip(): {"font": font, "repeats": repeats}
    for font in FONTS
    for named in ["" if font == "standard" else f"--font {font}"]
    for repeats, flag in [(True, ""), (False, "--no-repeats")]
}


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
    return Kit(
        name="segments",
        origin="A Spanish-language programming contest",
        seconds=2,
        megabytes=256,
        validate=verify.validate,
        parse=problem.read,
        check=verify.check,
        suite=suite.in_font(font),
        small=suite.small,
        simpler=suite.simpler,
        explain=partial(explain, font),
        figure=partial(figure, font),
        readings=READINGS,
        solving={"font": font, "repeats": repeats},
        edits=[*edits.in_font(font), *(() if repeats else edits.NO_REPEATS)],
        hints=teaching.HINTS,
        mistakes=teaching.mistakes(font, repeats),
        example=partial(explain, font, suite.input_text([(3, "abcg")]), "", 1),
    )


KIT = kit()
