# Codenames, fast enough for the contest. This is the editorial's method, tuned for speed.

# A word wins when one of its prefixes has every covered red letter and no other covered letter. So
# a board is a pattern of 25 places: 1 for covered red, 0 for another covered cell, and ? for a
# revealed one. A table has one bit for each set of letters, which is 1 if some prefix has that set.

# All the patterns are answered together, one place at a time. Those with 1 go on with the high half
# of the table, those with 0 with the low half, and those with ? with the OR of both halves.

from __future__ import annotations

import sys
from array import array
from bisect import bisect_left
from functools import cache
from itertools import accumulate, chain, compress, repeat
from operator import or_

CELLS, LAST = 25, 14
ROW_BITS = 1 << LAST
BIT = {chr(ord("a") + cell): 1 << (CELLS - 1 - cell) for cell in range(CELLS)} | {"z": 0}
PATTERN = str.maketrans("rbnxRBN", "1000???")


# The table is a list of huge integers. A set's first places pick the row, and its last 14 the bit.
def table_of(sets: array[int]) -> list[int]:
    digits = bytearray(b"0") * (1 << CELLS)
    one = ord("1")
    for letters in sets:
        digits[letters] = one
    return [int(digits[at : at + ROW_BITS][::-1], 2) for at in range(0, len(digits), ROW_BITS)]


# A mask with a 1 for each set that fits a short pattern.
@cache
def fitting(pattern: str) -> int:
    if not pattern:
        return 1
    low = fitting(pattern[1:])
    high = low << (1 << (len(pattern) - 1))
    return low if pattern[0] == "0" else high if pattern[0] == "1" else low | high


# Find a set that fits each pattern, if there is one. The patterns are sorted, and all start alike.
def search(rows: list[int], start: str, patterns: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    if not patterns or not any(rows):
        return found
    # When one row is left, two masks finish each pattern.
    if len(rows) == 1:
        for pattern in patterns:
            hits = rows[0] & fitting("?" * 7 + pattern[-7:])
            if hits := hits & fitting(pattern[-LAST:-7] + "?" * 7):
                found[pattern] = int(pattern.replace("?", "0"), 2) | (hits.bit_length() - 1)
        return found
    half = len(rows) // 2
    low, high = rows[:half], rows[half:]
    ones, either = bisect_left(patterns, start + "1"), bisect_left(patterns, start + "?")
    if patterns[either:]:
        found = search(list(map(or_, low, high)), start + "?", patterns[either:])
        for pattern, letters in found.items():
            # The OR has this set. If the low half lacks it, it came from the high half.
            if not low[(letters >> LAST) % half] & (1 << (letters % ROW_BITS)):
                found[pattern] = letters + (half << LAST)
    found.update(search(low, start + "0", patterns[:ones]))
    found.update(search(high, start + "1", patterns[ones:either]))
    return found


def main() -> None:
    number, *tokens = sys.stdin.read().split()
    words, text = tokens[: int(number)], "".join(tokens[int(number) + 1 :]).translate(PATTERN)
    boards = [text[at : at + CELLS] for at in range(0, len(text), CELLS)]
    # Collect the set of letters of every prefix.
    sets = array("I")
    for word in words:
        sets.extend(accumulate(map(BIT.__getitem__, word), or_))
    found = search(table_of(sets), "", sorted(set(boards)))
    # Find a word for each set that wins.
    owners = zip(sets, chain.from_iterable(map(repeat, words, map(len, words))))
    wanted = set(found.values())
    word_with = dict(compress(owners, map(wanted.__contains__, sets))) if found else {}
    lines = (
        f"{word_with[found[board]]} {board.count('1')}" if board in found else "IMPOSSIBLE"
        for board in boards
    )
    print("\n".join(lines))


if __name__ == "__main__":
    main()
