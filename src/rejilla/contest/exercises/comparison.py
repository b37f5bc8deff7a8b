"""Comparing an output with the answer, token by token, and naming the first difference."""

import decimal
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice, zip_longest

from rejilla.base.errors import WrongAnswerError
from rejilla.base.messages import quote, say
from rejilla.contract.strict import first_difference

NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
USUAL_TOLERANCES = ("0", "1e-9", "1e-6", "1e-4")
# Decimal, so that 1.01 is within 0.01 of 1. An exponent past its range gives no error.
_EXACT = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])
_PROMPT = re.compile(
    r"(?=[^:?>\n]*[^\W\d_]{2})[^:?>\n]{1,100}[:?>]"
    r"|(?:enter|input|type|give|please|press|introdu[cz]|ingres|escrib|digit[ae]|tecle|dame"
    r"|por favor|presion|puls[ae])[^\W\d]* [^\n]{1,100}",
    re.IGNORECASE,
)
_SHOWN_BEFORE = 10  # Characters of two long tokens, before the first that differs.
_LABEL_ENDS = tuple(":?>=")
# By the surrogate that stands for a byte which is no part of UTF-8.
_WINDOWS_LETTERS = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(128, 256)}


def as_printed(output: bytes) -> str:
    """A source in Windows-1252 prints its own accents so, beside the UTF-8 of the input."""
    text = output.decode(errors="surrogateescape")
    return text if text.isascii() else text.translate(_WINDOWS_LETTERS)


def any_case(token: bytes) -> bytes:
    return token.decode(errors="replace").lower().encode()


@dataclass(frozen=True)
class Comparison:
    """A number may be within either tolerance. Other tokens must be equal after `fold`."""

    absolute: Decimal | None = None
    relative: Decimal | None = None
    fold: Callable[[bytes], bytes] = bytes
    exact_spaces: bool = False

    def loosened(self, tolerance: float | str | None, ignore_case: bool = False) -> "Comparison":
        looser = replace(self, fold=any_case) if ignore_case else self
        if tolerance is None:
            return looser
        return replace(looser, absolute=Decimal(str(tolerance)), relative=Decimal(str(tolerance)))

    def mistake(self, answer: bytes, output: bytes) -> WrongAnswerError | None:
        if (place := self._first_wrong(answer, output)) is not None:
            return WrongAnswerError(self._explained(answer, output, place))
        return _wrong_space(answer, output) if self.exact_spaces else None

    def _first_wrong(self, answer: bytes, output: bytes) -> int | None:
        """The number of the first token that is wrong, missing or extra."""
        for place, (wanted, found) in enumerate(zip_longest(answer.split(), output.split())):
            if wanted != found and not (wanted and found and self._matches(wanted, found)):
                return place
        return None

    def _matches(self, wanted: bytes, found: bytes) -> bool:
        if (self.absolute, self.relative) == (None, None) or not NUMBER.fullmatch(wanted):
            return self.fold(wanted) == self.fold(found)
        if not NUMBER.fullmatch(found):
            return False
        right, given = (_EXACT.create_decimal(token.decode()) for token in (wanted, found))
        error = _EXACT.abs(_EXACT.subtract(given, right))
        margin = max(self.absolute or 0, _EXACT.multiply(self.relative or 0, _EXACT.abs(right)))
        return error.is_finite() and error <= margin

    def _explained(self, answer: bytes, output: bytes, place: int) -> str:
        (_, wanted_line), (line, found_line) = (
            _from_token(answer, place),
            _from_token(output, place),
        )
        wanted, found = _shown(wanted_line, found_line)
        prompt = _prompt_in(found_line, wanted_line)
        if self.loosened(None, ignore_case=True)._first_wrong(answer, output) is None:
            return say(
                "line {line}: expected {wanted}; found {found}. Only upper and lower case differ, "
                "which --ignore-case accepts",
                line=line,
                wanted=wanted,
                found=found,
            )
        if prompt:
            return say(
                "line {line}: expected {wanted}; found {found}, which looks like a prompt or a "
                "label. Print nothing but the answer",
                line=line,
                wanted=wanted,
                found=quote(prompt),
            )
        plain = say(
            "line {line}: expected {wanted}; found {found}", line=line, wanted=wanted, found=found
        )
        if "\ufffd" in found_line and not wanted_line.isascii():
            return say("{reason}. The source may not be saved as UTF-8", reason=plain)
        if "." in wanted + found and (tolerance := self._tolerance_for(answer, output)):
            return say(
                "{reason}. The numbers are close, and --tolerance {tolerance} accepts them",
                reason=plain,
                tolerance=tolerance,
            )
        return plain

    def _tolerance_for(self, answer: bytes, output: bytes) -> str | None:
        """The least that would accept the output, where the problem has set none."""
        for tolerance in USUAL_TOLERANCES if (self.absolute, self.relative) == (None, None) else ():
            if self.loosened(tolerance)._first_wrong(answer, output) is None:
                return tolerance
        return None


def _from_token(data: bytes, place: int) -> tuple[int, str]:
    """The line of a token, and the rest of that line from it; past the last, an empty text."""
    token = next(islice(re.finditer(rb"\S+", data), place, None), None)
    start = token.start() if token else len(data.rstrip())
    rest = data[start:].partition(b"\n")[0] if token else b""
    return data.count(b"\n", 0, start) + 1, rest.decode(errors="replace")


def _shown(wanted_line: str, found_line: str) -> tuple[str, str]:
    """The first token of each, from near where they differ."""
    tokens = [re.split(r"[ \t\r\f\v]", line, maxsplit=1)[0] for line in (wanted_line, found_line)]
    same = first_difference(*tokens)
    if same > 3 * _SHOWN_BEFORE:
        tokens = [f"…{token[same - _SHOWN_BEFORE :]}" for token in tokens]
    wanted, found = (quote(token) if token else say("the end of the output") for token in tokens)
    return wanted, found


def _prompt_in(found_line: str, wanted_line: str) -> str | None:
    """The question or label that starts `found_line`, unless it stands for one of the answer's."""
    wanted, found = " ".join(wanted_line.split()), " ".join(found_line.split())
    if wanted and found.endswith(wanted):
        before = found.removesuffix(wanted)
        is_before_number = before.endswith(" ") and NUMBER.fullmatch(wanted.split()[0].encode())
        has_words = any(map(str.isalpha, before))
        if has_words and (is_before_number or before.rstrip().endswith(_LABEL_ENDS)):
            return before.rstrip()
    prompt = _PROMPT.match(found[:300])
    return prompt[0].strip() if prompt and not _PROMPT.match(wanted[:300]) else None


def _wrong_space(answer: bytes, output: bytes) -> WrongAnswerError | None:
    line = 1
    for wanted, found in zip(re.split(rb"\S+", answer), re.split(rb"\S+", output), strict=True):
        if wanted != found:
            cause = say(
                "line {line}: white space counts in this problem; expected {wanted}; found {found}",
                line=line,
                wanted=quote(wanted.decode()),
                found=quote(found.decode()),
            )
            return WrongAnswerError(cause)
        line += found.count(b"\n")
    return None
