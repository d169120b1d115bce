"""Turns a classifier's score into evidence, by fitting two Gaussians to its held-out scores."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, ndtr, ndtri

from ...robot_config.attributes import CalibratedConfig
from .classifiers import Classifier

MAX_LOG_ODDS = 8.0
"""One recording is never taken as proof: labels are sometimes wrong, and real tails are not Gaussian."""
ASSUMED_VARIANCE = 0.2
"""The prior variance of a class's scores. It counts as one object, and keeps a few examples from looking exact."""


@dataclass(frozen=True)
class Evidence:
    """Scores scatter by `spread` about two means, one for no and one for yes, either side of `midpoint`."""

    midpoint: float
    spread: float
    separation: float
    """The distance between the means, in units of `spread`."""

    def likelihood(self, score: float) -> np.ndarray:
        """Proportional to P(score | no) and P(score | yes)."""
        log_odds = self.separation * (score - self.midpoint) / self.spread
        yes = expit(min(max(log_odds, -MAX_LOG_ODDS), MAX_LOG_ODDS))
        return np.array([1 - yes, yes])

    def binned(self, bins: int) -> np.ndarray:
        """P(bin of the score | truth), as (2, bins), for a planner that must list what it may observe."""
        half = self.separation / 2
        edges = ndtri(np.linspace(0, 1, bins + 1)) * np.hypot(1, half)
        return np.diff(ndtr(edges - np.array([[-half], [half]])), axis=1)


def calibrate(classifier: Classifier, config: CalibratedConfig) -> Evidence:
    """The evidence in a classifier's scores: none, until it has seen both a yes and a no."""
    if not classifier.trained:
        return Evidence(0.0, 1.0, 0.0)
    labels, scores = classifier.labels.astype(int), classifier.held_out
    # An object counts once, however often it was recorded.
    shares = 1 / np.bincount(classifier.objects)[classifier.objects]
    objects = np.bincount(labels, shares)
    means = np.bincount(labels, shares * scores) / objects
    spread = np.sqrt((shares @ (scores - means[labels]) ** 2 + ASSUMED_VARIANCE) / (objects.sum() + 1))
    # A difference of two means is known about as well as the rarer class allows.
    support = objects.prod() / objects.sum()
    measured = (means[1] - means[0]) / spread
    separation = max(0.0, np.average([measured, config.assumed_separation], weights=[support, config.assumed_objects]))
    # The two means move apart or together, and the mean of all scores stays where it was measured.
    midpoint = objects @ means / objects.sum() + (0.5 - objects[1] / objects.sum()) * separation * spread
    return Evidence(float(midpoint), float(spread), float(separation))


def discounted(evidence: Evidence, earlier: Iterable[Evidence], config: CalibratedConfig) -> Evidence:
    """What is left of `evidence` after the `earlier` actions that the robot must take to get it.

    Actions tend to be wrong about the same objects, so the more those have told, the less this one adds.
    """
    told = config.overlap * sum(each.separation for each in earlier)
    share = evidence.separation / (evidence.separation + told) if told else 1.0
    return replace(evidence, separation=config.trust * share * evidence.separation)
