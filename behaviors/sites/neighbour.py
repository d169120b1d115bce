"""Leaves that put back a neighbouring mechanism, which a trial has moved by mistake."""

import math

from py_trees.common import Status

from ...learning.history import Purpose
from ...learning.locations.learner import Decision
from ...robots.jobs import Reason
from .context import DECISION, PERCEPT, SITE, VISIT, SiteLeaf


class NeighboursUndisturbed(SiteLeaf):
    """Fails if the visit's latest verdict says that another mechanism was moved."""

    title = "Neighbours undisturbed?"
    reads = (SITE, VISIT)

    def update(self) -> Status:
        state = self.history().moved_neighbour(self.read(VISIT).id)
        return self.fail(f"one is as `{state}` leaves it") if state else self.succeed()


class AimAtNeighbour(SiteLeaf):
    """Chooses where to undo what the last trial did to a neighbour. It declines if none was moved."""

    title = "Aim at a moved neighbour"
    reads = (SITE, PERCEPT)
    writes = (DECISION,)

    def update(self) -> Status:
        site, percept, history = self.read(SITE), self.read(PERCEPT), self.history()
        if (state := history.moved_neighbour(percept.visit)) is None:
            return self.fail("none was moved")
        if (tries := history.streak(percept.visit, Purpose.UNDO)) == self.budgets.undo_trials:
            return self.fail(
                f"a neighbour of {site.name} was moved by mistake, and is left so: {tries} tries did not put it back",
                Reason.NEIGHBOUR_MOVED,
            )
        disturbing = history.in_visit(percept.visit)[-1]
        outwards = math.copysign(1, disturbing.point[1] - (percept.sideways or 0.0))
        point = site.volume.drawn_in(self.context.skills[site.skill].undo(disturbing, tries, outwards))
        decision = Decision(percept.view_id, history.inverse(state), Purpose.UNDO, point, "putting a neighbour back")
        return self.publish(DECISION, decision)
