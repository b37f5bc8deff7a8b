"""What a reader of word lists gives: the entries, and an account of what it left out."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rejilla.base.messages import joined, quote, say, say_count

Order = Literal["file", "count", "rank", "use"]
Reason = Literal[
    "heading",
    "comment",
    "total",
    "no entry",
    "several words",
    "not letters",
    "too long",
    "repeated",
    "flagged",
]
EVERY_COLUMN = "all"


def is_one_word(entry: str) -> bool:
    """Letters, with no signs but those of `l'eau`, `well-known` or `etc.`."""
    return entry.isalpha() or bool(
        re.fullmatch(r"['’]?[^\W\d_]+(?:[-'’·.][^\W\d_]+)*['’.]?", entry)
    )


@dataclass
class WordList:
    """The words of a list, the column that they came from, their order, and what was skipped."""

    words: list[str] = field(default_factory=list)
    column: str | None = None
    order: Order = "file"
    order_column: str | None = None
    skipped: dict[Reason, int] = field(default_factory=dict)
    examples: dict[Reason, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was assumed of the file."""

    def skip(self, reason: Reason, entry: str) -> None:
        """Count an entry that gives no word."""
        self.skipped[reason] = self.skipped.get(reason, 0) + 1
        self.examples.setdefault(reason, entry)

    @property
    def summary(self) -> list[str]:
        """What was read, in sentences."""
        count, by = len(self.words), quote(self.order_column or "")
        read = say_count("Read {count:,} word.", "Read {count:,} words.", count=count)
        if self.column:
            read = say_count(
                "Read {count:,} word from column {column}.",
                "Read {count:,} words from column {column}.",
                count=count,
                column=quote(self.column),
            )
        order = {
            "file": say("The order is the list's own."),
            "count": say("The order is that of column {column}, largest first.", column=by),
            "rank": say("The order is that of column {column}, smallest first.", column=by),
            "use": say("The list is alphabetical, so common Spanish or English words come first."),
        }[self.order]
        opening = joined(" ", [read, order, *self._ends()])
        return [opening, *map(self._skipped, self.skipped), *self.notes]

    def _ends(self) -> list[str]:
        """A title or a footer that passed for a word shows here."""
        if not self.words[1:]:
            return []
        first, last = quote(self.words[0]), quote(self.words[-1])
        return [say("The first is {first}, and the last is {last}.", first=first, last=last)]

    def _skipped(self, reason: Reason) -> str:
        why = {
            "heading": say("Titles and headings"),
            "comment": say("Comments"),
            "total": say("Totals"),
            "no entry": say("Rows with no word"),
            "several words": say("Entries of several words"),
            "not letters": say("Entries with digits or signs"),
            "too long": say("Entries that are too long"),
            "repeated": say("Repeated words"),
            "flagged": say("Entries that the dictionary marks as no word on their own"),
        }[reason]
        return say_count(
            "{kind}: {count:,} skipped, which is {example}.",
            "{kind}: {count:,} skipped, such as {example}.",
            kind=why,
            count=self.skipped[reason],
            example=quote(self.examples[reason]),
        )

    def as_json(self) -> dict[str, object]:
        """What `clue --json` prints of a list."""
        return {
            "words": len(self.words),
            "column": self.column,
            "order": self.order,
            "skipped": self.skipped,
        }
