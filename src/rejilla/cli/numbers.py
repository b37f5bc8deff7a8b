"""Numbers within limits, which the help and the errors give in words, and not as `0<x<=9`."""

from typing import Any

import click

from rejilla.base.messages import quote, say
from rejilla.cli.speech import said


class Whole(click.IntRange):
    """A whole number from a least one, perhaps up to a greatest."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            cause = say(
                "it is {found}; expected a whole number {limits}.",
                found=quote(str(value)),
                limits=self._describe_range(),
            )
            self.fail(said(cause), param, ctx)

    def _describe_range(self) -> str:
        if self.max is None:
            return said(say("from {least} up", least=self.min))
        return said(say("from {least} to {most}", least=self.min, most=self.max))


class Seconds(click.FloatRange):
    """A time that is over 0."""

    def __init__(self, most: int) -> None:
        super().__init__(0, most, min_open=True)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            cause = say(
                "it is {found}; expected a number of seconds over 0 and up to {most}, such as 2.5.",
                found=quote(str(value)),
                most=self.max,
            )
            self.fail(said(cause), param, ctx)

    def _describe_range(self) -> str:
        return said(say("up to {most}", most=self.max))
