"""What every learner offers the trees, and the seeding that they share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ...perception.geometry import Point
from ...perception.view import View
from ...robot_config.learning import LearningConfig
from ...robot_config.skills import SkillConfig
from ..history import History, Purpose
from ..site import Site

_APART, _LEAST_SPREAD = 1.2, 0.01


class NothingToTouch(Exception):
    """A view shows no surface inside the touch volume."""


@dataclass(frozen=True, eq=False)
class Percept:
    """What a learner made of one view. A learner may subclass it to carry more from `extract` to `decide`."""

    view_id: int
    visit: int
    view: View
    state: str | None = None
    """The mechanism's state, if its look leaves no doubt."""
    sideways: float | None = None
    """How far left of its expected place the mechanism is, if the view is registered."""
    note: str = ""

    def __str__(self) -> str:
        return self.note or f"{len(self.view.cloud)} points"


@dataclass(frozen=True, eq=False)
class Decision:
    """Points are in the frame of the view."""

    view_id: int
    action: str
    purpose: Purpose
    point: Point | None
    """None if the learner has nothing more to ask of this view."""
    note: str
    candidates: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    scores: np.ndarray = field(default_factory=lambda: np.empty(0))
    """One for each candidate; above zero predicts success."""
    successes: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    failures: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    """The action's past trials, where the learner believes them to lie in this view."""

    def __str__(self) -> str:
        where = f" at y {self.point[1] * 1000:+.0f}, z {self.point[2] * 1000:+.0f} mm" if self.point else ""
        return f"{self.action}{where}: {self.note}"


class Problem(NamedTuple):
    """All that a learner is given."""

    site: Site
    skill: SkillConfig
    config: LearningConfig
    load_view: Callable[[int], View]
    memo: Callable[[int, str, Callable[[], Any]], Any] = lambda view, question, work: work()
    """Answers a question about a stored view by `work`, or from an earlier command's answer: see `ViewFiles.memo`."""


P = TypeVar("P", bound=Percept)


class Learner(ABC, Generic[P]):
    """Learns both actions of one site. Its answers depend only on the history and the views, so they replay."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.site, self.skill, self.config = problem.site, problem.skill, problem.config
        self.load_view = problem.load_view
        first, second = self.skill.actions
        self.history = History((first, second))

    def retrain(self, history: History) -> None:
        """Refits from the whole history, which may have lost trials as well as gained them."""
        self.history = history

    @abstractmethod
    def extract(self, view_id: int, visit: int, view: View) -> P: ...

    @abstractmethod
    def decide(self, percept: P, action: str, purpose: Purpose) -> Decision:
        """Where to act. Only for `Purpose.QUERY` may the answer be nowhere."""

    @abstractmethod
    def unfinished_poses(self, action: str) -> list[int]:
        """The practice poses from which the action has yet to converge, the one to visit next first."""

    def converged_on(self, history: History) -> list[str]:
        """Refits, unless it has this very history already, and names the actions that have converged."""
        if history is not self.history:
            self.retrain(history)
        return [action for action in history.actions if not self.unfinished_poses(action)]

    def is_seeded(self, action: str) -> bool:
        """Whether teaching has given the learner enough to start practising."""
        return any(label.success for label in self.history.labels(action))

    def poses_in_turn(self) -> list[int]:
        """Every practice pose, the least visited first."""
        visited = [visit.practice_pose for visit in self.history.visits]
        return sorted(range(len(self.site.practice_poses)), key=visited.count)

    def tried_points(self, action: str, success: bool) -> np.ndarray:
        labels = self.history.labels(action)
        return np.array([label.trial.point for label in labels if label.success == success]).reshape(-1, 3)

    def touchable(self, percept: Percept) -> np.ndarray:
        """The view's points at which an action may be tried."""
        points = percept.view.touchable
        points = points[self.site.volume.pinned(percept.sideways).allows(points)]
        if len(points) == 0:
            raise NothingToTouch("the cloud has no point inside the touch volume and clear of the keep-outs")
        return points

    def nearest_touchable(self, percept: Percept, y: float, z: float) -> Point:
        """The surface at (y, z) if it may be touched, and otherwise the nearest that may."""
        point = percept.view.lift(y, z)
        if self.site.volume.pinned(percept.sideways).allows(point):
            return point
        points = self.touchable(percept)
        x, y, z = points[np.argmin(np.hypot(points[:, 1] - y, points[:, 2] - z))].tolist()
        return x, y, z

    def guesses(self, action: str, undone_at: ArrayLike | None = None) -> np.ndarray:
        """Rows of (y, z), all as likely: where the action may work, given only where its inverse has."""
        own, other = self.skill.actions[action], self.skill.actions[self.history.inverse(action)]
        if own.first_guess is None and self.skill.one_motion:
            # The two actions' places cannot overlap. They most likely lie to either side of the part's middle.
            apart = _APART * own.expected_size[1]
            if undone_at is None:
                return np.array([(0.0, -apart), (0.0, apart)])
            y, z = np.asarray(undone_at).tolist()
            return np.array([(y, z + way * math.copysign(1.7 * apart, z)) for way in (-1, -1, -1, 1)])
        start = np.subtract(undone_at, (0.0, other.first_guess or 0.0)) if undone_at is not None else np.zeros(2)
        return np.array([start + np.array([0.0, own.first_guess or 0.0])])

    def seed(self, percept: Percept, action: str, purpose: Purpose) -> Decision:
        """The paper's initialisation: random points around a first guess, further out as they keep failing."""
        successes, failures = self.tried_points(action, True), self.tried_points(action, False)
        undone = self.tried_points(self.history.inverse(action), True)
        rng = self.rng(percept, action)
        guesses = self.guesses(action, undone[:, 1:].mean(axis=0) if len(undone) else None)
        centre = guesses[rng.integers(len(guesses))]
        spread = np.maximum(self.site.hint_spread, _LEAST_SPREAD) + 0.002 * len(failures)
        if len(successes) and len(failures):
            # The action runs only so that its inverse can, and so keeps to what has worked.
            centre, spread = successes[:, 1:].mean(axis=0), 0.003 * self.history.misses_in_a_row(percept.visit, action)
        elif len(successes):
            # Only a failure is missing. A near one teaches most, but on a large drawer there may be none.
            reach = float(np.clip(len(successes) / 12, 1 / 3, 1))
            centre, spread = successes[:, 1:].mean(axis=0), reach * self.site.volume.radius
        y, z = rng.normal(centre, spread)
        point = self.nearest_touchable(percept, y, z)
        return Decision(percept.view_id, action, purpose, point, "seeding", successes=successes, failures=failures)

    def rng(self, percept: Percept, action: str) -> np.random.Generator:
        """A generator that is the same whenever this decision is made again."""
        return np.random.default_rng(
            [percept.view_id, self.history.actions.index(action), int(percept.view.cloud.size)]
        )
