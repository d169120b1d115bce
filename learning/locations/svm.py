"""The paper's classifier, and the density mode by which it picks one point from those it predicts to work."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC


class SuccessSvm:
    """An RBF SVM in which the rarer successes weigh as much as the failures together."""

    def __init__(self, features: np.ndarray, successes: np.ndarray, gamma: float) -> None:
        weights = {0: 1.0, 1: np.count_nonzero(~successes) / np.count_nonzero(successes)}
        self._gamma = gamma
        self.svm = SVC(class_weight=weights).set_params(gamma=gamma).fit(features, successes.astype(int))

    def score(self, features: np.ndarray) -> np.ndarray:
        """The decision function, as one matrix product, which is several times quicker than libsvm's loop."""
        kernel = rbf_kernel(features, self.svm.support_vectors_, gamma=self._gamma)
        return kernel @ np.asarray(self.svm.dual_coef_)[0] + self.svm.intercept_[0]

    def margin(self) -> float:
        """How close the closest support vector is to the boundary."""
        return float(np.abs(self.score(self.svm.support_vectors_)).min())


def density_mode(pixels: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The 3D point at the peak of a Gaussian kernel density estimate (Scott's rule) of the points' pixels.

    Mean shift from the densest pixels finds the peak that a fine grid would, at a small part of the cost.
    """
    if len(pixels) < 3:
        return points[0]
    bandwidth = np.cov(pixels.T) * len(pixels) ** (-1 / 3) + 1e-3 * np.eye(2)
    whitened = pixels @ np.linalg.cholesky(np.linalg.inv(bandwidth))

    def kernel(at: np.ndarray) -> np.ndarray:
        return np.exp(-0.5 * cdist(at, whitened, "sqeuclidean"))

    peaks = whitened[np.argsort(kernel(whitened).sum(axis=1))[-8:]]
    weights = kernel(peaks)
    for _ in range(300):
        peaks, previous = weights @ whitened / weights.sum(axis=1, keepdims=True), peaks
        weights = kernel(peaks)
        if np.abs(peaks - previous).max() < 1e-3:
            break
    best = weights[np.argmax(weights.sum(axis=1))]
    return best @ points / best.sum()
