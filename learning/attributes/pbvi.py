"""Point-based value iteration for a model whose state is partly observable (Pineau et al. 2003; Ong et al. 2010).

The robot's state is seen, and the object's attributes are hidden but never change. So each observable state has its
own alpha vectors, which run over the answers alone. A value is the largest product of a belief with one of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from scipy.special import expit

from .belief import joint

GRIDS = {1: (49, 6.0), 2: (13, 4.5), 3: (7, 3.6)}
"""For each number of attributes: how many log odds of each the belief points take, and the largest."""
MAX_SWEEPS = 30
TOLERANCE = 0.05
"""Sweeping stops once no value rises by more than this many seconds of reward."""


@dataclass(frozen=True, eq=False)
class Move:
    """An exploratory action as the solver sees it."""

    source: str
    target: str
    success: float
    reward: np.ndarray
    """The reward under each true answer."""
    likelihood: np.ndarray
    """P(observation | true answer), as (answers, observations)."""


@cache
def belief_points(attributes: int) -> np.ndarray:
    """A (points, answers) grid of beliefs, even in log odds because evidence adds up there."""
    count, extent = GRIDS[attributes]
    marginals = [np.array([1 - p, p]) for p in expit(np.linspace(-extent, extent, count))]
    return np.array([joint(factors) for factors in product(marginals, repeat=attributes)])


def report_vectors(attributes: int, reward: float) -> np.ndarray:
    """An alpha vector for each answer that can be reported."""
    return reward * (2 * np.eye(2**attributes) - 1)


def back_up(vectors: np.ndarray, likelihood: np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each point, the alpha vector of observing once and then following the best of `vectors`."""
    unnormalised = (points[:, None, :] * likelihood.T).reshape(-1, points.shape[1])
    # Most of the solver's time goes here. Single precision halves it, and only picks among near ties.
    values = unnormalised.astype(np.float32) @ vectors.T.astype(np.float32)
    best = values.argmax(axis=1).reshape(len(points), -1)
    return np.einsum("poa,ao->pa", vectors[best], likelihood)


def prune(vectors: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The alpha vectors that are best at some point."""
    return vectors[np.flatnonzero(np.bincount((points @ vectors.T).argmax(axis=1)))]


def solve(moves: Mapping[str, Move], reports: np.ndarray, discount: float, points: np.ndarray) -> dict[str, np.ndarray]:
    """The alpha vectors of making each move and acting well from then on. They bound its value from below.

    Moves listed from the start outwards converge soonest.
    """
    vectors = {state: reports for move in moves.values() for state in (move.source, move.target)}
    plan: dict[str, np.ndarray] = {}
    values = np.full((len(vectors), len(points)), -np.inf)
    for _ in range(MAX_SWEEPS):
        for name, move in reversed(list(moves.items())):
            onward = back_up(vectors[move.target], move.likelihood, points)
            # A failure changes neither state nor belief, so the move is made again: a geometric series.
            plan[name] = (move.reward + discount * move.success * onward) / (1 - discount * (1 - move.success))
            vectors[move.source] = prune(np.concatenate([vectors[move.source], plan[name]]), points)
        previous = values
        values = np.array([(points @ each.T).max(axis=1) for each in vectors.values()])
        if (values - previous).max() < TOLERANCE:
            break
    return {name: prune(each, points) for name, each in plan.items()}


class Options:
    """Named sets of alpha vectors, packed so that one product values them all."""

    def __init__(self, vectors: Mapping[str, np.ndarray]) -> None:
        self._names = list(vectors)
        self._vectors = np.concatenate(list(vectors.values()))
        self._starts = np.cumsum([0, *map(len, vectors.values())])[:-1]

    def values(self, belief: np.ndarray) -> dict[str, float]:
        return dict(zip(self._names, np.maximum.reduceat(self._vectors @ belief, self._starts).tolist(), strict=True))
