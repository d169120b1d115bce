"""Nguyen and Kemp's learner: an SVM on appearance for each action, trained by Schohn and Cohn's queries."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from ...perception.features import Descriptor, sample_candidates
from ...perception.geometry import as_point
from ...perception.view import View
from ..history import History, Purpose, Trial
from .learner import Decision, Learner, NothingToTouch, Percept, Problem
from .svm import SuccessSvm, density_mode

_INVERSE_QUERIES = 4
"""After this many misses in a row an inverse stops asking, and tries its best point every other time."""


@dataclass(frozen=True, eq=False)
class PaperPercept(Percept):
    features: dict[object, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)
    """Candidates and their features, under all that they depend on: each action has its own sample and basis."""


class PaperLearner(Learner[PaperPercept]):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._classifiers: dict[str, tuple[object, SuccessSvm]] = {}
        self._descriptors: dict[tuple[str, int], Descriptor] = {}
        self._features: dict[tuple[Descriptor, int], np.ndarray] = {}

    def retrain(self, history: History) -> None:
        super().retrain(history)
        for action in history.actions:
            labels = history.labels(action)
            key = tuple((label.trial.id, label.success) for label in labels)
            if not self.is_seeded(action):
                self._classifiers.pop(action, None)
            elif key != self._classifiers.get(action, (None,))[0]:
                self._classifiers[action] = key, SuccessSvm(*self._examples(action), self.config.gamma)

    def is_seeded(self, action: str) -> bool:
        return {label.success for label in self.history.labels(action)} == {True, False}

    def _examples(self, action: str) -> tuple[np.ndarray, np.ndarray]:
        """The features and verdicts of the action's labelled trials."""
        labels = self.history.labels(action)
        features = np.array([self._describe(label.trial) for label in labels])
        return features, np.array([label.success for label in labels])

    def extract(self, view_id: int, visit: int, view: View) -> PaperPercept:
        percept = PaperPercept(view_id, visit, view)
        due = self.history.actions
        for last in self.history.in_visit(visit)[-1:]:
            due = (self.history.inverse(last.action) if last.worked else last.action,)
        with suppress(NothingToTouch):
            described = [self._features_for(percept, action)[0] for action in due if action in self._classifiers]
            return replace(percept, note=f"features of {sum(map(len, described))} points")
        return percept

    def _features_for(self, percept: PaperPercept, action: str) -> tuple[np.ndarray, np.ndarray]:
        """`extract` has found them, unless the view then disputed a verdict, or showed that the other action is due."""
        descriptor, mean = self._descriptor(action), self.tried_points(action, True).mean(axis=0)
        if (key := (descriptor, *mean)) not in percept.features:
            candidates = self._sample(percept, action, mean)
            percept.features[key] = candidates, descriptor.describe(percept.view.picture, candidates)
        return percept.features[key]

    def decide(self, percept: PaperPercept, action: str, purpose: Purpose) -> Decision:
        if purpose == Purpose.SEED or action not in self._classifiers:
            return self.seed(percept, action, purpose)
        _, classifier = self._classifiers[action]
        successes, failures = self.tried_points(action, True), self.tried_points(action, False)
        candidates, features = self._features_for(percept, action)
        scores = classifier.score(features)
        query = self.query(percept, action, scores, classifier) if self._may_ask(percept, action, purpose) else None
        if query is not None:
            point, note = as_point(candidates[query]), f"query, scored {scores[query]:+.2f}"
        elif purpose == Purpose.QUERY:
            point, note = None, "no point is closer to the boundary than the support vectors"
        else:
            _, y, z = best_point(percept.view, candidates, scores)
            point, note = self.nearest_touchable(percept, y, z), f"mode of {np.sum(scores > 0)} predicted successes"
        return Decision(percept.view_id, action, purpose, point, note, candidates, scores, successes, failures)

    def query(self, percept: Percept, action: str, scores: np.ndarray, classifier: SuccessSvm) -> int | None:
        """The candidate closest to the boundary, provided that it is closer than every support vector."""
        closest = int(np.argmin(np.abs(scores)))
        return closest if abs(scores[closest]) < classifier.margin() else None

    def unfinished_poses(self, action: str) -> list[int]:
        settled = {visit.practice_pose for visit in self.history.visits if visit.settled == action}
        return [pose for pose in self.poses_in_turn() if pose not in settled]

    def _may_ask(self, percept: Percept, action: str, purpose: Purpose) -> bool:
        if purpose != Purpose.INVERSE:
            return purpose == Purpose.QUERY
        misses = self.history.misses_in_a_row(percept.visit, action)
        return misses < _INVERSE_QUERIES or misses % 2 == 1

    def _sample(self, percept: Percept, action: str, mean: np.ndarray) -> np.ndarray:
        return sample_candidates(self.touchable(percept), mean, self.config.features, self.rng(percept, action))

    def _descriptor(self, action: str) -> Descriptor:
        """The action's PCA basis, from the first view in which it could have worked."""
        first = self.history.labels(action)[0].trial
        if (action, first.view) not in self._descriptors:
            percept = Percept(first.view, first.visit, self.load_view(first.view))
            points = self._sample(percept, action, np.array(self.site.hint))
            self._descriptors[action, first.view] = Descriptor(percept.view.picture, points, self.config.features)
        return self._descriptors[action, first.view]

    def _describe(self, trial: Trial) -> np.ndarray:
        descriptor = self._descriptor(trial.action)
        if (descriptor, trial.id) not in self._features:
            features = descriptor.describe(self.load_view(trial.view).picture, np.array([trial.point]))
            self._features[descriptor, trial.id] = features[0]
        return self._features[descriptor, trial.id]


def best_point(view: View, candidates: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The mode, in the picture, of the predicted successes; the best score if none is predicted."""
    predicted = candidates[scores > 0] if scores.max() > 0 else candidates[[np.argmax(scores)]]
    return density_mode(view.picture.project(predicted), predicted)
