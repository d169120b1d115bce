"""The leaves that learn from one task after another."""

from py_trees.common import Status

from ...learning.attributes.lessons import Feedback
from ...robots.jobs import Job
from ..common.node import FAILURE
from .context import ANSWER, INQUIRY, LESSON, TASKS, ExplorationJobLeaf, ExplorationLeaf, Tasks


class TakeFeedback(ExplorationJobLeaf[Feedback]):
    """Asks about the answer, and makes a lesson of the reply and the task's recordings."""

    title = "Take feedback"
    reads = (INQUIRY, ANSWER)
    writes = (LESSON,)
    announces = True

    def start(self) -> Job[Feedback]:
        return self.context.explorer.ask(self.read(ANSWER))

    def finish(self, result: Feedback) -> Status:
        self.context.judged.append((self.read(ANSWER), result))
        self.write(LESSON, self.read(INQUIRY).lesson(result))
        return self.succeed(f"{self.read(ANSWER)}. Feedback: {result}")


class RecordLesson(ExplorationLeaf):
    """Stores the lesson, and hands it to the agent. That ends its task, and any run of failures."""

    title = "Record lesson"
    reads = (TASKS, LESSON)
    writes = (TASKS, FAILURE)

    def update(self) -> Status:
        lesson = self.read(LESSON)
        self.context.keep(lesson)
        self.context.agent.learn(lesson)
        self.write(TASKS, Tasks(self.read(TASKS)[1:]))
        self.write(FAILURE, None)
        return self.succeed(f"lesson {len(self.context.agent.lessons)}")


class RetrainAgent(ExplorationJobLeaf[None]):
    """Bases the classifiers and plans on every lesson so far."""

    title = "Retrain"

    def start(self) -> Job[None]:
        return self.context.executor.submit(self.context.agent.retrain)

    def finish(self, result: None) -> Status:
        return self.succeed(f"on {len(self.context.agent.lessons)} lessons")
