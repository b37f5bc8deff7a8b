"""What sender and reader agree on, and the path that a message then takes through the square.

block   as many letters as one square holds
path    the place in the cipher text of each letter of a block, in the message's order

A block with too few letters uses the start of the path, and its other cells are gaps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import itemgetter
from typing import Literal

from rejilla.base.arguments import check_fields
from rejilla.base.errors import InputError
from rejilla.base.messages import listed, quote, say
from rejilla.grille.key import Key

PADDING = "x"
TURNS = {"cw": 1, "ccw": -1}

Direction = Literal["cw", "ccw"]
Centre = Literal["unused", "first", "last", "null"]
CENTRES: tuple[Centre, ...] = ("unused", "first", "last", "null")


@dataclass(frozen=True)
class Convention:
    """What sender and reader agree on, apart from the key."""

    turn: Direction = "cw"
    """The way that the card turns."""
    start: int = 0
    """Quarter turns, that way, before the first letter."""
    reverse: bool = False
    """The message is written backwards."""
    centre: Centre | None = None
    """An odd square's centre. By default it is used, in the first position, if it is cut out."""
    pad: bool = True
    """The last block is filled up."""
    keep: bool = False
    """Every character is enciphered as typed; a line break becomes a space."""
    inverse: bool = False
    """The square is filled by rows, and the cipher text is read out through the holes."""
    columns: bool = False
    """The square is read out by columns."""
    side_by_side: bool = False
    """The blocks stand side by side, with a row of each on every line."""
    lost: int | None = None
    """This letter, counting from 1, is missing from the copy of the cipher text."""
    added: int | None = None
    """This letter of the copy does not belong to the cipher text."""

    def __post_init__(self) -> None:
        check_fields(self)
        if self.turn not in TURNS:
            raise InputError(
                say("the turn is {found}; expected cw or ccw", found=quote(str(self.turn)))
            )
        if self.centre not in (None, *CENTRES):
            cause = say(
                "the centre is {found}; expected one of {names}",
                found=quote(str(self.centre)),
                names=", ".join(CENTRES),
            )
            raise InputError(cause)

    def turns(self, position: int) -> int:
        """The clockwise quarter turns of the card in its first (0) to fourth (3) position."""
        return (self.start + position) * TURNS[self.turn] % 4

    def centre_of(self, key: Key) -> Centre:
        """What becomes of the centre under this key; an even square has none to use."""
        if key.size % 2 == 0:
            return "unused"
        return self.centre or ("first" if key.centre_hole else "unused")

    @property
    def options(self) -> list[str]:
        """The command's arguments for this convention."""
        words = []
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                flag = "--no-pad" if field.name == "pad" else f"--{field.name.replace('_', '-')}"
                words += [flag] if isinstance(value, bool) else [flag, str(value)]
        return words


USUAL = Convention()


def in_words(way: Convention) -> str:
    """A sentence on what is unusual about a convention; empty if nothing is."""
    centres = {
        "unused": say("the centre is unused"),
        "first": say("the centre is a hole in the first position"),
        "last": say("the centre has the last letter"),
        "null": say("the centre has a null"),
    }
    parts = [
        way.turn == "ccw" and say("the card turns anticlockwise"),
        way.start and say("the card starts in position {number}", number=way.start + 1),
        way.reverse and say("the message is written backwards"),
        way.centre and centres[way.centre],
        not way.pad and say("the last block has no padding"),
        way.keep and say("every character is kept"),
        way.inverse and say("the cipher text is read out through the holes"),
        way.columns and say("the square is read out by columns"),
        way.side_by_side and say("the blocks stand side by side"),
        way.lost and say("the copy lacks letter {place}", place=way.lost),
        way.added and say("letter {place} of the copy does not belong", place=way.added),
    ]
    told = list(filter(None, parts))
    return say("Convention: {parts}.", parts=listed(told)) if told else ""


def positions(key: Key, convention: Convention = USUAL) -> list[list[int]]:
    """The cells that each of the four positions uncovers, in reading order."""
    result = [key.holes(convention.turns(position)) for position in range(4)]
    if convention.centre_of(key) == "first":
        result[0] = sorted([*result[0], key.size**2 // 2])
    return result


def path_of(key: Key, convention: Convention = USUAL) -> list[int]:
    """The cell of the cipher text's square for each letter of a block; a null centre is last."""
    first, second, third, fourth = positions(key, convention)
    path, centre = first + second + third + fourth, convention.centre_of(key)
    if centre == "last":
        path.append(key.size**2 // 2)
    if convention.inverse:
        # The k-th cell in reading order is read out when the holes get to it.
        cells, read_out = sorted(path), {cell: step for step, cell in enumerate(path)}
        path = [cells[read_out[cell]] for cell in cells]
    if centre == "null":
        path.append(key.size**2 // 2)
    if convention.columns:
        return [cell % key.size * key.size + cell // key.size for cell in path]
    return path


def read_along(block: str, path: Sequence[int]) -> str:
    """The letters of one block, which holds the used cells in reading order, along the path."""
    used = path[: len(block)]
    if len(block) == len(path) > max(path):
        return "".join(itemgetter(*used)(block))
    return "".join(map(dict(zip(sorted(used), block, strict=True)).__getitem__, used))


def row_lengths(letters: int, size: int, path: Sequence[int]) -> list[int]:
    """How long each row is when a block has this many letters."""
    lengths = [0] * size
    for cell in path[:letters]:
        lengths[cell // size] += 1
    return lengths
