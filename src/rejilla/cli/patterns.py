"""Arguments such as `*.c`, which the shells of Windows hand over as they were typed."""

import glob
import os
from collections.abc import Sequence
from typing import Any

import click

from rejilla.base.messages import quote, say
from rejilla.cli.speech import said


class Files(click.Argument):
    """An argument that names files. No other is expanded, as a key or a crib may have a `?`."""

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        if os.name == "nt" and isinstance(value, str):
            value = self._only(value)
        elif os.name == "nt" and isinstance(value, Sequence):
            value = [name for pattern in value for name in _names(pattern)]
        return super().type_cast_value(ctx, value)

    def _only(self, pattern: str) -> str:
        first, *others = _names(pattern)
        if others:
            cause = say("Several files are like {found}; expected one.", found=quote(pattern))
            raise click.UsageError(said(cause))
        return first


def _names(pattern: str) -> list[str]:
    """As in a shell, a pattern that fits nothing stays. A bracket is a name's own on Windows."""
    is_a_pattern = "*" in pattern or "?" in pattern
    return (is_a_pattern and sorted(glob.glob(pattern.replace("[", "[[]")))) or [pattern]
