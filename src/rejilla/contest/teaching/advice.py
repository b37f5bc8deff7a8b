"""What a student can do after the first test that fails."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from rejilla.base.arguments import several
from rejilla.base.messages import say
from rejilla.base.text import printable
from rejilla.contest.cases import USUAL_SEED, solved
from rejilla.contest.exercises.exercise import Origin, Test
from rejilla.contest.exercises.ours import as_test
from rejilla.contest.registry import load_kit
from rejilla.contest.running.limits import Limit
from rejilla.contest.running.programs import Program
from rejilla.contest.trials import Trial
from rejilla.contract.kit import Scale
from rejilla.contract.verdicts import Verdict


def command_for(action: str, origin: Origin, *words: str) -> str:
    """The command for this problem and reading. `words` come last, and need no more quoting."""
    readings = load_kit(origin.problem).readings
    options = next(o for o, each in readings.items() if each == {**readings[""], **origin.choices})
    return " ".join(filter(None, ["rejilla contest", action, origin.problem, options, *words]))


def as_typed(program: Program) -> str:
    words = [printable(os.fspath(word)) for word in several(program)]
    words = ["--", *words] if words[1:] or words[0].startswith("-") else words
    if os.name == "nt":  # No name has a double quote there, and `cmd` knows no other quote.
        return " ".join(word if _is_bare(word) else f'"{word}"' for word in words)
    return " ".join(word if _is_bare(word) else shlex.quote(word) for word in words)


def _is_bare(word: str) -> bool:
    """Whether a shell takes it as it is, accents and all."""
    return bool(word) and all(each.isalnum() or each in f"-_./:{os.sep}" for each in word)


@dataclass(frozen=True)
class Adviser:
    """Advises on one `program`, which `attempt` runs on a test."""

    origin: Origin
    program: Program
    attempt: Callable[[Test], Trial]

    def advice(self, test: Test, trial: Trial) -> Sequence[str]:
        if trial.passes_with is not None:  # The reason itself says what to do.
            return []
        is_slow = trial.run.exceeded is Limit.TIME
        if test.scale:
            return self._on_speed(test.scale) if is_slow else [self._stress(), self._generate()]
        if is_slow:
            doubt = say("The program may be stuck in a loop, or it may need a faster method.")
            return [doubt, self._stress(), self._hint()]
        return [self._stress()]

    def _on_speed(self, scale: Scale) -> list[str]:
        """Try the test's kind of input in growing sizes, until one fails."""
        managed = None
        for size in scale.sizes[:-1]:
            result = self.attempt(self._test_of(scale, size)).result
            if result.verdict == Verdict.TLE:
                break
            if result.verdict != Verdict.AC:
                fault = say(
                    "The program is not only slow. On {size}, it gets {verdict}: {reason}",
                    size=scale.in_words(size),
                    verdict=result.verdict,
                    reason=result.reason,
                )
                return [fault, self._stress()]
            managed = say(
                "On the same kind of input, it managed {size} in {seconds:.1f} s.",
                size=scale.in_words(size),
                seconds=result.seconds,
            )
        slow = say("The program was right on every test before that one, but it is too slow.")
        none = say(
            "It did not manage even {size} of that kind.", size=scale.in_words(scale.sizes[0])
        )
        return [slow, managed or none, self._hint()]

    def _test_of(self, scale: Scale, size: int) -> Test:
        problem, choices, seed = self.origin
        text = scale.make(size, Random(seed))
        return as_test(self.origin, "", lambda: solved(problem, text, **choices))

    def _stress(self) -> str:
        command = command_for("stress", self.origin, as_typed(self.program))
        return say("To look for a small input that fails, run: {command}", command=command)

    def _generate(self) -> str:
        seed = "" if self.origin.seed == USUAL_SEED else f"--seed {self.origin.seed}"
        return say(
            "A small input may not show this fault. To get the tests as files, run: {command}",
            command=command_for("generate", self.origin, seed, f"-o {self.origin.problem}-tests"),
        )

    def _hint(self) -> str:
        command = f"rejilla contest hint {self.origin.problem}"
        return say("For a hint, run: {command}", command=command)
