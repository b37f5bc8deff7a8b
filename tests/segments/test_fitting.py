"""The search for a hookup, held to trying every wiring."""

from itertools import permutations
from random import Random

import numpy as np
import pytest

from rejilla.segments import FONTS
from rejilla.segments.firmware.asking.fitting import fits_of, hookups_of_a_set
from rejilla.segments.firmware.numbers import Int, IntType
from rejilla.segments.firmware.running.frames import columns_of, levels_of

ORDERS = ["".join(order) for order in permutations("abcdefg")]
# Axes: order, font, digit.
TABLES = np.array(
    [
        [[sum(64 >> order.index(s) for s in shape) for shape in font] for font in FONTS.values()]
        for order in ORDERS
    ]
)


def frames_of(values):
    return [levels_of(Int(int(value), IntType(7)), None) for value in values]


def wiring_of(hookup, frames):
    return hookup.order(columns_of(frames)), hookup.active


@pytest.mark.parametrize("seed", range(60))
def test_the_fewest_wrong_digits_are_found(seed):
    rng = Random(seed)
    order = rng.choice([0, len(ORDERS) - 1, rng.randrange(len(ORDERS))])
    values = TABLES[order, rng.randrange(len(FONTS))] ^ rng.choice([0, 127])
    for digit in rng.sample(range(10), seed % 4):
        values[digit] ^= rng.choice([1 << rng.randrange(7), rng.randrange(1, 128)])
    costs = {}
    for active, mask in (("high", 0), ("low", 127)):
        wrong = (values ^ mask != TABLES).sum(axis=2).min(axis=1).tolist()
        costs |= {(order, active): count for order, count in zip(ORDERS, wrong, strict=True)}
    least, frames = min(costs.values()), frames_of(values)

    fits = fits_of(dict(enumerate(frames)))

    found = {wiring_of(fit.hookup, frames) for fit in fits if len(fit.wrong) == least}
    assert found == {wiring for wiring, cost in costs.items() if cost == least}


@pytest.mark.parametrize("seed", range(30))
def test_shuffled_digits_give_their_wiring(seed):
    rng = Random(seed)
    order, mask = rng.randrange(len(ORDERS)), rng.choice([0, 127])
    frames = frames_of(rng.sample(list(TABLES[order, 0] ^ mask), 10))
    assert wiring_of(hookups_of_a_set(frames)[0], frames) == (
        ORDERS[order],
        "low" if mask else "high",
    )


def test_random_numbers_have_no_hookup():
    rng = Random(1)
    tables = [frames_of(rng.sample(range(128), 10)) for _ in range(300)]
    assert not any(fits_of(dict(enumerate(frames))) for frames in tables)
    assert not any(map(hookups_of_a_set, tables))
