"""The stress test: find an input on which a program fails, and make it as small as it gets."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from rejilla.base.drawing.svg import to_svg
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, Case, solved
from rejilla.contest.judging import Trial, Verdict, limits_for, try_case, with_hint
from rejilla.contest.registry import load_kit
from rejilla.contest.running.programs import Runnable, runnable
from rejilla.contest.running.runner import Limits

SHRINK_SECONDS = 60
Found = tuple[Case, Trial]


class Failure(NamedTuple):
    """A minimal input, a right output, the program's, and the case drawn as text and as SVG."""

    verdict: Verdict
    reason: str
    input: str
    answer: str
    output: str
    drawing: str
    svg: str


def stress(
    problem: str,
    program: Sequence[str],
    *,
    seed: int | None = None,
    seconds: float = 20,
    on_progress: Callable[[str], None] = lambda text: None,
    time_limit: float | None = None,
    megabytes: int | None = None,
    locale: str = "en",
    **choices: Any,
) -> Failure | None:
    """Try small random inputs for `seconds`; shrink the first on which `program` fails."""
    load_kit(problem, **choices)
    limits = limits_for(problem, time_limit, megabytes)
    with runnable(program, limits) as built:
        hunt = Hunt(problem, built, limits, choices, on_progress)
        if not (found := hunt.first(Random(seed), seconds)):
            return None
        case, trial = hunt.shrunk(found, SHRINK_SECONDS)
        trial = with_hint(problem, built, case, trial, limits, USUAL_SEED)
        return hunt.described((case, trial), locale)


@dataclass
class Hunt:
    """The search for one program's smallest failure."""

    problem: str
    program: Runnable
    limits: Limits
    choices: Mapping[str, Any]
    on_progress: Callable[[str], None] = lambda text: None

    def attempt(self, text: str) -> Found:
        case = solved(self.problem, text, **self.choices)
        return case, try_case(self.problem, self.program, case, self.limits)

    def first(self, rng: Random, seconds: float) -> Found | None:
        """The first small random input that fails."""
        small = load_kit(self.problem, **self.choices).small
        deadline, tried = time.monotonic() + seconds, 0
        while (found := self.attempt(small(rng)))[1].result.verdict == "AC":
            tried += 1
            self.on_progress(say("Inputs passed: {count}", count=tried))
            if time.monotonic() > deadline:
                return None
        return found

    def shrunk(self, failing: Found, seconds: float) -> Found:
        """Take each simpler input that gets the same verdict, until none does."""
        simpler, verdict = load_kit(self.problem).simpler, failing[1].result.verdict
        deadline, tried, skip = time.monotonic() + seconds, {failing[0].input}, 0
        while time.monotonic() < deadline:
            self.on_progress(
                say("Shrinking a failure: {count} characters", count=len(failing[0].input))
            )
            # After a success, go on from the same place: the cuts before it have just failed.
            options = enumerate(islice(simpler(failing[0].input), skip, None), skip)
            place, text = next((option for option in options if option[1] not in tried), (0, None))
            if text is None and skip == 0:
                break
            skip = place
            if text is not None:
                tried.add(text)
                if (found := self.attempt(text))[1].result.verdict == verdict:
                    failing = found
        return failing

    def described(self, failing: Found, locale: str) -> Failure:
        case, (result, output, number, _) = failing
        explain = load_kit(self.problem, **self.choices).explain
        drawing, picture = explain(case.input, output, number or 1)
        svg = to_svg(picture, locale)
        return Failure(result.verdict, result.reason, case.input, case.answer, output, drawing, svg)
