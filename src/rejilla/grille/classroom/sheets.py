"""Each pupil's card and cipher text."""

import math
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import say
from rejilla.grille.cipher import encrypt, message_cells
from rejilla.grille.classroom.roll import Entry
from rejilla.grille.convention import Convention
from rejilla.grille.key import SMALLEST, Key, random_key

SMALLEST_CARD, LARGEST_CARD = 4, 20  # Beyond that, holes are too small for scissors.
MOST_SQUARES = 10
SEEDS = 1_000_000  # Those that are drawn here, which are short enough to copy by hand.
SEEDS_TRIED, KEYS_TRIED = 300, 50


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
        return label_of(self.number, self.name)


def label_of(number: int, name: str) -> str:
    return f"{number}. {name}" if name else say("No. {number}", number=number)


@dataclass(frozen=True)
class Cards:
    """How the cards are chosen: one `key` for all, or one `size`, or each to fit its message."""

    convention: Convention
    size: int | None = None
    key: Key | None = None

    def __post_init__(self) -> None:
        if self.convention.inverse:
            cause = say("with the inverse convention the cipher text does not lie under the card")
            raise InputError(cause)
        if self.key and self.size not in (None, self.key.size):
            cause = say(
                "the key is {found}×{found}; expected {size}×{size}",
                found=self.key.size,
                size=self.size,
            )
            raise InputError(cause)
        if (size := self.one_size) is not None and not SMALLEST <= size <= LARGEST_CARD:
            cause = say("the size is {size}; expected 2 to {most}", size=size, most=LARGEST_CARD)
            raise InputError(cause)

    @property
    def one_size(self) -> int | None:
        return self.key.size if self.key else self.size

    def size_for(self, entry: Entry) -> int:
        try:
            count, size = len(message_cells(entry.message, self.convention)), self.one_size
        except InputError as error:
            raise InputError(error.cause, line=entry.line) from None
        most = (size**2 - size % 2) * MOST_SQUARES if size else LARGEST_CARD**2
        if count > most:
            cause = say(
                "the message has {count} letters; expected at most {most}", count=count, most=most
            )
            raise InputError(cause, line=entry.line)
        return size or max(SMALLEST_CARD, 2 * math.ceil(math.sqrt(count) / 2))


class Dealt(NamedTuple):
    sheets: list[Worksheet]
    notes: list[str]


def dealt(entries: Sequence[Entry], cards: Cards, seed: int, *, nulls: str, upper: bool) -> Dealt:
    """A sheet for each entry. The order of the draws is fixed, as a seed must keep its set."""
    rng, sheets, notes = Random(seed), list[Worksheet](), list[str]()
    for number, entry in enumerate(entries, 1):
        key, draws = _new_key(cards.size_for(entry), rng, [sheet.key for sheet in sheets])
        if draws > 1 and not (cards.one_size or notes) and number < len(entries):
            notes.append(_unsteady_after(number))
        key, padding = cards.key or key, rng.getrandbits(32)
        cipher = encrypt(
            entry.message, key, cards.convention, nulls=nulls, upper=upper, seed=padding
        )
        sheets.append(Worksheet(number, entry.name, entry.message, key, cipher))
    return Dealt(sheets, notes)


def _new_key(size: int, rng: Random, taken: Sequence[Key]) -> tuple[Key, int]:
    """A key that no other pupil has, where the size has enough, and how many draws that took."""
    for draws in range(1, KEYS_TRIED + 1):
        if (key := random_key(size, rng.getrandbits(32))) not in taken:
            return key, draws
    return random_key(size, 0), KEYS_TRIED


def _unsteady_after(number: int) -> str:
    return say(
        "With this seed, the cards after No. {number} depend on the sizes of those before them. If "
        "you mend a message and its card changes size, print the whole set again.",
        number=number,
    )


def steady_seed(pupils: int) -> int:
    """A new seed, under which no pupil's card depends on another's message.

    A key that is taken is drawn again, which moves all the later draws. So this looks for a seed
    whose keys would all differ even on the smallest card; for over 50 pupils it may find none.
    """
    for _ in range(SEEDS_TRIED):
        seed, seen = secrets.randbelow(SEEDS), set[Key]()
        for key in _smallest_keys(seed):
            if key in seen:
                break
            seen.add(key)
            if len(seen) == pupils:
                return seed
    return seed


def _smallest_keys(seed: int) -> Iterator[Key]:
    rng = Random(seed)
    while True:
        yield random_key(SMALLEST_CARD, rng.getrandbits(32))
        rng.getrandbits(32)  # For the padding.
