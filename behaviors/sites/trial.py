"""Leaves that run an action, judge it and record the trial."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from py_trees.common import Status

from ...learning.history import Purpose, Trial, Verdict
from ...learning.store.sites import SiteStore
from ...robots.jobs import Job, RobotFault, Routine
from ..common.node import FAILURE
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
        site, stance, decision = self.read(SITE), self.read(STANCE), self.read(DECISION)
        context = self.context
        robot, skill = context.robot, context.skills[site.skill]
        hand = context.hand(site, stance, self.read(PERCEPT).sideways)
        undoing = decision.purpose == Purpose.UNDO
        if decision.point is None or not (hand.volume.holds if undoing else hand.volume.allows)(decision.point):
            raise RobotFault("refused: the point is outside the touch volume, or in a keep-out")
        before = self.read(ATTEMPT).before if undoing else await skill.before_trial(hand, self.history())
        point = skill.aim(decision.action, decision.point, before)
        trial = context.store.begin_trial(
            self.read(SIGHTING), decision.action, decision.purpose, decision.point, robot.now()
        )
        with _noting_faults(context.store, trial):
            return Attempt(trial, before, await skill.attempt(hand, decision.action, point, before))


class RunInverse(RunBehavior):
    """Runs the opposite action, to put the mechanism back. It declines a decision with any other purpose."""

    title = "Run inverse"

    def update(self) -> Status:
        return super().update() if self.read(DECISION).purpose == Purpose.INVERSE else self.fail("it is not due")


class DetectSuccess(SiteJobLeaf[Verdict]):
    """Succeeds once it has a verdict, whichever that is."""

    title = "Detect success"
    reads = (SITE, STANCE, ATTEMPT)
    writes = (VERDICT,)

    def start(self) -> Job[Verdict]:
        return Routine(self._judge())

    async def _judge(self) -> Verdict:
        attempt = self.read(ATTEMPT)
        with _noting_faults(self.context.store, attempt.trial):
            return await self._observe(attempt)

    async def _observe(self, attempt: Attempt[Any, Any]) -> Verdict:
        site, history = self.read(SITE), self.history()
        skill = self.context.skills[site.skill]
        after = await skill.after_trial(self.context.hand(site, self.read(STANCE)), attempt, history)
        if not attempt.trial.is_undoing:
            return skill.judge(attempt, after, history)
        if skill.is_undone(attempt, after, history):
            return Verdict(False, "the neighbour is back")
        return Verdict(False, "the neighbour is not back yet", neighbour=self.read(VERDICT).neighbour)


class RecordTrial(SiteLeaf):
    """Commits the verdict, and the state in which it leaves the mechanism. A trial ends any run of failures."""

    title = "Record trial"
    reads = (SITE, SIGHTING, ATTEMPT, VERDICT)
    writes = (FAILURE,)
    announces = True

    def update(self) -> Status:
        verdict = self.read(VERDICT)
        trial = self.read(ATTEMPT).trial.judged(verdict)
        state = verdict.state or self.read(SIGHTING).state
        self.context.store.finish_trial(trial, verdict, state, self.context.robot.now())
        self.write(FAILURE, None)
        return self.succeed(f"{self.read(SITE).name} {trial.action}, trial {trial.id} ({trial.purpose}): {verdict}")
