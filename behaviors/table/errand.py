"""The leaves that pose a question, take the robot to the table, and see to the light there."""

import shlex
from collections.abc import Sequence

from py_trees.common import Status

from ...learning.attributes.inquiry import Task
from ...learning.attributes.study import question_about
from ...robot_config.errors import BadInput
from ...robots.jobs import Job, Reason, Routine
from ..attributes.context import TASKS, Tasks
from ..common.context import DRIVES
from ..common.leaf import OpeningLeaf
from .context import LIGHT, Errand, ErrandJobLeaf, ErrandLeaf


class PoseQuestion(ErrandLeaf, OpeningLeaf[Errand]):
    """Queues a question, to be answered as if its object were new, after a short course in any word not yet learned."""

    title = "Pose question"
    writes = (TASKS, LIGHT)

    def __init__(self, name: str, words: Sequence[str]) -> None:
        super().__init__()
        self._name, self._words = name, words

    def check(self, context: Errand) -> None:
        super().check(context)
        task = self._task(context)
        if not (context.attendant.objects or context.study.has_learned(task)):
            raise BadInput(
                f"the robot needs a yes and a no for each word first: etude explore {shlex.join(self._words)}"
            )

    def update(self) -> Status:
        context, task = self.context, self._task(self.context)
        context.agent = context.study.agent(context.study.lessons(leaving_out=task.object))
        course = [] if context.study.has_learned(task) else context.study.course(task, context.attendant.objects)
        self.write(TASKS, Tasks([*course, task]))
        # An earlier errand of the same mission has seen to its own light.
        self.write(LIGHT, None)
        self.announces = bool(course)
        return self.succeed(
            f"Learning {' and '.join(task.question)} from other objects first." if course else str(task)
        )

    def _task(self, context: Errand) -> Task:
        return question_about(self._name, self._words, context.attendant.objects, context.attendant.words)


class GoToTable(ErrandJobLeaf[None]):
    """Drives to the table, and checks in the cloud that it is there."""

    title = "Go to table"
    uses = *DRIVES, "move_torso", "base_pose", "shift", "look_at", "scan"

    def start(self) -> Job[None]:
        return Routine(self.context.table.arrive())


class BringHandOut(ErrandJobLeaf[None]):
    """Untucks to where the hand waits between actions."""

    title = "Bring hand out"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.come_out())


class SetObjectDown(ErrandJobLeaf[None]):
    """Lowers whatever the hand holds before it lets go, and moves the hand aside."""

    title = "Set object down"

    def start(self) -> Job[None]:
        return Routine(self.context.table.hand.withdraw())


class EnoughLight(ErrandJobLeaf[float]):
    """Succeeds if the camera can expose the table properly."""

    title = "Enough light?"

    def start(self) -> Job[float]:
        return Routine(self.context.table.light_level())

    def finish(self, result: float) -> Status:
        if result < self.context.table.config.dark_level:
            return self.fail(f"the table is too dark, at {result:.0%} of white")
        return self.succeed(f"{result:.0%} of white")


class TakeChargeOfLight(ErrandLeaf):
    """Notes that the robot is to turn the table's light on, and so off again. It fails if it has not learned how."""

    title = "Take charge of the light"
    writes = (LIGHT,)
    announces = True

    def update(self) -> Status:
        context, light = self.context, self.context.table.site.light
        if light is None:
            return self.fail("the table is too dark, and its `light` names no switch", Reason.OTHER)
        if light not in context.store.names() or "on" not in context.skills[context.store.site(light).skill].actions:
            return self.fail(f"the table is too dark, and no switch has been taught as {light}", Reason.OTHER)
        self.write(LIGHT, light)
        return self.succeed(f"The table is too dark: turning {light} on")


class LightLeftAlone(ErrandLeaf):
    """Succeeds unless the robot has taken charge of the light."""

    title = "Light left alone?"
    peeks = (LIGHT,)

    def update(self) -> Status:
        return self.fail("the robot turned it on") if self.peek(LIGHT) else self.succeed()
