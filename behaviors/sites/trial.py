"""Leaves that run an action and judge it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from py_trees.common import Status

from ...learning.history import Purpose, Trial, Verdict
from ...learning.locations.learner import Decision
from ...learning.store.sites import SiteStore
from ...robots.jobs import Job, RobotFault, Routine
from ..skills.hand import Hand
from ..skills.skill import Attempt
from .context import ATTEMPT, DECISION, PERCEPT, SIGHTING, SITE, STANCE, VERDICT, SiteJobLeaf, SiteLeaf


@contextmanager
def _noting_faults(store: SiteStore, trial: Trial) -> Iterator[None]:
    try:
        yield
    except RobotFault as fault:
        store.note_fault(trial, fault.reason)
        raise


class RunBehavior(SiteJobLeaf[Attempt[Any, Any]]):
    """Commits the trial's intent, then makes the skill's motion. It refuses any point outside the touch volume."""

    title = "Run behavior"
    reads = (SITE, STANCE, PERCEPT, SIGHTING, DECISION)
    writes = (ATTEMPT,)

    def start(self) -> Job[Attempt[Any, Any]]:
        self.feedback_message = str(self.read(DECISION))
        return Routine(self._attempt())

    def finish(self, result: Attempt[Any, Any]) -> Status:
        self.write(ATTEMPT, result)
        return self.succeed(str(result.felt))

    async def _attempt(self) -> Attempt[Any, Any]:
        context, site, stance, decision = self.context, self.read(SITE), self.read(STANCE), self.read(DECISION)
        robot, skill = context.robot, context.skills[site.skill]
        volume = site.volume.pinned(self.read(PERCEPT).sideways)
        if decision.point is None or not volume.allows(decision.point):
            raise RobotFault("refused: the point is outside the touch volume, or in a keep-out")
        undoing = decision.purpose == Purpose.UNDO
        before = self.read(ATTEMPT).before if undoing else await skill.observe(robot, stance)
        point = skill.aim(decision.action, decision.point, before)
        trial = context.store.begin_trial(
            self.read(SIGHTING), decision.action, decision.purpose, decision.point, robot.now()
        )
        hand = Hand(robot, stance, volume, context.config.robot.arm, skill.config)
        with _noting_faults(context.store, trial):
            return Attempt(trial, before, await skill.perform(hand, decision.action, point))


class DetectSuccess(SiteJobLeaf[Verdict]):
    """Succeeds once it has a verdict, whichever that is."""

    title = "Detect success"
    reads = (SITE, STANCE, ATTEMPT)
    writes = (VERDICT,)

    def start(self) -> Job[Verdict]:
        return Routine(self._judge())

    def finish(self, result: Verdict) -> Status:
        return self.publish(VERDICT, result)

    async def _judge(self) -> Verdict:
        attempt = self.read(ATTEMPT)
        with _noting_faults(self.context.store, attempt.trial):
            return await self._observe(attempt)

    async def _observe(self, attempt: Attempt[Any, Any]) -> Verdict:
        site = self.read(SITE)
        skill = self.context.skills[site.skill]
        after = await skill.observe(self.context.robot, self.read(STANCE))
        history = self.context.store.history(site.name)
        if attempt.trial.purpose != Purpose.UNDO:
            return skill.judge(attempt, after, history)
        if skill.is_undone(attempt, after, history):
            return Verdict(False, "the neighbour is back")
        return Verdict(False, "the neighbour is not back yet", neighbour=self.read(VERDICT).neighbour)


class AimAtNeighbour(SiteLeaf):
    """Chooses where to undo what the last trial did to a neighbouring mechanism."""

    title = "Aim at neighbour"
    reads = (SITE, PERCEPT, VERDICT)
    writes = (DECISION,)

    def update(self) -> Status:
        site, percept = self.read(SITE), self.read(PERCEPT)
        history = self.context.store.history(site.name)
        disturbing = history.in_visit(percept.visit)[-1]
        tries = sum(trial.id > disturbing.id for trial in history.trials)
        outwards = math.copysign(1, disturbing.point[1] - (percept.sideways or 0.0))
        point = site.volume.drawn_in(self.context.skills[site.skill].undo(disturbing, tries, outwards))
        action = history.inverse(self.read(VERDICT).neighbour or disturbing.action)
        decision = Decision(percept.view_id, action, Purpose.UNDO, point, "putting a neighbour back")
        return self.publish(DECISION, decision)
