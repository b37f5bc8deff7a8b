"""A card to cut out, the sheets that it lies on, and its four positions."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal

from rejilla.base.drawing import (
    GREY,
    INK,
    PAPER,
    Box,
    Label,
    Outline,
    Picture,
    Shape,
    captioned,
    disc,
    tiled,
)
from rejilla.base.drawing.svg import to_svg
from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import cipher_squares
from rejilla.grille.convention import TURNS, USUAL, Convention, positions
from rejilla.grille.key import Key
from rejilla.grille.letters import capitals
from rejilla.grille.notation import WrittenKey, read_key

BORDER = 11  # Of card around the cells: it holds the marks, and keeps the outer holes whole.
WIDEST_GRID = 168  # With the border, this fits both papers inside a printer's margins.
USUAL_CELL, SMALLEST_CELL = 15.0, 1.5
BRIDGE = 0.08  # Of a cell, left at each side of a hole, so that neighbours do not merge.
MOST_BLOCKS = 50
CARD = "#d5dbe5"


def draw(
    key: WrittenKey,
    cipher: str | None = None,
    convention: Convention = USUAL,
    *,
    format: Literal["svg", "pdf"] = "svg",
    paper: str = "a4",
    cell: float | None = None,
    steps: bool = False,
    upper: bool = False,
    locale: str = "en",
) -> bytes:
    """A file with the card and a sheet for each block, or with the four positions if `steps`.

    `cell` is a cell's side in millimetres. Without `cipher` the sheet is blank.
    """
    if format not in ("svg", "pdf") or paper not in PAPERS:
        cause = say(
            "cannot draw {format} on {paper}; expected svg or pdf, on a4 or letter",
            format=quote(format),
            paper=quote(paper),
        )
        raise InputError(cause)
    pictures = pages(read_key(key), cipher, convention, cell, steps, upper)
    if format == "svg":
        return to_svg(tiled(pictures, 1 if steps else 2, pictures[0].title, gap=8), locale).encode()
    from rejilla.base.drawing.pdf import to_pdf

    return to_pdf(pictures, PAPERS[paper], locale)


def pages(
    key: Key,
    cipher: str | None,
    convention: Convention,
    cell: float | None = None,
    steps: bool = False,
    upper: bool = False,
) -> list[Picture]:
    """The pictures of `draw`, one for each page."""
    if convention.inverse:
        raise InputError(
            say("with the inverse convention the cipher text does not lie under the card")
        )
    largest = math.floor(WIDEST_GRID / key.size * 10) / 10
    if cell is None:
        cell = min(USUAL_CELL, largest)
    elif not SMALLEST_CELL <= cell <= largest:
        raise InputError(
            say(
                "the cell is {found:g} mm; expected {least} to {most} mm",
                found=cell,
                least=SMALLEST_CELL,
                most=largest,
            )
        )
    blocks = [[""] * key.size**2] if cipher is None else cipher_squares(cipher, key, convention)
    if len(blocks) > MOST_BLOCKS:
        raise InputError(
            say(
                "the text has {found} blocks; expected at most {most} in a drawing",
                found=len(blocks),
                most=MOST_BLOCKS,
            )
        )
    if upper:
        blocks = [list(map(capitals, block)) for block in blocks]
    if steps:
        return [four_positions(key, block, convention) for block in blocks]
    sheets = (sheet_of(block, cell, number, len(blocks)) for number, block in enumerate(blocks, 1))
    return [card_of(key, cell, convention), *sheets]


def card_of(key: Key, cell: float, convention: Convention) -> Picture:
    lines = [
        say("Cut out the card and its white holes."),
        say("Start with one dot on top. Then give it quarter turns, the way of the arrow."),
        *special_steps(key, convention),
    ]
    title = say("Turning grille, {size}×{size}", size=key.size)
    return _page(bare_card(key, cell, convention), lines, title)


def bare_card(key: Key, cell: float, convention: Convention) -> Picture:
    side = key.size * cell + 2 * BORDER
    shapes: list[Shape] = [Box(0, 0, side, side, CARD, INK, 0.4)]
    centre = [key.size**2 // 2] if convention.centre_of(key) == "first" else []
    shapes += (_hole(hole, key.size, cell, BORDER) for hole in [*key.holes(), *centre])
    # Each edge shows in pips the position in which it is on top. A clockwise turn brings the
    # left edge there, then the bottom one, then the right one.
    for position in range(4):
        angle = -convention.turns(position) * math.pi / 2
        for pip in range(position + 1):
            along, out = 2.6 * (pip - position / 2), BORDER / 2 - side / 2 + 2.6
            x = side / 2 + along * math.cos(angle) - out * math.sin(angle)
            y = side / 2 + along * math.sin(angle) + out * math.cos(angle)
            shapes.append(disc(x, y, 0.9, INK))
    shapes += [*_top_mark(side), *_arrow(side - BORDER / 2, BORDER / 2, TURNS[convention.turn])]
    return Picture(side, side, shapes)


def special_steps(key: Key, convention: Convention) -> Iterator[str]:
    """What the reader must do besides turning the card."""
    if convention.centre_of(key) == "first":
        yield say("The centre hole counts only in the first position.")
    if convention.centre_of(key) == "last":
        yield say("The last letter is the one at the centre of the sheet.")
    if convention.reverse:
        yield say("Then read the letters backwards.")


def sheet_of(letters: Sequence[str], cell: float, number: int, count: int) -> Picture:
    line = say(
        "Sheet {number} of {count}. Lay the card on the outer line.", number=number, count=count
    )
    return _page(bare_sheet(letters, cell), [line], say("Sheet"))


def bare_sheet(letters: Sequence[str], cell: float) -> Picture:
    size = math.isqrt(len(letters))
    side, span = size * cell + 2 * BORDER, size * cell
    shapes: list[Shape] = [Box(0, 0, side, side, None, GREY, 0.3), *_top_mark(side)]
    for offset in (line * cell for line in range(size + 1)):
        for ends in ([(0, offset), (span, offset)], [(offset, 0), (offset, span)]):
            shapes.append(Outline(BORDER, BORDER, ends, None, GREY, min(0.25, cell / 20)))
    shapes += (
        _letter(text, place, size, cell, BORDER) for place, text in enumerate(letters) if text
    )
    return Picture(side, side, shapes)


def _page(bare: Picture, lines: Sequence[str], title: str) -> Picture:
    """A square in the same place on every page, over its notes and a rule to check the scale."""
    side, width = bare.width, max(bare.width, 130)
    square = Picture(width, side + 3, bare.at((width - side) / 2, 0))
    rule = [(0, -1.2), (0, 0), (50, 0), (50, -1.2)]
    scale: list[Shape] = [
        Outline(0, side + 27, rule, None, INK),
        Label(53, side + 26.4, say("50 mm when printed at 100%"), 3, GREY, "start"),
    ]
    return Picture(width, side + 29, [*captioned(square, lines, 3.4).shapes, *scale], title)


def _top_mark(side: float) -> list[Shape]:
    return [Label(side / 2, 3.9, say("TOP"), 3.4, bold=True)]


def _arrow(x: float, y: float, turn: int) -> list[Shape]:
    """Most of a circle about a point, with a head that points the way of the turn."""
    angles = (math.radians(degrees) for degrees in range(-260, 1, 20))
    arc = [(turn * 3 * math.cos(angle), 3 * math.sin(angle)) for angle in angles]
    head = [(turn * 1.6, -0.2), (turn * 4.4, -0.2), (turn * 3, 2.2)]
    return [Outline(x, y, arc, None, INK, 0.6), Outline(x, y, head, INK)]


def _hole(place: int, size: int, cell: float, border: float) -> Box:
    x, y = (border + (n + BRIDGE) * cell for n in (place % size, place // size))
    side = (1 - 2 * BRIDGE) * cell
    return Box(x, y, side, side, PAPER, INK, min(0.25, cell / 20))


def _letter(text: str, place: int, size: int, cell: float, border: float) -> Label:
    x, y = (border + (n + 0.5) * cell for n in (place % size, place // size))
    return Label(x, y, text, cell * min(0.55, 1.2 / len(text)), fixed=True)


def four_positions(
    key: Key, letters: Sequence[str], convention: Convention = USUAL, columns: int = 2
) -> Picture:
    """The card in each position, over the letters that it uncovers, or over their numbers."""
    side, border = 80.0, 4.0
    cell, views, count = (side - 2 * border) / key.size, [], 0
    for position, holes in enumerate(positions(key, convention)):
        numbers = [str(count + step) for step in range(1, len(holes) + 1)]
        texts = [letters[hole] for hole in holes] if any(letters) else numbers
        count += len(holes)
        shapes: list[Shape] = [Box(0, 0, side, side, CARD, INK, 0.4, 1.5)]
        for hole, text in zip(holes, texts, strict=True):
            shapes.append(_hole(hole, key.size, cell, border))
            shapes += [_letter(text, hole, key.size, cell, border)] if text else []
        # A dot in the card's own top left corner shows how far it has turned.
        near, far = border / 2 + 0.3, side - border / 2 - 0.3
        corner = [(near, near), (far, near), (far, far), (near, far)][convention.turns(position)]
        shapes.append(disc(*corner, 1.2, INK))
        seen = "".join(texts) if any(letters) else f"{numbers[0]}–{numbers[-1]}"
        shown = seen if len(seen) <= 25 else seen[:24] + "…"
        views.append(captioned(Picture(side, side, shapes), [f"{position + 1}: {shown}"], 5.2))
    return tiled(views, columns, say("The four positions of the card"))
