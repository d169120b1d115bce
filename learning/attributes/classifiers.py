"""A classifier for each action and attribute, with the held-out scores that say how far to trust it."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from ...robot_config.attributes import ClassifierConfig
from .experience import Experience
from .lessons import Recording


class Scorer(Protocol):
    """Fuses a (recordings, features) matrix for each modality into one score a recording, which is above 0 for yes."""

    held_out: np.ndarray
    """Each training example's score from a fit that did not see its group."""

    def score(self, modalities: list[np.ndarray]) -> np.ndarray: ...


class Classifier:
    """Whether one attribute holds, judged from one action's recording."""

    def __init__(self, examples: Mapping[Recording, bool], config: ClassifierConfig) -> None:
        self.examples = examples
        self.labels = np.array(list(examples.values()), dtype=bool)
        self.objects = np.unique([recording.object for recording in examples], return_inverse=True)[1]
        """Each example's object, numbered from 0."""
        self.trained = bool(self.labels.any() and not self.labels.all())
        """Whether the examples hold both a yes and a no."""
        self._guess = 0.0 if self.trained else 1.0 if self.labels.any() else -1.0
        """The score of every recording while there are too few examples for a scorer."""
        self._means = _mean_features(list(examples))
        self._scorer = self._fit(config) if self.trained else None
        self.held_out = self._scorer.held_out if self._scorer else np.full(len(examples), self._guess)
        self._scores: dict[Recording, float] = {}

    def _fit(self, config: ClassifierConfig) -> Scorer | None:
        # scikit-learn takes a second to import, which a command that fits nothing should not pay.
        from .ridge import RidgeScorer
        from .svm import SvmScorer

        modalities = self._stack(list(self.examples))
        groups = self.objects if config.hold_out == "object" else np.arange(len(self.labels))
        if config.kind == "ridge":
            return RidgeScorer(modalities, self.labels, groups, config.kernel_width, config.ridge_penalty)
        # Every fold needs a yes and a no.
        folds = min(config.svm_folds, len(set(groups[self.labels])), len(set(groups[~self.labels])))
        return SvmScorer(modalities, self.labels, groups, folds, config.svm_penalty) if folds > 1 else None

    def _stack(self, recordings: Sequence[Recording]) -> list[np.ndarray]:
        """A matrix for each modality. Where a recording lacks one, the training mean stands in."""
        return [np.array([each.features.get(name, mean) for each in recordings]) for name, mean in self._means.items()]

    def score(self, recording: Recording) -> float:
        self.score_ahead([recording])
        return self._scores.get(recording, self._guess)

    def score_ahead(self, recordings: Sequence[Recording]) -> None:
        """Scores many recordings at once, which is far quicker than one by one."""
        new = [recording for recording in recordings if recording not in self._scores]
        if new and self._scorer:
            self._scores.update(zip(new, self._scorer.score(self._stack(new)).tolist(), strict=True))

    def confusion(self, pseudocount: float) -> np.ndarray:
        """The paper's Θ: the held-out P(said | truth), indexed [truth, said] with no before yes."""
        counts = np.bincount(2 * self.labels + (self.held_out > 0), minlength=4).reshape(2, 2) + pseudocount
        return counts / counts.sum(axis=1, keepdims=True)


def _mean_features(recordings: Sequence[Recording]) -> dict[str, np.ndarray]:
    names = sorted({name for each in recordings for name in each.features})
    return {name: np.mean([each.features[name] for each in recordings if name in each.features], 0) for name in names}


class Classifiers:
    """Fits each classifier when it is first needed, and again only if its examples have changed."""

    def __init__(self, experience: Experience, config: ClassifierConfig) -> None:
        self.experience = experience
        self._config = config
        self._fitted: dict[tuple[str, str], Classifier] = {}
        self._current: set[tuple[str, str]] = set()

    def retrained(self, experience: Experience) -> "Classifiers":
        classifiers = Classifiers(experience, self._config)
        classifiers._fitted = dict(self._fitted)
        return classifiers

    def of(self, action: str, attribute: str) -> Classifier:
        key = action, attribute
        if key not in self._current:
            examples = self.experience.examples(action, attribute)
            if key not in self._fitted or self._fitted[key].examples != examples:
                self._fitted[key] = Classifier(examples, self._config)
            self._current.add(key)
        return self._fitted[key]
