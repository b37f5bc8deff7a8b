"""How the bits of a number reach the segments.

order   the segment of each bit, from the highest down; `.` is the point, `-` a bit with none
active  `high` if a 1 lights a segment (common cathode), `low` if a 0 does (common anode)
spare   a bit that drives none of the seven segments; it is the same in nearly every entry
"""

import re
from typing import Literal, NamedTuple

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.segments.font import SEGMENTS
from rejilla.segments.glyphs import POINT

Active = Literal["high", "low"]

ACTIVES: tuple[Active, ...] = ("high", "low")
WIDEST = 16


class Wiring(NamedTuple):
    """An order, a polarity, and the level of the spare bits."""

    order: str
    active: Active
    spare: int = 0

    @property
    def segment_bits(self) -> int:
        return self._bits(SEGMENTS)

    def encode(self, shape: str) -> int:
        """The number that lights `shape`."""
        dark = self.segment_bits if self.active == "low" else 0
        return (self._bits(shape) ^ dark) | self.spare

    def decode(self, value: int) -> str:
        """The segments that a number lights, wholly or in part."""
        changed = value ^ self.encode("")
        return "".join(segment for segment in SEGMENTS if changed & self._bits(segment))

    def _bits(self, shape: str) -> int:
        return sum(1 << bit for bit, name in enumerate(reversed(self.order)) if name in shape)


def read_order(text: str) -> str:
    """An order as people write it: any case, with `p`, `dp`, `h` or `.` for the point."""
    order = re.sub(r"[\s,]", "", text.lower())
    order = order.replace("dp", POINT) if order.count("d") > 1 else order
    order = re.sub("[ph]", POINT, re.sub("[x_]", "-", order))
    named = sorted(order.replace("-", "").replace(POINT, "", 1))
    if named != list(SEGMENTS) or len(order) > WIDEST:
        raise InputError(
            say(
                "the order is {found}; expected each of a to g once, from the highest bit down, "
                "and perhaps `.` for the point, as in `gfedcba` or `abcdefg.`",
                found=quote(text),
            )
        )
    return order


def read_active(text: str) -> Active:
    """`text`, if it is a polarity."""
    if text not in ACTIVES:
        raise InputError(say("the polarity is {found}; expected high or low", found=quote(text)))
    return text
