"""Leaves that keep the agenda of one practice: which sites are left, and what may still be spent on them."""

from collections.abc import Sequence

from py_trees.common import Status

from ...robots.jobs import Job, Reason, Routine
from ..common.leaf import OpeningLeaf
from ..common.node import FAILURE, Failure
from .context import AGENDA, SITE, Agenda, SiteContext, SiteJobLeaf, SiteLeaf
from .learner import retrain
from .survey import skill_taught_in_tree


class BeginPractice(SiteLeaf, OpeningLeaf[SiteContext]):
    """Starts the budgets, and gives sites that were set aside another chance."""

    title = "Begin practice"
    writes = (AGENDA,)

    def __init__(self, sites: Sequence[str]) -> None:
        super().__init__()
        self._sites = tuple(sites)

    def check(self, context: SiteContext) -> None:
        super().check(context)
        for site in self._sites:
            if not skill_taught_in_tree(self, site):
                context.check_site(site)

    def update(self) -> Status:
        store = self.context.store
        for site in self._sites:
            store.set_aside(site, None)
        deadline = self.context.robot.now() + 3600 * self.budgets.practice_hours
        return self.publish(AGENDA, Agenda(self._sites, deadline, store.last_visit_id()))


class ReviewAgenda(SiteJobLeaf[None]):
    """Refits the learner of each site on the agenda, and strikes it off, until it meets one that has not converged."""

    title = "Retrain, and strike off converged sites"
    reads = (AGENDA,)
    writes = (AGENDA, SITE)

    def start(self) -> Job[None]:
        return Routine(self._review())

    async def _review(self) -> None:
        for site in map(self.context.store.site, self.read(AGENDA).sites):
            converged = await retrain(self.context, site)
            if len(converged) < len(self.context.skills[site.skill].actions):
                self.write(SITE, site)
                return
            self.write(AGENDA, self.read(AGENDA).without(site.name))


class IsAgendaEmpty(SiteLeaf):
    """Succeeds once no site is left to practise."""

    title = "Agenda empty?"
    reads = (AGENDA,)

    def update(self) -> Status:
        agenda = self.read(AGENDA)
        return self.fail(f"next is {agenda.sites[0]}") if agenda.sites else self.succeed()


class WithinBudget(SiteLeaf):
    """Whether this practice has time left, and trials and visits for the site."""

    title = "Within budget?"
    reads = (AGENDA, SITE)

    def update(self) -> Status:
        agenda, budgets, history = self.read(AGENDA), self.budgets, self.history()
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
    writes = (AGENDA, FAILURE)
    announces = True

    def update(self) -> Status:
        site, failure = self.read(SITE).name, self.read(FAILURE)
        self.context.store.set_aside(site, str(failure))
        self.write(AGENDA, self.read(AGENDA).without(site))
        self.write(FAILURE, None)
        return self.succeed(f"{site} is set aside. {failure}")


class NoneSetAside(SiteLeaf):
    """Fails a practice that gave up on any of its sites."""

    title = "No site set aside?"

    def __init__(self, sites: Sequence[str]) -> None:
        super().__init__()
        self._sites = sites

    def update(self) -> Status:
        aside = [f"{site}: {why}" for site in self._sites if (why := self.context.store.why_set_aside(site))]
        return self.fail("; ".join(aside)) if aside else self.succeed()

    def failure(self) -> Failure:
        return Failure("Practice gave up", self.feedback_message)
