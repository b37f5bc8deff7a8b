"""The words to choose clues from, commonest first: a language's, or a user's list."""

import re
from functools import partial
from itertools import pairwise

from rejilla.base.cache import cached
from rejilla.base.documents import list_in
from rejilla.base.errors import InputError
from rejilla.base.lexicon import frequencies, language_code
from rejilla.base.messages import quote, say
from rejilla.base.text import fold, line_at
from rejilla.codenames.words.columns import Asked
from rejilla.codenames.words.entries import EVERY_COLUMN as EVERY_COLUMN
from rejilla.codenames.words.entries import WordList as WordList
from rejilla.codenames.words.entries import is_one_word
from rejilla.codenames.words.unfit import EDITION, unfit_in
from rejilla.codenames.words.wordfile import entries_of

COMMON_TOKENS = 50_000
LONG_LIST = 1000
LISTED_WORD_LENGTH = 64

_FRAGMENTS = {"com", "http", "https", "html", "didn", "doesn", "isn", "wasn", "couldn", "cion"}


def common_words(language: str, *, any_word: bool = False) -> list[str]:
    """The common words of a language, commonest first, without digits, fragments or letters.

    Spanish and English are also without rude words and other languages' words, unless `any_word`.
    """
    code, build = language_code(language), partial(_common_words, any_word=bool(any_word))
    name = f"words-2-{code}" if any_word else f"words-fit-{EDITION}-{code}"
    return cached(name, partial(build, code)).decode().split("\n")


def _common_words(code: str, *, any_word: bool) -> bytes:
    def is_word(token: str, share: float) -> bool:
        plain = fold(token)
        # Most short tokens that are not very common are abbreviations or broken words.
        common = share > {1: 1, 2: 4e-4, 3: 2e-5}.get(len(plain), 0)
        shaped = re.fullmatch("[a-zñþð]*[aeiouy][a-zñþð]*", plain) and not re.search(
            r"(.)\1\1", plain
        )
        return common and bool(shaped) and plain not in _FRAGMENTS

    tokens = frequencies(code, COMMON_TOKENS)
    words = [(token, share) for token, share in tokens if is_word(token, share)]
    if not any_word:
        is_unfit = unfit_in(code)
        words = [word for word in words if not is_unfit(*word)]
    return "\n".join(token for token, _ in words).encode()


def read_words(
    text: str | bytes,
    *,
    column: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
) -> list[str]:
    """The single words of a list, as spelled, commonest first as far as that can be told."""
    return read_word_list(text, column=column, header=header, sheet=sheet).words


def read_word_list(
    text: str | bytes,
    *,
    column: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    affixes: str = "",
) -> WordList:
    """`read_words`, with an account of what was read and of what was skipped.

    The list may be one word a line, a frequency list, a CSV, JSON, or a Hunspell `.dic`, whose
    `.aff` is then given in `affixes`. `column` is a heading, a number from 1, or `all`. `text`
    may also be the bytes of a file, such as a workbook.
    """
    listed, words = list_in(text, sheet), dict[str, None]()
    found = entries_of(listed.text, Asked(column, header), affixes)
    found.notes += listed.notes
    for entry in found.words:
        if not is_one_word(entry):
            found.skip(
                "several words" if " " in entry else "not letters" if entry else "no entry", entry
            )
        elif len(entry) > LISTED_WORD_LENGTH:
            found.skip("too long", entry)
        elif entry in words:
            found.skip("repeated", entry)
        else:
            words[entry] = None
    if not words:
        raise _no_words(found, listed.text)
    found.words = list(words)
    del words
    if found.order == "file" and _is_dictionary(found.words):
        found.words, found.order = _by_use(found.words), "use"
    return found


def _no_words(found: WordList, text: str) -> InputError:
    if entry := found.examples.get("several words") or found.examples.get("not letters"):
        cause = say(
            "the list has no words; expected one word a line, in letters alone, and found {found}",
            found=quote(entry),
        )
        return InputError(cause, line=line_at(text, max(text.find(entry), 0)))
    return InputError(say("the list has no words; expected one word a line"), line=1)


def _is_dictionary(words: list[str]) -> bool:
    """Whether a list is long and alphabetical, so that its order says nothing about use."""
    if len(words) < LONG_LIST:
        return False
    sample = [fold(word) for word in words[:: len(words) // 100]]
    return sum(first <= second for first, second in pairwise(sample)) > 0.9 * len(sample)


def _by_use(words: list[str]) -> list[str]:
    """`words` in the order of Spanish or of English, whichever has more of them."""
    sample = {word.lower() for word in words[:: len(words) // LONG_LIST]}
    languages = (common_words(code, any_word=True) for code in ("es", "en"))
    common = max(languages, key=lambda known: len(sample.intersection(known)))
    # Where most words have capitals, those mark no name. Elsewhere, `Bill` is not `bill`.
    has_capitals = 2 * sum(map(str.islower, words)) < len(words)
    spelling = {word.lower() if has_capitals else word: word for word in reversed(words)}
    return list(dict.fromkeys([*(spelling[word] for word in common if word in spelling), *words]))
