"""A classifier for each action and attribute, with the held-out scores that say how far to trust it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ...robot_config.attributes import ClassifierConfig
from .experience import Experience
from .features import Features, Kernels
from .lessons import Recording
from .ridge import RidgeScorer
from .scores import Score, Scorer, Scores


class Classifier:
    """Whether one attribute holds, judged from one action's recording. A `graded` one also tells to what degree."""

    def __init__(
        self,
        examples: Mapping[Recording, bool],
        config: ClassifierConfig,
        graded: bool = False,
        pool: "Pool | None" = None,
    ) -> None:
        """The `pool` holds at least the examples."""
        self.examples, self.pool = examples, pool or Pool(list(examples), config)
        self.labels = np.array(list(examples.values()), dtype=bool)
        self.objects = np.unique([recording.object for recording in examples], return_inverse=True)[1]
        """Each example's object, numbered from 0."""
        self.trained = bool(self.labels.any() and not self.labels.all())
        """Whether the examples hold both a yes and a no."""
        guess = 0.0 if self.trained else 1.0 if self.labels.any() else -1.0
        self._scorer = (self.trained and self._fit(config, graded)) or _Guess(guess, len(examples))
        self._scores: dict[Recording, Score] = {}

    def _fit(self, config: ClassifierConfig, graded: bool) -> Scorer | None:
        features = self.pool.features
        rows = np.array([features.rows[each] for each in self.examples])
        if graded:
            return RidgeScorer(self.pool.linear_kernels, rows, self.labels, config.degree_penalty)
        if config.kind == "ridge":
            return RidgeScorer(self.pool.kernels, rows, self.labels, config.ridge_penalty)
        # scikit-learn takes a second to import, which a command that fits no SVM should not pay.
        from .svm import SvmScorer

        # Every fold needs a yes and a no.
        groups = features.groups[rows]
        folds = min(config.svm_folds, len(set(groups[self.labels])), len(set(groups[~self.labels])))
        return SvmScorer(features, rows, self.labels, folds, config.svm_penalty) if folds > 1 else None

    @cached_property
    def held_out(self) -> Scores:
        return self._scorer.hold_out()

    @cached_property
    def held_apart(self) -> Scores:
        return self._scorer.hold_apart()

    def score(self, recording: Recording) -> Score:
        if recording not in self._scores:
            self.score_ahead([recording])
        return self._scores[recording]

    def score_ahead(self, recordings: Sequence[Recording]) -> None:
        """Scores many recordings at once, which is far quicker than one by one."""
        if recordings:
            values, kinship = self._scorer.score(recordings)
            self._scores.update(zip(recordings, map(Score, values.tolist(), kinship.tolist()), strict=True))

    def confusion(self, pseudocount: float) -> np.ndarray:
        """The paper's Θ: the held-out P(said | truth), indexed [truth, said] with no before yes."""
        said = self.held_out.values > 0
        counts = np.bincount(2 * self.labels + said, minlength=4).reshape(2, 2) + pseudocount
        return counts / counts.sum(axis=1, keepdims=True)


class _Guess:
    """Gives every recording the same score, while there are too few examples for anything better."""

    def __init__(self, value: float, examples: int) -> None:
        self._value, self._examples = value, examples

    def hold_out(self) -> Scores:
        return Scores.plain(np.full(self._examples, self._value))

    hold_apart = hold_out

    def score(self, recordings: Sequence[Recording]) -> Scores:
        return Scores.plain(np.full(len(recordings), self._value))


class Pool:
    """The recordings of one action, with what the classifiers of all words can share."""

    def __init__(self, recordings: Sequence[Recording], config: ClassifierConfig) -> None:
        self.recordings, self._config = recordings, config

    @cached_property
    def features(self) -> Features:
        return Features(self.recordings, by_object=self._config.hold_out == "object")

    @cached_property
    def kernels(self) -> Kernels:
        return Kernels(self.features, self._config.kernel_width, linear=False)

    @cached_property
    def linear_kernels(self) -> Kernels:
        return Kernels(self.features, self._config.kernel_width, linear=True)


class Classifiers:
    """Fits each classifier when it is first needed, and again only if what it learns from has changed."""

    def __init__(self, experience: Experience, config: ClassifierConfig) -> None:
        self.experience = experience
        self._config = config
        self._pools: dict[str, Pool] = {}
        self._fitted: dict[tuple[str, str, bool], Classifier] = {}
        self._current: set[tuple[str, str, bool]] = set()

    def retrained(self, experience: Experience) -> "Classifiers":
        classifiers = Classifiers(experience, self._config)
        classifiers._fitted = dict(self._fitted)
        pools = self._pools.items()
        classifiers._pools = {name: pool for name, pool in pools if pool.recordings == experience.recordings(name)}
        return classifiers

    def of(self, action: str, attribute: str, graded: bool = False) -> Classifier:
        key = action, attribute, graded
        if key not in self._current:
            examples, pool = self.experience.examples(action, attribute), self._pool(action)
            fitted = self._fitted.get(key)
            if fitted is None or fitted.pool is not pool or fitted.examples != examples:
                self._fitted[key] = Classifier(examples, self._config, graded, pool)
            self._current.add(key)
        return self._fitted[key]

    def _pool(self, action: str) -> Pool:
        if action not in self._pools:
            self._pools[action] = Pool(self.experience.recordings(action), self._config)
        return self._pools[action]
