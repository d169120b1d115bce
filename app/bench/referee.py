"""Scores a run by the simulator's truth, which the trees never see."""

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.visitors import VisitorBase

from ...behaviors.common.leaf import Leaf
from ...behaviors.sites.context import ATTEMPT, DECISION, SITE
from ...behaviors.sites.trial import RecordTrial
from ...learning.history import Label, Trial
from ...robots.sim.robot import SimRobot

States = dict[str, str | None]


class Referee(VisitorBase):
    """Each site must bear the name of its mechanism."""

    def __init__(self, robot: SimRobot) -> None:
        super().__init__()
        self._robot, self._before = robot, robot.world.states()
        self._changes: dict[int, tuple[bool, bool]] = {}
        """For each judged trial: whether it brought the site's mechanism to its other state, and whether any other."""

    def run(self, behaviour: Behaviour) -> None:
        if not isinstance(behaviour, Leaf) or behaviour.status != Status.SUCCESS:
            return
        if DECISION in behaviour.writes:
            self._before = self._robot.world.states()
        elif isinstance(behaviour, RecordTrial):
            site, after = behaviour.read(SITE).name, self._robot.world.states()
            changed = {name for name, state in after.items() if state != self._before[name]}
            own = site in changed and after[site] is not None
            self._changes[behaviour.read(ATTEMPT).trial.id] = own, bool(changed - {site})

    def truth(self, site: str) -> States:
        """The state of every mechanism. That of the site, if it is a switch, is its lamp's."""
        world = self._robot.world
        states = world.states()
        if states[site] in ("on", "off"):
            states[site] = "on" if world.lit_lamps()[world.room.lamp_of(site)[0]] else "off"
        return states

    def is_wrong(self, label: Label) -> bool:
        return label.success != (self._changes[label.trial.id] == (True, False))

    def was_clean(self, trial: Trial) -> bool:
        """Whether it left every other mechanism alone."""
        return not self._changes.get(trial.id, (False, False))[1]
