"""A pupil's pages: the squares of letters, the card to cut out, and what to do with them.

A page is a stack of *bands*, each as wide as the page. A card and its square share a page wherever
their cells can still be cut out, and both are then smaller than they would be on their own.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rejilla.base.drawing import GREY, INK, LETTER_WIDTH, Label, Outline, Picture, Shape
from rejilla.base.drawing.pdf import printable
from rejilla.base.locales import translate
from rejilla.base.messages import joined, say
from rejilla.grille.cipher import cipher_squares
from rejilla.grille.classroom.sheets import Worksheet, label_of
from rejilla.grille.convention import Convention
from rejilla.grille.key import Key
from rejilla.grille.letters import capitals
from rejilla.grille.picture import BORDER, USUAL_CELL, bare_card, bare_sheet, special_steps

WIDTH, HEIGHT, HEADING, GAP = 180, 250, 19, 5  # In millimetres. This fits A4 and Letter alike.
CAPTION, ROUNDING = 6, 0.01
# The widest squares that go two abreast, two to a page, and alone.
ABREAST, STACKED, ALONE = 87, 110, 154
SMALLEST_SHARED_CELL = 7.3
NARROWEST_TEXT = 60
TYPE, LEADING = 3.7, 4.7
RULED, HANDWRITING = 9, 5  # From line to line, and the width of a letter.
MOST_RULES_BELOW = 4


class Style(NamedTuple):
    """What all the pages of a set share."""

    title: str
    convention: Convention
    upper: bool
    reply: bool
    locale: str


class _Square(NamedTuple):
    caption: str
    letters: Sequence[str]


def headed(title: str, subtitle: str, shapes: Iterable[Shape]) -> Picture:
    heading = [
        Label(0, 4, title, 7, INK, "start", bold=True, room=WIDTH),
        Label(0, 13, subtitle, 5.5, INK, "start", room=WIDTH),
    ]
    return Picture(WIDTH, HEIGHT, [*heading, *shapes], title)


def printed_label(sheet: Worksheet) -> str:
    return label_of(sheet.number, printable(sheet.name))


def wrapped(text: str, width: float, size: float) -> list[str]:
    return textwrap.wrap(text, int(width / (LETTER_WIDTH * size)), break_on_hyphens=False)


def pupil_pages(sheet: Worksheet, style: Style) -> Iterator[Picture]:
    squares, size = _squares(sheet, style), sheet.key.size
    widths = (ABREAST, STACKED, ALONE)[len(squares) == 1 :]
    cells = [min(USUAL_CELL, (width - 2 * BORDER) / size) for width in widths]
    cell = next((each for each in cells if each >= SMALLEST_SHARED_CELL), cells[-1])
    across = 2 if size * cell + 2 * BORDER <= ABREAST + ROUNDING else 1
    first, *others = (
        _band_of(squares[n : n + across], cell) for n in range(0, len(squares), across)
    )
    steps = _steps(sheet.key, style, len(squares) - style.reply)
    shapes, top = list[Shape](), float(HEADING)
    for band in (first, _card_band(sheet, cell, steps, style), *others):
        if shapes and top + band.height > HEIGHT + ROUNDING:
            yield headed(style.title, printed_label(sheet), shapes)
            shapes, top = [], HEADING
        shapes += band.at(0, top)
        top += band.height + GAP
    yield headed(style.title, printed_label(sheet), shapes)


def _squares(sheet: Worksheet, style: Style) -> list[_Square]:
    blocks = cipher_squares(sheet.cipher, sheet.key, style.convention)
    squares = [
        _Square(
            say("Square {number} of {count}", number=number, count=len(blocks))
            if blocks[1:]
            else say("Your message is hidden here"),
            list(map(capitals, block)) if style.upper else block,
        )
        for number, block in enumerate(blocks, 1)
    ]
    return squares + [_Square(say("Your reply"), [""] * sheet.key.size**2)] * style.reply


def _band_of(squares: Sequence[_Square], cell: float) -> Picture:
    """One square or two, with lines to write their letters on."""
    shapes, drawn = list[Shape](), [bare_sheet(square.letters, cell) for square in squares]
    side = drawn[0].width
    for left, square, picture in zip((0, WIDTH - side), squares, drawn, strict=False):
        shapes.append(Label(left, 2, square.caption, TYPE, GREY, "start", room=side))
        shapes += picture.at(left, CAPTION)
    band = Picture(WIDTH if squares[1:] else side, CAPTION + side, shapes)
    letters = sum(map(bool, chain.from_iterable(square.letters for square in squares)))
    return _with(band, _ruled(letters, _room_by(band), band.height)) if letters else band


def _room_by(picture: Picture) -> float:
    """The width for a text that goes beside a picture, or else below it."""
    beside = WIDTH - picture.width - GAP
    return beside if beside >= NARROWEST_TEXT else WIDTH


def _with(picture: Picture, text: Picture) -> Picture:
    if text.width < WIDTH:
        shapes = [*picture.shapes, *text.at(WIDTH - text.width, 0)]
        return Picture(WIDTH, max(picture.height, text.height), shapes)
    shapes = [*picture.shapes, *text.at(0, picture.height + GAP / 2)]
    return Picture(WIDTH, picture.height + GAP / 2 + text.height, shapes)


def _ruled(letters: int, width: float, height: float) -> Picture:
    wanted = 2 + int(letters * HANDWRITING / width)
    count = min(wanted, int((height - GAP) / RULED) if width < WIDTH else MOST_RULES_BELOW)
    rules = (
        Outline(0, 3 + RULED * n, [(0, 0), (width, 0)], None, GREY) for n in range(1, count + 1)
    )
    heading = Label(0, 2, say("The message:"), 4.2, INK, "start", bold=True)
    return Picture(width, 3 + RULED * count, [heading, *rules])


def _card_band(sheet: Worksheet, cell: float, steps: Iterable[str], style: Style) -> Picture:
    card = bare_card(sheet.key, cell, style.convention)
    # The card is cut from its page, so it bears the name too.
    name = Label(card.width / 2, card.height - 3.7, printed_label(sheet), 3, room=card.width - 8)
    width = _room_by(card)
    shapes, top = list[Shape](), 2.0
    for number, step in enumerate(steps, 1):
        shapes.append(Label(0, top, f"{number}.", TYPE, INK, "start", bold=True))
        for line in wrapped(translate(step, style.locale), width - 2, TYPE):
            shapes.append(Label(5, top, line, TYPE, INK, "start", room=width - 5))
            top += LEADING
        top += LEADING / 4
    return _with(
        card._replace(shapes=[*card.shapes, name]), Picture(width, top - LEADING / 2, shapes)
    )


def which_way(convention: Convention) -> str:
    if convention.turn == "cw":
        return say(
            "Give the card a quarter turn clockwise, so that its top edge goes to the right."
        )
    return say("Give the card a quarter turn anticlockwise, so that its top edge goes to the left.")


def _steps(key: Key, style: Style, squares: int) -> Iterator[str]:
    yield say("Cut out the grey card and its white holes.")
    yield say(
        "Lay it on the square, with one dot on top. Copy the letters in the holes, row by row."
    )
    again = say("Two dots are now on top. Copy again, and go on with three dots and four.")
    yield joined(" ", [which_way(style.convention), again])
    if squares > 1:
        yield say("Do the same on each square, in order.")
    yield from special_steps(key, style.convention)
    if style.convention.pad:
        yield say("Any letters after the message mean nothing.")
    if style.reply:
        yield say(
            "Write your reply through the holes in the same way, and fill up the empty cells."
        )
