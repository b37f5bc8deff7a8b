"""The text of a project. Its files lie end to end, so one offset names any place in any of them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from rejilla.base.text import fold

LONGEST_EXPRESSION = 240  # Characters. A longer piece of code is more than one digit's pattern.


class Span(NamedTuple):
    start: int
    end: int

    def length(self) -> int:
        return self.end - self.start

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class Edit(NamedTuple):
    at: Span
    text: str


class File(NamedTuple):
    name: str
    at: Span


class Source:
    """`text` is as the user wrote it. `plain` has an ASCII character for each of those."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.text, self.files, start = "\n".join(texts.values()), list[File](), 0
        for name, text in texts.items():
            self.files.append(File(name, Span(start, start + len(text))))
            start += len(text) + 1
        self.plain = re.sub(r"[^\t\n\r -~]|\r(?!\n)", _ascii_twin, self.text)

    def __getitem__(self, at: Span) -> str:
        return self.text[at.start : at.end]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.plain))]

    def file_of(self, at: Span) -> File:
        return self.files[bisect_right(self.files, at.start, key=lambda file: file.at.start) - 1]

    def line_of(self, at: Span) -> int:
        first = bisect_right(self._line_starts, self.file_of(at).at.start)
        return bisect_right(self._line_starts, at.start) - first + 1

    def edited(self, at: Span, edits: Iterable[Edit]) -> str:
        """The text of a span, with the edits that lie inside it."""
        pieces, done = [], at.start
        for edit in sorted(edit for edit in edits if at.holds(edit.at)):
            pieces += [self.text[done : edit.at.start], edit.text]
            done = edit.at.end
        return "".join([*pieces, self.text[done : at.end]])


def _ascii_twin(match: re.Match[str]) -> str:
    plain = fold(match[0])[:1]
    if not plain.isalpha():
        return "\n" if plain == "\r" else " "
    return plain if plain.isascii() else "u"


class Mapped:
    """A text that was put together from pieces, and where in the source each piece came from."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._starts, self._origins, self._length = list[int](), list[Span](), 0
        self._copied: list[bool] = []

    @classmethod
    def of(cls, source: Source, at: Span, edits: Iterable[Edit] = ()) -> "Mapped":
        """A file with some edits, in which all places are still those of the unedited one."""
        mapped, done = cls(), at.start
        for edit in sorted(edit for edit in edits if at.holds(edit.at)):
            mapped.add(source.plain[done : edit.at.start], Span(done, edit.at.start), copied=True)
            mapped.add(re.sub(r"[^\t\n\r -~]|\r(?!\n)", _ascii_twin, edit.text), edit.at)
            done = edit.at.end
        mapped.add(source.plain[done : at.end], Span(done, at.end), copied=True)
        return mapped

    @cached_property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, text: str, origin: Span, *, copied: bool = False) -> None:
        """Append text that stands for `origin`: letter for letter if `copied`, else as a whole."""
        self._pieces.append(text)
        self._starts.append(self._length)
        self._origins.append(origin)
        self._copied.append(copied)
        self._length += len(text)

    def copy(self, other: "Mapped", text: str, start: int) -> None:
        """Append `text`, which stands in `other` at `start`, or masks what stands there."""
        piece, end = bisect_right(other._starts, start) - 1, start + len(text)
        for cut in [*(s for s in other._starts[piece + 1 :] if s < end), end]:
            part, text = text[: cut - start], text[cut - start :]
            self.add(part, other.origin(start, cut), copied=other._copied[piece])
            start, piece = cut, piece + 1

    def origin(self, start: int, end: int) -> Span:
        """Where `text[start:end]` was written."""
        first = max(0, bisect_right(self._starts, start) - 1)
        last = max(first, bisect_right(self._starts, end - 1) - 1)
        begins, ends = self._origins[first].start, self._origins[last].end
        if self._copied[first]:
            begins = min(begins + max(0, start - self._starts[first]), self._origins[first].end)
        if self._copied[last]:
            ends = min(ends, self._origins[last].start + end - self._starts[last])
        return Span(begins, max(begins, ends))
