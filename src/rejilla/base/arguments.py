"""The arguments of public functions, held to their annotations.

A plain value that can mean only one thing is converted, such as `8.0` or `"8"` for a whole number,
or a set for a list. Any other value of the wrong type raises `InputError`.
"""

import inspect
import math
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from numbers import Integral
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from rejilla.base.errors import InputError
from rejilla.base.messages import quote, say


class _MisfitError(Exception):
    """A value cannot be taken as a type."""


def several(items: object) -> list[Any]:
    """A list of one item or more. A text is one item, and not its letters."""
    if isinstance(items, Iterable) and not isinstance(items, str):
        return list(items)
    return [items]


def require_format(format: str, formats: Collection[str]) -> None:
    if format not in formats:
        found, names = quote(format), ", ".join(formats)
        raise InputError(
            say("the format is {found}; expected one of {names}", found=found, names=names)
        )


def checking(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with each argument checked first. None stands for an argument's default."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*given: Any, **named: Any) -> Any:
        bound = signature.bind(*given, **named)
        for name, value in bound.arguments.items():
            default = signature.parameters[name].default
            if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD:
                bound.arguments[name] = {key: v for key, v in value.items() if v is not None}
            elif value is None and default is not signature.empty:
                bound.arguments[name] = default
            else:
                bound.arguments[name] = checked(name, value, _hints_of(function)[name])
        return function(*bound.args, **bound.kwargs)

    return call


def check_fields(instance: object) -> None:
    """Check the fields of a frozen dataclass, each of which has a default, in place."""
    kind: Any = type(instance)
    for name, value in vars(instance).items():
        if value is not getattr(kind, name):  # A default needs no check.
            vars(instance)[name] = checked(name, value, _hints_of(kind)[name])


def checked(name: str, value: object, hint: Any) -> Any:
    """`value` as the type `hint`."""
    # `random` takes these as they are.
    if name == "seed" and isinstance(value, str | bytes | float):
        return value
    try:
        return _converted(value, hint)
    except _MisfitError:
        cause = say(
            "the argument `{name}` is {found}; expected {kind}",
            name=name,
            found=quote(repr(value)),
            kind=f"`{_in_words(hint)}`",
        )
        raise InputError(cause) from None


@cache
def _hints_of(thing: Any) -> dict[str, Any]:
    return get_type_hints(thing)


def _converted(value: Any, hint: Any) -> Any:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Any, bool) or type(value) is hint:
        return value
    if kind in (Union, UnionType):
        return _as_one_of(value, parts)
    if kind is Literal:  # The function itself says which values it knows.
        return _converted(value, type(parts[0]))
    if kind in (int, float):
        return _as_number(value, kind)
    if kind in (Iterable, Sequence):
        return _as_list(value, parts[0])
    if not isinstance(value, kind):
        raise _MisfitError
    if kind is Mapping:  # Its keys are only labels, which the function itself may refuse.
        return {key: _converted(item, parts[1]) for key, item in value.items()}
    return value


def _as_one_of(value: Any, hints: Sequence[Any]) -> Any:
    if type(value) in hints:
        return value
    if isinstance(value, Iterator):  # It could be gone through for only one of the hints.
        value = list(value)
    for hint in hints:
        with suppress(_MisfitError):
            return _converted(value, hint)
    raise _MisfitError


def _as_number(value: Any, kind: type) -> Any:
    if isinstance(value, Integral):
        return int(value)
    with suppress(ValueError, TypeError, OverflowError):
        number = float(value)
        if kind is float and not math.isnan(number):
            return number
        if number.is_integer():
            return int(number)
    raise _MisfitError


def _as_list(value: Any, hint: Any) -> list[Any]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise _MisfitError
    return [item if type(item) is hint else _converted(item, hint) for item in value]


def _in_words(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(_in_words, parts)))
    if kind is Literal:
        return " | ".join(map(repr, parts))
    if kind in (Iterable, Sequence, Mapping):
        return f"{'dict' if kind is Mapping else 'list'}[{', '.join(map(_in_words, parts))}]"
    return {NoneType: "None", os.PathLike: "Path"}.get(kind) or str(kind.__name__)
