"""Numbers within limits, which the help and the errors give in words, and not as `0<x<=9`."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from click import Context, Parameter

from rejilla.base.messages import quote, say
from rejilla.cli.speech import said


class Whole(click.IntRange):
    """A whole number from a least one, perhaps up to a greatest."""

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> int:
        with _expecting(say("a whole number {limits}", limits=self._describe_range()), value):
            return super().convert(value, param, ctx)

    def _describe_range(self) -> str:
        return _limits(self.min, self.max)


class Seconds(click.FloatRange):
    """A time that is over 0."""

    def __init__(self, most: int) -> None:
        super().__init__(0, most, min_open=True)

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> float:
        kind = say("a number of seconds over 0 and up to {most}, such as 2.5", most=self.max)
        with _expecting(kind, value):
            if math.isnan(seconds := super().convert(value, param, ctx)):  # It passes any limits.
                self.fail(kind, param, ctx)
            return seconds

    def _describe_range(self) -> str:
        return said(say("up to {most}", most=self.max))


class Tolerance(click.FloatRange):
    """A number that may have a decimal comma."""

    def convert(self, value: Any, param: Parameter | None, ctx: Context | None) -> float:
        text: Any = str(value).replace(",", ".")
        with _expecting(say("a number {limits}", limits=self._describe_range()), value):
            return super().convert(text, param, ctx)

    def _describe_range(self) -> str:
        return _limits(self.min, self.max)


def _limits(least: float | None, most: float | None) -> str:
    if most is None:
        return said(say("from {least} up", least=least))
    return said(say("from {least} to {most}", least=least, most=most))


@contextmanager
def _expecting(kind: str, value: object) -> Iterator[None]:
    try:
        yield
    except click.BadParameter as error:
        cause = say("it is {found}; expected {kind}.", found=quote(str(value)), kind=kind)
        raise click.BadParameter(said(cause), error.ctx, error.param) from None
