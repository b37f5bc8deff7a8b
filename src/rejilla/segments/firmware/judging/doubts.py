"""What a check leaves open, or takes for granted, and its words."""

from enum import Enum, auto
from typing import NamedTuple

from rejilla.base.messages import say
from rejilla.segments.firmware.source import Span


class Why(Enum):
    # Of one digit.
    NOT_FOLLOWED = auto()
    UNKNOWN = auto()
    DEPENDS = auto()
    RELIES_ON_ORDER = auto()
    TAKEN_AS_DARK = auto()
    NO_CODE = auto()
    NEVER_ASKED = auto()
    NEVER_SHOWN = auto()
    SKIPPED = auto()
    UNUSED_LETTER = auto()
    WIRING = auto()
    DETOUR = auto()
    SOMETIMES = auto()
    IN_PART = auto()
    SOMETHING_ELSE = auto()
    ERASED = auto()
    # Of a whole display.
    STRAY = auto()
    OTHER_VALUES = auto()
    CAPITALS = auto()
    OVERRUN = auto()
    JUNK = auto()
    NO_OUTPUTS = auto()
    NO_NUMBERING = auto()
    SERIAL = auto()
    STUCK = auto()
    RUN_STOPS = auto()
    MISUSE = auto()
    ANOTHER_READER = auto()
    LATE_OVERRUN = auto()
    LATCH = auto()
    UNLATCHED = auto()
    UNCLOCKED = auto()
    FALLS_THROUGH = auto()
    SHARED_PIN = auto()
    LACKS_A_PIN = auto()
    LOST = auto()
    NEVER_CALLED = auto()
    NEVER_LIT = auto()
    NOT_ON_PINS = auto()
    SHIFTED = auto()
    MAY_INVERT = auto()
    NEVER_PUT_OUT = auto()
    TWO_WIRINGS = auto()
    ASSIGNS = auto()
    IN_FLASH = auto()
    SHORT_LIST = auto()
    MISSED = auto()
    SHARED_COUNTER = auto()
    IGNORES_ITS_DIGIT = auto()


class Doubt(NamedTuple):
    """`shape` holds the segments that it is about."""

    why: Why
    at: Span
    digit: int | None = None
    shape: str = ""

    @property
    def reason(self) -> str:
        """A clause, to follow "Line 5: " or "6 was not checked: "."""
        return {
            Why.NOT_FOLLOWED: say("this code is not followed"),
            Why.UNKNOWN: say("its value could not be worked out"),
            Why.DEPENDS: say("it depends on a value that could not be worked out"),
            Why.RELIES_ON_ORDER: say(
                "it leaves a segment as it was, so it depends on what was shown before"
            ),
            Why.TAKEN_AS_DARK: say(
                "it only lights segments, so the others were taken to be put out beforehand"
            ),
            Why.NO_CODE: say("it has no code of its own, which is a fault only if it is asked for"),
            Why.NEVER_ASKED: say("it has no code of its own, and the program never asks for it"),
            Why.NEVER_SHOWN: say("the program never showed it"),
            Why.SKIPPED: say("the count skips it"),
            Why.UNUSED_LETTER: say("its shape is wrong, but the program never asks for it"),
            Why.WIRING: say("it is right in this wiring, and wrong in a more usual one"),
            Why.DETOUR: say(
                "this code shows something else for it, which is right if that is meant"
            ),
            Why.SOMETHING_ELSE: say(
                "it shows another digit or a sign, which is right if that is meant"
            ),
            Why.ERASED: say("its code shows nothing for other arguments, which was taken as meant"),
            Why.CAPITALS: say("B and D look like 8 and 0, and were taken to be capitals"),
            Why.OTHER_VALUES: say(
                "values that are no digits are sent too, and were taken to be for something else"
            ),
            Why.NEVER_PUT_OUT: say(
                "this code only lights segments, and nothing was seen to put them out"
            ),
            Why.TWO_WIRINGS: say(
                "this code drives the same pins as other code does, in another wiring"
            ),
            Why.MISSED: say(
                "as the program runs, this code stops showing the digit that it is given"
            ),
            Why.SHARED_COUNTER: say("this loop changes the counter of a loop that it runs in"),
            Why.IGNORES_ITS_DIGIT: say("this function never uses the number that it is given"),
            Why.ASSIGNS: say("this test assigns a value with `=`, where `==` would compare"),
            Why.IN_FLASH: say("on an AVR, a `PROGMEM` table must be read with `pgm_read_byte`"),
            Why.SHORT_LIST: say("this list is one pin short, so a segment is on pin 0"),
            Why.IN_PART: say("it seems wrong, but these calls may get only a part of its pattern"),
            Why.SOMETIMES: say(
                "at times it shows in another shape, which is right if that is meant"
            ),
            Why.UNLATCHED: say("the latch does not rise after this byte, so it is not yet shown"),
            Why.UNCLOCKED: say(
                "the clock does not rise after the last bit, so it is not shifted in"
            ),
            Why.FALLS_THROUGH: say(
                "this code goes on to show the next digit, as if it lacked a `break`"
            ),
            Why.STRAY: say("the display shows `{shape}`, which is not a digit", shape=self.shape),
            Why.OVERRUN: say("the program looks up an entry that does not exist"),
            Why.JUNK: say("the program puts a value that is not defined on the display"),
            Why.NO_OUTPUTS: say(
                "a pin of the display is never made an output, so segments will be dim or dark"
            ),
            Why.SERIAL: say(
                "an Uno's or a Nano's serial port takes pins 0 and 1, and so overrules `{shape}`",
                shape=self.shape,
            ),
            Why.NO_NUMBERING: say(
                "RPi.GPIO stops here with an error, unless `setmode` comes first"
            ),
            Why.STUCK: say("the program seems never to leave this loop"),
            Why.RUN_STOPS: say(
                "this code is not followed, so the program may yet ask for something that is not a "
                "digit"
            ),
            Why.MISUSE: say(
                "the program seems to stop here with an error in a name, a type or an indent"
            ),
            Why.ANOTHER_READER: say(
                "after this code, the pins do not always show the digit that it looks up"
            ),
            Why.LATE_OVERRUN: say(
                "late in its count, the program seems to look up an entry that does not exist"
            ),
            Why.LATCH: say("this pin never rises; if it is the latch, nothing is shown"),
            Why.SHARED_PIN: say("the shift register's data, clock and latch need a pin each"),
            Why.LACKS_A_PIN: say(
                "SevSeg is given seven pins with the point on, so it drives an eighth at random"
            ),
            Why.LOST: say("this pin's number could not be worked out"),
            Why.NEVER_CALLED: say("nothing uses this code, so its digits are never shown"),
            Why.NEVER_LIT: say("the program ran, and no digit stayed on the pins"),
            Why.NOT_ON_PINS: say(
                "the table is right, but its digits are not on the pins at any pause"
            ),
            Why.SHIFTED: say("the digits are out of place, which is right only if that is meant"),
            Why.MAY_INVERT: say(
                "the table is for the other polarity, so the code that sends it must invert it"
            ),
        }[self.why]
