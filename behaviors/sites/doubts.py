"""Leaves that tell a miss from a dead lamp, a jam or somebody else's doing."""

from typing import Any

from py_trees.common import Status

from ...learning.history import Purpose, Review
from ...learning.locations.learner import Decision, Learner
from ...learning.locations.proven import proven_point
from ...robots.jobs import Job, Reason, RobotFault
from .context import DECISION, PERCEPT, SIGHTING, SITE, SiteJobLeaf, SiteLeaf
from .learner import consult


class IsAsLeft(SiteLeaf):
    """Fails if the mechanism changed without the robot. The verdict that the view disputes is then no label."""

    title = "As it was left?"
    reads = (SITE, SIGHTING)

    def update(self) -> Status:
        if self.context.store.history(self.read(SITE).name).is_as_left():
            return self.succeed()
        return self.fail(f"it is now as `{self.read(SIGHTING).state}` leaves it", Reason.INTERFERENCE)


class MissesAreChance(SiteLeaf):
    """Fails once there have been more misses in a row than the site's rate of success explains."""

    title = "Misses only chance?"
    reads = (SITE,)

    def update(self) -> Status:
        history = self.context.store.history(self.read(SITE).name)
        if history.misses_are_chance():
            return self.succeed()
        return self.fail(f"{len(history.unconfirmed)} in a row", Reason.RUN_OF_MISSES)


class SeedsLeft(SiteLeaf):
    """Fails once teaching has missed as often in a row as its budget allows, over however many visits."""

    title = "Seed trials left?"
    reads = (SITE,)

    def update(self) -> Status:
        misses = len(self.context.store.history(self.read(SITE).name).unconfirmed)
        if misses < self.context.config.robot.budgets.seed_trials:
            return self.succeed()
        return self.fail(f"{misses} misses in a row", Reason.NO_EFFECT)


class AimAtProvenPoint(SiteJobLeaf[Decision]):
    """Chooses a point at which an action has worked: first the action that the state allows, then each in turn."""

    title = "Aim at proven point"
    reads = (SITE, PERCEPT, SIGHTING)
    writes = (DECISION,)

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

        return consult(self.context, self.read(SITE), aim)

    def finish(self, result: Decision) -> Status:
        return self.publish(DECISION, result)


class SetLabelsAside(SiteLeaf):
    """Takes the misses since the last confirmed change out of use. Unseen, the mechanism may have moved meanwhile."""

    title = "Set labels aside"
    reads = (SITE,)

    def update(self) -> Status:
        store, site = self.context.store, self.read(SITE).name
        doubtful = store.history(site).unconfirmed
        self.announces = bool(doubtful)
        if doubtful:
            store.review({trial.id: Review.SET_ASIDE for trial in doubtful})
            store.forget_state(site)
        return self.succeed(f"{site}: misses set aside, since no change has confirmed them: {len(doubtful)}")
