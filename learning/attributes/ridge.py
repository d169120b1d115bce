"""Kernel ridge regression, averaged over several kernels by how well each accounts for the labels."""

from collections.abc import Sequence

import numpy as np

from .features import Kernels
from .lessons import Recording
from .scores import Scores

_INTERCEPT = 0.3
_TEMPERING = 0.15
"""Labels are not Gaussian, so a kernel's marginal likelihood is taken at less than its word."""
_MOST_KIN = 4


class RidgeScorer:
    """Keeps the inverses, which give exact held-out scores without a refit, the choice of kernel included.

    scikit-learn's `KernelRidge` would need a fit for each kernel and each object left out.
    """

    def __init__(self, kernels: Kernels, rows: np.ndarray, labels: np.ndarray, penalty: float) -> None:
        """`rows` says which of the kernels' recordings the `labels` belong to."""
        self._kernels, self._rows = kernels, rows
        self._groups, first, self._group_of = np.unique(
            kernels.features.groups[rows], return_index=True, return_inverse=True
        )
        targets = np.where(labels[first], 1.0, -1.0)
        self._gram = kernels.of_groups[:, self._groups][:, :, self._groups]
        self._inverse = np.linalg.inv(self._gram + _INTERCEPT + penalty * np.eye(len(targets)))
        self._weights = self._inverse @ targets
        self._misfit, self._log_volume = self._weights @ targets, np.linalg.slogdet(self._inverse)[1]
        self._blend = _credence(self._misfit, self._log_volume, len(targets))[:, None] * self._weights

    def score(self, recordings: Sequence[Recording]) -> Scores:
        known = self._kernels.features.rows
        if all(each in known for each in recordings):
            kernels = self._kernels.of_training[:, [known[each] for each in recordings]]
        else:
            kernels = self._kernels.of(recordings)
        kernels = kernels[:, :, self._groups]
        return Scores(
            np.einsum("krg,kg->r", kernels + _INTERCEPT, self._blend), _kinship(kernels[0], len(self._groups))
        )

    def hold_out(self) -> Scores:
        return self._without(np.arange(len(self._groups))[:, None])

    def hold_apart(self) -> Scores:
        count = len(self._groups)
        likeness = np.where(np.eye(count, dtype=bool), np.inf, self._gram[0])
        return self._without(np.argsort(-likeness, axis=1)[:, : 1 + min(_MOST_KIN, count // 8)])

    def _without(self, left_out: np.ndarray) -> Scores:
        """Scores each group's recordings from a fit that lacks the groups in its row of `left_out`."""
        count, size = left_out.shape
        blocks = self._inverse[:, left_out[:, :, None], left_out[:, None, :]]
        residuals = np.linalg.solve(blocks, self._weights[:, left_out, None])[..., 0]
        weights = self._weights[:, None] - (residuals[:, :, None] @ self._inverse[:, left_out])[:, :, 0]
        misfit = self._misfit[:, None] - (residuals * self._weights[:, left_out]).sum(axis=2)
        log_volume = self._log_volume[:, None] - np.linalg.slogdet(blocks)[1]
        blend = _credence(misfit, log_volume, count - size)[:, :, None] * weights
        kernels = self._kernels.of_training[:, self._rows][:, :, self._groups]
        scores = np.einsum("krg,krg->r", kernels + _INTERCEPT, blend[:, self._group_of])
        np.put_along_axis(kernels[0], left_out[self._group_of], -np.inf, axis=1)
        return Scores(scores, _kinship(kernels[0], count - size))


def _kinship(likeness: np.ndarray, count: int) -> np.ndarray:
    """How far each row's nearest of `count` groups stands out from those that are merely near.

    Likeness alone would not do: a noisy recording is unlike everything, and a bland one is like much.
    """
    nearest_first = -np.sort(-likeness, axis=1)
    return nearest_first[:, 0] - nearest_first[:, count // 8 : count // 3 + 1].mean(axis=1)


def _credence(misfit: np.ndarray, log_volume: np.ndarray, count: int) -> np.ndarray:
    """Each kernel's share, from its marginal likelihood as a Gaussian process of the best amplitude."""
    evidence = _TEMPERING * (log_volume - count * np.log(np.maximum(misfit, 1e-12))) / 2
    weights = np.exp(evidence - evidence.max(axis=0))
    return weights / weights.sum(axis=0)
