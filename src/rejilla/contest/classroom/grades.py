"""What is known of each pupil once the class is judged."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from rejilla.base.messages import fill, listed, say
from rejilla.contest.shrinking import Failure
from rejilla.contest.trials import Result
from rejilla.contract.verdicts import Verdict

USUAL_OUT_OF = 10


class Source(NamedTuple):
    name: str
    text: str


class FailedTest(NamedTuple):
    """The start of a test's input and answer, and of what the program printed."""

    input: str
    answer: str
    output: str


@dataclass(frozen=True)
class Grade:
    """One pupil's row. The verdict is the first failing test's, or SKIP if nothing could be run.

    `seconds` is the CPU time of the slowest test, and `results` has one for each test.
    """

    name: str
    file: str
    verdict: Verdict
    passed: int
    total: int
    reason: str
    seconds: float = 0
    test: str = ""
    passes_with: str | None = None
    smallest: Failure | None = None
    out_of: float = USUAL_OUT_OF
    results: tuple[Result, ...] = ()
    sources: tuple[Source, ...] = ()
    failed: FailedTest | None = None
    borrowed: tuple[str, ...] = ()

    @property
    def mark(self) -> float | None:
        """The share of the tests passed, to two decimals. A pupil who was not graded has none."""
        if self.verdict == Verdict.SKIP or not self.total:
            return None
        exact = Decimal(str(self.out_of)) * self.passed / self.total
        return float(exact.quantize(Decimal("0.01"), ROUND_HALF_UP))


def summary(grades: Sequence[Grade]) -> str:
    accepted = sum(grade.verdict == Verdict.AC for grade in grades)
    return say("Accepted: {accepted} of {count}.", accepted=accepted, count=len(grades))


def names_of_tests(grades: Sequence[Grade]) -> list[str]:
    return list(dict.fromkeys(result.name for grade in grades for result in grade.results))


def identical_files(grades: Sequence[Grade]) -> list[str]:
    """A sentence for each text that several pupils handed in."""
    owners: dict[str, dict[str, str]] = defaultdict(dict)
    for grade in grades:
        for name, text in grade.sources:
            if name not in grade.borrowed:
                owners[text.strip()].setdefault(grade.name, name)
    return [
        say(
            "These files are identical: {files}.",
            files=listed(fill("{who} ({file})", who=who, file=file) for who, file in files.items()),
        )
        for text, files in owners.items()
        if text and len(files) > 1
    ]
