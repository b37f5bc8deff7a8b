"""What a slip may have made of a piece of text, read backwards: the texts that it may have been."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rejilla.segments.firmware.literals import read_number
from rejilla.segments.firmware.program import Rules
from rejilla.segments.font import SEGMENTS

COMMENTS = ("//", "/*", "-- ", "# ")
TOKEN = re.compile(
    r"(?://|-- |# ).*|/\*[\s\S]*?\*/|\d* ?'s?[bhdoBHDO] ?[\w?]+(?!')|\w*\"[^\"\n]*\"|'[^'\n]*'"
    r"|\\x\w\w|\$?\w+|->|=>|[=!]==|<<=|>>=|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^!=<>]=|[-+*/%&|^!=<>~]"
)
# A narrow type, the size of a list, or the highest bit of a signal.
DECLARED = re.compile(
    r"\b(?P<type>bool|boolean|bit|byte|u?int8_t|unsigned char|char|u8)\b(?=[ \t]+\w|\s*[;\]])"
    r"|\[ *(?P<size>\d+) *\](?=[^;\n]*=)|[\[(] *(?P<width>\d+) *(?::|downto) *\d+ *[\])]"
)
STRAY_SEMICOLON = re.compile(r"\b(?:if|for) *\([^{}\n]{1,120}\) *(;)\s*\{")
_WIDER = {"bool": "unsigned char", "boolean": "byte", "bit": "unsigned char", "u8": "u16"}
_OPPOSITES = (
    "HIGH LOW, High Low, high low, true false, True False, TRUE FALSE, ON OFF, on off, "
    "GPIO_PIN_SET GPIO_PIN_RESET, set_high set_low, OUTPUT INPUT, OUT IN, setb clr"
)
_OPERATORS = (
    "== != = >= <=, < <= >, > >= <, === !==, + -, ++ --, += -=, * / +, / % *, << >>, <<= >>=, "
    "& | && ^, && ||, |= &= = ^=, and or xor, AND OR XOR, nand nor, ! ~"
)
_ALIKE: dict[str, list[str]] = {}
for _group in map(str.split, f"{_OPPOSITES}, {_OPERATORS}".split(", ")):
    for _word in _group:
        _ALIKE.setdefault(_word, []).extend(each for each in _group if each != _word)
_COMPARISONS = {"==", "!=", ">=", "<=", "<", ">"}
_NEGATIONS = {"!", "~", "not", "NOT", "-"}
_MEMBERS = re.compile(r"""([\[({"']?\s*)(.*?)(\s*,?\s*[\])}"']?)""", re.DOTALL)


class Setting(NamedTuple):
    """Where a token stands. `pins` are outputs that nothing writes."""

    rules: Rules
    pins: Sequence[int]
    lower_case: bool
    is_pattern: bool = False  # Even a small number may be a set of segments.
    base: int | None = None  # Of bare digits.
    idle: int | None = None  # The number with which its operator would do nothing.
    must_assign: bool = False  # To make a statement's `=` a comparison would delete it.


def others(text: str, setting: Setting) -> list[str]:
    """For one token."""
    found = [*([""] if text in _NEGATIONS else []), *_ALIKE.get(text, [])]
    found += [*_numbers(text, setting), *_characters(text)]
    barred = {text, *(_COMPARISONS if setting.must_assign else ())}
    return [each for each in dict.fromkeys(found) if each not in barred]


def idle_after(text: str) -> int | None:
    return 0 if re.search(r"[|^+-]=\s*$", text) else 0xFF if re.search(r"&=\s*$", text) else None


def is_near(text: str, other: str) -> bool:
    """Whether an edit moves a bound by one, or turns a count round. Any other would be a guess."""
    one, two = read_number(text), read_number(other)
    if one and two:
        return abs(one.value - two.value) == 1 and text.isdecimal()
    return {text, other} in ({"<", "<="}, {">", ">="}, {"++", "--"}, {"+", "-"}, {"+=", "-="})


def is_a_level(word: str) -> bool:
    return word in _ALIKE


def _numbers(text: str, setting: Setting) -> Iterator[str]:
    octal, lower_case = setting.rules.chars_are_numbers, setting.lower_case
    if not (literal := read_number(text, octal=octal, lower_case=lower_case, base=setting.base)):
        return
    value, digits = literal.value, len(re.sub(r"^\w*'\w|^0[bx]|^B|[\W_]", "", literal.spell(0)))
    whole_bytes = max(1, math.ceil(value.bit_length() / 8))
    width = literal.width or (digits if literal.base == 2 else 8 * whole_bytes)
    width = min(width, 32)
    near = [value + 1, value - 1] if value != 1 else [0, 2]
    flipped = [value ^ (1 << width) - 1, *(value ^ 1 << bit for bit in range(width))]
    is_plain = literal.base == 10 and value < 16
    found = (
        [*near, *setting.pins, *(flipped if setting.is_pattern else [])]
        if is_plain
        else [*flipped, *near]
    )
    yield from (
        literal.spell(n)
        for n in found
        if n >= 0 and n != setting.idle and not n >> (literal.width or 64)
    )


def base_of(text: str, value: int | None) -> int | None:
    """The base of bare digits that were read as this value, if it is not ten."""
    patterns = {2: "[01]{7,8}", 16: r"[\dA-Fa-f]{2}"}
    bases = (base for base, digits in patterns.items() if re.fullmatch(digits, text))
    return next((base for base in bases if int(text, base) == value and int(text, base) > 0), None)


def with_prefix(text: str) -> str | None:
    """A number whose `0b` or `0x` may have been forgotten, or mixed up."""
    if bits := re.fullmatch(r"(?:0[xX])?([01]{7,8})", text):
        return f"0b{bits[1]}"
    return f"0x{text}" if re.fullmatch(r"[\dA-Fa-f]{2}", text) and text > "10" else None


def _characters(text: str) -> Iterator[str]:
    if match := re.fullmatch(r"([\"'])(\d)\1", text):
        yield from (f"{match[1]}{(int(match[2]) + step) % 10}{match[1]}" for step in (1, -1))


def wider(text: str) -> list[str]:
    return (
        [str(int(text) + 1), str(int(text) - 1)]
        if text.isdecimal()
        else [_WIDER.get(text, "uint16_t")]
    )


def all_swapped(text: str) -> list[str]:
    """A test with every `or` made `and`, or the other way, or a bit cleared for one set."""
    if bit := re.fullmatch(r"(.*)(?:(\|=)\s*|&=\s*~\s*)([^=]+)", text):
        return [f"{bit[1]}{'&= ~' if bit[2] else '|= '}{bit[3]}"]
    pairs = [("||", "&&"), ("&&", "||"), (" or ", " and "), (" and ", " or ")]
    return [text.replace(old, new) for old, new in pairs if text.count(old) > 1 and new not in text]


def _members(text: str) -> tuple[str, list[str], str, str]:
    """What opens a list of members, the members, what parts them, and what closes it."""
    match = _MEMBERS.fullmatch(text)
    is_wrapped = match and match[1] and (text[0] != "(" or text.count("(") == 1)
    before, inside, after = match.groups() if match and is_wrapped else ("", text, "")
    if separator := re.search(r"\s*[|+,&]\s*", inside):
        return before, re.split(r"\s*[|+,&]\s*", inside), separator[0], after
    return before, list(inside) if text[0] in "\"'" else [inside], "", after


def other_members(text: str, pool: Sequence[str]) -> list[str]:
    """An entry such as `B | C` or `"bc"` with one member more or less, in the order of the 8's."""
    before, own, separator, after = _members(text) if text else ("", [], "", "")
    alike = [_members(each) for each in pool if each and _members(each)[0] == before]
    _, full, usual, _ = max(alike, key=lambda each: len(set(each[1])), default=("", [], "", ""))
    if len(set(full)) < len(SEGMENTS) or not set(own) & set(full):
        return []
    changed = (set(own) ^ {member} for member in dict.fromkeys([*full, *own]))
    order = list(dict.fromkeys([*full, *own]))
    return [
        before + (separator or usual).join(sorted(m, key=order.index)) + after for m in changed if m
    ]


def separator_before(text: str, start: int) -> str:
    """What parts things like the one that starts here: a new line with its indent, or a space."""
    begins = text.rfind("\n", 0, start) + 1
    newline = "\r\n" if text[max(0, begins - 2) : begins] == "\r\n" else "\n"
    return " " if text[begins:start].strip() else newline + text[begins:start]
