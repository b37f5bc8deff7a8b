"""Results that hold more facts than they unpack to."""

from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Any, ClassVar, Self, dataclass_transform


@dataclass_transform(frozen_default=True)
class Record(tuple[Any, ...]):
    """A frozen dataclass that is also the named tuple of its positional fields.

    A tuple that grew would break the programs that unpack it, so a later fact is a field after
    `KW_ONLY`. Copies, `repr` and `==` between two records cover every field.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _fields: ClassVar[tuple[str, ...]]
    _field_defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)
        cls._fields = tuple(field.name for field in fields(cls) if not field.kw_only)
        cls._field_defaults = {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}

    def __new__(cls, *given: Any, **named: Any) -> Self:
        # `__init__` comes next, and refuses a call that lacks a field.
        rest = (named.get(name, getattr(cls, name, None)) for name in cls._fields[len(given) :])
        return super().__new__(cls, (*given, *rest))

    @classmethod
    def _make(cls, values: Any) -> Self:
        return cls(*values)

    def _replace(self, **changes: Any) -> Self:
        if unknown := changes.keys() - self._facts().keys():
            raise ValueError(f"Got unexpected field names: {sorted(unknown)}")
        return replace(self, **changes)

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _facts(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Record):
            return self._facts() == other._facts()
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._facts()), ()
