"""The ways that programs spell a number, each of which can spell another like it."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple


class Literal(NamedTuple):
    """A number, and how its notation would write any other."""

    value: int
    spell: Callable[[int], str]
    width: int | None = None
    base: int = 10
    wild: int = 0  # Bits written as `x`, `z` or `?`.


_SUFFIX = r"(?:[ulz]*+|n|_?[ui](?:8|16|32|64|size))"
# Each pattern's one group holds the digits.
_NUMBERS = [
    (rf"0x([\da-f_']+){_SUFFIX}", 16),
    (rf"0b([01_']+){_SUFFIX}", 2),
    (rf"0o([0-7_]+){_SUFFIX}", 8),
    (rf"\.?(\d[\d_']*?){_SUFFIX}", 10),
    (r"\d* ?'s?b ?([01_xz?]+)", 2),
    (r"\d* ?'s?h ?([\da-f_]+)", 16),
    (r"\d* ?'s?d ?([\d_]+)", 10),
    (r"\d* ?'s?o ?([0-7_]+)", 8),
    (r"(?:\$|&h)([\da-f_]+)", 16),
    (r"\\x([\da-f]{2})", 16),
    (r"(?:%|&b)([01_]+)", 2),
    (r"(?-i:B)([01]{2,8})", 2),
    (r"\d*[xh][\"']([\da-f_]+)[\"']", 16),
    (r"\d*b[\"']([01_]+)[\"']", 2),
    (r"d'(\d+)'", 10),
    (r"([01_]{4,})b", 2),
    (r"(\d[\da-f]*)h", 16),
    (r"[\"']([01][01_]*|[01x-]{4,})[\"']", 2),
]
LONGEST_NUMBER = 80  # Digits: enough for a strip of LEDs.


def prefers_lower_case(code: str) -> bool:
    """Whether most of a program's hexadecimal letters are small."""
    letters = re.findall(r"(?:[0\\]x|\$|'h)\d?([a-f])", code[:100_000], re.IGNORECASE)
    return 2 * sum(map(str.islower, letters)) > len(letters)


@lru_cache(maxsize=4096)
def read_number(
    text: str, *, octal: bool = False, lower_case: bool = False, base: int | None = None
) -> Literal | None:
    """A number; None if it is malformed. `base` is for bare digits, and `octal` for a leading 0.

    One with no letter among its digits spells others in the case that is given.
    """
    if len(text) > 2 * LONGEST_NUMBER:
        return None
    found = ((m, b) for pattern, b in _NUMBERS if (m := re.fullmatch(pattern, text, re.I)))
    match, radix = (re.fullmatch(r"(\w+)", text), base) if base else next(found, (None, 0))
    if not match or not 0 < len(digits := re.sub("[_']", "", match[1])) <= LONGEST_NUMBER:
        return None
    if octal and radix == 10 and text[0] == "0" and digits.strip("0"):
        if digits.strip("01234567"):
            return None
        radix = 8
    spell = partial(_spelled, match, radix, lower_case if digits.isdigit() else digits.islower())
    wild = int(re.sub("[^0]", "1", digits.replace("1", "0")), 2) if radix == 2 else 0
    value = int(re.sub("[^01]", "0", digits) if wild else digits, radix)
    size = re.match(r"\d{1,2}(?= ?'s?[bhdo])", text, re.IGNORECASE)
    width = int(size[0]) if size else None
    if text[match.end(1) :] in ("'", '"') and radix != 10:
        width = len(digits) * (4 if radix == 16 else 1)
    return Literal(value & ((1 << width) - 1) if width else value, spell, width, radix, wild)


def _spelled(model: re.Match[str], radix: int, lower_case: bool, value: int) -> str:
    before, after = model.string[: model.start(1)], model.string[model.end(1) :]
    letter = {2: "b", 8: "o", 10: "d", 16: "x" if lower_case else "X"}[radix]
    digits = len(re.sub("[_']", "", model[1]))
    new = format(value, f"0{digits if radix != 10 else 1}{letter}")
    if len(new) == digits:  # Keep the underscores where they were.
        fresh = iter(new)
        new = "".join(old if old in "_'" else next(fresh) for old in model[1])
    needs_zero = after.lower() == "h" and new[0].isalpha()
    return before + ("0" if needs_zero else "") + new + after
