"""A posterior over where an action works: a rectangle on the mechanism's face, of unknown place and size.

A rectangle is a span across times a span up, so the posterior is one matrix with a row for each span across and a
column for each span up. Updates are outer products and predictions are matrix products: exact, with no sampling.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ...robot_config.learning import AnchoredConfig

_CELLS = 40
_SIZES = np.sqrt(2) ** np.arange(-3, 4)
_SIZE_SPREAD = 0.5
"""The standard deviation of the logarithm of the true size over the expected one."""
_TIE = 1e-6
_QUERY_STEPS, _TARGET_STEPS = np.linspace(-1.5, 1.5, 13), np.linspace(-1.25, 1.25, 11)


class PlacedLabel(NamedTuple):
    y: float
    z: float
    success: bool
    certain: bool
    visit: int


def grid(radius: float) -> np.ndarray:
    """The coordinates along either axis of every map here. Maps are indexed [y, z]."""
    return np.linspace(-radius, radius, 2 * _CELLS + 1)


class _Spans:
    """Every hypothesis along one axis: each centre of the grid with each half-length."""

    def __init__(self, centres: np.ndarray, expected: float, hand_error: float) -> None:
        self.expected, self._hand_error = expected, hand_error
        self.centres = np.repeat(centres, len(_SIZES))
        self._halves = np.tile(_SIZES * expected, len(centres))
        self.size_prior = np.tile(np.exp(-0.5 * (np.log(_SIZES) / _SIZE_SPREAD) ** 2), len(centres))
        self.on_grid = self.hit(centres)

    def hit(self, aims: np.ndarray) -> np.ndarray:
        """[aim, span]: the chance that a hand aimed there lands inside."""
        offsets = np.abs(aims[:, None] - self.centres)
        inside = ndtr((self._halves - offsets) / self._hand_error) - ndtr((-self._halves - offsets) / self._hand_error)
        # Zeroing the far tails keeps denormal numbers, which are very slow, out of the matrix products.
        return np.where(inside > 1e-6, inside, 0).astype(np.float32)


class RegionModel:
    def __init__(self, radius: float, expected_size: tuple[float, float], config: AnchoredConfig) -> None:
        self.grid = grid(radius)
        self.wrong = config.wrong_verdicts
        self.across, self.up = (_Spans(self.grid, expected, config.hand_error) for expected in expected_size)


class Posterior:
    def __init__(
        self, model: RegionModel, centre_prior: np.ndarray, outcomes: Iterable[PlacedLabel], allowed: np.ndarray
    ) -> None:
        self._model = model
        across, up = model.across, model.up
        spread = np.kron(centre_prior / centre_prior.max() + 1e-7, np.ones((len(_SIZES), len(_SIZES))))
        weights = (spread * np.outer(across.size_prior, up.size_prior)).astype(np.float32)
        for outcome in outcomes:
            # An uncertain failure is as likely to mean that the action had nothing to do.
            slope = (1 - 2 * model.wrong) * (1 if outcome.success else -1 if outcome.certain else -0.5)
            likelihood = np.outer(slope * across.hit(np.array([outcome.y])), up.hit(np.array([outcome.z])))
            likelihood += model.wrong if outcome.success else 1 - model.wrong
            weights *= likelihood
            np.maximum(weights / weights.max(), 1e-18, out=weights)
        self._weights = weights / weights.sum(dtype=np.float64)
        self.chances = across.on_grid @ self._weights @ up.on_grid.T
        """The chance that the action works, aimed at each place of the grid."""
        row, column = _highest(self.chances, allowed)
        self.best = model.grid[[row, column]]
        self.confidence = float(self.chances[row, column])
        self._allowed = allowed

    def chance(self, places: np.ndarray) -> np.ndarray:
        return self.chances[self._cells(places[:, 0]), self._cells(places[:, 1])]

    def most_telling(self) -> np.ndarray:
        """The trial after which the best place's chance of missing is expected to be smallest, on a log scale.

        Unlike information gain, this spends nothing on edges that could not move the best place.
        """
        queries, joint, hits = [], [], []
        for spans, best in zip((self._model.across, self._model.up), self.best, strict=True):
            query, target = (self._cells(best + steps * spans.expected) for steps in (_QUERY_STEPS, _TARGET_STEPS))
            queries.append(query)
            hits.append(target)
            joint.append((spans.on_grid[query, None] * spans.on_grid[None, target]).reshape(-1, len(spans.centres)))
        shape = (len(_QUERY_STEPS), len(_TARGET_STEPS)) * 2
        both_work = (joint[0] @ self._weights @ joint[1].T).reshape(shape).transpose(0, 2, 1, 3)
        wrong = self._model.wrong
        target_works = self.chances[np.ix_(*hits)]
        success = wrong + (1 - 2 * wrong) * self.chances[np.ix_(*queries)]
        with_success = wrong * target_works + (1 - 2 * wrong) * both_work
        expected = sum(
            chance * np.log(np.maximum(1 - works.max(axis=(2, 3)) / chance, 0) + 0.003)
            for chance, works in ((success, with_success), (1 - success, target_works - with_success))
        )
        row, column = _highest(-np.asarray(expected), self._allowed[np.ix_(*queries)])
        return self._model.grid[[queries[0][row], queries[1][column]]]

    def _cells(self, coordinates: np.ndarray) -> np.ndarray:
        return np.clip(np.round(coordinates / self._model.grid[-1] * _CELLS).astype(int) + _CELLS, 0, 2 * _CELLS)


def _highest(values: np.ndarray, allowed: np.ndarray) -> tuple[int, int]:
    """The best allowed cell. Posteriors are often symmetric, so ties go to the first, lest rounding decide them."""
    values = np.where(allowed, values, -np.inf)
    return divmod(int(np.argmax(values >= values.max() - _TIE)), values.shape[1])
