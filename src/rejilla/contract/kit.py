"""What a puzzle gives the contest kit, from its own `kit` package.

That package also holds `verify.py` (`parse`, `validate` and `check`, fit to be exported), the
solutions, `statement.LANGUAGE.md` and `editorial.LANGUAGE.md`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple, TypeVar

from rejilla.base.drawing import Picture
from rejilla.base.locales import ENGLISH, nearest_locale
from rejilla.base.messages import fill
from rejilla.contract.solutions import FAST, PLAIN, Mistake
from rejilla.contract.verdicts import Verdict

T = TypeVar("T")
ENGLISH_STATEMENT, SPANISH_STATEMENT = "statement.en.md", "statement.es.md"
_SOURCES = (".py", ".cpp", ".md")


class Scale(NamedTuple):
    """How to make a large test's kind of input in each of its `sizes`. The last is the test's."""

    make: Callable[[int, Random], str]
    sizes: Sequence[int]
    in_words: Callable[[int], str]


class Recipe(NamedTuple):
    """How to make one test. Its name says which mistake it catches, and `about` what it tries."""

    name: str
    about: str
    make: Callable[[Random], str]
    sample: bool = False
    scale: Scale | None = None

    @classmethod
    def large(cls, name: str, about: str, scale: Scale) -> "Recipe":
        return cls(name, about, partial(scale.make, scale.sizes[-1]), scale=scale)


class WrongSolution(NamedTuple):
    """The source of a wrong solution, and the verdict that it must get."""

    name: str
    source: str
    verdict: Verdict


class Edit(NamedTuple):
    """A text to replace in a file, which must have it."""

    file: str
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
    example: Callable[[], tuple[str, Picture]]
    """The editorial's figure, as a drawing for the terminal and as a picture."""
    hints: Sequence[str]
    """Each gives away one more step. They hold under every reading."""
    mistakes: Sequence[Mistake]
    plain_is_too_slow_as: str = ""
    """If the plain solution gets TLE, its name among the wrong ones. There is then a fast one."""
    readings: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"": {}})
    """Where the statement leaves a choice: the keywords of `parts.kit`, by their options."""
    solving: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `solve` under this reading."""
    edits: Sequence[Edit] = ()
    """What to replace in the statements and solutions, which are written for the usual reading."""

    @cached_property
    def sources(self) -> Mapping[str, str]:
        """The texts of the puzzle's `kit` package under this reading, by their names in order."""
        found = sorted(files(f"rejilla.{self.name}.kit").iterdir(), key=lambda file: file.name)
        texts = {f.name: f.read_text("utf-8") for f in found if f.name.endswith(_SOURCES)}
        for name, old, new in self.edits:
            if old not in texts[name]:
                raise LookupError(f"an edit of {self.name}'s {name} is stale: {old!r}")
            texts[name] = texts[name].replace(old, new)
        return texts

    @property
    def accepted(self) -> str:
        """A solution in Python that passes every test."""
        return self.sources[FAST if self.plain_is_too_slow_as else PLAIN]

    def statements(self) -> Mapping[str, str]:
        """The statement in each language, as Markdown whose first line is the title."""
        return self._by_language("statement")

    def statement(self, locale: str) -> str:
        return _nearest(self.statements(), locale)

    def editorial(self, locale: str) -> str:
        """Markdown like the statement's, written for the usual reading."""
        return _nearest(self._by_language("editorial"), locale)

    def _by_language(self, stem: str) -> Mapping[str, str]:
        texts = self.sources.items()
        return {name.split(".")[1]: text for name, text in texts if name.startswith(f"{stem}.")}

    def wrong_solutions(self) -> list[WrongSolution]:
        """The plain solution with each of the mistakes; and as it is, if it is too slow."""
        plain, slow = self.sources[PLAIN], self.plain_is_too_slow_as
        wrong = [
            WrongSolution(each.name, each.made_in(plain), Verdict.WA) for each in self.mistakes
        ]
        return [*wrong, WrongSolution(slow, plain, Verdict.TLE)] if slow else wrong

    def tests(self) -> dict[str, Recipe]:
        """Each recipe by its test's numbered name, which is a message like the recipe's own."""
        numbered = enumerate(self.suite, 1)
        return {fill("{number:02}-{name}", number=n, name=each.name): each for n, each in numbered}


def _nearest(texts: Mapping[str, str], locale: str) -> str:
    return texts.get(nearest_locale(locale), texts[ENGLISH])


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
