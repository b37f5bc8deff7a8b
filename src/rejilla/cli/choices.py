"""The options that the contest commands share."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rejilla.cli.options import font_option, repeats_option, turn_option
from rejilla.cli.speech import said
from rejilla.contest.cases import USUAL_SEED
from rejilla.contest.registry import PROBLEMS, no_such_problem, not_ours

_READING = ("turn", "gaps", "font", "no_repeats")


class OurProblem(click.Choice[str]):
    """One of our problems, which tells a coach who gives a folder where that is taken."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value not in PROBLEMS and os.path.exists(value):
            self.fail(said(not_ours(value)), param, ctx)
        return super().convert(value, param, ctx)


class AnyProblem(click.Choice[str]):
    """One of our problems, or the path of a coach's own."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value not in PROBLEMS and not os.path.exists(value):
            self.fail(said(no_such_problem(value)), param, ctx)
        return value


any_problem_argument = click.argument("problem", type=AnyProblem(PROBLEMS), metavar="PROBLEM")
problem_argument = click.argument("problem", type=OurProblem(PROBLEMS))
gaps_option = click.option(
    "--gaps", is_flag=True, help="A short message of the grille leaves gaps in its rows."
)
suite_seed_option = click.option(
    "--seed",
    type=int,
    default=USUAL_SEED,
    show_default=True,
    help="The same number always gives the same tests.",
)


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that pick a reading. The command gets those that were changed, as `choices`."""

    @turn_option
    @gaps_option
    @font_option
    @repeats_option
    @wraps(command)
    def choosing(**options: Any) -> None:
        context, choices = click.get_current_context(), {}
        for option in (each for each in context.command.params if each.name in _READING):
            if (value := options.pop(str(option.name))) != option.get_default(context):
                choices[option.name] = value
        if choices.pop("no_repeats", False):
            choices["repeats"] = False
        command(choices=choices, **options)

    return choosing
