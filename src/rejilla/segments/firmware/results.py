"""What a check finds."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple

from rejilla.base.records import Record
from rejilla.segments.wiring import Active

Outcome = Literal["right", "wrong", "unsure", "none"]


class WrongEntry(Record):
    """A digit that is not shown. `corrected` is in its notation, and empty if no edit is safe."""

    digit: int
    found: int
    expected: int
    line: int
    written: str
    corrected: str
    missing: str
    extra: str
    _: KW_ONLY
    reason: str = ""
    file: str = ""

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"file": self.file, "reason": self.reason}


class Unchecked(NamedTuple):
    """A digit of which nothing can be said, and why."""

    digit: int
    line: int
    reason: str


class Cause(NamedTuple):
    """One slip, however many digits it spoils."""

    file: str
    line: int
    reason: str


class Table(Record):
    """A table and its simplest explanation. `shows` is the shape that each digit really gets."""

    line: int
    order: str
    active: Active
    font: str
    wrong: tuple[WrongEntry, ...]
    shows: Mapping[int, str]
    ties: tuple["Table", ...] = ()
    _: KW_ONLY
    file: str = ""
    unchecked: tuple[Unchecked, ...] = ()
    notes: tuple[str, ...] = ()
    causes: tuple[Cause, ...] = ()
    warnings: tuple[str, ...] = ()
    """What may keep digits that are right from being seen."""
    unfollowed: str = ""
    """Where and why the digits were not followed to the pins."""

    @property
    def checked(self) -> Literal["pins", "table"]:
        """`pins` if what the outputs hold was judged; `table` if only what is meant for them."""
        return "table" if self.unfollowed else "pins"

    @property
    def verdict(self) -> Outcome:
        """`right` only if every digit was worked out, and is right in any wiring that is likely."""
        if self.wrong or self.causes:
            return "wrong"
        return "unsure" if self.unchecked or self.warnings else "right"

    def as_json(self) -> dict[str, object]:
        """What `check --json` prints of a table."""
        return self._asdict() | {
            "wrong": [entry.as_json() for entry in self.wrong],
            "shows": {str(digit): shape for digit, shape in self.shows.items()},
            "ties": [tie.as_json() for tie in self.ties],
            "file": self.file,
            "verdict": self.verdict,
            "unchecked": [each._asdict() for each in self.unchecked],
            "notes": list(self.notes),
            "warnings": list(self.warnings),
            "checked": self.checked,
            "unfollowed": self.unfollowed,
        }


@dataclass(frozen=True)
class Report:
    """The tables of a program, the limits that cut its reading short, and its files once fixed."""

    tables: list[Table]
    limits: list[str] = field(default_factory=list)
    cut_short: bool = False
    fixed: dict[str, str] = field(default_factory=dict)
    """The new text of each file that changes. It is empty unless that text checks as right."""
    notes: list[str] = field(default_factory=list)
    """The files and the code that are not part of the verdict."""

    @property
    def causes(self) -> list[Cause]:
        """Each slip once."""
        return list(dict.fromkeys(cause for table in self.tables for cause in table.causes))

    @property
    def verdict(self) -> Outcome:
        verdicts = {table.verdict for table in self.tables} | (
            {"unsure"} if self.cut_short else set()
        )
        worst_first: tuple[Outcome, ...] = ("wrong", "unsure", "right")
        return next((verdict for verdict in worst_first if verdict in verdicts), "none")

    def as_json(self) -> dict[str, object]:
        """What `check --json` prints."""
        return {
            "verdict": self.verdict,
            "tables": [table.as_json() for table in self.tables],
            "unchecked": [each._asdict() for table in self.tables for each in table.unchecked],
            "limits": self.limits,
            "fixed": self.fixed,
            "causes": [cause._asdict() for cause in self.causes],
            "notes": self.notes,
        }
