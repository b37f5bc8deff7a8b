"""Hunspell dictionaries: a count, then `word/FLAGS` on each line, beside an `.aff` of rules."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rejilla.base.text import decode
from rejilla.codenames.words.entries import WordList

COUNT_LINE = re.compile(r"\d+\s*(#.*|\t\D.*\s.*)?")
_NEEDS_AN_AFFIX, _NO_WORD = ("NEEDAFFIX", "PSEUDOROOT"), ("FORBIDDENWORD", "ONLYINCOMPOUND")
# An affix that puts back what it takes off. The stem is then a word as it stands.
_EMPTY_AFFIX = r"[PS]FX[ \t]+\S+[ \t]+(?P<taken>\S+)[ \t]+(?P=taken)(?![^/\s])"


def read_affixes(data: bytes) -> tuple[str | None, str]:
    """The encoding that an `.aff` file names, and those of its lines that `read_entries` needs."""
    named = re.search(rb"^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?([\w-]+)", data, re.MULTILINE)
    encoding, settings = named[1].decode() if named else None, "|".join(_NEEDS_AN_AFFIX + _NO_WORD)
    needed = rf"^(?:(?:FLAG|AF|{settings})[ \t]|{_EMPTY_AFFIX}).*"
    lines = (line[0] for line in re.finditer(needed.encode(), data, re.MULTILINE))
    # Flags that are bytes of no letter are common, so only a UTF-8 file is held to its encoding.
    return encoding, decode(b"\n".join(lines), encoding or "latin-1").text


class _Rules:
    """What an `.aff` says of whether a stem is a word alone."""

    def __init__(self, affixes: str) -> None:
        rules = [line.split() for line in affixes.split("\n") if len(line.split()) > 1]
        style = next((rule[1] for rule in rules if rule[0] == "FLAG"), "")
        self._one_flag = {"long": "..", "num": r"\d+"}.get(style, ".")
        self._aliases = {str(n): r[1] for n, r in enumerate(r for r in rules if r[0] == "AF") if n}
        self._barred = {rule[1] for rule in rules if rule[0] in _NO_WORD}
        self._needy = {rule[1] for rule in rules if rule[0] in _NEEDS_AN_AFFIX}
        self._stems_for: dict[str, list[re.Pattern[str]]] = defaultdict(list)
        """For each flag, the stems that one of its empty affixes fits."""
        for kind, flag, taken, given, *more in (
            r for r in rules if re.match(_EMPTY_AFFIX, " ".join(r))
        ):
            if not self._flags(given.partition("/")[2]) & (self._barred | self._needy):
                self._stems_for[flag].append(_fitting(kind, taken, more[0] if more else "."))

    def _flags(self, written: str) -> set[str]:
        return set(re.findall(self._one_flag, self._aliases.get(written, written)))

    def allow(self, stem: str, written: str) -> bool:
        flags = self._flags(written) if self._barred or self._needy else set()
        fits = (stems.match(stem) for flag in flags for stems in self._stems_for.get(flag, ()))
        return not flags & self._barred and (not flags & self._needy or any(fits))


def _fitting(kind: str, taken: str, condition: str) -> re.Pattern[str]:
    """A condition is letters, `.` and `[sets]`, for a suffix's end or a prefix's start."""
    parts = re.findall(r"\[(\^?)([^\]]+)\]|(.)", condition)
    wanted = "".join(
        f"[{negated}{re.escape(letters)}]" if letters else "." if one == "." else re.escape(one)
        for negated, letters, one in parts
    )
    edge = "" if taken == "0" else re.escape(taken)
    return re.compile(f"(?=.*{edge}$).*{wanted}$" if kind == "SFX" else f"(?={edge}){wanted}")


def read_entries(lines: Iterable[str], affixes: str, found: WordList) -> None:
    """Add the stems on the lines after the count, but for those that are no word alone."""
    rules = _Rules(affixes)
    for line in lines:
        word, _, flags = re.split(r"\t| \w\w:", line, maxsplit=1)[0].partition("/")
        if rules.allow(word, flags.partition(" ")[0]):
            found.words.append(word.strip())
        else:
            found.skip("flagged", word)
