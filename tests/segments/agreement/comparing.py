"""Random programs from a grammar, and how the evaluator is held to the real thing on them.

A case is the body of a function, which calls `out` with values. For a longer search, set
`REJILLA_SEEDS` to the number of batches.
"""

import json
import os
import re
import subprocess
from contextlib import suppress
from random import Random
from statistics import mean

from rejilla.segments.firmware.numbers import BOOL, Int
from rejilla.segments.firmware.running.board import Board
from rejilla.segments.firmware.running.memory import StopError
from rejilla.segments.firmware.source import Source
from rejilla.segments.firmware.syntax.lowering import Reading

SEEDS = range(int(os.environ.get("REJILLA_SEEDS", "1")))
STEPS = 40_000


def grown(grammar, text, chance, depth):
    """`text` with each `@name` replaced by one of its forms. The first form must lead to an end."""

    def form(name):
        forms = grammar[name[1]]
        forms = forms.split() if isinstance(forms, str) else forms
        ends = depth <= 0 and any(name[0] in each for each in forms)
        return grown(grammar, forms[0] if ends else chance.choice(forms), chance, depth - 1)

    return re.sub(r"@([a-z]+)", form, text)


def random_cases(grammar, seed, count, depth=4):
    chance = Random(seed)
    return [grown(grammar, "@case", chance, depth) for _ in range(count)]


def printed(*command, stdin=None):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[:3000]
    return done.stdout


def lowered(language, code):
    reading = Reading(Source({"main": code}))
    return language.program(reading, reading.source.files)


class Listener(Board):
    """It hears each value given to `out`, or None for one that is unknown, until a guess."""

    def call(self, thing, arguments, keywords, at):
        if thing.name != "out":
            return super().call(thing, arguments, keywords, at)
        value = arguments[0]
        if isinstance(value, Int):
            is_flag = value.type is BOOL and self.machine.rules.creates_names
            value = None if value.unknown else bool(value.value) if is_flag else value.value
        if not self.machine.guesses:
            self.heard.append(value if isinstance(value, int | float | str) else None)
        return None

    def state(self):
        return super().state(), len(self.heard)


def evaluated(language, code):
    """What the function `test` gives to `out`, and whether it was followed to its end."""
    program = lowered(language, code)
    board = Listener(program)
    machine, board.heard = board.machine, []
    machine.steps = STEPS
    with suppress(StopError):
        machine.run(program.top, machine.globals)
        machine.call(machine.globals.find("test").value, [], program.top)
        return board.heard, not machine.guesses
    return board.heard, False


def is_alike(ours, real):
    return ours == real and isinstance(ours, bool) == isinstance(real, bool)


class Twin:
    """A language as the evaluator reads it, beside the real one."""

    def __init__(self, language, prelude, function, run):
        """`function` wraps a case, and `run` prints a line of JSON values for each function."""
        self.language, self.prelude, self.function, self.run = language, prelude, function, run

    def known_shares(self, cases):
        """The share of each case's values that are known. None of those may be wrong."""
        functions = [self.function(f"test{n}", case) for n, case in enumerate(cases)]
        lines = self.run(self.prelude + "\n".join(functions), len(cases)).splitlines()
        shares, wrong = [], []
        for case, line in zip(cases, lines, strict=True):
            real = json.loads(f"[{line.rstrip(',')}]")
            ours, ended = evaluated(self.language, self.prelude + self.function("test", case))
            known = [pair for pair in zip(ours, real, strict=False) if pair[0] is not None]
            is_as_long = len(ours) == len(real) if ended else len(ours) <= len(real)
            if not is_as_long or not all(is_alike(*pair) for pair in known):
                wrong.append(f"{case}\nours: {ours}\nreal: {real}")
            shares.append(len(known) / len(real))
        assert not wrong, f"{len(wrong)} disagree:\n" + "\n\n".join(sorted(wrong, key=len)[:8])
        return shares

    def check_random(self, cases, least_known):
        known = mean(self.known_shares(cases))
        print(f"{known:.1%} of the values are known")
        assert known >= least_known

    def check_written(self, known, unmodelled):
        """All of `known` must be known. The others must only not be wrong."""
        shares = self.known_shares([*known, *unmodelled])
        unknown = [case for case, share in zip(known, shares, strict=False) if share < 1]
        assert not unknown, "\n".join(unknown)
