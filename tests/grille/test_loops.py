"""The compiled loops and the array code, against plain versions."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from operator import itemgetter
from random import Random

import llvmlite.binding as llvm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejilla import RejillaError
from rejilla.grille import Convention, decrypt
from rejilla.grille.breaking import native, training
from rejilla.grille.breaking import symbols as costs
from rejilla.grille.breaking.anneal import Annealer
from rejilla.grille.breaking.beam import interleavings
from rejilla.grille.breaking.geometry import Geometry, Join
from rejilla.grille.breaking.hypothesis import Hypothesis
from rejilla.grille.breaking.model import load_model
from rejilla.grille.breaking.setups import setups
from rejilla.grille.breaking.symbols import EDGE, NAT
from rejilla.grille.key import orbits
from rejilla.grille.layout import Pasted


def hypothesis_for(size, blocks, seed, way=None, full=False, tail=0):
    letters = blocks * (size * size // 4 * 4 + full)
    cells = "".join(Random(seed).choices("abcdefghijklmnopqrstuvwxyz", k=letters + tail))
    setup = next(
        s
        for s in setups(Pasted(cells), size, None, way or Convention())
        if s.likely and s.block * blocks == letters and not s.slip
    )
    return Hypothesis.of(Geometry(setup), load_model("en"))


def random_state(size, blocks, seed):
    rng = np.random.default_rng(seed)
    quads = rng.integers(256, size=(32,) * 4, dtype=np.uint8)
    return (
        hypothesis_for(size, blocks, seed),
        quads,
        rng.integers(4, size=len(orbits(size)), dtype=np.uint8),
        rng,
    )


def rescored(case, quads, choices):
    """The cost of every run of four in every lane of every block."""
    total = 0
    for block, lane in product(case.geometry.squares(case.copy).tolist(), range(4)):
        cells = sorted(
            o[(c + lane) % 4] for o, c in zip(orbits(case.geometry.size), choices, strict=True)
        )
        text = [EDGE] * 3 + [block[cell] for cell in cells] + [EDGE] * 3
        total += sum(int(quads[tuple(text[n : n + 4])]) for n in range(len(text) - 3))
    return total


@pytest.mark.parametrize(("size", "blocks"), [(2, 3), (3, 1), (6, 2), (8, 1), (11, 1), (14, 1)])
def test_each_step_prices_its_choices_as_rescoring_would(size, blocks):
    case, quads, choices, rng = random_state(size, blocks, size)
    before = choices.tolist()
    found = Annealer(case, rng).sweep(choices, np.array([30.0]), quads.ravel())
    for orbit in range(len(choices)):
        states = ([*choices[:orbit].tolist(), c, *before[orbit + 1 :]] for c in range(4))
        wanted = np.array([rescored(case, quads, state) for state in states])
        assert (found[orbit] - found[orbit, 0]).tolist() == (wanted - wanted[0]).tolist()


def test_keys_come_up_with_the_odds_of_their_cost():
    case, quads, choices, rng = random_state(3, 1, 5)
    states, temperature = list(product(range(4), repeat=2)), 20.0
    each = np.array([rescored(case, quads, state) for state in states])
    odds, seen = np.exp((each.min() - each) / NAT / temperature), np.zeros(16)
    for _ in range(4000):
        Annealer(case, rng).sweep(choices, np.full(3, temperature), quads.ravel())
        seen[states.index(tuple(choices))] += 1
    assert odds.min() < 0.7
    assert seen / seen.sum() == pytest.approx(odds / odds.sum(), abs=0.02)


def test_a_known_hole_never_moves():
    case, quads, choices, rng = random_state(8, 1, 0)
    before = choices.copy()
    case.geometry.allowed[:8] = np.arange(4) == choices[:8, None]
    Annealer(case, rng).sweep(choices, np.full(50, 1000.0), quads.ravel())
    assert (choices[:8] == before[:8]).all()
    assert (choices[8:] != before[8:]).any()


@given(
    st.integers(2, 12),
    st.sampled_from(["cw", "ccw"]),
    st.tuples(*[st.booleans()] * 3),
    st.sampled_from(["unused", "first", "last", "null"]),
    st.integers(0, 3),
    st.just(0) | st.integers(1, 143),
)
def test_a_reading_is_the_text_that_decrypt_gives(size, turn, flags, centre, start, tail):
    centre = centre if size % 2 and not (flags[2] and centre in ("first", "null")) else "unused"
    way = Convention(start=start, reverse=flags[0], columns=flags[1], inverse=flags[2])
    case = hypothesis_for(size, 2, size, way, centre != "unused", tail % (size**2 // 4 * 4))
    geometry, join = case.geometry, Join(turn, centre)
    choices = np.random.default_rng(size).integers(4, size=len(geometry.orbits), dtype=np.uint8)
    text = decrypt(geometry.setup.cells, geometry.key(choices, join), geometry.convention(join))
    found = geometry.texts(case.copy, choices[None], join)[0]
    assert found.tolist() == case.model.symbols_of(text).tolist()


@pytest.mark.parametrize("turn", [1, -1])
def test_a_full_beam_ranks_keys_as_scoring_both_ends_would(turn):
    case, quads, _, _ = random_state(4, 1, 1)
    case = hypothesis_for(4, 1, 1, Convention(inverse=True))
    keys = interleavings(
        case.geometry.squares(case.copy).reshape(1, 4, 4),
        case.geometry.orbits,
        np.zeros((4, 4), np.int64),
        turn,
        (quads.ravel(),) * 2,
        width=256,
        wanted=256,
    )

    def cost(half):
        text = [EDGE] * 3 + half
        return sum(int(quads[tuple(text[n : n + 4])]) for n in range(8))

    each = [
        cost(text[:8]) + cost(text[:7:-1])
        for text in case.geometry.texts(
            case.copy, keys, Join("cw" if turn == 1 else "ccw")
        ).tolist()
    ]
    assert len(set(map(bytes, keys))) == 256
    assert each == sorted(each)


@given(st.integers(2, 13), st.integers(1, 3), st.integers(1, 12), st.sampled_from([1, -1]))
def test_a_narrow_beam_keeps_the_keys_that_a_plain_one_does(size, blocks, width, turn):
    rng, cells = np.random.default_rng([size, width]), np.array(orbits(size))
    quads = rng.integers(60, size=(32,) * 4, dtype=np.uint8)
    quarters = rng.integers(26, size=(blocks, 4, len(cells)), dtype=np.uint8)
    barred = rng.choice([0, 0, 20, costs.BARRED], cells.shape) * (np.arange(4) != 1)
    beam = [(0, {}, [])]  # A cost, each orbit's choice, and the quarter of each cell so far.
    for cell in sorted(cells.flat)[: 2 * len(cells)]:
        (orbit, side), trials = np.argwhere(cells == cell)[0], []
        for _, key, dealt in beam:
            for choice in [key[orbit]] if orbit in key else np.flatnonzero(barred[orbit] < 99):
                longer = [*dealt, (side - choice) * turn % 4]
                new = key | {orbit: choice}
                extra = sum(barred[made] for made in new.items())
                trials.append((both_ends(quarters, longer, quads) + extra, new, longer))
        kept = sorted(range(len(trials)), key=lambda n: trials[n][0])[:width]
        beam = [trials[n] for n in sorted(kept)]
    wanted = [[key[n] for n in range(len(cells))] for _, key, _ in sorted(beam, key=itemgetter(0))]
    tables = (quads.ravel(),) * 2
    found = interleavings(quarters, cells, barred, turn, tables, width=width, wanted=width)
    assert found.tolist() == wanted


def both_ends(quarters, dealt, quads):
    """The cost of a text's start, and of its end backwards, when dealt from these quarters."""
    total = 0
    for block in quarters.tolist():
        for piles in (block, [pile[::-1] for pile in block[2:] + block[:2]]):
            sources = list(map(iter, piles))
            text = [EDGE] * 3 + [next(sources[quarter]) for quarter in dealt]
            total += sum(quads.item(*text[n : n + 4]) for n in range(len(dealt)))
    return total


def test_expected_runs_of_four_are_those_of_a_long_random_text():
    words, shares = [[1], [2, 3], [3, 1, 2], [2, 2, 1, 3, 1]], [0.4, 0.3, 0.2, 0.1]
    text = [s for word in Random(1).choices(words, shares, k=200_000) for s in word]
    seen = Counter(zip(text, text[1:], text[2:], text[3:], strict=False))
    flat = np.array([s for word in words for s in word], np.uint8)
    found = training._expected_quads(flat, np.array(list(map(len, words))), np.array(shares))
    assert found.sum() == pytest.approx(len(text) / 200_000, rel=0.01)
    assert [found[run] for run in seen] == pytest.approx(
        [n / 200_000 for n in seen.values()], abs=0.004
    )


@given(
    st.lists(
        st.sampled_from(["the", "old", "bridge", "at", "no", "on", "a", "zq"]),
        min_size=1,
        max_size=6,
    )
)
def test_the_words_chosen_cost_no_more_than_any_cut_into_known_words(words):
    model = load_model("en")
    known = dict(zip(model.word_hashes.tolist(), model.word_costs.tolist(), strict=True))
    text = model.symbols_of("".join(words)).tolist()

    @cache
    def least(end):
        options = [0] if end == 0 else [costs.NEVER]
        for start in range(end):
            code = 0
            for symbol in reversed(text[start:end]):
                code = (code + symbol + 1) * costs.HASH_FACTOR % 2**64
            options.append(least(start) + known.get(code, costs.NEVER))
        return min(options)

    wording = model.wording(np.array(text, np.uint8), 0)
    assert 0 < wording.total <= least(len(text))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "come alone to the old bridge"),
        ("es", "mañana vamos a la playa con los niños"),
        ("is", "hann er að vera með mer"),
    ],
)
def test_a_text_is_cut_into_its_words_and_its_padding(language, words):
    model, letters = load_model(language), words.replace(" ", "")
    ends = model.wording(model.symbols_of(letters + "xxxxx"), 0).ends
    assert " ".join(letters[a:b] for a, b in pairwise(ends)) == words
    assert costs.OTHER not in model.symbols_of(letters)


@given(st.text("abeinorstx", min_size=1, max_size=40), st.booleans())
def test_the_bits_for_endings_hide_no_word(text, spaced):
    model = load_model("en", spaced)
    unfiltered = replace(model, endings=np.full_like(model.endings, 255))
    symbols = model.symbols_of(text.replace("x", " ") if spaced else text)
    assert model.wording(symbols, 5) == unfiltered.wording(symbols, 5)


def test_padding_is_cheap_only_at_the_end():
    model = load_model("en")
    at_the_end, inside = model.costs_of(
        np.array([model.symbols_of(t) for t in ("comealonexxxxxxxx", "comexxxxxxxxalone")]), 0
    )
    assert inside - at_the_end > 20 * NAT


def test_code_that_calls_outside_itself_is_never_cached():
    module = llvm.parse_assembly("declare void @numba_gil_ensure()")
    with pytest.raises(RejillaError, match="numba_gil_ensure"):
        native.self_contained(module, machine=None)
