"""Run a program on mocks of RPi.GPIO, gpiozero and MicroPython: `pi.py PROGRAM MOST_FRAMES`.

`traces.py` says what it prints. It imports little, to start quickly.
"""

import os
import signal
import sys
from types import SimpleNamespace

# In microseconds. A press outlasts any debouncing, and is in step with no round delay.
POLL, PRESS = 5_000, 317_000
MOST_PAUSES, WRITES_OF_A_BLUR = 30_000, 20_000
SECONDS_OF_A_HANG = 2


class Board:
    def __init__(self, most_frames):
        self.frames_left = most_frames
        self.now = self.pauses = self.writes = self.high = self.driven = self.drawn = 0
        self.shown = self.polled = (0, 0)
        self.output = ["start"]

    def direct(self, pin, is_output):
        self.driven = self.driven & ~(1 << pin) | is_output << pin

    def write(self, pin, level):
        self.high = self.high & ~(1 << pin) | bool(level) << pin
        self.writes += 1
        if self.writes > WRITES_OF_A_BLUR:
            self.finish("blur")

    def read(self, pin):
        return self.high >> pin & 1 if self.driven >> pin & 1 else self.clock() // PRESS % 2

    def clock(self):
        """The time. A program that asks twice with no change in between is waiting."""
        if self.polled == (self.high, self.driven):
            self.pause(POLL)
        else:
            self.now += POLL
        self.polled = self.high, self.driven
        return self.now

    def draw(self, start, end=None):
        start, end = (0, start) if end is None else (start, end)
        self.drawn = (self.drawn * 1103515245 + 12345) % 2**31
        return start + (self.drawn >> 8) % (end - start)

    def pause(self, microseconds):
        if self.shown != (self.high, self.driven):
            self.shown = self.high, self.driven
            self.output.append(f"{self.now} {self.high:x} {self.driven:x}")
            self.frames_left -= 1
        self.now += max(1, round(microseconds))
        self.pauses, self.writes = self.pauses + 1, 0
        if not self.frames_left or self.pauses > MOST_PAUSES:
            self.finish()

    def stop(self, *words):
        self.pause(POLL)
        self.finish(*words)

    def finish(self, *words):
        """Leave at once, so that no `finally` of the program runs."""
        print(*self.output, *words, f"end {self.now}", sep="\n", file=sys.__stdout__, flush=True)
        os._exit(0)


board = Board(int(sys.argv[2]))


def ignore(*_, **__):
    pass


def listed(values):
    return list(values) if isinstance(values, list | tuple) else [values]


class GPIO:
    LOW, HIGH, OUT, IN, BOARD, BCM, PUD_DOWN, PUD_UP = 0, 1, 0, 1, 10, 11, 21, 22
    setmode = setwarnings = ignore
    input = board.read

    @staticmethod
    def setup(pins, direction, pull_up_down=None, initial=0):
        for pin in listed(pins):
            board.direct(pin, direction == GPIO.OUT)
            board.write(pin, initial)

    @staticmethod
    def output(pins, levels):
        pins, levels = listed(pins), listed(levels)
        for pin, level in zip(pins, levels if levels[1:] else levels * len(pins), strict=True):
            if not board.driven >> pin & 1:
                raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
            board.write(pin, level.__index__())

    @staticmethod
    def cleanup():
        board.driven = 0


class Pin:
    IN, OUT, PULL_UP, PULL_DOWN = 0, 1, 1, 2

    def __init__(self, number, mode=IN, pull=None, value=0):
        self.number = number
        board.direct(number, mode == Pin.OUT)
        board.write(number, value)

    def value(self, *level):
        return board.write(self.number, *level) if level else board.read(self.number)

    def on(self):
        self.value(1)

    def off(self):
        self.value(0)

    __call__, high, low = value, on, off


def mock_modules():
    time = SimpleNamespace(
        sleep=lambda seconds: board.pause(seconds * 1e6),
        sleep_ms=lambda milliseconds: board.pause(milliseconds * 1e3),
        sleep_us=board.pause,
        time=lambda: board.clock() / 1e6,
        ticks_ms=lambda: board.clock() // 1000,
        ticks_diff=lambda later, earlier: later - earlier,
    )
    random = SimpleNamespace(
        randrange=board.draw, randint=lambda least, most: board.draw(least, most + 1), seed=ignore
    )
    return {
        "RPi": SimpleNamespace(GPIO=GPIO),
        "RPi.GPIO": GPIO,
        "machine": SimpleNamespace(Pin=Pin),
        "gpiozero": SimpleNamespace(LED=lambda number: Pin(number, Pin.OUT)),
        "time": time,
        "utime": time,
        "random": random,
    }


def run(path):
    with open(path, "rb") as file:
        program = compile(file.read(), path, "exec")
    sys.modules.update(mock_modules())
    sys.stdout = SimpleNamespace(write=ignore, flush=ignore)
    signal.signal(signal.SIGVTALRM, lambda *_: board.stop())
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_OF_A_HANG)
    try:
        exec(program, {"__name__": "__main__"})
    except SystemExit:
        pass
    except Exception as error:
        if type(error) is NameError or isinstance(error, ImportError):
            raise  # What a compiler would have refused.
        board.stop("undefined")
    board.stop()


run(sys.argv[1])
