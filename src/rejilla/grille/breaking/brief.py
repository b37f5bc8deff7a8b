"""What the user says of a cipher text, checked. It imports nothing slow, so a refusal is quick."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rejilla.base.arguments import several
from rejilla.base.errors import InputError
from rejilla.base.lexicon import ALL_LANGUAGES, language_code
from rejilla.base.messages import quote, say
from rejilla.grille.breaking.setups import Setup, languages_for, setups
from rejilla.grille.convention import USUAL, Convention, Direction
from rejilla.grille.layout import Pasted
from rejilla.grille.letters import letters_of
from rejilla.grille.notation import PartialKey, WrittenKey, read_partial_key


class Brief(NamedTuple):
    """All that is known before the search starts."""

    setups: Sequence[Setup]
    languages: Sequence[str]
    named: bool
    """Whether the user chose those languages."""
    phrases: Sequence[Sequence[str]]
    """The words of each crib."""
    turns: Sequence[Direction]


def brief_for(
    cipher: str,
    *,
    size: int | None,
    languages: str | Sequence[str],
    key: WrittenKey | PartialKey | None,
    crib: str | Sequence[str],
    convention: Convention,
    turn: Direction | None,
) -> Brief:
    """The arguments are those of `crack`."""
    phrases, named = phrases_of(crib), languages_named(languages)
    convention = replace(convention, turn=turn or convention.turn)
    is_turn_known = turn is not None or convention.turn != USUAL.turn
    return Brief(
        setups(Pasted(cipher), size, None if key is None else read_partial_key(key), convention),
        named or languages_for(cipher),
        bool(named),
        phrases,
        [convention.turn] if is_turn_known else ["cw", "ccw"],
    )


def phrases_of(cribs: str | Sequence[str]) -> list[list[str]]:
    return [_words_of(crib) for crib in several(cribs) if crib]


def languages_named(names: str | Sequence[str]) -> list[str]:
    codes = (language_code(name, ALL_LANGUAGES) for name in several(names) if name)
    return list(dict.fromkeys(codes))


def _words_of(crib: str) -> list[str]:
    if not letters_of(crib):
        raise InputError(say("the crib is {crib}; expected letters or digits", crib=quote(crib)))
    return list(filter(None, map(letters_of, crib.split())))
