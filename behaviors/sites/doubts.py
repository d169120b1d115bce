"""Leaves that tell a miss from a dead lamp, a jam or somebody else's doing."""

from typing import Any

from py_trees.common import Status

from ...learning.history import Purpose, Review
from ...learning.locations.learner import Decision, Learner
from ...learning.locations.proven import proven_point
from ...robots.jobs import Job, Reason, RobotFault
from ..common.node import FAILURE
from .context import DECISION, PERCEPT, SIGHTING, SITE, SiteLeaf
from .learner import LearnerLeaf


class IsAsLeft(SiteLeaf):
    """Fails if the mechanism changed without the robot. The verdict that the view disputes is then no label."""

    title = "As it was left?"
    reads = (SITE, SIGHTING)

    def update(self) -> Status:
        if self.history().is_as_left():
            return self.succeed()
        return self.fail(f"it is now as `{self.read(SIGHTING).state}` leaves it", Reason.INTERFERENCE)


class AimAtProvenPoint(LearnerLeaf[Decision]):
    """After more misses in a row than chance explains, chooses a point at which an action has worked, each in turn.

    If those fail too, the points were not at fault. The check opens a visit, or comes before its last attempt.
    """

    title = "Aim at a proven point, if in doubt"
    reads = (SITE, PERCEPT, SIGHTING)
    writes = (DECISION,)

    def __init__(self, before_last_attempt: bool = False) -> None:
        super().__init__()
        self._before_last_attempt = before_last_attempt

    def update(self) -> Status:
        history, visit = self.history(), self.read(PERCEPT).visit
        checks, misses = history.count(visit, Purpose.CHECK), f"{len(history.unconfirmed)} misses in a row"
        other_trials = len(history.in_visit(visit)) - checks
        if history.misses_are_chance():
            return self.fail("the misses are only chance")
        # The check may find that the action had nothing to do, by undoing it. So one attempt is kept for afterwards.
        if self._before_last_attempt and other_trials != self.budgets.attempts - 1:
            return self.fail("not at this attempt")
        if not self._before_last_attempt and other_trials:
            return self.fail(misses, Reason.RUN_OF_MISSES)
        if checks >= self.budgets.check_trials:
            return self.fail(
                f"{self.read(SITE).name} gave {misses}, {checks} of them where it used to work", Reason.NO_EFFECT
            )
        return super().update()

    def start(self) -> Job[Decision]:
        percept, state = self.read(PERCEPT), self.read(SIGHTING).state

        def aim(learner: Learner[Any]) -> Decision:
            history = learner.history
            checked = [trial.action for trial in history.in_visit(percept.visit) if trial.purpose == Purpose.CHECK]
            action = history.inverse(checked[-1] if checked else state or history.actions[1])
            point = proven_point(learner.problem, history, percept, action, again=action in checked)
            if point is None:
                raise RobotFault("the mechanism no longer looks as it did when it worked", Reason.NO_EFFECT)
            point = learner.nearest_touchable(percept, *point[1:])
            return Decision(percept.view_id, action, Purpose.CHECK, point, "checking a proven point")

        return self.consult(aim)


class SetLabelsAside(SiteLeaf):
    """Takes the misses since the last confirmed change out of use. Unseen, the mechanism may have moved meanwhile."""

    title = "Set labels aside"
    reads = (FAILURE,)
    peeks = (SITE,)

    def __init__(self, only_after: Reason | None = None) -> None:
        super().__init__()
        self._only_after = only_after

    def update(self) -> Status:
        store, site = self.context.store, self.peek(SITE)
        if self._only_after not in (None, self.read(FAILURE).reason) or not (site and site.name in store.names()):
            return self.fail("no miss is in doubt")
        doubtful = self.history().unconfirmed
        self.announces = bool(doubtful)
        if doubtful:
            store.review({trial.id: Review.SET_ASIDE for trial in doubtful})
            store.forget_state(site.name)
        return self.succeed(f"{site.name}: misses set aside, since no change has confirmed them: {len(doubtful)}")
