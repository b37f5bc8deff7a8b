"""The search for a card so small that every key can be tried."""

import numpy as np

from rejilla.grille.breaking.hypothesis import Hypothesis, Reading, best_first


def every_reading(hypothesis: Hypothesis) -> list[Reading]:
    """The readings under all keys, best first."""
    geometry = hypothesis.geometry
    grid = np.meshgrid(*map(np.flatnonzero, geometry.allowed))
    keys = np.array(grid, np.uint8).reshape(len(geometry.orbits), -1).T
    return best_first(each for join in geometry.joins for each in hypothesis.readings(keys, join))
