"""Where the letters of a copy lie under the card, and the text that a key reads from them.

This is `convention.path_of` for many keys at once, and it knows no language.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rejilla.grille.breaking.setups import Setup
from rejilla.grille.breaking.symbols import EDGE, UNREAD
from rejilla.grille.cipher import decrypt
from rejilla.grille.convention import TURNS, Centre, Convention, Direction
from rejilla.grille.key import Key, key_with, orbits

Choices = NDArray[np.uint8]
Integers = NDArray[np.int64]
Letter = TypeVar("Letter", bound=np.integer)

ENOUGH_LETTERS = 1500  # Further blocks make a key no clearer.
CLOSE = 3  # Cells, in reading order.
_LOST, _UNUSED = -2, -1  # The places of the two symbols that are put after a copy.


class Join(NamedTuple):
    """All that a text needs besides its key: how the lanes follow lane 0, and where a slip is."""

    turn: Direction = "cw"
    centre: Centre = "unused"
    gap: int = 0


class Geometry:
    """The index arrays of one setup. A *copy* is the first `length` letters of its cipher text."""

    def __init__(self, setup: Setup, turns: Sequence[Direction] = ("cw", "ccw")) -> None:
        self.setup, self.size, self.turns = setup, setup.known.size, turns
        self.orbits: Integers = np.array(orbits(self.size))
        self.allowed = np.ones(self.orbits.shape, np.bool_)
        if setup.known.holes or setup.known.card:
            possible = [cell for cells in setup.known.choices() for cell in cells]
            self.allowed = np.isin(self.orbits, possible)
        self.is_free = bool(self.allowed.all())
        whole_blocks = (len(setup.cells) - setup.slip) // setup.block
        self.blocks = min(whole_blocks, max(2, ENOUGH_LETTERS // setup.block))
        self.letters = self.blocks * setup.block
        is_all_read = self.blocks == whole_blocks
        self.tail = len(setup.cells) - setup.slip - self.letters if is_all_read else 0
        """The letters of a short last block. Only words judge them, and no lane holds them."""
        self.length = self.letters + setup.slip + self.tail
        self.share = self.length / len(setup.cells)
        """How much of the cipher text is read."""
        self.gaps = range(max(self.letters, self.length) if setup.slip else 1)
        self.joins = [Join(turn, centre) for centre in setup.centres for turn in turns]
        self.log_keys = float(np.log(self.allowed.sum(axis=1)).sum())
        self.log_keys += math.log(len(self.joins) * (self.letters if setup.slip else 1))
        self._orbit_of = np.zeros(self.size**2, np.intp)
        self._side_of = np.zeros(self.size**2, np.uint8)
        self._orbit_of[self.orbits], self._side_of[self.orbits] = np.indices(self.orbits.shape)
        self._places = self._places_of_cells()

    def _places_of_cells(self) -> Integers:
        """Axes: block, cell. Each cell's place in a copy with no slip."""
        places: Integers = np.arange(self.letters).reshape(self.blocks, -1)
        if self.setup.block < self.size**2:
            places = np.insert(places, self.setup.block // 2, _UNUSED, axis=1)
        if self.setup.convention.columns:
            places = places.reshape(-1, self.size, self.size).transpose(0, 2, 1)
        return places.reshape(self.blocks, -1)

    def squares(self, copy: NDArray[Letter], gap: int = 0) -> NDArray[Letter]:
        """Axes: block, cell. The letters of `copy` as they lie under the card."""
        places, slip = self._places, self.setup.slip
        if slip:
            places = places + slip * (places >= gap)
        if slip < 0:
            places[self._places == gap] = _LOST
        return np.concatenate([copy, np.array([UNREAD, EDGE], copy.dtype)])[places]

    def used_cells(self, copy: NDArray[Letter], gap: int = 0) -> NDArray[Letter]:
        """`squares`, without a centre that is unused."""
        return self.squares(copy, gap)[:, self._places[0] != _UNUSED]

    def texts(self, copy: NDArray[Letter], keys: Choices, join: Join) -> NDArray[Letter]:
        """Axes: key, letter. The plain text under each row of `keys`."""
        lanes = self._side_of - keys[:, self._orbit_of]
        positions = (lanes if join.turn == "cw" else -lanes) & 3
        if self.size % 2:
            positions[:, self.size**2 // 2] = 0 if join.centre == "first" else 4
        used = self.orbits.size + (join.centre in ("first", "last"))
        paths = np.argsort(positions, axis=1, kind="stable")[:, :used]
        if self.setup.convention.inverse:
            blocks = self.used_cells(copy, join.gap)[:, np.argsort(paths)]
        else:
            blocks = self.squares(copy, join.gap)[:, paths]
        texts = blocks.transpose(1, 0, 2).reshape(len(keys), self.blocks * used)
        if self.tail:
            texts = np.hstack([texts, copy[-self.tail :][self._order_in_the_tail(paths)]])
        return texts[:, ::-1] if self.setup.convention.reverse else texts

    def _order_in_the_tail(self, paths: Integers) -> Integers:
        """A short block holds only the first cells of each path, with no gaps between them."""
        if self.setup.convention.inverse:
            paths = np.take_along_axis(np.sort(paths), np.argsort(paths), axis=1)
        cells = paths[:, : self.tail]
        if self.setup.convention.columns:
            cells = cells % self.size * self.size + cells // self.size
        return np.argsort(np.argsort(cells))

    def starts(self, choices: Choices) -> Choices:
        """Axes: key, orbit. The card laid down in each way that the known holes allow."""
        quarter_turns = np.arange(4 if self.is_free else 1, dtype=np.uint8)
        return np.asarray((choices + quarter_turns[:, None]) & 3, np.uint8)

    def exchanges(self, choices: Choices, most: int) -> Choices:
        """Axes: key, orbit. `choices`, with two close cells changing lanes: the first so many."""
        lanes = self._side_of - choices[self._orbit_of]
        # The square's second half is its first upside down, and would give the same keys.
        one, apart = np.indices((max(self.size**2 // 2 - CLOSE, 0), CLOSE)).reshape(2, -1)
        other = one + apart + 1
        differing = np.flatnonzero((lanes[one] - lanes[other]) & 3)[:most]
        one, other = one[differing], other[differing]
        keys, turns = np.tile(choices, (len(one), 1)), (lanes[one] - lanes[other]) & 3
        keys[np.arange(len(one)), self._orbit_of[one]] += turns
        keys[np.arange(len(one)), self._orbit_of[other]] -= turns
        return np.asarray(keys & 3, np.uint8)

    def allows(self, keys: Choices) -> NDArray[np.bool_]:
        """For each row of `keys`, whether it agrees with what is known of the key."""
        return np.asarray(self.allowed[np.arange(len(self.orbits)), keys].all(axis=1))

    def nearest_allowed(self, choices: NDArray[np.integer]) -> Choices:
        """A copy of `choices` that agrees with what is known of the key."""
        fine = self.allowed[np.arange(len(choices)), choices]
        return np.where(fine, choices, self.allowed.argmax(axis=1)).astype(np.uint8)

    def code_points(self, choices: Choices, join: Join) -> bytes:
        """Enough to tell one plain text from another, and quicker than `plain_text`."""
        copy = np.frombuffer(
            self.setup.cells[: self.length].encode("utf-32-le", "replace"), np.uint32
        )
        return self.texts(copy, choices[None], join).tobytes()

    def plain_text(self, choices: Choices, join: Join) -> str:
        """The whole text, in the letters that were given."""
        # The cells are in order already, and each is to be taken as it is.
        as_cells = replace(self.convention(join), side_by_side=False, keep=True, pad=False)
        as_cells = as_cells if self.setup.slip else replace(as_cells, lost=None, added=None)
        return decrypt(self.setup.cells, self.key(choices, join), as_cells)

    def key(self, choices: Choices, join: Join) -> Key:
        """The card as it lies in its first position."""
        sides = (choices.astype(int) - self.convention(join).start * TURNS[join.turn]) % 4
        holes = self.orbits[np.arange(len(self.orbits)), sides].tolist()
        centre = [self.size**2 // 2] if join.centre == "first" else []
        return key_with(self.size, holes + centre)

    def convention(self, join: Join) -> Convention:
        """What `decrypt` needs besides that key."""
        slip, given = self.setup.slip, self.setup.convention
        return replace(
            given,
            turn=join.turn,
            start=0 if self.setup.known.holes else given.start,
            centre=join.centre if join.centre in ("last", "null") else None,
            lost=join.gap + 1 if slip < 0 else given.lost,
            added=join.gap + 1 if slip > 0 else given.added,
        )
