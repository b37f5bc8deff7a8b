"""The problems, by name. A new one is a package with the same parts, and a name here."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say
from rejilla.contract.problem import Problem

if TYPE_CHECKING:
    from rejilla.contract.kit import Kit

PROBLEMS = ("codenames", "segments", "grille")
TEST_FILE_MEGABYTES = 256


def load_problem(name: str) -> Problem:
    """The `problem` module of a puzzle."""
    return cast(Problem, _part(name, "problem"))


def load_kit(name: str, **choices: Any) -> Kit:
    """What a puzzle gives the contest kit, under one reading of its statement."""
    parts = vars(_part(name, "kit.parts"))
    usual = cast("Kit", parts["KIT"])
    if {**usual.readings[""], **choices} not in usual.readings.values():
        raise no_such_choice(name, choices)
    return cast("Kit", parts["kit"](**choices)) if choices else usual


def no_such_choice(problem: str, choices: dict[str, Any]) -> InputError:
    return InputError(
        say(
            "the problem {name} has no choice {found}; --turn is for grille, as is --gaps, and "
            "--font and --no-repeats are for segments",
            name=problem,
            found=quote(", ".join(f"{key}={value}" for key, value in choices.items())),
        )
    )


def not_ours(name: str | os.PathLike[str]) -> str:
    """Why this is refused where one of our problems is needed."""
    found, names = quote(os.fspath(name)), ", ".join(PROBLEMS)
    if os.path.exists(name):
        return say(
            "only `judge` and `grade` take a problem of your own, such as {found}; expected one "
            "of {names}",
            found=found,
            names=names,
        )
    return say("the problem is {found}; expected one of {names}", found=found, names=names)


def no_such_problem(name: str | os.PathLike[str]) -> str:
    """Why this is refused where a coach's own problem would do too."""
    return say(
        "the problem is {found}; expected one of {names}, or a folder or a zip of tests",
        found=quote(os.fspath(name)),
        names=", ".join(PROBLEMS),
    )


def _part(name: str, module: str) -> object:
    if name not in PROBLEMS:
        raise InputError(not_ours(name))
    return import_module(f"rejilla.{name}.{module}")
