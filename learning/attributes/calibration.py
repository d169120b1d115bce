"""How much one action's scores tell about a word, judged on objects that its classifier did not see.

An object has a word to some hidden *degree*, which is Gaussian over all objects, and the word fits where that is above
0. A standardised score is correlated with the degree. That correlation is itself uncertain, and may be none at all.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from scipy.special import ndtr, ndtri

from .belief import LAPSE
from .classifiers import Classifier
from .scores import Scores

Chance = TypeVar("Chance", float, np.ndarray)

_CORRELATIONS = np.sin(np.linspace(0, 1.5, 31))[:, None]
_KNOTS = np.linspace(-1.5, 1.5, 5)
_PRIOR = np.append(0.3, np.full(30, 0.7 / 30))
"""An action may tell nothing, and otherwise any amount."""


@dataclass(frozen=True)
class Gauge:
    """Turns an action's score into a reading of the degree."""

    read: Callable[[Any], Any] = np.zeros_like
    """Over all objects, readings have a mean of 0 and a variance of 1."""
    mean_degree: float = 0.0
    """Of the objects that it was judged on."""
    correlation: float = 0.0
    support: float = 1.0
    """The Bayes factor against its telling nothing."""
    kinship: tuple[float, float] = (0.0, 1.0)
    """The mean and the variance of those objects' kinship with the ones that were learned from."""


def mean_degree(yes: float, count: float) -> float:
    """The mean of the degree at which a word is expected to fit as many objects as it did."""
    return float(ndtri((yes + 1) / (count + 2)))


def calibrate(classifier: Classifier, scores: Scores, trust: float, graded: bool) -> Gauge:
    """`trust` is what one held-out object counts for."""
    if not classifier.trained:
        return Gauge()
    # An object counts once, however often it was recorded.
    shares = 1 / np.bincount(classifier.objects)[classifier.objects]
    read = _by_rank(scores.values) if graded else _standardised(scores.values, shares)
    readings = read(scores.values)
    mean = mean_degree(float(shares @ classifier.labels), shares.sum())
    margins = np.where(classifier.labels, 1, -1) * (mean + _CORRELATIONS * readings) / np.sqrt(1 - _CORRELATIONS**2)
    fit = trust * np.log(with_lapses(ndtr(margins))) @ shares
    posterior = _PRIOR * np.exp(fit - fit.max())
    return Gauge(
        read=read,
        mean_degree=mean,
        correlation=float(posterior @ _CORRELATIONS[:, 0] / posterior.sum()),
        support=float(posterior.sum() * np.exp(min(fit.max() - fit[0], 50))),
        kinship=_moments(scores.kinship, shares),
    )


def with_lapses(chance: Chance, lapse: float = LAPSE) -> Chance:
    return lapse + (1 - 2 * lapse) * chance


def _standardised(scores: np.ndarray, shares: np.ndarray) -> Callable[[Any], Any]:
    """A score beyond all of these counts as no more than they do."""
    (centre, variance), low, high = _moments(scores, shares), scores.min(), scores.max()
    return lambda score: (np.minimum(np.maximum(score, low), high) - centre) / variance**0.5


def _by_rank(scores: np.ndarray) -> Callable[[Any], Any]:
    """A sense is seldom linear in the degree, so its scale is bent to make the readings Gaussian. Order is kept."""
    knots = np.quantile(scores, ndtr(_KNOTS)) + 1e-9 * _KNOTS
    ends = knots[0] - 100 * (knots[1] - knots[0]), knots[-1] + 100 * (knots[-1] - knots[-2])

    def read(score: Any) -> Any:
        straight = np.interp(score, [ends[0], *knots, ends[1]], [_KNOTS[0] - 75, *_KNOTS, _KNOTS[-1] + 75])
        beyond = np.maximum(np.abs(straight) - _KNOTS[-1], 0)
        return straight - np.sign(straight) * (beyond - np.log1p(beyond))

    return read


def _moments(values: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    mean = weights @ values / weights.sum()
    return float(mean), float(weights @ (values - mean) ** 2 / weights.sum()) + 1e-9
