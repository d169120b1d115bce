"""Leaves that choose what to work on next."""

from typing import Any

from py_trees.common import Status

from ...learning.locations.learner import Learner
from .context import ACTION, SIGHTING, SITE, VISIT, SiteLeaf
from .learner import BothActionsLeaf


class BeginVisit(SiteLeaf):
    """Opens a visit to a named site, to teach it or to perform one of its actions."""

    title = "Begin visit"
    writes = (SITE, ACTION, VISIT)

    def __init__(self, site: str, action: str | None = None) -> None:
        super().__init__()
        self._site, self._action = site, action

    def update(self) -> Status:
        store = self.context.store
        site = store.site(self._site)
        self.write(SITE, site)
        self.write(ACTION, self._action or self.context.skills[site.skill].actions[0])
        self.write(VISIT, store.begin_visit(site.name, None, self.context.robot.now()))
        return self.succeed(str(site))


class ChooseAction(SiteLeaf):
    """Picks the action that the mechanism's state allows."""

    title = "Choose action"
    reads = (SITE, SIGHTING)
    writes = (ACTION,)

    def update(self) -> Status:
        history, sighting = self.context.store.history(self.read(SITE).name), self.read(SIGHTING)
        action = history.next_action(sighting.state, sighting.visit) or history.actions[0]
        return self.publish(ACTION, action)


class IsSeeded(BothActionsLeaf):
    """Succeeds once the learner has enough trials of both actions to start practising."""

    title = "Both actions seeded?"

    def holds(self, learner: Learner[Any], action: str) -> bool:
        return learner.is_seeded(action)


class PlanVisit(SiteLeaf):
    """Opens a visit from a practice pose that has not converged, for the action that needs no reset if it can."""

    title = "Plan visit"
    reads = (SITE,)
    writes = (ACTION, VISIT)
    announces = True

    def update(self) -> Status:
        store, site = self.context.store, self.read(SITE)
        learner, state = self.context.learner(site), store.state(site.name)
        options = [
            (action, poses[0])
            for action in sorted(learner.history.actions, key=lambda action: action == state)
            if (poses := learner.unfinished_poses(action))
        ]
        if not options:
            return self.fail(f"{site.name} has converged")
        action, pose = options[0]
        self.write(ACTION, action)
        self.write(VISIT, store.begin_visit(site.name, pose, self.context.robot.now()))
        return self.succeed(f"{site.name} {action}, from practice pose {pose + 1}")
