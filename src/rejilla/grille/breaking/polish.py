"""Bettering a reading by whole words, which are too slow to search with: holes, gaps and typos."""

import math
from dataclasses import replace

import numpy as np

from rejilla.grille.breaking.anneal import Annealer, Settled
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped, best_first
from rejilla.grille.breaking.symbols import LETTER_SYMBOLS, NAT, UNREAD

POLISHED_LETTERS = 300_000
MOST_TYPOS, LONGEST_PROOFREAD = 3, 200  # A longer text is convincing with its typos in it.
HOPELESS = -0.1  # Nats a letter. No polish makes prose of a reading that scores less.


def with_a_better_gap(annealer: Annealer, best: Settled, stopped: Stopped) -> Settled:
    """Move the slip in ever smaller steps, and let the key follow it."""
    geometry = annealer.hypothesis.geometry
    if annealer.hypothesis.score(best.reading) <= HOPELESS * geometry.letters - 10:
        return best
    step = geometry.size
    while step and not stopped():
        _, choices, join = best.reading
        gaps = [gap for gap in (join.gap - step, join.gap + step) if gap in geometry.gaps]
        moved = (annealer.quenched(choices.copy(), gap) for gap in gaps)
        before, best = best, min([best, *moved], key=lambda each: each.reading.cost)
        if best is before:
            step //= 2
    return best


def polished(hypothesis: Hypothesis, settled: Settled, stopped: Stopped) -> Reading:
    """Settle the closest calls of the search, one hole at a time."""
    (best, costs), geometry = settled, hypothesis.geometry
    losses = (costs - costs.min(axis=1, keepdims=True)).ravel()
    # In a short lane the joins matter as much as the lane, and the search knows no joins.
    most = (25 if geometry.size < 10 else 12) * NAT * geometry.blocks
    close = geometry.allowed.ravel() & (losses < most)
    orbit, choice = np.divmod(np.flatnonzero(close)[np.argsort(losses[close], kind="stable")], 4)
    while not stopped() and hypothesis.score(best) > HOPELESS * geometry.letters - 12:
        new = np.flatnonzero(best.choices[orbit] != choice)[: POLISHED_LETTERS // geometry.letters]
        keys = np.tile(best.choices, (len(new), 1))
        keys[np.arange(len(new)), orbit[new]] = choice[new]
        trials = hypothesis.readings(keys, best.join) if len(new) else []
        better = sorted((t.cost, move) for t, move in zip(trials, new, strict=True))
        before = best.cost
        for move in (move for cost, move in better if cost < before):
            key = best.choices.copy()
            key[orbit[move]] = choice[move]
            best = best_first([best, *hypothesis.readings(key[None], best.join)])[0]
        if best.cost == before:
            break
    return hypothesis.joined(best.choices, best.join.gap)[0]


def proofread(hypothesis: Hypothesis, reading: Reading) -> tuple[Hypothesis, Reading] | None:
    """The same key for a copy with its likeliest typos and unread letters mended, at a price."""
    geometry = hypothesis.geometry
    if geometry.letters > LONGEST_PROOFREAD or geometry.setup.slip:
        return None
    places = geometry.texts(np.arange(geometry.letters), reading.choices[None], reading.join)[0]
    # A trial puts one letter in one place of the text.
    place, letter = np.divmod(np.arange(len(places) * LETTER_SYMBOLS), LETTER_SYMBOLS)
    copy, cost, paid = hypothesis.copy.copy(), reading.cost, 0.0
    prices = np.where(copy[places[place]] == UNREAD, 0, math.log(len(place)))
    for _ in range(MOST_TYPOS):
        texts = np.tile(copy[places], (len(place), 1))
        texts[np.arange(len(place)), place] = letter
        costs = hypothesis.model.costs_of(texts, hypothesis.most_noise)
        best = int(np.argmin(costs + NAT * prices))
        if costs[best] + NAT * prices[best] >= cost:
            break
        copy[places[place[best]]] = letter[best]
        cost, paid = int(costs[best]), paid + prices[best]
    if cost == reading.cost:
        return None
    mended = replace(hypothesis, copy=copy, typos=hypothesis.typos + paid)
    return mended, mended.joined(reading.choices, reading.join.gap)[0]
