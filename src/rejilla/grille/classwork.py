"""A set of worksheets: a card and a sheet for each pupil, and the teacher's answer key."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from rejilla.base.drawing import GREY, INK, PAPER, Box, Label, Outline, Picture, Shape
from rejilla.base.errors import InputError
from rejilla.base.locales import ENGLISH
from rejilla.base.messages import joined, quote, say
from rejilla.base.paper import PAPERS
from rejilla.grille.cipher import RANDOM, cipher_squares, encrypt, message_cells, notes_on_message
from rejilla.grille.convention import USUAL, Convention
from rejilla.grille.key import Key, random_key
from rejilla.grille.letters import capitals
from rejilla.grille.picture import USUAL_CELL, card_of, sheet_of
from rejilla.grille.roll import Entry, read_roll

SMALLEST_CARD, LARGEST_CARD = 4, 20  # Beyond that, holes are too small for scissors.
MOST_SHEETS = 10
WIDTH, HEIGHT, GRID, HEADING = 180, 250, 132, 30
KEY_SIDE = 22


@dataclass(frozen=True)
class Worksheet:
    """One pupil's part of a set."""

    number: int
    name: str
    message: str
    key: Key
    cipher: str

    @property
    def label(self) -> str:
        return (
            f"{self.number}. {self.name}" if self.name else say("No. {number}", number=self.number)
        )


@dataclass(frozen=True)
class Worksheets:
    """A set, as a PDF and as data, with remarks for the teacher."""

    pdf: bytes
    sheets: list[Worksheet]
    notes: list[str]


def worksheets(
    text: str,
    convention: Convention = USUAL,
    *,
    table: bool = False,
    size: int | None = None,
    seed: int | None = None,
    title: str | None = None,
    nulls: str = RANDOM,
    upper: bool = True,
    paper: str = "a4",
    locale: str = ENGLISH,
) -> Worksheets:
    """Worksheets from a list of messages, or from a table of names and messages."""
    from rejilla.base.drawing.pdf import to_pdf

    if paper not in PAPERS:
        raise InputError(say("the paper is {found}; expected a4 or letter", found=quote(paper)))
    if size is not None and not 2 <= size <= LARGEST_CARD:
        raise InputError(
            say("the size is {size}; expected 2 to {most}", size=size, most=LARGEST_CARD)
        )
    (entries, how), rng = read_roll(text, table=table), Random(seed)
    title = title or say("Secret message")
    sheets, notes, pages = list[Worksheet](), [how], list[Picture]()
    for number, entry in enumerate(entries, 1):
        key = _key_for(entry, convention, size, rng, [sheet.key for sheet in sheets])
        cipher = encrypt(
            entry.message, key, convention, nulls=nulls, upper=upper, seed=rng.getrandbits(32)
        )
        sheets.append(sheet := Worksheet(number, entry.name, entry.message, key, cipher))
        notes += (
            joined(": ", [sheet.label, n]) for n in notes_on_message(entry.message, convention)
        )
        pages += _pupil_pages(sheet, title, convention, upper)
    pages += _answer_key(sheets, title)
    return Worksheets(to_pdf(pages, PAPERS[paper], locale), sheets, notes)


def _key_for(
    entry: Entry, convention: Convention, size: int | None, rng: Random, taken: Sequence[Key]
) -> Key:
    """A key that no other pupil has, where the size has enough of them."""
    try:
        count = len(message_cells(entry.message, convention))
    except InputError as error:
        raise InputError(error.cause, line=entry.line) from None
    most = (size**2 - size % 2) * MOST_SHEETS if size else LARGEST_CARD**2
    if count > most:
        cause = say(
            "the message has {count} letters; expected at most {most}", count=count, most=most
        )
        raise InputError(cause, line=entry.line)
    size = size or max(SMALLEST_CARD, 2 * math.ceil(math.sqrt(count) / 2))
    keys = (random_key(size, rng.getrandbits(32)) for _ in range(50))
    return next((key for key in keys if key not in taken), None) or random_key(size, 0)


def _headed(title: str, lines: Sequence[str], shapes: Sequence[Shape]) -> Picture:
    heading = [
        Label(0, 4, title, 7, INK, "start", bold=True, room=WIDTH),
        Label(0, 13, lines[0], 5.5, INK, "start", room=WIDTH),
        *(
            Label(0, 20 + 5 * n, line, 3.6, GREY, "start", room=WIDTH)
            for n, line in enumerate(lines[1:])
        ),
    ]
    return Picture(WIDTH, HEIGHT, [*heading, *shapes], title)


def _pupil_pages(
    sheet: Worksheet, title: str, convention: Convention, upper: bool
) -> Iterator[Picture]:
    cell = min(USUAL_CELL, GRID / sheet.key.size)
    card = card_of(sheet.key, cell, convention)
    top = card.at((WIDTH - card.width) / 2, HEADING)
    # The card is cut from its page, so it bears the name too.
    name = Label(WIDTH / 2, HEADING + sheet.key.size * cell + 18.3, sheet.label, 3, room=60)
    yield _headed(title, [sheet.label], [*top, name])
    steps = [
        say("Lay your card on the square, with one dot on top, and read the holes row by row."),
        say("Turn it to two dots, three and four. Any letters after the message mean nothing."),
    ]
    blocks = cipher_squares(sheet.cipher, sheet.key, convention)
    for number, block in enumerate(blocks, 1):
        square = sheet_of(list(map(capitals, block)) if upper else block, cell, number, len(blocks))
        shapes = square.at((WIDTH - square.width) / 2, HEADING)
        start = HEADING + square.height + 6
        shapes.append(Label(0, start, say("The message:"), 4.2, INK, "start", bold=True))
        for line in range(1, min(2 + len(block) // 40, int(HEIGHT - start) // 10 + 1)):
            shapes.append(Outline(0, start + 10 * line, [(0, 0), (WIDTH, 0)], None, GREY))
        yield _headed(title, [sheet.label, *steps], shapes)


def _answer_key(sheets: Sequence[Worksheet], title: str) -> Iterator[Picture]:
    shapes, top, heading = list[Shape](), 20.0, [say("Answer key, for the teacher")]
    for sheet in sheets:
        lines = textwrap.wrap(sheet.message, 80)[:45]
        height = max(KEY_SIDE, 7 + 4.6 * len(lines)) + 3
        if top + height > HEIGHT and shapes:
            yield _headed(title, heading, shapes)
            shapes, top = [], 20
        cell, left = KEY_SIDE / sheet.key.size, KEY_SIDE + 4
        shapes.append(Box(0, top, KEY_SIDE, KEY_SIDE, None, GREY))
        for row, column in (divmod(hole, sheet.key.size) for hole in sheet.key.holes()):
            shapes.append(Box(column * cell, top + row * cell, cell, cell, INK, PAPER))
        shapes.append(Label(left, top + 2, sheet.label, 4, INK, "start", True, WIDTH - left))
        shapes += (
            Label(left, top + 8 + 4.6 * n, line, 3.5, INK, "start", room=WIDTH - left)
            for n, line in enumerate(lines)
        )
        top += height
    yield _headed(title, heading, shapes)
