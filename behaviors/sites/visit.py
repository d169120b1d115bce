"""Leaves that open and close a visit, and choose the action to work on."""

from py_trees.common import Status

from ...learning.history import Purpose
from ...robot_config.errors import unknown_name
from ...robots.jobs import Job, Routine
from ..common.node import Port
from .context import ACTION, DECISION, GOAL, SIGHTING, SITE, STANCE, VISIT, SiteContext, SiteJobLeaf, SiteLeaf
from .survey import skill_taught_in_tree


class BeginVisit(SiteLeaf):
    """Opens a visit to a named site, to teach it or to perform one of its actions."""

    title = "Begin visit"
    writes = (SITE, GOAL, ACTION, VISIT)

    def __init__(self, site: str | Port[str], action: str | None = None) -> None:
        super().__init__()
        self._site, self._action = site, action
        self.reads = (site,) if isinstance(site, Port) else ()

    def check(self, context: SiteContext) -> None:
        super().check(context)
        if isinstance(self._site, Port):
            return
        if not (skill := skill_taught_in_tree(self, self._site)):
            context.check_site(self._site)
            skill = context.store.site(self._site).skill
        if self._action and self._action not in (actions := context.skills[skill].actions):
            raise unknown_name("action", self._action, actions)

    def update(self) -> Status:
        store = self.context.store
        site = store.site(self.read(self._site) if isinstance(self._site, Port) else self._site)
        self.write(SITE, site)
        for port in (GOAL, ACTION):
            self.write(port, self._action or self.context.skills[site.skill].actions[0])
        self.write(VISIT, store.begin_visit(site.name, None, self.context.robot.now()))
        return self.succeed(str(site))


class ChooseAction(SiteLeaf):
    """Picks the action that the mechanism's state allows."""

    title = "Choose action"
    reads = (SITE, SIGHTING)
    writes = (ACTION,)

    def update(self) -> Status:
        history, sighting = self.history(), self.read(SIGHTING)
        action = history.next_action(sighting.state, sighting.visit) or history.actions[0]
        return self.publish(ACTION, action)


class ChooseWay(SiteJobLeaf[str]):
    """Has the skill say which action brings the goal about. For a switch, that takes a look at the lamp."""

    title = "Which way to the goal"
    reads = (SITE, GOAL, VISIT, STANCE)
    writes = (ACTION,)

    def start(self) -> Job[str]:
        site = self.read(SITE)
        skill, hand = self.context.skills[site.skill], self.context.hand(site, self.read(STANCE))
        return Routine(skill.action_for(self.read(GOAL), hand, self.read(VISIT).id, self.history()))


class PlanVisit(SiteLeaf):
    """Opens a visit from a practice pose that has not converged, for the action that needs no reset if it can."""

    title = "Plan visit"
    reads = (SITE,)
    writes = (ACTION, VISIT)
    announces = True

    def update(self) -> Status:
        store, site = self.context.store, self.read(SITE)
        learner, state = self.context.learner(site), store.state(site.name)
        unfinished = [action for action in learner.history.actions if learner.unfinished_poses(action)]
        action = min(unfinished, key=lambda action: action == state)
        pose = learner.unfinished_poses(action)[0]
        self.write(ACTION, action)
        self.write(VISIT, store.begin_visit(site.name, pose, self.context.robot.now()))
        return self.succeed(f"{site.name} {action}, from practice pose {pose + 1}")


class EndVisit(SiteLeaf):
    """Notes that the practice pose has converged, if the learner had nothing to ask at first sight."""

    title = "End visit"
    reads = (SITE, VISIT, DECISION)

    def update(self) -> Status:
        visit, decision = self.read(VISIT).id, self.read(DECISION)
        if decision.point is None and not self.history().count(visit, Purpose.QUERY):
            self.context.store.settle(visit, decision.action)
        return self.succeed()
