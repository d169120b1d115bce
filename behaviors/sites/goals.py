"""Questions about how the work at a site stands. They change nothing."""

from py_trees.common import Status

from ...learning.history import Purpose
from ...robots.jobs import Reason
from .context import ACTION, DECISION, GOAL, SIGHTING, SITE, VISIT, SiteLeaf


class IsReady(SiteLeaf):
    """Whether the mechanism is in the state from which the action can work. A failing inverse is a fault."""

    title = "Mechanism back?"
    reads = (SITE, ACTION, SIGHTING)

    def update(self) -> Status:
        history, sighting = self.history(), self.read(SIGHTING)
        if history.next_action(sighting.state, sighting.visit) in (None, self.read(ACTION)):
            return self.succeed(str(sighting))
        if (tries := history.streak(sighting.visit, Purpose.INVERSE)) >= self.budgets.inverse_trials:
            return self.fail(f"not after {tries} tries of the inverse", Reason.FAILING_INVERSE)
        return self.fail(str(sighting))


class NothingToAsk(SiteLeaf):
    """Succeeds if the learner proposed no trial, or if the visit has had its share of queries."""

    title = "Nothing to ask?"
    reads = (SITE, VISIT, DECISION)

    def update(self) -> Status:
        decision, asked = self.read(DECISION), self.history().count(self.read(VISIT).id, Purpose.QUERY)
        if decision.point is None:
            return self.succeed(decision.note)
        if decision.purpose == Purpose.QUERY and asked >= self.budgets.queries_per_visit:
            return self.succeed(f"{asked} queries are enough for one visit")
        return self.fail("there is a trial to run")


class HasWorked(SiteLeaf):
    """Whether the visit's latest trial was the action, and succeeded."""

    title = "Worked?"
    reads = (SITE, ACTION, VISIT)

    def has_worked(self) -> bool:
        tried = self.history().in_visit(self.read(VISIT).id)
        return bool(tried and tried[-1].action == self.read(ACTION) and tried[-1].worked)

    def update(self) -> Status:
        return self.succeed() if self.has_worked() else self.fail("not yet")


class IsDone(HasWorked):
    """Whether the action has just worked, or the view shows that it has nothing to do."""

    title = "Done?"
    reads = (SITE, GOAL, ACTION, VISIT, SIGHTING)
    announces = True

    def update(self) -> Status:
        action, sighting = self.read(ACTION), self.read(SIGHTING)
        if sighting.state != action and not self.has_worked():
            return self.fail(str(sighting))
        when = "now" if self.history().in_visit(sighting.visit) else "already"
        return self.succeed(f"{self.read(SITE).name} is {when} as `{self.read(GOAL)}` leaves it")


class AttemptsLeft(SiteLeaf):
    """Fails once the action has been tried as often in this visit as its budget allows."""

    title = "Attempts left?"
    reads = (SITE, VISIT)

    def update(self) -> Status:
        tries = self.history().count(self.read(VISIT).id, Purpose.PERFORM)
        if tries < self.budgets.attempts:
            return self.succeed()
        return self.fail(f"{tries} tries have missed", Reason.BUDGET_SPENT)


class SeedsLeft(SiteLeaf):
    """Fails once teaching has missed as often in a row as its budget allows, over however many visits."""

    title = "Seed trials left?"
    reads = (SITE,)

    def update(self) -> Status:
        site, misses = self.read(SITE), len(self.history().unconfirmed)
        if misses < (self.budgets.seed_misses if site.parts else self.budgets.seed_trials):
            return self.succeed()
        return self.fail(f"{site.name} did not move in {misses} tries as a {site.skill}", Reason.NO_EFFECT)
