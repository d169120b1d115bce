"""Kernel ridge regression on the mean of one RBF kernel for each modality."""

import numpy as np
from sklearn.gaussian_process.kernels import RBF


class RidgeScorer:
    """Unlike scikit-learn's `KernelRidge`, this keeps the inverse, which gives held-out scores without a refit."""

    def __init__(
        self, modalities: list[np.ndarray], labels: np.ndarray, groups: np.ndarray, width: float, penalty: float
    ) -> None:
        self._training = [_compress(matrix) for matrix in modalities]
        self._kernels = [_kernel(training, width) for training in self._training]
        inverse = np.linalg.inv(self._similarity(modalities) + penalty * np.eye(len(labels)))
        targets = np.where(labels, 1.0, -1.0)
        self._weights = inverse @ targets
        # Leaving a group out changes its residuals to (its block of the inverse)⁻¹ · its weights.
        self.held_out = targets - np.linalg.solve(inverse * (groups[:, None] == groups), self._weights)

    def score(self, modalities: list[np.ndarray]) -> np.ndarray:
        return self._similarity(modalities) @ self._weights

    def _similarity(self, modalities: list[np.ndarray]) -> np.ndarray:
        """The mean kernel, with a row for each recording and a column for each training example."""
        parts = zip(self._kernels, modalities, self._training, strict=True)
        return np.array([kernel(_compress(matrix), training) for kernel, matrix, training in parts]).mean(axis=0)


def _kernel(training: np.ndarray, width: float) -> RBF:
    """One modality's kernel, scaled to its training set so that no unit or sensor outweighs another."""
    variance = training.var(axis=0)
    # Features are only half standardised: a bin that is nearly always empty should count less than a busy one.
    padded = variance + variance.mean() + 1e-12
    total = max((variance / padded).sum(), 1e-12)
    # `RBF` checks its arguments in a twentieth of the time of `rbf_kernel`, which tells on matrices this small.
    return RBF(np.sqrt(padded * total * width / 2))


def _compress(matrix: np.ndarray) -> np.ndarray:
    """Counts, energies and flows have long tails, which a signed square root reins in."""
    return np.copysign(np.sqrt(np.abs(matrix)), matrix)
