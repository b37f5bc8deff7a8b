"""Spots: the pieces of code at which an edit is tried."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rejilla.segments.firmware.source import Span

STEP = 0.01  # Of suspicion. It orders the kinds of edit within code that is equally suspect.


class EditKind(Enum):
    TOKEN = auto()
    NAME = auto()
    PIN = auto()  # Of a call in a row of them.
    EXPRESSION = auto()
    LABEL = auto()  # What leads to a digit's code.
    STATEMENT = auto()
    TYPE = auto()
    PREFIX = auto()  # Of a number.
    ENTRY = auto()  # Of a table, written anew.
    PLACE = auto()  # An entry more or less, which moves the later ones.
    SPARE_PIN = auto()  # Any other pin, in the place of one that is taken.


class Spot(NamedTuple):
    """A piece of code, and the texts that might stand there instead of a given one."""

    at: Span
    others: Callable[[str], Sequence[str]]
    suspicion: float
    kind: EditKind = EditKind.TOKEN

    @classmethod
    def of(cls, at: Span, texts: Sequence[str], suspicion: float, kind: EditKind) -> "Spot":
        return cls(at, lambda old: [text for text in texts if text != old], suspicion, kind)


def in_order(spots: Iterable[Spot]) -> list[Spot]:
    """Each once, the most suspect first."""
    best: dict[object, Spot] = {}
    for spot in sorted(spots, key=lambda spot: -spot.suspicion):
        has_its_own_texts = spot.kind in (EditKind.PIN, EditKind.STATEMENT)
        best.setdefault((spot.at, spot.kind, has_its_own_texts and tuple(spot.others(""))), spot)
    return list(best.values())
