"""The teacher's pages: each pupil's holes and message, in two columns under a legend."""

from collections.abc import Iterator, Sequence

from rejilla.base.drawing import GREY, INK, Box, Label, Outline, Picture, Shape, disc
from rejilla.base.drawing.pdf import can_print
from rejilla.base.messages import say
from rejilla.grille.classroom.pages import (
    GAP,
    HEADING,
    HEIGHT,
    WIDTH,
    Style,
    headed,
    printed_label,
    which_way,
    wrapped,
)
from rejilla.grille.classroom.sheets import Worksheet
from rejilla.grille.key import Key
from rejilla.grille.letters import letters_of

COLUMN = (WIDTH - GAP) / 2
KEY_SIDE, BETWEEN = 20, 3.5
TYPE, LEADING = 3.3, 4.1
MOST_LINES = 48  # Of a message, in one column. A longer one goes on in the next.
LEGEND = 17


def answer_pages(sheets: Sequence[Worksheet], style: Style, seed: int) -> Iterator[Picture]:
    columns, top = [list[Shape]()], float(HEADING + LEGEND)
    for entry in (part for sheet in sheets for part in _entry(sheet)):
        if top + entry.height > HEIGHT and columns[-1]:
            columns.append([])
            top = HEADING + LEGEND
        columns[-1] += entry.at(0 if len(columns) % 2 else WIDTH - COLUMN, top)
        top += entry.height + BETWEEN
    for left in range(0, len(columns), 2):
        shapes = [shape for column in columns[left : left + 2] for shape in column]
        yield headed(
            style.title, say("Answer key, for the teacher"), [*_legend(style, seed), *shapes]
        )


def _legend(style: Style, seed: int) -> Iterator[Shape]:
    lines = [
        say("A black cell is a hole. Each card is drawn with its edge of one dot on top."),
        which_way(style.convention),
        say(
            "The seed of this set is {seed}. The same list and seed give the same cards.", seed=seed
        ),
    ]
    yield Box(0, HEADING - 0.5, 3, 3, INK)
    for number, line in enumerate(lines):
        yield Label(5, HEADING + 1 + 4.6 * number, line, TYPE, GREY, "start", room=WIDTH - 5)


def _entry(sheet: Worksheet) -> Iterator[Picture]:
    left, room = KEY_SIDE + 3, COLUMN - KEY_SIDE - 3
    spaced = " ".join(sheet.message.split())
    message = "".join(each if can_print(each) else letters_of(each) for each in spaced)
    lines = wrapped(message, room + 4, TYPE)
    for start in range(0, len(lines), MOST_LINES):
        some = lines[start : start + MOST_LINES]
        shapes = [
            *_holes(sheet.key),
            Label(left, 1.5, printed_label(sheet), 3.8, INK, "start", bold=True, room=room),
            *(
                Label(left, 6.5 + LEADING * n, line, TYPE, INK, "start", room=room)
                for n, line in enumerate(some)
            ),
        ]
        yield Picture(COLUMN, max(KEY_SIDE, 4.5 + LEADING * len(some)), shapes)


def _holes(key: Key) -> Iterator[Shape]:
    cell = KEY_SIDE / key.size
    yield disc(KEY_SIDE / 2, -1.1, 0.5, INK)
    for offset in (line * cell for line in range(key.size + 1)):
        for ends in ([(0, offset), (KEY_SIDE, offset)], [(offset, 0), (offset, KEY_SIDE)]):
            yield Outline(0, 0, ends, None, GREY, 0.1)
    for hole in [*key.holes(), *[key.size**2 // 2] * key.centre_hole]:
        row, column = divmod(hole, key.size)
        yield Box(column * cell, row * cell, cell, cell, INK)
