"""A language's tables, worked out from the frequencies of its words."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rejilla.base.lexicon import bands
from rejilla.grille.breaking.openers import OPENER_ODDS, OPENERS
from rejilla.grille.breaking.symbols import (
    EDGE,
    ENDING_BITS,
    HASH_FACTOR,
    LETTER_SYMBOLS,
    MODEL_WORD_LENGTH,
    NAT,
    OTHER,
    SLOT_BITS,
    SPACE,
    UNREAD,
    UNREAD_NATS,
)
from rejilla.grille.convention import PADDING
from rejilla.grille.letters import letters_of

Symbols = NDArray[np.uint8]
Floats = NDArray[np.float64]
Codes = NDArray[np.uint64]

VOCABULARY = 120_000
CUT_VOCABULARY = 25_000  # The words that a text may start or end inside.
RUNNING_WORDS = 4_000_000  # Counts are those of a text this long, which sets how they are smoothed.
PUNCTUATED = 0.13  # The share of words with a sign after them.
NO_WORD = 1e-14  # A share that gives the highest cost.
_ONE_DIGIT = str.maketrans("123456789ς", "000000000σ")


class Vocabulary(NamedTuple):
    """Words as symbols one after another, the commonest first, with their shares of a text."""

    alphabet: str
    symbols: Symbols
    lengths: NDArray[np.intp]
    shares: Floats


def letter_shares(language: str, words: int) -> dict[str, float]:
    """How common each letter is, going by so many words."""
    shares: dict[str, float] = {}
    for tokens, share in bands(language, words):
        counts = Counter(letters_of("".join(tokens)).translate(_ONE_DIGIT))
        for letter, count in counts.items():
            shares[letter] = shares.get(letter, 0) + count * share
    total = sum(shares.values())
    return {letter: share / total for letter, share in shares.items()}


def symbols_of(text: str, alphabet: str) -> Symbols:
    """The symbols of a text's characters, one each."""
    table = {}
    for character in set(text):
        plain = letters_of(character).translate(_ONE_DIGIT)[:1]
        plain = "е" if plain == "ё" else plain
        special = {" ": SPACE, "?": UNREAD}.get(character, OTHER)
        table[ord(character)] = alphabet.index(plain) if plain and plain in alphabet else special
    return np.frombuffer(text.translate(table).encode("latin-1"), np.uint8)


@lru_cache(maxsize=1)
def vocabulary(language: str) -> Vocabulary:
    common = letter_shares(language, 5000)
    if "a" in sorted(common, key=common.__getitem__)[-9:]:  # Padding needs the Latin letters all.
        common |= dict.fromkeys("abcdefghijklmnopqrstuvwxyz", 1.0)
    alphabet = "".join(sorted(sorted(common, key=lambda letter: -common[letter])[:LETTER_SYMBOLS]))
    found = list(bands(language, VOCABULARY))
    # One call folds all the words; a letter that no language has parts them.
    text = letters_of("ꙮ".join(token for tokens, _ in found for token in tokens)) + "ꙮ"
    symbols = symbols_of(text.replace("ꙮ", " "), alphabet)
    lengths = np.diff(np.flatnonzero(symbols == SPACE), prepend=-1) - 1
    shares = np.repeat([share for _, share in found], [len(tokens) for tokens, _ in found])
    kept = (lengths > 0) & (lengths <= MODEL_WORD_LENGTH)
    symbols = symbols[symbols != SPACE][np.repeat(kept, lengths)]
    return Vocabulary(alphabet, symbols, lengths[kept], shares[kept] / shares[kept].sum())


def quad_costs(language: str, *, spaced: bool = False, backward: bool = False) -> Symbols:
    """The cost of a symbol after three others, or before them if `backward`."""
    alphabet, symbols, lengths, shares = vocabulary(language)
    if spaced:
        ends = np.cumsum(lengths)
        plain = np.insert(symbols, ends, SPACE)
        punctuated = np.insert(symbols, np.repeat(ends, 2), np.tile([OTHER, SPACE], len(ends)))
        symbols, lengths = (
            np.concatenate([plain, punctuated]),
            np.concatenate([lengths + 1, lengths + 2]),
        )
        shares = np.concatenate([shares * (1 - PUNCTUATED), shares * PUNCTUATED])
    padding = symbols_of(PADDING * 12, alphabet)  # So that a padded block is no surprise.
    counts = RUNNING_WORDS * _expected_quads(
        np.concatenate([symbols, padding]), np.append(lengths, 12), np.append(shares, 2e-4)
    )
    counts = counts.T if backward else counts
    chance = np.full(32, 1 / 32)
    for order in (1, 2, 3, 4):  # Each order leans on the one below it.
        seen = counts.sum(axis=tuple(range(4 - order)))
        total = seen.sum(axis=-1, keepdims=True)
        # A context that was never seen, as one with EDGE is, falls back on the shorter one.
        lean = 20 + 0.03 * total if order > 1 else 2000
        chance = (seen + lean * chance) / (total + lean)
    costs = as_costs(chance)
    costs[..., EDGE], costs[..., UNREAD] = 0, UNREAD_NATS * NAT
    return costs.ravel()


def _expected_quads(symbols: Symbols, lengths: NDArray[np.intp], shares: Floats) -> Floats:
    """Axes: four symbols. How often each run comes, for each word of a text of random words."""
    ends, wide = np.cumsum(lengths), np.append(symbols, [0, 0, 0]).astype(np.int32)
    runs = (wide[:-3] << 15) | (wide[1:-2] << 10) | (wide[2:-1] << 5) | wide[3:]

    def counted(size: int, places: NDArray[np.intp], weights: Floats) -> Floats:
        return np.bincount(runs[places] >> (5 * (4 - size)), weights, 32**size).astype(float)

    # The first letters of a text that starts at a word: that word's, or a short word and more.
    heads = [np.ones(1)]
    for size in (1, 2, 3):
        heads.append(counted(size, ends - lengths, shares * (lengths >= size)))
        for short in range(1, size):
            whole = counted(short, ends - lengths, shares * (lengths == short))
            heads[size] += np.outer(whole, heads[size - short]).ravel()
    inside = np.arange(len(symbols)) + 4 <= np.repeat(ends, lengths)
    counts = counted(4, np.arange(len(symbols)), np.repeat(shares, lengths) * inside)
    for size in (1, 2, 3):  # A run that crosses words is one word's end, and then such a start.
        tails = counted(size, np.maximum(ends - size, 0), shares * (lengths >= size))
        counts += np.outer(tails, heads[4 - size]).ravel()
    return counts.reshape(32, 32, 32, 32)


def hashed(
    symbols: Symbols,
    ends: NDArray[np.intp],
    lengths: NDArray[np.intp],
    before: bool = False,
    after: bool = False,
) -> Codes:
    """Hashes of words as `kernels.cut` makes them: from the last symbol back.

    `before` and `after` mark a word that the start or the end of the text cuts.
    """
    *_, codes = _growing_hashes(symbols, ends, lengths, after)
    return (codes + np.uint64(EDGE + 1)) * np.uint64(HASH_FACTOR) if before else codes


def _growing_hashes(
    symbols: Symbols, ends: NDArray[np.intp], lengths: NDArray[np.intp], after: bool = False
) -> Iterator[Codes]:
    """One array, which comes to hold the hashes of ever longer endings of the words."""
    codes = np.full(len(ends), (EDGE + 1) * HASH_FACTOR % 2**64 if after else 0, np.uint64)
    going = np.arange(len(ends))
    for back in range(1, int(lengths.max(initial=1)) + 1):
        going = going[lengths[going] >= back]
        longer = codes[going] + symbols[ends[going] - back] + np.uint64(1)
        codes[going] = longer * np.uint64(HASH_FACTOR)
        yield codes


def endings_of(symbols: Symbols, lengths: NDArray[np.intp]) -> Symbols:
    """Bits, of which one is set for each ending of each word."""
    flags = np.zeros(1 << ENDING_BITS, np.bool_)
    for codes in _growing_hashes(symbols, np.cumsum(lengths), lengths):
        flags[codes >> np.uint64(64 - ENDING_BITS)] = True
    return np.packbits(flags, bitorder="little")


def word_table(language: str) -> tuple[Codes, Symbols]:
    """The hash and the cost of each word, and of each piece that a text may start or end with."""
    alphabet, symbols, lengths, shares = vocabulary(language)
    ends = np.cumsum(lengths)
    # Rare tokens of up to three letters are abbreviations, which any text could be cut into.
    shares = np.where((lengths <= 3) & (shares < 5e-4), shares / 8, shares)
    # A token such as `zzzz` would make padding cheap in mid-text. Every number is such a run.
    firsts = symbols[ends - lengths]
    is_a_run = np.logical_and.reduceat(symbols == np.repeat(firsts, lengths), ends - lengths)
    shares[is_a_run & (lengths >= 3) & (firsts != alphabet.find("0"))] = NO_WORD
    word = np.repeat(np.arange(len(lengths[:CUT_VOCABULARY])), lengths[:CUT_VOCABULARY] - 1)
    cut = np.arange(len(word)) + word + 1  # Each place inside a word.
    codes = hashed(symbols, ends, lengths)
    openers = OPENERS.get(language, "").split()
    sizes = np.array([len(each) for each in openers], np.intp)
    opens = np.isin(codes, hashed(symbols_of("".join(openers), alphabet), np.cumsum(sizes), sizes))
    pieces = [
        (codes, shares),
        (hashed(symbols, cut, cut - (ends - lengths)[word], after=True), shares[word] / 2),
        # Messages seldom start inside a word.
        (hashed(symbols, ends[word], ends[word] - cut, before=True), shares[word] / 16),
        (hashed(symbols, ends[opens], lengths[opens], before=True), shares[opens] * OPENER_ODDS),
    ]
    codes, which = np.unique(np.concatenate([some for some, _ in pieces]), return_inverse=True)
    return laid_out(
        codes, as_costs(np.bincount(which, np.concatenate([each for _, each in pieces])))
    )


def laid_out(codes: Codes, costs: Symbols) -> tuple[Codes, Symbols]:
    """Sorted hashes as an open-addressed table, in which 0 marks a free slot."""
    count = np.arange(len(codes))
    # Each goes to its own slot, or else just after the one before it.
    slots = (
        np.maximum.accumulate((codes >> np.uint64(64 - SLOT_BITS)).astype(np.intp) - count) + count
    )
    size = max(1 << SLOT_BITS, int(slots[-1])) + 2
    table = np.zeros(size, np.uint64), np.zeros(size, np.uint8)
    table[0][slots], table[1][slots] = codes, costs
    return table


def as_costs(chances: NDArray[np.number]) -> Symbols:
    return np.array(np.minimum(np.rint(-NAT * np.log(chances)), 255), np.uint8)
