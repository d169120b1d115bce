"""What the benchmark compares the learners with."""

from functools import lru_cache

import numpy as np

from ...perception.registration import Face, Placement, Reference, register
from ...perception.view import View
from ..history import Purpose, Trial
from .learner import Decision, Learner, Percept, Problem
from .paper import PaperLearner
from .svm import SuccessSvm


class BlindLearner(Learner[Percept]):
    """Repeats the first success at its place on the map, with no vision and no practice."""

    def extract(self, view_id: int, visit: int, view: View) -> Percept:
        return Percept(view_id, visit, view)

    def decide(self, percept: Percept, action: str, purpose: Purpose) -> Decision:
        first = self.first_success(action)
        if first is None:
            return self.seed(percept, action, purpose)
        y, z = self.place(percept, first).to_view(first.point[1:])
        return Decision(percept.view_id, action, purpose, self.nearest_touchable(percept, y, z), "the first success")

    def unfinished_poses(self, action: str) -> list[int]:
        return [] if self.is_seeded(action) else self.poses_in_turn()

    def first_success(self, action: str) -> Trial | None:
        return next((label.trial for label in self.history.labels(action) if label.success), None)

    def place(self, percept: Percept, first: Trial) -> Placement:
        """Takes back what the trees have done to centre the two views."""
        return Placement(y=self.load_view(first.view).drift - percept.view.drift)


class TemplateLearner(BlindLearner):
    """Registers each view to the taught ones, as well as `anchored` does, and repeats the first success."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        radius = self.site.volume.radius
        self._reference = lru_cache(2)(lambda view_id: Reference(Face(self.load_view(view_id), radius), Placement()))

    def place(self, percept: Percept, first: Trial) -> Placement:
        if percept.view.parts and self.load_view(first.view).parts:
            return Placement()
        # Teaching takes one visit, so the views of both first successes share a frame.
        taught = [trial for action in self.history.actions if (trial := self.first_success(action))]
        references = [self._reference(trial.view) for trial in taught if trial.visit == first.visit]
        return register(references, Face(percept.view, self.site.volume.radius), self.config.registration).placement


class RandomLearner(PaperLearner):
    """The paper's classifier with random queries. They never empty the margin, so it stops after a fixed number."""

    def query(self, percept: Percept, action: str, scores: np.ndarray, classifier: SuccessSvm) -> int | None:
        return int(self.rng(percept, action).integers(len(scores))) if self.unfinished_poses(action) else None

    def unfinished_poses(self, action: str) -> list[int]:
        tried = sum(trial.action == action for trial in self.history.trials)
        return self.poses_in_turn() if tried < self.config.random_trials else []
