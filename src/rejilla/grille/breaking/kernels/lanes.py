"""Annealing the four lanes."""

from typing import Any

from numba import float32, int64, types, uint64
from numba.extending import intrinsic

from rejilla.grille.breaking.kernels import helper
from rejilla.grille.breaking.symbols import (
    MARGIN,
    NAT,
    NEVER,
    QUAD,
)


def _counter(instruction: str) -> Any:
    def count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(arguments[0], context.get_constant(types.boolean, 0))

    return intrinsic(lambda context, bits: (int64(uint64), count))


_leading_zeros, _trailing_zeros = _counter("ctlz"), _counter("cttz")


@helper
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


@helper
def _flip(members: Any, cells: Any, first: int, choice: int) -> None:
    """Put an orbit's cells into the lanes that `choice` gives them, or take them out."""
    for side in range(4):
        cell = cells[first + side] + MARGIN
        members[4 * (cell >> 6) + ((side - choice) & 3)] ^= uint64(1) << uint64(cell & 63)


@helper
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
