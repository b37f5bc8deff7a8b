"""Messages for the page: in every language at once, and naming its controls instead of flags."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rejilla.base.locales import catalogue, locales, translate
from rejilla.base.messages import Option, Phrase, say

CONTROLS = {
    "--active": say("Polarity"),
    "--added": say("Added letter"),
    "--centre": say("Centre"),
    "--column": say("Column"),
    "--crib": say("A word in it, if known"),
    "--header": say("First row"),
    "--keep": say("Keep every character"),
    "--language": say("Language"),
    "--lines": say("Each line is one message"),
    "--lost": say("Lost letter"),
    "--messages": say("Messages"),
    "--names": say("Names"),
    "--no-header": say("First row"),
    "--no-pad": say("No padding in the last block"),
    "--order": say("Bit order"),
    "--pairs": say("Pairs"),
    "--seen": say("What the display shows"),
    "--sheet": say("Sheet"),
    "--side-by-side": say("Blocks side by side"),
    "--size": say("Size, if known"),
}
_CALL = re.compile(r'\bt\(("(?:[^"\\]|\\.)*")')


def to_json(value: object) -> bytes:
    """`value` as a line of JSON, in which each message is an object with a text for each locale."""
    return json.dumps(_worded(value, locales())).encode() + b"\n"


def _worded(value: object, codes: list[str]) -> object:
    if isinstance(value, Phrase):
        message = _naming_controls(value)
        return {code: translate(message, code) for code in codes}
    if isinstance(value, Mapping):
        return {name: _worded(part, codes) for name, part in value.items()}
    return [_worded(part, codes) for part in value] if isinstance(value, list | tuple) else value


def _naming_controls(value: Any) -> Any:
    if isinstance(value, Option):
        return say("“{control}”", control=CONTROLS[value])
    if isinstance(value, Phrase):
        return value.given({name: _naming_controls(part) for name, part in value.values.items()})
    return value


def page_words(scripts: str) -> dict[str, dict[str, str]]:
    """For each locale, the translation of each text that the scripts give to `t`."""
    texts = list(map(json.loads, _CALL.findall(scripts)))
    return {code: {text: catalogue(code).gettext(text) for text in texts} for code in locales()}
