"""The loops that are compiled. `native` runs this file when its cache has no copy of them.

`loops` describes their arguments. Arrays come as bare pointers, so nothing here allocates, checks
a bound or raises.
"""

import inspect
import sys
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba import float32, int64, types, uint64
from numba.extending import intrinsic

from rejilla.grille.breaking.loops import Cut, Loop, Sweep, element_of, name_of
from rejilla.grille.breaking.symbols import (
    ALPHABET_COST,
    BREAK_COST,
    EDGE,
    ENDING_BITS,
    HASH_FACTOR,
    MARGIN,
    MODEL_WORD_LENGTH,
    NAT,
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

_Helper = TypeVar("_Helper", bound=Callable[..., Any])

_inlined = numba.njit(
    error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True
)


def _helper(function: _Helper) -> _Helper:
    """Compile a function into each loop that calls it."""
    return cast(_Helper, _inlined(function))


def _counter(instruction: str) -> Any:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(arguments[0], context.get_constant(types.boolean, 0))

    return intrinsic(lambda context, bits: (int64(uint64), count))


_leading_zeros, _trailing_zeros = _counter("ctlz"), _counter("cttz")


@_helper
def _lane_cost(members: Any, symbols: Any, quads: Any, row: int, lane: int, cell: int) -> Any:
    """How much more a lane costs with this cell than without it.

    A lane is a bit set, so the three neighbours on each side take a few bit operations to find.
    One that is more than 64 cells away counts as none.
    """
    at, shift, one = 4 * (cell >> 6) + lane, uint64(cell & 63), uint64(1)
    # Each window is 64 bits from two words. Shifts come in twos, as one by 64 is undefined.
    before = (members[at - 4] >> shift) | (members[at] << one << (uint64(63) - shift))
    after = (members[at] >> one >> shift) | (members[at + 4] << (uint64(63) - shift))
    head = tail = 0
    for step in range(3):
        back, ahead = _leading_zeros(before), _trailing_zeros(after)
        head |= int64(symbols[row + cell - 1 - back if before else 0]) << (5 * step)
        tail = (tail << 5) | int64(symbols[row + cell + 1 + ahead if after else 0])
        before &= ~(one << uint64((63 - back) & 63))  # Clears the highest bit,
        after &= after - one  # and this the lowest.
    old, new = (head << 15) | tail, (((head << 5) | int64(symbols[row + cell])) << 15) | tail
    cost = int64(quads[new >> 15]) + int64(quads[(new >> 10) & QUAD])
    cost += int64(quads[(new >> 5) & QUAD]) + int64(quads[new & QUAD])
    return (
        cost - int64(quads[old >> 10]) - int64(quads[(old >> 5) & QUAD]) - int64(quads[old & QUAD])
    )


@_helper
def _flip(members: Any, cells: Any, first: int, choice: int) -> None:
    """Put an orbit's cells into the lanes that `choice` gives them, or take them out."""
    for side in range(4):
        cell = cells[first + side] + MARGIN
        members[4 * (cell >> 6) + ((side - choice) & 3)] ^= uint64(1) << uint64(cell & 63)


@_helper
def _drawn(costs: Any, first: int, old: int, scale: Any, draw: Any, weights: Any) -> int:
    """An orbit's next choice, for a `draw` between 0 and 1.

    This is Liu's Metropolised Gibbs step: the same odds in the long run as drawing by weight, but
    it stays put less often, and finds a key in two thirds of the sweeps.
    """
    least, total, new = NEVER, float32(0), old
    for choice in range(4):
        least = costs[first + choice] if costs[first + choice] < least else least
    for choice in range(4):
        # exp(-x) is nearly (1 + x/32) to the power -32, which needs no library.
        weight = float32(1) / (float32(1) + float32(costs[first + choice] - least) * scale)
        for _ in range(5):
            weight = weight * weight if weight > float32(1e-9) else float32(0)
        weights[choice] = weight
        total += weight
    for step in range(1, 4):
        other = (old + step) & 3
        lighter = weights[other] if weights[other] < weights[old] else weights[old]
        chance = weights[other] / (total - lighter + float32(1e-30))
        new = other if (draw >= 0) & (draw < chance) else new
        draw -= chance
    return new


def sweep(
    members: Any,
    symbols: Any,
    blocks: int,
    stride: int,
    quads: Any,
    noise: Any,
    prose_lanes: int,
    orbits: Any,
    count: int,
    barred: Any,
    choices: Any,
    temperatures: Any,
    sweeps: int,
    seed: int,
    costs: Any,
    weights: Any,
) -> None:
    """Simulated annealing: draw each orbit's choice anew, once for each temperature (in nats).

    Each lane is scored as a text of its own, so the turn and the starting side play no part, and
    a step costs the same at any size. Lanes past `prose_lanes` are padding, priced by `noise`.
    `costs` is left with what each choice cost at its orbit's last step.
    """
    state = uint64(seed)
    for number in range(sweeps):
        scale = float32(1 / (32 * NAT * temperatures[number]))
        for orbit in range(count):
            first, old = 4 * orbit, int64(choices[orbit])
            _flip(members, orbits, first, old)
            for side in range(4):
                costs[first + side] = barred[first + side]
            for block in range(blocks):
                for side in range(4):
                    cell, row = orbits[first + side] + MARGIN, block * stride
                    for lane in range(4):
                        if lane < prose_lanes:
                            cost = _lane_cost(members, symbols, quads, row, lane, cell)
                        else:
                            cost = int64(noise[symbols[row + cell]])
                        costs[first + ((side - lane) & 3)] += cost
            state = state * uint64(6364136223846793005) + uint64(1442695040888963407)
            draw = float32(state >> uint64(41)) * float32(2.0**-23)
            choices[orbit] = new = _drawn(costs, first, old, scale, draw, weights)
            _flip(members, orbits, first, new)


@_helper
def _hashed(code: Any, symbol: Any) -> Any:
    """The hash of a word, once `symbol` is put before it."""
    return (code + uint64(symbol) + uint64(1)) * uint64(HASH_FACTOR)


@_helper
def _word_cost(hashes: Any, costs: Any, code: Any) -> Any:
    slot = int64(code >> uint64(64 - SLOT_BITS))
    while hashes[slot] != code and hashes[slot] != 0:
        slot += 1
    return int64(costs[slot]) if hashes[slot] else NEVER


@_helper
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


@_helper
def _letter_cost(quads: Any, noise: Any, quad: int) -> Any:
    """What the last symbol of `quad` costs in a word that the model lacks."""
    letter, ceiling = int64(quads[quad]), int64(noise[quad & 31]) + SLIP_COST
    # The table makes runs of padding cheap, but no word has one letter three times over.
    is_a_run = (quad & 1023) == ((quad >> 5) & 1023)
    return (ceiling if is_a_run or ceiling < letter else letter) + UNKNOWN_LETTER


@_helper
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


KERNELS: dict[type[Loop], Callable[..., None]] = {Sweep: sweep, Cut: cut}


def _as_module(loop: type[Loop]) -> Any:
    """A loop as a module of LLVM, whose one public function has the name that `loops` gives."""
    kernel = KERNELS[loop]
    assert list(inspect.signature(kernel).parameters) == [field.name for field in fields(loop)]
    elements = map(element_of, fields(loop))
    kinds = (types.CPointer(numba.from_dtype(each)) if each else int64 for each in elements)
    compiled = numba.cfunc(types.void(*kinds), error_model="numpy")(kernel)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = name_of(loop)
        elif not function.is_declaration:
            function.linkage = "internal"
    return module


if __name__ == "__main__":
    whole, *others = map(_as_module, KERNELS)
    for other in others:
        whole.link_in(other)
    sys.stdout.buffer.write(whole.as_bitcode())
