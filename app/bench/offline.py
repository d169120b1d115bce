"""Ticks the real trees on recorded views of one mechanism. Only the leaves that need a moving robot are replaced."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, cast

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite

from ...behaviors.common.leaf import InlineExecutor, Leaf
from ...behaviors.sites.context import CAPTURE, STANCE, Capture, SiteContext, SiteLeaf
from ...behaviors.skills.hand import Hand, Stance
from ...behaviors.skills.skill import Attempt, Skill
from ...learning.history import History, Verdict
from ...learning.locations.registry import learner_type
from ...learning.site import Site, TouchVolume
from ...learning.store.sites import SiteStore
from ...learning.store.workspace import Workspace
from ...learning.survey import PRACTICE_POSES
from ...perception.geometry import Point, Pose2D
from ...perception.view import View
from ...robot_config.config import Config, config_with
from ...robot_config.files import overlay
from ...robot_config.skills import ActionConfig, SkillConfig
from ...robots.protocol import Robot
from ...trees.control.recovery import SenseAgain
from ...trees.execution import execution_tree
from ...trees.practice import practice_tree
from ...trees.runner import run_tree
from ...trees.teach import teach_tree

_ACTIONS = "touch", "touch again"
_SITE, _NOWHERE = "recorded", Pose2D(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Recorded:
    view: View
    works: Callable[[Point], bool]
    """The verdict on a point of the view."""


class _RecordedMechanism(Skill[SkillConfig, None, bool]):
    """Like a push button: a touch that the recording accepts leads to the other state."""

    uses = ()
    visits: Iterator[Recorded]
    present: Recorded
    state = _ACTIONS[1]

    async def observe(self, robot: Robot, stance: Stance) -> None:
        return None

    async def perform(self, hand: Hand, action: str, point: Point) -> bool:
        return self.present.works(point)

    def judge(self, attempt: Attempt[None, bool], after: None, history: History) -> Verdict:
        if not attempt.felt or attempt.trial.action == self.state:
            return Verdict(False)
        self.state = attempt.trial.action
        return Verdict(True, state=self.state)

    def read_state(self, view: View, visit: int, history: History, last_known: str | None) -> str:
        return self.state


class _StandIn(SiteLeaf):
    """Writes what the leaf that it replaces would have: arriving takes the next recording, and looking shows it."""

    def __init__(self, leaf: Leaf[Any], mechanism: _RecordedMechanism) -> None:
        super().__init__(leaf.name)
        self.writes, self._mechanism = leaf.writes, mechanism

    def update(self) -> Status:
        if STANCE in self.writes:
            self._mechanism.present = next(self._mechanism.visits)
            self.write(STANCE, Stance(_NOWHERE, 0.0))
        if CAPTURE in self.writes:
            number = self.context.store.next_view_id()
            self.write(CAPTURE, Capture(number, self.context.store.views.save(number, self._mechanism.present.view)))
        return self.succeed()


def learn_and_try(
    learner: str, config: Config, skill: SkillConfig, taught: Recorded, others: Iterable[Recorded], test: Recorded
) -> tuple[float, bool]:
    """The trials that an action took, and whether the first try on `test` worked. The hint is `taught`'s origin."""
    mechanism = _RecordedMechanism(skill)
    volume, poses = TouchVolume((0.0, 0.0, 0.0), skill.touch_radius), (_NOWHERE,) * PRACTICE_POSES
    clock = cast(Robot, SimpleNamespace(now=lambda: 0.0))
    with TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        store = SiteStore(workspace)
        store.add_site(Site(_SITE, _SITE, _NOWHERE, 0.0, _NOWHERE, poses, volume, config.robot.laser_error), _ACTIONS)
        context = SiteContext(clock, config, store, {_SITE: mechanism}, learner_type(learner), InlineExecutor())

        def run(root: Behaviour, visits: Iterable[Recorded]) -> int:
            mechanism.visits = cycle(visits)
            for leaf in [node for node in root.iterate() if isinstance(node, Leaf) and node.uses]:
                _replace(leaf, _StandIn(leaf, mechanism))
            run_tree(root, context, wait=lambda: None)
            return len(store.history(_SITE).trials)

        run(teach_tree(_SITE, _SITE), [taught])
        trials = run(practice_tree([_SITE]), others)
        once = config.robot.budgets.model_copy(update={"attempts": 1})
        run(execution_tree(_SITE, store.history(_SITE).inverse(mechanism.state), once), [test])
        return trials / len(_ACTIONS), any(trial.worked for trial in store.history(_SITE).trials[trials:][:1])


def _replace(leaf: Behaviour, stand_in: Behaviour) -> None:
    node = leaf.parent if isinstance(leaf.parent, SenseAgain) else leaf
    cast(Composite, node.parent).replace_child(node, stand_in)


def recorded_skill(config: Config, radius: float, expected_size: tuple[float, float]) -> SkillConfig:
    action = ActionConfig(expected_size=expected_size)
    changes = {"actions": dict.fromkeys(_ACTIONS, action), "touch_radius": radius, "one_motion": False}
    return config.skills.rocker.model_copy(update=changes)


def with_registration(config: Config, **changes: object) -> Config:
    """Recordings are placed less exactly than a robot's views, so registration must search more widely."""
    return config_with(overlay(config.model_dump(), {"learning": {"registration": changes}}), "the benchmark")


def score(results: Sequence[tuple[float, bool]]) -> dict[str, float]:
    trials, worked = zip(*results, strict=True)
    return {"trials": fmean(trials), "evaluations": len(worked), "first_try": fmean(worked)}
