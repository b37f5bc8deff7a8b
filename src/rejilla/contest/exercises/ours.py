"""Our three problems as exercises, with their own tests or a coach's."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from rejilla.base.errors import InputError, WrongAnswerError, located
from rejilla.base.messages import say
from rejilla.contest.cases import Case, makers, mistake_in, solved
from rejilla.contest.exercises.checkers import Checker
from rejilla.contest.exercises.exercise import Exercise, Origin, Settings, Test
from rejilla.contest.exercises.folders import Folder, TestFiles
from rejilla.contest.registry import load_kit
from rejilla.contest.running.limits import Limits
from rejilla.contest.running.runner import Runner
from rejilla.contract.problem import input_text
from rejilla.contract.strict import output_text


def limits_of(problem: str) -> Limits:
    kit = load_kit(problem)
    return Limits(kit.seconds, kit.megabytes)


def as_test(origin: Origin, name: str, make: Callable[[], Case]) -> Test:
    """A case that is made once, when it is first needed."""
    case, (problem, choices, _) = cache(make), origin

    def check(output: bytes) -> WrongAnswerError | None:
        text = output_text(output)
        return None if text == case().answer else mistake_in(problem, case(), text, **choices)

    return Test(name, lambda: case().input.encode(), lambda: case().answer.encode(), check)


def suite(problem: str, seed: int, choices: Mapping[str, Any]) -> list[Test]:
    origin, make = Origin(problem, choices, seed), makers(problem, seed, **choices)
    return [
        as_test(origin, name, make[name])._replace(about=recipe.about, scale=recipe.scale)
        for name, recipe in load_kit(problem, **choices).tests().items()
    ]


def our_exercise(problem: str, settings: Settings, runner: Runner) -> Exercise:
    load_kit(problem, **settings.choices)
    if settings.loosens_comparison:
        raise InputError(
            say(
                "the problem {name} has its own checker; --tolerance and --ignore-case are for a "
                "folder or a zip of tests",
                name=problem,
            )
        )
    limits = limits_of(problem).but(settings.seconds, settings.megabytes)
    folder = Folder(settings.tests, runner, settings.on_note) if settings.tests else None
    if settings.checker:
        usual = suite(problem, settings.seed, settings.choices)
        files = folder.tests() if folder else [_saved(test, runner) for test in usual]
        return Exercise(Checker(settings.checker, runner).tests(files, settings.on_note), limits)
    if folder:
        origin = Origin(problem, settings.choices, None)
        return Exercise([_own(origin, t, settings.on_note) for t in folder.tests()], limits, origin)
    origin = Origin(problem, settings.choices, settings.seed)
    return Exercise(suite(problem, settings.seed, settings.choices), limits, origin)


def _saved(test: Test, runner: Runner) -> TestFiles:
    folder = runner.new_folder()
    (folder / "input").write_bytes(test.input())
    (folder / "answer").write_bytes(test.answer())
    return TestFiles(test.name, folder / "input", folder / "answer", test.name, test.name)


def _own(origin: Origin, files: TestFiles, on_note: Callable[[str], None]) -> Test:
    """A coach's test. Its answer stands, even where ours is another."""
    problem, choices, _ = origin
    with located(file=files.shown_input):
        ours = solved(problem, input_text(files.input.read_bytes()), files.name, **choices)
    theirs = ours._replace(answer=input_text(files.answer.read_bytes()))
    difference = mistake_in(problem, ours, theirs.answer, **choices)
    is_as_long = len(theirs.answer.split()) == len(ours.answer.split())
    if (
        mistake := mistake_in(problem, theirs, theirs.answer, **choices)
        if is_as_long
        else difference
    ):
        cause = say("this is no answer to its input: {reason}", reason=mistake.cause)
        raise InputError(cause, file=files.shown_answer)
    if difference:
        note = say(
            "Your answer to the test {test} differs from Rejilla's ({reason}). Yours was used.",
            test=files.name,
            reason=difference.cause,
        )
        on_note(note)
    return as_test(origin, files.name, lambda: theirs)
