"""What a program reads from outside: clocks, buttons, sensors and chance."""

from collections.abc import Hashable
from random import Random

from rejilla.segments.firmware.numbers import INT, UNKNOWN, Int, IntType
from rejilla.segments.firmware.program import Node
from rejilla.segments.firmware.running.values import Value

FIRST_TICK, LONGEST_TICK = 137, 487  # Milliseconds between two looks at the clock.
AT_FULL_SCALE = 11  # A sensor is there at one read in so many.
READS_A_BUTTON = 60  # One button is pressed at a time, for so many reads.
MOST_FREE_BUTTONS = 2


class Inputs:
    """The same made-up values on every run, so that a program which waits for them goes on."""

    def __init__(self) -> None:
        self.count = 0
        self.sensors: set[Node] = set()  # The calls that read one. A real one may give anything.
        self._chance, self._clock, self._looks, self._reads = Random(0), 0, 0, 0
        self._buttons: list[Hashable] = []
        self._noise, self._samples = Random(0), 0

    @property
    def are_read(self) -> bool:
        return self.count > 0

    @property
    def may_be_a_number(self) -> bool:
        """So many pins may be a selector's, which never has them in some of these states."""
        return len(self._buttons) > MOST_FREE_BUTTONS

    def repeat(self) -> None:
        """Start the sensors over, so that asks differ only in their digits."""
        self._noise, self._samples = Random(0), 0

    def time(self, unit: float) -> Value:
        """In so many milliseconds. The clock gathers speed, so that slow counts get on too."""
        self._clock += min(FIRST_TICK + 10 * self._looks, LONGEST_TICK)
        self.count, self._looks = self.count + 1, self._looks + 1
        if unit > 1:
            return self._clock / unit
        return Int(round(self._clock / unit), IntType(32, promoted=True))

    def button(self, pin: Hashable) -> Value:
        """One button at a time flickers, while the others rest: high at first, and then low."""
        self._buttons += [] if pin in self._buttons else [pin]
        self._reads, self.count, count = self._reads + 1, self.count + 1, len(self._buttons)
        rounds, pressed = divmod(self._reads // (READS_A_BUTTON * count), count)
        is_pressed = pin == self._buttons[pressed]
        return Int(self._chance.getrandbits(1) if is_pressed else 1 - rounds % 2, INT)

    def fraction(self) -> Value:
        self.count += 1
        return self._chance.random()

    def number(self, choices: range) -> Value:
        self.count += 1
        return Int(self._chance.randrange(choices.start, choices.stop), INT) if choices else UNKNOWN

    def sensor(self, choices: range, at: Node) -> Value:
        self.sensors.add(at)
        self.count, self._samples = self.count + 1, self._samples + 1
        return Int(
            self._noise.choice(choices if self._samples % AT_FULL_SCALE else choices[-1:]), INT
        )
