"""The leaves that look after the object."""

from py_trees.common import Status

from ...robots.jobs import Job
from ..common.leaf import JobLeaf, Leaf
from .context import TASK, Exploration


class PutObjectBack(JobLeaf[Exploration, None]):
    """Leaves the object where it was presented. Finding that it is lost is no failure."""

    title = "Put object back"

    def start(self) -> Job[None]:
        return self.context.explorer.put_back()


class ObjectAtHand(Leaf[Exploration]):
    """Succeeds unless the robot has lost the object."""

    title = "Object at hand?"

    def update(self) -> Status:
        return self.fail(f"it {loss}") if (loss := self.context.explorer.loss()) else self.succeed()


class AskForObject(JobLeaf[Exploration, None]):
    """Says what has become of a lost object, and waits for it to be presented again."""

    title = "Ask for the object"
    reads = (TASK,)
    announces = True

    def start(self) -> Job[None]:
        name, explorer = self.read(TASK).object, self.context.explorer
        self.feedback_message = f"I have lost {name}: it {explorer.loss()}. Please put it back."
        return explorer.present(name)

    def finish(self, result: None) -> Status:
        return self.succeed(self.feedback_message)
