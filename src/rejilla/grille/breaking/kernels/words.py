"""Cutting a text into its cheapest words."""

from typing import Any

from numba import int64, uint64

from rejilla.grille.breaking.kernels import helper
from rejilla.grille.breaking.symbols import (
    ALPHABET_COST,
    BREAK_COST,
    EDGE,
    ENDING_BITS,
    HASH_FACTOR,
    MODEL_WORD_LENGTH,
    NEVER,
    NOISE_COST,
    OTHER,
    QUAD,
    REPEAT_COST,
    SIGN_COST,
    SLIP_COST,
    SLOT_BITS,
    SPACE,
    UNKNOWN_LETTER,
    UNKNOWN_WORD,
)


@helper
def _hashed(code: Any, symbol: Any) -> Any:
    """The hash of a word, once `symbol` is put before it."""
    return (code + uint64(symbol) + uint64(1)) * uint64(HASH_FACTOR)


@helper
def _word_cost(hashes: Any, costs: Any, code: Any) -> Any:
    slot = int64(code >> uint64(64 - SLOT_BITS))
    while hashes[slot] != code and hashes[slot] != 0:
        slot += 1
    return int64(costs[slot]) if hashes[slot] else NEVER


@helper
def _known_word(
    words: Any, texts: Any, base: int, end: int, best: Any, only_start: int, cut_short: bool
) -> tuple[int, int]:
    """The least cost of a beginning whose last word is known, and where that word starts.

    It starts anywhere if `only_start` is negative. If `cut_short`, the text ends inside it.
    """
    hashes, costs, endings = words
    least, least_start = NEVER, 0
    code = _hashed(uint64(0), EDGE) if cut_short else uint64(0)
    for back in range(end if end < MODEL_WORD_LENGTH else MODEL_WORD_LENGTH):
        start = end - 1 - back
        code = _hashed(code, texts[base + start])
        bit = int64(code >> uint64(64 - ENDING_BITS))
        if not cut_short and not (endings[bit >> 3] >> (bit & 7)) & 1:
            break
        if 0 <= only_start != start:
            continue
        cost = best[start] + _word_cost(hashes, costs, code)
        if start == 0:  # The first word has a price of its own, and may lack its first letters.
            first = _word_cost(hashes, costs, _hashed(code, EDGE))
            cost = first if first < cost else cost
        if cost < least:
            least, least_start = cost, start
    return least, least_start


@helper
def _letter_cost(quads: Any, noise: Any, quad: int) -> Any:
    """What the last symbol of `quad` costs in a word that the model lacks."""
    letter, ceiling = int64(quads[quad]), int64(noise[quad & 31]) + SLIP_COST
    # The table makes runs of padding cheap, but no word has one letter three times over.
    is_a_run = (quad & 1023) == ((quad >> 5) & 1023)
    return (ceiling if is_a_run or ceiling < letter else letter) + UNKNOWN_LETTER


@helper
def _with_padding(
    texts: Any, base: int, length: int, noise: Any, most_noise: int, best: Any
) -> tuple[int, int]:
    """The least cost of a text as words and then padding, and where that padding starts."""
    total, split = best[length], length
    repeat, alphabet, anything = REPEAT_COST, ALPHABET_COST, NOISE_COST
    for back in range(length):
        start = length - 1 - back
        symbol = int64(texts[base + start])
        if back:
            step = int64(texts[base + start + 1]) - symbol
            repeat += BREAK_COST if step else 0
            alphabet += 1 if (step == 1) | (step < -20) else BREAK_COST  # From z back to a.
        anything += int64(noise[symbol]) if back < most_noise else BREAK_COST
        cost = repeat if repeat < alphabet else alphabet
        cost = best[start] + (cost if cost < anything else anything)
        if cost < total:
            total, split = cost, start
    return total, split


def cut(
    texts: Any,
    count: int,
    length: int,
    quads: Any,
    noise: Any,
    hashes: Any,
    word_costs: Any,
    endings: Any,
    spaced: int,
    most_noise: int,
    best: Any,
    starts: Any,
    results: Any,
) -> None:
    """For each text, the least cost of it as words and then padding, and where that padding starts.

    For the last text, `best` is left with the cost of each beginning, and `starts` with where its
    last word starts. If `spaced`, words begin and end only at spaces and signs.
    """
    words = hashes, word_costs, endings
    for number in range(count):
        base, best[0] = number * length, 0
        unknown, unknown_start, quad, after_gap = NEVER, 0, QUAD, True
        for end in range(1, length + 1):
            symbol = int64(texts[base + end - 1])
            quad = ((quad << 5) | symbol) & QUAD
            if spaced and (symbol == SPACE) | (symbol == OTHER):
                free = (symbol == SPACE) & (((quad >> 5) & 31) != SPACE)
                best[end], starts[end] = best[end - 1] + (0 if free else SIGN_COST), end - 1
                unknown, after_gap = NEVER, True
                continue
            if after_gap and best[end - 1] + UNKNOWN_WORD < unknown:
                unknown, unknown_start = best[end - 1] + UNKNOWN_WORD, end - 1
            after_gap = not spaced
            unknown += _letter_cost(quads, noise, quad)
            best[end], starts[end] = unknown, unknown_start
            only_start = unknown_start if spaced else -1
            for cut_short in range(2 if end == length else 1):
                cost, start = _known_word(words, texts, base, end, best, only_start, cut_short > 0)
                if cost < best[end]:
                    best[end], starts[end] = cost, start
        total, split = _with_padding(texts, base, length, noise, most_noise, best)
        results[2 * number], results[2 * number + 1] = total, split
