"""What a student can do after a test fails."""

import math
import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from rejilla.base.arguments import several
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.contest.cases import USUAL_SEED, solved
from rejilla.contest.exercises.exercise import Origin, Test
from rejilla.contest.exercises.ours import as_test, limits_of
from rejilla.contest.registry import load_kit
from rejilla.contest.running.limits import Limit, Limits
from rejilla.contest.running.programs import Program
from rejilla.contest.trials import Result, Trial
from rejilla.contract.kit import Scale
from rejilla.contract.verdicts import Verdict

# Each size is about three times the last. A time that grows by more than this may be a hang.
STEEPEST_GROWTH = 20
SLOW = say("The program was right on every test before that one, but it is too slow.")
GREEDY = say("The program was right on every test before that one, but it uses too much memory.")
DOUBT = say("The program may be stuck in a loop, or it may need a faster method.")


def command_for(action: str, origin: Origin, *words: str) -> str:
    """The command for this problem and reading. `words` come last, and need no more quoting."""
    parts = ["rejilla contest", action, origin.problem, _reading_of(origin), *words]
    return " ".join(filter(None, parts))


def limit_options(
    problem: str, seconds: float | None, megabytes: int | None, time_flag: str = "--seconds"
) -> list[str]:
    """The options for those limits that are given, and are not the problem's usual ones."""
    usual = limits_of(problem)
    limits = (time_flag, seconds, usual.seconds), ("--megabytes", megabytes, usual.megabytes)
    return [f"{flag} {value:.10g}" for flag, value, own in limits if value and value != own]


def _reading_of(origin: Origin) -> str:
    readings = load_kit(origin.problem).readings
    return next(o for o, each in readings.items() if each == {**readings[""], **origin.choices})


def as_typed(program: Program) -> str:
    words = [printable(os.fspath(word)) for word in several(program)]
    words = ["--", *words] if words[1:] or words[0].startswith("-") else words
    if os.name == "nt":  # No name has a double quote there, and `cmd` knows no other quote.
        return " ".join(word if _is_bare(word) else f'"{word}"' for word in words)
    return " ".join(word if _is_bare(word) else shlex.quote(word) for word in words)


def _is_bare(word: str) -> bool:
    """Whether a shell takes it as it is, accents and all."""
    return bool(word) and all(each.isalnum() or each in f"-_./:{os.sep}" for each in word)


@dataclass
class Adviser:
    """Advises on one `program`, which `attempt` runs on a test within the `limits`."""

    origin: Origin
    program: Program
    limits: Limits
    attempt: Callable[[Test], Trial]
    _verdicts: set[Verdict] = field(default_factory=set)
    _start_up: float = math.inf  # The least time that any test took.

    def advice(self, test: Test, trial: Trial) -> list[str]:
        """For each test in turn. Only the first failure gets any, and the first that is not TLE."""
        verdict, earlier = trial.result.verdict, self._verdicts - {Verdict.AC}
        self._verdicts.add(verdict)
        self._start_up = min(self._start_up, trial.result.seconds)
        if earlier == {Verdict.TLE} and verdict not in (Verdict.AC, Verdict.TLE):
            return self._also_wrong(say("the test {test}", test=test.name), trial.result)
        if earlier or verdict == Verdict.AC:
            return []
        if trial.passes_with is not None:
            return [self._other_reading(trial.passes_with)]
        if verdict == Verdict.MLE and test.scale:
            return [GREEDY, *self._hunt(), *self._help()]
        if trial.run.exceeded is not Limit.TIME:
            return self._hunt()
        return self._on_speed(test.scale) if test.scale else [DOUBT, *self._hunt(), *self._help()]

    def _on_speed(self, scale: Scale) -> list[str]:
        """Try the test's kind of input in growing sizes, until one fails."""
        managed: tuple[int, float] | None = None
        for size in scale.sizes[:-1]:
            if (result := self._tried(scale, size)).verdict == Verdict.TLE:
                break
            if result.verdict != Verdict.AC:
                return self._also_wrong(scale.in_words(size), result)
            managed = size, result.seconds
        if not managed:
            least = scale.in_words(scale.sizes[0])
            return [
                DOUBT,
                say("It did not manage even {size} of that kind.", size=least),
                *self._help(),
            ]
        size, seconds = managed
        for other in self._scales_besides(scale):  # One kind of input may hide a shortcut.
            if (result := self._tried(other, size)).verdict not in (Verdict.AC, Verdict.TLE):
                return self._also_wrong(other.in_words(size), result)
        done = say(
            "On the same kind of input, it managed {size} in {seconds:.1f} s.",
            size=scale.in_words(size),
            seconds=seconds,
        )
        is_sudden = seconds - self._start_up < self.limits.seconds / STEEPEST_GROWTH
        return [DOUBT if is_sudden else SLOW, done, *self._help()]

    def _scales_besides(self, scale: Scale) -> list[Scale]:
        suite = load_kit(self.origin.problem, **self.origin.choices).suite
        scales = [recipe.scale for recipe in suite if recipe.scale]
        return [each for each in scales if each is not scale] if scales[1:] else []

    def _tried(self, scale: Scale, size: int) -> Result:
        problem, choices, seed = self.origin
        text = scale.make(size, Random(seed))
        return self.attempt(
            as_test(self.origin, "", lambda: solved(problem, text, **choices))
        ).result

    def _also_wrong(self, where: str, result: Result) -> list[str]:
        fault = say(
            "The program is not only slow. On {size}, it gets {verdict}: {reason}",
            size=where,
            verdict=result.verdict,
            reason=result.reason,
        )
        return [fault, *self._hunt()]

    def _limits(self, time_flag: str) -> list[str]:
        seconds, megabytes, _ = self.limits
        return limit_options(self.origin.problem, seconds, megabytes, time_flag)

    def _seed(self) -> str:
        return "" if self.origin.seed == USUAL_SEED else f"--seed {self.origin.seed}"

    def _other_reading(self, options: str) -> str:
        origin = self.origin._replace(choices=load_kit(self.origin.problem).readings[options])
        words = self._seed(), *self._limits("--seconds"), as_typed(self.program)
        command = command_for("judge", origin, *words)
        return say("If your contest reads the statement that way, run: {command}", command=command)

    def _stress(self) -> str:
        words = *self._limits("--time-limit"), as_typed(self.program)
        command = command_for("stress", self.origin, *words)
        return say("To look for a small input that fails, run: {command}", command=command)

    def _hunt(self) -> list[str]:
        if self.origin.seed is None:  # The tests are a coach's files already.
            return [self._stress()]
        # Other options make other tests, so they get a folder of their own.
        words = f"{self.origin.problem} {_reading_of(self.origin)} {self._seed()} tests"
        folder = "-".join(word.lstrip("-") for word in words.split())
        command = command_for("generate", self.origin, self._seed(), f"-o {folder}")
        files = say("If that finds none, get the tests as files with: {command}", command=command)
        return [self._stress(), files]

    def _help(self) -> list[str]:
        hint, editorial = (
            f"rejilla contest {x} {self.origin.problem}" for x in ("hint", "editorial")
        )
        return [
            say("For a hint, run: {command}", command=hint),
            say("For the whole solution, run: {command}", command=editorial),
        ]
