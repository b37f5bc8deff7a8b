"""All that the judge needs to know of a problem."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rejilla.base.errors import InputError, WrongAnswerError
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED
from rejilla.contest.running.limits import Limits
from rejilla.contract.kit import Scale
from rejilla.contract.verdicts import Verdict

Check = Callable[[bytes], WrongAnswerError | None]
"""What is wrong with an output, if anything."""


class Test(NamedTuple):
    """Its `input` and its `answer`, which is one right output, are made or read when asked for."""

    name: str
    input: Callable[[], bytes]
    answer: Callable[[], bytes]
    check: Check
    about: str = ""
    scale: Scale | None = None


class Origin(NamedTuple):
    """One of our problems. The `seed` is None if the tests or their checker are a coach's."""

    problem: str
    choices: Mapping[str, Any]
    seed: int | None


class Exercise(NamedTuple):
    """Only a problem of ours has an `origin`, which can shrink a failure and hint at a choice."""

    tests: Sequence[Test]
    limits: Limits
    origin: Origin | None = None
    over_memory: Verdict = Verdict.MLE


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What a coach can say of a problem: the keywords of `judge` and `grade`."""

    seed: int = USUAL_SEED
    seconds: float | None = None
    megabytes: float | None = None
    tests: str | os.PathLike[str] | None = None
    tolerance: float | None = None
    ignore_case: bool = False
    checker: str | os.PathLike[str] | None = None
    choices: Mapping[str, Any] = field(default_factory=dict)
    on_note: Callable[[str], None] = lambda text: None

    @property
    def loosens_comparison(self) -> bool:
        return self.tolerance is not None or self.ignore_case


def unsupported(what: str, file: str) -> InputError:
    return InputError(say("Rejilla does not support {what}", what=what), file=file)
