"""The parts of an answer that do not read as words.

A key is judged by the first blocks together, and a mistake in the copy jumbles only its own block.
So before a claim is made, the whole text is read once more, block by block.
"""

import math
from itertools import pairwise
from typing import NamedTuple

from rejilla.base.messages import say
from rejilla.grille.breaking.hypothesis import prose_symbols, running_null_costs
from rejilla.grille.breaking.outcome import FLUENT, Outcome
from rejilla.grille.breaking.symbols import NAT

SHORTEST_PIECE = 16  # Letters. Smaller blocks are judged several at a time.
# In nats. A jumbled piece falls so far short of what fluent text saves. Each further piece is one
# more chance of an odd name, so it raises this bar.
JUMBLED = 4
CHANCE_WORDS = 4  # So few letters may make words, or none, by chance.
STRETCHES_NAMED = 5


class Jumbles(NamedTuple):
    """Places in a plain text."""

    stretches: list[range]
    nulls: int
    """How many last letters were taken for padding, unless those are one letter over and over."""

    @property
    def notes(self) -> list[str]:
        notes: list[str] = []
        if self.stretches:
            places = [f"{each.start + 1}-{each.stop}" for each in self.stretches]
            shown = places[:STRETCHES_NAMED] + ["…"] * (len(places) > STRETCHES_NAMED)
            notes.append(
                say(
                    "Few known words were found in these letters: {places}.",
                    places=", ".join(shown),
                )
            )
        if self.nulls:
            notes.append(
                say(
                    "The last {count} letters were taken for random padding.",
                    count=self.nulls,
                )
            )
        return notes


def jumbles_in(outcome: Outcome) -> Jumbles:
    hypothesis, text = outcome.hypothesis, outcome.text
    symbols = prose_symbols(text, hypothesis.model)
    wording = hypothesis.model.wording(symbols, hypothesis.most_noise)
    # Padding fills up a block that the message has begun, and leaves none short.
    is_padded = hypothesis.geometry.setup.convention.pad
    if not is_padded or len(text) - wording.ends[-1] >= _block_of(outcome) - CHANCE_WORDS:
        wording = hypothesis.model.wording(symbols, most_noise=0)
    end, pieces = wording.ends[-1], _pieces(outcome)
    nulls = len(text) - end if len(set(text[end:])) > 1 else 0
    if len(pieces) == 1:  # The search has judged all of it.
        return Jumbles([], nulls)
    short = wording.running_costs(end) / NAT - (1 - FLUENT) * running_null_costs(symbols[:end])
    bar, stretches = JUMBLED + math.log(len(pieces)), list[range]()
    for start, stop in ((piece.start, min(piece.stop, end)) for piece in pieces):
        if stop - start > CHANCE_WORDS and short[stop] - short[start] > bar:
            is_adjacent = stretches and stretches[-1].stop == start
            stretches.append(range(stretches.pop().start if is_adjacent else start, stop))
    return Jumbles(stretches, nulls)


def _block_of(outcome: Outcome) -> int:
    """How many letters of the plain text a block holds."""
    return outcome.hypothesis.geometry.setup.block - (outcome.reading.join.centre == "null")


def _pieces(outcome: Outcome) -> list[range]:
    """The places of the plain text that come from each block. A short block is a piece too."""
    block, letters = _block_of(outcome), len(outcome.text)
    whole, step = letters - letters % block, block * math.ceil(SHORTEST_PIECE / block)
    edges = {*range(0, whole, step), whole, letters}
    if outcome.hypothesis.geometry.setup.convention.reverse:
        edges = {letters - edge for edge in edges}
    return [range(*pair) for pair in pairwise(sorted(edges))]
