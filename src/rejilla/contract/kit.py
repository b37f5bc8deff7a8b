"""What a puzzle gives the contest kit, from its own `kit` package.

That package also holds `verify.py` (`parse`, `validate` and `check`, fit to be exported),
`submission.py`, `statement.LANGUAGE.md`, and wrong solutions in `wrong_answer/` and `too_slow/`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property
from importlib.resources import files
from pathlib import PurePosixPath
from random import Random
from typing import Any, NamedTuple, TypeVar

from rejilla.base.drawing import Picture
from rejilla.contract.verdicts import Verdict

T = TypeVar("T")
WRONG_FOLDERS = {"wrong_answer": Verdict.WA, "too_slow": Verdict.TLE}
ENGLISH_STATEMENT, SPANISH_STATEMENT = ("statement.en.md",), ("statement.es.md",)
SOLUTION, SOLUTIONS = ("submission.py",), ("submission.py", "wrong_answer/*")


class Recipe(NamedTuple):
    """How to make one test. Its name says which mistake it catches."""

    name: str
    make: Callable[[Random], str]
    sample: bool = False


class WrongSolution(NamedTuple):
    """The source of a wrong solution, and the verdict that it must get."""

    name: str
    source: str
    verdict: Verdict


class Edit(NamedTuple):
    """A text to replace. Each of the patterns in `files` must match a file that has it."""

    files: tuple[str, ...]
    old: str
    new: str


@dataclass(frozen=True, kw_only=True)
class Kit:
    """All that is particular to one problem."""

    name: str
    origin: str
    seconds: float
    megabytes: int
    validate: Callable[[str], None]
    """Raises `InputError` unless an input has the statement's exact format and limits."""
    parse: Callable[[str], Any]
    """The cases of an input that `solve` has taken, as `check` wants them."""
    check: Callable[[Any, str, str], None]
    """Given the cases, a right output and a contestant's, raises `WrongAnswerError` or not."""
    suite: Sequence[Recipe]
    small: Callable[[Random], str]
    """A small random input, for the stress test."""
    simpler: Callable[[str], Iterator[str]]
    """Valid inputs that are simpler than this one, the largest cuts first."""
    explain: Callable[[str, str, int], tuple[str, Picture]]
    """Given an input, a wrong output and a case, a drawing for the terminal and a picture."""
    figure: Callable[[], Picture]
    """The statement's figure, which has no words in it."""
    readings: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"": {}})
    """Where the statement leaves a choice: the keywords of `parts.kit`, by their options."""
    solving: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `solve` under this reading."""
    edits: Sequence[Edit] = ()
    """What to replace in the statements and solutions, which are written for the usual reading."""
    no_longer_wrong: Sequence[str] = ()
    """The wrong solutions that are right under this reading."""

    @cached_property
    def sources(self) -> Mapping[str, str]:
        """The texts of the puzzle's `kit` package under this reading, by their paths in order."""
        root, texts = files(f"rejilla.{self.name}.kit"), dict[str, str]()
        for prefix in ("", *(f"{name}/" for name in WRONG_FOLDERS)):
            folder = root.joinpath(prefix)
            names = sorted(file.name for file in folder.iterdir()) if folder.is_dir() else []
            for name in (prefix + name for name in names if name.endswith((".py", ".md"))):
                texts[name] = root.joinpath(name).read_text(encoding="utf-8")
        for patterns, old, new in self.edits:
            for pattern in patterns:
                names = [name for name in texts if fnmatch(name, pattern) and old in texts[name]]
                if not names:
                    raise LookupError(f"an edit of {self.name}'s {pattern} is stale: {old!r}")
                texts |= {name: texts[name].replace(old, new) for name in names}
        return texts

    def statements(self) -> Mapping[str, str]:
        """The statement in each language, as Markdown whose first line is the title."""
        texts = self.sources.items()
        return {name.split(".")[1]: text for name, text in texts if name.endswith(".md")}

    def wrong_solutions(self) -> list[WrongSolution]:
        """Every wrong solution. Each is a file that is named for its mistake."""
        paths = ((PurePosixPath(name), text) for name, text in self.sources.items())
        return [
            WrongSolution(path.stem, text, WRONG_FOLDERS[path.parent.name])
            for path, text in paths
            if path.parent.name and path.stem not in self.no_longer_wrong
        ]


def shorter(items: Sequence[T]) -> Iterator[list[T]]:
    """`items` without a half, then without a quarter, and so on; never empty."""
    cut = len(items)
    while cut > 1:
        cut = (cut + 1) // 2
        for start in range(0, len(items), cut):
            yield [*items[:start], *items[start + cut :]]


def replaced(items: Sequence[T], place: int, item: T) -> list[T]:
    """`items` with another item in one place."""
    return [*items[:place], item, *items[place + 1 :]]
