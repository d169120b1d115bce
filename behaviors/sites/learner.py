"""Leaves that refit the site's learner, and that consult it as it was last refitted."""

from collections.abc import Callable
from itertools import filterfalse
from typing import Any, TypeVar

from py_trees.common import Status

from ...learning.history import Purpose
from ...learning.locations.learner import Decision, Learner, NothingToTouch, Percept
from ...learning.site import Site
from ...robots.jobs import Job, Reason, RobotFault, Routine, completion
from .context import ACTION, CAPTURE, DECISION, PERCEPT, SITE, VISIT, SiteContext, SiteJobLeaf

T = TypeVar("T")


class LearnerLeaf(SiteJobLeaf[T]):
    """Puts one question to the site's learner, on the executor."""

    def consult(self, question: Callable[[Learner[Any]], T]) -> Job[T]:
        learner = self.context.learner(self.read(SITE))

        def ask() -> T:
            try:
                return question(learner)
            except NothingToTouch as error:
                raise RobotFault(str(error), Reason.NOT_IN_VIEW) from error

        return self.context.executor.submit(ask)


class Retrain(SiteJobLeaf[list[str]]):
    """Refits the site's learner to its history, and notes which actions have converged."""

    title = "Retrain"
    reads = (SITE,)

    def start(self) -> Job[list[str]]:
        return Routine(retrain(self.context, self.read(SITE)))

    def finish(self, result: list[str]) -> Status:
        return self.succeed(f"converged: {', '.join(result) or 'neither action'}")


async def retrain(context: SiteContext, site: Site) -> list[str]:
    """Returns the actions that have converged."""
    learner, history = context.learner(site), context.store.history(site.name)
    converged = await completion(context.executor.submit(learner.converged_on, history))
    context.store.note_converged(site.name, converged)
    return converged


class ExtractFeatures(LearnerLeaf[Percept]):
    """Has the learner describe the view, or register it to earlier ones."""

    title = "Extract features"
    reads = (SITE, VISIT, CAPTURE)
    writes = (PERCEPT,)

    def start(self) -> Job[Percept]:
        capture, visit = self.read(CAPTURE), self.read(VISIT)
        return self.consult(lambda learner: learner.extract(capture.id, visit.id, capture.view))


class QuerySvm(LearnerLeaf[Decision]):
    """Asks the learner where to run the action or, for `Purpose.INVERSE`, its inverse."""

    title = "Query SVM"
    reads = (SITE, ACTION, PERCEPT)
    writes = (DECISION,)

    def __init__(self, purpose: Purpose, name: str | None = None) -> None:
        super().__init__(name)
        self.purpose = purpose

    def start(self) -> Job[Decision]:
        action, percept = self.read(ACTION), self.read(PERCEPT)
        if self.purpose == Purpose.INVERSE:
            action = self.history().inverse(action)
        return self.consult(lambda learner: learner.decide(percept, action, self.purpose))


class IsSeeded(LearnerLeaf[list[str]]):
    """Succeeds once the learner has enough trials of both actions to start practising."""

    title = "Both actions seeded?"
    reads = (SITE,)

    def start(self) -> Job[list[str]]:
        return self.consult(lambda learner: list(filterfalse(learner.is_seeded, learner.history.actions)))

    def finish(self, result: list[str]) -> Status:
        return self.fail(f"not yet: {', '.join(result)}") if result else self.succeed()
