"""One program with one slip: its truth, what the checker said, and what that counts towards."""

import time
import traceback
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from benchmarks.firmware.slips import Slip
from benchmarks.firmware.truth import Original, Truth
from rejilla.segments import review

# A report with more causes than this has not found the slip, even if one is on its line.
MOST_CAUSES = 2
RIGHT_PROGRAMS = {Truth.HARMLESS, Truth.STILL_RIGHT}


class Verdict(StrEnum):
    PINS = "pins"
    """Right, and every table was followed to the pins."""
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"
    NONE = "none"
    RAISED = "raised"


class Outcome(StrEnum):
    """What a trial counts towards, besides its truth and its verdict."""

    ORIGINAL = "original"
    SOUND = "sound"
    """An original, or a slip that leaves a right program."""
    MISSED = "missed"
    """It spoils a digit, and was called right."""
    PLACED = "placed"
    MISPLACED = "misplaced"
    FALSE_ALARM = "false-alarm"
    """It is sound, and was called wrong or given a fix."""
    FIXED = "fixed"
    FIX_WORKS = "fix-works"
    FIX_FAILS = "fix-fails"


Label = Truth | Verdict | Outcome


class Answer(NamedTuple):
    """What the checker said."""

    verdict: Verdict
    seconds: float
    cause_lines: tuple[int, ...] = ()
    fixed: str | None = None
    error: str = ""


class Trial(NamedTuple):
    name: str
    slip: Slip | None
    """None for the original."""
    answer: Answer
    labels: frozenset[Label]

    def __str__(self) -> str:
        where = f"{self.name}:{self.slip.line}: {self.slip}" if self.slip else self.name
        labels = " ".join(sorted(map(word_for, self.labels)))
        causes = f"lines {list(self.answer.cause_lines)}" if self.answer.cause_lines else ""
        return " | ".join(filter(None, [where, labels, causes, self.answer.error]))


def word_for(label: Label) -> str:
    return label.name.lower().replace("_", "-")


def tried(original: Original, slip: Slip | None) -> Trial:
    code = slip.made_in(original.code) if slip else original.code
    truth = original.truth_of(code) if slip else None
    answer = _asked(original.name, code)
    labels = {truth or Outcome.ORIGINAL, answer.verdict}
    if truth is Truth.SPOILS:
        labels.update(_outcomes_of_a_fault(answer, slip))
    elif truth is None or truth in RIGHT_PROGRAMS:
        labels.update(_outcomes_of_a_right_program(answer))
    if answer.fixed is not None and truth is not Truth.UNBUILT:
        works = original.is_mended_by(answer.fixed)
        labels |= {Outcome.FIXED, Outcome.FIX_WORKS if works else Outcome.FIX_FAILS}
    return Trial(original.name, slip, answer, frozenset(labels))


def _outcomes_of_a_fault(answer: Answer, slip: Slip) -> Iterator[Outcome]:
    if answer.verdict in {Verdict.PINS, Verdict.RIGHT}:
        yield Outcome.MISSED
    elif answer.verdict is Verdict.WRONG:
        lines = answer.cause_lines
        is_placed = len(lines) <= MOST_CAUSES and any(line in slip.blamed for line in lines)
        yield Outcome.PLACED if is_placed else Outcome.MISPLACED


def _outcomes_of_a_right_program(answer: Answer) -> Iterator[Outcome]:
    yield Outcome.SOUND
    if answer.verdict is Verdict.WRONG or answer.fixed is not None:
        yield Outcome.FALSE_ALARM


def _asked(name: str, code: str) -> Answer:
    started = time.process_time()
    try:
        report = review({name: code}).as_json()
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        words = f"{error!r} at {where.filename}:{where.lineno}"
        return Answer(Verdict.RAISED, time.process_time() - started, error=words)
    seconds = time.process_time() - started
    lines = tuple(cause["line"] for cause in report["causes"])
    return Answer(_verdict(report), seconds, lines, report["fixed"].get(name))


def _verdict(report: Mapping[str, Any]) -> Verdict:
    verdict = Verdict(report["verdict"])
    followed = all(table["checked"] == "pins" for table in report["tables"])
    return Verdict.PINS if verdict is Verdict.RIGHT and followed else verdict
