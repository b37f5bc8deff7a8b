"""A problem's tests, and the verdict on an output."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rejilla.base.errors import WrongAnswerError
from rejilla.base.messages import say
from rejilla.base.text import tidy
from rejilla.contest.registry import load_kit, load_problem
from rejilla.contract.kit import Recipe

USUAL_SEED = 1


class Case(NamedTuple):
    """One test: an input and a right output."""

    name: str
    input: str
    answer: str
    sample: bool = False


def solved(problem: str, text: str, name: str = "", sample: bool = False, **choices: Any) -> Case:
    """An input with our answer to it."""
    keywords = load_kit(problem, **choices).solving
    return Case(name, text, load_problem(problem).solve(text, **keywords).output, sample)


def makers(problem: str, seed: int, **choices: Any) -> dict[str, Callable[[], Case]]:
    """What makes each test of the suite, by the test's name."""

    def make(name: str, recipe: Recipe) -> Case:
        text = recipe.make(Random(f"{seed} {recipe.name}"))
        return solved(problem, text, name, recipe.sample, **choices)

    recipes = load_kit(problem, **choices).tests()
    return {name: partial(make, name, recipe) for name, recipe in recipes.items()}


def generate(problem: str, seed: int = USUAL_SEED, **choices: Any) -> Iterator[Case]:
    """The suite, from tiny to the limits. Each test is made when it is asked for."""
    for make in makers(problem, seed, **choices).values():
        yield make()


def mistake_in(problem: str, case: Case, output: str, **choices: Any) -> WrongAnswerError | None:
    """What is wrong with `output`, if anything."""
    kit = load_kit(problem, **choices)
    try:
        kit.check(kit.parse(case.input), case.answer, output)
    except WrongAnswerError as error:
        return error
    return None


def validate(problem: str, text: str) -> None:
    """Raise `InputError` unless `text` has the statement's exact format and limits."""
    load_kit(problem).validate(text)


class Appraisal(NamedTuple):
    """Why an output is wrong, if it is, and the options of a reading under which it is right."""

    reason: str | None
    passes_with: str | None


def appraised(problem: str, text: str, output: str, **choices: Any) -> Appraisal:
    reason = why_wrong(problem, text, output, **choices)
    if reason and len(load_kit(problem).readings) > 1:
        return Appraisal(reason, next(options_that_accept(problem, text, output), None))
    return Appraisal(reason, None)


def check(problem: str, text: str, output: str, **choices: Any) -> str | None:
    """Why `output` is wrong for the input `text`; None if it is right."""
    reason, options = appraised(problem, tidy(text), output, **choices)
    return reason and hinted(reason, options)


def options_that_accept(problem: str, text: str, output: str) -> Iterator[str]:
    """The options of each reading of the statement under which `output` is right."""
    for options, choices in load_kit(problem).readings.items():
        if not why_wrong(problem, text, output, **choices):
            yield options


def hinted(reason: str, options: str | None) -> str:
    """A reason, with the options under which there would be none."""
    if options:
        return say("{reason}; but passes with `{options}`", reason=reason, options=options)
    if options is None:
        return reason
    return say("{reason}; but passes with the usual choices", reason=reason)


def why_wrong(problem: str, text: str, output: str, **choices: Any) -> str | None:
    """`check`, with no hint."""
    mistake = mistake_in(problem, solved(problem, text, **choices), output, **choices)
    return mistake.cause if mistake else None


def solve(problem: str, text: str, **choices: Any) -> str:
    """A right output for the input `text`."""
    return solved(problem, tidy(text), **choices).answer
