"""What `crack` gives back."""

from dataclasses import KW_ONLY
from typing import NamedTuple

from rejilla.base.messages import Option, say
from rejilla.base.records import Record
from rejilla.grille.convention import USUAL, Convention, Direction
from rejilla.grille.key import Key

GUESSES_SHOWN = 3
# A longer guess is shown only if it is so close behind the best.
LONGEST_GUESS, CLOSE_BEHIND = 400, 3


class Candidate(Record):
    """A possible plain text. `decrypt` gives `text` with this key and this convention."""

    text: str
    words: str
    key: Key
    turn: Direction
    language: str
    score: float
    _: KW_ONLY
    convention: Convention = USUAL
    rival_start: bool = False
    """Whether it is the best text's quarters in another order, and nearly as likely."""
    rival_holes: bool = False
    """Whether it is the best text with a few other holes, and nearly as likely."""

    @property
    def options(self) -> list[str]:
        """The further arguments of `rejilla grille decrypt --key KEY`."""
        return self.convention.options

    @property
    def remark(self) -> str:
        """What kind of rival it is, in words; empty if it is none."""
        if self.rival_holes:
            return say("(a rival key)")
        return say("(a rival start)") if self.rival_start else ""

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {
            "key": list(self.key.rows),
            "options": self.options,
            "rival_start": self.rival_start,
            "rival_holes": self.rival_holes,
        }


class CrackResult(Record):
    """Candidates, best first. It is `convincing` if the holes of the first one are found."""

    convincing: bool
    candidates: list[Candidate]
    _: KW_ONLY
    sure: bool = False
    """Whether, besides, all the text reads, and its start and its quarters' order are settled."""
    holes_in_doubt: bool = False
    """Whether the text is real, but a rival with a few other holes reads nearly as well."""
    partly_unreadable: bool = False
    """Whether the text is real, but some blocks have few known words. A note says which."""
    crib_found: bool = True
    notes: tuple[str, ...] = ()

    @property
    def readable(self) -> bool:
        """Whether the first candidate is real text, give or take a few letters."""
        return self.convincing or self.holes_in_doubt

    @property
    def verdict(self) -> str:
        """How far to believe it, in words."""
        if self.sure:
            return say("Broken.")
        if self.notes and not self.crib_found:
            return self.notes[0]
        if self.convincing and self.partly_unreadable:
            return say(
                "The key's holes are found, but part of the text has few known words. It may have "
                "rare words, names or nulls, a mistake in the copy, or another key."
            )
        if self.convincing:
            return say(
                "The key's holes are found, but it is not certain where the text starts. Read the "
                "rival starts and choose."
            )
        if self.holes_in_doubt:
            return say(
                "Most of the text is found, but a few of the key's holes are in doubt. "
                "Read what the rival keys give, and choose."
            )
        return say(
            "Found nothing convincing. These guesses may well be chance; more cipher text, "
            "{language_option}, {size_option} or {crib_option} may help.",
            language_option=Option("--language"),
            size_option=Option("--size"),
            crib_option=Option("--crib"),
        )

    @property
    def remarks(self) -> list[str]:
        """The notes that the verdict does not already give."""
        return [note for note in self.notes if note != self.verdict]

    @property
    def worth_reading(self) -> list[Candidate]:
        """The best candidate and its rivals or, where nothing is found, the best few guesses."""
        best, *others = self.candidates
        if self.readable:
            return [best, *(each for each in others if each.rival_start or each.rival_holes)]
        is_short = len(best.text) <= LONGEST_GUESS
        guesses = [each for each in others if is_short or each.score > best.score - CLOSE_BEHIND]
        return [best, *guesses][:GUESSES_SHOWN]

    def as_json(self) -> dict[str, object]:
        """What `crack --json` prints."""
        return {
            "convincing": self.convincing,
            "sure": self.sure,
            "holes_in_doubt": self.holes_in_doubt,
            "partly_unreadable": self.partly_unreadable,
            "crib_found": self.crib_found,
            "candidates": [candidate.as_json() for candidate in self.candidates],
            "notes": list(self.notes),
        }


class CrackProgress(NamedTuple):
    """What the search is doing, and its best so far."""

    stage: str
    searching: bool = False
    attempts: int = 0
    seconds: float = 0.0
    best: Candidate | None = None
