"""Leaves that keep the agenda of one practice: which sites are left, and what may still be spent on them."""

from collections.abc import Sequence
from typing import Any

from py_trees.common import Status

from ...learning.locations.learner import Learner
from ...learning.site import Site
from ...robots.jobs import Job, Reason, Routine, completion
from .context import AGENDA, FAILURE, SITE, Agenda, SiteJobLeaf, SiteLeaf
from .learner import BothActionsLeaf, consult, converged_actions


class BeginPractice(SiteLeaf):
    """Starts the budgets, and gives sites that were set aside another chance."""

    title = "Begin practice"
    writes = (AGENDA,)

    def __init__(self, sites: Sequence[str]) -> None:
        super().__init__()
        self._sites = tuple(sites)

    def update(self) -> Status:
        context, store = self.context, self.context.store
        for site in filter(store.why_set_aside, self._sites):
            store.set_aside(site, None)
        deadline = context.robot.now() + 3600 * context.config.robot.budgets.practice_hours
        self.write(AGENDA, Agenda(self._sites, deadline, store.last_visit_id()))
        return self.succeed(", ".join(self._sites))


class HaveConverged(SiteJobLeaf[Site | None]):
    """Strikes converged sites off the agenda, and succeeds once it is empty. Otherwise it names the next site."""

    title = "Every site converged?"
    reads = (AGENDA,)
    writes = (AGENDA, SITE)

    def start(self) -> Job[Site | None]:
        return Routine(self._first_unfinished())

    def finish(self, result: Site | None) -> Status:
        if result is None:
            return self.succeed()
        self.write(SITE, result)
        return self.fail(f"{result.name} has not")

    async def _first_unfinished(self) -> Site | None:
        context, store = self.context, self.context.store
        for site in map(store.site, self.read(AGENDA).sites):
            converged = await completion(consult(context, site, converged_actions))
            store.note_converged(site.name, converged)
            if len(converged) < len(context.skills[site.skill].actions):
                return site
            self.write(AGENDA, self.read(AGENDA).without(site.name))
        return None


class HasConverged(BothActionsLeaf):
    """Asked before each visit, since the site may have converged in one that a fault cut short."""

    title = "Site converged?"

    def holds(self, learner: Learner[Any], action: str) -> bool:
        return not learner.unfinished_poses(action)


class WithinBudget(SiteLeaf):
    """Whether this practice has time left, and trials and visits for the site."""

    title = "Within budget?"
    reads = (AGENDA, SITE)

    def update(self) -> Status:
        agenda, budgets = self.read(AGENDA), self.context.config.robot.budgets
        history = self.context.store.history(self.read(SITE).name)
        if self.context.robot.now() >= agenda.deadline:
            return self.fail(f"the {budgets.practice_hours:g} hours are over", Reason.BUDGET_SPENT)
        if sum(trial.visit > agenda.earlier_visit for trial in history.trials) >= budgets.trials_per_site:
            return self.fail(f"{budgets.trials_per_site} trials were not enough", Reason.BUDGET_SPENT)
        if sum(visit.id > agenda.earlier_visit for visit in history.visits) > budgets.visits_per_site:
            return self.fail(f"{budgets.visits_per_site} visits were not enough", Reason.BUDGET_SPENT)
        return self.succeed()


class SetSiteAside(SiteLeaf):
    """Strikes the site off the agenda and stores why, so that practice goes on with the others."""

    title = "Set site aside"
    reads = (AGENDA, SITE, FAILURE)
    writes = (AGENDA,)
    announces = True

    def update(self) -> Status:
        site, failure = self.read(SITE).name, self.read(FAILURE)
        self.context.store.set_aside(site, str(failure))
        self.write(AGENDA, self.read(AGENDA).without(site))
        return self.succeed(f"{site} is set aside. {failure}")


class NoneSetAside(SiteLeaf):
    """Fails a practice that gave up on any of its sites."""

    title = "No site set aside?"

    def __init__(self, sites: Sequence[str]) -> None:
        super().__init__()
        self._sites = sites

    def update(self) -> Status:
        aside = [f"{site} at {why}" for site in self._sites if (why := self.context.store.why_set_aside(site))]
        return self.fail("; ".join(aside)) if aside else self.succeed()
