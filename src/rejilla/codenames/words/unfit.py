"""The common words that make no clue for a classroom: rude ones, and other languages'.

The lists come from text on the web, where every language quotes others. A word is taken to be
another language's if it is many times commoner there, unless it is known to belong to both.
"""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

from rejilla.base.lexicon import frequencies
from rejilla.base.text import fold

EDITION = 3  # Names the cached lists: raise it with any change here or in the rude words.
COMPARED_TOKENS = 50_000
ODDLY_SPELT_RATIO = 2  # With a spelling that the language lacks, it need be only so much commoner.
_CONSONANT = "[b-df-hj-np-tv-z]"


class _Borders(NamedTuple):
    neighbours: tuple[str, ...]
    """The languages whose words stray in."""
    ratio: float
    """How many times commoner a word must be in one of those."""
    odd_spelling: str
    shared: str
    """Words of its own that are commoner in those by chance. Model-labelled."""


_BORDERS = {
    "es": _Borders(
        ("en",),
        6,
        rf"[kw]|[gpt]h|^s{_CONSONANT}|ou|tion|([bdfgmpstz])\1|{_CONSONANT}y"
        rf"|([cfghmptv]|{_CONSONANT}[bdlnrx])s?$",
        "acres bacteria camping cardinal case cause chat chef chip chips clip come comes compare "
        "compete complete data date debut describes determine dimensional dude durable eleven golf "
        "has he hockey imagine islam jazz lame late liar note notes novel once oval parental "
        "prepare prior quite rock rugby ruin sales sauce series temple test trace uses usual vote",
    ),
    "en": _Borders(
        ("es", "fr", "de", "it", "pt"),
        40,
        "[^a-z]",
        "aide alto aria augmentation aura barrio beau boas cafe café chaise circa combats commune "
        "confine coupe coups credo dank dents dice die dire dispositions dove doze embargo encore "
        "ensemble fare fiancé fiancée fiesta font forte gilt gusto hat kilometer kinder lass leer "
        "lieu llama locale loin manger mare mica mutter naïve nave non nova parole passer payer "
        "pendant per persona pesos petite physique piccolo plus pour premiers primer quitter "
        "rapport rein repose résumé revue rote saber sin solo sortie stanza tempo vale valor vise "
        "vista welt wetter cliché décor",
    ),
}


def unfit_in(language: str) -> Callable[[str, float], bool]:
    """A test of a word and its share of running text. Only Spanish and English have one."""
    if language not in _BORDERS:
        return lambda word, share: False
    borders, abroad = _BORDERS[language], dict[str, float]()
    for neighbour in borders.neighbours:
        for token, share in frequencies(neighbour, COMPARED_TOKENS):
            abroad[token] = max(share, abroad.get(token, 0))
    rude, shared = _rude_words(language), set(borders.shared.split())

    def is_unfit(word: str, share: float) -> bool:
        ratio = ODDLY_SPELT_RATIO if re.search(borders.odd_spelling, word) else borders.ratio
        is_foreign = abroad.get(word, 0) > ratio * share and word not in shared
        return is_foreign or bool(rude.fullmatch(fold(word)))

    return is_unfit


def _rude_words(language: str) -> re.Pattern[str]:
    text = files(__package__).joinpath(f"rude-{language}.txt").read_text("utf-8")
    return re.compile("|".join(re.sub("#.*", "", text).split()))
