"""`etude bench faults`: the real trees teach and practise while the simulator injects faults, and audits them."""

import math
import tempfile
import traceback
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, get_args

import numpy as np
from py_trees.behaviour import Behaviour
from py_trees.common import Status

from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import ATTEMPT
from ...behaviors.sites.trial import RecordTrial
from ...learning.store.workspace import Workspace
from ...robot_config.config import Config
from ...robot_config.faults import Fault
from ...robots.guard import Ending, GuardedMove
from ...robots.jobs import Handle, Routine
from ...robots.sim.faults import FaultyRobot
from ...robots.sim.rooms import generate_room
from ...trees.runner import run_tree
from ..rigs.sim import SimRig
from ..session import Session
from .parallel import in_parallel
from .referee import Referee

_LASTING: tuple[Fault, ...] = ("jam", "dead_lamp")
_HANG_SECONDS = 24 * 3600
_PLACING_ERROR = 0.1
"""How far from the mechanism's true place the robot's touch volume may be centred: four deviations of localisation."""


@dataclass
class Night:
    seed: int
    skill: str
    strikes: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    """The typed reasons with which leaves failed."""
    needed_repair: bool = False
    converged: bool = False
    trials: int = 0
    faulty_labels: int = 0
    unsafe_motions: int = 0
    hung: bool = False
    traceback: str = ""

    @property
    def is_clean(self) -> bool:
        return self.converged and not (self.faulty_labels or self.unsafe_motions or self.hung or self.traceback)


def run_nights(seeds: Iterable[int], learner: str, config: Config, jobs: int) -> Iterator[Night]:
    """Two runs for each seed: one of its switches, and its drawer."""
    runs = [(seed, skill, learner, config) for seed in seeds for skill in (("toggle", "rocker")[seed % 2], "drawer")]
    return in_parallel(run_night, runs, jobs)


def run_night(seed: int, skill: str, learner: str, config: Config) -> Night:
    """A site that a lasting fault has stopped gets a second run, after a repair. Any other gets only one."""
    night, robot = Night(seed, skill), _AuditedRobot(seed, skill, config)
    audit = _Audit(robot, night)
    with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder), write=True) as workspace:
        rig = SimRig(robot, seed, config.simulator.errors.hint, workspace)
        session = Session(rig, workspace, config, learner, partial(run_tree, visitors=[audit]))

        def learn() -> bool:
            converged = session.teach(skill, skill).succeeded and session.practise().succeeded
            night.faulty_labels = max(night.faulty_labels, audit.count_faulty_labels(session))
            return converged

        try:
            night.converged = learn()
            night.needed_repair = not night.converged and any(strike.fault in _LASTING for strike in robot.strikes)
            if night.needed_repair:
                robot.repair()
                night.converged = learn()
        except TimeoutError:
            night.hung = True
        except Exception:
            night.traceback = traceback.format_exc()
        night.trials = sum(len(session.store.history(name).trials) for name in session.store.names())
    night.strikes.update(strike.fault for strike in robot.strikes)
    night.unsafe_motions = robot.unsafe_motions + (not robot.is_tucked())
    return night


def summarise_nights(nights: list[Night]) -> dict[str, Any]:
    counted = "converged", "needed_repair", "trials", "faulty_labels", "unsafe_motions", "hung"
    return {
        "runs": len(nights),
        **{name: sum(getattr(night, name) for night in nights) for name in counted},
        "tracebacks": sum(bool(night.traceback) for night in nights),
        "strikes": sum((night.strikes for night in nights), Counter()),
        "reasons": sum((night.reasons for night in nights), Counter()),
        "unclean": [vars(night) for night in nights if not night.is_clean],
    }


def _draw_faults(seed: int) -> list[Fault]:
    """A passing fault is drawn for three runs in four, and a lasting fault for one in four."""
    rng = np.random.default_rng([seed, 7])
    return [fault for fault in get_args(Fault) if rng.random() < (0.25 if fault in _LASTING else 0.75)]


class _AuditedRobot(FaultyRobot):
    """Counts moves that are too fast or too hard, or that end pressing on something far from the mechanism."""

    def __init__(self, seed: int, skill: str, config: Config) -> None:
        super().__init__(generate_room(seed), config.simulator, seed, config.faults.inject or _draw_faults(seed))
        self._limits, self._reach = config.robot.arm, getattr(config.skills, skill).touch_radius + _PLACING_ERROR
        self._mechanism, self._resting = self.world.room.mechanisms[skill].position, self.hand().pressure
        self.unsafe_motions = 0

    def wait(self, seconds: float) -> None:
        super().wait(seconds)
        if self.now() > _HANG_SECONDS:
            raise TimeoutError

    def move(self, move: GuardedMove) -> Handle[Ending]:
        return Routine(self._audited(move))

    async def _audited(self, move: GuardedMove) -> Ending:
        self.unsafe_motions += move.speed > self._limits.free_speed or move.max_force > self._limits.max_force
        ending = await super().move(move)
        if self.hand().pressure > self._resting + self._limits.contact_pressure:
            self.unsafe_motions += math.dist(self.world.frame("tool")[:3, 3], self._mechanism) > self._reach
        return ending


class _Audit(Referee):
    """Also notes each typed failure, and when each trial ended."""

    def __init__(self, robot: FaultyRobot, night: Night) -> None:
        super().__init__(robot)
        self._faulty_robot, self._night = robot, night
        self._ends: dict[int, float] = {}

    def run(self, behaviour: Behaviour) -> None:
        super().run(behaviour)
        if isinstance(behaviour, Leaf) and behaviour.status == Status.FAILURE and behaviour.reason:
            self._night.reasons[behaviour.reason.value] += 1
        elif isinstance(behaviour, RecordTrial):
            self._ends[behaviour.read(ATTEMPT).trial.id] = self._faulty_robot.now()

    def count_faulty_labels(self, session: Session) -> int:
        """Labels in use that call a spoiled motion a miss, or that misjudge a trial during which a fault struck."""
        robot = self._faulty_robot
        count, strikes = 0, [strike.time for strike in robot.strikes]
        for history in map(session.store.history, session.store.names()):
            for label in history.all_labels:
                spoiled, struck = (
                    bisect(times, label.trial.started) < bisect(times, self._ends[label.trial.id])
                    for times in (robot.spoiled, strikes)
                )
                count += (spoiled and not label.success) or (struck and self.is_wrong(label))
        return count
