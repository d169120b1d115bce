"""The leaves that get the object to where it is needed. Each makes one try, and the tree repeats it."""

from py_trees.common import Status

from ...robots.explorer import RESET
from ...robots.jobs import Job
from .context import RANKING, TASK, ExplorationJobLeaf, ExplorationLeaf


class PresentObject(ExplorationJobLeaf[None]):
    """Has the task's object presented to the robot."""

    title = "Present object"
    reads = (TASK,)

    def start(self) -> Job[None]:
        return self.context.explorer.present(self.read(TASK).object)


class IsReadyForAction(ExplorationLeaf):
    """Whether the object and the hand are where the chosen action starts from."""

    title = "Ready for the action?"
    reads = (RANKING,)

    def update(self) -> Status:
        return self.succeed() if self.context.explorer.is_ready(self.read(RANKING).choice) else self.fail("not yet")


class GetReadyForAction(ExplorationJobLeaf[None]):
    """Reaches around the object, and grasps and raises it if the action needs that."""

    title = "Try to get ready"
    reads = (RANKING,)

    def start(self) -> Job[None]:
        return self.context.explorer.prepare(self.read(RANKING).choice)


class IsObjectInPlace(ExplorationLeaf):
    """Whether the object was last seen where it was presented, or is beyond the robot's help."""

    title = "Object in its place?"

    def update(self) -> Status:
        return self.succeed() if self.context.explorer.is_ready(RESET) else self.fail("not as far as is known")


class CarryObjectBack(ExplorationJobLeaf[None]):
    """Looks for the object, and carries it back if it has strayed. Finding that it is lost is no failure."""

    title = "Find it, and carry it back"

    def start(self) -> Job[None]:
        return self.context.explorer.prepare(RESET)


class AskForLostObject(ExplorationJobLeaf[None]):
    """If the robot has lost the object, says what has become of it, and waits for it to be presented again."""

    title = "Ask for the object, if lost"
    reads = (TASK,)

    def update(self) -> Status:
        self.announces = bool(self._job or self.context.explorer.loss())
        return super().update() if self.announces else self.succeed()

    def start(self) -> Job[None]:
        name, explorer = self.read(TASK).object, self.context.explorer
        self.feedback_message = f"I have lost {name}: it {explorer.loss()}. Please put it back."
        return explorer.present(name)

    def finish(self, result: None) -> Status:
        return self.succeed(self.feedback_message)
