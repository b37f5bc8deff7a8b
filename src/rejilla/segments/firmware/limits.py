"""The bounds on a check, so that any input ends quickly."""

from enum import Enum, auto

from rejilla.base.messages import say

MEGABYTES = 4
LARGEST_UNNAMED = 256 << 10  # Bytes. A larger file in a folder was not written by hand.
LONGEST_LIST = 1 << 16  # Characters. A longer list is a picture or a sound.
LONGEST_PLAIN = 1 << 18  # Characters of assembly, or of a bare list.
LARGEST_VALUE = 4096  # Entries of a list, characters of a text, or bits of a number.
EXPANDED_TOKENS = 200_000
PARSING_SECONDS = 4
DEEPEST = 120
MOST_SIGNALS, MOST_NODES = 1000, 200_000  # In a design of hardware.
STEPS_A_RUN = 40_000
STEPS_AN_ASK = 12_000
STEPS_A_PROGRAM = 400_000
STEPS_IN_ALL = 2_000_000
STEPS_FOR_CAUSES = 1_000_000
STEPS_ON_SUSPICION = 400_000  # For a cause, when no fault is sure.
TRIALS = 600  # Of edits, in the search for a cause.


class Budget:
    """Steps that are left, which also count against a `larger` budget."""

    def __init__(self, steps: int, larger: "Budget | None" = None) -> None:
        self.steps: int = min(steps, larger.steps) if larger else steps
        self._larger = larger

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self._larger:
            self._larger.spend(steps)


class Limit(Enum):
    LIST = auto()
    PLAIN = auto()
    MACROS = auto()
    PARSING = auto()
    DEPTH = auto()
    DESIGN = auto()
    STEPS = auto()

    def in_words(self, line: int) -> str:
        return {
            Limit.LIST: say(
                "the list at line {line} was not read, as it has over {most:,} characters",
                line=line,
                most=LONGEST_LIST,
            ),
            Limit.PLAIN: say(
                "the text from line {line} on was not read, as it has over {most:,} characters",
                line=line,
                most=LONGEST_PLAIN,
            ),
            Limit.MACROS: say(
                "the macro at line {line} was not expanded, as macros grew past {most:,} tokens",
                line=line,
                most=EXPANDED_TOKENS,
            ),
            Limit.PARSING: say(
                "the code from line {line} on was not read, as parsing took over {most} seconds",
                line=line,
                most=PARSING_SECONDS,
            ),
            Limit.DEPTH: say(
                "the code at line {line} was not followed, as it is nested over {most} deep",
                line=line,
                most=DEEPEST,
            ),
            Limit.DESIGN: say(
                "the design at line {line} was not followed, as it has over {signals:,} signals "
                "or {terms:,} terms",
                line=line,
                signals=MOST_SIGNALS,
                terms=MOST_NODES,
            ),
            Limit.STEPS: say(
                "the evaluation stopped at line {line}; it takes {digit:,} steps a digit, "
                "{run:,} a run, {program:,} a program and {all:,} in all",
                line=line,
                digit=STEPS_AN_ASK,
                run=STEPS_A_RUN,
                program=STEPS_A_PROGRAM,
                all=STEPS_IN_ALL,
            ),
        }[self]


def too_long() -> str:
    return say("the code is too long; expected at most {most} MB", most=MEGABYTES)
