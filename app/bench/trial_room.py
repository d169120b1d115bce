"""One room of the location benchmark: the real trees teach and practise, and the simulator's truth scores them."""

import tempfile
from dataclasses import dataclass, field
from functools import partial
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
from ...robots.sim.houses import FAR_END, generate_house
from ...robots.sim.robot import SimRobot
from ...trees.execution import execution_tree
from ...trees.runner import run_tree
from ..display.summary import summarise
from ..rigs.sim import SimRig
from ..session import Session
from .referee import Referee

SKILLS = ("toggle", "rocker", "drawer")
_RECOVERY_TRIALS = 10
_HOUSE_LOCALISATION, _ALREADY_EVERY = 0.06, 4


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
    false_successes: int = 0
    """Evaluations that ended in success with anything in a wrong state."""
    labels: int = 0
    wrong_labels: int = 0
    """Of those that practice left in use."""
    asked: bool = False
    """Whether the robot asked which part was meant."""
    failures: list[str] = field(default_factory=list)
    """What the robot said when teaching, practice or an evaluation failed."""
    left_disturbed: int = 0
    """How many neighbours practice left in another state than it found them."""
    recovery_trials: int | None = None
    """In the scene `replaced`: the trials until the first success, or 0 if ten were not enough."""


def run_room(setup: Setup, seed: int, config: Config) -> list[ActionResult]:
    rng, room, skills, simulator = np.random.default_rng([seed, 4]), rooms.generate_room(seed), SKILLS, config.simulator
    if setup.scene == "adjacent":
        room, skills = rooms.with_adjacent_switches(room, rng), SKILLS[:2]
    elif setup.scene == "house":
        lost = {"localisation": max(simulator.errors.localisation, _HOUSE_LOCALISATION)}
        room = generate_house(seed)
        simulator = simulator.model_copy(update={"errors": simulator.errors.model_copy(update=lost)})
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        robot = SimRobot(room, simulator, seed, config.pr2.side)
        bench = _Bench(setup, SimRig(robot, seed, simulator.errors.hint, workspace), config)
        results = [result for skill in skills for result in bench.train(skill)]
        changed_rooms = _changed_rooms(setup.scene, room, rng)
        for index, changed in enumerate(changed_rooms):
            bench.robot.refit(changed)
            if setup.scene == "replaced":
                for result in results:
                    result.recovery_trials = bench.try_action(result, _RECOVERY_TRIALS, keep=True)
            for result in results:
                for number in range(index, setup.evaluations, len(changed_rooms)):
                    is_already = setup.scene == "house" and number % _ALREADY_EVERY == _ALREADY_EVERY - 1
                    result.tries.append(bench.try_action(result, 2, is_already))
    return results


def _changed_rooms(scene: str, room: Room, rng: np.random.Generator) -> list[Room]:
    """The rooms among which the evaluations are shared."""
    if scene == "relit":
        return [rooms.relit(room, brightness) for brightness in (0.5, 2.0)]
    return [rooms.moved(room, rng) if scene == "moved" else rooms.replaced(room, rng) if scene == "replaced" else room]


class _Bench:
    def __init__(self, setup: Setup, rig: SimRig, config: Config) -> None:
        self.robot, self._rig, self._rng = rig.robot, rig, np.random.default_rng([rig.seed, 5])
        self._referee = Referee(rig.robot)
        self._session = Session(rig, rig.workspace, config, setup.learner, partial(run_tree, visitors=[self._referee]))
        for skill in self._session.context.skills.values() if setup.label_noise else ():
            self._flip_verdicts(skill, setup.label_noise)

    def train(self, skill: str) -> list[ActionResult]:
        session, before = self._session, self.robot.world.states()
        if (outcome := session.teach(skill, skill)).succeeded:
            outcome = session.practise([skill])
        results = [ActionResult(self._rig.seed, skill, action) for action in session.context.skills[skill].actions]
        first, states = results[0], self.robot.world.states()
        first.left_disturbed = sum(name != skill and state != before[name] for name, state in states.items())
        first.asked = skill in self._rig.asked_about
        first.failures += [] if outcome.succeeded else [outcome.reason]
        learned = {row["action"]: row for row in summarise(session.store) if row["site"] == skill}
        for result in filter(lambda result: result.action in learned, results):
            row, labels = learned[result.action], session.store.history(skill).labels(result.action)
            result.trials, result.robot_minutes, result.converged = (
                row["trials"],
                row["robot_minutes"],
                row["converged"],
            )
            result.labels, result.wrong_labels = len(labels), sum(map(self._referee.is_wrong, labels))
        return results

    def try_action(self, result: ActionResult, limit: int, is_already: bool = False, keep: bool = False) -> int:
        """From a random pose: the try that worked, or 0. If all is as asked, the right try is to do nothing."""
        robot, store, site, action = self.robot, self._session.store, result.skill, result.action
        if site not in store.names():
            return 0
        history = store.history(site)
        self._arrange(site, action if is_already else history.inverse(action))
        robot.place(self._random_pose())
        robot.charge, wanted = 1.0, self._referee.truth(site) | {site: action}
        budgets = self._session.context.config.robot.budgets.model_copy(update={"attempts": limit})
        outcome = self._session.run(execution_tree(site, action, budgets))
        tries = [trial for trial in store.history(site).trials[len(history.trials) :] if not trial.is_undoing]
        if not keep:
            store.forget_visits(site, after=history.visits[-1].id)
        is_right = self._referee.truth(site) == wanted
        result.false_successes += outcome.succeeded and not is_right
        result.failures += [] if outcome.succeeded else [outcome.reason]
        if not (outcome.succeeded and is_right) or len(tries) > limit or (is_already and tries):
            return 0
        # A try that also moved a neighbour is no clean first try, even though that was put back.
        return max(1, len(tries)) if all(map(self._referee.was_clean, tries)) else min(len(tries) + 1, limit)

    def _arrange(self, site: str, state: str) -> None:
        """Everything else is as the room began, but somebody may have used the other end of a two-way switch."""
        world = self.robot.world
        for name, mechanism in world.mechanisms.items():
            world.set_state(name, mechanism.initial)
        if site + FAR_END in world.mechanisms and self._rng.random() < 0.5:
            world.flip(site + FAR_END)
        if self._referee.truth(site)[site] != state:
            world.flip(site)

    def _random_pose(self) -> Pose2D:
        while True:
            x, y = self._rng.uniform(0, self.robot.world.room.size).tolist()
            if self.robot.floor_map().clearance((x, y))[0] > 0.7:
                return Pose2D(x, y, self._rng.uniform(-np.pi, np.pi))

    def _flip_verdicts(self, skill: Skill[Any, Any, Any], share: float) -> None:
        judge = skill.judge

        def noisy(attempt: Attempt[Any, Any], after: Any, history: History) -> Verdict:
            verdict = judge(attempt, after, history)
            if self._rng.random() >= share:
                return verdict
            return Verdict(not verdict.success, state=None if verdict.success else attempt.trial.action)

        skill.judge = noisy
