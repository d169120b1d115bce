"""The paper's classifier: a quadratic SVM for each modality, their probabilities weighted by Cohen's kappa."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import cohen_kappa_score
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict
from sklearn.svm import SVC

from .features import Features
from .lessons import Recording
from .scores import Scores

MAX_ITERATIONS = 100_000
"""Unscaled features can keep the solver busy for minutes."""


class SvmScorer:
    """Scores from -1 to 1. If no modality beats chance the score is 0, which counts as no."""

    def __init__(self, features: Features, rows: np.ndarray, labels: np.ndarray, folds: int, penalty: float) -> None:
        self._features, groups = features, features.groups[rows]
        splits = list(StratifiedGroupKFold(folds).split(groups, labels, groups))
        with (
            config_context(assume_finite=True, skip_parameter_validation=True),
            warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        ):
            self._machines = [_Machine(matrix[rows], labels, splits, penalty) for matrix in features.matrices]
        kappas = np.maximum([cohen_kappa_score(machine.held_out > 0.5, labels) for machine in self._machines], 0)
        self._weights = kappas / (kappas.sum() or 1.0)

    def hold_out(self) -> Scores:
        return self._fuse([machine.held_out for machine in self._machines])

    hold_apart = hold_out

    def score(self, recordings: Sequence[Recording]) -> Scores:
        pairs = zip(self._machines, self._features.stack(recordings), strict=True)
        return self._fuse([machine.probability(matrix) for machine, matrix in pairs])

    def _fuse(self, probabilities: list[np.ndarray]) -> Scores:
        return Scores.plain(self._weights @ (2 * np.array(probabilities) - 1))


class _Machine:
    """One modality's SVM. Its margins become probabilities by Platt's scaling: a logistic regression on them."""

    def __init__(self, training: np.ndarray, labels: np.ndarray, splits: list, penalty: float) -> None:
        self._training = training
        self._gamma = 1 / (training.shape[1] * training.var() or 1.0)
        gram = self._kernel(training)
        self._svm = SVC(C=penalty, kernel="precomputed", max_iter=MAX_ITERATIONS).fit(gram, labels)
        # `CalibratedClassifierCV` would hide these margins, and held-out scores would then cost five times the fits.
        margins = np.asarray(cross_val_predict(self._svm, gram, labels, cv=splits, method="decision_function"))[:, None]
        self._sigmoid = LogisticRegression().fit(margins, labels)
        chances = cross_val_predict(self._sigmoid, margins, labels, cv=splits, method="predict_proba")
        self.held_out = np.asarray(chances)[:, 1]

    def probability(self, matrix: np.ndarray) -> np.ndarray:
        margins = self._svm.decision_function(self._kernel(matrix))
        return self._sigmoid.predict_proba(margins[:, None])[:, 1]

    def _kernel(self, matrix: np.ndarray) -> np.ndarray:
        return polynomial_kernel(matrix, self._training, degree=2, gamma=self._gamma, coef0=0)
