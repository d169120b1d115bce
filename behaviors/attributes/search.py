"""The leaves that find which of several objects fits. Any tasks in the queue are lessons, and go first."""

from dataclasses import replace

from py_trees.common import Status

from ...learning.attributes.inquiry import Inquiry, Ranking
from ...learning.attributes.search import Search
from ...learning.attributes.seeker import Seeker
from ...robots.jobs import Job
from ..common.leaf import OpeningLeaf
from .context import (
    ANSWER,
    INQUIRY,
    RANKING,
    SEARCH,
    TASK,
    TASKS,
    Exploration,
    ExplorationJobLeaf,
    ExplorationLeaf,
    Tasks,
)
from .identification import report


class BeginSearch(ExplorationLeaf, OpeningLeaf[Exploration]):
    """Takes up the given search, with no lesson before it."""

    title = "Begin search"
    writes = (TASKS, SEARCH)

    def __init__(self, search: Search) -> None:
        super().__init__()
        self._search = search

    def update(self) -> Status:
        self.write(TASKS, Tasks())
        return self.publish(SEARCH, self._search)


class IsSearchOver(ExplorationLeaf):
    """Succeeds once the search has its finding."""

    title = "Search over?"
    reads = (SEARCH,)

    def update(self) -> Status:
        return self.succeed(str(finding)) if (finding := self.read(SEARCH).finding) else self.fail("not yet")


class ChooseObject(ExplorationJobLeaf[Inquiry]):
    """Takes up the next lesson or, with none left, the object that is most worth examining."""

    title = "Choose object"
    reads = (TASKS, SEARCH)
    writes = (TASK, INQUIRY, SEARCH)

    def start(self) -> Job[Inquiry]:
        agent, search = self.context.agent, self.read(SEARCH)
        if tasks := self.read(TASKS):
            return self.context.executor.submit(agent.begin, tasks[0])
        return self.context.executor.submit(lambda: Seeker(agent, search).choose())

    def finish(self, result: Inquiry) -> Status:
        search = self.read(SEARCH)
        if search.started is None and not result.task.learning:
            self.write(SEARCH, replace(search, started=self.context.explorer.now()))
        self.write(INQUIRY, result)
        return self.publish(TASK, result.task)


class PlanAcrossObjects(ExplorationJobLeaf[Ranking]):
    """Values each action on this object against putting it down, for another or for good. A lesson is planned alone."""

    title = "Plan across the objects"
    reads = (INQUIRY, SEARCH)
    writes = (RANKING,)

    def start(self) -> Job[Ranking]:
        agent, inquiry, search = self.context.agent, self.read(INQUIRY), self.read(SEARCH)
        if inquiry.task.learning:
            return self.context.executor.submit(agent.decide, inquiry)
        return self.context.executor.submit(lambda: Seeker(agent, search).decide(inquiry))


class WeighObjects(ExplorationJobLeaf[Search]):
    """Takes in what this object showed, and gives the finding if no more is worth doing. A lesson is reported."""

    title = "Weigh the objects"
    reads = (TASKS, INQUIRY, SEARCH)
    writes = (TASKS, ANSWER, SEARCH)

    def update(self) -> Status:
        return report(self) if self.read(INQUIRY).task.learning else super().update()

    def start(self) -> Job[Search]:
        agent, inquiry, search = self.context.agent, self.read(INQUIRY), self.read(SEARCH)
        now = self.context.explorer.now()
        return self.context.executor.submit(lambda: Seeker(agent, search).weigh(inquiry, now))

    def finish(self, result: Search) -> Status:
        self.announces = result.finding is not None
        self.context.reported.append(result.visits[-1])
        if result.finding:
            self.context.answers.append(result.finding)
            self.context.searches.append(result)
        return self.publish(SEARCH, result)
