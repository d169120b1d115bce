"""The leaves that keep the queue of tasks."""

from collections.abc import Sequence

from py_trees.common import Status

from ...learning.attributes.inquiry import Task
from ..common.leaf import OpeningLeaf
from .context import TASK, TASKS, Exploration, ExplorationLeaf, Tasks


class QueueTasks(ExplorationLeaf, OpeningLeaf[Exploration]):
    """Queues the given tasks."""

    title = "Queue tasks"
    writes = (TASKS,)

    def __init__(self, tasks: Sequence[Task]) -> None:
        super().__init__()
        self._tasks = Tasks(tasks)

    def update(self) -> Status:
        return self.publish(TASKS, self._tasks)


class NoTasksLeft(ExplorationLeaf):
    """Succeeds once the queue is empty."""

    title = "No tasks left?"
    reads = (TASKS,)

    def update(self) -> Status:
        return self.fail(str(tasks)) if (tasks := self.read(TASKS)) else self.succeed("none")


class TakeTask(ExplorationLeaf):
    """Takes up the first task, which stays in the queue until it is done."""

    title = "Take task"
    reads = (TASKS,)
    writes = (TASK,)

    def update(self) -> Status:
        return self.publish(TASK, tasks[0]) if (tasks := self.read(TASKS)) else self.fail("there is no task")


class IsOnlyAsked(ExplorationLeaf):
    """Succeeds if the task is a question that gets no feedback."""

    title = "Only a question?"
    reads = (TASK,)

    def update(self) -> Status:
        return self.fail("it is a lesson") if self.read(TASK).learning else self.succeed()
