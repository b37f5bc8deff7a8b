"""The stress test: find an input on which a program fails, and make it as small as it gets."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from rejilla.base.drawing.svg import to_svg
from rejilla.base.messages import say
from rejilla.contest.cases import USUAL_SEED, Case, solved
from rejilla.contest.exercises.exercise import Exercise, Origin, Test
from rejilla.contest.exercises.ours import as_test, limits_of
from rejilla.contest.registry import load_kit
from rejilla.contest.running.builds import CompileError
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.programs import Program, Runnable, runnable
from rejilla.contest.running.reasons import explanation
from rejilla.contest.running.runner import Runner
from rejilla.contest.trials import Trial, tried, with_hint
from rejilla.contract.kit import Kit
from rejilla.contract.strict import output_text
from rejilla.contract.verdicts import Verdict

SHRINK_SECONDS = 60
PROBES = 3  # Other inputs, to tell a program that never starts from one that fails on this one.


class Failure(NamedTuple):
    """A minimal input, a right output, the program's, and the case drawn as text and as SVG."""

    verdict: Verdict
    reason: str
    input: str
    answer: str
    output: str
    drawing: str
    svg: str


class Attempt(NamedTuple):
    case: Case
    trial: Trial

    @property
    def verdict(self) -> Verdict:
        return self.trial.result.verdict


def stress(
    problem: str,
    program: Program,
    *,
    seed: int | None = None,
    seconds: float = 20,
    on_progress: Callable[[str], None] = lambda text: None,
    time_limit: float | None = None,
    megabytes: float | None = None,
    locale: str = "en",
    on_note: Callable[[str], None] = lambda text: None,
    **choices: Any,
) -> Failure | None:
    """Try small random inputs for `seconds`; shrink the first on which `program` fails."""
    load_kit(problem, **choices)
    limits = limits_of(problem).but(time_limit, megabytes)
    with Runner() as runner:
        built = runnable(program, limits.megabytes, runner, on_note)
        hunt = Hunt(Origin(problem, choices, USUAL_SEED), built, limits, on_progress)
        if not (found := hunt.first(Random(seed), seconds)):
            return None
        if hunt.never_starts(found):
            cause = say(
                "the program fails before it reads its input, so there is no input to show: "
                "{reason}",
                reason=found.trial.result.reason,
            )
            raise CompileError(cause)
        return hunt.described(hunt.hinted(hunt.shrunk(found, SHRINK_SECONDS)), locale)


@dataclass
class Hunt:
    """The search for one program's smallest failure."""

    origin: Origin
    program: Runnable
    limits: Limits
    on_progress: Callable[[str], None] = lambda text: None

    def attempt(self, text: str) -> Attempt:
        case = solved(self.origin.problem, text, **self.origin.choices)
        return Attempt(case, tried(self._exercise, self.program, self._test(case)))

    def first(self, rng: Random, seconds: float) -> Attempt | None:
        """The first small random input that fails."""
        deadline, passed = time.monotonic() + seconds, 0
        while (found := self.attempt(self._kit.small(rng))).verdict == Verdict.AC:
            passed += 1
            self.on_progress(say("Inputs passed: {count}", count=passed))
            if time.monotonic() > deadline:
                return None
        return found

    def never_starts(self, failing: Attempt) -> bool:
        """Whether the program seems to read nothing, and ends alike on other inputs and on none."""
        ran, rng = failing.trial.run, Random(USUAL_SEED)
        if ran.has_read or (failing.verdict == Verdict.WA and ran.output):
            return False
        probes = ["", *(self._kit.small(rng) for _ in range(PROBES))]
        others = (self.program.run(text.encode(), self.limits) for text in probes)
        return all(
            (other.code, other.exceeded, other.output, explanation(other.errors))
            == (ran.code, ran.exceeded, ran.output, explanation(ran.errors))
            for other in others
        )

    def shrunk(self, failing: Attempt, seconds: float) -> Attempt:
        """Take each simpler input that gets the same verdict, until none does."""
        deadline, seen, skip = time.monotonic() + seconds, {failing.case.input}, 0
        while time.monotonic() < deadline:
            self.on_progress(
                say("Shrinking a failure: {count} characters", count=len(failing.case.input))
            )
            # After a success, go on from the same place: the cuts before it have just failed.
            options = enumerate(islice(self._kit.simpler(failing.case.input), skip, None), skip)
            place, text = next((option for option in options if option[1] not in seen), (0, None))
            if text is None and skip == 0:
                break
            skip = place
            if text is not None:
                seen.add(text)
                if (found := self.attempt(text)).verdict == failing.verdict:
                    failing = found
        return failing

    def hinted(self, failing: Attempt) -> Attempt:
        case, trial = failing
        return Attempt(case, with_hint(self._exercise, self.program, self._test(case), trial))

    def described(self, failing: Attempt, locale: str) -> Failure:
        case, (result, ran, number, _) = failing
        output = output_text(ran.output)
        drawing, picture = self._kit.explain(case.input, output, number or 1)
        svg = to_svg(picture, locale)
        return Failure(result.verdict, result.reason, case.input, case.answer, output, drawing, svg)

    @property
    def _kit(self) -> Kit:
        return load_kit(self.origin.problem, **self.origin.choices)

    @property
    def _exercise(self) -> Exercise:
        return Exercise([], self.limits, self.origin)

    def _test(self, case: Case) -> Test:
        return as_test(self.origin, case.name, lambda: case)
