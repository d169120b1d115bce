"""Leaves that consult the learner, and that keep it up to date."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from py_trees.common import Status

from ...learning.history import Purpose
from ...learning.locations.learner import Decision, Learner, NothingToTouch
from ...learning.site import Site
from ...robots.jobs import Job, Reason, RobotFault
from .context import ACTION, ATTEMPT, DECISION, PERCEPT, SIGHTING, SITE, VERDICT, SiteContext, SiteJobLeaf, SiteLeaf

T = TypeVar("T")


def consult(context: SiteContext, site: Site, question: Callable[[Learner[Any]], T]) -> Job[T]:
    """Asks the site's learner on the executor, after bringing it up to date: even a view can dispute a verdict."""
    learner, history = context.learner(site), context.store.history(site.name)

    def ask() -> T:
        if learner.history is not history:
            learner.retrain(history)
        try:
            return question(learner)
        except NothingToTouch as error:
            raise RobotFault(str(error), Reason.NOT_IN_VIEW) from error

    return context.executor.submit(ask)


class BothActionsLeaf(SiteJobLeaf[list[str]]):
    """Asks the learner one question of each action, and succeeds if it holds for both."""

    reads = (SITE,)

    @abstractmethod
    def holds(self, learner: Learner[Any], action: str) -> bool: ...

    def start(self) -> Job[list[str]]:
        def lacking(learner: Learner[Any]) -> list[str]:
            return [action for action in learner.history.actions if not self.holds(learner, action)]

        return consult(self.context, self.read(SITE), lacking)

    def finish(self, result: list[str]) -> Status:
        return self.fail(f"not yet: {', '.join(result)}") if result else self.succeed()


class QuerySvm(SiteJobLeaf[Decision]):
    """Asks the learner where to run the action or, for `Purpose.INVERSE`, its inverse."""

    title = "Query SVM"
    reads = (SITE, ACTION, PERCEPT)
    writes = (DECISION,)

    def __init__(self, purpose: Purpose) -> None:
        super().__init__()
        self.purpose = purpose

    def start(self) -> Job[Decision]:
        action, percept = self.read(ACTION), self.read(PERCEPT)

        def decide(learner: Learner[Any]) -> Decision:
            asked = learner.history.inverse(action) if self.purpose == Purpose.INVERSE else action
            return learner.decide(percept, asked, self.purpose)

        return consult(self.context, self.read(SITE), decide)

    def finish(self, result: Decision) -> Status:
        return self.publish(DECISION, result)


class NothingToAsk(SiteLeaf):
    """Succeeds if the learner proposed no trial. If it had none at first sight, the practice pose has converged."""

    title = "Nothing to ask?"
    reads = (SITE, SIGHTING, DECISION)

    def update(self) -> Status:
        store, visit, decision = self.context.store, self.read(SIGHTING).visit, self.read(DECISION)
        if decision.point is not None:
            return self.fail("the learner proposes a trial")
        if all(trial.purpose != Purpose.QUERY for trial in store.history(self.read(SITE).name).in_visit(visit)):
            store.settle(visit, decision.action)
        return self.succeed(decision.note)


class RecordTrial(SiteLeaf):
    """Commits the verdict, and the state in which it leaves the mechanism."""

    title = "Record trial"
    reads = (SITE, SIGHTING, ATTEMPT, VERDICT)
    announces = True

    def update(self) -> Status:
        trial, verdict = self.read(ATTEMPT).trial, self.read(VERDICT)
        state = verdict.state or self.read(SIGHTING).state
        self.context.store.finish_trial(trial, verdict, state, self.context.robot.now())
        return self.succeed(f"{self.read(SITE).name} {trial.action}, trial {trial.id} ({trial.purpose}): {verdict}")


class Retrain(SiteJobLeaf[list[str]]):
    """Refits the site's learner, and notes which actions have converged."""

    title = "Retrain"
    reads = (SITE,)

    def start(self) -> Job[list[str]]:
        return consult(self.context, self.read(SITE), converged_actions)

    def finish(self, result: list[str]) -> Status:
        self.context.store.note_converged(self.read(SITE).name, result)
        return self.succeed(f"converged: {', '.join(result) or 'neither action'}")


def converged_actions(learner: Learner[Any]) -> list[str]:
    return [action for action in learner.history.actions if not learner.unfinished_poses(action)]
