"""One room of the location benchmark: the real trees teach and practise, and the simulator's truth scores them."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...behaviors.skills.skill import Attempt, Skill
from ...learning.history import History, Verdict
from ...learning.store.workspace import Workspace
from ...perception.geometry import Pose2D
from ...robot_config.config import Config
from ...robot_config.room import Room
from ...robots.sim import rooms
from ...robots.sim.robot import SimRobot
from ...trees.execution import execution_tree
from ..display.summary import summarise
from ..rigs.sim import SimRig
from ..session import Session

SKILLS = ("toggle", "rocker", "drawer")
_RECOVERY_TRIALS = 10
_ADJACENT_HINT_ERROR = 0.005


@dataclass(frozen=True)
class Setup:
    learner: str
    scene: str = "standard"
    label_noise: float = 0.0
    evaluations: int = 20


@dataclass
class ActionResult:
    seed: int
    skill: str
    action: str
    trials: int = 0
    robot_minutes: float = 0.0
    converged: bool = False
    tries: list[int] = field(default_factory=list)
    """For each evaluation, the try that worked: 1 or 2, or 0 for neither."""
    left_disturbed: int = 0
    """How many neighbours practice left in another state than it found them."""
    recovery_trials: int | None = None
    """In the scene `replaced`: the trials until the first success, or 0 if ten were not enough."""


def run_room(setup: Setup, seed: int, config: Config) -> list[ActionResult]:
    rng = np.random.default_rng([seed, 4])
    room, hint_error, skills = rooms.generate_room(seed), config.simulator.errors.hint, SKILLS
    if setup.scene == "adjacent":
        room, hint_error, skills = rooms.with_adjacent_switches(room, rng), _ADJACENT_HINT_ERROR, SKILLS[:2]
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        bench = _Bench(
            setup, SimRig(SimRobot(room, config.simulator, seed, config.pr2.side), seed, hint_error, workspace), config
        )
        results = [result for skill in skills for result in bench.train(skill)]
        taught = [result for result in results if result.skill in bench.session.store.names()]
        changed_rooms = _changed_rooms(setup.scene, room, rng)
        for index, changed in enumerate(changed_rooms):
            bench.robot.refit(changed)
            if setup.scene == "replaced":
                for result in taught:
                    result.recovery_trials = bench.try_action(result.skill, result.action, _RECOVERY_TRIALS, keep=True)
            for result in results:
                for _ in range(index, setup.evaluations, len(changed_rooms)):
                    result.tries.append(bench.try_action(result.skill, result.action, 2) if result in taught else 0)
    return results


def _changed_rooms(scene: str, room: Room, rng: np.random.Generator) -> list[Room]:
    """The rooms among which the evaluations are shared."""
    if scene == "relit":
        return [rooms.relit(room, brightness) for brightness in (0.5, 2.0)]
    return [rooms.moved(room, rng) if scene == "moved" else rooms.replaced(room, rng) if scene == "replaced" else room]


class _Bench:
    def __init__(self, setup: Setup, rig: SimRig, config: Config) -> None:
        self.robot, self._seed, self._rng = rig.robot, rig.seed, np.random.default_rng([rig.seed, 5])
        self.session = Session(rig, rig.workspace, config, setup.learner)
        self._truths: list[dict[str, str | None]] = []
        """The true states at each verdict."""
        for skill in self.session.context.skills.values():
            self._watch_verdicts(skill, setup.label_noise)

    def train(self, skill: str) -> list[ActionResult]:
        before = self.robot.world.states()
        if self.session.teach(skill, skill).succeeded:
            self.session.practise([skill])
        disturbed = sum(name != skill and state != before[name] for name, state in self.robot.world.states().items())
        learned = {row["action"]: row for row in summarise(self.session.store) if row["site"] == skill}
        results = [ActionResult(self._seed, skill, action) for action in self.session.context.skills[skill].actions]
        results[0].left_disturbed = disturbed
        for result in results:
            if row := learned.get(result.action):
                result.trials, result.robot_minutes, result.converged = (
                    row["trials"],
                    row["robot_minutes"],
                    row["converged"],
                )
        return results

    def try_action(self, site: str, action: str, limit: int, keep: bool = False) -> int:
        """From a random pose, with the mechanism in the opposite state: the try that worked, or 0."""
        robot, context = self.robot, self.session.context
        history = context.store.history(site)
        for name, mechanism in robot.world.mechanisms.items():
            robot.world.set_state(name, history.inverse(action) if name == site else mechanism.initial)
        wanted = robot.world.states() | {site: action}
        robot.place(self._random_pose())
        robot.charge, self._truths = 1.0, []
        budgets = context.config.robot.budgets.model_copy(update={"attempts": limit})
        self.session.run(execution_tree(site, action, budgets))
        if not keep:
            context.store.forget_visits(site, after=history.visits[-1].id)
        return next((number for number, states in enumerate(self._truths[:limit], 1) if states == wanted), 0)

    def _random_pose(self) -> Pose2D:
        while True:
            x, y = self._rng.uniform(0, self.robot.world.room.size).tolist()
            if self.robot.floor_map().clearance((x, y))[0] > 0.7:
                return Pose2D(x, y, self._rng.uniform(-np.pi, np.pi))

    def _watch_verdicts(self, skill: Skill[Any, Any, Any], label_noise: float) -> None:
        """Notes the truth whenever the skill judges a trial, and flips the given share of its verdicts."""
        judge = skill.judge

        def watched(attempt: Attempt[Any, Any], after: Any, history: History) -> Verdict:
            self._truths.append(self.robot.world.states())
            verdict = judge(attempt, after, history)
            if self._rng.random() >= label_noise:
                return verdict
            return replace(
                verdict, success=not verdict.success, state=None if verdict.success else attempt.trial.action
            )

        skill.judge = watched
