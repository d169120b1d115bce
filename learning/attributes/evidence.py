"""What all the actions together tell about one word.

Actions read the same object, so they share an error that no number of them removes. And the object may be of a new
kind, of which classifiers know much less than of the kinds that they have met. So there are two accounts of the
evidence, which are weighed by how plainly the object resembles one that was learned from.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri, owens_t

from ...robot_config.attributes import CalibratedConfig
from .belief import LAPSE
from .calibration import Gauge, calibrate, mean_degree
from .classifiers import Classifiers
from .scores import Score
from .shortfalls import Shortfall

_STRANGE_OVERLAP = 0.9
"""About a new kind of object, actions are mostly wrong together."""
_RARER = 0.25
"""In log odds. Words are taught on the kinds that they fit, so they fit fewer objects of other kinds."""
_KINSHIP_TRUST = 0.8
_FEW_OBJECTS, _MOST_LAPSES = 20, 0.15
_ENOUGH_OBJECTS, _ENOUGH_OF_A_SIDE = 20, 4
_REVEALING = 0.5
"""The least correlation with a word's degree at which an action is said to reveal it."""


class Degree(NamedTuple):
    """A Gaussian belief about the degree to which an object has a word."""

    mean: float
    variance: float

    def chance(self) -> float:
        return float(ndtr(self.mean / math.sqrt(self.variance)))


class Estimate(NamedTuple):
    chance: float
    """That the word fits, lapses apart."""
    strangeness: float
    """The chance that the object is of a new kind."""
    degree: Degree
    """If it is not."""


class Evidence:
    """Arrays run over the `actions`."""

    def __init__(
        self, word: str, actions: Sequence[str], classifiers: Classifiers, config: CalibratedConfig, graded: bool
    ) -> None:
        self._actions, self._config, self._graded = list(actions), config, graded
        fitted = [classifiers.of(action, word, graded) for action in actions]
        self.objects = np.array([each.objects.max() + 1 if each.trained else 0 for each in fitted])
        """How many objects each action has been judged on."""
        labels = classifiers.experience.labels(word)
        self._yes, self._count = sum(labels.values()), len(labels)
        mean = mean_degree(self._yes, self._count)
        held_out = [calibrate(each, each.held_out, config.trust, graded) for each in fitted]
        held_apart = [calibrate(each, each.held_apart, config.trust, graded) for each in fitted]
        self._familiar = _Account(held_out, mean, config.overlap)
        self._strange = _Account(held_apart, mean, _STRANGE_OVERLAP)
        # A few kinds of object say little about how common a word is among others, so there it is taken as typical.
        self._shift = float(logit(classifiers.experience.base_rate()) - logit(ndtr(mean))) - _RARER
        self.correlations = dict(zip(actions, self._familiar.correlations.tolist(), strict=True))
        """Of each action's score with the degree, for objects of a familiar kind."""
        self.looseness = 1 - self._familiar.best**2
        """The share of the degree's variance that the best action leaves."""
        # Few objects may happen to include none of a word's exceptions. The looser the fit, the likelier that is.
        luck = self.looseness * (_FEW_OBJECTS / max(self._count, 1)) ** 8
        self.lapse = min(LAPSE + luck / 2, _MOST_LAPSES)
        """The least doubt that any evidence leaves."""
        self._estimates: dict[tuple[tuple[str, Score], ...], Estimate] = {}

    def estimate(self, scores: Mapping[str, Score]) -> Estimate:
        """From one score for each action that has been sensed."""
        if (key := tuple(scores.items())) not in self._estimates:
            sensed = {self._actions.index(action): score for action, score in key}
            familiar, strange = (each.degree(sensed) for each in (self._familiar, self._strange))
            strangeness = self._strangeness(sensed)
            chance = (1 - strangeness) * familiar.chance() + strangeness * expit(logit(strange.chance()) + self._shift)
            self._estimates[key] = Estimate(float(chance), strangeness, familiar)
        return self._estimates[key]

    def resolved(self, sensed: np.ndarray, further: np.ndarray, strangeness: float) -> np.ndarray:
        """The share of the degree's remaining variance that each row of `further` actions would remove."""
        familiar = self._familiar.resolved(sensed, further)
        if self._graded:
            return familiar
        return (1 - strangeness) * familiar + strangeness * self._strange.resolved(sensed, further)

    def revealing(self) -> list[str]:
        """The actions that tell much about the word, and nearly as much as any. The best is first."""
        least = max(_REVEALING, 0.9 * self._familiar.best)
        return sorted(
            (each for each in self._actions if self.correlations[each] >= least),
            key=self.correlations.__getitem__,
            reverse=True,
        )

    def shortfall(self) -> Shortfall | None:
        if min(self._yes, self._count - self._yes) < _ENOUGH_OF_A_SIDE or self._count < _ENOUGH_OBJECTS:
            return Shortfall.FEW_OBJECTS
        return None if self.revealing() else Shortfall.NOT_REVEALED

    def _strangeness(self, sensed: Mapping[int, Score]) -> float:
        def log_odds(index: int, kinship: float) -> float:
            near, near_variance = self._familiar.gauges[index].kinship
            far, far_variance = self._strange.gauges[index].kinship
            return (near - far) * ((near + far) / 2 - kinship) / ((near_variance + far_variance) / 2)

        # Kinship in one action partly repeats kinship in another.
        told = sum(log_odds(index, score.kinship) for index, score in sensed.items()) / math.sqrt(len(sensed) or 1)
        return float(expit(logit(self._config.strangers) + _KINSHIP_TRUST * told))


class _Account:
    """The degree is a part that the robot's senses can reach, which each action reads with noise, and a rest."""

    def __init__(self, gauges: Sequence[Gauge], mean: float, overlap: float) -> None:
        self.gauges, self._mean = gauges, mean
        # Among many actions, one will seem to tell by luck. So they are first judged together, from even odds.
        odds = sum(each.support for each in gauges) / max(len(gauges), 1)
        self.correlations = odds / (1 + odds) * np.array([each.correlation for each in gauges])
        self.best = float(self.correlations.max(initial=0.0))
        self._reach = 1 - overlap * (1 - self.best**2)
        """The variance of the part that can be sensed."""
        noise = self._reach - self.correlations**2
        self._precisions, self._gains = self.correlations**2 / noise, self._reach * self.correlations / noise

    def degree(self, sensed: Mapping[int, Score]) -> Degree:
        precision, pull = 1.0, 0.0
        for index, score in sensed.items():
            gauge = self.gauges[index]
            # The objects that this action was tried on may not be typical of all.
            reading = gauge.read(score.value) + self.correlations[index] * (gauge.mean_degree - self._mean)
            precision += self._precisions[index]
            pull += self._gains[index] * reading
        return Degree(self._mean + pull / precision, 1 - self._reach + self._reach / precision)

    def resolved(self, sensed: np.ndarray, further: np.ndarray) -> np.ndarray:
        precision = 1 + self._precisions @ sensed
        now, then = self._reach / precision, self._reach / (precision + further @ (self._precisions * ~sensed))
        return (now - then) / (1 - self._reach + now)


def expected_error(chance: float, resolved: np.ndarray | float) -> np.ndarray:
    """How likely the likelier answer is to be wrong, once that share of the degree's variance has been removed."""
    return 2 * owens_t(_margin(chance), np.sqrt(1 / np.maximum(resolved, 1e-12) - 1))


def outcomes(chance: float, resolved: float) -> list[tuple[float, float]]:
    """For the word then seeming to fit, and not to: how likely that is, and the chance that it does fit."""
    seems = min(max(float(ndtr(_margin(chance) / math.sqrt(max(resolved, 1e-12)))), 1e-9), 1 - 1e-9)
    both = (seems + chance - float(expected_error(chance, resolved))) / 2
    cases = (seems, both), (1 - seems, chance - both)
    return [(weight, min(max(fits / weight, 0.0), 1.0)) for weight, fits in cases]


def _margin(chance: float) -> float:
    return float(ndtri(min(max(chance, 1e-9), 1 - 1e-9)))
