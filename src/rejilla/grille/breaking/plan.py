"""What the search tries, in which order, and why. `search` is the loop that follows it."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from rejilla.grille.breaking.setups import Setup

USUAL_LANGUAGES = ("es", "en")
HUGE_CARD = 33


class LastLane(Enum):
    """What the last lane is taken to hold. Random padding may fill it."""

    PROSE = auto()
    ANY_NULLS = auto()
    NULLS_LIKE_THE_TEXT = auto()


class Effort(NamedTuple):
    """How hard one hypothesis is searched."""

    jobs: int = 2
    length: float = 1
    """Of an annealing, as a multiple of the shortest."""
    cooler: bool = False
    last_lane: LastLane = LastLane.PROSE
    width: int = 1
    """Of the inverse convention's beam, as a multiple of the narrowest."""


QUICK = Effort()
STEADY = Effort(length=1.5, width=3)
HARD = Effort(length=2.3, width=9)
LONG_AND_COOL = Effort(jobs=8, length=25, cooler=True)
FOR_ANY_NULLS = Effort(length=2.3, cooler=True, last_lane=LastLane.ANY_NULLS)
FOR_OWN_NULLS = Effort(length=2.3, cooler=True, last_lane=LastLane.NULLS_LIKE_THE_TEXT)


class Languages(NamedTuple):
    """The best few by the counts of the letters. Languages that the user names are all tried."""

    most: int
    lead: float
    """A language that is more than so many nats behind the best is left out."""
    only_usual: bool = False


USUAL = Languages(most=2, lead=15, only_usual=True)
BEST_TWO = Languages(most=2, lead=8)
LIKELY = Languages(most=3, lead=8)
SISTERS = Languages(most=4, lead=10)
POSSIBLE = Languages(most=7, lead=14)


def plain(setup: Setup) -> bool:
    """With nothing unusual but what the user has said, or the text's length shows."""
    return setup.likely


def one_plain_block(setup: Setup) -> bool:
    return setup.likely and len(setup.cells) - setup.slip < 2 * setup.block


def large_and_plain(setup: Setup) -> bool:
    """Smaller squares do not need long attempts, and in larger ones each takes seconds."""
    return setup.likely and 14 <= setup.known.size <= 24


def not_inverse(setup: Setup) -> bool:
    """Unless the user has said that it is."""
    return setup.likely or not setup.convention.inverse


def inverse(setup: Setup) -> bool:
    return setup.convention.inverse


def any_setup(setup: Setup) -> bool:
    return True


def by_card(setup: Setup) -> tuple[bool, int]:
    """The order of setups. The largest card is the likeliest, but huge ones come last.

    Those are slow, and where a row holds a whole block of the true card, they half read its text.
    """
    size = setup.known.size
    return (True, size) if size >= HUGE_CARD else (False, -size)


class Wave(NamedTuple):
    """These setups, in the order of `by_card`, each in these languages and with this effort."""

    setups: Callable[[Setup], bool]
    languages: Languages
    effort: Effort
    reason: str


# The search ends as soon as a text holds up, so what is likely or cheap comes first.
WAVES = (
    Wave(plain, USUAL, QUICK, "Most cryptograms are plain, and in Spanish or English."),
    Wave(one_plain_block, USUAL, FOR_ANY_NULLS, "A lane of random letters spoils the others."),
    Wave(plain, LIKELY, STEADY, "The counts of the letters point to the language."),
    Wave(not_inverse, BEST_TWO, QUICK, "It may be backwards, or by columns, or have a slip."),
    Wave(inverse, USUAL, QUICK, "The inverse comes later, as its search is slower."),
    Wave(one_plain_block, USUAL, FOR_OWN_NULLS, "Nulls may be drawn from the message's letters."),
    Wave(large_and_plain, USUAL, LONG_AND_COOL, "Rare words form only at a low temperature."),
    Wave(not_inverse, POSSIBLE, STEADY, "A short text has too few letters to tell its language."),
    Wave(any_setup, BEST_TWO, HARD, "A hard text needs longer attempts, or a wider beam."),
)

# A promising text is often a few holes from the right one. Its hypothesis is searched again with
# these efforts, from its key and afresh, until it reads well and two jobs agree on it.
FOLLOW_UPS = (STEADY, HARD)


def further_waves() -> Iterator[Wave]:
    """What comes after `WAVES` for a user who gives more time: ever wider and longer, unending."""
    for step in count():
        languages = Languages(most=3 + 2 * step, lead=14 + 4 * step)
        effort = Effort(jobs=2 + step, length=min(3.4 + step, 25), width=27 * (1 + step))
        yield Wave(any_setup, languages, effort, "There is time for more.")
        for lane in (LastLane.ANY_NULLS, LastLane.NULLS_LIKE_THE_TEXT):
            cool = effort._replace(cooler=True, last_lane=lane)
            yield Wave(any_setup, languages, cool, "Any convention may have a lane of nulls.")
