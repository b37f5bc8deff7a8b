"""Every one-token slip in a program, made with no knowledge of its style or of the checker.

Levels and operators are swapped as `languages.py` says. A number goes up and down by one. A
pattern has one bit flipped, and a name gives way to a sibling: the seed chooses which. Each
statement is dropped. No slip moves a line.
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.firmware.languages import Language, language_of
from benchmarks.firmware.statements import statements_of
from benchmarks.firmware.tokens import Kind, Token, tokens_of

_BINARY = re.compile(r"""(?:0[bB]|B|\d*'[bB])([01_]+)[uU]?|["']([01]+)["']""")
_HEXADECIMAL = re.compile(r"""(?:0[xX]|\d*'[hH]|[xX]")([\da-fA-F]+)[uUlL"]*""")
# A plain number, the value of `4'd9`, a quoted digit other than a bit, and the width of `7'b…`.
_DECIMALS = [
    re.compile(pattern)
    for pattern in (
        r"(\d+)(?:\.\d*)?[uUlLf]*",
        r"\d*'[dD](\d+)",
        r"""["']([2-9])["']""",
        r"(\d+)'.+",
    )
]
# Siblings are names that stand among like tokens. A token next door counts double.
_NEIGHBOURS = {-2: 1, -1: 2, 1: 2, 2: 1}
_LEAST_LIKENESS = 3


class Slip(NamedTuple):
    start: int
    end: int
    old: str
    new: str
    line: int
    blamed: range
    """The lines on which a report of it counts as placed."""

    def made_in(self, code: str) -> str:
        return code[: self.start] + self.new + "\n" * self.old.count("\n") + code[self.end :]

    def __str__(self) -> str:
        old = " ".join(self.old.split())
        return f"{old} → {self.new}" if self.new else f"{old} dropped"


def slips_of(name: str, code: str, seed: int) -> list[Slip]:
    """All the slips of a program, in the order of its text."""
    language, rng = language_of(name), Random(f"{seed} {name}")
    slips = [*_mistyped(code, language, rng), *_dropped(code, language)]
    return sorted(slips, key=lambda slip: slip.start)


def sampled(slips: list[Slip], size: int | None, seed: int) -> list[Slip]:
    """Some of the slips. A larger sample holds every smaller one, and so reuses its truths."""
    shuffled = Random(seed).sample(slips, len(slips))
    return sorted(shuffled[:size], key=lambda slip: slip.start)


def _dropped(code: str, language: Language) -> Iterator[Slip]:
    for start, end, stand_in, around in statements_of(code, language):
        yield Slip(start, end, code[start:end], stand_in, code.count("\n", 0, start) + 1, around)


def _mistyped(code: str, language: Language, rng: Random) -> Iterator[Slip]:
    tokens = tokens_of(code, language)
    uses = _uses_of_names(tokens, language)
    for place, token in enumerate(tokens):
        if token.text in language.swaps:
            texts = language.swaps[token.text]
        elif place in uses:
            texts = _a_sibling(uses[place], set(uses.values()), rng)
        else:
            texts = [*_one_off(token.text), *_a_bit_flipped(token.text, rng)]
        old, blamed = code[token.start : token.end], range(token.line, token.line + 1)
        yield from (Slip(token.start, token.end, old, new, token.line, blamed) for new in texts)


def _one_off(text: str) -> Iterator[str]:
    for found in filter(None, (pattern.fullmatch(text) for pattern in _DECIMALS)):
        for value in (int(found[1]) - 1, int(found[1]) + 1):
            if value >= 0:
                yield text[: found.start(1)] + str(value) + text[found.end(1) :]


def _a_bit_flipped(text: str, rng: Random) -> Iterator[str]:
    for pattern, bits_in_a_figure in ((_BINARY, 1), (_HEXADECIMAL, 4)):
        if found := pattern.fullmatch(text):
            place = rng.choice([n for n in range(*found.span(found.lastindex)) if text[n] != "_"])
            figure = int(text[place], 16) ^ 1 << rng.randrange(bits_in_a_figure)
            yield f"{text[:place]}{figure:X}{text[place + 1 :]}"


class _Use(NamedTuple):
    """A name, and the tokens around it. All names look alike there, and so do all numbers."""

    name: str
    neighbours: tuple[Kind | str, ...]

    def likeness(self, other: "_Use") -> int:
        pairs = zip(_NEIGHBOURS.values(), self.neighbours, other.neighbours, strict=True)
        return sum(weight for weight, ours, theirs in pairs if ours == theirs)


def _uses_of_names(tokens: list[Token], language: Language) -> dict[int, _Use]:
    """The names that could be a pin, an index or a digit's function, by their places."""
    reserved = {*language.keywords, *language.declarers, *language.swaps}

    def look(token: Token) -> Kind | str:
        return token.text if token.kind is Kind.MARK or token.text in reserved else token.kind

    return {
        place: _Use(token.text, tuple(look(tokens[place + step]) for step in _NEIGHBOURS))
        for place, token in enumerate(tokens[2:-2], start=2)
        if token.kind is Kind.NAME
        and token.text not in reserved
        and tokens[place - 1].text not in {".", *language.declarers}
        and not (tokens[place + 1].text == "(" and tokens[place + 2].text != ")")
    }


def _a_sibling(use: _Use, uses: set[_Use], rng: Random) -> list[str]:
    """One of the other names that are used most like this one, if any is."""
    others = [other for other in uses if other.name != use.name]
    best = max([_LEAST_LIKENESS, *map(use.likeness, others)])
    siblings = sorted({other.name for other in others if use.likeness(other) == best})
    return [rng.choice(siblings)] if siblings else []
