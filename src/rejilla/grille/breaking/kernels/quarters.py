"""The beam of the inverse convention. Each key in it is a row of `keys`, as `symbols` lays out."""

from typing import Any

from numba import int64

from rejilla.grille.breaking.kernels import helper
from rejilla.grille.breaking.symbols import COST_RANGE, KEY_COST, KEY_RUNS, KEY_TAKEN, NEVER, QUAD


@helper
def _with_a_letter(text: Any, keys: Any, key: int, quarter: int, keep: bool) -> Any:
    """A key's cost with that quarter's next letter, and one more at the end of the text."""
    letters, blocks, length, forward, backward = text
    taken, cost = (keys[key + KEY_TAKEN] >> (16 * quarter)) & 0xFFFF, keys[key + KEY_COST]
    for block in range(blocks):
        runs, first = key + KEY_RUNS + 2 * block, (4 * block + quarter) * length
        last = (4 * block + (quarter ^ 2) + 1) * length - 1
        head = ((keys[runs] << 5) | int64(letters[first + taken])) & QUAD
        tail = ((keys[runs + 1] << 5) | int64(letters[last - taken])) & QUAD
        cost += int64(forward[head]) + int64(backward[tail])
        if keep:
            keys[runs], keys[runs + 1] = head, tail
    if keep:
        keys[key + KEY_COST] = cost
        keys[key + KEY_TAKEN] += 1 << (16 * quarter)
    return cost


@helper
def _cutoff(trials: Any, count: int, width: int, tally: Any) -> tuple[int, int]:
    """The cost below which all trials are kept, and how many that cost just so much are too."""
    least = NEVER
    for trial in range(count):
        least = trials[trial] if trials[trial] < least else least
    for trial in range(count):
        if trials[trial] - least < COST_RANGE:
            tally[trials[trial] - least] += 1
    room, cutoff = width, least
    for above in range(COST_RANGE):
        if cutoff == least + above and tally[above] <= room:
            room, cutoff = room - tally[above], cutoff + 1
        tally[above] = 0
    return cutoff, room


def interleave(
    letters: Any,
    blocks: int,
    length: int,
    forward: Any,
    backward: Any,
    steps: Any,
    barred: Any,
    turn: int,
    width: int,
    keys: Any,
    row: int,
    trials: Any,
    tally: Any,
    left: Any,
) -> None:
    """Go through half of the cells. At an orbit's first, each key branches, and the best stay."""
    text = letters, blocks, length, forward, backward
    here, there, count = 0, width * row, 1
    for step in range(2 * length):
        orbit, side, is_first = steps[3 * step], steps[3 * step + 1], steps[3 * step + 2]
        word, shift = KEY_RUNS + 2 * blocks + (orbit >> 5), 2 * (orbit & 31)
        if not is_first:
            for number in range(count):
                key = here + number * row
                choice = keys[key + word] >> shift
                _with_a_letter(text, keys, key, ((side - choice) * turn) & 3, True)
            continue
        for trial in range(4 * count):
            key, choice = here + (trial >> 2) * row, trial & 3
            cost = _with_a_letter(text, keys, key, ((side - choice) * turn) & 3, False)
            trials[trial] = cost + barred[4 * orbit + choice]
        (cutoff, room), kept = _cutoff(trials, 4 * count, width, tally), 0
        for trial in range(4 * count):
            if trials[trial] < cutoff + (room > 0):
                room -= trials[trial] == cutoff
                key, choice, new = here + (trial >> 2) * row, trial & 3, there + kept * row
                for place in range(row):
                    keys[new + place] = keys[key + place]
                keys[new + KEY_COST] += barred[4 * orbit + choice]
                keys[new + word] |= choice << shift
                _with_a_letter(text, keys, new, ((side - choice) * turn) & 3, True)
                kept += 1
        here, there, count = there, here, kept
    left[0], left[1] = width if here else 0, count
