"""Bettering a reading by whole words, which are too slow to search with: holes, gaps and typos."""

import math
from dataclasses import replace

import numpy as np

from rejilla.grille.breaking.anneal import Annealer, likeliest_changes
from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, Stopped, best_first
from rejilla.grille.breaking.symbols import LETTER_SYMBOLS, NAT, UNREAD

CLOSE_CALLS = 48
MOST_TYPOS, LONGEST_PROOFREAD = 3, 200  # A longer text is convincing with its typos in it.


def with_a_better_gap(
    hypothesis: Hypothesis, best: Reading, rng: np.random.Generator, stopped: Stopped
) -> Reading:
    """Move the slip in ever smaller steps, and let the key follow it."""
    annealer, geometry = Annealer(hypothesis, rng), hypothesis.geometry
    step = geometry.size
    while step and not stopped() and hypothesis.is_promising(best):
        _, choices, join = before = best
        gaps = [gap for gap in (join.gap - step, join.gap + step) if gap in geometry.gaps]
        best = best_first([best, *(annealer.quenched(choices.copy(), gap) for gap in gaps)])[0]
        if best is before:
            step //= 2
    return best


def polished(hypothesis: Hypothesis, best: Reading, stopped: Stopped) -> Reading:
    """Settle the closest calls of the search, one hole at a time."""
    while not stopped() and hypothesis.is_promising(best):
        keys, before = likeliest_changes(hypothesis, best, CLOSE_CALLS), best
        for trial in best_first(hypothesis.readings(keys, best.join)):
            if trial.cost < before.cost:  # Each change that helps alone is tried with the others.
                both = np.where(trial.choices == before.choices, best.choices, trial.choices)
                best = best_first([best, *hypothesis.readings(both[None], best.join)])[0]
        if best is before:
            break
        best = hypothesis.joined(best.choices, best.join.gap)[0]
    return best


def proofread(hypothesis: Hypothesis, reading: Reading) -> tuple[Hypothesis, Reading] | None:
    """The same key for a copy with its likeliest typos and unread letters mended, at a price."""
    geometry = hypothesis.geometry
    if geometry.letters > LONGEST_PROOFREAD or geometry.setup.slip:
        return None
    places = geometry.texts(np.arange(geometry.length), reading.choices[None], reading.join)[0]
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
        cost, paid = int(costs[best]), paid + float(prices[best])
    if cost == reading.cost:
        return None
    mended = replace(hypothesis, copy=copy, typos=hypothesis.typos + paid)
    return mended, mended.joined(reading.choices, reading.join.gap)[0]
